"""A private table's owner, its totals, and play for no chips."""

import secrets

import msgspec
import pytest

from cardroom_proto.v1 import table_pb2, update_pb2
from cardroom_proto.v1.play_pb2 import Command
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_table.domain import effects, inputs, stored, views
from cardroom_table.domain.parts.totals import MOST_KEPT
from tests.accounts.phones import refused
from tests.table.bench import Bench

POWERS = [
    {"remove_player": {"player_id": "bob"}},
    {"readmit_player": {"player_id": "bob"}},
    {"replace_invitation_code": {}},
    {"lock_table": {"locked": True}},
    {"allow_spectators": {}},
    {"hand_over": {"player_id": "bob"}},
]


def private(game="big_two", people=("ann", "bob", "cy"), **options):
    """Big Two waits for a fourth player, so by default no hand is under way."""
    return Bench(game, list(people), kind=table_pb2.TABLE_KIND_PRIVATE, **options)


def order(bench, player, command_id=None, **action):
    command = Command(id=command_id or secrets.token_hex(4), **action)
    return bench.do(inputs.OwnerCommand(player, command))


def shown(bench):
    return views.table_view(bench.table)


def shut_out(bench):
    return {each.player_id: each.cause.reason for each in bench.all(effects.ShutOut)}


def watch(bench, player):
    bench.do(inputs.Invite(player, bench.table.ownership.code_number))
    bench.do(inputs.Connected(player))


@pytest.mark.parametrize("action", POWERS, ids=lambda action: next(iter(action)))
def test_only_the_owner_of_a_private_table_has_a_power(action):
    with refused("NOT_OWNER"):
        order(private(), "cy", **action)
    for bench in (
        Bench("big_two", ["ann", "bob"]),
        Bench("big_two", ["ann", "bob"], kind=table_pb2.TABLE_KIND_MATCHED),
        private(controller="cup"),
    ):
        assert not shown(bench).HasField("ownership")
        with refused("NO_OWNER"):
            order(bench, "ann", **action)


@pytest.mark.parametrize("game", ["big_two", "osphe", "pai_gow"])
def test_a_removed_player_is_paid_for_their_hand_and_then_gone(game):
    bench = private(game, ("ann", "bob", "cy", "di"))
    while not bench.table.has_stake(bench.sitting("bob")):
        bench.move(bench.next_turn())
    order(bench, "ann", remove_player={"player_id": "bob"})
    bench.do(inputs.SitOut("bob", sitting_out=False))
    bench.sit("bob")
    assert shut_out(bench) == {}

    result = bench.play_hand()
    assert "bob" in [seat.player.player_id for seat in result.seats]
    assert bench.sitting("bob") is None
    assert shut_out(bench) == {"bob": "REMOVED_FROM_TABLE"}
    assert bench.all(effects.SaveNotice)[-1].notice.chair_lost.cause == (
        update_pb2.LEAVE_CAUSE_REMOVED
    )
    assert len(bench.ledger.holds) == 3

    bench.restart()
    with refused("REMOVED_FROM_TABLE"):
        bench.sit("bob")
    with refused("REMOVED_FROM_TABLE"):
        watch(bench, "bob")
    with refused("TABLE_NOT_FOUND"):
        bench.do(inputs.Invite("bob's other account", code_number=0))


def test_standing_up_first_does_not_dodge_removal_and_the_owner_can_relent():
    bench = private()
    bench.do(inputs.Stand("bob"))
    order(bench, "ann", remove_player={"player_id": "bob"})
    with refused("REMOVED_FROM_TABLE"):
        bench.sit("bob")
    order(bench, "ann", readmit_player={"player_id": "bob"})
    order(bench, "ann", readmit_player={"player_id": "stranger"})
    bench.sit("bob")
    with refused("TABLE_NOT_FOUND"):
        bench.sit("stranger")


def test_the_owner_can_name_only_other_people_who_are_there():
    bench = private(people=("ann", "bob"), bots=1)
    [bot] = bench.table.seats.bots()
    watch(bench, "watcher")
    with refused("INVALID_ARGUMENT"):
        order(bench, "ann", remove_player={"player_id": "ann"})
    for nobody in (bot.player_id, "stranger", ""):
        with refused("NOT_FOUND"):
            order(bench, "ann", remove_player={"player_id": nobody})
    for nobody in (bot.player_id, "watcher"):
        with refused("NOT_SEATED"):
            order(bench, "ann", hand_over={"player_id": nobody})


def test_a_new_code_shuts_out_only_those_who_have_no_chair():
    bench = private()
    watch(bench, "watcher")
    order(bench, "ann", replace_invitation_code={})
    assert shut_out(bench) == {"watcher": "TABLE_NOT_FOUND"}
    with refused("TABLE_NOT_FOUND"):
        bench.do(inputs.Invite("watcher", code_number=0))
    bench.do(inputs.Stand("bob"))
    bench.sit("bob")
    watch(bench, "watcher")


def test_with_spectators_off_a_player_who_leaves_stops_watching():
    bench = private()
    order(bench, "ann", allow_spectators={"allowed": False})
    assert shut_out(bench) == {}
    bench.do(inputs.Stand("bob"))
    assert shut_out(bench) == {"bob": "SPECTATORS_OFF"}


def test_a_resent_command_does_not_undo_a_later_one():
    bench = private()
    order(bench, "ann", "1", lock_table={"locked": True})
    order(bench, "ann", "2", replace_invitation_code={})
    order(bench, "ann", "3", hand_over={"player_id": "bob"})
    order(bench, "bob", "1", lock_table={"locked": False})
    bench.restart()
    order(bench, "ann", "1", lock_table={"locked": True})
    order(bench, "ann", "2", replace_invitation_code={})
    assert shown(bench).ownership == table_pb2.Ownership(owner_id="bob", code_number=1)


def test_the_table_passes_to_whoever_has_sat_longest_and_is_staying():
    bench = private("osphe", ("ann", "bob", "cy", "di"))
    bench.next_turn()
    order(bench, "ann", remove_player={"player_id": "bob"})
    bench.do(inputs.Stand("ann", after_hand=True))
    assert shown(bench).ownership.owner_id == "ann"  # who may yet change her mind
    bench.play_hand()
    assert shown(bench).ownership.owner_id == "cy"


def test_a_table_that_was_stored_without_an_owner_gets_one():
    bench = private()
    saved = bench.all(effects.SaveTable)[-1]
    older = msgspec.structs.replace(stored.decode(saved.state), ownership=None)
    bench.effects.append(msgspec.structs.replace(saved, state=stored.encode(older)))
    bench.restart()
    assert shown(bench).ownership == table_pb2.Ownership(owner_id="ann")
    watch(bench, "watcher")


def test_totals_add_up_paid_hands_and_outlast_leaving_and_restarts():
    bench = private(people=("ann", "bob"), bots=2)
    bench.play_hand()
    bench.do(inputs.Stand("bob"))
    bench.sit("bob")
    bench.restart()
    bench.recover()
    bench.play_hand()
    bench.next_turn()
    bench.restart(void_hand=True)
    bench.do(inputs.Stand("bob"))

    seats = [seat for result in bench.results[:2] for seat in result.seats]
    for total in shown(bench).totals:
        own = [each for each in seats if each.player.player_id == total.player.player_id]
        assert (total.hand_count, total.net_cents) == (2, sum(each.payout_cents for each in own))
    assert [total.player.bot for total in shown(bench).totals] == [False, False, True, True]
    assert not any(each.listing.decode().totals for each in bench.all(effects.AnnounceTable))


def test_totals_forget_a_name_with_its_account_or_with_the_table():
    bench = private("osphe", ("ann", "bob"))
    bench.play_hand()
    bench.do(inputs.Stand("bob"))
    assert "bob" in bench.table.totals.people()
    bench.do(inputs.ProfilesChanged({"bob": Profile(player_id="bob", deleted=True)}))
    assert shown(bench).totals[1].player == Profile(player_id="bob", deleted=True)
    bench.do(inputs.Stand("ann"))
    assert stored.decode(bench.all(effects.SaveTable)[-1].state).totals == {}


def test_totals_make_room_at_the_cost_of_the_earliest_who_has_left():
    table = private().table
    table.totals.add(table.seats["ann"], 1, table.seats)
    for number in range(MOST_KEPT):
        visitor = msgspec.structs.replace(table.seats["bob"], player_id=f"p{number}")
        table.totals.add(visitor, 1, table.seats)
    assert table.totals.people() == ["ann", *(f"p{number}" for number in range(1, MOST_KEPT))]


def test_a_table_for_no_chips_never_calls_the_ledger():
    bench = private("osphe", ("ann", "bob"), no_chips=True)
    bench.play_hand()
    bench.restart()
    bench.recover()
    bench.play_hand()
    assert bench.all(effects.AskLedger) == []
    config = shown(bench).config
    assert (config.kind, config.no_chips) == (table_pb2.TABLE_KIND_PRIVATE, True)
    # A release that has never heard of `no_chips` must not play on for real ones.
    saved = stored.decode(bench.all(effects.SaveTable)[-1].state)
    assert saved.kind == table_pb2.TABLE_KIND_PRACTICE

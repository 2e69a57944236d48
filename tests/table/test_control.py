"""A table that a controller runs, as a tournament would."""

import json

import pytest

from cardroom_games import fairness
from cardroom_proto.internal.v1.table_host_pb2 import ControlRequest
from cardroom_proto.refusals import Refusal
from cardroom_table.domain import effects, inputs, views
from cardroom_table.domain.rules import control
from cardroom_table.domain.table import Phase
from tests.table.bench import Bench, named


class Controlled(Bench):
    def __init__(self, game, people, **more):
        super().__init__(game, people, controller="cup", kind="TABLE_KIND_PRIVATE", **more)
        self.calls = 0

    def control(self, **order):
        self.calls += 1
        request = ControlRequest(**{"controller": "cup", "number": self.calls} | order)
        seated = [entrant.player_id for entrant in control.changes_of(request).seat]
        self.do(inputs.Control(request, {player: named(player) for player in seated}))
        self.answered = control.answer(self.table)
        return self.answered.stack_cents

    def finished_hands(self):
        return [announced.hand for announced in self.all(effects.AnnounceHand)]


def test_a_hand_keeps_its_terms_through_a_change_and_a_restart():
    bench = Controlled("big_two", ["ann", "bo"], bots=2)
    bench.move(bench.next_turn())
    before = bench.everything_seen()
    options = {"lead": "lowest_card"}
    bench.control(set_terms={"stake_cents": 5_000, "turn_seconds": 15, "options": options})
    bench.restart()
    bench.recover()
    assert bench.everything_seen() == before

    results = [bench.play_hand(), bench.play_hand()]
    records = [json.loads(views.whole_result(r, {}).record_json) for r in results]
    assert [(r["stake"], r["options"]["lead"]) for r in records] == [
        (1_000, "winner"),
        (5_000, "lowest_card"),
    ]
    assert [hand.settle.stake_cents for hand in bench.finished_hands()] == [1_000, 5_000]
    for record in records:
        fairness.check_deal(record)
        fairness.check_payouts(record)


def test_stacks_move_between_tables_whole_and_never_reach_the_ledger():
    bench = Controlled("osphe", ["ann", "bo"], stack_cents=5_000_000)
    bench.next_turn()
    bench.control(pause={})
    with pytest.raises(Refusal, match="UNAVAILABLE"):
        bench.control(unseat={"player_id": "bo"})
    bench.play_hand()
    [hand] = bench.finished_hands()
    assert (hand.number, sum(hand.stacks_cents)) == (1, 10_000_000)

    stack_cents = bench.control(unseat={"player_id": "bo"})
    bench.restart()
    assert bench.control(number=bench.calls, unseat={"player_id": "bo"}) == stack_cents
    assert stack_cents == hand.stacks_cents[1] != 5_000_000

    bench.control(seat={"player_id": "cy", "stack_cents": 12_300})
    bench.control(resume={})
    bench.next_turn()
    assert bench.table.hand.stacks_cents == [hand.stacks_cents[0], 12_300]
    assert not bench.all(effects.AskLedger)


@pytest.mark.parametrize("game", ["thirteen", "pai_gow"])
def test_a_pause_allows_so_many_more_hands_and_totals_add_up(game):
    bench = Controlled(game, ["ann", "bo"])
    bench.play_hand()
    bench.control(pause={"after_more_hands": 2})
    bench.restart()
    bench.recover()
    bench.play_hand()
    bench.play_hand()
    bench.wait(3_600_000)
    assert (len(bench.results), bench.table.phase) == (3, Phase.BETWEEN_HANDS)
    total_cents = sum(result.seats[0].payout_cents for result in bench.results)
    assert bench.control(unseat={"player_id": "ann"}) == total_cents


def test_nobody_leaves_or_is_removed_but_by_the_controller():
    bench = Controlled("thirteen", ["ann", "bo"], chair_count=3)
    bench.do(inputs.Invite("cy"))
    for wish in (inputs.Stand("bo"), inputs.SitOut("bo"), inputs.SeatBots("bo", 1)):
        with pytest.raises(Refusal, match="PERMISSION_DENIED"):
            bench.do(wish)
    with pytest.raises(Refusal, match="PERMISSION_DENIED"):
        bench.sit("cy")
    bench.do(inputs.Disconnected("bo"))
    bench.wait_until(lambda: len(bench.results) == 10)
    bench.control(pause={})
    for player in ("ann", "bo"):
        bench.control(unseat={"player_id": player})
    assert not bench.closed
    bench.control(close={})
    assert bench.table.is_done


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ({"controller": "other", "resume": {}}, "PERMISSION_DENIED"),
        ({"number": 1, "resume": {}}, "KEY_REUSED"),
        ({}, "`order`"),
        ({"set_terms": {"stake_cents": 150}}, "`stake_cents`"),
        ({"set_terms": {"turn_seconds": 4}}, "`turn_seconds`"),
        ({"set_terms": {"options": {"speed": "high"}}}, "speed"),
        ({"seat": {"player_id": "cy"}}, "`stack_cents`"),
        ({"seat": {"player_id": "bo", "stack_cents": 100}}, "`player_id`"),
        ({"unseat": {"player_id": "cy"}}, "NOT_SEATED"),
    ],
)
def test_a_mistaken_call_is_refused_with_its_cause(call, cause):
    bench = Controlled("osphe", ["ann", "bo"], stack_cents=50_000)
    bench.control(pause={})
    with pytest.raises(Refusal, match=cause):
        bench.control(**call)


def test_an_ordinary_table_has_no_controller():
    with pytest.raises(Refusal, match="PERMISSION_DENIED"):
        Bench("osphe", ["ann"]).do(inputs.Control(ControlRequest(number=1, pause={})))


def test_a_table_seats_only_its_founders_realm():
    bench = Bench("big_two", ["club-ann"])
    bench.restart()
    with pytest.raises(Refusal, match="TABLE_NOT_FOUND"):
        bench.sit("bo")
    bench.sit("club-bo")
    assert bench.sitting("club-bo").seated
    with pytest.raises(Refusal, match="one realm"):
        Bench("big_two", ["club-ann", "bo"])


def test_a_stack_below_the_ante_is_all_in_and_an_empty_one_sits_out():
    bench = Controlled("osphe", ["ann", "bo"], stack_cents=5_000)
    bench.control(set_terms={"stake_cents": 7_700})
    bench.move(bench.next_turn(), "fold")
    result = bench.play_hand()
    assert sorted(seat.payout_cents for seat in result.seats) in ([-4_000, 4_000], [0, 0])
    fairness.check_payouts(json.loads(views.whole_result(result, {}).record_json))
    while all(bench.finished_hands()[-1].stacks_cents):
        bench.play_hand()
    bench.wait(60_000)
    [winner] = bench.table.seats.playing()
    assert (bench.table.hand, winner.hold_cents) == (None, 10_000)


@pytest.mark.parametrize("game", ["thirteen", "pai_gow"])
def test_a_pause_counts_hands_after_the_one_under_way(game):
    bench = Controlled(game, ["ann", "bo"], stack_cents=100_000)
    bench.next_turn()
    bench.control(pause={"after_more_hands": 1})
    bench.play_hand()
    bench.play_hand()
    bench.wait(600_000)
    assert (len(bench.results), bench.table.hand) == (2, None)


def test_any_number_of_players_can_pass_through():
    bench = Controlled("gong_zhu", ["ann"])
    for number in range(150):
        bench.control(seat={"player_id": f"p{number}"})
        bench.control(unseat={"player_id": f"p{number}"})
    assert bench.table.seats.invited[:2] == ["ann", "p51"]

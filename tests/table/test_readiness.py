"""Nobody who confirms hands is dealt one that they did not ask for."""

import pytest

from cardroom_proto.refusals import Refusal
from cardroom_table.domain import inputs, views
from cardroom_table.domain.parts.seats import Status
from tests.table.bench import Bench

PAUSE_MS, WAIT_MS = 3_000, 15_000


def after_a_hand(game="thirteen", people=("ann", "bo", "cy"), **more):
    """Only ann confirms hands."""
    bench = Bench(game, list(people), **more)
    bench.do(inputs.ConfirmHands("ann"))
    return bench, bench.play_hand().hand_id


def awaited(bench):
    update = views.snapshot(bench.table, bench.now_ms).shared.decode()
    return {turn.chair: turn.deadline_ms - bench.now_ms for turn in update.awaiting_ready}


@pytest.mark.parametrize("game", ["big_two", "gong_zhu", "osphe", "thirteen"])
def test_the_deal_waits_for_ready(game):
    bench, hand_id = after_a_hand(game, ("ann", "bo"), bots=2)
    assert bench.own_view("ann").confirms_hands
    assert awaited(bench) == {0: WAIT_MS}
    bench.wait(WAIT_MS - 1)
    assert bench.table.hand is None
    bench.do(inputs.Ready("ann", hand_id))
    assert "ann" in bench.table.hand.players
    assert awaited(bench) == {}


def test_being_ready_does_not_cut_the_result_short_for_the_others():
    bench, hand_id = after_a_hand()
    bench.do(inputs.Ready("ann", hand_id))
    bench.wait(PAUSE_MS - 1)
    assert bench.table.hand is None
    bench.wait(1)
    assert bench.table.hand.players == ["ann", "bo", "cy"]


def test_who_is_not_ready_in_time_sits_out_until_they_are():
    bench, first_id = after_a_hand()
    bench.wait(WAIT_MS)
    assert bench.table.hand.players == ["bo", "cy"]
    second_id = bench.play_hand().hand_id
    with pytest.raises(Refusal, match="STALE_DECISION"):
        bench.do(inputs.Ready("ann", first_id))
    assert bench.sitting("ann").status is Status.SITTING_OUT
    bench.do(inputs.Ready("ann", second_id))
    bench.wait(PAUSE_MS)
    assert bench.table.hand.players == ["ann", "bo", "cy"]


def test_leaving_long_after_the_pause_stakes_nothing_more():
    bench, _ = after_a_hand(people=["ann"], bots=3)
    bench.wait(4_500)
    bench.do(inputs.Stand("ann"))
    assert bench.closed
    assert len(bench.ledger.settled) == 1


def test_nobody_waits_for_a_player_who_is_not_connected():
    bench, _ = after_a_hand()
    bench.do(inputs.Disconnected("ann"))
    bench.wait(PAUSE_MS)
    assert bench.table.hand.players == ["bo", "cy"]


def test_a_reload_neither_deals_a_player_in_nor_sits_them_out_nor_wins_them_time():
    bench, _ = after_a_hand()
    bench.wait(5_000)
    bench.do(inputs.Disconnected("ann"))
    bench.wait(2_000)
    bench.do(inputs.Connected("ann"))
    assert awaited(bench) == {0: WAIT_MS - 7_000}
    bench.wait(WAIT_MS - 8_000)
    bench.do(inputs.Disconnected("ann"))
    bench.wait(1_000)
    assert bench.table.hand.players == ["bo", "cy"]


def test_an_outage_neither_deals_a_player_in_nor_sits_them_out():
    bench, _ = after_a_hand()
    bench.restart()
    bench.wait(10 * WAIT_MS)
    bench.recover()
    bench.wait(5_000)
    bench.do(inputs.Connected("ann"))
    assert bench.table.hand is None
    assert awaited(bench) == {0: WAIT_MS}


def test_a_controllers_table_waits_for_nobody():
    bench, _ = after_a_hand(controller="cup", kind="TABLE_KIND_PRIVATE")
    bench.wait(bench.settings.hand_pause_ms - 1)
    assert bench.table.hand is None
    bench.wait(1)
    assert bench.table.hand.players == ["ann", "bo", "cy"]


@pytest.mark.parametrize(
    "come_back",
    [
        lambda bench: bench.sit("ann"),
        lambda bench: bench.do(inputs.ConfirmHands("ann", enabled=False)),
    ],
)
def test_another_client_is_dealt_in_as_usual(come_back):
    bench, _ = after_a_hand()
    come_back(bench)
    for _ in range(2):
        assert len(bench.play_hand().seats) == 3


def test_a_bet_is_all_the_consent_that_pai_gow_needs():
    bench, _ = after_a_hand("pai_gow", ["ann"])
    assert awaited(bench) == {}
    assert bench.next_turn() == "ann"

"""What the rules of tournaments ask of a table."""

import json

import pytest

from cardroom_games import fairness
from cardroom_games.gong_zhu import standings
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import table_pb2, update_pb2
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_table.domain import effects, inputs, views
from cardroom_table.domain.rules import advice
from cardroom_table.domain.table import Phase
from tests.table.test_control import Controlled

FOUR = ["ann", "bo", "cy", "di"]
TURN_MS = 20_000


def statuses(bench):
    chairs = views.table_view(bench.table).chairs
    return {chair.player.player_id: chair.status for chair in chairs if chair.player.player_id}


def absentees(bench):
    return [p for p, status in statuses(bench).items() if status == table_pb2.CHAIR_STATUS_ABSENT]


def leavers(bench):
    left = (event.left for event in bench.events if event.HasField("left"))
    return {each.player.player_id: update_pb2.LeaveCause.Name(each.cause) for each in left}


def after_a_missed_turn():
    bench = Controlled("big_two", FOUR)
    player = bench.next_turn()
    bench.wait(TURN_MS)
    assert absentees(bench) == [player]
    return bench, player


def test_after_one_missed_turn_the_timeouts_moves_come_at_once_and_no_bot_plays():
    bench, player = after_a_missed_turn()
    began_ms = bench.now_ms
    bench.play_hand()
    assert bench.now_ms == began_ms
    bench.restart()
    bench.recover()
    bench.play_hand()
    [_, hand] = bench.finished_hands()
    assert (hand.controller, hand.absent_ids) == ("cup", [player])
    assert player in [seat.player_id for seat in hand.settle.seats]
    assert not bench.all(effects.AskBot)
    assert not bench.all(effects.SaveNotice)


@pytest.mark.parametrize(
    "ways_back",
    [
        lambda player: [inputs.SitOut(player, sitting_out=False)],
        lambda player: [inputs.Disconnected(player), inputs.Connected(player)],
    ],
)
def test_an_absent_player_may_come_back_any_number_of_times(ways_back):
    bench, player = after_a_missed_turn()
    for _ in range(2 * bench.settings.timeouts_to_leave):
        for way_back in ways_back(player):
            bench.do(way_back)
        while (awaited := bench.next_turn()) != player:
            bench.move(awaited)
        assert bench.left_ms(player) == TURN_MS
        bench.wait(TURN_MS)
        assert absentees(bench) == [player]


def test_our_outage_makes_no_move_for_the_absent():
    bench = Controlled("big_two", FOUR)
    bench.wait_until(lambda: bench.results)
    assert sorted(absentees(bench)) == FOUR
    bench.restart()
    moves_made = len(bench.all(effects.AppendMove))
    bench.wait(600_000)
    assert len(bench.all(effects.AppendMove)) == moves_made
    bench.recover()
    bench.wait_until(lambda: len(bench.results) == 2)


@pytest.mark.parametrize(
    "disqualify",
    [
        lambda bench, player: bench.control(changes={"disqualify_ids": [player, "nobody"]}),
        lambda bench, player: bench.do(
            inputs.ProfilesChanged({player: Profile(player_id=player, deleted=True)})
        ),
    ],
)
def test_a_disqualified_player_keeps_the_chair_and_cannot_come_back(disqualify):
    bench = Controlled("big_two", FOUR)
    player = bench.next_turn()
    disqualify(bench, player)
    with pytest.raises(Refusal, match="disqualified"):
        bench.move(player)
    bench.restart()
    bench.recover()
    bench.do(inputs.Connected(player))
    with pytest.raises(Refusal, match="disqualified"):
        bench.do(inputs.SitOut(player, sitting_out=False))
    bench.play_hand()
    assert absentees(bench) == [player]
    assert bench.own_view(player).disqualified


def test_absence_goes_with_a_player_to_another_table():
    bench = Controlled("osphe", ["ann"], stack_cents=50_000)
    entrants = [
        {"player_id": "bo", "stack_cents": 50_000, "absent": True},
        {"player_id": "cy", "stack_cents": 50_000, "disqualified": True},
    ]
    bench.control(changes={"seat": entrants})
    assert bench.table.hand.players == ["ann", "bo", "cy"]
    assert absentees(bench) == ["bo", "cy"]
    for player in ("bo", "cy"):
        bench.do(inputs.Connected(player))
    assert absentees(bench) == ["cy"]


def test_the_same_bet_is_placed_for_everyone_and_the_result_has_time_to_show():
    bench = Controlled("pai_gow", ["ann", "bo"], bots=1)
    with pytest.raises(Refusal, match="HINTS_OFF"):
        advice.for_hint(bench.table, bench.next_turn())
    bench.wait_until(lambda: bench.results)
    record = json.loads(views.whole_result(bench.results[0], {}).record_json)
    assert record["moves"][:3] == ["0 bet 100", "1 bet 100", "2 bet 100"]
    fairness.check_payouts(record)
    bench.wait(bench.settings.hand_pause_ms - 1)
    assert bench.table.phase is Phase.BETWEEN_HANDS
    bench.wait(1)
    assert len(bench.table.hand.players) == 3


def test_a_match_never_ends_so_the_pigs_taker_always_leads(monkeypatch):
    monkeypatch.setattr(standings, "_ENDING_TOTAL", -1)
    bench = Controlled("gong_zhu", FOUR)
    result = bench.play_hand()
    bench.next_turn()
    assert min(seat.points for seat in result.seats) < 0
    assert bench.table.hand.first == result.explanation.gong_zhu.pig_taker_seat
    assert not result.HasField("match")
    assert not views.hand_view(bench.table).HasField("match")


def test_a_table_deals_only_the_hands_that_it_is_allowed():
    bench = Controlled("thirteen", ["ann", "bo"], opening_with={"pause_after_hands": 0})
    bench.wait(600_000)
    assert (bench.table.hand, bench.results) == (None, [])
    for _ in range(2):  # the second time, one of the two is under way
        bench.control(pause={"after_hand_number": 2})
        assert bench.answered.hands_dealt == 1
    bench.wait(600_000)
    bench.control(pause={"after_hand_number": 1})
    bench.wait(600_000)
    assert (len(bench.results), bench.answered.hands_dealt) == (2, 2)


def test_bots_bring_their_own_stacks_and_play_on_among_themselves():
    founders = [
        {"player_id": f"bot-{n}", "bot_name": name, "stack_cents": 2_500}
        for n, name in enumerate(["Jade", "Onyx", "Opal"])
    ]
    bench = Controlled("osphe", [], opening_with={"founders": founders})
    bench.wait_until(lambda: len(bench.table.seats.playing()) == 1)
    bench.control(changes={"unseat_ids": [founder["player_id"] for founder in founders]})
    assert sorted(bench.answered.stacks_cents) == [0, 0, 7_500]
    assert sorted(leavers(bench).values()) == ["LEAVE_CAUSE_KNOCKED_OUT"] * 2 + [
        "LEAVE_CAUSE_MOVED"
    ]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"seat": [{"player_id": p, "stack_cents": 100} for p in ("cy", "di")]}, "TABLE_FULL"),
        ({"seat": [{"player_id": "ann", "stack_cents": 100}]}, "`player_id`"),
        ({"seat": [{"player_id": "cy"}]}, "`stack_cents`"),
        ({"unseat_ids": ["bo", "bo"]}, "`unseat_ids`"),
        ({"unseat_ids": ["bo", "cy"]}, "NOT_SEATED"),
    ],
)
def test_several_orders_are_carried_out_whole_or_not_at_all(mistake, cause):
    paused = {"pause_after_hands": 0}
    bench = Controlled("osphe", ["ann", "bo"], stack_cents=900, chair_count=2, opening_with=paused)
    changes = {
        "set_terms": {"stake_cents": 300, "turn_seconds": 7},
        "unseat_ids": ["bo"],
        "seat": [{"player_id": "cy", "stack_cents": 1}],
        "pause": {"after_more_hands": 1},
    }
    terms = bench.table.terms
    with pytest.raises(Refusal, match=cause):
        bench.control(changes=changes | mistake)
    assert (list(statuses(bench)), bench.table.terms) == (["ann", "bo"], terms)
    bench.control(changes=changes)
    hand = bench.table.hand
    assert (hand.players, hand.stacks_cents) == (["ann", "cy"], [900, 1])
    assert (hand.terms.stake_cents, bench.answered.stacks_cents) == (300, [900])


def test_closing_voids_the_hand_and_refuses_later_orders():
    bench = Controlled("osphe", ["ann", "bo"], stack_cents=50_000)
    bench.next_turn()
    bench.control(close={"void_hand": True})
    [hand] = bench.finished_hands()
    assert (hand.settle.voided, hand.stacks_cents) == (True, [50_000, 50_000])
    assert set(leavers(bench).values()) == {"LEAVE_CAUSE_TABLE_FINISHED"}
    with pytest.raises(Refusal, match="TABLE_CLOSED"):
        bench.control(resume={})


@pytest.mark.parametrize("is_open", [False, True])
def test_spectators_are_admitted_only_where_the_controller_says(is_open):
    bench = Controlled("thirteen", ["ann", "bo"], opening_with={"open_to_spectators": is_open})
    bench.restart()
    bench.recover()
    result = views.result_view(bench.play_hand(), {}, "cy")
    assert result.tournament_id == views.table_view(bench.table).tournament_id == "cup"
    assert bench.all(effects.SaveHand)[0].public is is_open
    assert not bench.finished_hands()[0].settle.ranked
    with pytest.raises(Refusal, match="PERMISSION_DENIED" if is_open else "TABLE_NOT_FOUND"):
        bench.sit("cy")

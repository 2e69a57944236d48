import json

import pytest

from cardroom_games.records import replay
from cardroom_proto.internal.v1.ledger_pb2 import Outcome
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import table_pb2
from cardroom_table.domain import effects, inputs, views
from cardroom_table.domain.parts.hand import OpenHand
from cardroom_table.domain.parts.seats import Status
from cardroom_table.domain.rules import opening
from cardroom_table.domain.table import Phase
from tests.table.bench import GRANT_CENTS, Bench

FOUR = ["ann", "bo", "cy", "di"]


def record_of(result):
    return json.loads(result.record_json)


def test_big_twos_winner_leads_the_next_hand_and_only_the_first_lead_is_drawn():
    bench = Bench("big_two", FOUR)
    first, second = bench.play_hand(), bench.play_hand()
    assert record_of(second)["first"] == first.explanation.big_two.winner_seat
    assert (record_of(first)["first_drawn"], "first_drawn" in record_of(second)) == (True, False)


def test_a_gong_zhu_match_runs_to_minus_1000_and_then_starts_afresh():
    bench = Bench("gong_zhu", FOUR)
    while not bench.play_hand().match.winning_seats:
        assert min(bench.results[-1].match.totals) > -1000
        bench.restart()
    totals = [sum(result.seats[seat].points for result in bench.results) for seat in range(4)]
    assert list(bench.results[-1].match.totals) == totals
    assert min(totals) <= -1000
    assert all("first" in record_of(result) for result in bench.results[1:])
    assert "first" not in record_of(bench.play_hand())
    assert bench.results[-1].match.hands_played == 1


def test_osphe_stacks_carry_over_and_a_top_up_waits_for_the_next_deal():
    bench = Bench("osphe", ["ann", "bo"])
    folder = bench.next_turn()
    bench.move(folder, "fold")
    bench.next_turn()
    assert sorted(bench.table.hand.stacks_cents) == [39_000, 41_000]
    bench.do(inputs.TopUp(folder, "more", 100_000))
    assert bench.sitting(folder).hold_cents == 39_000
    bench.move(bench.next_turn(), "fold")
    bench.next_turn()
    assert bench.table.hand.stacks_cents[bench.sitting(folder).chair] == 100_000


def test_an_osphe_leavers_seat_only_checks_or_folds():
    bench = Bench("osphe", ["ann", "bo"])
    bench.next_turn()
    bench.do(inputs.Stand("bo", after_hand=False))
    assert bench.sitting("bo").automatic
    while not bench.results:
        bench.wait_until(lambda: bench.results or bench.awaited_people())
        if not bench.results:
            bench.move("ann", "all_in")
    leavers = {move for move in record_of(bench.results[0])["moves"] if move.startswith("1 ")}
    assert "1 fold" in leavers <= {"1 check", "1 fold"}
    assert bench.ledger.wallets["bo"] == GRANT_CENTS - 1_000


def test_somebody_who_cannot_refill_sits_out_and_is_told_the_shortfall():
    bench = Bench("thirteen", ["ann", "bo", "cy"], wallets={"bo": 56_000})
    while bench.sitting("bo").hold_cents >= 56_000:
        bench.next_turn()
        bench.ledger.holds[bench.sitting("bo").hold_id] = bench.sitting("bo").hold_cents = 56_000
        bench.play_hand()
    bench.next_turn()
    poor = bench.sitting("bo")
    assert (poor.status, bench.table.hand.players) == (Status.SITTING_OUT, ["ann", "cy"])
    assert bench.own_view("bo").shortfall_cents == 56_000 - poor.hold_cents


def test_no_deal_starts_until_the_last_is_paid():
    bench = Bench("thirteen", ["ann", "bo"])
    bench.next_turn()
    bench.ledger_is_up = False
    bench.play_hand()
    bench.wait(60_000)
    assert bench.table.hand is None
    bench.ledger_is_up = True
    bench.drain()
    assert bench.table.hand is not None


def test_losers_who_stay_are_refilled_in_the_call_that_pays_their_hand():
    bench = Bench("big_two", FOUR)
    bench.play_hand()
    bench.next_turn()
    bench.do(inputs.Stand("di", after_hand=True))
    bench.ledger_is_up = False
    bench.play_hand()
    bankroll = bench.table.bankroll
    settlement, *refills = asked = list(bankroll.unanswered)
    numbered = enumerate(map(bench.ledger.apply, asked), bankroll.asked_count - len(asked))
    bench.do(inputs.LedgerAnswered(list(numbered)))
    assert settlement.HasField("settle")
    assert set() < {each.fund.player_id for each in refills} <= {"ann", "bo", "cy"}
    assert [each.release.player_id for each in bankroll.unanswered] == ["di"]
    for sitting in bench.table.seats:
        assert sitting.hold_cents == bench.ledger.holds[sitting.hold_id] >= 74_000


def test_pai_gow_deals_only_to_those_who_bet_and_renumbers_them():
    bench = Bench("pai_gow", ["ann", "bo", "cy"])
    bench.move("ann", "bet 500")
    bench.move("cy", "bet 9900")
    bench.wait(20_000)
    result = bench.play_hand()
    assert [seat.chair for seat in result.seats] == [0, 2]
    assert record_of(result)["moves"][:2] == ["0 bet 500", "1 bet 9900"]
    assert replay(record_of(result)).ended
    bench.next_turn()
    own = bench.own_view("cy")
    assert own.view.pai_gow.bet_range.previous_cents == 9_900


def test_a_bet_counts_only_once_the_ledger_holds_it():
    bench = Bench("pai_gow", ["ann"], wallets={"ann": 1_000})
    assert bench.move("ann", "bet 2000") is None
    [answer] = bench.all(effects.BetAnswered)
    assert answer.refusal.metadata == {"shortfall_cents": "1000"}
    bench.ledger_is_up = False
    assert bench.move("ann", "bet 1000") is None
    bench.restart()
    assert (bench.resend(), bench.table.phase) == (None, Phase.BETTING)
    bench.ledger_is_up = True
    bench.drain()
    assert bench.resend() == bench.table.sequence
    assert bench.table.phase is Phase.SHUFFLING


def test_a_shuffle_waits_for_everyones_entropy_but_only_for_a_moment():
    bench = Bench("big_two", ["ann", "bo"], bots=2)
    hand = bench.table.hand
    bench.do(inputs.AddEntropy("ann", hand.id, b"a"))
    with pytest.raises(Refusal, match="STALE_DECISION"):
        bench.do(inputs.AddEntropy("ann", hand.id, b"second thoughts"))
    bench.wait(999)
    assert bench.table.phase is Phase.SHUFFLING
    bench.wait(1)
    assert (bench.table.phase, hand.shuffle.entropy) == (Phase.PLAYING, ["61", "", "", ""])


def test_early_entropy_is_stored_but_makes_no_update():
    bench = Bench("thirteen", ["ann", "bo"])
    made = bench.do(inputs.AddEntropy("ann", bench.table.hand.id, b"a"))
    assert list(map(type, made)) == [effects.SaveTable, effects.Wake]
    bench.restart()
    bench.do(inputs.AddEntropy("bo", bench.table.hand.id, b"b"))
    assert (bench.table.phase, bench.table.hand.shuffle.entropy) == (Phase.PLAYING, ["61", "62"])


def test_a_person_takes_a_bots_chair_only_when_the_hand_ends():
    bench = Bench("big_two", ["ann"], bots=3)
    bench.next_turn()
    with pytest.raises(Refusal, match="TABLE_FULL"):
        bench.sit("bo")
    bench.sit("bo", replace_bot=True)
    chair = views.table_view(bench.table).chairs[1]
    assert (chair.player.bot, chair.next_player.player_id) == (True, "bo")
    assert bench.play_hand().seats[1].player.bot
    assert bench.play_hand().seats[1].player.player_id == "bo"


def test_one_founder_without_chips_seats_nobody():
    bench = Bench("big_two", FOUR, wallets={"cy": 5})
    bench.restart()
    with pytest.raises(Refusal, match="INSUFFICIENT_CHIPS") as refused:
        opening.is_pending(bench.table, bench.request)
    assert refused.value.metadata["player_id"] == "cy"
    assert (bench.closed, bench.ledger.holds) == (True, {})


@pytest.mark.parametrize("game", ["big_two", "osphe", "pai_gow"])
def test_a_practice_table_never_calls_the_ledger(game):
    bench = Bench(game, ["ann"], bots=3, chair_count=4, kind=table_pb2.TABLE_KIND_PRACTICE)
    for _ in range(3):
        bench.play_hand()
    assert (bench.ledger.wallets, bench.ledger.settled) == ({}, [])


def test_a_settlement_that_the_ledger_refuses_becomes_a_void_under_the_same_key():
    bench = Bench("thirteen", ["ann", "bo"])
    bench.next_turn()
    bench.ledger_is_up = False
    bench.play_hand()
    [settlement, refill] = bench.table.bankroll.unanswered
    refusal = Refusal("INVALID_ARGUMENT", "No.").to_message()
    bench.answer(Outcome(refusal=refusal))
    bench.answer(bench.ledger.apply(refill))
    [void] = bench.table.bankroll.unanswered
    assert (void.key, void.settle.voided, void.settle.ranked) == (settlement.key, True, False)
    assert record_of(bench.results[-1])["payouts"] == [0, 0]
    bench.answer(bench.ledger.apply(void))
    holds = {sitting.hold_id: sitting.hold_cents for sitting in bench.table.seats}
    assert holds == bench.ledger.holds == dict.fromkeys(holds, 56_000)


def test_a_fault_in_a_players_move_refuses_it_and_the_hand_goes_on(monkeypatch):
    bench = Bench("big_two", FOUR)
    bench.move(bench.next_turn())
    before, play = bench.everything_seen(), bench.table.hand.play

    def apply_then_fail(seat, move, apply=play.apply):
        apply(seat, move)
        raise ZeroDivisionError

    monkeypatch.setattr(play, "apply", apply_then_fail)
    with pytest.raises(Refusal, match="INTERNAL"):
        bench.move(bench.next_turn())
    assert bench.everything_seen() == before
    assert not bench.play_hand().voided


def test_a_hand_that_cannot_be_replayed_is_voided(monkeypatch):
    bench = Bench("big_two", FOUR)
    bench.move(bench.next_turn())
    monkeypatch.setattr(OpenHand, "replay", lambda *_: 1 / 0)
    bench.restart()
    assert [settle.voided for settle in bench.ledger.settled] == [True]
    assert set(bench.ledger.holds.values()) == {74_000}


def test_a_bet_is_sealed_until_the_deal():
    def seen_by_ann(bet):
        bench = Bench("pai_gow", ["ann", "bo"])
        bench.move("bo", f"bet {bet}")
        shared, own = bench.everything_seen()
        assert own["bo"].bet_cents == bet
        return shared, own["ann"]

    assert seen_by_ann(100) == seen_by_ann(9_900)


def test_top_ups_cannot_put_a_deal_off_for_ever():
    bench = Bench("osphe", ["ann", "bo"])
    bench.move(bench.next_turn(), "fold")
    bench.do(inputs.TopUp("bo", "first", 50_000))
    bench.ledger_is_up = False
    bench.do(inputs.TopUp("bo", "second", 50_001))
    bench.next_turn()
    assert bench.table.hand.stacks_cents[1] == 50_000


def test_a_leavers_last_move_still_gets_its_first_answer():
    bench = Bench("thirteen", ["ann", "bo"])
    bench.move(bench.next_turn())
    bench.do(inputs.Stand("bo", after_hand=True))
    sequence = bench.move("bo")
    bench.restart()
    assert (bench.sitting("bo"), bench.resend()) == (None, sequence)


def test_the_matchmaker_cannot_send_a_leaver_back():
    bench = Bench("thirteen", ["ann", "bo"])
    bench.do(inputs.Stand("bo", after_hand=False))
    with pytest.raises(Refusal, match="TABLE_FULL"):
        bench.sit("bo", from_queue=True)


def test_a_voided_hand_does_not_count_in_the_match():
    bench = Bench("gong_zhu", FOUR)
    bench.play_hand()
    memory = bench.table.results.memory
    bench.next_turn()
    bench.ledger_is_up = False
    bench.play_hand()
    bench.restart()
    refusal = Refusal("INVALID_ARGUMENT", "No.").to_message()
    bench.answer(Outcome(refusal=refusal))
    assert json.dumps(bench.table.results.memory) == json.dumps(memory)
    assert not bench.results[-1].HasField("match")


def test_maintenance_calls_off_a_hand_on_which_nobody_has_bet():
    bench = Bench("pai_gow", ["ann"])
    assert bench.awaited_people() == ["ann"]
    bench.do(inputs.ConditionsChanged(inputs.Conditions(maintenance_notice="Back at six.")))
    assert bench.table.hand is None
    bench.do(inputs.ConditionsChanged(inputs.Conditions()))
    assert bench.awaited_people() == ["ann"]


def test_closing_a_table_during_its_bets_sends_them_back():
    bench = Bench("pai_gow", ["ann", "bo", "cy"], chair_count=3)
    bench.move("ann", "bet 500")
    bench.ledger_is_up = False
    bench.move("bo", "bet 900")
    bench.do(inputs.Close(void_hand=True))
    bench.ledger_is_up = True
    bench.drain()
    refusal = bench.all(effects.BetAnswered)[-1].refusal
    assert (bench.table.is_done, refusal.reason) == (True, "STALE_DECISION")
    assert (bench.ledger.holds, set(bench.ledger.wallets.values())) == ({}, {GRANT_CENTS})


def test_a_voided_hand_withholds_its_sealed_moves_with_its_deck():
    bench = Bench("osphe", ["ann", "bo"])
    bench.next_turn()
    while len(bench.table.turns) < 2:
        bench.move(bench.next_turn(), "check")
    bench.move("ann")
    bench.do(inputs.Close(void_hand=True))
    [stored] = bench.results
    assert not {"moves", "deck", "seed"} & record_of(views.result_view(stored, {}, "bo")).keys()
    assert record_of(views.whole_result(stored, {}))["moves"][-1].startswith("0 show")

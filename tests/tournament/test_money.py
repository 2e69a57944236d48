"""Fees, prizes and refunds."""

import pytest

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import tournament_pb2 as pb
from cardroom_tournament.domain import inputs, prizes
from cardroom_tournament.domain.tournament import Status
from tests.accounts.phones import refused
from tests.tournament.bench import FEE_CENTS, SHARES, Bench
from tests.tournament.world import HOUSE

CANCEL = inputs.Cancel(pb.CANCEL_CAUSE_OPERATOR)
ONE_HAND = {"round_count": 1, "hands_per_round": 1}


@pytest.mark.parametrize(
    ("entrants", "paid"), [(2, 1), (6, 1), (7, 2), (20, 3), (21, 4), (2000, 300)]
)
def test_fifteen_percent_are_paid_and_the_prizes_fall_and_sum_to_the_pool(entrants, paid):
    cents = prizes.by_place(1_001 * entrants, prizes.paid_places(entrants), SHARES)
    assert (len(cents), sum(cents)) == (paid, 1_001 * entrants)
    assert list(cents) == sorted(cents, reverse=True)
    assert cents[-1] >= 1_001


def test_those_who_tie_share_their_places_and_the_earliest_gets_the_odd_cent():
    bench = Bench(7, "pai_gow", fee_cents=100, added_cents=2, rounds=ONE_HAND)
    assert bench.view.prizes_cents == [457, 245]
    for table in bench.tables:
        bench.hand(table)
    assert [bench.gain(f"p{n}") for n in range(7)] == [1, 1, 0, 0, 0, 0, 0]


def test_a_cancelled_knockout_pays_what_was_won_and_shares_the_rest_by_stack():
    bench = Bench(20)  # which pays 10,000, 6,000 and 4,000
    third = bench.play_down_to(2)[-1]
    [table] = bench.tables
    rich, poor = table.stacks
    gain_cents = 1_500_000 - table.stacks[rich]
    bench.hand(table, {rich: gain_cents, poor: -gain_cents})
    bench.do(CANCEL)
    assert [bench[each].prize_cents for each in (rich, poor, third)] == [9_000, 7_000, 4_000]
    assert table.closed


def test_cancelled_before_the_paid_places_everything_goes_by_stack_or_equally():
    knockout, rounds = Bench(4), Bench(4, "big_two", added_cents=2)
    knockout.hand(knockout.tables[0], {"p0": 100_000, "p1": -100_000})
    rounds.hand(rounds.tables[0], {"p3": 900, "p0": -900})
    knockout.do(CANCEL)
    rounds.do(CANCEL)
    assert [knockout.gain(f"p{n}") for n in range(4)] == [FEE_CENTS, -FEE_CENTS, 0, 0]
    assert [rounds.gain(f"p{n}") for n in range(4)] == [0, 1, 0, 1]


def test_before_the_first_hand_fees_come_back_and_nothing_is_added():
    bench = Bench(3, max_entrants=5, added_cents=5_000)
    bench.do(inputs.Disqualify("p0"))
    bench.do(inputs.Disqualify("p1", deleted=True))
    with refused("DISQUALIFIED"):
        bench.do(inputs.Enter("p0"))
    bench.do(CANCEL)
    assert [bench.gain(each) for each in ("p0", "p1", "p2", HOUSE)] == [0, -FEE_CENTS, 0, FEE_CENTS]


def test_when_somebody_in_the_money_deletes_their_account_the_others_move_up():
    bench = Bench(7)
    third = bench.play_down_to(2)[-1]
    deleted, winner = bench.tables[0].stacks
    bench.do(inputs.Disqualify(deleted, deleted=True))
    assert [bench[each].place for each in (winner, third, deleted)] == [1, 2, 7]
    assert [bench[each].prize_cents for each in (winner, third, deleted)] == [4_550, 2_450, 0]


def test_a_place_that_nobody_holds_is_paid_to_the_house():
    bench = Bench(7)
    for number in range(6):
        bench.do(inputs.Disqualify(f"p{number}"))
    assert (bench["p6"].prize_cents, bench.gain(HOUSE)) == (4_550, 2_450)
    with refused("TOURNAMENT_ENDED"):
        bench.do(inputs.Disqualify("p6"))


@pytest.mark.parametrize(("late_levels", "status"), [(0, Status.GONE), (1, Status.IN)])
def test_somebody_whose_fee_arrives_as_it_starts_is_seated_or_refunded(late_levels, status):
    bench = Bench(4, max_entrants=9, starts_at_ms=1, knockout={"late_entry_levels": late_levels})
    bench.step(inputs.Enter("last"))
    bench.wait(1)
    assert (bench["last"].status, bench["last"].seated) == (status, status is Status.IN)
    assert bench.gain("last") == -FEE_CENTS * (status is Status.IN)


def test_a_fee_that_is_refused_frees_its_place():
    bench = Bench(1, max_entrants=2)
    bench.world.ledger.poor.add("poor")
    bench.step(inputs.Enter("poor"))
    with refused("TOURNAMENT_FULL"):
        bench.step(inputs.Enter("rich"))
    bench.wait(1)
    bench.do(inputs.Enter("rich"))
    assert bench.sizes == [2]


def test_if_the_ledger_has_lost_a_fee_the_others_are_returned():
    bench = Bench(3)
    bench.world.ledger.escrow.pop("t:1")
    bench.play_down_to(1)
    assert (bench.view.cancel_cause, bench.gain("p1"), bench.gain("p2")) == (
        pb.CANCEL_CAUSE_RESTORED,
        0,
        0,
    )


def test_if_its_table_will_not_open_it_is_cancelled_and_the_fees_come_back():
    bench = Bench(2, starts_at_ms=1)
    bench.step(inputs.Tick())
    [opening] = (call for call in bench.tournament.calls if call.table)
    bench.world.answer(opening)  # so that there is a table to close
    bench.do(inputs.Answered(opening.number, Refusal(Reason.UNKNOWN_GAME, "")))
    assert (bench.view.cancel_cause, bench.gain("p0")) == (pb.CANCEL_CAUSE_TABLES_LOST, 0)

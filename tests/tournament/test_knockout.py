"""The rules of a Knockout, and the faults that other servers' have had."""

from itertools import pairwise

from cardroom_proto.v1 import tournament_pb2 as pb
from cardroom_tournament.domain import inputs
from cardroom_tournament.domain.tournament import Phase, Status
from tests.accounts.phones import refused
from tests.tournament.bench import FEE_CENTS, STACK_CENTS, Bench

LATE_ENTRY = {"max_entrants": 50, "starts_at_ms": 1, "knockout": {"late_entry_levels": 1}}


def test_seats_are_drawn_at_as_few_tables_as_will_do():
    assert Bench(11).sizes == [3, 4, 4]
    assert len({frozenset(Bench(11, seed=seed).tables[0].stacks) for seed in range(5)}) > 1


def test_a_table_deals_only_once_its_players_can_have_been_told_of_it():
    bench = Bench(2, starts_at_ms=1)
    bench.step(inputs.Tick())
    [opening] = (call for call in bench.tournament.calls if call.table)
    bench.world.answer(opening)
    assert not bench.tables[0].is_dealing
    bench.do(inputs.Answered(opening.number))
    assert bench["p0"].seated
    assert bench.tables[0].is_dealing


def test_of_those_who_go_out_together_the_larger_stack_is_placed_higher_and_equal_ones_tie():
    bench = Bench(5)
    [table] = bench.tables
    bench.hand(table, {"p0": 300, "p1": -100, "p2": -100, "p3": 100, "p4": -200})
    bench.knock_out(table, "p1", "p2", "p3", "p4")
    assert [bench[f"p{n}"].place for n in range(5)] == [1, 3, 3, 2, 5]
    assert bench.gain("p0") == 4 * FEE_CENTS


def test_when_all_but_one_at_a_table_go_out_the_last_is_not_left_alone():
    bench = Bench(15)
    first, second, third = bench.tables
    bench.knock_out(first, *list(first.stacks)[1:])
    assert not first.is_dealing
    bench.hand(second)
    bench.hand(third)
    assert bench.sizes == [3, 4, 4]
    assert all(table.is_dealing for table in bench.tables)


def test_a_table_is_broken_as_soon_as_the_others_have_room_even_while_they_play():
    bench = Bench(11)
    broken = max(bench.tables, key=lambda table: len(table.stacks))
    bench.knock_out(broken)
    assert broken.closed
    assert bench.sizes == [5, 5]


def test_the_last_two_go_all_in_with_equal_hands_and_play_on():
    bench = Bench(2)
    [table] = bench.tables
    bench.hand(table, {"p0": 0, "p1": 0})
    assert table.is_dealing
    assert bench.view.remaining_count == 2


def test_nobody_is_moved_again_while_somebody_at_the_table_has_been_moved_less():
    repeat_moves = 0
    for seed in range(10):
        bench = Bench(40, seed=seed)
        while len(bench.tables) > 1:
            table = bench.random.choice(bench.world.tables.dealing())
            before = {each: bench[each].moves for each in table.stacks}
            bench.knock_out(table) if bench.random.random() < 0.3 else bench.hand(table)
            moved = [before[each] for each in before if bench[each].moves > before[each]]
            stayed = [before[each] for each in before if each in table.stacks]
            if moved and stayed and not bench.view.hand_for_hand:
                assert max(moved) <= min(stayed)
                repeat_moves += max(stayed) > 0
    assert repeat_moves  # there were players who might have been moved twice


def test_absence_follows_a_moved_player_until_they_come_back():
    bench = Bench(6)
    broken, other = bench.tables
    absentee, loser, _ = broken.stacks
    broken.absent.add(absentee)
    bench.knock_out(broken, loser)
    assert other.absent == {absentee}
    other.absent.clear()
    bench.hand(other)
    assert not bench[absentee].absent


def on_the_bubble():
    """Six places are paid, and seven players are left at two tables."""
    bench = Bench(40)
    bench.play_down_to(7)
    while bench.world.tables.dealing() != bench.tables:
        bench.hand(bench.world.tables.dealing()[0])
    assert bench.view.hand_for_hand
    return bench


def test_hand_for_hand_a_table_waits_for_the_others():
    bench = on_the_bubble()
    first, second = bench.tables
    bench.hand(first)
    assert not first.is_dealing
    bench.hand(second)
    assert bench.world.tables.dealing() == [first, second]


def test_hand_for_hand_the_larger_stack_is_paid_whichever_table_finishes_first():
    bench = on_the_bubble()
    first, second = sorted(bench.tables, key=lambda table: -max(table.stacks.values()))
    large, small = (
        max(first.stacks, key=first.stacks.get),
        min(second.stacks, key=second.stacks.get),
    )
    bench.knock_out(first, large)
    bench.knock_out(second, small)
    bench.play_down_to(1)
    bench.do(inputs.Tick())
    assert (bench[large].place, bench[small].place) == (6, 7)
    assert bench[large].prize_cents > bench[small].prize_cents == 0


def test_the_stake_rises_between_hands_by_a_clock_that_stops_whenever_play_must():
    bench = Bench(3, knockout={"stakes_cents": [100, 500], "level_seconds": 10})
    [table] = bench.tables
    bench.wait(9)
    bench.wait(60, tables_are_up=False)
    bench.now_ms += 60_000  # this service was down
    bench.wait(1)
    bench.do(inputs.SetPaused(True))
    bench.wait(60)
    bench.hand(table)
    assert (bench.view.level_left_ms, bench.view.status) == (1_000, pb.TOURNAMENT_STATUS_PAUSED)
    bench.wait(5, in_maintenance=True)
    bench.do(inputs.SetPaused(False))
    assert not table.is_dealing

    bench.wait(2)
    assert (bench.view.stage, table.stake_cents) == (2, 100)
    bench.hand(table)
    assert table.stake_cents == 500


def test_a_late_entrant_gets_a_full_stack_and_a_new_table_if_the_others_are_full():
    bench = Bench(10, **LATE_ENTRY)
    bench.wait(1)
    bench.do(inputs.Enter("late"))
    for table in bench.world.tables.dealing():
        bench.hand(table)
    assert bench.sizes == [3, 4, 4]
    assert sum(sum(table.stacks.values()) for table in bench.tables) == 11 * STACK_CENTS
    assert bench.view.pool_cents == 11 * FEE_CENTS
    bench.wait(180)
    with refused("ENTRY_CLOSED"):
        bench.do(inputs.Enter("too late"))


def test_late_entry_closes_with_one_more_player_than_paid_places_and_nobody_enters_twice():
    bench = Bench(10, **LATE_ENTRY)
    bench.wait(1)
    first_out = bench.play_down_to(4)[0]
    bench.do(inputs.Enter(first_out))
    assert (bench[first_out].status, bench.view.entry_open) == (Status.OUT, True)
    bench.play_down_to(3)
    assert not bench.view.entry_open


def test_one_in_which_everybody_is_absent_ends_as_the_antes_rise():
    bench = Bench(5)
    stakes_cents = bench.tournament.terms.knockout.stakes_cents
    assert all(low < high <= 2 * low for low, high in pairwise(stakes_cents))
    [table] = bench.tables
    table.absent.update(table.stacks)
    while table.is_dealing:
        bench.wait(60)
        antes = {each: min(cents, table.stake_cents) for each, cents in table.stacks.items()}
        winner = bench.random.choice(list(antes))
        losses = {each: -min(antes[each], antes[winner]) for each in antes if each != winner}
        bench.hand(table, losses | {winner: -sum(losses.values())})
    assert bench.tournament.state.phase is Phase.FINISHED


def test_the_stake_goes_on_rising_after_the_last_level_that_was_asked_for():
    bench = Bench(2, knockout={"stakes_cents": [100, 100], "level_seconds": 1})
    bench.wait(1)
    assert bench.view.stake_cents == 100
    bench.wait(30)
    assert bench.view.stake_cents >= STACK_CENTS


def test_one_with_bots_ends_when_its_last_person_is_out():
    bench = Bench(1, fee_cents=0, max_entrants=5, fill_with_bots=True)
    bench.knock_out(bench.tables[0], "p0")
    assert (bench.tournament.state.phase, bench["p0"].place) == (Phase.FINISHED, 5)

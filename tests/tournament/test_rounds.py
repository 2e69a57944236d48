"""The rules of Rounds."""

from itertools import combinations

from cardroom_tournament.domain import inputs
from tests.tournament.bench import Bench


def play_round(bench, points):
    """One hand at each table. `points` is by player."""
    for table in bench.tables:
        bench.hand(table, {each: 100 * points.get(each, 0) for each in table.stacks})


def rounds(count, game="big_two", *, round_count, hands_per_round=1, seed=0):
    terms = {"round_count": round_count, "hands_per_round": hands_per_round}
    return Bench(count, game, rounds=terms, seed=seed)


def test_bots_are_spread_over_the_lowest_tables_and_are_not_placed():
    bench = rounds(13, round_count=1)
    assert [table.bot_count for table in bench.tables] == [0, 1, 1, 1]
    play_round(bench, {f"p{n}": -n for n in range(13)})
    assert [entry.place for entry in bench.tournament.entrants()] == list(range(1, 14))


def test_later_rounds_seat_near_scores_together_and_repeat_few_meetings():
    bench, meetings = rounds(200, round_count=5), []
    while bench.tables:
        ranked = sorted(bench.tournament.entrants(), key=lambda entry: -entry.score)
        for index, table in enumerate(bench.tables):
            meetings += combinations(sorted(table.stacks), 2)
            near = ranked[max(4 * index - 28, 0) : 4 * index + 32]
            assert all(
                near[-1].score <= bench[each].score <= near[0].score for each in table.stacks
            )
        play_round(bench, {f"p{n}": n // 10 + bench.random.randint(-9, 9) for n in range(200)})
    assert len(meetings) == 5 * 50 * 6
    assert len(meetings) - len(set(meetings)) <= 3


def test_sixteen_meet_nobody_again_in_the_second_round():
    for seed in range(10):
        bench = rounds(16, round_count=2, seed=seed)
        first = [set(table.stacks) for table in bench.tables]
        play_round(bench, {each: -index for index, group in enumerate(first) for each in group})
        assert all(len(group & set(t.stacks)) == 1 for t in bench.tables for group in first)


def test_a_round_waits_for_its_slowest_table_and_a_voided_hand_is_played_again():
    bench = rounds(8, round_count=2)
    quick, slow = bench.tables
    bench.hand(quick)
    bench.do(inputs.HandFinished(bench.world.tables.finish_hand(slow, {}, voided=True)))
    assert (quick.is_dealing, slow.is_dealing, bench.view.stage) == (False, True, 1)
    bench.hand(slow)
    assert (quick.closed, slow.closed, bench.view.stage) == (True, True, 2)


def test_ties_go_by_the_mean_score_of_the_people_met_and_then_by_hands_won():
    bench = rounds(8, round_count=1, hands_per_round=2)
    strong, weak = bench.tables
    (a, b, c, d), (e, f, g, h) = strong.stacks, weak.stacks
    bench.hand(strong, {a: 100, b: 900})
    bench.hand(strong, {c: 0, d: 0})
    bench.hand(weak, {e: 200, f: 50, g: -900})
    bench.hand(weak, {e: -100, f: 50, h: 60})
    assert [bench[each].place for each in (b, a, e, f, h, c, d, g)] == [1, 2, 3, 4, 5, 6, 6, 8]


def test_pai_gow_counts_points_and_not_chips():
    bench = rounds(2, "pai_gow", round_count=1)
    hand = bench.world.tables.finish_hand(bench.tables[0], {})
    for seat, (cents, points) in zip(hand.settle.seats, [(95, 1), (-100, -1)], strict=False):
        seat.payout_cents, seat.points = cents, points
    bench.do(inputs.HandFinished(hand))
    assert sorted(entry.score for entry in bench.tournament.entrants()) == [-100, 100]


def test_a_disqualified_player_keeps_a_chair_at_the_lowest_table():
    bench = rounds(32, round_count=2)
    bench.do(inputs.Disqualify("p0"))
    assert bench.world.tables.of_player["p0"].disqualified == {"p0"}
    play_round(bench, {"p0": 50})
    assert "p0" not in bench.tables[0].stacks
    assert bench.world.tables.of_player["p0"].disqualified == {"p0"}
    play_round(bench, {"p0": 50})
    assert (bench["p0"].place, bench["p0"].prize_cents) == (32, 0)

"""Who sits at parties' tables, with the clock in the test's hands."""

from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from cardroom_matchmaking.domain.grouping import Candidate
from cardroom_matchmaking.domain.queues import Queue
from cardroom_matchmaking.domain.selection import Snapshot, decide
from cardroom_matchmaking.settings import MatchmakingSettings
from tests.matchmaking.test_grouping import table

SETTINGS = MatchmakingSettings.model_construct()
QUEUE = Queue("big_two", 1_000)
NO_BOTS = Queue("big_two", 5_000)
OVERDUE_MS = 6_000


def waiting(text):
    """Each word is a party, or one player. "+" accepts parties, and "!" declines bots."""
    found = []
    for at_ms, word in enumerate(text.split()):
        names = word.rstrip("+!")
        party = (names, len(names)) if len(names) > 1 else ("", 0)
        found += [
            Candidate(1_000, at_ms, name, "!" in word, name, frozenset(), "+" in word, *party)
            for name in names
        ]
    return found


def decided(candidates, now_ms, queue=QUEUE, ranked=(), of_parties=()):
    tables = {queue: list(ranked), queue.of_parties: list(of_parties)}
    return decide(Snapshot(now_ms, {queue: candidates}, tables), SETTINGS)


def outcome(candidates, now_ms, **options):
    """For each group, its names, and then its running table or the kind of its new one."""
    return {
        "".join(sorted(c.player_id for c in each.candidates)): each.table_id
        or ("party" if queue.for_parties else "ranked", each.bot_count)
        for queue, each in decided(candidates, now_ms, **options)
    }


def test_a_party_that_fills_a_table_sits_at_once():
    assert outcome(waiting("abcd e+"), 10) == {"abcd": ("party", 0)}


def test_spare_chairs_go_to_strangers_who_agreed_and_then_to_bots():
    assert outcome(waiting("x ab y+ z+"), 10) == {"abyz": ("party", 0)}
    assert outcome(waiting("x ab y+"), 10) == {}
    assert outcome(waiting("x ab y+"), OVERDUE_MS) == {"aby": ("party", 1), "x": ("ranked", 3)}


def test_two_parties_meet_only_if_all_their_members_agree():
    assert outcome(waiting("ab+ cd+"), 10) == {"abcd": ("party", 0)}
    apart = {"ab": ("party", 2), "cd": ("party", 2)}
    assert outcome(waiting("ab cd+"), OVERDUE_MS) == apart
    a, *others = waiting("ab+ cd+")
    assert outcome([a._replace(accept_parties=False), *others], OVERDUE_MS) == apart


def test_a_party_is_never_split_or_seated_without_a_member():
    assert outcome(waiting("abc+ de+"), OVERDUE_MS) == {"abc": ("party", 1), "de": ("party", 2)}
    assert outcome(waiting("abc")[:2], OVERDUE_MS, ranked=[table("ranked", 1, bots=3)]) == {}


def test_a_party_that_declines_bots_waits_and_holds_nobody_up():
    assert outcome(waiting("ab! x+"), OVERDUE_MS) == {"x": ("ranked", 3)}
    assert outcome(waiting("ab x y"), OVERDUE_MS, queue=NO_BOTS) == {}


def test_a_running_party_table_takes_only_those_who_agreed():
    running = [table("theirs", 2, bots=2)]
    assert outcome(waiting("x y+ ab+"), 10, of_parties=running) == {"y": "theirs"}


def test_a_block_keeps_a_stranger_from_the_party_but_does_not_split_it():
    a, b, x = waiting("ab x+")
    queue = [a._replace(avoids=frozenset("b")), b._replace(avoids=frozenset("x")), x]
    assert outcome(queue, OVERDUE_MS) == {"ab": ("party", 2), "x": ("ranked", 3)}


@settings(max_examples=150, deadline=None)
@given(
    st.lists(st.tuples(st.integers(1, 4), st.booleans(), st.booleans()), max_size=8),
    st.sampled_from([10, OVERDUE_MS]),
    st.sampled_from([QUEUE, NO_BOTS, Queue("thirteen", 1_000)]),
)
def test_nobody_meets_a_party_without_agreeing(units, now_ms, queue):
    names = map(chr, range(ord("A"), ord("z")))
    words = [
        "".join(next(names) for _ in range(size)) + "+" * accepts + "!" * declines
        for size, accepts, declines in units
    ]
    running = {"ranked": [table("ranked", 3, bots=1)], "of_parties": [table("party", 3, empty=1)]}
    groups = decided(waiting(" ".join(words)), now_ms, queue, **running)
    seated = [c for _, each in groups for c in each.candidates]
    assert len(seated) == len(set(seated))
    for its_queue, each in groups:
        here = each.candidates
        assert len(here) + each.bot_count <= 4
        assert not (each.bot_count and any(c.decline_bots for c in here))
        assert its_queue.for_parties == (each.table_id == "party" or any(c.party_id for c in here))
        assert each.table_id != "party" or here[0].accept_parties
        for member in (c for c in here if c.party_id):
            assert sum(c.party_id == member.party_id for c in here) == member.party_size
        for pair in combinations(here, 2):
            for one, other in (pair, pair[::-1]):
                assert one.accept_parties or other.party_id in ("", one.party_id)

"""Decides when wins are too large and too one-sided to be play. It does no I/O.

It is a CUSUM test. A win adds to a run's evidence, and more so if it is large for its game. A loss
takes some away, and the run ends when none is left. Each player has a run against each opponent,
and one against all new accounts together, for those who are fed by many guests.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from cardroom_ledger.domain.escrow import is_watched
from cardroom_ledger.domain.shares import flows
from cardroom_proto.internal.v1.ledger_pb2 import DumpingFlag, LedgerEvent
from cardroom_proto.words import chips, counted
from cardroom_room.players.ids import ORDINARY_REALM, realm_of
from cardroom_runtime.clock import DAY_MS

LEAST_NET_CENTS = 400_000  # less is not worth an operator's time
IDLE_MS = 7 * DAY_MS  # after which a run is forgotten
FLAG_EVERY_MS = DAY_MS
MOST_GIVERS = 200  # that a run remembers
LISTED_GIVERS = 10
# A balance's version rises once or twice a hand, so this is an account's first 50 to 100 hands.
LAST_NEW_VERSION = 100


class Scale(NamedTuple):
    """How one game's results are weighed."""

    large_stakes: float  # a win of this size or more from one player counts 1
    small_weight: float  # what a smaller win counts
    loss_weight: float  # what a loss takes away
    needed: float

    def weigh(self, results_cents: Iterable[int], stake_cents: int) -> float:
        large_stakes, small_weight, loss_weight, _ = self
        weight = 0.0
        for cents in results_cents:
            if cents < 0:
                weight -= loss_weight
            else:
                weight += small_weight if cents < large_stakes * stake_cents else 1
        return weight


# From `python -m cardroom_loadtest.dumping_bench --tune`.
SCALES = {
    "big_two": Scale(large_stakes=20, small_weight=0.125, loss_weight=4, needed=6),
    "gong_zhu": Scale(large_stakes=2, small_weight=0.5, loss_weight=4, needed=30),
    "osphe": Scale(large_stakes=8, small_weight=0.125, loss_weight=2, needed=12),
    "thirteen": Scale(large_stakes=6, small_weight=0.125, loss_weight=1, needed=16),
}
# Nothing is known of a plug-in game but that an honest player does not always lose.
OTHER_SCALE = Scale(large_stakes=0, small_weight=1, loss_weight=30, needed=30)
# A tournament is weighed as one hand at this stake. So an evening among new friends raises
# no flag, but six accounts that each give 2,000 chips do, and so do 24 that give less.
TOURNAMENT_STAKE_CENTS = 10_000
TOURNAMENT_SCALE = Scale(large_stakes=20, small_weight=0.25, loss_weight=4, needed=6)
# No stake bounds a fee, so a tournament's winnings count 1 more for each time that they hold this.
TOURNAMENT_STEP_CENTS = 1_000_000


class Run(msgspec.Struct, array_like=True):
    """It is stored as a JSON array, so new fields go at the end."""

    evidence: float = 0  # as a share of what is needed, so that games can be mixed
    won_cents: int = 0
    lost_cents: int = 0
    hand_count: int = 0
    givers: dict[str, tuple[int, int]] = msgspec.field(default_factory=dict)  # net cents, and hands
    last_at_ms: int = 0


@dataclass(slots=True)
class Result:
    """What one hand adds to one run."""

    key: str
    receiver_id: str
    cents_by_giver: dict[str, int]  # negative for a loss

    @property
    def is_of_new_accounts(self) -> bool:
        return self.key == self.receiver_id


def results_of(event: LedgerEvent) -> list[Result]:
    watched = {player_id for player_id in _rivals(event) if realm_of(player_id) == ORDINARY_REALM}
    if len(watched) < 2:
        return []
    new = {each.player_id for each in event.balances if each.balance.version <= LAST_NEW_VERSION}
    results = []
    from_new: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for loser, winner, cents in flows(event):
        if loser in watched and winner in watched:
            for player, other, gain in ((winner, loser, cents), (loser, winner, -cents)):
                results.append(Result(f"{player} {other}", player, {other: gain}))
                if other in new:
                    from_new[player][other] = gain
    return results + [Result(player, player, gains) for player, gains in from_new.items()]


def _rivals(event: LedgerEvent) -> list[str]:
    """The people who played for each other's chips."""
    if is_watched(closing := event.closed_escrow):
        return [entrant.player_id for entrant in closing.entrants]
    if event.against_house or event.hand.stake_cents <= 0:
        return []
    return [seat.player_id for seat in event.hand.seats if not seat.bot]


class Detector:
    """It changes the two mappings that it is given: runs by key, and when each was last flagged."""

    def __init__(self, runs: dict[str, Run], flagged_at_ms: dict[str, int]) -> None:
        self.giver_ids: set[str] = set()  # of the flags so far, whether or not they list them
        self._runs = runs
        self._flagged_at_ms = flagged_at_ms

    def watch(self, event: LedgerEvent, results: list[Result]) -> Iterator[DumpingFlag]:
        hand, at_ms = event.hand, event.booked_at_ms
        scale, stake_cents = SCALES.get(hand.game, OTHER_SCALE), hand.stake_cents
        if is_tournament := event.HasField("closed_escrow"):
            scale, stake_cents = TOURNAMENT_SCALE, TOURNAMENT_STAKE_CENTS
        for result in results:
            weight = scale.weigh(result.cents_by_giver.values(), stake_cents)
            if is_tournament:
                weight += max(sum(result.cents_by_giver.values()), 0) // TOURNAMENT_STEP_CENTS
            run = self._extend(result, weight / scale.needed, at_ms)
            if run is None or not _is_suspect(run.evidence, run.won_cents - run.lost_cents):
                continue
            last_ms = self._flagged_at_ms.get(result.receiver_id)
            if last_ms is None or at_ms - last_ms >= FLAG_EVERY_MS:
                self._flagged_at_ms[result.receiver_id] = at_ms
                del self._runs[result.key]
                self.giver_ids.update(id_ for id_, (cents, _) in run.givers.items() if cents > 0)
                yield _flag(result, run, event)

    def _extend(self, result: Result, evidence: float, at_ms: int) -> Run | None:
        run = self._runs.pop(result.key, None)
        if run is not None and at_ms - run.last_at_ms > IDLE_MS:
            run = None
        if evidence + (run.evidence if run else 0) <= 0:
            return None
        run = self._runs[result.key] = run or Run()
        run.last_at_ms = at_ms
        run.evidence += evidence
        run.hand_count += 1
        for giver, cents in result.cents_by_giver.items():
            if cents > 0:
                run.won_cents += cents
            else:
                run.lost_cents -= cents
            if giver in run.givers or len(run.givers) < MOST_GIVERS:
                net_cents, hand_count = run.givers.get(giver, (0, 0))
                run.givers[giver] = (net_cents + cents, hand_count + 1)
        return run


def _is_suspect(evidence: float, net_cents: int) -> bool:
    return net_cents >= LEAST_NET_CENTS and round(evidence, 9) >= 1  # six sixths must make one


def _flag(result: Result, run: Run, event: LedgerEvent) -> DumpingFlag:
    givers = [
        DumpingFlag.Giver(player_id=giver, net_cents=net_cents, hand_count=hand_count)
        for giver, (net_cents, hand_count) in run.givers.items()
        if net_cents > 0
    ]
    givers.sort(key=lambda giver: -giver.net_cents)
    source = counted(len(givers), "new account") if result.is_of_new_accounts else "one player"
    return DumpingFlag(
        receiver_id=result.receiver_id,
        givers=givers[:LISTED_GIVERS],
        giver_count=len(givers),
        net_cents=run.won_cents - run.lost_cents,
        hand_count=run.hand_count,
        hand_id=event.hand.hand_id,
        table_id=event.hand.table_id,
        tournament_id=event.closed_escrow.tournament_id,
        game=event.hand.game or event.closed_escrow.game,
        summary=f"Won {chips(run.won_cents)} from {source} in {counted(run.hand_count, 'hand')}, "
        f"and lost {chips(run.lost_cents)} back.",
    )

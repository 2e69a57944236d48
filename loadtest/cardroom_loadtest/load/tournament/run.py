"""Plays one scheduled tournament from entry to prizes, and gathers its figures."""

import asyncio
import gc
import math
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import cycle, pairwise
from typing import Any

import uvloop

from cardroom_console.tasks import for_each
from cardroom_loadtest.load.generator.calls import GatewayCalls
from cardroom_loadtest.load.generator.context import Context
from cardroom_loadtest.load.generator.side_traffic import keep_alive
from cardroom_loadtest.load.generators import LoadTestError
from cardroom_loadtest.load.latencies import quick_percentiles_ms
from cardroom_loadtest.load.plan import Plan, divide
from cardroom_loadtest.load.results import figures
from cardroom_loadtest.load.results.figures import Figures
from cardroom_loadtest.load.results.usage import Meter, total
from cardroom_loadtest.load.styles import STYLES
from cardroom_loadtest.load.target import Target, audit_figures
from cardroom_loadtest.load.tournament.entrant import Entrant, Progress, Stay
from cardroom_loadtest.tournaments import Organiser, is_knockout, short_terms
from cardroom_proto.paging import paged
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import tournament_pb2 as pb

Say = Callable[[str], None]

_CALLS_AT_ONCE = 128
_POLL_S = 0.5
_SAY_EVERY_S = 5.0
# The start is far enough off for a slow room to take every entry.
_LEAST_LEAD_S = 5
_ENTRIES_A_SECOND = 50
_ROUNDS = 3
_STACK_STAKES = 20
_LEVELS_A_HAND = 2
_ENDED = (pb.TOURNAMENT_STATUS_FINISHED, pb.TOURNAMENT_STATUS_CANCELLED)


def run(plan: Plan, target: Target, say: Say) -> Figures:
    """Raises `LoadTestError`."""

    async def play() -> Figures:
        assert target.settings is not None
        async with Organiser(target.settings, plan.patience_s) as organiser:
            return await _Run(plan, target, organiser, say).result()

    try:
        result = uvloop.run(play())
    except Refusal as refusal:
        raise LoadTestError(f"The room refused the tournament or its players: {refusal}") from None
    return result | audit_figures(target, say)


def move_waits_s(stays: Sequence[Sequence[Stay]], *, by_rounds: bool) -> list[float]:
    """From the end of a player's last hand at one table to their chair at the next.

    Nobody can be seated for a round until the last has ended everywhere, so that is when it starts.
    """
    round_ends_s: defaultdict[int, float] = defaultdict(float)
    for own in stays if by_rounds else ():
        for number, stay in enumerate(own):
            round_ends_s[number] = max(round_ends_s[number], stay.last_result_s or 0)
    return [
        after.seated_s - max(before.last_result_s or before.seated_s, round_ends_s[number])
        for own in stays
        for number, (before, after) in enumerate(pairwise(own))
    ]


class _Run:
    def __init__(self, plan: Plan, target: Target, organiser: Organiser, say: Say) -> None:
        self._plan, self._target, self._organiser, self._say = plan, target, organiser, say
        [share] = divide(plan, 1, target.gateways, marked=target.marked)
        self._context = context = Context(share)
        context.loop.set_exception_handler(self._note_fault)
        self._progress = Progress()
        gateways = cycle([GatewayCalls(context, gateway) for gateway in target.gateways])
        self._entrants = [
            Entrant(context, next(gateways), self._progress) for _ in range(plan.entrants)
        ]

    def _note_fault(self, loop: asyncio.AbstractEventLoop, fault: dict[str, Any]) -> None:
        loop.default_exception_handler(fault)
        self._context.error("the generator failed")

    async def result(self) -> Figures:
        plan, target, entrants = self._plan, self._target, self._entrants
        self._context.spawn(keep_alive(entrants))
        self._say(f"Signing in {plan.entrants:,} players")
        await for_each(entrants, Entrant.sign_in, _CALLS_AT_ONCE)
        tournament_id, starts_s = await self._schedule()
        entry_began_s = time.monotonic()
        await for_each(entrants, lambda entrant: entrant.enter(tournament_id), _CALLS_AT_ONCE)
        entry_s = time.monotonic() - entry_began_s
        self._say(f"Entered after {entry_s:.1f} s. Waiting for the start")
        gc.freeze()  # a collector that walked every entrant would pause them all
        await asyncio.sleep(starts_s - time.monotonic())

        servers = Meter(target.pids or dict)
        cpu_before_s, own_before_s = total(servers.read()).cpu_s, time.process_time()
        tournament = await self._wait_for_end(tournament_id)
        seconds = time.monotonic() - starts_s
        server_cores = (total(servers.read()).cpu_s - cpu_before_s) / seconds
        own_cores = (time.process_time() - own_before_s) / seconds
        if servers.restarts:
            self._context.error("a server process was restarted")

        self._say("Reading the standings and the statements")
        outcome = await self._outcome(tournament)
        for entrant in entrants:
            entrant.close()
        errors = self._context.tally.errors
        return {
            **outcome,
            **self._play_figures(starts_s, own_cores),
            "errors": errors.total(),
            "errors_by_kind": dict(errors),
            "seconds": round(seconds, 2),
            "entry_s": round(entry_s, 2),
            "server_cores": round(server_cores, 3) if target.pids else None,
            "game": plan.game,
            "transport": plan.transport.value,
            "think_ms": plan.think_ms,
            **target.description,
            "machine": figures.machine(),
        }

    async def _schedule(self) -> tuple[str, float]:
        """The tournament's id, and when it starts."""
        plan = self._plan
        hand_s = STYLES[plan.game].hand_moves * plan.gap_s
        terms = short_terms(
            plan.game,
            plan.entrants,
            round_count=_ROUNDS,
            stack_stakes=_STACK_STAKES,
            level_seconds=max(math.ceil(hand_s / _LEVELS_A_HAND), 1),
        )
        lead_s = _LEAST_LEAD_S + plan.entrants / _ENTRIES_A_SECOND
        terms.starts_at_ms = round((time.time() + lead_s) * 1000)
        asked_s = time.monotonic()
        made = await self._organiser.schedule(terms, load_test=self._target.marked)
        return made.id, asked_s + (terms.starts_at_ms - made.as_of_ms) / 1000  # by its clock

    async def _wait_for_end(self, tournament_id: str) -> pb.Tournament:
        progress, tally = self._progress, self._context.tally
        progress.latest_s = said_s = time.monotonic()
        while True:
            await asyncio.sleep(_POLL_S)
            answer = await self._organiser.inspect(tournament_id)
            tournament, now_s = answer.tournament, time.monotonic()
            if tournament.status in _ENDED and not answer.unconfirmed_payment_count:
                return tournament
            if now_s - progress.latest_s > self._plan.patience_s:
                self._context.error("the tournament stalled")
                return tournament
            if now_s - said_s >= _SAY_EVERY_S:
                said_s = now_s
                self._say(
                    f"  {tournament.remaining_count:,} players at {tournament.table_count:,} "
                    f"tables, {tally.moves:,} moves, {tally.errors.total():,} errors"
                )

    async def _outcome(self, tournament: pb.Tournament) -> Figures:
        reader = self._entrants[0]
        standings = paged(
            lambda request: reader.call(reader.calls.tournaments.ListStandings, request),
            pb.ListStandingsRequest(tournament_id=tournament.id, page_size=100),
            lambda page: page.entries,
        )
        placed = [entry async for entry in standings if entry.status == pb.ENTRY_STATUS_PLACED]
        if tournament.status == pb.TOURNAMENT_STATUS_CANCELLED:
            self._context.error("the tournament was cancelled")
        return {
            "entrants": tournament.entrant_count,
            "placed": len(placed),
            "pool_cents": tournament.pool_cents,
            "paid_cents": sum(await for_each(self._entrants, Entrant.prize_cents, _CALLS_AT_ONCE)),
        }

    def _play_figures(self, starts_s: float, own_cores: float) -> Figures:
        tally, entrants = self._context.tally, self._entrants
        dealt_s = [each.dealt_in_s - starts_s for each in entrants if each.dealt_in_s is not None]
        waits_s = move_waits_s(
            [each.stays for each in entrants], by_rounds=not is_knockout(self._plan.game)
        )
        p50, p99, longest = quick_percentiles_ms(tally.answer_s, 50, 99, 100)
        wait_p50, wait_p99, longest_wait = quick_percentiles_ms(waits_s, 50, 99, 100)
        [lag_ms] = quick_percentiles_ms(tally.lag_s, 99)
        verdict = figures.generator_verdict(own_cores, lag_ms, p99)
        return {
            "dealt_in_s": round(max(dealt_s), 2) if len(dealt_s) == len(entrants) else None,
            "table_changes": len(waits_s),
            "table_changes_over_2_s": sum(wait_s > 2 for wait_s in waits_s),
            "table_change_p50_ms": wait_p50,
            "table_change_p99_ms": wait_p99,
            "table_change_max_ms": longest_wait,
            "moves": tally.moves,
            "hands": len(self._progress.hand_ids),
            "p50_ms": p50,
            "p99_ms": p99,
            "max_ms": longest,
            "generator_cores": round(own_cores, 3),
            "generator_lag_p99_ms": lag_ms,
            "generator_bottleneck": verdict is not None,
        }

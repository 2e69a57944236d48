"""What clients do besides moving: heartbeats, reconnects and looks at the rankings."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from itertools import cycle
from time import monotonic

from google.protobuf.message import Message

from cardroom_loadtest.load.generator.client import SimulatedClient
from cardroom_loadtest.load.generator.context import Context
from cardroom_loadtest.load.generator.player import Player
from cardroom_loadtest.load.plan import VISITOR_AWAY_S
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import leaderboard_pb2 as boards

_HEARTBEAT_TICK_S = 0.05
_STORM_PATIENCE_S = 300
_LOOKS_PER_HEARTBEAT = 5
# Past this the rankings are plainly not keeping up, and more would only fill our own memory.
_MOST_QUERIES_AT_ONCE = 1_000
_QUERIES: tuple[tuple[str, Callable[..., Message]], ...] = (
    ("ListTop", boards.ListTopRequest),
    ("GetMyRank", boards.GetMyRankRequest),
    ("ListAroundMe", boards.ListAroundMeRequest),
)


async def keep_alive(players: Sequence[SimulatedClient]) -> None:
    """Looks at a few players at a time, so that pings never come in a burst."""
    heartbeat_s, position, looked_s = 0.0, 0, monotonic()
    while True:
        await asyncio.sleep(_HEARTBEAT_TICK_S)
        now_s = monotonic()
        part = (now_s - looked_s) * _LOOKS_PER_HEARTBEAT / heartbeat_s if heartbeat_s else 1
        looked_s = now_s
        for _ in range(min(int(len(players) * part) + 1, len(players))):
            position = (position + 1) % len(players)
            player = players[position]
            heartbeat_s = player.heartbeat_s or heartbeat_s
            if now_s - player.sent_s > heartbeat_s * (1 - 1 / _LOOKS_PER_HEARTBEAT):
                player.ping()


async def due_times(context: Context, per_s: float) -> AsyncIterator[float]:
    """At this rate, at a random moment in each period, until the window ends."""
    period_s = monotonic()
    while per_s and (due_s := period_s + context.rng.random() / per_s) < context.window_end_s:
        await asyncio.sleep(max(due_s - monotonic(), 0))
        yield min(due_s, monotonic())
        period_s += 1 / per_s


def _somebody(context: Context, players: Sequence[Player]) -> Player | None:
    candidates = (context.rng.choice(players) for _ in range(20))
    return next((player for player in candidates if player.connected and player.table), None)


async def reconnect_some(context: Context, players: Sequence[Player]) -> None:
    async for _ in due_times(context, context.share.reconnects_per_s):
        if (player := _somebody(context, players)) is not None:
            player.reconnect()


async def come_and_go(context: Context, visitors: Sequence[Player]) -> None:
    in_turn = cycle(visitors)
    async for _ in due_times(context, len(visitors) / (2 * VISITOR_AWAY_S)):
        next(in_turn).reconnect(VISITOR_AWAY_S)


async def reconnect_all(context: Context, players: Sequence[Player]) -> None:
    """At the same instant. Returns when all are watching their tables again."""
    for player in players:
        player.reconnect()
    await wait_for_each(context, players, lambda player: player.is_watching)


async def wait_for_each(
    context: Context, players: Sequence[Player], is_done: Callable[[Player], bool]
) -> None:
    give_up_s = monotonic() + _STORM_PATIENCE_S
    while players := [each for each in players if not is_done(each)]:
        if monotonic() > give_up_s:
            context.error("reconnect: unfinished")
            return
        await asyncio.sleep(0.1)


async def query_rankings(context: Context, players: Sequence[Player]) -> None:
    """Returns when the window has ended and every query has its answer."""
    under_way: set[asyncio.Task[None]] = set()
    async for due_s in due_times(context, context.share.rankings_per_s):
        if len(under_way) >= _MOST_QUERIES_AT_ONCE:
            context.error("ranking: too many unanswered")
        elif (player := _somebody(context, players)) is not None:
            task = context.spawn(_query(context, player, due_s))
            under_way.add(task)
            task.add_done_callback(under_way.discard)
    await asyncio.gather(*under_way)


async def _query(context: Context, player: Player, due_s: float) -> None:
    rng = context.rng
    board = boards.Board(
        game=player.table.game if player.table else context.plan.games[0],
        measure=rng.choice((boards.BOARD_MEASURE_POINTS, boards.BOARD_MEASURE_CHIPS)),
        period=rng.choice((boards.BOARD_PERIOD_ALL_TIME, boards.BOARD_PERIOD_TODAY)),
    )
    method, request = rng.choice(_QUERIES)
    try:
        await player.query(f"LeaderboardService/{method}", request(board=board))
    except Refusal as refusal:
        context.refused(method, refusal)
    context.tally.ranking_s.append(monotonic() - due_s)


async def count_ranked(player: Player) -> int:
    request = boards.ListTopRequest(
        board=boards.Board(measure=boards.BOARD_MEASURE_CHIPS), page_size=1
    )
    reply = await player.call(player.calls.leaderboard.ListTop, request)
    return reply.summary.player_count

"""Finds bots' moves. A search runs in a process of its own, never on the host's event loop."""

import asyncio
import pickle
import secrets
import sys
from collections.abc import Callable

import structlog
from prometheus_client import Counter

import cardroom_bots
from cardroom_bots import Level
from cardroom_games.interface import Observation
from cardroom_proto.v1 import table_pb2
from cardroom_proto.v1.game_pb2 import Move
from cardroom_runtime.backoff import Backoff

Found = Callable[[Move | None], None]

WAITING_BOUND = 8
SEARCH_LIMIT_S = 5.0  # the first one includes starting the process

FALLBACKS = Counter("cardroom_table_search_fallbacks", "Hard moves that medium made instead.")

log = structlog.get_logger()


class Thinker:
    def __init__(self) -> None:
        self._searches: asyncio.Queue[tuple[Observation, Found]] = asyncio.Queue(WAITING_BOUND)

    def find_move(self, observation: Observation, bot_level: int, found: Found) -> None:
        """Calls `found` with a move, or with None if the game has no bot or its bot fails."""
        if bot_level != table_pb2.BOT_LEVEL_HARD:
            level = Level.EASY if bot_level == table_pb2.BOT_LEVEL_EASY else Level.MEDIUM
            found(_quick_move(observation, level))
        elif self._searches.full():
            _fall_back(observation, found)
        else:
            self._searches.put_nowait((observation, found))

    async def run(self) -> None:
        worker: asyncio.subprocess.Process | None = None
        backoff = Backoff(longest_s=5.0)
        try:
            while True:
                observation, found = await self._searches.get()
                try:
                    worker = worker or await _start_worker()
                    move = await asyncio.wait_for(_search(worker, observation), SEARCH_LIMIT_S)
                except (OSError, RuntimeError, TimeoutError, asyncio.IncompleteReadError) as error:
                    log.warning("search_failed", game=observation.game, error=repr(error))
                    _fall_back(observation, found)
                    await _stop(worker)
                    worker = None
                    await asyncio.sleep(backoff.delay_s())
                else:
                    backoff.reset()
                    found(move)
        finally:
            await _stop(worker)


def _fall_back(observation: Observation, found: Found) -> None:
    FALLBACKS.inc()
    found(_quick_move(observation, Level.MEDIUM))


def _quick_move(observation: Observation, level: Level) -> Move | None:
    try:
        return cardroom_bots.choose(observation, level, secrets.randbits(63))
    except cardroom_bots.NoBot:
        return None
    except Exception:
        log.exception("bot_failed", game=observation.game)
        return None


async def _start_worker() -> asyncio.subprocess.Process:
    pipe = asyncio.subprocess.PIPE
    command = (sys.executable, "-P", "-m", "cardroom_table.search_worker")
    return await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)


async def _search(worker: asyncio.subprocess.Process, observation: Observation) -> Move | None:
    assert worker.stdin is not None
    assert worker.stdout is not None
    worker.stdin.write(pickle.dumps((observation, secrets.randbits(63))))
    size = int.from_bytes(await worker.stdout.readexactly(4))
    return Move.FromString(await worker.stdout.readexactly(size)) if size else None


async def _stop(worker: asyncio.subprocess.Process | None) -> None:
    if worker is not None and worker.returncode is None:
        worker.kill()
        await worker.wait()

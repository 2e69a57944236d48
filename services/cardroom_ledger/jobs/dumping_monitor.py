"""Follows the ledger's own feed, a little behind the settlements, and raises the flags."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import structlog

from cardroom_ledger.store import dumping
from cardroom_ledger.store.hands import rest_since
from cardroom_proto.internal.v1.feed_pb2 import FeedPage
from cardroom_proto.refusals import Refusal
from cardroom_runtime.beat import until_beat_s
from cardroom_runtime.clock import now_ms
from cardroom_runtime.sql.database import Database

LOOK_EVERY_S = 2.0
FIRST_FORGETTING_S = 300.0
FORGET_EVERY_S = 6 * 3600.0

log = structlog.get_logger()


async def watch_forever(
    database: Database, announce: Callable[[FeedPage], None], reward_pause_ms: int
) -> None:
    while True:
        await asyncio.sleep(until_beat_s(LOOK_EVERY_S))
        with suppress(Refusal):
            await _catch_up(database, announce, reward_pause_ms)


async def forget_forever(database: Database) -> None:
    await asyncio.sleep(FIRST_FORGETTING_S)
    while True:
        key: str | None = ""
        with suppress(Refusal):
            while key is not None:
                started_s = time.monotonic()
                key = await database.write(
                    partial(dumping.forget_idle, after_key=key, now_ms=now_ms())
                )
                await rest_since(started_s)
        await asyncio.sleep(FORGET_EVERY_S)


async def _catch_up(
    database: Database, announce: Callable[[FeedPage], None], reward_pause_ms: int
) -> None:
    while True:
        started_s = time.monotonic()
        findings = await database.poll(dumping.examine)
        if findings.through > findings.after:
            record = partial(dumping.record, findings=findings, reward_pause_ms=reward_pause_ms)
            page = await database.write(partial(record, now_ms=now_ms()))
            announce(page)
            for flag in findings.flags if page.entries else ():
                log.info("dumping_flagged", player_id=flag.receiver_id, net_cents=flag.net_cents)
        if findings.through - findings.after < dumping.SLICE_EVENTS:
            return
        await rest_since(started_s)

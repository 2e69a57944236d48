"""Forgets what is old, and clears the files of what has been deleted."""

import asyncio
from pathlib import Path

import structlog

from cardroom_accounts.post import prune_folder
from cardroom_accounts.store import email_codes, reports, sessions
from cardroom_accounts.store.transactions import Store
from cardroom_proto.refusals import Refusal
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.database import Database

SWEEP_EVERY_S = 3_600

log = structlog.get_logger()


async def keep_sweeping(store: Store, database: Database, mail_folder: Path | None) -> None:
    backoff = Backoff(first_s=5, longest_s=120)
    while True:
        try:
            await store.change(email_codes.forget_old)
            await store.change(reports.forget_old)
            await store.change(sessions.forget_old)
            await database.checkpoint()
            if mail_folder:
                await asyncio.to_thread(prune_folder, mail_folder)
        except (Refusal, OSError) as error:
            log.warning("sweep_failed", cause=str(error))
            await asyncio.sleep(backoff.delay_s())
        else:
            backoff.reset()
            await asyncio.sleep(SWEEP_EVERY_S)

"""Forgets what is old, and clears the files of what has been deleted."""

import asyncio
from functools import partial

import structlog

from cardroom_accounts.mail.transport import prune_folder
from cardroom_accounts.settings import AccountsSettings
from cardroom_accounts.store import inbox, listings
from cardroom_accounts.store.evidence import networks, reports
from cardroom_accounts.store.friends import requests as friend_requests
from cardroom_accounts.store.sign_in import (
    email_codes,
    identities,
    provider_attempts,
    sessions,
    support_codes,
)
from cardroom_accounts.store.transactions import Store
from cardroom_proto.refusals import Refusal
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.sql.database import Database

PURGE_EVERY_S = 3_600

log = structlog.get_logger()


async def purge_forever(store: Store, database: Database, settings: AccountsSettings) -> None:
    backoff = Backoff(first_s=5, longest_s=120)
    while True:
        try:
            if banned_ids := await store.read(listings.unpublished_bans):
                await store.change(partial(listings.publish_all, player_ids=banned_ids))
            await store.change(partial(networks.forget_old, kept_ms=settings.network_kept_ms))
            await store.change(email_codes.forget_old)
            await store.change(friend_requests.forget_old)
            await store.change(identities.forget_old)
            await store.change(inbox.forget_old)
            await store.change(provider_attempts.forget_old)
            await store.change(support_codes.forget_old)
            await store.change(reports.forget_old)
            await store.change(sessions.forget_old)
            await database.checkpoint()
            if settings.mail_folder:
                await asyncio.to_thread(prune_folder, settings.mail_folder)
        except (Refusal, OSError) as error:
            log.warning("sweep_failed", cause=str(error))
            await asyncio.sleep(backoff.delay_s())
        else:
            backoff.reset()
            await asyncio.sleep(PURGE_EVERY_S)

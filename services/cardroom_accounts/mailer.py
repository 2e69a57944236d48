"""Sends the codes that wait in the database, so that no reply waits for a mail server."""

import asyncio
import math
from contextlib import suppress

import structlog
from prometheus_client import Counter

from cardroom_accounts.credentials import CodeMaker
from cardroom_accounts.letters import write_letter
from cardroom_accounts.post import DEADLINE_S, Post, Undelivered
from cardroom_accounts.store import email_codes
from cardroom_accounts.store.email_codes import UnsentCode
from cardroom_accounts.store.transactions import Store
from cardroom_proto.refusals import Refusal
from cardroom_runtime.clock import now_ms

POLL_S = 1.0
AT_ONCE = 8
LONGEST_RETRY_MS = 30_000

# If a replica dies while sending, another sends the same code again after this long.
CLAIM_MS = (DEADLINE_S + 10) * 1000

MAILS = Counter("cardroom_mails", "Attempts to send a mail, by outcome.", ["outcome"])

log = structlog.get_logger()


class Mailer:
    def __init__(self, store: Store, codes: CodeMaker, post: Post, sender: str) -> None:
        self._store = store
        self._codes = codes
        self._post = post
        self._sender = sender
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        while True:
            self._woken.clear()
            with suppress(Refusal):
                while await self._store.read(lambda sql: email_codes.any_due(sql, now_ms())):
                    await self._send_some()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), POLL_S)

    async def _send_some(self) -> None:
        claimed = await self._store.change(
            lambda change: email_codes.claim_due(change, AT_ONCE, CLAIM_MS)
        )
        retries_at_ms = await asyncio.gather(*map(self._send, claimed))
        outcomes = {code.code_id: at_ms for code, at_ms in zip(claimed, retries_at_ms, strict=True)}
        await self._store.change(lambda change: email_codes.record_attempts(change, outcomes))

    async def _send(self, code: UnsentCode) -> int | None:
        """When to try again, if at all."""
        if code.expires_at_ms <= now_ms():
            MAILS.labels("expired").inc()
            return None
        letter = write_letter(
            sender=self._sender,
            to=code.send_to,
            code=self._codes.email_code(code.nonce),
            linking=bool(code.player_id),
            language=code.language,
            minutes=math.ceil((code.expires_at_ms - now_ms()) / 60_000),
        )
        try:
            await self._post.deliver(letter, code.send_to)
        except Undelivered as failure:
            if failure.final:
                MAILS.labels("refused").inc()
                log.info("mail_refused", cause=failure.cause)
                return None
            MAILS.labels("failed").inc()
            log.warning("mail_failed", cause=failure.cause)
            # Waiting as long again as it has waited so far doubles the gaps.
            waited_ms = now_ms() - code.created_at_ms
            return now_ms() + min(max(waited_ms, 500), LONGEST_RETRY_MS)
        MAILS.labels("sent").inc()
        return None

"""Sends the mail that waits in the database, so that no reply waits for a mail server."""

import asyncio
import math
import random
from contextlib import suppress
from email.message import EmailMessage

import structlog

from cardroom_accounts.domain.credentials import CodeMaker
from cardroom_accounts.mail.letterhead import Letterhead
from cardroom_accounts.mail.templates import write_message, write_unlinked_notice
from cardroom_accounts.mail.transport import DEADLINE_S, Transport, Undelivered
from cardroom_accounts.metrics import MAIL_FAILING, MAILS
from cardroom_accounts.store import outbox
from cardroom_accounts.store.outbox import Unsent
from cardroom_accounts.store.transactions import Store
from cardroom_proto.refusals import Refusal
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.beat import until_beat_s
from cardroom_runtime.clock import now_ms

POLL_S = 1.0
AT_ONCE = 8
LONGEST_RETRY_MS = 30_000
CHECK_EVERY_S = 600

# If a replica dies while sending, another sends the same message again after this long.
CLAIM_MS = (DEADLINE_S + 10) * 1000

log = structlog.get_logger()


class Mailer:
    def __init__(
        self, store: Store, codes: CodeMaker, transport: Transport, letterhead: Letterhead
    ) -> None:
        self._store = store
        self._codes = codes
        self._transport = transport
        self._letterhead = letterhead
        self._woken = asyncio.Event()
        self._failing = asyncio.Event()

    @property
    def is_failing(self) -> bool:
        return self._failing.is_set()

    async def keep_checking(self) -> None:
        """Finds a fault before a player does, and its end when players have stopped trying."""
        MAIL_FAILING.set_function(self._failing.is_set)
        backoff = Backoff(first_s=2, longest_s=60)
        while True:
            try:
                await self._transport.check()
            except Exception as error:  # no fault of the mail server's may stop the service
                cause = error.cause if isinstance(error, Undelivered) else type(error).__name__
                log.warning("mail_server_failing", cause=cause)
                self._failing.set()
            else:
                self._failing.clear()
                backoff.reset()
                with suppress(TimeoutError):
                    async with asyncio.timeout(CHECK_EVERY_S):
                        await self._failing.wait()
            await asyncio.sleep(backoff.delay_s())

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        while True:
            self._woken.clear()
            with suppress(Refusal):
                while await self._store.poll(outbox.next_due_ms) <= now_ms():
                    await self._send_some()
            with suppress(TimeoutError):
                async with asyncio.timeout(until_beat_s(POLL_S)):
                    await self._woken.wait()

    async def _send_some(self) -> None:
        claimed = await self._store.change(
            lambda change: outbox.claim_due(change, AT_ONCE, CLAIM_MS)
        )
        retries_at_ms = await asyncio.gather(*map(self._send, claimed))
        outcomes = dict(zip((unsent.letter_id for unsent in claimed), retries_at_ms, strict=True))
        await self._store.change(lambda change: outbox.record_attempts(change, outcomes))

    async def _send(self, unsent: Unsent) -> int | None:
        """When to try again, if at all."""
        if unsent.expires_at_ms <= now_ms():
            MAILS.labels("expired").inc()
            return None
        try:
            await self._transport.deliver(self._write(unsent), unsent.send_to)
        except Undelivered as failure:
            if not failure.for_recipient:
                self._failing.set()
            if not failure.final:
                return _failed(unsent, failure.cause)
            MAILS.labels("refused").inc()
            log.info("mail_refused", cause=failure.cause)
            return None
        except Exception as error:
            # The message outlives a restart, so it must not stop the service. The error's own
            # words might quote the address.
            return _failed(unsent, type(error).__name__)
        self._failing.clear()
        MAILS.labels("sent").inc()
        return None

    def _write(self, unsent: Unsent) -> EmailMessage:
        if unsent.kind == "unlinked":
            return write_unlinked_notice(self._letterhead, to=unsent.send_to)
        return write_message(
            self._letterhead,
            to=unsent.send_to,
            code=self._codes.email_code(unsent.nonce),
            linking=unsent.kind == "link",
            language=unsent.language,
            minutes=math.ceil((unsent.expires_at_ms - now_ms()) / 60_000),
        )


def _failed(unsent: Unsent, cause: str) -> int:
    """Count a failure, and return when to try again."""
    MAILS.labels("failed").inc()
    log.warning("mail_failed", cause=cause)
    # Waiting as long again as it has waited so far widens the gaps, and jitter spreads them.
    waited_ms = now_ms() - unsent.created_at_ms
    gap_ms = min(max(waited_ms, 500), LONGEST_RETRY_MS)
    return now_ms() + random.randint(gap_ms // 2, gap_ms)

"""What accounts tells Prometheus, besides what every service does."""

import asyncio
from contextlib import suppress

from prometheus_client import Counter, Gauge, Histogram

from cardroom_accounts.store import outbox, reports
from cardroom_accounts.store.transactions import Store
from cardroom_proto.refusals import Refusal

COUNT_EVERY_S = 15

GUESTS = Counter("cardroom_accounts_guests", "Guests who have been created.")
WAITING_CALLS = Gauge("cardroom_accounts_waiting_calls", "Calls that wait for a batch.", ["kind"])
BATCH_CALLS = Histogram(
    "cardroom_accounts_batch_calls", "Calls in a batch.", ["kind"], buckets=(1, 3, 10, 30, 100, 300)
)
OPEN_REPORTS = Gauge("cardroom_accounts_open_reports", "Reports that nobody has dismissed.")
WAITING_MAILS = Gauge("cardroom_accounts_waiting_mails", "Mails that have yet to be delivered.")
MAILS = Counter("cardroom_mails", "Attempts to send a mail, by outcome.", ["outcome"])


async def keep_counting(store: Store) -> None:
    while True:
        with suppress(Refusal):
            OPEN_REPORTS.set(await store.read(reports.count_open))
            WAITING_MAILS.set(await store.read(outbox.count))
        await asyncio.sleep(COUNT_EVERY_S)

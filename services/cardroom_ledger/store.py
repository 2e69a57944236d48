"""A batch's transaction: lock the ledger, read what the batch names, decide, and write."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

import sqlalchemy as sa

from cardroom_ledger import schema
from cardroom_ledger.accounts import FIRST_PLAYER_ACCOUNT, Hold, Wallet
from cardroom_ledger.books import Books, Pages, Policy
from cardroom_ledger.orders import Keyed, Order, Receipt, funds_among, named_accounts
from cardroom_proto.internal.v1.feed_pb2 import FeedPage
from cardroom_proto.internal.v1.ledger_pb2 import Outcome
from cardroom_runtime import feed
from cardroom_runtime.bulk import Statement, select_rows, write_rows

_LAST_ACCOUNTS = Statement(
    sa.select(
        sa.select(sa.func.max(schema.wallets.c.account)).scalar_subquery(),
        sa.select(sa.func.max(schema.holds.c.account)).scalar_subquery(),
    )
)
_OPEN_HOLDS = sa.select(schema.holds.c.wallet).where(
    schema.holds.c.wallet.in_(sa.bindparam("wallets")), schema.IS_OPEN
)
_CHANGE_HOUSE = Statement(
    schema.house.update()
    .where(schema.house.c.account == sa.bindparam("changed"))
    .values(cents=schema.house.c.cents + sa.bindparam("change_cents"))
)

_wallet_row = attrgetter(*schema.wallets.c.keys())
_hold_row = attrgetter(*schema.holds.c.keys())
_WALLET_CHANGES = ("available_cents", "held_cents", "version", "topped_up_day")
_HOLD_CHANGES = ("cents", "released")


def tune_writer(connection: sa.Connection) -> None:
    """One batch can outgrow SQLite's usual cache and log. Every commit is synced all the same."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA cache_size = -16384")  # KiB
        connection.exec_driver_sql("PRAGMA wal_autocheckpoint = 10000")  # pages


def commit_batch(
    connection: sa.Connection, orders: Sequence[Order], policy: Policy, now_ms: int
) -> tuple[list[Outcome], FeedPage]:
    books = Books(_lock_and_read(connection, orders), policy, now_ms)
    outcomes = [books.carry_out(order) for order in orders]
    return outcomes, _write(connection, books)


def _lock_and_read(connection: sa.Connection, orders: Sequence[Order]) -> Pages:
    # Every writer takes this one lock first, so replicas take turns and can't deadlock.
    last_number = feed.feed_head(connection, lock=True)
    last_accounts = _LAST_ACCOUNTS.one(connection)
    player_ids, hold_ids = named_accounts(orders)
    key_hashes = [order.key_hash for order in orders if isinstance(order, Keyed)]
    wallets = select_rows(connection, schema.wallets.c.player_id, player_ids)
    holds = select_rows(connection, schema.holds.c.hold_id, hold_ids)
    receipts = select_rows(connection, schema.receipts.c.key_hash, key_hashes)
    pages = Pages(
        last_number=last_number,
        last_account=max(account or FIRST_PLAYER_ACCOUNT - 1 for account in last_accounts),
        wallets={row[1]: Wallet(*row) for row in wallets},
        holds={row[1]: Hold(*row) for row in holds},
        receipts={row[0]: Receipt(*row) for row in receipts},
    )
    entering = [
        pages.wallets[fund.player_id].account
        for fund in funds_among(orders)
        if fund.hold_id not in pages.holds and fund.player_id in pages.wallets
    ]
    if entering:
        pages.open_holds = Counter(connection.scalars(_OPEN_HOLDS, {"wallets": entering}))
    return pages


def _write(connection: sa.Connection, books: Books) -> FeedPage:
    journal = books.journal
    wallets = list(map(_wallet_row, journal.changed_wallets.values()))
    holds = journal.changed_holds.values()
    write_rows(connection, schema.wallets, wallets, _WALLET_CHANGES)
    # Naming `released` rewrites its index, whether or not the value has changed.
    write_rows(connection, schema.holds, [_hold_row(h) for h in holds if not h.released], ["cents"])
    write_rows(connection, schema.holds, [_hold_row(h) for h in holds if h.released], _HOLD_CHANGES)
    write_rows(connection, schema.postings, journal.postings)
    write_rows(connection, schema.receipts, books.new_receipts)
    for account, cents in journal.house_changes_cents.items():
        _CHANGE_HOUSE.run(connection, changed=account.value, change_cents=cents)
    return feed.append(connection, [(None, event) for event in journal.events])

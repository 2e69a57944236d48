"""A batch's transaction: lock the ledger, read what the batch names, decide, and write."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from itertools import permutations
from operator import attrgetter

import sqlalchemy as sa

from cardroom_ledger.domain.accounts import FIRST_PLAYER_ACCOUNT, Hold, Wallet
from cardroom_ledger.domain.books import Books, Pages, Policy
from cardroom_ledger.domain.checks import MAX_SEATS
from cardroom_ledger.domain.escrow import Fee, is_followed
from cardroom_ledger.domain.journal import Journal
from cardroom_ledger.domain.orders import (
    ClaimReward,
    Keyed,
    Order,
    Receipt,
    ShopOrder,
    named_in,
    operations_among,
)
from cardroom_ledger.domain.purchases import Purchase, purchase_key
from cardroom_ledger.domain.rewards import Streak
from cardroom_ledger.domain.top_ups import allowance_key
from cardroom_ledger.store import schema
from cardroom_ledger.store.escrows import read_held_fees
from cardroom_ledger.store.house import write_house
from cardroom_proto.internal.v1.feed_pb2 import FeedPage
from cardroom_proto.internal.v1.ledger_pb2 import LedgerEvent, Outcome
from cardroom_room.players.lifetime_score import score_gains
from cardroom_runtime.feeds import feed
from cardroom_runtime.sql.bulk import Statement, select_rows, write_rows

_LAST_ACCOUNTS = Statement(
    sa.select(
        sa.select(sa.func.max(schema.wallets.c.account)).scalar_subquery(),
        sa.select(sa.func.max(schema.holds.c.account)).scalar_subquery(),
    )
)
_OPEN_HOLDS = sa.select(schema.holds.c.wallet).where(
    schema.holds.c.wallet.in_(sa.bindparam("wallets")), schema.IS_OPEN
)

_wallet_row = attrgetter(*schema.wallets.c.keys())
_hold_row = attrgetter(*schema.holds.c.keys())
_fee_row = attrgetter(*schema.fees.c.keys())
_WALLET_CHANGES = [
    column.name for column in schema.wallets.c if column.name not in ("account", "player_id")
]
_HOLD_CHANGES = ("cents", "released")
_PURCHASE_CHANGES = ("reversed_at_ms", "reason", "taken_cents")
_STREAK_CHANGES = ("day", "day_ends_ms", "length_days", "cents")


def tune_writer(connection: sa.Connection) -> None:
    """One batch can outgrow SQLite's usual cache and log. Every commit is synced all the same."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA cache_size = -16384")  # KiB
        connection.exec_driver_sql("PRAGMA wal_autocheckpoint = 10000")  # pages


def commit_batch(
    connection: sa.Connection, orders: Sequence[Order], policy: Policy, now_ms: int
) -> tuple[list[Outcome], FeedPage]:
    books = Books(_lock_and_read(connection, orders, policy), policy, now_ms)
    outcomes = [books.carry_out(order) for order in orders]
    _fill_in_for_first_release(books.journal.events)
    write_rows(connection, schema.receipts, books.new_receipts)
    write_rows(connection, schema.allowances, [*books.changed_allowances.items()], ["used_cents"])
    purchases = list(map(astuple, books.changed_purchases.values()))
    write_rows(connection, schema.purchases, purchases, _PURCHASE_CHANGES)
    streaks = list(map(astuple, books.changed_streaks.values()))
    write_rows(connection, schema.streaks, streaks, _STREAK_CHANGES)
    write_rows(connection, schema.fees, list(map(_fee_row, books.changed_fees.values())), ["held"])
    write_rows(connection, schema.closed_escrows, [(id_,) for id_ in books.closed_escrows])
    return outcomes, write_journal(connection, books.journal)


def _fill_in_for_first_release(events: Sequence[LedgerEvent]) -> None:
    """0.1.0 reads this field during a rolling upgrade and after a rollback. Drop it after 0.2."""
    for event in events:
        event.score_gains.extend(score_gains(event.hand, against_house=event.against_house))


def has_receipt(connection: sa.Connection, order: Keyed) -> bool:
    return bool(select_rows(connection, schema.receipts.c.key_hash, [order.key_hash]))


def _lock_and_read(connection: sa.Connection, orders: Sequence[Order], policy: Policy) -> Pages:
    # Every writer takes this one lock first, so replicas take turns and can't deadlock.
    last_number = feed.feed_head(connection, lock=True)
    last_accounts = _LAST_ACCOUNTS.one(connection)
    named = named_in(orders)
    purchase_keys = [purchase_key(order) for order in orders if isinstance(order, ShopOrder)]
    purchases = [
        Purchase(*row) for row in select_rows(connection, schema.purchases.c.key, purchase_keys)
    ]
    fees = [Fee(*row) for row in select_rows(connection, schema.fees.c.entry_id, named.entry_ids)]
    fees += read_held_fees(connection, named.closing_ids)
    closed = select_rows(connection, schema.closed_escrows.c.tournament_id, named.tournament_ids)
    # A reversal names nobody, and closing an escrow refunds those whom it does not name.
    player_ids = named.player_ids + [purchase.player_id for purchase in purchases]
    player_ids += [fee.player_id for fee in fees]
    claimants = [order.player_id for order in orders if isinstance(order, ClaimReward)]
    streaks = select_rows(connection, schema.streaks.c.player_id, claimants)
    key_hashes = [order.key_hash for order in orders if isinstance(order, Keyed)]
    wallets = select_rows(connection, schema.wallets.c.player_id, player_ids)
    holds = select_rows(connection, schema.holds.c.hold_id, named.hold_ids)
    receipts = select_rows(connection, schema.receipts.c.key_hash, key_hashes)
    pages = Pages(
        last_number=last_number,
        last_account=max(account or FIRST_PLAYER_ACCOUNT - 1 for account in last_accounts),
        wallets={row[1]: Wallet(*row) for row in wallets},
        holds={row[1]: Hold(*row) for row in holds},
        receipts={row[0]: Receipt(*row) for row in receipts},
        purchases={purchase.key: purchase for purchase in purchases},
        streaks={row[0]: Streak(*row) for row in streaks},
        fees={fee.entry_id: fee for fee in fees},
        closed_escrows={tournament_id for (tournament_id,) in closed},
    )
    entering = [
        pages.wallets[fund.player_id].account
        for fund in (operation.fund for operation in operations_among(orders, "fund"))
        if fund.hold_id not in pages.holds and fund.player_id in pages.wallets
    ]
    if entering:
        pages.open_holds = Counter(connection.scalars(_OPEN_HOLDS, {"wallets": entering}))
    if pairs := _allowance_keys(orders, pages.wallets, policy):
        pages.allowances = dict(select_rows(connection, schema.allowances.c.pair, pairs))
    return pages


def _allowance_keys(
    orders: Sequence[Order], wallets: Mapping[str, Wallet], policy: Policy
) -> list[str]:
    """Those of every player or entrant who has had a top-up. One who has not has no rows yet."""
    if not any(wallet.topped_up_day for wallet in wallets.values()):
        return []
    groups = [
        [seat.player_id for seat in operation.settle.seats[:MAX_SEATS]]
        for operation in operations_among(orders, "settle")
        if operation.settle.game not in policy.house_games
    ]
    groups += [
        [entrant.player_id for entrant in operation.close_escrow.entrants]
        for operation in operations_among(orders, "close_escrow")
        if is_followed(operation.close_escrow)
    ]
    keys = []
    for player_ids in groups:
        rivals = [wallets[player_id] for player_id in player_ids if player_id in wallets]
        keys += [allowance_key(a, b) for a, b in permutations(rivals, 2) if a.topped_up_day]
    return keys


def write_journal(connection: sa.Connection, journal: Journal) -> FeedPage:
    """The ledger must have been locked before the journal's accounts were read."""
    wallets = list(map(_wallet_row, journal.changed_wallets.values()))
    holds = journal.changed_holds.values()
    write_rows(connection, schema.wallets, wallets, _WALLET_CHANGES)
    # Naming `released` rewrites its index, whether or not the value has changed.
    write_rows(connection, schema.holds, [_hold_row(h) for h in holds if not h.released], ["cents"])
    write_rows(connection, schema.holds, [_hold_row(h) for h in holds if h.released], _HOLD_CHANGES)
    write_rows(connection, schema.postings, journal.postings)
    write_house(connection, journal)
    return feed.append(connection, [(None, event) for event in journal.events])

"""Reads a player's side of the books."""

from collections.abc import Sequence

import sqlalchemy as sa

from cardroom_ledger.domain.accounts import Wallet
from cardroom_ledger.domain.books import no_such_player
from cardroom_ledger.store.entries import events_at
from cardroom_ledger.store.schema import IS_OPEN, annulled_hands, holds, postings, wallets
from cardroom_proto.internal.v1.ledger_pb2 import LedgerEvent
from cardroom_proto.operator.v1.ledger_pb2 import ListOpenHoldsResponse, OpenHold
from cardroom_proto.v1 import wallet_pb2
from cardroom_runtime.rpc import paging
from cardroom_runtime.sql.bulk import select_rows
from cardroom_runtime.sql.keyset import select_page

MOST_OPEN_HOLDS = 1_000

_WALLET = wallets.select().where(wallets.c.player_id == sa.bindparam("player_id"))
_LINES = sa.select(postings.c.number, postings.c.cents, annulled_hands.c.annulment).outerjoin_from(
    postings, annulled_hands, postings.c.number == annulled_hands.c.hand_number
)


def read_wallet(connection: sa.Connection, player_id: str) -> Wallet | None:
    row = connection.execute(_WALLET, {"player_id": player_id}).first()
    return Wallet(*row) if row else None


def known_wallet(connection: sa.Connection, player_id: str) -> Wallet:
    if wallet := read_wallet(connection, player_id):
        return wallet
    raise no_such_player(player_id)


def read_wallets(connection: sa.Connection, player_ids: Sequence[str]) -> list[Wallet]:
    """A new player's grant may still be on its way: until then their wallet is an empty one."""
    rows = select_rows(connection, wallets.c.player_id, player_ids)
    found = {row[1]: Wallet(*row) for row in rows}
    return [found.get(player_id) or Wallet(0, player_id) for player_id in player_ids]


def read_holds(
    connection: sa.Connection, wallet: Wallet, page_size: int, page_token: str
) -> wallet_pb2.ListHoldsResponse:
    query = holds.select().where(holds.c.wallet == wallet.account, IS_OPEN)
    size = paging.page_size(page_size)
    rows, next_page_token = select_page(connection, query, [holds.c.account], size, page_token)
    return wallet_pb2.ListHoldsResponse(
        holds=[wallet_pb2.Hold(table_id=r.table_id, game=r.game, cents=r.cents) for r in rows],
        next_page_token=next_page_token,
    )


def has_had_hold(connection: sa.Connection, wallet: Wallet, hold_id: str) -> bool:
    owner = connection.scalar(sa.select(holds.c.wallet).where(holds.c.hold_id == hold_id))
    return bool(owner == wallet.account)


def read_open_holds(
    connection: sa.Connection, page_size: int, page_token: str
) -> ListOpenHoldsResponse:
    """Every player's."""
    size = paging.page_size(page_size, default=MOST_OPEN_HOLDS, most=MOST_OPEN_HOLDS)
    by = (holds.c.wallet, holds.c.hold_id)
    query = (
        sa.select(*by, wallets.c.player_id, holds.c.table_id, holds.c.cents)
        .join_from(holds, wallets, holds.c.wallet == wallets.c.account)
        .where(IS_OPEN)
    )
    rows, next_page_token = select_page(connection, query, by, size, page_token, ascending=True)
    return ListOpenHoldsResponse(
        holds=[
            OpenHold(hold_id=hold_id, player_id=player_id, table_id=table_id, cents=cents)
            for _, hold_id, player_id, table_id, cents in rows
        ],
        next_page_token=next_page_token,
    )


def read_statement(
    connection: sa.Connection, wallet: Wallet, page_size: int, page_token: str
) -> wallet_pb2.ListStatementResponse:
    query = _LINES.where(postings.c.statement_of == wallet.account)
    size = paging.page_size(page_size)
    rows, next_page_token = select_page(connection, query, [postings.c.number], size, page_token)
    events = events_at(connection, [row.number for row in rows])
    lines = [_line(wallet.player_id, events[row.number], *row) for row in rows]
    return wallet_pb2.ListStatementResponse(lines=lines, next_page_token=next_page_token)


def _line(
    player_id: str, event: LedgerEvent, number: int, cents: int, annulment: int | None
) -> wallet_pb2.StatementLine:
    after = next(noted.balance for noted in event.balances if noted.player_id == player_id)
    return wallet_pb2.StatementLine(
        number=number,
        kind=event.kind,
        at_ms=event.hand.ended_at_ms or event.booked_at_ms,
        change_cents=cents,
        total_cents=after.available_cents + after.held_cents,
        hand_id=event.hand.hand_id,
        game=event.hand.game or event.tournament_game,
        table_id=event.hand.table_id,
        reason=event.reason,
        annulled=annulment is not None,
        debt_cents=after.debt_cents,
        store=event.purchase.store,
        transaction_id=event.purchase.transaction_id,
        product_id=event.purchase.product_id,
        streak_days=event.streak_days,
        tournament_id=event.tournament_id,
    )

"""Reads the fees that are held for tournaments."""

from collections.abc import Collection

import sqlalchemy as sa

from cardroom_ledger.domain.escrow import Fee
from cardroom_ledger.store.schema import IS_HELD, fees
from cardroom_proto.operator.v1.ledger_pb2 import ListOpenEscrowsResponse, OpenEscrow
from cardroom_runtime.rpc import paging

MOST_OPEN_ESCROWS = 1_000


def read_held_fees(connection: sa.Connection, tournament_ids: Collection[str]) -> list[Fee]:
    if not tournament_ids:
        return []
    query = fees.select().where(fees.c.tournament_id.in_(tournament_ids), IS_HELD)
    return [Fee(*row) for row in connection.execute(query.order_by(fees.c.entry_id))]


def read_open_escrows(
    connection: sa.Connection, page_size: int, page_token: str
) -> ListOpenEscrowsResponse:
    size = paging.page_size(page_size, default=MOST_OPEN_ESCROWS, most=MOST_OPEN_ESCROWS)
    _, after = paging.read_page_token(page_token) or (0, "")
    query = (
        sa.select(fees.c.tournament_id, sa.func.count(), sa.func.sum(fees.c.cents))
        .where(IS_HELD, fees.c.tournament_id > after)
        .group_by(fees.c.tournament_id)
        .order_by(fees.c.tournament_id)
    )
    escrows = [
        OpenEscrow(tournament_id=tournament_id, fee_count=fee_count, cents=int(cents))
        for tournament_id, fee_count, cents in connection.execute(query.limit(size + 1))
    ]
    page, next_page_token = paging.first_page(escrows, size, lambda last: (0, last.tournament_id))
    return ListOpenEscrowsResponse(escrows=page, next_page_token=next_page_token)

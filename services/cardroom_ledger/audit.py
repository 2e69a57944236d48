"""Recomputes every balance from the postings, and says where the books disagree."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from sqlalchemy.sql.functions import coalesce, count
from sqlalchemy.sql.functions import sum as total

from cardroom_ledger.schema import IS_OPEN, feed, holds, house, postings, wallets
from cardroom_proto.operator.v1.ledger_pb2 import AuditLedgerResponse
from cardroom_runtime.feed import feed_head

FAULTS_OF_A_KIND = 10


def audit(connection: sa.Connection) -> AuditLedgerResponse:
    last_number = feed_head(connection)
    faults = [
        sentence.format(*row)
        for sentence, query in _searches(last_number)
        for row in connection.execute(query.limit(FAULTS_OF_A_KIND))
    ]
    player_count, available_cents, held_cents = connection.execute(
        sa.select(count(), _sum(wallets.c.available_cents), _sum(wallets.c.held_cents))
    ).one()
    house_cents = {row.name: row.cents for row in connection.execute(house.select())}
    if sum_cents := available_cents + held_cents + sum(house_cents.values()):
        faults.append(f"All accounts sum to {sum_cents} cents, not zero.")
    open_holds = sa.select(count()).select_from(holds).where(IS_OPEN)
    return AuditLedgerResponse(
        balanced=not faults,
        faults=faults,
        last_number=last_number,
        player_count=player_count,
        open_hold_count=connection.execute(open_holds).scalar_one(),
        available_cents=available_cents,
        held_cents=held_cents,
        house_cents=house_cents,
    )


def _sum(cents: sa.ColumnElement[Any]) -> sa.ColumnElement[int]:
    return sa.cast(coalesce(total(cents), 0), sa.BigInteger)


def _searches(last_number: int) -> Iterator[tuple[str, sa.Select[*tuple[Any, ...]]]]:
    """Each kind of fault as a sentence, with the query whose rows fill it in."""
    posted = _sum(postings.c.cents)
    yield (
        "The postings of transfer {} sum to {} cents, not zero.",
        sa.select(postings.c.number, posted).group_by(postings.c.number).having(posted != 0),
    )
    yield (
        "Account {} has {} cents, but its postings sum to {}.",
        _disagreements(
            sa.select(postings.c.account, postings.c.cents),
            sa.select(house.c.account, house.c.cents),
            sa.select(wallets.c.account, wallets.c.available_cents),
            sa.select(holds.c.account, holds.c.cents),
        ),
    )
    yield (
        "Wallet {} has {} cents held, but its holds sum to {}.",
        _disagreements(
            sa.select(holds.c.wallet, holds.c.cents),
            sa.select(wallets.c.account, wallets.c.held_cents),
        ),
    )
    lines = sa.select(postings.c.statement_of, postings.c.cents)
    yield (
        "Wallet {} has {} cents in all, but its statement sums to {}.",
        _disagreements(
            lines.where(postings.c.statement_of.is_not(None)),
            sa.select(wallets.c.account, wallets.c.available_cents + wallets.c.held_cents),
        ),
    )
    yield (
        "Hold {} was released, but has {} cents.",
        sa.select(holds.c.account, holds.c.cents).where(holds.c.released, holds.c.cents != 0),
    )
    journal = sa.select(count().label("entries")).select_from(feed).subquery()
    yield (
        f"The journal has {{}} transfers, not {last_number}.",
        sa.select(journal.c.entries).where(journal.c.entries != last_number),
    )


def _disagreements(
    parts: sa.Select[Any, Any], *balances: sa.Select[Any, Any]
) -> sa.Select[Any, int, int]:
    """Where balances differ from the sum of their parts, even if either side has no row at all.

    Every argument selects an account and cents.
    """
    zero = sa.literal(0, sa.BigInteger)
    account, stated, found = (
        sa.union_all(
            *(query.add_columns(zero.label("found")) for query in balances),
            parts.with_only_columns(parts.selected_columns[0], zero, parts.selected_columns[1]),
        )
        .subquery()
        .c
    )
    return (
        sa.select(account, _sum(stated), _sum(found))
        .group_by(account)
        .having(_sum(stated) != _sum(found))
    )

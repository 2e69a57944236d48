"""Recomputes every balance from the postings, and says where the books disagree.

Postings never change, so they are added up a slice at a time, each in a short transaction. Only the
last slice and the balances need be read at one instant.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

import sqlalchemy as sa
from sqlalchemy.sql.functions import coalesce, count
from sqlalchemy.sql.functions import sum as total

from cardroom_ledger.store.entries import archived_after, events_at
from cardroom_ledger.store.schema import (
    IS_HELD,
    IS_IN_DEBT,
    IS_OPEN,
    annulled_hands,
    annulments,
    closed_escrows,
    feed,
    fees,
    holds,
    house,
    postings,
    purchases,
    wallets,
)
from cardroom_proto.internal.v1.ledger_pb2 import LedgerEvent
from cardroom_proto.operator.v1.ledger_pb2 import AuditLedgerResponse
from cardroom_proto.refusals import Refusal
from cardroom_runtime.feeds.feed import feed_head

FAULTS_OF_A_KIND = 10
SLICE_TRANSFERS = 2_000

Sums = dict[int, int]  # cents by account, without zeros: so released holds take no room


def read_totals(connection: sa.Connection) -> AuditLedgerResponse:
    """Where the balances say that the chips are. Nothing is checked."""
    player_count, available_cents, held_cents = connection.execute(
        sa.select(count(), _sum(wallets.c.available_cents), _sum(wallets.c.held_cents))
    ).one()
    open_holds = sa.select(count()).select_from(holds).where(IS_OPEN)
    return AuditLedgerResponse(
        last_number=feed_head(connection),
        player_count=player_count,
        open_hold_count=connection.execute(open_holds).scalar_one(),
        available_cents=available_cents,
        held_cents=held_cents,
        house_cents={row.name: row.cents for row in connection.execute(house.select())},
    )


def audit(connection: sa.Connection) -> AuditLedgerResponse:
    """All in one transaction."""
    return Audit().finish(connection)


class Audit:
    """Call `advance` until it returns False, or not at all, and then `finish`."""

    def __init__(self, slice_transfers: int = SLICE_TRANSFERS) -> None:
        self._slice_transfers = slice_transfers
        self._through: int | None = None
        self._posted: Sums = {}
        self._stated: Sums = {}  # the lines of each wallet's statement
        self._journal_entries = 0
        self._unbalanced: list[str] = []
        self._annulled_count = 0
        self._misannulled: list[str] = []
        self._damaged: list[str] = []

    def advance(self, connection: sa.Connection) -> bool:
        """Add up one more slice, if a whole one is left."""
        through = (self._through or 0) + self._slice_transfers
        if through > feed_head(connection):
            return False
        self._add_up(connection, through)
        return True

    def finish(self, connection: sa.Connection) -> AuditLedgerResponse:
        self._add_up(connection, None)
        report = read_totals(connection)
        for faults in self._faults(connection, report):
            report.faults.extend(islice(faults, FAULTS_OF_A_KIND))
        report.balanced = not report.faults
        return report

    def _add_up(self, connection: sa.Connection, through: int | None) -> None:
        def in_slice(number: sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
            above = sa.true() if self._through is None else number > self._through
            return above if through is None else above & (number <= through)

        cents = _sum(postings.c.cents)

        def sums_by(key: sa.Column[Any]) -> sa.Result[Any, int]:
            query = sa.select(key, cents).where(in_slice(postings.c.number))
            return connection.execute(query.group_by(key).having(cents != 0))

        self._unbalanced += (
            f"The postings of transfer {number} sum to {off} cents, not zero."
            for number, off in sums_by(postings.c.number)
        )
        del self._unbalanced[FAULTS_OF_A_KIND:]
        _add(self._posted, sums_by(postings.c.account))
        _add(self._stated, (row for row in sums_by(postings.c.statement_of) if row[0] is not None))
        entries = sa.select(count()).select_from(feed).where(in_slice(feed.c.number))
        self._journal_entries += connection.execute(entries).scalar_one()
        try:
            for number, _ in archived_after(connection, self._through or 0):
                if through is not None and number > through:
                    break
                self._journal_entries += 1
            self._check_annulled(connection, in_slice(annulled_hands.c.number))
        except Refusal as damage:
            self._damaged = [damage.message]
        self._through = through

    def _check_annulled(self, connection: sa.Connection, in_slice: sa.ColumnElement[bool]) -> None:
        query = sa.select(annulled_hands.c.hand_number, annulled_hands.c.number).where(in_slice)
        marks = connection.execute(query).all()
        events = events_at(connection, [number for mark in marks for number in mark])
        for hand_number, number in marks:
            self._annulled_count += 1
            settlement, event = (events.get(each, LedgerEvent()) for each in (hand_number, number))
            if (event.annulled_number, event.annulled_hand) != (hand_number, settlement.hand):
                self._misannulled.append(f"Event {number} should annul hand {hand_number}.")
        del self._misannulled[FAULTS_OF_A_KIND:]

    def _faults(
        self, connection: sa.Connection, totals: AuditLedgerResponse
    ) -> Iterator[Iterable[str]]:
        """Kind by kind."""

        def read(*amounts: tuple[sa.ColumnElement[int], sa.ColumnElement[int]]) -> Sums:
            sums: Sums = {}
            for account, cents in amounts:
                _add(sums, connection.execute(sa.select(account, cents).where(cents != 0)))
            return sums

        yield self._damaged
        yield self._unbalanced
        yield _disagreements(
            "Account {} has {} cents, but its postings sum to {}.",
            read(
                (house.c.account, house.c.cents),
                (wallets.c.account, wallets.c.available_cents),
                (holds.c.account, holds.c.cents),
            ),
            self._posted,
        )
        yield _disagreements(
            "Wallet {} has {} cents held, but its holds sum to {}.",
            read((wallets.c.account, wallets.c.held_cents)),
            read((holds.c.wallet, holds.c.cents)),
        )
        yield _disagreements(
            "Wallet {} has {} cents in all, but its statement sums to {}.",
            read((wallets.c.account, wallets.c.available_cents + wallets.c.held_cents)),
            self._stated,
        )
        full = sa.select(holds.c.account, holds.c.cents).where(holds.c.released, holds.c.cents != 0)
        yield [
            f"Hold {account} was released, but has {cents} cents."
            for account, cents in connection.execute(full.limit(FAULTS_OF_A_KIND))
        ]
        yield self._misannulled
        hand_count, unpaid_cents = connection.execute(
            sa.select(_sum(annulments.c.hand_count), _sum(annulments.c.unpaid_cents))
        ).one()
        if hand_count != self._annulled_count:
            yield [f"{hand_count} hands were annulled, but {self._annulled_count} are marked so."]
        if unpaid_cents != (kept_cents := totals.house_cents["annulments"]):
            yield [f"Annulments have {unpaid_cents} cents to pay, but have kept {kept_cents}."]
        yield _shop_faults(connection, totals.house_cents)
        yield _escrow_faults(connection, totals.house_cents["escrow"])
        held_fees = (
            sa.select(wallets.c.account, _sum(fees.c.cents))
            .join_from(fees, wallets, fees.c.player_id == wallets.c.player_id)
            .where(IS_HELD)
        )
        yield _disagreements(
            "Wallet {} has {} cents in escrow, but its fees sum to {}.",
            read((wallets.c.account, wallets.c.escrow_cents)),
            dict(connection.execute(held_fees.group_by(wallets.c.account)).all()),
        )
        if self._journal_entries != totals.last_number:
            yield [f"The journal has {self._journal_entries} transfers, not {totals.last_number}."]
        if off := totals.available_cents + totals.held_cents + sum(totals.house_cents.values()):
            yield [f"All accounts sum to {off} cents, not zero."]


def _shop_faults(connection: sa.Connection, house_cents: Mapping[str, int]) -> Iterator[str]:
    def sum_of(cents: sa.ColumnElement[int], *conditions: sa.ColumnElement[bool]) -> int:
        return connection.execute(sa.select(_sum(cents)).where(*conditions)).scalar_one()

    is_reversed = purchases.c.reversed_at_ms != 0
    for name, due_cents in (
        ("purchases", -sum_of(purchases.c.cents)),
        ("reversals", sum_of(purchases.c.cents, is_reversed)),
        ("debts", -sum_of(wallets.c.debt_cents)),
    ):
        if (cents := house_cents[name]) != due_cents:
            yield f"The house's account for {name} has {cents} cents, but should have {due_cents}."
    lent_cents = (
        sa.select(_sum(purchases.c.cents - purchases.c.taken_cents))
        .where(purchases.c.player_id == wallets.c.player_id, is_reversed)
        .scalar_subquery()
    )
    debtors = sa.select(
        wallets.c.account, wallets.c.debt_cents, wallets.c.available_cents, lent_cents
    ).where(IS_IN_DEBT)
    for account, debt_cents, available_cents, most_cents in connection.execute(debtors).all():
        if available_cents:
            yield f"Wallet {account} owes {debt_cents} cents, but has {available_cents} available."
        if debt_cents > most_cents:
            yield f"Wallet {account} owes {debt_cents} cents, but its reversals left {most_cents}."


def _escrow_faults(connection: sa.Connection, escrow_cents: int) -> Iterator[str]:
    held = sa.select(_sum(fees.c.cents)).where(IS_HELD)
    if escrow_cents != (held_cents := connection.execute(held).scalar_one()):
        yield f"The escrow has {escrow_cents} cents, but its fees sum to {held_cents}."
    of = fees.c.tournament_id
    left = held.add_columns(of).join_from(
        fees, closed_escrows, of == closed_escrows.c.tournament_id
    )
    for cents, tournament_id in connection.execute(left.group_by(of)).all():
        yield f"Tournament {tournament_id} has been paid out, but its escrow has {cents} cents."


def _sum(cents: sa.ColumnElement[Any]) -> sa.ColumnElement[int]:
    return sa.cast(coalesce(total(cents), 0), sa.BigInteger)


def _add(sums: Sums, rows: Iterable[Iterable[int]]) -> None:
    for account, cents in rows:
        if cents := sums.pop(account, 0) + cents:
            sums[account] = cents


def _disagreements(sentence: str, balances: Sums, parts: Sums) -> Iterator[str]:
    """Where balances differ from the sum of their parts, even if either side has no row at all."""
    for account in sorted({account for account, _ in balances.items() ^ parts.items()}):
        yield sentence.format(account, balances.get(account, 0), parts.get(account, 0))

"""Finds hands that have been paid, a slice at a time, so that play goes on meanwhile."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from functools import partial

import sqlalchemy as sa

from cardroom_ledger.domain.orders import hand_key_hash
from cardroom_ledger.domain.past_hands import PastHand
from cardroom_ledger.store.entries import entries_after, events_at
from cardroom_ledger.store.schema import annulled_hands, postings, receipts, wallets
from cardroom_proto.internal.v1.ledger_pb2 import LedgerEvent
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_runtime.feeds.feed import feed_head
from cardroom_runtime.sql.bulk import select_rows
from cardroom_runtime.sql.database import Database

SLICE_LINES = 100
SHARED_SLICE_LINES = 500
SEARCH_SLICE_EVENTS = 2_000

_LINES = (
    sa.select(postings.c.number)
    .where(postings.c.statement_of == sa.bindparam("wallet"))
    .where(postings.c.number <= sa.bindparam("through"))
    .order_by(postings.c.number.desc())
    .limit(SLICE_LINES)
)
_theirs = postings.alias()
_IS_SHARED = sa.exists().where(
    _theirs.c.number == postings.c.number,
    # As an expression, so that the lookup goes by the number, and not once for each wallet.
    (_theirs.c.statement_of + 0).in_(sa.bindparam("others", expanding=True, type_=sa.BigInteger)),
)


async def hands_of(database: Database, wallet: int, through: int) -> AsyncIterator[list[PastHand]]:
    """A player's paid hands up to this number, newest first."""
    while True:
        started_s = time.monotonic()
        lines = await database.read(partial(_read_lines, wallet=wallet, through=through))
        yield [line for line in lines if line.was_paid]
        if len(lines) < SLICE_LINES:
            return
        through = lines[-1].number - 1
        await rest_since(started_s)


async def hands_by_id(database: Database, hand_ids: Sequence[str]) -> list[PastHand]:
    """Paid or voided. Raises NOT_FOUND."""
    numbers = await database.read(lambda sql: _read_numbers(sql, hand_ids))
    # The receipts that 0.1.0 wrote say that a hand was settled, but not where.
    sought = {hand_id for hand_id, number in numbers.items() if not number}
    through = await database.read(feed_head)
    while sought and through > 0:
        started_s = time.monotonic()
        numbers |= (found := await database.read(partial(_search, sought=sought, through=through)))
        sought -= found.keys()
        through -= SEARCH_SLICE_EVENTS
        await rest_since(started_s)
    hands = await database.read(lambda sql: _hands_at(sql, sorted(numbers.values())))
    by_id = {hand.event.hand.hand_id: hand for hand in hands}
    for hand_id in hand_ids:
        if hand_id not in by_id:
            raise Refusal(Reason.NOT_FOUND, f"The ledger has settled no hand {hand_id}.")
    return list(by_id.values())


def wallets_of(connection: sa.Connection, player_ids: Sequence[str]) -> dict[str, int]:
    rows = select_rows(connection, wallets.c.player_id, player_ids)
    return {player_id: account for account, player_id, *_ in rows}


def shared_hands(
    connection: sa.Connection, wallet: int, other_wallets: Sequence[int], before: int | None
) -> tuple[list[PastHand], int | None]:
    """Of one slice of a statement, the lines that are on one of the others' statements too.

    With them comes the `before` of the next slice, or None after the last.
    """
    query = sa.select(postings.c.number, _IS_SHARED).where(postings.c.statement_of == wallet)
    if before is not None:
        query = query.where(postings.c.number < before)
    query = query.order_by(postings.c.number.desc()).limit(SHARED_SLICE_LINES)
    lines = connection.execute(query, {"others": other_wallets}).all()
    numbers = [number for number, is_shared in lines if is_shared]
    hands = _hands_at(connection, numbers)
    return hands, lines[-1].number if len(lines) == SHARED_SLICE_LINES else None


async def rest_since(started_s: float) -> None:
    """For as long as the work took, so that settlements have at least half of the time."""
    await asyncio.sleep(time.monotonic() - started_s)


def _read_lines(connection: sa.Connection, wallet: int, through: int) -> list[PastHand]:
    numbers = connection.scalars(_LINES, {"wallet": wallet, "through": through}).all()
    return _hands_at(connection, numbers)


def _hands_at(connection: sa.Connection, numbers: Sequence[int]) -> list[PastHand]:
    marks = select_rows(connection, annulled_hands.c.hand_number, numbers)
    annulments = {number: annulment for number, annulment, _ in marks}
    events = events_at(connection, numbers)
    return [PastHand(number, event, annulments.get(number)) for number, event in events.items()]


def _read_numbers(connection: sa.Connection, hand_ids: Sequence[str]) -> dict[str, int]:
    ids = {hand_key_hash(hand_id): hand_id for hand_id in hand_ids}
    rows = select_rows(connection, receipts.c.key_hash, list(ids))
    return {ids[key_hash]: number for key_hash, *_, number in rows}


def _search(connection: sa.Connection, sought: set[str], through: int) -> dict[str, int]:
    rows = entries_after(connection, max(through - SEARCH_SLICE_EVENTS, 0), SEARCH_SLICE_EVENTS)
    ids = ((LedgerEvent.FromString(entry).hand.hand_id, number) for number, entry in rows.items())
    return {hand_id: number for hand_id, number in ids if hand_id in sought}

"""Mail that waits to go."""

import math
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, fields
from typing import Literal

import sqlalchemy as sa

from cardroom_accounts.domain.ids import random_id
from cardroom_accounts.store.schema import outbox
from cardroom_accounts.store.transactions import Change
from cardroom_runtime.clock import DAY_MS

# Of each kind, so that strangers' restore codes can't crowd out players' link codes.
UNSENT_BOUND = 500

Kind = Literal["link", "restore", "unlinked"]


@dataclass(frozen=True, slots=True)
class Unsent:
    letter_id: str
    kind: Kind
    send_to: str
    created_at_ms: int
    expires_at_ms: int
    nonce: str = ""  # of the code that it carries
    language: str = ""


def count(sql: sa.Connection, *conditions: sa.ColumnElement[bool]) -> int:
    query = sa.select(sa.func.count()).select_from(outbox).where(*conditions)
    return sql.execute(query).scalar_one()


def count_alike(sql: sa.Connection, kind: Kind) -> int:
    # A notice is counted with the link code that it follows.
    alike = ["restore"] if kind == "restore" else ["link", "unlinked"]
    return count(sql, outbox.c.kind.in_(alike))


def add(change: Change, message: Unsent) -> None:
    change.sql.execute(outbox.insert().values(send_at_ms=change.now_ms, **asdict(message)))


def tell_unlinked(change: Change, address: str) -> None:
    """It needs no room: each follows a link, whose code did, and a sign-out must not wait."""
    add(change, Unsent(random_id(), "unlinked", address, change.now_ms, change.now_ms + DAY_MS))


def remove(change: Change, letter_ids: Collection[str]) -> None:
    change.sql.execute(outbox.delete().where(outbox.c.letter_id.in_(letter_ids)))


def next_due_ms(sql: sa.Connection) -> float:
    """Infinity if no mail waits."""
    due_ms: int | None = sql.scalar(sa.select(sa.func.min(outbox.c.send_at_ms)))
    return math.inf if due_ms is None else due_ms


def claim_due(change: Change, most: int, claim_ms: int) -> list[Unsent]:
    """The mail that has waited longest, which other replicas then leave alone for a while."""
    rows = change.sql.execute(
        sa.select(*(outbox.c[field.name] for field in fields(Unsent)))
        .where(outbox.c.send_at_ms <= change.now_ms)
        .order_by(outbox.c.send_at_ms)
        .limit(most)
    )
    due = [Unsent(**row) for row in rows.mappings()]
    record_attempts(change, {message.letter_id: change.now_ms + claim_ms for message in due})
    return due


def record_attempts(change: Change, next_at_ms: Mapping[str, int | None]) -> None:
    """When to try each message next. None means never."""
    for letter_id, at_ms in next_at_ms.items():
        if at_ms is None:
            remove(change, [letter_id])
        else:
            this_message = outbox.c.letter_id == letter_id
            change.sql.execute(outbox.update().where(this_message).values(send_at_ms=at_ms))

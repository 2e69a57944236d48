"""Holds a player to their number of practice tables, which the ledger never hears of.

A claim is on disk before the table is called, and stands for the chair until the lists show it.
"""

import secrets

import sqlalchemy as sa

from cardroom_lobby.store.schema import chairs, claims, tables
from cardroom_room.tables.limit import too_many_tables
from cardroom_runtime.sql.database import database_now_ms

CLAIM_LIFE_MS = 60_000  # for one whose call had no answer


def add(connection: sa.Connection, player_id: str, table_id: str, limit: int) -> str:
    """Returns the claim's id, or raises LIMIT_REACHED."""
    if connection.dialect.name == "postgresql":  # replicas take turns at one player
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtext(player_id))))
    now_ms = database_now_ms(connection)
    seated = sa.select(chairs.c.table_id).where(
        chairs.c.player_id == player_id, tables.c.id == chairs.c.table_id, tables.c.practice
    )
    claimed = sa.select(claims.c.table_id).where(
        claims.c.player_id == player_id, claims.c.ends_at_ms > now_ms
    )
    taken = set(connection.scalars(seated.union(claimed)))
    if table_id not in taken and len(taken) >= limit:
        raise too_many_tables(limit, "practice tables")
    connection.execute(claims.delete().where(claims.c.ends_at_ms <= now_ms))
    claim_id = secrets.token_hex(12)
    connection.execute(
        claims.insert().values(
            id=claim_id, player_id=player_id, table_id=table_id, ends_at_ms=now_ms + CLAIM_LIFE_MS
        )
    )
    return claim_id


def drop(connection: sa.Connection, claim_id: str) -> None:
    connection.execute(claims.delete().where(claims.c.id == claim_id))

"""The invitation codes of private and practice tables.

A table replaces its code by raising `Ownership.code_number`, and from that commit on it refuses a
guest who gives an earlier one. So the code that is kept here can be out of date, and do no harm.
"""

from typing import NamedTuple

import sqlalchemy as sa

from cardroom_lobby.store.schema import invitations
from cardroom_runtime.sql.database import insert


class Invitation(NamedTuple):
    table_id: str
    number: int


def code_of(connection: sa.Connection, invitation: Invitation) -> str | None:
    query = sa.select(invitations.c.code).where(
        invitations.c.table_id == invitation.table_id, invitations.c.number == invitation.number
    )
    return connection.execute(query).scalar()


def keep_code(connection: sa.Connection, invitation: Invitation, code: str) -> str:
    """Give it this code unless it has one, and return the one that it has.

    That is empty if the table has a later one, which the caller may no longer be allowed to know.
    """
    statement = insert(connection, invitations).values(**invitation._asdict(), code=code)
    connection.execute(
        statement.on_conflict_do_update(
            index_elements=["table_id"],
            set_={"code": code, "number": invitation.number},
            where=invitations.c.number < invitation.number,
        )
    )
    return code_of(connection, invitation) or ""


def with_code(connection: sa.Connection, code: str) -> Invitation | None:
    query = sa.select(invitations.c.table_id, invitations.c.number)
    row = connection.execute(query.where(invitations.c.code == code)).first()
    return Invitation(*row) if row else None

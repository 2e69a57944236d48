"""Reads and writes many rows as plain tuples.

SQLAlchemy's work for each row and each parameter costs more than the database's own.
"""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

Row = tuple[Any, ...]


def select_rows(connection: sa.Connection, key: sa.Column[Any], values: list[Any]) -> Sequence[Row]:
    """Every column of the rows whose key is among the values."""
    if not values:
        return ()
    query = f"SELECT {_names(key.table)} FROM {key.table.name} WHERE {key.name}"
    if connection.dialect.name == "sqlite":
        marks = ",".join("?" * len(values))
        return connection.exec_driver_sql(f"{query} IN ({marks})", tuple(values)).all()
    return connection.exec_driver_sql(f"{query} = ANY({_array(connection, key)})", (values,)).all()


def write_rows(
    connection: sa.Connection, table: sa.Table, rows: Sequence[Row], changing: Sequence[str] = ()
) -> None:
    """Insert whole rows. Where one's primary key exists, overwrite the `changing` columns."""
    if not rows:
        return
    parameters: list[Row] | Row
    if connection.dialect.name == "sqlite":
        source, parameters = f"VALUES ({','.join('?' * len(table.c))})", list(rows)
    else:
        source = f"SELECT * FROM unnest({','.join(_array(connection, c) for c in table.c)})"
        parameters = tuple(map(list, zip(*rows, strict=True)))
    statement = f"INSERT INTO {table.name} ({_names(table)}) {source}"
    if changing:
        keys = ",".join(column.name for column in table.primary_key)
        changes = ",".join(f"{name} = excluded.{name}" for name in changing)
        statement += f" ON CONFLICT ({keys}) DO UPDATE SET {changes}"
    connection.exec_driver_sql(statement, parameters)


def _names(table: sa.Table) -> str:
    return ",".join(table.c.keys())


def _array(connection: sa.Connection, column: sa.Column[Any]) -> str:
    return f"%b::{column.type.compile(connection.dialect)}[]"

"""Reads and writes many rows as plain tuples, in one statement.

SQLAlchemy's work for each row and each parameter costs more than the database's own. And SQLite's
executemany gives up the GIL for each row, to queue for it again behind a busy event loop.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Any

import sqlalchemy as sa

Row = tuple[Any, ...]

# A SQLite statement has places for a power of two of rows, up to this many, so that a few
# prepared statements serve every batch.
_MOST_ROWS = 256


def select_rows(
    connection: sa.Connection, key: sa.Column[Any], values: Sequence[Any]
) -> Sequence[Row]:
    """Every column of the rows whose key is among the values."""
    query = f"SELECT {_names(key.table)} FROM {key.table.name}"
    return [row for result in _among(connection, query, key, values) for row in result.all()]


def delete_rows(connection: sa.Connection, key: sa.Column[Any], values: Sequence[Any]) -> int:
    """Those whose key is among the values. Returns how many there were."""
    results = _among(connection, f"DELETE FROM {key.table.name}", key, values)
    return sum(result.rowcount for result in results)


def write_rows(
    connection: sa.Connection, table: sa.Table, rows: Sequence[Row], changing: Sequence[str] = ()
) -> None:
    """Insert whole rows. Where one's primary key exists, overwrite the `changing` columns.

    No two of the rows may have the same key.
    """
    if not rows:
        return
    width = len(table.c)
    if set(map(len, rows)) != {width}:
        raise ValueError(f"A row of {table.name} has {width} values.")
    if connection.dialect.name != "sqlite":
        source = f"SELECT * FROM unnest({','.join(_array(connection, c) for c in table.c)})"
        columns = tuple(map(list, zip(*rows, strict=True)))
        connection.exec_driver_sql(_insert(table, source, tuple(changing)), columns)
        return
    for part, places in _parts(rows):
        # Zeros, because the driver looks for an adapter for each None.
        padding = (0,) * ((places - len(part)) * width)
        connection.exec_driver_sql(
            _insert(table, _first_of_values(places, width), tuple(changing)),
            (*chain.from_iterable(part), *padding, len(part)),
        )


def _among(
    connection: sa.Connection, statement: str, key: sa.Column[Any], values: Sequence[Any]
) -> Iterator[sa.CursorResult[*Row]]:
    start = f"{statement} WHERE {key.name}"
    distinct = list(dict.fromkeys(values))
    if connection.dialect.name == "sqlite":
        for part, places in _parts(distinct):
            padded = (*part, *[part[0]] * (places - len(part)))
            yield connection.exec_driver_sql(f"{start} IN {_marks(places)}", padded)
    elif distinct:
        yield connection.exec_driver_sql(f"{start} = ANY({_array(connection, key)})", (distinct,))


def _parts(items: Sequence[Any]) -> Iterator[tuple[Sequence[Any], int]]:
    for start in range(0, len(items), _MOST_ROWS):
        part = items[start : start + _MOST_ROWS]
        yield part, 1 << (len(part) - 1).bit_length()


@cache
def _insert(table: sa.Table, source: str, changing: tuple[str, ...]) -> str:
    statement = f"INSERT INTO {table.name} ({_names(table)}) {source}"
    if not changing:
        return statement
    keys = ",".join(column.name for column in table.primary_key)
    changes = ",".join(f"{name} = excluded.{name}" for name in changing)
    return f"{statement} ON CONFLICT ({keys}) DO UPDATE SET {changes}"


@cache
def _first_of_values(places: int, width: int) -> str:
    return f"SELECT * FROM (VALUES {','.join([_marks(width)] * places)}) LIMIT ?"


@cache
def _marks(count: int) -> str:
    return f"({','.join('?' * count)})"


@cache
def _names(table: sa.Table) -> str:
    return ",".join(table.c.keys())


def _array(connection: sa.Connection, column: sa.Column[Any]) -> str:
    return f"%b::{column.type.compile(connection.dialect)}[]"

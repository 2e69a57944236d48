"""SQL for the busiest paths: plain tuples, and many rows in one statement.

SQLAlchemy's work for each statement, row and parameter costs more than SQLite's own. And SQLite's
executemany gives up the GIL for each row, to queue for it again behind a busy event loop.
"""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

Row = tuple[Any, ...]

# A SQLite statement has places for a power of two of rows, up to this many, so that a few
# prepared statements serve every batch.
_MOST_ROWS = 256


class _Result(NamedTuple):
    rows: Sequence[Row]
    changed: int


class Statement:
    """One that runs in every commit. Its values and columns must need no conversion."""

    def __init__(self, statement: sa.Select[*Row] | sa.Update) -> None:
        self._statement = statement
        compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"))
        self._for_sqlite = compiled.string
        self._constants = {
            name: bind.value for bind, name in compiled.bind_names.items() if not bind.required
        }

    def run(self, connection: sa.Connection, **values: object) -> Sequence[Row]:
        if connection.dialect.name == "sqlite":
            return _run(connection, self._for_sqlite, self._constants | values).rows
        return _read(connection.execute(self._statement, values)).rows

    def one(self, connection: sa.Connection, **values: object) -> Row:
        [row] = self.run(connection, **values)
        return row


def select_rows(
    connection: sa.Connection, key: sa.Column[Any], values: Sequence[Any]
) -> Sequence[Row]:
    """Every column of the rows whose key is among the values."""
    query = f"SELECT {_names(key.table)} FROM {key.table.name}"
    return [row for result in _among(connection, query, key, values) for row in result.rows]


def delete_rows(connection: sa.Connection, key: sa.Column[Any], values: Sequence[Any]) -> int:
    """Those whose key is among the values. Returns how many there were."""
    results = _among(connection, f"DELETE FROM {key.table.name}", key, values)
    return sum(result.changed for result in results)


def delete_keys(connection: sa.Connection, table: sa.Table, keys: Sequence[Row]) -> None:
    """For a primary key of several columns."""
    if keys:
        names = [f"old_{column.name}" for column in table.primary_key]
        match = (column == sa.bindparam(f"old_{column.name}") for column in table.primary_key)
        parameters = [dict(zip(names, key, strict=True)) for key in keys]
        connection.execute(table.delete().where(*match), parameters)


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
        _run(
            connection,
            _insert(table, _first_of_values(places, width), tuple(changing)),
            (*chain.from_iterable(part), *padding, len(part)),
        )


def _run(connection: sa.Connection, sql: str, values: Row | Mapping[str, object]) -> _Result:
    """Straight on SQLite's driver, but failing as any other statement does."""
    if not connection.in_transaction():  # or its `commit` and `rollback` would do nothing
        connection.begin()
    driver: Any = connection.connection.dbapi_connection
    try:
        cursor = driver.execute(sql, values)
        return _Result(cursor.fetchall(), cursor.rowcount)
    except sqlite3.Error as error:
        raise sa.exc.DBAPIError.instance(sql, None, error, sqlite3.Error) from error


def _read(result: sa.CursorResult[*Row]) -> _Result:
    return _Result(result.all() if result.returns_rows else (), result.rowcount)


def _among(
    connection: sa.Connection, statement: str, key: sa.Column[Any], values: Sequence[Any]
) -> Iterator[_Result]:
    start = f"{statement} WHERE {key.name}"
    distinct = list(dict.fromkeys(values))
    if connection.dialect.name == "sqlite":
        for part, places in _parts(distinct):
            padded = (*part, *[part[0]] * (places - len(part)))
            yield _run(connection, f"{start} IN {_marks(places)}", padded)
    elif distinct:
        any_of = f"{start} = ANY({_array(connection, key)})"
        yield _read(connection.exec_driver_sql(any_of, (distinct,)))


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

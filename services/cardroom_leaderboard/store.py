"""Saves and loads checkpoints.

Every replica works out the same boards from the same feed, so any of them may save. One that is
ahead of the checkpoint writes all that it has changed since its own last save, which covers all
that has changed since anyone's. One that is not has nothing to add.
"""

import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import sqlalchemy as sa

from cardroom_leaderboard.names import Names
from cardroom_leaderboard.periods import Period, day_of, week_of
from cardroom_leaderboard.ratings import Skill
from cardroom_leaderboard.schema import generation, profiles, skills, tallies
from cardroom_leaderboard.sheet import Sheet
from cardroom_leaderboard.standings import Standings, Tallies, Unsaved
from cardroom_runtime.bulk import Row, delete_rows, write_rows
from cardroom_runtime.follower import store_cursor, stored_cursor

ROWS_AT_A_TIME = 2_000


def load(connection: sa.Connection) -> tuple[Standings, Names]:
    loaded: Tallies = defaultdict(dict)
    for row in _read(connection, tallies):
        days, first_day, game, player_id = row[:4]
        loaded[Period(days, first_day), game][sys.intern(player_id)] = tuple(row[4:])
    generations = connection.execute(generation.select()).one()
    standings = Standings(
        generation=generations.saved,
        load_tests_after=generations.load_tests_after,
        last_number=stored_cursor(connection, "ledger"),
        sheets={key: Sheet(by_player) for key, by_player in loaded.items()},
        skills={
            (sys.intern(game), sys.intern(player_id)): Skill(mu, sigma)
            for game, player_id, mu, sigma in _read(connection, skills)
        },
    )
    names = Names(
        stored_cursor(connection, "accounts"),
        {sys.intern(player_id): profile for player_id, profile in _read(connection, profiles)},
    )
    return standings, names


def save_standings(connection: sa.Connection, unsaved: Unsaved, now_ms: int) -> None:
    saved_number = stored_cursor(connection, "ledger", lock=True)
    saved_generation = connection.execute(sa.select(generation.c.saved)).scalar_one()
    if (unsaved.generation, unsaved.last_number) > (saved_generation, saved_number):
        if unsaved.generation > saved_generation:
            connection.execute(tallies.delete())
            connection.execute(skills.delete())
        rows = (
            (*period, game, player_id, *tally)
            for (period, game), by_player in unsaved.tallies.items()
            for player_id, tally in sorted(by_player.items())  # so each page is visited once
        )
        _write(connection, tallies, rows)
        _write(connection, skills, ((*key, *skill) for key, skill in unsaved.skills.items()))
        store_cursor(connection, "ledger", unsaved.last_number)
        connection.execute(generation.update().values(saved=unsaved.generation))
    for present in (day_of(now_ms), week_of(now_ms)):
        earlier = tallies.c.first_day < present.first_day
        connection.execute(tallies.delete().where(tallies.c.days == present.days, earlier))


def save_names(connection: sa.Connection, last_number: int, unsaved: dict[str, bytes]) -> None:
    if last_number > stored_cursor(connection, "accounts", lock=True):
        _write(connection, profiles, (row for row in unsaved.items() if row[1]))
        delete_rows(connection, profiles.c.player_id, [id_ for id_ in unsaved if not unsaved[id_]])
        store_cursor(connection, "accounts", last_number)


def wanted_generation(connection: sa.Connection) -> Standings:
    """Its start, before any hand."""
    row = connection.execute(generation.select()).one()
    return Standings(row.wanted, load_tests_after=row.load_tests_after)


def want_new_generation(
    connection: sa.Connection, ledger_head: int, *, forget_load_tests: bool
) -> None:
    connection.execute(generation.update().values(wanted=generation.c.wanted + 1))
    # The mark is past the head only if the ledger was restored to an earlier state.
    moves = sa.true() if forget_load_tests else generation.c.load_tests_after > ledger_head
    connection.execute(generation.update().where(moves).values(load_tests_after=ledger_head))


def _read(connection: sa.Connection, table: sa.Table) -> Iterable[Sequence[Any]]:
    return connection.execute(table.select().execution_options(yield_per=ROWS_AT_A_TIME))


def _write(connection: sa.Connection, table: sa.Table, rows: Iterable[Row]) -> None:
    changing = [column.name for column in table.c if not column.primary_key]
    rest = iter(rows)
    while some := list(islice(rest, ROWS_AT_A_TIME)):
        write_rows(connection, table, some, changing)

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
from cardroom_runtime.database import upsert
from cardroom_runtime.follower import store_cursor, stored_cursor

ROWS_AT_A_TIME = 2_000


def load(connection: sa.Connection) -> tuple[Standings, Names]:
    loaded: Tallies = defaultdict(dict)
    for row in _read(connection, tallies):
        days, first_day, game, player_id = row[:4]
        loaded[Period(days, first_day), game][sys.intern(player_id)] = tuple(row[4:])
    standings = Standings(
        generation=connection.execute(sa.select(generation.c.saved)).scalar_one(),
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
            for player_id, tally in by_player.items()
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
        _write(connection, profiles, unsaved.items())
        store_cursor(connection, "accounts", last_number)


def wanted_generation(connection: sa.Connection) -> int:
    wanted: int = connection.execute(sa.select(generation.c.wanted)).scalar_one()
    return wanted


def want_new_generation(connection: sa.Connection) -> None:
    connection.execute(generation.update().values(wanted=generation.c.wanted + 1))


def _read(connection: sa.Connection, table: sa.Table) -> Iterable[Sequence[Any]]:
    return connection.execute(table.select().execution_options(yield_per=ROWS_AT_A_TIME))


def _write(connection: sa.Connection, table: sa.Table, rows: Iterable[Sequence[Any]]) -> None:
    names = table.c.keys()
    named = (dict(zip(names, row, strict=True)) for row in rows)
    while some := list(islice(named, ROWS_AT_A_TIME)):
        upsert(connection, table, some)

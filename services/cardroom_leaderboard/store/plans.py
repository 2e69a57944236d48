"""The terms, seasons and annulments under which hands are counted, and which rebuild is wanted.

Whatever changes how a past hand counts raises the wanted generation in the same transaction. So
every replica that counts one generation arrives at the same standings.
"""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa
from msgspec import json

from cardroom_leaderboard.counting.periods import Calendar
from cardroom_leaderboard.counting.standings import Plan
from cardroom_leaderboard.counting.terms import DatedTerms, Season, Terms
from cardroom_leaderboard.store.schema import annulled_hands, generation, seasons, terms
from cardroom_room.players.ids import LOAD_TEST_REALM
from cardroom_runtime.sql.bulk import select_rows, write_rows

# Long enough for every replica to have read of a change.
NOTICE_MS = 60_000


def read_plan(connection: sa.Connection, of_generation: int | None = None) -> Plan:
    """The wanted one, by default."""
    row = connection.execute(generation.select()).one()
    number = row.wanted if of_generation is None else of_generation
    annulled = sa.select(annulled_hands.c.hand_id).where(annulled_hands.c.generation <= number)
    hand_ids = frozenset(connection.scalars(annulled))
    forgotten_through = {LOAD_TEST_REALM: row.load_tests_after}
    return Plan(read_calendar(connection), number, forgotten_through, hand_ids)


def wanted_generation(connection: sa.Connection, *, lock: bool = False) -> int:
    query = sa.select(generation.c.wanted)
    wanted: int = connection.execute(query.with_for_update() if lock else query).scalar_one()
    return wanted


def served_from(connection: sa.Connection) -> int:
    number: int = connection.execute(sa.select(generation.c.served_from)).scalar_one()
    return number


def read_calendar(connection: sa.Connection) -> Calendar:
    return Calendar(_read_terms(connection), read_seasons(connection))


def read_seasons(connection: sa.Connection) -> list[Season]:
    rows = connection.execute(seasons.select().order_by(seasons.c.first_day))
    return [Season(*row) for row in rows]


def adopt_terms(connection: sa.Connection, new: Terms, now_ms: int, *, is_unused: bool) -> None:
    """They hold for later periods, or for all if no hand has been counted under the old ones."""
    wanted_generation(connection, lock=True)
    history = _read_terms(connection)
    if history and history[-1].terms == new:
        return
    since_ms = now_ms + NOTICE_MS if history and not is_unused else 0
    connection.execute(terms.delete().where(terms.c.since_ms >= since_ms))
    connection.execute(terms.insert().values(since_ms=since_ms, terms=json.encode(new).decode()))


def replace_seasons(connection: sa.Connection, new: Sequence[Season], now_ms: int) -> None:
    """Lock the wanted generation before reading those that they replace."""
    before = read_calendar(connection)
    connection.execute(seasons.delete())
    if new:
        connection.execute(seasons.insert(), [season._asdict() for season in new])
    changed_at_ms = before.first_difference_ms(read_calendar(connection))
    if changed_at_ms is not None and changed_at_ms < now_ms + NOTICE_MS:
        want_generation_after(connection, wanted_generation(connection))


def note_annulled(connection: sa.Connection, numbers: Mapping[str, int]) -> None:
    """Wants a rebuild without those hands, unless another replica has noted them all."""
    wanted = wanted_generation(connection, lock=True)
    known = {row[0] for row in select_rows(connection, annulled_hands.c.hand_id, list(numbers))}
    if new := [(id_, number, wanted + 1) for id_, number in numbers.items() if id_ not in known]:
        write_rows(connection, annulled_hands, new)
        want_generation_after(connection, wanted)


def want_generation_after(connection: sa.Connection, faulty: int) -> None:
    is_wanted = generation.c.wanted == faulty
    connection.execute(generation.update().where(is_wanted).values(wanted=faulty + 1))


def want_rebuild(connection: sa.Connection, *, load_tests_after: int | None = None) -> None:
    want_generation_after(connection, wanted_generation(connection, lock=True))
    if load_tests_after is not None:
        connection.execute(generation.update().values(load_tests_after=load_tests_after))


def start_over(connection: sa.Connection, ledger_head: int) -> Plan:
    """Forgets what was learned from a ledger that has gone back."""
    want_rebuild(connection)
    connection.execute(annulled_hands.delete())
    connection.execute(generation.update().values(served_from=ledger_head))
    is_past_head = generation.c.load_tests_after > ledger_head
    connection.execute(generation.update().where(is_past_head).values(load_tests_after=ledger_head))
    return read_plan(connection)


def _read_terms(connection: sa.Connection) -> list[DatedTerms]:
    rows = connection.execute(terms.select().order_by(terms.c.since_ms))
    return [DatedTerms(since_ms, json.decode(text, type=Terms)) for since_ms, text in rows]

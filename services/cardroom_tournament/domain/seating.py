"""Changes to the plan of who sits where. `calls.update_tables` then tells the tables."""

from collections.abc import Iterable
from dataclasses import replace

from cardroom_tournament.domain.tournament import Table, Tournament


def open_table(
    tournament: Tournament, player_ids: Iterable[str], *, bot_count: int = 0, hands_left: int = 0
) -> None:
    tournament.state.last_table += 1
    number = tournament.state.last_table
    table_id = tournament.table_id(number)
    tournament.put(Table(number, table_id, bot_count=bot_count, hands_left=hands_left))
    for player_id in player_ids:
        seat(tournament, player_id, number)


def seat(tournament: Tournament, player_id: str, number: int) -> None:
    table = tournament.tables[number]
    tournament.put(replace(table, player_ids=(*table.player_ids, player_id)))
    tournament.put(replace(tournament.entries[player_id], table=number, seated=False))


def unseat(tournament: Tournament, player_id: str) -> None:
    entry = tournament.entries[player_id]
    table = tournament.tables[entry.table]
    assert not table.is_dealing
    others = tuple(other for other in table.player_ids if other != player_id)
    tournament.put(replace(table, player_ids=others))
    tournament.put(replace(entry, table=0, seated=False))


def close(tournament: Tournament, number: int) -> None:
    """A hand under way is void."""
    table = tournament.tables[number]
    tournament.put(replace(table, closed=True))
    for entry in tournament.players_at(table):
        tournament.put(replace(entry, table=0, seated=False))


def reopen(tournament: Tournament, lost: Table) -> None:
    """The same players go on at a new table, with what they had after their last hand."""
    close(tournament, lost.number)
    open_table(tournament, lost.player_ids, bot_count=lost.bot_count, hands_left=lost.hands_left)


def is_ready(tournament: Tournament, table: Table) -> bool:
    """Between hands, with players who have been told that they sit there.

    If a table dealt sooner, our downtime could cost somebody a turn.
    """
    return not table.is_dealing and all(tournament.entries[p].seated for p in table.player_ids)


def deal(tournament: Tournament, table: Table) -> None:
    tournament.put(replace(table, allowed_hands=table.finished_hands + 1))

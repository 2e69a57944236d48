"""Knockout: players go out as they lose their chips, and the tables shrink to one.

Only a table that is waiting between hands gives players up. Any table can take one.
"""

from dataclasses import replace
from itertools import groupby

from cardroom_proto.internal.v1.table_host_pb2 import FinishedHand
from cardroom_tournament.domain import prizes, seating
from cardroom_tournament.domain.facts import Context
from cardroom_tournament.domain.tournament import Status, Table, Tournament


def start(tournament: Tournament, context: Context) -> None:
    player_ids = [entry.player_id for entry in tournament.entrants()]
    context.random.shuffle(player_ids)
    table_count = tournament.tables_needed(len(player_ids))
    for first in range(table_count):
        seating.open_table(tournament, player_ids[first::table_count])


def seat_late(tournament: Tournament, player_id: str, context: Context) -> None:
    table = _shortest(tournament.open_tables(), context)
    if table.size < tournament.state.chairs:
        seating.seat(tournament, player_id, table.number)
    else:
        seating.open_table(tournament, [player_id])


def count_hand(tournament: Tournament, hand: FinishedHand) -> None:
    for seat in hand.settle.seats:
        entry = tournament.entries[seat.player_id]
        stack_cents = entry.stack_cents + seat.payout_cents
        tournament.put(replace(entry, stack_cents=stack_cents, began_with_cents=entry.stack_cents))


def advance(tournament: Tournament, context: Context) -> bool:
    """Returns whether the tournament is over."""
    if not _awaits_other_tables(tournament):
        knock_out(tournament)
    if tournament.level >= tournament.terms.knockout.late_entry_levels or _to_go(tournament) <= 1:
        tournament.state.entry_closed = True
    if tournament.counts[Status.IN] <= 1 or _only_bots_are_left(tournament):
        return True
    _break_tables(tournament, context)
    _balance(tournament, context)
    if tournament.may_deal:
        _deal(tournament)
    return False


def is_hand_for_hand(tournament: Tournament) -> bool:
    return _to_go(tournament) == 1 and len(tournament.open_tables()) > 1


def knock_out(tournament: Tournament) -> None:
    """Those with no chips go out together, as if in one hand."""
    waiting = (entry for table in _waiting(tournament) for entry in tournament.players_at(table))
    losers = sorted((e for e in waiting if not e.stack_cents), key=lambda e: e.began_with_cents)
    for _, tied in groupby(losers, key=lambda entry: entry.began_with_cents):
        tournament.state.last_exit += 1
        for entry in tied:
            if entry.status is Status.IN:
                tournament.put(replace(entry, status=Status.OUT, exit=tournament.state.last_exit))
            seating.unseat(tournament, entry.player_id)


def _to_go(tournament: Tournament) -> int:
    """How many more must go out before everybody left is paid."""
    return tournament.counts[Status.IN] - prizes.paid_places(tournament.entrant_count)


def _awaits_other_tables(tournament: Tournament) -> bool:
    return is_hand_for_hand(tournament) and any(t.is_dealing for t in tournament.open_tables())


def _only_bots_are_left(tournament: Tournament) -> bool:
    return tournament.terms.fill_with_bots and all(
        entry.bot_name for entry in tournament.entries if entry.status is Status.IN
    )


def _waiting(tournament: Tournament) -> list[Table]:
    return [table for table in tournament.open_tables() if not table.is_dealing]


def _givers(tournament: Tournament) -> list[Table]:
    """Hand for hand, somebody with no chips keeps their chair until every table has finished."""
    return [
        table
        for table in _waiting(tournament)
        if all(entry.stack_cents for entry in tournament.players_at(table))
    ]


def _break_tables(tournament: Tournament, context: Context) -> None:
    needed = tournament.tables_needed(sum(table.size for table in tournament.open_tables()))
    while len(tournament.open_tables()) > needed and (givers := _givers(tournament)):
        broken = _shortest(givers, context)
        for player_id in context.random.sample(broken.player_ids, broken.size):
            others = [table for table in tournament.open_tables() if table.number != broken.number]
            _move(tournament, player_id, _shortest(others, context))
        seating.close(tournament, broken.number)


def _balance(tournament: Tournament, context: Context) -> None:
    while True:
        tables = tournament.open_tables()
        fewest, most = _size_range(tables)
        if most - fewest <= 1:
            return
        fullest = (table for table in _givers(tournament) if table.size == most)
        if not (players := [entry for table in fullest for entry in tournament.players_at(table)]):
            return
        mover = min(players, key=lambda entry: (entry.moves, context.random.random()))
        _move(tournament, mover.player_id, _shortest(tables, context))


def _deal(tournament: Tournament) -> None:
    """A table that is out of balance waits for a full one to finish its hand."""
    tables = tournament.open_tables()
    ready = [table for table in tables if seating.is_ready(tournament, table)]
    if is_hand_for_hand(tournament) and len(ready) < len(tables):
        return
    fewest, most = _size_range(tables)
    for table in ready:
        if table.size > 1 and most - 1 <= table.size <= fewest + 1:
            seating.deal(tournament, table)


def _move(tournament: Tournament, player_id: str, to: Table) -> None:
    seating.unseat(tournament, player_id)
    seating.seat(tournament, player_id, to.number)
    entry = tournament.entries[player_id]
    tournament.put(replace(entry, moves=entry.moves + 1))


def _size_range(tables: list[Table]) -> tuple[int, int]:
    sizes = {table.size for table in tables}
    return min(sizes), max(sizes)


def _shortest(tables: list[Table], context: Context) -> Table:
    fewest, _ = _size_range(tables)
    return context.random.choice([table for table in tables if table.size == fewest])

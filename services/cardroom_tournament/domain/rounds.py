"""Rounds: everybody plays every hand, at new tables each round."""

from dataclasses import replace

from cardroom_proto.internal.v1.table_host_pb2 import FinishedHand
from cardroom_tournament.domain import pairing, places, seating
from cardroom_tournament.domain.facts import Context
from cardroom_tournament.domain.tournament import Status, Table, Tournament


def start(tournament: Tournament, context: Context) -> None:
    tournament.state.entry_closed = True
    _start_round(tournament, context)


def count_hand(tournament: Tournament, table: Table, hand: FinishedHand) -> None:
    tournament.put(replace(table, hands_left=table.hands_left - 1))
    most_points = max(seat.points for seat in hand.settle.seats)
    for seat in hand.settle.seats:
        if seat.player_id not in table.player_ids:
            continue  # a bot in a spare chair
        entry = tournament.entries[seat.player_id]
        if tournament.state.has_bets:
            gain = 100 * seat.points
        else:
            gain = 100 * seat.payout_cents // hand.settle.stake_cents
        won = seat.points == most_points > 0
        tournament.put(replace(entry, score=entry.score + gain, hands_won=entry.hands_won + won))


def advance(tournament: Tournament, context: Context) -> bool:
    """Returns whether the tournament is over."""
    state = tournament.state
    if not tournament.counts[Status.IN]:
        return True
    if not any(table.hands_left for table in tournament.open_tables()):
        if state.round == tournament.terms.rounds.round_count:
            return True
        if state.break_ends_ms is None:
            state.break_ends_ms = state.clock_ms + state.break_ms
        if tournament.may_deal and state.clock_ms >= state.break_ends_ms:
            _start_round(tournament, context)
    if tournament.may_deal:
        for table in tournament.open_tables():
            if table.hands_left and seating.is_ready(tournament, table):
                seating.deal(tournament, table)
    return False


def _start_round(tournament: Tournament, context: Context) -> None:
    state = tournament.state
    state.round, state.break_ends_ms = state.round + 1, None
    for table in tournament.open_tables():
        seating.close(tournament, table.number)
    entrants = tournament.entrants()
    context.random.shuffle(entrants)  # which draws the first round, and settles equal scores
    entrants.sort(key=places.merit, reverse=True)
    for group in pairing.group(entrants, state.chairs):
        context.random.shuffle(group)
        numbers = {entry.number for entry in group}
        for entry in group:
            met = {*entry.met, *numbers} - {entry.number}
            tournament.put(replace(entry, met=tuple(sorted(met))))
        seating.open_table(
            tournament,
            [entry.player_id for entry in group],
            bot_count=state.chairs - len(group),
            hands_left=tournament.terms.rounds.hands_per_round,
        )

"""Holds a tournament's places to its hands, and the players' statements to its places."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from cardroom_games import registry
from cardroom_loadtest.chaos.evidence import Evidence
from cardroom_loadtest.chaos.history import History
from cardroom_proto.v1 import wallet_pb2
from cardroom_proto.v1.tournament_pb2 import (
    TOURNAMENT_STATUS_FINISHED,
    Tournament,
    TournamentEntry,
    TournamentStatus,
)

_PAID_PERCENT = 15


def mispaid_tournaments(history: History, evidence: Evidence) -> Iterator[str]:
    for tournament_id, entrant_ids in history.entrants.items():
        tournament, standings = evidence.tournaments[tournament_id]
        fault = (
            _pool_fault(tournament, standings, entrant_ids)
            or _order_fault(tournament, standings, evidence)
            or _share_fault(tournament, standings)
            or _statement_fault(tournament, standings, evidence)
        )
        if fault:
            yield f"Tournament {tournament_id} {fault}."


def _pool_fault(
    tournament: Tournament, standings: Sequence[TournamentEntry], entrant_ids: set[str]
) -> str | None:
    if tournament.status != TOURNAMENT_STATUS_FINISHED:
        return f"did not finish: it is {TournamentStatus.Name(tournament.status)}"
    if (placed := sorted(each.player.player_id for each in standings)) != sorted(entrant_ids):
        return f"was entered by {sorted(entrant_ids)}, but placed {placed}"
    terms, prizes_cents = tournament.terms, list(tournament.prizes_cents)
    pool_cents = terms.fee_cents * len(placed) + terms.added_cents
    paid_places = math.ceil(len(placed) * _PAID_PERCENT / 100)
    if (sum(prizes_cents), len(prizes_cents)) != (pool_cents, paid_places):
        return f"has {pool_cents} cents for {paid_places} places, but offers {prizes_cents}"
    return None


def _order_fault(
    tournament: Tournament, standings: Sequence[TournamentEntry], evidence: Evidence
) -> str | None:
    """In either format, nobody is placed above a player who won more in the hands."""
    by_points = registry.get(tournament.terms.game).betting is not None
    won: Counter[str] = Counter()
    for hand in evidence.hands.values():
        for seat in hand.seats if hand.tournament_id == tournament.id else ():
            won[seat.player.player_id] += seat.points if by_points else seat.payout_cents
    for better, worse in pairwise(standings):
        better_won, worse_won = won[better.player.player_id], won[worse.player.player_id]
        if better_won < worse_won or (better.place == worse.place and better_won != worse_won):
            return (
                f"gave places {better.place} and {worse.place} to players who won "
                f"{better_won} and {worse_won} in its hands"
            )
    return None


def _share_fault(tournament: Tournament, standings: Sequence[TournamentEntry]) -> str | None:
    """Those who tie share the prizes of the places that they cover, to within a cent."""
    above = 0
    for place, tied in groupby(standings, lambda entry: entry.place):
        shares = [entry.prize_cents for entry in tied]
        due_cents = sum(tournament.prizes_cents[above : above + len(shares)])
        if place != above + 1:
            return f"has place {place} after {above} players"
        if sum(shares) != due_cents or max(shares) - min(shares) > 1:
            return f"owes {due_cents} cents to place {place}, but awarded {shares}"
        above += len(shares)
    return None


def _statement_fault(
    tournament: Tournament, standings: Sequence[TournamentEntry], evidence: Evidence
) -> str | None:
    for entry in standings:
        player_id, prizes_cents, fees_cents = entry.player.player_id, [], 0
        for line in evidence.wallets[player_id].statement:
            if line.tournament_id != tournament.id:
                continue
            if line.kind == wallet_pb2.STATEMENT_LINE_KIND_PRIZE:
                prizes_cents.append(line.change_cents)
            else:
                fees_cents -= line.change_cents
        if prizes_cents != ([entry.prize_cents] if entry.prize_cents else []):
            return f"owed {player_id} {entry.prize_cents} cents, but paid {prizes_cents}"
        if fees_cents != tournament.terms.fee_cents:
            return f"costs {tournament.terms.fee_cents} cents, but took {fees_cents} of {player_id}"
    return None

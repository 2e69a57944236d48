"""What one ranked hand does to the people who played it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from cardroom_games import registry
from cardroom_games.interface import STAKES_CENTS, Game
from cardroom_leaderboard.counting.aggregate import ALL_GAMES, ESTABLISHED, Column
from cardroom_leaderboard.counting.allowances import (
    Allowance,
    Winnings,
    admit,
    count_from_opponent,
    is_owed_by,
)
from cardroom_leaderboard.counting.periods import Moment
from cardroom_leaderboard.counting.players import GameRecord, Player, Rating
from cardroom_leaderboard.counting.ratings import NEWCOMER, meeting_weight, skills_after
from cardroom_leaderboard.counting.terms import Terms
from cardroom_proto.internal.v1.ledger_pb2 import LedgerEvent
from cardroom_room.players.lifetime_score import score_gains

# Until a room has so many proven players, new accounts must be able to prove each other.
FOUNDING_PLAYERS = 100

Entries = list[tuple[Column, int]]


@dataclass(slots=True)
class Person:
    seat: int
    number: int
    player: Player
    # By the other people's seats, how much a result against them counts.
    weights: dict[int, float] = field(default_factory=dict)
    in_game: Entries = field(default_factory=list)  # for the game's own boards
    overall: Entries = field(default_factory=list)


# How much counts of an amount that was won from a person.
Discount = Callable[[Person, int], int]


def count_hand(
    event: LedgerEvent, people: Sequence[Person], moment: Moment, at_s: int, proven_count: int
) -> None:
    """Changes the players, and fills in their entries. Any other seat is taken for a bot's."""
    hand = _Hand(event, people, moment)
    is_contest = len(people) > 1 and not event.against_house
    for person in people:
        hand.record(person)
        if is_contest:
            hand.meet_opponents(person)
            hand.add_to_probation(person, at_s, is_young_room=proven_count < FOUNDING_PLAYERS)
        hand.credit(person)
    if is_contest:
        hand.rate(at_s)


class _Hand:
    def __init__(self, event: LedgerEvent, people: Sequence[Person], moment: Moment) -> None:
        self._event = event
        self._game = event.hand.game
        self._people = {person.seat: person for person in people}
        self._day, self._terms = moment.day_number, moment.terms
        # A plug-in game may have been removed since its hands were played.
        self._facts = registry.get(self._game) if self._game in registry.names() else Game
        self._points = [seat.points for seat in event.hand.seats]
        self._payouts_cents = [seat.payout_cents for seat in event.hand.seats]
        self._scores = score_gains(event.hand, against_house=event.against_house)
        par = 0 if event.against_house else round(100 * sum(self._points) / len(self._points))
        self._hundredths = [100 * points - par for points in self._points]

    def record(self, person: Person) -> None:
        record = person.player.games.setdefault(self._game, GameRecord())
        record.add_hand(self._points[person.seat], self._payouts_cents[person.seat])

    def meet_opponents(self, person: Person) -> None:
        for seat, other in self._people.items():
            if other is not person:
                meetings = person.player.meet(other.number, self._day)
                person.weights[seat] = meeting_weight(meetings.count, self._terms.full_meetings)

    def add_to_probation(self, person: Person, at_s: int, *, is_young_room: bool) -> None:
        if (probation := person.player.probation) is not None:
            others = (other for other in self._people.values() if other is not person)
            if witnesses := [o.number for o in others if is_young_room or not o.player.probation]:
                probation.add_hand(witnesses, self._day, at_s, self._terms)

    def credit(self, person: Person) -> None:
        player, day, game = person.player, self._day, self._game

        def by_meetings(other: Person, amount: int) -> int:
            return round(amount * person.weights[other.seat])

        def by_net(other: Person, cents: int) -> int:
            meetings = player.meetings[other.number]
            return count_from_opponent(meetings, cents, self._terms.opponent_allowance_cents)

        chips = self._won(person, self._payouts_cents, by_net)
        points = self._won(person, self._hundredths, by_meetings)
        score = self._split(self._scores[person.seat], self._others(person), by_meetings)
        of_chips, of_points, of_score = _allowances(self._terms, self._facts.points_per_stake)
        overall = [(Column.CHIPS_CENTS, chips, of_chips)]
        in_game = [(Column.POINTS_HUNDREDTHS, points, of_points)]
        if len(self._people) == len(self._points):
            overall.append((Column.PEOPLE_CHIPS_CENTS, chips, of_chips))
            in_game.append((Column.PEOPLE_POINTS_HUNDREDTHS, points, of_points))
        for column, won, allowance in (*in_game, *overall):
            person.in_game.append((column, admit(player, day, game, column, won, allowance)))
        for column, won, allowance in (*overall, (Column.SCORE, score, of_score)):
            person.overall.append((column, admit(player, day, ALL_GAMES, column, won, allowance)))
        if player.held_back:
            for other in self._people.values():
                if other.player.probation is not None and is_owed_by(player, other.number):
                    other.player.probation.creditors.add(person.number)

    def rate(self, at_s: int) -> None:
        people = list(self._people.values())
        ratings = []
        for person in people:
            record = person.player.games[self._game]
            record.rating = record.rating or Rating()
            ratings.append(record.rating)
        if not all(rating.is_established for rating in ratings):
            self._rate_against_everyone(people, ratings)
        if any(person.player.probation is None for person in people):
            self._rate_against_proven(people, ratings)
        for person, rating in zip(people, ratings, strict=True):
            rating.add_to_history(at_s)
            value = rating.shown.rating() + ESTABLISHED * rating.is_established
            person.in_game.append((Column.RATING, value))

    def _rate_against_everyone(self, people: list[Person], ratings: list[Rating]) -> None:
        after = skills_after(
            [rating.shown for rating in ratings],
            [self._hundredths[person.seat] for person in people],
            [self._weights_within_allowance(person, people) for person in people],
            100 * self._facts.luck_points,
        )
        for rating, skill in zip(ratings, after, strict=True):
            if not rating.is_established:
                rating.provisional = skill

    def _weights_within_allowance(self, person: Person, people: list[Person]) -> list[float]:
        """Points that don't reach the board don't move a provisional rating either."""
        won = self._hundredths[person.seat]
        counted = dict(person.in_game)[Column.POINTS_HUNDREDTHS] / won if won else 1
        return [min(person.weights.get(other.seat, 0), counted) for other in people]

    def _rate_against_proven(self, people: list[Person], ratings: list[Rating]) -> None:
        proven = {p.seat: p.number for p in people if p.player.probation is None}
        after = skills_after(
            [rating.proven or NEWCOMER for rating in ratings],
            [self._hundredths[person.seat] for person in people],
            [[p.weights.get(q.seat, 0) * (q.seat in proven) for q in people] for p in people],
            100 * self._facts.luck_points,
        )
        for person, rating, skill in zip(people, ratings, after, strict=True):
            rating.proven = skill
            opponents = [number for number in proven.values() if number != person.number]
            rating.meet_proven(opponents, self._terms)

    def _won(self, person: Person, amounts: list[int], discount: Discount) -> Winnings:
        """A winner takes from the losers in proportion to their losses, and the other way about."""
        own = amounts[person.seat]
        other_side = [
            (seat, abs(theirs)) for seat, theirs in enumerate(amounts) if theirs * own < 0
        ]
        return self._split(own, other_side, discount)

    def _others(self, person: Person) -> list[tuple[int, int]]:
        return [(seat, 1) for seat in range(len(self._points)) if seat != person.seat]

    def _split(self, amount: int, parts: list[tuple[int, int]], discount: Discount) -> Winnings:
        """Shares an amount among seats in proportion to their parts, with nothing lost."""
        if self._event.against_house or not parts:
            return Winnings(amount)
        free, from_bots, from_unproven = 0, 0, []
        parts_left = sum(part for _, part in parts)
        for seat, part in parts:
            share = round(amount * part / parts_left)
            amount, parts_left = amount - share, parts_left - part
            if (other := self._people.get(seat)) is None:
                from_bots += share
            elif other.player.probation is None:
                free += discount(other, share)
            else:
                from_unproven.append((other.number, discount(other, share)))
        return Winnings(free, from_bots, from_unproven)


def _allowances(terms: Terms, points_per_stake: float) -> tuple[Allowance, Allowance, Allowance]:
    """Of chips; of the points that would win those at the lowest stake; and a score for each."""
    unproven, bots = terms.unproven_allowance_cents, terms.bot_allowance_cents
    hundredths_per_cent = 100 * points_per_stake / STAKES_CENTS[0]
    return (
        Allowance(unproven, bots),
        Allowance(round(unproven * hundredths_per_cent), round(bots * hundredths_per_cent)),
        Allowance(unproven // 100, bots // 100),
    )

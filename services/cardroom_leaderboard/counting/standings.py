"""Every player's values, as a function of the ledger's feed up to some number."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cardroom_leaderboard.counting.aggregate import ALL_GAMES, PRIZES, Aggregate, AggregateKey
from cardroom_leaderboard.counting.allowances import release
from cardroom_leaderboard.counting.hands import Person, count_hand
from cardroom_leaderboard.counting.periods import Calendar, Moment, Period
from cardroom_leaderboard.counting.players import Roster
from cardroom_leaderboard.counting.prizes import count_prizes
from cardroom_proto.internal.v1.ledger_pb2 import CloseEscrow, LedgerEvent
from cardroom_room.players.ids import realm_of

# A period's hands are taken to be paid once a hand that ended this long after it has been paid. The
# ledger's being down freezes nothing, since it stops the later hands too.
PAYMENT_GRACE_MS = 15 * 60_000
# Or, if nobody plays, once the ledger's clock is this far past its end.
QUIET_GRACE_MS = 6 * 3_600_000


@dataclass(slots=True)
class Plan:
    """All but the feed that decides the standings. Each rebuild has a generation of its own."""

    calendar: Calendar
    generation: int = 0
    # By realm: its hands up to this number in the ledger's feed don't count.
    forgotten_through: Mapping[str, int] = field(default_factory=dict)
    annulled: frozenset[str] = frozenset()


@dataclass(slots=True)
class Standings:
    plan: Plan
    last_number: int = 0
    first_hand_ms: int = 0
    latest_hand_ms: int = 0
    frozen_through_ms: int = 0  # no period that ends by then takes another hand
    proven_counts: dict[str, int] = field(default_factory=dict)  # by realm
    roster: Roster = field(default_factory=Roster)
    aggregates: dict[AggregateKey, Aggregate] = field(
        default_factory=dict
    )  # frozen ones only until saved
    # Hands that were counted and then annulled, with the numbers of those events.
    wrongly_counted: dict[str, int] = field(default_factory=dict)

    def apply(self, number: int, event: LedgerEvent) -> None:
        """Passes over any event but the next, so one that is delivered again changes nothing."""
        if number != self.last_number + 1:
            return
        self.last_number = number
        self._freeze_through(event.booked_at_ms - QUIET_GRACE_MS)
        hand = event.hand
        if (annulled_id := event.annulled_hand.hand_id) and annulled_id not in self.plan.annulled:
            self.wrongly_counted[annulled_id] = number
        if event.closed_escrow.ranked:
            self._count_prizes(event.closed_escrow, self._time_of(event.booked_at_ms))
        if not hand.ranked or hand.voided:
            return
        # An annulled hand moves the time on too, so that every other hand stays in its period.
        at_ms = self._time_of(min(hand.ended_at_ms, event.booked_at_ms))
        if hand.hand_id not in self.plan.annulled:
            for realm in sorted({realm_of(seat.player_id) for seat in hand.seats if not seat.bot}):
                if number > self.plan.forgotten_through.get(realm, 0):
                    self._count(event, at_ms, realm)

    def is_frozen(self, key: AggregateKey) -> bool:
        calendar = self.plan.calendar
        period = calendar.named(key.kind, key.period_id) if key.period_id else None
        return period is not None and period.ends_at_ms <= self.frozen_through_ms

    def _freeze_through(self, at_ms: int) -> None:
        self.frozen_through_ms = max(self.frozen_through_ms, at_ms)

    def _time_of(self, ended_at_ms: int) -> int:
        """A hand that is paid too late for its own periods counts in the first that are open."""
        self._freeze_through(ended_at_ms - PAYMENT_GRACE_MS)
        periods = self.plan.calendar.moment(ended_at_ms).periods
        is_late = any(period.ends_at_ms <= self.frozen_through_ms for period in periods)
        at_ms = self.frozen_through_ms if is_late else ended_at_ms
        self.first_hand_ms = min(self.first_hand_ms or at_ms, at_ms)
        self.latest_hand_ms = max(self.latest_hand_ms, at_ms)
        return at_ms

    def _count(self, event: LedgerEvent, at_ms: int, realm: str) -> None:
        """If realms ever share a hand, the players of each are as bots to the other's."""
        roster, people = self.roster, []
        for index, seat in enumerate(event.hand.seats):
            if not seat.bot and realm_of(seat.player_id) == realm:
                number = roster.add(seat.player_id)
                people.append(Person(index, number, roster[number]))
        moment = self.plan.calendar.moment(at_ms)
        count_hand(event, people, moment, at_ms // 1000, self.proven_counts.get(realm, 0))
        for period in moment.periods:
            in_game, overall = (
                self._aggregate(period, event.hand.game),
                self._aggregate(period, ALL_GAMES),
            )
            for person in people:
                in_game.record(person.number, person.in_game)
                overall.record(person.number, person.overall)
        debts = []
        for person in people:
            probation = person.player.probation
            if probation is not None and probation.is_served(at_ms // 1000, moment.terms):
                person.player.probation = None
                self.proven_counts[realm] = self.proven_counts.get(realm, 0) + 1
                debts += [(creditor, person.number) for creditor in probation.creditors]
        self._put_back(people, moment)
        for creditor, source in debts:
            self._release(creditor, source, moment)

    def _count_prizes(self, closing: CloseEscrow, at_ms: int) -> None:
        people = []
        for index, entrant in enumerate(closing.entrants):
            if self.last_number > self.plan.forgotten_through.get(realm_of(entrant.player_id), 0):
                number = self.roster.add(entrant.player_id)
                people.append(Person(index, number, self.roster[number]))
        moment = self.plan.calendar.moment(at_ms)
        count_prizes(closing, people, moment)
        for person in people:
            for period in moment.periods if person.overall else ():
                self._aggregate(period, PRIZES).record(person.number, person.overall)
        self._put_back(people, moment)

    def _put_back(self, people: list[Person], moment: Moment) -> None:
        first_open_day = moment.day_number - (moment.day_started_at_ms > self.frozen_through_ms)
        for person in people:
            takings = person.player.takings
            for day in [day for day in takings if day < first_open_day]:
                del takings[day]
            self.roster[person.number] = person.player

    def _release(self, creditor: int, source: int, moment: Moment) -> None:
        player = self.roster[creditor]
        for game, column, amount in release(player, source):
            for period in moment.periods:
                self._aggregate(period, game).record(creditor, [(column, amount)])
        self.roster[creditor] = player

    def _aggregate(self, period: Period, game: str) -> Aggregate:
        key = AggregateKey(period.kind, period.period_id, game)
        if (aggregate := self.aggregates.get(key)) is None:
            aggregate = self.aggregates[key] = Aggregate(game)
        return aggregate

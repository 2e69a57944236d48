"""One write transaction: any number of steps, whose changes are then stored together."""

import hashlib
from dataclasses import dataclass, field, replace
from random import Random, SystemRandom
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from cardroom_games import registry
from cardroom_proto.internal.v1.feed_pb2 import FeedPage
from cardroom_proto.operator.v1.events_pb2 import Event
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import tournament_pb2 as pb
from cardroom_runtime.feeds import feed
from cardroom_runtime.sql.database import database_now_ms
from cardroom_tournament.domain import clock, inputs, views
from cardroom_tournament.domain.facts import Fact, FactKind
from cardroom_tournament.domain.series import Series, next_terms
from cardroom_tournament.domain.step import step
from cardroom_tournament.domain.tournament import Call, Phase, State, Status, Tournament
from cardroom_tournament.settings import TournamentSettings
from cardroom_tournament.store import queries, records, series, standings
from cardroom_tournament.store.events import events_of
from cardroom_tournament.store.schema import tournaments

# A call that is unanswered for this long may have died with another replica, or with this one.
OVERDUE_CALL_MS = 1_500


@dataclass(frozen=True, slots=True)
class Change:
    """What a transaction did to one tournament, and so what must follow its commit."""

    view: pb.Tournament
    is_visible: bool  # followers would see a difference
    facts: list[Fact]
    entries: list[pb.TournamentEntry]  # news for their players
    calls: list[Call]
    room_for_table_ids: list[str]
    due_in_ms: int | None


@dataclass(slots=True)
class _Draft:
    """A tournament that the transaction has read, and how it was then."""

    tournament: Tournament
    state: State
    level: int
    ready_calls: set[int]
    facts: list[Fact] = field(default_factory=list)


class Transaction:
    def __init__(
        self,
        sql: sa.Connection,
        settings: TournamentSettings,
        known: dict[str, Tournament],
        *,
        now_ms: int | None = None,
        random: Random | None = None,
    ) -> None:
        """It takes what it reads out of `known`, so a failed commit leaves nothing untrue there."""
        feed.feed_head(sql, lock=True)  # replicas take turns
        self.sql = sql
        self.settings = settings
        self.now_ms = now_ms or database_now_ms(sql)
        self._known = known
        self._drafts: dict[str, _Draft] = {}
        self._events: list[Event] = []
        self._random = random or SystemRandom()

    def get(self, tournament_id: str) -> Tournament:
        if tournament_id not in self._drafts:
            self._draft(records.load(self.sql, tournament_id, self._known.pop(tournament_id, None)))
        return self._drafts[tournament_id].tournament

    def apply(self, tournament_id: str, input: inputs.Input) -> Tournament:
        tournament = self.get(tournament_id)
        was_open = tournament.state.phase is Phase.OPEN
        self._report(tournament, step(tournament, input, self.now_ms, self._random))
        has_left = was_open and tournament.state.phase is not Phase.OPEN
        if has_left and (its := series.get(self.sql, tournament.state.series_id)):
            self.open_next(its, tournament.terms.starts_at_ms)
        return tournament

    def playing_in(self, player_id: str) -> set[str]:
        """The ids of the player's tournaments, counting entries that are not yet stored."""
        drafts = (draft.tournament for draft in self._drafts.values())
        unsaved = {each.id for each in drafts if player_id in each.entries.unsaved}
        return queries.playing_in(self.sql, player_id) | unsaved

    def made_before(self, origin: str, asked: pb.TournamentTerms) -> str | None:
        """The id of the tournament that this idempotency key has made, if it has."""
        query = sa.select(tournaments.c.id, tournaments.c.asked)
        row = self.sql.execute(query.where(tournaments.c.origin == origin)).first()
        if row is not None and row.asked != fingerprint(asked):
            problem = "This idempotency key was used to ask for another tournament."
            raise Refusal(Reason.KEY_REUSED, problem)
        return None if row is None else str(row.id)

    def create(
        self,
        terms: pb.TournamentTerms,
        *,
        realm: str,
        maker_id: str = "",
        series_id: str = "",
        origin: str = "",
        asked: pb.TournamentTerms | None = None,
    ) -> str:
        game = registry.get(terms.game)
        state = State(
            realm=realm,
            chairs=game.usual_seats,
            has_bets=game.betting is not None,
            prize_shares=self.settings.prize_shares,
            break_ms=self.settings.tournament_break_ms,
            created_at_ms=self.now_ms,
            maker_id=maker_id,
            series_id=series_id,
        )
        # Random, since it is a private one's invitation, and must not come again after a restore.
        tournament = Tournament(self._random.randbytes(12).hex(), terms, state)
        records.insert(self.sql, tournament, origin or tournament.id, fingerprint(asked or terms))
        self._draft(tournament)
        self._report(tournament, [Fact(FactKind.CREATED)])
        return tournament.id

    def open_next(self, its: Series, after_ms: int = 0) -> None:
        zone = ZoneInfo(self.settings.time_zone)
        terms = next_terms(its.terms, max(after_ms, self.now_ms), zone)
        if terms is None or terms.game not in self.settings.games:
            return
        # One that is held only once is not made again after the operator has cancelled it.
        is_once = terms.starts_at_ms and not terms.repeat_minutes
        origin = f"{its.id}:{fingerprint(terms)}" if is_once else ""
        if not (origin and self.made_before(origin, terms)):
            self.create(terms, realm=its.realm, series_id=its.id, origin=origin)

    def finish(self) -> tuple[list[Change], FeedPage]:
        changes = [self._save(draft) for draft in self._drafts.values() if _has_changed(draft)]
        return changes, feed.append(self.sql, [(None, event) for event in self._events])

    def remember(self) -> None:
        """Call it after the commit."""
        for tournament in (draft.tournament for draft in self._drafts.values()):
            if not tournament.has_ended or len(tournament.calls):
                self._known[tournament.id] = tournament

    def _draft(self, tournament: Tournament) -> None:
        ready = {call.number for call in tournament.ready_calls()}
        draft = _Draft(tournament, replace(tournament.state), _level(tournament), ready)
        self._drafts[tournament.id] = draft

    def _report(self, tournament: Tournament, facts: list[Fact]) -> None:
        self._drafts[tournament.id].facts += facts
        for fact in facts:
            self._events += events_of(tournament, fact, self.now_ms)

    def _save(self, draft: _Draft) -> Change:
        tournament, now_ms = draft.tournament, self.now_ms
        tournament.revision += 1
        view = views.tournament_view(tournament)
        due_at_ms = clock.next_tick_ms(tournament, now_ms)
        records.save(self.sql, tournament, view, due_at_ms)
        views.bring_forward(view, now_ms)
        has_ticked = tournament.state.ticked_at_ms != draft.state.ticked_at_ms
        needs_room = has_ticked and clock.needs_room(tournament, now_ms)
        table_count = tournament.tables_needed(tournament.entrant_count) if needs_room else 0
        change = Change(
            view,
            is_visible=bool(draft.facts or tournament.entries.unsaved)
            or draft.level != _level(tournament),
            facts=draft.facts,
            entries=self._news(tournament, view),
            calls=[
                call
                for call in tournament.ready_calls()
                if call.number not in draft.ready_calls
                or (has_ticked and abs(now_ms - call.made_at_ms) > OVERDUE_CALL_MS)
            ],
            room_for_table_ids=[tournament.table_id(n + 1) for n in range(table_count)],
            due_in_ms=None if due_at_ms is None else due_at_ms - now_ms,
        )
        tournament.mark_saved()
        return change

    def _news(self, tournament: Tournament, view: pb.Tournament) -> list[pb.TournamentEntry]:
        news = []
        for player_id, old in tournament.entries.unsaved.items():
            if views.is_news(old, entry := tournament.entries[player_id]):
                if entry.status in (Status.OUT, Status.DISQUALIFIED):
                    news.append(standings.with_place(self.sql, view, entry))
                else:
                    news.append(views.entry_view(view, entry))
        return news


def fingerprint(terms: pb.TournamentTerms) -> str:
    return hashlib.sha256(terms.SerializeToString(deterministic=True)).hexdigest()[:32]


def _level(tournament: Tournament) -> int:
    return tournament.level if tournament.is_knockout else 0


def _has_changed(draft: _Draft) -> bool:
    tournament = draft.tournament
    unsaved = tournament.entries.unsaved or tournament.tables.unsaved or tournament.calls.unsaved
    return bool(unsaved or draft.facts) or tournament.state != draft.state

"""Runs tournaments: steps each one in a transaction, and then does what the step asked for."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar, cast

import sqlalchemy as sa
import structlog

from cardroom_proto.internal.v1.feed_pb2 import FeedPage
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1 import errors_pb2
from cardroom_proto.v1.tournament_pb2 import TournamentTerms
from cardroom_room.players.ids import ORDINARY_REALM
from cardroom_room.service import Service
from cardroom_room.tables.hosts import TableHosts
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.batcher import Batcher
from cardroom_runtime.sql.database import Database
from cardroom_tournament.clients.announcer import Announcer
from cardroom_tournament.clients.call_sender import CallSender
from cardroom_tournament.domain import clock, inputs
from cardroom_tournament.domain.series import Series
from cardroom_tournament.domain.terms import resolve
from cardroom_tournament.domain.tournament import Entry, Status, Tournament
from cardroom_tournament.settings import TournamentSettings
from cardroom_tournament.store import queries, series
from cardroom_tournament.store.transaction import Change, Transaction

T = TypeVar("T")
Work = Callable[[Transaction], T]

WINDOW_S = 0.05
FEE_PATIENCE_S = 3.0
MAX_KNOWN = 2_000  # tournaments kept in memory; another is read from the database when it changes

log = structlog.get_logger()


class Director:
    def __init__(
        self, service: Service, settings: TournamentSettings, database: Database, hosts: TableHosts
    ) -> None:
        self.on_change: list[Callable[[Change], None]] = []
        self._service = service
        self._settings = settings
        self._database = database
        self._hosts = hosts
        self._feed = service.open_feed(database)
        self._announcer = Announcer(service)
        self._sender = CallSender(service, hosts, self.tell)
        self._known: dict[str, Tournament] = {}  # only the transaction under way may touch these
        self._work = Batcher("steps", self._commit, waiting_bound=10_000, window_s=WINDOW_S)
        service.spawn(self._work.run())

    async def run(self, work: Work[T]) -> T:
        """Returns once its changes are on disk. Work that comes together shares a commit."""
        [result] = await self._work.submit([work])
        if isinstance(result, Refusal):
            raise result
        return cast(T, result)

    async def apply(self, tournament_id: str, input: inputs.Input) -> None:
        await self.run(lambda transaction: transaction.apply(tournament_id, input))

    async def tell(self, tournament_id: str, input: inputs.Input) -> None:
        """As `apply`, for news that nobody waits on. It raises only if a retry may help."""
        try:
            await self.apply(tournament_id, input)
        except Refusal as refusal:
            if refusal.retryable:
                raise
        except Exception:  # one broken tournament must not stop the others
            log.exception("tournament_step_failed", tournament_id=tournament_id)

    async def define(
        self, asked: TournamentTerms, key: str, *, realm: str = ORDINARY_REALM, maker_id: str = ""
    ) -> str:
        """Make a tournament, which is private if it has a maker. Returns its id."""
        origin, limit = f"{maker_id}/{key}", self._settings.max_tournaments_per_player

        def work(transaction: Transaction) -> str:
            if tournament_id := transaction.made_before(origin, asked):
                return tournament_id
            self._hosts.front_door(asked.game)  # a game may be installed and yet not hosted
            terms = resolve(asked, self._settings.offer, private=bool(maker_id))
            _check_start(terms, transaction.now_ms, private=bool(maker_id))
            if maker_id and queries.live_count_made_by(transaction.sql, maker_id) >= limit:
                raise _limit_reached(
                    f"You have made {limit} tournaments that have not ended.", limit
                )
            series_id = ""
            if not maker_id and (terms.repeat_minutes or not terms.starts_at_ms):
                series_id = secrets.token_hex(12)
                series.put(transaction.sql, Series(series_id, terms, realm))
            return transaction.create(
                terms,
                realm=realm,
                maker_id=maker_id,
                series_id=series_id,
                origin=origin,
                asked=asked,
            )

        return await self.run(work)

    async def end_series(self, tournament_id: str) -> None:
        """No more of this one's series open. One from the settings comes back at the next start."""
        await self.run(lambda t: series.delete(t.sql, t.get(tournament_id).state.series_id))

    async def enter(self, tournament_id: str, player_id: str) -> None:
        """Returns once the fee is paid."""
        limit = self._settings.max_tournaments_per_player

        def begin(transaction: Transaction) -> Entry:
            playing = transaction.playing_in(player_id)
            if len(playing) >= limit and tournament_id not in playing:
                raise _limit_reached(f"You are in {limit} tournaments already.", limit)
            return transaction.apply(tournament_id, inputs.Enter(player_id)).entries[player_id]

        entry = await self.run(begin)
        backoff = Backoff(first_s=0.02, longest_s=0.25)
        with suppress(TimeoutError):
            async with asyncio.timeout(FEE_PATIENCE_S):
                while entry.status is Status.PAYING:
                    await asyncio.sleep(backoff.delay_s())
                    entry = await self.run(lambda t: t.get(tournament_id).entries[player_id])
        if entry.status is Status.PAYING:
            raise Refusal(Reason.UNAVAILABLE, "The ledger has yet to confirm your fee.")
        if entry.refusal:
            raise Refusal.from_message(errors_pb2.Refusal.FromString(entry.refusal))
        if entry.status is Status.GONE:
            raise Refusal(Reason.NOT_ENTERED, "The entry was withdrawn before its fee was paid.")

    async def _commit(self, works: Sequence[Work[object]]) -> list[object]:
        def write(sql: sa.Connection) -> tuple[Transaction, list[object], list[Change], FeedPage]:
            transaction = Transaction(sql, self._settings, self._known)
            results = [_result_of(work, transaction) for work in works]
            return transaction, results, *transaction.finish()

        transaction, results, changes, page = await self._database.write(write)
        transaction.remember()
        while len(self._known) > MAX_KNOWN:
            del self._known[next(iter(self._known))]  # the one that was used longest ago
        self._feed.announce(page)
        for change in changes:
            self._follow_up(change)
        return results

    def _follow_up(self, change: Change) -> None:
        for call in change.calls:
            self._sender.send(change.view.id, call)
        self._announcer.entries_changed(change.entries)
        if change.is_visible:
            self._announcer.tournament_changed(change.view)
        if change.room_for_table_ids:
            self._service.spawn(self._reserve_room(change))
        for listener in self.on_change:
            listener(change)

    async def _reserve_room(self, change: Change) -> None:
        view = change.view
        keep_ms = max(view.terms.starts_at_ms - view.as_of_ms, 0) + clock.RESERVE_EVERY_MS
        with suppress(Refusal):  # the next tick asks again
            await self._hosts.reserve_room(view.id, change.room_for_table_ids, keep_ms)


def _result_of(work: Work[T], transaction: Transaction) -> T | Refusal:
    """Work refuses before it changes anything, so the rest of the batch can go on."""
    try:
        return work(transaction)
    except Refusal as refusal:
        return refusal


def _check_start(terms: TournamentTerms, now_ms: int, *, private: bool) -> None:
    if 0 < terms.starts_at_ms <= now_ms:
        raise invalid("starts_at_ms", "must be in the future")
    if private and terms.starts_at_ms > now_ms + clock.PRIVATE_WAIT_MS:
        raise invalid("starts_at_ms", "must be within 7 days")


def _limit_reached(message: str, limit: int) -> Refusal:
    return Refusal(Reason.LIMIT_REACHED, message, limit=limit, setting="max_tournaments_per_player")

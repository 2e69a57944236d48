"""`cardroom.v1.MatchmakingService`, and the gateways' `PresenceService`."""

import asyncio
import time
from dataclasses import dataclass
from functools import partial

import grpc

from cardroom_games import configs, registry
from cardroom_matchmaking import presence, running_tables, seatings, tickets
from cardroom_matchmaking.matchmaker import Matchmaker
from cardroom_matchmaking.ratings import rating_of
from cardroom_matchmaking.seatings import Seating
from cardroom_matchmaking.store import Store, Transaction
from cardroom_matchmaking.tickets import Wish
from cardroom_proto.internal.v1.matchmaking_pb2 import ReportPresenceRequest, ReportPresenceResponse
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import matchmaking_pb2
from cardroom_proto.v1.matchmaking_pb2 import TICKET_STATUS_WAITING, Ticket
from cardroom_proto.v1.table_pb2 import TableConfig
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.callers import Caller
from cardroom_runtime.fields import check_key
from cardroom_runtime.table_hosts import TableHosts

CANCEL_PATIENCE_S = 3.0


class MatchmakingApi:
    def __init__(
        self, store: Store, matchmaker: Matchmaker, hosts: TableHosts, leaderboard: grpc.aio.Channel
    ) -> None:
        self._store = store
        self._matchmaker = matchmaker
        self._hosts = hosts
        self._leaderboard = leaderboard

    async def create_ticket(
        self, request: matchmaking_pb2.CreateTicketRequest, caller: Caller
    ) -> matchmaking_pb2.CreateTicketResponse:
        key = check_key("idempotency_key", request.idempotency_key)
        wish = self._wish(request, caller)
        rating = await rating_of(self._leaderboard, wish.game, wish.player_id)
        has_chair: dict[str, bool] = {}
        enqueue = partial(_enqueue, wish, key, rating, has_chair)
        while isinstance(outcome := await self._store.write(enqueue), _AskTable):
            table_id = outcome.table_id
            has_chair[table_id] = await self._matchmaker.usher.has_chair(table_id, wish.player_id)
        ticket, seating = outcome
        if seating:
            self._matchmaker.seat(seating)
        return matchmaking_pb2.CreateTicketResponse(ticket=ticket)

    async def get_ticket(
        self, request: matchmaking_pb2.GetTicketRequest, caller: Caller
    ) -> matchmaking_pb2.GetTicketResponse:
        ticket_id = check_key("ticket_id", request.ticket_id)
        ticket = await self._store.read(lambda t: tickets.find(t, caller.player_id, ticket_id))
        return matchmaking_pb2.GetTicketResponse(ticket=ticket)

    async def list_tickets(
        self, _request: matchmaking_pb2.ListTicketsRequest, caller: Caller
    ) -> matchmaking_pb2.ListTicketsResponse:
        waiting = await self._store.read(lambda t: tickets.waiting_of(t, caller.player_id))
        return matchmaking_pb2.ListTicketsResponse(tickets=waiting)

    async def cancel_ticket(
        self, request: matchmaking_pb2.CancelTicketRequest, caller: Caller
    ) -> matchmaking_pb2.CancelTicketResponse:
        ticket_id = check_key("ticket_id", request.ticket_id)
        ticket = await self._store.write(lambda t: tickets.cancel(t, caller.player_id, ticket_id))
        give_up_s = time.monotonic() + CANCEL_PATIENCE_S
        backoff = Backoff(first_s=0.01, longest_s=0.2)
        while ticket.status == TICKET_STATUS_WAITING:
            if time.monotonic() > give_up_s:
                raise Refusal("UNAVAILABLE", "The table has yet to say whether you were seated.")
            await asyncio.sleep(backoff.delay_s())
            ticket = await self._store.read(lambda t: tickets.find(t, caller.player_id, ticket_id))
        return matchmaking_pb2.CancelTicketResponse(ticket=ticket)

    async def report_presence(
        self, request: ReportPresenceRequest, _caller: Caller
    ) -> ReportPresenceResponse:
        waiting_ids = await self._store.read(presence.waiting_ids)
        present_ids = waiting_ids.intersection(request.present_ids)
        gone_ids = waiting_ids.intersection(request.gone_ids)
        if present_ids or gone_ids:
            await self._store.write(lambda t: presence.report(t, present_ids, gone_ids))
            self._matchmaker.wake()
        return ReportPresenceResponse(waiting_ids=waiting_ids)

    def _wish(self, request: matchmaking_pb2.CreateTicketRequest, caller: Caller) -> Wish:
        self._hosts.front_door(request.game)  # a game may be installed and yet not hosted
        config = configs.resolve(TableConfig(game=request.game, stake_cents=request.stake_cents))
        game = registry.get(config.game)
        stack_cents = configs.stack_cents(game, config.stake_cents, request.stack_cents)
        return Wish(
            caller.player_id, game.name, config.stake_cents, stack_cents, request.decline_bots
        )


@dataclass(frozen=True, slots=True)
class _AskTable:
    """No ticket can be made until this table has said whether the player still sits there."""

    table_id: str


def _enqueue(
    wish: Wish, key: str, rating: int, has_chair: dict[str, bool], transaction: Transaction
) -> tuple[Ticket, Seating | None] | _AskTable:
    if ticket := tickets.existing(transaction, wish, key):
        return ticket, None
    table_id = running_tables.last_table_of(transaction, wish.player_id, wish.queue)
    if table_id and table_id not in has_chair:
        return _AskTable(table_id)
    ticket = tickets.create(transaction, wish, key, rating)
    if table_id and has_chair[table_id]:
        return ticket, seatings.begin_return(transaction, ticket.id, wish, table_id)
    return ticket, None

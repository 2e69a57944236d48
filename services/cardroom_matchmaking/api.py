"""`cardroom.v1.MatchmakingService`, and the gateways' `PresenceService`."""

import asyncio
import time

import grpc

from cardroom_games import configs, registry
from cardroom_matchmaking import presence, tickets
from cardroom_matchmaking.admissions import Admissions, Application
from cardroom_matchmaking.funds import lack_of_chips
from cardroom_matchmaking.matchmaker import Matchmaker
from cardroom_matchmaking.ratings import rating_of
from cardroom_matchmaking.running_tables import LastSeat
from cardroom_matchmaking.store import Store
from cardroom_matchmaking.tickets import Wish
from cardroom_proto.internal.v1.matchmaking_pb2 import ReportPresenceRequest, ReportPresenceResponse
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import matchmaking_pb2
from cardroom_proto.v1.matchmaking_pb2 import TICKET_STATUS_WAITING
from cardroom_proto.v1.table_pb2 import TableConfig
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.callers import Caller
from cardroom_runtime.fields import check_key
from cardroom_runtime.table_hosts import TableHosts

CANCEL_PATIENCE_S = 3.0


class MatchmakingApi:
    def __init__(
        self,
        store: Store,
        admissions: Admissions,
        matchmaker: Matchmaker,
        hosts: TableHosts,
        *,
        leaderboard: grpc.aio.Channel,
        ledger: grpc.aio.Channel,
    ) -> None:
        self._store = store
        self._admissions = admissions
        self._matchmaker = matchmaker
        self._hosts = hosts
        self._leaderboard = leaderboard
        self._ledger = ledger

    async def create_ticket(
        self, request: matchmaking_pb2.CreateTicketRequest, caller: Caller
    ) -> matchmaking_pb2.CreateTicketResponse:
        key = check_key("idempotency_key", request.idempotency_key)
        wish = self._wish(request, caller)
        rating, lack = await asyncio.gather(
            rating_of(self._leaderboard, wish.game, wish.player_id),
            lack_of_chips(self._ledger, wish, caller),
        )
        application = Application(wish, key, rating, lack)
        while isinstance(outcome := await self._admissions.apply(application), LastSeat):
            has_chair = await self._matchmaker.usher.has_chair(outcome.table_id, wish.player_id)
            application.has_chair[outcome] = has_chair
        if outcome.seating:
            self._matchmaker.seat(outcome.seating)
        return matchmaking_pb2.CreateTicketResponse(ticket=outcome.ticket)

    async def get_ticket(
        self, request: matchmaking_pb2.GetTicketRequest, caller: Caller
    ) -> matchmaking_pb2.GetTicketResponse:
        ticket_id = check_key("ticket_id", request.ticket_id)
        ticket = await self._store.read(lambda t: tickets.find(t, caller.player_id, ticket_id))
        return matchmaking_pb2.GetTicketResponse(ticket=ticket)

    async def list_tickets(
        self, _request: matchmaking_pb2.ListTicketsRequest, caller: Caller
    ) -> matchmaking_pb2.ListTicketsResponse:
        waiting = await self._store.read(lambda t: tickets.waiting_of(t, [caller.player_id]))
        return matchmaking_pb2.ListTicketsResponse(
            tickets=[each.ticket for each in waiting.values()]
        )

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

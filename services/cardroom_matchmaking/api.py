"""`cardroom.v1.MatchmakingService`, and the gateways' `PresenceService`."""

import asyncio
import time
from collections.abc import Sequence

from cardroom_matchmaking.clients.player_lookup import PlayerLookup
from cardroom_matchmaking.domain.requests import LastSeat, Submission, spec_of
from cardroom_matchmaking.domain.stacks import check_stack
from cardroom_matchmaking.matchmaker import Matchmaker
from cardroom_matchmaking.store import presence, tickets
from cardroom_matchmaking.store.submissions import Outcome, submit
from cardroom_matchmaking.store.transactions import Store
from cardroom_proto.internal.v1.matchmaking_pb2 import ReportPresenceRequest, ReportPresenceResponse
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import matchmaking_pb2
from cardroom_proto.v1.matchmaking_pb2 import TICKET_STATUS_WAITING, Ticket
from cardroom_room.rpc.callers import Caller
from cardroom_room.service import Service
from cardroom_room.tables.hosts import TableHosts
from cardroom_room.text.fields import check_key
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.batcher import Batcher

CANCEL_PATIENCE_S = 3.0
WINDOW_S = 0.1


class MatchmakingApi:
    def __init__(
        self, service: Service, store: Store, matchmaker: Matchmaker, hosts: TableHosts
    ) -> None:
        self._store = store
        self._matchmaker = matchmaker
        self._hosts = hosts
        lookup = PlayerLookup(
            leaderboard=service.channel("leaderboard"),
            ledger=service.channel("ledger"),
            accounts=service.channel("accounts"),
        )
        self._player_lookups = Batcher("screenings", lookup.look_up, window_s=WINDOW_S)
        self._new_tickets = Batcher("admissions", self._submit)
        self._ticket_lookups = Batcher("ticket_lookups", self._find_each, window_s=WINDOW_S)
        for batcher in (self._player_lookups, self._new_tickets, self._ticket_lookups):
            service.spawn(batcher.run())

    async def create_ticket(
        self, request: matchmaking_pb2.CreateTicketRequest, caller: Caller
    ) -> matchmaking_pb2.CreateTicketResponse:
        key = check_key("idempotency_key", request.idempotency_key)
        self._hosts.front_door(request.game)  # a game may be installed and yet not hosted
        spec = spec_of(request, caller.player_id, self._store.settings)
        check_stack(spec, self._store.settings.max_bot_stake_cents)
        [(rating, refusal)] = await self._player_lookups.submit([spec])
        submission = Submission(spec, key, rating, refusal)
        while isinstance(outcome := (await self._new_tickets.submit([submission]))[0], LastSeat):
            has_chair = await self._matchmaker.seater.has_chair(outcome.table_id, spec.player_id)
            submission.has_chair[outcome] = has_chair
        if isinstance(outcome, Refusal):
            raise outcome
        if outcome.seating:
            self._matchmaker.seat(outcome.seating)
        return matchmaking_pb2.CreateTicketResponse(ticket=outcome.ticket)

    async def get_ticket(
        self, request: matchmaking_pb2.GetTicketRequest, caller: Caller
    ) -> matchmaking_pb2.GetTicketResponse:
        ticket_id = check_key("ticket_id", request.ticket_id)
        return matchmaking_pb2.GetTicketResponse(ticket=await self._find(caller, ticket_id))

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
                raise Refusal(
                    Reason.UNAVAILABLE, "The table has yet to say whether you were seated."
                )
            await asyncio.sleep(backoff.delay_s())
            ticket = await self._find(caller, ticket_id)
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

    async def _submit(self, submissions: Sequence[Submission]) -> list[Outcome]:
        return await self._store.write(lambda transaction: submit(transaction, submissions))

    async def _find(self, caller: Caller, ticket_id: str) -> Ticket:
        [found] = await self._ticket_lookups.submit([(caller.player_id, ticket_id)])
        if isinstance(found, Refusal):
            raise found
        return found

    async def _find_each(self, asked: Sequence[tuple[str, str]]) -> list[Ticket | Refusal]:
        return await self._store.read(lambda transaction: tickets.find_each(transaction, asked))

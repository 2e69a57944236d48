"""Quick play."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from cardroom_client.errors import Closed
from cardroom_client.rpc.retries import new_key
from cardroom_client.rpc.stubs import Stubs
from cardroom_client.stream.play_stream import PlayStream
from cardroom_client.table.handle import TableHandle
from cardroom_client.table.router import TableRouter
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import matchmaking_pb2
from cardroom_proto.v1.lobby_pb2 import LeaveTableRequest
from cardroom_proto.v1.matchmaking_pb2 import TICKET_STATUS_WAITING, Ticket

_WITHDRAWAL_DEADLINE_S = 5.0


class Matchmaking:
    def __init__(self, stubs: Stubs, stream: PlayStream, tables: TableRouter) -> None:
        self._stubs = stubs
        self._stream = stream
        self._tables = tables

    async def find_table(
        self,
        game: str,
        *,
        queue: str = "",
        stake_cents: int = 0,
        stack_cents: int = 0,
        decline_bots: bool = False,
        party_id: str = "",
        accept_parties: bool = False,
        on_ticket: Callable[[Ticket], object] = lambda _: None,
    ) -> TableHandle:
        """Queue, wait to be seated, and watch the table. Cancelling the call leaves the queue.

        `queue` is a name from `lobby.queues`, and by default the game's standard queue.
        With `party_id`, it waits until every member of that party has asked for the same.
        `accept_parties` agrees to an unranked table with a party of strangers.
        Raises the ticket's failure, such as NO_MATCH, or `Closed` if another device cancels it.
        """
        await self._stream.open()
        create = partial(
            self.create_ticket,
            game,
            queue=queue,
            stake_cents=stake_cents,
            stack_cents=stack_cents,
            decline_bots=decline_bots,
            party_id=party_id,
            accept_parties=accept_parties,
            idempotency_key=new_key(),
        )
        ticket = Ticket()
        try:
            ticket = await create()
            on_ticket(ticket)
            if ticket.status == TICKET_STATUS_WAITING:
                ticket = await self.wait(ticket.id)
            if ticket.table_id:
                return await self._tables.watch(ticket.table_id)
        except asyncio.CancelledError:
            await self._withdraw(ticket.id, create)
            raise
        if ticket.HasField("failure"):
            raise Refusal.from_message(ticket.failure)
        raise Closed("The ticket was cancelled.")

    async def create_ticket(
        self,
        game: str,
        *,
        queue: str = "",
        stake_cents: int = 0,
        stack_cents: int = 0,
        decline_bots: bool = False,
        party_id: str = "",
        accept_parties: bool = False,
        idempotency_key: str | None = None,
    ) -> Ticket:
        """Join a queue. It opens the play stream first, since nobody without one is seated."""
        await self._stream.open()
        request = matchmaking_pb2.CreateTicketRequest(
            idempotency_key=idempotency_key or new_key(),
            game=game,
            queue=queue,
            stake_cents=stake_cents,
            stack_cents=stack_cents,
            decline_bots=decline_bots,
            party_id=party_id,
            accept_parties=accept_parties,
        )
        return (await self._stubs.matchmaking.CreateTicket(request)).ticket

    async def ticket(self, ticket_id: str) -> Ticket:
        request = matchmaking_pb2.GetTicketRequest(ticket_id=ticket_id)
        return (await self._stubs.matchmaking.GetTicket(request)).ticket

    async def tickets(self) -> list[Ticket]:
        """Your waiting tickets, from any device."""
        request = matchmaking_pb2.ListTicketsRequest()
        return list((await self._stubs.matchmaking.ListTickets(request)).tickets)

    async def cancel(self, ticket_id: str) -> Ticket:
        """Leave the queue. The ticket says whether a match came first."""
        request = matchmaking_pb2.CancelTicketRequest(ticket_id=ticket_id)
        return (await self._stubs.matchmaking.CancelTicket(request)).ticket

    async def wait(self, ticket_id: str, *, timeout_s: float | None = None) -> Ticket:
        """The ticket once it is matched, cancelled or has failed."""
        async with asyncio.timeout(timeout_s):
            async for frame in self._stream.changes("ticket"):
                ticket = await self.ticket(ticket_id) if frame is None else frame.ticket
                if ticket.id == ticket_id and ticket.status != TICKET_STATUS_WAITING:
                    break
        return ticket

    async def _withdraw(self, ticket_id: str, create: Callable[[], Awaitable[Ticket]]) -> None:
        with suppress(Refusal, Closed, TimeoutError):
            async with asyncio.timeout(_WITHDRAWAL_DEADLINE_S):
                # A request that had no answer may yet make a ticket. Its repeat finds that one.
                ticket_id = ticket_id or (await create()).id
                if table_id := (await self.cancel(ticket_id)).table_id:
                    await self._stubs.lobby.LeaveTable(LeaveTableRequest(table_id=table_id))

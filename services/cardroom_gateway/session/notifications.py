"""Passes the services' facts on to the streams that they concern."""

from collections.abc import Iterable

from cardroom_gateway.session.play_stream import PlayStream
from cardroom_gateway.session.streams import Streams
from cardroom_gateway.session.waiting_players import WaitingPlayers
from cardroom_proto.internal.v1.ledger_pb2 import LedgerEvent
from cardroom_proto.internal.v1.lobby_pb2_grpc import TableDirectoryServiceStub
from cardroom_proto.internal.v1.matchmaking_pb2 import TicketChanged
from cardroom_proto.v1 import table_pb2
from cardroom_proto.v1.matchmaking_pb2 import TICKET_STATUS_WAITING
from cardroom_proto.v1.play_pb2 import ServerFrame
from cardroom_room.service import Service
from cardroom_room.tables.facts import is_listed, realm_of_table
from cardroom_room.topology import table_service
from cardroom_runtime.feeds.follower import Batch, Follower


def relay_notifications(
    service: Service, games: Iterable[str], streams: Streams, waiting: WaitingPlayers
) -> None:
    async def balances(batch: Batch[LedgerEvent]) -> None:
        latest = {entry.player_id: entry.balance for e in batch.entries for entry in e.balances}
        for player_id, balance in latest.items():
            _send(streams.by_player.get(player_id, ()), ServerFrame(balance=balance))

    async def tickets(batch: Batch[TicketChanged]) -> None:
        for change in batch.entries:
            _send(streams.by_player.get(change.player_id, ()), ServerFrame(ticket=change.ticket))
            if change.ticket.status == TICKET_STATUS_WAITING:
                waiting.now_waiting(change.player_id)

    async def tables(batch: Batch[table_pb2.Table]) -> None:
        for table in batch.entries:
            streams.presence.seats.hear(table)
            if is_listed(table) and (followers := streams.lobby_followers[table.config.game]):
                realm = realm_of_table(table)
                # A closed table no longer shows its realm, so all of them hear of it.
                for each in list(followers) if realm is None else [realm]:
                    _send(followers.get(each, ()), ServerFrame(lobby_change=table))

    Follower(service, "ledger", LedgerEvent, balances, after=None)
    Follower(service, "matchmaking", TicketChanged, tickets, after=None)
    lobby = TableDirectoryServiceStub(service.channel("lobby"))
    for game in games:
        feed = Follower(service, table_service(game), table_pb2.Table, tables, after=None)
        service.spawn(streams.presence.seats.load(lobby, game, feed))


def _send(receivers: Iterable[PlayStream], frame: ServerFrame) -> None:
    if receivers := list(receivers):  # a copy, as sending may end a stream
        data = frame.SerializeToString()
        for stream in receivers:
            stream.send(data)

"""Who watches a table, and the frames that they get."""

from collections import deque
from typing import NamedTuple

from cardroom_proto.internal.v1.table_host_pb2 import Delivery
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import table_pb2
from cardroom_proto.v1.chat_pb2 import ChatMessage
from cardroom_proto.v1.play_pb2 import Answer, ServerFrame
from cardroom_proto.v1.update_pb2 import TableUpdate
from cardroom_table.core import views
from cardroom_table.core.table import Table
from cardroom_table.link import Client, Link

UPDATES_KEPT = 16
MAX_SPECTATORS = 1_000

_UPDATE_TAG = bytes([ServerFrame.UPDATE_FIELD_NUMBER << 3 | 2])

Deliveries = list[tuple[Link, Delivery]]
Reply = tuple[Client, Answer]


class _Update(NamedTuple):
    """Serialised once. Two sets of a message's fields, one after the other, are one message."""

    sequence: int
    shared: bytes
    own: dict[str, bytes]

    def frame(self, player_id: str) -> bytes:
        body = self.shared + self.own.get(player_id, b"")
        return _UPDATE_TAG + _varint(len(body)) + body


def _varint(number: int) -> bytes:
    digits = bytearray()
    while number >= 0x80:
        digits.append(number & 0x7F | 0x80)
        number >>= 7
    digits.append(number)
    return bytes(digits)


def answer_delivery(client: Client, answer: Answer, update_frame: bytes = b"") -> Delivery:
    frame = ServerFrame(answer=answer).SerializeToString() + update_frame
    return Delivery(connections=[client.connection], frame=frame, command_id=answer.command_id)


class Audience:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.watchers: set[Client] = set()
        self._recent: deque[_Update] = deque(maxlen=UPDATES_KEPT)

    def add(self, client: Client, last_sequence: int) -> Deliveries:
        """The updates that the client has missed, if they are still kept, or else a snapshot."""
        table = self._table
        is_new_spectator = client not in self.watchers and not table.sitting_of(client.player_id)
        if is_new_spectator and len(self.watchers) >= MAX_SPECTATORS:
            raise Refusal("LIMIT_REACHED", "The table has no more room.", limit=MAX_SPECTATORS)
        self.watchers.add(client)
        oldest = self._recent[0].sequence if self._recent else None
        if last_sequence and oldest and oldest - 1 <= last_sequence <= table.state.sequence:
            updates = [update for update in self._recent if update.sequence > last_sequence]
        else:
            updates = [self._snapshot(client.player_id)]
        frames = (update.frame(client.player_id) for update in updates)
        return [(client.link, Delivery(connections=[client.connection], frame=f)) for f in frames]

    def forget_recent(self) -> None:
        """Something changed without an update, so whoever comes back needs a snapshot."""
        self._recent.clear()

    def _snapshot(self, player_id: str) -> _Update:
        table = self._table
        extras = TableUpdate(
            snapshot=True,
            table=views.table_view(table),
            events=table.hand_events,
            result=views.last_result_view(table),
        )
        return self._update(extras, only=player_id)

    def _update(self, extras: TableUpdate, only: str | None = None) -> _Update:
        table = self._table
        awaited = table.awaited()
        shared = views.shared_update(table, awaited).SerializeToString()
        own = {
            sitting.player_id: views.own_update(table, sitting, awaited).SerializeToString()
            for sitting in table.people()
            if sitting.seated and only in (None, sitting.player_id)
        }
        return _Update(table.state.sequence, shared + extras.SerializeToString(), own)

    def publish(self, changed_view: table_pb2.Table | None, reply: Reply | None) -> Deliveries:
        """One frame of the table's latest change for each watcher. The reply rides with its own."""
        table, effects = self._table, self._table.effects
        result = views.last_result_view(table) if effects.finished is not None else None
        update = self._update(TableUpdate(events=effects.events, table=changed_view, result=result))
        self._recent.append(update)
        deliveries: Deliveries = []
        if reply is not None:
            asker, answer = reply
            frame = update.frame(asker.player_id) if asker in self.watchers else b""
            deliveries.append((asker.link, answer_delivery(asker, answer, frame)))
        spectators = []
        for client in self.watchers:
            if reply is not None and client == reply[0]:
                continue
            if client.player_id in update.own:
                frame = update.frame(client.player_id)
                deliveries.append(
                    (client.link, Delivery(connections=[client.connection], frame=frame))
                )
            else:
                spectators.append(client)
        if spectators:
            deliveries += _to_all(spectators, Delivery(frame=update.frame("")))
        return deliveries

    def tell(self, line: ChatMessage, listeners: list[Client]) -> Deliveries:
        return _to_all(listeners, Delivery(frame=ServerFrame(chat=line).SerializeToString()))

    def dismiss(self, notice: Delivery) -> Deliveries:
        deliveries = _to_all(list(self.watchers), notice)
        self.watchers.clear()
        return deliveries


def _to_all(clients: list[Client], template: Delivery) -> Deliveries:
    """One delivery for each gateway, which fans it out."""
    by_link: dict[Link, Delivery] = {}
    for client in clients:
        if client.link not in by_link:
            by_link[client.link] = Delivery()
            by_link[client.link].CopyFrom(template)
        by_link[client.link].connections.append(client.connection)
    return list(by_link.items())

"""Who watches a table, and the frames that they get."""

from collections import deque
from collections.abc import Callable, Container
from copy import copy

from cardroom_proto import encoded
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.chat_pb2 import ChatMessage
from cardroom_proto.v1.play_pb2 import Answer
from cardroom_table.domain.effects import Update
from cardroom_table.host.link import Client, Delivery

UPDATES_KEPT = 8
MAX_SPECTATORS = 1_000

Asker = tuple[Client, str]
"""Who sent a command, and its id."""


def answer_delivery(client: Client, answer: Answer) -> Delivery:
    data = answer.SerializeToString(deterministic=True)  # a refusal has a map
    return client, encoded.ServerFrame(answer=data).data, answer.command_id


def acceptance(asker: Asker, sequence: int, update: encoded.TableUpdate | None = None) -> Delivery:
    client, command_id = asker
    answer = encoded.Answer(command_id=command_id, sequence=sequence)
    return client, encoded.ServerFrame(answer=answer, update=update).data, command_id


class Audience:
    __slots__ = ("_recent", "watchers")

    def __init__(self) -> None:
        self.watchers: dict[Client, None] = {}  # a set that keeps its order
        self._recent: deque[Update] = deque(maxlen=UPDATES_KEPT)

    def add(
        self, client: Client, last_sequence: int, snapshot: Callable[[], Update], *, has_chair: bool
    ) -> list[Delivery]:
        """The updates that the client has missed, if they are still kept, or else a snapshot."""
        if not (has_chair or client in self.watchers) and len(self.watchers) >= MAX_SPECTATORS:
            raise Refusal(Reason.LIMIT_REACHED, "The table has no more room.", limit=MAX_SPECTATORS)
        kept = self._recent
        if last_sequence and kept and kept[0].sequence - 1 <= last_sequence <= kept[-1].sequence:
            updates = [update for update in kept if update.sequence > last_sequence]
        else:
            updates = [snapshot()]
        self.watchers[client] = None
        bodies = (update.body(client.player_id) for update in updates)
        return [(client, encoded.ServerFrame(update=body).data, "") for body in bodies]

    def publish(self, update: Update, asker: Asker | None) -> list[Delivery]:
        """A frame for each watcher. The answer to the command that caused it rides with its own."""
        self._recent.append(update)
        sequence, shared, own = update.sequence, update.shared, update.own
        deliveries, spectators, asking = [], [], None
        if asker is not None:
            asking = asker[0]
            body = update.body(asking.player_id)
            deliveries.append(
                acceptance(asker, sequence, body if asking in self.watchers else None)
            )
        for client in self.watchers:
            if client == asking:
                continue
            if client.player_id in update.instead:
                frame = encoded.ServerFrame(update=update.body(client.player_id))
                deliveries.append((client, frame.data, ""))
            elif (you := own.get(client.player_id)) is None:
                spectators.append(client)
            else:
                frame = encoded.ServerFrame(update=encoded.TableUpdate(shared, you=you))
                deliveries.append((client, frame.data, ""))
        if spectators:
            deliveries += _to_all(spectators, encoded.ServerFrame(update=shared).data)
        return deliveries

    def tell(self, line: ChatMessage, shown_text: str, listeners: Container[str]) -> list[Delivery]:
        shown = copy(line)  # the line itself is stored as it was written
        shown.text = shown_text
        data = encoded.ServerFrame(chat=shown).data
        return _to_all([client for client in self.watchers if client.player_id in listeners], data)

    def dismiss_player(self, player_id: str) -> list[Client]:
        dismissed = [client for client in self.watchers if client.player_id == player_id]
        for client in dismissed:
            del self.watchers[client]
        return dismissed

    def dismiss(self) -> list[Client]:
        dismissed, self.watchers = list(self.watchers), {}
        return dismissed


def _to_all(clients: list[Client], frame: bytes) -> list[Delivery]:
    """In a row, so that each link carries the frame once."""
    return [(client, frame, "") for client in clients]

"""Updates as bytes.

Each part is serialised once however many get it, and a plain move, which is nine updates in ten,
reuses whatever a move can't change. `core.views` says what an update holds; a test keeps this file
in step with it.
"""

from dataclasses import dataclass

from cardroom_proto.v1.game_pb2 import PrivateView
from cardroom_proto.v1.hand_pb2 import Hand, Turn
from cardroom_proto.v1.play_pb2 import ServerFrame
from cardroom_proto.v1.update_pb2 import TableUpdate, You
from cardroom_proto.wire import field, tag
from cardroom_table.core import views
from cardroom_table.core.state import Sitting
from cardroom_table.core.table import Table

UPDATE = tag(ServerFrame.UPDATE_FIELD_NUMBER)
ANSWER = tag(ServerFrame.ANSWER_FIELD_NUMBER)
_HAND = tag(TableUpdate.HAND_FIELD_NUMBER)
_YOU = tag(TableUpdate.YOU_FIELD_NUMBER)
_TURN = tag(Hand.TURNS_FIELD_NUMBER)
_PUBLIC_VIEW = tag(Hand.VIEW_FIELD_NUMBER)
_DECISION = tag(You.DECISION_FIELD_NUMBER)
_PRIVATE_VIEW = tag(You.VIEW_FIELD_NUMBER)


def own_parts(table: Table, only: str | None = None) -> dict[str, bytes]:
    return {
        sitting.player_id: field(_YOU, views.own_view(table, sitting).SerializeToString())
        for sitting in table.people()
        if sitting.seated and only in (None, sitting.player_id)
    }


@dataclass(slots=True)
class _Chair:
    player_id: str
    sitting: Sitting
    seat: int | None
    lasting: bytes  # a `You` without its view and decision
    view: PrivateView | None = None  # which `part` shows; a game returns it again until it changes
    part: bytes = b""


class Stencil:
    """Makes the updates of a dealt hand, for as long as the table's stored state stays the same."""

    __slots__ = ("_chairs", "_hand", "_head")

    def __init__(self, table: Table) -> None:
        update = views.lasting_update(table)
        self._hand = update.hand.SerializeToString()
        update.ClearField("hand")
        self._head = update.SerializeToString()
        self._chairs = []
        for sitting in table.people():
            if sitting.seated:
                you = views.lasting_you(table, sitting)
                seat, lasting = you.seat if you.HasField("seat") else None, you.SerializeToString()
                chair = _Chair(sitting.player_id, sitting, seat, lasting, part=field(_YOU, lasting))
                self._chairs.append(chair)

    def fill(self, table: Table) -> tuple[bytes, dict[str, bytes]]:
        """The part for everyone, and each player's own."""
        play, turns = table.play, table.turns
        assert play is not None
        hand = self._hand
        for sitting, _ in turns.values():
            turn = Turn(chair=sitting.chair, deadline_ms=table.deadline_ms(sitting))
            hand += field(_TURN, turn.SerializeToString())
        hand += field(_PUBLIC_VIEW, play.public_view().SerializeToString())
        news = TableUpdate(
            sequence=table.state.sequence, server_time_ms=table.now_ms, events=table.effects.events
        )
        own = {}
        for chair in self._chairs:
            if chair.seat is None:
                own[chair.player_id] = chair.part
                continue
            view = play.private_view(chair.seat)
            if chair.player_id in turns and not chair.sitting.automatic:
                decision = table.decision(chair.seat)
                you = chair.lasting + field(_DECISION, decision.SerializeToString())
                you += field(_PRIVATE_VIEW, view.SerializeToString())
                own[chair.player_id] = field(_YOU, you)
                continue
            if view is not chair.view:
                you = chair.lasting + field(_PRIVATE_VIEW, view.SerializeToString())
                chair.view, chair.part = view, field(_YOU, you)
            own[chair.player_id] = chair.part
        return self._head + news.SerializeToString() + field(_HAND, hand), own

"""Updates as bytes.

Each part is serialised once however many get it, and a plain move, which is nine updates in ten,
reuses whatever a move can't change. `core.views` says what an update holds; a test keeps this file
in step with it.
"""

from dataclasses import dataclass

from cardroom_proto.v1.hand_pb2 import Decision, Hand, Turn
from cardroom_proto.v1.play_pb2 import ServerFrame
from cardroom_proto.v1.update_pb2 import TableUpdate, You
from cardroom_proto.wire import field, number
from cardroom_table.core import views
from cardroom_table.core.state import Sitting
from cardroom_table.core.table import Table

UPDATE = ServerFrame.UPDATE_FIELD_NUMBER
ANSWER = ServerFrame.ANSWER_FIELD_NUMBER
_SEQUENCE = TableUpdate.SEQUENCE_FIELD_NUMBER
_SERVER_TIME = TableUpdate.SERVER_TIME_MS_FIELD_NUMBER
_EVENT = TableUpdate.EVENTS_FIELD_NUMBER
_HAND = TableUpdate.HAND_FIELD_NUMBER
_YOU = TableUpdate.YOU_FIELD_NUMBER
_TURN = Hand.TURNS_FIELD_NUMBER
_PUBLIC_VIEW = Hand.VIEW_FIELD_NUMBER
_CHAIR = Turn.CHAIR_FIELD_NUMBER
_DEADLINE = Turn.DEADLINE_MS_FIELD_NUMBER
_DECISION = You.DECISION_FIELD_NUMBER
_PRIVATE_VIEW = You.VIEW_FIELD_NUMBER
_STEP = Decision.STEP_FIELD_NUMBER


def own_parts(table: Table, only: str | None = None) -> dict[str, bytes]:
    return {
        sitting.player_id: field(_YOU, views.own_view(table, sitting).SerializeToString())
        for sitting in table.people()
        if sitting.seated and only in (None, sitting.player_id)
    }


@dataclass(slots=True)
class _Seat:
    player_id: str
    number: int
    you: bytes  # without its view and decision
    decision: bytes  # without its step; empty where the table moves for the player
    view: bytes | None = None  # the last that went without a decision
    part: bytes = b""  # which shows that


class Stencil:
    """Makes the updates of a dealt hand, for as long as the table's stored state stays the same."""

    __slots__ = ("_hand", "_head", "_onlookers", "_seats")

    def __init__(self, table: Table) -> None:
        update = views.lasting_update(table)
        self._hand = update.hand.SerializeToString()
        update.ClearField("hand")
        self._head = update.SerializeToString()
        self._seats: list[_Seat] = []
        self._onlookers: dict[str, bytes] = {}  # those who have a chair but no cards
        for sitting in table.people():
            if sitting.seated:
                self._add(table, sitting)

    def _add(self, table: Table, sitting: Sitting) -> None:
        you = views.lasting_you(table, sitting)
        if not you.HasField("seat"):
            self._onlookers[sitting.player_id] = field(_YOU, you.SerializeToString())
            return
        decision = table.decision(you.seat)
        decision.ClearField("step")
        asked = b"" if sitting.automatic else decision.SerializeToString()
        self._seats.append(_Seat(sitting.player_id, you.seat, you.SerializeToString(), asked))

    def fill(self, table: Table) -> tuple[bytes, dict[str, bytes]]:
        """The part for everyone, and each player's own."""
        play, turns = table.play, table.turns
        assert play is not None
        shared = self._head + number(_SEQUENCE, table.state.sequence)
        shared += number(_SERVER_TIME, table.now_ms)
        for event in table.effects.events:
            shared += field(_EVENT, event.SerializeToString())
        hand = self._hand
        for sitting, _ in turns.values():
            deadline_ms = table.deadline_ms(sitting)
            deadline = b"" if deadline_ms is None else number(_DEADLINE, deadline_ms)
            hand += field(_TURN, number(_CHAIR, sitting.chair), deadline)
        shared += field(_HAND, hand, field(_PUBLIC_VIEW, play.encoded_public_view()))
        own = self._onlookers.copy()
        for seat in self._seats:
            view = play.encoded_private_view(seat.number)
            if seat.player_id in turns and seat.decision:
                decision = field(_DECISION, seat.decision, number(_STEP, table.step))
                own[seat.player_id] = field(_YOU, seat.you, decision, field(_PRIVATE_VIEW, view))
                continue
            if view != seat.view:  # otherwise the kept updates share one copy
                seat.view, seat.part = view, field(_YOU, seat.you, field(_PRIVATE_VIEW, view))
            own[seat.player_id] = seat.part
        return shared, own

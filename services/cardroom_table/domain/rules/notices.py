"""What is kept for a player who may have missed it: their results, and the loss of their chair."""

from collections.abc import Sequence

from cardroom_proto.v1 import update_pb2
from cardroom_proto.v1.hand_pb2 import HandResult
from cardroom_proto.v1.history_pb2 import Notice
from cardroom_table.domain.effects import Context, SaveNotice
from cardroom_table.domain.parts.seats import Sitting, Status
from cardroom_table.domain.table import Table


def hand_ended(
    table: Table, result: HandResult, sittings: Sequence[Sitting], context: Context
) -> None:
    """A stalled connection still looks open, so a client that confirms hands always gets one."""
    for seat, sitting in enumerate(sittings):
        is_away = sitting.status is Status.AWAY
        is_watching = sitting.player_id in table.attendance.connected and not is_away
        if sitting.bot or (is_watching and not sitting.confirms_hands and not result.voided):
            continue
        ended = Notice.HandEnded(
            hand_id=result.hand_id,
            points=result.seats[seat].points,
            payout_cents=result.seats[seat].payout_cents,
            voided=result.voided,
            finished_for_you=is_away,
        )
        notice = Notice(id=result.hand_id, at_ms=result.ended_at_ms, hand_ended=ended)
        _save(table, sitting, notice, context)


def chair_lost(
    table: Table, sitting: Sitting, cause: update_pb2.LeaveCause.ValueType, context: Context
) -> None:
    if sitting.bot or cause in (update_pb2.LEAVE_CAUSE_ASKED, update_pb2.LEAVE_CAUSE_UNSPECIFIED):
        return
    notice = Notice(
        id=f"chair-{table.sequence}-{table.id[-24:]}",
        at_ms=table.wall_ms(context.now_ms),
        chair_lost=Notice.ChairLost(cause=cause),
    )
    _save(table, sitting, notice, context)


def _save(table: Table, sitting: Sitting, notice: Notice, context: Context) -> None:
    if not table.policy.keeps_notices:
        return
    notice.game, notice.table_id = table.game.name, table.id
    notice.table_kind = table.policy.recorded_kind
    context.effects.append(SaveNotice(sitting.player_id, notice))

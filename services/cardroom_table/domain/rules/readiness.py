"""The wait between hands for players who have asked not to be dealt in until they are ready."""

from collections.abc import Iterator

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_table.domain.effects import Context
from cardroom_table.domain.inputs import ConfirmHands, Ready
from cardroom_table.domain.parts.hand import OpenHand
from cardroom_table.domain.parts.seats import Sitting, Status
from cardroom_table.domain.rules import seating
from cardroom_table.domain.table import Table


def confirm_hands(table: Table, wish: ConfirmHands, _context: Context) -> None:
    sitting = table.seats.seated(wish.player_id)
    sitting.confirms_hands = wish.enabled
    sitting.owes_ready &= wish.enabled


def ready(table: Table, wish: Ready, _context: Context) -> None:
    sitting = table.seats.seated(wish.player_id)
    if wish.after_hand_id != table.results.last_hand_id:
        raise Refusal(Reason.STALE_DECISION, "That is not the table's last finished hand.")
    sitting.owes_ready = False
    if sitting.status is Status.SITTING_OUT and table.policy.players_come_and_go:
        seating.set_status(table, sitting, Status.PLAYING)


def ask_after(table: Table, hand: OpenHand) -> None:
    if table.policy.waits_for_ready:
        for player_id in hand.players:
            sitting = table.seats[player_id]
            sitting.owes_ready = sitting.confirms_hands


def start_clocks(table: Table, now_ms: int) -> None:
    awaited = [sitting.player_id for sitting in table.seats.awaiting_ready()]
    wait_ms = max(table.settings.ready_wait_ms, table.settings.hand_pause_ms)
    table.clock.wait_for(table.results.last_hand_id, awaited, wait_ms, now_ms)


def deadlines(table: Table) -> Iterator[tuple[int, Sitting]]:
    """Somebody who is not connected is awaited only for the usual pause, which allows a reload."""
    clock = table.clock
    for sitting in table.seats.awaiting_ready():
        player_id = sitting.player_id
        due_ms = clock.deadlines_ms[player_id]
        if player_id not in table.attendance.connected:
            absent_ms = table.attendance.absent_since_ms.get(player_id, 0)
            since_ms = max(clock.started_ms[player_id], absent_ms)
            gone_ms = clock.after_ms(player_id, since_ms, table.settings.hand_pause_ms)
            due_ms = None if due_ms is None or gone_ms is None else min(due_ms, gone_ms)
        if due_ms is not None:
            yield due_ms, sitting


def time_out(table: Table, sitting: Sitting) -> None:
    seating.set_status(table, sitting, Status.SITTING_OUT)

"""Connections, and whose fault it is when one breaks. Our downtime times nobody out."""

from cardroom_table.domain.effects import Context
from cardroom_table.domain.inputs import ConditionsChanged, Connected, Disconnected
from cardroom_table.domain.table import Phase, Table


def connected(table: Table, arrival: Connected, context: Context) -> None:
    is_afresh = arrival.player_id not in table.attendance.connected
    if is_afresh and (sitting := table.seats.get(arrival.player_id)) is not None:
        sitting.come_back()
    table.attendance.connect(arrival.player_id)
    table.clock.resume(arrival.player_id, context.now_ms)


def disconnected(table: Table, departure: Disconnected, context: Context) -> None:
    player_id, has_chair = departure.player_id, departure.player_id in table.seats
    table.attendance.disconnect(player_id, context.now_ms, has_chair=has_chair)
    if has_chair and departure.our_fault:
        table.clock.suspend(player_id, context.now_ms + table.settings.outage_grace_ms)


def conditions_changed(table: Table, change: ConditionsChanged, context: Context) -> None:
    if table.phase is Phase.CLOSED:
        return
    table.conditions = change.conditions
    for player_id in change.cut_off:
        disconnected(table, Disconnected(player_id, our_fault=True), context)
    if change.recovered or not change.conditions.reachable:
        suspend_clocks(table, context.now_ms)


def suspend_clocks(table: Table, now_ms: int) -> None:
    """No clock runs while the table can't be reached.

    Once it can, those who are connected get a full turn at once, and the others after a grace.
    """
    reachable = table.conditions.reachable
    until_ms = now_ms + table.settings.outage_grace_ms if reachable else None
    for sitting in table.seats.people():
        table.clock.suspend(sitting.player_id, until_ms)
        if reachable and sitting.player_id in table.attendance.connected:
            table.clock.resume(sitting.player_id, now_ms)

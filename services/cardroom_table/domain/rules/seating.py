"""Taking and giving up chairs."""

from collections.abc import Collection

from cardroom_proto import encoded
from cardroom_proto.internal.v1.table_host_pb2 import SitRequest
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import update_pb2
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_proto.v1.update_pb2 import LeaveCause
from cardroom_room.players.guests import practice_only
from cardroom_room.players.ids import realm_of
from cardroom_room.players.shortfalls import check_stack_for_bots
from cardroom_room.tables.ids import no_such_table
from cardroom_table.domain.effects import Context, SeatAnswered
from cardroom_table.domain.inputs import (
    Conditions,
    Invite,
    ProfilesChanged,
    Sit,
    SitOut,
    Stand,
    TopUp,
)
from cardroom_table.domain.parts.bankroll import NO_RETURN, Return
from cardroom_table.domain.parts.departures import Departure
from cardroom_table.domain.parts.policy import ChipSource, TablePolicy
from cardroom_table.domain.parts.seats import Sitting, Status
from cardroom_table.domain.rules import notices
from cardroom_table.domain.table import Phase, Table

MAINTENANCE_RETRY_MS = 30_000


def sit(table: Table, sit: Sit, context: Context) -> None:
    """Reserve a chair, or keep the one held."""
    request, player_id = sit.request, sit.profile.player_id
    sitting = table.seats.get(player_id)
    check_may_sit(table, request, player_id)
    table.check_open()
    if sitting is None:
        check_realm(table, player_id)
        check_players_choose(table)
        table.check_not_locked()
        check_not_in_maintenance(table.conditions)
        timeouts = table.attendance.earlier_timeouts(player_id, context.now_ms)
        _check_may_return(table, timeouts, from_queue=request.from_queue)
        asked_cents = request.entrant.stack_cents
        left_with_cents = table.left_with_cents(player_id, context.now_ms)
        cents = table.bankroll.return_cents(table.terms, asked_cents, left_with_cents)
        check_stack_for_bots(asked_cents, table.least_stack_cents)
        back = Return(left_with_cents, not asked_cents) if left_with_cents else NO_RETURN
        chair = table.seats.choose_chair(request)
        sitting = reserve(table, sit.profile, chair, cents, context, back)
        sitting.declines_bots, sitting.from_queue = request.decline_bots, request.from_queue
        if table.policy.for_party and player_id not in table.seats.invited:
            table.seats.make_room_for_a_guest()
            table.seats.invite(player_id)
    elif request.from_queue and sitting.status in (Status.LEAVING, Status.AWAY):
        raise Refusal(Reason.TABLE_FULL, "The player is leaving this table.")
    elif sitting.seated and table.policy.players_come_and_go:
        set_status(table, sitting, Status.PLAYING)
        sitting.confirms_hands = False  # they may have come back with another client


def stand(table: Table, stand: Stand, context: Context) -> None:
    sitting = table.seats.get(stand.player_id)
    if sitting is None:
        table.check_admits(stand.player_id)
        return
    check_players_choose(table)
    if stand.in_debt:
        remove_debtor(table, stand.player_id, context)
    elif not table.has_stake(sitting):
        remove(table, sitting, update_pb2.LEAVE_CAUSE_ASKED, context)
    elif stand.after_hand and sitting.status is not Status.AWAY:
        set_status(table, sitting, Status.LEAVING)
    else:
        set_status(table, sitting, Status.AWAY)


def remove_debtor(table: Table, player_id: str, context: Context) -> None:
    """Their hold is needed to pay their debt. A hand comes first, and its settlement asks again."""
    sitting = table.seats.get(player_id)
    if sitting and table.phase is not Phase.OPENING and not table.has_stake(sitting):
        remove(table, sitting, update_pb2.LEAVE_CAUSE_DEBT, context)


def sit_out(table: Table, wish: SitOut, _context: Context) -> None:
    sitting = table.seats.seated(wish.player_id)
    if not (wish.sitting_out or table.policy.players_come_and_go):
        sitting.check_is_not_disqualified()
        sitting.come_back()
        return
    check_players_choose(table)
    set_status(table, sitting, Status.SITTING_OUT if wish.sitting_out else Status.PLAYING)


def top_up(table: Table, wish: TopUp, _context: Context) -> None:
    sitting = table.seats.seated(wish.player_id)
    if wish.command_id and wish.command_id == sitting.top_up_command_id:
        return
    check_stack_for_bots(wish.stack_cents, table.least_stack_cents)
    table.bankroll.top_up(sitting, table.terms, wish.stack_cents)
    sitting.top_up_command_id = wish.command_id
    if sitting.shortfall_cents and sitting.status is Status.SITTING_OUT:
        set_status(table, sitting, Status.PLAYING)


def invite(table: Table, invite: Invite, _context: Context) -> None:
    if table.policy.for_party:
        raise Refusal(Reason.PERMISSION_DENIED, "Only quick play seats people at a party's table.")
    table.check_open()
    if not table.policy.public:
        check_realm(table, invite.player_id)
        table.check_not_removed(invite.player_id)
        if invite.code_number != table.ownership.code_number:
            raise Refusal(Reason.TABLE_NOT_FOUND, "No open table has this invitation code.")
        if invite.player_id not in table.seats.invited:
            table.check_not_locked()
        table.seats.invite(invite.player_id)


def profiles_changed(table: Table, change: ProfilesChanged, context: Context) -> None:
    table.results.update_profiles(change.profiles)
    table.seats.update_profiles(change.profiles)
    table.totals.update_profiles(change.profiles)
    for sitting in table.seats.people():
        if (profile := change.profiles.get(sitting.player_id)) and profile.deleted:
            if table.policy.players_come_and_go:
                stand(table, Stand(sitting.player_id), context)
            else:
                sitting.disqualify()


def check_may_sit(table: Table, request: SitRequest, player_id: str) -> None:
    if not (table.has_opened and table.policy.for_party and request.accept_parties):
        table.check_admits(player_id)


def check_realm(table: Table, player_id: str) -> None:
    if realm_of(player_id) != table.policy.realm:
        raise no_such_table()


def check_guests(policy: TablePolicy, practice_only_ids: Collection[str]) -> None:
    if practice_only_ids and policy.chips is ChipSource.WALLETS:
        raise practice_only(min(practice_only_ids))


def check_players_choose(table: Table) -> None:
    if not table.policy.players_come_and_go:
        raise Refusal(Reason.PERMISSION_DENIED, "Players don't choose who plays at this table.")


def check_not_in_maintenance(conditions: Conditions) -> None:
    if (notice := conditions.maintenance_notice) is not None:
        raise Refusal(Reason.MAINTENANCE, notice, retry_after_ms=MAINTENANCE_RETRY_MS)


def _check_may_return(table: Table, timeouts: int, *, from_queue: bool = False) -> None:
    """Whoever has timed out of their seat may take it back, but must then make a move."""
    limit = table.settings.timeouts_to_leave
    if timeouts <= limit:
        return
    problem = "You have missed too many turns here. You may sit again 5 minutes after leaving."
    if from_queue:  # so that the ticket goes to another table
        raise Refusal(Reason.TABLE_FULL, problem)
    raise Refusal(Reason.LIMIT_REACHED, problem, setting="timeouts_to_leave", limit=limit)


def set_status(table: Table, sitting: Sitting, status: Status) -> None:
    if sitting.status is not status:
        if sitting.status is Status.AWAY:
            _check_may_return(table, sitting.timeouts)
        sitting.status, sitting.shortfall_cents = status, 0
    sitting.owes_ready = False


def reserve(
    table: Table,
    profile: Profile,
    chair: int,
    hold_cents: int,
    context: Context,
    back: Return = NO_RETURN,
) -> Sitting:
    player_id, hold_id = profile.player_id, context.entropy(12).hex()
    sitting = Sitting(player_id, profile.display_name, profile.picture_id, chair, hold_id)
    sitting.timeouts = table.attendance.earlier_timeouts(player_id, context.now_ms)
    table.seats.add(sitting)
    table.attendance.sit(player_id, context.now_ms)
    table.bankroll.fund(sitting, hold_cents, context, back)
    return sitting


def remove(table: Table, sitting: Sitting, cause: LeaveCause.ValueType, context: Context) -> None:
    """Free a chair that has nothing at stake, and send back what was held for it."""
    assert not table.has_stake(sitting)
    player_id = sitting.player_id
    table.seats.remove(sitting)
    table.chat.forget(player_id)
    table.clock.forget(player_id)
    table.attendance.leave(player_id, sitting.timeouts, context.now_ms)
    if not sitting.bot:
        table.bankroll.release(sitting, context)
        table.results.note_leaver(sitting.profile())
        if sitting.seated and table.policy.keeps_stacks:
            wall_ms = table.wall_ms(context.now_ms)
            departure = Departure(sitting.hold_cents, wall_ms + table.settings.return_window_ms)
            table.departures.add(player_id, departure, wall_ms)
    if sitting.seated:
        left = encoded.TableEvent.Left(chair=sitting.chair, player=sitting.profile(), cause=cause)
        context.events.append(encoded.TableEvent(left=left))
        notices.chair_lost(table, sitting, cause, context)
    else:
        gone = Refusal(Reason.NOT_SEATED, "The chair was given up before it was taken.")
        context.effects.append(SeatAnswered(player_id, gone))


def move_chairs(table: Table, context: Context) -> None:
    """Let out those who wait to leave and seat those who wait to sit, where no hand bars it."""
    for sitting in table.seats.people():
        if sitting.status is Status.PLAYING:
            continue
        if sitting.status in (Status.LEAVING, Status.AWAY) and not table.has_stake(sitting):
            remove(table, sitting, table.leave_cause(sitting), context)
        elif sitting.status is Status.FUNDED:
            _take_chair(table, sitting, context)


def _take_chair(table: Table, sitting: Sitting, context: Context) -> None:
    is_no_show = sitting.from_queue and sitting.player_id not in table.attendance.connected
    for bot in table.seats.bots():
        if bot.chair == sitting.chair:
            if table.has_stake(bot) or is_no_show:
                return
            remove(table, bot, update_pb2.LEAVE_CAUSE_REPLACED, context)
    sitting.status = Status.PLAYING
    joined = encoded.TableEvent.Joined(chair=sitting.chair, player=sitting.profile())
    context.events.append(encoded.TableEvent(joined=joined))


def close(table: Table, cause: LeaveCause.ValueType, context: Context) -> None:
    for sitting in table.seats.people():
        remove(table, sitting, cause, context)
    table.phase = Phase.CLOSED
    table.seats.clear()
    table.chat.clear()
    table.departures.by_player.clear()
    table.totals.by_player.clear()
    table.results.forget_memory()

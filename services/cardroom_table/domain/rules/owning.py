"""What a private table's owner can do, and who the owner is."""

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1 import update_pb2
from cardroom_table.domain.effects import Context, ShutOut
from cardroom_table.domain.inputs import OwnerCommand
from cardroom_table.domain.parts.seats import Sitting, Status
from cardroom_table.domain.rules import seating
from cardroom_table.domain.table import Phase, Table


def obey(table: Table, order: OwnerCommand, _context: Context) -> None:
    ownership, command = table.ownership, order.command
    if not table.policy.has_owner:
        raise Refusal(Reason.NO_OWNER, "Only a private or practice table has an owner.")
    if (order.player_id, command.id) in ownership.commands:
        return
    table.check_open()
    if order.player_id != ownership.owner_id:
        raise Refusal(Reason.NOT_OWNER, "Only the table's owner may do that.")
    match command.WhichOneof("action"):
        case "remove_player":
            _remove(table, command.remove_player.player_id)
        case "readmit_player":
            _readmit(table, command.readmit_player.player_id)
        case "replace_invitation_code":
            ownership.code_number += 1
            table.seats.invited = [each for each in table.seats.invited if each in table.seats]
        case "lock_table":
            ownership.locked = command.lock_table.locked
        case "allow_spectators":
            ownership.spectators_off = not command.allow_spectators.allowed
        case "hand_over":
            _hand_over(table, command.hand_over.player_id)
    ownership.note_command(order.player_id, command.id)


def _remove(table: Table, player_id: str) -> None:
    """They need have no chair, since one who has just stood up could otherwise sit again."""
    if player_id == table.ownership.owner_id:
        raise invalid("player_id", "must be somebody else: to go, leave the table")
    if player_id in table.ownership.removed_ids:
        return
    if player_id not in table.seats.invited:
        raise Refusal(Reason.NOT_FOUND, "That is not a person who was let in to this table.")
    table.seats.invited.remove(player_id)
    table.ownership.bar(player_id)


def _readmit(table: Table, player_id: str) -> None:
    if player_id in table.ownership.removed_ids:
        table.seats.invite(player_id)
        table.ownership.removed_ids.remove(player_id)


def _hand_over(table: Table, player_id: str) -> None:
    if not any(sitting.player_id == player_id for sitting in _possible_owners(table)):
        problem = "The new owner must be a person with a chair at this table."
        raise Refusal(Reason.NOT_SEATED, problem, player_id=player_id)
    table.ownership.owner_id = player_id


def _possible_owners(table: Table) -> list[Sitting]:
    """Whoever has sat longest comes first."""
    removed_ids = table.ownership.removed_ids
    return [s for s in table.seats.people() if s.seated and s.player_id not in removed_ids]


def move_chairs(table: Table, context: Context) -> None:
    """Unseat those who were removed, once they can be, and find an owner if there is none."""
    if not table.policy.has_owner:
        return
    ownership = table.ownership
    for sitting in table.seats.people():
        if sitting.player_id in ownership.removed_ids and not table.has_stake(sitting):
            seating.remove(table, sitting, update_pb2.LEAVE_CAUSE_REMOVED, context)
    if ownership.owner_id not in table.seats:
        going = (Status.LEAVING, Status.AWAY)
        candidates = sorted(_possible_owners(table), key=lambda sitting: sitting.status in going)
        ownership.owner_id = candidates[0].player_id if candidates else ""


def shut_out_watchers(table: Table, context: Context) -> None:
    """End the watch of everyone who would now be refused one."""
    if not table.policy.has_owner or table.phase in (Phase.OPENING, Phase.CLOSED):
        return
    for player_id in sorted(table.attendance.connected):
        try:
            table.check_may_watch(player_id)
        except Refusal as refusal:
            table.attendance.disconnect(player_id, context.now_ms, has_chair=False)
            context.effects.append(ShutOut(player_id, refusal))

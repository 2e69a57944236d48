"""What the operator, or a controller such as a tournament, can do to a table."""

import hashlib
from collections.abc import Collection, Mapping, Sequence

from cardroom_games import configs
from cardroom_games.records import MAX_STAKE_CENTS
from cardroom_proto.internal.v1.table_host_pb2 import ControlRequest, ControlResponse, Entrant
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1 import update_pb2
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_proto.v1.table_pb2 import TableConfig
from cardroom_room.settings import LONGEST_TURN_SECONDS, SHORTEST_TURN_SECONDS
from cardroom_table.domain import views
from cardroom_table.domain.effects import Context
from cardroom_table.domain.inputs import Close, Control, Open
from cardroom_table.domain.parts.policy import Terms
from cardroom_table.domain.rules import bots, ending, seating
from cardroom_table.domain.table import ControlCall, Phase, Table


def close(table: Table, order: Close, context: Context) -> None:
    if table.phase is Phase.CLOSED:
        return
    table.closing = True
    if table.hand is not None and order.void_hand:
        ending.abandon(table, table.hand, context)


def resolve(config: TableConfig, room_offer: configs.Offer) -> TableConfig:
    """As `configs.resolve`, but a controller is not held to the room's stakes and turn times."""
    stake_cents = config.stake_cents or min(room_offer.stakes_cents)
    seconds = config.turn_seconds or room_offer.default_turn_seconds
    if stake_cents % 100 or not 0 < stake_cents <= MAX_STAKE_CENTS:
        raise invalid("stake_cents", f"must be whole chips, up to {MAX_STAKE_CENTS} cents")
    if not SHORTEST_TURN_SECONDS <= seconds <= LONGEST_TURN_SECONDS:
        limits = f"{SHORTEST_TURN_SECONDS} to {LONGEST_TURN_SECONDS}"
        raise invalid("turn_seconds", f"must be from {limits}, not {seconds}")
    return configs.resolve(config, configs.Offer((stake_cents,), (seconds,), seconds))


def open_table(table: Table, opening: Open, context: Context) -> None:
    request = opening.request
    _check_entrants(table, request.founders, leaver_ids=())
    for entrant in request.founders:
        _seat(table, entrant, opening.profiles, context)
    bots.seat_until(table, request.bot_count, context)


def control(table: Table, call: Control, context: Context) -> None:
    request, last = call.request, table.last_control
    if not request.controller or request.controller != table.policy.controller:
        raise Refusal(Reason.PERMISSION_DENIED, "The caller does not run this table.")
    fingerprint = hashlib.sha256(request.SerializeToString(deterministic=True)).hexdigest()[:16]
    if last is not None and (request.number, fingerprint) == (last.number, last.fingerprint):
        return
    if last is not None and request.number <= last.number:
        raise Refusal(Reason.KEY_REUSED, f"This table has had call {last.number}.")
    if request.WhichOneof("order") is None:
        raise invalid("order", "is missing")
    stacks_cents = []
    if request.HasField("close"):
        close(table, Close(request.close.void_hand), context)
    else:
        stacks_cents = _change(table, changes_of(request), call.profiles, context)
    table.last_control = ControlCall(request.number, fingerprint, stacks_cents)


def answer(table: Table) -> ControlResponse:
    """To the latest call."""
    assert table.last_control is not None
    stacks_cents = table.last_control.stacks_cents
    return ControlResponse(
        table=views.table_view(table),
        stack_cents=stacks_cents[0] if stacks_cents else 0,
        stacks_cents=stacks_cents,
        hands_dealt=_hands_dealt(table),
    )


def changes_of(request: ControlRequest) -> ControlRequest.Changes:
    """A single order is a list of one change."""
    match request.WhichOneof("order"):
        case "set_terms":
            return ControlRequest.Changes(set_terms=request.set_terms)
        case "unseat":
            return ControlRequest.Changes(unseat_ids=[request.unseat.player_id])
        case "seat":
            return ControlRequest.Changes(seat=[request.seat])
        case "pause":
            return ControlRequest.Changes(pause=request.pause)
        case "resume":
            return ControlRequest.Changes(resume=request.resume)
    return request.changes


def _change(
    table: Table, changes: ControlRequest.Changes, profiles: Mapping[str, Profile], context: Context
) -> list[int]:
    """Returns the stacks of those whom it unseats."""
    table.check_open()
    terms = _terms(table, changes.set_terms) if changes.HasField("set_terms") else table.terms
    _check_leavers(table, changes.unseat_ids)
    _check_entrants(table, changes.seat, changes.unseat_ids)

    table.terms = terms
    stacks_cents = [_unseat(table, player_id, context) for player_id in changes.unseat_ids]
    for entrant in changes.seat:
        _seat(table, entrant, profiles, context)
    for player_id in changes.disqualify_ids:
        if (sitting := table.seats.get(player_id)) is not None:
            sitting.disqualify()
    if changes.HasField("resume"):
        table.deals_left = None
    elif changes.pause.HasField("after_hand_number"):
        table.deals_left = max(changes.pause.after_hand_number - _hands_dealt(table), 0)
    elif changes.HasField("pause"):
        table.deals_left = changes.pause.after_more_hands
    return stacks_cents


def _hands_dealt(table: Table) -> int:
    return table.bankroll.asked_count + (table.hand is not None)


def _terms(table: Table, asked: ControlRequest.SetTerms) -> Terms:
    wish = TableConfig(
        game=table.game.name,
        stake_cents=asked.stake_cents,
        turn_seconds=asked.turn_seconds,
        options=asked.options,
    )
    config = resolve(wish, table.settings.offer)
    return Terms(config.stake_cents, config.turn_seconds, dict(sorted(config.options.items())))


def _check_leavers(table: Table, player_ids: Sequence[str]) -> None:
    if len(set(player_ids)) < len(player_ids):
        raise invalid("unseat_ids", "must name different players")
    for player_id in player_ids:
        if (sitting := table.seats.get(player_id)) is None:
            raise Refusal(Reason.NOT_SEATED, "The player has no chair at this table.")
        if table.has_stake(sitting):
            problem = "The player is in a hand. Pause the table, and try again."
            raise Refusal(Reason.UNAVAILABLE, problem)


def _check_entrants(table: Table, entrants: Sequence[Entrant], leaver_ids: Collection[str]) -> None:
    player_ids = {sitting.player_id for sitting in table.seats}.difference(leaver_ids)
    for entrant in entrants:
        if entrant.player_id in player_ids:
            raise invalid("player_id", "has a chair at this table already")
        table.bankroll.entry_cents(table.terms, entrant.stack_cents)
        player_ids.add(entrant.player_id)
    if len(player_ids) > table.policy.chair_count:
        raise Refusal(Reason.TABLE_FULL, "Every chair is taken.")


def _seat(
    table: Table, entrant: Entrant, profiles: Mapping[str, Profile], context: Context
) -> None:
    player_id, chair = entrant.player_id, table.seats.empty_chairs()[0]
    if entrant.bot_name:
        bot = bots.seat_named(table, player_id, entrant.bot_name, chair, context)
        bot.hold_cents = entrant.stack_cents
        return
    if not table.policy.public:
        table.seats.make_room_for_a_guest()
        table.seats.invite(player_id)
    sitting = seating.reserve(table, profiles[player_id], chair, entrant.stack_cents, context)
    sitting.absent = entrant.absent
    if entrant.disqualified or profiles[player_id].deleted:
        sitting.disqualify()


def _unseat(table: Table, player_id: str, context: Context) -> int:
    sitting = table.seats[player_id]
    has_chips = table.bankroll.can_play(sitting, table.terms)
    cause = update_pb2.LEAVE_CAUSE_MOVED if has_chips else update_pb2.LEAVE_CAUSE_KNOCKED_OUT
    seating.remove(table, sitting, cause, context)
    return sitting.hold_cents

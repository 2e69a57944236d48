"""Opening a table, where all its founders are seated or none is, and loading a stored one."""

import hashlib

from cardroom_games import configs
from cardroom_proto.internal.v1.table_host_pb2 import OpenTableRequest
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1 import update_pb2
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_proto.v1.table_pb2 import TABLE_KIND_PRIVATE
from cardroom_room.players.ids import realm_of
from cardroom_room.players.shortfalls import check_stack_for_bots
from cardroom_table.domain import stored, views
from cardroom_table.domain.effects import AskLedger, Context, Urgency
from cardroom_table.domain.inputs import Load, Open
from cardroom_table.domain.parts.names import TableName
from cardroom_table.domain.parts.seats import Status
from cardroom_table.domain.rules import bots, control, ending, presence, seating
from cardroom_table.domain.table import Phase, Rejection, Table


def new_state(
    request: OpenTableRequest, now_ms: int, offer: configs.Offer = configs.DEFAULT_OFFER
) -> stored.StoredState:
    """A table with nobody at it. Refuses a request that could never succeed."""
    config = (control.resolve if request.controller else configs.resolve)(request.config, offer)
    players = [founder.player_id for founder in request.founders]
    if not players or len(set(players)) < len(players):
        raise invalid("founders", "must name one or more different players")
    realms = {realm_of(each.player_id) for each in request.founders if not each.bot_name}
    if len(realms) > 1:
        raise invalid("founders", "must all be of one realm")
    if request.bot_count > (free_chairs := config.chair_count - len(players)):
        raise invalid("bot_count", f"may be at most {free_chairs} at this table")
    if request.controller and config.kind != TABLE_KIND_PRIVATE:
        raise invalid("controller", "can run only a private table")
    return stored.StoredState(
        id=request.table_id,
        game=config.game,
        kind=config.kind,
        bot_level=config.bot_level,
        stake_cents=config.stake_cents,
        turn_seconds=config.turn_seconds,
        chair_count=config.chair_count,
        options=dict(sorted(config.options.items())),
        fill_to=min(request.fill_to, config.chair_count),
        fingerprint=_fingerprint(request),
        created_at_ms=now_ms,
        realm=min(realms, default=""),
        controller=request.controller,
        open_to_spectators=request.open_to_spectators and bool(request.controller),
        deals_left=request.pause_after_hands if request.HasField("pause_after_hands") else None,
        hints=config.hints,
        no_chips=config.no_chips,
        queue=config.queue,
    )


def open_table(table: Table, opening: Open, context: Context) -> None:
    request = opening.request
    if request.controller:
        control.open_table(table, opening, context)
        return
    if request.bot_count or request.fill_to:
        bots.check_allowed(table)
    holds_cents = [table.bankroll.entry_cents(table.terms, f.stack_cents) for f in request.founders]
    if request.bot_count or request.fill_to > len(request.founders):
        for founder in request.founders:
            check_stack_for_bots(founder.stack_cents, table.least_stack_with_bots_cents)
    for chair, (founder, cents) in enumerate(zip(request.founders, holds_cents, strict=True)):
        if not table.policy.public:
            table.seats.invite(founder.player_id)
        seating.reserve(table, opening.profiles[founder.player_id], chair, cents, context)
    bots.seat_until(table, request.bot_count, context)


def is_funded(table: Table) -> bool:
    return all(sitting.status is Status.FUNDED for sitting in table.seats.people())


def reject(table: Table, player_id: str, refusal: Refusal, context: Context) -> None:
    metadata = {**refusal.metadata, "player_id": player_id}
    table.rejection = Rejection(refusal.reason, refusal.message, metadata)
    seating.close(table, update_pb2.LEAVE_CAUSE_UNSPECIFIED, context)


def is_pending(table: Table, request: OpenTableRequest) -> bool:
    """Whether the ledger has yet to answer. Raises why the table didn't open, if it didn't."""
    if table.fingerprint != _fingerprint(request):
        raise Refusal(Reason.KEY_REUSED, "This idempotency key was used to ask for another table.")
    if (rejection := table.rejection) is not None:
        refusal = Refusal(Reason(rejection.reason), rejection.message)
        refusal.metadata = rejection.metadata
        raise refusal
    return table.phase is Phase.OPENING


def _fingerprint(request: OpenTableRequest) -> str:
    config = request.config
    # Not the wire bytes, whose map order may differ between processes and versions.
    facts = (
        [value for field, value in config.ListFields() if field.name != "options"],
        [field.number for field, _ in config.ListFields()],
        sorted(config.options.items()),
        [(founder.player_id, founder.stack_cents) for founder in request.founders],
        request.bot_count,
        request.fill_to,
    )
    return hashlib.sha256((repr(facts) + request.controller).encode()).hexdigest()[:16]


def load(table: Table, load: Load, context: Context) -> None:
    """Rebuild what is not stored. Nobody is connected yet, so everyone's clock waits for them."""
    now_ms, hand, void_hand = context.now_ms, table.hand, load.void_hand
    if table.has_opened and not void_hand:
        try:
            if hand is not None and table.phase is Phase.PLAYING:
                hand.replay(load.journal)
            table.layout = views.layout(table)  # which runs the game's code too
        except Exception as error:
            if hand is None:
                raise
            context.report("hand_voided", error, hand_id=hand.id, cause="replay")
            void_hand = True
    table.sequence = max([table.sequence, *(row.sequence for row in load.journal)])
    table.saved = stored.encode(stored.state_of(table))

    unanswered = table.bankroll.unanswered
    for number, operation in enumerate(unanswered, table.bankroll.asked_count - len(unanswered)):
        context.effects.append(AskLedger(number, operation, Urgency.PLAY))
    for sitting in table.seats.people():
        table.attendance.disconnect(sitting.player_id, now_ms, has_chair=True)
    presence.suspend_clocks(table, now_ms)
    _name_leavers(table)
    if table.phase is Phase.SHUFFLING:
        table.clock.pause_ends_ms = now_ms + table.settings.entropy_wait_ms
    elif hand is None and table.results.last is not None:
        # The wall clock may have been set back since.
        shown_ms = max(table.wall_ms(now_ms) - table.results.last.ended_at_ms, 0)
        table.clock.pause_ends_ms = now_ms + ending.pause_ms(table) - shown_ms
    table.closing |= load.close
    if hand is not None and void_hand:
        hand.moves = list(load.journal)
        ending.abandon(table, hand, context)


def _name_leavers(table: Table) -> None:
    """As far as the table can, until their profiles have been read."""
    for seat in table.results.last.seats if table.results.last else ():
        player_id = seat.player.player_id
        if not seat.player.bot and player_id not in table.seats:
            name = table.seats.leavers_names.get(player_id, TableName("")).shown
            table.results.note_leaver(Profile(player_id=player_id, display_name=name))

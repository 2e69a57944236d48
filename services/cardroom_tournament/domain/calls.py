"""What a tournament asks of its tables, the ledger and the inbox."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from google.protobuf.message import Message

from cardroom_proto.internal.v1.inbox_pb2 import Notification
from cardroom_proto.internal.v1.ledger_pb2 import CloseEscrow, Operation, PayFee, RefundFee
from cardroom_proto.internal.v1.table_host_pb2 import ControlRequest, Entrant, OpenTableRequest
from cardroom_proto.v1.inbox_pb2 import InboxMessage, TournamentNotice
from cardroom_proto.v1.table_pb2 import TABLE_KIND_PRIVATE, TableConfig
from cardroom_proto.v1.tournament_pb2 import CANCEL_CAUSE_RESTORED
from cardroom_tournament.domain.facts import Context
from cardroom_tournament.domain.tournament import Call, CallKind, Entry, Phase, Table, Tournament

# Above every other number, even one that a table heard before our database was restored.
_CLOSING_NUMBER = 2**62


def update_tables(tournament: Tournament, before: Mapping[int, Table], context: Context) -> None:
    """Tell each table how its plan differs from what it was before the step.

    Players leave first, and a call that seats somebody waits for the one that unseats them. So
    nobody is ever at two tables.
    """
    changes = [
        (before.get(t.number), t) for t in tournament.tables if before.get(t.number) is not t
    ]
    for old, table in changes:
        if old and (leavers := _missing(old.player_ids, table.player_ids)):
            order = ControlRequest(changes=ControlRequest.Changes(unseat_ids=leavers))
            _control(tournament, table.number, order, context, unseats=leavers)
        if old and table.closed:
            order = ControlRequest(close=ControlRequest.Close(void_hand=True))
            _control(tournament, table.number, order, context, unseats=table.player_ids)
    for old, table in changes:
        if table.closed:
            del tournament.tables[table.number]
        elif old is None:
            _open(tournament, table, context)
        else:
            _seat_and_deal(tournament, old, table, context)


def disqualify(tournament: Tournament, entry: Entry, context: Context) -> None:
    changes = ControlRequest.Changes(disqualify_ids=[entry.player_id])
    _control(tournament, entry.table, ControlRequest(changes=changes), context)


def _open(tournament: Tournament, table: Table, context: Context) -> None:
    terms = tournament.terms
    request = OpenTableRequest(
        table_id=table.id,
        controller=tournament.id,
        config=TableConfig(
            game=terms.game,
            stake_cents=tournament.stake_cents,
            turn_seconds=terms.turn_seconds,
            chair_count=tournament.state.chairs,
            options=terms.options,
            kind=TABLE_KIND_PRIVATE,
        ),
        founders=_entrants(tournament, table.player_ids),
        bot_count=table.bot_count,
        pause_after_hands=0,
        open_to_spectators=True,  # only those who have a private tournament's id learn its tables'
        reserved=terms.starts_at_ms > 0 or tournament.state.has_dealt,
    )
    _ask_table(tournament, table.number, request, context, seats=table.player_ids)


def _seat_and_deal(tournament: Tournament, old: Table, table: Table, context: Context) -> None:
    arrivals = _missing(table.player_ids, old.player_ids)
    changes = ControlRequest.Changes(seat=_entrants(tournament, arrivals))
    if table.allowed_hands > old.allowed_hands:
        changes.pause.after_hand_number = table.allowed_hands
        changes.set_terms.stake_cents = tournament.stake_cents
        changes.set_terms.turn_seconds = tournament.terms.turn_seconds
        changes.set_terms.options.update(tournament.terms.options)
    if changes.ListFields():
        _control(tournament, table.number, ControlRequest(changes=changes), context, seats=arrivals)


def _entrants(tournament: Tournament, player_ids: Iterable[str]) -> list[Entrant]:
    return [
        Entrant(
            player_id=entry.player_id,
            stack_cents=entry.stack_cents,
            absent=entry.absent,
            disqualified=entry.barred,
            bot_name=entry.bot_name,
        )
        for entry in (tournament.entries[player_id] for player_id in player_ids)
    ]


def _missing(player_ids: Sequence[str], among: Sequence[str]) -> list[str]:
    return [player_id for player_id in player_ids if player_id not in among]


def _control(
    tournament: Tournament,
    table: int,
    request: ControlRequest,
    context: Context,
    *,
    seats: Sequence[str] = (),
    unseats: Sequence[str] = (),
) -> None:
    request.table_id, request.controller = tournament.tables[table].id, tournament.id
    is_last = request.HasField("close")
    request.number = _CLOSING_NUMBER if is_last else tournament.state.last_call + 1
    _ask_table(tournament, table, request, context, seats=seats, unseats=unseats)


def _ask_table(
    tournament: Tournament,
    number: int,
    request: OpenTableRequest | ControlRequest,
    context: Context,
    *,
    seats: Sequence[str] = (),
    unseats: Sequence[str] = (),
) -> None:
    """It follows the table's last call, and the last about each player whom it moves."""
    kind = CallKind.CONTROL if isinstance(request, ControlRequest) else CallKind.OPEN_TABLE
    moved = [tournament.entries[player_id] for player_id in (*seats, *unseats)]
    table = tournament.tables[number]
    after = [table.last_call, *(entry.last_call for entry in moved)]
    call = _add(tournament, kind, request, context, after, number, tuple(seats))
    tournament.put(replace(table, last_call=call))
    for entry in moved:
        tournament.put(replace(entry, last_call=call))


def entry_id(tournament: Tournament, entry: Entry) -> str:
    return f"{tournament.id}:{entry.number}"


def pay_fee(tournament: Tournament, entry: Entry, context: Context) -> None:
    fee = PayFee(
        tournament_id=tournament.id,
        entry_id=entry_id(tournament, entry),
        player_id=entry.player_id,
        cents=tournament.terms.fee_cents,
        game=tournament.terms.game,
    )
    _add(tournament, CallKind.LEDGER, Operation(key=f"fee:{fee.entry_id}", pay_fee=fee), context)


def refund_fee(tournament: Tournament, entry: Entry, context: Context) -> None:
    """It needn't wait for the fee's answer, as the ledger refuses a fee after its refund."""
    if tournament.terms.fee_cents:
        refund = RefundFee(
            tournament_id=tournament.id,
            entry_id=entry_id(tournament, entry),
            player_id=entry.player_id,
            to_house=entry.deleted,
        )
        operation = Operation(key=f"refund:{refund.entry_id}", refund_fee=refund)
        _add(tournament, CallKind.LEDGER, operation, context)


def pay_prizes(tournament: Tournament, context: Context) -> None:
    if not tournament.pool_cents:
        return
    terms, entrants = tournament.terms, tournament.entrants()
    close = CloseEscrow(
        entrants=[
            CloseEscrow.Entrant(
                entry_id=entry_id(tournament, entry),
                player_id=entry.player_id,
                prize_cents=entry.prize_cents,
            )
            for entry in entrants
        ],
        fee_cents=terms.fee_cents,
        added_cents=terms.added_cents,
        house_cents=tournament.pool_cents - sum(entry.prize_cents for entry in entrants),
        ranked=not tournament.state.maker_id,
        private=bool(tournament.state.maker_id),
    )
    _close_escrow(tournament, "close", close, context)


def refund_everybody(tournament: Tournament, purpose: str, context: Context) -> None:
    """After a restore, the ledger may hold fees of which this copy has never heard."""
    state = tournament.state
    if tournament.terms.fee_cents and (
        state.last_entry or state.cancel_cause == CANCEL_CAUSE_RESTORED
    ):
        _close_escrow(tournament, purpose, CloseEscrow(), context)


def _close_escrow(
    tournament: Tournament, purpose: str, close: CloseEscrow, context: Context
) -> None:
    """It comes last, or it would return to a deleted account a fee that is due to the house."""
    close.tournament_id, close.game = tournament.id, tournament.terms.game
    operation = Operation(key=f"{purpose}:{tournament.id}", close_escrow=close)
    after = [call.number for call in tournament.calls if call.kind is CallKind.LEDGER]
    _add(tournament, CallKind.LEDGER, operation, context, after)


def notify(tournament: Tournament, context: Context) -> None:
    """Tell the entrants that it has started or ended."""
    people = [entry.player_id for entry in tournament.entrants() if not entry.bot_name]
    starts_at_once = tournament.terms.fill_with_bots and not tournament.terms.starts_at_ms
    if starts_at_once or not people:
        return
    phase, notice = tournament.state.phase, TournamentNotice(tournament_id=tournament.id)
    notice.game = tournament.terms.game
    message = {
        Phase.RUNNING: InboxMessage(tournament_started=notice),
        Phase.FINISHED: InboxMessage(tournament_finished=notice),
        Phase.CANCELLED: InboxMessage(tournament_cancelled=notice),
    }[phase]
    topic = f"tournament:{tournament.id}"
    request = Notification(player_ids=people, key=f"{topic}:{phase}", topic=topic, message=message)
    after = [call.number for call in tournament.calls if call.kind is CallKind.NOTIFY]
    _add(tournament, CallKind.NOTIFY, request, context, after)


def _add(
    tournament: Tournament,
    kind: CallKind,
    request: Message,
    context: Context,
    after: Iterable[int] = (),
    table: int = 0,
    seats: tuple[str, ...] = (),
) -> int:
    number = tournament.state.last_call = tournament.state.last_call + 1
    unanswered = tuple(sorted({other for other in after if other in tournament.calls}))
    data = request.SerializeToString(deterministic=True)
    tournament.calls[number] = Call(number, kind, data, context.now_ms, unanswered, table, seats)
    return number

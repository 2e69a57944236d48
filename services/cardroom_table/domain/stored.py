"""A table as it is stored, in JSON.

The previous release must be able to read it, during an upgrade and after a rollback. So no field is
renamed or removed, and a new one needs a default.
"""

from collections.abc import Iterable
from typing import Any, Literal

import msgspec
from msgspec import Struct

from cardroom_games.interface import Game
from cardroom_games.options import committed, restored
from cardroom_proto.internal.v1.ledger_pb2 import Operation
from cardroom_proto.v1.hand_pb2 import HandResult
from cardroom_proto.v1.table_pb2 import TABLE_KIND_PRIVATE
from cardroom_room.players.ids import realm_of
from cardroom_table.domain.inputs import Conditions
from cardroom_table.domain.parts.bankroll import BANKROLLS
from cardroom_table.domain.parts.chat import Chat, Mutes
from cardroom_table.domain.parts.departures import Departure, Departures
from cardroom_table.domain.parts.hand import OpenHand, Shuffle
from cardroom_table.domain.parts.names import TableName
from cardroom_table.domain.parts.ownership import Ownership
from cardroom_table.domain.parts.policy import TablePolicy, Terms
from cardroom_table.domain.parts.results import Results
from cardroom_table.domain.parts.seats import Attempt, Seats, Sitting
from cardroom_table.domain.parts.totals import Total, Totals
from cardroom_table.domain.table import ControlCall, Phase, Rejection, Table
from cardroom_table.settings import TableSettings

_HandPhase = Literal["betting", "shuffling", "playing"]
_HAND_PHASES: dict[Phase, _HandPhase] = {
    Phase.BETTING: "betting",
    Phase.SHUFFLING: "shuffling",
    Phase.PLAYING: "playing",
}


class StoredHand(Struct, omit_defaults=True):
    id: str
    rules_version: int
    phase: _HandPhase
    terms: Terms | None = None  # if not the table's
    bets_cents: dict[str, int] = {}
    players: list[str] = []
    seed: str = ""
    commitment: str = ""
    entropy: list[str] = []
    stacks_cents: list[int] = []
    first: int | None = None
    first_drawn: bool = False
    abandoned: bool = False  # whoever loads it must void it, unless it is `resumable`
    root: str = ""
    # 0.1.0 knows no root, and would play on with other cards. To it, such a hand is abandoned.
    resumable: bool = False


class StoredState(Struct, omit_defaults=True):
    id: str
    game: str
    kind: int
    bot_level: int
    stake_cents: int
    turn_seconds: int
    chair_count: int
    options: dict[str, str]
    fill_to: int
    fingerprint: str
    created_at_ms: int
    realm: str | None = None  # otherwise that of its people
    controller: str = ""
    open_to_spectators: bool = False  # though it is private
    hints: bool = False
    no_chips: bool = False  # it is private, whatever `kind` says
    queue: str = ""
    founding: bool = True
    rejection: Rejection | None = None
    closing: bool = False
    closed: bool = False
    deals_left: int | None = None
    last_control: ControlCall | None = None
    sequence: int = 0  # the journal may hold later ones
    ledger_count: int = 0
    unanswered_count: int = 0  # the operations themselves are stored beside this
    chat_count: int = 0
    sittings: list[Sitting] = []
    invited: list[str] = []
    mutes: Mutes = {}
    memory: dict[str, Any] = {}
    memory_if_voided: dict[str, Any] = {}
    leavers_moves: dict[str, Attempt] = {}
    leavers_names: dict[str, TableName] = {}
    departures: dict[str, Departure] = {}
    ownership: Ownership | None = None
    totals: dict[str, Total] = {}
    hand: StoredHand | None = None
    last_hand_id: str = ""
    settling: bool = False


encode = msgspec.json.Encoder().encode
decode = msgspec.json.Decoder(StoredState).decode


def with_sequence(data: bytes, sequence: int) -> bytes:
    """Adds it to an encoded state that has none, for far less than encoding the state again."""
    return b'{"sequence":%d,%b' % (sequence, data[1:])


def state_of(table: Table) -> StoredState:
    """It shares the table's lists, so encode it at once. It has no `sequence`."""
    policy, terms, seats, results = table.policy, table.terms, table.seats, table.results
    return StoredState(
        id=table.id,
        game=table.game.name,
        kind=policy.recorded_kind,
        bot_level=policy.bot_level,
        stake_cents=terms.stake_cents,
        turn_seconds=terms.turn_seconds,
        chair_count=policy.chair_count,
        options=committed(table.game, terms.options),
        fill_to=policy.fill_to,
        fingerprint=table.fingerprint,
        created_at_ms=table.created_at_ms,
        realm=policy.realm,
        controller=policy.controller,
        open_to_spectators=policy.public and bool(policy.controller),
        hints=policy.hints,
        no_chips=policy.no_chips,
        queue=policy.queue,
        founding=not table.has_opened,
        rejection=table.rejection,
        closing=table.closing,
        closed=table.phase is Phase.CLOSED,
        deals_left=table.deals_left,
        last_control=table.last_control,
        ledger_count=table.bankroll.asked_count,
        unanswered_count=len(table.bankroll.unanswered),
        chat_count=table.chat.line_count,
        sittings=list(seats),
        invited=seats.invited,
        mutes=table.chat.mutes,
        memory=dict(results.memory),
        memory_if_voided=dict(results.memory_if_voided),
        leavers_moves=seats.leavers_moves,
        leavers_names=seats.leavers_names,
        departures=table.departures.by_player,
        ownership=table.ownership if policy.has_owner else None,
        totals=table.totals.by_player,
        hand=None if table.hand is None else _stored_hand(table, table.hand),
        last_hand_id=results.last_hand_id,
        settling=table.phase is Phase.SETTLING,
    )


def _stored_hand(table: Table, hand: OpenHand) -> StoredHand:
    return StoredHand(
        id=hand.id,
        rules_version=hand.rules_version,
        phase=_HAND_PHASES[table.phase],
        terms=None if hand.terms == table.terms else hand.terms,
        bets_cents=hand.bets_cents,
        players=hand.players,
        seed=hand.shuffle.seed,
        commitment=hand.shuffle.commitment,
        entropy=hand.shuffle.entropy,
        stacks_cents=hand.stacks_cents,
        first=hand.first,
        first_drawn=hand.first_drawn,
        root=hand.shuffle.root,
        abandoned=bool(hand.shuffle.root),
        resumable=bool(hand.shuffle.root),
    )


def table_of(
    state: StoredState,
    game: Game,
    settings: TableSettings,
    conditions: Conditions,
    unanswered: Iterable[Operation] = (),
    last_result: HandResult | None = None,
) -> Table:
    """A table whose first input must be `Open` or `Load`."""
    realms = (realm_of(sitting.player_id) for sitting in state.sittings if not sitting.bot)
    policy = TablePolicy.of(
        game,
        kind=TABLE_KIND_PRIVATE if state.no_chips else state.kind,
        bot_level=state.bot_level,
        chair_count=state.chair_count,
        fill_to=state.fill_to,
        realm=next(realms, "") if state.realm is None else state.realm,
        controller=state.controller,
        open_to_spectators=state.open_to_spectators,
        hints_asked=state.hints,
        no_chips=state.no_chips,
        queue=state.queue,
    )
    terms = Terms(state.stake_cents, state.turn_seconds, restored(game, state.options))
    return Table(
        id=state.id,
        game=game,
        policy=policy,
        created_at_ms=state.created_at_ms,
        fingerprint=state.fingerprint,
        settings=settings,
        conditions=conditions,
        phase=_phase(state),
        terms=terms,
        rejection=state.rejection,
        closing=state.closing,
        deals_left=state.deals_left,
        last_control=state.last_control,
        seats=Seats(
            state.chair_count,
            state.sittings,
            state.invited,
            state.leavers_moves,
            state.leavers_names,
        ),
        bankroll=BANKROLLS[policy.chips](
            state.id, game, state.controller, state.ledger_count, unanswered
        ),
        hand=None if state.hand is None else _open_hand(state.hand, game, terms),
        results=Results(state.memory, state.memory_if_voided, state.last_hand_id, last_result),
        chat=Chat(state.chat_count, state.mutes),
        departures=Departures(state.departures),
        ownership=state.ownership or Ownership(),
        totals=Totals(state.totals),
        sequence=state.sequence,
    )


def _phase(state: StoredState) -> Phase:
    if state.closed:
        return Phase.CLOSED
    if state.founding:
        return Phase.OPENING
    if state.hand is not None:
        return Phase[state.hand.phase.upper()]
    return Phase.SETTLING if state.settling else Phase.BETWEEN_HANDS


def _open_hand(stored: StoredHand, game: Game, table_terms: Terms) -> OpenHand:
    terms = stored.terms or table_terms
    terms = Terms(terms.stake_cents, terms.turn_seconds, restored(game, terms.options))
    hand = OpenHand(stored.id, game, terms)
    hand.rules_version = stored.rules_version
    hand.bets_cents, hand.players = stored.bets_cents, stored.players
    hand.stacks_cents = stored.stacks_cents
    hand.shuffle = Shuffle(stored.seed, stored.commitment, stored.entropy, stored.root)
    hand.first, hand.first_drawn = stored.first, stored.first_drawn
    return hand

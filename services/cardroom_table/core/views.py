"""What viewers are shown. Each view is built from what its viewer may see, never by removal."""

import json
from collections.abc import Hashable, Mapping
from typing import cast

from cardroom_games.interface import Funding
from cardroom_proto.v1 import hand_pb2, table_pb2
from cardroom_proto.v1.hand_pb2 import HandResult
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_proto.v1.update_pb2 import TableUpdate, You
from cardroom_table.core.ending import iso_time
from cardroom_table.core.state import Phase, Sitting, Status
from cardroom_table.core.table import Table, profile_of

_CHAIR_STATUSES = {
    Status.PLAYING: table_pb2.CHAIR_STATUS_PLAYING,
    Status.SITTING_OUT: table_pb2.CHAIR_STATUS_SITTING_OUT,
    Status.LEAVING: table_pb2.CHAIR_STATUS_LEAVING,
    Status.AWAY: table_pb2.CHAIR_STATUS_AWAY,
}
_PHASES = {
    Phase.BETTING: hand_pb2.HAND_PHASE_BETTING,
    Phase.SHUFFLING: hand_pb2.HAND_PHASE_SHUFFLING,
    Phase.PLAYING: hand_pb2.HAND_PHASE_PLAYING,
}


def table_view(table: Table, *, stacks: bool = True) -> table_pb2.Table:
    state = table.state
    view = table_pb2.Table(
        id=state.id,
        created_at_ms=state.created_at_ms,
        closed=state.closed,
        config=table_pb2.TableConfig(
            game=state.game,
            stake_cents=state.stake_cents,
            turn_seconds=state.turn_seconds,
            chair_count=state.chair_count,
            options=state.options,
            kind=cast("table_pb2.TableKind.ValueType", state.kind),
            bot_level=cast("table_pb2.BotLevel.ValueType", state.bot_level),
        ),
    )
    for number in range(state.chair_count):
        view.chairs.add(number=number, status=table_pb2.CHAIR_STATUS_EMPTY)
    for sitting in state.sittings:
        chair = view.chairs[sitting.chair]
        if sitting.status is Status.FUNDED:
            chair.next_player.CopyFrom(profile_of(sitting))
        elif sitting.seated:
            chair.status = _CHAIR_STATUSES[sitting.status]
            chair.player.CopyFrom(profile_of(sitting))
            if stacks and table.game.funding is Funding.STACK:
                chair.stack_cents = sitting.hold_cents
    return view


def view_key(table: Table, *, stacks: bool = True) -> Hashable:
    """Equal for two moments if `table_view` is, at a tenth of its cost."""
    stacks &= table.game.funding is Funding.STACK
    return table.state.closed, *(
        (s.player_id, s.name, s.picture_id, s.chair, s.status, stacks and s.seated and s.hold_cents)
        for s in table.state.sittings
        if s.status is not Status.ARRIVING
    )


def lasting_update(table: Table) -> TableUpdate:
    """What all viewers get that no plain move changes."""
    state, hand = table.state, table.state.hand
    update = TableUpdate(table_id=state.id, maintenance_notice=table.maintenance_notice)
    if hand is None:
        return update
    view = update.hand
    view.id = hand.id
    view.phase = _PHASES[hand.phase]
    view.commitment = bytes.fromhex(hand.commitment)
    view.chairs.extend([table.seated(player_id).chair for player_id in hand.players])
    if (match := table.rules.match(state.memory, between_hands=False)) is not None:
        view.match.CopyFrom(match)
    return update


def shared_update(table: Table) -> TableUpdate:
    """The part of every update that is the same for all viewers."""
    update = lasting_update(table)
    update.sequence, update.server_time_ms = table.state.sequence, table.now_ms
    for sitting, _ in table.turns.values():
        update.hand.turns.add(chair=sitting.chair, deadline_ms=table.deadline_ms(sitting))
    if table.play is not None:
        update.hand.view.CopyFrom(table.play.public_view())
    return update


def lasting_you(table: Table, sitting: Sitting) -> You:
    """What only this player gets that no plain move changes."""
    you = You(chair=sitting.chair, shortfall_cents=sitting.shortfall_cents)
    if (hand := table.state.hand) is not None:
        you.bet_cents = hand.bets_cents.get(sitting.player_id, 0)
        if sitting.player_id in hand.players:
            you.seat = hand.players.index(sitting.player_id)
    return you


def own_view(table: Table, sitting: Sitting) -> You:
    """The part of an update that only this player gets."""
    you, turn = lasting_you(table, sitting), table.turns.get(sitting.player_id)
    if table.play is not None and you.HasField("seat"):
        you.view.CopyFrom(table.play.private_view(you.seat))
    if turn is not None and not sitting.automatic:
        you.decision.CopyFrom(table.decision(turn[1]))
        if table.play is None and table.rules.betting is not None:
            you.view.CopyFrom(table.rules.betting.view(sitting.previous_bet_cents))
    return you


def last_result_view(table: Table) -> HandResult | None:
    if table.last_result is None:
        return None
    profiles = {sitting.player_id: profile_of(sitting) for sitting in table.people()}
    return result_view(table.last_result, profiles, table.now_ms)


def result_view(stored: HandResult, profiles: Mapping[str, Profile], now_ms: int) -> HandResult:
    """A stored hand with its players' names, and without its seed while that must wait."""
    result = HandResult()
    result.CopyFrom(stored)
    record = json.loads(stored.record_json)
    record["players"] = []
    for seat in result.seats:
        player = seat.player
        player.MergeFrom(profiles.get(player.player_id, Profile()))
        entry = {"id": player.player_id, "name": player.display_name, "bot": player.bot}
        record["players"].append(entry)
    if now_ms < stored.reveal_at_ms:
        del record["deck"], record["seed"]
        record["reveal_at"] = iso_time(stored.reveal_at_ms)
    else:
        result.ClearField("reveal_at_ms")
    result.record_json = json.dumps(record)
    return result

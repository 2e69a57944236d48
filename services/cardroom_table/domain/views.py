"""What viewers are shown. Each view is built from what its viewer may see, never by removal."""

import json
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

import msgspec

from cardroom_games import registry
from cardroom_games.disclosure import Disclosure
from cardroom_games.interface import Funding, Observation
from cardroom_proto import encoded
from cardroom_proto.v1 import hand_pb2, table_pb2
from cardroom_proto.v1.game_pb2 import PrivateView, PublicView
from cardroom_proto.v1.hand_pb2 import HandResult
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_table.domain.effects import Update
from cardroom_table.domain.parts import names
from cardroom_table.domain.parts.hand import OpenHand
from cardroom_table.domain.parts.policy import TablePolicy
from cardroom_table.domain.parts.seats import Sitting, Status
from cardroom_table.domain.table import Layout, Phase, Table, Viewer

_CHAIR_STATUSES = {
    Status.SITTING_OUT: table_pb2.CHAIR_STATUS_SITTING_OUT,
    Status.LEAVING: table_pb2.CHAIR_STATUS_LEAVING,
    Status.AWAY: table_pb2.CHAIR_STATUS_AWAY,
}
_HAND_PHASES = {
    Phase.BETTING: hand_pb2.HAND_PHASE_BETTING,
    Phase.SHUFFLING: hand_pb2.HAND_PHASE_SHUFFLING,
    Phase.PLAYING: hand_pb2.HAND_PHASE_PLAYING,
}


def layout(table: Table) -> Layout:
    hand, people = table.hand, table.seats.people()
    listing = _table(table, amounts=False)
    has_amounts = table.totals.by_player or table.game.funding is Funding.STACK
    return Layout(
        table=_table(table, amounts=True) if has_amounts else listing,
        listing=listing,
        hand=None if hand is None else _hand(table, hand),
        viewers=tuple([_viewer(table, sitting) for sitting in people if sitting.seated]),
    )


def turns(table: Table) -> list[encoded.Turn]:
    """Who is awaited: for a move, or between hands to be ready for the next."""
    if table.hand is None:
        return [_turn(table, sitting) for sitting in table.seats.awaiting_ready()]
    return [_turn(table, sitting) for sitting, _ in table.turns.values()]


def update(
    table: Table,
    now_ms: int,
    shown_turns: Sequence[encoded.Turn],
    events: Sequence[encoded.TableEvent],
    extras: encoded.TableUpdate | None = None,
) -> Update:
    """The table as it stands, after these events."""
    assert table.layout is not None
    hand = table.hand
    play = None if hand is None else hand.play
    shared = encoded.TableUpdate(
        extras,
        table_id=table.id,
        sequence=table.sequence,
        server_time_ms=table.wall_ms(now_ms),
        events=events,
        hand=_hand_in_play(table, shown_turns),
        maintenance_notice=table.conditions.maintenance_notice,
        awaiting_ready=None if hand else shown_turns,
    )
    own = {}
    for viewer in table.layout.viewers:
        view: encoded.PrivateView | PrivateView | None = None
        decision = None
        if play is not None and viewer.seat is not None:
            view = play.encoded_private_view(viewer.seat)
        if viewer.is_asked and hand is not None and (turn := table.turns.get(viewer.player_id)):
            sitting, seat = turn
            decision = encoded.Decision(hand_id=hand.id, step=hand.step, seat=seat)
            if play is None and hand.rules.betting is not None:
                view = hand.rules.betting.view(sitting.previous_bet_cents)
        own[viewer.player_id] = encoded.You(viewer.you, view=view, decision=decision)
    return Update(table.sequence, shared, own)


def with_result(update: Update, table: Table) -> Update:
    """Adds the hand that has just ended."""
    stored = table.results.last
    assert stored is not None
    players = _last_players(table, stored)
    outcome, record = _outcome(stored, players), _record(stored)

    def body(shown: dict[str, Any]) -> encoded.TableUpdate:
        return encoded.TableUpdate(update.shared, result=_with_record(outcome, players, shown))

    if not keeps_cards_hidden(stored):
        return Update(update.sequence, body(record), update.own)
    disclosure = Disclosure(record)
    instead = {
        player.player_id: body(disclosure.record(seat))
        for seat, player in enumerate(players)
        if disclosure.knows_more(seat) and not player.bot
    }
    return Update(update.sequence, body(disclosure.record(None)), update.own, instead)


def snapshot(table: Table, now_ms: int, viewer_id: str = "") -> Update:
    """All that a viewer who has just come needs. Its result is for that viewer alone."""
    assert table.layout is not None
    result = None
    if (last := table.results.last) is not None:
        result = _result(last, _last_players(table, last), _record_seen_by(last, viewer_id))
    extras = encoded.TableUpdate(snapshot=True, table=table.layout.table, result=result)
    events = [] if table.hand is None else table.hand.events()
    return update(table, now_ms, turns(table), events, extras)


def table_view(table: Table) -> table_pb2.Table:
    return _table(table, amounts=True).decode()


def hand_view(table: Table) -> hand_pb2.Hand | None:
    """The hand under way, as a spectator sees it."""
    hand = _hand_in_play(table, turns(table))
    return None if hand is None else hand.decode()


def observation(table: Table, sitting: Sitting, seat: int) -> Observation:
    """All that a seat knows of the hand under way, for a bot, a hint or a tip."""
    hand = table.hand
    assert hand is not None
    if hand.play is not None:
        seen = hand.rules.observe(hand.play, seat)
        match = table.match(table.results.memory, between_hands=False)
        return seen if match is None else replace(seen, match_totals=tuple(match.totals))
    assert hand.rules.betting is not None
    terms, view = hand.terms, hand.rules.betting.view(sitting.previous_bet_cents)
    return Observation(
        table.game.name, terms.options, terms.stake_cents, seat, PublicView(), view, ()
    )


def keeps_cards_hidden(stored: HandResult) -> bool:
    """The stored mark holds even if a later version of the game stops hiding cards."""
    return stored.HasField("reveal_at_ms") or registry.get(stored.game).keeps_cards_hidden


def result_view(stored: HandResult, profiles: Mapping[str, Profile], viewer_id: str) -> HandResult:
    """A stored hand with its players' names, as one player or spectator may see it."""
    return _result(stored, _players(stored, profiles), _record_seen_by(stored, viewer_id)).decode()


def whole_result(stored: HandResult, profiles: Mapping[str, Profile]) -> HandResult:
    """With every card and the seed, for the operator."""
    return _result(stored, _players(stored, profiles), _record(stored)).decode()


def _last_players(table: Table, stored: HandResult) -> list[Profile]:
    sittings = [table.seats.get(seat.player.player_id) for seat in stored.seats]
    players = [sitting.profile() for sitting in sittings if sitting is not None]
    if len(players) == len(sittings):  # the table has told their names apart already
        return players
    seated = {sitting.player_id: sitting.profile() for sitting in table.seats.people()}
    return _players(stored, table.results.leavers | seated)


def _record(stored: HandResult) -> dict[str, Any]:
    return msgspec.json.decode(stored.record_json, type=dict)


def _record_seen_by(stored: HandResult, viewer_id: str) -> dict[str, Any]:
    record = _record(stored)
    if not keeps_cards_hidden(stored):
        return record
    players = [seat.player.player_id for seat in stored.seats]
    return Disclosure(record).record(players.index(viewer_id) if viewer_id in players else None)


def _result(
    stored: HandResult, players: Sequence[Profile], record: dict[str, Any]
) -> encoded.HandResult:
    return _with_record(_outcome(stored, players), players, record)


def _with_record(
    outcome: encoded.HandResult, players: Sequence[Profile], record: dict[str, Any]
) -> encoded.HandResult:
    record["players"] = [
        {"id": player.player_id, "name": player.display_name, "bot": player.bot}
        for player in players
    ]
    return encoded.HandResult(outcome, record_json=json.dumps(record))


def _outcome(stored: HandResult, players: Sequence[Profile]) -> encoded.HandResult:
    return encoded.HandResult(
        _summary(stored, players),
        explanation=stored.explanation if stored.HasField("explanation") else None,
        final_view=stored.final_view if stored.HasField("final_view") else None,
        match=stored.match if stored.HasField("match") else None,
    )


def result_summary(stored: HandResult, profiles: Mapping[str, Profile]) -> HandResult:
    """Who played a stored hand and what they won, with no card."""
    return _summary(stored, _players(stored, profiles)).decode()


def _summary(stored: HandResult, players: Sequence[Profile]) -> encoded.HandResult:
    return encoded.HandResult(
        hand_id=stored.hand_id,
        table_id=stored.table_id,
        game=stored.game,
        ended_at_ms=stored.ended_at_ms,
        seats=[
            encoded.SeatResult(
                chair=seat.chair, player=player, points=seat.points, payout_cents=seat.payout_cents
            )
            for seat, player in zip(stored.seats, players, strict=True)
        ],
        voided=stored.voided,
        table_kind=stored.table_kind,
        tournament_id=stored.tournament_id,
    )


def iso_time(time_ms: int) -> str:
    moment = datetime.fromtimestamp(time_ms / 1000, UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _players(stored: HandResult, profiles: Mapping[str, Profile]) -> list[Profile]:
    """By seat, under names that tell them apart."""
    players = [copy(profiles.get(seat.player.player_id, seat.player)) for seat in stored.seats]
    shown = names.of_past_hand([player.display_name for player in players])
    for player, name in zip(players, shown, strict=True):
        player.display_name = name
    return players


def _turn(table: Table, sitting: Sitting) -> encoded.Turn:
    due_ms = table.deadline_ms(sitting)
    deadline_ms = None if due_ms is None else table.wall_ms(due_ms)
    return encoded.Turn(chair=sitting.chair, deadline_ms=deadline_ms)


def _table(table: Table, *, amounts: bool) -> encoded.Table:
    policy, terms = table.policy, table.terms if table.hand is None else table.hand.terms
    chairs: list[encoded.Chair | None] = [None] * policy.chair_count
    waiting = []
    for sitting in table.seats:
        if sitting.seated:
            chairs[sitting.chair] = encoded.Chair(
                number=sitting.chair,
                status=_chair_status(sitting),
                player=_profile(sitting),
                stack_cents=table.bankroll.stack_cents(sitting) if amounts else None,
            )
        elif sitting.status is Status.FUNDED:
            waiting.append(sitting)
    shown = [
        chair or encoded.Chair(number=number, status=table_pb2.CHAIR_STATUS_EMPTY)
        for number, chair in enumerate(chairs)
    ]
    for sitting in waiting:
        shown[sitting.chair] = encoded.Chair(shown[sitting.chair], next_player=_profile(sitting))
    return encoded.Table(
        id=table.id,
        created_at_ms=table.created_at_ms,
        closed=table.phase is Phase.CLOSED,
        ownership=_ownership(table),
        totals=_totals(table) if amounts else None,
        tournament_id=policy.controller or None,
        config=_config(
            table.game.name, policy, terms.stake_cents, terms.turn_seconds, *terms.options.items()
        ),
        chairs=shown,
    )


def _ownership(table: Table) -> encoded.Ownership | None:
    if not table.policy.has_owner or table.phase is Phase.CLOSED:
        return None
    ownership = table.ownership
    return encoded.Ownership(
        owner_id=ownership.owner_id,
        locked=ownership.locked,
        spectators_off=ownership.spectators_off,
        code_number=ownership.code_number,
        removed_ids=ownership.removed_ids,
    )


def _totals(table: Table) -> list[encoded.Total]:
    shown = []
    for player_id, total in table.totals.by_player.items():
        sitting = table.seats.get(player_id)
        player = encoded.Profile(
            player_id=player_id,
            display_name=sitting.shown_name if sitting else total.name,
            picture_id=total.picture_id,
            bot=total.bot,
            deleted=not total.name,
        )
        shown.append(
            encoded.Total(player=player, hand_count=total.hand_count, net_cents=total.net_cents)
        )
    return shown


def _chair_status(sitting: Sitting) -> table_pb2.ChairStatus.ValueType:
    if sitting.status is Status.PLAYING:
        return table_pb2.CHAIR_STATUS_ABSENT if sitting.absent else table_pb2.CHAIR_STATUS_PLAYING
    return _CHAIR_STATUSES[sitting.status]


@lru_cache(maxsize=1_024)
def _config(
    game: str, policy: TablePolicy, stake_cents: int, turn_seconds: int, *options: tuple[str, str]
) -> encoded.TableConfig:
    """Most tables have the same settings, and a map is slow to encode."""
    return encoded.TableConfig(
        game=game,
        stake_cents=stake_cents,
        turn_seconds=turn_seconds,
        chair_count=policy.chair_count,
        options=dict(options),
        kind=policy.kind,
        bot_level=policy.bot_level,
        hints=policy.hints,
        no_chips=policy.no_chips or None,
        queue=policy.queue,
    )


def _profile(sitting: Sitting) -> encoded.Profile:
    return encoded.Profile(
        player_id=sitting.player_id,
        display_name=sitting.shown_name,
        picture_id=sitting.picture_id,
        bot=sitting.bot,
    )


def _hand(table: Table, hand: OpenHand) -> encoded.Hand:
    return encoded.Hand(
        id=hand.id,
        phase=_HAND_PHASES[table.phase],
        commitment=bytes.fromhex(hand.shuffle.commitment),
        chairs=[table.seats[player_id].chair for player_id in hand.players],
        match=table.match(table.results.memory, between_hands=False),
    )


def _hand_in_play(table: Table, shown_turns: Sequence[encoded.Turn]) -> encoded.Hand | None:
    if table.hand is None or table.layout is None:
        return None
    view = None if table.hand.play is None else table.hand.play.encoded_public_view()
    return encoded.Hand(table.layout.hand, turns=shown_turns, view=view)


def _viewer(table: Table, sitting: Sitting) -> Viewer:
    player_id, seat, bet_cents = sitting.player_id, None, 0
    if (hand := table.hand) is not None:
        seat = hand.players.index(player_id) if player_id in hand.players else None
        bet_cents = hand.bets_cents.get(player_id, 0)
    you = encoded.You(
        chair=sitting.chair,
        seat=seat,
        shortfall_cents=sitting.shortfall_cents,
        bet_cents=bet_cents,
        confirms_hands=sitting.confirms_hands,
        missed_turns=sitting.timeouts,
        disqualified=sitting.disqualified or None,
        away_cause=table.leave_cause(sitting) if sitting.status is Status.AWAY else None,
    )
    return Viewer(player_id, seat, not sitting.automatic, you)

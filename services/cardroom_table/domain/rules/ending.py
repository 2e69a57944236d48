"""The end of a hand: one row of history, and one settlement or void."""

from typing import Any

import msgspec

from cardroom_games import disclosure
from cardroom_games.interface import Memory, Result
from cardroom_proto import encoded
from cardroom_proto.internal.v1.ledger_pb2 import Settle
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.hand_pb2 import HandResult
from cardroom_table.domain import views
from cardroom_table.domain.effects import BetAnswered, Context, SaveHand
from cardroom_table.domain.parts.hand import OpenHand
from cardroom_table.domain.rules import notices, readiness
from cardroom_table.domain.table import Phase, Table


def finish(table: Table, hand: OpenHand, context: Context) -> None:
    assert hand.play is not None
    assert hand.play.result is not None
    outcome = hand.play.result
    memory = hand.rules.remember(table.results.memory, hand.players, hand.play)
    if not table.policy.plays_matches:
        memory = hand.rules.forget_standing(memory)
    amounts: dict[str, Any] = {"payouts": outcome.payouts_cents, "points": outcome.points}
    if hand.rules.keeps_cards_hidden:
        amounts |= disclosure.seen_fields(hand.play)
    result = encoded.HandResult(
        _result(table, hand, amounts, context),
        explanation=outcome.explanation,
        final_view=hand.play.encoded_public_view(),
        match=table.match(memory, between_hands=True),
    ).decode()
    _end(table, hand, result, memory, context)
    _settle(table, result, hand.terms.stake_cents, context, outcome)


def abandon(table: Table, hand: OpenHand, context: Context) -> None:
    """Give up on a hand that can't be played on. Everyone keeps what they had."""
    if table.phase is Phase.BETTING:
        call_off(table, context)
        return
    result = _result(table, hand, _no_amounts(len(hand.players)), context).decode()
    result.voided = True
    _end(table, hand, result, table.results.memory, context)
    _settle(table, result, hand.terms.stake_cents, context, None)


def void_unpaid(table: Table, refused: Settle, context: Context) -> None:
    """Undo the last hand, whose settlement the ledger has refused."""
    assert table.results.last is not None
    result = HandResult()
    result.CopyFrom(table.results.last)
    record = msgspec.json.decode(result.record_json) | _no_amounts(len(result.seats))
    result.record_json, result.voided = msgspec.json.encode(record).decode(), True
    result.ClearField("explanation")
    result.ClearField("match")
    for seat in result.seats:
        seat.points = seat.payout_cents = 0
    table.results.void_last(result)
    _settle(table, result, refused.stake_cents, context, None)


def can_call_off(table: Table) -> bool:
    """A lone bettor has no clock, so a hand on which nobody has bet might never end."""
    return not table.may_deal and not any(map(table.has_stake, table.seats.people()))


def call_off(table: Table, context: Context) -> None:
    """Drop a hand that is still taking bets. They stay in the holds."""
    table.hand, table.phase = None, Phase.BETWEEN_HANDS
    for sitting in table.seats.people():
        if sitting.pending_bet is not None:
            sitting.pending_bet = None
            refusal = Refusal(Reason.STALE_DECISION, "The hand was called off.")
            context.effects.append(BetAnswered(sitting.player_id, refusal))


def pause_ms(table: Table) -> int:
    """How long a result shows. Where bets come next, it shows for as long as they take.

    It is never 0, so that a hand's last update shows no other hand.
    """
    return max(0 if table.policy.takes_bets else table.settings.hand_pause_ms, 1)


def _no_amounts(seat_count: int) -> dict[str, Any]:
    return {"voided": True, "payouts": [0] * seat_count, "points": [0] * seat_count}


def _result(
    table: Table, hand: OpenHand, amounts: dict[str, Any], context: Context
) -> encoded.HandResult:
    ended_at_ms = table.wall_ms(context.now_ms)
    record = hand.record() | {"table_id": table.id, "time": views.iso_time(ended_at_ms)} | amounts
    seats = []
    for player_id, points, cents in zip(
        hand.players, amounts["points"], amounts["payouts"], strict=True
    ):
        sitting = table.seats[player_id]
        # A person's name is looked up when the hand is read, so deleting an account erases it.
        player = sitting.profile() if sitting.bot else encoded.Profile(player_id=player_id)
        seats.append(
            encoded.SeatResult(
                chair=sitting.chair, player=player, points=points, payout_cents=cents
            )
        )
    return encoded.HandResult(
        hand_id=hand.id,
        table_id=table.id,
        game=table.game.name,
        ended_at_ms=ended_at_ms,
        seats=seats,
        table_kind=table.policy.recorded_kind,
        tournament_id=table.policy.controller,
        record_json=msgspec.json.encode(record).decode(),
        reveal_at_ms=disclosure.NEVER_MS if hand.rules.keeps_cards_hidden else None,
    )


def _end(
    table: Table, hand: OpenHand, result: HandResult, memory: Memory, context: Context
) -> None:
    for player_id, attempt in hand.last_commands.items():
        table.seats[player_id].last_move = attempt
    table.hand, table.phase = None, Phase.SETTLING
    table.results.add(result, memory)
    readiness.ask_after(table, hand)
    table.clock.pause_ends_ms = context.now_ms + pause_ms(table)
    context.events.append(encoded.TableEvent(ended=encoded.TableEvent.Ended(hand_id=hand.id)))


def _settle(
    table: Table, result: HandResult, stake_cents: int, context: Context, outcome: Result | None
) -> None:
    """`outcome` is None for a hand that is voided."""
    settle = Settle(
        hand_id=result.hand_id,
        table_id=table.id,
        game=table.game.name,
        stake_cents=stake_cents,
        ended_at_ms=result.ended_at_ms,
        ranked=table.policy.ranked and not result.voided,
        voided=result.voided,
    )
    if outcome is not None:
        settle.house_cents, settle.commission_cents = outcome.house_cents, outcome.commission_cents
    sittings = []
    for seat in result.seats:
        sittings.append(sitting := table.seats[seat.player.player_id])
        settle.seats.add(
            player_id=sitting.player_id,
            hold_id=sitting.hold_id,
            bot=sitting.bot,
            points=seat.points,
            payout_cents=seat.payout_cents,
        )
    context.effects.append(SaveHand(result, table.policy.public))
    notices.hand_ended(table, result, sittings, context)
    table.bankroll.settle(settle, sittings, context)
    if outcome is not None and not table.closing:
        table.bankroll.refill_losers(settle, sittings, table.terms, context)

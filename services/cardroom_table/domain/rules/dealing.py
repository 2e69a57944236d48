"""The way to a dealt hand: bets are taken, the seed is committed to, and entropy is added."""

from cardroom_cards import fair
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_table.domain.effects import Context
from cardroom_table.domain.inputs import AddEntropy
from cardroom_table.domain.parts.hand import OpenHand
from cardroom_table.domain.parts.seats import Sitting
from cardroom_table.domain.table import Phase, Table


def can_start(table: Table) -> bool:
    playing = table.seats.playing()
    return (
        table.may_deal
        and len(playing) in table.game.seat_counts
        and not (table.policy.needs_a_person and all(sitting.bot for sitting in playing))
        and not any(sitting.awaits_funds or sitting.owes_ready for sitting in playing)
    )


def start_hand(table: Table, context: Context) -> None:
    table.hand = OpenHand(context.entropy(16).hex(), table.game, table.terms)
    table.phase = Phase.BETTING
    table.departures.forget_ended(table.wall_ms(context.now_ms))
    if table.policy.takes_bets:
        return
    playing = table.seats.playing()
    if (betting := table.game.betting) is not None:
        table.hand.bets_cents = {sitting.player_id: betting.least_cents for sitting in playing}
    _commit(table, table.hand, playing, context)


def close_betting(table: Table, hand: OpenHand, context: Context) -> None:
    """Deal to those who bet, once nobody is awaited."""
    bettors = [sitting for sitting in table.seats if hand.bets_cents.get(sitting.player_id)]
    if all(sitting.bot for sitting in bettors):
        table.hand, table.phase = None, Phase.BETWEEN_HANDS
    else:
        _commit(table, hand, sorted(bettors, key=lambda sitting: sitting.chair), context)


def _commit(table: Table, hand: OpenHand, sittings: list[Sitting], context: Context) -> None:
    players = [sitting.player_id for sitting in sittings]
    hand.commit(players, table.bankroll.stacks_cents(sittings), context.entropy(fair.SEED_BYTES))
    for player_id in players:
        table.attendance.deal_in(player_id)
    if table.deals_left:
        table.deals_left -= 1
    table.clock.pause_ends_ms = context.now_ms + table.settings.entropy_wait_ms
    table.phase = Phase.SHUFFLING


def add_entropy(table: Table, offer: AddEntropy, _context: Context) -> None:
    table.seats.seated(offer.player_id)
    if not 1 <= len(offer.entropy) <= fair.MAX_ENTROPY_BYTES:
        raise invalid("entropy", f"must have 1 to {fair.MAX_ENTROPY_BYTES} bytes")
    hand = table.hand
    if hand is None or hand.id != offer.hand_id or offer.player_id not in hand.players:
        raise Refusal(Reason.STALE_DECISION, "You are not being dealt into that hand.")
    hand.add_entropy(hand.players.index(offer.player_id), offer.entropy)


def shuffle_is_due(table: Table, hand: OpenHand, now_ms: int) -> bool:
    if now_ms < table.clock.pause_ends_ms:
        for player_id, entropy in zip(hand.players, hand.shuffle.entropy, strict=True):
            if not (entropy or table.seats[player_id].automatic):
                return False
    return True


def deal(table: Table, hand: OpenHand, context: Context) -> None:
    hand.deal(table.results.memory)
    table.phase = Phase.PLAYING
    context.events += hand.events()

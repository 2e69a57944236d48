"""Holds what the room says to what the players saw. It does no I/O."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, fields

from cardroom_games import records
from cardroom_loadtest.chaos.evidence import Evidence
from cardroom_loadtest.chaos.history import AckedMove, History
from cardroom_loadtest.chaos.prizes import mispaid_tournaments
from cardroom_proto.v1.hand_pb2 import HandResult
from cardroom_proto.v1.wallet_pb2 import STATEMENT_LINE_KIND_GRANT, STATEMENT_LINE_KIND_PRIZE


@dataclass(frozen=True, slots=True)
class Findings:
    """A sentence for each thing that is wrong."""

    lost_moves: list[str]
    missettled_hands: list[str]
    stuck_tables: list[str]
    leaked_holds: list[str]
    book_faults: list[str]
    board_faults: list[str]
    mispaid_tournaments: list[str]

    def sentences(self) -> list[str]:
        return [sentence for kind in fields(self) for sentence in getattr(self, kind.name)]


def check(history: History, evidence: Evidence) -> Findings:
    return Findings(
        list(_lost_moves(history, evidence)),
        [*history.unverified_deals, *_missettled_hands(history, evidence)],
        list(_stuck_tables(history, evidence)),
        list(_leaked_holds(evidence)),
        list(_book_faults(evidence)),
        list(_board_faults(evidence)),
        list(mispaid_tournaments(history, evidence)),
    )


def _lost_moves(history: History, evidence: Evidence) -> Iterator[str]:
    """A player's moves must be in the record in order. Timeouts and stand-ins may add others."""
    by_seat: defaultdict[tuple[str, str], list[AckedMove]] = defaultdict(list)
    for move in history.moves:
        by_seat[move.hand_id, move.player_id].append(move)
    for (hand_id, player_id), moves in by_seat.items():
        recorded = _recorded_moves(evidence.hands.get(hand_id), player_id)
        last_answers = {move.step: move for move in moves}
        for move in moves:
            which = f"{player_id}'s {move.text!r} at step {move.step} of hand {hand_id}"
            if last_answers[move.step] is not move:
                yield f"{which} was acknowledged, and then the table asked again."
            elif move.text in recorded:
                del recorded[: recorded.index(move.text) + 1]
            else:
                yield f"{which} was acknowledged, but no record has it."


def _recorded_moves(hand: HandResult | None, player_id: str) -> list[str]:
    if hand is None:
        return []
    seats = [str(n) for n, seat in enumerate(hand.seats) if seat.player.player_id == player_id]
    entries = (entry.partition(" ") for entry in json.loads(hand.record_json).get("moves", ()))
    return [text for seat, _, text in entries if seat in seats]


def _missettled_hands(history: History, evidence: Evidence) -> Iterator[str]:
    payments: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
    for player_id, wallet in evidence.wallets.items():
        for line in wallet.statement:
            if line.hand_id:
                payments[line.hand_id].append((player_id, line.change_cents))
    for hand_id in sorted({*history.results, *evidence.hands, *payments}):
        hand, shown = evidence.hands.get(hand_id), history.results.get(hand_id)
        if fault := _settlement_fault(hand, shown, sorted(payments[hand_id])):
            yield f"Hand {hand_id} {fault}."


def _settlement_fault(
    hand: HandResult | None, shown: HandResult | None, payments: list[tuple[str, int]]
) -> str | None:
    if hand is None:
        return "was shown or paid, but is in nobody's history"
    if hand.voided:
        return "was voided"
    try:
        outcome = records.replay(json.loads(hand.record_json)).outcome()
    except records.RecordError as error:
        return f"has no usable record: {error}"
    if (payouts := outcome.get("payouts")) is None:
        return f"does not replay to its end: {outcome}"
    for result in (hand, shown or hand):
        if (told := [seat.payout_cents for seat in result.seats]) != payouts:
            return f"replays to {payouts}, but its players were told {told}"
    owed = sorted(_wallet_payouts(hand))
    return None if payments == owed else f"owed {owed}, but the statements have {payments}"


def _wallet_payouts(hand: HandResult) -> Iterator[tuple[str, int]]:
    for seat in () if hand.tournament_id else hand.seats:
        if not seat.player.bot:
            yield seat.player.player_id, seat.payout_cents


def _stuck_tables(history: History, evidence: Evidence) -> Iterator[str]:
    still_open = dict.fromkeys(evidence.open_table_ids, "it is still open")
    for place, sign in sorted((still_open | history.stuck).items()):
        yield f"Play is stuck at {place}: {sign}."


def _leaked_holds(evidence: Evidence) -> Iterator[str]:
    listed = [
        (player, hold) for player, wallet in evidence.wallets.items() for hold in wallet.holds
    ]
    for player_id, hold in listed:
        yield f"{player_id} still has {hold.cents} cents held at {hold.table_id}."
    for _ in range(evidence.audit.open_hold_count - len(listed)):
        yield "The ledger has an open hold that no player is shown."


def _book_faults(evidence: Evidence) -> Iterator[str]:
    audit = evidence.audit
    if not audit.balanced:
        yield f"The ledger's audit failed. {' '.join(audit.faults)}"
    if escrow_cents := audit.house_cents.get("escrow"):
        yield f"{escrow_cents} cents of entry fees are still in escrow."
    sum_cents = sum(audit.house_cents.values())
    for player_id, wallet in evidence.wallets.items():
        cents = wallet.balance.available_cents + wallet.balance.held_cents
        sum_cents += cents
        if (stated_cents := sum(line.change_cents for line in wallet.statement)) != cents:
            yield f"{player_id} has {cents} cents, but their statement adds up to {stated_cents}."
        if (
            grants := [line.kind for line in wallet.statement].count(STATEMENT_LINE_KIND_GRANT)
        ) != 1:
            yield f"{player_id} was given their first chips {grants} times."
    if sum_cents:
        yield f"The players' balances and the house's sum to {sum_cents} cents, not zero."


def _board_faults(evidence: Evidence) -> Iterator[str]:
    won_cents: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for hand in evidence.hands.values():
        for player_id, cents in _wallet_payouts(hand):
            won_cents[hand.game][player_id] += cents
    for game in sorted({*won_cents, *evidence.chip_boards}):
        listed = evidence.chip_boards.get(game, {})
        for player_id in sorted({*won_cents[game], *listed}):
            if (cents := won_cents[game][player_id]) != (shown := listed.get(player_id, 0)):
                yield f"{player_id} won {cents} cents at {game}, but its board has {shown}."
    for player_id, wallet in evidence.wallets.items():
        prizes = (line for line in wallet.statement if line.kind == STATEMENT_LINE_KIND_PRIZE)
        cents = sum(line.change_cents for line in prizes)
        if cents != (shown := evidence.prize_board.get(player_id, 0)):
            yield f"{player_id} won {cents} cents in prizes, but their board has {shown}."
    for name, count in evidence.corrected_counts.items():
        if count is None:
            yield f"{name} did not finish a rebuild of its boards."
        elif count:
            yield f"A rebuild changed {count} values on {name}'s boards."

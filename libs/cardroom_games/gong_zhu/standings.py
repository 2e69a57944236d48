"""A match: deals until a total falls to -1000. A table's memory holds the match so far."""

from collections.abc import Sequence

from cardroom_games.gong_zhu.rules import SEATS
from cardroom_games.interface import Memory
from cardroom_proto.v1.game_pb2 import Match

_ENDING_TOTAL = -1000
_NEW_MATCH: Memory = {"totals": (0,) * SEATS, "hands_played": 0, "pig_taker": None}


def leader(memory: Memory) -> int | None:
    """Who leads the coming deal: nobody in particular in a match's first."""
    pig_taker: int | None = _under_way(memory)["pig_taker"]
    return pig_taker


def after_deal(memory: Memory, points: Sequence[int], pig_taker: int) -> Memory:
    before = _under_way(memory)
    return {
        "totals": [total + won for total, won in zip(before["totals"], points, strict=True)],
        "hands_played": before["hands_played"] + 1,
        "pig_taker": pig_taker,
    }


def without_totals(memory: Memory) -> Memory:
    return {**memory, "totals": [0] * SEATS}


def standing(memory: Memory, *, between_hands: bool) -> Match:
    shown = memory if memory and between_hands else _under_way(memory)
    totals = shown["totals"]
    leaders = [seat for seat, total in enumerate(totals) if total == max(totals)]
    return Match(
        totals=totals,
        hands_played=shown["hands_played"],
        winning_seats=leaders if _is_over(shown) else [],
    )


def _under_way(memory: Memory) -> Memory:
    return memory if memory and not _is_over(memory) else _NEW_MATCH


def _is_over(memory: Memory) -> bool:
    return any(total <= _ENDING_TOTAL for total in memory["totals"])

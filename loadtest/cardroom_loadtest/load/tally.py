"""What a generator process has seen since it last reported."""

from array import array
from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Self


def _samples() -> "array[float]":
    return array("f")


@dataclass(slots=True)
class Tally:
    moves: int = 0
    hands: int = 0
    hand_moves: int = 0  # the lengths of those hands, summed
    spectator_updates: int = 0
    presence_updates: int = 0
    reconnects: int = 0
    late_entropy: int = 0
    replaced_tables: int = 0
    errors: Counter[str] = field(default_factory=Counter)
    moves_by_game: Counter[str] = field(default_factory=Counter)
    hands_by_game: Counter[str] = field(default_factory=Counter)
    answer_s: "array[float]" = field(default_factory=_samples)
    all_seats_s: "array[float]" = field(default_factory=_samples)
    lag_s: "array[float]" = field(default_factory=_samples)
    hand_gap_s: "array[float]" = field(default_factory=_samples)
    ranking_s: "array[float]" = field(default_factory=_samples)
    retry_hint_s: "array[float]" = field(default_factory=_samples)  # one for each table refusal

    def __iadd__(self, other: "Tally") -> Self:
        for name in _FIELDS:
            total = getattr(self, name)
            total += getattr(other, name)
            setattr(self, name, total)
        return self


_FIELDS = [each.name for each in fields(Tally)]


@dataclass(slots=True)
class Gauges:
    """How things stand."""

    connections: int = 0
    tables: int = 0
    matched_tables: int = 0
    refused_tables: int = 0
    stalled_tables: int = 0
    head_start_moves: int = 0  # still to be made
    ranked_players: int | None = None


@dataclass(slots=True)
class Reading:
    tally: Tally
    gauges: Gauges
    at_s: float
    step_ended_s: float | None  # None while a step is under way
    failure: str | None


def merge(readings: list[Reading]) -> tuple[Tally, Gauges]:
    tally, gauges = Tally(), Gauges()
    for reading in readings:
        tally += reading.tally
        for each in fields(Gauges):
            if (value := getattr(reading.gauges, each.name)) is not None:
                setattr(gauges, each.name, (getattr(gauges, each.name) or 0) + value)
    return tally, gauges

"""What a step is handed, and what it reports for the operator's log."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from random import Random


class FactKind(StrEnum):
    CREATED = auto()
    ENTERED = auto()
    WITHDREW = auto()
    STARTED = auto()
    PAUSED = auto()
    RESUMED = auto()
    DISQUALIFIED = auto()
    FINISHED = auto()
    CANCELLED = auto()


@dataclass(frozen=True, slots=True)
class Fact:
    kind: FactKind
    player_id: str = ""


@dataclass(frozen=True, slots=True)
class Context:
    now_ms: int
    random: Random
    facts: list[Fact] = field(default_factory=list)

    def report(self, kind: FactKind, player_id: str = "") -> None:
        self.facts.append(Fact(kind, player_id))

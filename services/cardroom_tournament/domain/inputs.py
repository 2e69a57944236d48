"""Everything that can happen to a tournament."""

from dataclasses import dataclass

from cardroom_proto.internal.v1.table_host_pb2 import FinishedHand
from cardroom_proto.refusals import Refusal


@dataclass(frozen=True, slots=True)
class Enter:
    player_id: str


@dataclass(frozen=True, slots=True)
class Withdraw:
    player_id: str


@dataclass(frozen=True, slots=True)
class Disqualify:
    player_id: str
    deleted: bool = False


@dataclass(frozen=True, slots=True)
class SetPaused:
    paused: bool


@dataclass(frozen=True, slots=True)
class Cancel:
    cause: int


@dataclass(frozen=True, slots=True)
class Tick:
    """Time has passed, and this is how the game's tables are."""

    tables_are_up: bool = True  # they answer, and players can reach them
    in_maintenance: bool = False


@dataclass(frozen=True, slots=True)
class HandFinished:
    hand: FinishedHand


@dataclass(frozen=True, slots=True)
class TableClosed:
    table_id: str


@dataclass(frozen=True, slots=True)
class Answered:
    call: int
    refusal: Refusal | None = None  # one that no retry can change


Input = (
    Enter
    | Withdraw
    | Disqualify
    | SetPaused
    | Cancel
    | Tick
    | HandFinished
    | TableClosed
    | Answered
)

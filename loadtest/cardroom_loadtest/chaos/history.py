"""What the players saw while they played. It is all that the checker takes on trust."""

import time
from dataclasses import dataclass, field

from cardroom_proto.v1.hand_pb2 import HandResult


@dataclass(frozen=True, slots=True)
class AckedMove:
    player_id: str
    hand_id: str
    step: int  # of the decision that it answered
    text: str


@dataclass(frozen=True, slots=True)
class Guest:
    device_key: str
    game: str


@dataclass(slots=True)
class History:
    guests: dict[str, Guest] = field(default_factory=dict)  # by player id
    table_ids: set[str] = field(default_factory=set)
    entrants: dict[str, set[str]] = field(default_factory=dict)  # by tournament
    moves: list[AckedMove] = field(default_factory=list)  # in the order of their answers
    results: dict[str, HandResult] = field(default_factory=dict)  # by hand id
    timeouts: set[tuple[str, int]] = field(default_factory=set)  # hand and seat
    # By table, the longest that a player there waited for anybody's next move.
    pauses_s: dict[str, float] = field(default_factory=dict)
    # Tables, and ways to a table, where somebody was still waiting when patience ran out, with
    # what they saw there.
    stuck: dict[str, str] = field(default_factory=dict)
    unverified_deals: list[str] = field(default_factory=list)
    unexpected_refusals: list[str] = field(default_factory=list)  # refusals that no fault explains
    last_progress_s: float = field(default_factory=time.monotonic)

    def note_move(self, move: AckedMove) -> None:
        self.moves.append(move)
        self.last_progress_s = time.monotonic()

    def note_result(self, result: HandResult) -> None:
        self.results.setdefault(result.hand_id, result)
        self.last_progress_s = time.monotonic()

    def note_pause(self, table_id: str, pause_s: float) -> None:
        self.pauses_s[table_id] = max(pause_s, self.pauses_s.get(table_id, 0))

"""The outcome of a run, for people and as JSON."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass

from cardroom_proto.words import all_of, counted
from cardroom_supervisor.room.room import Room

SHOWN_SENTENCES = 20


@dataclass(frozen=True, slots=True)
class Report:
    database: str
    seed: int
    seconds: float  # until the last fault was mended
    faults: int
    partitions: int  # of those faults, one-way ones included
    failovers: int
    acked_moves: int
    moves_under_faults: int  # those of them that came while faults were striking
    lost_moves: int
    hands: int
    missettled_hands: int
    tournaments: int  # finished
    mispaid_tournaments: int
    stuck_tables: int
    leaked_holds: int
    ledger_balanced: bool
    boards_match: bool
    players: int
    tables: int  # opened in all
    timeouts: int  # seats that ran out of time, once for each hand
    longest_pause_s: float
    crashes: int
    unexpected_refusals: int
    logged_errors: dict[str, int]
    faults_by_kind: dict[str, int]
    faults_by_target: dict[str, int]
    hands_by_game: dict[str, int]
    findings: list[str]  # the first few losses, in sentences
    warnings: list[str]  # and of the crashes, timeouts and unexpected refusals

    @property
    def passed(self) -> bool:
        return not self._failures()

    def in_json(self) -> str:
        return json.dumps({"passed": self.passed, **asdict(self)})

    def in_words(self) -> str:
        errors = sum(self.logged_errors.values())
        rows = {
            "faults": f"{self.faults:,} in {self.seconds:.0f} s: {_tally(self.faults_by_kind)}",
            "partitions": f"{self.partitions:,}, and {counted(self.failovers, 'failover')}",
            "moves": f"{self.acked_moves:,} acknowledged ({self.moves_under_faults:,} under "
            f"faults), {self.lost_moves:,} lost",
            "hands": f"{self.hands:,} played, {self.missettled_hands:,} settled wrongly",
            "tables": f"{self.tables:,} opened, {self.stuck_tables:,} stuck",
            "tournaments": f"{self.tournaments:,} finished, {self.mispaid_tournaments:,} mispaid",
            "holds": f"{self.leaked_holds:,} left",
            "books": "balanced" if self.ledger_balanced else "NOT balanced",
            "boards": "equal to a rebuild" if self.boards_match else "WRONG",
            "longest pause": f"{self.longest_pause_s:.1f} s",
            "timeouts": f"{self.timeouts:,}",
            "crashes": f"{self.crashes:,}",
            "logged errors": f"{errors:,}: {_tally(self.logged_errors)}" if errors else "0",
        }
        return "\n".join(
            [
                f"{self.database}, seed {self.seed}, {self.players:,} players",
                *(f"{name:15}{value}" for name, value in rows.items()),
                *self.warnings,
                *self.findings,
                "Nothing was lost." if self.passed else f"FAILED: {all_of(self._failures())}.",
            ]
        )

    def _failures(self) -> list[str]:
        counts = {
            "process failure": self.crashes,
            "timeout": self.timeouts,
            "unexpected refusal": self.unexpected_refusals,
            "logged error": sum(self.logged_errors.values()),
        }
        checks = ["the checks above"] if self.findings else []
        return checks + [counted(count, noun) for noun, count in counts.items() if count]


def logged_errors(room: Room) -> Counter[str]:
    """How often each service logged each error, or a traceback."""
    return Counter(
        f"{process.service}: {event}"
        for process in room.processes.values()
        if process.service in room.settings.service_names()
        for event in _error_events(process.log_path.read_text(errors="replace"))
    )


def _error_events(log: str) -> Iterator[str]:
    for text in log.splitlines():
        try:
            line = json.loads(text)
        except ValueError:  # a line that a kill cut short, or why a service couldn't start
            if text.startswith("Traceback"):
                yield "traceback"
        else:
            if isinstance(line, dict) and line.get("level") in ("error", "critical"):
                yield str(line.get("event")).partition("\n")[0]


def _tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items()) or "none"

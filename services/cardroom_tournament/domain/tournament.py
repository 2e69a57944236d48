"""A tournament's state.

Entries, tables and calls are frozen records, and replacing one notes its key. So a hand stores the
few records that it changed, however many entrants there are.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property
from typing import Generic, TypeVar

from cardroom_proto.v1.tournament_pb2 import CANCEL_CAUSE_UNSPECIFIED, TournamentTerms
from cardroom_room.tables.ids import table_id_for
from cardroom_tournament.domain import prizes

Key = TypeVar("Key")
Record = TypeVar("Record")


class Phase(StrEnum):
    OPEN = auto()
    RUNNING = auto()
    FINISHED = auto()
    CANCELLED = auto()


class Status(StrEnum):
    PAYING = auto()  # holds a place until the ledger has answered
    GONE = auto()  # withdrew, or never got in
    IN = auto()
    OUT = auto()  # was knocked out, or the tournament has ended
    DISQUALIFIED = auto()
    REFUNDED = auto()  # the tournament was cancelled before its first hand


ENTRANTS = (Status.IN, Status.OUT, Status.DISQUALIFIED, Status.REFUNDED)


@dataclass(frozen=True, slots=True)
class Entry:
    player_id: str
    number: int  # rises with each attempt to enter the tournament
    status: Status
    entered_at_ms: int
    bot_name: str = ""
    refusal: bytes = b""  # why the player didn't get in
    barred: bool = False  # can't enter again
    deleted: bool = False

    table: int = 0  # where the player belongs, or 0
    seated: bool = False  # that table has confirmed it
    last_call: int = 0  # the latest that seats or unseats them
    absent: bool = False
    moves: int = 0

    stack_cents: int = 0
    began_with_cents: int = 0  # their last hand
    score: int = 0
    hands_won: int = 0
    met: tuple[int, ...] = ()  # by entry number
    exit: int = 0  # rises as players go out, and is equal for those who tie

    place: int = 0  # this and the prize are set at the end
    prize_cents: int = 0


@dataclass(frozen=True, slots=True)
class Table:
    """It deals one hand for each that it is allowed, and then waits."""

    number: int
    id: str
    player_ids: tuple[str, ...] = ()
    bot_count: int = 0  # in spare chairs
    allowed_hands: int = 0
    finished_hands: int = 0  # voided ones too
    hands_left: int = 0  # of the round
    last_call: int = 0
    closed: bool = False  # it is dropped at the end of the step

    @property
    def is_dealing(self) -> bool:
        return self.finished_hands < self.allowed_hands

    @property
    def size(self) -> int:
        return len(self.player_ids)


class CallKind(StrEnum):
    OPEN_TABLE = auto()
    CONTROL = auto()
    LEDGER = auto()
    NOTIFY = auto()


@dataclass(frozen=True, slots=True)
class Call:
    """A request to another service. It is stored first, and then repeated until it is answered."""

    number: int
    kind: CallKind
    request: bytes
    made_at_ms: int
    after: tuple[int, ...] = ()  # it waits until these calls are answered
    table: int = 0
    seats: tuple[str, ...] = ()  # the players whom it seats


@dataclass(slots=True)
class State:
    """What is not about one entry, table or call."""

    realm: str
    chairs: int
    has_bets: bool
    prize_shares: prizes.Shares
    break_ms: int  # between rounds
    created_at_ms: int
    maker_id: str = ""
    series_id: str = ""

    phase: Phase = Phase.OPEN
    entry_closed: bool = False
    paused: bool = False
    in_maintenance: bool = False
    has_dealt: bool = False
    cancel_cause: int = CANCEL_CAUSE_UNSPECIFIED
    round: int = 0
    break_ends_ms: int | None = None  # on the tournament's clock

    clock_ms: int = 0  # how long it has run, less pauses and downtime
    ticked_at_ms: int = 0
    started_at_ms: int = 0
    progress_at_ms: int = 0  # when play last started, resumed or finished a hand
    ended_at_ms: int = 0

    last_entry: int = 0
    last_exit: int = 0
    last_table: int = 0
    last_call: int = 0


class Records(Generic[Key, Record]):
    def __init__(self) -> None:
        self._records: dict[Key, Record] = {}
        self.unsaved: dict[Key, Record | None] = {}  # each changed one as it was, or None if new

    def __getitem__(self, key: Key) -> Record:
        return self._records[key]

    def __contains__(self, key: Key) -> bool:
        return key in self._records

    def __iter__(self) -> Iterator[Record]:
        """Over a copy, so that the loop may replace them."""
        return iter(list(self._records.values()))

    def __len__(self) -> int:
        return len(self._records)

    def get(self, key: Key) -> Record | None:
        return self._records.get(key)

    def __setitem__(self, key: Key, record: Record) -> None:
        self.unsaved.setdefault(key, self._records.get(key))
        self._records[key] = record

    def __delitem__(self, key: Key) -> None:
        self.unsaved.setdefault(key, self._records.pop(key))


@dataclass
class Tournament:
    id: str
    terms: TournamentTerms
    state: State
    revision: int = 0
    entries: Records[str, Entry] = field(default_factory=Records)
    tables: Records[int, Table] = field(default_factory=Records)
    calls: Records[int, Call] = field(default_factory=Records)
    counts: Counter[Status] = field(default_factory=Counter)

    def put(self, record: Entry | Table) -> None:
        if isinstance(record, Table):
            self.tables[record.number] = record
            return
        if old := self.entries.get(record.player_id):
            self.counts[old.status] -= 1
        self.counts[record.status] += 1
        self.entries[record.player_id] = record

    def mark_saved(self) -> None:
        for records in (self.entries, self.tables, self.calls):
            records.unsaved.clear()

    @cached_property
    def is_knockout(self) -> bool:
        return self.terms.HasField("knockout")

    @property
    def has_ended(self) -> bool:
        return self.state.phase in (Phase.FINISHED, Phase.CANCELLED)

    @property
    def may_deal(self) -> bool:
        return not (self.state.paused or self.state.in_maintenance)

    @property
    def level(self) -> int:
        """Of a Knockout, from 0. It goes on rising after the last stake."""
        return self.state.clock_ms // (self.terms.knockout.level_seconds * 1000)

    @property
    def stake_cents(self) -> int:
        """Of a hand that is dealt now. In Rounds it is one chip, so that payouts read as scores."""
        if self.is_knockout:
            stakes_cents = self.terms.knockout.stakes_cents
            return stakes_cents[min(self.level, len(stakes_cents) - 1)]
        return 0 if self.state.has_bets else 100

    @property
    def entrant_count(self) -> int:
        return sum(self.counts[status] for status in ENTRANTS)

    @property
    def pool_cents(self) -> int:
        return self.entrant_count * self.terms.fee_cents + self.terms.added_cents

    @property
    def prizes_cents(self) -> tuple[int, ...]:
        paid_places = prizes.paid_places(self.entrant_count)
        return prizes.by_place(self.pool_cents, paid_places, self.state.prize_shares)

    def entrants(self) -> list[Entry]:
        """In the order of entry."""
        entrants = (entry for entry in self.entries if entry.status in ENTRANTS)
        return sorted(entrants, key=lambda entry: entry.number)

    def players_at(self, table: Table) -> list[Entry]:
        return [self.entries[player_id] for player_id in table.player_ids]

    def open_tables(self) -> list[Table]:
        return [table for table in self.tables if not table.closed]

    def tables_needed(self, player_count: int) -> int:
        return -(-player_count // self.state.chairs)

    def table_id(self, number: int) -> str:
        return table_id_for(self.terms.game, self.id, str(number))

    def ready_calls(self) -> list[Call]:
        return [call for call in self.calls if not any(n in self.calls for n in call.after)]

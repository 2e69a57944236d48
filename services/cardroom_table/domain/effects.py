"""Everything that a table can ask of its host.

The host first stores what a step's effects say to store. Only then does anything else leave it.
"""

from collections.abc import Callable, Collection, Mapping
from enum import Enum, auto

from msgspec import Struct

from cardroom_games.interface import Observation
from cardroom_proto import encoded
from cardroom_proto.internal.v1.ledger_pb2 import Operation, Outcome
from cardroom_proto.internal.v1.table_host_pb2 import FinishedHand
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.chat_pb2 import ChatMessage
from cardroom_proto.v1.hand_pb2 import Decision, HandResult
from cardroom_proto.v1.history_pb2 import Notice
from cardroom_table.domain.inputs import JournalRow

Entropy = Callable[[int], bytes]
"""Gives so many unpredictable bytes."""


class Update(Struct, frozen=True, gc=False):
    sequence: int
    shared: encoded.TableUpdate  # all that a spectator gets
    own: Mapping[str, encoded.You]  # what each person with a chair gets besides
    # In place of `shared`, for those whose record of a finished hand has their hidden cards.
    instead: Mapping[str, encoded.TableUpdate] = {}

    def body(self, player_id: str) -> encoded.TableUpdate:
        shared = self.instead.get(player_id, self.shared)
        return encoded.TableUpdate(shared, you=self.own.get(player_id))


class Effect(Struct, frozen=True):
    pass


class Write(Effect, frozen=True):
    """Something to store."""


class AppendMove(Write, frozen=True):
    row: JournalRow


class SaveTable(Write, frozen=True):
    table_id: str
    state: bytes  # see `stored`
    unanswered: tuple[Operation, ...]
    open_hand_id: str | None  # under way, or not yet paid
    done_at_ms: int | None  # since when the table is closed and owes the ledger nothing


class SaveHand(Write, frozen=True):
    result: HandResult
    public: bool


class SaveChat(Write, frozen=True):
    line: ChatMessage


class SaveNotice(Write, frozen=True):
    player_id: str
    notice: Notice


class AnnounceTable(Write, frozen=True):
    """On the feed, for the lobby."""

    listing: encoded.Table


class AnnounceHand(Write, frozen=True):
    """On the feed, for the table's controller."""

    hand: FinishedHand


class Publish(Effect, frozen=True):
    update: Update


class TimeoutsCleared(Effect, frozen=True):
    """A move has ended its player's run of timeouts, so its row is not all there is to store."""


class Tell(Effect, frozen=True):
    line: ChatMessage
    listeners: Collection[str]


class ShutOut(Effect, frozen=True):
    """This step's update is the last that the player gets."""

    player_id: str
    cause: Refusal


class Urgency(Enum):
    """What waits for the ledger's answer."""

    NOTHING = auto()
    CHAIR = auto()
    PLAY = auto()  # a bet, or a table that has just been loaded


class AskLedger(Effect, frozen=True):
    """Comes back as `LedgerAnswered`."""

    number: int
    operation: Operation
    urgency: Urgency


class AskBot(Effect, frozen=True):
    """Comes back as `BotMoved`."""

    player_id: str
    decision: Decision
    observation: Observation


class Wake(Effect, frozen=True):
    """Comes back as `Tick`, unless a later `Wake` replaces it. Every step ends with one."""

    at_ms: int | None


# A command that a step doesn't refuse is accepted, unless one of the next two says otherwise.


class AlreadyAccepted(Effect, frozen=True):
    sequence: int  # of the update that showed the move


class AnswerLater(Effect, frozen=True):
    """The command is a bet that awaits the ledger, and `BetAnswered` will follow."""


class BetAnswered(Effect, frozen=True):
    player_id: str
    refusal: Refusal | None


class SeatAnswered(Effect, frozen=True):
    """How a reserved chair's wait for its chips has ended."""

    player_id: str
    refusal: Refusal | None


class Report(Effect, frozen=True):
    """Something went wrong, and the table has dealt with it."""

    event: str
    details: Mapping[str, str]
    error: BaseException | None = None


class Context:
    """What the rules are handed for one step, and what they gather during it."""

    __slots__ = ("effects", "entropy", "events", "now_ms", "outcomes")

    def __init__(self, now_ms: int, entropy: Entropy) -> None:
        self.now_ms = now_ms  # by a steady clock, like every time that is not stored or shown
        self.entropy = entropy
        self.effects: list[Effect] = []
        self.events: list[encoded.TableEvent] = []  # for this step's update
        self.outcomes: list[tuple[Operation, Outcome]] = []  # of operations that need no ledger

    def report(self, event: str, error: BaseException | None = None, **details: str) -> None:
        self.effects.append(Report(event, details, error))

"""Everything that can happen to a table."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from cardroom_proto.internal.v1.ledger_pb2 import Outcome
from cardroom_proto.internal.v1.table_host_pb2 import ControlRequest, OpenTableRequest, SitRequest
from cardroom_proto.v1.game_pb2 import Move
from cardroom_proto.v1.hand_pb2 import Decision
from cardroom_proto.v1.play_pb2 import Command
from cardroom_proto.v1.profile_pb2 import Profile


class JournalRow(Struct, frozen=True, order=True, gc=False):
    """One accepted move. Like all that a move leaves behind, the collector need not walk it."""

    hand_id: str
    position: int
    seat: int
    move: str
    command_id: str  # empty where the table moved
    timed_out: bool
    sequence: int


class Conditions(Struct, frozen=True):
    """What a table needs to know of its host."""

    reachable: bool = True  # by some gateway
    clock_step_ms: int = 0  # how far the wall clock is ahead of the steady one
    maintenance_notice: str | None = None


class Input(Struct, frozen=True):
    pass


# From a player.


class Sit(Input, frozen=True):
    request: SitRequest
    profile: Profile


class Stand(Input, frozen=True):
    player_id: str
    after_hand: bool = False
    in_debt: bool = False  # it is the ledger that asks


class SitOut(Input, frozen=True):
    player_id: str
    sitting_out: bool = True


class ConfirmHands(Input, frozen=True):
    player_id: str
    enabled: bool = True


class Ready(Input, frozen=True):
    player_id: str
    after_hand_id: str


class TopUp(Input, frozen=True):
    player_id: str
    command_id: str
    stack_cents: int


class SeatBots(Input, frozen=True):
    player_id: str
    bot_count: int  # 0 fills every empty chair


class Invite(Input, frozen=True):
    player_id: str
    code_number: int = 0


class OwnerCommand(Input, frozen=True):
    player_id: str
    command: Command


class AddEntropy(Input, frozen=True):
    player_id: str
    hand_id: str
    entropy: bytes


class Act(Input, frozen=True):
    player_id: str
    command_id: str
    decision: Decision
    move: Move


class Say(Input, frozen=True):
    player_id: str
    command_id: str
    text: str
    blocked_by: Collection[str] = ()


class Mute(Input, frozen=True):
    player_id: str
    speaker_id: str  # empty for everyone
    muted: bool = True


# From the lobby or the matchmaker, the operator, and a controller such as a tournament.


class Open(Input, frozen=True):
    request: OpenTableRequest
    profiles: Mapping[str, Profile]


class Close(Input, frozen=True):
    void_hand: bool = False


class Control(Input, frozen=True):
    request: ControlRequest
    profiles: Mapping[str, Profile] = {}  # of the people whom the request seats


# From the host.


class Load(Input, frozen=True):
    """The first input to a table that was read from the disk."""

    journal: Sequence[JournalRow]
    void_hand: bool = False
    close: bool = False


class Tick(Input, frozen=True):
    """The time that the table's last `Wake` named has come."""


class LedgerAnswered(Input, frozen=True):
    outcomes: Sequence[tuple[int, Outcome]]  # in order, each with its operation's number


class BotMoved(Input, frozen=True):
    player_id: str
    decision: Decision
    move: Move | None  # None if the game has no bot, or its bot failed


class Connected(Input, frozen=True):
    player_id: str


class Disconnected(Input, frozen=True):
    """The player's last connection to this table has gone."""

    player_id: str
    our_fault: bool = False


class ConditionsChanged(Input, frozen=True):
    conditions: Conditions
    recovered: bool = False  # an outage of the host has ended
    cut_off: Collection[str] = ()  # the players whose gateway's link has broken


class ProfilesChanged(Input, frozen=True):
    profiles: Mapping[str, Profile]

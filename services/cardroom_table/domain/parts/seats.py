"""Who has a chair, who is invited, and what is remembered of those who have left."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum, auto
from operator import attrgetter

from msgspec import Struct

from cardroom_proto.internal.v1.table_host_pb2 import SitRequest
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_table.domain.parts import names
from cardroom_table.domain.parts.names import TableName

MAX_INVITED = 100
LEAVERS_NAMES_KEPT = 8


class Status(StrEnum):
    ARRIVING = auto()  # the chair is reserved, and the chips have been asked for
    FUNDED = auto()  # waits for the other founders, or for a bot to give up the chair
    PLAYING = auto()
    SITTING_OUT = auto()
    LEAVING = auto()  # plays this hand out, and then leaves
    AWAY = auto()  # the table plays this hand out for them


_NOT_YET_SEATED = (Status.ARRIVING, Status.FUNDED)


class Attempt(Struct, omit_defaults=True, gc=False):
    """A player's move command, kept so that a resend is known for what it is."""

    command_id: str
    hand_id: str
    step: int
    move: str
    sequence: int = 0  # of the update that showed it, once accepted


class Sitting(Struct, omit_defaults=True):
    """One stay of one player in one chair. It is stored, so a new field needs a default."""

    player_id: str
    name: str
    picture_id: str
    chair: int
    hold_id: str  # empty for a bot
    status: Status = Status.ARRIVING
    name_number: int = 0
    declines_bots: bool = False
    from_queue: bool = False
    hold_cents: int = 0
    awaits_funds: bool = False
    shortfall_cents: int = 0
    top_up_cents: int = 0
    brought_cents: int = 0  # the largest stack that the player has sat down with or topped up to
    top_up_command_id: str = ""
    topped_up_after: str | None = None  # the hand after which a top-up was last tried
    timeouts: int = 0  # in a row
    absent: bool = False  # is dealt in, and gets the timeout's moves at once
    disqualified: bool = False  # is absent for good
    confirms_hands: bool = False
    owes_ready: bool = False  # has not asked for another hand since playing the last
    last_move: Attempt | None = None  # the moves of a dealt hand stay with it until it ends
    pending_bet: Attempt | None = None
    previous_bet_cents: int = 0
    chat_command_ids: tuple[str, ...] = ()  # the latest, for resends

    @property
    def table_name(self) -> TableName:
        return TableName(self.name, self.name_number)

    @property
    def shown_name(self) -> str:
        return self.table_name.shown if self.name_number else self.name

    @property
    def bot(self) -> bool:
        return not self.hold_id

    @property
    def seated(self) -> bool:
        return self.status not in _NOT_YET_SEATED

    @property
    def automatic(self) -> bool:
        """The table makes this seat's moves."""
        return not self.hold_id or self.status is Status.AWAY or self.absent

    def disqualify(self) -> None:
        self.absent = self.disqualified = True

    def come_back(self) -> None:
        self.absent = self.disqualified

    def check_is_not_disqualified(self) -> None:
        if self.disqualified:
            raise Refusal(Reason.PERMISSION_DENIED, "You have been disqualified.")

    def is_short_of(self, least_cents: int) -> bool:
        """A least stack limits what people bring, and not what their losses leave them."""
        return 0 < self.brought_cents < least_cents and self.hold_cents < least_cents

    def profile(self) -> Profile:
        return Profile(
            player_id=self.player_id,
            display_name=self.shown_name,
            picture_id=self.picture_id,
            bot=self.bot,
        )


class Seats:
    def __init__(
        self,
        chair_count: int,
        sittings: list[Sitting],
        invited: list[str],
        leavers_moves: dict[str, Attempt],
        leavers_names: dict[str, TableName],
    ) -> None:
        self._chair_count = chair_count
        self._sittings = {sitting.player_id: sitting for sitting in sittings}
        self._people = tuple(sitting for sitting in sittings if not sitting.bot)
        self.invited = invited
        self.leavers_moves = leavers_moves  # the last of each, for resends
        self.leavers_names = leavers_names  # so that nobody can pose as one who has just gone

    def __iter__(self) -> Iterator[Sitting]:
        """In the order in which they came."""
        return iter(self._sittings.values())

    def __len__(self) -> int:
        return len(self._sittings)

    def __contains__(self, player_id: object) -> bool:
        return player_id in self._sittings

    def __getitem__(self, player_id: str) -> Sitting:
        return self._sittings[player_id]

    def get(self, player_id: str) -> Sitting | None:
        return self._sittings.get(player_id)

    def seated(self, player_id: str) -> Sitting:
        """Refuses a player who has no chair, or is still waiting for one."""
        sitting = self._sittings.get(player_id)
        if sitting is None or not sitting.seated:
            raise Refusal(Reason.NOT_SEATED, "You have no chair at this table.")
        return sitting

    def people(self) -> Sequence[Sitting]:
        return self._people

    def bots(self) -> list[Sitting]:
        return [sitting for sitting in self._sittings.values() if not sitting.hold_id]

    def playing(self) -> list[Sitting]:
        """Those who would be dealt in, in the order of their chairs."""
        playing = [s for s in self._sittings.values() if s.status is Status.PLAYING]
        return sorted(playing, key=attrgetter("chair"))

    def awaiting_ready(self) -> list[Sitting]:
        return [s for s in self._people if s.owes_ready and s.status is Status.PLAYING]

    def empty_chairs(self) -> list[int]:
        taken = {sitting.chair for sitting in self}
        return [chair for chair in range(self._chair_count) if chair not in taken]

    def choose_chair(self, request: SitRequest) -> int:
        claimed = {sitting.chair for sitting in self.people()}
        bot_chairs = [bot.chair for bot in self.bots() if bot.chair not in claimed]
        chairs = self.empty_chairs() + (bot_chairs if request.replace_bot else [])
        if request.HasField("chair"):
            if request.chair >= self._chair_count:
                raise invalid("chair", f"must be below {self._chair_count}")
            chairs = [chair for chair in chairs if chair == request.chair]
        if request.decline_bots:
            chairs = [chair for chair in chairs if set(bot_chairs) <= {chair}]
        if not chairs:
            taken = "That chair is" if request.HasField("chair") else "Every chair is"
            raise Refusal(Reason.TABLE_FULL, f"{taken} taken.")
        return chairs[0]

    def invite(self, player_id: str) -> None:
        if player_id in self.invited:
            return
        if len(self.invited) >= MAX_INVITED:
            problem = f"A table takes at most {MAX_INVITED} guests."
            raise Refusal(Reason.LIMIT_REACHED, problem, limit=MAX_INVITED)
        self.invited.append(player_id)

    def make_room_for_a_guest(self) -> None:
        """At the cost of the earliest who has no chair, if the list is full."""
        if len(self.invited) >= MAX_INVITED:
            self.invited.remove(next(each for each in self.invited if each not in self))

    def add(self, sitting: Sitting) -> None:
        self.leavers_names.pop(sitting.player_id, None)
        sitting.name, sitting.name_number = names.distinct(sitting.name, self.names_taken())
        self._sittings[sitting.player_id] = sitting
        if not sitting.bot:
            self._people += (sitting,)

    def remove(self, sitting: Sitting) -> None:
        player_id = sitting.player_id
        del self._sittings[player_id]
        if sitting.bot:
            return
        self._people = tuple(each for each in self._people if each is not sitting)
        if sitting.last_move is not None:
            moves = [*self.leavers_moves.items(), (player_id, sitting.last_move)]
            self.leavers_moves = dict(moves[-self._chair_count :])
        if sitting.seated and sitting.name:
            held = [*self.leavers_names.items(), (player_id, sitting.table_name)]
            self.leavers_names = dict(held[-LEAVERS_NAMES_KEPT:])

    def clear(self) -> None:
        """A closed table is stored for weeks, and must not keep anyone's name."""
        self._sittings.clear()
        self._people = ()
        self.leavers_names.clear()

    def names_held(self) -> dict[str, TableName]:
        return self.leavers_names | {sitting.player_id: sitting.table_name for sitting in self}

    def names_taken(self, *, except_by: str = "") -> list[str]:
        return [name.shown for holder, name in self.names_held().items() if holder != except_by]

    def update_profiles(self, profiles: Mapping[str, Profile]) -> None:
        for player_id, held in list(self.leavers_names.items()):
            if player_id in profiles and profiles[player_id].display_name != held.name:
                del self.leavers_names[player_id]
        # The latest to sit gives way, if a table was stored with look-alikes at it.
        for sitting in reversed(self.people()):
            if (profile := profiles.get(sitting.player_id)) is None:
                continue
            name, taken = profile.display_name, self.names_taken(except_by=sitting.player_id)
            if sitting.name != name or names.is_taken(sitting.shown_name, taken):
                sitting.name, sitting.name_number = names.distinct(name, taken)
            sitting.picture_id = profile.picture_id

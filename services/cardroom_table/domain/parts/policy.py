"""What kind of table this is, and what it plays for."""

from enum import Enum, auto
from typing import Self

from msgspec import Struct

from cardroom_games import configs
from cardroom_games.interface import Game
from cardroom_proto.v1 import table_pb2, update_pb2
from cardroom_proto.v1.table_pb2 import BotLevel, TableKind


class Terms(Struct, frozen=True):
    """A hand keeps the terms that it began with, so a table's may change at any time."""

    stake_cents: int
    turn_seconds: int
    options: dict[str, str]


class ChipSource(Enum):
    WALLETS = auto()
    DEMO = auto()
    CONTROLLER = auto()


class TablePolicy(Struct, frozen=True, kw_only=True):
    """Fixed when the table opens. The rules ask it, and never look at the table's kind."""

    kind: TableKind.ValueType
    bot_level: BotLevel.ValueType
    chair_count: int
    fill_to: int  # bots replace leavers up to this many chairs
    realm: str
    controller: str  # empty unless a service, such as a tournament, runs the table
    queue: str  # empty unless quick play opened the table

    public: bool  # anyone is admitted, and anyone may read its hands
    ranked: bool
    for_party: bool  # nobody is invited: quick play admits those who agreed to sit with a party
    keeps_stacks: bool  # a player who leaves and soon returns brings their stack back
    hints: bool
    bots_allowed: bool
    players_come_and_go: bool  # otherwise only the controller seats and unseats them
    chips: ChipSource
    has_owner: bool  # and keeps totals. Never at a ranked table, or one could pick opponents
    takes_bets: bool  # otherwise, in a game that has bets, the least is placed for everyone
    plays_matches: bool
    waits_for_ready: bool
    needs_a_person: bool  # otherwise bots play on among themselves
    keeps_notices: bool
    closing_cause: update_pb2.LeaveCause.ValueType

    @property
    def no_chips(self) -> bool:
        return self.chips is ChipSource.DEMO and self.kind == table_pb2.TABLE_KIND_PRIVATE

    @property
    def recorded_kind(self) -> TableKind.ValueType:
        """For what is stored, so that no reader can take demo chips for real ones."""
        return table_pb2.TABLE_KIND_PRACTICE if self.no_chips else self.kind

    @classmethod
    def of(
        cls,
        game: Game,
        *,
        kind: int,
        bot_level: int,
        chair_count: int,
        fill_to: int,
        realm: str,
        controller: str,
        hints_asked: bool,
        no_chips: bool = False,
        queue: str = "",
        open_to_spectators: bool = False,
    ) -> Self:
        public = kind in (table_pb2.TABLE_KIND_PUBLIC, table_pb2.TABLE_KIND_MATCHED)
        is_demo = no_chips or kind == table_pb2.TABLE_KIND_PRACTICE
        chips = ChipSource.DEMO if is_demo else ChipSource.WALLETS
        for_party = kind == table_pb2.TABLE_KIND_PARTY
        return cls(
            kind=TableKind.ValueType(kind),
            bot_level=BotLevel.ValueType(bot_level),
            chair_count=chair_count,
            fill_to=fill_to,
            realm=realm,
            controller=controller,
            queue=configs.queue_name(kind, queue),
            public=public or open_to_spectators,
            ranked=public and not controller,
            for_party=for_party,
            keeps_stacks=(public or for_party) and game.stack_limits is not None,
            hints=not controller and configs.gives_hints(game, kind, asked=hints_asked),
            # Quick play leaves out bots only for players who asked to meet people.
            bots_allowed=kind not in configs.QUICK_PLAY_KINDS or fill_to > 0,
            players_come_and_go=not controller,
            chips=ChipSource.CONTROLLER if controller else chips,
            has_owner=not (public or controller or for_party),
            takes_bets=game.betting is not None and not controller,
            plays_matches=not controller,
            waits_for_ready=game.betting is None and not controller,  # a bet says as much
            needs_a_person=not controller,
            keeps_notices=not controller,
            closing_cause=update_pb2.LEAVE_CAUSE_TABLE_FINISHED
            if controller
            else update_pb2.LEAVE_CAUSE_CLOSED,
        )

"""What one viewer knows of a table, built up from its updates. It does no I/O."""

from collections.abc import Sequence

from cardroom_games import registry
from cardroom_games.interface import Game, Observation
from cardroom_games.options import restored
from cardroom_proto.v1.game_pb2 import GameEvent, PublicView
from cardroom_proto.v1.hand_pb2 import Decision, Hand, HandResult, Turn
from cardroom_proto.v1.table_pb2 import (
    CHAIR_STATUS_ABSENT,
    CHAIR_STATUS_SITTING_OUT,
    Chair,
    Table,
    TableConfig,
)
from cardroom_proto.v1.update_pb2 import TableEvent, TableUpdate, You


class TableState:
    def __init__(self, table_id: str) -> None:
        self.id = table_id
        self.sequence = 0
        self.info = Table()
        """The table's settings and chairs."""
        self.hand: Hand | None = None
        """The hand under way."""
        self.you: You | None = None
        """Your own part. None for a spectator."""
        self.result: HandResult | None = None
        """The last finished hand."""
        self.awaiting_ready: Sequence[Turn] = ()
        """Between hands, the chairs whose `ready` the next deal waits for."""
        self.events: list[GameEvent] = []
        """The game's events in the hand under way, or between hands in the one just ended."""
        self._events_hand_id = ""
        self._server_time_ms = 0

    @property
    def config(self) -> TableConfig:
        return self.info.config

    @property
    def game(self) -> Game:
        """The rules. Raises `UnknownGame` if they are not installed here."""
        return registry.get(self.config.game)

    @property
    def closed(self) -> bool:
        return self.info.closed

    @property
    def seated(self) -> bool:
        return self.you is not None

    @property
    def chair(self) -> Chair | None:
        """Your chair, with its status and stack."""
        number = self.you.chair if self.you is not None else None
        return next((chair for chair in self.info.chairs if chair.number == number), None)

    @property
    def absent(self) -> bool:
        """You missed a turn in a tournament, so your moves are made for you until you `sit_in`."""
        may_return = self.you is not None and not self.you.disqualified
        return may_return and self.chair is not None and self.chair.status == CHAIR_STATUS_ABSENT

    @property
    def shortfall_cents(self) -> int:
        """If you were sat out for want of chips, how many you lack."""
        sat_out = self.chair is not None and self.chair.status == CHAIR_STATUS_SITTING_OUT
        return self.you.shortfall_cents if self.you is not None and sat_out else 0

    @property
    def seat(self) -> int | None:
        """Your seat, if you are in the hand under way."""
        return self.you.seat if self.you is not None and self.you.HasField("seat") else None

    @property
    def decision(self) -> Decision | None:
        """Present exactly when you have a move to make."""
        return self.you.decision if self.you is not None and self.you.HasField("decision") else None

    @property
    def deadline_ms(self) -> int | None:
        """When your move will be made for you, by the server's clock, if your clock is running."""
        if self.hand is not None and self.you is not None:
            for turn in self.hand.turns:
                if turn.chair == self.you.chair and turn.HasField("deadline_ms"):
                    return turn.deadline_ms
        return None

    def observation(self) -> Observation:
        """All that your seat knows, as a bot takes it. Raises `LookupError` if you have none."""
        seat = self.seat if (decision := self.decision) is None else decision.seat
        if self.you is None or seat is None:
            raise LookupError("You are not in a hand at this table.")
        return Observation(
            game=self.config.game,
            options=restored(self.game, self.config.options),
            stake_cents=self.config.stake_cents,
            seat=seat,
            public=self.hand.view if self.hand is not None else PublicView(),
            private=self.you.view,
            history=tuple(self.events),
            match_totals=tuple(self.hand.match.totals) if self.hand is not None else (),
        )

    def apply(self, update: TableUpdate) -> None:
        """Take in a snapshot, or the update that follows the last."""
        self.sequence = update.sequence
        self._server_time_ms = update.server_time_ms
        if update.HasField("table"):
            self.info = update.table
        if update.HasField("result"):
            self.result = update.result
        elif update.snapshot:
            self.result = None
        self.hand = update.hand if update.HasField("hand") else None
        self.you = update.you if update.HasField("you") else None
        self.awaiting_ready = update.awaiting_ready
        self._keep_events(update.events, afresh=update.snapshot)

    def snapshot(self) -> TableUpdate:
        """One update that has everything."""
        return TableUpdate(
            table_id=self.id,
            sequence=self.sequence,
            snapshot=True,
            server_time_ms=self._server_time_ms,
            events=[TableEvent(game=event) for event in self.events if self.hand is not None],
            table=self.info,
            hand=self.hand,
            result=self.result,
            you=self.you,
            awaiting_ready=self.awaiting_ready,
        )

    def _keep_events(self, events: Sequence[TableEvent], *, afresh: bool) -> None:
        new_hand = self.hand is not None and self.hand.id != self._events_hand_id
        if afresh or new_hand:
            self.events = []
            self._events_hand_id = self.hand.id if self.hand is not None else ""
        for event in events:
            if event.HasField("game"):
                self.events.append(event.game)
            elif new_hand and event.HasField("ended"):
                self.events = []  # one update both ended a hand and began the next

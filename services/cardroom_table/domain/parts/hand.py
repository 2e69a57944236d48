"""The hand under way: its bets, its shuffle, and the game's own state once it is dealt."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from cardroom_cards import fair, slots
from cardroom_games import registry
from cardroom_games.interface import Game, Hand, IllegalMove, Memory, Setup
from cardroom_games.options import committed
from cardroom_games.records import record_fields
from cardroom_proto import encoded
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.game_pb2 import Move
from cardroom_proto.v1.hand_pb2 import Decision
from cardroom_table.domain.inputs import JournalRow
from cardroom_table.domain.parts.policy import Terms
from cardroom_table.domain.parts.seats import Attempt

BETTING_STEP, _FIRST_STEP = 0, 1
_SHORT_MOVE_BYTES, _SHORT_MOVE_LETTERS = 20, 13  # three cards


class GameFault(Refusal):
    """The game's code raised an exception for a move. The hand is as it was before."""


class Shuffle(Struct):
    """What the server has committed to, and what the players have added. Hexadecimal."""

    seed: str
    commitment: str
    entropy: list[str]  # by seat
    root: str = ""  # if the deck is committed to card by card; it then stands for the seed

    def randomness(self) -> tuple[bytes, bytes, list[bytes]]:
        entropy = [bytes.fromhex(entry) for entry in self.entropy]
        return bytes.fromhex(self.root or self.seed), bytes.fromhex(self.commitment), entropy

    def deck(self) -> tuple[int, ...]:
        if self.root:
            return slots.dealt_deck(bytes.fromhex(self.seed), *self.randomness())
        return fair.shuffled_deck(*self.randomness())


class OpenHand:
    def __init__(self, hand_id: str, game: Game, terms: Terms) -> None:
        # Stored. With the journal's moves, these are all that is needed to rebuild the rest.
        self.id = hand_id
        self.terms = terms
        self.rules_version = game.rules_version
        self.bets_cents: dict[str, int] = {}  # by player; 0 for one who timed out
        self.players: list[str] = []  # by seat, from the commitment on
        self.stacks_cents: list[int] = []
        self.shuffle = Shuffle("", "", [])
        self.first: int | None = None
        self.first_drawn = False

        self.rules = game
        self.play: Hand | None = None  # from the deal on
        self.step = BETTING_STEP  # what a decision names
        self.moves: list[JournalRow] = []
        self.last_commands: dict[str, Attempt] = {}  # by player
        self._timeouts: list[tuple[int, int]] = []  # each a place in the game's history and a seat

    def decision(self, seat: int) -> Decision:
        return Decision(hand_id=self.id, step=self.step, seat=seat)

    def commit(self, players: list[str], stacks_cents: list[int], seed: bytes) -> None:
        self.players, self.stacks_cents = players, stacks_cents
        root = slots.SlotTree(seed).root if self.rules.keeps_cards_hidden else b""
        commitment = fair.commitment(
            root or seed,
            hand_id=self.id,
            game=self.rules.name,
            options=committed(self.rules, self.terms.options),
            players=players,
            is_root=bool(root),
        )
        self.shuffle = Shuffle(seed.hex(), commitment.hex(), [""] * len(players), root.hex())

    def add_entropy(self, seat: int, entropy: bytes) -> None:
        given = self.shuffle.entropy[seat]
        if given != entropy.hex() and (given or self.play is not None):
            problem = "The shuffle takes no more entropy from your seat."
            raise Refusal(Reason.STALE_DECISION, problem)
        self.shuffle.entropy[seat] = entropy.hex()

    def deal(self, memory: Memory) -> None:
        firsts = [
            self.rules.first_seat(memory, self.terms.options, self.players, seat)
            for seat in range(len(self.players))
        ]
        # The record says if the draw decided who leads, so that a player can check it.
        drawn_seat = fair.drawn_seat(*self.shuffle.randomness()) if len(set(firsts)) > 1 else 0
        self.first = firsts[drawn_seat]
        self.first_drawn = firsts[(drawn_seat + 1) % len(firsts)] != self.first
        self.replay([])

    def replay(self, journal: Sequence[JournalRow]) -> None:
        """Build the dealt hand from the shuffle, the bets and these moves."""
        self.rules = registry.get(self.rules.name, self.rules_version)
        self.play = self.rules.deal(self._setup())
        self.moves, self.last_commands, self._timeouts = [], {}, []
        for seat, bet in enumerate(self._bets()):
            self.play.apply(seat, bet)
        self.step = _FIRST_STEP + self.play.step
        for row in journal:
            if row.position != len(self.moves):
                raise ValueError(f"the journal lacks move {len(self.moves)}")
            step = self.step
            self._apply(row.seat, _read(self.rules, row.move), timed_out=row.timed_out)
            self._note(row, step)

    def make_move(
        self, seat: int, move: Move, sequence: int, *, command_id: str = "", timed_out: bool = False
    ) -> tuple[JournalRow, list[encoded.TableEvent]]:
        """Raises `IllegalMove` or `GameFault`, and then nothing has changed."""
        step = self.step
        try:
            events = self._apply(seat, move, timed_out=timed_out)
            text = _written(self.rules, move)
        except IllegalMove:
            raise
        except Exception as error:
            # The hand goes on as it was: if a fault voided it, a loser could cancel a hand.
            self.replay(self.moves)
            raise GameFault(Reason.INTERNAL, "The server could not make that move.") from error
        row = JournalRow(self.id, len(self.moves), seat, text, command_id, timed_out, sequence)
        self._note(row, step)
        return row, events

    def events(self) -> list[encoded.TableEvent]:
        """All that has happened since the deal."""
        if self.play is None:
            return []
        events = [encoded.TableEvent(game=event) for event in self.play.history]
        for place, seat in reversed(self._timeouts):
            events.insert(place, _timed_out(seat))
        return [encoded.TableEvent(dealt=encoded.TableEvent.Dealt(hand_id=self.id)), *events]

    def record(self) -> dict[str, Any]:
        """The hand record, less what its table and its result add."""
        bets = enumerate(map(self.rules.write_move, self._bets()))
        moves = [*bets, *((row.seat, row.move) for row in self.moves)]
        setup = self._setup() if self.play is None else self.play.setup
        record = record_fields(self.id, self.rules, setup, moves) | {
            "rules_version": self.rules_version,
            "commitment": self.shuffle.commitment,
            "seed": self.shuffle.seed,
            "entropy": self.shuffle.entropy,
        }
        if self.shuffle.root:
            record["root"] = self.shuffle.root
        return record | {"first_drawn": True} if self.first_drawn else record

    def _setup(self) -> Setup:
        return Setup(
            seats=len(self.players),
            deck=self.shuffle.deck(),
            options=self.terms.options,
            stake_cents=self.terms.stake_cents,
            first=self.first,
            stacks_cents=tuple(self.stacks_cents),
        )

    def _bets(self) -> list[Move]:
        """They are the hand's first moves, but are stored with the table and not in the journal."""
        if (betting := self.rules.betting) is None:
            return []
        return [betting.move(self.bets_cents[player_id]) for player_id in self.players]

    def _apply(self, seat: int, move: Move, *, timed_out: bool) -> list[encoded.TableEvent]:
        assert self.play is not None
        place = len(self.play.history)
        events = [encoded.TableEvent(game=event) for event in self.play.apply(seat, move)]
        self.step = _FIRST_STEP + self.play.step
        if timed_out:
            self._timeouts.append((place, seat))
            events.insert(0, _timed_out(seat))
        return events

    def _note(self, row: JournalRow, step: int) -> None:
        self.moves.append(row)
        if row.command_id:
            attempt = Attempt(row.command_id, self.id, step, row.move, row.sequence)
            self.last_commands[self.players[row.seat]] = attempt


def _timed_out(seat: int) -> encoded.TableEvent:
    return encoded.TableEvent(timed_out=encoded.TableEvent.TimedOut(seat=seat))


def _written(rules: Game, move: Move) -> str:
    """Short moves are few, and all tables make the same ones."""
    data = move.SerializeToString()
    return _write_short(rules, data) if len(data) <= _SHORT_MOVE_BYTES else rules.write_move(move)


@lru_cache(maxsize=4_096)
def _write_short(rules: Game, data: bytes) -> str:
    return rules.write_move(Move.FromString(data))


def _read(rules: Game, text: str) -> Move:
    if len(text) > _SHORT_MOVE_LETTERS:
        return rules.read_move(text)
    return Move.FromString(_read_short(rules, text))


@lru_cache(maxsize=4_096)
def _read_short(rules: Game, text: str) -> bytes:
    return rules.read_move(text).SerializeToString()

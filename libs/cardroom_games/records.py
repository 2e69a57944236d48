"""Writing a hand record, reading one, and playing it again. See docs/players/fair-deal.md."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cardroom_cards import FULL_DECK, CardError, cards_in, format_cards, mask_of, parse_partial_deck
from cardroom_games import options, registry
from cardroom_games.dealing import SetupError
from cardroom_games.interface import Funding, Game, Hand, IllegalMove, Setup
from cardroom_games.moves import malformed
from cardroom_proto.cards import cards_named
from cardroom_proto.reasons import Reason
from cardroom_proto.v1.game_pb2 import Move
from cardroom_proto.words import name_among, one_of, quoted

MAX_STAKE_CENTS = 10**15  # so that any payout fits in 64 bits
# Far above any real stack, and low enough that a pot fits the protocol's 64 bits.
_MAX_STACK_CENTS = 10**17
# Stands for a `first` that is no number. Only a game that uses `first` objects to it.
_NO_SEAT = -1
_SEAT_AND_MOVE = re.compile(r"\s*(-?[0-9]{1,9})\s+(.*)", re.DOTALL)


class RecordError(ValueError):
    """Something that is no hand record. The message names the cause."""


@dataclass(frozen=True, slots=True)
class Record:
    """The part of a hand record that decides the hand. Its moves are as yet unread."""

    game: Game
    setup: Setup
    moves: tuple[object, ...]
    stand_ins: int = 0
    """The mask of the cards that fill the places of the deck's `??`. Never show them."""


@dataclass(frozen=True, slots=True)
class Replay:
    """A hand after as many of its record's moves as are legal."""

    record: Record
    hand: Hand
    moves_made: int
    refusal: IllegalMove | None  # why the next move was not made

    @property
    def ended(self) -> bool:
        return self.refusal is None and self.hand.result is not None

    def outcome(self) -> dict[str, Any]:
        """The fields that `cardroom replay --json` prints."""
        if self.refusal is not None:
            refusal = self.refusal
            return {"illegal": self.moves_made, "reason": refusal.reason, "message": str(refusal)}
        if (result := self.hand.result) is None:
            return {"to_act": list(self.hand.to_act())}
        return {"payouts": list(result.payouts_cents), "points": list(result.points)}


def record_fields(
    hand_id: str, game: Game, setup: Setup, moves: Sequence[tuple[int, str]]
) -> dict[str, Any]:
    """A hand as a record, ready for JSON. Each move is a seat and its `Game.write_move` text."""
    chosen = options.committed(game, setup.options)
    fields: dict[str, Any] = {
        "id": hand_id,
        "game": game.name,
        "rules_version": game.rules_version,
        "options": {name: options.to_json(value) for name, value in chosen.items()},
        "seats": setup.seats,
    }
    if game.funding is not Funding.BET:
        fields["stake"] = setup.stake_cents
    if game.funding is Funding.STACK:
        fields["stacks"] = list(setup.stacks_cents)
    if setup.first is not None:
        fields["first"] = setup.first
    fields["deck"] = format_cards(setup.deck)
    fields["moves"] = [f"{seat} {text}" for seat, text in moves]
    return fields


def replay(fields: object, game: Game | None = None) -> Replay:
    """Play a record's moves, up to the first illegal one. Raises `RecordError`.

    The rules are those of `game`, or else the installed ones that the record names.
    """
    record = read_record(fields, game)
    try:
        hand = record.game.deal(record.setup)
    except SetupError as error:
        raise RecordError(str(error)) from None
    replayed = _play(record, hand)
    if record.stand_ins and (needed := record.stand_ins & record.game.deciding_cards(hand)):
        position = min(map(record.setup.deck.index, cards_in(needed)))
        raise RecordError(f"`deck`: the result needs the card at position {position}, which is ??")
    return replayed


def _play(record: Record, hand: Hand) -> Replay:
    for index, entry in enumerate(record.moves):
        try:
            if hand.result is not None:  # even a move that can't be read
                raise IllegalMove(Reason.HAND_OVER, "The hand is over.")
            seat, move = read_recorded_move(record.game, entry)
            if record.stand_ins and _may_name_hidden_card(record, hand, seat, move):
                raise RecordError(f"`deck`: move {index}, {quoted(entry)}, needs a card that is ??")
            hand.apply(seat, move)
        except IllegalMove as refusal:
            return Replay(record, hand, index, refusal)
    return Replay(record, hand, len(record.moves), None)


def _may_name_hidden_card(record: Record, hand: Hand, seat: int, move: Move) -> bool:
    """Then the stand-ins would decide whether the move is legal."""
    hidden = record.stand_ins
    return bool(
        cards_named(move) & hidden and seat in hand.to_act() and hand.own_cards(seat) & hidden
    )


def read_recorded_move(game: Game, entry: object) -> tuple[int, Move]:
    """The seat and the move in one entry of `moves`. Raises `IllegalMove`."""
    text = unicodedata.normalize("NFKC", entry) if isinstance(entry, str) else ""
    parts = _SEAT_AND_MOVE.fullmatch(text)
    if parts is None:
        raise malformed(f"{quoted(entry)} is not a seat's number and then a move")
    return int(parts[1]), game.read_move(parts[2])


def read_record(fields: object, game: Game | None = None) -> Record:
    """A record from its parsed JSON. Unknown fields are ignored. Raises `RecordError`."""
    if not isinstance(fields, Mapping):
        raise RecordError(f"a hand record is a JSON object, not {quoted(fields)}")
    game = game or read_game(fields)
    seats = _choice(fields, "seats", game.seat_counts)
    has_stake = game.funding is not Funding.BET
    stake_cents = _stake_cents(fields, game) if has_stake else 0
    chosen, stacks_cents = _options(fields, game), _stacks_cents(fields, game, seats)
    deck = read_deck(fields)
    stand_ins = FULL_DECK ^ mask_of(card for card in deck if card is not None)
    spare = iter(cards_in(stand_ins))
    setup = Setup(
        seats=seats,
        options=chosen,
        stake_cents=stake_cents,
        first=_first(fields),
        stacks_cents=stacks_cents,
        deck=tuple(next(spare) if card is None else card for card in deck),
    )
    moves = fields.get("moves", [])
    if not isinstance(moves, list | tuple):
        raise RecordError(f"`moves` must be a list, not {quoted(moves)}")
    return Record(game, setup, tuple(moves), stand_ins)


def read_deck(fields: Mapping[str, Any]) -> tuple[int | None, ...]:
    """None stands for a card that the reader may not see."""
    deck = required(fields, "deck")
    if isinstance(deck, list) and all(isinstance(card, str) for card in deck):
        deck = " ".join(deck)
    if not isinstance(deck, str):
        raise RecordError(f"`deck` must be the 52 cards as text, not {quoted(deck)}")
    try:
        return parse_partial_deck(deck)
    except CardError as error:
        raise RecordError(f"`deck`: {error}") from None


def required(fields: Mapping[str, Any], name: str) -> Any:
    if fields.get(name) is None:
        raise RecordError(f"`{name}` is missing")
    return fields[name]


def read_game(fields: Mapping[str, Any]) -> Game:
    name, version = required(fields, "game"), fields.get("rules_version")
    if not isinstance(name, str):
        raise RecordError(f"`game` must be {one_of(registry.names())}, not {quoted(name)}")
    if version is not None and _whole(version) is None:
        raise RecordError(f"`rules_version` must be a whole number, not {quoted(version)}")
    try:
        return registry.get(name_among(name, registry.names()), _whole(version))
    except registry.UnknownGame as error:
        raise RecordError(str(error)) from None


def _choice(fields: Mapping[str, Any], name: str, allowed: Sequence[int]) -> int:
    given = required(fields, name)
    number = _whole(given)
    if number is None or number not in allowed:
        raise RecordError(f"`{name}` must be the number {one_of(allowed)}, not {quoted(given)}")
    return number


def _stake_cents(fields: Mapping[str, Any], game: Game) -> int:
    """Any room may have written the record, and rooms choose their own stakes."""
    given = required(fields, "stake")
    cents = _whole(given)
    if cents is None or not (cents in game.stakes_cents or (cents > 0 and cents % 100 == 0)):
        raise RecordError(
            "`stake` must be a positive whole number of chips, in hundredths, such as 1000, "
            f"not {quoted(given)}"
        )
    if cents > MAX_STAKE_CENTS:
        raise RecordError(f"`stake` is more than the most, {MAX_STAKE_CENTS}")
    return cents


def _options(fields: Mapping[str, Any], game: Game) -> dict[str, str]:
    given = fields.get("options")
    if not isinstance(given, Mapping | None):
        raise RecordError(f"`options` must be a JSON object, not {quoted(given)}")
    try:
        return options.complete(game, options.respelled(game, given or {}))
    except options.OptionError as error:
        raise RecordError(str(error)) from None


def _first(fields: Mapping[str, Any]) -> int | None:
    if fields.get("first") is None:
        return None
    seat = _whole(fields["first"])
    return _NO_SEAT if seat is None else seat


def _stacks_cents(fields: Mapping[str, Any], game: Game, seats: int) -> tuple[int, ...]:
    if game.stack_limits is None:
        return ()
    given = required(fields, "stacks")
    if not isinstance(given, list | tuple) or len(given) != seats:
        raise RecordError(f"`stacks` must list {seats} amounts, one a seat, not {quoted(given)}")
    # The limits on sitting down don't apply: winnings pass one, and a tournament's antes the other.
    stacks_cents = []
    for seat, stack in enumerate(given):
        cents = _whole(stack)
        if cents is None or cents < 1:
            raise RecordError(
                f"`stacks`: seat {seat} must have a whole number of hundredths, "
                f"at least 1, not {quoted(stack)}"
            )
        if cents > _MAX_STACK_CENTS:
            raise RecordError(f"`stacks`: seat {seat} has more than the most, {_MAX_STACK_CENTS}")
        stacks_cents.append(cents)
    return tuple(stacks_cents)


def _whole(value: object) -> int | None:
    """Some JSON writers give 1000 as 1000.0."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if type(value) is int else None

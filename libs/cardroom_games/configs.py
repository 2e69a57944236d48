"""What a table may be set to play."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardroom_games import options, registry
from cardroom_games.interface import STAKES_CENTS, Game
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1.table_pb2 import (
    BOT_LEVEL_EASY,
    BOT_LEVEL_MEDIUM,
    TABLE_KIND_MATCHED,
    TABLE_KIND_PARTY,
    TABLE_KIND_PRACTICE,
    TABLE_KIND_PRIVATE,
    TABLE_KIND_PUBLIC,
    BotLevel,
    TableConfig,
    TableKind,
)
from cardroom_proto.words import one_of

TURN_SECONDS = (15, 20, 30)
DEFAULT_TURN_SECONDS = 20
STANDARD_QUEUE = "standard"  # every game has it, with the default options
QUICK_PLAY_KINDS = (TABLE_KIND_MATCHED, TABLE_KIND_PARTY)  # only the matchmaker opens these


@dataclass(frozen=True, slots=True)
class Offer:
    """The stakes and turn times from which a new table may choose."""

    stakes_cents: tuple[int, ...] = STAKES_CENTS
    turn_seconds: tuple[int, ...] = TURN_SECONDS
    default_turn_seconds: int = DEFAULT_TURN_SECONDS

    def stakes_of(self, game: Game) -> tuple[int, ...]:
        """A game that has bets, or names stakes of its own, keeps them in every room."""
        return self.stakes_cents if game.stakes_cents == STAKES_CENTS else game.stakes_cents


DEFAULT_OFFER = Offer()


def resolve(config: TableConfig, offer: Offer = DEFAULT_OFFER) -> TableConfig:
    """A copy with every default filled in and every option listed. Raises `Refusal`."""
    try:
        game = registry.get(config.game)
    except registry.UnknownGame as error:
        raise Refusal(Reason.UNKNOWN_GAME, _sentence(error), field="game") from None
    resolved = TableConfig(
        game=game.name,
        stake_cents=config.stake_cents or min(offer.stakes_of(game)),
        turn_seconds=config.turn_seconds or offer.default_turn_seconds,
        chair_count=config.chair_count or game.usual_seats,
        options=_options(game, config),
        kind=config.kind or TABLE_KIND_PUBLIC,
        bot_level=config.bot_level or BOT_LEVEL_MEDIUM,
    )
    _check("stake_cents", resolved.stake_cents, offer.stakes_of(game))
    _check("turn_seconds", resolved.turn_seconds, offer.turn_seconds)
    _check("chair_count", resolved.chair_count, game.seat_counts)
    if resolved.kind not in TableKind.values():
        raise invalid("kind", f"must be {one_of(TableKind.keys()[1:])}, not {resolved.kind}")
    if resolved.bot_level not in BotLevel.values():
        levels = one_of(BotLevel.keys()[1:])
        raise invalid("bot_level", f"must be {levels}, not {resolved.bot_level}")
    if resolved.bot_level == BOT_LEVEL_EASY and resolved.kind != TABLE_KIND_PRACTICE:
        raise Refusal(
            Reason.BOTS_NOT_ALLOWED, "Easy bots sit only at practice tables.", field="bot_level"
        )
    if config.queue and resolved.kind not in QUICK_PLAY_KINDS:
        raise invalid("queue", "must be empty: only quick play's tables belong to a queue")
    resolved.queue = queue_name(resolved.kind, config.queue)
    resolved.hints = gives_hints(game, resolved.kind, asked=config.hints)
    if config.hints and not resolved.hints:
        raise invalid("hints", "can be turned on only at a private table")
    if config.no_chips and resolved.kind != TABLE_KIND_PRIVATE:
        raise invalid("no_chips", "can be chosen only for a private table")
    resolved.no_chips = config.no_chips
    return resolved


def uses_demo_chips(config: TableConfig) -> bool:
    return config.kind == TABLE_KIND_PRACTICE or config.no_chips


def queue_name(kind: int, named: str) -> str:
    """The queue to which a table belongs, if any."""
    return (named or STANDARD_QUEUE) if kind in QUICK_PLAY_KINDS else ""


def gives_hints(game: Game, kind: int, *, asked: bool) -> bool:
    # Where there are bets, each plays the house alone, and the house keeps its edge.
    always = kind == TABLE_KIND_PRACTICE or game.betting is not None
    return always or (asked and kind == TABLE_KIND_PRIVATE)


def stack_cents(game: Game, stake_cents: int, asked_cents: int, *, left_with_cents: int = 0) -> int:
    """The stack that a player sits with: the usual one if they ask for 0. Raises `Refusal`.

    It is 0 in a game that is not played from a stack. A player may bring back the stack that they
    left with, however large.
    """
    limits = game.stack_limits
    if limits is None:
        return 0
    least_cents = limits.least * stake_cents
    most_cents = max(limits.most * stake_cents, left_with_cents)
    if asked_cents and not least_cents <= asked_cents <= most_cents:
        raise invalid(
            "stack_cents", f"must be from {least_cents} to {most_cents}, not {asked_cents}"
        )
    return asked_cents or limits.usual * stake_cents


def least_stack_with_bots_cents(game: Game, stake_cents: int) -> int:
    """The smallest stack that may be brought against bots that the house funds, or 0."""
    return game.stack_limits.least_with_bots * stake_cents if game.stack_limits else 0


def _options(game: Game, config: TableConfig) -> dict[str, str]:
    try:
        return options.complete(game, config.options)
    except options.OptionError as error:
        field = f"options.{error.option.name}" if error.option else "options"
        raise Refusal(Reason.INVALID_ARGUMENT, _sentence(error), field=field) from None


def _check(field: str, value: int, allowed: Sequence[int]) -> None:
    if value not in allowed:
        raise invalid(field, f"must be {one_of(allowed)}, not {value}")


def _sentence(error: Exception) -> str:
    text = str(error)
    return f"{text[0].upper()}{text[1:]}."

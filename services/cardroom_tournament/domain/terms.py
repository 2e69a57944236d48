"""Checks a tournament's terms, and fills in their defaults."""

from cardroom_games import configs, registry
from cardroom_games.interface import Game
from cardroom_proto.refusals import invalid
from cardroom_proto.v1.table_pb2 import TableConfig
from cardroom_proto.v1.tournament_pb2 import KnockoutTerms, RoundsTerms, TournamentTerms
from cardroom_room.text.fields import one_line

MAX_ENTRANTS = 5_000
MAX_PRIVATE_ENTRANTS = 100
MAX_NAME_CHARACTERS = 60
MAX_CENTS = 100_000_000  # of a fee, a stack or a stake
MAX_ADDED_CENTS = 100 * MAX_CENTS
MAX_LEVELS = 60
MAX_TIME_MS = 2**43  # in the year 2248

_YEAR_MINUTES = 366 * 24 * 60
# Round numbers of whole chips, each about half as much again as the one before.
_STAKES_CENTS = [
    cents
    for power in range(1, 8)
    for step in (10, 15, 20, 30, 50, 70)
    if (cents := step * 10**power) % 100 == 0
]


def resolve(asked: TournamentTerms, offer: configs.Offer, *, private: bool) -> TournamentTerms:
    """A copy that has everything. Raises `Refusal`."""
    wish = TableConfig(game=asked.game, turn_seconds=asked.turn_seconds, options=asked.options)
    config = configs.resolve(wish, offer)
    game = registry.get(config.game)
    # Bots fill one table, so that no table plays with nobody at it.
    most = MAX_PRIVATE_ENTRANTS if private else MAX_ENTRANTS
    most = game.usual_seats if asked.fill_with_bots else most
    usual_most = most if asked.starts_at_ms else max(game.usual_seats, asked.min_entrants)
    max_entrants = _within("max_entrants", asked.max_entrants or usual_most, 2, most)
    terms = TournamentTerms(
        name=asked.name and one_line("name", asked.name, MAX_NAME_CHARACTERS),
        game=game.name,
        options=config.options,
        turn_seconds=config.turn_seconds,
        fee_cents=_within("fee_cents", asked.fee_cents, 0, MAX_CENTS),
        added_cents=_within("added_cents", asked.added_cents, 0, MAX_ADDED_CENTS),
        min_entrants=_within("min_entrants", asked.min_entrants or 2, 2, max_entrants),
        max_entrants=max_entrants,
        starts_at_ms=_within("starts_at_ms", asked.starts_at_ms, 0, MAX_TIME_MS),
        repeat_minutes=_within("repeat_minutes", asked.repeat_minutes, 0, _YEAR_MINUTES),
        fill_with_bots=asked.fill_with_bots,
    )
    _check_combinations(terms, private=private)
    if game.stack_limits is None:
        if asked.HasField("knockout"):
            raise invalid("knockout", f"is not for {game.name}, which is played in rounds")
        terms.rounds.CopyFrom(_rounds(asked.rounds))
    else:
        if asked.HasField("rounds"):
            raise invalid("rounds", f"is not for {game.name}, which is played as a knockout")
        terms.knockout.CopyFrom(_knockout(asked.knockout, game, terms))
    return terms


def _check_combinations(terms: TournamentTerms, *, private: bool) -> None:
    if terms.fill_with_bots and (terms.fee_cents or terms.added_cents):
        raise invalid("fill_with_bots", "is only for a tournament with no fee and no added prize")
    if terms.repeat_minutes and not terms.starts_at_ms:
        raise invalid("repeat_minutes", "needs a start time; a sit-and-go opens again by itself")
    for field in ("added_cents", "repeat_minutes") if private else ():
        if getattr(terms, field):
            raise invalid(field, "must be 0 in a private tournament")


def _rounds(asked: RoundsTerms) -> RoundsTerms:
    return RoundsTerms(
        round_count=_within("rounds.round_count", asked.round_count or 3, 1, 20),
        hands_per_round=_within("rounds.hands_per_round", asked.hands_per_round or 3, 1, 50),
    )


def _knockout(asked: KnockoutTerms, game: Game, terms: TournamentTerms) -> KnockoutTerms:
    assert game.stack_limits is not None
    stack_cents = asked.starting_stack_cents or 100_000
    _within("knockout.starting_stack_cents", stack_cents, 100, MAX_CENTS)
    stakes_cents = list(asked.stakes_cents) or [
        _round_stake(stack_cents // game.stack_limits.usual)
    ]
    field = "knockout.stakes_cents"
    if len(stakes_cents) > MAX_LEVELS:
        raise invalid(field, f"may have at most {MAX_LEVELS} levels")
    if any(_within(field, cents, 100, MAX_CENTS) % 100 for cents in stakes_cents):
        raise invalid(field, "must be whole chips, of 100 cents each")
    if stakes_cents != sorted(stakes_cents):
        raise invalid(field, "may not fall from one level to the next")
    # With a last stake that is small, a table of absent players would be dealt hands for ever.
    top_cents = min(stack_cents * terms.max_entrants, MAX_CENTS)
    stakes_cents += [cents for cents in _STAKES_CENTS if stakes_cents[-1] < cents <= top_cents]
    return KnockoutTerms(
        starting_stack_cents=stack_cents,
        stakes_cents=stakes_cents,
        level_seconds=_within("knockout.level_seconds", asked.level_seconds or 180, 1, 7_200),
        late_entry_levels=_within(
            "knockout.late_entry_levels", asked.late_entry_levels, 0, len(stakes_cents)
        ),
    )


def _round_stake(most_cents: int) -> int:
    return max((cents for cents in _STAKES_CENTS if cents <= most_cents), default=100)


def _within(field: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise invalid(field, f"must be from {least} to {most}, not {value}")
    return value

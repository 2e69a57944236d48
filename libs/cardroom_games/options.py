"""A game's house rules, between what people give and the complete `Options`."""

from collections.abc import Mapping
from functools import cache

from cardroom_games.interface import Game, Option, Options
from cardroom_proto.words import name_among, one_of, quoted

_FLAGS = {"false": False, "true": True}


class OptionError(ValueError):
    """An option that the game lacks, or a value that the option lacks."""

    def __init__(self, option: Option | None, message: str) -> None:
        super().__init__(message)
        self.option = option


def flag(
    name: str, description: str, *, default: bool = False, added_later: bool = False
) -> Option:
    """An option that is on or off."""
    values = ("true", "false") if default else ("false", "true")
    return Option(name, values, description, added_later)


def is_on(options: Options, name: str) -> bool:
    return _FLAGS[options[name]]


def complete(game: Game, given: Mapping[str, object]) -> dict[str, str]:
    """Every option of the game, with defaults for those left out. Raises `OptionError`."""
    known = {option.name: option for option in game.options}
    options = {name: option.values[0] for name, option in known.items()}
    for name, value in given.items():
        if name not in known:
            choices = f"has {one_of(known)}" if known else "has none"
            raise OptionError(None, f"unknown option {quoted(name)}: {game.name} {choices}")
        text = from_json(value)
        if text is None or text not in known[name].values:
            raise OptionError(
                known[name],
                f"option {name} must be {one_of(known[name].values)}, not {quoted(value)}",
            )
        options[name] = text
    return options


def of_preset(game: Game, name: str) -> dict[str, str]:
    """The options that a preset sets. Raises `OptionError`."""
    known = {preset.name: preset for preset in game.presets}
    if (meant := name_among(name, known)) not in known:
        choices = f"has {one_of(known)}" if known else "has none"
        raise OptionError(None, f"unknown preset {quoted(name)}: {game.name} {choices}")
    return dict(known[meant].options)


def changed(game: Game, options: Options) -> dict[str, str]:
    """Those that are not at their defaults, sorted by name."""
    defaults = complete(game, {})
    return {name: value for name, value in sorted(options.items()) if defaults.get(name) != value}


def committed(game: Game, options: Options) -> dict[str, str]:
    """What a commitment binds and a record lists: the options, less later ones at their defaults.

    So gaining an option changes nothing for a hand that doesn't use it, even one that is under way,
    and a client from before the option can still check that hand in full.
    """
    implied = _later_defaults(game)
    return {name: value for name, value in options.items() if implied.get(name) != value}


def restored(game: Game, options: Options) -> dict[str, str]:
    """The reverse of `committed`, sorted by name."""
    return dict(sorted({**_later_defaults(game), **options}.items()))


@cache
def _later_defaults(game: Game) -> Options:
    return {option.name: option.values[0] for option in game.options if option.added_later}


def respelled(game: Game, given: Mapping[str, object]) -> dict[str, object]:
    """Typed options, with the game's own spelling of each name and value that it knows."""
    known = {option.name: option.values for option in game.options}
    options: dict[str, object] = {}
    for typed, value in given.items():
        name = name_among(str(typed), known)
        if (text := from_json(value)) is not None:
            meant = name_among(text, known.get(name, ()))
            value = to_json(meant) if meant in known.get(name, ()) else value
        if name in options and options[name] != value:
            raise OptionError(None, f"option {name} is given twice, with different values")
        options[name] = value
    return options


def to_json(value: str) -> str | bool:
    return _FLAGS.get(value, value)


def from_json(value: object) -> str | None:
    """An option's value as text, or None if JSON of this type can't be one."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return value if isinstance(value, str) else None

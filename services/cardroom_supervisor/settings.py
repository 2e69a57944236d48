"""Reads any service's settings, and says in one sentence what is wrong with them."""

import difflib
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import NoDecode, SettingsError

from cardroom_room.base_settings import BaseRoomSettings
from cardroom_room.settings import Settings
from cardroom_room.topology import BACKENDS, GATEWAY
from cardroom_runtime.config.settings_input import CONFIG_VARIABLE, read_settings_file
from cardroom_runtime.config.startup import StartupError

S = TypeVar("S", bound=BaseRoomSettings)

SERVICES = (GATEWAY, *BACKENDS, "table")
PREFIX = "CARDROOM_"


class StackSettings(Settings):
    """What only `cardroom up` reads."""

    gateways: int = Field(1, ge=1, le=64, description="How many gateways run.")
    hosts_per_game: int = Field(
        1, ge=1, le=64, description="How many table hosts each game has. Above 1 needs PostgreSQL."
    )
    replicas: int = Field(
        1, ge=1, le=64, description="How many of each other service run. Above 1 needs PostgreSQL."
    )
    nats_nodes: int = Field(1, ge=1, le=9, description="How many NATS servers run, as a cluster.")
    abandoned_games: Annotated[tuple[str, ...], NoDecode] = Field(
        (),
        description="Games that are no longer in `games` and whose hands need not be read, with "
        "commas between. Their databases are left as they are.",
    )
    nats_server_path: Path | None = Field(
        None, description="The nats-server program, if not the one on PATH."
    )
    backup_every_hours: float = Field(
        24, ge=0, le=8_760, description="The time between scheduled backups; 0 turns them off."
    )
    backups_kept: int = Field(7, ge=1, description="How many scheduled backups are kept.")
    backup_folder: Path | None = Field(
        None, description="Where they go, if not `backups` in the data folder."
    )
    backup_database_url: SecretStr | None = Field(
        None, description="PostgreSQL's own URL, for backups, if `database_url` names a pooler."
    )
    log_file_bytes: int = Field(
        10_000_000,
        ge=1_000,
        description="A log file that passes this size moves to NAME.log.1, over the one before.",
    )

    @field_validator("abandoned_games", mode="before")
    @classmethod
    def _listed_games(cls, games: object) -> object:
        return games.replace(",", " ").split() if isinstance(games, str) else games


def settings_class(service: str) -> type[BaseRoomSettings]:
    found: type[BaseRoomSettings] = getattr(
        import_module(f"cardroom_{service}.settings"), f"{service.title()}Settings"
    )
    return found


def use_config_file(path: Path | None) -> None:
    """Make this process, and those that it starts, read the file."""
    if path is not None:
        os.environ[CONFIG_VARIABLE] = str(path.absolute())


def load_settings(kind: type[S], **overrides: Any) -> S:
    """Raises `StartupError` for a bad value, or a key in the file that no service knows."""
    if config_file := os.environ.get(CONFIG_VARIABLE):
        check_names(read_settings_file(), config_file, likeliest=[kind])
    return make_settings(kind, **overrides)


_REMOVED = {"seed_reveal_delay_ms": "cards that were never shown now stay hidden for good"}


def make_settings(kind: type[S], **overrides: Any) -> S:
    """Raises `StartupError` for a bad value."""
    try:
        return kind(**overrides)
    except ValidationError as error:
        # Never the value itself, which may be a key.
        problem = error.errors()[0]
        name = str(problem["loc"][0]) if problem["loc"] else ""
        subject = f"setting {name} ({PREFIX}{name.upper()})" if name else "configuration"
        cause = problem["msg"].removeprefix("Value error, ").rstrip(".")
        match problem["loc"]:
            case ("queues" | "tournaments", int(index), str(key), *_):
                cause = "unknown key" if problem["type"] == "extra_forbidden" else cause
                cause += f" (`{key}`, in entry {index + 1})"
        raise StartupError(f"The {subject} is not valid: {cause[0].lower()}{cause[1:]}.") from None
    except SettingsError as error:
        raise StartupError(f"A {PREFIX}* variable must hold JSON: {error}.") from None


def check_names(
    names: Iterable[str], source: str, likeliest: Iterable[type[BaseRoomSettings]]
) -> None:
    unknown, known = set(names), set[str]()
    for kind in _every_class(likeliest):
        known |= kind.model_fields.keys()
        if unknown <= known:
            return
    name = min(unknown - known)
    if why := _REMOVED.get(name.lower().removeprefix(PREFIX.lower())):
        raise StartupError(
            f"{source} sets {name!r}, which is no longer a setting: {why}. Remove it."
        )
    nearest = difflib.get_close_matches(name.lower().removeprefix(PREFIX.lower()), known, n=1)
    hint = f"; did you mean {nearest[0]!r}?" if nearest else "."
    raise StartupError(f"{source} sets {name!r}, which is not a setting{hint}")


def as_variables(values: Mapping[str, object]) -> dict[str, str]:
    """The environment variables that give a process these settings."""
    return {
        PREFIX + name.upper(): _as_text(name, value)
        for name, value in values.items()
        if value is not None
    }


def _as_text(name: str, value: object) -> str:
    if not isinstance(value, list | tuple | dict):
        return str(value)
    return ",".join(value) if name in ("games", "retired_games") else json.dumps(value)


def _every_class(likeliest: Iterable[type[BaseRoomSettings]]) -> Iterator[type[BaseRoomSettings]]:
    yield from likeliest
    yield StackSettings
    yield from map(settings_class, SERVICES)

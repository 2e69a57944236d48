"""A card room of one's own, which the user's settings don't reach."""

import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic_settings import BaseSettings, PydanticBaseSettingsSource

from cardroom_cli.stack.ports import reserve_ports
from cardroom_cli.stack.room import Room
from cardroom_cli.stack.settings import PREFIX, StackSettings, as_variables, check_names
from cardroom_cli.stack.supervisor import supervise


class GivenSettings(StackSettings):
    """Takes its values from its arguments alone."""

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return (init_settings,)


def private_room(values: Mapping[str, Any]) -> Room:
    """A room, not yet started, with these settings and otherwise the defaults."""
    # Where nats-server is belongs to the machine, not to a room.
    values = {"nats_server_path": os.environ.get(f"{PREFIX}NATS_SERVER_PATH") or None, **values}
    inherited = {k: v for k, v in os.environ.items() if not k.upper().startswith(PREFIX)}
    return Room(GivenSettings(**values), {**inherited, **as_variables(values)})


@contextmanager
def private_stack(
    games: Sequence[str] | None = None, settings: Mapping[str, Any] | None = None
) -> Iterator[Room]:
    """NATS and every service, on free loopback ports, with data that is deleted afterwards.

        with private_stack(["big_two"], {"log_level": "debug"}) as room:
            asyncio.run(play(room.grpc_address))  # or room.ws_url, room.http_url

    `games` defaults to all, and `settings` go to every service, by field name. Entering blocks
    until all are serving, or raises `StartupError`, which `main` shows as one sentence. A process
    that dies or freezes is restarted, with a line on standard error, and none outlives the caller.
    """
    values = dict(settings or {})
    check_names(values, "The command", likeliest=[])
    if games is not None:
        values["games"] = tuple(games)
    with (
        tempfile.TemporaryDirectory(prefix="cardroom-") as data_dir,
        reserve_ports() as ports,
        private_room({"data_dir": Path(data_dir), "port": ports[0], **values}) as room,
    ):
        room.start(room.settings.service_names())
        with supervise(room.processes.values(), room.settings.log_file_bytes):
            yield room

"""A card room of one's own, which the user's settings don't reach."""

import os
from collections.abc import Mapping
from typing import Any

from pydantic_settings import BaseSettings, PydanticBaseSettingsSource

from cardroom_cli.stack.room import Room
from cardroom_cli.stack.settings import PREFIX, StackSettings, as_variables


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

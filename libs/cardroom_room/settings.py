"""The settings that the services of a room share."""

import json
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator
from pydantic_settings import (
    NoDecode,
)

from cardroom_games import registry
from cardroom_games.configs import DEFAULT_TURN_SECONDS, TURN_SECONDS, Offer
from cardroom_games.interface import STAKES_CENTS
from cardroom_proto.words import name_among, one_of
from cardroom_room.base_settings import BaseRoomSettings
from cardroom_room.queues import (
    MAX_QUEUES,
    PRESET_QUEUES,
    OfferedQueue,
    QueueSetting,
    offered_queues,
)
from cardroom_room.topology import BACKENDS, GATEWAY, table_service

MAX_CHOICES = 8  # of stakes, and of turn times; a client shows them side by side

StakeCents = Annotated[int, Field(ge=100, le=100_000_000)]
SHORTEST_TURN_SECONDS, LONGEST_TURN_SECONDS = 5, 300
TurnSeconds = Annotated[int, Field(ge=SHORTEST_TURN_SECONDS, le=LONGEST_TURN_SECONDS)]


class Settings(BaseRoomSettings):
    """Each service that deals with games has a subclass for what is its own."""

    games: Annotated[tuple[str, ...], NoDecode] = Field(
        default_factory=registry.names, description="The games to host, with commas between."
    )
    retired_games: Annotated[tuple[str, ...], NoDecode] = Field(
        (),
        description="Games that are no longer in `games`, whose table services go on running so "
        "that their hands can be read. `cardroom up` finds these by itself.",
    )
    stakes_cents: Annotated[tuple[StakeCents, ...], NoDecode] = Field(
        STAKES_CENTS,
        description="The [stakes](queues.md#stakes-and-turn-times) that a new table may have, with "
        "commas between: up to 8, each a whole number of chips from 1 to 1,000,000.",
    )
    turn_seconds: Annotated[tuple[TurnSeconds, ...], NoDecode] = Field(
        TURN_SECONDS,
        description="The turn times that a new table may have, with commas between: up to 8, each "
        "from 5 to 300.",
    )
    default_turn_seconds: int | None = Field(
        None,
        description="The one of those that a table or a queue gets unless it asks for another. By "
        "default, the nearest to 20.",
    )
    queues: tuple[QueueSetting, ...] = Field(
        PRESET_QUEUES,
        max_length=MAX_QUEUES,
        description="The [quick-play queues](queues.md), besides each game's standard one.",
    )
    max_bot_stake_cents: int = Field(
        STAKES_CENTS[1], description="The highest stake at which house-funded bots sit."
    )

    @classmethod
    def _services_by_port(cls) -> tuple[str, ...]:
        """The order is the same whichever games a room hosts."""
        return (*super()._services_by_port(), *map(table_service, registry.places()))

    @field_validator("games", "retired_games", mode="before")
    @classmethod
    def _known_games(cls, games: str | list[str]) -> list[str]:
        names = games.replace(",", " ").split() if isinstance(games, str) else games
        if not isinstance(names, list | tuple):
            raise ValueError("must be a list of games")
        names = [name_among(str(name), registry.names()) for name in names]
        for name in names:
            if name not in registry.names():
                problem = f"{name!r} is not one of {', '.join(registry.names())}"
                raise ValueError(registry.with_faults(problem))
        return list(dict.fromkeys(names))

    @field_validator("stakes_cents", "turn_seconds", mode="before")
    @classmethod
    def _listed_numbers(cls, numbers: object) -> object:
        if not isinstance(numbers, str):
            return [numbers] if isinstance(numbers, int) else numbers
        is_json = numbers.lstrip().startswith("[")
        return json.loads(numbers) if is_json else numbers.replace(",", " ").split()

    @field_validator("stakes_cents", "turn_seconds")
    @classmethod
    def _rising(cls, numbers: tuple[int, ...]) -> tuple[int, ...]:
        if not 1 <= len(set(numbers)) <= MAX_CHOICES:
            raise ValueError(f"must have from 1 to {MAX_CHOICES} values")
        return tuple(sorted(set(numbers)))

    @field_validator("stakes_cents")
    @classmethod
    def _whole_chips(cls, stakes_cents: tuple[int, ...]) -> tuple[int, ...]:
        for cents in stakes_cents:
            if cents % 100:
                raise ValueError(f"must be whole chips, of 100 cents each, and {cents} is not")
        return stakes_cents

    @model_validator(mode="after")
    def _offer_is_whole(self) -> Self:
        if self.default_turn_seconds not in (None, *self.turn_seconds):
            allowed = one_of(self.turn_seconds)
            raise ValueError(f"default_turn_seconds must be among turn_seconds: {allowed}")
        offered_queues(self.queues, self.offer)
        return self

    @property
    def offer(self) -> Offer:
        nearest = min(self.turn_seconds, key=lambda seconds: abs(seconds - DEFAULT_TURN_SECONDS))
        return Offer(self.stakes_cents, self.turn_seconds, self.default_turn_seconds or nearest)

    @cached_property
    def queues_by_game(self) -> dict[str, dict[str, OfferedQueue]]:
        """Each installed game's queues, by name."""
        return offered_queues(self.queues, self.offer)

    @property
    def served_games(self) -> tuple[str, ...]:
        """Those that have a table service: the games on offer, then the retired ones."""
        return tuple(dict.fromkeys((*self.games, *self.retired_games)))

    def service_names(self) -> tuple[str, ...]:
        return (GATEWAY, *BACKENDS, *map(table_service, self.served_games))

    @property
    def first_spare_port(self) -> int:
        return self.usual_metrics_port(self._services_by_port()[-1]) + 1

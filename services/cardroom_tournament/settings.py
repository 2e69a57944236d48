"""The tournament service's settings."""

from datetime import datetime
from functools import cached_property
from typing import Annotated, Self
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from cardroom_games import options, registry
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.tournament_pb2 import TournamentTerms
from cardroom_proto.words import name_among, quoted
from cardroom_room.settings import Settings
from cardroom_tournament.domain import prizes
from cardroom_tournament.domain.series import Series
from cardroom_tournament.domain.terms import resolve

SERIES_PREFIX = "settings-"

Count = Annotated[int, Field(ge=0, lt=2**31)]
Cents = Annotated[int, Field(ge=0, lt=2**63)]


class TournamentSetting(BaseModel):
    """One entry of the setting `tournaments`. Whatever is 0 or empty takes its default."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    id: str = Field(pattern="^[a-z][a-z0-9_-]{0,47}$")
    game: str
    name: str = ""
    preset: str = ""
    options: dict[str, object] = {}  # these win over the preset's
    turn_seconds: Count = 0
    fee_cents: Cents = 0
    added_cents: Cents = 0
    min_entrants: Count = 0
    max_entrants: Count = 0
    starts_at: datetime | None = None  # without an offset, in the room's time zone
    repeat_minutes: Count = 0
    fill_with_bots: bool = False
    starting_stack_cents: Cents = 0
    stakes_cents: tuple[Cents, ...] = ()
    level_seconds: Count = 0
    late_entry_levels: Count = 0
    round_count: Count = 0
    hands_per_round: Count = 0

    def terms(self, zone: ZoneInfo) -> TournamentTerms:
        game = registry.get(name_among(self.game, registry.names()))
        preset = options.of_preset(game, self.preset) if self.preset else {}
        given = self.model_dump(exclude_defaults=True, exclude={"id", "preset", "starts_at"})
        given |= {"game": game.name, "options": {**preset, **options.respelled(game, self.options)}}
        for form in ("knockout", "rounds"):
            fields = getattr(TournamentTerms(), form).DESCRIPTOR.fields_by_name
            if values := {name: given.pop(name) for name in fields if name in given}:
                given[form] = values
        if self.starts_at is not None:
            starts_at = self.starts_at.replace(tzinfo=self.starts_at.tzinfo or zone)
            given["starts_at_ms"] = round(starts_at.timestamp() * 1000)
        return TournamentTerms(**given)


def _usual_offers(game: str) -> tuple[TournamentSetting, ...]:
    """A short one with bots, which starts at once, and one for chips."""
    is_knockout = registry.get(game).stack_limits is not None
    short = {"level_seconds": 60} if is_knockout else {"round_count": 2, "hands_per_round": 2}
    with_bots = {"id": f"{game}-bots", "game": game, "fill_with_bots": True, **short}
    return (
        TournamentSetting.model_validate(with_bots),
        TournamentSetting(id=f"{game}-sit-and-go", game=game, fee_cents=10_000),
    )


class TournamentSettings(Settings):
    tournaments: tuple[TournamentSetting, ...] | None = Field(
        None,
        max_length=100,
        description="The [tournaments](tournaments.md) on offer. By default each game has a free "
        "one with bots, and a sit-and-go with a fee of 100 chips. `[]` offers none.",
    )
    tournament_prize_percentages: tuple[tuple[float, ...], ...] = Field(
        ((65, 35), (50, 30, 20), (45, 27, 17, 11), (40, 25, 16, 11, 8)),
        description="Lists of percentages from first place down, each for tournaments with as many "
        "paid places. With no list for so many, the nth place gets one nth of what the first does.",
    )
    tournament_break_ms: int = Field(
        3_000, ge=0, le=600_000, description="The pause between a tournament's rounds."
    )
    max_tournaments_per_player: int = Field(
        5,
        ge=1,
        le=100,
        description="How many tournaments a player may be in at once, and how many private ones "
        "they may have made that have not ended.",
    )

    @field_validator("tournament_prize_percentages")
    @classmethod
    def _whole_and_falling(
        cls, rows: tuple[tuple[float, ...], ...]
    ) -> tuple[tuple[float, ...], ...]:
        for row in rows:
            if not abs(sum(row) - 100) < 0.001 or min(row) <= 0:
                raise ValueError(f"each list must be above 0 and sum to 100, and {row} does not")
            if list(row) != sorted(row, reverse=True):
                raise ValueError(f"no percentage may be above the one before it, as in {row}")
        if len(set(map(len, rows))) < len(rows):
            raise ValueError("two lists are for the same number of places")
        return rows

    @model_validator(mode="after")
    def _tournaments_are_whole(self) -> Self:
        _ = self.series
        return self

    @property
    def prize_shares(self) -> prizes.Shares:
        rows = self.tournament_prize_percentages
        return tuple(tuple(round(percent * 10_000) for percent in row) for row in rows)

    @cached_property
    def series(self) -> list[Series]:
        """Of the games that the room offers."""
        usual = [setting for game in self.games for setting in _usual_offers(game)]
        by_id: dict[str, Series] = {}
        for setting in usual if self.tournaments is None else self.tournaments:
            try:
                if (series_id := SERIES_PREFIX + setting.id) in by_id:
                    raise ValueError("another has that id")
                terms = resolve(setting.terms(ZoneInfo(self.time_zone)), self.offer, private=False)
            except (ValueError, Refusal, registry.UnknownGame) as error:
                cause = error.message if isinstance(error, Refusal) else error
                raise ValueError(f"{quoted(setting.id)} in `tournaments`: {cause}") from None
            by_id[series_id] = Series(series_id, terms, in_settings=True)
        return [series for series in by_id.values() if series.terms.game in self.games]

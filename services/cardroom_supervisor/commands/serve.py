"""`cardroom serve`: one service in this process."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Annotated

import typer

from cardroom_console.options import ConfigFile
from cardroom_games import registry
from cardroom_proto.words import name_among
from cardroom_room import game_terms
from cardroom_room.settings import Settings
from cardroom_room.topology import table_service
from cardroom_runtime.config.startup import StartupError
from cardroom_runtime.process import tuning
from cardroom_supervisor.processes.limits import raise_open_file_limit
from cardroom_supervisor.settings import SERVICES, load_settings, settings_class, use_config_file


def serve(
    service: Annotated[str, typer.Argument(help=f"One of {', '.join(SERVICES)}.")],
    game: Annotated[str | None, typer.Option(help="The game that a table service hosts.")] = None,
    config: ConfigFile = None,
) -> None:
    """Run one service, configured by CARDROOM_* variables or a file."""
    if service not in SERVICES:
        raise StartupError(f"There is no service {service!r}; choose from {', '.join(SERVICES)}.")
    if service != "table" and game is not None:
        raise StartupError(f"Only the table service takes --game, and this is {service}.")
    tuning.tune_process()
    use_config_file(config)
    with tuning.long_lived_objects():
        run = _load(service, game)
    raise typer.Exit(run())


def _load(service: str, game: str | None) -> Callable[[], int]:
    settings = load_settings(settings_class(service))
    room = settings if isinstance(settings, Settings) else load_settings(Settings)
    if registry.faults() and "games" not in room.model_fields_set:
        # The other services may have the game, and this one would pass it over in silence.
        problem = registry.with_faults("Not every installed game can be hosted")
        raise StartupError(f"{problem}. Mend or remove that, or name the others in `games`.")
    arguments: tuple[object, ...] = ()
    if service == "table":
        arguments = (_table_game(game or "", room.served_games),)
    elif service == "ledger":
        hosts = {game: room.address(table_service(game)) for game in room.served_games}
        arguments = (
            game_terms.house_games(),
            game_terms.entry_cents(room.games, room.offer),
            hosts,
        )
    raise_open_file_limit()
    tuning.import_without_rich("structlog")
    return partial(import_module(f"cardroom_{service}.service").run, settings, *arguments)


def _table_game(typed: str, games: tuple[str, ...]) -> str:
    from cardroom_bots.registry import fault_of  # only this service has bots

    if (game := name_among(typed, games)) not in games:
        problem = f"The table service needs --game with one of {', '.join(games)}"
        raise StartupError(f"{registry.with_faults(problem)}.")
    if fault := fault_of(game):
        raise StartupError(f"The bots of {game} don't work: {fault}.")
    return game

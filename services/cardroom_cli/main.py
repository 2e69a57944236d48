"""Hands the command line to the package that has the command."""

import os
import signal
import sys
from importlib import import_module
from typing import Annotated

import typer

from cardroom_runtime.config.startup import StartupError
from cardroom_runtime.process.tuning import import_without_rich, long_lived_objects
from cardroom_runtime.version import version

# Each command is the function, or the Typer app, of the same name in its module.
COMMANDS = {
    "up": "cardroom_supervisor.commands.up",
    "serve": "cardroom_supervisor.commands.serve",
    "migrate": "cardroom_supervisor.commands.migrate",
    "admin": "cardroom_admin.app",
    "play": "cardroom_terminal.commands.play",
    "replay": "cardroom_terminal.commands.replay",
    "verify": "cardroom_terminal.commands.verify",
    "advise": "cardroom_terminal.commands.advise",
    "arena": "cardroom_terminal.commands.arena",
    "loadtest": "cardroom_loadtest.commands.loadtest",
    "chaos": "cardroom_loadtest.commands.chaos",
}


def _show_version(asked: bool) -> None:
    if asked:
        print(f"cardroom {version()}")
        raise typer.Exit


def _cardroom(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """A self-hosted backend for online card rooms."""


def build_app(arguments: list[str]) -> typer.Typer:
    """Imports only the command that was asked for, so that it starts quickly."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_cardroom)
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        command = getattr(import_module(COMMANDS[name]), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    # gRPC's core would otherwise write its own chatter among our output and JSON logs.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    try:
        with long_lived_objects():
            if sys.argv[1:2] == ["up"]:  # its services are forked from it
                import_without_rich("structlog", "httpx")
            app = build_app(sys.argv[1:])
        app(prog_name="cardroom")
    except StartupError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:  # while a command loads; after that Typer does the same
        sys.exit(128 + signal.SIGINT)

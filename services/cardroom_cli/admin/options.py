"""Arguments that several commands take."""

from typing import Annotated

import typer

PlayerId = Annotated[str, typer.Argument(metavar="PLAYER", help="A player's id, from `find`.")]
TableId = Annotated[str, typer.Argument(metavar="TABLE", help="A table's id, from `tables`.")]
Limit = Annotated[int, typer.Option(min=0, metavar="N", help="How many to list; 0 is all.")]
Game = Annotated[str | None, typer.Option("--game", metavar="GAME", help="Only this game.")]
Wait = Annotated[
    int,
    typer.Option(
        "--wait", min=0, metavar="SECONDS", help="Wait for it to take effect, or else exit with 1."
    ),
]
Unrecorded = Annotated[
    bool,
    typer.Option(
        "--unrecorded", help="For when accounts is down: only the service's log will have it."
    ),
]

"""Arguments that several commands take."""

import secrets
from datetime import UTC, datetime
from typing import Annotated

import typer

from cardroom_runtime.config.startup import StartupError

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
        "--unrecorded", help="Do not wait for accounts. The service still records its calls."
    ),
]
Key = Annotated[
    str | None,
    typer.Option(
        "--key",
        metavar="KEY",
        help="Such as a ticket's number. A repeat with the same key moves nothing.",
        show_default="a new one",
    ),
]
_TIME = "such as 2027-01-31 or 2027-01-31T18:00+08:00"
Since = Annotated[
    str | None, typer.Option(metavar="TIME", help=f"Only hands that ended from then on, {_TIME}.")
]
Until = Annotated[
    str | None, typer.Option(metavar="TIME", help="Only hands that ended before then.")
]


def key_or_new(key: str | None) -> str:
    return secrets.token_hex(8) if key is None else key  # an empty one is a script's mistake


def time_range(since: str | None, until: str | None) -> tuple[int, int]:
    """In milliseconds, with 0 for one that was not given."""
    from_ms, until_ms = time_ms("--since", since), time_ms("--until", until)
    if 0 < until_ms <= from_ms:
        raise StartupError("--until must be later than --since.")
    return from_ms, until_ms


def time_ms(flag: str, text: str | None) -> int:
    """UTC unless it says otherwise, like every time that the commands print."""
    if text is None:
        return 0
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise StartupError(f"{flag} takes a time {_TIME}, and not {text!r}.") from None
    return max(1, round(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000))

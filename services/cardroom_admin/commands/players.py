"""Finding players, and acting on their accounts."""

import re
from pathlib import Path
from typing import Annotated

import typer

from cardroom_admin.answers import Answer, columns, facts, when, when_if_ever
from cardroom_admin.client import AdminClient, first
from cardroom_admin.commands.options import Limit, PlayerId
from cardroom_admin.recording import recorded
from cardroom_proto.operator.v1 import accounts_pb2 as pb
from cardroom_proto.words import counted
from cardroom_runtime.config.startup import StartupError

_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3_600, "d": 86_400}
_LONGEST_DAYS = 3_650


async def find(
    client: AdminClient,
    query: Annotated[
        str, typer.Argument(help="An id, an email address, a studio user id, or part of a name.")
    ],
    limit: Limit = 25,
) -> Answer:
    """Find players, newest first."""
    request = pb.FindPlayersRequest(query=query)
    found: list[pb.PlayerRecord] = await first(
        limit, client.accounts.FindPlayers, request, "players"
    )
    rows = (
        (
            record.account.profile.player_id,
            when(record.account.created_at_ms),
            _standing(record),
            record.account.email,
            record.account.profile.display_name,
        )
        for record in found
    )
    headings = ("Player", "Joined", "Standing", "Email", "Name")
    return Answer({"players": found}, columns(headings, rows, none="No player matches."))


async def player(
    client: AdminClient,
    player_id: PlayerId,
    save_picture: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write their uploaded picture (WebP) here.")
    ] = None,
) -> Answer:
    """Show one player."""
    found = await client.accounts.GetPlayer(pb.GetPlayerRequest(player_id=player_id))
    if save_picture is not None:
        if not found.HasField("picture"):
            raise StartupError("This player has no uploaded picture.")
        _save(save_picture, found.picture.image)
    return _showing(found.player)


async def reset(
    client: AdminClient,
    player_id: PlayerId,
    name: Annotated[bool, typer.Option("--name", help="Give them a made-up name.")] = False,
    picture: Annotated[bool, typer.Option("--picture", help="Take their picture away.")] = False,
) -> Answer:
    """Reset a player's name or picture. They may choose another."""
    if not (name or picture):
        raise StartupError("Say what to reset: --name, --picture or both.")
    request = pb.ResetProfileRequest(player_id=player_id, name=name, picture=picture)
    async with recorded(client, "reset", player_id, name=name, picture=picture):
        return _showing((await client.accounts.ResetProfile(request)).player)


async def silence(
    client: AdminClient,
    player_id: PlayerId,
    duration: Annotated[
        str, typer.Option("--for", metavar="TIME", help="Such as 30m, 12h or 7d.")
    ] = "24h",
) -> Answer:
    """For a time, refuse all that a player can write for others: chat, a name, a picture."""
    request = pb.SilencePlayerRequest(player_id=player_id, seconds=read_seconds(duration))
    async with recorded(client, "silence", player_id, duration=duration):
        return _showing((await client.accounts.SilencePlayer(request)).player)


async def unsilence(client: AdminClient, player_id: PlayerId) -> Answer:
    """Lift a silence."""
    request = pb.SilencePlayerRequest(player_id=player_id, seconds=0)
    async with recorded(client, "unsilence", player_id):
        return _showing((await client.accounts.SilencePlayer(request)).player)


async def ban(
    client: AdminClient,
    player_id: PlayerId,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="The player sees it.")],
    duration: Annotated[
        str | None,
        typer.Option("--for", metavar="TIME", help="Such as 12h or 7d.", show_default="for good"),
    ] = None,
    boards_only: Annotated[
        bool, typer.Option("--boards-only", help="They can still sign in and play.")
    ] = False,
) -> Answer:
    """Take a player off every board, and keep them out. They keep their chips."""
    seconds = 0 if duration is None else read_seconds(duration)
    request = pb.BanPlayerRequest(
        player_id=player_id, reason=reason, seconds=seconds, boards_only=boards_only
    )
    async with recorded(
        client, "ban", player_id, reason=reason, duration=duration, boards_only=boards_only
    ):
        return _showing((await client.accounts.BanPlayer(request)).player)


async def unban(client: AdminClient, player_id: PlayerId) -> Answer:
    """Lift a player's bans: they can sign in, and are back on the boards."""
    request = pb.UnbanPlayerRequest(player_id=player_id)
    async with recorded(client, "unban", player_id):
        return _showing((await client.accounts.UnbanPlayer(request)).player)


async def region(
    client: AdminClient,
    player_id: PlayerId,
    code: Annotated[str, typer.Argument(metavar="[REGION]", help="Such as TW.")] = "",
    none: Annotated[bool, typer.Option("--none", help="Put them in no region.")] = False,
) -> Answer:
    """Set a player's region. They can't change it themselves until the next season."""
    if bool(code) == none:
        raise StartupError("Give either a REGION or --none.")
    request = pb.SetPlayerRegionRequest(player_id=player_id, region=code)
    async with recorded(client, "region", player_id, region=code, none=none):
        return _showing((await client.accounts.SetPlayerRegion(request)).player)


def read_seconds(duration: str) -> int:
    match = re.fullmatch(r"([0-9]{1,9})([smhd])", duration)
    seconds = int(match[1]) * _UNIT_SECONDS[match[2]] if match else 0
    if not 0 < seconds <= _LONGEST_DAYS * _UNIT_SECONDS["d"]:
        raise StartupError(
            f"--for takes a time from 1s to {_LONGEST_DAYS}d, such as 30m, 12h or 7d, "
            f"and not {duration!r}."
        )
    return seconds


def _save(path: Path, image: bytes) -> None:
    try:
        with path.open("xb") as file:
            file.write(image)
    except OSError as error:
        raise StartupError(f"{path} can't be written: {error.strerror}.") from None


def _standing(record: pb.PlayerRecord) -> str:
    marks = {
        "deleted": record.account.profile.deleted,
        "banned": record.ban_reason,
        "off the boards": record.account.HasField("boards_ban"),
        "silenced": record.silenced_until_ms,
        counted(record.open_report_count, "report"): record.open_report_count,
    }
    return ", ".join(mark for mark, applies in marks.items() if applies) or "good"


def _showing(record: pb.PlayerRecord) -> Answer:
    account = record.account
    named = {
        "Player": account.profile.player_id,
        "Name": account.profile.display_name,
        "Picture": account.profile.picture_id,
        "Email": account.email,
        "Studio user id": account.studio_user_id,
        "Signs in with": ", ".join(f"{i.provider} ({i.subject})" for i in account.identities),
        "Joined": when(account.created_at_ms),
        "Region": account.region,
        "Devices": record.device_count,
        "Standing": _standing(record),
        "Banned for": record.ban_reason,
        "Banned until": when_if_ever(record.ban_ends_at_ms),
        "Off the boards for": account.boards_ban.reason,
        "Off the boards until": when_if_ever(account.boards_ban.ends_at_ms),
        "Silenced until": when_if_ever(record.silenced_until_ms),
    }
    return Answer({"player": record}, facts(named))

"""Finding players, and dealing with complaints about them."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from cardroom_cli.admin.answers import Answer, columns, facts, when, word_for
from cardroom_cli.admin.desk import Desk, first
from cardroom_cli.admin.options import Limit, PlayerId
from cardroom_cli.admin.record import recorded
from cardroom_games.words import counted
from cardroom_proto.operator.v1 import accounts_pb2 as pb
from cardroom_proto.v1.account_pb2 import Report
from cardroom_runtime.startup import StartupError

_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3_600, "d": 86_400}
_LONGEST_SILENCE_DAYS = 3_650


async def find(
    desk: Desk,
    query: Annotated[str, typer.Argument(help="An id, an email address, or part of a name.")],
    limit: Limit = 25,
) -> Answer:
    """Find players, newest first."""
    request = pb.FindPlayersRequest(query=query)
    found: list[pb.PlayerRecord] = await first(limit, desk.accounts.FindPlayers, request, "players")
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
    desk: Desk,
    player_id: PlayerId,
    save_picture: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write their uploaded picture (WebP) here.")
    ] = None,
) -> Answer:
    """Show one player."""
    found = await desk.accounts.GetPlayer(pb.GetPlayerRequest(player_id=player_id))
    if save_picture is not None:
        if not found.HasField("picture"):
            raise StartupError("This player has no uploaded picture.")
        _save(save_picture, found.picture.image)
    return _showing(found.player)


async def reports(
    desk: Desk,
    player_id: Annotated[
        str, typer.Argument(metavar="[PLAYER]", help="Only those about this player.")
    ] = "",
    dismissed: Annotated[bool, typer.Option("--all", help="Dismissed ones too.")] = False,
    limit: Limit = 25,
) -> Answer:
    """List players' reports of each other, newest first."""
    request = pb.ListReportsRequest(player_id=player_id, include_dismissed=dismissed)
    found: list[pb.FiledReport] = await first(limit, desk.accounts.ListReports, request, "reports")
    lines = [line for filed in found for line in _report_lines(filed)]
    return Answer({"reports": found}, lines[:-1] or ["There are no reports."])


async def dismiss(
    desk: Desk, report_ids: Annotated[list[str], typer.Argument(metavar="REPORT...")]
) -> Answer:
    """Mark reports as dealt with."""
    report_ids = list(dict.fromkeys(report_ids))
    async with recorded(desk, "dismiss", reports=" ".join(report_ids)):
        await desk.accounts.DismissReports(pb.DismissReportsRequest(report_ids=report_ids))
    return Answer({"dismissed": report_ids}, [f"Dismissed {counted(len(report_ids), 'report')}."])


async def reset(
    desk: Desk,
    player_id: PlayerId,
    name: Annotated[bool, typer.Option("--name", help="Give them a made-up name.")] = False,
    picture: Annotated[bool, typer.Option("--picture", help="Take their picture away.")] = False,
) -> Answer:
    """Reset a player's name or picture. They may choose another."""
    if not (name or picture):
        raise StartupError("Say what to reset: --name, --picture or both.")
    request = pb.ResetProfileRequest(player_id=player_id, name=name, picture=picture)
    async with recorded(desk, "reset", player_id, name=name, picture=picture):
        return _showing((await desk.accounts.ResetProfile(request)).player)


async def silence(
    desk: Desk,
    player_id: PlayerId,
    duration: Annotated[
        str, typer.Option("--for", metavar="TIME", help="Such as 30m, 12h or 7d.")
    ] = "24h",
) -> Answer:
    """Refuse a player's chat for a time."""
    request = pb.SilencePlayerRequest(player_id=player_id, seconds=_seconds(duration))
    async with recorded(desk, "silence", player_id, duration=duration):
        return _showing((await desk.accounts.SilencePlayer(request)).player)


async def unsilence(desk: Desk, player_id: PlayerId) -> Answer:
    """Let a player chat again."""
    request = pb.SilencePlayerRequest(player_id=player_id, seconds=0)
    async with recorded(desk, "unsilence", player_id):
        return _showing((await desk.accounts.SilencePlayer(request)).player)


async def ban(
    desk: Desk,
    player_id: PlayerId,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="The player sees it.")],
) -> Answer:
    """End a player's sessions, and keep them out. They keep their chips."""
    request = pb.BanPlayerRequest(player_id=player_id, reason=reason)
    async with recorded(desk, "ban", player_id, reason=reason):
        return _showing((await desk.accounts.BanPlayer(request)).player)


async def unban(desk: Desk, player_id: PlayerId) -> Answer:
    """Let a banned player's devices sign in again."""
    request = pb.UnbanPlayerRequest(player_id=player_id)
    async with recorded(desk, "unban", player_id):
        return _showing((await desk.accounts.UnbanPlayer(request)).player)


def _seconds(duration: str) -> int:
    match = re.fullmatch(r"([0-9]{1,9})([smhd])", duration)
    seconds = int(match[1]) * _UNIT_SECONDS[match[2]] if match else 0
    if not 0 < seconds <= _LONGEST_SILENCE_DAYS * _UNIT_SECONDS["d"]:
        raise StartupError(
            f"--for takes a time from 1s to {_LONGEST_SILENCE_DAYS}d, such as 30m, 12h or 7d, "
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
        "Joined": when(account.created_at_ms),
        "Devices": record.device_count,
        "Standing": _standing(record),
        "Banned for": record.ban_reason,
        "Silenced until": when(record.silenced_until_ms) if record.silenced_until_ms else "",
    }
    return Answer({"player": record}, facts(named))


def _report_lines(filed: pb.FiledReport) -> Iterator[str]:
    report = filed.report
    yield from facts(
        {
            "Report": filed.report_id + (" (dismissed)" if filed.dismissed else ""),
            "When": when(report.created_at_ms),
            "Kind": word_for(Report.Kind.Name(report.kind), "KIND_"),
            "About": f"{report.player_id} {filed.display_name}",
            "From": filed.reporter_id,
            "Table": report.table_id,
            "Hand": report.hand_id,
            "Comment": report.comment,
        }
    )
    yield from (f"  {when(line.sent_at_ms)} > {line.text}" for line in report.quoted_lines)
    yield ""

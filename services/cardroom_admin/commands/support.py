"""What a player may ask of support: a way back in, a copy of their data, or its deletion."""

import json
import os
import secrets
from operator import attrgetter
from pathlib import Path
from typing import Annotated

import typer

from cardroom_admin.answers import Answer, facts, plain, when
from cardroom_admin.client import AdminClient
from cardroom_admin.commands.options import PlayerId
from cardroom_admin.recording import recorded
from cardroom_proto.operator.v1 import accounts_pb2 as pb
from cardroom_proto.operator.v1.table_pb2 import ListPlayerHandsRequest
from cardroom_proto.operator.v1.tournament_pb2 import ExportTournamentsRequest
from cardroom_proto.paging import paged
from cardroom_proto.words import counted, printable
from cardroom_runtime.config.startup import StartupError
from cardroom_runtime.rpc.paging import MAX_PAGE_SIZE


async def recovery_code(
    client: AdminClient,
    player_id: PlayerId,
    sign_out: Annotated[
        bool,
        typer.Option("--sign-out", help="Also sign out their devices, and cancel their own codes."),
    ] = False,
) -> Answer:
    """Issue a code that restores an account once, within a day. Be sure who is asking."""
    request = pb.IssueRecoveryCodeRequest(
        player_id=player_id, idempotency_key=secrets.token_hex(12), sign_out_devices=sign_out
    )
    async with recorded(client, "recovery-code", player_id, sign_out=sign_out):
        issued = await client.accounts.IssueRecoveryCode(request)
    named = {"Recovery code": issued.recovery_code, "Works until": when(issued.expires_at_ms)}
    return Answer(issued, facts(named))


async def export(
    client: AdminClient,
    player_id: PlayerId,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file, for the JSON.")],
) -> Answer:
    """Write a player's account, statement, hands and tournaments to a file to send them."""
    async with recorded(client, "export", player_id):
        whole = pb.ExportPlayerResponse()
        request = pb.ExportPlayerRequest(player_id=player_id)
        async for page in paged(client.accounts.ExportPlayer, request, lambda page: [page]):
            whole.MergeFrom(page)
        # Results only: a hand's record has the cards of the other players too.
        hands = [
            hand
            for game in client.games()
            async for hand in paged(
                client.tables(game).ListPlayerHands,
                ListPlayerHandsRequest(game=game, player_id=player_id, page_size=MAX_PAGE_SIZE),
                attrgetter("hands"),
            )
        ]
        asked = ExportTournamentsRequest(player_id=player_id)
        listings = paged(client.tournaments.ExportTournaments, asked, attrgetter("listings"))
        played = {"tournaments": [listing async for listing in listings], "hands": hands}
    document = {**plain(whole.data), "statement": list(whole.statement), **played}
    _write_privately(file, json.dumps(document, default=plain, ensure_ascii=False, indent=2))
    line_count = len(whole.statement)
    contents = f"{counted(line_count, 'statement line')} and {counted(len(hands), 'hand')}"
    return Answer(
        {"file": str(file), "statement_line_count": line_count, "hand_count": len(hands)},
        [f"Wrote the account, {contents} to {file}."],
    )


async def delete(
    client: AdminClient,
    player_id: PlayerId,
    yes: Annotated[bool, typer.Option("--yes", help="Do it. It can't be undone.")] = False,
) -> Answer:
    """Erase an account for good, as its player could. Its chips are forfeit."""
    if not yes:
        found = await client.accounts.GetPlayer(pb.GetPlayerRequest(player_id=player_id))
        name = printable(found.player.account.profile.display_name) or player_id
        raise StartupError(f"This erases the account of {name} for good. Add --yes to do it.")
    async with recorded(client, "delete", player_id):
        deleted = await client.accounts.DeletePlayer(pb.DeletePlayerRequest(player_id=player_id))
    return Answer(deleted, [f"The account {player_id} is deleted."])


async def session(
    client: AdminClient,
    user_id: Annotated[str, typer.Argument(metavar="USER", help="The studio's own id for them.")],
    name: Annotated[str, typer.Option(metavar="TEXT", help="For a new account.")] = "",
) -> Answer:
    """Sign a new device key in as one of the studio's users, as the studio's server would."""
    device_key = secrets.token_hex(32)
    request = pb.OpenSessionRequest(user_id=user_id, device_key=device_key, display_name=name)
    async with recorded(client, "session", user_id=user_id):
        opened = await client.accounts.OpenSession(request)
    profile = opened.session.profile
    return Answer(
        {"profile": profile, "device_key": device_key, "created": opened.created},
        facts(
            {"Player": profile.player_id, "Name": profile.display_name, "Device key": device_key}
        ),
    )


def _write_privately(path: Path, text: str) -> None:
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text + "\n")
    except OSError as error:
        raise StartupError(f"{path} can't be written: {error.strerror}.") from None

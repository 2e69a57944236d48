"""The operator's notices in players' inboxes."""

from typing import Annotated

import typer

from cardroom_admin.answers import Answer, columns, when, when_if_ever
from cardroom_admin.client import AdminClient, first
from cardroom_admin.commands.options import Limit, key_or_new
from cardroom_admin.commands.players import read_seconds
from cardroom_admin.recording import recorded
from cardroom_proto.operator.v1 import notices_pb2 as pb
from cardroom_proto.v1.inbox_pb2 import InboxMessage
from cardroom_runtime.config.startup import StartupError


async def send_notice(
    client: AdminClient,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="One line, of up to 500 characters.")],
    player_id: Annotated[str, typer.Option("--player", metavar="PLAYER", help="To them.")] = "",
    everyone: Annotated[bool, typer.Option("--everyone", help="To every player.")] = False,
    text_zh: Annotated[
        str, typer.Option("--zh", metavar="TEXT", help="The same in Traditional Chinese.")
    ] = "",
    duration: Annotated[
        str | None,
        typer.Option(
            "--for",
            metavar="TIME",
            help="When it expires, such as 12h or 7d.",
            show_default="30d for everyone, and never for one player",
        ),
    ] = None,
    key: Annotated[
        str | None,
        typer.Option("--key", metavar="KEY", help="A repeat with the same key sends nothing."),
    ] = None,
) -> Answer:
    """Put a notice in one player's inbox, or in everyone's."""
    if bool(player_id) == everyone:
        raise StartupError("Give either --player PLAYER or --everyone.")
    request = pb.SendNoticeRequest(
        idempotency_key=key_or_new(key),
        everyone=True,
        text=text,
        text_zh=text_zh,
        seconds=0 if duration is None else read_seconds(duration),
    )
    if player_id:
        request.player_id = player_id  # in place of `everyone`
    async with recorded(
        client, "send-notice", player_id, text=text, everyone=everyone, duration=duration
    ):
        sent = await client.notices.SendNotice(request)
    return Answer(sent, [f"Sent the notice {sent.notice_id} to {player_id or 'everyone'}."])


async def notices(
    client: AdminClient,
    player_id: Annotated[
        str, typer.Argument(metavar="[PLAYER]", help="Their own unread notices instead.")
    ] = "",
    limit: Limit = 25,
) -> Answer:
    """List the notices for everyone that are in force, newest first."""
    request = pb.ListSentNoticesRequest(player_id=player_id)
    found: list[InboxMessage] = await first(
        limit, client.notices.ListSentNotices, request, "notices"
    )
    rows = [
        (
            each.id,
            when(each.sent_at_ms),
            when_if_ever(each.expires_at_ms),
            each.operator_notice.text,
        )
        for each in found
    ]
    lines = columns(["Notice", "Sent", "Expires", "Text"], rows, "There are no notices.")
    return Answer({"notices": found}, lines)


async def withdraw_notice(
    client: AdminClient,
    notice_id: Annotated[str, typer.Argument(metavar="NOTICE", help="Its id, from `notices`.")],
) -> Answer:
    """Take a notice out of every inbox that it is still in."""
    async with recorded(client, "withdraw-notice", notice=notice_id):
        await client.notices.WithdrawNotice(pb.WithdrawNoticeRequest(notice_id=notice_id))
    return Answer({"notice_id": notice_id}, [f"The notice {notice_id} is withdrawn."])

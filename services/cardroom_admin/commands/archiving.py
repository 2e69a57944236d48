"""Packing old hands and ledger entries into compressed blocks."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any

import typer

from cardroom_admin.answers import Answer, when
from cardroom_admin.client import AdminClient
from cardroom_admin.commands.options import time_ms
from cardroom_admin.recording import recorded
from cardroom_console.output import say
from cardroom_proto.operator.v1.ledger_pb2 import ArchiveLedgerRequest
from cardroom_proto.operator.v1.table_pb2 import ArchiveHandsRequest
from cardroom_proto.refusals import Refusal
from cardroom_proto.words import counted
from cardroom_runtime.clock import DAY_MS, now_ms
from cardroom_runtime.config.startup import StartupError

CALL_DEADLINE_S = 60


async def archive(
    client: AdminClient,
    days: Annotated[
        int | None,
        typer.Option(min=0, max=10_000, metavar="N", help="What is more than N days old."),
    ] = None,
    before: Annotated[
        str | None, typer.Option(metavar="TIME", help="What is from before then.")
    ] = None,
) -> Answer:
    """Compress old hands and ledger entries, while play goes on. All of it can still be read."""
    if (days is None) == (before is None):
        raise StartupError("Give either --days or --before.")
    before_ms = time_ms("--before", before) if days is None else now_ms() - days * DAY_MS

    async def finish(
        what: str, call: Callable[..., Awaitable[Any]], request: Any, field: str
    ) -> int:
        count = 0
        while True:
            try:
                done = await call(request, timeout=CALL_DEADLINE_S)
            except Refusal as refusal:
                refusal.add_note("Nothing is lost, and the same command goes on from here.")
                raise
            count += int(getattr(done, field))
            if done.finished:
                return count
            say(f"Archived {count:,} {what} so far.")

    async with recorded(client, "archive", before=when(before_ms)) as action:
        entries = ArchiveLedgerRequest(before_ms=before_ms)
        entry_count = await finish(
            "ledger entries", client.ledger.ArchiveLedger, entries, "entry_count"
        )
        hand_counts = {}
        for game in client.games():
            hands = ArchiveHandsRequest(game=game, before_ms=before_ms)
            hand_counts[game] = await finish(
                f"hands of {game}", client.tables(game).ArchiveHands, hands, "hand_count"
            )
        action.detail = (
            f"Archived {counted(sum(hand_counts.values()), 'hand')} and {entry_count:,} of the "
            f"ledger's entries, from before {when(before_ms)}."
        )
    data = {"before_ms": before_ms, "entry_count": entry_count, "hand_counts": hand_counts}
    return Answer(data, [action.detail])

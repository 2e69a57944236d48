"""Checking the books, and working the boards out afresh."""

from cardroom_cli.admin.answers import Answer, facts, plain
from cardroom_cli.admin.desk import Desk, wait_until
from cardroom_cli.admin.options import Wait
from cardroom_cli.admin.record import recorded
from cardroom_games.words import chips, counted
from cardroom_proto.operator.v1.leaderboard_pb2 import GetBoardsStatusRequest, RebuildBoardsRequest
from cardroom_proto.operator.v1.ledger_pb2 import AuditLedgerRequest

AUDIT_DEADLINE_S = 3_600


async def audit(desk: Desk) -> Answer:
    """Recompute every balance, and look for chips stranded at tables. Exits with 1 on a fault."""
    books = await desk.ledger.AuditLedger(AuditLedgerRequest(), timeout=AUDIT_DEADLINE_S)
    named = {
        "Transfers": f"{books.last_number:,}",
        "Players": f"{books.player_count:,}",
        "Available": chips(books.available_cents),
        "At tables": f"{chips(books.held_cents)} in {counted(books.open_hold_count, 'hold')}",
        **{f"House: {name}": chips(cents) for name, cents in sorted(books.house_cents.items())},
    }
    faults = list(books.faults)
    verdict = "The audit FAILED." if faults else "The books balance."
    return Answer(plain(books), [*facts(named), "", *faults, verdict], is_good=not faults)


async def rebuild_boards(desk: Desk, wait: Wait = 0) -> Answer:
    """Work out every board and rating afresh from the ledger. The old ones serve meanwhile."""
    async with recorded(desk, "rebuild-boards"):
        await desk.leaderboard.RebuildBoards(RebuildBoardsRequest())

    async def is_rebuilt() -> bool:
        return not (await desk.leaderboard.GetBoardsStatus(GetBoardsStatusRequest())).rebuilding

    await wait_until(is_rebuilt, wait)
    status = await desk.leaderboard.GetBoardsStatus(GetBoardsStatusRequest())
    if status.rebuilding:
        line = f"Rebuilding: at transfer {status.rebuilt_number:,} of {status.last_number:,}."
    elif status.HasField("corrected_count"):
        line = f"The boards are rebuilt, with {counted(status.corrected_count, 'value')} corrected."
    else:
        line = "The boards are rebuilt."
    return Answer(status, [line], is_good=not (wait and status.rebuilding))

"""Checking the books, and working the boards out afresh."""

from collections import defaultdict
from functools import partial
from itertools import compress
from typing import Annotated

import typer

from cardroom_admin.answers import Answer, facts, plain
from cardroom_admin.client import AdminClient, first
from cardroom_admin.commands.options import Wait
from cardroom_admin.recording import recorded
from cardroom_console.tasks import for_each, poll
from cardroom_proto.operator.v1.leaderboard_pb2 import GetBoardsStatusRequest, RebuildBoardsRequest
from cardroom_proto.operator.v1.ledger_pb2 import (
    AuditLedgerRequest,
    ListOpenEscrowsRequest,
    ListOpenHoldsRequest,
    OpenEscrow,
    OpenHold,
    RefundEscrowRequest,
    ReleaseHoldRequest,
)
from cardroom_proto.operator.v1.table_pb2 import InspectTableRequest
from cardroom_proto.operator.v1.tournament_pb2 import InspectTournamentRequest
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.words import chips, counted
from cardroom_room.tables.ids import game_of
from cardroom_runtime.config.startup import StartupError

AUDIT_DEADLINE_S = 3_600


async def audit(client: AdminClient) -> Answer:
    """Recompute every balance, and look for stranded chips. Exits with 1 on a fault."""
    books = await client.ledger.AuditLedger(AuditLedgerRequest(), timeout=AUDIT_DEADLINE_S)
    named = {
        "Transfers": f"{books.last_number:,}",
        "Players": f"{books.player_count:,}",
        "Available": chips(books.available_cents),
        "At tables": f"{chips(books.held_cents)} in {counted(books.open_hold_count, 'hold')}",
        **{f"House: {name}": chips(cents) for name, cents in sorted(books.house_cents.items())},
    }
    faults = list(books.faults)
    stranded = None
    try:
        stranded = await _stranded_holds(client)
    except Refusal as refusal:
        faults.append(f"The holds could not be checked against their tables. {refusal}")
    faults += (
        f"{chips(hold.cents)} of {hold.player_id} are stranded: {hold.table_id} knows nothing of "
        f"hold {hold.hold_id}, which `release-hold` returns."
        for hold in stranded or ()
    )
    escrows = None
    try:
        escrows = await _stranded_escrows(client)
    except Refusal as refusal:
        faults.append(f"The escrows could not be checked against their tournaments. {refusal}")
    faults += (
        f"{chips(escrow.cents)} are stranded in the escrow of {escrow.tournament_id}, which has "
        "ended or is unknown. `refund-escrow` returns them."
        for escrow in escrows or ()
    )
    verdict = "The audit FAILED." if faults else "The books balance, and no hold is stranded."
    data = {**plain(books), "passed": not faults, "faults": faults, "stranded_holds": stranded}
    data["stranded_escrows"] = escrows
    return Answer(data, [*facts(named), "", *faults, verdict], is_good=not faults)


async def release_hold(
    client: AdminClient,
    hold_ids: Annotated[
        list[str] | None, typer.Argument(metavar="[HOLD...]", help="From `audit`.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Every one that is stranded.")] = False,
) -> Answer:
    """Give a player back the chips of a hold that no table knows."""
    if bool(hold_ids) == every:
        raise StartupError("Name the holds, or give --all.")
    stranded = {hold.hold_id: hold for hold in await _stranded_holds(client)}
    for hold_id in hold_ids or ():
        if hold_id not in stranded:
            raise StartupError(
                f"No hold {hold_id!r} is stranded, so none was released. If its table has it, "
                "`close` the table."
            )
    chosen = [stranded[hold_id] for hold_id in dict.fromkeys(hold_ids or stranded)]
    async with recorded(client, "release-hold", holds=" ".join(hold_ids or ()), all=every):
        await for_each(
            (ReleaseHoldRequest(player_id=hold.player_id, hold_id=hold.hold_id) for hold in chosen),
            client.ledger.ReleaseHold,
        )
    lines = [f"Returned {chips(hold.cents)} to {hold.player_id}." for hold in chosen]
    return Answer({"released": chosen}, lines or ["No hold is stranded."])


async def _stranded_holds(client: AdminClient) -> list[OpenHold]:
    """Those that no table will ever release."""

    async def open_holds() -> list[OpenHold]:
        return await first(0, client.ledger.ListOpenHolds, ListOpenHoldsRequest(), "holds")

    by_table = defaultdict(set)
    for hold in await open_holds():
        by_table[hold.table_id].add(hold.hold_id)
    unknown = await for_each(by_table, lambda table: _unknown_to(client, table, by_table[table]))
    if not (suspects := set[str]().union(*unknown)):
        return []
    # Play goes on, so a hold may have been released since it was listed.
    return [hold for hold in await open_holds() if hold.hold_id in suspects]


async def _unknown_to(client: AdminClient, table_id: str, hold_ids: set[str]) -> set[str]:
    try:
        if (game := game_of(table_id)) not in client.games():
            return hold_ids
        table = await client.tables(game).InspectTable(InspectTableRequest(table_id=table_id))
    except Refusal as refusal:
        if refusal.reason != Reason.TABLE_NOT_FOUND:
            raise
        return hold_ids
    if table.unconfirmed_keys:  # a release may be among them
        return set()
    return hold_ids - {sitting.hold_id for sitting in table.sittings}


async def refund_escrow(
    client: AdminClient,
    tournament_ids: Annotated[
        list[str] | None, typer.Argument(metavar="[TOURNAMENT...]", help="From `audit`.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Every one that is stranded.")] = False,
) -> Answer:
    """Give players back the entry fees that no tournament will ever pay out."""
    if bool(tournament_ids) == every:
        raise StartupError("Name the tournaments, or give --all.")
    stranded = {escrow.tournament_id: escrow for escrow in await _stranded_escrows(client)}
    for tournament_id in tournament_ids or ():
        if tournament_id not in stranded:
            raise StartupError(
                f"No fees of {tournament_id!r} are stranded, so none were refunded. If it has not "
                "ended, use `cancel-tournament`."
            )
    chosen = [stranded[id_] for id_ in dict.fromkeys(tournament_ids or stranded)]
    named = " ".join(tournament_ids or ())
    async with recorded(client, "refund-escrow", tournaments=named, all=every):
        await for_each(
            (RefundEscrowRequest(tournament_id=escrow.tournament_id) for escrow in chosen),
            client.ledger.RefundEscrow,
        )
    lines = [
        f"Refunded {counted(each.fee_count, 'fee')} of {each.tournament_id}: {chips(each.cents)}."
        for each in chosen
    ]
    return Answer({"refunded": chosen}, lines or ["No escrow is stranded."])


async def _stranded_escrows(client: AdminClient) -> list[OpenEscrow]:
    async def open_escrows() -> list[OpenEscrow]:
        return await first(0, client.ledger.ListOpenEscrows, ListOpenEscrowsRequest(), "escrows")

    ids = [escrow.tournament_id for escrow in await open_escrows()]
    are_over = await for_each(ids, partial(_has_nothing_to_pay, client))
    if not (suspects := set(compress(ids, are_over))):
        return []
    # Play goes on, so a tournament may have paid out since its escrow was listed.
    return [escrow for escrow in await open_escrows() if escrow.tournament_id in suspects]


async def _has_nothing_to_pay(client: AdminClient, tournament_id: str) -> bool:
    request = InspectTournamentRequest(tournament_id=tournament_id, page_size=1)
    try:
        found = await client.tournaments.InspectTournament(request)
    except Refusal as refusal:
        if refusal.reason != Reason.TOURNAMENT_NOT_FOUND:
            raise
        return True
    return found.tournament.ended_at_ms > 0 and not found.unconfirmed_payment_count


async def rebuild_boards(client: AdminClient, wait: Wait = 0) -> Answer:
    """Work out every board and rating afresh from the ledger. The old ones serve meanwhile."""
    async with recorded(client, "rebuild-boards"):
        await client.leaderboard.RebuildBoards(RebuildBoardsRequest())
    ask = partial(client.leaderboard.GetBoardsStatus, GetBoardsStatusRequest())
    status = await poll(ask, wait, lambda status: not status.rebuilding)
    if status.rebuilding:
        line = f"Rebuilding: at transfer {status.rebuilt_number:,} of {status.last_number:,}."
    elif status.HasField("corrected_count"):
        line = f"The boards are rebuilt, with {counted(status.corrected_count, 'value')} corrected."
    else:
        line = "The boards are rebuilt."
    return Answer(status, [line], is_good=not (wait and status.rebuilding))

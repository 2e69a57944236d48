"""Players' chips."""

from functools import partial
from typing import Annotated

import typer

from cardroom_admin.answers import Answer, columns, signed, when, word_for
from cardroom_admin.client import AdminClient, first
from cardroom_admin.commands.options import Key, Limit, PlayerId, key_or_new
from cardroom_admin.recording import recorded
from cardroom_console.amounts import number, read_chips
from cardroom_console.output import say
from cardroom_console.tasks import for_each
from cardroom_proto.operator.v1 import accounts_pb2
from cardroom_proto.operator.v1.leaderboard_pb2 import RebuildBoardsRequest
from cardroom_proto.operator.v1.ledger_pb2 import AdjustChipsRequest, GetPlayerStatementRequest
from cardroom_proto.paging import paged
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.wallet_pb2 import Balance, StatementLine, StatementLineKind
from cardroom_proto.words import chips, counted
from cardroom_runtime.config.startup import StartupError
from cardroom_runtime.rpc.paging import MAX_PAGE_SIZE

Amount = Annotated[str, typer.Argument(metavar="CHIPS", help="Such as 500 or 12.50.")]
ReasonText = Annotated[
    str, typer.Option(metavar="TEXT", help="The player sees it in their statement.")
]


async def statement(client: AdminClient, player_id: PlayerId, limit: Limit = 25) -> Answer:
    """Show a player's balance, and every gain and loss, newest first."""
    request = GetPlayerStatementRequest(player_id=player_id, page_size=1)
    head = await client.ledger.GetPlayerStatement(request)
    found: list[StatementLine] = await first(
        limit, client.ledger.GetPlayerStatement, request, "lines"
    )
    rows = (
        (
            when(line.at_ms),
            word_for(StatementLineKind.Name(line.kind), "STATEMENT_LINE_KIND_"),
            signed(line.change_cents),
            number(line.total_cents),
            _subject_of(line),
        )
        for line in found
    )
    next_ms = head.next_top_up_at_ms
    lines = [
        balance_line(head.balance),
        *(f"  {chips(hold.cents)} at {hold.table_id}" for hold in head.holds),
        *([f"No top-up comes before {when(next_ms)}."] if next_ms else []),
        "",
        *columns(("When", "Kind", ">Change", ">Total", "For"), rows),
    ]
    data = {"balance": head.balance, "holds": list(head.holds), "next_top_up_at_ms": next_ms}
    return Answer({**data, "lines": found}, lines)


def _subject_of(line: StatementLine) -> str:
    if line.store:
        return " ".join(filter(None, (line.store, line.transaction_id, line.reason)))
    if line.tournament_id:
        return f"{line.game} tournament {line.tournament_id}"
    if line.streak_days:
        return f"day {line.streak_days}"
    return line.reason or f"{line.game} {line.hand_id}" + (" (annulled)" if line.annulled else "")


async def credit(
    client: AdminClient, player_id: PlayerId, amount: Amount, reason: ReasonText, key: Key = None
) -> Answer:
    """Give a player chips from the house."""
    return await _adjust(client, player_id, read_cents(amount), reason, key)


async def debit(
    client: AdminClient, player_id: PlayerId, amount: Amount, reason: ReasonText, key: Key = None
) -> Answer:
    """Take chips from a player, but never those at a table."""
    return await _adjust(client, player_id, -read_cents(amount), reason, key)


async def remove_load_test_players(client: AdminClient) -> Answer:
    """Delete the guests whom load tests made, and return their chips to the house."""
    removed = kept = 0
    request = accounts_pb2.ListLoadTestPlayersRequest(page_size=MAX_PAGE_SIZE)
    async with recorded(client, "remove-load-test-players") as action:
        async for page in paged(client.accounts.ListLoadTestPlayers, request, lambda page: [page]):
            emptied = await for_each(page.player_ids, partial(_empty_wallet, client))
            ids = [id_ for id_, is_empty in zip(page.player_ids, emptied, strict=True) if is_empty]
            await client.accounts.RemoveLoadTestPlayers(
                accounts_pb2.RemoveLoadTestPlayersRequest(player_ids=ids)
            )
            removed, kept = removed + len(ids), kept + len(emptied) - len(ids)
            if (removed + kept) % 2_000 == 0 and page.next_page_token:
                say(f"Removed {removed:,} so far.")
        await client.leaderboard.RebuildBoards(RebuildBoardsRequest(forget_load_tests=True))
        action.detail = f"Removed {counted(removed, 'load-test player')}."
        if kept:
            action.detail += f" Kept {kept} at tables: try again once they have left."
    return Answer({"removed": removed, "kept": kept}, [action.detail], is_good=not kept)


async def _empty_wallet(client: AdminClient, player_id: str) -> bool:
    """False for a player who has chips at a table."""
    try:
        wallet = await client.ledger.GetPlayerStatement(
            GetPlayerStatementRequest(player_id=player_id, page_size=1)
        )
        balance = wallet.balance
        if balance.available_cents and not wallet.holds:
            request = AdjustChipsRequest(
                idempotency_key=f"removal:{player_id}:{balance.version}",
                player_id=player_id,
                change_cents=-balance.available_cents,
                reason="The load test is over",
            )
            balance = (await client.ledger.AdjustChips(request)).balance
    except Refusal as refusal:
        if refusal.reason not in (Reason.NOT_FOUND, Reason.INSUFFICIENT_CHIPS):
            raise
        return refusal.reason == Reason.NOT_FOUND  # their starting chips were never paid
    return not (wallet.holds or balance.available_cents or balance.held_cents)


def read_cents(amount: str) -> int:
    try:
        cents = read_chips(amount)
    except ValueError as error:
        raise StartupError(str(error)) from None
    if not cents:
        raise StartupError("The amount must be more than 0 chips.")
    return cents


async def _adjust(
    client: AdminClient, player_id: str, cents: int, reason: str, key: str | None
) -> Answer:
    key = key_or_new(key)
    request = AdjustChipsRequest(
        idempotency_key=key, player_id=player_id, change_cents=cents, reason=reason
    )
    command = "credit" if cents > 0 else "debit"
    async with recorded(
        client, command, player_id, chips=number(abs(cents)), reason=reason, key=key
    ):
        try:
            balance = (await client.ledger.AdjustChips(request)).balance
        except Refusal as refusal:
            if refusal.retryable or refusal.reason == Reason.INTERNAL:
                refusal.add_note(f"It may have been booked: repeat it with --key {key}")
            raise
    done = f"A {command} of {chips(abs(cents))} is booked, once, under the key {key}."
    return Answer(
        {"key": key, "change_cents": cents, "balance": balance}, [done, balance_line(balance)]
    )


def balance_line(balance: Balance) -> str:
    owed = f", {chips(balance.debt_cents)} owed" if balance.debt_cents else ""
    return (
        f"{chips(balance.available_cents)} available, {chips(balance.held_cents)} at tables{owed}."
    )

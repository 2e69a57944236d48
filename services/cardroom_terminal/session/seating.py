"""From the command's flags to a chair."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, field

from rich.text import Text

from cardroom_client import Client, Refusal, TableHandle, TableSettings
from cardroom_games.interface import Game
from cardroom_proto.v1 import table_pb2
from cardroom_proto.v1.lobby_pb2 import Stake
from cardroom_proto.v1.matchmaking_pb2 import TICKET_STATUS_WAITING, Ticket
from cardroom_proto.v1.table_pb2 import Table
from cardroom_proto.words import chips, printable
from cardroom_terminal import text
from cardroom_terminal.display.screen import Screen
from cardroom_terminal.session import offer
from cardroom_terminal.session.stop import Stop

_KINDS = {table_pb2.TABLE_KIND_PRIVATE: "private", table_pb2.TABLE_KIND_PRACTICE: "practice"}


@dataclass(frozen=True, slots=True)
class SeatRequest:
    """Where the player wants to sit."""

    game: Game
    settings: TableSettings = field(default_factory=TableSettings)
    stack_cents: int = 0
    bots: bool = True
    table_id: str = ""
    invitation_code: str = ""
    queue: str = ""


def kind_of(table: Table) -> str:
    if table.config.no_chips:
        return "practice"
    return _KINDS.get(table.config.kind, "public")


async def take_seat(client: Client, request: SeatRequest, screen: Screen) -> TableHandle:
    game, settings = request.game, request.settings
    if request.table_id or request.invitation_code:
        return await _join(client, request, screen)
    if table := await _return_to_chair(client, request):
        screen.say(Text("You still have a chair, so you go back to it."))
        return table
    info, stake_cents = await client.lobby.game(game.name), settings.get("stake_cents", 0)
    if settings.keys() - {"stake_cents"}:
        offer.chosen_stake(info.stakes, stake_cents, request.stack_cents)
        offer.check_turn_time(info, settings.get("turn_seconds"))
        with_bots = request.bots and settings.get("kind") != "private"
        return await _seated_or_gone(
            client.lobby.create_table(
                game.name, stack_cents=request.stack_cents, fill_with_bots=with_bots, **settings
            )
        )
    queue = offer.chosen_queue(info, request.queue)
    stake = offer.chosen_stake(queue.stakes, stake_cents, request.stack_cents)
    await _check_balance(client, request, stake)
    # A ticket that an earlier run left behind would bar this one.
    for ticket in await client.matchmaking.tickets():
        await client.matchmaking.cancel(ticket.id)
    return await client.matchmaking.find_table(
        game.name,
        queue=queue.name,
        stake_cents=stake_cents,
        stack_cents=request.stack_cents,
        decline_bots=not request.bots,
        on_ticket=lambda ticket: _announce(ticket, game, screen),
    )


def describe(table: TableHandle) -> list[Text]:
    config, game = table.config, table.game
    facts = [f"stake {chips(config.stake_cents)}"] if config.stake_cents else []
    facts.append(f"{config.turn_seconds * game.turns_per_decision} s a move")
    defaults = {option.name: option.values[0] for option in game.options}
    facts += [f"{k}={v}" for k, v in sorted(config.options.items()) if defaults.get(k) != v]
    if kind_of(table.info) == "practice":
        facts.append("practice, with demo chips")
    elif kind_of(table.info) == "private" and config.hints:
        facts.append("hints for everyone")
    lines = [Text.assemble((game.title, "bold"), printable(f": {', '.join(facts)}."))]
    if table.invitation_code or config.kind == table_pb2.TABLE_KIND_PUBLIC:
        code = table.invitation_code
        flag = printable(f"--invitation {code}" if code else f"--table {table.id}")
        lines.append(text.with_commands(f"Others join with `{flag}`"))
    return lines


async def _check_balance(client: Client, request: SeatRequest, stake: Stake) -> None:
    """Before any earlier ticket is cancelled, and with advice that the server can't give."""
    needed_cents = request.stack_cents or stake.stack.default_cents or stake.needed_cents
    free_cents = (await client.wallet.balance()).available_cents
    if free_cents < needed_cents:
        advice = " Try a smaller --stack." if stake.HasField("stack") else ""
        raise Stop(
            f"That table takes {chips(needed_cents)}, and you have {chips(free_cents)}.{advice}"
        )


async def _seated_or_gone(sitting_down: Awaitable[TableHandle]) -> TableHandle:
    """The server may seat a player who has just pressed Ctrl-C, so see it through and leave."""
    task = asyncio.ensure_future(sitting_down)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        with suppress(Refusal):
            await (await task).leave()
        raise


async def _join(client: Client, request: SeatRequest, screen: Screen) -> TableHandle:
    if request.invitation_code:
        found = await client.lobby.accept_invitation(request.invitation_code)
    else:
        found = await client.lobby.table(request.table_id)
    if found.config.game != request.game.name:
        raise Stop(f"That table plays {found.config.game}, not {request.game.name}.")
    is_unchosen = request.game.stack_limits is not None and not request.stack_cents
    if is_unchosen and (cents := await client.lobby.left_with_cents(found.id)):
        left = f"You left this table with {chips(cents)} a short while ago"
        screen.say(Text(f"{left}, so you bring at least that much, or all that you have."))
    return await _seated_or_gone(client.lobby.join(found.id, stack_cents=request.stack_cents))


async def _return_to_chair(client: Client, request: SeatRequest) -> TableHandle | None:
    async for listed in client.lobby.my_tables():
        config = listed.config
        if (config.game, kind_of(listed)) != (
            request.game.name,
            request.settings.get("kind", "public"),
        ):
            continue
        if request.settings.get("stake_cents", config.stake_cents) != config.stake_cents:
            continue
        if request.queue not in ("", config.queue):
            continue
        # The list may lag behind the table, which may have closed or given the chair away.
        with suppress(Refusal):
            table = await client.watch(listed.id)
            if table.has_chair:
                table.invitation_code = await client.lobby.invitation_code(table.id)
                return await client.lobby.join(table.id)
            await table.unwatch()
    return None


def _announce(ticket: Ticket, game: Game, screen: Screen) -> None:
    if ticket.status != TICKET_STATUS_WAITING:
        return
    if not ticket.HasField("bots_at_ms"):
        patience = f"up to {round((ticket.expires_at_ms - ticket.created_at_ms) / 1000)} s"
        screen.say(Text(f"Looking for people to play {game.title} with, for {patience}…"))
    elif wait_s := round((ticket.bots_at_ms - ticket.created_at_ms) / 1000):
        screen.say(Text(f"Looking for a game of {game.title}. Bots fill in after {wait_s} s…"))

"""Tables and their hands."""

import json
from typing import Annotated

import typer

from cardroom_admin.answers import Answer, columns, facts, plain, when, word_for
from cardroom_admin.client import AdminClient, first
from cardroom_admin.commands.options import Game, Limit, TableId, Unrecorded, Wait
from cardroom_admin.recording import recorded
from cardroom_console.amounts import number
from cardroom_console.tasks import poll
from cardroom_proto.operator.v1 import table_pb2 as pb
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.chat_pb2 import ChatMessage
from cardroom_proto.v1.hand_pb2 import HandPhase, HandResult
from cardroom_proto.v1.table_pb2 import Chair, ChairStatus, Table, TableKind
from cardroom_room.tables.ids import game_of


async def tables(
    client: AdminClient,
    game: Game = None,
    player: Annotated[
        str, typer.Option("--player", metavar="PLAYER", help="Only where this player sits.")
    ] = "",
    limit: Limit = 25,
) -> Answer:
    """List each game's open tables, private ones too."""
    found: list[Table] = []
    for name in client.games(game):
        request = pb.ListOpenTablesRequest(player_id=player)
        found += await first(limit, client.tables(name).ListOpenTables, request, "tables")
    rows = (
        (
            each.id,
            when(each.created_at_ms),
            _kind(each),
            number(each.config.stake_cents),
            sum(chair.HasField("player") and not chair.player.bot for chair in each.chairs),
            sum(chair.player.bot for chair in each.chairs),
        )
        for each in found
    )
    headings = ("Table", "Opened", "Kind", ">Stake", ">People", ">Bots")
    return Answer({"tables": found}, columns(headings, rows, none="No table is open."))


async def table(client: AdminClient, table_id: TableId) -> Answer:
    """Inspect a table: its chairs, chips and host. It shows no hidden card."""
    request = pb.InspectTableRequest(table_id=table_id)
    seen = await client.tables(game_of(table_id)).InspectTable(request)
    phase = word_for(HandPhase.Name(seen.hand.phase), "HAND_PHASE_")
    named = {
        "Table": table_id,
        "State": "closed" if seen.table.closed else "closing" if seen.closing else "open",
        "Kind": _kind(seen.table),
        "Stake": number(seen.table.config.stake_cents),
        "Host": f"{seen.host}, shard {seen.shard}",
        "Hand": f"{seen.hand.id}, {phase}" if seen.HasField("hand") else "",
        "Last hand": seen.last_hand_id,
        "Watchers": seen.watcher_count,
        "Unconfirmed": " ".join(seen.unconfirmed_keys),
    }
    headings = (">Chair", "Status", "Player", ">Held", "Connected", "Name")
    rows = (_chair_row(seen, chair) for chair in seen.table.chairs)
    return Answer(seen, [*facts(named), "", *columns(headings, rows)])


async def chat(
    client: AdminClient,
    table_id: TableId,
    player: Annotated[
        str, typer.Option("--player", metavar="PLAYER", help="Only this player's lines.")
    ] = "",
    limit: Limit = 0,
) -> Answer:
    """Show a table's chat as it was written, oldest first, even if the table has closed."""
    hosts = client.tables(game_of(table_id))
    request = pb.ReadChatRequest(table_id=table_id, player_id=player)
    # On record, because a private table's talk is private.
    async with recorded(client, "chat", table_id, player=player):
        found: list[ChatMessage] = await first(limit, hosts.ReadChat, request, "lines")
    rows = (
        (when(line.sent_at_ms), line.sender.player_id, line.sender.display_name, line.text)
        for line in found
    )
    headings = ("When", "Player", "Name", "Text")
    return Answer({"lines": found}, columns(headings, rows, none="The server has no such lines."))


async def close(
    client: AdminClient,
    table_id: TableId,
    void: Annotated[
        bool, typer.Option("--void", help="End the hand under way now, with no chips moving.")
    ] = False,
    wait: Wait = 0,
    unrecorded: Unrecorded = False,
) -> Answer:
    """Close a table once its hand has been paid, and send everyone's chips back."""
    hosts = client.tables(game_of(table_id))

    async def is_closed() -> bool:
        request = pb.CloseTableRequest(table_id=table_id, void_hand=void)
        return (await hosts.CloseTable(request)).closed

    async with recorded(client, "close", table_id, unrecorded=unrecorded, void=void):
        closed = await is_closed()
    closed = closed or await poll(is_closed, wait)
    state = "is closed" if closed else "will close once its hand has been paid"
    return Answer({"closed": closed}, [f"{table_id} {state}."], is_good=closed or not wait)


async def hand(
    client: AdminClient, hand_id: Annotated[str, typer.Argument(metavar="HAND")], game: Game = None
) -> Answer:
    """Print a finished hand's record, with its seed, for `cardroom replay` or `verify`."""
    games = client.games(game)
    # On record, because it may show folded cards that no other player will see.
    async with recorded(client, "hand", hand_id):
        result = await _fetch(client, games, hand_id)
    record = json.loads(result.record_json or "null")
    about = plain(result)
    del about["record_json"]
    lines = [json.dumps(record)] if record else [f"{hand_id} was voided, and has no record."]
    return Answer({**about, "record": record}, lines)


async def _fetch(client: AdminClient, games: tuple[str, ...], hand_id: str) -> HandResult:
    failure = Refusal(Reason.NOT_FOUND, "No finished hand has this id.")
    for game in games:
        try:
            return (await client.tables(game).FetchHand(pb.FetchHandRequest(hand_id=hand_id))).hand
        except Refusal as refusal:
            if refusal.reason != Reason.NOT_FOUND:
                failure = refusal  # another game may have it yet
    raise failure


def _kind(table: Table) -> str:
    return word_for(TableKind.Name(table.config.kind), "TABLE_KIND_")


def _chair_row(seen: pb.InspectTableResponse, chair: Chair) -> tuple[object, ...]:
    player = chair.player
    sitting = next((s for s in seen.sittings if s.player_id == player.player_id), None)
    is_awaited = any(turn.chair == chair.number for turn in seen.hand.turns)
    return (
        chair.number,
        "to act" if is_awaited else word_for(ChairStatus.Name(chair.status), "CHAIR_STATUS_"),
        "bot" if player.bot else player.player_id,
        number(sitting.hold_cents) if sitting else "",
        ("yes" if sitting.connected else "no") if sitting else "",
        player.display_name,
    )

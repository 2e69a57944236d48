"""Writes the data directory that stands for this version.

Run `python -m tests.compatibility.stored_room` once for each release that changes what is stored.
"""

import asyncio
import json
import sqlite3
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path

from google.protobuf.json_format import MessageToDict

from cardroom_client import board
from cardroom_games import registry
from cardroom_runtime.version import version
from tests.harness import Stack, eventually
from tests.harness.server_api import Studio, make_key
from tests.table.players import BRISK, Players, make_moves, on_turn, play_out
from tests.tournament import entrants

ROOMS = Path(__file__).parent / "rooms"
GAMES = ("big_two", "gong_zhu", "osphe", "thirteen", "pai_gow")
SETTINGS = {**BRISK, "turn_time_scale": 100}
LINE = "Good luck 祝你好運"
ONE_HAND = {"round_count": 1, "hands_per_round": 1}
PURCHASE = {"store": "app_store", "transactionId": "2000000123"}


async def everything_of(client):
    """What a player can read that time does not change, as plain data."""

    async def listed(pages):
        return [MessageToDict(message) async for message in pages]

    async def ranked(game):
        """Those who share a rank come in an order of the version's own."""
        rows = await listed(client.rankings.top(board("chips", game)))
        return sorted(rows, key=lambda row: (-row["rank"], row["player"]["playerId"]), reverse=True)

    balance, results = await client.wallet.balance(), client.tournaments.results(client.player_id)
    return {
        "profile": MessageToDict((await client.account.get()).profile),
        "cents": [balance.available_cents, balance.held_cents],
        "statement": await listed(client.wallet.statement()),
        "hands": {game: await listed(client.history.hands(game)) for game in GAMES},
        "blocked": await listed(client.players.blocked()),
        "tables": sorted([table.id async for table in client.lobby.my_tables()]),
        "boards": {game: await ranked(game) for game in GAMES},
        "friends": sorted(each.player.player_id for each in (await client.friends.list()).friends),
        "inbox": await listed(client.inbox.messages()),
        "entries": [result["entry"] for result in await listed(results)],
    }


def position_of(table):
    return {
        "commitment": table.hand.commitment.hex(),
        "view": MessageToDict(table.hand.view),
        "you": MessageToDict(table.you),
        "events": [MessageToDict(event) for event in table.events],
    }


async def fill(stack):
    """Four people, with a finished hand and an open one in each game. Others shop and compete."""
    async with Players(stack) as players:
        clients = [await players.new(name=name) for name in ("Ada", "阿明", "Cy", "Di")]
        await clients[0].players.block(clients[3].player_id)
        await clients[1].friends.request_by_code(await clients[2].friends.code())
        await clients[2].friends.accept(clients[1].player_id)
        finished_id = await entrants.fill(clients[1:3], "thirteen", rounds=ONE_HAND)
        await entrants.play_out(clients[1:3], finished_id)
        tables = {}
        for game in GAMES:
            first = await clients[0].lobby.create_table(game, chair_count=4)
            tables[game] = [first, *[await c.lobby.join(first.id) for c in clients[1:]]]
            while len((await play_out([t for t in tables[game] if await is_in(t)])).seats) < 4:
                pass
            await on_turn(tables[game])
            await make_moves(tables[game], 5 if registry.get(game).betting else 1)
        await tables["big_two"][1].say(LINE)
        private = await clients[2].lobby.create_table("big_two", kind="private")

        async def ranked():
            boards = (await everything_of(clients[0]))["boards"]
            return all(len(entries) == 4 for entries in boards.values())

        await eventually(ranked)
        return {
            "studio": await run_shop(stack, await players.new(name="Ed")),
            "tournament": await start_tournament([await players.new() for _ in range(2)]),
            "invitation": [private.invitation_code, private.id],
            "table_ids": {game: own[0].id for game, own in tables.items()},
            "players": [
                {
                    "device_key": client.device_key,
                    "reads": await everything_of(client),
                    "positions": {game: position_of(tables[game][n]) for game in GAMES},
                }
                for n, client in enumerate(clients)
            ],
        }


async def run_shop(stack, client):
    secret = await make_key(stack, "back-end")
    async with Studio(stack.server_api.http_url, secret) as studio:
        await studio.call(
            "ShopService/GrantPurchase", playerId=client.player_id, cents=500, **PURCHASE
        )
        await studio.call("ShopService/ReversePurchase", reason="Refunded", **PURCHASE)
        return {
            "secret": secret,
            "purchase": await studio.call("ShopService/GetPurchase", **PURCHASE),
        }


async def start_tournament(people):
    tournament_id = await entrants.fill(people, "thirteen", rounds=ONE_HAND)
    table = await people[0].watch(await entrants.chair_of(people[0], tournament_id))
    await on_turn([table])
    return {"id": tournament_id, "device_keys": [person.device_key for person in people]}


async def is_in(table):
    await table.wait_until(lambda table: table.hand is not None)
    return table.seat is not None or table.decision is not None


async def main():
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder)
        async with Stack(games=GAMES, settings={**SETTINGS, "data_dir": data}) as stack:
            expected = await fill(stack)
        pack(data, expected)


def pack(data, expected):
    (data / "expected.json").write_text(json.dumps(expected, ensure_ascii=False, indent=1))
    for path in data.glob("*.sqlite3"):
        with closing(sqlite3.connect(path)) as file:
            file.execute("VACUUM")
    ROOMS.mkdir(exist_ok=True)
    with tarfile.open(ROOMS / f"{version()}.tar.xz", "w:xz") as archive:
        for path in sorted([*data.glob("*.sqlite3"), *data.glob("*.json"), data / "inventory"]):
            archive.add(path, path.name)


if __name__ == "__main__":
    asyncio.run(main())

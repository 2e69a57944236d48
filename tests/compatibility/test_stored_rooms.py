"""What each release stored opens whole in this one."""

import asyncio
import json
import tarfile

import pytest

from tests.compatibility.stored_room import GAMES, LINE, ROOMS, SETTINGS, everything_of, position_of
from tests.harness import Stack, eventually
from tests.table.players import WAIT_S, Players, audit, play_last_hand


def within(stored, found):
    """A later version may add fields, but not drop or change one."""
    if isinstance(stored, dict):
        return {key: within(value, found.get(key)) for key, value in stored.items()}
    if isinstance(stored, list) and len(stored) == len(found):
        return [within(*pair) for pair in zip(stored, found, strict=True)]
    return found


@pytest.fixture(params=["0.1.0"])
def stored(request, tmp_path):
    with tarfile.open(ROOMS / f"{request.param}.tar.xz") as archive:
        for member in archive:
            (tmp_path / member.name).write_bytes(archive.extractfile(member).read())
    return json.loads((tmp_path / "expected.json").read_text())


async def test_players_find_their_chips_history_and_hands_and_play_on(stored, tmp_path):
    settings = {**SETTINGS, "data_dir": tmp_path}
    async with Stack(games=GAMES, settings=settings) as stack, Players(stack) as players:
        clients = [await players.new(device_key=p["device_key"]) for p in stored["players"]]
        for client, player in zip(clients, stored["players"], strict=True):

            async def reads_the_same(client=client, reads=player["reads"]):
                assert within(reads, await everything_of(client)) == reads
                return True

            await eventually(reads_the_same)
        code, private_id = stored["invitation"]
        assert (await clients[1].lobby.accept_invitation(code)).id == private_id

        for game, table_id in stored["table_ids"].items():
            tables = [await client.watch(table_id) for client in clients]
            for table, player in zip(tables, stored["players"], strict=True):
                position = player["positions"][game]
                assert within(position, position_of(table)) == position
            if game == "big_two":
                assert (await asyncio.wait_for(anext(tables[0].chat()), WAIT_S)).text == LINE
            result, _ = await play_last_hand(clients, tables)
            assert not result.voided
        assert (await audit(stack)).balanced

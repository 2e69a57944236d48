"""What each release stored opens whole in this one."""

import asyncio
import json
import tarfile

import pytest

from cardroom_games import fairness
from cardroom_proto.operator.v1.table_pb2 import FetchHandRequest
from cardroom_proto.operator.v1.table_pb2_grpc import TableOperatorServiceStub
from tests.accounts.phones import refused
from tests.compatibility.stored_room import (
    GAMES,
    LINE,
    PURCHASE,
    ROOMS,
    SETTINGS,
    everything_of,
    position_of,
)
from tests.games.live_records import deck_seen
from tests.harness import Stack, eventually
from tests.harness.server_api import Studio
from tests.table.players import WAIT_S, Players, audit, play_last_hand
from tests.tournament import entrants

RELEASES = ["0.1.0", "0.2.0"]


def within(stored, found):
    """A later version may add fields, but not drop or change one."""
    if isinstance(stored, dict):
        return {key: within(value, found.get(key)) for key, value in stored.items()}
    if isinstance(stored, list) and len(stored) == len(found):
        return [within(*pair) for pair in zip(stored, found, strict=True)]
    return found


async def check_hidden(stack, client, hand_id):
    """A player gets the cards that they saw and no seed. Returns the operator's record."""
    request = FetchHandRequest(hand_id=hand_id)
    fetched = await TableOperatorServiceStub(stack.operator_channel("table-osphe")).FetchHand(
        request
    )
    whole = json.loads(fetched.hand.record_json)
    fairness.check_deal(whole)
    fairness.check_payouts(whole)
    own = json.loads((await client.history.hand("osphe", hand_id)).record_json)
    assert own["deck"] == deck_seen(whole, client.player_id)
    assert "seed" not in own
    fairness.check_payouts(own)
    return whole


def unpack(release, folder):
    with tarfile.open(ROOMS / f"{release}.tar.xz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (folder / member.name).parent.mkdir(exist_ok=True)
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    return json.loads((folder / "expected.json").read_text())


@pytest.mark.parametrize("release", RELEASES)
async def test_players_find_their_chips_history_and_hands_and_play_on(release, tmp_path):
    stored = unpack(release, tmp_path)
    settings = {**SETTINGS, "data_dir": tmp_path}
    async with Stack(games=GAMES, settings=settings) as stack, Players(stack) as players:
        clients = [await players.new(device_key=p["device_key"]) for p in stored["players"]]
        for client, player in zip(clients, stored["players"], strict=True):
            # These were read whole, which only the operator now can.
            for hand in player["reads"]["hands"]["osphe"] if release == "0.1.0" else ():
                whole = json.loads(hand.pop("recordJson"))
                assert await check_hidden(stack, client, hand["handId"]) == whole

            async def reads_the_same(client=client, reads=player["reads"]):
                assert within(reads, await everything_of(client)) == reads
                return True

            await eventually(reads_the_same)
        code, private_id = stored["invitation"]
        private = await clients[1].lobby.accept_invitation(code)
        assert (private.id, private.ownership.owner_id) == (private_id, clients[2].player_id)
        await (await clients[2].watch(private_id)).replace_invitation_code()
        with refused("TABLE_NOT_FOUND"):
            await clients[1].lobby.accept_invitation(code)

        for game, table_id in stored["table_ids"].items():
            tables = [await client.watch(table_id) for client in clients]
            for table, player in zip(tables, stored["players"], strict=True):
                position = player["positions"][game]
                assert within(position, position_of(table)) == position
            if game == "big_two":
                assert (await asyncio.wait_for(anext(tables[0].chat()), WAIT_S)).text == LINE
            result, _ = await play_last_hand(clients, tables)
            assert not result.voided
            if game == "osphe":
                await check_hidden(stack, clients[0], result.hand_id)
        assert (await audit(stack)).balanced


@pytest.mark.parametrize("release", RELEASES[1:])
async def test_a_studios_key_finds_its_purchase_and_a_tournament_is_played_out(release, tmp_path):
    stored = unpack(release, tmp_path)
    settings = {**SETTINGS, "data_dir": tmp_path}
    async with Stack(games=GAMES, settings=settings) as stack, Players(stack) as players:
        async with Studio(stack.server_api.http_url, stored["studio"]["secret"]) as studio:
            purchase = stored["studio"]["purchase"]
            found = await studio.call("ShopService/GetPurchase", **PURCHASE)
            assert within(purchase, found) == purchase
        tournament = stored["tournament"]
        people = [await players.new(device_key=key) for key in tournament["device_keys"]]
        await entrants.play_out(people, tournament["id"])
        await entrants.check_paid(stack, people, tournament["id"])

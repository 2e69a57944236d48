"""All of a player's data, as one JSON document."""

import json
from typing import Any

from google.protobuf.json_format import MessageToDict

from cardroom_client.history import History
from cardroom_client.paging import paged
from cardroom_client.stubs import Stubs
from cardroom_proto.v1.account_pb2 import ExportAccountRequest, ExportAccountResponse
from cardroom_proto.v1.lobby_pb2 import ListGamesRequest


async def export(stubs: Stubs) -> dict[str, Any]:
    whole = ExportAccountResponse()
    async for page in paged(stubs.account.ExportAccount, ExportAccountRequest(), lambda it: [it]):
        whole.MergeFrom(page)
    whole.ClearField("next_page_token")
    document = MessageToDict(whole, preserving_proto_field_name=True)
    games = (await stubs.lobby.ListGames(ListGamesRequest())).games
    history = History(stubs)
    hands = [
        json.loads(hand.record_json) for game in games async for hand in history.hands(game.id)
    ]
    return {**document.pop("data", {}), **document, "hands": hands}

"""All of a player's data, as one JSON document."""

import asyncio
import json
from typing import Any

from google.protobuf.json_format import MessageToDict

from cardroom_client.api.history import History
from cardroom_client.api.tournaments.calls import Tournaments
from cardroom_client.rpc.stubs import Stubs
from cardroom_proto.paging import paged
from cardroom_proto.v1.account_pb2 import ExportAccountRequest, ExportAccountResponse

TOURNAMENTS_PATIENCE_S = 3


async def export(stubs: Stubs, tournaments: Tournaments) -> dict[str, Any]:
    whole = ExportAccountResponse()
    async for page in paged(stubs.account.ExportAccount, ExportAccountRequest(), lambda it: [it]):
        whole.MergeFrom(page)
    whole.ClearField("next_page_token")
    document = MessageToDict(whole, preserving_proto_field_name=True)
    hands = [json.loads(hand.record_json) async for hand in History(stubs).hands()]
    document = {**document.pop("data", {}), **document, "hands": hands}
    try:
        entries = [*await asyncio.wait_for(tournaments.my_entries(), TOURNAMENTS_PATIENCE_S)]
    except TimeoutError:
        document.setdefault("unavailable", []).append("tournaments")
    else:
        player_id = whole.data.account.profile.player_id
        entries += [each async for each in tournaments.results(player_id)]
        document["tournaments"] = [
            MessageToDict(entry, preserving_proto_field_name=True) for entry in entries
        ]
    return document

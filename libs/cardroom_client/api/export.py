"""All of a player's data, as one JSON document."""

import json
from typing import Any

from google.protobuf.json_format import MessageToDict

from cardroom_client.api.history import History
from cardroom_client.api.tournaments.calls import Tournaments
from cardroom_client.rpc.stubs import Stubs
from cardroom_proto.paging import paged
from cardroom_proto.v1.account_pb2 import ExportAccountRequest, ExportAccountResponse
from cardroom_proto.v1.party_pb2 import GetPartyRequest


async def export(stubs: Stubs, tournaments: Tournaments) -> dict[str, Any]:
    whole = ExportAccountResponse()
    async for page in paged(stubs.account.ExportAccount, ExportAccountRequest(), lambda it: [it]):
        whole.MergeFrom(page)
    whole.ClearField("next_page_token")
    document = MessageToDict(whole, preserving_proto_field_name=True)
    hands = [json.loads(hand.record_json) async for hand in History(stubs).hands()]
    parties = await stubs.party.GetParty(GetPartyRequest())
    document["parties"] = MessageToDict(parties, preserving_proto_field_name=True)
    entries = [*await tournaments.my_entries(), *[each async for each in tournaments.results()]]
    document["tournaments"] = [
        MessageToDict(entry, preserving_proto_field_name=True) for entry in entries
    ]
    return {**document.pop("data", {}), **document, "hands": hands}

"""The commands that answer a player's request to support."""

import json

import pytest

from cardroom_client import Refusal, new_device_key
from tests.admin.play import finish_and_leave, mid_hand


async def test_a_player_who_lost_their_phone_gets_back_in(admin, connect):
    lost = await connect()
    issued = await admin("recovery-code", lost.player_id, "--sign-out")
    new_phone = await connect(sign_in=False)
    restored = await new_phone.backup.restore_by_recovery_code(
        issued["recovery_code"], device_key=new_device_key()
    )
    assert restored.profile.player_id == lost.player_id
    with pytest.raises(Refusal, match="SESSION_REVOKED"):
        await lost.account.get()
    record = await admin.text("actions", lost.player_id, "--json")
    assert "recovery-code" in record
    assert issued["recovery_code"] not in record


async def test_a_studios_user_is_exported_and_then_deleted(admin, connect, tmp_path):
    opened = await admin("session", "user-7", "--name", "林小美")
    client, file = await connect(device_key=opened["device_key"]), tmp_path / "mei.json"
    assert client.player_id == opened["profile"]["player_id"]
    result = await finish_and_leave(client, await mid_hand(client))
    made, entered = [await client.tournaments.create("osphe") for _ in range(2)]
    await client.tournaments.enter(entered.id)
    await (await connect()).tournaments.create("osphe")

    assert "2 statement lines and 1 hand" in await admin.text("export", client.player_id, file)
    exported = json.loads(file.read_text())
    assert exported["account"]["studio_user_id"] == "user-7"
    [hand] = exported["hands"]
    assert (hand["hand_id"], hand["record_json"]) == (result.hand_id, "")
    has_entry = {each["tournament"]["id"]: bool(each["entry"]) for each in exported["tournaments"]}
    assert has_entry == {made.id: False, entered.id: True}
    assert file.stat().st_mode & 0o777 == 0o600
    assert "File exists" in await admin.complaint("export", client.player_id, file)

    assert "林小美 for good. Add --yes" in await admin.complaint("delete", client.player_id)
    assert (await client.account.get()).profile.display_name == "林小美"
    deleted = await admin("delete", client.player_id, "--yes")
    assert deleted["player"]["account"]["profile"]["deleted"]
    assert (await admin("find", "user-7"))["players"] == []

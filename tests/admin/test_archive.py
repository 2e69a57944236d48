"""`cardroom admin archive`, and the same through the server API."""

import json

from cardroom_runtime.clock import now_ms
from tests.admin.play import finish_and_leave, mid_hand
from tests.harness.server_api import Studio


async def test_exports_the_audit_and_rebuilds_are_as_before(stack, admin, connect, tmp_path):
    async def exported(name):
        await admin("export", ann.player_id, tmp_path / name)
        data = json.loads((tmp_path / name).read_text())
        return data["hands"], data["statement"]

    ann = await connect()
    result = await finish_and_leave(ann, await mid_hand(ann))
    before = await exported("before.json")
    assert result.hand_id in str(before[0])
    await admin("rebuild-boards", "--wait", 60)  # in case another test has left one under way

    assert "either --days or --before" in await admin.complaint("archive")
    assert "0 hands and 0 of" in await admin.text("archive", "--days", 1)
    done = await admin("archive", "--days", 0)
    assert min(done["entry_count"], done["hand_counts"]["big_two"]) > 0
    assert (await admin("actions"))["actions"][0]["command"] == "archive"
    assert await exported("after.json") == before
    assert await ann.history.replay("big_two", result.hand_id)
    assert (await admin("audit"))["passed"]
    assert (await admin("rebuild-boards", "--wait", 60))["corrected_count"] == 0

    await finish_and_leave(ann, await mid_hand(ann))
    made = await admin("create-key", "archiver", "--scope", "room_manage")
    async with Studio(stack.server_api.http_url, made["secret"]) as studio:
        call = "TableOperatorService/ArchiveHands"
        assert (await studio.refusal(call, game="big_two"))["field"] == "before_ms"
        done = await studio.call(call, game="big_two", beforeMs=now_ms())
        assert done["finished"]
        assert int(done["handCount"]) > 0
        done = await studio.call("LedgerOperatorService/ArchiveLedger", beforeMs=now_ms())
        assert int(done["entryCount"]) > 0
    await admin("revoke-key", "archiver")

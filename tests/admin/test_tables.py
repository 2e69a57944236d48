"""Looking after tables, hosts and the books, from the command line."""

import json

from cardroom_bots import choose
from cardroom_client import Client
from cardroom_games.records import replay
from cardroom_proto.internal.v1.ledger_pb2 import ApplyRequest
from cardroom_proto.internal.v1.ledger_pb2_grpc import LedgerServiceStub
from cardroom_proto.operator.v1.table_pb2 import GetHostingRequest
from cardroom_proto.operator.v1.table_pb2_grpc import TableOperatorServiceStub
from cardroom_room.tables.ids import SHARDS, table_id_for
from tests.accounts.phones import refused
from tests.admin.command_line import Operator, deployment_of
from tests.admin.play import GRANT_CENTS, QUICK, finish_and_leave, mid_hand
from tests.harness import Stack, eventually


async def test_a_table_is_found_inspected_and_closed_with_its_hand_void(admin, connect):
    ann = await connect(name="Ann")
    table = await mid_hand(ann)
    hand_id = table.hand.id
    assert table.id in await admin.text("tables", "--player", ann.player_id)
    [sitting] = (await admin("table", table.id))["sittings"]
    assert sitting["hold_cents"] == (await ann.wallet.balance()).held_cents > 0
    [row] = [line for line in (await admin.text("table", table.id)).splitlines() if "Ann" in line]
    assert "to act" in row

    assert await admin("close", table.id, "--void", "--wait", 60) == {"closed": True}
    assert (await ann.wallet.wait_for_cash_out(table.id)).available_cents == GRANT_CENTS
    assert (await admin("hand", hand_id))["voided"]
    assert (await admin("tables", "--player", ann.player_id))["tables"] == []


async def test_a_closing_table_finishes_its_hand_whose_seed_the_operator_may_see(admin, connect):
    table = await mid_hand(await connect(), "osphe")
    assert await admin("close", table.id) == {"closed": False}
    result = await table.play_hand(choose)
    await table.wait_until(lambda table: table.closed)

    assert "seed" not in json.loads(result.record_json)
    record = json.loads(await admin.text("hand", result.hand_id))
    assert record["seed"]
    assert replay(record).ended
    assert (await admin("actions", result.hand_id))["actions"][0]["command"] == "hand"
    assert "No finished hand has this id" in await admin.complaint("hand", "0" * 32)


async def test_maintenance_tells_players_finishes_hands_and_deals_no_more(admin, connect):
    ann, bob = await connect(), await connect()
    table = await mid_hand(ann)
    turn_on = ("maintenance", "on", "--notice", "Back at 9")
    try:
        assert (await admin(*turn_on, "--wait", 1, status=1))["open_hands"] == 1
        with refused("MAINTENANCE"):
            await bob.lobby.create_table("osphe")
        await table.play_hand(choose)
        assert (await admin(*turn_on, "--wait", 60))["open_hands"] == 0
        assert table.hand is None
    finally:
        await admin("maintenance", "off")
    await table.wait_for_turn()
    await finish_and_leave(ann, table)


async def test_the_audit_finds_holds_that_no_table_will_release_and_they_are_released(
    admin, connect, stack
):
    ann = await connect()
    table = await mid_hand(ann)
    assert "no hold is stranded" in await admin.text("audit")

    async def apply(kind, **holds):
        operations = [
            {"key": f"{kind}:{id_}", kind: {"hold_id": id_, "player_id": ann.player_id, **more}}
            for id_, more in holds.items()
        ]
        await LedgerServiceStub(stack.channel("ledger")).Apply(ApplyRequest(operations=operations))

    funds = {"game": "big_two", "target_cents": 700}
    no_table = table_id_for("big_two", "never opened")
    await apply("fund", extra=funds | {"table_id": table.id}, lost=funds | {"table_id": no_table})
    found = await admin("audit", status=1)
    [own] = (s["hold_id"] for s in (await admin("table", table.id))["sittings"])
    assert "none was released" in await admin.complaint("release-hold", "lost", own)
    before_cents = (await ann.wallet.balance()).available_cents
    assert f"7 chips to {ann.player_id}" in await admin.text("release-hold", "lost")
    assert [h["hold_id"] for h in (await admin("release-hold", "--all"))["released"]] == ["extra"]
    assert (await ann.wallet.balance()).available_cents == before_cents + 1_400
    assert (found["balanced"], found["passed"]) == (True, False)
    assert {hold["hold_id"] for hold in found["stranded_holds"]} == {"extra", "lost"}
    await finish_and_leave(ann, table)


async def test_a_deleted_account_is_not_credited(admin, connect):
    ann = await connect()
    credit = ("credit", ann.player_id, "5", "--reason", "A prize", "--key")
    booked = await admin(*credit, f"{ann.player_id}-1")
    await ann.account.delete()
    assert "was deleted" in await admin.complaint(*credit, f"{ann.player_id}-2")
    assert await admin(*credit, f"{ann.player_id}-1") == booked


async def test_rebuilding_sound_boards_corrects_nothing(admin):
    assert "0 values corrected" in await admin.text("rebuild-boards", "--wait", 60)


async def test_a_deployments_host_is_drained_in_mid_hand(forker, postgresql):
    async with (
        Stack(database=postgresql, settings=QUICK | {"hosts_per_game": 2}) as stack,
        Client(stack.grpc_address) as ann,
    ):
        settings = deployment_of(stack)
        admin = Operator(forker, **settings)
        hosts = {stack.address(name) for name in ("table-big_two", "table-big_two-2")}

        async def shards_are_shared():
            tables = TableOperatorServiceStub(stack.operator_channel("table-big_two"))
            hosting = await tables.GetHosting(GetHostingRequest())
            return [len(host.shards) for host in hosting.hosts] == [SHARDS // 2] * 2

        await eventually(shards_are_shared, timeout_s=90)
        table = await mid_hand(ann)
        owner = (await admin("table", table.id))["host"]
        [other] = hosts - {owner}

        assert (await admin("drain", owner, "--wait", 60))["shards"] == 0
        asks_the_drained = Operator(forker, **settings | {"addresses": {"table-big_two": owner}})
        assert (await asks_the_drained("table", table.id))["host"] == other
        seen = {each["address"]: each for each in (await admin("status"))["processes"]}
        assert (seen[owner]["state"], seen[other]["shard_count"]) == ("draining", SHARDS)
        assert "No other host" in await admin.complaint("drain", other)
        assert other in await admin.complaint("drain", "nowhere:1")
        await finish_and_leave(ann, table)
        assert not (await admin("drain", owner, "--undo"))["draining"]
        assert not settings["data_dir"].exists()

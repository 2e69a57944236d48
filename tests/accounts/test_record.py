"""Every operator's call that changes something is on record, whichever way it came in."""

import asyncio

import pytest

import cardroom_proto.operator.v1
from cardroom_backoffice.domain.methods import METHODS
from cardroom_proto.operator.v1 import ledger_pb2
from cardroom_proto.operator.v1.ledger_pb2_grpc import LedgerOperatorServiceStub
from cardroom_room.rpc.operator_log import ACTION_HEADER, is_operator_action, recorders
from cardroom_runtime.rpc.server import method_path
from tests.accounts.phones import GRANT_CENTS, Room, new_key, refused
from tests.admin.command_line import Operator, deployment_of
from tests.gateway.wire import services_in
from tests.harness import Stack, eventually
from tests.harness.stack import shared_forker


async def actions_on(room, subject=""):
    return list((await room.call("ListActions", subject=subject, page_size=100)).actions)


async def adjust(room, player_id, cents, headers=()):
    request = ledger_pb2.AdjustChipsRequest(
        idempotency_key=new_key(), player_id=player_id, change_cents=cents, reason="Prize"
    )
    ledger = LedgerOperatorServiceStub(room.stack.operator_channel("ledger"))
    await ledger.AdjustChips(request, metadata=headers)


async def ended_actions_on(room, subject, count):
    async def have_ended():
        found = await actions_on(room, subject)
        return len(found) == count and all(action.outcome for action in found) and found

    return await eventually(have_ended)


async def test_direct_calls_are_recorded_with_their_outcomes_and_reads_are_not(room):
    ann = await room.guest()
    as_chen = [("cardroom-operator", "%E9%99%B3%00")]
    await room.call("SilencePlayer", as_chen, player_id=ann.player_id, seconds=60)
    await room.call("GetPlayer", player_id=ann.player_id)
    with refused("INSUFFICIENT_CHIPS") as caught:
        await adjust(room, ann.player_id, -2 * GRANT_CENTS)

    debit, silence = await ended_actions_on(room, ann.player_id, 2)
    assert (silence.command, silence.operator, silence.outcome) == (
        "SilencePlayer",
        "陳\\x00",
        "OK",
    )
    assert silence.arguments == {"player_id": ann.player_id, "seconds": "60"}
    assert (debit.command, debit.outcome) == ("AdjustChips", "INSUFFICIENT_CHIPS")
    assert (debit.detail, debit.call_count) == (caught.value.message, 1)
    assert debit.arguments["change_cents"] == str(-2 * GRANT_CENTS)


async def test_calls_that_name_an_action_join_it_and_cannot_hide_behind_it(room):
    ann = await room.guest()
    action = {"action_id": new_key(), "operator": "eve", "command": "tidy", "outcome": "OK"}
    await room.call("RecordAction", action=action)
    headers = [(ACTION_HEADER, action["action_id"])]
    await asyncio.gather(*(adjust(room, ann.player_id, 1, headers) for _ in range(21)))

    async def has_every_call():
        [found] = await actions_on(room, ann.player_id)
        return found.call_count == 21 and all(call.outcome for call in found.calls) and found

    found = await eventually(has_every_call)
    assert (found.command, len(found.calls)) == ("tidy", 20)
    assert {(call.method, call.subject) for call in found.calls} == {("AdjustChips", ann.player_id)}


async def test_a_call_made_while_accounts_is_down_outlives_a_crash_and_arrives_once(room):
    ann = await room.guest()
    await room.stack.kill("accounts")
    try:
        await adjust(room, ann.player_id, -500)
        await room.stack.restart("ledger")
    finally:
        await room.stack.start("accounts")
    [debit] = await ended_actions_on(room, ann.player_id, 1)
    assert (debit.outcome, debit.call_count) == ("OK", 1)
    assert await ann.cents() == GRANT_CENTS - 500


async def test_every_service_records_every_method_and_a_command_makes_one_record():
    services = ["accounts", "backoffice", "ledger", "leaderboard", "tournament", "table"]
    async with Stack(services, games=("big_two", "osphe")) as stack:
        room, called = Room(stack), []
        for service in services_in(cardroom_proto.operator.v1):
            for method in filter(is_operator_action, service.methods):
                owner = METHODS[method_path(method)].owner
                channel = stack.operator_channel("table-osphe" if owner == "table" else owner)
                send = channel.unary_unary(method_path(method))
                await asyncio.gather(send(b""), return_exceptions=True)
                called.append(method.name)
        assert {"BanPlayer", "AdjustChips", "RebuildBoards", "DrainHost"} < set(called)
        direct = await ended_actions_on(room, "", len(called))
        assert sorted(action.command for action in direct) == sorted(called)

        admin = Operator(shared_forker(), **deployment_of(stack))
        await admin("maintenance", "on")
        await stack.kill("accounts")
        assert "put on record when it is back" in await admin.text("maintenance", "off")
        await stack.start("accounts")

        async def both_games_have_told():
            off, on, *earlier = await actions_on(room)
            return len(earlier) == len(called) and off.call_count == on.call_count == 2

        await eventually(both_games_have_told)
        off, on, *_ = await ended_actions_on(room, "", len(called) + 2)
        assert (on.command, on.outcome) == ("maintenance", "OK")
        assert (off.command, off.outcome) == ("SetMaintenance", "OK")


def test_an_operators_method_cannot_be_served_with_nowhere_to_record_it():
    service = ledger_pb2.DESCRIPTOR.services_by_name["LedgerOperatorService"]
    with pytest.raises(TypeError, match="to be recorded"):
        recorders(service, keep=None)

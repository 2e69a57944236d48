"""The server API's ports, on two replicas that share a database, before two hosts of one game."""

import asyncio
import gzip
import itertools
from collections import Counter
from contextlib import AsyncExitStack

import grpc
import psycopg
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from cardroom_backoffice.domain.keys import new_secret
from cardroom_proto.operator.v1 import keys_pb2
from cardroom_proto.operator.v1.keys_pb2_grpc import KeyServiceStub
from cardroom_proto.refusals import Refusal
from cardroom_room.tables.ids import table_id_for
from tests.harness import Stack, eventually
from tests.harness.server_api import Studio, facts_of, make_key

OWN_KEY = "KeyService/GetOwnKey"
FIND = "/cardroom.operator.v1.AccountsOperatorService/FindPlayers"
JSON = {"content-type": "application/json"}
MOST_BYTES = 2_048
SETTINGS = {
    "hosts_per_game": 2,
    "server_api_max_request_bytes": MOST_BYTES,
}
STRICT = {
    "server_api_wrong_keys_per_minute": 1,
    "server_api_calls_per_minute": 3,
    "server_api_body_timeout_ms": 500,
    "server_api_max_connections": 4,
}

_numbers = itertools.count()


@pytest.fixture(scope="module")
async def stack(postgresql):
    services = ["backoffice", "accounts", "table"]
    async with Stack(services, database=postgresql, settings=SETTINGS) as stack:
        yield stack


@pytest.fixture(scope="module")
async def strict_port(stack):
    """The HTTP port of a second replica, whose limits are soon reached."""
    port, _grpc_port = stack.spare_port(), stack.spare_port()
    await stack.add_replica("backoffice", server_api_port=port, **STRICT)
    return port


@pytest.fixture
async def studio_with(stack):
    """Gives a caller with a new key, whose `name` and `secret` it has."""
    async with AsyncExitStack() as studios:

        async def studio_with(*scopes, url=stack.server_api.http_url):
            name = f"key-{next(_numbers)}"
            secret = await make_key(stack, name, *scopes)
            studio = await studios.enter_async_context(Studio(url, secret))
            studio.name, studio.secret = name, secret
            return studio

        yield studio_with


@pytest.fixture
async def owner(studio_with):
    return await studio_with()


@pytest.fixture
async def channel(stack):
    async with grpc.aio.insecure_channel(stack.server_api.grpc_address) as channel:
        yield channel


def bearer(studio):
    return [("authorization", f"Bearer {studio.secret}")]


async def grpc_refusal(call):
    with pytest.raises(grpc.aio.AioRpcError) as raised:
        await call
    return raised.value.code().name, Refusal.from_rpc_error(raised.value)


async def calls_of(owner, name):
    """How many of each method, subject and outcome. The hour may turn during a test."""
    counts = Counter()
    for each in (await owner.call("KeyService/ListKeyCalls", keyName=name))["calls"]:
        method = each["method"].partition("/")[2]
        counts[method, each.get("subject"), each["outcome"]] += int(each["count"])
    return counts


async def actions_by(owner, operator):
    listed = await owner.call("AccountsOperatorService/ListActions", pageSize=100)
    return [each for each in listed["actions"] if each.get("operator") == operator]


async def test_a_key_is_known_in_json_in_binary_and_over_grpc(studio_with, channel):
    shop = await studio_with("shop")
    assert (await shop.call(OWN_KEY))["key"]["scopes"] == ["SCOPE_SHOP"]
    binary = {"content-type": "application/proto", "content-encoding": "gzip"}
    path = f"/cardroom.operator.v1.{OWN_KEY}"
    response = await shop.post(path, content=gzip.compress(b""), headers=binary)
    assert keys_pb2.GetOwnKeyResponse.FromString(response.content).key.name == shop.name
    own = await KeyServiceStub(channel).GetOwnKey(
        keys_pb2.GetOwnKeyRequest(), metadata=bearer(shop)
    )
    assert own.key.name == shop.name
    assert own.key.last_used_at_ms >= own.key.created_at_ms


async def test_a_secret_is_neither_stored_nor_logged_nor_listed(stack, owner):
    made = await owner.call("KeyService/CreateKey", name="shown-once", scopes=["SCOPE_SHOP"])
    async with Studio(stack.server_api.http_url, made["secret"]) as studio:
        await studio.call(OWN_KEY)
    lists = ("KeyService/ListKeys", "KeyService/ListKeyCalls")
    seen = [await owner.call(method, pageSize=100) for method in lists]
    seen += [await actions_by(owner, f"key:{owner.name}"), stack.log_text("backoffice")]
    with psycopg.connect(stack.settings.database_url.get_secret_value()) as sql:
        seen.append(sql.execute("SELECT * FROM backoffice.api_keys").fetchall())
    for each in map(str, seen):
        assert "shown-once" in each
        assert made["secret"][-32:] not in each


async def test_a_revoked_key_is_refused_at_once_by_every_replica(
    studio_with, owner, strict_port, channel
):
    far = await studio_with("shop", url=f"http://127.0.0.1:{strict_port}")
    await far.call(OWN_KEY)
    revoked = await owner.call("KeyService/RevokeKey", name=far.name)
    refusal = await far.refusal(OWN_KEY)
    assert (refusal["status"], refusal["reason"]) == (401, "API_KEY_REVOKED")
    call = KeyServiceStub(channel).GetOwnKey(keys_pb2.GetOwnKeyRequest(), metadata=bearer(far))
    code, refusal = await grpc_refusal(call)
    assert (code, refusal.reason) == ("UNAUTHENTICATED", "API_KEY_REVOKED")
    again = await owner.call("KeyService/RevokeKey", name=far.name)
    assert again["key"]["revokedAtMs"] == revoked["key"]["revokedAtMs"]
    reused = await owner.refusal("KeyService/CreateKey", name=far.name, scopes=["SCOPE_SHOP"])
    assert (reused["status"], reused["reason"]) == (409, "API_KEY_NAME_TAKEN")
    assert await calls_of(owner, far.name) == {
        ("GetOwnKey", None, "API_KEY_REVOKED"): 2,
        ("GetOwnKey", None, "OK"): 1,
    }


async def test_a_key_gives_no_scope_that_it_lacks(studio_with):
    manager = await studio_with("keys_manage", "shop")
    await manager.call("KeyService/CreateKey", name="lesser", scopes=["SCOPE_SHOP"])
    refusal = await manager.refusal(
        "KeyService/CreateKey", name="greater", scopes=["SCOPE_SHOP", "SCOPE_HANDS_READ"]
    )
    assert (refusal["status"], refusal["scope"]) == (403, "hands_read")
    assert "greater" not in str(await manager.call("KeyService/ListKeys", pageSize=100))


async def test_reads_and_refusals_are_on_record_but_not_among_the_operators_actions(
    studio_with, owner
):
    reader = await studio_with("players_read")
    find = ("AccountsOperatorService/FindPlayers", {"query": "ada@cards.example"})
    await asyncio.gather(*(reader.call(find[0], **find[1]) for _ in range(20)))
    await reader.refusal("AccountsOperatorService/GetPlayer", playerId="nobody")
    await reader.refusal("AccountsOperatorService/GetPlayer", playerId="ada@cards.example\0")
    await reader.refusal("AccountsOperatorService/BanPlayer", playerId="nobody")
    assert await calls_of(owner, reader.name) == {
        ("FindPlayers", None, "OK"): 20,
        ("GetPlayer", "nobody", "NOT_FOUND"): 1,
        ("GetPlayer", None, "NOT_FOUND"): 1,
        ("BanPlayer", None, "SCOPE_MISSING"): 1,
    }
    assert await actions_by(owner, f"key:{reader.name}") == []
    about = await owner.call("KeyService/ListKeyCalls", subject="nobody", keyName=reader.name)
    assert [each["lastAddress"] for each in about["calls"]] == ["127.0.0.1"]


async def test_a_change_is_on_record_under_the_keys_name_whatever_the_caller_claims(
    studio_with, owner
):
    liar = await studio_with("players_moderate", "record_write")
    [theirs, *_] = (await owner.call("AccountsOperatorService/ListActions"))["actions"]
    liar.headers.update({"cardroom-operator": "root", "cardroom-action": theirs["actionId"]})
    await liar.refusal("AccountsOperatorService/BanPlayer", playerId="nobody", reason="Spite")
    claim = {"actionId": theirs["actionId"], "operator": "root", "command": "backup"}
    await liar.call("AccountsOperatorService/RecordAction", action=claim | {"outcome": "OK"})
    own = await actions_by(owner, f"key:{liar.name}")
    assert {each["command"] for each in own} == {"BanPlayer", "note:backup"}
    assert await actions_by(owner, "root") == []
    without = {"withoutOperators": [f"key:{liar.name}"], "pageSize": 1}
    [latest] = (await owner.call("AccountsOperatorService/ListActions", **without))["actions"]
    assert latest["actionId"] not in {each["actionId"] for each in own}


async def test_a_players_name_stays_off_the_permanent_record(studio_with, owner):
    studio = await studio_with("sessions")
    fields = {"userId": "user-7", "deviceKey": "too short", "displayName": "Ada Lovelace"}
    await studio.refusal("AccountsOperatorService/OpenSession", **fields)
    [action] = await actions_by(owner, f"key:{studio.name}")
    assert action["arguments"] == {"user_id": "user-7"}


async def test_a_read_that_cannot_be_recorded_is_refused(stack, owner):
    with psycopg.connect(stack.settings.database_url.get_secret_value(), autocommit=True) as sql:
        sql.execute("""
            CREATE FUNCTION backoffice.full_disk() RETURNS trigger LANGUAGE plpgsql
            AS $$ BEGIN RAISE disk_full; END $$;
            CREATE TRIGGER full_disk BEFORE INSERT ON backoffice.key_calls
            EXECUTE FUNCTION backoffice.full_disk()
        """)
        try:
            refusal = await owner.refusal("AccountsOperatorService/FindPlayers", query="Ada")
        finally:
            sql.execute("DROP FUNCTION backoffice.full_disk CASCADE")
    assert refusal["reason"] == "UNAVAILABLE"
    assert stack.logs("backoffice", "key_call_not_recorded")
    await eventually(lambda: owner.call(OWN_KEY))


async def test_table_calls_reach_the_host_that_owns_the_table(owner):
    async def is_shared():
        hosting = await owner.call("TableOperatorService/GetHosting", game="big_two")
        return [len(host.get("shards", ())) for host in hosting["hosts"]] == [32, 32]

    await eventually(is_shared)

    async def each_owner_answers():
        # Only the host that has a table's shard can say that there is no such table.
        ids = (table_id_for("big_two", str(number)) for number in range(12))
        asked = [await owner.refusal("TableOperatorService/InspectTable", tableId=i) for i in ids]
        return {each["reason"] for each in asked} == {"TABLE_NOT_FOUND"}

    await eventually(each_owner_answers)
    for method, fields, reason in (
        ("GetHosting", {}, "INVALID_ARGUMENT"),
        ("GetHosting", {"game": "osphe"}, "UNKNOWN_GAME"),
        ("InspectTable", {"tableId": table_id_for("osphe", "1")}, "TABLE_NOT_FOUND"),
        ("InspectTable", {}, "TABLE_NOT_FOUND"),
    ):
        assert (await owner.refusal(f"TableOperatorService/{method}", **fields))["reason"] == reason


async def test_a_service_that_is_down_is_unavailable_and_its_address_is_not_told(stack, owner):
    response = await owner.send_call("LedgerOperatorService/ListOpenHolds")
    assert (facts_of(response)["reason"], response.headers["retry-after"]) == ("UNAVAILABLE", "1")
    assert stack.address("ledger") not in response.text


@pytest.mark.parametrize(
    "authorization",
    [
        None,
        "",
        "Bearer",
        "Basic YTpi",
        "Bearer \xe9",
        "Bearer a, Bearer b",
        f"Bearer {new_secret()}",
    ],
    ids=["absent", "empty", "no-key", "basic", "latin-1", "twice", "unknown"],
)
async def test_a_wrong_key_is_refused_by_name(stack, authorization):
    headers = {} if authorization is None else {"authorization": authorization.encode("latin-1")}
    async with Studio(stack.server_api.http_url, None) as stranger:
        response = await stranger.post(FIND, content=b"{", headers=JSON | headers)
    assert (response.status_code, facts_of(response)["reason"]) == (401, "WRONG_API_KEY")
    assert response.headers["www-authenticate"] == "Bearer"


async def test_a_bad_request_is_refused_by_name(owner):
    gzipped, too_large = {"content-encoding": "gzip"}, "server_api_max_request_bytes"
    for body, headers, expected in (
        (b"{", {}, {"status": 400}),
        (b"[" * 2_000, {}, {"status": 400}),
        (b'{"qeury": "Ada"}', {}, {"field": "qeury"}),
        (b'{"pageSize": -1}', {}, {"status": 400}),
        (b" " * (MOST_BYTES + 1), {}, {"setting": too_large}),
        (gzip.compress(b" " * 100_000), gzipped, {"setting": too_large}),
        (b"{}", gzipped, {"message": "The request is not gzip."}),
        (b"{}", {"content-type": "text/plain"}, {"status": 415}),
        (b"{}", {"connect-timeout-ms": "soon"}, {"field": "connect-timeout-ms"}),
        (b"\xff", {"content-type": "application/proto"}, {"status": 400}),
    ):
        facts = facts_of(await owner.post(FIND, content=body, headers=JSON | headers))
        assert facts.items() >= (expected | {"reason": "INVALID_ARGUMENT"}).items(), body[:20]
    for name, scopes, field in (
        ("Shop", ["SCOPE_SHOP"], "name"),
        ("shop\n", ["SCOPE_SHOP"], "name"),
        ("shop", [], "scopes"),
        ("shop", ["SCOPE_ANY_KEY"], "scopes"),
        ("shop", ["shop"], "scopes"),
    ):
        refusal = await owner.refusal("KeyService/CreateKey", name=name, scopes=scopes)
        assert refusal["field"] == field
    assert (await owner.refusal("KeyService/RevokeKey", name="never"))["reason"] == "NOT_FOUND"
    assert (await owner.refusal("KeyService/Nothing"))["reason"] == "UNSUPPORTED"
    assert facts_of(await owner.get(FIND))["status"] == 405
    assert facts_of(await owner.options(FIND))["reason"] == "PERMISSION_DENIED"


async def test_over_grpc_a_large_request_is_refused_by_name_and_health_needs_no_key(owner, channel):
    call = channel.unary_unary(FIND)(b"\0" * (MOST_BYTES + 1), metadata=bearer(owner))
    _, refusal = await grpc_refusal(call)
    assert refusal.metadata["setting"] == "server_api_max_request_bytes"
    health = await HealthStub(channel).Check(HealthCheckRequest())
    assert health.status == HealthCheckResponse.SERVING


async def test_wrong_keys_and_a_busy_key_are_limited_without_shutting_others_out(
    studio_with, strict_port
):
    url = f"http://127.0.0.1:{strict_port}"
    async with Studio(url, new_secret()) as stranger:
        *_, refusal = [await stranger.refusal(OWN_KEY) for _ in range(3)]
    assert (refusal["status"], refusal["setting"]) == (429, "server_api_wrong_keys_per_minute")
    busy, calm = await studio_with(url=url), await studio_with(url=url)
    first, *_, last = [await busy.send_call(OWN_KEY) for _ in range(6)]
    assert (first.status_code, facts_of(last)["setting"]) == (200, "server_api_calls_per_minute")
    await calm.call(OWN_KEY)


async def test_a_body_that_never_comes_and_a_connection_too_many_are_refused(owner, strict_port):
    async def answer_to_half_a_request():
        reader, writer = await asyncio.open_connection("127.0.0.1", strict_port)
        writer.write(
            f"POST {FIND} HTTP/1.1\r\nhost: room\r\nauthorization: Bearer {owner.secret}\r\n"
            "connection: close\r\ncontent-type: application/json\r\ncontent-length: 9\r\n\r\n"
            "{".encode()
        )
        try:
            return (await reader.read()).decode()
        finally:
            writer.close()

    answers = await asyncio.gather(*(answer_to_half_a_request() for _ in range(12)))
    assert any("server_api_body_timeout_ms" in answer for answer in answers)
    assert any("server_api_max_connections" in answer for answer in answers)


async def test_a_key_that_only_moderates_reads_nothing_private(stack, studio_with):
    user_id, accounts = "private-user", "AccountsOperatorService"
    moderator, reader = await studio_with("players_moderate"), await studio_with()
    # This room has no ledger to pay the starting chips, but the account is made before that.
    await reader.send_call(f"{accounts}/OpenSession", userId=user_id, deviceKey="5a" * 32)
    [found] = (await reader.call(f"{accounts}/FindPlayers", query=user_id))["players"]
    ban = {"playerId": found["account"]["profile"]["playerId"], "reason": "Spam"}

    whole = (await reader.call(f"{accounts}/BanPlayer", **ban))["player"]
    shown = (await moderator.call(f"{accounts}/BanPlayer", **ban))["player"]

    assert whole["account"]["studioUserId"] == user_id
    assert shown == {"account": {"profile": whole["account"]["profile"]}, "banReason": "Spam"}

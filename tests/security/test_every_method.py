"""Every method in the protos, with every kind of credential. A new one is found by itself."""

import asyncio
import ssl

import grpc
import pytest

import cardroom_proto.internal.v1
import cardroom_proto.operator.v1
import cardroom_proto.v1
from cardroom_backoffice.domain.keys import GRANTABLE_SCOPES, scope_word
from cardroom_client.rpc.channel import open_channel
from cardroom_proto.internal.v1.bundle_pb2 import CallAllRequest
from cardroom_proto.internal.v1.bundle_pb2_grpc import BundleServiceStub
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.play_pb2 import ClientFrame, Hello, ServerFrame
from cardroom_room.rpc.callers import Caller
from cardroom_room.topology import BACKENDS
from cardroom_runtime.config import tls
from cardroom_runtime.rpc.headers import KEY_HEADER
from cardroom_runtime.rpc.server import method_path
from tests.gateway.wire import services_in
from tests.harness.server_api import Studio, facts_of, make_key

# Written out, so that opening a method to strangers takes a change here as well.
OPEN_TO_ALL = {
    f"/cardroom.v1.AccountService/{name}"
    for name in (
        *("CreateGuest", "SignIn", "GetMailStatus"),
        *("GetSignInOptions", "StartProviderAttempt", "SignInWithProvider"),
        *("RequestRestoreCode", "RestoreByEmail", "RestoreByRecoveryCode"),
    )
}
GET_BRAND = "/cardroom.v1.BrandService/GetBrand"  # the gateway answers it itself
OPEN_READS = {
    GET_BRAND,
    "/cardroom.v1.TournamentService/ListTournamentResults",
    *(
        f"/cardroom.v1.AccountService/{name}"
        for name in ("GetPicture", "ListBuiltInPictures", "ListRegions")
    ),
    *(
        f"/cardroom.v1.LeaderboardService/{name}"
        for name in ("ListBoards", "ListTop", "ListAmong", "ListPeriods", "GetPlayerPage")
    ),
}
OPEN_TO_EVERY_KEY = {"/cardroom.operator.v1.KeyService/GetOwnKey"}
# Also written out, so that no everyday key gains one of these by a slip in a proto.
GRAVEST = {
    "CreateKey": "keys_manage",
    "AddWebhook": "webhooks_manage",
    "DrainHost": "room_manage",
    "SetMaintenance": "room_manage",
    "ArchiveHands": "room_manage",
    "ArchiveLedger": "room_manage",
    "AnnulHands": "ledger_manage",
    "RefundEscrow": "ledger_manage",
    "ScheduleTournament": "tournaments_schedule",
    "IssueRecoveryCode": "players_recover",
    "OpenSession": "sessions",
    "DeletePlayer": "players_delete",
    "FetchHand": "hands_read",
    "FetchReplay": "hands_read",
}
DONE_WITH_NO_ARGUMENTS = {"/cardroom.operator.v1.LeaderboardOperatorService/RebuildBoards"}
PLAY = "/cardroom.v1.PlayService/Play"
BEHIND_THE_GATEWAY = (*BACKENDS, "table-big_two")

# No message can be read from these bytes, so a call that is let in changes nothing.
UNREADABLE = b"\xff"
ADMITTED, REFUSED, ABSENT = "admitted", "refused", "absent"


def methods_in(package):
    return {method_path(m): m for service in services_in(package) for m in service.methods}


PUBLIC = methods_in(cardroom_proto.v1)
INTERNAL = methods_in(cardroom_proto.internal.v1)
OPERATOR = methods_in(cardroom_proto.operator.v1)
EVERY = PUBLIC | INTERNAL | OPERATOR
BUNDLED = {
    path
    for path, method in EVERY.items()
    if method.containing_service.name in ("LeaderboardService", "RatingService", "SeasonService")
}


async def verdict(channel, path, headers):
    try:
        if EVERY[path].client_streaming:
            async for _ in channel.stream_stream(path)(iter(()), metadata=headers, timeout=60):
                pass
        else:
            await channel.unary_unary(path)(UNREADABLE, metadata=headers, timeout=60)
    except grpc.aio.AioRpcError as error:
        verdicts = {"INVALID_ARGUMENT": ADMITTED, "UNAUTHENTICATED": REFUSED, "UNSUPPORTED": ABSENT}
        verdicts |= {"WRONG_API_KEY": REFUSED, "SCOPE_MISSING": REFUSED}
        reason = Refusal.from_rpc_error(error).reason
        return verdicts.get(reason, reason)
    return ADMITTED


async def admitted_by(channel, path, credentials):
    """Whose credentials open the method. None if this port doesn't serve it."""
    verdicts = {who: await verdict(channel, path, headers) for who, headers in credentials.items()}
    if set(verdicts.values()) == {ABSENT}:
        return None
    assert set(verdicts.values()) <= {ADMITTED, REFUSED}, (path, verdicts)
    return {who for who, each in verdicts.items() if each == ADMITTED}


@pytest.fixture
async def player(connect):
    return await connect()


@pytest.fixture(scope="module")
async def api_key(stack):
    """It has every scope."""
    return await make_key(stack, "every-method")


@pytest.fixture
async def server_api(stack, public_authority):
    trust = grpc.ssl_channel_credentials(public_authority.ca_file.read_bytes())
    async with grpc.aio.secure_channel(stack.server_api.grpc_address, trust) as channel:
        yield channel


@pytest.fixture
async def credentials(stack, player, api_key):
    """Each secret is offered in both headers, and by one who claims to speak for the player."""

    def offering(secret):
        claim = Caller(player.player_id, "session", "192.0.2.1").headers()
        return ((KEY_HEADER, secret), ("authorization", f"Bearer {secret}"), *claim)

    return {
        "nobody": (),
        "player": offering(await player.access_token()),
        "service": offering(stack.settings.key("service_key")),
        "operator": offering(stack.settings.key("operator_key")),
        "studio": offering(api_key),
    }


async def test_the_gateway_serves_players_the_public_methods_and_no_others(player, credentials):
    async with open_channel(player.endpoints) as gateway:
        found = {
            path: await admitted_by(gateway, path, credentials) for path in EVERY.keys() - {PLAY}
        }
    assert found == {
        **dict.fromkeys(PUBLIC.keys() - {PLAY}, {"player"}),  # noqa: RUF024
        **dict.fromkeys(OPEN_TO_ALL, set(credentials)),  # noqa: RUF024
        **dict.fromkeys(OPEN_READS, {"nobody", "player"}),  # noqa: RUF024
        **dict.fromkeys(INTERNAL | OPERATOR),
    }


async def test_the_play_stream_welcomes_only_a_player(player, credentials):
    async def first_frame(headers):
        hello = Hello(access_token=dict(headers).get(KEY_HEADER, ""))
        call = gateway.stream_stream(PLAY, ClientFrame.SerializeToString, ServerFrame.FromString)()
        await call.write(ClientFrame(hello=hello))
        frame = await call.read()
        call.cancel()
        return frame

    async with open_channel(player.endpoints) as gateway:
        frames = {who: await first_frame(headers) for who, headers in credentials.items()}
    assert frames.pop("player").HasField("welcome")
    assert {frame.goodbye.reason for frame in frames.values()} == {"UNAUTHENTICATED"}


async def test_behind_the_gateway_each_method_opens_to_one_key(stack, credentials):
    served = set()
    own = tls.internal_identity(stack.settings).current()
    certificate = grpc.ssl_channel_credentials(own.authority, own.key, own.chain)
    no_player = ((KEY_HEADER, stack.settings.key("service_key")),)
    for service in BEHIND_THE_GATEWAY:
        async with grpc.aio.secure_channel(stack.address(service), certificate) as channel:
            for path in EVERY:
                if await verdict(channel, path, ()) == ABSENT:
                    continue
                served.add(path)
                holder = "operator" if path in OPERATOR else "service"
                assert await admitted_by(channel, path, credentials) == {holder}, path
                if path in PUBLIC.keys() - OPEN_TO_ALL - OPEN_READS:
                    assert await verdict(channel, path, no_player) == REFUSED, path
    assert served == EVERY.keys() - BUNDLED - {PLAY, GET_BRAND}


async def test_the_server_api_serves_its_own_keys_the_operators_methods_and_no_others(
    server_api, credentials
):
    found = []
    for paths in (PUBLIC, INTERNAL, OPERATOR):  # together, more than one connection may carry
        found += await asyncio.gather(*(admitted_by(server_api, p, credentials) for p in paths))
    assert dict(zip(EVERY, found, strict=True)) == {
        **dict.fromkeys(OPERATOR, {"studio"}),  # noqa: RUF024
        **dict.fromkeys(PUBLIC | INTERNAL),
    }


async def test_each_method_of_the_server_api_needs_its_scope_and_reaches_its_owner(
    stack, api_key, public_authority
):
    trust = ssl.create_default_context(cafile=public_authority.ca_file)
    words = set(map(scope_word, GRANTABLE_SCOPES))
    shop = await make_key(stack, "every-method-shop", "shop")
    neighbour = await make_key(stack, "every-method-but-shop", *words - {"shop"})

    async def reason(secret, path, body):
        headers = {"authorization": f"Bearer {secret}", "content-type": "application/json"}
        response = await studio.post(path, content=body, headers=headers)
        return {"reason": "OK"} if response.is_success else facts_of(response)

    async def walk(path, method):
        """Gives the scope that it asks for, as one of two keys that share none finds."""
        refusals = [await reason(secret, path, "{") for secret in (shop, neighbour)]
        missing = [each["scope"] for each in refusals if each["reason"] == "SCOPE_MISSING"]
        assert {each["reason"] for each in refusals} <= {"SCOPE_MISSING", "INVALID_ARGUMENT"}, path
        assert len(missing) == (path not in OPEN_TO_EVERY_KEY), path
        if path not in DONE_WITH_NO_ARGUMENTS:
            body = '{"game": "big_two"}' if "game" in method.input_type.fields_by_name else "{}"
            answer = await reason(api_key, path, body)
            assert answer["reason"] not in ("UNSUPPORTED", "UNAUTHENTICATED", "INTERNAL"), path
        return missing

    async with Studio(stack.server_api.http_url, None, verify=trust) as studio:
        needed = {path.rpartition("/")[2]: await walk(path, m) for path, m in OPERATOR.items()}
    assert {scope for missing in needed.values() for scope in missing} == words
    assert {name: needed[name] for name in GRAVEST} == {k: [v] for k, v in GRAVEST.items()}


async def test_a_bundle_opens_only_the_leaderboards_methods_and_asks_the_same_of_each(stack):
    async def reasons(caller):
        headers = dict(caller.headers())
        calls = [{"method": path, "headers": headers, "request": UNREADABLE} for path in EVERY]
        bundles = BundleServiceStub(stack.channel("leaderboard"))
        replies = (await bundles.CallAll(CallAllRequest(calls=calls))).replies
        return {path: reply.refusal.reason for path, reply in zip(EVERY, replies, strict=True)}

    admitted = dict.fromkeys(EVERY, "UNSUPPORTED") | dict.fromkeys(BUNDLED, "INVALID_ARGUMENT")
    needing_a_player = BUNDLED & PUBLIC.keys() - OPEN_READS
    assert await reasons(Caller("ann")) == admitted
    assert await reasons(Caller()) == admitted | dict.fromkeys(needing_a_player, "UNAUTHENTICATED")

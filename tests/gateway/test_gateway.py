"""The gateway as a client with no SDK meets it."""

import asyncio
import random
from contextlib import suppress

import grpc
import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message import DecodeError
from google.rpc import error_details_pb2
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc
from grpc_status import rpc_status
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

import cardroom_proto.internal.v1
import cardroom_proto.operator.v1
import cardroom_proto.v1
from cardroom_proto.operator.v1.accounts_pb2 import BanPlayerRequest
from cardroom_proto.operator.v1.accounts_pb2_grpc import AccountsOperatorServiceStub
from cardroom_proto.v1.play_pb2 import ClientFrame, Command, Hello, Ping
from cardroom_proto.v1.play_pb2_grpc import PlayServiceStub
from cardroom_proto.v1.wallet_pb2 import GetBalanceRequest
from cardroom_proto.v1.wallet_pb2_grpc import WalletServiceStub
from cardroom_room.players.tokens import Identity, issue_token
from cardroom_room.rpc.callers import ANONYMOUS_METHODS, OPEN_READS, Caller
from cardroom_runtime.clock import now_ms
from tests.gateway.wire import (
    ACCOUNTS,
    TRANSPORTS,
    bearer,
    call,
    fetch,
    frame,
    grpc_refusal,
    next_frame,
    raw_stream,
    services_in,
    stop_reading_until_dropped,
    unary_methods_in,
)
from tests.harness import Stack
from tests.table.players import GRANT_CENTS, SERVICES, Players, make_moves, on_turn


@pytest.fixture(scope="module")
async def stack():
    settings = {"heartbeat_ms": 20_000, "max_unsent_bytes": 50_000, "max_chat_lines_per_10_s": 2}
    async with Stack(SERVICES, settings=settings) as stack:
        yield stack


@pytest.fixture(scope="module")
async def impatient(stack):
    return await stack.add_replica("gateway", heartbeat_ms=200)


@pytest.fixture
async def players(stack):
    async with Players(stack) as players:
        yield players


@pytest.fixture
async def token(players):
    return await (await players.new()).access_token()


@pytest.fixture
async def channel(stack):
    async with grpc.aio.insecure_channel(stack.grpc_address) as channel:
        yield channel


async def reason_for(channel, method, *headers):
    return (await grpc_refusal(channel, method, *headers)).reason


async def test_every_public_call_needs_a_sound_token(stack, channel):
    someone = Identity("someone", "session")
    forged = issue_token("x" * 32, someone, now_ms() + 60_000)
    expired = issue_token(stack.settings.key("token_key"), someone, now_ms() - 60_000)
    methods = set(unary_methods_in(cardroom_proto.v1)) - ANONYMOUS_METHODS
    assert len(methods) > 30
    for method in methods:
        if method not in OPEN_READS:
            assert await reason_for(channel, method) == "UNAUTHENTICATED"
        assert await reason_for(channel, method, bearer(forged)) == "UNAUTHENTICATED"
        assert await reason_for(channel, method, bearer(expired)) == "TOKEN_EXPIRED"


async def test_internal_and_operator_calls_are_not_served(channel, token):
    for package in (cardroom_proto.internal.v1, cardroom_proto.operator.v1):
        for method in unary_methods_in(package):
            assert await reason_for(channel, method, bearer(token)) == "UNSUPPORTED"


async def test_a_client_cannot_name_itself_as_another_player(players, channel, token):
    other = await players.new()
    await other.lobby.create_table("big_two")
    headers = (bearer(token), *Caller(other.player_id, "session").headers())
    response = await WalletServiceStub(channel).GetBalance(GetBalanceRequest(), metadata=headers)
    assert response.balance.available_cents == GRANT_CENTS


async def test_a_refusal_has_standard_details_that_say_whether_to_retry(channel, token):
    async def details_of(method, *headers):
        call = channel.unary_unary(method)(b"", metadata=headers)
        status = await rpc_status.aio.from_call(call)
        info = error_details_pb2.ErrorInfo.FromString(status.details[0].value)
        assert "127.0.0.1" not in status.message
        return await call.code(), info.reason, [d.TypeName() for d in status.details[1:]]

    down = "/cardroom.v1.MatchmakingService/GetTicket"
    assert await details_of(down) == (grpc.StatusCode.UNAUTHENTICATED, "UNAUTHENTICATED", [])
    retryable = (grpc.StatusCode.UNAVAILABLE, "UNAVAILABLE", ["google.rpc.RetryInfo"])
    assert await details_of(down, bearer(token)) == retryable


async def test_reflection_lists_the_public_api_and_health_answers(channel):
    request = reflection_pb2.ServerReflectionRequest(list_services="")
    call = reflection_pb2_grpc.ServerReflectionStub(channel).ServerReflectionInfo([request])
    [response] = [response async for response in call]
    listed = {service.name for service in response.list_services_response.service}
    public = {service.full_name for service in services_in(cardroom_proto.v1)}
    assert {name for name in listed if name.startswith("cardroom")} == public
    health = await health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
    assert health.status == health_pb2.HealthCheckResponse.SERVING


async def test_the_http_port_says_where_the_rest_is(stack):
    info = (await fetch(stack, "/v1/info")).json
    assert (info["grpc_port"], info["games"]) == (stack.settings.port + 1, ["big_two"])
    with pytest.raises(InvalidStatus, match="404"):
        await connect(stack.ws_url + "x", proxy=None)


async def test_a_grpc_stream_takes_its_token_from_the_header(channel, token):
    call = PlayServiceStub(channel).Play(metadata=[bearer(token)])
    await call.write(ClientFrame(hello=Hello()))
    assert (await call.read()).welcome.heartbeat_ms == 20_000
    call = PlayServiceStub(channel).Play([ClientFrame(hello=Hello())])
    assert (await call.read()).goodbye.reason == "UNAUTHENTICATED"
    assert await call.code() == grpc.StatusCode.UNAUTHENTICATED


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        (frame(ping=Ping()), "UNAUTHENTICATED"),
        (frame(hello=Hello(access_token="ünsound")), "UNAUTHENTICATED"),
        (b"\xff\xff\xff", "INVALID_ARGUMENT"),
        (frame(hello=Hello(access_token="x" * 20_000)), "INVALID_ARGUMENT"),
        ([b"x" * 10_000] * 2, "INVALID_ARGUMENT"),
    ],
    ids=["no hello", "bad token", "garbage", "huge", "huge in pieces"],
)
async def test_a_bad_first_frame_gets_a_named_goodbye(stack, message, reason):
    async with connect(stack.ws_url, proxy=None) as websocket:
        await websocket.send(message)
        goodbye = (await next_frame(websocket)).goodbye
        await websocket.wait_closed()
    assert (goodbye.reason, websocket.close_reason) == (reason, reason)


async def test_a_websocket_may_have_long_headers_and_frames_in_pieces(stack, token):
    cookie = {"Cookie": "c=" + "x" * 6_000}
    async with connect(stack.ws_url, additional_headers=cookie, proxy=None) as websocket:
        hello = frame(hello=Hello(access_token=token))
        await websocket.send([hello[:5], hello[5:]])
        assert (await next_frame(websocket)).HasField("welcome")
        await websocket.send(b"\xf8\x06\x01")  # a kind of frame from some later version
        await websocket.send(frame(ping=Ping(echo=7)))
        assert (await next_frame(websocket)).pong.echo == 7


@pytest.mark.parametrize("transport", TRANSPORTS)
async def test_a_stream_that_misses_its_heartbeats_is_closed(stack, impatient, token, transport):
    async with raw_stream(stack, transport, gateway=impatient) as stream:
        assert (await stream.hello(token)).welcome.heartbeat_ms == 200
        assert (await stream.next()).goodbye.metadata["setting"] == "heartbeat_ms"


@pytest.mark.parametrize("transport", TRANSPORTS)
async def test_a_client_without_timers_keeps_its_stream_by_answering_reminders(
    stack, impatient, token, transport
):
    async with raw_stream(stack, transport, gateway=impatient) as stream:
        await stream.send(frame(hello={"access_token": token, "wants_heartbeat_reminders": True}))
        await stream.until("heartbeat_reminder")
        await stream.send(frame(ping=Ping()))
        events = [each.WhichOneof("event") for each in await stream.until("goodbye")]
        assert events == ["pong", "heartbeat_reminder", "goodbye"]


async def test_damaged_commands_are_each_answered_and_change_nothing(stack, players):
    clients, tables = await players.at_table("big_two", 4)
    mover = await on_turn(tables)
    chance, sequence, commands = random.Random(1), mover.sequence, []
    sound = Command.Act(decision=mover.decision, move=mover.game.read_move("play 2s 3s 4s 5s"))
    while len(commands) < 150:
        data = bytearray(sound.SerializeToString())
        data[chance.randrange(len(data))] = chance.randrange(256)
        with suppress(DecodeError):
            commands.append(Command(table_id=mover.id, act=Command.Act.FromString(bytes(data))))
    commands += [Command(table_id=odd, act=sound) for odd in ("", "\0", "osphe-" + "0" * 24)]
    commands += [Command(table_id=mover.id), Command(id="\n", table_id=mover.id, act=sound)]
    answers = await asyncio.gather(*map(clients[mover.seat].stream.settle, commands))
    reasons = [answer.refusal.reason for answer in answers]
    assert reasons[-5:] == [*["TABLE_NOT_FOUND"] * 3, "UNSUPPORTED", "INVALID_ARGUMENT"]
    assert not {"", "INTERNAL"} & set(reasons)
    await mover.refresh()
    assert mover.sequence == sequence


@pytest.mark.parametrize("transport", TRANSPORTS)
async def test_a_client_that_stops_reading_is_dropped_slows_nobody_and_resyncs(
    stack, players, token, transport
):
    _, tables = await players.at_table("big_two", 4)
    table = await on_turn(tables)
    async with raw_stream(stack, transport) as slow:
        await slow.hello(token)
        frames = await slow.ask(table_id=table.id, watch={})
        await asyncio.gather(stop_reading_until_dropped(stack, slow), make_moves(tables, 2))
        await make_moves(tables, 2)
        while (received := await slow.next()) is not None:
            frames.append(received)
    if transport == "grpc":  # a WebSocket's goodbye is lost with the rest of what was unsent
        assert frames[-1].goodbye.metadata["setting"] == "max_unsent_bytes"
    numbers = [each.update.sequence for each in frames if each.HasField("update")]
    assert numbers[-1] < table.sequence
    async with raw_stream(stack, transport) as back:
        await back.hello(token)
        frames = await back.ask(table_id=table.id, watch={"last_sequence": numbers[-1]})
    numbers += [each.update.sequence for each in frames if each.HasField("update")]
    assert numbers == list(range(numbers[0], table.sequence + 1))


@pytest.mark.parametrize("transport", TRANSPORTS)
async def test_a_ban_ends_a_players_streams_and_their_token(stack, token, transport):
    operator = AccountsOperatorServiceStub(stack.operator_channel("accounts"))
    async with raw_stream(stack, transport) as stream:
        player_id = (await stream.hello(token)).welcome.player_id
        await operator.BanPlayer(BanPlayerRequest(player_id=player_id, reason="Collusion"))
        assert (await stream.next()).goodbye.reason == "SESSION_REVOKED"
        assert await stream.next() is None
    async with raw_stream(stack, transport) as stream:
        assert (await stream.hello(token)).goodbye.reason == "SESSION_REVOKED"
    assert (await call(stack, ACCOUNTS + "GetAccount", token=token)).reason == "SESSION_REVOKED"


async def test_chat_that_comes_too_fast_is_refused_by_name(players):
    [client], [table] = await players.at_table("big_two", 1)
    lines = [Command(id=text, table_id=table.id, chat={"text": text}) for text in "abc"]
    *said, refused = [(await client.stream.post(line)).refusal for line in lines]
    assert [refusal.reason for refusal in (*said, refused)] == ["", "", "OVERLOADED"]
    assert refused.metadata["setting"] == "max_chat_lines_per_10_s"


async def test_reflection_describes_the_public_api_and_nothing_behind_it(channel):
    public = [service.full_name for service in services_in(cardroom_proto.v1)]
    symbols = [*public, "google.rpc.ErrorInfo", "cardroom.internal.v1.LedgerService"]
    requests = [reflection_pb2.ServerReflectionRequest(file_containing_symbol=s) for s in symbols]
    call = reflection_pb2_grpc.ServerReflectionStub(channel).ServerReflectionInfo(requests)
    *found, hidden = [response async for response in call]
    assert hidden.error_response.error_code == grpc.StatusCode.NOT_FOUND.value[0]
    for symbol, response in zip(symbols, found, strict=False):
        pool = DescriptorPool()
        waiting = list(response.file_descriptor_response.file_descriptor_proto)
        for data in waiting * len(waiting):  # until each file's imports have gone before it
            with suppress(TypeError):
                pool.AddSerializedFile(data)
        assert pool.FindFileContainingSymbol(symbol)
        for message in FileDescriptorProto.FromString(waiting[0]).message_type:
            assert all(field.json_name for field in message.field)

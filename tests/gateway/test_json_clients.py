"""Clients that have no protobuf, or only Android's lite runtime. See docs/clients/json.md."""

import asyncio
import gzip
import json
import re
import subprocess

import grpc
import httpx
import pytest
from google.protobuf.any_pb2 import Any

import cardroom_proto.operator.v1
import cardroom_proto.v1
from cardroom_games import registry
from cardroom_proto import openapi
from cardroom_proto.refusals import REFUSAL_HEADER
from cardroom_proto.v1 import errors_pb2
from cardroom_proto.v1.game_pb2 import PublicView
from cardroom_runtime.http.json_requests import to_json
from tests.gateway import wire
from tests.gateway.json_wire import DOCUMENT, call, check_reply, json_stream, play_a_hand
from tests.gateway.test_guide import ROOT, example, plays_a_hand_across_a_cut
from tests.harness import Stack
from tests.harness.server_api import make_key
from tests.harness.tools import JARS, class_path, require

FRAMES_A_SECOND = 20
BURST = 10 * FRAMES_A_SECOND
QUICK_JAVA = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")


@pytest.fixture(scope="module")
async def stack():
    settings = {
        "bot_move_ms": 0,
        "entropy_wait_ms": 100,
        "hand_pause_ms": 60_000,
        "turn_time_scale": 100,
        "max_frames_per_second": FRAMES_A_SECOND,
    }
    async with Stack(games=registry.BUILT_IN, settings=settings) as stack:
        yield stack


def choose(view):
    """A legal move in any built-in game."""
    [(game, own)] = view.items()
    match own:
        case {"legalPlays": [play, *_]}:
            move = {"play": {"cards": play["cards"]}}
        case {"mayPass": True}:
            move = {"passTurn": {}}
        case {"mayExpose": True}:
            move = {"expose": {}}
        case {"legalCards": [card, *_]}:
            move = {"play": {"card": card}}
        case {"suggestions": [rows, *_]}:
            move = {"arrange": {name: row["cards"] for name, row in rows.items()}}
        case {"betRange": {"leastCents": cents}}:
            move = {"bet": {"cents": cents}}
        case {"houseWay": split}:
            move = {"setLow": {"cards": split["low"]["cards"]}}
        case {"turn": turn}:
            move = {
                "check" if "mayCheck" in turn else "call" if "callCents" in turn else "fold": {}
            }
        case {"faceDownCards": [card, *_]}:
            move = {"show": {"card": card}}
    return {game: move}


@pytest.mark.parametrize("game", registry.BUILT_IN)
async def test_a_hand_is_played_in_json(stack, game):
    token = await wire.sign_up(stack)
    result = await play_a_hand(stack, token, game, choose)
    assert json.loads(result["recordJson"])["game"] == game
    hand = {"game": game, "handId": result["handId"]}
    assert (await call(stack, "HistoryService/GetHand", hand, token)).reason == "OK"


async def test_java_plays_a_hand_across_a_reconnect(stack):
    require("java")
    script = example("A client in Java", "sh", "clients/json.md")
    script = script.replace("/usr/share/java/gson.jar", f"'{class_path('gson')}'")
    await plays_a_hand_across_a_cut(stack, script, ROOT)


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("hello", "is not a ClientFrame: Expecting value"),
        ("[]", "must be a JSON object"),
        ('{"pong": {}}', "`pong` is not a field of ClientFrame, which has hello, ping"),
        ('{"command": {"wach": {}}}', "`command.wach` is not a field of Command"),
        ('{"ping": {"echo": "soon"}}', "echo"),
        ('{"ping": {}, "hello": {}}', "multiple"),
        ('{"command": {"chat": {"text": "\\ud800"}}}', "surrogate"),
        ('{"command": {"act": {"move": {"other": {"@type": "a/b.C"}}}}}', "a/b.C"),
        ('{"followLobby": {"games": [' + '"",' * 500 + '""]}}', "at most 400 commas"),
        ("[" * 10_000, "at most 400 commas"),
        (" " * 16_385, "at most 16,384 bytes"),
        ([" " * 9_000] * 2, "at most 16,384 bytes"),
        (wire.frame(ping={}), "must be a text message"),
    ],
    ids=range(13),
)
async def test_a_bad_frame_gets_a_goodbye_that_names_the_cause(stack, message, words):
    async with json_stream(stack, wire.token_for(stack)) as stream:
        await stream.websocket.send(message)
        goodbye = await stream.until("goodbye")
        await stream.websocket.wait_closed()
    assert words in goodbye["message"]
    assert goodbye["reason"] == stream.websocket.close_reason == "INVALID_ARGUMENT"


@pytest.mark.parametrize(
    ("first", "reason"),
    [
        ("{", "INVALID_ARGUMENT"),
        ('{"ping": {}}', "UNAUTHENTICATED"),
        ('{"hello": {"accessToken": "none"}}', "UNAUTHENTICATED"),
    ],
)
async def test_a_bad_first_frame_is_refused_in_json(stack, first, reason):
    async with json_stream(stack) as stream:
        await stream.websocket.send(first)
        assert (await stream.until("goodbye"))["reason"] == reason


async def test_a_binary_stream_stays_binary(stack):
    async with wire.raw_stream(stack, "ws") as stream:
        await stream.hello(wire.token_for(stack))
        await stream.send('{"ping": {}}')
        assert "must be a binary message" in (await stream.next()).goodbye.message


async def test_fragments_either_spelling_and_any_characters_are_read(stack):
    async with json_stream(stack) as stream:
        await stream.websocket.send(
            ['{"hello": {"access_token"', f': "{wire.token_for(stack)}"}}}}']
        )
        await stream.until("welcome")
        await stream.websocket.send('{"ping": {"echo": 7}}')
        assert (await stream.until("pong"))["echo"] == "7"
        command = {"id": "牌", "chat": {"text": "," * 280}}
        await stream.websocket.send(json.dumps({"command": command}, ensure_ascii=False))
        answer = await stream.until("answer")
    assert (answer["commandId"], answer["refusal"]["metadata"]) == ("牌", {"field": "id"})


async def test_each_frame_counts_once_towards_the_rate(stack):
    async with json_stream(stack, wire.token_for(stack)) as stream:
        reasons = []
        while "OVERLOADED" not in reasons:
            for _ in range(BURST // 4):
                await stream.websocket.send('{"command": {}}')
            refusals = [(await stream.until("answer"))["refusal"] for _ in range(BURST // 4)]
            reasons += [refusal["reason"] for refusal in refusals]
    assert reasons.index("OVERLOADED") >= BURST


def test_a_plug_ins_message_of_an_unknown_type_is_written_as_its_type():
    view = PublicView(other=Any(type_url="type.googleapis.com/snap.View", value=b"\x08\x01"))
    written = json.loads(to_json(PublicView, view.SerializeToString()))
    assert written == {"other": {"@type": "type.googleapis.com/snap.View"}}


async def test_the_document_is_served_and_can_be_cached(stack):
    reply = await wire.fetch(stack, openapi.URL_PATH, headers={"accept-encoding": "gzip"})
    assert json.loads(gzip.decompress(reply.body)) == DOCUMENT
    held = {"if-none-match": reply.headers["etag"]}
    assert (await wire.fetch(stack, openapi.URL_PATH, headers=held)).status == 304
    for path in ("/v1/info", "/healthz", "/v1/play"):
        check_reply(path, "get", await wire.fetch(stack, path))


async def test_every_public_call_answers_and_needs_a_token_as_the_document_says(stack):
    answered = 0
    for path in wire.unary_methods_in(cardroom_proto.v1):
        method = path.removeprefix("/cardroom.v1.")
        described = DOCUMENT["paths"][path]["post"]
        reply = await call(stack, method)
        if needs_token := described["security"] == [{"accessToken": []}]:
            assert reply.reason == "UNAUTHENTICATED", path
        token = await wire.sign_up(stack)
        with_token = await call(stack, method, token=token)
        assert needs_token or reply.reason == with_token.reason, path
        answered += with_token.reason == "OK"
    assert answered >= 20


async def test_the_server_api_serves_the_document_and_answers_as_it_says(stack):
    headers = {"authorization": f"Bearer {await make_key(stack, 'reader')}"}
    answered = 0
    async with httpx.AsyncClient(base_url=stack.server_api.http_url, trust_env=False) as http:
        assert (await http.get(openapi.URL_PATH)).json() == DOCUMENT
        for path in wire.unary_methods_in(cardroom_proto.operator.v1):
            if DOCUMENT["paths"][path]["post"]["description"].endswith("It only reads."):
                reply = await http.post(path, json={}, headers=headers, timeout=wire.WAIT_S)
                check_reply(
                    path, "post", wire.Reply(reply.status_code, reply.headers, reply.content)
                )
                answered += reply.is_success
    assert answered >= 10


async def test_the_trailer_of_a_refusal_has_its_retry_delay(stack):
    await stack.stop("matchmaking")
    token = await wire.sign_up(stack)
    async with wire.grpc_channel(stack) as channel:
        tickets = channel.unary_unary("/cardroom.v1.MatchmakingService/ListTickets")
        with pytest.raises(grpc.aio.AioRpcError) as failed:
            await tickets(b"", metadata=[wire.bearer(token)])
    refusal = errors_pb2.Refusal.FromString(failed.value.trailing_metadata()[REFUSAL_HEADER])
    assert (refusal.reason, refusal.retry_after_ms > 0) == ("UNAVAILABLE", True)


LITE_CLIENT = """
import io.cardroom.v1.*;
import io.grpc.*;
import io.grpc.protobuf.lite.ProtoLiteUtils;
import io.grpc.stub.MetadataUtils;

public class Lite {
  %s

  public static void main(String[] arguments) {
    var channel = ManagedChannelBuilder.forTarget(arguments[0]).usePlaintext().build();
    var headers = new Metadata();
    headers.put(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), arguments[1]);
    var wallet = WalletServiceGrpc.newBlockingStub(channel)
        .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers));
    try {
      wallet.listStatement(ListStatementRequest.newBuilder().setPageToken("none").build());
    } catch (StatusRuntimeException error) {
      var refusal = refusalOf(error);
      System.out.println(refusal instanceof com.google.protobuf.GeneratedMessageLite);
      System.out.println(refusal.getReason() + refusal.getMetadataMap() + refusal.getMessage());
    }
  }
}
"""


async def test_java_with_lite_stubs_reads_a_refusal(stack, tmp_path):
    def run(*command):
        return subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.PIPE).stdout

    (tmp_path / "Lite.java").write_text(
        LITE_CLIENT % example("Reading a refusal on Android", "java")
    )
    plug_in = f"--plugin=protoc-gen-grpc-java={require('grpc_java_plugin')}"
    protos = ("cardroom/v1/errors.proto", "cardroom/v1/wallet.proto")
    outputs = ("--java_out=lite:.", "--grpc-java_out=lite:.")
    jars = ("-cp", f".:{class_path(*(name for names in JARS.values() for name in names))}")
    token = await wire.sign_up(stack)

    def build_and_run():
        run(require("protoc"), f"-I{ROOT / 'protos'}", plug_in, *outputs, *protos)
        run(require("javac"), *(f"-J{flag}" for flag in QUICK_JAVA), *jars, "Lite.java")
        return run("java", *QUICK_JAVA, *jars, "Lite", stack.grpc_address, f"Bearer {token}")

    printed = (await asyncio.to_thread(build_and_run)).decode()
    assert re.match(r"true\nINVALID_ARGUMENT\{field=page_token\}`page_token` \w+", printed)

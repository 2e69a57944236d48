"""Talks to a gateway with no SDK in between."""

import asyncio
import json
import secrets
import ssl
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage, HTTPSConnection
from importlib import import_module
from pkgutil import iter_modules

import grpc
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.play_pb2 import ClientFrame, Hello, ServerFrame
from cardroom_room.players.tokens import Identity, issue_token
from cardroom_runtime.clock import now_ms
from cardroom_runtime.rpc.server import method_path
from tests.harness import eventually

ACCOUNTS = "/cardroom.v1.AccountService/"
PLAY = "/cardroom.v1.PlayService/Play"
TRANSPORTS = ("ws", "grpc")
UPGRADE = (
    b"GET /v1/play HTTP/1.1\r\nhost: a\r\nupgrade: websocket\r\nconnection: upgrade\r\n"
    b"sec-websocket-version: 13\r\nsec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    b"origin: http://a\r\nx-forwarded-for: ::1\r\n\r\n"
)
WAIT_S = 60


@dataclass
class Reply:
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def refusal(self):
        """The `ErrorInfo` of a Connect error, as JSON."""
        return self.json["details"][0]["debug"]

    @property
    def reason(self):
        return "OK" if self.status == 200 else self.refusal["reason"]


async def fetch(stack, path, body=None, headers=None, *, verb=None, source="127.0.0.1", tls=None):
    """One HTTP request on a connection of its own, from the loopback address `source`."""

    def exchange():
        options = {"timeout": WAIT_S, "source_address": (source, 0)}
        kind, options = (
            (HTTPSConnection, {"context": tls, **options}) if tls else (HTTPConnection, options)
        )
        with closing(kind("127.0.0.1", stack.settings.port, **options)) as connection:
            connection.request(
                verb or ("GET" if body is None else "POST"), path, body, headers or {}
            )
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())

    return await asyncio.to_thread(exchange)


async def call(stack, path, fields=None, token=None, headers=None, **options):
    """A Connect call in JSON."""
    headers = {"content-type": "application/json", **(headers or {})}
    if token:
        headers["authorization"] = f"Bearer {token}"
    return await fetch(stack, path, json.dumps(fields or {}).encode(), headers, **options)


async def sign_up(stack, **options):
    """A new guest's access token."""
    key = {"deviceKey": secrets.token_hex(16)}
    return (await call(stack, ACCOUNTS + "CreateGuest", key, **options)).json["session"][
        "accessToken"
    ]


def services_in(package):
    names = [m.name for m in iter_modules(package.__path__) if m.name.endswith("_pb2")]
    files = [import_module(f"{package.__name__}.{name}").DESCRIPTOR for name in names]
    return [service for file in files for service in file.services_by_name.values()]


def unary_methods_in(package):
    methods = (method for service in services_in(package) for method in service.methods)
    return [method_path(method) for method in methods if not method.client_streaming]


async def grpc_refusal(channel, method, *headers, request=b""):
    with pytest.raises(grpc.aio.AioRpcError) as failed:
        await channel.unary_unary(method)(request, metadata=headers)
    return Refusal.from_rpc_error(failed.value)


def bearer(token):
    return ("authorization", f"Bearer {token}")


def frame(**kind):
    return ClientFrame(**kind).SerializeToString()


async def next_frame(websocket):
    """The next frame that is not a balance notification."""
    while (received := ServerFrame.FromString(await websocket.recv())).HasField("balance"):
        pass
    return received


async def greet(websocket, token):
    await websocket.send(frame(hello=Hello(access_token=token)))
    assert (await next_frame(websocket)).HasField("welcome")


def token_for(stack, player_id=None):
    """A sound token for a player whom accounts never made, which is all that a stream needs."""
    identity = Identity(player_id or secrets.token_hex(8), secrets.token_hex(8))
    return issue_token(stack.settings.key("token_key"), identity, now_ms() + 3_600_000)


class RawStream:
    """A play stream that carries whatever bytes it is given, and reads only when asked."""

    def __init__(self, send, receive):
        self.send = send
        self._receive = receive

    async def next(self):
        """The next frame that is not a balance notification, or None at the end."""
        async with asyncio.timeout(WAIT_S):
            while data := await self._receive():
                if not (received := ServerFrame.FromString(data)).HasField("balance"):
                    return received
        return None

    async def hello(self, token):
        await self.send(frame(hello=Hello(access_token=token)))
        return await self.next()

    async def until(self, field):
        """All frames up to the first that has this field."""
        frames = [await self.next()]
        while not frames[-1].HasField(field):
            frames.append(await self.next())
        return frames

    async def ask(self, **command):
        """Sends a command, and returns all frames up to its answer."""
        await self.send(frame(command={"id": secrets.token_hex(4), **command}))
        return await self.until("answer")


@asynccontextmanager
async def raw_stream(stack, transport, headers=None, *, gateway="gateway", ca_file=None):
    opener = _raw_websocket if transport == "ws" else _raw_grpc
    async with opener(stack, gateway, headers or {}, ca_file) as stream:
        yield stream


@asynccontextmanager
async def _raw_websocket(stack, gateway, headers, ca_file):
    url, options = stack.ws_url_of(gateway), {"max_queue": 1, "close_timeout": 0, "proxy": None}
    if ca_file:
        url = url.replace("ws:", "wss:")
        options["ssl"] = ssl.create_default_context(cafile=ca_file)

    async def send(data):
        with suppress(ConnectionClosed):
            await websocket.send(data)

    async def receive():
        with suppress(ConnectionClosed):
            return await websocket.recv()

    async with connect(url, additional_headers=headers, **options) as websocket:
        yield RawStream(send, receive)


@asynccontextmanager
async def _raw_grpc(stack, gateway, headers, ca_file):
    async def send(data):
        await outgoing.put(data)

    async def requests():
        while True:
            yield await outgoing.get()

    async def receive():
        with suppress(grpc.aio.AioRpcError):
            return await call.read()

    outgoing = asyncio.Queue()
    async with grpc_channel(stack, gateway, ca_file) as channel:
        call = channel.stream_stream(PLAY)(requests(), metadata=tuple(headers.items()))
        yield RawStream(send, receive)


def grpc_channel(stack, gateway="gateway", ca_file=None):
    # Without the probe a window keeps its first size, so that an unread stream soon blocks.
    options = [("grpc.http2.bdp_probe", 0), ("grpc.use_local_subchannel_pool", 1)]
    if ca_file:
        credentials = grpc.ssl_channel_credentials(ca_file.read_bytes())
        return grpc.aio.secure_channel(stack.address(gateway), credentials, options)
    return grpc.aio.insecure_channel(stack.address(gateway), options)


async def refusals_for(stack, setting, gateway="gateway"):
    return await stack.metric(gateway, "cardroom_gateway_limit_refusals_total", limit=setting)


async def stop_reading_until_dropped(stack, stream, gateway="gateway"):
    before = await refusals_for(stack, "max_unsent_bytes", gateway)

    async def dropped():
        # Each is refused with its id sent back, which soon fills every buffer on the way.
        await stream.send(frame(command={"id": "x" * 15_000}))
        return await refusals_for(stack, "max_unsent_bytes", gateway) > before

    await eventually(dropped, timeout_s=WAIT_S)

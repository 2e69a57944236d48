"""Talks to a gateway with no SDK in between."""

import asyncio
import json
import secrets
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage, HTTPSConnection
from importlib import import_module
from pkgutil import iter_modules

import grpc
import pytest

from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.play_pb2 import ClientFrame, Hello, ServerFrame
from cardroom_runtime.rpc_server import method_path

ACCOUNTS = "/cardroom.v1.AccountService/"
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
    """The next frame that is not a piece of news."""
    while (received := ServerFrame.FromString(await websocket.recv())).HasField("balance"):
        pass
    return received


async def greet(websocket, token):
    await websocket.send(frame(hello=Hello(access_token=token)))
    assert (await next_frame(websocket)).HasField("welcome")

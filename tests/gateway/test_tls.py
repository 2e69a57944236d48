"""A gateway that has a certificate speaks TLS on both ports, and nothing else."""

import asyncio
import ssl
from http.client import HTTPException

import grpc
import pytest
import trustme

from tests.gateway.wire import (
    ACCOUNTS,
    TRANSPORTS,
    WAIT_S,
    bearer,
    fetch,
    frame,
    grpc_channel,
    raw_stream,
    sign_up,
    stop_reading_until_dropped,
    token_for,
)
from tests.harness import Stack


@pytest.fixture(scope="module")
def ca_file(tmp_path_factory):
    authority, folder = trustme.CA(), tmp_path_factory.mktemp("tls")
    certificate = authority.issue_cert("127.0.0.1")
    certificate.cert_chain_pems[0].write_to_path(folder / "cert.pem")
    certificate.private_key_pem.write_to_path(folder / "key.pem")
    authority.cert_pem.write_to_path(folder / "ca.pem")
    return folder / "ca.pem"


@pytest.fixture(scope="module")
async def stack(ca_file):
    settings = {
        "tls_cert_file": ca_file.with_name("cert.pem"),
        "tls_key_file": ca_file.with_name("key.pem"),
        "hello_timeout_ms": 2_000,
        "max_unsent_bytes": 50_000,
    }
    async with Stack(["gateway", "accounts", "ledger"], settings=settings) as stack:
        yield stack


async def test_a_guest_signs_up_over_https_and_is_known_over_grpc(stack, ca_file):
    trusting = ssl.create_default_context(cafile=ca_file)
    token = await sign_up(stack, tls=trusting)
    async with grpc_channel(stack, ca_file=ca_file) as channel:
        assert await channel.unary_unary(ACCOUNTS + "GetAccount")(b"", metadata=[bearer(token)])
    page = await fetch(stack, "/v1/info", tls=trusting)
    assert "max-age" in page.headers["strict-transport-security"]


@pytest.mark.parametrize("transport", TRANSPORTS)
async def test_a_stream_works_and_is_dropped_when_it_is_not_read(stack, ca_file, transport):
    async with raw_stream(stack, transport, ca_file=ca_file) as stream:
        assert (await stream.hello(token_for(stack))).HasField("welcome")
        await stream.send(frame(ping={"echo": 7}))
        assert (await stream.next()).pong.echo == 7
        await stop_reading_until_dropped(stack, stream)


async def test_plain_text_is_not_served(stack):
    with pytest.raises((HTTPException, ConnectionError)):
        await fetch(stack, "/v1/info")
    async with grpc_channel(stack) as channel:
        with pytest.raises(grpc.aio.AioRpcError, match="failed to connect"):
            await channel.unary_unary(ACCOUNTS + "SignIn")(b"")


async def test_a_handshake_that_never_starts_is_closed(stack):
    async def is_closed(port):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        try:
            return await asyncio.wait_for(reader.read(), WAIT_S) == b""
        finally:
            writer.close()

    port = stack.settings.port
    assert await asyncio.gather(is_closed(port), is_closed(port + 1)) == [True, True]

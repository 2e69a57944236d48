"""Whether a process is alive, and whether it is ready, over gRPC and on the metrics port.

Alive means that its event loop turns: restart it if not. Ready means that it can serve calls: send
them elsewhere if not, but leave it running.
"""

import asyncio
import selectors
import socket
import threading
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from socketserver import ThreadingTCPServer
from typing import Any

import grpc
from google.protobuf.message import DecodeError
from grpc_health.v1 import health
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from prometheus_client import MetricsHandler

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_runtime.rpc.server import Context, abort

# The gRPC health service that tells liveness. The usual one, "", tells readiness.
LIVENESS = "liveness"
LOOP_TIMEOUT_S = 5.0

NotReady = Callable[[], list[str]]


class GrpcHealth(health.aio.HealthServicer):
    def __init__(self, not_ready: NotReady) -> None:
        super().__init__()
        self._not_ready = not_ready
        self._was_ready: bool | None = None

    async def refresh(self) -> None:
        """Tell watchers, if readiness has changed."""
        ready = not self._not_ready()
        if self._was_ready is None:
            await self.set(LIVENESS, HealthCheckResponse.SERVING)
        if ready != self._was_ready:
            self._was_ready = ready
            status = HealthCheckResponse.SERVING if ready else HealthCheckResponse.NOT_SERVING
            await self.set("", status)

    async def Check(self, request: Any, context: Any) -> Any:
        await self.refresh()
        return await super().Check(request, context)


def add_public_health(
    server: grpc.aio.Server, not_ready: NotReady, read: Callable[[Context], Awaitable[bytes]]
) -> None:
    """For a port that strangers reach. It has no `Watch`, which would hold a connection open."""

    async def check(_requests: object, context: Context) -> bytes:
        try:
            return _health_of(await read(context), not_ready).SerializeToString()
        except Refusal as refusal:
            await abort(context, refusal)
            raise

    methods: dict[str, grpc.RpcMethodHandler[bytes, bytes]] = {
        "Check": grpc.stream_unary_rpc_method_handler(check)
    }
    handler = grpc.method_handlers_generic_handler("grpc.health.v1.Health", methods)
    server.add_generic_rpc_handlers([handler])


def _health_of(data: bytes, not_ready: NotReady) -> HealthCheckResponse:
    try:
        asked = HealthCheckRequest.FromString(data).service
    except DecodeError:
        raise Refusal(Reason.INVALID_ARGUMENT, "The request is not a HealthCheckRequest.") from None
    if asked not in ("", LIVENESS):
        raise Refusal(Reason.NOT_FOUND, "There is no such health check.")
    is_well = asked == LIVENESS or not not_ready()
    return HealthCheckResponse(status="SERVING" if is_well else "NOT_SERVING")


@contextmanager
def serve_metrics_port(
    listener: socket.socket, checks: Mapping[str, Callable[[], list[str]]]
) -> Iterator[None]:
    """`/metrics`, and a path for each check, which lists what fails.

    They are served from threads, which answer even if the loop is stuck.
    """
    loop = asyncio.get_running_loop()

    async def failing_checks(path: str) -> list[str]:
        return checks[path]()

    class Handler(MetricsHandler):
        timeout = 10

        def do_GET(self) -> None:
            path = self.path.partition("?")[0]
            if path in ("/", "/metrics"):
                super().do_GET()
            elif path in checks:
                self._probe(path)
            else:
                self._reply(HTTPStatus.NOT_FOUND, f"This port has /metrics, {', '.join(checks)}.")

        def _probe(self, path: str) -> None:
            answer = asyncio.run_coroutine_threadsafe(failing_checks(path), loop)
            try:
                failing = answer.result(LOOP_TIMEOUT_S)
            except TimeoutError:
                failing = ["event loop"]
            if failing:
                self._reply(HTTPStatus.SERVICE_UNAVAILABLE, f"not ok: {', '.join(failing)}")
            else:
                self._reply(HTTPStatus.OK, "ok")

        def _reply(self, status: HTTPStatus, text: str) -> None:
            self.send_response(status)
            self.send_header("Content-Type", "text/plain; charset=utf-8")
            self.end_headers()
            self.wfile.write(f"{text}\n".encode())

    server = _Server(listener, Handler)
    ours, theirs = socket.socketpair()
    threading.Thread(target=server.run, args=(theirs,), name="metrics", daemon=True).start()
    with ours:
        yield


class _Server(ThreadingTCPServer):
    daemon_threads = True
    timeout = 0  # of `handle_request`, as a caller may have gone again

    def __init__(self, listener: socket.socket, handler: type[MetricsHandler]) -> None:
        super().__init__(listener.getsockname(), handler, bind_and_activate=False)
        self.socket.close()
        self.socket = listener

    def run(self, stop: socket.socket) -> None:
        """Until the other end of `stop` is closed. `serve_forever` would wake to look for that."""
        with self, stop, selectors.DefaultSelector() as selector:
            for each in (self, stop):
                selector.register(each, selectors.EVENT_READ)
            while all(key.fileobj is self for key, _ in selector.select()):
                self.handle_request()

    def handle_error(self, request: object, client_address: object) -> None:
        """A prober that hangs up early is not worth a traceback among the JSON lines."""

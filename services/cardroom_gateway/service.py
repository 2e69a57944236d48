"""The gateway process."""

from functools import partial

from grpc_health.v1 import health
from grpc_reflection.v1alpha import reflection

from cardroom_gateway.grpc_transport import serve_play
from cardroom_gateway.http_port import serve_http
from cardroom_gateway.news import relay_news
from cardroom_gateway.presence import Presence
from cardroom_gateway.settings import GatewaySettings
from cardroom_gateway.streams import Streams
from cardroom_gateway.unary import OWNERS, Forwarder
from cardroom_proto.v1 import play_pb2
from cardroom_runtime.callers import Caller
from cardroom_runtime.rpc_server import rpc_handler
from cardroom_runtime.service import Service, run_service
from cardroom_runtime.settings import GATEWAY
from cardroom_runtime.startup import listen_on
from cardroom_runtime.table_hosts import TableHosts

_PLAY = play_pb2.DESCRIPTOR.services_by_name["PlayService"]

_EDGE_OPTIONS = {
    "grpc.max_receive_message_length": 1 << 20,
    # Phones have the play stream's heartbeat; pings as often as between services would drain them.
    "grpc.keepalive_time_ms": 7_200_000,
    "grpc.keepalive_timeout_ms": 20_000,
    "grpc.http2.ping_timeout_ms": 60_000,
}


def run(settings: GatewaySettings) -> int:
    async def start(service: Service) -> None:
        listener = listen_on(settings.host, settings.port)
        hosts = TableHosts(service)
        streams = Streams(service, settings, hosts)
        relay_news(service, streams, Presence(service, streams))
        forwarder = Forwarder(service, streams.sessions, hosts)
        service.server.add_generic_rpc_handlers(
            [
                *(rpc_handler(api, forwarder.handlers(api), forwarder.admit) for api in OWNERS),
                # A play stream is admitted by its Hello.
                rpc_handler(_PLAY, {"Play": partial(serve_play, streams)}, lambda *_: Caller()),
            ]
        )
        public = [api.full_name for api in (*OWNERS, _PLAY)]
        reflection.enable_server_reflection(
            [*public, health.SERVICE_NAME, reflection.SERVICE_NAME], service.server
        )
        service.spawn(serve_http(listener, streams, service.grpc_port))

    return run_service(GATEWAY, settings, start, _EDGE_OPTIONS)

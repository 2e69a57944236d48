"""The gateway process."""

from cardroom_gateway.limits.addresses import Addresses
from cardroom_gateway.metrics import CONNECTIONS
from cardroom_gateway.routing.forwarder import Forwarder
from cardroom_gateway.session.admission import Admission
from cardroom_gateway.session.authenticator import Authenticator
from cardroom_gateway.session.notifications import relay_notifications
from cardroom_gateway.session.queries import Queries
from cardroom_gateway.session.streams import Streams
from cardroom_gateway.session.waiting_players import WaitingPlayers
from cardroom_gateway.settings import GatewaySettings
from cardroom_gateway.transport import grpc_port, websocket
from cardroom_gateway.transport.http.origins import Origins
from cardroom_gateway.transport.http.site import make_router
from cardroom_gateway.transport.http.sockets import GatewaySockets
from cardroom_gateway.transport.socket_reader import SocketReader
from cardroom_room.service import Service, run_service
from cardroom_room.tables.hosts import TableHosts
from cardroom_room.topology import GATEWAY
from cardroom_runtime.config.startup import listen_on
from cardroom_runtime.config.tls import edge_context
from cardroom_runtime.http.server import HttpServer


def run(settings: GatewaySettings) -> int:
    async def start(service: Service) -> None:
        tls = edge_context(settings)
        listener = listen_on(settings.host, settings.port)
        addresses, origins = Addresses(settings), Origins(settings.allowed_origins)
        hosts = TableHosts(service, settings)
        authenticator = Authenticator(service)
        admission = Admission(settings, authenticator, addresses)
        forwarder = Forwarder(service, settings, hosts)
        queries = Queries(admission, forwarder)
        service.on_stop.push_async_callback(queries.close)
        streams = Streams(service, settings, hosts, authenticator, queries)
        relay_notifications(service, settings.games, streams, WaitingPlayers(service, streams))
        grpc_port.add_public_api(service.server, admission, forwarder, streams, service.not_ready)
        service.readiness["sessions"] = authenticator.known.is_set
        router = make_router(admission, forwarder, origins, service.grpc_port, service.not_ready)
        reader = SocketReader()
        streams.table_router.read_clients = reader.read
        upgrade = websocket.upgrade_protocol(streams, addresses, origins, reader)
        http = HttpServer(router, GatewaySockets(settings, streams.connections, addresses), upgrade)
        CONNECTIONS.labels("http").set_function(lambda: len(http.sockets))
        service.spawn(http.serve(listener, tls))

    return run_service(GATEWAY, settings, start, grpc_port.server_options(settings))

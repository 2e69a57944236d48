"""Connects clients to their tables' hosts, and keeps them connected as hosts come and go."""

import asyncio
import math
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter
from time import monotonic
from typing import Protocol

from prometheus_client import Gauge, Histogram

from cardroom_gateway.limits.refusals import over_limit
from cardroom_gateway.routing.links import HostLink
from cardroom_gateway.settings import GatewaySettings
from cardroom_proto import encoded
from cardroom_proto.internal.v1.table_host_pb2 import LinkResponse, Parting, ShardsHeld
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.play_pb2 import Command
from cardroom_room.service import Service
from cardroom_room.tables.hosts import TableHosts
from cardroom_room.tables.ids import game_of, shard_of
from cardroom_runtime.rpc.observation import SECONDS_BUCKETS

BUSY_ROUTES = 1_200
RETRY_EVERY_S = 0.05
RETRY_PER_ROUTE_S = 0.000_02  # or asking would take the time that the host needs to load them
ANSWER_WITHIN_S = 5.0
EXPIRY_EVERY_S = 0.5

_MOVE_SECONDS = Histogram(
    "cardroom_gateway_move_seconds",
    "From a move's arrival at the gateway to its answer, or to giving up on one.",
    ["game"],
    buckets=SECONDS_BUCKETS,
)
_WAITING = Gauge("cardroom_gateway_waiting_streams", "Streams with a command still unanswered.")
_UNLINKED = Gauge("cardroom_gateway_adrift_routes", "Clients whose table's host is being sought.")


class Receiver(Protocol):
    def send(self, frame: bytes) -> None: ...
    def refuse(self, command_id: str, refusal: Refusal) -> None: ...
    def fail(self) -> None: ...


@dataclass(eq=False, slots=True)
class Connection:
    """One client's side of the router."""

    number: int
    sender: encoded.LinkCommand  # the number and the player, as a link names them
    client: Receiver
    routes: dict[str, "_Route"] = field(default_factory=dict)  # by table
    unanswered: dict[str, "_Pending"] = field(default_factory=dict)  # by command


@dataclass(eq=False, slots=True)
class _Route:
    connection: Connection
    table_id: str
    shard: int
    game: str
    link: "_Link | None"  # None while the table's host is being looked for
    watching: bool = False


_Link = HostLink[_Route]
_Pending = tuple[Command, _Route, float, bool]  # with when it was asked, and whether it is a move


class TableRouter:
    def __init__(self, service: Service, settings: GatewaySettings, hosts: TableHosts) -> None:
        self.read_clients: Callable[[], None] = lambda: None  # has them submit what has arrived
        self._service = service
        self._settings = settings
        self._hosts = hosts
        self._connections: dict[int, Connection] = {}
        self._next_number = 0
        self._links: dict[str, _Link] = {}
        self._unlinked: set[_Route] = set()
        self._has_unlinked = asyncio.Event()
        self._waiting: set[Connection] = set()
        self._move_seconds = {game: _MOVE_SECONDS.labels(game) for game in hosts.front_doors}
        self._finder = service.spawn(self._find_hosts())
        service.spawn(self._expire_commands())
        _WAITING.set_function(lambda: len(self._waiting))
        _UNLINKED.set_function(lambda: len(self._unlinked))

    async def link_when(self, admitting: asyncio.Event) -> None:
        """Hosts stop their clocks while no gateway is linked, so link once clients can come."""
        await admitting.wait()
        for address in self._hosts.front_doors.values():
            self._link_to(address)
        self._hosts.on_announcement = self._follow_shards

    def unlink(self) -> None:
        """Send nothing more, so that hosts see these clients as cut off rather than as leaving."""
        for link in self._links.values():
            self._for_each(link.routes, self._unlink_route)
        self._finder.cancel()

    def is_behind(self) -> bool:
        """Whether some host's answers are coming late."""
        now_s = monotonic()
        return any(link.lateness.is_behind(now_s) for link in self._links.values())

    def connect(self, player_id: str, client: Receiver) -> Connection:
        self._next_number += 1
        sender = encoded.LinkCommand(connection=self._next_number, player_id=player_id)
        connection = self._connections[self._next_number] = Connection(
            self._next_number, sender, client
        )
        return connection

    def disconnect(self, connection: Connection) -> None:
        del self._connections[connection.number]
        self._waiting.discard(connection)
        connection.unanswered.clear()
        for route in list(connection.routes.values()):
            _send_unwatch(route)
            self._forget(route)

    def submit(self, connection: Connection, command: Command) -> None:
        """The command is answered through the connection's client, unless this raises `Refusal`."""
        command_id, table_id = command.id, command.table_id
        if connection.unanswered and self._is_repeat(connection, command):
            return  # one answer serves both
        route = connection.routes.get(table_id) or self._new_route(connection, table_id)
        if route.link is not None and route.link.full:
            self._forget_if_idle(route)
            raise Refusal(Reason.OVERLOADED, "The table's host is behind.")
        action = command.WhichOneof("action")
        if action in ("watch", "unwatch"):
            route.watching = action == "watch"
        connection.unanswered[command_id] = (command, route, monotonic(), action == "act")
        self._waiting.add(connection)
        _send(route, command)

    def _is_repeat(self, connection: Connection, command: Command) -> bool:
        """Of a command that awaits its answer. Raises `Refusal` if it can't wait beside them."""
        if (earlier := connection.unanswered.get(command.id)) is not None:
            if earlier[0] == command:
                return True
            raise Refusal(
                Reason.KEY_REUSED, "This id is that of another command, not yet answered."
            )
        if len(connection.unanswered) >= (limit := self._settings.max_unanswered_commands):
            problem = "Too many of your commands await their answers."
            raise over_limit("max_unanswered_commands", Reason.OVERLOADED, problem, limit)
        return False

    def _new_route(self, connection: Connection, table_id: str) -> _Route:
        link = self._link_to(self._hosts.address_of(table_id))
        if len(connection.routes) >= (limit := self._settings.max_tables_per_stream):
            problem = f"A stream serves at most {limit} tables."
            raise over_limit("max_tables_per_stream", Reason.LIMIT_REACHED, problem, limit)
        route = _Route(connection, table_id, shard_of(table_id), game_of(table_id), link)
        connection.routes[table_id] = route
        link.routes.add(route)
        return route

    def _link_to(self, address: str) -> _Link:
        if address not in self._links:
            link = _Link(
                self._service,
                address,
                self._load,
                self._before_batch,
                self._deliver,
                self._link_broken,
            )
            self._links[address] = link
            self._service.spawn(link.run(reconnect=self._is_front_door(link)))
        return self._links[address]

    def _load(self) -> float:
        """That of all links together, or each further host would make every link's batches thin.

        It is a power of two, since gateways whose windows differ only a little never end together.
        """
        routes = sum(len(link.routes) for link in self._links.values())
        return 2.0 ** round(math.log2(routes / BUSY_ROUTES)) if routes else 0

    def _before_batch(self) -> None:
        self.read_clients()

    def _is_front_door(self, link: _Link) -> bool:
        return link.address in self._hosts.front_doors.values()

    def _deliver(self, link: _Link, response: LinkResponse) -> None:
        connections, frame, now_s = self._connections, b"", monotonic()
        frames = zip(response.connections, response.frames, response.command_ids, strict=True)
        for number, sent, command_id in frames:
            frame = sent or frame
            if (connection := connections.get(number)) is not None:
                try:
                    if command_id and (asked_s := self._answered(connection, command_id, now_s)):
                        link.lateness.note_answer(asked_s, now_s)
                    connection.client.send(frame)
                except Exception:
                    connection.client.fail()
        for parting in response.partings:
            parted = filter(None, map(connections.get, parting.connections))
            routes = filter(
                None, (connection.routes.get(parting.table_id) for connection in parted)
            )
            self._for_each(routes, partial(self._part, link, parting))

    def _for_each(self, routes: Iterable[_Route], work: Callable[[_Route], None]) -> None:
        """A fault ends that route's stream, and not the task that serves every client."""
        for route in list(routes):
            if route.connection.number in self._connections:
                try:
                    work(route)
                except Exception:
                    route.connection.client.fail()

    def _part(self, link: _Link, parting: Parting, route: _Route) -> None:
        if route.link is not link:
            return
        if parting.moved:
            self._hosts.learn(route.table_id, parting.owner)
            self._leave_host(route)  # a later watch may have been accepted there
        else:
            route.watching = False
            self._forget_if_idle(route)

    def _answered(self, connection: Connection, command_id: str, now_s: float) -> float | None:
        """Returns when the command was asked, if it was still waiting."""
        if (question := connection.unanswered.pop(command_id, None)) is None:
            return None
        _, route, asked_s, is_move = question
        if not connection.unanswered:
            self._waiting.discard(connection)
        if is_move:
            self._move_seconds[route.game].observe(now_s - asked_s)
            if route.link is not None:
                route.link.lateness.note_move(now_s - asked_s, now_s)
        if not route.watching:
            self._forget_if_idle(route)
        return asked_s

    def _forget_if_idle(self, route: _Route) -> None:
        if not route.watching and not _unanswered(route):
            self._forget(route)

    def _forget(self, route: _Route) -> None:
        del route.connection.routes[route.table_id]
        (self._unlinked if route.link is None else route.link.routes).discard(route)

    def _link_broken(self, link: _Link) -> None:
        def lose_host(route: _Route) -> None:
            if self._hosts.address_of(route.table_id) == link.address:
                self._hosts.learn(route.table_id, "")
            self._unlink_route(route)

        self._for_each(link.routes, lose_host)
        if not self._is_front_door(link):
            del self._links[link.address]

    def _follow_shards(self, held: ShardsHeld) -> None:
        """Leave a host that has lost its shards without knowing, as a frozen one has."""
        game, shards = held.game, set(held.shards)
        others = [
            link for link in self._links.values() if held.host not in (link.address, link.host)
        ]
        if len(others) == len(self._links):
            self._link_to(held.host)  # its clocks stand until some gateway is linked
        for link in others:
            misrouted = [r for r in link.routes if r.shard in shards and r.game == game]
            self._for_each(misrouted, self._leave_host)
            if misrouted:
                link.hang_up_if_silent()

    def _leave_host(self, route: _Route) -> None:
        _send_unwatch(route)
        self._unlink_route(route)

    def _unlink_route(self, route: _Route) -> None:
        if route.link is not None:
            route.link.routes.discard(route)
        route.link = None
        self._unlinked.add(route)
        self._has_unlinked.set()

    async def _find_hosts(self) -> None:
        while True:
            await self._has_unlinked.wait()
            delay_s = RETRY_EVERY_S + len(self._unlinked) * RETRY_PER_ROUTE_S
            await asyncio.sleep(delay_s * random.uniform(0.5, 1.5))
            # So that a host which is busy with them all has one table after another playing again.
            unlinked, self._unlinked = sorted(self._unlinked, key=attrgetter("table_id")), set()
            self._has_unlinked.clear()
            self._for_each(unlinked, self._reattach)

    def _reattach(self, route: _Route) -> None:
        link = self._link_to(self._hosts.address_of(route.table_id))
        if link.failing:
            self._unlink_route(route)
            return
        route.link = link
        link.routes.add(route)
        commands = _unanswered(route)
        if route.watching and not any(command.HasField("watch") for command in commands):
            commands.insert(0, Command(table_id=route.table_id, watch=Command.Watch()))
        for command in commands:
            _send(route, command)

    async def _expire_commands(self) -> None:
        while True:
            await asyncio.sleep(EXPIRY_EVERY_S)
            now_s = monotonic()
            for connection in list(self._waiting):
                try:
                    self._expire(connection, now_s)
                except Exception:
                    connection.client.fail()

    def _expire(self, connection: Connection, now_s: float) -> None:
        since_s = now_s - ANSWER_WITHIN_S
        for command_id, (_, route, asked_s, _) in list(connection.unanswered.items()):
            # Resends of what still waits at a busy host would fill it, and it would never catch up.
            if route.link is not None and route.link.lateness.is_working_towards(asked_s, since_s):
                continue
            if asked_s < since_s and connection.number in self._connections:
                self._answered(connection, command_id, now_s)
                silence = "The table is not answering; send the command again."
                connection.client.refuse(command_id, Refusal(Reason.UNAVAILABLE, silence))


def _send(route: _Route, command: Command) -> None:
    if route.link is not None:
        route.link.send(route.connection.sender, command)


def _send_unwatch(route: _Route) -> None:
    _send(route, Command(table_id=route.table_id, unwatch=Command.Unwatch()))


def _unanswered(route: _Route) -> list[Command]:
    return [command for command, own, _, _ in route.connection.unanswered.values() if own is route]

"""Connects clients to their tables' hosts, and keeps them connected as hosts come and go."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Protocol

from cardroom_gateway.links import HostLink
from cardroom_gateway.settings import GatewaySettings
from cardroom_proto.internal.v1.table_host_pb2 import Delivery, LinkCommand
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.play_pb2 import Command
from cardroom_runtime.service import Service
from cardroom_runtime.table_hosts import TableHosts

RETRY_EVERY_S = 0.1
ANSWER_WITHIN_S = 5.0
EXPIRY_EVERY_S = 0.5


class Receiver(Protocol):
    def send(self, frame: bytes) -> None: ...
    def refuse(self, command_id: str, refusal: Refusal) -> None: ...


@dataclass(eq=False, slots=True)
class Line:
    """One client's side of the switchboard."""

    number: int
    player_id: str
    client: Receiver
    routes: dict[str, "_Route"] = field(default_factory=dict)  # by table
    unanswered: dict[str, tuple[Command, float]] = field(default_factory=dict)  # with its expiry


@dataclass(eq=False, slots=True)
class _Route:
    line: Line
    table_id: str
    link: HostLink | None  # None while the table's host is being looked for
    watching: bool = False


class Switchboard:
    def __init__(self, service: Service, settings: GatewaySettings, hosts: TableHosts) -> None:
        self._service = service
        self._settings = settings
        self._hosts = hosts
        self._lines: dict[int, Line] = {}
        self._next_number = 0
        self._links: dict[str, HostLink] = {}
        self._routes: dict[HostLink, set[_Route]] = {}
        self._adrift: set[_Route] = set()
        self._has_adrift = asyncio.Event()
        self._waiting: set[Line] = set()
        self._finder = service.spawn(self._find_hosts())
        service.spawn(self._expire_commands())

    async def link_when(self, admitting: asyncio.Event) -> None:
        """Hosts stop their clocks while no gateway is linked, so link once clients can come."""
        await admitting.wait()
        for address in self._hosts.front_doors.values():
            self._link_to(address)

    def unlink(self) -> None:
        """Send nothing more, so that hosts see these clients as cut off rather than as leaving."""
        for routes in self._routes.values():
            for route in list(routes):
                self._set_adrift(route)
        self._finder.cancel()

    def connect(self, player_id: str, client: Receiver) -> Line:
        self._next_number += 1
        line = self._lines[self._next_number] = Line(self._next_number, player_id, client)
        return line

    def disconnect(self, line: Line) -> None:
        del self._lines[line.number]
        self._waiting.discard(line)
        for route in list(line.routes.values()):
            self._send(route, Command(table_id=route.table_id, unwatch=Command.Unwatch()))
            self._forget(route)

    def submit(self, line: Line, command: Command) -> None:
        """The command is answered through the line's client, unless this raises `Refusal`."""
        if (earlier := line.unanswered.get(command.id)) is not None:
            if earlier[0] == command:
                return  # one answer serves both
            raise Refusal("KEY_REUSED", "This id is that of another command, not yet answered.")
        if len(line.unanswered) >= self._settings.max_unanswered_commands:
            raise Refusal("OVERLOADED", "Too many of your commands await their answers.")
        route = line.routes.get(command.table_id) or self._new_route(line, command.table_id)
        if route.link is not None and route.link.full:
            self._forget_if_idle(route)
            raise Refusal("OVERLOADED", "The table's host is behind.")
        if command.HasField("watch") or command.HasField("unwatch"):
            route.watching = command.HasField("watch")
        line.unanswered[command.id] = (command, time.monotonic() + ANSWER_WITHIN_S)
        self._waiting.add(line)
        self._send(route, command)

    def _new_route(self, line: Line, table_id: str) -> _Route:
        link = self._link_to(self._hosts.address_of(table_id))
        if len(line.routes) >= (limit := self._settings.max_tables_per_stream):
            raise Refusal("LIMIT_REACHED", f"A stream serves at most {limit} tables.", limit=limit)
        route = line.routes[table_id] = _Route(line, table_id, link)
        self._routes[link].add(route)
        return route

    def _send(self, route: _Route, command: Command) -> None:
        line = route.line
        entry = LinkCommand(connection=line.number, player_id=line.player_id, command=command)
        if route.link is not None:
            route.link.send(entry)

    def _link_to(self, address: str) -> HostLink:
        if address not in self._links:
            link = HostLink(self._service, address, self._deliver, self._link_broken)
            self._links[address], self._routes[link] = link, set()
            self._service.spawn(link.run(reconnect=self._is_front_door(link)))
        return self._links[address]

    def _is_front_door(self, link: HostLink) -> bool:
        return link.address in self._hosts.front_doors.values()

    def _deliver(self, link: HostLink, delivery: Delivery) -> None:
        frame, command_id = delivery.frame, delivery.command_id
        table_id = delivery.moved_table_id or delivery.ended_table_id
        for number in delivery.connections:
            if (line := self._lines.get(number)) is None:
                continue
            if command_id:
                self._answered(line, command_id)
            if table_id and (route := line.routes.get(table_id)) and route.link is link:
                if delivery.moved_table_id:
                    self._hosts.learn(table_id, delivery.owner)
                    self._set_adrift(route)
                else:
                    route.watching = False
                    self._forget_if_idle(route)
            if frame:
                line.client.send(frame)

    def _answered(self, line: Line, command_id: str) -> None:
        if (entry := line.unanswered.pop(command_id, None)) is not None:
            if not line.unanswered:
                self._waiting.discard(line)
            if (route := line.routes.get(entry[0].table_id)) is not None:
                self._forget_if_idle(route)

    def _forget_if_idle(self, route: _Route) -> None:
        if not route.watching and not _unanswered(route):
            self._forget(route)

    def _forget(self, route: _Route) -> None:
        del route.line.routes[route.table_id]
        (self._adrift if route.link is None else self._routes[route.link]).discard(route)

    def _link_broken(self, link: HostLink) -> None:
        for route in list(self._routes[link]):
            self._hosts.learn(route.table_id, "")
            self._set_adrift(route)
        if not self._is_front_door(link):
            del self._links[link.address], self._routes[link]

    def _set_adrift(self, route: _Route) -> None:
        if route.link is not None:
            self._routes[route.link].discard(route)
        route.link = None
        self._adrift.add(route)
        self._has_adrift.set()

    async def _find_hosts(self) -> None:
        while True:
            await self._has_adrift.wait()
            await asyncio.sleep(RETRY_EVERY_S)
            adrift, self._adrift = self._adrift, set()
            self._has_adrift.clear()
            for route in adrift:
                self._reattach(route)

    def _reattach(self, route: _Route) -> None:
        link = self._link_to(self._hosts.address_of(route.table_id))
        if link.failing:
            self._set_adrift(route)
            return
        route.link = link
        self._routes[link].add(route)
        commands = _unanswered(route)
        if route.watching and not any(command.HasField("watch") for command in commands):
            commands.insert(0, Command(table_id=route.table_id, watch=Command.Watch()))
        for command in commands:
            self._send(route, command)

    async def _expire_commands(self) -> None:
        silence = Refusal("UNAVAILABLE", "The table is not answering; send the command again.")
        while True:
            await asyncio.sleep(EXPIRY_EVERY_S)
            now_s = time.monotonic()
            for line in list(self._waiting):
                for command_id, (_, expires_s) in list(line.unanswered.items()):
                    if expires_s < now_s and line.number in self._lines:
                        self._answered(line, command_id)
                        line.client.refuse(command_id, silence)


def _unanswered(route: _Route) -> list[Command]:
    commands = (command for command, _ in route.line.unanswered.values())
    return [command for command in commands if command.table_id == route.table_id]

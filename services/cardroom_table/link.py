"""One gateway's stream, from the host's side."""

import asyncio
from typing import NamedTuple

from cardroom_proto.internal.v1.table_host_pb2 import Delivery, LinkResponse
from cardroom_runtime.rpc_server import Context

BACKLOG_BOUND = 200_000
DELIVERIES_A_MESSAGE = 2_000


class Link:
    def __init__(self) -> None:
        self._backlog: list[Delivery] = []
        self._has_backlog = asyncio.Event()
        self.overflowed = asyncio.Event()

    def send(self, delivery: Delivery) -> None:
        if len(self._backlog) >= BACKLOG_BOUND:
            self.overflowed.set()  # the link is closed, and the gateway then asks for snapshots
        elif not self.overflowed.is_set():
            self._backlog.append(delivery)
            self._has_backlog.set()

    async def write_to(self, context: Context) -> None:
        """The first message may be empty: it tells the gateway that the link is up."""
        while True:
            batch = self._backlog[:DELIVERIES_A_MESSAGE]
            del self._backlog[:DELIVERIES_A_MESSAGE]
            if not self._backlog:
                self._has_backlog.clear()
            await context.write(LinkResponse(deliveries=batch).SerializeToString())
            await self._has_backlog.wait()


class Client(NamedTuple):
    """One stream of one player, at one gateway."""

    link: Link
    connection: int
    player_id: str

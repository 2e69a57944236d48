"""How a service sends a frame to single players, through only the gateways that hold them.

News may be lost, so whatever it says must also be there to read. Where some may have been lost,
gateways send `CatchUp` to their clients, who then read again.
"""

import asyncio
from collections import deque
from collections.abc import Iterable

from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.play_pb2 import ServerFrame
from cardroom_runtime.feeds.follower import Process

LOSS_SUBJECT = "cardroom.news_lost"
# In place of a player's id: every player of the ordinary realm.
EVERYONE = "everyone"

WAITING_BOUND = 50_000
BATCH_BOUND = 500
RETRY_S = 0.5


def news_subject(player_id: str) -> str:
    return f"cardroom.news.{player_id}"


class PlayerNews:
    """Make one in a process. Call it on the event loop, after the commit that the news is of."""

    def __init__(self, service: Process) -> None:
        self._bus = service.bus
        self._waiting: deque[tuple[str, bytes]] = deque()
        self._has_lost = True  # the process before this one may have died just after a commit
        self._has_work = asyncio.Event()
        service.spawn(self._run())

    def send(self, player_ids: Iterable[str], frame: ServerFrame) -> None:
        """To every device that these players have connected, in order. It never waits or raises."""
        data = frame.SerializeToString()
        self._waiting.extend((news_subject(player_id), data) for player_id in player_ids)
        if len(self._waiting) > WAITING_BOUND:
            self._lose_all()
        self._has_work.set()

    def _lose_all(self) -> None:
        self._waiting.clear()
        self._has_lost = True

    async def _run(self) -> None:
        await self._bus.wait_until_connected()
        while True:
            self._has_work.clear()
            while self._waiting or self._has_lost:
                try:
                    await self._publish_batch()
                except Refusal:
                    self._lose_all()
                    await asyncio.sleep(RETRY_S)
            await self._has_work.wait()

    async def _publish_batch(self) -> None:
        batch = [self._waiting.popleft() for _ in range(min(len(self._waiting), BATCH_BOUND))]
        if self._has_lost:
            self._has_lost = False
            batch.append((LOSS_SUBJECT, b""))
        async with self._bus.confirmed() as nats:
            for subject, data in batch:
                await nats.publish(subject, data)

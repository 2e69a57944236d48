"""The gateway's own metrics."""

from collections.abc import Iterator
from dataclasses import dataclass

from prometheus_client import REGISTRY, Counter, Gauge
from prometheus_client.core import CounterMetricFamily
from prometheus_client.registry import Collector

CONNECTIONS = Gauge(
    "cardroom_gateway_connections", "Open play streams and HTTP sockets.", ["transport"]
)
STREAMS = Gauge("cardroom_gateway_streams", "Open play streams.")
PLAYERS = Gauge("cardroom_gateway_players", "Players who have a play stream open.")
GOODBYES = Counter("cardroom_gateway_goodbyes", "Streams that the gateway closed.", ["reason"])
LIMIT_REFUSALS = Counter(
    "cardroom_gateway_limit_refusals", "Refusals for passing a limit, by its setting.", ["limit"]
)


@dataclass(slots=True)
class FrameCounts:
    """Plain integers, since a `Counter` takes a lock for each frame."""

    received: int = 0
    sent: int = 0


WEBSOCKET_FRAMES = FrameCounts()
GRPC_FRAMES = FrameCounts()


class _Frames(Collector):
    def collect(self) -> Iterator[CounterMetricFamily]:
        family = CounterMetricFamily(
            "cardroom_gateway_frames", "Frames on play streams.", labels=["transport", "direction"]
        )
        for transport, counts in (("websocket", WEBSOCKET_FRAMES), ("grpc", GRPC_FRAMES)):
            family.add_metric([transport, "received"], counts.received)
            family.add_metric([transport, "sent"], counts.sent)
        yield family


REGISTRY.register(_Frames())

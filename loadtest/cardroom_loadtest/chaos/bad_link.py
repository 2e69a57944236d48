"""A network device that loses or delays the packets routed to it, and hands the rest back.

Linux's own netem does the same, but many kernels for virtual machines are built without it.
"""

import fcntl
import heapq
import os
import random
import select
import socket
import struct
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

# From linux/if_tun.h.
_TUNSETIFF = 0x4004_54CA
_IFF_TUN, _IFF_NO_PI = 0x0001, 0x1000

_LONGEST_PACKET_BYTES = 65_535
_SOURCE, _DESTINATION = slice(12, 16), slice(16, 20)  # in an IPv4 header
_CHECK_FOR_CLOSE_S = 0.2

Paths = Collection[tuple[str, str]]  # each from one IP address to another


@dataclass(frozen=True, slots=True)
class Impairment:
    lost_share: float = 0
    delay_s: float = 0
    jitter_s: float = 0  # up to this much more, so packets overtake each other


class BadLink:
    """A TUN device in the calling thread's namespace."""

    def __init__(self, name: str) -> None:
        self._device = os.open("/dev/net/tun", os.O_RDWR)
        request = struct.pack("16sH22x", name.encode(), _IFF_TUN | _IFF_NO_PI)
        fcntl.ioctl(self._device, _TUNSETIFF, request)
        self._impairments: list[tuple[Paths, Impairment]] = []
        self._held: list[tuple[float, bytes]] = []  # a heap, by when each packet is due
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._carry, daemon=True)
        self._thread.start()

    @contextmanager
    def impairing(self, paths: Paths, impairment: Impairment) -> Iterator[None]:
        self._impairments.append(entry := (frozenset(paths), impairment))
        try:
            yield
        finally:
            self._impairments.remove(entry)

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        os.close(self._device)

    def _carry(self) -> None:
        held, arrivals = self._held, select.poll()
        arrivals.register(self._device, select.POLLIN)
        while not self._closing.is_set():
            wait_s = held[0][0] - time.monotonic() if held else _CHECK_FOR_CLOSE_S
            if wait_s <= 0:
                os.write(self._device, heapq.heappop(held)[1])
            elif arrivals.poll(wait_s * 1000):
                self._hold(os.read(self._device, _LONGEST_PACKET_BYTES))

    def _hold(self, packet: bytes) -> None:
        path = (socket.inet_ntoa(packet[_SOURCE]), socket.inet_ntoa(packet[_DESTINATION]))
        due_s = time.monotonic()
        for paths, impairment in self._impairments.copy():
            if path in paths:
                if random.random() < impairment.lost_share:
                    return
                due_s += impairment.delay_s + random.uniform(0, impairment.jitter_s)
        heapq.heappush(self._held, (due_s, packet))

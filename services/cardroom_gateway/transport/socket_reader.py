"""Reads a busy gateway's WebSockets in rounds, since waking for a frame costs more than the frame.

The event loop would wake for each one, only for its command to wait for the link's next batch. So
the sockets have a selector of their own, which a busy gateway looks at on a timer. A link also
starts a round just before its batch leaves, so no command misses a batch that it was in time for.
"""

import asyncio
import os
import selectors

import structlog

READ_EVERY_S = 0.012
BUSY_SOCKETS = 1_000  # with fewer, each frame is read as it comes

log = structlog.get_logger()


class SocketReader:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._selector = selectors.DefaultSelector()
        self._numbers: dict[asyncio.Transport, int] = {}  # their file descriptors
        self._timer: asyncio.TimerHandle | None = None  # None while the loop watches the selector
        self._loop.add_reader(self._selector, self.read)

    def add(self, transport: asyncio.Transport, protocol: asyncio.BufferedProtocol) -> None:
        """Take over reading from the event loop, unless it has TLS to decrypt."""
        if transport.get_extra_info("sslcontext") is None and not transport.is_closing():
            transport.pause_reading()
            number = self._numbers[transport] = transport.get_extra_info("socket").fileno()
            self._selector.register(number, selectors.EVENT_READ, (transport, protocol))

    def remove(self, transport: asyncio.Transport) -> None:
        """Call it when the connection is lost, before its number can be another's."""
        if (number := self._numbers.pop(transport, None)) is not None:
            self._selector.unregister(number)

    def read(self) -> None:
        """One round: a read from each socket that has anything."""
        for key, _ in self._selector.select(0):
            transport, protocol = key.data
            if transport.is_closing():
                self.remove(transport)
            elif not _read_once(key.fd, transport, protocol):
                self.remove(transport)
                transport.resume_reading()  # the loop then finds the end, and closes it as usual
        self._plan_next_round()

    def _plan_next_round(self) -> None:
        """Busy or not goes by the sockets' number, as Linux walks them all at each `add_reader`."""
        is_busy = len(self._numbers) >= BUSY_SOCKETS
        if self._timer is not None:
            self._timer.cancel()
            if not is_busy:
                self._loop.add_reader(self._selector, self.read)
        elif is_busy:
            self._loop.remove_reader(self._selector)
        self._timer = self._loop.call_later(READ_EVERY_S, self.read) if is_busy else None


def _read_once(
    number: int, transport: asyncio.Transport, protocol: asyncio.BufferedProtocol
) -> bool:
    """False if the socket has ended or failed."""
    try:
        size = os.readv(number, [protocol.get_buffer(-1)])
    except OSError:
        return False
    if size:
        try:
            protocol.buffer_updated(size)
        except Exception:  # one client's fault must not end the round
            log.exception("stream_failed")
            transport.abort()
    return size > 0

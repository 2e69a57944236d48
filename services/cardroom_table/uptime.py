"""Whether clients can reach this host and it can reach its database."""

import asyncio
import time

from cardroom_table.link import Link

# A host that hasn't reached its database for this long counts as having been down.
STALL_S = 2.0


class Uptime:
    """Counts changes, so that each table can notice them in its own time.

    Telling thousands of tables at one go would itself stall the host.
    """

    def __init__(self) -> None:
        self.changes = 0
        self.recoveries = 0
        self.changed = asyncio.Event()
        self._links: set[Link] = set()
        self._renewed_s = 0.0

    @property
    def reachable(self) -> bool:
        return bool(self._links)

    @property
    def stalled(self) -> bool:
        return time.monotonic() - self._renewed_s > STALL_S

    def leases_renewed(self, asked_s: float) -> None:
        if self.stalled:
            self._note(recovered=True)
        self._renewed_s = asked_s

    def link_opened(self, link: Link) -> None:
        if not self._links:
            self._note(recovered=True)
        self._links.add(link)

    def link_closed(self, link: Link) -> None:
        self._links.discard(link)
        self._note(recovered=False)

    def is_open(self, link: Link) -> bool:
        return link in self._links

    def _note(self, *, recovered: bool) -> None:
        self.changes += 1
        self.recoveries += recovered
        self.changed.set()

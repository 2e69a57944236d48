"""Who is online in the whole room. Each gateway tells the others of changes to its own roster.

Nothing is stored. A roster that falls silent is forgotten, which clears a dead gateway's players.
A gateway that has missed a change asks the roster's owner, who announces everybody in a new one.
"""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from cardroom_proto.internal.v1.roster_pb2 import RosterChange

CHANGES_SUBJECT = "cardroom.roster.changes"
REQUESTS_SUBJECT = "cardroom.roster.requests"  # each is the id of a roster to start over

# Time is counted in the process's ticks, four to a second, so that our own stall isn't taken for
# another gateway's silence.
HEARTBEAT_TICKS = 4
SILENCE_TICKS = 16
IDS_A_MESSAGE = 5_000  # far within the megabyte that NATS carries


@dataclass(slots=True)
class _Roster:
    id: str
    player_ids: set[str] = field(default_factory=set)
    number: int = 0  # of its last change
    silent_ticks: int = 0
    has_gap: bool = False


class Rosters:
    def __init__(
        self, publish: Callable[[str, bytes], None], on_change: Callable[[Iterable[str]], None]
    ) -> None:
        """`on_change` is given players who may have come online or gone offline."""
        self._publish = publish
        self._on_change = on_change
        self._id_prefix = secrets.token_hex(8)
        self._own = self._new_roster(set())
        self._unannounced: set[str] = set()
        self._others: dict[str, _Roster] = {}

    def is_online(self, player_id: str) -> bool:
        rosters = (self._own, *self._others.values())
        return any(player_id in roster.player_ids for roster in rosters)

    def set_online_here(self, player_id: str, online: bool) -> None:
        if online != (player_id in self._own.player_ids):
            self._own.player_ids ^= {player_id}
            self._unannounced.add(player_id)
            self._on_change([player_id])

    def hear_change(self, data: bytes) -> None:
        change = RosterChange.FromString(data)
        if change.roster_id.startswith(self._id_prefix):  # NATS sends us our own too
            return
        roster = self._others.setdefault(change.roster_id, _Roster(change.roster_id))
        roster.has_gap |= change.number != roster.number + 1
        roster.number, roster.silent_ticks = change.number, 0
        roster.player_ids.update(change.added_ids)
        roster.player_ids.difference_update(change.removed_ids)
        self._on_change([*change.added_ids, *change.removed_ids])
        if roster.has_gap:
            self._publish(REQUESTS_SUBJECT, roster.id.encode())
        elif change.replaced_id in self._others:
            self._drop(change.replaced_id)

    def hear_request(self, data: bytes) -> None:
        old = self._own
        if data.decode() == old.id:  # otherwise it is another's, or has been answered
            self._own = self._new_roster(old.player_ids)
            self._unannounced = set(old.player_ids)
            self._announce()
            self._send([], replaced_id=old.id)

    def tick(self) -> None:
        own = self._own
        own.silent_ticks += 1
        if self._unannounced:
            self._announce()
        elif own.player_ids and own.silent_ticks >= HEARTBEAT_TICKS:
            self._send([])
        for roster in list(self._others.values()):
            roster.silent_ticks += 1
            if roster.silent_ticks >= SILENCE_TICKS:
                self._drop(roster.id)

    def _drop(self, roster_id: str) -> None:
        self._on_change(self._others.pop(roster_id).player_ids)

    def _new_roster(self, player_ids: set[str]) -> _Roster:
        return _Roster(self._id_prefix + secrets.token_hex(4), player_ids)

    def _announce(self) -> None:
        changed, self._unannounced = list(self._unannounced), set()
        for start in range(0, len(changed), IDS_A_MESSAGE):
            self._send(changed[start : start + IDS_A_MESSAGE])

    def _send(self, changed: list[str], replaced_id: str = "") -> None:
        own = self._own
        own.number, own.silent_ticks = own.number + 1, 0
        change = RosterChange(
            roster_id=own.id,
            number=own.number,
            added_ids=[each for each in changed if each in own.player_ids],
            removed_ids=[each for each in changed if each not in own.player_ids],
            replaced_id=replaced_id,
        )
        self._publish(CHANGES_SUBJECT, change.SerializeToString())

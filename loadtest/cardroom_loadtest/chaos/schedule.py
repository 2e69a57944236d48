"""Which fault strikes what, and when. The same arguments always give the same schedule."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import cycle
from typing import TypeVar

from cardroom_room.topology import GATEWAY, table_service
from cardroom_supervisor.layout import NATS
from cardroom_supervisor.servers.postgresql import POSTGRESQL

T = TypeVar("T")

SQLITE = "sqlite"  # among the services, it stands for the database files


class Kind(StrEnum):
    KILL = "kill"  # kill -9, and start it again later
    RESTART = "restart"  # ask it to stop, and start it again later
    FREEZE = "freeze"  # SIGSTOP, and SIGCONT later
    CUT = "cut"  # break every connection to it, and take no new one for a while
    LOSE_REPLIES = "lose_replies"  # it hears requests and acts, but no reply arrives; then as CUT
    DELAY = "delay"  # all that it is sent, and all that it answers, comes late
    STALL = "stall"  # nothing passes, nobody is told, and then it all arrives at once
    LOCK = "lock"  # a SQLite file takes no writes
    # Across a network, between it and its peers:
    PARTITION = "partition"  # no packet passes
    DROP_INBOUND = "drop_inbound"  # its packets arrive, but theirs don't
    DROP_OUTBOUND = "drop_outbound"  # the reverse
    LOSE_PACKETS = "lose_packets"  # some don't arrive
    FAILOVER = "failover"  # the primary database is cut off and killed, and its standby promoted


PARTITIONS = (Kind.PARTITION, Kind.DROP_INBOUND, Kind.DROP_OUTBOUND)

_PROCESS_KINDS = (
    *(Kind.KILL, Kind.KILL, Kind.KILL, Kind.RESTART, Kind.FREEZE),
    *(Kind.CUT, Kind.LOSE_REPLIES, Kind.DELAY, Kind.STALL),
)
_NETWORK_KINDS = (
    *(Kind.KILL, Kind.KILL, Kind.RESTART, Kind.FREEZE),
    *(Kind.PARTITION, *PARTITIONS, Kind.LOSE_PACKETS, Kind.DELAY),
)
_FAILOVER_EVERY = 4  # of the faults that strike PostgreSQL, starting with the first
# Some may outlast a lease, a lock's timeout and a call's deadline.
_LONGEST_S = {
    Kind.KILL: 2.0,
    Kind.RESTART: 1.0,
    Kind.FREEZE: 7.0,
    Kind.CUT: 3.0,
    Kind.LOSE_REPLIES: 3.0,
    Kind.DELAY: 3.0,
    Kind.STALL: 7.0,
    Kind.LOCK: 6.0,
    **dict.fromkeys(PARTITIONS, 10.0),
    Kind.LOSE_PACKETS: 5.0,
    Kind.FAILOVER: 4.0,
}


@dataclass(frozen=True, slots=True)
class Fault:
    kind: Kind
    target: str  # a process's name, or a SQLite file's
    lasts_s: float = 0.0
    at_s: float = 0.0
    peers: tuple[str, ...] = ()  # across a network, the processes at the other end

    def __str__(self) -> str:
        peers = f" (peers: {' '.join(self.peers)})" if self.peers else ""
        return f"{self.kind} {self.target}, {self.lasts_s:.1f} s{peers}"


def draw_schedule(
    seed: int,
    targets: Mapping[str, Sequence[str]],
    seconds: float,
    count: int,
    *,
    across_network: bool = False,
) -> list[Fault]:
    """`targets` has each service's replicas. Every service is struck before any is struck again.

    Each fault starts at a random moment in its equal share of the time, so they may overlap.
    """
    rng = random.Random(seed)
    services = _shuffled_cycle(sorted(targets), rng)
    kinds = _shuffled_cycle(_NETWORK_KINDS if across_network else _PROCESS_KINDS, rng)
    database_turns = cycle(range(_FAILOVER_EVERY))
    faults = []
    for number in range(count):
        service = next(services)
        if service == SQLITE:
            kind = Kind.LOCK
        elif across_network and service == POSTGRESQL and next(database_turns) == 0:
            kind = Kind.FAILOVER
        else:
            kind = next(kinds)
        target = rng.choice(sorted(targets[service]))
        at_s = (number + rng.random()) * seconds / count
        lasts_s = rng.uniform(0, _LONGEST_S[kind])
        has_peers = across_network and kind not in (Kind.KILL, Kind.RESTART, Kind.FREEZE)
        peers = _draw_peers(service, targets, rng) if has_peers else []
        faults.append(Fault(kind, target, lasts_s, at_s, tuple(sorted(set(peers) - {target}))))
    return faults


def _draw_peers(
    service: str, targets: Mapping[str, Sequence[str]], rng: random.Random
) -> Sequence[str]:
    """Every process, a random half of them, or all those of one role that `service` talks to."""
    everyone = sorted(name for names in targets.values() for name in names)
    hosts = [name for name in everyone if name.startswith(table_service(""))]
    if service == GATEWAY:
        roles = [hosts, targets[NATS]]
    elif service in (NATS, POSTGRESQL):
        roles = [hosts, targets[service]]
    else:
        roles = [targets[GATEWAY], targets[NATS], targets[POSTGRESQL]]
    return rng.choice([everyone, rng.sample(everyone, len(everyone) // 2), *roles])


def _shuffled_cycle(cards: Sequence[T], rng: random.Random) -> Iterator[T]:
    while True:
        yield from rng.sample(cards, len(cards))

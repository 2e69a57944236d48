"""Which host may write to which shard. Time is the database's, and every takeover raises the epoch.

Safety rests on the epoch alone: a commit locks its lease rows and writes only where the epoch is
still its own. The time only says when another host may take over.

The database's clock may be set. So a lease that ends too far ahead counts as run out, and a host
whose own lease looks wrong takes nobody else's until they have had time to renew.

On SQLite a host has nobody to take over from it, so while it holds every shard it only checks that
it still does, and lets the times run out. A host that is started in its place then need not wait.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import sqlalchemy as sa

from cardroom_room.tables.ids import SHARDS
from cardroom_runtime.sql.bulk import Statement, write_rows
from cardroom_runtime.sql.database import database_now_ms
from cardroom_table.store.schema import hosts, leases, maintenance

LEASE_MS = 3_000
# How far a host's last renewal may seem to lie in the past, or the future, before time is doubted.
LATE_MS, EARLY_MS = 2_000, 1_000

# Every commit runs this, so it is one statement and one row for any set of shards.
_IN_MASK = sa.bindparam("mask", type_=sa.BigInteger).op(">>")(leases.c.shard).op("&")(1) == 1
_LOCKED = sa.select(leases.c.epoch).where(_IN_MASK).with_for_update().subquery()
_SUM_OF_EPOCHS = Statement(sa.select(sa.func.sum(_LOCKED.c.epoch)))

_EXTEND = Statement(
    leases.update()
    .where(leases.c.owner == sa.bindparam("host"))
    .values(expires_at_ms=sa.bindparam("until_ms"))
)
_OWN_END = Statement(
    sa.select(hosts.c.expires_at_ms).where(hosts.c.address == sa.bindparam("host"))
)
_LEASES, _HOSTS, _NOTICE = (Statement(sa.select(table)) for table in (leases, hosts, maintenance))


@dataclass(frozen=True, slots=True)
class Hosting:
    """Who holds what, at one instant."""

    owners: dict[int, str] = field(default_factory=dict)  # of the leases that have not run out
    hosts: list[str] = field(default_factory=list)  # the living
    draining: set[str] = field(default_factory=set)
    maintenance_notice: str | None = None

    @property
    def willing(self) -> list[str]:
        return [host for host in self.hosts if host not in self.draining]

    @property
    def unowned(self) -> list[int]:
        return [shard for shard in range(SHARDS) if shard not in self.owners]

    def shards_of(self, host: str) -> list[int]:
        return sorted(shard for shard, owner in self.owners.items() if owner == host)


@dataclass(frozen=True, slots=True)
class Renewal:
    lost: set[int]
    taken: dict[int, int]  # epochs by shard
    hosting: Hosting
    time_jumped: bool  # the clock was set, or this host or the database stood still


def still_holds(connection: sa.Connection, epochs: Mapping[int, int]) -> bool:
    """Lock these leases until the transaction ends. Epochs only rise, so their sum tells all."""
    mask = int.from_bytes(sum(1 << shard for shard in epochs).to_bytes(8), signed=True)
    found: int = _SUM_OF_EPOCHS.one(connection, mask=mask)[0]
    return found == sum(epochs.values())


def survey(connection: sa.Connection, address: str) -> tuple[Hosting, dict[int, int]]:
    """As the host at `address` sees it, with each shard's epoch."""
    timeless = address if connection.dialect.name == "sqlite" else None
    return _survey(connection, database_now_ms(connection), timeless)


def _survey(
    connection: sa.Connection, now_ms: int, timeless: str | None = None
) -> tuple[Hosting, dict[int, int]]:
    rows, host_rows = _LEASES.run(connection), _HOSTS.run(connection)
    running = range(now_ms, _latest_end_ms(connection))
    living = {host: drains for host, end, drains in host_rows if end in running or host == timeless}
    hosting = Hosting(
        owners={n: owner for n, _, owner, end in rows if end in running or owner == timeless},
        hosts=sorted(living),
        draining={host for host, drains in living.items() if drains},
        maintenance_notice=_NOTICE.one(connection)[0],
    )
    return hosting, {shard: epoch for shard, epoch, _, _ in rows}


def _latest_end_ms(connection: sa.Connection) -> int:
    """Read afresh, since others go on renewing however long this transaction takes."""
    return database_now_ms(connection) + 2 * LEASE_MS


def join(connection: sa.Connection, address: str) -> None:
    """Forget dead hosts, and that this one was drained before it restarted."""
    dead = hosts.c.expires_at_ms < database_now_ms(connection)
    connection.execute(hosts.delete().where(dead | (hosts.c.address == address)))


def renew(
    connection: sa.Connection,
    address: str,
    held: Mapping[int, int],
    share: Callable[[Hosting, str], list[int]],
    *,
    stopping: bool = False,
    patient: bool = False,
) -> Renewal:
    """Extend the leases held, and unless `patient` take its `share` of those that have run out.

    One in this host's own name is taken at once: another host has handed it over, or it is from
    before a restart or a failed commit. Its lock waits for such a commit to end, one way or the
    other, so what is loaded afterwards is the outcome.
    """
    now_ms = database_now_ms(connection)
    until_ms = now_ms + LEASE_MS
    own_ends = _OWN_END.run(connection, host=address)
    time_jumped = any(not -EARLY_MS <= until_ms - end_ms <= LATE_MS for (end_ms,) in own_ends)
    _EXTEND.run(connection, host=address, until_ms=until_ms)
    changing = ("expires_at_ms", "draining") if stopping else ("expires_at_ms",)
    write_rows(connection, hosts, [(address, until_ms, stopping)], changing)
    hosting, epochs = _survey(connection, now_ms)
    lost = {shard for shard, epoch in held.items() if epochs[shard] != epoch}
    wanted = [shard for shard in hosting.shards_of(address) if shard not in held]
    if not (stopping or patient or time_jumped):
        wanted += [shard for shard in share(hosting, address) if shard not in held]
    taken = _take(connection, address, wanted, now_ms) if wanted else {}
    hosting.owners.update(dict.fromkeys(taken, address))
    return Renewal(lost, taken, hosting, time_jumped)


def _take(
    connection: sa.Connection, address: str, wanted: list[int], now_ms: int
) -> dict[int, int]:
    is_running = leases.c.expires_at_ms.between(now_ms, _latest_end_ms(connection))
    free = connection.execute(
        sa.select(leases.c.shard, leases.c.epoch)
        .where(leases.c.shard.in_(wanted))
        .where(~is_running | (leases.c.owner == address))
        .with_for_update(skip_locked=True)
    )
    taken = {shard: epoch + 1 for shard, epoch in free}
    connection.execute(_assign(address, now_ms).where(leases.c.shard.in_(taken)))
    return taken


def hand_over(connection: sa.Connection, epochs: Mapping[int, int], successor: str) -> None:
    ours = sa.tuple_(leases.c.shard, leases.c.epoch).in_(list(epochs.items()))
    connection.execute(_assign(successor, database_now_ms(connection)).where(ours))


def _assign(owner: str, now_ms: int) -> sa.Update:
    until_ms = now_ms + LEASE_MS
    return leases.update().values(owner=owner, expires_at_ms=until_ms, epoch=leases.c.epoch + 1)


def give_up(connection: sa.Connection, address: str) -> None:
    _EXTEND.run(connection, host=address, until_ms=0)
    connection.execute(hosts.delete().where(hosts.c.address == address))


def set_draining(connection: sa.Connection, address: str, *, draining: bool) -> None:
    connection.execute(hosts.update().where(hosts.c.address == address).values(draining=draining))


def set_maintenance(connection: sa.Connection, notice: str | None) -> None:
    connection.execute(maintenance.update().values(notice=notice))

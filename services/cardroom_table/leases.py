"""Which host may write to which shard. Time is the database's, and every takeover raises the epoch.

Safety rests on the epoch alone: a commit locks its lease rows and writes only where the epoch is
still its own. The time only says when another host may take over.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import sqlalchemy as sa

from cardroom_runtime.database import database_now_ms
from cardroom_table.schema import leases

LEASE_MS = 3_000

_LOCK = (
    sa.select(leases.c.shard, leases.c.epoch)
    .where(leases.c.shard.in_(sa.bindparam("shards", expanding=True)))
    .order_by(leases.c.shard)
    .with_for_update()
)


@dataclass(frozen=True, slots=True)
class Renewal:
    lost: set[int]
    taken: dict[int, int]  # epochs by shard
    others: dict[int, str]  # the addresses of the other shards' owners


def lost_shards(connection: sa.Connection, epochs: Mapping[int, int]) -> set[int]:
    """Lock these leases until the transaction ends, and say which have passed to another host."""
    rows = connection.execute(_LOCK, {"shards": list(epochs)})
    return {shard for shard, epoch in rows if epoch != epochs[shard]}


def renew(connection: sa.Connection, owner: str, held: Mapping[int, int]) -> Renewal:
    """Extend the leases held, and take those that have run out.

    One in this host's own name is taken at once: it is from before a restart or a failed commit.
    """
    lost = lost_shards(connection, held)
    now_ms = database_now_ms(connection)
    free = connection.execute(
        sa.select(leases.c.shard, leases.c.epoch)
        .where(leases.c.shard.not_in(held))
        .where((leases.c.expires_at_ms < now_ms) | (leases.c.owner == owner))
        .with_for_update(skip_locked=True)
    )
    taken = {shard: epoch + 1 for shard, epoch in free}
    extend = leases.update().values(owner=owner, expires_at_ms=now_ms + LEASE_MS)
    connection.execute(extend.where(leases.c.shard.in_(held.keys() - lost)))
    if taken:
        connection.execute(extend.where(leases.c.shard.in_(taken)).values(epoch=leases.c.epoch + 1))
    others = connection.execute(
        sa.select(leases.c.shard, leases.c.owner).where(
            leases.c.owner != owner, leases.c.expires_at_ms >= now_ms
        )
    )
    return Renewal(lost, taken, {row.shard: row.owner for row in others})


def give_up(connection: sa.Connection, owner: str) -> None:
    connection.execute(leases.update().where(leases.c.owner == owner).values(expires_at_ms=0))

"""How shards are shared among a game's hosts. Each host decides for itself, from the same facts."""

import math

from cardroom_room.tables.ids import SHARDS
from cardroom_table.store.leases import Hosting


def to_take(hosting: Hosting, host: str) -> list[int]:
    """This host's part of the shards that have no owner. A drained host is the last resort."""
    takers = hosting.willing or hosting.hosts
    if host not in takers:
        return []
    room = math.ceil(SHARDS / len(takers)) - len(hosting.shards_of(host))
    return hosting.unowned[: max(room, 0)]


def to_give(hosting: Hosting, host: str) -> list[tuple[str, int]]:
    """Who could be handed shards, and how many, the neediest first. Any one of them will do."""
    counts = {other: len(hosting.shards_of(other)) for other in hosting.willing if other != host}
    own = len(hosting.shards_of(host))
    offers = []
    for other in sorted(counts, key=counts.__getitem__):
        share = math.ceil(SHARDS / len(hosting.willing))
        spare = own - SHARDS // len(hosting.willing)
        if host in hosting.draining:
            count = min(own, max(share - counts[other], 1))
        else:
            count = min((own - counts[other]) // 2, share - counts[other], spare)
        if count > 0:
            offers.append((other, count))
    return offers

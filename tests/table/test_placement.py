"""Hosts that each decide alone still end with even shares."""

import random

import pytest

from cardroom_room.tables.ids import SHARDS
from cardroom_table.cluster.placement import to_give, to_take
from cardroom_table.store.leases import Hosting


def settle(hosting, chance):
    """Returns how many shards were handed over."""
    handed = 0
    for _ in range(200):
        before = dict(hosting.owners)
        for host in chance.sample(hosting.hosts, len(hosting.hosts)):
            hosting.owners.update(dict.fromkeys(to_take(hosting, host), host))
            for successor, count in to_give(hosting, host)[:1]:
                hosting.owners.update(dict.fromkeys(hosting.shards_of(host)[:count], successor))
                handed += count
        if hosting.owners == before:
            return handed
    raise AssertionError("the shards never came to rest")


@pytest.mark.parametrize("seed", range(20))
def test_shares_even_out_as_hosts_join_die_and_drain(seed):
    chance, hosting = random.Random(seed), Hosting(hosts=["first"])
    for number in range(20):
        host = chance.choice(hosting.hosts)
        match chance.choice(["join", "join", "die", "drain"]):
            case "die" if len(hosting.hosts) > 1:
                hosting.hosts.remove(host)
                for shard in hosting.shards_of(host):
                    del hosting.owners[shard]
            case "drain":
                hosting.draining.add(host)
            case _:
                hosting.hosts.append(f"host-{number}")
        settle(hosting, chance)
        assert not hosting.unowned
        if counts := [len(hosting.shards_of(host)) for host in hosting.willing]:
            assert (sum(counts), max(counts) - min(counts) <= 1) == (SHARDS, True)


def test_a_host_that_joins_is_handed_its_share_and_no_more():
    hosting = Hosting({shard: "abc"[shard % 3] for shard in range(SHARDS)}, list("abcd"))
    assert settle(hosting, random.Random(0)) <= SHARDS // 4 + 2
    assert [len(hosting.shards_of(host)) for host in "abcd"] == [SHARDS // 4] * 4

"""A player's id names their realm, so that no service need ask.

Realms keep populations apart: each has its own tables, queues and leaderboards.
"""

ORDINARY_REALM = ""
# Only the code that signs up a load test's players or removes them should name it.
LOAD_TEST_REALM = "load"


def id_prefix(realm: str) -> str:
    """What comes before the hexadecimal part of an id."""
    return "" if realm == ORDINARY_REALM else f"{realm}-"


def realm_of(player_id: str) -> str:
    """For people only. A bot has no realm, and may sit anywhere."""
    return player_id.rpartition("-")[0]

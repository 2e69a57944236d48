"""What the services that follow the tables' feeds read from a `Table` message."""

from typing import NamedTuple

from cardroom_proto.v1.table_pb2 import (
    CHAIR_STATUS_AWAY,
    CHAIR_STATUS_EMPTY,
    CHAIR_STATUS_LEAVING,
    CHAIR_STATUS_PLAYING,
    TABLE_KIND_MATCHED,
    TABLE_KIND_PUBLIC,
    Table,
)
from cardroom_room.players.ids import realm_of


class Occupancy(NamedTuple):
    """A chair that somebody is waiting to take from its bot counts as theirs."""

    people: int  # those who play, rather than sit out or leave
    bots: int
    empty: int

    @property
    def has_room(self) -> bool:
        return self.bots + self.empty > 0


def is_listed(table: Table) -> bool:
    return table.config.kind in (TABLE_KIND_PUBLIC, TABLE_KIND_MATCHED)


def realm_of_table(table: Table) -> str | None:
    """A table admits only its founders' realm, so anyone at it will tell. None if nobody is."""
    return next(map(realm_of, people_at(table)), None)


def people_at(table: Table) -> set[str]:
    """Everyone who has a chair, or is waiting for a bot's."""
    profiles = (profile for chair in table.chairs for profile in (chair.player, chair.next_player))
    return {profile.player_id for profile in profiles if profile.player_id and not profile.bot}


def people_staying(table: Table) -> set[str]:
    """Those of `people_at` who have not asked to give their chair up."""
    going = (CHAIR_STATUS_LEAVING, CHAIR_STATUS_AWAY)
    return people_at(table) - {c.player.player_id for c in table.chairs if c.status in going}


def occupancy(table: Table) -> Occupancy:
    unclaimed = [chair for chair in table.chairs if not chair.HasField("next_player")]
    playing = sum(c.status == CHAIR_STATUS_PLAYING and not c.player.bot for c in unclaimed)
    return Occupancy(
        people=playing + len(table.chairs) - len(unclaimed),
        bots=sum(chair.player.bot for chair in unclaimed),
        empty=sum(chair.status == CHAIR_STATUS_EMPTY for chair in unclaimed),
    )

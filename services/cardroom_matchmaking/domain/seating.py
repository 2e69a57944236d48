"""A seating is one call to a table: to open it for a group, or to give one player a chair."""

from dataclasses import dataclass

from cardroom_matchmaking.domain.grouping import Group
from cardroom_matchmaking.domain.queues import Queue, table_config
from cardroom_proto.internal.v1.table_host_pb2 import Entrant, OpenTableRequest, SitRequest
from cardroom_room.tables.ids import table_id_for


@dataclass(frozen=True, slots=True)
class Seating:
    """One attempt at a seating."""

    id: str
    game: str
    request: OpenTableRequest | SitRequest
    attempt: int = 1
    withdrawn: bool = False  # one of its tickets is now cancelled, absent or overdue
    abandoned: bool = False

    @property
    def table_id(self) -> str:
        return self.request.table_id

    @property
    def player_ids(self) -> list[str]:
        if isinstance(self.request, SitRequest):
            return [self.request.entrant.player_id]
        return [founder.player_id for founder in self.request.founders]


def seating_for(seating_id: str, queue: Queue, group: Group, entrants: list[Entrant]) -> Seating:
    if group.table_id is not None:
        sit = SitRequest(
            table_id=group.table_id,
            entrant=entrants[0],
            replace_bot=True,
            from_queue=True,
            decline_bots=group.candidates[0].decline_bots,
            accept_parties=group.candidates[0].accept_parties,
        )
        return Seating(seating_id, queue.game, sit)
    opening = OpenTableRequest(
        table_id=table_id_for(queue.game, "matchmaking", seating_id),
        config=table_config(queue),
        founders=entrants,
        bot_count=group.bot_count,
        fill_to=group.fill_to,
    )
    return Seating(seating_id, queue.game, opening)

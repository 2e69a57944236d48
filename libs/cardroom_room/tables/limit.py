"""How many tables a player may sit at. The ledger counts those for chips, the lobby the rest."""

from pydantic import Field

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_room.base_settings import BaseRoomSettings


class TableLimitSettings(BaseRoomSettings):
    max_tables_per_player: int = Field(
        20,
        ge=1,
        description="How many tables a player may sit at for chips, and how many for practice.",
    )


def too_many_tables(limit: int, kind: str) -> Refusal:
    return Refusal(
        Reason.LIMIT_REACHED,
        f"A player may sit at no more than {limit} {kind}. Leave one first.",
        limit=limit,
        setting="max_tables_per_player",
    )

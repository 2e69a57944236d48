"""What each player has won since the table opened."""

from collections.abc import Container, Mapping

from msgspec import Struct

from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_table.domain.parts.seats import Sitting

MOST_KEPT = 50


class Total(Struct, omit_defaults=True):
    """It is stored, so a new field needs a default."""

    name: str  # empty for a deleted account
    picture_id: str = ""
    bot: bool = False
    hand_count: int = 0
    net_cents: int = 0


class Totals:
    __slots__ = ("by_player",)

    def __init__(self, by_player: dict[str, Total]) -> None:
        self.by_player = by_player  # in the order in which they first played

    def add(self, sitting: Sitting, payout_cents: int, seated_ids: Container[str]) -> None:
        totals = self.by_player
        if sitting.player_id not in totals:
            if len(totals) >= MOST_KEPT:
                del totals[next(each for each in totals if each not in seated_ids)]
            totals[sitting.player_id] = Total(sitting.name, sitting.picture_id, sitting.bot)
        totals[sitting.player_id].hand_count += 1
        totals[sitting.player_id].net_cents += payout_cents

    def people(self) -> list[str]:
        return [player_id for player_id, total in self.by_player.items() if not total.bot]

    def update_profiles(self, profiles: Mapping[str, Profile]) -> None:
        for player_id, total in self.by_player.items():
            if profile := profiles.get(player_id):
                total.name, total.picture_id = profile.display_name, profile.picture_id

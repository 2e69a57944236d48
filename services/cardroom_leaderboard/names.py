"""Players' names and pictures, as accounts' feed has told them."""

import sys
from dataclasses import dataclass, field

from cardroom_proto.internal.v1.accounts_pb2 import AccountEvent
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_runtime.follower import Batch
from cardroom_runtime.player_ids import is_load_test


@dataclass(slots=True)
class Names:
    """Profiles are kept serialised, as a million message objects would be far larger."""

    last_number: int = 0
    profiles: dict[str, bytes] = field(default_factory=dict)
    unsaved: dict[str, bytes] = field(default_factory=dict)  # empty for one that is forgotten

    def fill_in(self, profile: Profile, player_id: str) -> None:
        """With the id alone, if a player's first hand has come before their name."""
        profile.MergeFromString(self.profiles.get(player_id, b""))
        profile.player_id = player_id

    async def follow(self, batch: Batch[AccountEvent]) -> None:
        for event in batch.entries:
            if event.HasField("profile_changed"):
                self._change(event.profile_changed)
        self.last_number = batch.through

    def _change(self, profile: Profile) -> None:
        player_id = sys.intern(profile.player_id)
        if profile.deleted and is_load_test(player_id):
            self.profiles.pop(player_id, None)
            self.unsaved[player_id] = b""
            return
        kept = Profile(deleted=True) if profile.deleted else profile
        kept.ClearField("player_id")
        self.profiles[player_id] = self.unsaved[player_id] = kept.SerializeToString()

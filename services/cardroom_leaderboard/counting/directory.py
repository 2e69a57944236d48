"""Players' names, regions and bans, as accounts' feed has told them."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import repeat

import numpy as np

from cardroom_leaderboard.counting.aggregate import Values
from cardroom_proto.internal.v1.accounts_pb2 import Listing
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_room.players.ids import LOAD_TEST_REALM, realm_of

_REGION_BITS = 16


def kept_profile(profile: Profile) -> bytes | None:
    """Less its id. None for a load test's player who has been removed."""
    if profile.deleted and realm_of(profile.player_id) == LOAD_TEST_REALM:
        return None
    if profile.deleted:
        return Profile(deleted=True).SerializeToString()
    kept = Profile()
    kept.CopyFrom(profile)
    kept.ClearField("player_id")
    return kept.SerializeToString()


@dataclass(slots=True)
class Directory:
    """Profiles are kept serialised, as a million message objects would be far larger."""

    last_number: int = 0
    profiles: dict[str, bytes] = field(default_factory=dict)
    banned_until_ms: dict[str, int] = field(default_factory=dict)
    region_names: list[str] = field(default_factory=lambda: [""])  # by number
    region_numbers: dict[str, int] = field(default_factory=lambda: {"": 0})
    # Only for the few who have changed their region. Each choice is a time and a region's number.
    earlier_choices: dict[str, list[tuple[int, int]]] = field(default_factory=dict)
    _latest_choices: dict[str, int] = field(default_factory=dict)  # the two, packed

    def latest_choice(self, player_id: str) -> tuple[int, int]:
        return divmod(self._latest_choices.get(player_id, 0), 1 << _REGION_BITS)

    def region_before(self, player_id: str, at_ms: int) -> int:
        choices = [*self.earlier_choices.get(player_id, ()), self.latest_choice(player_id)]
        return next((region for since_ms, region in reversed(choices) if since_ms < at_ms), 0)

    def region_name(self, player_id: str) -> str:
        return self.region_names[self.latest_choice(player_id)[1]]

    def latest_choices(self, player_ids: Sequence[str]) -> tuple[Values, Values]:
        packed = np.fromiter(map(self._latest_choices.get, player_ids, repeat(0)), np.int64)
        return np.divmod(packed, 1 << _REGION_BITS)

    def set_latest_choices(
        self, player_ids: Sequence[str], times_ms: Sequence[int], regions: Sequence[str]
    ) -> None:
        numbers = {region: self._number(region) for region in set(regions)}
        packed = np.array(times_ms) << _REGION_BITS | np.array([numbers[r] for r in regions])
        self._latest_choices.update(zip(player_ids, packed.tolist(), strict=True))

    def set_earlier_choices(self, player_id: str, choices: Sequence[Listing.RegionChoice]) -> None:
        self.earlier_choices[player_id] = [(c.since_ms, self._number(c.region)) for c in choices]

    def _number(self, region: str) -> int:
        if region not in self.region_numbers:
            self.region_numbers[region] = len(self.region_names)
            self.region_names.append(region)
        return self.region_numbers[region]

    def fill_in(self, profile: Profile, player_id: str) -> None:
        """With the id alone, if a player's first hand has come before their name."""
        profile.MergeFromString(self.profiles.get(player_id, b""))
        profile.player_id = player_id

    def set_profile(self, player_id: str, kept: bytes | None) -> None:
        if kept is None:
            self.profiles.pop(player_id, None)
        else:
            self.profiles[sys.intern(player_id)] = kept

    def set_listing(self, listing: Listing) -> None:
        player_id = sys.intern(listing.player_id)
        self.banned_until_ms.pop(player_id, None)
        if listing.regions:
            *earlier, latest = listing.regions
            self.set_latest_choices([player_id], [latest.since_ms], [latest.region])
            if earlier:
                self.set_earlier_choices(player_id, earlier)
        if listing.banned_until_ms:
            self.banned_until_ms[player_id] = listing.banned_until_ms

    def end_bans(self, now_ms: int) -> list[str]:
        """Those whose time is up. Returns the players."""
        ended = [id_ for id_, until_ms in self.banned_until_ms.items() if until_ms <= now_ms]
        for player_id in ended:
            del self.banned_until_ms[player_id]
        return ended

"""Players' names, pictures and blocks, which belong to the accounts service."""

import asyncio
from collections.abc import Collection, Mapping
from functools import partial

from cardroom_proto.internal.v1.accounts_pb2 import (
    AccountEvent,
    GetBlocksRequest,
    GetBlocksResponse,
    GetProfilesRequest,
)
from cardroom_proto.internal.v1.accounts_pb2_grpc import PlayerDirectoryServiceStub
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.follower import Batch, Follower
from cardroom_runtime.service import Service
from cardroom_table.core import seating
from cardroom_table.host import Host

PROFILES_A_CALL = 500


class People:
    def __init__(self, service: Service, host: Host) -> None:
        self._host = host
        self._heard: dict[str, Profile] | None = None
        self._directory = PlayerDirectoryServiceStub(service.channel("accounts"))
        self._follower = Follower(service, "accounts", AccountEvent, self._follow, after=None)
        service.spawn(self._refresh_loaded_tables())

    async def profiles(self, player_ids: Collection[str]) -> dict[str, Profile]:
        ids = list(player_ids)
        found: dict[str, Profile] = {}
        for start in range(0, len(ids), PROFILES_A_CALL):
            request = GetProfilesRequest(player_ids=ids[start : start + PROFILES_A_CALL])
            response = await self._directory.GetProfiles(request)
            found |= {profile.player_id: profile for profile in response.profiles}
        return found

    async def entrants(self, player_ids: Collection[str]) -> dict[str, Profile]:
        """The profiles of players who are about to sit."""
        profiles = await self.profiles(player_ids)
        for player_id in player_ids:
            if player_id not in profiles or profiles[player_id].deleted:
                raise Refusal("NOT_FOUND", "There is no such player.", player_id=player_id)
        return profiles

    async def blocks(self, player_id: str) -> GetBlocksResponse:
        return await self._directory.GetBlocks(GetBlocksRequest(player_id=player_id))

    async def _follow(self, batch: Batch[AccountEvent]) -> None:
        changed = (e.profile_changed for e in batch.entries if e.HasField("profile_changed"))
        profiles = {profile.player_id: profile for profile in changed}
        if self._heard is not None:
            self._heard |= profiles
        self._apply(profiles)

    def _apply(self, profiles: Mapping[str, Profile]) -> None:
        for live in self._host.tables() if profiles else ():
            if any(sitting.player_id in profiles for sitting in live.table.state.sittings):
                live.happen(partial(seating.update_profiles, profiles=profiles))

    async def _refresh_loaded_tables(self) -> None:
        """Profiles may have changed while a table had no host to follow them."""
        await self._follower.caught_up.wait()
        backoff = Backoff()
        while True:
            await self._host.loaded.wait()
            self._host.loaded.clear()
            seated = {s.player_id for live in self._host.tables() for s in live.table.people()}
            self._heard = {}
            try:
                # What the feed brings during the call is the later.
                self._apply(await self.profiles(seated) | self._heard)
            except Refusal:
                self._host.loaded.set()
            self._heard = None
            await asyncio.sleep(backoff.delay_s())

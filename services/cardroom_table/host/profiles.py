"""Players' names, pictures and blocks, which belong to the accounts service."""

import asyncio
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from cardroom_proto.internal.v1.accounts_pb2 import (
    AccountEvent,
    GetBlocksRequest,
    GetBlocksResponse,
    GetProfilesRequest,
)
from cardroom_proto.internal.v1.accounts_pb2_grpc import PlayerDirectoryServiceStub
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.hand_pb2 import HandResult
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_room.service import Service
from cardroom_runtime.backoff import Backoff
from cardroom_runtime.batcher import Batcher
from cardroom_runtime.feeds.follower import Batch, Follower
from cardroom_table.domain.inputs import ProfilesChanged, Stand
from cardroom_table.domain.parts.policy import ChipSource
from cardroom_table.host.host import Host

PROFILES_A_CALL = 500
# Each batch of changes means a walk over all tables, so they gather, and sign-ups are passed over.
WINDOW_S = 0.2
ENTRANTS_WINDOW_S = 0.2


@dataclass(slots=True)
class Players:
    profiles: dict[str, Profile] = field(default_factory=dict)
    practice_only_ids: set[str] = field(default_factory=set)


class Profiles:
    def __init__(self, service: Service, host: Host) -> None:
        self._host = host
        self._heard: dict[str, Profile] | None = None
        self._directory = PlayerDirectoryServiceStub(service.channel("accounts"))
        self._follower = Follower(
            service, "accounts", AccountEvent, self._follow, after=None, window_s=WINDOW_S
        )
        self._entrants = Batcher(
            "profiles", self._look_up, batch_bound=PROFILES_A_CALL, window_s=ENTRANTS_WINDOW_S
        )
        service.spawn(self._entrants.run())
        service.spawn(self._refresh_loaded_tables())

    async def read(self, player_ids: Collection[str]) -> dict[str, Profile]:
        return (await self._read(player_ids)).profiles

    async def _read(self, player_ids: Collection[str]) -> Players:
        ids = list(player_ids)
        found = Players()
        for start in range(0, len(ids), PROFILES_A_CALL):
            request = GetProfilesRequest(player_ids=ids[start : start + PROFILES_A_CALL])
            response = await self._directory.GetProfiles(request)
            found.profiles |= {profile.player_id: profile for profile in response.profiles}
            found.practice_only_ids.update(response.practice_only_ids)
        return found

    async def players_of(self, results: Iterable[HandResult]) -> dict[str, Profile]:
        players = (seat.player for result in results for seat in result.seats)
        return await self.read({player.player_id for player in players if not player.bot})

    async def entrants(self, player_ids: Sequence[str], *, even_deleted: bool = False) -> Players:
        """Players who are about to sit. Nothing is cached, so a guest who links gets in at once."""
        entrants = Players()
        batches = await self._entrants.submit(player_ids) if player_ids else []
        for player_id, batch in zip(player_ids, batches, strict=True):
            profile = batch.profiles.get(player_id) or Profile(player_id=player_id, deleted=True)
            if profile.deleted and not even_deleted:
                raise Refusal(Reason.NOT_FOUND, "There is no such player.", player_id=player_id)
            entrants.profiles[player_id] = profile
            entrants.practice_only_ids |= batch.practice_only_ids & {player_id}
        return entrants

    async def _look_up(self, player_ids: Sequence[str]) -> list[Players]:
        return [await self._read(set(player_ids))] * len(player_ids)

    async def blocks(self, player_id: str) -> GetBlocksResponse:
        return await self._directory.GetBlocks(GetBlocksRequest(player_id=player_id))

    async def _follow(self, batch: Batch[AccountEvent]) -> None:
        profiles = {
            event.profile_changed.player_id: event.profile_changed
            for event in batch.entries
            if event.HasField("profile_changed") and not event.is_first_profile
        }
        if self._heard is not None:
            self._heard |= profiles
        self._apply(profiles)

    def _apply(self, profiles: Mapping[str, Profile]) -> None:
        for live in self._host.tables() if profiles else ():
            if not profiles.keys().isdisjoint(live.table.named_players()):
                live.notify(ProfilesChanged(profiles))

    def _unseat_guests(self, guest_ids: set[str]) -> None:
        """They sat down before the operator limited guests, and may finish their hand."""
        for live in self._host.tables() if guest_ids else ():
            if live.table.policy.chips is ChipSource.WALLETS:
                for player_id in guest_ids & {s.player_id for s in live.table.seats.people()}:
                    live.notify(Stand(player_id, after_hand=True))

    async def _refresh_loaded_tables(self) -> None:
        """Profiles may have changed while a table had no host to follow them."""
        await self._follower.caught_up.wait()
        host, backoff = self._host, Backoff()
        while True:
            await host.has_loaded.wait()
            host.has_loaded.clear()
            seated, host.newly_loaded = host.newly_loaded, set()
            self._heard = {}
            try:
                found = await self._read(seated)
                # What the feed brings during the call is the later.
                self._apply(found.profiles | self._heard)
                self._unseat_guests(found.practice_only_ids)
            except Refusal:
                host.newly_loaded |= seated
                host.has_loaded.set()
            self._heard = None
            await asyncio.sleep(backoff.delay_s())

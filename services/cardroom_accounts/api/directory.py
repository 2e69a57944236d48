"""`PlayerDirectoryService`: what other services may know about players."""

from collections.abc import Sequence

import sqlalchemy as sa

from cardroom_accounts.domain.identities import SignInRules
from cardroom_accounts.store import blocks, players
from cardroom_accounts.store.sign_in import identities, sessions
from cardroom_accounts.store.sign_in.token_clock import SavedTokenClock
from cardroom_accounts.store.transactions import Store
from cardroom_proto.internal.v1 import accounts_pb2 as pb
from cardroom_proto.refusals import invalid
from cardroom_room.rpc.callers import Caller
from cardroom_room.text.fields import check_key
from cardroom_runtime.batcher import Batcher
from cardroom_runtime.clock import now_ms
from cardroom_runtime.feeds.feed import feed_head

MAX_PROFILES = 10_000
MAX_BLOCK_LOOKUPS = 1_000
# A call for as few as a table's seats shares its query with others.
MAX_BATCHED_PROFILES = 16
PROFILES_WINDOW_S = 0.005


class DirectoryApi:
    def __init__(self, store: Store, token_clock: SavedTokenClock, rules: SignInRules) -> None:
        self._limits_guests = rules.limits_guests
        self._store = store
        self.batcher = Batcher("profiles", self._read_profiles, window_s=PROFILES_WINDOW_S)
        self._token_clock = token_clock

    async def get_profiles(
        self, request: pb.GetProfilesRequest, _caller: Caller
    ) -> pb.GetProfilesResponse:
        if len(request.player_ids) > MAX_PROFILES:
            raise invalid("player_ids", f"may have at most {MAX_PROFILES:,} ids")
        if len(request.player_ids) <= MAX_BATCHED_PROFILES:
            (response,) = await self.batcher.submit([request.player_ids])
        else:
            (response,) = await self._read_profiles([request.player_ids])
        return response

    async def _read_profiles(
        self, id_lists: Sequence[Sequence[str]]
    ) -> list[pb.GetProfilesResponse]:
        wanted = [player_id for ids in id_lists for player_id in ids]

        def read(sql: sa.Connection) -> tuple[dict[str, players.Player], set[str]]:
            found = {player.player_id: player for player in players.with_ids(sql, wanted)}
            return found, identities.guest_ids(sql, found) if self._limits_guests else set()

        found, limited_ids = await self._store.read(read)
        at_ms = now_ms()
        banned_ids = {id_ for id_, player in found.items() if player.is_banned(at_ms)}
        return [
            pb.GetProfilesResponse(
                profiles=[found[id_].profile for id_ in dict.fromkeys(ids) if id_ in found],
                practice_only_ids=limited_ids.intersection(ids),
                banned_ids=banned_ids.intersection(ids),
            )
            for ids in id_lists
        ]

    async def get_blocks(
        self, request: pb.GetBlocksRequest, _caller: Caller
    ) -> pb.GetBlocksResponse:
        player_id = check_key("player_id", request.player_id)

        def read(sql: sa.Connection) -> pb.GetBlocksResponse:
            found = players.with_ids(sql, [player_id])
            return pb.GetBlocksResponse(
                blocked_ids=blocks.made_by(sql, player_id),
                blocked_by_ids=blocks.blockers_of(sql, player_id),
                silenced_until_ms=found[0].silence_ends_at_ms(now_ms()) if found else 0,
            )

        return await self._store.read(read)

    async def list_recent_blocks(
        self, request: pb.ListRecentBlocksRequest, _caller: Caller
    ) -> pb.ListRecentBlocksResponse:
        if len(request.player_ids) > MAX_BLOCK_LOOKUPS:
            raise invalid("player_ids", f"may have at most {MAX_BLOCK_LOOKUPS:,} ids")
        player_ids = [check_key("player_ids", player_id) for player_id in request.player_ids]
        found = await self._store.read(
            lambda sql: blocks.recent(sql, player_ids, request.blocks_per_player)
        )
        block = pb.ListRecentBlocksResponse.Block
        return pb.ListRecentBlocksResponse(
            blocks=[block(player_id=maker, blocked_id=blocked) for maker, blocked in found]
        )

    async def list_revoked_sessions(
        self, _request: pb.ListRevokedSessionsRequest, _caller: Caller
    ) -> pb.ListRevokedSessionsResponse:
        return await self._store.read(
            lambda sql: pb.ListRevokedSessionsResponse(
                sessions=sessions.lately_revoked(sql),
                feed_head=feed_head(sql),
                session_id_prefix=sessions.id_prefix(sql),
                token_time_ms=sessions.token_time_ms(sql),
            )
        )

    async def sync_token_clock(
        self, request: pb.SyncTokenClockRequest, _caller: Caller
    ) -> pb.SyncTokenClockResponse:
        return pb.SyncTokenClockResponse(time_ms=await self._token_clock.sync(request.time_ms))

"""`PlayerDirectoryService`: what other services may know about players."""

from cardroom_accounts.store import blocks, players, sessions
from cardroom_accounts.store.transactions import Store
from cardroom_proto.internal.v1 import accounts_pb2 as pb
from cardroom_proto.refusals import invalid
from cardroom_runtime.callers import Caller
from cardroom_runtime.clock import now_ms
from cardroom_runtime.feed import feed_head
from cardroom_runtime.fields import check_key

MAX_PROFILES = 10_000


class DirectoryApi:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def get_profiles(
        self, request: pb.GetProfilesRequest, _caller: Caller
    ) -> pb.GetProfilesResponse:
        if len(request.player_ids) > MAX_PROFILES:
            raise invalid("player_ids", f"may have at most {MAX_PROFILES:,} ids")
        profiles = await self._store.read(lambda sql: players.profiles(sql, request.player_ids))
        return pb.GetProfilesResponse(profiles=profiles)

    async def get_blocks(
        self, request: pb.GetBlocksRequest, _caller: Caller
    ) -> pb.GetBlocksResponse:
        player_id = check_key("player_id", request.player_id)
        return await self._store.read(
            lambda sql: pb.GetBlocksResponse(
                blocked_ids=list(blocks.made_by(sql, player_id)),
                blocked_by_ids=blocks.blockers_of(sql, player_id),
            )
        )

    async def list_revoked_sessions(
        self, _request: pb.ListRevokedSessionsRequest, _caller: Caller
    ) -> pb.ListRevokedSessionsResponse:
        return await self._store.read(
            lambda sql: pb.ListRevokedSessionsResponse(
                sessions=sessions.lately_revoked(sql, now_ms()), feed_head=feed_head(sql)
            )
        )

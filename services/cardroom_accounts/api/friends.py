"""`FriendService` for players, and `FriendDirectoryService` for other services."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

import sqlalchemy as sa

from cardroom_accounts.api.calls import PlayerCalls, other_player_id
from cardroom_accounts.domain.friends import new_code, read_code
from cardroom_accounts.domain.ids import is_player_id
from cardroom_accounts.store import players
from cardroom_accounts.store.friends import friendships, preferences, relations
from cardroom_accounts.store.players import Player
from cardroom_accounts.store.transactions import Change, Store
from cardroom_proto.internal.v1 import friends_pb2 as internal_pb
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1 import friends_pb2 as pb
from cardroom_room.players.ids import realm_of
from cardroom_room.rpc.callers import Caller
from cardroom_room.text.fields import check_key
from cardroom_runtime.clock import now_ms
from cardroom_runtime.feeds.feed import feed_head

if TYPE_CHECKING:
    from cardroom_proto.internal.v1.friends_pb2_grpc import RecordServiceAsyncStub

MAX_LISTED_PLAYERS = 2_000


@dataclass(frozen=True)
class FriendApi(PlayerCalls):
    limits: pb.FriendLimits
    records: "RecordServiceAsyncStub"

    async def list_friends(
        self, _request: pb.ListFriendsRequest, caller: Caller
    ) -> pb.ListFriendsResponse:
        data = await self.read_as(
            caller, lambda sql, player: relations.of_player(sql, player.player_id, now_ms())
        )
        return pb.ListFriendsResponse(
            friends=data.friends,
            received_requests=data.received_requests,
            sent_requests=data.sent_requests,
            settings=data.settings,
            limits=self.limits,
        )

    async def list_friend_records(
        self, _request: pb.ListFriendRecordsRequest, caller: Caller
    ) -> pb.ListFriendRecordsResponse:
        friend_ids = await self.read_as(
            caller, lambda sql, player: friendships.visible_ids(sql, player.player_id, now_ms())
        )
        if not friend_ids:
            return pb.ListFriendRecordsResponse()
        request = internal_pb.ListRecordsRequest(player_id=caller.player_id, other_ids=friend_ids)
        found = await self.records.ListRecords(request)
        return pb.ListFriendRecordsResponse(records=found.records, partial=found.partial)

    async def get_friend_code(
        self, _request: pb.GetFriendCodeRequest, caller: Caller
    ) -> pb.GetFriendCodeResponse:
        code = await self.read_as(
            caller, lambda sql, player: preferences.of_player(sql, player.player_id).code
        )
        code = code or await self.change_as(caller, partial(_replace_code, old=None))
        return pb.GetFriendCodeResponse(code=code)

    async def replace_friend_code(
        self, request: pb.ReplaceFriendCodeRequest, caller: Caller
    ) -> pb.ReplaceFriendCodeResponse:
        if not (old := read_code(request.code)):
            raise invalid("code", "must be the caller's present friend code")
        code = await self.change_as(caller, partial(_replace_code, old=old))
        return pb.ReplaceFriendCodeResponse(code=code)

    async def look_up_friend_code(
        self, request: pb.LookUpFriendCodeRequest, caller: Caller
    ) -> pb.LookUpFriendCodeResponse:
        owner = await self.read_as(caller, partial(_with_code, typed=request.code))
        return pb.LookUpFriendCodeResponse(player=owner.profile)

    async def send_friend_request(
        self, request: pb.SendFriendRequestRequest, caller: Caller
    ) -> pb.SendFriendRequestResponse:
        if request.HasField("code"):
            find = partial(_with_code, typed=request.code)
        else:
            other_id = other_player_id("player_id", request.player_id, caller)
            find = partial(_with_id, other_id=other_id)
        # A wrong guess costs a read, and never takes a turn among the writes.
        await self.read_as(caller, find)

        def send(change: Change, player: Player) -> pb.SendFriendRequestResponse:
            other = find(change.sql, player)
            friends = relations.send_request(change, player.player_id, other.player_id, self.limits)
            return pb.SendFriendRequestResponse(player=other.profile, friends=friends)

        return await self.change_as(caller, send)

    async def accept_friend_request(
        self, request: pb.AcceptFriendRequestRequest, caller: Caller
    ) -> pb.AcceptFriendRequestResponse:
        await self._act_on(request.player_id, caller, partial(relations.accept, limits=self.limits))
        return pb.AcceptFriendRequestResponse()

    async def decline_friend_request(
        self, request: pb.DeclineFriendRequestRequest, caller: Caller
    ) -> pb.DeclineFriendRequestResponse:
        await self._act_on(request.player_id, caller, relations.decline)
        return pb.DeclineFriendRequestResponse()

    async def cancel_friend_request(
        self, request: pb.CancelFriendRequestRequest, caller: Caller
    ) -> pb.CancelFriendRequestResponse:
        await self._act_on(request.player_id, caller, relations.cancel)
        return pb.CancelFriendRequestResponse()

    async def remove_friend(
        self, request: pb.RemoveFriendRequest, caller: Caller
    ) -> pb.RemoveFriendResponse:
        await self._act_on(request.player_id, caller, relations.remove)
        return pb.RemoveFriendResponse()

    async def update_friend_settings(
        self, request: pb.UpdateFriendSettingsRequest, caller: Caller
    ) -> pb.UpdateFriendSettingsResponse:
        def update(change: Change, player: Player) -> pb.FriendSettings:
            old = preferences.of_player(change.sql, player.player_id)
            new = replace(old, **{field.name: value for field, value in request.ListFields()})
            if new != old:
                preferences.save(change, new)
                friendships.publish(change, [player.player_id])
            return new.settings

        return pb.UpdateFriendSettingsResponse(settings=await self.change_as(caller, update))

    async def _act_on(
        self, player_id: str, caller: Caller, act: Callable[[Change, str, str], None]
    ) -> None:
        other_id = other_player_id("player_id", player_id, caller)
        await self.change_as(caller, lambda change, player: act(change, player.player_id, other_id))


class FriendDirectoryApi:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def list_friend_ids(
        self, request: internal_pb.ListFriendIdsRequest, _caller: Caller
    ) -> internal_pb.ListFriendIdsResponse:
        if len(request.player_ids) > MAX_LISTED_PLAYERS:
            raise invalid("player_ids", f"may have at most {MAX_LISTED_PLAYERS:,} ids")

        def read(sql: sa.Connection) -> internal_pb.ListFriendIdsResponse:
            response = internal_pb.ListFriendIdsResponse(feed_head=feed_head(sql))
            wanted = list(filter(is_player_id, request.player_ids))
            friend_ids = friendships.ids_by_player(sql, wanted)
            hidden_ids = preferences.appearing_offline(sql, wanted)
            for id_ in request.player_ids:
                response.players.add(
                    player_id=id_, friend_ids=friend_ids.get(id_), appear_offline=id_ in hidden_ids
                )
            return response

        return await self._store.read(read)

    async def check_friends(
        self, request: internal_pb.CheckFriendsRequest, _caller: Caller
    ) -> internal_pb.CheckFriendsResponse:
        player_id = check_key("player_id", request.player_id)
        found = await self._store.read(lambda sql: friendships.visible(sql, player_id, now_ms()))
        asked = dict.fromkeys(request.other_ids or found)
        return internal_pb.CheckFriendsResponse(friend_ids=[id_ for id_ in asked if id_ in found])


def _replace_code(change: Change, player: Player, old: str | None) -> str:
    own = preferences.of_player(change.sql, player.player_id)
    if own.code and own.code != old:
        return own.code
    code = new_code()
    preferences.save(change, replace(own, code=code))
    return code


def _with_code(sql: sa.Connection, asker: Player, typed: str) -> Player:
    owner_id = preferences.owner_of(sql, read_code(typed))
    if owner_id == asker.player_id:
        raise Refusal(Reason.OWN_FRIEND_CODE, "That is your own friend code.")
    if owner := _reachable(sql, asker, owner_id):
        return owner
    raise Refusal(Reason.UNKNOWN_FRIEND_CODE, "No player has that friend code.")


def _with_id(sql: sa.Connection, asker: Player, other_id: str) -> Player:
    if other := _reachable(sql, asker, other_id):
        return other
    raise Refusal(Reason.NOT_FOUND, "There is no such player.")


def _reachable(sql: sa.Connection, asker: Player, other_id: str) -> Player | None:
    """The unknown, the deleted, the banned and those of another realm all look alike."""
    found = players.with_ids(sql, [other_id])
    if not found or found[0].deleted or found[0].is_banned(now_ms()):
        return None
    return found[0] if realm_of(other_id) == realm_of(asker.player_id) else None

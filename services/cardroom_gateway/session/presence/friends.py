"""Tells the players who are connected here where their friends are.

Every step that fans out goes through a `PacedQueue`, so a crowd of changes makes presence late,
and never a move. Changes that wait are merged: a player gets one frame with the latest of each.
"""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from nats.aio.msg import Msg

from cardroom_gateway.session.paced_queue import PacedQueue
from cardroom_gateway.session.play_stream import PlayStream
from cardroom_gateway.session.presence.rosters import CHANGES_SUBJECT, REQUESTS_SUBJECT, Rosters
from cardroom_gateway.session.presence.seats import Seats
from cardroom_proto.internal.v1.friends_pb2 import ListFriendIdsRequest
from cardroom_proto.internal.v1.friends_pb2_grpc import FriendDirectoryServiceStub
from cardroom_proto.v1.play_pb2 import ServerFrame
from cardroom_proto.v1.presence_pb2 import FriendPresence, PresenceUpdate
from cardroom_room.service import Service

# A player stays online for this long after their last stream, so that a reconnect is no news.
GRACE_TICKS = 12


@dataclass(eq=False, slots=True)
class _Friend:
    """A friend of at least one player here."""

    player_id: str
    presence: FriendPresence
    viewers: list["_Player"] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class _Player:
    """A player who is connected here, or was within the grace."""

    streams: dict[PlayStream, bool] = field(default_factory=dict)  # and whether each follows
    friends: tuple[_Friend, ...] | None = None  # None until they are loaded
    unsent: set[_Friend] | None = None  # None if a snapshot is due
    leaves_at_tick: int = 0


class Presence:
    def __init__(self, service: Service, is_busy: Callable[[], bool]) -> None:
        self.seats = Seats(self._may_have_changed)
        self._rosters = Rosters(service.bus.publish, self._may_have_changed)
        self._accounts = FriendDirectoryServiceStub(service.channel("accounts"))
        self._players: dict[str, _Player] = {}
        self._friends: dict[str, _Friend] = {}
        self._ticks = 0
        self._leaving: deque[tuple[int, str]] = deque()  # each with the tick that ends its grace
        # A call costs the two services as much as dozens of players in it.
        self._to_load = PacedQueue(self._load, batch_bound=100, pause_s=0.25, is_busy=is_busy)
        self._to_forget = PacedQueue(self._forget, batch_bound=50, pause_s=0.01)
        self._to_compare = PacedQueue(self._compare, batch_bound=100, pause_s=0.01)
        self._to_tell = PacedQueue(self._tell, batch_bound=100, pause_s=0.05)
        for queue in (self._to_load, self._to_forget, self._to_compare, self._to_tell):
            service.spawn(queue.run())
        service.spawn(service.bus.subscribe(CHANGES_SUBJECT, self._hear_change))
        service.spawn(service.bus.subscribe(REQUESTS_SUBJECT, self._hear_request))
        service.each_tick.append(self._tick)

    def add(self, stream: PlayStream) -> None:
        if (player := self._players.get(stream.player_id)) is None:
            player = self._players[stream.player_id] = _Player()
            self._to_load.add([stream.player_id])
        player.streams[stream] = False

    def follow(self, stream: PlayStream, enabled: bool) -> None:
        """For a stream that has been added."""
        player = self._players[stream.player_id]
        player.streams[stream] = enabled
        if enabled:
            self._send_snapshot(player)

    def remove(self, stream: PlayStream) -> None:
        player = self._players[stream.player_id]
        del player.streams[stream]
        if not player.streams:
            player.leaves_at_tick = self._ticks + GRACE_TICKS
            self._leaving.append((player.leaves_at_tick, stream.player_id))

    def reload(self, player_id: str) -> None:
        """Their friends have changed, or their choice to appear offline."""
        if player_id in self._players:
            self._to_load.add_first(player_id)  # somebody may be hiding

    async def _hear_change(self, message: Msg) -> None:
        self._rosters.hear_change(message.data)

    async def _hear_request(self, message: Msg) -> None:
        self._rosters.hear_request(message.data)

    def _tick(self) -> None:
        self._ticks += 1
        while self._leaving and self._leaving[0][0] <= self._ticks:
            self._to_forget.add([self._leaving.popleft()[1]])
        self._rosters.tick()

    async def _load(self, player_ids: list[str]) -> None:
        # Somebody who has gone and come back during the call must wait for their own.
        asked = {each: self._players[each] for each in player_ids if each in self._players}
        response = await self._accounts.ListFriendIds(ListFriendIdsRequest(player_ids=asked))
        for loaded in response.players:
            if (player := asked[loaded.player_id]) is self._players.get(loaded.player_id):
                self._set_friends(player, loaded.friend_ids)
                self._send_snapshot(player)
                is_seen = bool(loaded.friend_ids) and not loaded.appear_offline
                self._rosters.set_online_here(loaded.player_id, is_seen)

    async def _forget(self, player_ids: list[str]) -> None:
        for player_id in player_ids:
            player = self._players.get(player_id)
            if player and not player.streams and player.leaves_at_tick <= self._ticks:
                del self._players[player_id]
                self._set_friends(player, ())
                self._rosters.set_online_here(player_id, False)

    def _set_friends(self, player: _Player, friend_ids: Iterable[str]) -> None:
        former, player.friends = player.friends or (), tuple(map(self._friend, friend_ids))
        player.unsent = None
        for friend in player.friends:
            friend.viewers.append(player)
        for friend in former:
            friend.viewers.remove(player)
            if not friend.viewers:
                del self._friends[friend.player_id]

    def _friend(self, player_id: str) -> _Friend:
        if (friend := self._friends.get(player_id)) is None:
            friend = self._friends[player_id] = _Friend(player_id, self._presence_of(player_id))
        return friend

    def _presence_of(self, player_id: str) -> FriendPresence:
        if not self._rosters.is_online(player_id):
            return FriendPresence(player_id=player_id)
        table = self.seats.table_of(player_id)
        return FriendPresence(player_id=player_id, online=True, table=table)

    def _may_have_changed(self, player_ids: Iterable[str]) -> None:
        self._to_compare.add(each for each in player_ids if each in self._friends)

    async def _compare(self, player_ids: list[str]) -> None:
        for friend in filter(None, map(self._friends.get, player_ids)):
            if (presence := self._presence_of(friend.player_id)) != friend.presence:
                friend.presence = presence
                for viewer in friend.viewers:
                    if viewer.unsent is not None:
                        viewer.unsent.add(friend)
                self._to_tell.add(viewer for viewer in friend.viewers if viewer.unsent)

    def _send_snapshot(self, player: _Player) -> None:
        player.unsent = None
        self._to_tell.add([player])

    async def _tell(self, players: list[_Player]) -> None:
        for player in players:
            followers = [stream for stream, follows in player.streams.items() if follows]
            if not followers or player.friends is None:
                player.unsent = None  # so that nothing gathers until the snapshot is sent
                continue
            if player.unsent is None:
                online = [friend.presence for friend in player.friends if friend.presence.online]
                update = PresenceUpdate(snapshot=True, friends=online)
            else:
                update = PresenceUpdate(friends=[friend.presence for friend in player.unsent])
            player.unsent = set()
            frame = ServerFrame(presence=update).SerializeToString()
            for stream in followers:
                stream.send(frame)

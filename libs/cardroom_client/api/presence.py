"""Where your friends are."""

from collections.abc import AsyncIterator

from cardroom_client.stream.play_stream import PlayStream
from cardroom_proto.v1.play_pb2 import ClientFrame
from cardroom_proto.v1.presence_pb2 import FollowPresence, FriendPresence


class Presence:
    def __init__(self, stream: PlayStream) -> None:
        self._stream = stream
        self._followers = 0  # the stream has one choice for all

    async def follow(self) -> AsyncIterator[dict[str, FriendPresence]]:
        """Your friends who are online, by id: now, and after each change or reconnect."""
        known: dict[str, FriendPresence] | None = None
        self._followers += 1
        try:
            async for frame in self._stream.changes("presence"):
                if frame is None:
                    self._announce()
                elif frame.presence.snapshot or known is not None:
                    kept = known if known and not frame.presence.snapshot else {}
                    merged = kept | {each.player_id: each for each in frame.presence.friends}
                    known = {player_id: each for player_id, each in merged.items() if each.online}
                    yield dict(known)
        finally:
            self._followers -= 1
            if not self._followers:
                self._announce()

    def _announce(self) -> None:
        choice = FollowPresence(enabled=self._followers > 0)
        self._stream.send_frame(ClientFrame(follow_presence=choice))

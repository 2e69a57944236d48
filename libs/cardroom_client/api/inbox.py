"""The messages that wait for the player."""

from collections.abc import AsyncIterator
from operator import attrgetter

from cardroom_client.rpc.stubs import Stubs
from cardroom_client.stream.play_stream import PlayStream
from cardroom_proto.paging import paged
from cardroom_proto.v1.inbox_pb2 import InboxChange, InboxMessage, ListInboxRequest, MarkReadRequest

_IDS_A_CALL = 100


class Inbox:
    def __init__(self, stubs: Stubs, stream: PlayStream) -> None:
        self._stub = stubs.inbox
        self._stream = stream

    def messages(self, *, page_size: int = 0) -> AsyncIterator[InboxMessage]:
        """The unread ones, newest first."""
        request = ListInboxRequest(page_size=page_size)
        return paged(self._stub.ListInbox, request, attrgetter("messages"))

    async def mark_read(self, *message_ids: str) -> None:
        """Take messages out of the inbox. It doesn't answer a request or an invitation."""
        for start in range(0, len(message_ids), _IDS_A_CALL):
            ids = message_ids[start : start + _IDS_A_CALL]
            await self._stub.MarkRead(MarkReadRequest(message_ids=ids))

    async def follow(self) -> AsyncIterator[InboxMessage]:
        """The unread messages, oldest first, and then each new one. Each comes once."""
        async for change in self.changes():
            for message in change.added:
                yield message

    async def changes(self) -> AsyncIterator[InboxChange]:
        """As `follow`, but it also tells of messages that have left the inbox."""
        known_ids: set[str] = set()
        async for frame in self._stream.news("inbox"):
            change = frame.inbox if frame else await self._catch_up(known_ids)
            added = [message for message in change.added if message.id not in known_ids]
            removed_ids = known_ids.intersection(change.removed_ids)
            known_ids = (known_ids - removed_ids) | {message.id for message in added}
            if added or removed_ids:
                yield InboxChange(added=added, removed_ids=sorted(removed_ids))

    async def _catch_up(self, known_ids: set[str]) -> InboxChange:
        unread = [message async for message in self.messages(page_size=_IDS_A_CALL)]
        gone_ids = known_ids - {message.id for message in unread}
        return InboxChange(added=reversed(unread), removed_ids=gone_ids)

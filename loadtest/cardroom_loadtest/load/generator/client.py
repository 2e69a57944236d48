"""A simulated client's session and play stream. What it does with them is up to a subclass."""

import asyncio
import math
import os
import secrets
from abc import ABC, abstractmethod
from time import monotonic
from typing import TypeVar

from google.protobuf.message import Message

from cardroom_loadtest.load.generator.calls import GatewayCalls, Method
from cardroom_loadtest.load.generator.connections import CONNECT_TIMEOUT_S, Connection, connect
from cardroom_loadtest.load.generator.context import Context
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import account_pb2
from cardroom_proto.v1.play_pb2 import ClientFrame, Command, Hello, Ping, ServerFrame
from cardroom_proto.v1.update_pb2 import TableUpdate

M = TypeVar("M", bound=Message)

_PING = ClientFrame(ping=Ping()).SerializeToString()
_ENTROPY_BYTES = 16
_TOKEN_LIFE_USED = 0.8
_RECONNECT_WAIT_S = 1.0


class SimulatedClient(ABC):
    wants_news = False

    def __init__(self, context: Context, calls: GatewayCalls) -> None:
        self.calls = calls
        self.heartbeat_s = 0.0
        self.sent_s = 0.0
        self._context = context
        self._device_key = secrets.token_urlsafe(32)
        self._token = ""
        self._token_renewal_s = 0.0
        self._connection: Connection | None = None  # once the server has welcomed it
        self._welcome: asyncio.Future[Refusal | None] | None = None
        self._goodbye: Refusal | None = None
        self._unanswered: dict[str, tuple[str, bytes]] = {}  # each command's kind and frame
        self._shuffled_hand_id = ""
        self._gone = False

    @property
    def connected(self) -> bool:
        return self._connection is not None

    @abstractmethod
    def on_frame(self, data: bytes) -> None:
        """Pass the events that are about the stream itself to `_on_event`."""

    @abstractmethod
    def _resume(self) -> None:
        """After a reconnect, ask again for whatever was being watched."""

    @abstractmethod
    def _give_up(self) -> None:
        """The stream could not be opened again."""

    # --- The session ---

    async def sign_in(self) -> None:
        """Become a guest, and open the stream. Raises `Refusal`."""
        request = account_pb2.CreateGuestRequest(
            device_key=self._device_key, load_test=self._context.share.marked
        )
        self._store_session(
            (await self.calls.call(self.calls.accounts.CreateGuest, request)).session
        )
        await self._connect()

    async def token(self) -> str:
        if monotonic() >= self._token_renewal_s:
            request = account_pb2.SignInRequest(device_key=self._device_key)
            self._store_session(
                (await self.calls.call(self.calls.accounts.SignIn, request)).session
            )
        return self._token

    def _store_session(self, session: account_pb2.Session) -> None:
        self._token = session.access_token
        self._token_renewal_s = monotonic() + session.expires_in_seconds * _TOKEN_LIFE_USED

    async def call(self, method: Method[M], request: Message) -> M:
        return await self.calls.call(method, request, await self.token())

    # --- The connection ---

    async def _connect(self) -> None:
        give_up_s = math.inf
        while (refusal := await self._try_to_connect()) is not None:
            give_up_s = min(give_up_s, monotonic() + self._context.plan.patience_s)
            self._context.refused("connect", refusal)
            if refusal.reason == Reason.TOKEN_EXPIRED and monotonic() < give_up_s:
                self._token_renewal_s = 0
            elif monotonic() + (wait_s := self.calls.hinted_wait_s(refusal)) < give_up_s:
                await asyncio.sleep(wait_s)
            else:
                raise refusal

    async def _try_to_connect(self) -> Refusal | None:
        hello = ClientFrame(
            hello=Hello(access_token=await self.token(), wants_news=self.wants_news)
        )
        self._welcome = welcome = self._context.loop.create_future()
        connection, refusal = None, None
        try:
            connection = await connect(self.calls.gateway, self._context.plan.transport, self)
            connection.send(hello.SerializeToString())
            async with asyncio.timeout(CONNECT_TIMEOUT_S):
                refusal = await welcome
        except OSError as error:
            cause = error.strerror or str(error) or "it timed out"
            refusal = Refusal(Reason.UNAVAILABLE, f"A stream can't be opened: {cause}.")
        self._welcome = None
        # The stream can break between its welcome and this task's next turn.
        refusal, self._goodbye = refusal or self._goodbye, None
        if refusal is None and not self._gone:
            self._connection, self.sent_s = connection, monotonic()
            self._context.connected.add(self)
        elif connection is not None:
            connection.close()
        return refusal

    def on_break(self) -> None:
        refusal = self._goodbye or Refusal(Reason.UNAVAILABLE, "The stream broke.")
        if self._welcome is None:
            self._connection = self._goodbye = None
            self._context.connected.discard(self)
            self._context.refused("stream", refusal)
            wait_s = min(self.calls.hinted_wait_s(refusal), _RECONNECT_WAIT_S)
            self._context.spawn(self._reconnect_after(wait_s))
        elif self._welcome.done():
            self._goodbye = refusal
        else:
            self._welcome.set_result(refusal)

    def reconnect(self, away_s: float = 0) -> None:
        """Lose the connection as a phone does, and come back."""
        if self._connection is not None:
            self._disconnect()
            self._context.spawn(self._reconnect_after(away_s))

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    async def _reconnect_after(self, wait_s: float) -> None:
        await asyncio.sleep(wait_s)
        try:
            await self._connect()
        except Refusal:
            self._context.connected.discard(self)
            self._give_up()
            return
        self._context.tally.reconnects += 1
        unanswered = {key: sent for key, sent in self._unanswered.items() if sent[0] != "watch"}
        self._unanswered = {}
        self._resume()
        for command_id, (kind, frame) in unanswered.items():
            self.submit(command_id, kind, frame)

    def close(self) -> None:
        self._gone = True
        self._context.connected.discard(self)
        self._disconnect()

    def ping(self) -> None:
        self._send(_PING)

    def _send(self, frame: bytes) -> None:
        if self._connection is not None:
            self._connection.send(frame)
            self.sent_s = monotonic()

    def _on_event(self, event: str, frame: ServerFrame) -> None:
        if event == "welcome":
            self.heartbeat_s = frame.welcome.heartbeat_ms / 1000
            if self._welcome is not None and not self._welcome.done():
                self._welcome.set_result(None)
        elif event == "goodbye":
            self._goodbye = Refusal.from_message(frame.goodbye)

    # --- Commands ---

    def submit(self, command_id: str, kind: str, frame: bytes) -> None:
        self._unanswered[command_id] = (kind, frame)
        self._send(frame)

    def _command(self, table_id: str, command: Command) -> None:
        command.id, command.table_id = next(self._context.command_ids), table_id
        frame = ClientFrame(command=command).SerializeToString()
        self.submit(command.id, str(command.WhichOneof("action")), frame)

    def _add_entropy(self, update: TableUpdate) -> None:
        hand_id = update.hand.id
        if hand_id != self._shuffled_hand_id and update.you.HasField("seat"):
            self._shuffled_hand_id = hand_id
            entropy = Command.AddEntropy(hand_id=hand_id, entropy=os.urandom(_ENTROPY_BYTES))
            self._command(update.table_id, Command(add_entropy=entropy))

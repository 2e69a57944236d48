"""One signed-in device."""

from functools import cached_property
from typing import Any, Literal, Self

from cardroom_client.api.account import Account
from cardroom_client.api.backup import Backup
from cardroom_client.api.export import export
from cardroom_client.api.friends import Friends
from cardroom_client.api.history import History
from cardroom_client.api.identities import Identities
from cardroom_client.api.inbox import Inbox
from cardroom_client.api.lobby import Lobby
from cardroom_client.api.looks import Looks
from cardroom_client.api.matchmaking import Matchmaking
from cardroom_client.api.party import Parties
from cardroom_client.api.players import Players
from cardroom_client.api.presence import Presence
from cardroom_client.api.rankings import Rankings
from cardroom_client.api.tournaments.calls import Tournaments
from cardroom_client.api.wallet import Wallet
from cardroom_client.errors import Closed, ServerNotFound
from cardroom_client.rpc.channel import Channel
from cardroom_client.rpc.device_keys import new_device_key
from cardroom_client.rpc.endpoints import Endpoints, Tls, discover, local_target
from cardroom_client.rpc.retries import retrying
from cardroom_client.rpc.session import Session
from cardroom_client.rpc.stubs import Stubs
from cardroom_client.stream.play_stream import PlayStream
from cardroom_client.stream.transports import FrameTransport, GrpcTransport, WebSocketTransport
from cardroom_client.table.handle import TableHandle
from cardroom_client.table.router import TableRouter
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.brand_pb2 import Brand, GetBrandRequest
from cardroom_proto.v1.profile_pb2 import Profile

Transport = Literal["grpc", "ws"]


class Client:
    """A player's connection to a card room: `async with Client("127.0.0.1:8080") as client`.

    Args:
        target: HOST:PORT of the gateway's HTTP or gRPC port; by default, a local `cardroom up`.
            With https:// before it, connections speak TLS.
        tls: Speak TLS to a `target` given as text, trusting these authorities.
        device_key: The credential of an earlier visit. A new or unknown key makes a new guest.
        name: A new guest's name; by default the server makes one up.
        transport: What carries the play stream. Other calls always go over gRPC.
        deadline_s: How long a call or command is retried before its refusal is raised.
        reconnect_for_s: How long a broken stream tries to come back; by default, for ever.
        check_deals: Whether to add entropy to each shuffle and verify each finished hand.
        sign_in: False connects as nobody, which is enough to read the rankings, to restore an
            account or to sign in through a provider.
        load_test: Marks a new guest as simulated: ranked apart, and removable by the operator.
    """

    def __init__(
        self,
        target: str | Endpoints | None = None,
        *,
        tls: Tls | None = None,
        device_key: str | None = None,
        name: str = "",
        transport: Transport = "grpc",
        deadline_s: float = 30.0,
        reconnect_for_s: float | None = None,
        check_deals: bool = True,
        sign_in: bool = True,
        load_test: bool = False,
    ) -> None:
        if transport not in ("grpc", "ws"):
            raise ValueError(f"the transport must be 'grpc' or 'ws', not {transport!r}")
        if tls is not None and isinstance(target, Endpoints):
            raise ValueError("give `tls` to the Endpoints, not beside them")
        self.transport = transport
        self._target = local_target() if target is None else target
        self._tls = tls
        self._name = name
        self._load_test = load_test
        self._deadline_s = deadline_s
        self._signs_in = sign_in
        self._key_is_new = device_key is None
        self._channel = Channel()
        self._session = Session(
            self._channel, new_device_key() if device_key is None else device_key
        )
        self.stubs = Stubs(self._channel, self._session, deadline_s, retry=True)
        """The generated stubs, signed in and retrying."""
        self.stubs_once = Stubs(self._channel, self._session, deadline_s, retry=False)
        """The same, but a retryable refusal is raised rather than retried."""
        self.stream = PlayStream(
            self._new_transport, self._channel, self._session, deadline_s, reconnect_for_s
        )
        """The play stream, for raw commands and frames."""
        self._session.on_revoked = self.stream.fail
        self._tables = TableRouter(self.stream, self.stubs, self._session, check_deals)

    async def __aenter__(self) -> Self:
        return await self.connect()

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def connect(self) -> Self:
        """Find the server and sign in. Raises `ServerNotFound` or `Refusal`."""
        try:
            if isinstance(self._target, str):
                self._target = await discover(self._target, self._tls)
            if self.transport == "ws" and self._target.http is None:
                raise ServerNotFound(
                    f"A WebSocket needs the server's HTTP port, which {self._target.grpc} is not."
                )
            self._channel.server = self._target
            if self._signs_in:
                await self._sign_in()
        except BaseException:
            await self.close()
            raise
        return self

    async def close(self) -> None:
        """Drop the connections. Chairs are kept, and their clocks run on."""
        await self.stream.close()
        await self._channel.close()

    @property
    def endpoints(self) -> Endpoints:
        if isinstance(self._target, str):
            raise Closed("The client is not connected.")
        return self._target

    @property
    def device_key(self) -> str:
        """Keep it secret, and give it to the next client to be the same player."""
        return self._session.device_key

    @property
    def profile(self) -> Profile:
        return self._session.profile

    @property
    def player_id(self) -> str:
        return self._session.profile.player_id

    async def access_token(self) -> str:
        """A token with time to run, for calls made without the SDK."""
        return await retrying(self._session.token, self._deadline_s)

    async def watch(self, table_id: str) -> TableHandle:
        """A table, up to date: as a player if you sit there, and otherwise as a spectator."""
        return await self._tables.watch(table_id)

    async def brand(self) -> Brand:
        """The room's name, logo, colours and links. It needs no account."""
        anonymous = Stubs(self._channel, None, self._deadline_s, retry=True)
        return (await anonymous.brand.GetBrand(GetBrandRequest())).brand

    async def export(self) -> dict[str, Any]:
        """All that the server keeps about you, with every hand's record, ready for JSON."""
        return await export(self.stubs, self.tournaments)

    @cached_property
    def account(self) -> Account:
        anonymous = Stubs(self._channel, None, self._deadline_s, retry=False)
        return Account(self.stubs, self.stubs_once, anonymous, self._session, self._deadline_s)

    @cached_property
    def backup(self) -> Backup:
        anonymous = Stubs(self._channel, None, self._deadline_s, retry=True)
        return Backup(self.stubs, anonymous, self._session)

    @cached_property
    def friends(self) -> Friends:
        return Friends(self.stubs, self.stream, self._session)

    @cached_property
    def history(self) -> History:
        return History(self.stubs)

    @cached_property
    def identities(self) -> Identities:
        anonymous = Stubs(self._channel, None, self._deadline_s, retry=True)
        return Identities(self.stubs, anonymous, self._session)

    @cached_property
    def inbox(self) -> Inbox:
        return Inbox(self.stubs, self.stream)

    @cached_property
    def lobby(self) -> Lobby:
        return Lobby(self.stubs, self.stream, self._tables)

    @cached_property
    def looks(self) -> Looks:
        return Looks(self.stubs)

    @cached_property
    def matchmaking(self) -> Matchmaking:
        return Matchmaking(self.stubs, self.stream, self._tables)

    @cached_property
    def party(self) -> Parties:
        return Parties(self.stubs, self.stream)

    @cached_property
    def players(self) -> Players:
        return Players(self.stubs)

    @cached_property
    def presence(self) -> Presence:
        return Presence(self.stream)

    @cached_property
    def rankings(self) -> Rankings:
        if self._key_is_new and not self._signs_in:
            return Rankings(Stubs(self._channel, None, self._deadline_s, retry=True))
        return Rankings(self.stubs)

    @cached_property
    def tournaments(self) -> Tournaments:
        return Tournaments(self.stubs, self.stream, self._tables)

    @cached_property
    def wallet(self) -> Wallet:
        return Wallet(self.stubs, self.stream)

    async def _sign_in(self) -> None:
        if not self._key_is_new:
            try:
                await self.access_token()
                return
            except Refusal as refusal:
                if refusal.reason != Reason.UNAUTHENTICATED:
                    raise
        await self._session.create_guest(self._name, self._deadline_s, load_test=self._load_test)

    def _new_transport(self) -> FrameTransport:
        if self.transport == "ws" and self.endpoints.http is not None:
            return WebSocketTransport(self.endpoints.http, self.endpoints.tls)
        return GrpcTransport(self.endpoints)

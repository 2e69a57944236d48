"""Lets a device in: with a token, and only once its player has their starting chips."""

from typing import TYPE_CHECKING

from cardroom_accounts.store import players
from cardroom_accounts.store.sessions import Device
from cardroom_accounts.store.transactions import Store
from cardroom_proto.internal.v1.ledger_pb2 import ApplyRequest, Grant, Operation
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.account_pb2 import Session
from cardroom_runtime.clock import now_ms
from cardroom_runtime.tokens import Identity, issue_token

if TYPE_CHECKING:
    from cardroom_proto.internal.v1.ledger_pb2_grpc import LedgerServiceAsyncStub

STARTING_GRANT_CENTS = 10_000 * 100


class Admissions:
    def __init__(
        self, store: Store, ledger: "LedgerServiceAsyncStub", token_key: str, token_seconds: int
    ) -> None:
        self._store = store
        self._ledger = ledger
        self._token_key = token_key
        self._token_seconds = token_seconds

    async def admit(self, device: Device) -> Session:
        player = device.player
        if not player.granted:
            await self._grant(player.player_id)
        # A token's expiry is in whole seconds: round up, so that it lasts as long as we say.
        expires_at_ms = now_ms() + self._token_seconds * 1000 + 999
        identity = Identity(player.player_id, device.session_id)
        return Session(
            access_token=issue_token(self._token_key, identity, expires_at_ms),
            expires_in_seconds=self._token_seconds,
            profile=player.profile,
        )

    async def _grant(self, player_id: str) -> None:
        """Whatever fails on the way, the next sign-in asks again, and the key pays only once."""
        grant = Grant(player_id=player_id, cents=STARTING_GRANT_CENTS)
        request = ApplyRequest(operations=[Operation(key=f"grant:{player_id}", grant=grant)])
        (outcome,) = (await self._ledger.Apply(request)).outcomes
        if outcome.HasField("refusal"):
            raise Refusal.from_message(outcome.refusal)
        await self._store.change(lambda change: players.mark_granted(change, player_id))

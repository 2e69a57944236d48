"""Lets a device in: with a token, and only once its player has their starting chips."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from cardroom_accounts.metrics import GUESTS
from cardroom_accounts.store import players
from cardroom_accounts.store.sign_in import guests, sessions
from cardroom_accounts.store.sign_in.guests import SignUp
from cardroom_accounts.store.sign_in.sessions import Device
from cardroom_accounts.store.sign_in.token_clock import SavedTokenClock
from cardroom_accounts.store.transactions import Store
from cardroom_proto.internal.v1.ledger_pb2 import ApplyRequest, Grant, Operation
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1.account_pb2 import Session
from cardroom_room.players.tokens import Identity, issue_token
from cardroom_runtime.batcher import Batcher
from cardroom_runtime.clock import now_ms

if TYPE_CHECKING:
    from cardroom_proto.internal.v1.ledger_pb2_grpc import LedgerServiceAsyncStub

Question = TypeVar("Question")
Answer = TypeVar("Answer")

# A batch of sign-ups costs three synced commits, the ledger's among them, so it is worth a wait.
SIGN_UPS_WINDOW_S = 0.03
SIGN_INS_WINDOW_S = 0.01


class TokenIssuer:
    def __init__(
        self,
        store: Store,
        clock: SavedTokenClock,
        ledger: "LedgerServiceAsyncStub",
        token_key: str,
        token_seconds: int,
        starting_cents: int,
    ) -> None:
        self._store = store
        self._clock = clock
        self._ledger = ledger
        self._token_key = token_key
        self._token_seconds = token_seconds
        self._starting_cents = starting_cents
        self._sign_ups = Batcher("sign_ups", self._create, window_s=SIGN_UPS_WINDOW_S)
        self._sign_ins = Batcher("sign_ins", self._find, window_s=SIGN_INS_WINDOW_S)
        self._grants = Batcher("grants", self._grant)
        self.batchers = (self._sign_ups, self._sign_ins, self._grants)

    async def sign_up(self, sign_up: SignUp) -> Session:
        return await self.issue(await _ask(self._sign_ups, sign_up))

    async def sign_in(self, key_hash: str) -> Session:
        return await self.issue(await _ask(self._sign_ins, key_hash))

    async def issue(self, device: Device) -> Session:
        player = device.player
        player.check_not_banned(now_ms())
        if not player.granted:
            await _ask(self._grants, player.player_id)
        # A token's expiry is in whole seconds: round up, so that it lasts as long as we say.
        expires_at_ms = await self._clock.now_ms() + self._token_seconds * 1000 + 999
        identity = Identity(player.player_id, device.session_id)
        return Session(
            access_token=issue_token(self._token_key, identity, expires_at_ms),
            expires_in_seconds=self._token_seconds,
            profile=player.profile,
        )

    async def _create(self, sign_ups: Sequence[SignUp]) -> Sequence[Device | Refusal]:
        devices, created = await self._store.change(lambda change: guests.create(change, sign_ups))
        GUESTS.inc(created)
        return devices

    async def _find(self, key_hashes: Sequence[str]) -> list[Device | Refusal]:
        found = await self._store.read(lambda sql: sessions.with_keys(sql, key_hashes))
        return [
            found.get(key_hash)
            or Refusal(Reason.UNAUTHENTICATED, "No account has this device key.")
            for key_hash in key_hashes
        ]

    async def _grant(self, player_ids: Sequence[str]) -> list[Refusal | None]:
        """Whatever fails on the way, the next sign-in asks again, and the key pays only once."""
        operations = [
            Operation(key=f"grant:{id_}", grant=Grant(player_id=id_, cents=self._starting_cents))
            for id_ in player_ids
        ]
        # A key that is in use has paid already, under an earlier `starting_chips_cents`.
        paid = ("", Reason.KEY_REUSED)
        refusals = [
            None if outcome.refusal.reason in paid else Refusal.from_message(outcome.refusal)
            for outcome in (await self._ledger.Apply(ApplyRequest(operations=operations))).outcomes
        ]
        paid_ids = [id_ for id_, refusal in zip(player_ids, refusals, strict=True) if not refusal]
        await self._store.change(lambda change: players.mark_granted(change, paid_ids))
        return refusals


async def _ask(batcher: Batcher[Question, Answer | Refusal], question: Question) -> Answer:
    [answer] = await batcher.submit([question])
    if isinstance(answer, Refusal):
        raise answer
    return answer

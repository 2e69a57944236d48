"""Signing in through an OpenID Connect provider, and linking or unlinking one."""

import hashlib
import re

from cardroom_accounts.api.calls import AccountCalls
from cardroom_accounts.domain.attempts import ATTEMPT_SECONDS, Attempt
from cardroom_accounts.domain.identities import Identity
from cardroom_accounts.metrics import PROVIDER_PROOFS
from cardroom_accounts.providers.provider import Provider
from cardroom_accounts.store import accounts
from cardroom_accounts.store.players import Player
from cardroom_accounts.store.sign_in import identities, members, provider_attempts, sessions
from cardroom_accounts.store.sign_in.account_recovery import DeviceKeys, restore
from cardroom_accounts.store.sign_in.sessions import Device
from cardroom_accounts.store.transactions import Change
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1 import account_pb2 as pb
from cardroom_proto.v1 import identity_pb2
from cardroom_proto.v1.identity_pb2 import IdentityProvider, ProviderAttempt, ProviderProof
from cardroom_room.rpc.callers import Caller
from cardroom_room.text.fields import check_key

LONGEST_ANSWER = 8_192
LONGEST_REDIRECT_URI = 2_048

_ABSOLUTE_URI = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:[!-\"$-~]+")
_GUEST_MODES = {
    "allowed": identity_pb2.GUEST_MODE_ALLOWED,
    "practice": identity_pb2.GUEST_MODE_PRACTICE,
    "off": identity_pb2.GUEST_MODE_OFF,
}


class IdentityCalls(AccountCalls):
    async def get_sign_in_options(
        self, _request: pb.GetSignInOptionsRequest, _caller: Caller
    ) -> pb.GetSignInOptionsResponse:
        return pb.GetSignInOptionsResponse(
            providers=[
                IdentityProvider(
                    provider=id_,
                    display_name=each.settings.name,
                    in_browser=each.settings.in_browser,
                )
                for id_, each in self.providers.items()
            ],
            guests=_GUEST_MODES[self.sign_in_rules.guests],
        )

    async def start_provider_attempt(
        self, request: pb.StartProviderAttemptRequest, _caller: Caller
    ) -> pb.StartProviderAttemptResponse:
        provider = self._provider(request.provider)
        era = await self.store.read(sessions.id_prefix)
        attempt = self.attempts.start(provider.id, era, await self.token_clock.now_ms())
        started = ProviderAttempt(
            secret=attempt.secret, nonce=attempt.nonce, expires_in_seconds=ATTEMPT_SECONDS
        )
        if request.redirect_uri:
            redirect_uri = _read_redirect_uri("redirect_uri", request.redirect_uri)
            started.authorization_url = await provider.authorization_url(attempt, redirect_uri)
            started.state = attempt.state
        return pb.StartProviderAttemptResponse(attempt=started)

    async def sign_in_with_provider(
        self, request: pb.SignInWithProviderRequest, caller: Caller
    ) -> pb.SignInWithProviderResponse:
        keys = DeviceKeys.of(request.device_key, request.previous_device_key)
        attempt, identity = await self._check(request.proof)
        network = self.network_hasher.hash(caller.address) if self.network_kept_ms else None

        def prove(change: Change) -> Player:
            return members.find_or_create(
                change, identity, lambda: self.first_name(request.display_name), network
            )

        def is_wanted(change: Change, player: Player) -> bool:
            return members.owns(change, player, identity)

        def sign_in(change: Change) -> tuple[Device, pb.PreviousGuest | None, bool]:
            provider_attempts.use(change, attempt, keys.key_hash)
            device, guest = restore(change, keys, prove, is_wanted)
            return device, guest, members.made_the_account(change, device)

        device, guest, created = await self.store.change(sign_in)
        return pb.SignInWithProviderResponse(
            session=await self.token_issuer.issue(device), previous_guest=guest, created=created
        )

    async def link_provider(
        self, request: pb.LinkProviderRequest, caller: Caller
    ) -> pb.LinkProviderResponse:
        attempt, identity = await self._check(request.proof)

        def link(change: Change, player: Player) -> pb.Account:
            if provider_attempts.use(change, attempt, caller.session_id):
                identities.link(change, player, identity, replace=request.replace)
            return accounts.account(change.sql, player)

        return pb.LinkProviderResponse(account=await self.change_as(caller, link))

    async def unlink_provider(
        self, request: pb.UnlinkProviderRequest, caller: Caller
    ) -> pb.UnlinkProviderResponse:
        provider_id = check_key("provider", request.provider)

        def unlink(change: Change, player: Player) -> pb.Account:
            if identities.unlink(change, player.player_id, [provider_id]):
                members.check_has_way_in(change, player, self.sign_in_rules)
            return accounts.account(change.sql, player)

        return pb.UnlinkProviderResponse(account=await self.change_as(caller, unlink))

    def _provider(self, provider_id: str) -> Provider:
        if provider := self.providers.get(provider_id):
            return provider
        raise Refusal(Reason.UNKNOWN_PROVIDER, "This room has no such sign-in provider.")

    async def _check(self, proof: ProviderProof) -> tuple[Attempt, Identity]:
        provider = self._provider(proof.provider)
        answer_hash = hashlib.sha256(_read_answer(proof).encode()).hexdigest()
        era = await self.store.read(sessions.id_prefix)
        now_ms = await self.token_clock.now_ms()
        attempt = self.attempts.read(proof.attempt_secret, provider.id, era, now_ms)
        known = await self.store.read(
            lambda sql: provider_attempts.subject_of(sql, attempt, answer_hash)
        )
        if known:
            return attempt, Identity(provider.id, provider.settings.issuer, known)
        identity = await _ask(provider, proof, attempt)
        await self.store.change(
            lambda change: provider_attempts.record(change, attempt, answer_hash, identity.subject)
        )
        return attempt, identity


async def _ask(provider: Provider, proof: ProviderProof, attempt: Attempt) -> Identity:
    try:
        token = proof.id_token or await provider.exchange(
            proof.authorization_code,
            attempt,
            _read_redirect_uri("proof.redirect_uri", proof.redirect_uri),
        )
        identity = await provider.identify(token, attempt)
    except Refusal as refusal:
        PROVIDER_PROOFS.labels(provider.id, refusal.metadata.get("cause", refusal.reason)).inc()
        raise
    PROVIDER_PROOFS.labels(provider.id, "OK").inc()
    return identity


def _read_answer(proof: ProviderProof) -> str:
    answer = proof.id_token or proof.authorization_code
    if not 0 < len(answer) <= LONGEST_ANSWER:
        field = f"proof.{proof.WhichOneof('answer') or 'id_token'}"
        raise invalid(field, f"must have 1 to {LONGEST_ANSWER:,} characters")
    return answer


def _read_redirect_uri(field: str, uri: str) -> str:
    """The provider decides whether it is one of the room's."""
    if len(uri) > LONGEST_REDIRECT_URI or not _ABSOLUTE_URI.fullmatch(uri):
        problem = f"must be an absolute URI of up to {LONGEST_REDIRECT_URI:,} characters, with no #"
        raise invalid(field, problem)
    return uri

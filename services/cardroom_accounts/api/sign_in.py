"""Becoming a guest, and signing in again."""

from cardroom_accounts.api.calls import AccountCalls
from cardroom_accounts.domain.credentials import hash_device_key
from cardroom_accounts.store import accounts
from cardroom_accounts.store.sign_in import sessions
from cardroom_accounts.store.sign_in.guests import SignUp
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import account_pb2 as pb
from cardroom_room.players.ids import LOAD_TEST_REALM, ORDINARY_REALM
from cardroom_room.rpc.callers import Caller


class SignInCalls(AccountCalls):
    async def create_guest(
        self, request: pb.CreateGuestRequest, caller: Caller
    ) -> pb.CreateGuestResponse:
        key_hash = hash_device_key("device_key", request.device_key)
        try:
            if self.sign_in_rules.guests == "off":
                raise Refusal(Reason.GUESTS_OFF, "This room takes no guests. Sign in instead.")
            name = self.first_name(request.display_name)
        except Refusal:
            # A repeat makes no guest and uses no name, so rules that have changed don't stop it.
            if not await self.store.read(lambda sql: sessions.with_keys(sql, [key_hash])):
                raise
            return pb.CreateGuestResponse(session=await self.token_issuer.sign_in(key_hash))
        keeps_network = self.network_kept_ms and not request.load_test
        network = self.network_hasher.hash(caller.address) if keeps_network else None
        realm = LOAD_TEST_REALM if request.load_test else ORDINARY_REALM
        sign_up = SignUp(key_hash, name, realm, network)
        return pb.CreateGuestResponse(session=await self.token_issuer.sign_up(sign_up))

    async def sign_in(self, request: pb.SignInRequest, _caller: Caller) -> pb.SignInResponse:
        key_hash = hash_device_key("device_key", request.device_key)
        return pb.SignInResponse(session=await self.token_issuer.sign_in(key_hash))

    async def get_account(
        self, _request: pb.GetAccountRequest, caller: Caller
    ) -> pb.GetAccountResponse:
        return pb.GetAccountResponse(account=await self.read_as(caller, accounts.account))

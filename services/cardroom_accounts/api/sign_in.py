"""Becoming a guest, and signing in again."""

from cardroom_accounts.api.calls import AccountCalls
from cardroom_accounts.credentials import hash_device_key
from cardroom_accounts.names import made_up_name, read_name
from cardroom_accounts.store import accounts, players, sessions
from cardroom_accounts.store.sessions import Device
from cardroom_accounts.store.transactions import Change
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import account_pb2 as pb
from cardroom_runtime.callers import Caller


class SignInCalls(AccountCalls):
    async def create_guest(
        self, request: pb.CreateGuestRequest, _caller: Caller
    ) -> pb.CreateGuestResponse:
        key_hash = hash_device_key("device_key", request.device_key)
        name = read_name("display_name", request.display_name or made_up_name())

        def find_or_create(change: Change) -> Device:
            known = sessions.with_key(change.sql, key_hash)
            return known or sessions.start(change, players.create(change, name), key_hash)

        device = await self.store.change(find_or_create)
        return pb.CreateGuestResponse(session=await self.admissions.admit(device))

    async def sign_in(self, request: pb.SignInRequest, _caller: Caller) -> pb.SignInResponse:
        key_hash = hash_device_key("device_key", request.device_key)
        device = await self.store.read(lambda sql: sessions.with_key(sql, key_hash))
        if device is None:
            raise Refusal("UNAUTHENTICATED", "No account has this device key.")
        return pb.SignInResponse(session=await self.admissions.admit(device))

    async def get_account(
        self, _request: pb.GetAccountRequest, caller: Caller
    ) -> pb.GetAccountResponse:
        return pb.GetAccountResponse(account=await self.read_as(caller, accounts.account))

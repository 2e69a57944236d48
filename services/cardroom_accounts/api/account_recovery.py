"""The ways back into an account: a linked email, and recovery codes."""

from cardroom_accounts.api.calls import AccountCalls
from cardroom_accounts.domain.credentials import (
    EMAIL_CODE_DIGITS,
    hash_recovery_code,
    read_email_code,
)
from cardroom_accounts.domain.email_rules import read_address, source_of
from cardroom_accounts.mail.templates import choose_language
from cardroom_accounts.store import accounts, players
from cardroom_accounts.store.players import Player
from cardroom_accounts.store.sign_in import (
    email_codes,
    members,
    recovery_codes,
    sessions,
    support_codes,
)
from cardroom_accounts.store.sign_in.account_recovery import DeviceKeys, restore
from cardroom_accounts.store.sign_in.email_codes import Challenge
from cardroom_accounts.store.transactions import Change
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import account_pb2 as pb
from cardroom_room.rpc.callers import Caller
from cardroom_room.text.fields import check_key


class BackupCalls(AccountCalls):
    async def get_mail_status(
        self, _request: pb.GetMailStatusRequest, caller: Caller
    ) -> pb.GetMailStatusResponse:
        return pb.GetMailStatusResponse(mail=self.mail_status(caller.address))

    async def request_link_code(
        self, request: pb.RequestLinkCodeRequest, caller: Caller
    ) -> pb.RequestLinkCodeResponse:
        return pb.RequestLinkCodeResponse(code=await self._mail_code(request, caller, linking=True))

    async def link_email(
        self, request: pb.LinkEmailRequest, caller: Caller
    ) -> pb.LinkEmailResponse:
        challenge = self._challenge(request.email, caller, linking=True)
        guess = read_email_code(request.code)

        def link(change: Change, player: Player) -> pb.Account:
            if player.email != challenge.address:  # or else this is a repeat
                email_codes.redeem(change, challenge, guess, self.codes)
                if players.with_email(change.sql, challenge.address):
                    raise Refusal(Reason.EMAIL_IN_USE, "This address backs up another account.")
                player = players.set_email(change, player, challenge.address)
            return accounts.account(change.sql, player)

        return pb.LinkEmailResponse(account=await self.change_as(caller, link))

    async def unlink_email(
        self, _request: pb.UnlinkEmailRequest, caller: Caller
    ) -> pb.UnlinkEmailResponse:
        def unlink(change: Change, player: Player) -> pb.Account:
            with members.keeping_membership(change, player, self.sign_in_rules):
                return accounts.account(change.sql, players.set_email(change, player, None))

        return pb.UnlinkEmailResponse(account=await self.change_as(caller, unlink))

    async def request_restore_code(
        self, request: pb.RequestRestoreCodeRequest, caller: Caller
    ) -> pb.RequestRestoreCodeResponse:
        code = await self._mail_code(request, caller, linking=False)
        return pb.RequestRestoreCodeResponse(code=code)

    async def restore_by_email(
        self, request: pb.RestoreByEmailRequest, caller: Caller
    ) -> pb.RestoreByEmailResponse:
        challenge = self._challenge(request.email, caller, linking=False)
        guess = read_email_code(request.code)
        keys = DeviceKeys.of(request.device_key, request.previous_device_key)

        def prove(change: Change) -> Player:
            email_codes.redeem(change, challenge, guess, self.codes)
            if player := players.with_email(change.sql, challenge.address):
                return player
            raise Refusal(Reason.EMAIL_NOT_LINKED, "No account is backed up to this address.")

        def is_wanted(_change: Change, player: Player) -> bool:
            return player.email == challenge.address

        device, guest = await self.store.change(
            lambda change: restore(change, keys, prove, is_wanted)
        )
        session = await self.token_issuer.issue(device)
        return pb.RestoreByEmailResponse(session=session, previous_guest=guest)

    async def create_recovery_code(
        self, request: pb.CreateRecoveryCodeRequest, caller: Caller
    ) -> pb.CreateRecoveryCodeResponse:
        key = check_key("idempotency_key", request.idempotency_key)
        code = self.codes.recovery_code(caller.session_id, key)
        code_hash = hash_recovery_code(code)
        confirmed = not request.needs_confirmation

        def add(change: Change, player: Player) -> None:
            recovery_codes.add(change, player.player_id, code_hash, confirmed=confirmed)

        await self.change_as(caller, add)
        return pb.CreateRecoveryCodeResponse(recovery_code=code)

    async def confirm_recovery_code(
        self, request: pb.ConfirmRecoveryCodeRequest, caller: Caller
    ) -> pb.ConfirmRecoveryCodeResponse:
        code_hash = hash_recovery_code(request.recovery_code)

        def confirm(change: Change, player: Player) -> pb.Account:
            recovery_codes.confirm(change, player.player_id, code_hash)
            return accounts.account(change.sql, player)

        return pb.ConfirmRecoveryCodeResponse(account=await self.change_as(caller, confirm))

    async def restore_by_recovery_code(
        self, request: pb.RestoreByRecoveryCodeRequest, _caller: Caller
    ) -> pb.RestoreByRecoveryCodeResponse:
        code_hash = hash_recovery_code(request.recovery_code)
        keys = DeviceKeys.of(request.device_key, request.previous_device_key)

        def prove(change: Change) -> Player:
            if owner_id := recovery_codes.owner_id(change.sql, code_hash):
                recovery_codes.confirm(change, owner_id, code_hash)
                return players.get(change.sql, owner_id)
            if owner_id := support_codes.owner_id(change.sql, code_hash):
                support_codes.redeem(change, code_hash)
                return players.get(change.sql, owner_id)
            raise Refusal(Reason.WRONG_CODE, "No account has this recovery code.")

        def is_wanted(change: Change, player: Player) -> bool:
            return player.player_id in (
                recovery_codes.owner_id(change.sql, code_hash),
                support_codes.owner_id(change.sql, code_hash),
            )

        device, guest = await self.store.change(
            lambda change: restore(change, keys, prove, is_wanted)
        )
        session = await self.token_issuer.issue(device)
        return pb.RestoreByRecoveryCodeResponse(session=session, previous_guest=guest)

    def _challenge(self, typed_address: str, caller: Caller, *, linking: bool) -> Challenge:
        address = read_address(typed_address)
        return Challenge(
            address=address,
            address_hash=self.codes.hash_address(address),
            player_id=caller.player_id if linking else "",
            source_hash=self.codes.hash_source(source_of(caller.address)),
        )

    async def _mail_code(
        self,
        request: pb.RequestLinkCodeRequest | pb.RequestRestoreCodeRequest,
        caller: Caller,
        *,
        linking: bool,
    ) -> pb.MailedCode:
        challenge = self._challenge(request.email, caller, linking=linking)
        key = check_key("idempotency_key", request.idempotency_key)
        language = choose_language(request.language)
        mail = self.mail_status(caller.address)
        if mail.delivery == pb.MailStatus.DELIVERY_OFF:
            raise Refusal(Reason.MAIL_UNAVAILABLE, "This room sends no mail. Use a recovery code.")

        def issue(change: Change) -> int:
            if linking:
                sessions.signed_in(change.sql, caller)
            expires_at_ms = email_codes.issue(change, challenge, key, language, self.code_policy)
            return expires_at_ms - change.now_ms

        left_ms = await self.store.change(issue)
        self.mailer.wake()
        left_s = max(left_ms, 0) // 1000
        return pb.MailedCode(digits=EMAIL_CODE_DIGITS, expires_in_seconds=left_s, mail=mail)

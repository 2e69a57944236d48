"""Signing out, taking one's data, and deleting the account."""

from cardroom_accounts.api.calls import AccountCalls
from cardroom_accounts.domain.credentials import hash_recovery_code
from cardroom_accounts.domain.email_rules import read_address
from cardroom_accounts.store import accounts, players
from cardroom_accounts.store.players import Player
from cardroom_accounts.store.sign_in import (
    email_codes,
    identities,
    members,
    recovery_codes,
    sessions,
)
from cardroom_accounts.store.transactions import Change
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1 import account_pb2 as pb
from cardroom_proto.v1.party_pb2 import GetPartyRequest
from cardroom_proto.v1.wallet_pb2 import GetBalanceRequest, ListStatementRequest
from cardroom_room.rpc.callers import Caller
from cardroom_runtime.rpc.paging import MAX_PAGE_SIZE

PARTIES_PATIENCE_S = 2.0


class LeavingCalls(AccountCalls):
    async def disconnect(
        self, request: pb.DisconnectRequest, caller: Caller
    ) -> pb.DisconnectResponse:
        def disconnect(change: Change, player: Player) -> None:
            has_code = _quoted_code_hash(change, player, request.recovery_code)
            if not (has_code or members.can_sign_in_again(change, player, self.sign_in_rules)):
                problem = (
                    "This account has no way back in; make a recovery code before signing out."
                )
                raise Refusal(Reason.RECOVERY_CODE_REQUIRED, problem)
            sessions.revoke(change, [caller.session_id])

        await self.change_as(caller, disconnect)
        return pb.DisconnectResponse()

    async def sign_out_other_devices(
        self, request: pb.SignOutOtherDevicesRequest, caller: Caller
    ) -> pb.SignOutOtherDevicesResponse:
        def sign_out(change: Change, player: Player) -> pb.Account:
            if request.cancel_recovery_codes:
                recovery_codes.cancel(change, [player.player_id])
            if request.unlink_email:
                with members.keeping_membership(change, player, self.sign_in_rules):
                    player = players.set_email(change, player, None)
            _sign_out_others(change, player, caller)
            return accounts.account(change.sql, player)

        return pb.SignOutOtherDevicesResponse(account=await self.change_as(caller, sign_out))

    async def sign_out_everywhere(
        self, request: pb.SignOutEverywhereRequest, caller: Caller
    ) -> pb.SignOutEverywhereResponse:
        address = read_address(request.email) if request.email else None

        def sign_out(change: Change, player: Player) -> None:
            code_hash = _quoted_code_hash(change, player, request.recovery_code)
            if address and address != player.email:
                raise Refusal(Reason.EMAIL_NOT_LINKED, "That is not this account's address.")
            # Whoever had one of the devices may have made themselves a way back in.
            recovery_codes.cancel(change, [player.player_id], but=code_hash)
            linked = {each.provider for each in identities.of_player(change.sql, player.player_id)}
            with members.keeping_membership(change, player, self.sign_in_rules):
                unquoted = linked - set(request.keep_providers)
                has_unlinked = identities.unlink(change, player.player_id, unquoted)
                player = players.set_email(change, player, address)
            has_way_in = code_hash or members.can_sign_in_again(change, player, self.sign_in_rules)
            if not has_way_in and (has_unlinked or not request.keep_this_device):
                problem = "Quote your address, a provider or a recovery code, as your way back in."
                raise Refusal(Reason.RECOVERY_CODE_REQUIRED, problem)
            if not request.keep_this_device:
                sessions.revoke(change, [caller.session_id], "signed_out_everywhere")
            _sign_out_others(change, player, caller)

        await self.change_as(caller, sign_out)
        return pb.SignOutEverywhereResponse()

    async def export_account(
        self, request: pb.ExportAccountRequest, caller: Caller
    ) -> pb.ExportAccountResponse:
        data = await self.read_as(
            caller,
            lambda sql, player: accounts.export(
                sql, player, caller.session_id, self.network_kept_ms
            ),
        )
        return await export_page(self, data, caller, request.page_size, request.page_token)

    async def delete_account(
        self, request: pb.DeleteAccountRequest, caller: Caller
    ) -> pb.DeleteAccountResponse:
        if request.player_id != caller.player_id:
            raise invalid("player_id", "must be the caller's own id")
        await self.change_as(caller, lambda change, player: accounts.erase(change, [player]))
        return pb.DeleteAccountResponse()


async def export_page(
    calls: AccountCalls, data: pb.AccountData, caller: Caller, page_size: int, page_token: str
) -> pb.ExportAccountResponse:
    """Adds what the ledger and matchmaking have to what accounts has."""
    first_page = not page_token
    if first_page:
        # It may book a top-up, which the statement must then show.
        wallet = await calls.wallet.GetBalance(GetBalanceRequest(), metadata=caller.headers())
        data.balance.CopyFrom(wallet.balance)
        try:
            parties = await calls.parties.GetParty(
                GetPartyRequest(), metadata=caller.headers(), timeout=PARTIES_PATIENCE_S
            )
            data.parties.CopyFrom(parties)
        except Refusal:  # a party lasts an evening, which is too little to hold up all the rest
            data.unavailable.append("parties")
    page = ListStatementRequest(page_size=page_size or MAX_PAGE_SIZE, page_token=page_token)
    statement = await calls.wallet.ListStatement(page, metadata=caller.headers())
    return pb.ExportAccountResponse(
        data=data if first_page else None,
        statement=statement.lines,
        next_page_token=statement.next_page_token,
    )


def _sign_out_others(change: Change, player: Player, caller: Caller) -> None:
    email_codes.cancel_links(change, [player.player_id])
    live_ids = sessions.of_player(change.sql, player.player_id).keys()
    sessions.revoke(change, live_ids - {caller.session_id})


def _quoted_code_hash(change: Change, player: Player, quoted_code: str) -> str:
    """Empty if none is quoted."""
    if not quoted_code:
        return ""
    code_hash = hash_recovery_code(quoted_code)
    recovery_codes.confirm(change, player.player_id, code_hash)
    return code_hash

"""The operator's calls that act for one player: for the studio's own server, and for support."""

from cardroom_accounts.api.calls import AccountCalls
from cardroom_accounts.api.leaving import export_page
from cardroom_accounts.domain.identities import Identity
from cardroom_accounts.store import accounts, players
from cardroom_accounts.store.players import Player
from cardroom_accounts.store.sign_in import (
    email_codes,
    identities,
    members,
    recovery_codes,
    sessions,
    support_codes,
)
from cardroom_accounts.store.sign_in.account_recovery import DeviceKeys, restore
from cardroom_accounts.store.sign_in.sessions import Device
from cardroom_accounts.store.sign_in.support_codes import SupportCode
from cardroom_accounts.store.transactions import Change
from cardroom_proto.operator.v1 import accounts_pb2 as pb
from cardroom_room.rpc.callers import Caller
from cardroom_room.text.fields import check_key


class SupportCalls:
    def __init__(self, public: AccountCalls) -> None:
        self._public = public
        self._store = public.store

    async def open_session(
        self, request: pb.OpenSessionRequest, _caller: Caller
    ) -> pb.OpenSessionResponse:
        identity = Identity.of_studio_user(request.user_id)
        keys = DeviceKeys.of(request.device_key, "")

        def prove(change: Change) -> Player:
            return members.find_or_create(
                change, identity, lambda: self._public.first_name(request.display_name), None
            )

        def is_wanted(change: Change, player: Player) -> bool:
            if request.link:
                player.check_not_banned(change.now_ms)
                identities.link(change, player, identity)
            return members.owns(change, player, identity)

        def sign_in(change: Change) -> tuple[Device, bool]:
            device, _ = restore(change, keys, prove, is_wanted)
            return device, members.made_the_account(change, device)

        device, created = await self._store.change(sign_in)
        session = await self._public.token_issuer.issue(device)
        return pb.OpenSessionResponse(session=session, created=created)

    async def issue_recovery_code(
        self, request: pb.IssueRecoveryCodeRequest, _caller: Caller
    ) -> pb.IssueRecoveryCodeResponse:
        key, codes = check_key("idempotency_key", request.idempotency_key), self._public.codes

        def issue(change: Change) -> SupportCode:
            player_id = players.get(change.sql, request.player_id).player_id
            if earlier := support_codes.issued(change.sql, player_id, key, codes):
                return earlier  # and the new phone, if it has used the code, stays signed in
            if request.sign_out_devices:
                sessions.revoke(change, list(sessions.of_player(change.sql, player_id)))
                recovery_codes.cancel(change, [player_id])
                email_codes.cancel_links(change, [player_id])
            return support_codes.issue(change, player_id, key, codes)

        issued = await self._store.change(issue)
        return pb.IssueRecoveryCodeResponse(
            recovery_code=issued.code, expires_at_ms=issued.expires_at_ms
        )

    async def export_player(
        self, request: pb.ExportPlayerRequest, _caller: Caller
    ) -> pb.ExportPlayerResponse:
        kept_ms = self._public.network_kept_ms
        data = await self._store.read(
            lambda sql: accounts.export(sql, players.get(sql, request.player_id), "", kept_ms)
        )
        page = await export_page(
            self._public, data, Caller(request.player_id), request.page_size, request.page_token
        )
        return pb.ExportPlayerResponse(
            data=page.data if page.HasField("data") else None,
            statement=page.statement,
            next_page_token=page.next_page_token,
        )

    async def delete_player(
        self, request: pb.DeletePlayerRequest, _caller: Caller
    ) -> pb.DeletePlayerResponse:
        def delete(change: Change) -> pb.PlayerRecord:
            player = players.get(change.sql, request.player_id, even_deleted=True)
            if not player.deleted:
                accounts.erase(change, [player])
            return accounts.record(change.sql, player.erased())

        return pb.DeletePlayerResponse(player=await self._store.change(delete))

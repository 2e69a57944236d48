"""`cardroom.v1.PartyService`. A party's tickets come through `MatchmakingService`."""

import math
import time

from cardroom_matchmaking.clients.party_accounts import PartyAccounts
from cardroom_matchmaking.domain.parties import Party, no_such_party
from cardroom_matchmaking.store import parties, tickets
from cardroom_matchmaking.store.transactions import Store
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import party_pb2 as pb
from cardroom_proto.v1.matchmaking_pb2 import Ticket
from cardroom_room.rpc.callers import Caller
from cardroom_room.text.fields import check_key
from cardroom_runtime.rate_limit import RateLimit

HOUR_S = 3_600


class PartyApi:
    def __init__(self, store: Store, accounts: PartyAccounts) -> None:
        self._store = store
        self._accounts = accounts
        self._invitations = RateLimit(
            store.settings.max_party_invitations_per_hour,
            HOUR_S,
            "max_party_invitations_per_hour",
            "You have sent too many invitations to parties.",
        )

    async def get_party(self, _request: pb.GetPartyRequest, caller: Caller) -> pb.GetPartyResponse:
        player_id = caller.player_id
        own, inviting = await self._store.read(
            lambda t: (parties.of_member(t, player_id), parties.inviting(t, player_id))
        )
        party, ticket = await self._show(own, player_id) if own else (None, None)
        friend_ids = await self._accounts.friends_among(player_id, [p.leader_id for p in inviting])
        leaders = await self._accounts.profiles(friend_ids)
        invitations = [
            pb.PartyInvitation(party_id=each.id, leader=leaders[each.leader_id])
            for each in inviting
            if each.leader_id in leaders
        ]
        return pb.GetPartyResponse(party=party, invitations=invitations, ticket=ticket)

    async def invite_to_party(
        self, request: pb.InviteToPartyRequest, caller: Caller
    ) -> pb.InviteToPartyResponse:
        friend_id = check_key("player_id", request.player_id)
        if not await self._accounts.friends_among(caller.player_id, [friend_id]):
            raise Refusal(Reason.NOT_FRIENDS, "You can invite only a friend.", field="player_id")
        self._count_invitation(caller.player_id)
        party = await self._store.write(lambda t: parties.invite(t, caller.player_id, friend_id))
        if friend_id in party.invited_at_ms:
            lifetime_ms = self._store.settings.party_idle_ms
            await self._accounts.send_invitation(party, friend_id, lifetime_ms)
        shown, _ = await self._show(party, caller.player_id)
        return pb.InviteToPartyResponse(party=shown)

    async def join_party(
        self, request: pb.JoinPartyRequest, caller: Caller
    ) -> pb.JoinPartyResponse:
        party_id, player_id = check_key("party_id", request.party_id), caller.player_id
        party = await self._store.read(lambda t: parties.get(t, party_id))
        is_invited = player_id in party.invited_at_ms
        if is_invited and not await self._accounts.friends_among(player_id, [party.leader_id]):
            raise no_such_party()  # as if it had ended, so that a block stays silent
        changes = await self._store.write(lambda t: parties.join(t, party_id, player_id))
        await self._accounts.withdraw_invitations(changes)
        shown, _ = await self._show(changes[0].after, player_id)
        return pb.JoinPartyResponse(party=shown)

    async def leave_party(
        self, request: pb.LeavePartyRequest, caller: Caller
    ) -> pb.LeavePartyResponse:
        await self._let_out(check_key("party_id", request.party_id), {caller.player_id})
        return pb.LeavePartyResponse()

    async def remove_from_party(
        self, request: pb.RemoveFromPartyRequest, caller: Caller
    ) -> pb.RemoveFromPartyResponse:
        party_id = check_key("party_id", request.party_id)
        player_id = check_key("player_id", request.player_id)
        change = await self._store.write(
            lambda t: parties.remove(t, party_id, caller.player_id, player_id)
        )
        await self._accounts.withdraw_invitations([change])
        return pb.RemoveFromPartyResponse()

    def _count_invitation(self, player_id: str) -> None:
        """The refusal has no `retry_after_ms`, as clients would then wait without a word."""
        if wait_s := self._invitations.try_take(player_id, time.monotonic()):
            refusal = self._invitations.refusal(wait_s)
            facts = refusal.metadata | {"wait_ms": math.ceil(wait_s * 1000)}
            raise Refusal(
                Reason.TOO_MANY_PARTY_INVITATIONS, refusal.message, retry_after_ms=None, **facts
            )

    async def _let_out(self, party_id: str, player_ids: set[str]) -> Party:
        change = await self._store.write(lambda t: parties.leave(t, party_id, player_ids))
        await self._accounts.withdraw_invitations([change])
        return change.after

    async def _show(self, party: Party, viewer_id: str) -> tuple[pb.Party | None, Ticket | None]:
        """The party and the viewer's ticket. It may hear of a deletion or ban before the feed."""
        profiles = await self._accounts.profiles(party.player_ids)
        if gone_ids := set(party.player_ids) - profiles.keys():
            return await self._show(await self._let_out(party.id, gone_ids), viewer_id)
        if viewer_id not in party.member_ids:
            return None, None
        waiting = await self._store.read(lambda t: tickets.of_party(t, party.id))
        shown = pb.Party(
            id=party.id,
            members=[
                pb.Party.Member(player=profiles[id_], ready=id_ in waiting)
                for id_ in party.member_ids
            ],
            invited=[profiles[id_] for id_ in party.invited_at_ms],
            search=next((_search_of(each.ticket) for each in waiting.values()), None),
            max_size=self._store.settings.max_party_size,
        )
        return shown, waiting[viewer_id].ticket if viewer_id in waiting else None


def _search_of(ticket: Ticket) -> pb.PartySearch:
    return pb.PartySearch(
        game=ticket.game,
        queue=ticket.queue,
        stake_cents=ticket.stake_cents,
        decline_bots=ticket.decline_bots,
    )

"""Who is in a party, and who may change that. Each change returns a new party, or refuses."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from cardroom_games import registry
from cardroom_matchmaking.domain.requests import TicketSpec
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal


@dataclass(frozen=True, slots=True)
class Party:
    """One that has ended, or never was, has nobody in it."""

    id: str
    member_ids: tuple[str, ...] = ()  # in the order in which they joined
    invited_at_ms: Mapping[str, int] = field(default_factory=dict)  # by player, oldest first

    @property
    def leader_id(self) -> str:
        return self.member_ids[0] if self.member_ids else ""

    @property
    def player_ids(self) -> tuple[str, ...]:
        return (*self.member_ids, *self.invited_at_ms)

    def invite(self, caller_id: str, friend_id: str, max_size: int, now_ms: int) -> Self:
        self._check_leads(caller_id)
        if friend_id in self.player_ids:
            return self
        if len(self.player_ids) >= max_size:
            problem = f"A party has at most {max_size} players, counting those invited."
            raise Refusal(Reason.PARTY_FULL, problem, setting="max_party_size", limit=max_size)
        return replace(self, invited_at_ms={**self.invited_at_ms, friend_id: now_ms})

    def join(self, player_id: str) -> Self:
        if player_id in self.member_ids:
            return self
        if player_id not in self.invited_at_ms:
            raise no_such_party()
        invited = {id_: at_ms for id_, at_ms in self.invited_at_ms.items() if id_ != player_id}
        return replace(self, member_ids=(*self.member_ids, player_id), invited_at_ms=invited)

    def remove(self, caller_id: str, player_id: str) -> Self:
        if caller_id not in self.member_ids:  # a repeat may find that the first call ended it
            return self
        self._check_leads(caller_id)
        return self.without([player_id])

    def without(self, player_ids: Collection[str]) -> Self:
        """A leader's invitations go with them, since the next leader may not know their friends."""
        member_ids = tuple(id_ for id_ in self.member_ids if id_ not in player_ids)
        invited = {
            id_: at_ms
            for id_, at_ms in self.invited_at_ms.items()
            if id_ not in player_ids and self.leader_id not in player_ids
        }
        if len(member_ids) + len(invited) < 2:
            member_ids = ()
        return replace(self, member_ids=member_ids, invited_at_ms=invited)

    def refusal_of(self, spec: TicketSpec, search: TicketSpec | None) -> Refusal | None:
        """Why the party can't take this ticket. `search` is another member's, if one waits."""
        game = registry.get(spec.game)
        if spec.player_id not in self.member_ids:
            return no_such_party()
        if len(self.member_ids) < 2:
            return Refusal(Reason.PARTY_TOO_SMALL, "Nobody has joined your party yet.")
        if len(self.member_ids) > game.usual_seats:
            problem = f"{game.title} seats only {game.usual_seats} players."
            return Refusal(Reason.PARTY_TOO_LARGE, problem, limit=game.usual_seats)
        if search and (search.queue, search.decline_bots) != (spec.queue, spec.decline_bots):
            return Refusal(Reason.PARTY_TERMS_DIFFER, "Your party is queueing for something else.")
        return None

    def _check_leads(self, caller_id: str) -> None:
        if caller_id != self.leader_id:
            raise Refusal(Reason.NOT_PARTY_LEADER, "Only the party's leader may do this.")


def no_such_party() -> Refusal:
    problem = "The party has ended, or you have no place in it."
    return Refusal(Reason.PARTY_NOT_FOUND, problem, field="party_id")

"""The refusal for a guest who asks to play for chips in a room that limits guests."""

from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal


def practice_only(player_id: str) -> Refusal:
    problem = "Guests may play only at practice tables. Sign in to play for chips."
    return Refusal(Reason.PRACTICE_ONLY, problem, player_id=player_id)

"""What tournaments tell the operator's event log."""

from cardroom_proto.operator.v1.events_pb2 import Event
from cardroom_tournament.domain.facts import Fact
from cardroom_tournament.domain.tournament import Tournament


def events_of(tournament: Tournament, fact: Fact, now_ms: int) -> list[Event]:
    """The tournament is as the step that reported the fact left it."""
    return []

"""Short tournaments for the load and chaos tests, which make them as an operator does."""

from typing import Self

from cardroom_client.rpc.retries import new_key, retrying
from cardroom_games import registry
from cardroom_games.interface import Funding
from cardroom_proto.operator.v1 import tournament_pb2 as pb
from cardroom_proto.operator.v1.tournament_pb2_grpc import TournamentOperatorServiceStub
from cardroom_proto.v1.tournament_pb2 import Tournament, TournamentTerms
from cardroom_room.settings import Settings
from cardroom_room.topology import TOURNAMENT
from cardroom_runtime.rpc.client import operator_channel

FEE_CENTS = 1_000
_FIRST_STAKE_CENTS = 1_000


def is_knockout(game: str) -> bool:
    return registry.get(game).funding is Funding.STACK


def short_terms(
    game: str, entrants: int, *, round_count: int, stack_stakes: int, level_seconds: int
) -> TournamentTerms:
    """A sit-and-go whose rounds have one hand each, or whose stake doubles at each level."""
    terms = TournamentTerms(
        game=game, fee_cents=FEE_CENTS, min_entrants=entrants, max_entrants=entrants
    )
    if is_knockout(game):
        level_count = (stack_stakes * entrants).bit_length()
        terms.knockout.stakes_cents.extend(_FIRST_STAKE_CENTS << n for n in range(level_count))
        terms.knockout.starting_stack_cents = stack_stakes * _FIRST_STAKE_CENTS
        terms.knockout.level_seconds = level_seconds
    else:
        terms.rounds.round_count, terms.rounds.hands_per_round = round_count, 1
    return terms


class Organiser:
    """Each call is repeated for up to `patience_s`, and then raises `Refusal`."""

    def __init__(self, settings: Settings, patience_s: float) -> None:
        self._channel = operator_channel(settings, settings.address(TOURNAMENT), "loadtest")
        self._stub = TournamentOperatorServiceStub(self._channel)
        self._patience_s = patience_s

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_exception: object) -> None:
        await self._channel.close()

    async def schedule(self, terms: TournamentTerms, *, load_test: bool = False) -> Tournament:
        request = pb.ScheduleTournamentRequest(
            idempotency_key=new_key(), terms=terms, load_test=load_test
        )
        scheduled = await retrying(
            lambda _: self._stub.ScheduleTournament(request), self._patience_s
        )
        return scheduled.tournament

    async def inspect(self, tournament_id: str) -> pb.InspectTournamentResponse:
        request = pb.InspectTournamentRequest(tournament_id=tournament_id, page_size=1)
        return await retrying(lambda _: self._stub.InspectTournament(request), self._patience_s)

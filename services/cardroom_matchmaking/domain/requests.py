"""A request for a ticket, and what is learned about it before it is stored."""

from dataclasses import dataclass, field
from typing import NamedTuple

from cardroom_games import configs, registry
from cardroom_matchmaking.domain.queues import DEFAULT_TERMS, Queue, table_config, terms_of
from cardroom_proto.reasons import Reason
from cardroom_proto.refusals import Refusal, invalid
from cardroom_proto.v1.matchmaking_pb2 import CreateTicketRequest
from cardroom_proto.v1.wallet_pb2 import Balance
from cardroom_proto.words import one_of, quoted
from cardroom_room.players.ids import realm_of
from cardroom_room.players.shortfalls import too_few_chips
from cardroom_room.settings import Settings
from cardroom_room.text.fields import check_key


class TicketSpec(NamedTuple):
    """What a player asks for, with the defaults filled in."""

    player_id: str
    game: str
    stake_cents: int
    stack_cents: int
    decline_bots: bool
    queue_name: str = configs.STANDARD_QUEUE
    terms: str = DEFAULT_TERMS  # the queue's, when the ticket was made
    party_id: str = ""
    accept_parties: bool = False

    @property
    def queue(self) -> Queue:
        return Queue(
            self.game, self.stake_cents, realm_of(self.player_id), self.queue_name, self.terms
        )


class LastSeat(NamedTuple):
    """Where a player may still be sitting."""

    table_id: str
    matched_at_ms: int | None  # so that what the table said before a new match doesn't count


@dataclass(frozen=True, slots=True)
class Submission:
    spec: TicketSpec
    key: str
    rating: int
    refusal: Refusal | None = None  # why they can't take a new chair
    has_chair: dict[LastSeat, bool] = field(default_factory=dict)  # what tables have said


def spec_of(request: CreateTicketRequest, player_id: str, settings: Settings) -> TicketSpec:
    """The game must be one that the room hosts. Raises `Refusal`."""
    game, queues = registry.get(request.game), settings.queues_by_game[request.game]
    if (queue := queues.get(request.queue or configs.STANDARD_QUEUE)) is None:
        problem = f"{game.title} has no queue {quoted(request.queue)}: choose {one_of(queues)}."
        raise Refusal(Reason.UNKNOWN_QUEUE, problem, field="queue")
    stake_cents = request.stake_cents or queue.stakes_cents[0]
    if stake_cents not in queue.stakes_cents:
        raise invalid("stake_cents", f"must be {one_of(queue.stakes_cents)}, not {stake_cents}")
    return TicketSpec(
        player_id,
        game.name,
        stake_cents,
        configs.stack_cents(game, stake_cents, request.stack_cents),
        request.decline_bots,
        queue.name,
        terms_of(queue.config(stake_cents)),
        request.party_id and check_key("party_id", request.party_id),
        request.accept_parties,
    )


def lack_of_chips(spec: TicketSpec, balance: Balance) -> Refusal | None:
    """Held chips count, as they may be on their way back from a table that the player has left."""
    options = table_config(spec.queue).options
    least_cents = registry.get(spec.game).needed_cents(spec.stake_cents, options)
    needed_cents = spec.stack_cents or least_cents
    awaits_grant = balance.version == 0
    own_cents = balance.available_cents + balance.held_cents - balance.debt_cents
    if awaits_grant or own_cents >= needed_cents:
        return None
    return too_few_chips(
        "A seat", needed_cents, balance.available_cents, balance.held_cents, balance.debt_cents
    )

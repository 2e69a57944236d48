"""Turns a player's request for a table into the call that opens it."""

from cardroom_games import configs, registry
from cardroom_proto.internal.v1.table_host_pb2 import Entrant, OpenTableRequest
from cardroom_proto.refusals import invalid
from cardroom_proto.v1.lobby_pb2 import CreateTableRequest
from cardroom_room.tables.ids import table_id_for


def id_for(game: str, player_id: str, idempotency_key: str) -> str:
    return table_id_for(game, "lobby", player_id, idempotency_key)


def opening_for(
    request: CreateTableRequest, player_id: str, offer: configs.Offer
) -> OpenTableRequest:
    """Raises `Refusal`."""
    config = configs.resolve(request.config, offer)
    if config.kind in configs.QUICK_PLAY_KINDS:
        raise invalid("kind", "may not be matched or party: only quick play opens such tables")
    if request.bot_count >= config.chair_count:
        raise invalid("bot_count", f"may be at most {config.chair_count - 1} at this table")
    if request.bot_count and request.fill_with_bots:
        raise invalid("bot_count", "must be 0 with `fill_with_bots`")
    game = registry.get(config.game)
    stack_cents = configs.stack_cents(game, config.stake_cents, request.stack_cents)
    return OpenTableRequest(
        table_id=id_for(config.game, player_id, request.idempotency_key),
        config=config,
        founders=[Entrant(player_id=player_id, stack_cents=stack_cents)],
        bot_count=config.chair_count - 1 if request.fill_with_bots else request.bot_count,
        fill_to=config.chair_count if request.fill_with_bots else 0,
    )

"""The games as the API describes them, so that no client has to hard-code one."""

from cardroom_games import configs, registry
from cardroom_games.interface import Game
from cardroom_proto.v1.lobby_pb2 import AmountRange, GameInfo, QueueInfo, Stake
from cardroom_proto.v1.table_pb2 import TableConfig
from cardroom_room.queues import OfferedQueue
from cardroom_room.settings import Settings


def describe_game(name: str, settings: Settings) -> GameInfo:
    game, offer = registry.get(name), settings.offer
    max_bot_stake_cents, queues = settings.max_bot_stake_cents, settings.queues_by_game[name]
    tables = [
        configs.resolve(TableConfig(game=name, stake_cents=cents), offer)
        for cents in offer.stakes_of(game)
    ]
    return GameInfo(
        id=game.name,
        title=game.title,
        chair_counts=game.seat_counts,
        usual_chair_count=game.usual_seats,
        turn_seconds=offer.turn_seconds,
        default_turn_seconds=offer.default_turn_seconds,
        options=[
            GameInfo.Option(name=option.name, values=option.values, description=option.description)
            for option in game.options
        ],
        stakes=[describe_stake(config, max_bot_stake_cents) for config in tables],
        bet=_bet(game),
        presets=[
            GameInfo.Preset(name=preset.name, title=preset.title, options=preset.options)
            for preset in game.presets
        ],
        queues=[_queue(queue, max_bot_stake_cents) for queue in queues.values()],
    )


def describe_stake(config: TableConfig, max_bot_stake_cents: int) -> Stake:
    """What it takes to sit at a table with this resolved config."""
    game = registry.get(config.game)
    practice = configs.uses_demo_chips(config)
    return Stake(
        stake_cents=config.stake_cents,
        needed_cents=0 if practice else game.needed_cents(config.stake_cents, config.options),
        bots_allowed=practice or config.stake_cents <= max_bot_stake_cents,
        stack=_stack(game, config.stake_cents),
        least_stack_with_bots_cents=(
            configs.least_stack_with_bots_cents(game, config.stake_cents)
            if not practice and config.stake_cents <= max_bot_stake_cents
            else 0
        ),
    )


def _queue(queue: OfferedQueue, max_bot_stake_cents: int) -> QueueInfo:
    return QueueInfo(
        name=queue.name,
        title=queue.title,
        title_zh=queue.title_zh,
        options=queue.options,
        turn_seconds=queue.turn_seconds,
        stakes=[describe_stake(queue.config(s), max_bot_stake_cents) for s in queue.stakes_cents],
    )


def _bet(game: Game) -> AmountRange | None:
    if game.betting is None:
        return None
    return AmountRange(
        least_cents=game.betting.least_cents,
        most_cents=game.betting.most_cents,
        default_cents=game.betting.least_cents,
    )


def _stack(game: Game, stake_cents: int) -> AmountRange | None:
    if game.stack_limits is None:
        return None
    return AmountRange(
        least_cents=game.stack_limits.least * stake_cents,
        most_cents=game.stack_limits.most * stake_cents,
        default_cents=game.stack_limits.usual * stake_cents,
    )

"""Two hands that differ only in what seat 0 can't see look the same to it and to a spectator."""

import asyncio
import os
import random
import uuid
from itertools import product
from pathlib import Path

import pytest

from cardroom_cards import FULL_DECK, cards_in, format_cards
from cardroom_client import Refusal
from cardroom_games import configs, registry
from cardroom_games.interface import Setup
from cardroom_proto.internal.v1.table_host_pb2 import Entrant, OpenTableRequest
from cardroom_proto.internal.v1.table_host_pb2_grpc import TableHostServiceStub
from cardroom_proto.v1.play_pb2 import Command
from cardroom_proto.v1.table_pb2 import TableConfig
from cardroom_room.tables.ids import table_id_for
from tests.harness import Stack
from tests.table.players import BRISK, caught_up

# How many moves are made, and two sets of deck positions that seat 0 doesn't see by then.
HIDDEN = {
    "big_two": (9, range(13, 26), range(26, 39)),
    "gong_zhu": (12, range(13, 26), range(26, 39)),
    "osphe": (11, [5], range(20, 52)),
    "thirteen": (3, range(13, 26), range(39, 52)),
    "pai_gow": (7, range(7, 14), range(28, 35)),
}
VARYING = ("id", "_ms", "commitment")


@pytest.fixture(scope="module")
async def stack(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).parent / "rigged"), prepend=os.pathsep)
        patch.setenv("RIGGED_DECK", str(tmp_path_factory.mktemp("rigged") / "deck"))
        services = ["gateway", "accounts", "ledger", "table"]
        async with Stack(services, games=HIDDEN, settings=BRISK | {"entropy_wait_ms": 0}) as stack:
            yield stack


def rehearse(game, deck):
    """The moves to make, and what seat 0 must then have seen by the rules alone."""
    config = configs.resolve(TableConfig(game=game.name, chair_count=4))
    options = dict(config.options)
    stacks = (40_000,) * 4 if game.stack_limits else ()
    first = game.first_seat({}, options, list("abcd"), 0)
    hand = game.deal(Setup(4, tuple(deck), options, config.stake_cents, first, stacks))
    script = []
    for number in range(HIDDEN[game.name][0]):
        seat = hand.to_act()[0]
        move = game.betting.move(100) if game.betting and number < 4 else hand.timeout_move(seat)
        hand.apply(seat, move)
        script.append((seat, move))
    return script, hand.history


def twin_deals(game):
    """Where choices are sealed, another seat's differs between the two as well."""
    deck = cards_in(FULL_DECK)
    random.Random(1).shuffle(deck)
    script, history = rehearse(game, deck)
    for here, there in product(*HIDDEN[game.name][1:]):
        twin = list(deck)
        twin[here], twin[there] = deck[there], deck[here]
        twin_script, twin_history = rehearse(game, twin)
        sealed = game.name in ("osphe", "thirteen", "pai_gow")
        if twin_history == history and (twin_script != script) == sealed:
            return (deck, script), (twin, twin_script)
    raise AssertionError("no two such deals")


def without_ids_and_times(message):
    for field, value in message.ListFields():
        if field.name.endswith(VARYING):
            message.ClearField(field.name)
        elif field.message_type and not field.message_type.GetOptions().map_entry:
            for part in value if field.is_repeated else [value]:
                without_ids_and_times(part)
    return message


async def sights(stack, clients, game, deck, script):
    """Everything that each client is sent."""
    await asyncio.to_thread(Path(os.environ["RIGGED_DECK"]).write_text, format_cards(deck))
    request = OpenTableRequest(
        table_id=table_id_for(game.name, str(uuid.uuid4())),
        config=TableConfig(game=game.name, chair_count=4),
        founders=[Entrant(player_id=client.player_id) for client in clients[:4]],
    )
    await TableHostServiceStub(stack.channel(f"table-{game.name}")).OpenTable(request)
    for client in clients:
        await client.stream.open()
    heard = [client.stream.frames("update") for client in clients]
    tables = [await client.watch(request.table_id) for client in clients]
    errors = [[] for _ in clients]
    for seat, move in script:
        decision = await tables[seat].wait_for_turn()
        # Trying another seat's move must not tell whose cards those are.
        theft = Command.Act(decision=decision, move=move)
        for thief in {0, 4} - {seat}:
            command = Command(table_id=request.table_id, act=theft)
            errors[thief].append((await clients[thief].stream.settle(command)).refusal)
        await tables[seat].move(move)
    await caught_up(tables)
    seen = []
    for client, table, frames, refusals in zip(clients, tables, heard, errors, strict=True):
        await client.stream.settle(Command(table_id=table.id, watch=Command.Watch()))
        with pytest.raises(Refusal) as refused:
            await client.history.hand(game.name, table.hand.id)
        updates = [(await anext(frames)).update for _ in range(frames.unread)]
        messages = [type(m).FromString(m.SerializeToString()) for m in [*updates, *refusals]]
        assert [update.snapshot for update in updates] == [True, *[False] * len(script), True]
        history = [hand async for hand in client.history.hands(game.name)]
        seen.append([*map(without_ids_and_times, messages), str(refused.value), history])
        await table.unwatch()
    return seen


@pytest.mark.parametrize("name", HIDDEN)
async def test_hidden_cards_and_sealed_choices_make_no_difference(stack, players, name):
    game, clients = registry.get(name), [await players.new(check_deals=False) for _ in range(5)]
    one, other = [await sights(stack, clients, game, *deal) for deal in twin_deals(game)]
    assert one[0] == other[0]
    assert one[4] == other[4]
    assert one[1] != other[1]  # the seat whose card was changed does see it

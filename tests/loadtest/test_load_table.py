"""What the load generator's players make of a table's updates."""

from time import monotonic

import pytest

from cardroom_loadtest.load.generator.context import Context
from cardroom_loadtest.load.generator.player import Player
from cardroom_loadtest.load.generator.table import Table
from cardroom_loadtest.load.plan import Plan, divide
from cardroom_proto.v1.play_pb2 import ClientFrame, ServerFrame
from cardroom_proto.v1.table_pb2 import CHAIR_STATUS_PLAYING


def seated_player(**plan):
    [share] = divide(Plan(1, 1, game="osphe", **plan), 1, [], marked=False)
    context = Context(share)
    player = Player(context, None)
    player.table = Table(context, "table", "osphe", lambda _: None)
    return player


@pytest.mark.parametrize("stake_cents", [100, 1_000, 10_000])
async def test_a_top_up_follows_the_tables_stake(stake_cents):
    player, sent = seated_player(), []
    player._send = sent.append
    usual_cents = player.table.stack_stakes * stake_cents
    for stack_cents, top_ups in ((usual_cents // 2, []), (usual_cents // 2 - 1, [usual_cents])):
        frame = ServerFrame()
        frame.update.you.SetInParent()
        frame.update.table.config.stake_cents = stake_cents
        frame.update.table.chairs.add(status=CHAIR_STATUS_PLAYING, stack_cents=stack_cents)
        player.on_frame(frame.SerializeToString())
        assert [ClientFrame.FromString(each).command.top_up.stack_cents for each in sent] == top_ups


async def test_a_table_has_not_stalled_while_its_bots_play():
    player, now_s = seated_player(people_per_table=1, stall_ms=100_000), monotonic()
    table = player.table
    for number in (1, 2, 3):
        player._count(table, number, now_s + 60 * number, is_snapshot=False)
    table.check_stall(now_s + 240)
    assert not table.stalled
    table.check_stall(now_s + 300)
    assert table.stalled

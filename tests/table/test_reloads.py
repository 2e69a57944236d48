"""What a host does with a table whose step raises an exception, in simulated time."""

import asyncio
import random
from itertools import count, islice
from unittest.mock import Mock

import pytest
from structlog.testing import capture_logs

from cardroom_proto.internal.v1.table_host_pb2 import Entrant, OpenTableRequest
from cardroom_room.tables.ids import shard_of, table_id_for
from cardroom_table.domain.step import step
from cardroom_table.domain.table import Phase
from cardroom_table.host import faults, live_table
from cardroom_table.host.link import Client
from cardroom_table.store import tables
from tests.ledger.operations import grant
from tests.table.bench import Bench
from tests.table.simulated_host import Disk, HostProcess, Ledger, run

_IDS = (table_id_for("gong_zhu", str(number)) for number in count())
FAULTY, NEIGHBOUR = islice((table_id for table_id in _IDS if shard_of(table_id) == 0), 2)
REMEMBERED_S = faults.REMEMBERED_MS / 1000


@pytest.fixture
def faults_to_come(monkeypatch):
    """Set its `count`, and so many of the faulty table's next steps fail."""
    planted = Mock(count=0)

    def faulty_step(table, *arguments):
        if table.id == FAULTY and planted.count:
            planted.count -= 1
            raise ZeroDivisionError
        return step(table, *arguments)

    monkeypatch.setattr(live_table, "step", faulty_step)
    with capture_logs():
        yield planted


async def two_tables_in_play():
    disk, ledger = Disk(), Ledger()
    process = HostProcess("gong_zhu", disk, ledger, random.Random(0).randbytes)
    await process.load(Mock())
    process.host.settings = process.host.settings.model_copy(
        update={"timeouts_to_leave": 10**6, "absence_limit_ms": 10**9}
    )
    ledger.book([grant("ann", 10**9)])
    for table_id in (FAULTY, NEIGHBOUR):
        request = OpenTableRequest(table_id=table_id, config={"game": "gong_zhu"}, bot_count=3)
        request.founders.append(Entrant(player_id="ann"))
        await process.api.open_table(request, None)
    await asyncio.sleep(60)
    return process.host, disk


def test_a_fault_reloads_its_own_table_and_no_other(faults_to_come):
    async def main():
        host, _ = await two_tables_in_play()
        faulty, neighbour, link = host.find(FAULTY), host.find(NEIGHBOUR), Mock()
        host.uptime.link_opened(link)
        for live in (faulty, neighbour):
            live.watch(Client(link, 1, "ann"), 0)
        faults_to_come.count = 1
        await asyncio.sleep(30)
        assert (host.find(NEIGHBOUR), neighbour.held, faulty.held) == (neighbour, True, False)
        assert host.find(FAULTY).table.results.last.voided
        [(parting,)] = [call.args for call in link.part.call_args_list]
        assert (parting.table_id, parting.moved) == (FAULTY, True)

    run(main())


@pytest.mark.parametrize(
    ("gap_s", "closes"), [(REMEMBERED_S - 100, True), (REMEMBERED_S + 100, False)]
)
def test_a_second_fault_closes_the_table_unless_the_first_is_long_past(
    faults_to_come, gap_s, closes
):
    async def main():
        host, _ = await two_tables_in_play()
        for wait_s in (gap_s, 29):
            faults_to_come.count = 1
            await asyncio.sleep(wait_s)
        assert (faults_to_come.count, host.find(FAULTY).table.phase is Phase.CLOSED) == (0, closes)

    run(main())


def test_a_table_that_was_set_aside_is_tried_again(faults_to_come):
    async def main():
        host, disk = await two_tables_in_play()
        faults_to_come.count = faults.FAULTS_TO_SET_ASIDE
        await asyncio.sleep(REMEMBERED_S - 100)
        assert host.find(FAULTY) is None
        sequence = tables.find_table(disk.sql, FAULTY).sequence
        await asyncio.sleep(200)
        assert host.find(FAULTY).table.sequence > sequence

    run(main())


@pytest.mark.parametrize("orders", [{"close": True}, {"void_hand": True, "close": True}])
def test_a_hand_that_its_game_cannot_even_show_is_voided_and_the_holds_return(monkeypatch, orders):
    bench = Bench("gong_zhu", ["ann"], bots=3)
    bench.next_turn()
    monkeypatch.setattr(type(bench.table.game), "match", Mock(side_effect=ZeroDivisionError))
    bench.restart(**orders)
    assert bench.results[-1].voided
    assert bench.table.is_done

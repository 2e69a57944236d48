"""Clients of a running leaderboard, and of the ledger that it follows."""

import asyncio
from contextlib import closing
from functools import partial
from random import Random

import pytest
import sqlalchemy as sa

from cardroom_leaderboard.store import schema
from cardroom_proto.internal.v1.leaderboard_pb2_grpc import RatingServiceStub
from cardroom_proto.operator.v1.leaderboard_pb2 import GetBoardsStatusRequest, RebuildBoardsRequest
from cardroom_proto.operator.v1.leaderboard_pb2_grpc import LeaderboardOperatorServiceStub
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import leaderboard_pb2 as pb
from cardroom_proto.v1.leaderboard_pb2_grpc import LeaderboardServiceStub
from cardroom_room.rpc.bundles import bundle_channel
from cardroom_runtime.clock import now_ms
from cardroom_runtime.sql.database import Database
from tests.harness import eventually
from tests.leaderboard.hands import GAMES, random_hand
from tests.leaderboard.reference import Reference
from tests.ledger.operations import Ledger, as_player

CHIPS = pb.Board(measure=pb.BOARD_MEASURE_CHIPS, period=pb.BOARD_PERIOD_ALL_TIME)
ANYONE = as_player("anyone")


def as_rows(standings):
    return [(row.rank, row.player.player_id, row.value_hundredths) for row in standings]


class Boards:
    def __init__(self, stack, name="leaderboard"):
        self.service = LeaderboardServiceStub(bundle_channel(stack.channel(name)))
        self.ratings = RatingServiceStub(bundle_channel(stack.channel(name)))
        self.operator = LeaderboardOperatorServiceStub(stack.operator_channel(name))
        self._ledger = Ledger(stack)

    def status(self):
        return self.operator.GetBoardsStatus(GetBoardsStatusRequest())

    async def caught_up(self):
        async def check():
            status = await self.status()
            return not status.rebuilding and status.last_number == await self._ledger.head()

        await eventually(check)

    async def rebuild(self, **wishes):
        await self.operator.RebuildBoards(RebuildBoardsRequest(**wishes))
        await self.caught_up()
        return (await self.status()).corrected_count

    async def mine(self, player, board=CHIPS):
        request = pb.GetMyRankRequest(board=board)
        return (await self.service.GetMyRank(request, **as_player(player))).standing

    async def top(self, board, token=""):
        rows, request = [], pb.ListTopRequest(board=board, page_size=7, page_token=token)
        while True:
            page = await self.service.ListTop(request, **ANYONE)
            rows += as_rows(page.standings)
            if not page.next_page_token:
                return rows
            request.page_token = page.next_page_token

    async def assert_true_to_the_ledger(self):
        await self.caught_up()
        reference = Reference(await self._ledger.events())
        boards = (await self.service.ListBoards(pb.ListBoardsRequest(), **ANYONE)).boards
        boards = [board for board in boards if board.period != pb.BOARD_PERIOD_THIS_SEASON]
        boards = [
            board for board in boards if board.measure != pb.BOARD_MEASURE_PRIZES
        ]  # no hand's
        assert len(boards) == 4 * (3 + 5 * len(GAMES) - 1)  # Pai Gow has no rating
        # `eventually`, as midnight may pass between the reference's answer and the service's.
        checks = (partial(self._agrees, board, reference, n) for n, board in enumerate(boards))
        await asyncio.gather(*(eventually(check, 5) for check in checks))

    async def _agrees(self, board, reference, asker):
        rows = reference.rows(board, now_ms())
        assert await self.top(board) == rows
        if rows:
            index = asker % len(rows)
            player = rows[index][1]
            assert as_rows([await self.mine(player, board)]) == [rows[index]]
            request = pb.ListAroundMeRequest(board=board, reach=2)
            around = await self.service.ListAroundMe(request, **as_player(player))
            assert as_rows(around.standings) == rows[max(index - 2, 0) : index + 3]
            assert around.summary.player_count == len(rows)
            below = around.next_page_token and await self.top(board, around.next_page_token)
            assert list(below) == rows[index + 3 :]
        return True


class Dealer:
    def __init__(self, stack, players):
        self.ledger = Ledger(stack)
        self.players = players
        self._random = Random(4)

    async def play(self, count):
        """Each hand is sent to the ledger twice."""
        hands = [random_hand(self._random, self.players, now_ms()) for _ in range(count)]
        for start in range(0, count, 5):
            await self.ledger.apply(*hands[start : start + 5] * 2)


async def saved(stack):
    """Waits until the latest checkpoint has all of the ledger."""
    head, row = await Ledger(stack).head(), schema.checkpoints.c
    latest = sa.select(row.last_number).order_by(row.generation.desc()).limit(1)
    with closing(Database(stack.settings, "leaderboard")) as database:

        async def check():
            return await database.read(lambda sql: sql.scalar(latest)) == head

        await eventually(check)


async def fault(call):
    with pytest.raises(Refusal) as raised:
        await call
    return raised.value.metadata.get("field", raised.value.reason)

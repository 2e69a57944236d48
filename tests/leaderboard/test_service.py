"""The leaderboard behind a real ledger and real accounts, on each database."""

import asyncio
import secrets
from contextlib import closing
from functools import partial
from random import Random

import pytest
import sqlalchemy as sa

from cardroom_leaderboard import schema
from cardroom_proto.internal.v1.leaderboard_pb2 import GetRatingsRequest
from cardroom_proto.internal.v1.leaderboard_pb2_grpc import RatingServiceStub
from cardroom_proto.operator.v1.leaderboard_pb2 import GetBoardsStatusRequest, RebuildBoardsRequest
from cardroom_proto.operator.v1.leaderboard_pb2_grpc import LeaderboardOperatorServiceStub
from cardroom_proto.refusals import Refusal
from cardroom_proto.v1 import account_pb2
from cardroom_proto.v1 import leaderboard_pb2 as pb
from cardroom_proto.v1.account_pb2_grpc import AccountServiceStub
from cardroom_proto.v1.leaderboard_pb2_grpc import LeaderboardServiceStub
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_runtime.callers import Caller
from cardroom_runtime.clock import now_ms
from cardroom_runtime.database import Database
from cardroom_runtime.follower import stored_cursor
from cardroom_runtime.paging import page_token
from cardroom_runtime.tokens import read_token
from tests.harness import Stack, eventually
from tests.leaderboard.hands import GAMES, random_hand
from tests.leaderboard.reference import Reference
from tests.ledger.operations import Ledger, as_player, fund, grant, seat, settle

CHIPS = pb.Board(measure=pb.BOARD_MEASURE_CHIPS, period=pb.BOARD_PERIOD_ALL_TIME)
ANYONE = as_player("anyone")
NEVER_S = 3600


def as_rows(standings):
    return [(row.rank, row.player.player_id, row.value_hundredths) for row in standings]


class Boards:
    def __init__(self, stack, name="leaderboard"):
        self.service = LeaderboardServiceStub(stack.channel(name))
        self.ratings = RatingServiceStub(stack.channel(name))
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
        assert len(boards) == 3 * (3 + 5 * len(GAMES))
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


class Room:
    def __init__(self, stack, players):
        self.ledger = Ledger(stack)
        self.players = players
        self._random = Random(4)

    async def play(self, count):
        """Each hand is sent to the ledger twice."""
        hands = [random_hand(self._random, self.players, now_ms()) for _ in range(count)]
        for start in range(0, count, 5):
            await self.ledger.apply(*hands[start : start + 5] * 2)


@pytest.fixture(scope="module")
async def stack(database):
    settings = {"leaderboard_checkpoint_s": 0.2}
    services = ["ledger", "leaderboard", "accounts"]
    async with Stack(services, games=GAMES, database=database, settings=settings) as stack:
        yield stack


@pytest.fixture(scope="module")
async def room(stack):
    room = Room(stack, await Ledger(stack).seated(12))
    await room.play(40)
    return room


@pytest.fixture
def boards(stack):
    return Boards(stack)


async def saved(stack):
    """Waits until the checkpoint has all of the ledger."""
    head = await Ledger(stack).head()
    with closing(Database(stack.settings, "leaderboard")) as database:

        async def check():
            return await database.read(lambda sql: stored_cursor(sql, "ledger")) == head

        await eventually(check)


async def test_boards_equal_a_rebuild_after_ties_redeliveries_and_a_crash(stack, room, boards):
    await saved(stack)
    await stack.restart("leaderboard", leaderboard_checkpoint_s=NEVER_S)
    await room.play(40)
    await boards.caught_up()
    await stack.kill("leaderboard")  # with those hands counted and not saved, so they come again
    await room.play(20)
    await stack.start("leaderboard", leaderboard_checkpoint_s=0.2)
    await room.play(20)

    await boards.assert_true_to_the_ledger()
    ranks = [rank for rank, _, _ in await boards.top(CHIPS)]
    points = pb.Board(game="pai_gow", measure=pb.BOARD_MEASURE_POINTS)
    tied = [rank for rank, _, _ in await boards.top(points)]
    assert len(ranks) == len(room.players)
    assert len(set(tied)) < len(tied)
    assert await boards.rebuild() == 0


async def test_a_rebuild_under_load_mends_boards_that_were_tampered_with(stack, room, boards):
    await boards.caught_up()
    await stack.stop("leaderboard")
    tallies = schema.tallies
    overall = tallies.update().where(tallies.c.days == 0, tallies.c.game == "")
    cheat = overall.where(tallies.c.player_id == room.players[0]).values(chips_cents=10**9)
    ghost = tallies.insert().values(days=0, first_day=0, game="", player_id="ghost", score=5)
    with closing(Database(stack.settings, "leaderboard")) as database:
        await database.write(lambda sql: [sql.execute(cheat), sql.execute(ghost)])
        await stack.start("leaderboard")
        assert (await boards.mine(room.players[0])).value_hundredths == 10**9

        corrected_count, _ = await asyncio.gather(boards.rebuild(), room.play(40))

        assert corrected_count == 2
        await boards.assert_true_to_the_ledger()
        wrong = sa.select(tallies).where(
            (tallies.c.player_id == "ghost") | (tallies.c.chips_cents > 10**8)
        )

        async def mended_on_disk():
            return not await database.read(lambda sql: sql.execute(wrong).all())

        await eventually(mended_on_disk)


async def test_boards_catch_up_without_the_bus(stack, room, boards):
    await stack.kill("nats")
    await room.play(10)
    await boards.caught_up()
    await stack.start("nats")
    assert await boards.top(CHIPS) == Reference(await room.ledger.events()).rows(CHIPS, now_ms())


async def test_the_matchmaker_gets_the_boards_ratings_and_a_newcomers(room, boards):
    await boards.caught_up()
    rows = await boards.top(pb.Board(game="big_two", measure=pb.BOARD_MEASURE_RATING))
    request = GetRatingsRequest(game="big_two", player_ids=["new\0", *(row[1] for row in rows)])
    ratings = (await boards.ratings.GetRatings(request)).ratings
    assert len(set(ratings)) > 2
    assert [100 * rating for rating in ratings] == [100_000, *(row[2] for row in rows)]


async def test_a_player_who_is_not_on_a_board_is_told_so(room, boards):
    await boards.caught_up()
    board = pb.Board(measure=pb.BOARD_MEASURE_SCORE, period=pb.BOARD_PERIOD_THIS_WEEK)
    before_ms = now_ms()
    mine = await boards.service.GetMyRank(pb.GetMyRankRequest(board=board), **ANYONE)
    around = await boards.service.ListAroundMe(pb.ListAroundMeRequest(board=board), **ANYONE)
    assert not mine.HasField("standing")
    assert not around.standings
    assert mine.summary.started_at_ms <= now_ms()
    assert before_ms < mine.summary.ends_at_ms == mine.summary.started_at_ms + 7 * 86_400_000


async def test_bad_requests_name_their_fault(room, boards):
    async def fault(call):
        with pytest.raises(Refusal) as raised:
            await call
        return raised.value.metadata.get("field", raised.value.reason)

    for board, expected in [
        (pb.Board(), "board.measure"),
        (pb.Board(measure=99), "board.measure"),
        (pb.Board(measure=pb.BOARD_MEASURE_RATING), "board.measure"),
        (pb.Board(game="big_two", measure=pb.BOARD_MEASURE_SCORE), "board.measure"),
        (pb.Board(measure=pb.BOARD_MEASURE_SCORE, people_only=True), "board.people_only"),
        (pb.Board(measure=pb.BOARD_MEASURE_CHIPS, period=99), "board.period"),
        (pb.Board(game="snap\0", measure=pb.BOARD_MEASURE_CHIPS), "UNKNOWN_GAME"),
    ]:
        assert await fault(boards.top(board)) == expected
    assert await fault(boards.top(CHIPS, "nonsense")) == "page_token"
    assert await fault(boards.service.ListTop(pb.ListTopRequest(board=CHIPS))) == "UNAUTHENTICATED"
    too_many = GetRatingsRequest(game="big_two", player_ids=["a"] * 10_001)
    assert await fault(boards.ratings.GetRatings(too_many)) == "player_ids"
    await boards.caught_up()
    assert await boards.top(CHIPS, page_token(-(2**63) + 1, "z")) == []
    assert await boards.top(CHIPS, page_token(2**63 - 1)) == await boards.top(CHIPS)


async def test_names_follow_the_account_and_deleting_it_changes_no_sum(stack, room, boards):
    accounts = AccountServiceStub(stack.channel("accounts"))
    request = account_pb2.CreateGuestRequest(device_key=secrets.token_hex(32), display_name="阿明")
    created = await accounts.CreateGuest(request, metadata=Caller(address="127.0.0.1").headers())
    ming = created.session.profile.player_id
    session_id = read_token(
        stack.settings.key("token_key"), created.session.access_token
    ).session_id
    signed_in = {"metadata": Caller(ming, session_id).headers()}

    async def seated():
        return await room.ledger.reasons(fund(ming, 74_000)) == [""]

    async def shown_as(**fields):
        async def check():
            assert (await boards.mine(ming)).player == Profile(player_id=ming, **fields)
            return True

        await eventually(check)

    await eventually(seated)
    await room.ledger.apply(settle(seat(ming, 9_000), seat(room.players[0], -9_000)))
    picture = {"picture_id": created.session.profile.picture_id}
    await shown_as(display_name="阿明", **picture)
    await accounts.UpdateProfile(account_pb2.UpdateProfileRequest(display_name="<b>"), **signed_in)
    await shown_as(display_name="<b>", **picture)
    before = await boards.top(CHIPS)
    await accounts.DeleteAccount(account_pb2.DeleteAccountRequest(player_id=ming), **signed_in)
    await shown_as(deleted=True)
    assert await boards.top(CHIPS) == before

    for name in ("leaderboard", "accounts", "ledger"):
        await stack.stop(name)
    await stack.start("leaderboard")
    await shown_as(deleted=True)
    assert await boards.top(CHIPS) == before
    await stack.start("ledger")


async def test_load_tests_have_boards_of_their_own_until_they_are_forgotten(stack, room, boards):
    players = ["load-1", "load-2"]
    await room.ledger.apply(*(op for p in players for op in (grant(p, 100), fund(p, 100))))

    async def play():
        await room.ledger.apply(settle(seat("load-1", 7, 1), seat("load-2", -7, -1)))
        await boards.caught_up()

    async def top():
        page = await boards.service.ListTop(pb.ListTopRequest(board=CHIPS), **as_player("load-3"))
        return as_rows(page.standings)

    await boards.caught_up()
    public = await boards.top(CHIPS)
    await play()
    assert await boards.rebuild() == 0
    assert await top() == [(1, "load-1", 7), (2, "load-2", -7)]
    assert await boards.top(CHIPS) == public

    await boards.rebuild(forget_load_tests=True)
    assert await top() == []
    await play()
    assert await boards.rebuild() == 0
    assert await top() == [(1, "load-1", 7), (2, "load-2", -7)]
    assert await boards.top(CHIPS) == public


async def test_replicas_agree_and_all_rebuild_when_one_is_asked(postgresql):
    settings = {"leaderboard_checkpoint_s": 0.2}
    services = ["ledger", "leaderboard"]
    async with Stack(services, games=GAMES, database=postgresql, settings=settings) as stack:
        first, second = Boards(stack), Boards(stack, await stack.add_replica("leaderboard"))
        room = Room(stack, await Ledger(stack).seated(12))
        await room.play(60)
        await stack.freeze("leaderboard-2")
        await room.play(20)
        await stack.thaw("leaderboard-2")
        await asyncio.gather(first.rebuild(), room.play(40))
        await second.assert_true_to_the_ledger()
        assert (await second.status()).HasField("corrected_count")
        await saved(stack)
        await stack.restart("leaderboard")
        await first.assert_true_to_the_ledger()


async def test_a_rebuild_follows_a_ledger_that_has_lost_its_latest_hands():
    settings = {"leaderboard_checkpoint_s": 0.2}
    async with Stack(["ledger", "leaderboard"], games=GAMES, settings=settings) as stack:
        boards = Boards(stack)
        await Room(stack, await Ledger(stack).seated(12)).play(60)
        await boards.caught_up()
        await stack.stop("ledger")
        (stack.data_dir / "ledger.sqlite3").unlink()
        await stack.start("ledger")
        room = Room(stack, await Ledger(stack).seated(4))
        assert await boards.rebuild() > 0
        await room.play(10)
        await boards.assert_true_to_the_ledger()

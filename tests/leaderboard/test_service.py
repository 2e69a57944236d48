"""The leaderboard behind a real ledger and real accounts, on each database."""

import asyncio
import secrets
from contextlib import closing

import pytest

from cardroom_leaderboard.counting.aggregate import Column
from cardroom_leaderboard.counting.periods import Kind
from cardroom_leaderboard.store import checkpoints
from cardroom_proto.internal.v1.leaderboard_pb2 import GetRatingsRequest
from cardroom_proto.v1 import account_pb2
from cardroom_proto.v1 import leaderboard_pb2 as pb
from cardroom_proto.v1.account_pb2_grpc import AccountServiceStub
from cardroom_proto.v1.profile_pb2 import Profile
from cardroom_room.players.tokens import read_token
from cardroom_room.rpc.callers import Caller
from cardroom_runtime.clock import now_ms
from cardroom_runtime.rpc.paging import page_token
from cardroom_runtime.sql.database import Database
from tests.harness import Stack, eventually
from tests.leaderboard.clients import ANYONE, CHIPS, Boards, Dealer, as_rows, fault, saved
from tests.leaderboard.hands import GAMES
from tests.leaderboard.reference import Reference
from tests.ledger.operations import Ledger, as_player, fund, grant, seat, settle, unique

NEVER_S = 3600


@pytest.fixture(scope="module")
async def stack(database):
    settings = {"leaderboard_checkpoint_s": 0.2}
    services = ["ledger", "leaderboard", "accounts"]
    async with Stack(services, games=GAMES, database=database, settings=settings) as stack:
        yield stack


@pytest.fixture(scope="module")
async def room(stack):
    room = Dealer(stack, await Ledger(stack).seated(12))
    await room.play(40)
    return room


@pytest.fixture
async def boards(stack):
    return Boards(stack)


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

    def tamper(sql):
        standings = checkpoints.load(sql)
        aggregate = standings.aggregates[Kind.ALL_TIME, "", ""]
        aggregate.record(standings.roster.numbers[room.players[0]], [(Column.CHIPS_CENTS, 10**9)])
        aggregate.record(standings.roster.add("ghost"), [(Column.SCORE, 5)])
        standings.roster.changed.add(standings.roster.numbers["ghost"])
        standings.last_number += 1  # a grant, which the boards need not see
        checkpoints.save(sql, checkpoints.take_unsaved(standings), now_ms(), is_served=True)

    await room.ledger.apply(grant(unique("player"), 100))
    with closing(Database(stack.settings, "leaderboard")) as database:
        await database.write(tamper)
    await stack.start("leaderboard")
    assert (await boards.mine(room.players[0])).value_hundredths > 10**8

    corrected_count, _ = await asyncio.gather(boards.rebuild(), room.play(40))

    assert corrected_count == 2
    await saved(stack)
    await stack.kill("leaderboard")
    await stack.start("leaderboard")
    await boards.assert_true_to_the_ledger()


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
    chips, week = pb.BOARD_MEASURE_CHIPS, pb.BOARD_PERIOD_THIS_WEEK
    for board, expected in [
        (pb.Board(), "board.measure"),
        (pb.Board(measure=99), "board.measure"),
        (pb.Board(measure=pb.BOARD_MEASURE_RATING), "board.measure"),
        (pb.Board(game="big_two", measure=pb.BOARD_MEASURE_SCORE), "board.measure"),
        (pb.Board(measure=pb.BOARD_MEASURE_SCORE, people_only=True), "board.people_only"),
        (pb.Board(measure=pb.BOARD_MEASURE_CHIPS, period=99), "board.period"),
        (pb.Board(measure=chips, period_id="previous"), "board.period_id"),
        (pb.Board(measure=chips, period=week, period_id="2026-03-10"), "board.period_id"),
        (pb.Board(measure=chips, period=week, period_id="2999-12-30"), "NOT_FOUND"),
        (pb.Board(measure=chips, period=pb.BOARD_PERIOD_THIS_SEASON), "NOT_FOUND"),
        (pb.Board(game="snap\0", measure=pb.BOARD_MEASURE_CHIPS), "UNKNOWN_GAME"),
    ]:
        assert await fault(boards.top(board)) == expected
    assert await fault(boards.top(CHIPS, "nonsense")) == "page_token"
    nobodys = boards.service.GetMyRank(pb.GetMyRankRequest(board=CHIPS))
    assert await fault(nobodys) == "UNAUTHENTICATED"
    crowd = pb.ListAmongRequest(board=CHIPS, player_ids=["a"] * 201)
    assert await fault(boards.service.ListAmong(crowd, **ANYONE)) == "player_ids"
    assert await fault(boards.service.ListPeriods(pb.ListPeriodsRequest(), **ANYONE)) == "period"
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
        stack.settings.key("token_key"), created.session.access_token, 0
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
        room = Dealer(stack, await Ledger(stack).seated(12))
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


async def test_the_boards_start_over_with_a_ledger_that_has_lost_its_latest_hands():
    settings = {"leaderboard_checkpoint_s": 0.2}
    async with Stack(["ledger", "leaderboard"], games=GAMES, settings=settings) as stack:
        boards = Boards(stack)
        await Dealer(stack, await Ledger(stack).seated(12)).play(60)
        await boards.caught_up()
        await stack.stop("ledger")
        (stack.data_dir / "ledger.sqlite3").unlink()
        await stack.accept_database("ledger")
        await stack.start("ledger")
        room = Dealer(stack, await Ledger(stack).seated(4))
        await room.play(10)
        await boards.assert_true_to_the_ledger()

        # Unseen, it goes back and then on past the place that the boards had reached.
        await stack.stop("leaderboard")
        await stack.stop("ledger")
        (stack.data_dir / "ledger.sqlite3").unlink()
        await stack.accept_database("ledger")
        await stack.start("ledger")
        await Dealer(stack, await Ledger(stack).seated(12)).play(30)
        await stack.start("leaderboard")
        await boards.assert_true_to_the_ledger()

"""A tournament of each format, from entering it to its prizes, as a person would play it."""

import asyncio
import os
import re
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
from playwright.async_api import expect

from cardroom_bots import choose
from cardroom_proto.operator.v1 import tournament_pb2 as operator_pb2
from cardroom_proto.operator.v1.tournament_pb2_grpc import TournamentOperatorServiceStub
from cardroom_proto.v1.play_pb2 import ClientFrame
from cardroom_proto.v1.table_pb2 import CHAIR_STATUS_ABSENT
from cardroom_proto.v1.tournament_pb2 import TOURNAMENT_STATUS_FINISHED
from cardroom_runtime.clock import now_ms
from tests.client.steps import GRANT_CENTS
from tests.harness import eventually
from tests.web.accessibility import Checker
from tests.web.browsing import PHONE
from tests.web.full_tables import TABLE_ID, osphe
from tests.web.owners import MARKUP, chips, connect, owner_of
from tests.web.playing import big_two_move, button, my_turn, osphe_move, result, take_turn
from tests.web.test_layout import CLICKABLE, FIND_FAULTS, NO_ART, SIZES, StagedTable

SCREENSHOTS = os.environ.get("CARDROOM_SCREENSHOTS")
TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


@pytest.fixture
async def look():
    """Checks that a screen is accessible, and no wider than its window."""
    checker = Checker()

    async def look(page, name):
        await checker.screen(page, name)
        if await page.evaluate(TOO_WIDE):
            checker.faults.append(f"{name}: it is too wide")
        if SCREENSHOTS:
            await page.screenshot(path=Path(SCREENSHOTS) / f"tournament {name}.png")

    yield look
    assert not checker.faults, "\n".join(checker.faults)


@pytest.fixture
async def rival(stack):
    async with AsyncExitStack() as clients:
        yield lambda name: clients.enter_async_context(connect(stack, name=name))


@pytest.fixture
async def operator(stack):
    return TournamentOperatorServiceStub(stack.operator_channel("tournament"))


async def schedule(operator, **terms):
    request = operator_pb2.ScheduleTournamentRequest(idempotency_key=str(now_ms()), terms=terms)
    return (await operator.ScheduleTournament(request)).tournament.id


async def enter_and_play(client, tournament_id, strategy=choose):
    await client.tournaments.enter(tournament_id)
    return await client.tournaments.play(tournament_id, strategy)


def own_entry(page):
    return page.get_by_role("region", name="Your entry")


def standings(page):
    return page.get_by_role("list", name="Standings").get_by_role("listitem")


def link(page, name):
    return page.get_by_role("link", name=name)


async def tab(page, name):
    await page.get_by_role("radio", name=name).click()


async def play_until_placed(page, move):
    placed = page.get_by_text(re.compile("^You finished #"))
    next_hand = button(result(page), "Next hand: your turn")
    while True:
        await my_turn(page).or_(next_hand).or_(placed).first.wait_for()
        if await placed.is_visible():
            return
        if await next_hand.is_visible():
            await page.keyboard.press("n")  # the button may go by itself before a click lands
        else:
            await take_turn(page, move)


async def set_the_house_way(page):
    await button(page, "House way").click()
    await button(page, "Set").click()


async def test_a_private_rounds_tournament_on_a_phone(visit, stack, rival, look):
    page, friend = await visit(viewport=PHONE), await rival("Bo")
    await link(page, "Tournaments").click()
    await expect(link(page, "Big Two Rounds")).to_have_count(2)
    await look(page, "list")
    await button(page, "Make a tournament").click()
    await page.get_by_label("Game", exact=True).select_option("pai_gow")
    await page.get_by_label("Name", exact=True).fill(MARKUP)
    await page.get_by_label("Entry fee").fill("50")
    await page.get_by_label("Most entrants").fill("2")
    await page.get_by_role("radiogroup", name="Rounds").get_by_text("2").click()
    await (
        page.get_by_role("radiogroup", name="Hands in a round").get_by_text("1", exact=True).click()
    )
    await expect(page.get_by_role("dialog")).to_have_css("opacity", "1")
    await look(page, "form")
    await button(page, "Create").click()

    await expect(page.get_by_role("heading", level=1)).to_contain_text(MARKUP)
    tournament_id = (await page.get_by_label("Invitation link").input_value()).split("/")[-1]
    balance = page.locator(".balance")
    for action, left in [("Enter for 50", "9,950"), ("Withdraw", "10,000"), ("Enter for", "9,950")]:
        await button(page, re.compile(action)).click()
        await expect(balance).to_have_text(left)
    await expect(standings(page)).to_have_count(1)
    await look(page, "entered")

    await link(page, "Rankings").click()
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(enter_and_play(friend, tournament_id))
        await expect(page.locator(".table-title")).to_contain_text("Round 1 of 2 · 1 hand left")
        first_table = page.url
        await my_turn(page).wait_for()
        await look(page, "rounds table")
        await button(page, "Table menu").click()
        await expect(page.get_by_role("menuitem", name=re.compile("Sit out|Invite"))).to_be_hidden()
        await page.get_by_role("menuitem", name="Standings").click()
        await expect(standings(page)).to_have_count(2)
        await expect(page.get_by_role("dialog")).to_have_css("opacity", "1")
        await look(page, "standings at the table")
        await page.keyboard.press("Escape")
        await take_turn(page, set_the_house_way)
        await expect(page.locator(".table-title")).to_contain_text("Round 2 of 2")
        await page.wait_for_url(lambda url: url != first_table)

        moved = page.get_by_role("alert").filter(has_text="moved to another table")
        await expect(moved).to_contain_text("Last hand: You")
        await my_turn(page).wait_for()
        await button(page, "Leave").click()
        await link(page, "Leave the table").click()
        await expect(own_entry(page)).to_contain_text("You are #")
        await link(page, "History").click()
        await expect(page.get_by_text("tournament chips")).to_have_count(1)
        await look(page, "banner")
        await link(page, "Go to your table").press("Enter")  # a toast may lie over it
        await play_until_placed(page, set_the_house_way)

    await expect(link(page, "See the tournament")).to_be_visible()
    await look(page, "last table")
    await link(page, "See the tournament").click()
    async with await owner_of(page, stack) as player:
        entry = await player.tournaments.entry(tournament_id)
        await expect(own_entry(page)).to_contain_text(f"You finished #{entry.place} of 2")
        await expect(standings(page).first).to_contain_text(re.compile("Prize (100|50)"))
        await expect(balance).to_have_text(chips(GRANT_CENTS - 5000 + entry.prize_cents))
        await look(page, "finished")
        await page.goto(f"#/player/{player.player_id}")
    await expect(link(page, MARKUP)).to_contain_text(f"#{entry.place} of 2")
    await look(page, "results")


async def test_a_knockout_is_watched_paused_and_played_to_its_prize(
    visit, stack, rival, operator, look
):
    knockout = {"starting_stack_cents": 300, "stakes_cents": [100, 200], "level_seconds": 600}
    terms = {"fee_cents": 1000, "added_cents": 7000, "max_entrants": 3, "knockout": knockout}
    tournament_id = await schedule(operator, name="Friday Cup", game="osphe", **terms)
    rivals = [await rival(name) for name in ("Cy", "Di")]
    page = await visit("tournaments")
    await expect(link(page, "Friday Cup")).to_contain_text("0 of 3")
    for client in rivals:
        await client.tournaments.enter(tournament_id)
    await expect(link(page, "Friday Cup")).to_contain_text("2 of 3")
    await look(page, "wide list")
    await link(page, "Friday Cup").click()
    await tab(page, "Prizes")
    await expect(page.get_by_role("list", name="Prizes")).to_contain_text("90")
    await tab(page, "Structure")
    await expect(page.get_by_role("list", name="Levels")).to_contain_text("Level 2Stake 2")
    await look(page, "structure")
    await button(page, "Enter for 10 chips").click()
    title = page.locator(".table-title")
    await expect(title).to_contain_text(re.compile(r"Level 1 · Stake 1 · \d+:\d\d"))

    watcher = await visit(f"tournaments/{tournament_id}", viewport=PHONE, locale="zh-TW")
    await expect(watcher.get_by_text("下一級")).to_be_visible()
    await look(watcher, "running, in Chinese")
    await link(watcher, "的牌桌").first.click()
    await expect(watcher.get_by_text("你正在觀看錦標賽的牌桌。")).to_be_visible()
    await expect(button(watcher, re.compile("入座|坐這裡"))).to_have_count(0)
    await look(watcher, "watching")
    await watcher.close()

    await operator.PauseTournament(operator_pb2.PauseTournamentRequest(tournament_id=tournament_id))
    await expect(title).to_contain_text("Paused")
    await operator.ResumeTournament(
        operator_pb2.ResumeTournamentRequest(tournament_id=tournament_id)
    )
    await expect(title).not_to_contain_text("Paused")
    await look(page, "knockout table")

    def all_in(seen):
        return "all_in" if seen.private.osphe.turn.HasField("raise_range") else choose(seen)

    async def has_finished():
        return (await rivals[0].tournaments.get(tournament_id)).status == TOURNAMENT_STATUS_FINISHED

    async with asyncio.TaskGroup() as tasks:
        for client in rivals:
            tasks.create_task(client.tournaments.play(tournament_id, all_in))
        await play_until_placed(page, osphe_move)
        await look(page, "placed")
    await eventually(has_finished)

    winner = await anext(rivals[0].tournaments.standings(tournament_id))
    await page.goto(f"#/tournaments/{tournament_id}")
    await expect(standings(page).first).to_contain_text(winner.player.display_name)
    await expect(standings(page).first).to_contain_text("Prize 100")

    async def is_on_the_board():
        await page.goto("#/tournaments")
        await link(page, "Board of winnings").click()
        await page.locator(".ranking-row, .page-empty.panel").first.wait_for()
        return await link(page, winner.player.display_name).count()

    await eventually(is_on_the_board)
    await look(page, "winnings")


async def set_a_suggestion(page):
    await page.locator(".suggestions button").last.click()
    await button(page, "Set").click()


@pytest.mark.parametrize(
    ("game", "move"), [("big_two", big_two_move), ("thirteen", set_a_suggestion)]
)
async def test_rounds_are_played_and_a_visitor_sees_the_result(visit, rival, operator, game, move):
    terms = {"max_entrants": 2, "rounds": {"round_count": 1, "hands_per_round": 1}}
    tournament_id = await schedule(operator, name="Short Cup", game=game, fee_cents=1000, **terms)
    await operator.EndSeries(operator_pb2.EndSeriesRequest(tournament_id=tournament_id))
    page, other = await visit(f"tournaments/{tournament_id}", viewport=PHONE), await rival("Gil")
    await button(page, "Enter for 10 chips").click()
    await expect(button(page, "Withdraw")).to_be_visible()
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(enter_and_play(other, tournament_id))
        await play_until_placed(page, move)
    await link(page, "See the tournament").click()
    await expect(standings(page).first).to_contain_text(re.compile("Prize (20|10)"))

    visitor = await visit(f"player/{other.player_id}")
    await expect(link(visitor, "Short Cup")).to_contain_text(re.compile("#[12] of 2"))
    await expect(visitor.locator(".balance")).to_have_count(0)  # no account was made for them


async def test_long_standings_are_shown_a_page_at_a_time(visit, rival):
    maker = await rival("Hal")
    made = await maker.tournaments.create("big_two", max_entrants=60)
    for number in range(52):
        await (await rival(f"Entrant {number}")).tournaments.enter(made.id)
    page = await visit(f"tournaments/{made.id}", viewport=PHONE)
    await expect(standings(page)).to_have_count(50)
    await button(page, "Show more").click()
    await expect(standings(page)).to_have_count(52)
    await expect(standings(page).last).to_contain_text("Entrant 51")
    await expect(button(page, "Show more")).to_have_count(0)
    await maker.tournaments.cancel(made.id)


async def test_a_newcomer_plays_with_bots_at_once_until_disqualified(visit, stack, operator, look):
    page = await visit("tournaments", viewport=PHONE)
    await link(page.get_by_role("region", name="Try one against bots"), "Gong Zhu").click()
    await expect(own_entry(page)).to_contain_text("It starts as you enter")
    tournament_id = page.url.split("/")[-1]
    await button(page, "Enter for free").click()
    await my_turn(page).wait_for()
    await expect(page.locator(".table-title")).to_contain_text("Round 1 of 2 · 2 hands left")
    await expect(button(page, re.compile("Hint|Inbox"))).to_have_count(0)
    await look(page, "with bots")

    async with await owner_of(page, stack) as player:
        await operator.DisqualifyEntrant(
            operator_pb2.DisqualifyEntrantRequest(
                tournament_id=tournament_id, player_id=player.player_id
            )
        )
        await expect(page.get_by_text("You have been disqualified")).to_be_visible()
        await look(page, "disqualified")
        async for _ in player.tournaments.follow(tournament_id):
            pass  # to its end, so that it leaves no table behind


async def test_what_goes_wrong_is_said(visit, operator, rival):
    page = await visit("tournaments/no-such-id")
    await expect(page.get_by_role("alert")).to_contain_text("couldn't find that tournament")

    dear = await schedule(operator, game="big_two", fee_cents=GRANT_CENTS + 100)
    await page.goto(f"#/tournaments/{dear}")
    await button(page, "Enter for 10,001 chips").click()
    await expect(page.get_by_role("alert")).to_contain_text("1 more")
    await operator.EndSeries(operator_pb2.EndSeriesRequest(tournament_id=dear))
    await operator.CancelTournament(operator_pb2.CancelTournamentRequest(tournament_id=dear))

    maker = await rival("Ed")
    starts_at_ms = now_ms() + 30 * 60_000
    made = await maker.tournaments.create("big_two", fee_cents=2500, starts_at_ms=starts_at_ms)
    await page.goto(f"#/tournaments/{made.id}")
    await expect(page.get_by_text(re.compile(r"^In 2\d:\d\d$"))).to_be_visible()
    await button(page, "Enter for 25 chips").click()
    await expect(page.locator(".balance")).to_have_text("9,975")
    await expect(button(page, "Call it off")).to_have_count(0)
    await link(page, "Rankings").click()
    await maker.tournaments.cancel(made.id)
    await button(page, "Inbox, 1 unread").click()
    await expect(page.get_by_role("dialog")).to_contain_text("Big Two tournament was called off")
    await link(page, "See the tournament").click()
    await expect(own_entry(page)).to_contain_text("Your entry fee has been returned")
    await expect(button(page, "Inbox")).to_be_visible()
    await expect(page.get_by_text("The player who made it called it off.")).to_be_visible()
    await expect(page.locator(".balance")).to_have_text("10,000")


class AbsentAtTable(StagedTable):
    """The room's turns are too long to miss, so this table is staged."""

    def __init__(self, moment, tournament_id):
        super().__init__()
        self.commands = []
        self._moment, self._tournament_id = moment, tournament_id

    def update(self, player_id):
        update = self._moment.update(player_id)
        update.table.tournament_id = self._tournament_id
        update.you.ClearField("decision")
        for chair in update.table.chairs:
            chair.status = CHAIR_STATUS_ABSENT
        return update

    def _from_page(self, message):
        self.commands.append(ClientFrame.FromString(message).command.WhichOneof("action"))
        super()._from_page(message)


async def test_an_absent_player_can_come_back_on_every_screen(visit, rival):
    made = await (await rival("Flo")).tournaments.create("osphe")
    moment = next(each for each in osphe() if each.hand.result and each.viewer is not None)
    table, page = AbsentAtTable(moment, made.id), await visit()
    await expect(page.locator(".balance")).to_be_visible()
    for width in (320, 960, 1280):
        await page.set_viewport_size({"width": width, "height": 700})
        assert not await page.evaluate(TOO_WIDE), f"The navigation doesn't fit {width}."
        await expect(link(page, "Cards").first).to_be_in_viewport(ratio=1)
        name = page.locator(".brand span")
        assert width < 960 or await name.evaluate("it => it.scrollWidth <= it.clientWidth"), width
        if SCREENSHOTS:
            await page.screenshot(path=Path(SCREENSHOTS) / f"tournament nav {width}.png")
    await page.route_web_socket("**/*", table.connect)
    await page.goto(f"#/table/{TABLE_ID}")
    await page.reload()
    for rule in (CLICKABLE, NO_ART):
        await page.evaluate("rule => document.styleSheets[0].insertRule(rule)", rule)
    await table.show(table)
    await expect(page.get_by_text("You missed a turn")).to_be_visible()

    for width, height in SIZES:
        size = {"width": width, "height": height}
        await page.set_viewport_size(size)
        if SCREENSHOTS:
            await page.screenshot(path=Path(SCREENSHOTS) / f"tournament absent {width}.png")
        assert await page.evaluate(FIND_FAULTS, size) == [], size
    await button(page, "I'm back").click()
    await eventually(lambda: "sit_out" in table.commands)
    assert "confirm_hands" not in table.commands

"""The support console, in a real browser. Set CARDROOM_SCREENSHOTS to a folder to see its pages."""

import asyncio
import json
import os
import re
import secrets
from functools import partial
from pathlib import Path

import pytest
from playwright.async_api import expect

from cardroom_client import Client
from cardroom_proto.operator.v1.keys_pb2 import RevokeKeyRequest
from cardroom_proto.operator.v1.keys_pb2_grpc import KeyServiceStub
from cardroom_proto.refusals import Refusal
from cardroom_runtime.rpc.paging import DEFAULT_PAGE_SIZE
from tests.accounts import images
from tests.admin.play import GRANT_CENTS
from tests.console.conftest import MARKUP
from tests.harness.browser import chromium
from tests.harness.server_api import Studio, make_key
from tests.web.accessibility import Checker

SUPPORT = (
    *("players_read", "players_moderate", "players_recover"),
    *("chips_read", "chips_adjust", "hands_read", "room_read", "record_read"),
)
SCREENSHOTS = os.environ.get("CARDROOM_SCREENSHOTS")
LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
OVERFLOWS = "document.documentElement.scrollWidth > innerWidth"

expect.set_options(timeout=30_000)


class Console:
    """One tab. It notes script errors, breaches of the page's policy, and every address."""

    def __init__(self, page, stack):
        self.page, self.stack = page, stack
        self.dialog = page.get_by_role("dialog")
        self.faults, self.addresses, self.secret = [], [], None
        self.checker = Checker()
        page.on("pageerror", self.faults.append)
        page.on("console", lambda said: "Failed to load" in said.text or self.faults.append(said))
        page.on("request", lambda request: self.addresses.append(request.url))
        page.on("framenavigated", lambda frame: self.addresses.append(frame.url))

    async def sign_in(self, name, *scopes, route=""):
        self.secret = await make_key(self.stack, name, *scopes)
        await self.page.goto(f"{self.stack.server_api.http_url}/#/{route}")
        await self.page.get_by_label("Your key").fill(self.secret)
        await self.page.keyboard.press("Enter")
        await expect(self.page.get_by_role("banner")).to_contain_text(name)

    async def follow(self, name):
        await self.page.get_by_role("main").get_by_role("link", name=name).first.click()

    def rows(self, label):
        return self.page.get_by_role("region", name=label, exact=True).locator("tbody tr")

    async def begin(self, action, **fields):
        """Gives the button that sends it."""
        await self.page.get_by_role("button", name=f"{action}…", exact=True).first.click()
        for label, value in fields.items():
            await self.dialog.get_by_label(label, exact=True).fill(value)
        return self.dialog.get_by_role("button", name=action, exact=True)

    async def finish(self, outcome):
        await expect(self.dialog.get_by_role("status")).to_contain_text(outcome)
        await self.page.keyboard.press("Escape")
        await expect(self.dialog).to_have_count(0)

    async def look(self, name):
        """With axe-core, and at a phone's width."""
        await expect(self.page.locator(".loading")).to_have_count(0)
        await self.checker.screen(self.page, name)
        for size in (PHONE, LAPTOP):
            await self.page.set_viewport_size(size)
            assert not await self.page.evaluate(OVERFLOWS), name
            if SCREENSHOTS:
                path = Path(SCREENSHOTS, f"console-{name}-{size['width']}.png")
                await self.page.screenshot(path=path, full_page=True)


@pytest.fixture(scope="module")
async def browser():
    async with chromium(pixels=False) as browser:
        yield browser


@pytest.fixture
async def console(browser, stack):
    async with await browser.new_context(viewport=LAPTOP) as context:
        context.set_default_timeout(30_000)
        console = Console(await context.new_page(), stack)
        yield console
    assert console.faults + console.checker.faults == []
    assert all(address.startswith(stack.server_api.http_url) for address in console.addresses)
    assert console.secret not in " ".join([*console.addresses, stack.log_text("backoffice")])


@pytest.fixture(scope="module")
async def studio(stack):
    async with Studio(stack.server_api.http_url, await make_key(stack, "studio")) as studio:
        yield studio


async def test_a_report_of_cheating_is_looked_into_and_put_right(console, played):
    page, ann, bob, hand = console.page, played.ann, played.bob, played.osphe
    await ann.players.report(
        bob.player_id, "cheating", MARKUP, table_id=hand.table_id, hand_id=hand.hand_id
    )
    await console.sign_in("support-mei", *SUPPORT, "ledger_manage", route="reports")
    report = page.get_by_role("article")
    await expect(report.get_by_role("heading")).to_have_text("Cheating: Bob")
    await expect(report.get_by_role("blockquote")).to_have_text(MARKUP)
    await report.get_by_text("The server’s copy of the chat").click()
    await expect(report.get_by_role("listitem")).to_contain_text(f"Bob {MARKUP}")
    await console.look("reports")

    await console.follow(hand.hand_id)
    replay = page.get_by_role("region", name="Replay")
    await expect(replay).to_contain_text("Everyone antes")
    await page.get_by_role("slider").press("End")
    await page.get_by_role("slider").press("ArrowLeft")
    await expect(replay).to_contain_text(re.compile("Ann 陳. folds"))
    await expect(replay.get_by_role("img")).to_have_count(4)
    await expect(replay.get_by_role("img", name="hidden")).to_have_count(0)
    await console.look("hand")

    await console.follow("Bob")
    await console.follow("Chip flows")
    won = next(seat.payout_cents for seat in hand.seats if seat.player.player_id == bob.player_id)
    await expect(console.rows("Chip flows")).to_contain_text([f"Ann 陳+{won // 100}"])
    await console.look("flows")
    send = await console.begin("Annul hands", Reason="Collusion")
    await expect(console.dialog).to_contain_text(
        f"would annul 1 hand and return {won // 100} chips"
    )
    await console.dialog.get_by_role("checkbox").check()
    await console.look("annul")
    await send.click()
    await console.finish("Annulled 1 hand")
    await expect(console.rows("Chip flows")).to_have_count(0)
    assert (await bob.wallet.balance()).available_cents == GRANT_CENTS

    await console.follow("Reports")
    send = await console.begin("Resolve", Note="Annulled")
    await console.dialog.get_by_label("Outcome").select_option(label="Upheld: it was right")
    await send.click()
    await console.finish("upheld")
    await expect(report).to_contain_text("Upheld")
    await console.follow("Record")
    await expect(console.rows("Record").last).to_contain_text("key:support-meiAnnulHandsOK")

    await page.get_by_role("link", name="Room").click()
    await expect(page.locator("#daily_players li")).to_have_text("played a ranked hand 1")
    await expect(page.locator("#daily_reports li")).to_have_text(["open 0", "filed 1"])
    await expect(page.locator("#daily_chips li").first).to_have_text(re.compile(r"made [1-9]"))
    await expect(page.locator("#problems")).to_contain_text("matchmaking did not answer")
    await expect(console.rows("Games")).to_have_count(2)
    await console.look("room")


async def test_a_player_is_found_and_their_hands_replayed_by_keyboard(console, played):
    page, keys = console.page, console.page.keyboard
    await console.sign_in("keyboard", *SUPPORT)
    await expect(page.get_by_label("Find a player")).to_be_focused()
    await keys.type("nn 陳\n")
    await expect(console.rows("Players found")).to_contain_text([played.ann.player_id])
    await console.look("search")

    async def open_link(name):
        link = page.get_by_role("main").get_by_role("link", name=name).first
        await expect(link).to_be_visible()
        for _ in range(20):
            await keys.press("Tab")
            if await link.evaluate("link => link === document.activeElement"):
                return await keys.press("Enter")
        pytest.fail(f"Tab does not reach {name}")

    await open_link("Ann 陳")
    await expect(console.rows("Statement").last).to_contain_text("Grant+10,000")
    await console.look("statement")
    await open_link("Hands")
    await expect(console.rows("Hands")).to_contain_text(["Osphe", "Big Two"])
    await console.look("hands")
    await open_link("Big Two")
    replay = page.get_by_role("region", name="Replay")
    await expect(replay.locator(".art-card")).to_have_count(52)
    for key in ("Tab", "Tab", "Tab", "Enter"):
        await keys.press(key)
    await expect(replay).to_contain_text(" leads ")
    await console.look("big-two")


async def test_a_credit_is_booked_once_despite_a_double_click_or_a_lost_reply(console, connect):
    page, cho = console.page, await connect(name="Cho")
    await cho.wallet.wait_until(lambda balance: balance.version)
    await console.sign_in("cashier", *SUPPORT, route=f"players/{cho.player_id}")
    send = await console.begin("Credit", Chips="12,5", Reason=MARKUP)
    await send.click()
    await expect(console.dialog.get_by_role("alert")).to_contain_text("Give an amount such as")
    await console.dialog.get_by_label("Chips").fill("12.50")
    await send.evaluate("button => { button.click(); button.click(); }")
    await console.finish("They now have 10,012.50 available")
    await expect(console.rows("Statement").first).to_contain_text(f"+12.5010,012.50 {MARKUP}")

    async def lose_reply(route):
        await route.fetch()
        await route.abort()

    await page.route("**/AdjustChips", lose_reply)
    await (await console.begin("Credit", Chips="100", Reason="Outage")).click()
    await expect(console.dialog.get_by_label("Chips")).to_be_disabled()
    await console.look("lost-reply")
    async with page.expect_event("requestfailed"):
        await console.dialog.get_by_role("button", name="Send again").click()
    await page.unroute("**/AdjustChips")
    await page.reload()
    for total in ("10,112.50", "10,212.50"):  # once it is answered, the same again is a new one
        await (await console.begin("Credit", Chips="100", Reason="Outage")).click()
        await console.finish(f"They now have {total} available")
    assert (await cho.wallet.balance()).available_cents == GRANT_CENTS + 21_250


async def test_a_long_list_comes_a_page_at_a_time_and_outlives_an_outage(console, connect, studio):
    page, eve = console.page, await connect()
    await eve.wallet.wait_until(lambda balance: balance.version)
    credit = partial(studio.call, "LedgerOperatorService/AdjustChips", playerId=eve.player_id)
    await asyncio.gather(
        *(
            credit(changeCents=1, reason="A", idempotencyKey=f"{n}")
            for n in range(DEFAULT_PAGE_SIZE)
        )
    )
    await console.sign_in("pager", *SUPPORT, route=f"players/{eve.player_id}")
    await expect(console.rows("Statement")).to_have_count(DEFAULT_PAGE_SIZE)
    await page.context.set_offline(True)
    await page.get_by_role("button", name="Show more").click()
    await expect(page.get_by_role("alert")).to_contain_text("The room did not answer")
    await page.context.set_offline(False)
    await page.get_by_role("button", name="Try again").click()
    await expect(console.rows("Statement")).to_have_count(DEFAULT_PAGE_SIZE + 1)
    await expect(page.get_by_role("button", name="Show more")).to_have_count(0)


async def test_a_player_is_silenced_banned_and_let_back_in(console, connect, studio):
    page, dee = console.page, await connect(name="Dee")
    badges = page.locator(".badges .badge")
    await dee.account.upload_picture(images.plain())
    await console.sign_in("moderator", *SUPPORT, route=f"players/{dee.player_id}")
    await page.get_by_role("img", name="Their picture").evaluate("picture => picture.decode()")
    await (await console.begin("Silence")).click()
    await console.finish("silenced until")
    await expect(page.get_by_role("button", name="Silence…", exact=True)).to_be_focused()
    with pytest.raises(Refusal, match="SILENCED"):
        await dee.account.update_profile(name="Dee again")
    await (await console.begin("Ban", Reason=MARKUP)).click()
    await console.finish("banned")
    await expect(badges).to_have_text(["Banned", "Silenced"])
    await expect(page.get_by_role("region", name="Account")).to_contain_text(f"{MARKUP} (until")
    await console.look("banned")
    for action, outcome in (
        ("Unban", "lifted"),
        ("End silence", "ended"),
        ("Reset profile", "reset"),
    ):
        await (await console.begin(action)).click()
        await console.finish(outcome)
    await expect(badges).to_have_count(0)
    await expect(page.get_by_role("heading", level=1)).not_to_have_text("Dee")
    record = await studio.call("AccountsOperatorService/ListActions", subject=dee.player_id)
    assert [action["operator"] for action in record["actions"]] == ["key:moderator"] * 5


async def test_a_studios_user_gets_a_recovery_code_a_refund_their_data_and_is_deleted(
    console, stack, studio, connect
):
    page = console.page
    opened = await studio.call(
        "AccountsOperatorService/OpenSession", userId="user-7", deviceKey=secrets.token_hex(32)
    )
    player_id, name = (opened["session"]["profile"][f] for f in ("playerId", "displayName"))
    bought = {"store": "play", "transactionId": "GPA.1", "cents": 50_000, "productId": "pile"}
    await studio.call("ShopService/GrantPurchase", playerId=player_id, **bought)
    await console.sign_in("senior", *SUPPORT, "shop", "players_export", "players_delete")
    await page.get_by_label("Find a player").fill("user-7")
    await page.keyboard.press("Enter")
    await console.follow(name)

    send = await console.begin("Issue recovery code")
    await console.dialog.get_by_label("I have checked").check()
    await send.dblclick(delay=50)
    code = await console.dialog.locator(".secret").inner_text()
    await console.look("recovery")
    await console.finish("It works once")
    new_phone, device_key = await connect(), secrets.token_hex(32)
    await new_phone.backup.restore_by_recovery_code(code, device_key=device_key)
    async with Client(stack.grpc_address, device_key=device_key) as restored:
        assert restored.player_id == player_id

    await console.follow("Purchases")
    await expect(console.rows("Purchases")).to_contain_text(["playGPA.1pile500"])
    await console.look("purchases")
    await (await console.begin("Reverse", Reason="Refunded")).click()
    await console.finish("Took back 500 chips.")

    async with page.expect_download() as saving:
        await (await console.begin("Export")).click()
    exported = json.loads(await asyncio.to_thread((await (await saving.value).path()).read_text))
    assert exported["data"]["account"]["studioUserId"] == "user-7"
    assert exported["statement"][0]["reason"] == "Refunded"
    assert exported["hands"] == exported["tournaments"] == []
    await console.finish("Saved as")

    send = await console.begin("Delete")
    await console.dialog.get_by_role("textbox").fill("somebody else")
    await send.click()
    await expect(console.dialog.get_by_role("alert")).to_contain_text("not this player’s id")
    await console.dialog.get_by_role("textbox").fill(player_id)
    await send.click()
    await console.finish("deleted")
    await expect(page.get_by_role("heading", level=1)).to_have_text("Deleted player")


async def test_only_what_the_key_allows_is_offered_until_it_is_revoked(console, stack, played):
    page = console.page
    response = await page.goto(stack.server_api.http_url)
    assert "require-trusted-types-for" in response.headers["content-security-policy"]
    await page.get_by_label("Your key").fill("a guess 陳")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("WRONG_API_KEY")
    await console.look("sign-in")

    await console.sign_in("reader", "players_read", route=f"players/{played.ann.player_id}")
    await expect(page.get_by_role("heading", level=1)).to_have_text("Ann 陳")
    await expect(page.get_by_role("link")).to_have_text(["Players", "Reports", "Reports"])
    await expect(page.get_by_role("button")).to_have_text(["Sign out"])
    for route, said in (
        ("room", "lacks the scope"),
        (f"hands/{played.osphe.hand_id}", "SCOPE_MISSING"),
        ("players/nobody", "NOT_FOUND"),
    ):
        await page.goto(f"{stack.server_api.http_url}/#/{route}")
        await expect(page.get_by_role("main")).to_contain_text(said)

    keys = KeyServiceStub(stack.operator_channel("backoffice"))
    await keys.RevokeKey(RevokeKeyRequest(name="reader"))
    await page.get_by_role("link", name="Reports").click()
    await expect(page.get_by_role("alert")).to_contain_text("API_KEY_REVOKED")
    await expect(page.get_by_label("Your key")).to_be_focused()
    assert await page.evaluate("sessionStorage.length + localStorage.length") == 0


async def test_a_notice_is_sent_to_everyone_or_to_one_player_and_withdrawn(console, connect):
    page, player = console.page, await connect()

    async def texts():
        return [message.operator_notice.text async for message in player.inbox.messages()]

    await console.sign_in("announcer", "notices", "players_read", route="notices")
    await (await console.begin("Send notice", Text=MARKUP)).click()
    await console.finish("in every player")
    await expect(console.rows("Notices")).to_contain_text([MARKUP])
    await console.look("notices")
    assert await texts() == [MARKUP]
    await (await console.begin("Withdraw")).click()
    await console.finish("withdrawn")

    await page.goto(f"{console.stack.server_api.http_url}/#/players/{player.player_id}/notices")
    await expect(page.get_by_text("no unread notice")).to_be_visible()
    await (await console.begin("Send notice", Text="For you")).click()
    await console.finish("in their inbox")
    assert await texts() == ["For you"]

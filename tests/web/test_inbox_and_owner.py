"""The inbox and a private table's owner. Set CARDROOM_SCREENSHOTS to a folder to see the pages."""

import asyncio
import os
import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from cardroom_proto.operator.v1.notices_pb2 import SendNoticeRequest
from cardroom_proto.operator.v1.notices_pb2_grpc import NoticeServiceStub
from tests.harness.browser import chromium
from tests.web.accessibility import Checker
from tests.web.browsing import PHONE
from tests.web.owners import MARKUP, owner_of
from tests.web.playing import button, open_menu_item

SCREENSHOTS = os.environ.get("CARDROOM_SCREENSHOTS")


@pytest.fixture(scope="module")
async def browser():
    async with chromium(pixels=bool(SCREENSHOTS)) as browser:
        yield browser


@pytest.fixture
async def look():
    checker = Checker()

    async def look(page, name):
        for dialog in await page.get_by_role("dialog").all():
            await expect(dialog).to_have_css("opacity", "1")
        await checker.screen(page, name)
        assert not await page.evaluate("document.documentElement.scrollWidth > innerWidth"), name
        if SCREENSHOTS:
            await page.screenshot(path=Path(SCREENSHOTS, f"{name}.png"))

    yield look
    assert checker.faults == []


async def close_dialog(page):
    await button(page.get_by_role("dialog"), "Close").click()
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def test_a_notice_is_shown_as_text_in_the_players_language_until_dismissed(
    visit, stack, look
):
    page = await visit(viewport=PHONE, locale="zh-TW")
    async with await owner_of(page, stack) as player:
        notice = SendNoticeRequest(
            idempotency_key="k", player_id=player.player_id, text="Hi", text_zh=f"你好 {MARKUP}"
        )
        await NoticeServiceStub(stack.operator_channel("accounts")).SendNotice(notice)
        bell = button(page, re.compile("收件匣.1"))
        await expect(bell).to_be_visible()
        await page.reload()
        await expect(bell).to_be_visible()
        await look(page, "inbox-bell")
        await bell.click()
        await expect(page.get_by_role("listitem").get_by_text(f"你好 {MARKUP}")).to_be_visible()
        await look(page, "inbox-notice")
        await button(page, "移除").click()
        await expect(page.get_by_text("目前沒有新消息")).to_be_visible()
        assert [message async for message in player.inbox.messages()] == []


@pytest.fixture
async def friends(visit, stack):
    """Each one's page, and the SDK signed in as them."""
    ann, bob = await visit(viewport=PHONE), await visit(viewport=PHONE)
    async with await owner_of(ann, stack) as anns, await owner_of(bob, stack) as bobs:
        await anns.friends.request(bobs.player_id)
        await bobs.friends.accept(anns.player_id)
        yield (ann, anns), (bob, bobs)


async def test_an_evening_at_a_private_table(friends, look):
    (ann, anns), (bob, bobs) = friends
    ann_name, bob_name = anns.profile.display_name, bobs.profile.display_name

    await button(ann, "Create a table").click()
    await ann.get_by_role("dialog").get_by_label("Game").select_option("Osphe")
    await ann.get_by_role("switch", name="Play for no chips").check()
    await look(ann, "owner-create")
    await button(ann.get_by_role("dialog"), "Create").click()
    await expect(ann.get_by_text("Private · No chips")).to_be_visible()
    await open_menu_item(ann, "Table settings")
    await ann.get_by_role("switch", name="Allow spectators").click()
    await expect(ann.get_by_role("switch", name="Allow spectators")).not_to_be_checked()
    await close_dialog(ann)

    await button(ann, "Invite friends").click()
    code = ann.locator(".invitation-code")
    first_code = await code.inner_text()
    await button(ann, "Replace the code").click()
    await button(ann.get_by_role("group"), "Replace the code").click()
    await expect(code).to_have_text(re.compile(f"^(?!{first_code}).+"))
    await look(ann, "owner-invite")
    await button(ann, re.compile(f"Invite .{bob_name}")).click()
    await expect(ann.get_by_text("Invited", exact=True)).to_be_visible()
    await close_dialog(ann)

    await button(bob, re.compile("Inbox, ")).click()
    await expect(bob.get_by_role("dialog")).to_contain_text("invites you to play Osphe (No chips)")
    await look(bob, "inbox-invitation")
    await button(bob, "Go to the table").click()
    await expect(bob.get_by_text("allows no spectators")).to_be_visible()
    await look(bob, "owner-no-spectators")
    await button(bob, "Take a seat").click()
    await button(bob.get_by_role("dialog"), "Sit down").click()

    await expect(bob.get_by_text("Private · No chips")).to_be_visible()
    table_id = ann.url.rpartition("/")[2]
    watches = [await client.watch(table_id) for client in (anns, bobs)]
    await watches[0].wait_until(lambda table: table.seat is not None, timeout_s=30)

    await ann.locator(".seat-name", has_text=bob_name).click()
    await button(ann, "Make them the owner").click()
    await look(ann, "owner-player")
    await button(ann, "Hand over").click()
    await expect(bob.get_by_text("You now own this table")).to_be_visible()
    await bob.locator(".seat-name", has_text=ann_name).click()
    await button(bob, "Remove from the table").click()
    await button(bob.get_by_role("group", name=re.compile("will leave")), "Remove").click()
    await expect(ann.get_by_text("The owner has removed you.")).to_be_visible()
    await look(ann, "owner-removed-in-hand")

    await asyncio.gather(*(watch.play_hand(lambda _: "fold") for watch in watches))
    await expect(ann.get_by_text("has removed you from this table")).to_be_visible()
    await look(ann, "owner-removed")
    await open_menu_item(bob, "Running totals")
    await expect(bob.get_by_role("dialog").get_by_role("listitem")).to_have_count(2)
    await look(bob, "owner-totals")
    await close_dialog(bob)

    await open_menu_item(bob, "Table settings")
    await bob.get_by_role("switch", name="Lock the table").click()
    await expect(bob.get_by_role("switch", name="Lock the table")).to_be_checked()
    await look(bob, "owner-settings")
    await button(bob, "Let back in").click()
    await expect(button(bob, "Let back in")).to_have_count(0)
    await ann.reload()
    await button(ann, "Take a seat").click()
    await button(ann.get_by_role("dialog"), "Sit down").click()
    await expect(ann.get_by_text("has locked it")).to_be_visible()

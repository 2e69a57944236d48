"""Making friends in two browsers."""

import asyncio
import re

from playwright.async_api import expect

from cardroom_bots import choose
from tests.web.accessibility import Checker
from tests.web.browsing import PHONE
from tests.web.owners import MARKUP, owner_of
from tests.web.playing import button


def section(page, name):
    return page.get_by_role("region", name=re.compile(f"^{name}"))


async def test_friends_are_made_by_seat_hand_and_link_and_parted_by_a_block(visit, stack):
    checker = Checker()
    ann_page, bob_page = await visit("friends", viewport=PHONE), await visit("friends")
    async with await owner_of(ann_page, stack) as ann, await owner_of(bob_page, stack) as bob:
        await ann.account.update_profile(name="Ann")
        await bob.account.update_profile(name=MARKUP)
        await expect(ann_page.get_by_text("No friends here yet")).to_be_visible()
        await ann_page.get_by_label("Their code or link").fill("0000-0000-0000")
        await button(ann_page, "Send request").click()
        await expect(ann_page.get_by_text("Nobody has that friend code")).to_be_visible()
        await checker.screen(ann_page, "no friends")

        first = await ann.lobby.create_table("thirteen", chair_count=2)
        tables = [first, await bob.lobby.join(first.id)]
        for table in tables:
            await table.wait_for_turn()
            await table.leave(after_hand=True)
        await ann_page.goto(f"#/table/{first.id}")
        await ann_page.get_by_role("group", name=MARKUP).locator(".seat-plate").click()
        await button(ann_page, "Add friend").click()
        await expect(ann_page.get_by_text("Request sent")).to_be_visible()
        await checker.dialog(ann_page, "a seat")
        await ann_page.goto("#/friends")
        await expect(section(ann_page, "Requests you sent")).to_contain_text(MARKUP)
        result, _ = await asyncio.gather(*(table.play_hand(choose) for table in tables))

    await expect(section(bob_page, "Requests for you")).to_contain_text("Ann")
    await button(ann_page, "Cancel request").click()
    await expect(section(bob_page, "Requests for you")).to_have_count(0)

    await ann_page.goto(f"#/history/thirteen/{result.hand_id}")
    await expect(button(ann_page, "Add friend")).to_be_visible()
    await checker.screen(ann_page, "a hand")
    await button(ann_page, "Add friend").click()
    await expect(section(bob_page, "Requests for you")).to_contain_text("Ann")
    await checker.screen(bob_page, "a request")
    await button(bob_page, "Decline").click()
    await expect(section(bob_page, "Requests for you")).to_have_count(0)

    await ann_page.goto("#/friends")
    old_link = await ann_page.get_by_label("Your friend link").input_value()
    await button(ann_page, "New code").click()
    await button(ann_page, "Replace code").click()
    await expect(ann_page.get_by_label("Your friend link")).not_to_have_value(old_link)
    await bob_page.goto(old_link)
    await expect(bob_page.get_by_text("Nobody has that friend code")).to_be_visible()
    await bob_page.goto(await ann_page.get_by_label("Your friend link").input_value())
    await expect(bob_page.get_by_role("main")).to_contain_text("Ann")
    await checker.screen(bob_page, "a link")
    await button(bob_page, "Send request").click()  # Ann's request still stands
    await expect(section(bob_page, "Your friends")).to_contain_text("Ann")
    await expect(section(ann_page, "Your friends")).to_contain_text("1 hand together")

    await ann_page.get_by_role("switch", name="Appear offline").click()
    await expect(ann_page.get_by_role("switch", name="Appear offline")).to_be_checked()
    await button(ann_page, f"More about {MARKUP}").click()
    await checker.screen(ann_page, "a friend")
    await bob_page.get_by_role("link", name="Friends' rankings").click()
    ranked = bob_page.get_by_role("list", name="Friends").get_by_role("listitem")
    await expect(ranked).to_have_count(2)
    await checker.screen(bob_page, "the friends' board")

    await button(ann_page, "Block").click()
    await button(ann_page.get_by_role("group", name="Block"), "Block").click()
    await expect(ann_page.get_by_text("No friends here yet")).to_be_visible()
    await expect(ranked).to_have_count(1)
    assert checker.faults == []

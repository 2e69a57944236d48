"""Where friends are, on the Friends page."""

import os
import re

from playwright.async_api import expect

from tests.web.accessibility import Checker
from tests.web.browsing import PHONE
from tests.web.owners import connect, owner_of


async def test_a_friend_comes_online_sits_down_and_is_joined(visit, stack):
    page = await visit("friends", viewport=PHONE)
    async with (
        await owner_of(page, stack) as me,
        connect(stack, name="Mei-ling Huang") as mei,
        connect(stack, name="Absent Al") as absent,
    ):
        for friend in (mei, absent):
            await friend.friends.request(me.player_id)
            await me.friends.accept(friend.player_id)
        rows = page.get_by_role("region", name="Your friends").get_by_role("listitem")
        await expect(rows).to_have_text([re.compile("Al.*Offline"), re.compile("Huang.*Offline")])

        await mei.stream.open()
        await expect(rows).to_have_text([re.compile("Huang.*Online"), re.compile("Al.*Offline")])

        table = await mei.lobby.create_table("osphe")
        await expect(rows.first).to_contain_text("Playing")
        watch = rows.first.get_by_role("link", name="Watch")
        await expect(watch).to_have_attribute("href", f"#/table/{table.id}")
        checker = Checker()
        await checker.screen(page, "a friend at a table")
        assert checker.faults == []
        if folder := os.environ.get("CARDROOM_SCREENSHOTS"):
            await page.screenshot(path=f"{folder}/presence.png")

        await rows.first.get_by_role("button", name="Join").click()
        await page.get_by_role("dialog").get_by_role("button", name="Sit down").click()
        await expect(page).to_have_url(re.compile(table.id))
        chairs = (await me.lobby.table(table.id)).chairs
        assert me.player_id in [chair.player.player_id for chair in chairs]

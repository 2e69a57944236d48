"""Two friends make a party, agree on a stake and sit together, one of them on a phone."""

import os
import re

from playwright.async_api import expect

from tests.matchmaking.test_parties import befriend
from tests.web.accessibility import Checker
from tests.web.browsing import PHONE
from tests.web.owners import MARKUP, owner_of
from tests.web.playing import button


async def test_a_party_agrees_on_a_stake_and_is_taken_to_its_table(visit, stack):
    check = Checker()

    async def look(page, name):
        await check.screen(page, name)
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
        if folder := os.environ.get("CARDROOM_SCREENSHOTS"):
            await page.screenshot(path=f"{folder}/party-{name}.png", full_page=True)

    ann, bob = await visit(), await visit(viewport=PHONE)
    async with await owner_of(ann, stack) as her, await owner_of(bob, stack) as him:
        await her.account.update_profile(name=MARKUP[:20])
        await him.account.update_profile(name="Bob")
        await befriend(her, him)

        await ann.goto("#/friends")
        await ann.get_by_role("link", name="Queue as a party").click()
        await button(ann, "Invite Bob").click()
        await button(bob, re.compile("^Inbox")).click()
        await button(bob, "Join the party").click()
        await expect(bob.get_by_role("region", name="Your party")).to_contain_text("Leader")
        await look(bob, "choosing")

        await ann.get_by_label("Game").select_option("big_two")
        await button(ann, "Find a table").click()
        await expect(button(bob, "I'm ready")).to_be_visible()
        await ann.reload()
        await expect(ann.get_by_text(re.compile("Waiting for .Bob"))).to_be_visible()
        await look(ann, "waiting")
        await button(ann, "Cancel").click()
        await expect(button(bob, "Find a table")).to_be_visible()

        await bob.goto("#/")
        await ann.get_by_label("Game").select_option("osphe")
        await button(ann, "Find a table").click()
        await expect(button(ann, "Cancel")).to_be_visible()
        await ann.goto("#/history")
        banner = bob.get_by_role("region", name="Your party")
        await expect(banner).to_contain_text(re.compile(f"{MARKUP[:20]}. wants to play Osphe"))
        await look(bob, "lobby")
        await banner.get_by_role("link", name="Open").click()
        await expect(bob.get_by_text(re.compile("Osphe.*Stake 10"))).to_be_visible()
        await look(bob, "asked")
        assert await him.matchmaking.tickets() == []
        await button(bob, "I'm ready").click()

        for page in (ann, bob):
            await expect(page.get_by_text("Party, unranked")).to_be_visible()
        assert ann.url == bob.url
        await look(bob, "table")

    stranger = await visit()
    await stranger.get_by_label("Sit with parties too").check()
    await stranger.goto("#/play/osphe")
    await button(stranger, "Find a table").click()
    await stranger.wait_for_url(ann.url)
    assert check.faults == []

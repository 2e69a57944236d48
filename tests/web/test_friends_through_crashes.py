"""An evening with a friend, on each database, while every service in turn is killed."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from cardroom_bots import choose
from tests.harness import Stack
from tests.web.browsing import PHONE, Visits
from tests.web.conftest import QUICK
from tests.web.owners import owner_of
from tests.web.playing import button

SERVICES = ("accounts", "gateway", "leaderboard", "ledger", "lobby", "matchmaking", "table")


@pytest.fixture
async def room(database):
    async with Stack(SERVICES, games=["thirteen"], database=database, settings=QUICK) as stack:
        yield stack


@pytest.fixture
async def visit(browser, room):
    visits = Visits(browser, room.http_url)
    yield visits
    await visits.close()
    assert visits.faults == []


async def answer_in_inbox(page, answer):
    await button(page, re.compile("^Inbox, ")).click()
    await button(page.get_by_role("dialog"), answer).click()


async def play_one_hand_and_leave(pages, players):
    """The SDK moves for them, and each page then goes back to the lobby."""
    table_id = pages[0].url.rpartition("/")[2]
    tables = [await player.watch(table_id) for player in players]
    for table in tables:
        await table.wait_for_turn()
        await table.leave(after_hand=True)
    await asyncio.gather(*(table.play_hand(choose) for table in tables))
    for page in pages:
        await expect(page).to_have_url(re.compile("#/$"))


async def test_two_browsers_become_friends_meet_queue_and_share_a_board(visit, room):
    async def crash(*names):
        await asyncio.gather(*map(room.restart, names))

    ann, bob = pages = await visit("friends"), await visit(viewport=PHONE)
    async with await owner_of(ann, room) as her, await owner_of(bob, room) as him:
        await her.account.update_profile(name="Ann")
        await him.account.update_profile(name="Bob")

        await bob.goto(await ann.get_by_label("Your friend link").input_value())
        await button(bob, "Send request").click()
        await expect(button(bob, "Cancel request")).to_be_visible()
        await bob.goto("about:blank")
        await crash("accounts", "gateway", "nats")
        await answer_in_inbox(ann, "Accept")
        await ann.keyboard.press("Escape")
        friends = ann.get_by_role("region", name="Your friends")
        await expect(friends).to_contain_text(re.compile("Bob.*Offline"))
        await bob.goto("#/")
        await expect(friends).to_contain_text(re.compile("Bob.*Online"))

        table = await her.lobby.create_table("thirteen", kind="private", chair_count=2)
        await ann.goto(f"#/table/{table.id}")
        await button(ann, "Invite friends").click()
        await button(ann, re.compile("^Invite .?Bob")).click()
        await expect(ann.get_by_text("Invited", exact=True)).to_be_visible()
        await crash("lobby", "table-thirteen")
        await answer_in_inbox(bob, "Go to the table")
        await button(bob, "Take a seat").click()
        await expect(bob.get_by_role("toolbar", name="Your cards")).to_be_visible()
        await play_one_hand_and_leave(pages, (her, him))

        await ann.goto("#/party")
        await button(ann, "Invite Bob").click()
        await answer_in_inbox(bob, "Join the party")
        await expect(bob.get_by_role("region", name="Your party")).to_contain_text("Leader")
        await button(ann, "Find a table").click()
        await expect(button(bob, "I'm ready")).to_be_visible()
        await crash("matchmaking", "ledger", "leaderboard")
        await button(bob, "I'm ready").click()
        for page in pages:
            await expect(page.get_by_text("Party, unranked")).to_be_visible()
        await play_one_hand_and_leave(pages, (her, him))

    for page, name in ((ann, "Bob"), (bob, "Ann")):
        await page.goto("#/rankings?view=friends")
        await expect(page.get_by_role("region", name="No hand that counts")).to_contain_text(name)
    await ann.get_by_role("link", name="Your record against each friend").click()
    await expect(friends).to_contain_text("2 hands together")

"""The console's tournaments, in a real browser."""

import pytest
from playwright.async_api import expect

from tests.console.conftest import MARKUP
from tests.console.test_console import browser, console  # noqa: F401 (fixtures)

SCOPES = ("tournaments_read", "tournaments_schedule", "tournaments_manage")


@pytest.fixture
def tab(console):  # noqa: F811
    return console


async def test_a_tournament_is_scheduled_paused_and_called_off(tab, connect):
    page = tab.page
    await tab.sign_in("director", *SCOPES, "players_read", "chips_read", route="tournaments")
    send = await tab.begin("Schedule", **{"Name": MARKUP, "Entry fee": "lots"})
    await tab.dialog.get_by_label("Game").select_option("osphe")
    await tab.dialog.get_by_text("Size and structure").click()
    await tab.dialog.get_by_label("Most entrants").fill("3")
    await send.click()
    await expect(tab.dialog.get_by_role("alert")).to_contain_text("“lots” is not an amount")
    await tab.look("schedule")
    await tab.dialog.get_by_label("Entry fee").fill("12.50")
    await send.click()
    await tab.finish(f"{MARKUP} is open for entries")
    await expect(tab.rows("Tournaments").filter(has_text=MARKUP)).to_contain_text("When full")
    await tab.look("tournaments")

    await tab.follow(MARKUP)
    await (await tab.begin("End the series")).click()
    await tab.finish("None will follow")
    for name in ("Di", "Eve", "Flo"):
        await (await connect(name=name)).tournaments.enter(page.url.rpartition("/")[2])
    await page.get_by_role("button", name="Refresh").click()
    for action, outcome in (("Pause", "Paused"), ("Disqualify", "They are disqualified")):
        await (await tab.begin(action)).click()
        await tab.finish(outcome)
    await expect(tab.rows("Entrants").last).to_contain_text("Disqualified")
    await tab.look("tournament")
    for action, outcome in (("Resume", "Running"), ("Call off", "Cancelled: operator")):
        await (await tab.begin(action)).click()
        await tab.finish(outcome)
    await expect(page.get_by_role("button", name="…")).to_have_count(0)

    await tab.follow("Eve")
    await tab.follow("Statement")
    await tab.follow("Osphe tournament")
    await expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)


async def test_a_key_that_only_reads_is_offered_no_action(tab):
    await tab.sign_in("reader", "tournaments_read")
    await tab.rows("Tournaments").get_by_role("link").first.click()
    await expect(tab.page.get_by_text("Nobody has entered.")).to_be_visible()
    await expect(tab.page.get_by_role("button", name="…")).to_have_count(0)

"""`admin status`, and `admin dashboard` in a real browser."""

import asyncio
import json
import re
import signal
import urllib.error
import urllib.request

import pytest
from playwright.async_api import expect

from cardroom_backoffice.console.monitor import SAMPLES
from cardroom_room.tables.ids import SHARDS
from cardroom_runtime.feeds.bus import connected_bus
from cardroom_runtime.process import discovery
from tests.admin.play import finish_and_leave, mid_hand, playing
from tests.harness import eventually
from tests.harness.browser import chromium

MARKUP = "<img src=x onerror=alert(1)> Back at 9"
ROOM_STATUS = "cardroom.operator.v1.StatusService/GetRoomStatus"
FIND_PLAYERS = "cardroom.operator.v1.AccountsOperatorService/FindPlayers"
A_FIGURE_ABOVE_ZERO = re.compile("[1-9]")

expect.set_options(timeout=30_000)


@pytest.fixture
async def url(admin):
    async with admin.running("dashboard") as (process, output):
        yield (await eventually(lambda: re.search(r"http://\S+\n", output())))[0].strip()
        process.send_signal(signal.SIGINT)
        assert await asyncio.to_thread(process.wait, 30) == 0
        assert len(output().splitlines()) == 2, output()


@pytest.fixture
async def page():
    async with chromium() as browser:
        yield await browser.new_page(viewport={"width": 1280, "height": 900})


async def fetch(url, token=None, method="GET"):
    def send():
        headers = {} if token is None else {"authorization": f"Bearer {token}"}
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            response = opener.open(urllib.request.Request(url, None, headers, method=method))
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, response.headers, response.read()

    return await asyncio.to_thread(send)


async def test_status_shows_every_service_and_names_one_that_is_missing(admin, stack):
    shown = await admin.text("status")
    assert all(stack.address(service) in shown for service in stack.settings.service_names())
    assert shown.endswith("All is well.\n")
    await stack.stop("lobby")
    try:
        assert (await admin("status", status=1))["problems"] == [
            "lobby did not answer the roll call."
        ]
    finally:
        await stack.start("lobby")


async def test_only_the_token_gets_figures_and_viewers_share_one_roll_call(url, stack):
    base, token = url.split("#")
    roll_calls = []

    async def count(message):
        roll_calls.append(message)

    async with connected_bus(stack.settings) as bus:
        await bus.subscribe(discovery.SUBJECT, count)
        for wrong in (None, "", token[:-1], "é", stack.settings.key("operator_key")):
            assert (await fetch(base + "now", wrong))[0] == 401
            assert (await fetch(base + ROOM_STATUS, wrong, "POST"))[0] == 401
        assert (await fetch(base + "now", token, "POST"))[0] == 405
        assert (await fetch(base + FIND_PLAYERS, token, "POST"))[0] == 404
        assert (await fetch(base + "../page.py", token))[0] == 404
        assert (await fetch(base))[1]["content-security-policy"].startswith("default-src 'none';")
        assert roll_calls == []
        answers = await asyncio.gather(*(fetch(base + "now", token) for _ in range(4)))
        assert len({json.loads(body)["at_ms"] for _, _, body in answers}) == len(roll_calls) == 1


async def test_the_page_plots_a_room_in_play(url, page, admin, connect, stack):
    base, token = url.split("#")
    faults, requests = [], []
    page.on("pageerror", faults.append)
    page.on("console", lambda said: "401" in said.text or faults.append(said.text))
    page.on("request", lambda request: requests.append(request.url))

    await page.goto(base)
    await page.get_by_label("Your key").fill("a guess 陳")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("This needs the token")
    await expect(page.locator(".plot")).to_have_count(0)
    await page.goto(url)
    await expect(page.get_by_role("status")).to_have_text("All is well")
    assert page.url == base
    await expect(page.get_by_role("navigation").get_by_role("link")).to_have_text(["Room"])
    await expect(page.locator(".daily .plot")).to_have_count(3)

    ann, bob = await connect(), await connect()
    await mid_hand(bob, "osphe")
    async with playing([ann]):
        for chart in ("play", "move_latency", "commit_latency", "players", "connected", "loop_lag"):
            await expect(page.locator(f"#{chart} b").first).to_have_text(A_FIGURE_ABOVE_ZERO)
    await expect(page.locator("#tables li")).to_have_text(["big_two 1", "osphe 1"])
    await expect(page.locator("#tables path").first).to_have_attribute("d", re.compile("^M.+L"))
    processes = page.get_by_role("region", name="Processes").locator("tbody tr")
    await expect(processes).to_have_count(len(stack.names) - 1)
    await expect(page.locator(".shards .hue-0")).to_have_count(2 * SHARDS)

    await admin("audit")
    await expect(page.locator("#audit")).to_contain_text("Audit passed")
    await admin("maintenance", "on", "--game", "osphe", "--notice", MARKUP)
    await expect(page.get_by_role("region", name="Games")).to_contain_text(MARKUP)
    await admin("maintenance", "off")
    for table in (await admin("tables"))["tables"]:
        await admin("close", table["id"], "--void", "--wait", 60)

    await stack.stop("matchmaking")
    await expect(page.locator("#problems")).to_contain_text("matchmaking did not answer")
    await stack.start("matchmaking")
    await page.context.set_offline(True)
    found_faults = list(faults)
    await expect(page.get_by_role("status")).to_contain_text("not answering")
    await page.context.set_offline(False)
    await expect(page.get_by_role("status")).to_have_text("All is well")
    assert found_faults == []
    assert all(each.startswith(base) and token not in each.partition("#")[0] for each in requests)


async def test_every_metric_that_is_plotted_exists(stack, connect):
    ann = await connect()
    table = await ann.matchmaking.find_table("big_two")
    await table.wait_for_turn()
    await finish_and_leave(ann, table)
    names = {
        sample.name for s in stack.settings.service_names() for sample in await stack.metrics(s)
    }
    assert [name for name in SAMPLES if not {name, f"{name}_bucket"} & names] == []

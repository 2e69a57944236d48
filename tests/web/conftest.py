"""Real Chromium against a real room. CARDROOM_WEB_APP_DIR names a build other than the shipped."""

import os

import pytest
from playwright.async_api import expect

from tests.accounts.mail_server import MailServer
from tests.harness import Stack
from tests.harness.browser import chromium
from tests.web.browsing import Visits

GAMES = ("big_two", "gong_zhu", "osphe", "thirteen", "pai_gow")
QUICK = {
    "bot_move_ms": 0,
    "hand_pause_ms": 500,
    "entropy_wait_ms": 10_000,  # so that a browser's entropy is always in time
    "turn_time_scale": 10,  # so that no turn runs out on a busy machine
    "ready_wait_ms": 120_000,  # so that nobody is sat out on a busy machine
    "ticket_bot_wait_ms": 300,
    "tournament_break_ms": 300,
    "review_niceness": 0,  # so that a review gets its turn on a busy machine
}

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
async def mail():
    async with MailServer() as server:
        yield server


@pytest.fixture(scope="package")
async def stack(mail):
    settings = {**QUICK, **mail.settings, "web_app_dir": os.environ.get("CARDROOM_WEB_APP_DIR")}
    async with Stack(games=GAMES, settings=settings) as stack:
        yield stack


@pytest.fixture(scope="package")
async def browser():
    """Its screenshots are blank. A module that compares pictures needs a browser of its own."""
    async with chromium(pixels=False) as browser:
        yield browser


@pytest.fixture
async def visit(browser, stack):
    """See `Visits`. The test fails on a script error, a policy violation or a foreign request."""
    visits = Visits(browser, stack.http_url)
    yield visits
    await visits.close()
    assert visits.faults == []

"""The system's Chromium, driven by Playwright."""

from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from tests.harness.tools import require


@asynccontextmanager
async def chromium():
    path = require("chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser
        await browser.close()

"""The SDK, signed in as the player of a page: it plays for them, and says what the room holds."""

from playwright.async_api import expect

from cardroom_bots import choose
from cardroom_client import Client, Endpoints

MARKUP = "<img src=x onerror=alert(1)>"


def connect(stack, **options):
    http = stack.http_url.removeprefix("http://")
    return Client(Endpoints(grpc=stack.grpc_address, http=http), **options)


async def owner_of(page, stack, **options):
    """Use the result with `async with`."""
    await expect(page.get_by_role("heading", level=1)).to_be_visible()
    key = await page.evaluate("localStorage.getItem('cardroom.deviceKey')")
    return connect(stack, device_key=key, **options)


async def play_one_hand(client, game):
    """At a public table, against bots or the house."""
    table = await client.lobby.create_table(game, fill_with_bots=game != "pai_gow")
    await table.wait_for_turn()
    if game == "pai_gow":
        await table.move("bet 1000")
        await table.wait_for_turn()
    await table.leave(after_hand=True)
    return await table.play_hand(choose)


def chips(cents, sign=""):
    """As the pages write them."""
    text = f"{cents / 100:{sign if cents else ''},.2f}"
    return text.removesuffix(".00").replace("-", "\N{MINUS SIGN}")

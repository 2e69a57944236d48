"""A tournament's lines in the statement. CARDROOM_SCREENSHOTS keeps the picture."""

from playwright.async_api import expect

from tests.ledger.operations import Ledger, unique
from tests.ledger.test_escrow import close, give_back, pay
from tests.web.browsing import PHONE
from tests.web.owners import owner_of
from tests.web.test_brand_and_shop import check


async def test_a_fee_its_refund_and_a_prize_lead_to_their_tournament(visit, stack):
    page = await visit("statement", viewport=PHONE)
    rows = page.get_by_role("main").get_by_role("listitem")
    await expect(rows).to_contain_text("Welcome chips")
    ledger, cup = Ledger(stack), unique("cup")
    async with await owner_of(page, stack) as owner:
        player = owner.player_id
    await ledger.apply(
        pay(player, tournament=cup),
        give_back(player, cup),
        pay(player, tournament=cup, attempt=2),
        close({player: 5_100}, cup, attempt=2, added_cents=5_000),
    )
    await expect(rows).to_contain_text(
        ["Osphe · Tournament prize", "Tournament entry fee", "Entry fee refunded"]
    )
    await expect(rows.first).to_contain_text("+51")
    await expect(rows.first.get_by_role("link")).to_have_attribute("href", f"#/tournaments/{cup}")
    await check(page, "prize-statement")

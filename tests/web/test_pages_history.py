"""History, replays, the deal check, the statement and the rankings."""

import json
import re

from playwright.async_api import expect

from cardroom_bots import choose
from cardroom_cards import fair, format_cards
from cardroom_client import board
from cardroom_proto.v1.history_pb2 import GetHandResponse
from tests.harness import eventually
from tests.web.browsing import PHONE
from tests.web.conftest import GAMES
from tests.web.owners import MARKUP, chips, owner_of, play_one_hand

GET_HAND = "**/cardroom.v1.HistoryService/GetHand"
GET_REPLAY = "**/cardroom.v1.HistoryService/GetReplay"
RANKS = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}


def spoken(card):
    return f"{RANKS.get(card[0], card[0])} of {SUITS[card[1]]}"


def own_payout_cents(result):
    return next(seat.payout_cents for seat in result.seats if not seat.player.bot)


async def serve(page, address, response):
    body = response.SerializeToString()
    await page.route(
        address, lambda route: route.fulfill(body=body, content_type="application/proto")
    )


async def open_hand(page, result, *, served=None):
    """Opens a hand's page afresh. `served` takes the place of the server's hand."""
    await page.unroute(GET_HAND)
    if served:
        await serve(page, GET_HAND, GetHandResponse(hand=served))
    await page.goto("#/nowhere")
    await expect(page.get_by_role("heading", name="Page not found")).to_be_visible()
    await page.goto(f"#/history/{result.game}/{result.hand_id}")


async def check_deal(page, verdict):
    await page.get_by_role("button", name="Check this deal").click()
    await expect(page.locator(".deal-verdict")).to_contain_text(verdict)
    return await page.locator("[data-finding=failed]").all_inner_texts()


async def test_a_hand_of_each_game_is_listed_replayed_paid_and_ranked(visit, stack):
    page = await visit("history", viewport=PHONE)
    await expect(page.get_by_text("No hands yet")).to_be_visible()
    async with await owner_of(page, stack) as player:
        await player.account.update_profile(name=MARKUP)
        results = [await play_one_hand(player, game) for game in GAMES]
        won_cents = sum(map(own_payout_cents, results))

        async def counted():
            standing = await player.rankings.my_rank(board("chips"))
            lines = [line async for line in player.wallet.statement()]
            return standing and standing.value_hundredths == won_cents and len(lines) == 6

        await eventually(counted)

    payouts = [chips(own_payout_cents(result), "+") for result in reversed(results)]
    await page.get_by_role("link", name="Open your statement").click()
    await expect(page.locator(".page-amount")).to_have_text([*payouts, "+10,000"])
    await expect(page.locator(".statement-balance dd").first).to_have_text(
        chips(1_000_000 + won_cents)
    )

    await page.get_by_role("link", name="Rankings").click()
    await page.get_by_role("radio", name="Around me").check()
    mine = page.locator(".ranking-row[aria-current=true]")
    await expect(mine).to_contain_text(MARKUP)
    await expect(mine.locator(".page-amount")).to_have_text(chips(won_cents, "+"))
    await page.get_by_role("radio", name="Gong Zhu").check()
    await expect(mine.locator(".page-amount")).to_have_text(payouts[3])
    # Midnight may have emptied this board.
    await page.get_by_role("radio", name="Day").check()
    await expect(page.get_by_text("00:00 (UTC)")).to_be_visible()
    await page.get_by_role("switch", name="Without bots").press("Space")
    await expect(page.get_by_text("You aren't on this board yet")).to_be_visible()

    await page.get_by_role("link", name="History").click()
    await expect(page.locator("a.page-row .page-amount")).to_have_text(payouts)
    for result in results:
        await page.locator(f"a[href$='{result.hand_id}']").click()
        await expect(page.locator(".replay-groups").first).to_have_attribute(
            "data-game", result.game
        )
        await step_through(page, result)
        # The SDK played these hands, so this browser saw no commitment.
        assert await check_deal(page, "The record is consistent") == []
        assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        await page.go_back()


async def step_through(page, result):
    record = json.loads(result.record_json)
    seat, _verb, *words = record["moves"][-1].split()
    places = page.locator(".replay-places > li")
    slider = page.get_by_role("slider", name="Step")
    await page.get_by_role("button", name="Next step").click()
    await expect(slider).to_have_value("1")
    await slider.press("End")
    await expect(page.locator(".replay-caption")).to_contain_text("The hand is over.")
    notes = await page.locator(".replay-note").all_inner_texts()
    assert notes[: record["seats"]] == [chips(cents, "+") for cents in record["payouts"]]
    await expect(page.locator(".replay").get_by_text(MARKUP)).to_be_visible()
    if result.game != "osphe":
        await page.get_by_role("button", name="First step").click()
        if result.game == "pai_gow":
            await slider.press("ArrowRight")
        held = places.nth(int(seat)).get_by_role("img", name=spoken(words[0]))
        await expect(held).to_be_visible()


def reshuffled(result):
    """The hand as a table would record it after secretly changing its seed."""
    record = json.loads(result.record_json)
    seed = bytes(32)
    commitment = fair.commitment(
        seed,
        hand_id=record["id"],
        game=record["game"],
        options=record["options"],
        players=[player["id"] for player in record["players"]],
    )
    deck = fair.shuffled_deck(seed, commitment, list(map(bytes.fromhex, record["entropy"])))
    return edited(result, seed=seed.hex(), commitment=commitment.hex(), deck=format_cards(deck))


def edited(result, **changes):
    copy = type(result).FromString(result.SerializeToString())
    copy.record_json = json.dumps(json.loads(result.record_json) | changes)
    return copy


async def test_the_browser_holds_a_deal_to_what_it_saw_without_webcrypto(visit, stack):
    page = await visit("history")
    await page.add_init_script("delete Crypto.prototype.subtle")  # as on plain HTTP
    async with await owner_of(page, stack, check_deals=False) as player:
        table = await player.lobby.create_table("pai_gow")
        await page.goto(f"#/table/{table.id}")
        await page.reload()
        await expect(page.get_by_role("button", name="Deal", exact=True)).to_be_visible()
        assert await page.evaluate("crypto.subtle") is None
        await table.wait_for_turn()
        await table.move("bet 1000")
        await page.wait_for_function(
            "() => localStorage.getItem('cardroom.deals')?.includes('entropy')"
        )
        result = await table.play_hand(choose)
        await page.goto("#/history")
        await expect(page.locator("a.page-row")).to_have_count(1)
        await table.leave()

    await open_hand(page, result)
    assert await check_deal(page, "This deal was fair") == []
    await expect(page.locator("[data-finding=passed]")).to_have_count(6)
    async with page.expect_download() as download:
        await page.get_by_role("button", name="Download the hand record").click()
    record = json.loads((await (await download.value).path()).read_text())
    assert record == json.loads(result.record_json)

    *dealt, next_to_last, last = record["deck"].split()
    await open_hand(
        page, result, served=edited(result, deck=" ".join([*dealt, last, next_to_last]))
    )
    assert await check_deal(page, "failed") == ["Shuffling again gives the same deck"]

    await open_hand(page, result, served=reshuffled(result))
    assert (await check_deal(page, "failed"))[0] == "The seal is the one this browser saw"

    async with await owner_of(page, stack) as player:
        table = await player.lobby.create_table("osphe", fill_with_bots=True)
        await table.wait_for_turn()
        await table.leave(after_hand=True)
        folded = await table.play_hand(lambda _seen: "fold")
    record = json.loads(folded.record_json)
    await open_hand(page, folded)
    assert await check_deal(page, "The record is consistent") == []
    await expect(page.get_by_text("stay hidden for good")).to_be_visible()
    hidden = page.get_by_role("img", name=re.compile("face-down"))
    await expect(hidden).to_have_count(len(folded.seats) - 1)

    unopened = ["Each card that you saw is one of the sealed cards"]
    first, second, *rest = record["deck"].split()
    for changes in [
        {"deck": " ".join([second, first, *rest])},
        {"salts": ["00" * 16, *record["salts"][1:]]},
        {"entropy": ["01"] * len(folded.seats)},
    ]:
        await open_hand(page, folded, served=edited(folded, **changes))
        assert await check_deal(page, "failed") == unopened
    await open_hand(page, folded, served=edited(folded, root=None, salts=None, proof=None))
    assert await check_deal(page, "can't be checked here") == []

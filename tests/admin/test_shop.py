"""The shop in a whole room: its calls, its commands, and what a player and a table see of it."""

import pytest

from cardroom_bots import choose
from cardroom_proto.operator.v1.ledger_pb2 import ListHouseDaysRequest
from cardroom_proto.operator.v1.shop_pb2 import GetPurchaseRequest, ListPurchasesRequest
from cardroom_proto.v1 import wallet_pb2
from cardroom_proto.v1.leaderboard_pb2 import BOARD_MEASURE_CHIPS, Board
from tests.accounts.phones import refused
from tests.admin.play import GRANT_CENTS, mid_hand
from tests.harness import eventually
from tests.ledger.operations import Ledger, buy, refund, unique


@pytest.fixture
async def ledger(stack):
    ledger = Ledger(stack)
    yield ledger
    assert list((await ledger.audit()).faults) == []


async def owing_all_but(ledger, client, cents):
    """Buy, spend and refund, so that the debt is `cents` short of what the player has at tables."""
    balance = await client.wallet.balance()
    bought = buy(client.player_id, balance.held_cents - cents)
    await ledger.shop.GrantPurchase(bought)
    await ledger.adjust(client.player_id, -balance.available_cents - bought.cents)
    assert (await ledger.shop.ReversePurchase(refund(bought))).balance.debt_cents == bought.cents


async def test_a_purchase_reaches_the_player_and_repeats_get_the_first_result(ledger, connect):
    ann = await connect()
    bought = buy(ann.player_id, 500, "t" * 1000 + unique(":"), product_id="pile")
    granted = await ledger.shop.GrantPurchase(bought)
    assert granted == await ledger.shop.GrantPurchase(bought)
    assert await ann.wallet.balance() == granted.balance
    line = await anext(ann.wallet.statement())
    assert (line.kind, line.change_cents) == (wallet_pb2.STATEMENT_LINE_KIND_PURCHASE, 500)
    assert (line.transaction_id, line.product_id) == (bought.transaction_id, "pile")

    await ann.account.delete()
    assert granted == await ledger.shop.GrantPurchase(bought)
    with refused("NOT_FOUND"):
        await ledger.shop.GrantPurchase(buy(granted.purchase.player_id, 500))
    reversed_ = await ledger.shop.ReversePurchase(refund(bought, "Refund"))
    assert reversed_ == await ledger.shop.ReversePurchase(refund(bought, "Chargeback"))
    assert reversed_.balance.available_cents == GRANT_CENTS
    assert (await ledger.shop.GrantPurchase(bought)).purchase == granted.purchase
    today = (await ledger.operator.ListHouseDays(ListHouseDaysRequest())).days[-2:]
    assert sum(day.taken_cents["reversals"] for day in today) >= 500


async def test_bad_requests_name_their_field(ledger):
    for field, values in {
        "store": ["", "App_Store", "a:b", "s" * 33],
        "transaction_id": ["", "a b", "a\0", "é", "t" * 1025],
        "player_id": ["", "\0"],
        "product_id": ["\n", "p" * 129],
        "cents": [0, -1, 10**12 + 1],
    }.items():
        for value in values:
            request = buy("ann", 1)
            setattr(request, field, value)
            with refused("INVALID_ARGUMENT", field=field):
                await ledger.shop.GrantPurchase(request)
    with refused("INVALID_ARGUMENT", field="reason"):
        await ledger.shop.ReversePurchase(refund(buy("ann", 1), "Two\nlines"))
    with refused("INVALID_ARGUMENT", field="store"):
        await ledger.shop.GetPurchase(GetPurchaseRequest(store="\0", transaction_id="1"))
    with refused("INVALID_ARGUMENT", field="page_token"):
        await ledger.shop.ListPurchases(ListPurchasesRequest(page_token="?"))
    with refused("INVALID_ARGUMENT", field="days"):
        await ledger.operator.ListHouseDays(ListHouseDaysRequest(days=91))
    with refused("NOT_FOUND"):
        await ledger.shop.GrantPurchase(buy("nobody", 1))


async def test_a_debtor_who_waits_at_a_table_cannot_keep_chips_there(ledger, connect):
    ann = await connect()
    table = await ann.lobby.create_table("osphe", stack_cents=100_000)
    await owing_all_but(ledger, ann, 80_000)
    balance = await ann.wallet.wait_for_cash_out(table.id, timeout_s=60)
    assert (balance.available_cents, balance.debt_cents) == (80_000, 0)


async def test_a_debtor_finishes_the_hand_and_can_then_sit_nowhere_for_chips(ledger, connect):
    ann = await connect()
    table = await mid_hand(ann)
    await owing_all_but(ledger, ann, -1_000_000)
    result = await table.play_hand(choose)
    [won_cents] = [seat.payout_cents for seat in result.seats if not seat.player.bot]
    balance = await ann.wallet.wait_for_cash_out(table.id, timeout_s=60)
    assert not result.voided
    # The day's top-up goes to the debt. A loser's is taken while the hold still counts towards it.
    top_up_cents = -won_cents if won_cents < 0 else 74_000
    debt_cents = 1_000_000 - won_cents - top_up_cents
    assert (balance.available_cents, balance.debt_cents) == (0, debt_cents)
    for sit in (ann.lobby.create_table, ann.matchmaking.find_table):
        with refused("INSUFFICIENT_CHIPS", debt_cents=balance.debt_cents):
            await sit("big_two")


async def test_a_reward_is_paid_once_and_neither_it_nor_a_purchase_is_ranked(ledger, connect):
    ann = await connect()
    assert (await ann.wallet.daily_reward()).claimable
    claimed, again = await ann.wallet.claim_daily_reward(), await ann.wallet.claim_daily_reward()
    if again.reward.streak_days == 1:  # unless midnight came between the two
        assert again == claimed
    assert (claimed.cents, claimed.balance.available_cents) == (10_000, GRANT_CENTS + 10_000)
    await ledger.shop.GrantPurchase(buy(ann.player_id, 10**9))
    table = await ann.matchmaking.find_table("big_two")
    await table.wait_for_turn()
    await table.leave(after_hand=True)
    result = await table.play_hand(choose)
    [won_cents] = [seat.payout_cents for seat in result.seats if not seat.player.bot]
    board = Board(measure=BOARD_MEASURE_CHIPS)
    assert (await eventually(lambda: ann.rankings.my_rank(board))).value_hundredths == won_cents


async def test_support_grants_finds_and_reverses_a_purchase(admin, ledger, connect):
    ann, sale = await connect(), ("web", unique("order"))
    assert "--before-grant" in await admin.text("reverse-purchase", *sale, status=1)
    await admin("grant-purchase", *sale, ann.player_id, "20000", "--product", "chest")
    await ledger.adjust(ann.player_id, -2_500_000)
    assert (await admin.text("reverse-purchase", *sale, "--reason", "Refund")).splitlines() == [
        "The reversal took 5,000 chips, and left 15,000 chips as a debt.",
        "0 chips available, 0 chips at tables, 15,000 chips owed.",
    ]
    [listed] = (await admin("purchases", ann.player_id))["purchases"]
    assert (listed["product_id"], listed["reversal"]["reason"]) == ("chest", "Refund")
    assert "left 15,000 chips as a debt" in await admin.text("purchase", *sale)
    assert f"web {sale[1]} Refund" in await admin.text("statement", ann.player_id)
    assert (await admin("actions", ann.player_id))["actions"][0]["command"] == "reverse-purchase"

    early = ("web", unique("order"))
    assert (await admin("reverse-purchase", *early, "--before-grant"))["balance"] is None
    assert "was reversed" in await admin.complaint("grant-purchase", *early, ann.player_id, "1")

"""Tournaments' fees, refunds and prizes, on each database but without a server."""

from random import Random

import pytest

from cardroom_ledger.domain.dumping import Detector, results_of
from cardroom_ledger.domain.orders import TopUp
from cardroom_ledger.store import schema
from cardroom_ledger.store.audit import audit
from cardroom_ledger.store.escrows import read_open_escrows
from cardroom_ledger.store.statements import read_statement, read_wallet
from cardroom_proto.internal.v1.ledger_pb2 import CloseEscrow, Operation, PayFee, RefundFee
from cardroom_runtime.clock import DAY_MS
from tests.ledger.operations import buy, fund, grant, refund, unique
from tests.ledger.test_purchases import book, chips, commit, last_lines, reasons

FEE = 100


def pay(player, cents=FEE, tournament="cup", attempt=1):
    entry_id = f"{tournament}:{player}:{attempt}"
    payment = PayFee(
        tournament_id=tournament, entry_id=entry_id, player_id=player, cents=cents, game="osphe"
    )
    return Operation(key=f"fee:{entry_id}", pay_fee=payment)


def give_back(player, tournament="cup", attempt=1, **fields):
    entry_id = f"{tournament}:{player}:{attempt}"
    request = RefundFee(tournament_id=tournament, entry_id=entry_id, player_id=player, **fields)
    return Operation(key=unique("refund"), refund_fee=request)


def close(prizes, tournament="cup", attempt=1, **fields):
    entrants = [
        CloseEscrow.Entrant(
            entry_id=f"{tournament}:{id_}:{attempt}", player_id=id_, prize_cents=won
        )
        for id_, won in prizes.items()
    ]
    fields = {"game": "osphe", "fee_cents": FEE} | fields
    closing = CloseEscrow(tournament_id=tournament, entrants=entrants, **fields)
    return Operation(key=unique("close"), close_escrow=closing)


def available(sql, *players):
    return [chips(sql, player)[0] for player in players or ("ann", "bob", "cy")]


def house(sql):
    cents = audit(sql).house_cents
    return cents["escrow"], cents["added_prizes"], cents["forfeits"]


@pytest.fixture
def entered(sql):
    book(sql, *(op for id_ in ("ann", "bob", "cy") for op in (grant(id_, 500), pay(id_))))


@pytest.mark.usefixtures("entered")
def test_the_pool_is_paid_once_and_leaves_the_escrow_empty(sql):
    assert house(sql) == (300, 0, 0)
    closing = close({"ann": 250, "bob": 80, "cy": 0}, added_cents=50, house_cents=20)
    book(sql, closing, closing, pay("ann"))
    assert reasons(sql, closing, close({}), pay("ann", attempt=2)) == ["", *["ESCROW_CLOSED"] * 2]
    book(sql, give_back("cy"))
    assert (available(sql), house(sql)) == ([650, 480, 400], (0, -50, 20))
    assert last_lines(sql, 2) == [("PRIZE", 250, 0), ("ENTRY_FEE", -100, 0)]
    lines = read_statement(sql, read_wallet(sql, "ann"), 2, "").lines
    assert {(line.tournament_id, line.game) for line in lines} == {("cup", "osphe")}


def test_a_refund_that_overtakes_its_fee_bars_it_but_not_the_next_entry(sql):
    book(sql, grant("ann", 500), give_back("ann"))
    assert reasons(sql, pay("ann"), pay("ann", attempt=2)) == ["FEE_REFUNDED", ""]
    book(sql, give_back("ann"), give_back("ann", attempt=2), give_back("ann", attempt=2))
    book(sql, pay("ann", attempt=2))  # a late repeat, which gets its first outcome
    assert last_lines(sql, 2) == [("ENTRY_REFUND", 100, 0), ("ENTRY_FEE", -100, 0)]
    book(sql, pay("ann", attempt=3), close({"ann": FEE}, attempt=3))
    assert available(sql, "ann") == [500]


def test_a_refused_fee_refunds_nothing(sql):
    book(sql, grant("ann", 500), fund("ann", 450))
    assert reasons(sql, pay("ann"), pay("nobody")) == ["INSUFFICIENT_CHIPS"] * 2
    book(sql, give_back("ann"), give_back("nobody"))
    assert (chips(sql), house(sql)) == ((50, 450, 0), (0, 0, 0))


@pytest.mark.usefixtures("entered")
def test_closing_refunds_the_fees_that_it_does_not_list_and_no_other_tournaments(sql):
    book(sql, pay("cy", tournament="other"), pay("ann", attempt=2), close({"ann": 0, "bob": 200}))
    assert available(sql) == [400, 600, 400]
    book(sql, close({}, tournament="other"))
    assert (available(sql), house(sql)) == ([400, 600, 500], (0, 0, 0))


@pytest.mark.usefixtures("entered")
def test_prizes_that_the_escrow_cannot_cover_move_nothing(sql):
    book(sql, give_back("cy"))
    assert reasons(
        sql,
        close({"ann": 300, "bob": 0, "cy": 0}),
        close({"ann": 300, "bob": 0, "di": 0}),
        close({"ann": 400, "bob": 0}, fee_cents=200),
        close({"ann": 201, "bob": 0}),
        close({"ann": 300, "bob": -100}),
        close({"ann\0": 100}),
        pay("ann", -1, attempt=2),
    ) == [*["ESCROW_MISMATCH"] * 3, *["INVALID_ARGUMENT"] * 4]
    assert available(sql) == [400, 400, 500]
    book(sql, close({}))
    assert available(sql) == [500, 500, 500]


@pytest.mark.usefixtures("entered")
def test_an_entry_is_one_players_and_a_deleted_accounts_fee_goes_to_the_house(sql):
    theft, again = give_back("ann"), pay("ann")
    theft.refund_fee.player_id, again.key = "bob", "another"
    assert reasons(sql, theft, again) == ["KEY_REUSED"] * 2
    book(sql, give_back("ann", to_house=True), give_back("ann"))
    assert (available(sql), house(sql)) == ([400, 400, 400], (200, 0, 100))


def test_a_free_tournament_pays_the_operators_prize(sql):
    book(sql, grant("ann", 0), close({"ann": 70, "bob": 0}, fee_cents=0, added_cents=70))
    assert (available(sql, "ann"), house(sql)) == ([70], (0, -70, 0))


def test_a_refund_or_a_prize_pays_a_debt_first(sql):
    bought = buy("ann", 300)
    book(sql, grant("ann", 0), bought, pay("ann"), pay("ann", 200, "other"), refund(bought))
    assert reasons(sql, pay("ann", 1, "third")) == ["INSUFFICIENT_CHIPS"]
    book(sql, give_back("ann"))
    assert chips(sql) == (0, 0, 200)
    book(sql, close({"ann": 250}, "other", fee_cents=200, added_cents=50))
    assert chips(sql) == (50, 0, 0)


def test_chips_parked_in_escrow_earn_no_top_up_and_no_smaller_stack(sql):
    book(sql, grant("ann", 500), pay("ann", 400), TopUp("ann"), top_up_to_cents=500)
    assert available(sql, "ann") == [100]
    returning = fund("ann", 100)
    returning.fund.left_with_cents = 500
    assert reasons(sql, returning) == ["STACK_TOO_SMALL"]
    book(sql, close({"ann": 0}, fee_cents=400, house_cents=400), TopUp("ann"), top_up_to_cents=500)
    assert available(sql, "ann") == [500]


def test_top_ups_that_keep_going_to_one_winner_come_later(sql):
    book(sql, grant("ann", 0), grant("bob", 10_000))
    for day in (1, 2):
        on = {"now_ms": day * DAY_MS, "top_up_to_cents": FEE}
        book(sql, pay("ann", tournament=f"t{day}"), pay("bob", tournament=f"t{day}"), **on)
        book(sql, close({"ann": 0, "bob": 2 * FEE}, f"t{day}"), **on)
    book(sql, TopUp("ann"), now_ms=3 * DAY_MS, top_up_to_cents=FEE)
    assert available(sql, "ann") == [0]


@pytest.mark.parametrize(
    ("givers", "fee_cents", "private", "is_flagged"),
    [
        (6, 200_000, True, True),
        (6, 200_000, False, False),
        (8, 100_000, True, False),
        (1, 5_000_000, True, True),
        (1, 1_000_000, True, False),
        (5, 10_000, False, False),
        (5, 250_000, False, True),
    ],
)
def test_new_accounts_that_feed_a_tournaments_winner_raise_a_flag(
    sql, givers, fee_cents, private, is_flagged
):
    prizes = {"ann": (givers + 1) * fee_cents} | {f"guest{n}": 0 for n in range(givers)}
    book(sql, *(op for id_ in prizes for op in (grant(id_, fee_cents), pay(id_, fee_cents))))
    _, events = commit(sql, close(prizes, fee_cents=fee_cents, private=private))
    flags = list(Detector({}, {}).watch(events[-1], results_of(events[-1])))
    found = [(flag.receiver_id, flag.tournament_id, flag.net_cents) for flag in flags]
    assert found == [("ann", "cup", givers * fee_cents)] * is_flagged


@pytest.mark.usefixtures("entered")
def test_open_escrows_are_listed_in_pages(sql):
    book(sql, pay("ann", 7, "other"), pay("bob", 7, "refunded"), give_back("bob", "refunded"))
    first = read_open_escrows(sql, 1, "")
    last = read_open_escrows(sql, 1, first.next_page_token)
    listed = [(e.tournament_id, e.fee_count, e.cents) for e in (*first.escrows, *last.escrows)]
    assert (listed, last.next_page_token) == ([("cup", 3, 300), ("other", 1, 7)], "")


@pytest.mark.usefixtures("entered")
def test_the_audit_finds_a_fee_that_outlasts_its_tournament(sql):
    book(sql, close({"ann": 300, "bob": 0, "cy": 0}))
    sql.execute(schema.fees.update().where(schema.fees.c.player_id == "ann").values(held=True))
    assert list(audit(sql).faults) == [
        "The escrow has 0 cents, but its fees sum to 100.",
        "Tournament cup has been paid out, but its escrow has 100 cents.",
        "Wallet 100 has 0 cents in escrow, but its fees sum to 100.",
    ]


def test_lost_repeated_and_reordered_calls_leave_everybody_whole(sql):
    random, players = Random(1), ["ann", "bob", "cy"]
    book(sql, *(grant(player, 250) for player in players))
    for number in range(8):
        entries = [{"tournament": f"t{number}", "attempt": attempt} for attempt in range(3)]
        calls = [call(id_, **e) for id_ in players for e in entries for call in (pay, give_back)]
        calls = [*random.choices(calls, k=24), close({}, f"t{number}")]
        random.shuffle(calls)
        commit(sql, *calls[:12])
        commit(sql, *calls[12:])
    assert (available(sql), house(sql)) == ([250] * 3, (0, 0, 0))

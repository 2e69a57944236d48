"""The board of tournament winnings, and what new accounts can't buy on it."""

from cardroom_leaderboard.counting.aggregate import PRIZES, Column
from cardroom_leaderboard.counting.allowances import held_back
from cardroom_leaderboard.counting.periods import Kind
from cardroom_proto.internal.v1.ledger_pb2 import LedgerEvent
from tests.leaderboard.hands import DAY_MS, Room
from tests.ledger.test_escrow import close


def finish(room, prizes, **fields):
    """The fee is 100 cents."""
    closing = close(prizes, **{"ranked": True} | fields).close_escrow
    room.feed(LedgerEvent(closed_escrow=closing, booked_at_ms=room.now_ms))


def board(room, kind=Kind.ALL_TIME):
    return room.values(Column.PRIZES_CENTS, PRIZES, kind)


def held(room, player):
    return held_back(room.standings.roster.find(player), PRIZES, Column.PRIZES_CENTS)


def test_prizes_add_up_on_their_own_board_and_on_no_other():
    room = Room()
    finish(room, {"ann": 210, "bob": 90, "cy": 0})
    room.now_ms += DAY_MS
    finish(room, {"ann": 0, "bob": 250}, added_cents=50)
    finish(room, {"ann": 0, "cy": 200}, ranked=False)
    assert (board(room), board(room, Kind.DAY)) == ({"ann": 210, "bob": 340}, {"bob": 250})
    assert room.chips("") == room.chips("osphe") == {}


def test_new_accounts_fees_count_up_to_a_daily_allowance_and_the_rest_once_they_are_proven():
    room = Room(unproven_allowance_cents=250)
    room.prove("ann", "bob")
    guests = {f"guest_{n}": 0 for n in range(4)}
    finish(room, {"ann": 650, "bob": 0, **guests}, added_cents=50)
    assert (board(room), held(room, "ann")) == ({"ann": 250 + 250}, 150)
    finish(room, {"ann": 200, "guest_3": 0})
    assert (board(room), held(room, "ann")) == ({"ann": 600}, 250)
    room.now_ms += DAY_MS
    finish(room, {"ann": 200, "guest_0": 0})
    assert (board(room), held(room, "ann")) == ({"ann": 800}, 250)
    room.prove("guest_3")
    assert (board(room), held(room, "ann")) == ({"ann": 1000}, 50)


def test_each_winner_has_a_like_share_of_the_unproven_fees_even_their_own():
    room = Room(unproven_allowance_cents=0)
    room.prove("ann", "bob")
    finish(room, {"guest": 300, "ann": 100, "bob": 0, "other": 0})
    assert board(room) == {"guest": 150, "ann": 50}
    room.prove("guest", "other")
    assert board(room) == {"guest": 300, "ann": 100}


def test_a_forgotten_load_tests_prizes_are_left_out():
    room = Room()
    room.standings.plan.forgotten_through = {"load": 1}
    finish(room, {"load-1": 200, "load-2": 0})
    finish(room, {"load-1": 0, "load-2": 200})
    assert board(room) == {"load-2": 200}

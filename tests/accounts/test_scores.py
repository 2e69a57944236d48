"""The lifetime score, which accounts works out from the ledger's hands."""

import sqlite3
import tarfile
from contextlib import closing

import sqlalchemy as sa

from cardroom_accounts.store import scores
from cardroom_accounts.store.schema import lifetime_scores
from cardroom_proto.internal.v1.ledger_pb2 import LedgerEvent
from cardroom_room.players.lifetime_score import score_gains
from tests.compatibility.stored_room import ROOMS
from tests.ledger.operations import seat, settle, void


def scores_after(events):
    with sa.create_engine("sqlite://", poolclass=sa.NullPool).begin() as sql:
        lifetime_scores.create(sql)
        for event in events:
            scores.apply(sql, [event])
        return dict(sql.execute(lifetime_scores.select()).all())


def test_the_score_is_ten_and_five_for_each_seat_beaten():
    def gains(against_house=False, ranked=True, **points):
        hand = settle(*(seat(name, 0, own) for name, own in points.items()), ranked=ranked)
        assert not any(score_gains(void(hand).settle, against_house=against_house))
        return score_gains(hand.settle, against_house=against_house)

    assert gains(a=-12, b=33, c=-44, d=23) == [15, 25, 10, 20]
    assert gains(a=-100, b=-100, bot=0, c=-300) == [15, 15, 0, 10]
    assert gains(a=1, b=0, c=-1, bot=1, against_house=True) == [2, 1, 1, 0]
    assert gains(a=1, b=-1, ranked=False) == [0, 0]


def test_an_annulment_takes_back_what_its_hand_gave():
    kept = settle(seat("ann", 1_000), seat("bob", -1_000)).settle
    bet = settle(seat("ann", 1_000), game="pai_gow").settle
    crooked = settle(seat("ann", -2_000), seat("bob", 3_000), seat("bot", -1_000)).settle
    played = [
        LedgerEvent(hand=kept),
        LedgerEvent(hand=bet, against_house=True),
        LedgerEvent(hand=crooked),
    ]
    annulled = [
        LedgerEvent(annulled_hand=bet, against_house=True),
        LedgerEvent(annulled_hand=crooked),
    ]
    assert scores_after(played) == {"ann": 27, "bob": 30}
    assert scores_after(played + annulled) == {"ann": 15, "bob": 10}


def test_the_hands_that_the_first_release_stored_give_the_scores_that_it_stored(tmp_path):
    with tarfile.open(ROOMS / "0.1.0.tar.xz") as archive:
        for name in ("accounts.sqlite3", "ledger.sqlite3"):
            (tmp_path / name).write_bytes(archive.extractfile(name).read())

    def rows(service, query, *values):
        with closing(sqlite3.connect(tmp_path / f"{service}.sqlite3")) as database:
            return database.execute(query, values).fetchall()

    [(cursor,)] = rows("accounts", "SELECT number FROM feed_cursors WHERE source = 'ledger'")
    entries = rows("ledger", "SELECT entry FROM feed WHERE number <= ? ORDER BY number", cursor)
    stored = dict(rows("accounts", "SELECT player_id, score FROM lifetime_scores"))
    assert stored
    assert scores_after(LedgerEvent.FromString(entry) for (entry,) in entries) == stored

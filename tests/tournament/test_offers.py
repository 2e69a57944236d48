"""Terms, the settings, and the series that come of them."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from cardroom_games.configs import DEFAULT_OFFER
from cardroom_proto.v1 import tournament_pb2 as pb
from cardroom_runtime.clock import DAY_MS
from cardroom_runtime.config.startup import StartupError
from cardroom_supervisor.settings import make_settings
from cardroom_tournament.domain import inputs
from cardroom_tournament.domain.terms import resolve
from cardroom_tournament.settings import TournamentSettings
from cardroom_tournament.store import offers, queries
from cardroom_tournament.store.transaction import Transaction
from tests.accounts.phones import refused
from tests.tournament.simulation import fresh_database

LONDON = ZoneInfo("Europe/London")
NIGHTLY = {
    "id": "nightly",
    "game": "osphe",
    "starts_at": "2030-03-01 20:00",
    "repeat_minutes": 1440,
}


def london_ms(day, hour, minute=0):
    return int(datetime(2030, 3, day, hour, minute, tzinfo=LONDON).timestamp() * 1000)


class Room:
    def __init__(self):
        self.sql, self.now_ms = fresh_database(), london_ms(30, 12)

    def start(self, *tournaments):
        self.settings = TournamentSettings(tournaments=tournaments, time_zone="Europe/London")
        self.run(offers.follow_settings)
        return self.listed()

    def run(self, work):
        transaction = Transaction(self.sql, self.settings, {}, now_ms=self.now_ms)
        work(transaction)
        return transaction.finish()[0]

    def apply(self, tournament, input):
        return self.run(lambda transaction: transaction.apply(tournament.id, input))

    def listed(self):
        return [each.tournament for each in queries.page(self.sql, "", "", 50, "", ended=False)[0]]


@pytest.mark.parametrize(
    ("field", "terms"),
    [
        ("fee_cents", {"fee_cents": -1}),
        ("max_entrants", {"max_entrants": 1}),
        ("max_entrants", {"max_entrants": 6, "fill_with_bots": True}),
        ("min_entrants", {"min_entrants": 9, "max_entrants": 8}),
        ("fill_with_bots", {"fill_with_bots": True, "added_cents": 1}),
        ("repeat_minutes", {"repeat_minutes": 5}),
        ("name", {"name": "two\nlines"}),
        ("rounds", {"rounds": {}}),
        ("knockout", {"game": "big_two", "knockout": {}}),
        ("knockout.stakes_cents", {"knockout": {"stakes_cents": [150]}}),
        ("knockout.stakes_cents", {"knockout": {"stakes_cents": [200, 100]}}),
        ("rounds.round_count", {"game": "big_two", "rounds": {"round_count": 21}}),
    ],
)
def test_bad_terms_are_refused_by_field(field, terms):
    with refused("INVALID_ARGUMENT", field=field):
        resolve(pb.TournamentTerms(**{"game": "osphe"} | terms), DEFAULT_OFFER, private=False)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"tournaments": [NIGHTLY, NIGHTLY]}, "another has that id"),
        ({"tournaments": [NIGHTLY | {"round_count": 2}]}, "nightly.*played as a knockout"),
        ({"tournaments": [NIGHTLY | {"game": "snap"}]}, "snap"),
        ({"tournaments": [NIGHTLY | {"fee": 5}]}, r"unknown key \(`fee`, in entry 1\)"),
        ({"tournament_prize_percentages": [[60, 30]]}, "sum to 100"),
        ({"tournament_prize_percentages": [[40, 60]]}, "above the one before"),
    ],
)
def test_a_bad_setting_stops_the_start_with_its_cause(values, cause):
    with pytest.raises(StartupError, match=cause):
        make_settings(TournamentSettings, **values)


def test_by_default_each_game_offers_a_free_one_with_bots_and_none_needs_a_timer():
    room = Room()
    room.settings = TournamentSettings()
    room.run(offers.follow_settings)
    free = [each.terms.game for each in room.listed() if each.terms.fill_with_bots]
    assert sorted(free) == sorted(room.settings.games)
    assert queries.due(room.sql).next_in_ms is None


def test_a_nightly_one_reserves_room_starts_on_time_and_keeps_its_hour_into_summer_time():
    room = Room()
    [tonight] = room.start(NIGHTLY)
    assert tonight.terms.starts_at_ms == london_ms(30, 20)
    for number in range(6):
        [change] = room.apply(tonight, inputs.Enter(f"p{number}"))
    room.now_ms += change.due_in_ms
    [change] = room.apply(tonight, inputs.Tick())
    assert (room.now_ms, len(change.room_for_table_ids)) == (london_ms(30, 19, 50), 2)

    room.now_ms = london_ms(30, 20)
    room.apply(tonight, inputs.Tick(in_maintenance=True))
    assert [each.status for each in room.listed()] == [pb.TOURNAMENT_STATUS_OPEN]
    room.now_ms += 1_000
    room.apply(tonight, inputs.Tick())
    running, tomorrow = room.listed()
    assert running.table_count == 2
    assert tomorrow.terms.starts_at_ms == london_ms(31, 20) < london_ms(30, 20) + DAY_MS


def test_a_restart_keeps_the_offers_and_replaces_a_changed_one_that_nobody_has_entered():
    room, daily = Room(), {"id": "daily", "game": "big_two", "preset": "taiwan"}
    [first] = room.start(daily)
    assert first.terms.options["suits"] == "cdhs"
    assert [each.id for each in room.start(daily)] == [first.id]
    [second] = room.start(daily | {"round_count": 5})
    assert second.terms.rounds.round_count == 5
    room.apply(second, inputs.Enter("ann"))
    assert [each.id for each in room.start()] == [second.id]
    room.apply(second, inputs.Cancel(pb.CANCEL_CAUSE_OPERATOR))
    assert not room.listed()


def test_those_of_a_game_that_is_no_longer_offered_are_cancelled():
    room = Room()
    [tournament] = room.start(NIGHTLY)
    room.apply(tournament, inputs.Enter("ann"))
    room.settings = TournamentSettings(games=["big_two"], tournaments=[NIGHTLY])
    [change] = room.run(offers.follow_settings)
    assert change.view.cancel_cause == pb.CANCEL_CAUSE_TABLES_LOST


def test_one_that_is_held_once_stays_cancelled_after_a_restart():
    room, final = Room(), {"id": "final", "game": "osphe", "starts_at": "2030-04-01 20:00"}
    [tournament] = room.start(final)
    room.apply(tournament, inputs.Cancel(pb.CANCEL_CAUSE_OPERATOR))
    assert not room.start(final)


def test_a_private_one_that_never_fills_is_cancelled_after_a_week():
    room = Room()
    room.start()
    terms = resolve(pb.TournamentTerms(game="osphe"), DEFAULT_OFFER, private=True)
    [made] = room.run(lambda transaction: transaction.create(terms, realm="", maker_id="ann"))
    assert made.due_in_ms == 7 * DAY_MS
    room.now_ms += made.due_in_ms
    [change] = room.apply(made.view, inputs.Tick())
    assert change.view.cancel_cause == pb.CANCEL_CAUSE_TOO_FEW_ENTRANTS

import pytest

from cardroom_ledger.settings import LedgerSettings


@pytest.mark.parametrize(
    ("games", "cents"), [("osphe", 40_000), ("pai_gow", 100), ("osphe,big_two", 74_000)]
)
def test_the_top_up_covers_a_default_seat_at_every_hosted_game(games, cents):
    assert LedgerSettings(games=games).top_up_to_cents() == cents

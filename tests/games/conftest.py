import pytest

from cardroom_games import registry

pytest.register_assert_rewrite("tests.games.scripted", "tests.games.random_play")


@pytest.fixture(params=registry.names())
def game(request):
    return registry.get(request.param)

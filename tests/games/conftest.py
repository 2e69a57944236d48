import pytest

from cardroom_games import registry


@pytest.fixture(params=registry.names())
def game(request):
    return registry.get(request.param)

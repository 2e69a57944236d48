import pytest

from cardroom_evaluator import WHEEL_LOWEST, WHEEL_SECOND, current_path, paths, use_path


@pytest.fixture(params=paths())
def path(request):
    before = current_path()
    use_path(request.param)
    yield request.param
    use_path(before)


@pytest.fixture(scope="module", params=[WHEEL_LOWEST, WHEEL_SECOND], ids=["lowest", "second"])
def wheel(request):
    return request.param

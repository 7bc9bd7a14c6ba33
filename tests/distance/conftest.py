import pytest

from distance.homes import Town


@pytest.fixture
def town(tmp_path):
    """Homes on a calm network in memory."""
    with Town(tmp_path) as town:
        yield town

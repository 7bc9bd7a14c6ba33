import pytest

from physics.shots import BOARDS


@pytest.fixture(params=BOARDS, scope="module")
def board(request):
    """Each shipped board in turn."""
    return BOARDS[request.param]

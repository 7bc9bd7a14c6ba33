import pytest

from app.playing import choose_settings
from app.with_friends import an_evening


@pytest.fixture
def evening(display, home, tmp_path):
    """A window with friends elsewhere, on relays in memory."""
    choose_settings()
    with an_evening(tmp_path) as evening:
        yield evening

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.players.computer import all_computer_loop

NOBODY = 65534


@pytest.fixture
def first_format():
    return Path(__file__).parent.parent / "fixtures" / "format-1"


@pytest.fixture
def played(registry):
    """Plays a small game between novices to its end."""

    def play(name="classic", settings=("discs_per_side=2", "target=20"), modifiers=(), seats=2, seed=3):
        preset = with_flags(find_preset(name, registry), modifiers, settings, registry)
        game = Game.start(preset, registry, [Player("novice")] * seats, seed, trace=True)
        all_computer_loop(game).run()
        return game.record

    return play


@pytest.fixture
def full_disk():
    """Within it, the system lets no file grow past a few bytes."""
    resource = pytest.importorskip("resource", reason="Windows cannot limit the size of a file")

    @contextmanager
    def limited():
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, limits[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    return limited


@pytest.fixture
def read_only(monkeypatch):
    """Within it, the user's folder cannot be written. Root can write anywhere, so it gives that up."""
    if os.name == "nt":
        pytest.skip("Windows writes in a folder whatever its mode")

    @contextmanager
    def sealed():
        user = os.geteuid()
        folder.chmod(0o555)
        os.seteuid(user or NOBODY)
        try:
            yield
        finally:
            os.seteuid(user)
            folder.chmod(0o755)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        monkeypatch.setenv("CROKINOLE_HOME", name)
        yield sealed

import pytest

from crokinole.catalogue.shelf import Shelf


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a user folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("CROKINOLE_HOME", str(folder))
    return folder


@pytest.fixture
def shelf(home):
    return Shelf()

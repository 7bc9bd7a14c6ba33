import pytest

from app.driver import virtual_display


@pytest.fixture(scope="session")
def x_server():
    with virtual_display() as name:
        yield name


@pytest.fixture
def display(x_server, monkeypatch):
    monkeypatch.setenv("DISPLAY", x_server)
    monkeypatch.setenv("ALSOFT_DRIVERS", "null")
    return x_server

import compileall
import ctypes
import sys
from pathlib import Path

import pytest

import crokinole
from app.driver import virtual_display
from crokinole.catalogue.registry import PluginRegistry


def pytest_sessionstart():
    # With PYTHONDONTWRITEBYTECODE set, every child process would spend most of its time compiling the engine.
    if sys.dont_write_bytecode:
        compileall.compile_dir(Path(crokinole.__file__).parent, quiet=2)
    # Wine starts its desktop with the first window. If that is a child's, it holds the child's pipes open.
    if sys.platform == "win32":
        ctypes.windll.user32.GetDesktopWindow()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a user folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("CROKINOLE_HOME", str(folder))
    return folder


@pytest.fixture
def registry(home):
    return PluginRegistry()


@pytest.fixture(scope="session")
def x_server():
    with virtual_display() as name:
        yield name


@pytest.fixture
def display(x_server, monkeypatch):
    monkeypatch.setenv("DISPLAY", x_server)
    monkeypatch.setenv("ALSOFT_DRIVERS", "null")
    return x_server

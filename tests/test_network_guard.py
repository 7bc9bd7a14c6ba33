"""The guard that keeps tests on this computer. It is tried with audit events and mocks alone."""

import shutil
import socket
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

import network_guard

ELSEWHERE = "relay.invalid"
CAUGHT_ATTEMPT = f"""
import sys
try:
    sys.audit("socket.getaddrinfo", {ELSEWHERE!r}, 1883, 0, 0, 0)
except PermissionError:
    print("refused")
"""


def events(host):
    return [
        ("socket.connect", None, (host, 1883)),
        ("socket.sendto", None, (host, 53)),
        ("socket.sendmsg", None, (host, 53)),
        ("socket.getnameinfo", (host, 0)),
        ("socket.getaddrinfo", host, 1883, 0, 0, 0),
        ("socket.gethostbyname", host),
        ("socket.gethostbyaddr", host),
    ]


@pytest.fixture
def report(tmp_path, monkeypatch):
    """A report apart from the one that would fail these tests."""
    monkeypatch.setenv(network_guard.REPORT, str(tmp_path / "refused.txt"))
    return tmp_path / "refused.txt"


@pytest.mark.parametrize("host", [ELSEWHERE, "192.0.2.1", "2001:db8::1", "127.0.0.1.invalid"])
def test_every_way_to_another_address_is_refused_and_reported(report, host):
    for event in events(host):
        with pytest.raises(PermissionError):
            sys.audit(*event)
    assert report.read_text().count(repr(host)) == len(events(host))


def test_this_computer_is_allowed(report):
    for event in [*events("127.0.0.1"), ("socket.connect", None, "a-unix-socket")]:
        sys.audit(*event)
    assert not report.exists()


def test_a_socket_is_stopped_before_it_can_look_a_name_up(report):
    connect = Mock()
    with pytest.raises(PermissionError):
        network_guard.guarded(connect)(None, (ELSEWHERE, 1883))
    connect.assert_not_called()
    for method in (socket.socket.connect, socket.socket.connect_ex, socket.socket.sendto):
        assert method.__module__ == "network_guard"


def test_a_child_process_is_guarded_too(report):
    assert subprocess.check_output([sys.executable, "-c", CAUGHT_ATTEMPT]).strip() == b"refused"
    assert ELSEWHERE in report.read_text()


@pytest.mark.slow
def test_a_test_fails_even_if_its_child_catches_the_error(tmp_path):
    tests = Path(__file__).parent
    shutil.copy(tests / "conftest.py", tmp_path)
    (tmp_path / "test_two.py").write_text(
        "import subprocess, sys\n"
        f"def test_strays(): subprocess.run([sys.executable, '-c', {CAUGHT_ATTEMPT!r}], check=True)\n"
        "def test_stays(): pass\n"
    )
    options = ["-q", "-o", f"pythonpath='{tests.as_posix()}'", "--basetemp", tmp_path / "temporary"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *options], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert done.returncode == 1
    assert "ERROR test_two.py::test_strays" in done.stdout
    assert "test_stays" not in done.stdout

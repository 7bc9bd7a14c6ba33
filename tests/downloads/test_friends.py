"""The Linux download plays the Windows one, through a Mosquitto on 127.0.0.1."""

import json
import subprocess

import pytest

from cli.running import SHORT_GAME
from crokinole.distance.invitations import read_invitation
from crokinole.storage.records import read_record
from downloads.unpacked import PATIENCE, until

ONE_ROUND = ["tournament", "--set", "rounds=1", "--set", "discs_per_side=2"]
SHORT_NIGHT = ["zombies", "--set", "heroes=2", "--set", "waves=2"]


def saved_game(download):
    (path,) = download.home.glob("games/*.json.gz")
    return read_record(path)


def check_same_ending(host, hosted, guest, joined):
    """Both commands end well, with one report of a game in which both have shot, and both keep that game."""
    report = json.loads(joined.line(0))
    assert json.loads(hosted.line(1)) == report
    assert report["finished"]
    assert {step["seat"] for step in report["steps"] if "aim" in step} == {"south", "north"}
    for running in (hosted, joined):
        assert running.child.wait(PATIENCE) == 0, running.err
        assert not running.says("Traceback"), running.err
    assert saved_game(host).entries == saved_game(guest).entries


@pytest.mark.parametrize(
    ("scheme", "hosting", "joining", "game"),
    [
        ("mqtt", "windows", "linux", SHORT_NIGHT),
        ("mqtts", "linux", "windows", SHORT_NIGHT),
        ("mqtts", "windows", "linux", SHORT_GAME),
        ("wss", "linux", "windows", ONE_ROUND),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_linux_and_windows_end_a_game_alike(use, start_relay, tmp_path, scheme, hosting, joining, game):
    relay = start_relay(scheme)
    host, guest = use(hosting, tmp_path / "host"), use(joining, tmp_path / "guest")
    if scheme != "mqtt":
        host.trust(relay.authority)
        guest.trust(relay.authority)
    flags = ("--relay", relay.url, "--json")
    hosted = host.start("host", *game, "--seats", "novice,friend", "--name", "Zoë", *flags)
    code = json.loads(hosted.line(0))["code"]
    joined = guest.start("join", code.lower(), "--as", "novice", "--name", "José", *flags)
    check_same_ending(host, hosted, guest, joined)
    assert hosted.says("Zoë and José")
    assert joined.says("Zoë and José")


def test_windows_goes_on_with_a_game_after_it_was_killed(use, relay, tmp_path):
    host, guest = use("linux", tmp_path / "host"), use("windows", tmp_path / "guest")
    flags = ("--relay", relay.url, "--json")
    hosted = host.start("host", *SHORT_GAME, "--seats", "novice,friend", *flags)
    code = json.loads(hosted.line(0))["code"]
    killed = guest.start("join", code, "--as", "novice", *flags)
    until(lambda: killed.says("Round 1"))
    guest.stop()
    assert killed.out == []
    check_same_ending(host, hosted, guest, guest.start("join", code, *flags))


def test_a_relay_whose_certificate_is_not_trusted_is_refused(download, start_relay):
    relays = [start_relay("mqtts"), start_relay("wss")]
    flags = [word for relay in relays for word in ("--relay", relay.url)]
    hosted = download.start("host", *ONE_ROUND, "--seats", "novice,friend", *flags, "--json")
    until(lambda: hosted.says("For another relay") or hosted.says("Connected"))
    assert not hosted.says("Connected")
    for relay in relays:
        assert hosted.says(f"{relay.port} is down. Its certificate cannot be trusted."), hosted.err
        assert "New client connected" not in relay.log.read_text()


def test_the_linux_window_invites_a_friend(linux, relay):
    def copied():
        linux.xdotool("key", "Return")  # on Connect, and then on Copy invitation
        command = ["xclip", "-o", "-selection", "clipboard"]
        text = subprocess.run(command, env=linux.env, capture_output=True, text=True, check=False).stdout
        return relay.url in text and text

    linux.open("host", *ONE_ROUND, "--seats", "human,friend", "--name", "Ann", "--relay", relay.url)
    invitation = read_invitation(until(copied))
    assert invitation.relays == (relay.url,)
    until(lambda: "New client connected" in relay.log.read_text())


def test_the_linux_window_joins_from_its_page_and_shoots(use, relay, tmp_path):
    host, guest = use("linux", tmp_path / "host"), use("linux", tmp_path / "guest")
    hosted = host.start("host", *ONE_ROUND, "--seats", "novice,friend", "--relay", relay.url, "--json")
    guest.open("join", json.loads(hosted.line(0))["code"], "--relay", relay.url)

    def press_until_saved(text, *keys):
        """Keys that come before their page is ready are lost, so they are pressed until they have worked."""
        path = guest.home / "settings.toml"
        until(lambda: guest.xdotool("key", *keys, "sleep", 1) or (path.exists() and text in path.read_text()))

    press_until_saved('south_name = "z', "z", "Return")
    press_until_saved(relay.url, "Return")  # on Connect
    until(lambda: guest.stroke() or hosted.says("Round 1"))
    report = json.loads(hosted.line(1))
    assert [step["seat"] for step in report["steps"] if "aim" in step].count("north") == 2

"""`crokinole host` and `crokinole join`, between separate processes over a real relay."""

import os
import re
import signal
import zlib
from contextlib import ExitStack, suppress

import pytest
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from catalogue.kit import ROOT, code, files, folder
from cli.friends import Copy, same_finished_games, wait_until
from crokinole.distance.codes import spaced
from crokinole.distance.equipment import Equipment
from crokinole.distance.opening import resume_meeting
from distance.homes import QuickComputer

pytestmark = pytest.mark.slow
needs_signals = pytest.mark.skipif(os.name == "nt", reason="Windows cannot send these signals to a process.")

TWO_SHOTS = ["tournament", "--set", "rounds=1", "--set", "discs_per_side=1"]
NOVICE, ONE_FRIEND = ["--as", "novice"], ["--seats", "novice,friend"]
PINBALL = ROOT / "plugins" / "examples" / "pinball"


@pytest.fixture
def copies(tmp_path, relay):
    """Makes new copies of the game, whose processes end with the test."""
    made = []

    def make(count):
        made.extend(Copy(tmp_path / f"copy-{len(made)}", relay) for _ in range(count))
        return made[-count:]

    yield make
    for copy in made:
        if copy.process:
            copy.process.kill()
            copy.process.wait()


@pytest.fixture
def overheard(relay):
    """The topic and the bytes of every message that passes through the relay."""
    heard, subscribed, client = [], [], Client(CallbackAPIVersion.VERSION2)
    client.on_message = lambda _client, _data, message: heard.append(message.topic.encode() + message.payload)
    client.on_subscribe = lambda *_: subscribed.append(True)
    client.connect("127.0.0.1", relay.port)
    client.subscribe("#")
    client.loop_start()
    with ExitStack() as stack:
        stack.callback(client.loop_stop)
        stack.callback(client.disconnect)
        wait_until(lambda: subscribed, lambda: "the relay took no subscription")
        yield heard


def with_anything_unzipped(data):
    found = [data]
    for start, byte in enumerate(data):
        if byte in (0x1F, 0x78):
            with suppress(zlib.error):
                found.append(zlib.decompressobj(wbits=47).decompress(data[start:]))
    return b"\n".join(found)


def shooters(report):
    return {step["seat"] for step in report["steps"] if step["label"] == "shot"}


def test_every_shipped_variant_ends_alike_in_each_home_and_the_relay_learns_nothing(
    copies, overheard, registry, tmp_path
):
    pair, three, four, night = copies(3), copies(3), copies(4), copies(2)
    modifiers = [word for name in registry.modifiers for word in ("--with", name)]
    match = ["--best-of", 3, "--set", "shot-clock.game_minutes=10", "--set", "board=small"]
    pair[0].host(*TWO_SHOTS, *modifiers, *match, *ONE_FRIEND, "--name", "Annabelle", "--seed", 987654321)
    three[0].host(
        "cutthroat", "--set", "target=5", "--set", "discs_per_side=3", "--seats", "friend,novice,friend"
    )
    four[0].host(*TWO_SHOTS, "--set", "discs_per_pair=2", "--seats", "novice,friend,friend,friend")
    night[0].host("zombies", "--set", "nights=1", "--set", "waves=2", *ONE_FRIEND)
    pair[2].join(pair[0].code, "--watch")
    for host, *guests in (three, four):
        for guest in guests:
            guest.join(host.code, *NOVICE)
    night[1].start("join", night[0].code and night[0].printed[0]["invitation"], *NOVICE, "--json")
    pair[2].says("Waiting for 1 more player")
    typed = spaced(pair[0].code).lower().split("-")
    pair[1].join(*typed, "--as", "club", "--name", "Bartholomew")

    games = same_finished_games(*pair)
    (cutthroat,), (doubles,), (zombies,) = (same_finished_games(*homes) for homes in (three, four, night))
    assert {report["game"] for report in (*games, cutthroat, zombies)} == set(registry.games)
    assert [report["match"]["game"] for report in games] == list(range(1, len(games) + 1))
    assert len(games) >= 2
    assert [seat["player"] for seat in games[0]["seats"]] == ["novice", "club"]
    assert [len(shooters(report)) for report in (games[0], cutthroat, doubles)] == [2, 3, 4]
    assert "Annabelle and Bartholomew" in pair[1].err
    assert pair[1].records[0].preset.board.surface_radius < 330

    everything = with_anything_unzipped(b"\n".join(overheard)).lower()
    secrets = ["Annabelle", "Bartholomew", "tournament", "zombies", "one-cheek", "novice", "rounds", "speed"]
    assert len(overheard) > 30
    for secret in (*secrets, "987654321", tmp_path.name, pair[0].code):
        assert secret.lower().encode() not in everything
    for guest in pair[1:]:
        for path in filter(os.path.isfile, guest.path.rglob("*")):
            assert b"987654321" not in with_anything_unzipped(path.read_bytes())

    pair[0].relay.kill()
    assert pair[1].go_on(pair[0].code).reports() == games


@needs_signals
def test_two_homes_that_are_never_online_together_finish_a_game(copies):
    host, guest = copies(2)
    game = host.host(*TWO_SHOTS, *ONE_FRIEND).code
    assert host.says("Connected").end(signal.SIGTERM) == 143
    assert f"crokinole join {spaced(game)}" in host.err
    assert guest.join(game, *NOVICE).says("to give you a seat").end(signal.SIGINT) == 130
    assert "nothing forfeited" in guest.err
    finished = set()
    for copy in [host, guest] * 3:
        if copy not in finished:
            copy.go_on(game)
            wait_until(lambda copy=copy: copy.has_ended or "is away" in copy.err, lambda copy=copy: copy.err)
            assert "network address" not in copy.err
            if copy.end(None if copy.has_ended else signal.SIGTERM) == 0:
                finished.add(copy)
    (report,) = same_finished_games(host, guest)
    assert shooters(report) == {"south", "north"}


def test_a_game_goes_on_through_a_killed_host_a_killed_guest_and_a_change_of_relay(
    copies, relay, start_relay
):
    host, guest = copies(2)
    game = host.host("tournament", "--set", "rounds=6", "--set", "discs_per_side=2", *ONE_FRIEND).code
    guest.join(game, *NOVICE)
    assert "network address" in host.says("Round 1:").err
    host.process.kill()
    host.end()
    host.go_on(game)
    guest.says("Round 2:").process.kill()
    guest.end()
    relay.kill()
    host.says("is down").says("--relay URL").process.kill()
    host.end()
    host.relay = guest.relay = start_relay()
    host.join(game)
    guest.join(game, *NOVICE)
    (report,) = same_finished_games(host, guest)
    assert [step["label"] for step in report["steps"]] == (["shot"] * 4 + ["count"]) * 6


def test_each_end_is_told_who_must_install_or_update_a_plugin_and_the_host_waits_on(copies, tmp_path):
    host, guest, ahead = copies(3)
    game = host.host(PINBALL, "--set", "shots=2", *ONE_FRIEND, "--name", "Ann").code
    guest.join(game, *NOVICE, "--name", "Bob")
    source = {path.relative_to(PINBALL): path.read_bytes() for path in PINBALL.rglob("*") if path.is_file()}
    newer = folder(tmp_path / "newer", source) / "pyproject.toml"
    newer.write_text(newer.read_text().replace('"1.0.0"', '"1.1.0"'))
    ahead.install(newer.parent)
    ahead.join(game, *NOVICE, "--name", "Cleo")

    assert (guest.end(), guest.printed, ahead.end(), ahead.printed) == (1, [], 1, [])
    assert "You do not have Pinball. Install the plugin pinball 1.0.0 to play." in guest.err
    assert "crokinole plugins install pinball" in guest.err
    assert "Ann has version 1.0.0 of Pinball, and must update it to 1.1.0." in ahead.err
    host.says("Bob does not have Pinball, and must install the plugin pinball 1.0.0.")
    host.says("Cleo has version 1.1.0 of Pinball, and you have 1.0.0. Update it to play.")
    assert not list(guest.path.rglob("*.py"))

    guest.install("pinball")
    (report,) = same_finished_games(host, guest.go_on(game))
    assert (report["game"], shooters(report)) == ("pinball", {"south", "north"})


def test_a_watcher_who_is_not_allowed_and_a_guest_with_no_seat_are_refused(copies):
    host, watcher, crowd = copies(3)
    game = host.host(*TWO_SHOTS, *ONE_FRIEND, "--no-watchers", "--name", "Ann").code
    watcher.join(game, "--watch")
    crowd.join(game, "--as", "novice,novice")
    assert (watcher.end(), watcher.printed, crowd.end(), crowd.printed) == (1, [], 1, [])
    assert watcher.err.endswith("crokinole: Ann has not allowed anybody to watch.\n")
    assert crowd.err.endswith("crokinole: There are not enough free seats.\n")
    assert watcher.go_on(game).end() == 2  # nothing was kept of a refusal
    assert same_finished_games(host, crowd.join(game, *NOVICE))


def test_each_game_of_a_match_tells_only_its_own_rounds_and_one_that_was_left_is_reported(
    copies, registry, monkeypatch
):
    host, guest = copies(2)
    game = host.host(
        "tournament", "--set", "rounds=2", "--set", "discs_per_side=1", "--best-of", 3, *ONE_FRIEND
    ).code
    reports = same_finished_games(host, guest.join(game, *NOVICE))
    for copy in (host, guest):
        told = re.findall(r"Round (\d+), game (\d+):", copy.err)
        assert told == sorted(told, key=lambda pair: (int(pair[1]), int(pair[0])))
        assert told
    monkeypatch.setenv("CROKINOLE_HOME", str(guest.path))
    resume_meeting(game, Equipment(registry=lambda: registry, computer=lambda _: QuickComputer())).leave()
    assert guest.go_on(game).reports() == reports


def test_homes_whose_rules_disagree_stop_say_so_and_keep_their_records(copies, tmp_path):
    rules = """
        def points(self, tally):
            import os
            return (int(os.environ.get("BONUS", 1)), 0)
    """
    project = folder(tmp_path / "project", files(code(rules)))
    host, guest = copies(2)
    guest.install(project)
    guest.env["BONUS"] = "2"
    guest.join(host.host(project, *ONE_FRIEND).code, *NOVICE)
    assert (host.end(), guest.end()) == (1, 1)
    for copy in (host, guest):
        assert "disagree about what happened" in copy.err
        assert len(copy.records[0].entries) >= 2

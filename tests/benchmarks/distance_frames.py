"""This script times real windows that play over a real Mosquitto, which it starts on 127.0.0.1. Linux only.

    python tests/benchmarks/distance_frames.py delay [ROUNDS]
    python tests/benchmarks/distance_frames.py stalls [TURNS]

Each window has an Xvfb of its own. docs/protocol.md has the methods and the figures.
"""

import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from bisect import bisect
from collections import defaultdict
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))
sys.path.remove(str(Path(__file__).parent))  # whose distance.py would hide the tests' package

from panda3d.core import load_prc_file_data

from app.driver import virtual_display
from crokinole.app.router import Router
from crokinole.app.screens import game as game_screen
from crokinole.app.shell import App
from crokinole.app.window import open_window
from crokinole.catalogue.registry import PluginRegistry
from crokinole.distance.equipment import Equipment
from crokinole.distance.keys import keys_for, new_keys
from crokinole.distance.opening import host_meeting, join_meeting
from crokinole.play.game import Game
from crokinole.play.record import Player
from distance.homes import FRIEND, QuickComputer, preset_of, quick_move, short_game
from distance.mosquitto import Mosquitto
from rules.builders import registry

SECONDS_TO_AIM = 1.0
SHOTS_A_TURN = 4
PERSON = Player(name="Ann", hand="exact")


class Window:
    """The game in its own loop, at its own pace, with a person who aims for a second and then shoots."""

    def __init__(self, app):
        self.app, self.luck = app, Random(1)
        self.frames, self.lengths, self.ticks, self.released, self.began = [], [], [], {}, {}
        self.work, self._aiming_since = [], None
        show_entry, tick_game = game_screen.show_entry, app._tick_game

        def noting_the_time(*arguments):
            self.began[app.display.screens[-1].live.shown] = time.monotonic()
            return show_entry(*arguments)

        def timed_tick(seconds):
            start = time.monotonic()
            has_changed = tick_game(seconds)
            self.ticks.append(time.monotonic() - start)
            return has_changed

        game_screen.show_entry, app._tick_game = noting_the_time, timed_tick

    def run(self, until):
        def frame():
            if until():
                raise StopIteration
            self._shoot_if_due()
            self.frames.append(time.monotonic())
            cpu, is_busy = time.thread_time(), App.frame(self.app)
            if is_busy:
                self.lengths.append(time.monotonic() - self.frames[-1])
                self.work.append(time.thread_time() - cpu)
            return is_busy

        self.app.frame = frame
        with suppress(StopIteration):
            self.app.run()

    def _shoot_if_due(self):
        table, now = self.app.display.screens[-1], time.monotonic()
        if not getattr(table, "aiming", None) or table.aiming.done:
            self._aiming_since = None
        elif self._aiming_since is None:
            self._aiming_since = now
        elif now > self._aiming_since + SECONDS_TO_AIM:
            table.aiming.line_up(quick_move(table.game, table.live.seat, self.luck).shot)
            table.aiming.play_lined_up()
            self.released[table.live.step] = now

    def host(self, url, preset, tell_code):
        keys = new_keys()
        tell_code(keys.code)
        return self.sit_down(
            host_meeting(keys, self.app.meetings.equipment, [url], preset, [PERSON, FRIEND], seed=1)
        )

    def sit_down(self, meeting):
        def has_begun():
            for caller in meeting.lobby.callers[:1]:
                meeting.lobby.admit(caller)
            return meeting.live

        self.app.meetings.add(meeting)
        self.run(has_begun)
        self.app.display.go(Router(self.app).friend_game(meeting))
        return meeting


@contextmanager
def a_window():
    with tempfile.TemporaryDirectory() as folder, virtual_display() as display:
        os.environ |= {"CROKINOLE_HOME": folder, "DISPLAY": display, "ALSOFT_DRIVERS": "null"}
        load_prc_file_data("", "sync-video 0")
        with open_window((1280, 720)) as window:
            app = App(window, PluginRegistry())
            app.preferences.change(quality="low", pace="quick", close_ups=False)
            app.display.push(Router(app).home())
            try:
                yield Window(app)
            finally:
                app.close()


def this_script(*words):
    return subprocess.Popen([sys.executable, __file__, *words], stdout=subprocess.PIPE, text=True)


def times_of_a_game(window, meeting):
    window.run(lambda: meeting.is_over and not meeting.live.unshown and meeting.can_close)
    return {"frames": window.frames, "released": [*window.released.items()], "began": [*window.began.items()]}


def guest_window(url, code):
    with a_window() as window:
        meeting = join_meeting(keys_for(code), window.app.meetings.equipment, [url], [PERSON])
        print(json.dumps(times_of_a_game(window, window.sit_down(meeting))), flush=True)


def delay(rounds="2"):
    """From each shot's release in one window, to the frame in which its disc starts to slide in the other."""
    guests = []
    with Mosquitto() as relay, a_window() as window:
        try:
            preset = preset_of("tournament", f"rounds={rounds}")
            meeting = window.host(
                relay.url, preset, lambda code: guests.append(this_script("guest_window", relay.url, code))
            )
            ends = times_of_a_game(window, meeting), json.loads(guests[0].stdout.readline())
            guests[0].wait()
        finally:
            for guest in guests:
                guest.kill()
    frames, waits = [], []
    for here, there in (ends, ends[::-1]):
        for step, released in here["released"]:
            began = dict(there["began"])[step]
            frames.append(bisect(there["frames"], began) - bisect(there["frames"], released))
            waits.append(1000 * (began - released))
    print(
        f"{len(frames)} shots begin after {statistics.median(frames):.0f} frames at the median, and at most"
        f" {max(frames)}; that is {statistics.median(waits):.0f} ms, and at most {max(waits):.0f}"
    )


def guest_computer(url, code):
    """Play a seat with no window until this process is killed."""
    equipment = Equipment(registry=registry, computer=lambda player: QuickComputer())
    meeting = join_meeting(keys_for(code), equipment, [url], [Player("novice")])
    while True:
        meeting.tick(0.05)
        time.sleep(0.05)


def timed_shots(window, live, spoil=lambda: None):
    """Return the lengths of the frames and the game's ticks, and the frames' CPU times, in some shots."""
    window.run(lambda: live.shown >= 2)
    spoil()
    window.lengths, window.ticks, window.work, window.luck = [], [], [], Random(1)
    window.run(lambda: live.shown >= 2 + SHOTS_A_TURN)
    return window.lengths, window.ticks, window.work


def local_shots(window, preset):
    game = Game.start(preset, registry(), [PERSON, Player("novice")], seed=1, trace=True)
    window.app.display.go(Router(window.app).game(game))
    return timed_shots(window, window.app.display.screens[-1].live)


def distant_shots(window, preset, spoil):
    guests, home = [], os.environ["CROKINOLE_HOME"]

    def start_guest(code):
        os.environ["CROKINOLE_HOME"] = folder
        guests.append(this_script("guest_computer", relay.url, code))
        os.environ["CROKINOLE_HOME"] = home

    with Mosquitto() as relay, tempfile.TemporaryDirectory() as folder:
        try:
            meeting = window.host(relay.url, preset, start_guest)
            times = timed_shots(window, meeting.live, lambda: spoil(relay))
            window.app.display.go(Router(window.app).home())
            return times
        finally:
            for guest in guests:
                guest.kill()
                guest.wait()


RELAYS = {
    "relay up": lambda relay: None,
    "relay frozen": lambda relay: relay.process.send_signal(signal.SIGSTOP),
    "relay dead": lambda relay: relay.kill(),
}


def stalls(turns="5"):
    """The same shots in a local game and with the relay in each state, by turns. The friend has one disc."""
    preset, lengths, ticks = short_game("discs_by_side=12,1"), defaultdict(list), defaultdict(list)
    work = defaultdict(list)
    with a_window() as window:
        local_shots(window, preset)  # so that everything is loaded
        for _ in range(int(turns)):
            for name, spoil in {"local": None, **RELAYS}.items():
                times = distant_shots(window, preset, spoil) if spoil else local_shots(window, preset)
                lengths[name] += times[0]
                ticks[name] += times[1]
                work[name] += times[2]
    figures = {
        name: (statistics.median(times), statistics.quantiles(times, n=100)[-1], max(times))
        for name, times in lengths.items()
    }
    for name, own in figures.items():
        median, slow, slowest = (
            f"{1000 * figure:.1f} ms ({figure / local:.2f}×)"
            for figure, local in zip(own, figures["local"], strict=True)
        )
        print(
            f"{name:12}  {len(lengths[name])} frames: median {median}, slowest 1% from {slow},"
            f" slowest {slowest}; the longest tick of the game {1000 * max(ticks[name]):.1f} ms;"
            f" CPU time {statistics.median(work[name]) / statistics.median(work['local']):.2f}×"
        )


if __name__ == "__main__":
    part, *arguments = sys.argv[1:] or ["delay"]
    {job.__name__: job for job in (delay, stalls, guest_window, guest_computer)}[part](*arguments)

"""The program as a process of its own, and what it does when things go wrong."""

import os
import subprocess
import sys
import time

import pytest
from msgspec.structs import replace

from app.driver import driven
from app.playing import at_the_table, choose_settings, in_a_game, shoot_by_keys, until_my_shot
from crokinole import RoundPlay, Variant, hookimpl
from crokinole.app.router import Router
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.plugins import Plugin
from crokinole.catalogue.registry import PluginRegistry
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.storage.games import load_game
from crokinole.storage.history import unfinished_game

pytestmark = pytest.mark.usefixtures("display")

COMMAND = [sys.executable, "-m", "crokinole"]


@pytest.fixture(autouse=True)
def quick(home):
    choose_settings()


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can be without a display")
@pytest.mark.parametrize(
    ("spoilt", "advice"),
    [({"DISPLAY": ""}, "no display"), ({"GALLIUM_DRIVER": "none", "LIBGL_DRIVERS_PATH": "none"}, "OpenGL")],
)
def test_with_no_display_or_no_opengl_there_is_a_short_message(spoilt, advice):
    done = subprocess.run(
        COMMAND, env=os.environ | spoilt, capture_output=True, text=True, timeout=60, check=False
    )
    assert done.returncode == 1
    assert advice in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.slow
def test_a_killed_game_is_continued_from_the_menu(registry):
    game = subprocess.Popen([*COMMAND, "play", "classic", "--seats", "human,human"])
    try:
        deadline = time.monotonic() + 90
        while not unfinished_game():
            assert time.monotonic() < deadline
            hold = ["keydown", "space", "sleep", "0.6", "keyup", "space", "sleep", "0.3"]
            subprocess.run(["xdotool", "mousemove", "640", "200", *hold], check=True)
    finally:
        game.kill()
        game.wait()
    saved = load_game(unfinished_game().path, registry).record
    assert saved.entries[0].ruling

    with driven(Router.home) as driver:
        driver.click("Continue")
        until_my_shot(driver)
        assert replace(driver.screen.game.record, players=saved.players) == saved  # their form moves on


def test_a_folder_that_cannot_be_written_gives_a_warning_and_play_goes_on(home, registry):
    (home / "games").write_text("in the way")
    game = Game.start(find_preset("classic", registry), registry, [Player()] * 2, 1, trace=True)
    with at_the_table(lambda routes: routes.game(game)) as driver:
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 0, 1)
        assert "saved" in driver.text
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 0, 1)
        assert len(game.record.entries) == 2


@pytest.mark.slow
def test_nothing_is_drawn_while_nothing_moves():
    with in_a_game("classic", "human,human", size=(640, 360), real_input=True) as driver:
        until_my_shot(driver)
        driver.wait_for(lambda: driver.app.table.settled)
        assert not driver.app.frame()
        assert not [output.name for output in driver.app.window.get_engine().windows if output.is_active()]


class Brittle(RoundPlay, frozen=True, kw_only=True):
    @hookimpl
    def judge_shot(self, outcome):
        if outcome.shot.speed > 2:
            raise ZeroDivisionError("too fast for me")


def test_a_plugin_that_fails_is_named_and_the_game_is_kept():
    registry = PluginRegistry(
        [Plugin("brittle", "1", "test", (Variant(api=1, name="brittle", title="B", options=Brittle),))]
    )
    game = Game.start(
        find_preset("brittle", registry), registry, [Player(name="Жук\x01Ω"), Player()], 1, trace=True
    )
    with at_the_table(lambda routes: routes.game(game)) as driver:
        until_my_shot(driver)
        assert "Жук\x01Ω" in driver.text
        shoot_by_keys(driver, 0, 0, 1)
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 0, 4)
        assert "'brittle' failed in judge_shot" in driver.text.replace("\n", " ")
        assert len(load_game(unfinished_game().path, registry).record.entries) == 1
        driver.click("Try again")
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 0, 1)
        assert len(game.record.entries) == 2

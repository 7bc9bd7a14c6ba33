"""Input that was meant for one screen never acts on the next."""

from pathlib import Path

import pytest

from app.driver import driven
from app.playing import choose_settings, in_a_game, play_until, shoot_by_mouse
from crokinole.app.input.events import InputEvent
from crokinole.app.menus.ending import Ending
from crokinole.app.menus.games_page import GamesPage
from crokinole.app.menus.install_page import InstallPage
from crokinole.app.router import Router
from crokinole.app.ui.input_guard import InputGuard
from crokinole.app.ui.page import Dialog
from crokinole.app.ui.rows import Button


def heard(*events):
    """Return which of these events, each a time, a kind, a key and a place, follow a change at time 0."""
    guard = InputGuard()
    guard.admits(InputEvent("down", "arrow_left"), -1)
    guard.start(0, (0, 0))
    return [guard.admits(InputEvent(kind, key, at), time) for time, kind, key, at in events]


def test_presses_are_dropped_until_they_have_had_a_rest():
    presses = [(time, "down", "space", (0, 0)) for time in (0.1, 0.4, 0.7, 1.3, 1.4)]
    assert heard(*presses) == [False, False, False, True, True]


def test_somebody_who_keeps_pressing_is_heard_after_two_seconds():
    presses = [(quarter / 4, "down", "space", (0, 0)) for quarter in range(1, 10)]
    assert heard(*presses) == [False] * 7 + [True] * 2


def test_another_key_or_a_moved_pointer_shows_that_the_player_has_seen_the_change():
    assert heard((0.1, "down", "arrow_down", (0, 0)), (0.2, "down", "space", (0, 0))) == [True, True]
    assert heard((0.1, "down", "mouse1", (3, 3)), (0.2, "down", "mouse1", (90, 0))) == [False, True]
    assert heard((0.1, "move", "", (90, 0)), (0.2, "down", "space", (90, 0))) == [True, False]


def test_a_key_that_was_already_down_repeats_only_once_it_is_pressed_again():
    kinds = ("repeat", "up", "down", "repeat")
    assert heard(*((5, kind, "arrow_left", (0, 0)) for kind in kinds)) == [False, True, True, True]


def at_the_last_count(driver):
    def one_twenty(seat):
        return lambda driver, *shot: shoot_by_mouse(driver, *(shot if seat == "south" else (0, 60, 2)))

    play_until(driver, lambda: driver.screen.stage.sums, one_twenty)


@pytest.mark.slow
@pytest.mark.parametrize("key", ["space", "Return"])
def test_no_run_of_presses_dismisses_the_result(display, key):
    choose_settings()
    with in_a_game("tournament", "human,human", "discs_per_side=1", "rounds=1") as driver:
        game = driver.screen.game
        at_the_last_count(driver)
        for _ in range(6):
            driver.frames(5, 0.25)
            driver.xdotool("key", key)
        assert isinstance(driver.screen, Ending)
        assert "choose one with the arrow keys" in driver.text
        driver.key("Down", key)
        assert driver.screen.game is not game
        assert driver.screen.game.record.entries == ()


def test_a_press_that_was_meant_for_the_last_ruling_leaves_the_count_on_show(display):
    choose_settings()
    with in_a_game("tournament", "human,human", "discs_per_side=1") as driver:
        at_the_last_count(driver)
        driver.xdotool("key", "space")
        driver.frames(4, 0.25)
        assert "Round 1 is over" in driver.text
        driver.xdotool("key", "space")
        driver.frames(2)
        assert not driver.screen.stage.sums


@pytest.mark.slow
def test_a_double_click_opens_one_page(display):
    with driven(Router.home, real_input=True) as driver:
        driver.click("New game")
        driver.xdotool("click", 1)
        assert isinstance(driver.screen, GamesPage)


def test_even_a_slow_double_click_installs_nothing(display):
    with driven(Router.home) as driver:
        asking = InstallPage(driver.app.display, Path(__file__).parents[2] / "plugins" / "dragon")
        driver.app.display.push(asking)
        driver.frames(2)
        canvas = driver.app.display.canvas
        driver.move(*(side * canvas.scale for side in dict(canvas.words)["Install"].middle))
        driver.app.display.pop()
        driver.app.display.push(asking)  # as if the first click had opened it, under the pointer
        driver.frames(3, 0.25)
        driver.xdotool("click", 1)
        assert "Nobody has checked it" in driver.text
        driver.click("Install")
        driver.wait_for(lambda: driver.screen is not asking)


def test_clicking_the_top_row_of_a_scrolled_list_leaves_it_under_the_pointer(display):
    clicked = []
    rows = [Button(f"Row {number}", lambda number=number: clicked.append(number)) for number in range(40)]
    with driven(lambda routes: Dialog(routes.home().display, "A list", lambda: rows)) as driver:
        driver.move(640, 300)
        driver.xdotool("click", 5, "click", 5)
        before = list(driver.app.display.canvas.words)
        driver.click("Row 6")
        assert next(text for text, _ in before if text.startswith("Row")) == "Row 6"
        assert driver.app.display.canvas.words == before
        driver.xdotool("click", 1)
        driver.key("space")
        assert (clicked, driver.app.display.canvas.words) == ([6, 6, 6], before)

"""The stroke in a real window: the needle, aiming apart from power, and what is said afterwards."""

import pytest

from app.playing import (
    assert_clear_of_the_board,
    choose_settings,
    in_a_game,
    last_shot,
    on_screen,
    pull_back,
    shoot_by_keys,
    shoot_by_mouse,
    until_my_shot,
    until_the_green,
)
from crokinole.app.scene import Line
from crokinole.shots import aim_at, seat_point, start_point
from crokinole.storage.people import People
from crokinole.storage.settings import Settings
from marks import slow

pytestmark = pytest.mark.usefixtures("display")


@pytest.fixture(autouse=True)
def quick(home):
    choose_settings()


@pytest.mark.slow
@pytest.mark.parametrize("shoot", [shoot_by_mouse, shoot_by_keys])
def test_the_moment_sets_the_shot_the_same_each_time_and_the_game_says_what_happened(shoot):
    with in_a_game("classic", "human,human") as driver:
        aims = []
        for late, words in [
            (0, "Perfect"),
            (-0.02, "A touch left"),
            (0.06, "Wide right, too hard"),
            (-0.02, "A touch left"),
        ]:
            until_my_shot(driver)
            shoot(driver, 0, 0, 0.905, late)
            entry = last_shot(driver)
            assert words in driver.text
            assert (entry.stroke.hand, entry.stroke.late) == ("real", pytest.approx(late, abs=1e-6))
            assert [type(it) for it in driver.screen.stage.trail[0]] == [Line, Line]
            aims.append(entry.outcome.shot.aim - entry.stroke.meant.aim)
            driver.key("u")
        assert aims[1] == pytest.approx(aims[3])
        assert aims[1] < aims[0] == 0 < aims[2]
        assert People().player("", entry.outcome.seat, Settings()).form > 0.5  # three of the four were true


def test_what_is_said_of_a_stroke_keeps_clear_of_the_panels():
    with in_a_game("classic", "human,human", size=(1024, 576)) as driver:
        until_my_shot(driver)
        driver.frames(60)
        shoot_by_keys(driver, 0, 0, 0.905, 0.06)
        last_shot(driver)
        canvas = driver.app.display.canvas
        said = dict(canvas.words)["Wide right, too hard"]
        assert not any(map(said.overlaps, canvas.panels))


def test_two_pixels_turn_the_aim_alike_and_finely_at_any_power():
    with in_a_game("classic", "human,human") as driver:
        stance, turns = until_my_shot(driver).stance, []
        x, y = on_screen(driver, *stance.start)
        for pulled in (20, 150):
            driver.move(x, y)
            driver.xdotool("mousedown", 1)
            driver.move(x - 2, y + pulled)
            turns.append(stance.aim)
            driver.key("Escape")
            driver.xdotool("mouseup", 1)
            assert stance.aim == 0
        assert 0 < turns[0] < 0.2
        assert turns[1] == pytest.approx(turns[0], abs=0.02)


def test_a_click_aims_at_a_far_point_and_neither_sliding_nor_pulling_loses_it():
    with in_a_game("classic", "human,human") as driver:
        seat = until_my_shot(driver).stance.pick.seat
        driver.move(*on_screen(driver, *(target := seat_point(seat, 220, 150))))
        driver.xdotool("click", 1)
        x, y = on_screen(driver, *start_point(seat, 20))
        driver.move(x, y)
        driver.xdotool("mousedown", 1)
        driver.move(x + 25, y + 90)
        until_the_green(driver)
        driver.xdotool("mouseup", 1)
        assert last_shot(driver).outcome.shot.aim == pytest.approx(
            aim_at(start_point(seat, 20), target), abs=0.4
        )


def test_a_hand_that_is_changed_in_the_menu_holds_at_once_and_is_remembered():
    with in_a_game("classic", "human,novice") as driver:
        until_my_shot(driver)
        pull_back(driver, 0, 0, 1)
        assert "Let go in the green" in driver.text
        driver.xdotool("key", "Escape", "mouseup", 1, "key", "Escape")
        for label in ("Easier or harder", "Exact", "Back", "Play on"):
            driver.click(label)
        pull_back(driver, 0, 0, 1)
        assert "Let go in the green" not in driver.text
        driver.xdotool("mouseup", 1)
        assert (last_shot(driver).stroke.hand, last_shot(driver).stroke.late) == ("exact", None)
    assert People().player("", "south", Settings()).hand == "exact"


@pytest.mark.parametrize("size", [(800, 600), *slow((1280, 720), (500, 720))])
def test_no_advice_covers_the_board(size):
    with in_a_game("classic", "human,human", size=size) as driver:
        until_my_shot(driver)
        driver.key("c")
        driver.wait_for("Win the round")
        for view in ("0", "v"):
            driver.key(view)
            driver.frames(2)
            assert_clear_of_the_board(
                driver, "Open 20", "cannot be knocked", "No foul", "Win the round", "lined up", "%"
            )

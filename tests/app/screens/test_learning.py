"""Lessons and the practice table."""

import pytest

from app.playing import at_the_table, choose_settings, on_screen, shoot_by_keys, shoot_by_mouse, until_my_shot
from crokinole.app.router import Router
from crokinole.exercises.course import course
from crokinole.exercises.setup import read_setup
from crokinole.storage.progress import solved

pytestmark = pytest.mark.usefixtures("display")


@pytest.fixture(autouse=True)
def quick(home):
    choose_settings()


def test_a_newcomer_misses_takes_the_hints_and_passes_every_lesson(shelf):
    lessons = [exercise for exercise in course(shelf) if exercise.kind == "lesson"]
    with at_the_table(lambda routes: routes.lesson(course(shelf), 0)) as driver:
        until_my_shot(driver)
        shoot_by_mouse(driver, 0, 40, 1)
        driver.wait_for("Not yet.")
        assert not solved()
        for number, lesson in enumerate(lessons, 1):
            until_my_shot(driver)
            assert f"Lesson {number} of 5" in driver.text
            driver.click("Hint")
            stance = driver.screen.aiming.stance
            shoot_by_keys(driver, stance.along, stance.aim, lesson.setup.attempts[0].shot.speed)
            driver.wait_for(
                lambda: "Well done!" in driver.text or ("Not yet" in driver.text and driver.screen.aiming)
            )
            assert "Well done!" in driver.text
            driver.key("space")
        assert solved() == {lesson.name for lesson in lessons}
        assert "Puzzle 1 of" in driver.text


def test_a_practice_position_is_set_out_shot_retried_saved_and_loaded(home, shelf):
    def lying(state):
        return [(disc.side, round(disc.x, -1), round(disc.y, -1)) for disc in state.discs_at("board")]

    with at_the_table(Router.practice) as driver:
        table = driver.screen
        until_my_shot(driver)
        driver.key("Tab")
        driver.move(*on_screen(driver, 100, -100))
        driver.xdotool("mousedown", 1)
        driver.move(*on_screen(driver, 0, -150))
        driver.xdotool("mouseup", 1)
        driver.key("1", *["Right"] * 6, "space")
        assert lying(table.position) == [(1, 0, -150), (0, 60, -150)]

        driver.click("Save")
        (file,) = (home / "setups").iterdir()
        assert read_setup(file, shelf).state.discs == table.position.discs[:2]

        driver.key("Tab")
        until_my_shot(driver)
        assert "Hit a blue disc" in driver.text
        driver.key("c")
        driver.wait_for("% valid")
        shoot_by_mouse(driver, 0, 0, 2.5)
        driver.wait_for("R tries again")
        assert lying(table.stage.state) != lying(table.position)
        driver.key("r")
        until_my_shot(driver)
        assert table.stage.state == table.position

        driver.key("Tab", "z")
        assert lying(table.position) == []
        driver.key("o")
        driver.click(file.name)
        until_my_shot(driver)
        assert lying(driver.screen.position) == [(1, 0, -150), (0, 60, -150)]

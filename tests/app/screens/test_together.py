"""Two people at one screen, and Zombies as they see it."""

import math

import pytest
from msgspec.structs import replace

from app.driver import driven
from app.playing import (
    a_good_shot,
    assert_readable,
    at_the_table,
    choose_settings,
    in_a_game,
    last_shot,
    on_screen,
    play_until,
    shoot_by_keys,
    shoot_by_mouse,
    until_my_shot,
)
from crokinole import BOARD
from crokinole.app.router import Router
from crokinole.app.scene.layout import bowl_places, dice_places
from crokinole.exercises.course import load_course
from crokinole.storage.progress import solved
from marks import slow_cases

pytestmark = pytest.mark.usefixtures("display")


@pytest.fixture(autouse=True)
def quick(home):
    choose_settings()


@pytest.mark.slow
def test_four_clicks_start_a_co_op_night_and_the_next_launch_remembers_it():
    with driven(Router.home) as driver:
        for label in ("New game", "Zombies", "Together", "Start"):
            driver.click(label)
        record = driver.screen.game.record
        assert (record.preset.title, record.people) == ("Zombies, gently", ["south", "north"])
    with driven(Router.home) as driver:
        driver.key("Return", "Return", "Return")
        assert (driver.screen.game.record.preset, driver.screen.game.record.people) == (
            record.preset,
            record.people,
        )


def test_each_partner_has_their_own_device_and_is_shown_it_from_one_view():
    with in_a_game("zombies", "human,human", "colours=2", "nights=1", "waves=1", "challenge=3E") as driver:
        driver.app.preferences.claim("south", "mouse")
        driver.app.preferences.claim("north", "keys")
        stance = until_my_shot(driver).stance
        assert ("Pull back" in driver.text, "Hold Space" in driver.text) == (True, False)
        driver.key("Right", "space")
        assert stance.along == 0
        shoot_by_mouse(driver, *a_good_shot(driver))

        stance = until_my_shot(driver).stance
        assert (stance.pick.seat, driver.screen.stage.camera.bearing) == ("north", 270)
        assert ("Pull back" in driver.text, "Hold Space" in driver.text) == (False, True)
        x = on_screen(driver, *stance.start)[0]
        driver.move(*on_screen(driver, -150, 265))
        driver.key("Right")
        assert 0 < on_screen(driver, *stance.start)[0] - x < 20


@pytest.mark.parametrize(
    ("size", "text"), [((1280, 720), "largest"), *slow_cases(((1280, 720), "normal"), ((900, 700), "normal"))]
)
def test_no_panel_covers_a_die_a_bowl_or_a_disc(size, text):
    choose_settings(text_size=text)
    with in_a_game(
        "zombies", "human,human", "colours=2", "nights=1", "waves=1", "challenge=6EW", size=size
    ) as driver:
        stage, canvas = driver.screen.stage, driver.app.display.canvas

        def look():
            driver.frames(3)
            assert_readable(driver)
            things = [it.pos for it in stage.placements.values()]
            things += [
                (*at, 0) for at in bowl_places(stage.state.discs, stage.state.seats, stage.board).values()
            ]
            things += [(*at, 0) for at in dice_places(2, stage.camera.bearing, stage.board)]
            for at in things:
                assert not any(
                    panel.contains(canvas.to_points(on_screen(driver, *at))) for panel in canvas.panels
                ), at

        def shoot(*shot):
            look()
            shoot_by_keys(*shot)

        play_until(driver, lambda: stage.sums, lambda seat: shoot)
        look()


def test_a_narrow_window_keeps_its_text_large_enough_to_read():
    with in_a_game("zombies", "human,human", size=(520, 720)) as driver:
        until_my_shot(driver)
        assert_readable(driver)
        canvas = driver.app.display.canvas
        assert min(rect.height for _, rect in canvas.words) * canvas.scale > 9.5


def test_the_phase_waits_for_the_table_a_notice_goes_with_the_shot_and_a_disc_starts_clear():
    choose_settings(reduced_motion=False)
    with in_a_game("zombies", "human", "nights=1", "waves=2", "challenge=2E 1N") as driver:
        stage = driver.screen.stage
        until_my_shot(driver)
        driver.key("y")
        assert "nothing to redo" in driver.text
        shoot_by_keys(driver, 0, 170, 0.3)
        assert "nothing to redo" not in driver.text
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 170, 0.3)
        zombie = stage.state.discs_at("board", 1)[0].id
        driver.wait_for(lambda: stage.placements[zombie].pos[0] < 140)
        assert stage.placements[zombie].pos[0] > 70
        assert ("Wave 1 of 2" in driver.text, "The zombies advance." in driver.text) == (True, True)

        until_my_shot(driver)
        game = driver.screen.game
        game.record = replace(
            game.record, start=game.state.with_discs([game.state.discs[zombie].set_down(0, -282)]), entries=()
        )
        driver.screen.resume()
        assert math.dist(until_my_shot(driver).stance.start, (0, -282)) >= 2 * BOARD.disc_radius


def test_the_last_hero_ends_the_game_with_no_count_and_the_end_says_what_each_did():
    with in_a_game("zombies", "human,human", "heroes=2") as driver:
        stage = driver.screen.stage
        for _ in range(2):
            until_my_shot(driver)
            shoot_by_keys(driver, 0, 170, 0.5)
        driver.wait_for(lambda: stage.sums or "Play again" in driver.text)
        assert "No hero is left" in driver.text
        driver.click("Scores")
        lines = driver.text.splitlines()
        assert lines[lines.index("North") + 1 :][:4] == ["1", "0", "0", "1"]
        assert "Tally" not in lines  # no night was counted


def test_a_won_night_ends_in_a_dawn_that_stays_for_the_win():
    with in_a_game("zombies", "human", "nights=1", "waves=1", "challenge=2E") as driver:
        stage, said = driver.screen.stage, set()
        play_until(driver, lambda: said.add(stage.banner.heading) or "Play again" in driver.text)
        assert {"Zombie down!", "Dawn!"} <= said
        assert stage.lighting != stage.look.lighting


@pytest.mark.slow
def test_the_plugins_lessons_can_be_passed_by_their_hints(registry):
    exercises = load_course(registry)
    first = [it.name for it in exercises].index("zombies/defend")
    with at_the_table(lambda routes: routes.lesson(exercises, first)) as driver:
        for lesson, words in zip(
            exercises[first:], ("Zombie down!", "The zombies advance.", "Rescued!"), strict=False
        ):
            until_my_shot(driver)
            driver.click("Hint")
            stance = driver.screen.aiming.stance
            shoot_by_keys(driver, stance.along, stance.aim, lesson.setup.attempts[0].shot.speed)
            driver.wait_for(words)
            driver.wait_for("Well done!")
            driver.key("space")
    assert solved() == {"zombies/defend", "zombies/advance", "zombies/rescue"}


def test_a_changed_key_shoots_and_is_named_on_screen():
    with in_a_game("classic", "human,human") as driver:
        until_my_shot(driver)
        driver.key("Escape")
        for label in ("Settings", "Change the keys", "Shoot"):
            driver.click(label)
        driver.key("b", "Escape", "Escape", "Escape")
        driver.key("h")
        assert "Hold B" in driver.text
        driver.key("Escape")
        driver.look()
        driver.xdotool("keydown", "b")
        driver.frames(3, 0.2)
        driver.xdotool("keyup", "b")
        assert last_shot(driver).stroke

"""Lining up and taking a shot, by every means."""

import math

import pytest
from panda3d.core import GamepadButton

from app.playing import (
    assert_readable,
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
from crokinole.app.input.events import InputEvent
from crokinole.app.input.gamepad import Gamepad, Sticks
from crokinole.shots import seat_point, start_point

pytestmark = pytest.mark.usefixtures("display")

# From the line to the hole is 0.3048 m, at a friction of 0.12: this arrives at 0.3 m/s.
OPEN_TWENTY = math.sqrt(0.3**2 + 2 * 0.12 * 9.81 * 0.3048)


@pytest.fixture(autouse=True)
def quick(home):
    choose_settings()


def two_people(*settings, **more):
    return in_a_game("classic", "human,human", *settings, **more)


def steps(driver):
    return len(driver.screen.game.record.entries)


@pytest.mark.parametrize("shoot", [shoot_by_mouse, shoot_by_keys])
def test_an_open_twenty_can_be_sunk_and_the_other_player_is_next(shoot):
    with two_people() as driver:
        first = until_my_shot(driver).stance.pick.seat
        shoot(driver, 0, 0, OPEN_TWENTY)
        driver.wait_for("Twenty!")
        assert len(driver.screen.game.state.discs_at("bowl")) == 1
        assert until_my_shot(driver).stance.pick.seat != first
        assert driver.screen.aiming.demonstration.wanted  # it is their first turn too


@pytest.mark.slow
def test_space_held_until_it_repeats_goes_on_gathering_power():
    choose_settings(hand="exact")
    with two_people(real_input=True) as driver:
        stance = until_my_shot(driver).stance
        driver.xdotool("keydown", "space")
        driver.frames(4, 0.25)
        driver.xdotool("sleep", 0.9)
        power = stance.power
        driver.xdotool("keyup", "space")
        assert power == pytest.approx(1 / 3, abs=0.01)


def test_the_mouse_gives_the_shot_that_was_lined_up():
    with two_people(real_input=True) as driver:
        until_my_shot(driver)
        driver.key("q", "q", "shift+e")
        shoot_by_mouse(driver, -20, 12, 2)
        shot = last_shot(driver).outcome.shot
        assert (shot.along, shot.depth, shot.aim) == pytest.approx((-20, 0, 12), abs=0.6)
        assert (shot.speed, shot.spin) == pytest.approx((2, 35), abs=0.05)


def test_keys_have_coarse_and_fine_steps():
    with two_people() as driver:
        stance = until_my_shot(driver).stance
        driver.key("Right", "shift+Right", "Up", "shift+Up", "w")
        assert (stance.along, stance.aim, stance.depth) == (2.25, -1.1, 4)


@pytest.mark.parametrize("cancel", [("key", "Escape"), ("click", 3)])
def test_a_pull_can_be_cancelled(cancel):
    with two_people() as driver:
        until_my_shot(driver)
        pull_back(driver, 0, 0, 1)
        driver.xdotool(*cancel)
        driver.xdotool("mouseup", 1)
        assert driver.screen.aiming
        assert steps(driver) == 0


def test_a_tap_of_space_or_a_bare_click_costs_nothing_and_says_why():
    with two_people() as driver:
        stance = until_my_shot(driver).stance
        driver.key("space")
        assert "Hold Space, and let go when the needle" in driver.text
        driver.move(*on_screen(driver, *stance.start))
        driver.xdotool("click", 1)
        assert "pull back" in driver.text
        assert steps(driver) == 0


def test_a_foul_gives_its_reason_and_marks_the_lost_disc_before_it_leaves():
    with two_people() as driver:
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 0, 0.5)  # stops after 106 mm
        driver.wait_for("Foul")
        assert "15 line" in driver.text
        assert [label.text for label in driver.screen.stage.labels] == ["foul"]
        disc = last_shot(driver).outcome.disc
        assert driver.screen.stage.placements[disc].pos[2] > 0
        until_my_shot(driver)
        assert driver.screen.stage.placements[disc].pos[2] < 0


def test_one_cheek_refuses_what_is_out_of_reach_and_keeps_the_eye_in_the_chair():
    with two_people(modifiers=["one-cheek"]) as driver:
        seat = until_my_shot(driver).stance.pick.seat
        shoot_by_mouse(driver, 45, -10, 1)
        assert "Out of reach" in driver.text
        assert steps(driver) == 0
        driver.key("v", *"dddddddd")
        assert "no view from above" in driver.text
        assert driver.screen.stage.camera.view().eye[:2] == pytest.approx(seat_point(seat, 200, -620))
        pull_back(driver, 45, 0, 1)
        assert "Wobbles by about 0.9°" in driver.text
        driver.xdotool("mouseup", 1)
        assert last_shot(driver).outcome.aim_error != 0


@pytest.mark.slow
def test_the_view_orbits_zooms_looks_down_and_comes_back():
    with two_people(real_input=True) as driver:
        until_my_shot(driver)
        camera = driver.screen.stage.camera
        usual = camera.view()
        driver.move(640, 250)
        driver.xdotool("mousedown", 3, "mousemove_relative", 100, 0, "mouseup", 3, "click", 4)
        assert math.dist(camera.view().eye, usual.eye) > 100
        assert camera.view().zoom > usual.zoom
        driver.key("v")
        assert camera.view().eye[:2] == pytest.approx((0, 0), abs=1)
        driver.key("0")
        assert camera.view() == usual


@pytest.mark.parametrize("size", [(1280, 720), (800, 600)])
def test_a_swipe_shoots_at_the_speed_of_the_hand_and_off_centre_gives_spin(size):
    choose_settings(mouse="flick")
    with two_people(size=size) as driver:
        seat = until_my_shot(driver).stance.pick.seat
        # The driver's clock moves 0.01 s with each event, so 12 mm an event is 1.2 m/s.
        path = [on_screen(driver, *seat_point(seat, 10, ahead)) for ahead in range(-380, -190, 12)]
        driver.move(*path[0])
        driver.xdotool("mousedown", 1)
        driver.xdotool("mouseup", 1)
        assert "Too gentle" in driver.text
        driver.xdotool("mousedown", 1)
        for point in path[1:]:
            driver.move(*point)
        driver.xdotool("mouseup", 1)
        shot = last_shot(driver).outcome.shot
        assert (shot.along, shot.aim) == pytest.approx((0, 0), abs=0.7)
        assert shot.speed == pytest.approx(1.2, rel=0.05)
        assert shot.spin > 20  # struck on its right, so anticlockwise


def test_undo_redo_and_slow_motion():
    with two_people() as driver:
        screen = driver.screen
        until_my_shot(driver)
        shoot_by_mouse(driver, 0, 5, 0.85)
        until_my_shot(driver)
        played = screen.game.record
        driver.key("l")
        assert "The last shot, in slow motion" in driver.text
        driver.wait_for(lambda: driver.screen is screen)
        assert screen.game.record == played
        driver.click("Undo")
        assert screen.stage.state == played.start
        assert screen.game.record.helped
        driver.click("Redo")
        assert screen.game.record.entries == played.entries
        driver.key("Escape", "u")  # the keys that the pause menu lists work there too
        assert driver.screen is screen
        assert screen.game.record.entries == ()


def test_the_coach_lines_up_a_shot_and_gives_its_chances():
    with two_people() as driver:
        until_my_shot(driver)
        driver.key("c")
        driver.wait_for("No foul")
        assert {"Open 20", "A 20", "Win the round"} <= set(driver.text.split("\n"))
        assert driver.screen.game.record.helped
        stance = driver.screen.aiming.stance
        advised = (stance.along, stance.aim)
        driver.move(*on_screen(driver, *start_point(stance.pick.seat, -40 if stance.along > 0 else 40)))
        shoot_by_mouse(driver, stance.along, stance.aim + 2, 1)
        shot = last_shot(driver).outcome.shot
        assert (shot.along, shot.aim) == advised


def test_each_gamepad_moves_only_its_own_player_s_disc(monkeypatch):
    """Xvfb can have no gamepad, so this starts from the events that one would give."""
    with two_people() as driver:
        aiming, controls = until_my_shot(driver), driver.app.display.controls
        own = ("south", "north").index(aiming.stance.pick.seat)
        monkeypatch.setattr(controls, "pads", [object(), object()])
        monkeypatch.setattr(controls, "_gamepad_events", lambda now: [])
        monkeypatch.setattr(controls, "sticks", lambda pad: Sticks(1.0 if pad == own else -1.0))
        driver.screen.resume()
        stance = until_my_shot(driver).stance
        driver.frames(10)
        assert stance.along > 5
        for pad in (1 - own, own):
            assert steps(driver) == 0
            driver.screen.handle(InputEvent("down", "space", time=driver.now, pad=pad))
            driver.frames(4, 0.25)
            driver.screen.handle(InputEvent("up", "space", time=driver.now, pad=pad))
            driver.frames(1)
        assert steps(driver) == 1


@pytest.mark.slow
@pytest.mark.parametrize("size", [(800, 600), (1280, 400), (500, 720)])
def test_the_fullest_display_is_readable_at_any_shape(size):
    with in_a_game("cutthroat", "human,human,human,human", modifiers=["one-cheek"], size=size) as driver:
        until_my_shot(driver)
        shoot_by_keys(driver, 46, -10, 1)
        assert "Out of reach" in driver.text
        assert_readable(driver)


def test_slow_motion_goes_back_past_the_computer_s_answer():
    with in_a_game("classic", "human,novice") as driver:
        until_my_shot(driver)
        shoot_by_mouse(driver, 0, 60, 1)
        until_my_shot(driver)
        driver.key("l")
        assert "Pip:" in driver.text
        driver.key("Left")
        assert "You: a foul." in driver.text


def test_full_power_can_be_pulled_inside_the_window_from_above():
    with two_people() as driver:
        stance = until_my_shot(driver).stance
        driver.key("v")
        x, y = on_screen(driver, *stance.start)
        driver.move(x, y)
        driver.xdotool("mousedown", 1)
        driver.move(x, 719)
        until_the_green(driver)
        driver.xdotool("mouseup", 1)
        assert last_shot(driver).outcome.shot.speed == 6


def test_a_gamepad_s_buttons_arrive_as_the_keys_that_do_the_same():
    """The window's own device stands in for a gamepad: Panda3D reads both in the same way."""
    with two_people() as driver:
        controls, device = driver.app.display.controls, driver.app.window.get_input_device(0)
        controls.pads = [Gamepad(device)]
        for button in (GamepadButton.face_a(), GamepadButton.dpad_left(), GamepadButton.start()):
            device.button_down(button)
        device.button_up(GamepadButton.face_a())
        heard = [(event.kind, event.key, event.pad) for event in controls._gamepad_events(driver.now)]
        assert heard == [
            ("down", "space", 0),
            ("down", "arrow_left", 0),
            ("down", "escape", 0),
            ("up", "space", 0),
        ]
        assert controls.sticks(0) == (0, 0, 0, 0)

"""What the game's screen shows of a game that runs apart from it."""

import pytest

from app.playing import (
    choose_settings,
    in_a_game,
    on_screen,
    shoot_by_keys,
    shoot_by_mouse,
    until_my_shot,
)
from crokinole.app.input.events import InputEvent
from crokinole.shots import seat_point

pytestmark = pytest.mark.usefixtures("display")


@pytest.fixture(autouse=True)
def quick(home):
    choose_settings()


def says(driver, words):
    return words in driver.text.replace("\n", " ")


def until(driver, done):
    """Let time pass in frames that are short enough to stop in the middle of a shot."""
    for _ in range(2000):
        if done():
            return
        driver.frames(1, 0.05)
    raise AssertionError(driver.text)


def test_the_computer_waits_while_a_menu_is_open():
    with in_a_game("classic", "novice,novice") as driver:
        screen = driver.screen
        until(driver, lambda: screen.live.shown == 1)
        steps = screen.live.step
        screen.open_menu()
        driver.frames(40, 0.25)
        assert screen.live.step == steps
        driver.key("Escape")
        driver.wait_for(lambda: screen.live.step > steps + 1)


def test_a_shot_that_is_still_sliding_is_not_given_away():
    with in_a_game("classic", "human,human") as driver:
        screen = driver.screen
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 0, 0.5)
        assert (screen.live.step, screen.stage.state) == (1, screen.game.record.start)
        driver.key("l")
        assert says(driver, "No shot has been played yet.")
        until(driver, lambda: says(driver, "Foul"))
        driver.key("l")
        assert says(driver, "The last shot, in slow motion")


def shoot_by_flick(driver, seat):
    path = [on_screen(driver, *seat_point(seat, 3, ahead)) for ahead in range(-380, -190, 12)]
    driver.move(*path[0])
    driver.xdotool("mousedown", 1)
    for point in path[1:]:
        driver.move(*point)
    driver.xdotool("mouseup", 1)


def shoot_by_pad(driver):
    driver.screen.aiming.devices = lambda: ["pad 1"]
    driver.screen.handle(InputEvent("down", "space", time=driver.now, pad=0))
    driver.frames(3, 0.25)
    driver.screen.handle(InputEvent("up", "space", time=driver.now, pad=0))
    driver.frames(1)


@pytest.mark.slow
def test_the_game_takes_the_stroke_of_each_hand_and_device_under_one_cheek_and_the_clock():
    with in_a_game("classic", "human,human", modifiers=["one-cheek", "shot-clock"]) as driver:
        screen = driver.screen
        for hand in ("exact", "easy", "real"):
            for device in ("pull", "keys", "flick", "pad"):
                driver.app.preferences.change(mouse="flick" if device == "flick" else "pull")
                seat = until_my_shot(driver).stance.pick.seat
                screen.choose(seat, hand)
                driver.frames(2)
                if device == "flick":
                    shoot_by_flick(driver, seat)
                elif device == "pad":
                    shoot_by_pad(driver)
                else:
                    (shoot_by_mouse if device == "pull" else shoot_by_keys)(driver, 10, 4, 1.5, late=0.07)
                (entry,) = screen.live.unshown
                assert entry.stroke.hand == hand
                assert (entry.outcome.shot != entry.stroke.meant) == (hand != "exact" and device != "flick")
                screen.undo()


def test_the_scorecard_has_a_round_as_soon_as_its_count_is_on_show():
    with in_a_game("classic", "human,novice", "discs_per_side=1") as driver:
        screen = driver.screen
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 0, 0.9)
        driver.wait_for(lambda: screen.stage.sums)
        driver.key("k")
        lines = driver.text.splitlines()
        rows = lines[lines.index("Scorecard") : lines.index("Total")]
        assert "1" in rows

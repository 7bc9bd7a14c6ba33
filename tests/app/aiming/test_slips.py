"""A slip of the pointer must never leave an aim or take a shot that nobody meant."""

import pytest

from app.playing import (
    choose_settings,
    in_a_game,
    last_shot,
    on_screen,
    shoot_by_mouse,
    until_my_shot,
)
from crokinole.shots import seat_point

pytestmark = pytest.mark.usefixtures("display")


@pytest.fixture
def table():
    choose_settings(hand="exact")
    with in_a_game("classic", "human,human") as driver:
        until_my_shot(driver)
        driver.frames(3)
        yield driver


def drag(driver, *points):
    driver.move(*points[0])
    driver.xdotool("mousedown", 1)
    for point in points[1:]:
        driver.move(*point)
    driver.xdotool("mouseup", 1)


def seen(driver, right, ahead):
    """Return the pixel of a point on the board, as the shooter sees it from the centre."""
    return on_screen(driver, *seat_point(driver.screen.aiming.stance.pick.seat, right, ahead))


def shots(driver):
    return [entry.outcome.shot for entry in driver.screen.game.record.entries]


@pytest.mark.slow
@pytest.mark.parametrize(("right", "down"), [(50, 0), (0, 50), (0, -50), (-45, 55), (70, -70)])
def test_a_drag_that_begins_near_the_disc_is_a_pull(table, right, down):
    x, y = on_screen(table, *table.screen.aiming.stance.start)
    table.move(x, y)
    drag(table, (x + right, y + down), (x + right, y + down + 30), (x + right, y + down + 60))
    (shot,) = shots(table)
    assert abs(shot.aim) < 10
    assert 0.5 < shot.speed < 1.5


SLIPS = {
    "a click in the gutter behind the disc": [(0, -365)],
    "a click in the gutter beside the disc": [(-170, -315)],
    "a click on the table": [(-460, -100)],
    "a drag from the middle back past the disc": [(30, -60), (30, -200), (30, -300), (30, -360)],
    "a drag from the middle to the disc": [(30, -60), (40, -200), (40, -270)],
    "a push forward from the disc, far to one side": [(0, -305), (330, -200)],
}


@pytest.mark.slow
@pytest.mark.parametrize("slip", SLIPS)
def test_after_a_slip_the_next_pull_goes_across_the_board(table, slip):
    drag(table, *(seen(table, *point) for point in SLIPS[slip]))
    assert shots(table) == []
    assert "pull back" in table.screen.aiming.warning
    shoot_by_mouse(table, 0, 0, 0.9)
    assert last_shot(table).outcome.shot.aim == pytest.approx(0, abs=0.5)


def test_a_click_just_in_front_of_the_disc_still_aims_there(table):
    drag(table, seen(table, 40, -225))
    assert shots(table) == []
    assert table.screen.aiming.stance.aim == pytest.approx(26.6, abs=1.5)  # 40 across in 80


def test_neither_a_wild_pull_nor_a_slide_turns_the_aim_off_the_board(table):
    stance, (x, y) = table.screen.aiming.stance, seen(table, 0, -305)
    drag(table, seen(table, 150, -190))
    table.move(*seen(table, 226, -204))  # the end of the line, past the point that was aimed at
    assert abs(stance.aim) <= 72
    drag(table, seen(table, 0, 0))
    drag(table, (x, y), (x + 500, y + 60))
    assert abs(shots(table)[0].aim) <= 72


def test_with_the_aim_set_a_push_forward_is_no_shot(table):
    drag(table, seen(table, 30, 100))
    drag(table, seen(table, 0, -305), seen(table, 0, -150))
    assert shots(table) == []


def test_a_lazy_tap_of_space_is_no_shot_with_the_exact_hand(table):
    table.xdotool("keydown", "space")
    table.frames(2, 0.1)
    table.xdotool("keyup", "space")
    assert shots(table) == []


def test_a_swipe_backwards_through_the_disc_is_no_shot_and_leaves_the_aim_alone():
    choose_settings(mouse="flick")
    with in_a_game("classic", "human,human") as driver:
        stance = until_my_shot(driver).stance
        drag(driver, *(seen(driver, 0, ahead) for ahead in range(-250, -370, -12)))
        assert "straight off the board" in driver.text
        assert (shots(driver), stance.aim, stance.spin) == ([], 0, 0)

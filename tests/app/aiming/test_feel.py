"""The power scale, the reading of a flick, and how discs travel. None of it needs a window."""

import math
from itertools import pairwise

import pytest

from crokinole import BOARD, POSTS
from crokinole.app.aiming.power import TWENTY_POWER, power_of, speed_of
from crokinole.app.aiming.swipe import read_swipe, report_times
from crokinole.app.input.events import InputEvent
from crokinole.app.scene import Placement
from crokinole.app.table.movement import carried_placement, walking_placement
from crokinole.motion import Physics

FLAT, RADIUS = BOARD.disc_height / 2, BOARD.disc_radius
START = (0.0, -304.8)


@pytest.mark.parametrize("friction", [0.05, 0.12, 0.4])
def test_the_scale_rises_to_six_and_spends_its_length_around_the_open_twenty(friction):
    physics = Physics(friction=friction)
    speeds = [speed_of(step / 100, physics, BOARD) for step in range(101)]
    assert all(slower < faster for slower, faster in pairwise(speeds))
    assert speeds[-1] == 6
    assert [power_of(speed, physics, BOARD) for speed in speeds] == pytest.approx(
        [step / 100 for step in range(101)]
    )

    # A disc that arrives at 0.15 to 0.45 m/s is a 20.
    least, most = (math.sqrt(arriving**2 + 2 * friction * 9.81 * 0.3048) for arriving in (0.15, 0.45))
    assert least < speed_of(TWENTY_POWER, physics, BOARD) < most
    assert power_of(most, physics, BOARD) - power_of(least, physics, BOARD) > 2.5 * (most - least) / 6


def stroke(speed, degrees=0.0, right=0.0, length=200):
    """A straight swipe from 60 mm behind the disc, sampled every 4 mm."""
    dx, dy = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return [
        (
            gone / 1000 / speed,
            (START[0] + dx * (gone - 60) + dy * right, START[1] + dy * (gone - 60) - dx * right),
        )
        for gone in range(0, length, 4)
    ]


def test_a_flick_has_the_hand_s_speed_and_direction():
    assert read_swipe(stroke(1.5, 12), START, RADIUS, 1) == pytest.approx((12, 1.5, 0), abs=1e-6)
    assert read_swipe(stroke(1.5), START, RADIUS, 0.5)[1] == pytest.approx(0.75)
    assert read_swipe(stroke(20), START, RADIUS, 1)[1] == 6


def test_a_wind_up_and_a_slow_start_are_no_part_of_a_flick():
    wind_up = [(-2 + step / 10, (30 - 3 * step, -300 - 6.4 * step)) for step in range(10)]
    assert read_swipe(wind_up + stroke(1), START, RADIUS, 1) == pytest.approx((0, 1, 0), abs=0.6)


def test_spin_follows_the_side_that_is_struck():
    left, right = (read_swipe(stroke(1, right=mm), START, RADIUS, 1)[2] for mm in (-10, 10))
    assert right == pytest.approx(-left)
    assert right > 0


@pytest.mark.parametrize(
    ("swipe", "why"),
    [(stroke(0.1), "gentle"), (stroke(1, right=30), "missed"), (stroke(1, length=30), "missed")],
)
def test_a_feeble_or_stray_swipe_is_no_shot(swipe, why):
    assert why in read_swipe(swipe, START, RADIUS, 1)


def test_a_walker_goes_round_the_gutter_and_not_across_the_board():
    start, end = Placement((10, 355, FLAT - BOARD.gutter_depth)), Placement((0, -254, FLAT))
    path = [walking_placement(start, end, step / 50, BOARD).pos for step in range(51)]
    assert (path[0], path[-1]) == (pytest.approx(start.pos), pytest.approx(end.pos))
    assert all(math.hypot(x, y) > 253 for x, y, _ in path)


def test_a_carried_disc_clears_the_posts():
    post = POSTS[0]
    start, end = Placement((0, 0, FLAT)), Placement((5 * post[0], 5 * post[1], FLAT))
    for x, y, z in (carried_placement(start, end, step / 200).pos for step in range(201)):
        assert math.dist((x, y), post) > BOARD.disc_radius + BOARD.post_radius or z - FLAT > BOARD.post_height


@pytest.mark.parametrize("speeding_up", [0, 4])
def test_a_flick_reads_the_same_at_twenty_frames_a_second_whenever_the_frames_fall(speeding_up):
    def read(frames, phase):
        times = [k / 125 for k in range(28)]
        moves = [InputEvent("move", polled=math.ceil((it + 1) * frames + phase) / frames) for it in times]
        points = [(0, START[1] - 60 + 850 * it + 500 * speeding_up * it**2) for it in times]
        return read_swipe(list(zip(report_times(moves), points, strict=True)), START, RADIUS, 1)[1]

    # Its mean speed over the last 0.12 s.
    speed = 0.85 + speeding_up * (27 / 125 - 0.06)
    for frames in (144, 60, 20):
        assert [read(frames, phase / 10) for phase in range(10)] == pytest.approx([speed] * 10, rel=0.1)

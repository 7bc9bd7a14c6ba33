"""A disc alone on the flat."""

import cmath
import math

import numpy as np
import pytest

from crokinole.board import BOARD
from crokinole.motion import Physics
from physics.shots import GRAVITY, RADIUS, SHOT, STANDARD, shoot, slide_length


@pytest.mark.parametrize("friction", [0.05, 0.12, 0.4])
@pytest.mark.parametrize("degrees", range(0, 360, 15))
def test_slide_length_and_time_in_every_direction(degrees, friction, board):
    physics = Physics(friction=friction)
    velocity = cmath.rect(math.sqrt(2 * friction * GRAVITY * 90), math.radians(degrees))
    way = cmath.rect(1, math.radians(degrees))
    start = way * complex(-45, board.ten_line)  # along the 10 line, clear of the posts and the edge
    x, y = start.real, start.imag
    motion = shoot([], x, y, velocity.real, velocity.imag, physics=physics, board=board)
    end = motion.rest[-1]
    assert complex(end.x - x, end.y - y) == pytest.approx(cmath.rect(90, math.radians(degrees)), abs=1e-6)
    assert motion.seconds == pytest.approx(abs(velocity) / (friction * GRAVITY))
    assert (end.place, end.pose, motion.contacts) == ("board", None, ())


def test_nearest_is_found_in_the_middle_of_a_slide():
    motion = shoot([], 150, -200, 0, 950)
    assert motion.rest[-1].y == pytest.approx(slide_length(950) - 200)
    assert motion.nearest == {SHOT: pytest.approx(150)}


def test_nearest_is_an_end_of_a_slide_that_passes_no_nearer():
    assert shoot([], 0, -300, 0, 500).nearest[SHOT] == pytest.approx(300 - slide_length(500))
    assert shoot([], 0, -200, 0, -100).nearest[SHOT] == pytest.approx(200)


def test_nearest_counts_for_a_disc_that_goes_on_into_the_gutter():
    motion = shoot([], 150, -200, 0, 2000)
    assert (motion.rest[-1].place, motion.nearest) == ("gutter", {SHOT: pytest.approx(150)})


def test_a_spin_on_the_spot_lasts_as_long_as_friction_allows(board):
    # The torque on a uniform disc is 2/3 of friction x weight x radius.
    motion = shoot([], 0, -200, 0, 0, spin=200, board=board)
    assert motion.seconds == pytest.approx(
        0.75 * board.disc_radius * 200 / (STANDARD.friction * GRAVITY), rel=1e-3
    )
    assert (motion.rest[-1].x, motion.rest[-1].y) == (0, -200)


def summed_over_the_underside(speed, spin, board=BOARD):
    """Length and time of a slide, from Coulomb friction on a grid of points, in small steps."""
    x, y = np.meshgrid(*[np.linspace(-board.disc_radius, board.disc_radius, 50)] * 2)
    inside = x * x + y * y <= board.disc_radius**2
    x, y = x[inside], y[inside]
    grip, step = STANDARD.friction * GRAVITY, 0.001
    length = time = 0.0
    while speed + abs(spin) * board.disc_radius > 4:
        ux, uy = speed - spin * y, spin * x
        slip = np.hypot(ux, uy)
        slowing = grip * np.mean(ux / slip) * step
        length, time, speed = length + (speed - slowing / 2) * step, time + step, speed - slowing
        spin -= grip * np.mean((x * uy - y * ux) / slip) / (board.disc_radius**2 / 2) * step
    return length, time


@pytest.mark.parametrize(("speed", "spin"), [(800, 10), (700, -60), (400, 120), (150, 200)])
def test_a_spinning_disc_slides_straight_and_as_far_as_friction_says(speed, spin, board):
    length, time = summed_over_the_underside(speed, spin, board=board)
    motion = shoot([], 150, -150, 0, speed, spin, board=board)
    assert motion.rest[-1].x == 150
    assert motion.rest[-1].y + 150 == pytest.approx(length, rel=0.01)
    assert motion.seconds == pytest.approx(time, rel=0.015)


@pytest.mark.parametrize(("speed", "spin"), [(800, 20), (300, -150)])
def test_slide_and_spin_stop_together(speed, spin):
    track = shoot([], 150, -220, 0, speed, spin, trace=True).tracks[SHOT]
    a, b = track[-2:]
    turned = 2 * cmath.phase(complex(b[4], b[7]) / complex(a[4], a[7]))
    # Farkas et al.: speed over rim speed tends to 0.653, from above and from below.
    assert 0.2 < (b[2] - a[2]) / (turned * math.copysign(RADIUS, spin)) < 1.2

"""Flat discs against each other and the posts."""

import cmath
import math

import pytest

from crokinole.board import BOARD, POSTS
from crokinole.motion import Physics
from crokinole.physics.constants import DISC_FRICTION
from physics.shots import (
    AT_POST,
    DIAMETER,
    GRAVITY,
    SHOT,
    STANDARD,
    lying,
    pairs,
    shoot,
    slide_length,
    speed_to_arrive,
    velocity_after,
)

SPEEDS = [150, 400, 1000, 2500, 6000]


def strike(speed, aside=0.0, board=BOARD, **more):
    """Northward into a disc at (170, 0), from `aside` to its left, after a slide of 1 mm."""
    short = math.sqrt(max((2 * board.disc_radius) ** 2 - aside**2, 0)) + 1
    return shoot(
        lying((170, 0)), 170 - aside, -short, 0, speed_to_arrive(speed, 1), trace=True, **more, board=board
    )


@pytest.mark.parametrize("restitution", [0.1, 0.8, 0.95])
@pytest.mark.parametrize("speed", SPEEDS)
def test_disc_restitution_and_momentum(speed, restitution, board):
    motion = strike(speed, physics=Physics(disc_restitution=restitution), board=board)
    contact = motion.contacts[0]
    assert (contact.a, contact.b, contact.speed) == (SHOT, 0, pytest.approx(speed / 1000))
    after = [velocity_after(motion, disc, contact.t).imag / speed for disc in (SHOT, 0)]
    assert after == pytest.approx([(1 - restitution) / 2, (1 + restitution) / 2], abs=0.002)


@pytest.mark.parametrize("restitution", [0.1, 0.65, 0.95])
@pytest.mark.parametrize("speed", SPEEDS)
def test_post_restitution(speed, restitution, board):
    for post in board.posts:
        out = complex(*post) / math.hypot(*post)
        start, velocity = (
            complex(*post) + out * ((board.disc_radius + board.post_radius) + 1),
            -out * speed_to_arrive(speed, 1),
        )
        physics = Physics(post_restitution=restitution)
        motion = shoot(
            [], start.real, start.imag, velocity.real, velocity.imag, physics=physics, trace=True, board=board
        )
        assert pairs(motion)[0] == (SHOT, "post")
        rebound = velocity_after(motion, SHOT, motion.contacts[0].t) / out / speed
        assert rebound == pytest.approx(restitution, abs=0.002)


def frictional_impact(speed, cut, spin=0.0, board=BOARD):
    """Both velocities after a northward disc strikes one that lies `cut` radians to its right."""
    normal = cmath.rect(1, math.pi / 2 - cut)
    push = (1 + STANDARD.disc_restitution) / 2 * speed * math.cos(cut)
    slip = speed * math.sin(cut) + spin * board.disc_radius
    # Two uniform discs grip each other once the sideways impulse is a sixth of the slip.
    struck = complex(push, math.copysign(min(DISC_FRICTION * push, abs(slip) / 6), slip)) * normal
    return 1j * speed - struck, struck


@pytest.mark.parametrize("speed", [300, 1500, 6000])
@pytest.mark.parametrize("degrees", [-75, -30, 5, 15, 30, 45, 60, 80])
def test_cut_angles(degrees, speed, board):
    cut = math.radians(degrees)
    motion = strike(speed, 2 * board.disc_radius * math.sin(cut), board=board)
    for disc, expected in zip((SHOT, 0), frictional_impact(speed, cut, board=board), strict=True):
        seen = velocity_after(motion, disc, motion.contacts[0].t)
        assert abs(math.degrees(cmath.phase(seen / expected))) < 0.05
        assert abs(seen) == pytest.approx(abs(expected), rel=0.02)


@pytest.mark.parametrize("spin", [-200, -10, 10, 200])
def test_spin_throws_the_struck_disc(spin, board):
    motion = strike(1000, spin=spin, board=board)
    thrown = velocity_after(motion, 0, motion.contacts[0].t)
    assert thrown.real * spin < 0
    assert cmath.phase(thrown) == pytest.approx(
        cmath.phase(frictional_impact(1000, 0, spin, board=board)[1]), abs=0.002
    )


@pytest.mark.parametrize("speed", [400, 6000])
@pytest.mark.parametrize("overlap", [0.1, 1e-3, 1e-6])
def test_the_faintest_graze_counts_and_the_nearest_miss_does_not(overlap, speed):
    target = lying((170, 0))
    assert (SHOT, 0) in pairs(shoot(target, 170 + DIAMETER - overlap, -40, 0, speed))
    miss = shoot(target, 170 + DIAMETER + overlap, -40, 0, speed)
    assert (SHOT, 0) not in pairs(miss)
    assert miss.rest[0] is target[0]
    x, y = POSTS[0]
    assert (SHOT, "post") in pairs(shoot([], x + AT_POST - overlap, y - 30, 0, speed))
    assert (SHOT, "post") not in pairs(shoot([], x + AT_POST + overlap, y - 30, 0, speed))


@pytest.mark.parametrize(("extra", "touches"), [(0.001, True), (-0.001, False)])
def test_a_dying_disc_touches_only_if_it_gets_there(extra, touches, board):
    motion = shoot(
        lying((170, 0)), 170, -(2 * board.disc_radius) - 100, 0, speed_to_arrive(0, 100 + extra), board=board
    )
    assert pairs(motion) == [(SHOT, 0)] * touches


def test_a_line_of_touching_discs_passes_the_blow_along_in_order(board):
    line = lying(*[(170, -100 + k * (2 * board.disc_radius)) for k in range(4)])
    motion = shoot(line, 170, -101 - (2 * board.disc_radius), 0, speed_to_arrive(800, 1), board=board)
    assert pairs(motion) == [(SHOT, 0), (0, 1), (1, 2), (2, 3)]
    passed_on = 800 * ((1 + STANDARD.disc_restitution) / 2) ** 4
    assert motion.rest[3].y - line[3].y == pytest.approx(slide_length(passed_on), rel=0.01)
    assert all(0 < after.y - before.y < 4 for before, after in zip(line[:3], motion.rest, strict=False))


def test_discs_that_merely_touch_make_no_contact():
    discs = lying((170, 0), (170, DIAMETER))
    motion = shoot(discs, 170, -DIAMETER, 0, -300)
    assert motion.contacts == ()
    assert motion.rest[:2] == tuple(discs)
    assert set(motion.nearest) == {SHOT}


def test_a_disc_back_off_a_post_meets_the_one_still_sliding_behind_it():
    post = complex(*POSTS[0])
    out = post / abs(post)
    target, start, velocity = post + out * (AT_POST + 20), post + out * (AT_POST + 21 + DIAMETER), -out * 2000
    motion = shoot(lying((target.real, target.imag)), start.real, start.imag, velocity.real, velocity.imag)
    assert pairs(motion)[:3] == [(SHOT, 0), (0, "post"), (0, SHOT)]
    # They close the 20 mm that opened, less what the shot disc has crept, at the speeds that they were given.
    first, bounce, second = (contact.t for contact in motion.contacts[:3])
    grip, arrives = STANDARD.friction * GRAVITY, motion.contacts[0].speed * 1000
    crept = 0.1 * arrives * (second - first) - grip * (second - first) ** 2 / 2
    rebound = STANDARD.post_restitution * math.sqrt((0.9 * arrives) ** 2 - 2 * grip * 20)
    assert crept + rebound * (second - bounce) - grip * (second - bounce) ** 2 / 2 == pytest.approx(
        20, abs=0.01
    )

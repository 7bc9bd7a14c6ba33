"""Discs with their own radius and mass, against closed forms."""

import cmath
import math

import numpy as np
import pytest

from crokinole.board import BOARD
from crokinole.discs import Disc
from crokinole.motion import Launch
from crokinole.physics import estimate, simulate, unsteady
from crokinole.physics.constants import DISC_FRICTION, POST_FRICTION
from crokinole.shots import Shot, disc_in_the_way, range_refusal
from physics.awkward import faults_of
from physics.shots import (
    BOARDS,
    GRAVITY,
    ODD_BOARDS,
    SHOT,
    STANDARD,
    at_the_hole,
    pairs,
    shoot,
    slide_length,
    speed_to_arrive,
    velocity_after,
)

# The radius and mass of the shot disc, and of the one that it strikes.
UNLIKE = [((9, 0.25), (30, 4)), ((30, 4), (9, 0.25)), ((12, 2), (24, 0.5)), ((20, 1), (11, 3))]
OPEN = BOARDS["no-posts"]


def impact(speed, cut, masses, rim_speed=0.0):
    """Both velocities after a northward disc strikes one `cut` radians to its right, and their rub."""
    reduced = masses[0] * masses[1] / sum(masses)
    push = (1 + STANDARD.disc_restitution) * reduced * speed * math.cos(cut)
    slip = speed * math.sin(cut) + rim_speed
    # A sideways impulse J changes a uniform disc's rim speed by J/m + J r² / (m r² / 2), which is 3 J/m.
    rub = math.copysign(min(DISC_FRICTION * push, reduced * abs(slip) / 3), slip)
    impulse = complex(push, rub) * cmath.rect(1, math.pi / 2 - cut)
    return 1j * speed - impulse / masses[0], impulse / masses[1], rub


def cut_shot(kinds, speed, cut, spin=0.0):
    """The discs and the launch for a northward hit on a disc at (170, 0), after a slide of a micron."""
    (radius, mass), (other_radius, other_mass) = kinds
    start = 170 - cmath.rect(radius + other_radius, math.pi / 2 - cut) - 0.001j
    discs = [Disc(0, 1, "board", 170, 0, radius=other_radius, mass=other_mass)]
    discs.append(Disc(SHOT, 0, radius=radius, mass=mass))
    return discs, Launch(SHOT, start.real, start.imag, 0, speed_to_arrive(speed, 0.001), spin)


def spin_after(motion, disc, t):
    a, b = [frame for frame in motion.tracks[disc] if frame[0] >= t][:2]
    return 2 * cmath.phase(complex(b[4], b[7]) / complex(a[4], a[7])) / (b[0] - a[0])


@pytest.mark.parametrize("kinds", UNLIKE, ids=str)
def test_impacts_head_on_and_oblique(kinds):
    for speed in (1000, 3000):
        for cut in map(math.radians, (0, 5, -30, 45, 75)):
            motion = simulate(*cut_shot(kinds, speed, cut), STANDARD, True, OPEN)
            *expected, _ = impact(speed, cut, [mass for _, mass in kinds])
            for disc, velocity in zip((SHOT, 0), expected, strict=True):
                seen = velocity_after(motion, disc, motion.contacts[0].t)
                assert abs(seen - velocity) < 0.002 * speed


@pytest.mark.parametrize("kinds", UNLIKE, ids=str)
@pytest.mark.parametrize("spin", [-100, 15])
def test_spin_is_passed_on_by_each_discs_own_inertia(kinds, spin):
    motion = simulate(*cut_shot(kinds, 3000, 0, spin), STANDARD, True, OPEN)
    *_, rub = impact(3000, 0, [mass for _, mass in kinds], spin * kinds[0][0])
    for disc, before, (radius, mass) in zip((SHOT, 0), (spin, 0), kinds, strict=True):
        expected = before - rub * radius / (mass * radius**2 / 2)
        assert spin_after(motion, disc, motion.contacts[0].t) == pytest.approx(expected, rel=0.02, abs=0.1)


@pytest.mark.parametrize("play", [simulate, estimate])
@pytest.mark.parametrize("kinds", UNLIKE, ids=str)
def test_both_discs_stop_where_a_head_on_impact_sends_them(kinds, play):
    discs, launch = cut_shot(kinds, 400, 0)
    struck, shot = play(discs, launch, STANDARD, board=OPEN).rest
    *velocities, _ = impact(400, 0, [mass for _, mass in kinds])
    ways = [math.copysign(slide_length(abs(it)), it.imag) for it in velocities]
    assert [shot.y - launch.y, struck.y] == pytest.approx(ways, abs=0.01)
    assert [(shot.radius, shot.mass), (struck.radius, struck.mass)] == list(kinds)


@pytest.mark.parametrize(("radius", "mass"), [(9, 0.25), (9, 4), (30, 0.25), (30, 4)])
def test_a_slide_is_as_long_whatever_the_disc_and_a_wider_one_spins_for_longer(radius, mass):
    slid = shoot([], 170, -100, 0, 700, radius=radius, mass=mass).rest[0]
    assert slid.y + 100 == pytest.approx(slide_length(700), abs=1e-6)
    # Friction's torque on a uniform disc is 2/3 μ m g r, against an inertia of m r² / 2.
    spun = shoot([], 170, 0, 0, 0, 100, radius=radius, mass=mass)
    assert spun.seconds == pytest.approx(3 * 100 * radius / (4 * STANDARD.friction * GRAVITY))


@pytest.mark.parametrize(("radius", "mass"), [(9, 0.25), (9, 4), (30, 0.25), (30, 4)])
@pytest.mark.parametrize("degrees", [0, 10, -60])
def test_a_post_gives_the_same_rebound_whatever_the_disc(radius, mass, degrees):
    cut = math.radians(degrees)
    normal = cmath.rect(1, math.pi / 2 - cut)
    start = 170 - (radius + BOARD.post_radius) * normal - 0.001j
    motion = shoot(
        [], start.real, start.imag, 0, 2000, trace=True, posts=[(170, 0)], radius=radius, mass=mass
    )
    push, slip = (1 + STANDARD.post_restitution) * 2000 * math.cos(cut), 2000 * math.sin(cut)
    expected = 2000j - complex(push, math.copysign(min(POST_FRICTION * push, abs(slip) / 3), slip)) * normal
    assert abs(velocity_after(motion, SHOT, motion.contacts[0].t) - expected) < 4


@pytest.mark.parametrize("kinds", UNLIKE, ids=str)
def test_discs_touch_at_the_sum_of_their_radii(kinds):
    (radius, _), (other_radius, _) = kinds
    target = [Disc(0, 1, "board", 170, 0, radius=other_radius)]
    for overlap in (1e-6, -1e-6):
        x = 170 + radius + other_radius - overlap
        assert ((SHOT, 0) in pairs(shoot(target, x, -80, 0, 6000, radius=radius))) == (overlap > 0)
        assert bool(disc_in_the_way((x, 0), 1, [*target, Disc(1, 0, radius=radius)], BOARD)) == (overlap > 0)


def test_a_shot_disc_must_touch_the_outer_line_with_its_own_rim():
    assert range_refusal(Shot(depth=9, speed=1), BOARD, 9) == ""
    assert "at most 9 mm" in range_refusal(Shot(depth=10, speed=1), BOARD, 9)
    assert range_refusal(Shot(depth=20, speed=1), BOARD, 20) == ""


@pytest.mark.parametrize("radius", [9, 13, 17])
def test_a_disc_that_fits_drops_whatever_its_mass(radius):
    for mass in (0.25, 4):
        disc = at_the_hole(280, radius=radius, mass=mass).rest[0]
        assert disc.place == "hole"
        assert disc.r + radius <= BOARD.hole_radius + 1e-9


def test_a_disc_that_only_just_fits_can_drop():
    ends = [at_the_hole(speed, radius=BOARD.hole_radius - 0.05).rest[0] for speed in range(200, 500, 50)]
    assert "hole" in [it.place for it in ends]


@pytest.mark.parametrize("radius", [17.5, 18.5, 20, 30])
def test_a_disc_that_is_too_big_does_not_drop(radius):
    for speed in (120, 200, 300):
        motion = at_the_hole(speed, radius=radius)
        assert motion.rest[0].place == "board"
        assert list(faults_of(motion, STANDARD, BOARD)) == []


def test_a_disc_that_is_a_little_too_big_nestles_on_its_rounded_edge():
    disc = at_the_hole(200, radius=18.0).rest[0]
    # Its rounding and the lip's are two circles that touch, with centres this far apart and this far across.
    apart, across = BOARD.disc_edge + 0.3, BOARD.hole_radius + 0.3 - (18.0 - BOARD.disc_edge)
    sunk = apart - math.sqrt(apart**2 - across**2)
    assert disc.pose.z == pytest.approx(BOARD.disc_height / 2 - sunk, abs=0.25)


@pytest.mark.parametrize("play", [simulate, estimate])
@pytest.mark.parametrize("beyond", [0, 100])
def test_a_disc_that_spans_the_hole_slides_as_if_there_were_none(beyond, play):
    launch = Launch(0, 0, -300, 0, speed_to_arrive(0, 300 + beyond))
    (disc,) = play([Disc(0, 0, radius=21)], launch, STANDARD).rest
    assert (disc.place, disc.pose, disc.y) == ("board", None, pytest.approx(beyond, abs=1e-6))


def test_a_disc_that_lies_across_the_hole_keeps_others_out():
    motion = at_the_hole(500, discs=[Disc(0, 1, "board", radius=25, mass=4)], radius=9, mass=0.25)
    assert pairs(motion) == [(SHOT, 0)]
    assert [(it.place, it.pose) for it in motion.rest] == [("board", None)] * 2


@pytest.mark.parametrize("radius", [9, 12, 17])
def test_a_hanger_stays_until_its_base_no_longer_holds_its_centre(radius):
    tipping = math.sqrt((BOARD.hole_radius + 0.3) ** 2 - (radius - BOARD.disc_edge) ** 2)
    assert tipping < BOARD.hanger_distance(radius) < tipping + 2
    for r, falling in ((tipping + 0.5, []), (tipping - 1.5, [0])):
        assert unsteady([Disc(0, 0, "board", 0.6 * r, 0.8 * r, radius=radius)], STANDARD) == falling


def test_a_second_small_disc_drops_only_if_the_hole_has_room_for_both():
    for board, sunk in ((BOARD, 1), (ODD_BOARDS["wide hole"], 2)):
        first = Disc(0, 1, "hole", 0, board.hole_radius - 9, radius=9)
        motion = at_the_hole(200, discs=[first], board=board, radius=9)
        assert [it.place for it in motion.rest].count("hole") == sunk
        assert list(faults_of(motion, STANDARD, board)) == []


def test_an_estimate_sinks_each_size_of_disc_as_the_real_shot_does():
    for radius, place in ((9, "hole"), (19, "board"), (14, "hole")):
        launch = Launch(0, 1, -300, 0, speed_to_arrive(280, 282))
        for play in (simulate, estimate):
            assert play([Disc(0, 0, radius=radius, mass=3)], launch, STANDARD).rest[0].place == place


@pytest.mark.parametrize("speed", [30, 500])
def test_a_disc_that_is_wider_than_the_gutter_leans_on_the_edge_with_its_foot_at_the_rail(speed, board):
    motion = shoot(
        [], 0, board.surface_radius - 1, 0, speed_to_arrive(speed, 1), 0, trace=True, board=board, radius=30
    )
    assert motion.rest[0].place == "gutter"
    _, x, y, z, w, roll, _, _ = motion.tracks[SHOT][-1]
    assert (x, y) == pytest.approx((motion.rest[0].x, motion.rest[0].y))
    # This is its outline as seen from the east: a rectangle that is grown by the rounded edge.
    rounding = board.disc_edge
    side = np.linspace(-1, 1, 400) * (30 - rounding)
    core = np.concatenate([side + 1j * up * (board.disc_height / 2 - rounding) for up in (-1, 1)])
    core = complex(y, z) + core * complex(w, roll) ** 2
    to_edge = np.hypot(np.maximum(core.real - board.surface_radius, 0), np.maximum(core.imag, 0))
    gaps = (board.rail_radius - core.real.max(), core.imag.min() + board.gutter_depth, to_edge.min())
    assert gaps == pytest.approx([rounding] * 3, abs=0.25)


def test_dead_discs_lie_clear_of_each_other_by_their_own_radii():
    dead = Disc(0, 0, "gutter", 0, 355, radius=22)
    for radius in (9, 24, 30):
        _, disc = shoot([dead], 0, 329, 0, 300, radius=radius).rest
        assert math.dist((disc.x, disc.y), (0, 355)) == pytest.approx(22 + radius, abs=0.01)


def test_a_disc_that_barely_fits_the_gutter_stays_inside_the_rail():
    for degrees in range(4, 40, 5):
        velocity = cmath.rect(800, math.radians(degrees))
        (disc,) = shoot([], 0, 330, velocity.real, velocity.imag, radius=24.9).rest
        assert BOARD.surface_radius + 24.9 - 1e-6 <= disc.r <= BOARD.rail_radius - 24.9 + 1e-6


def test_a_disc_that_meets_the_rail_before_its_centre_passes_the_edge_comes_back():
    board = ODD_BOARDS["narrow gutter"]
    turns_at = board.rail_radius - 30
    motion = shoot([], 0, 200, 0, speed_to_arrive(900, turns_at - 200), board=board, radius=30)
    assert pairs(motion) == [(SHOT, "rail")]
    assert motion.left_at == {}
    assert motion.rest[0].y == pytest.approx(turns_at - slide_length(0.4 * 900), abs=1)

"""The hole, hangers, leaners and discs on top of others."""

import cmath
import math

import pytest

from crokinole.board import BOARD, HEAVIEST_HANGER
from crokinole.discs import Disc, Pose
from crokinole.motion import Physics
from crokinole.physics import unsteady
from physics.shots import (
    FLAT,
    RADIUS,
    SHOT,
    STANDARD,
    at_the_hole,
    lying,
    pairs,
    shoot,
    speed_to_arrive,
    velocity_after,
)

SUNK = Disc(0, 1, "hole", 0.0, 0.0)
UPRIGHT = (1.0, 0.0, 0.0, 0.0)
STACK = [*lying((170, 0)), Disc(1, 1, "board", 172.0, 1.0, Pose(3 * FLAT, UPRIGHT))]


@pytest.fixture(scope="module", params=["on the lip", "on a disc in the hole"])
def leaning(request):
    """A position that a shot left, whose last disc is a leaner."""
    if request.param == "on the lip":
        shots = (at_the_hole(speed, aside) for aside in (6, 5, 7, 4) for speed in range(450, 600, 2))
    else:
        shots = (at_the_hole(speed, aside, [SUNK]) for aside in (0, 4, 8) for speed in range(300, 900, 20))
    *others, disc = next(motion.rest for motion in shots if motion.rest[-1].pose)
    return [*others, Disc(1, 1, "board", disc.x, disc.y, disc.pose)]


@pytest.mark.parametrize("seat", range(4))
@pytest.mark.parametrize("speed", range(150, 451, 25))
def test_a_centred_disc_at_the_right_pace_is_a_twenty(speed, seat, board):
    end = at_the_hole(speed, seat=seat, board=board).rest[-1]
    assert (end.place, end.pose) == ("hole", None)
    assert end.r <= board.hole_radius - board.disc_radius + 1e-9


@pytest.mark.parametrize("seat", range(4))
@pytest.mark.parametrize("speed", [1500, 2500, 4000])
def test_a_fast_disc_hops_out(speed, seat):
    motion = at_the_hole(speed, seat=seat, trace=True)
    assert motion.rest[-1].place != "hole"
    assert motion.nearest[SHOT] < 0.1
    assert max(frame[3] for frame in motion.tracks[SHOT]) > FLAT + 0.5
    assert motion.left_at.get(SHOT, math.inf) > 600 / speed_to_arrive(speed, 290)  # a hop does not kill it


@pytest.mark.parametrize("physics", [Physics(friction=0.05), Physics(friction=0.4)])
def test_twenties_drop_on_fast_and_slow_boards(physics, board):
    assert at_the_hole(400, physics=physics, board=board).rest[-1].place == "hole"


@pytest.mark.parametrize("spin", [-200, 60])
def test_a_spinning_disc_drops_too(spin):
    assert shoot([], 0, -20, 0, 250, spin).rest[-1].place == "hole"


@pytest.mark.parametrize(("speed", "aside"), [(300, 3), (300, 7), (600, 10), (900, 11), (500, 15)])
def test_the_four_seats_behave_alike(speed, aside, board):
    ends = [at_the_hole(speed, aside, seat=seat, board=board).rest[-1] for seat in range(4)]
    assert len({end.place for end in ends}) == 1
    seen = [complex(end.x, end.y) / 1j**seat for seat, end in enumerate(ends)]
    assert max(abs(place - seen[0]) for place in seen) < 1e-6


def test_the_lip_turns_a_disc_that_it_does_not_hold():
    """It dips towards the hole, and the far lip pushes it back towards the centre line."""
    for side in (-1, 1):
        end = at_the_hole(700, 10 * side).rest[-1]
        assert end.place == "board"
        assert end.x * side < 9


@pytest.mark.parametrize("degrees", range(0, 360, 25))
def test_the_heaviest_hanger_stays_up_and_can_be_knocked_in_or_away(degrees):
    out = cmath.rect(1, math.radians(degrees))
    hanger = lying((HEAVIEST_HANGER * out.real, HEAVIEST_HANGER * out.imag))
    assert unsteady(hanger, STANDARD) == []
    assert shoot(hanger, 200, -200, 0, 500).rest[0] is hanger[0]
    for heading, place in ((-out, "hole"), (out * 1j, "board")):
        start, velocity = HEAVIEST_HANGER * out - heading * 40, heading * speed_to_arrive(300, 8)
        motion = shoot(hanger, start.real, start.imag, velocity.real, velocity.imag)
        assert pairs(motion)[0] == (SHOT, 0)
        assert motion.rest[0].place == place
        assert place == "hole" or motion.rest[0].r > 30


def test_a_hanger_does_not_stir_when_a_disc_tumbles_past():
    hanger = lying((22, -6))
    motion = at_the_hole(1000, -10.2, hanger)
    assert motion.nearest[SHOT] < 11
    assert (SHOT, 0) not in pairs(motion)
    assert motion.rest[0] is hanger[0]


@pytest.mark.parametrize("aside", [0, 8, 16])
@pytest.mark.parametrize("speed", [100, 400, 900])
def test_a_second_disc_cannot_share_the_hole(speed, aside):
    motion = at_the_hole(speed, aside, [SUNK])
    assert pairs(motion)[0] == (SHOT, 0)
    assert [disc.place for disc in motion.rest].count("hole") == 1
    assert motion.rest[0].place == "hole"


@pytest.mark.parametrize("speed", [1000, 6000])
def test_a_disc_skimming_the_hole_strikes_a_hanger_like_any_other(speed):
    motion = shoot(lying((0, 25)), 0, -14, 0, speed, trace=True)
    assert pairs(motion)[0] == (SHOT, 0)
    struck = motion.contacts[0]
    assert struck.speed == pytest.approx(speed / 1000, rel=0.02)
    passed_on = velocity_after(motion, 0, struck.t + 0.003).imag / (struck.speed * 1000)
    assert passed_on == pytest.approx((1 + STANDARD.disc_restitution) / 2, abs=0.01)


def test_a_disc_in_the_hole_is_a_ramp_for_a_fast_one():
    motion = at_the_hole(2000, 0, [SUNK], trace=True)
    assert max(frame[3] for frame in motion.tracks[SHOT]) > FLAT + BOARD.disc_height - BOARD.hole_depth


def test_a_leaner_stays_until_it_is_struck(leaning):
    leaner = leaning[-1]
    assert unsteady(leaning, STANDARD) == []
    clear = max(disc.x for disc in leaning) + 2 * RADIUS + 0.15
    assert shoot(leaning, clear, -60, 0, 500).rest[:-1] == tuple(leaning)
    out = complex(leaner.x, leaner.y) / leaner.r
    for degrees in (-40, 0, 40):
        heading = -out * cmath.rect(1, math.radians(degrees))
        start, velocity = complex(leaner.x, leaner.y) - 40 * heading, 900 * heading
        motion = shoot(leaning, start.real, start.imag, velocity.real, velocity.imag)
        assert (SHOT, 1) in pairs(motion)
        assert math.hypot(motion.rest[-2].x - leaner.x, motion.rest[-2].y - leaner.y) > 1
        assert unsteady(motion.rest, STANDARD) == []


def test_a_disc_on_top_falls_when_the_one_under_it_is_knocked_out():
    assert unsteady(STACK, STANDARD) == []
    motion = shoot(STACK, 170, -100, 0, 1000)
    assert pairs(motion)[:2] == [(SHOT, 0), (0, 1)]
    assert motion.rest[0].y > 100
    assert motion.rest[1].pose is None or motion.rest[1].pose.z < 3 * FLAT - 1


def test_a_stack_is_left_alone_by_a_disc_that_passes_close():
    motion = shoot(STACK, 170 - 2 * RADIUS - 0.05, -100, 0, 700)
    assert motion.contacts == ()
    assert motion.rest[:2] == tuple(STACK)


@pytest.mark.parametrize(
    ("disc", "falls"),
    [
        (Disc(5, 0, "board", 0.0, 0.0), True),
        (Disc(5, 0, "board", 7.0, 8.0), True),
        (Disc(5, 0, "board", 0.0, 329.0), False),
        (Disc(5, 0, "board", 0.0, 331.0), True),
        (Disc(5, 0, "board", math.nan, 0.0), True),
        (Disc(5, 0, "board", 200.0, 0.0, Pose(20.0, UPRIGHT)), True),
        (Disc(5, 0, "board", 200.0, 0.0, Pose(9.0, (0.985, 0.174, 0.0, 0.0))), True),
        (Disc(5, 0, "board", 200.0, 0.0, Pose(FLAT, (0.0, 0.0, 0.0, 0.0))), True),
        (Disc(5, 0, "hole", 0.0, 0.0), False),
        (Disc(5, 0, "gutter", 0.0, 355.0), False),
        (Disc(5, 0, "hand"), False),
    ],
)
def test_unsteady_names_the_discs_that_would_not_stay(disc, falls):
    assert unsteady([*lying((-200, 0)), disc], STANDARD) == [5] * falls

"""The search's quick simulator, against the real one."""

import cmath
import math
import random
import statistics

import pytest

from crokinole.discs import Disc
from crokinole.motion import Launch
from crokinole.physics import estimate, simulate
from crokinole.physics.impact import FIXED, BulletImpactSolver, FormulaImpactSolver
from crokinole.physics.slide import FittedSlide, Slide
from physics.shots import SHOT, STANDARD, lying, scatter, speed_to_arrive, wild_shot


def both(discs, *flick):
    return [play([*discs, Disc(SHOT, 0)], Launch(SHOT, *flick), STANDARD) for play in (simulate, estimate)]


@pytest.mark.parametrize("spin", [0, -150, 60])
@pytest.mark.parametrize("vx", range(400, 561, 20))
def test_away_from_the_hole_every_disc_ends_within_6_mm_of_its_real_place(vx, spin):
    discs = lying((150, 0), (200, 90))
    real, quick = both(discs, 0, -304.8, vx, 960, spin)
    assert real.contacts
    assert [(it.a, it.b) for it in quick.contacts] == [(it.a, it.b) for it in real.contacts]
    for one, other in zip(real.rest, quick.rest, strict=True):
        assert one.place == other.place
        assert math.dist((one.x, one.y), (other.x, other.y)) < 6


@pytest.mark.parametrize("mass_ratio", [1 / 16, 0.5, 1, 3, 16, FIXED])
@pytest.mark.parametrize("slip", [-3000, -40, 0, 90, 5000])
def test_its_impacts_are_those_that_bullet_gives(slip, mass_ratio):
    asked = (800, slip, 0.8, 0.09, mass_ratio)
    assert FormulaImpactSolver().resolve(*asked) == pytest.approx(
        BulletImpactSolver().resolve(*asked), abs=0.01
    )


def test_over_the_hole_they_agree_on_nearly_every_shot_from_any_side():
    rng, agreed, apart = random.Random(0), [], []
    for _ in range(120):
        turn = 1j ** (rng.randrange(8) / 2)
        place = complex(rng.uniform(-13, 13), -304.8) * turn
        velocity = complex(0, speed_to_arrive(rng.uniform(100, 900), 290)) * turn
        real, quick = (it.rest[0] for it in both([], place.real, place.imag, velocity.real, velocity.imag))
        agreed.append(real.place == quick.place)
        if real.place == quick.place == "board":
            apart.append(math.dist((real.x, real.y), (quick.x, quick.y)))
    assert statistics.fmean(agreed) > 0.93
    assert statistics.median(apart) < 8


@pytest.mark.parametrize("hanger", [(0, 16), (20, 10)])
def test_a_disc_in_the_way_of_a_crossing_is_really_struck(hanger):
    real, quick = both(lying(hanger), 0, -304.8, 0, speed_to_arrive(400, 290))
    assert (quick.contacts[0].a, quick.contacts[0].b) == (SHOT, 0)
    assert quick.contacts[0] == real.contacts[0]


def test_on_crowded_boards_it_repeats_and_leaves_no_discs_inside_each_other():
    rng = random.Random(1)
    for _ in range(40):
        discs = [*scatter(rng, 8), Disc(SHOT, 0)]
        launch = Launch(SHOT, *wild_shot(rng, discs[:-1], fastest=2500))
        motion = estimate(discs, launch, STANDARD)
        assert estimate(discs, launch, STANDARD) == motion
        flat = [(it.x, it.y) for it in motion.rest if it.place == "board" and not it.pose]
        assert all(math.dist(a, b) > 31 for a in flat for b in flat if a is not b)


def test_they_agree_on_nearly_every_shot_at_a_disc_beside_the_hole():
    rng, agreed = random.Random(0), []
    for _ in range(100):
        hanger = cmath.rect(rng.uniform(15, 28), rng.uniform(0, math.pi))
        start = hanger.real + rng.gauss(0, 8)
        real, quick = both(lying((hanger.real, hanger.imag)), start, -304.8, 0, rng.uniform(1100, 2000))
        agreed.append([it.place for it in real.rest] == [it.place for it in quick.rest])
    assert statistics.fmean(agreed) > 0.9


@pytest.mark.parametrize(("arriving", "place"), [(15, "board"), (30, "board"), (70, "hole")])
def test_a_disc_that_creeps_onto_the_lip_hangs_or_drops_as_it_really_does(arriving, place):
    real, quick = (it.rest[0] for it in both([], 0, -304.8, 0, speed_to_arrive(arriving, 304.8 - 13)))
    assert real.place == quick.place == place
    assert place == "hole" or quick.r == pytest.approx(real.r, abs=0.2)


@pytest.mark.parametrize("share", [0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 0.999, 1])
@pytest.mark.parametrize("turning", [-1, 1])
def test_its_slides_keep_within_a_millimetre_of_the_real_ones(share, turning):
    start = (0.5, 10, 20, 0, 700 * share, turning * 700 * (1 - share) / 16, 1177, 16)
    real, quick = Slide(*start), FittedSlide(*start)
    assert (quick.end, quick.length) == pytest.approx((real.end, real.length), rel=0.005)
    assert quick.angle == pytest.approx(real.angle, rel=0.005, abs=0.01)
    for tenths in range(5, 12):
        assert math.dist(quick.state_at(tenths / 10)[:2], real.state_at(tenths / 10)[:2]) < 1

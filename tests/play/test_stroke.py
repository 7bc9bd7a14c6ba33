"""The needle, and what the moment of letting go does to a shot."""

from statistics import NormalDist, fmean

import pytest

from crokinole.board import BOARD
from crokinole.discs import Disc
from crokinole.limits import Limit, Limits
from crokinole.motion import Physics
from crokinole.physics import simulate
from crokinole.physics.geometry import twenty_speed
from crokinole.play.stroke import DRAW_SECONDS, SWING_SECONDS, apply_stroke, green_half_width, needle_position
from crokinole.shots import Shot, shot_launch

OPEN_TWENTY = Shot(speed=twenty_speed(Physics(), BOARD.outer_line))
MIDDLE = DRAW_SECONDS + SWING_SECONDS / 2
MOMENTS = [DRAW_SECONDS + k * SWING_SECONDS / 200 for k in range(400)]


def played(seconds, hand="real", shot=OPEN_TWENTY, limits=None, doubt=0.0):
    return apply_stroke(shot, hand, seconds, limits or Limits(), doubt)


def drops(shot):
    return simulate([Disc(0, 0)], shot_launch("south", 0, shot, BOARD), Physics()).rest[0].place == "hole"


@pytest.mark.parametrize("hand", ["easy", "real"])
@pytest.mark.parametrize("crossing", range(4))
def test_every_crossing_of_the_middle_is_perfect(hand, crossing):
    assert needle_position(MIDDLE + crossing * SWING_SECONDS) == pytest.approx(0, abs=1e-9)
    for shot in (OPEN_TWENTY, Shot(along=20, aim=-13, speed=6, spin=40)):
        assert played(MIDDLE + crossing * SWING_SECONDS, hand, shot) == shot


def test_an_exact_hand_needs_no_timing():
    assert {played(it, "exact") for it in MOMENTS} == {OPEN_TWENTY}


@pytest.mark.parametrize("speed", [0.3, 0.9, 2, 6])
def test_the_shot_goes_to_the_needles_side_the_wider_the_farther_and_is_never_more_than_a_near_miss(speed):
    shots = [(needle_position(it), played(it, shot=Shot(speed=speed))) for it in MOMENTS]
    aims = [shot.aim for _, shot in sorted(shots, key=lambda it: round(it[0], 9))]
    assert aims == pytest.approx(sorted(aims))
    assert all(side * shot.aim >= 0 for side, shot in shots)
    assert 3 < max(aims) <= 5
    assert all(0.75 * speed <= shot.speed <= min(1.25 * speed, 6) for _, shot in shots)


def test_a_hard_shot_has_a_narrower_green_and_goes_wider_and_an_easy_hand_the_opposite():
    assert (
        green_half_width("real", 3)
        < 0.6 * green_half_width("real", 0.9)
        < 0.3 * green_half_width("easy", 0.9)
    )
    soft, hard = (played(MIDDLE + 0.02, shot=Shot(speed=speed)).aim for speed in (0.9, 3))
    assert played(MIDDLE + 0.02, "easy").aim < soft < hard / 2


@pytest.mark.parametrize(("error", "least", "most"), [(0.015, 0.85, 1), (0.035, 0.5, 0.6), (0.07, 0.25, 0.4)])
def test_open_twenties_by_the_error_in_timing(error, least, most):
    moments = [MIDDLE + NormalDist(0, error).inv_cdf((k + 0.5) / 100) for k in range(100)]
    assert least <= fmean(drops(played(it)) for it in moments) <= most


def test_letting_go_blind_seldom_sinks_one():
    assert fmean(drops(played(it)) for it in MOMENTS[::3]) <= 0.3


def test_a_slow_frame_rate_does_not_rule_out_a_perfect_stroke_nor_give_one_away():
    assert played(MIDDLE + 1 / 60, doubt=1 / 60) == OPEN_TWENTY != played(MIDDLE + 1 / 60)
    assert played(MIDDLE + 0.05, doubt=0.1) != OPEN_TWENTY


def test_a_stroke_never_strays_into_an_aim_that_the_rules_refuse():
    limits = Limits((Limit(allowed=(-1, 2)),))
    assert {it: limits.refusal(played(it, limits=limits)) for it in MOMENTS} == dict.fromkeys(MOMENTS, "")

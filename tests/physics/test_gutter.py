"""The edge, the gutter and the rail."""

import itertools
import math
import random

import pytest
from msgspec.structs import replace

from crokinole.board import BOARD
from crokinole.discs import Disc
from crokinole.physics import simulate
from physics.awkward import faults_of, shots_on
from physics.shots import DIAMETER, GRAVITY, SHOT, STANDARD, lying, pairs, shoot, speed_to_arrive

RUN = 80.2  # to the edge: from 250 on the standard board
HOME_BUILT = [replace(BOARD, gutter_depth=depth) for depth in (6.0, 6.35)]


def off_the_edge(speed, discs=(), board=BOARD, **more):
    return shoot(discs, 0, board.surface_radius - RUN, 0, speed_to_arrive(speed, RUN), **more, board=board)


def test_a_disc_stays_up_while_its_centre_is_on_the_surface(board):
    for short, place in ((0.1, "board"), (-0.1, "gutter")):
        motion = shoot([], 0, board.surface_radius - RUN, 0, speed_to_arrive(0, RUN - short), board=board)
        assert motion.rest[-1].place == place
        assert (SHOT in motion.left_at) == (place == "gutter")


@pytest.mark.parametrize("speed", [20, 200, 600, 1200, 2500])
def test_a_disc_is_dead_from_the_edge_and_soon_lies_in_the_gutter(speed, board):
    motion = off_the_edge(speed, trace=True, board=board)
    left = (speed_to_arrive(speed, RUN) - speed) / (STANDARD.friction * GRAVITY)
    end = motion.rest[-1]
    assert motion.left_at == {SHOT: pytest.approx(left)}
    assert (end.place, end.pose) == ("gutter", None)
    assert (
        board.surface_radius + board.disc_radius - 1e-6
        <= end.r
        <= board.rail_radius - board.disc_radius + 1e-6
    )
    assert motion.seconds < left + 0.4
    assert motion.tracks[SHOT][-1][1:4] == pytest.approx(
        (end.x, end.y, board.disc_height / 2 - board.gutter_depth)
    )
    assert "gutter" in [knock.on for knock in motion.knocks]


@pytest.mark.parametrize("speed", [1000, 2500, 5500])
def test_a_fast_disc_flies_the_gutter_and_strikes_the_rail(speed, board):
    motion = off_the_edge(speed, board=board)
    contact = motion.contacts[0]
    assert (contact.a, contact.b) == (SHOT, "rail")
    assert contact.speed == pytest.approx(speed / 1000, rel=0.02)
    assert contact.t - motion.left_at[SHOT] == pytest.approx(
        (board.gutter_width - board.disc_radius) / speed, rel=0.05
    )


def test_a_slow_disc_does_not_reach_the_rail(board):
    assert off_the_edge(100, board=board).contacts == ()


def test_only_hard_shots_come_back_and_they_stay_dead():
    assert all(off_the_edge(speed).rest[-1].place == "gutter" for speed in range(100, 3000, 100))
    back = [
        motion
        for speed in range(4000, 6000, 100)
        if (motion := off_the_edge(speed)).rest[-1].place == "board"
    ]
    assert back
    for motion in back:
        assert SHOT in motion.left_at
        assert motion.nearest[SHOT] == pytest.approx(250)


def test_a_disc_that_comes_back_moves_what_it_strikes():
    behind = lying((0, 250 - DIAMETER - 5))
    shots = [off_the_edge(speed, behind) for speed in range(4000, 6000, 50)]
    struck = [motion for motion in shots if (SHOT, 0) in pairs(motion)]
    assert struck
    for motion in struck:
        assert pairs(motion)[0] == (SHOT, "rail")
        assert motion.rest[0] != behind[0]


def test_discs_in_the_gutter_do_not_lie_in_each_other(board):
    rng, gutter = random.Random(1), []
    for number in range(8):
        end = off_the_edge(rng.uniform(100, 2000), gutter, board=board).rest[-1]
        gutter.append(Disc(number, 0, end.place, end.x, end.y))
    assert all(
        math.hypot(a.x - b.x, a.y - b.y) >= 2 * board.disc_radius
        for a, b in itertools.combinations(gutter, 2)
    )


@pytest.mark.parametrize("shallow", HOME_BUILT, ids=["6 mm", "a quarter of an inch"])
@pytest.mark.parametrize("speed", [20, 200, 600, 1200, 2500])
def test_a_shallow_gutter_holds_a_disc_that_stands_above_the_surface(speed, shallow):
    motion = off_the_edge(speed, trace=True, board=shallow)
    end, lying_at = motion.rest[-1], 9.525 / 2 - shallow.gutter_depth
    assert end.place == "gutter"
    assert 330.2 + 15.875 - 1e-6 <= end.r <= 381 - 15.875 + 1e-6
    heights = [frame[3] for frame in motion.tracks[SHOT]]
    assert (heights[-1], min(heights)) == pytest.approx((lying_at, lying_at))


def test_a_disc_falls_freely_into_a_shallow_gutter():
    motion = off_the_edge(1200, trace=True, board=HOME_BUILT[0])
    landed = next(frame[0] for frame in motion.tracks[SHOT] if frame[3] < 9.525 / 2 - 6 + 1e-6)
    # Frames are 3 ms apart.
    assert landed - motion.left_at[SHOT] == pytest.approx(math.sqrt(2 * 6 / GRAVITY), abs=0.003)


@pytest.mark.slow
def test_awkward_shots_end_in_sound_positions_beside_a_shallow_gutter():
    ends = [(seed, case, motion) for seed in range(20) for case, motion, _ in shots_on(seed, HOME_BUILT)]
    assert len(ends) > 100
    assert [(seed, fault) for seed, case, motion in ends for fault in faults_of(motion, *case[2:])] == []


@pytest.mark.parametrize("board", [BOARD, HOME_BUILT[0]], ids=["standard", "6 mm"])
def test_no_part_of_a_tumbling_disc_is_shown_below_the_gutters_floor(board):
    steep = 0
    for seed in (44, 95, 104, 143, 249, 251):
        for case, _, _ in shots_on(seed, [board]):
            motion = simulate(*case[:3], board=board, trace=True)
            for _, x, y, z, _, qx, qy, _ in itertools.chain(*motion.tracks.values()):
                if math.hypot(x, y) > 330.2:
                    tilt, edge = math.acos(min(abs(1 - 2 * (qx * qx + qy * qy)), 1)), board.disc_edge
                    rim = z - (15.875 - edge) * math.sin(tilt) - (9.525 / 2 - edge) * math.cos(tilt) - edge
                    assert rim > -board.gutter_depth - 0.01, seed
                    steep += tilt > math.radians(45)
    assert steep

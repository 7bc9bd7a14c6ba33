"""The edge, the gutter and the rail."""

import itertools
import math
import random

import pytest

from crokinole.board import BOARD
from crokinole.discs import Disc
from physics.shots import DIAMETER, GRAVITY, SHOT, STANDARD, lying, pairs, shoot, speed_to_arrive

RUN = 80.2  # to the edge: from 250 on the standard board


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

"""Posts that a game adds, and which post a contact names."""

import cmath
import math

import pytest

from crokinole.board import BOARD
from crokinole.discs import Disc
from crokinole.motion import Launch
from crokinole.physics import estimate, simulate
from physics.awkward import faults_of
from physics.shots import AT_POST, SHOT, STANDARD, at_the_hole, pairs, shoot, slide_length, speed_to_arrive

EXTRA = ((150.0, 170.0), (-200.0, 20.0), (30.0, -180.0))


@pytest.mark.parametrize("play", [simulate, estimate])
def test_a_contact_names_the_post_from_any_side_and_the_disc_comes_back_alike(play, board):
    for index, post in enumerate((*board.posts, *EXTRA)):
        out, touching = complex(*post) / math.hypot(*post), board.disc_radius + board.post_radius
        start, velocity = complex(*post) - out * (touching + 1), out * speed_to_arrive(300, 1)
        launch = Launch(0, start.real, start.imag, velocity.real, velocity.imag)
        motion = play([Disc(0, 0)], launch, STANDARD, board=board, posts=EXTRA)
        assert [(it.b, it.post) for it in motion.contacts] == [("post", index)]
        way_back = slide_length(300 * STANDARD.post_restitution)
        assert math.dist(post, (motion.rest[0].x, motion.rest[0].y)) == pytest.approx(
            touching + way_back, abs=0.01
        )


def test_other_contacts_name_no_post():
    motion = shoot([Disc(0, 1, "board", 0, 250)], 0, 200, 0, 2000, posts=EXTRA)
    assert {(it.b, it.post) for it in motion.contacts} == {(0, None), ("rail", None)}


def test_a_post_that_is_missed_changes_nothing():
    assert at_the_hole(1500, aside=6, posts=EXTRA[:2]) == at_the_hole(1500, aside=6)


@pytest.mark.parametrize("play", [simulate, estimate])
@pytest.mark.parametrize("speed", [1500, 4000])
@pytest.mark.parametrize("seat", range(4))
def test_a_post_just_behind_the_hole_stops_a_disc_that_skims_it(seat, speed, play):
    post, start, velocity = (it * 1j**seat for it in (28j, -300j, 1j * speed_to_arrive(speed, 290)))
    launch = Launch(0, start.real, start.imag, velocity.real, velocity.imag)
    motion = play([Disc(0, 0)], launch, STANDARD, posts=[(post.real, post.imag)])
    assert (motion.contacts[0].b, motion.contacts[0].post) == ("post", 8)
    assert (complex(motion.rest[0].x, motion.rest[0].y) / 1j**seat).imag < 28 - AT_POST + 1


def test_a_disc_that_is_falling_off_the_edge_clips_a_post_there():
    post = cmath.rect(BOARD.surface_radius - BOARD.post_radius, math.pi / 2 - 0.1)
    motion = shoot([], 0, BOARD.surface_radius - 0.1, 2000, 100, posts=[(post.real, post.imag)])
    assert pairs(motion)[0] == (SHOT, "post")
    assert motion.left_at[SHOT] < motion.contacts[0].t


@pytest.mark.parametrize("narrower", [1e-6, 0.05, 2])
@pytest.mark.parametrize("radius", [9, 30])
def test_a_gate_that_is_too_narrow_stops_a_disc_at_top_speed(radius, narrower):
    half = radius + BOARD.post_radius
    for gap, met in ((half + 1e-6, set()), (half - narrower, {8, 9})):
        posts = [(170 - gap, 0), (170 + gap, 0)]
        motion = shoot([], 170, -100, 0, 6000, posts=posts, radius=radius, mass=4)
        assert {it.post for it in motion.contacts} - {None} == met
        assert not met or motion.rest[0].y < 0
        assert list(faults_of(motion, STANDARD, BOARD, posts)) == []

import math
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crokinole.app.scene import resting_places, sizes
from crokinole.app.scene.layout import bowl_places, dice_places
from crokinole.app.scene.stacking import far_to_near
from crokinole.board import BOARD
from crokinole.discs import Disc, Pose
from crokinole.shots import polar_point

HALF = BOARD.disc_height / 2
FACING = {"south": 0, "north": 1}
SEATINGS = [
    (FACING, 2),
    ({"south": 0}, 2),
    ({"south": 0, "north": 0}, 2),
    ({"south": 0, "west": 1, "north": 2}, 3),
    ({"south": 0, "west": 1, "north": 0, "east": 1}, 2),
    ({"south": 0, "west": 1, "north": 2, "east": 3}, 4),
]


def overlaps(places):
    return [
        (a, b)
        for a, b in combinations((place.pos for place in places.values()), 2)
        if math.dist(a[:2], b[:2]) < 2 * BOARD.disc_radius and abs(a[2] - b[2]) < BOARD.disc_height - 1e-6
    ]


@pytest.mark.parametrize(("seats", "sides"), SEATINGS)
@pytest.mark.parametrize("place", ["hand", "bowl", "gutter"])
def test_48_discs_fit_without_overlap(seats, sides, place):
    discs = [Disc(k, k % sides, place) for k in range(48)]
    places = resting_places(discs, seats)
    assert len(places) == 48
    assert not overlaps(places)
    ground = {"hand": sizes.TABLE_Z, "bowl": sizes.BOWL_FLOOR_Z, "gutter": -BOARD.gutter_depth}[place]
    assert min(it.pos[2] for it in places.values()) == pytest.approx(ground + HALF)
    bowls = bowl_places(discs, seats, BOARD)
    for disc in discs:
        at = places[disc.id].pos[:2]
        if place == "bowl":
            assert math.dist(at, bowls[disc.side]) < sizes.bowl_radius(BOARD) - BOARD.disc_radius
        if place == "hand":
            assert sizes.board_radius(BOARD) < math.hypot(*at) - BOARD.disc_radius < sizes.TABLE_RADIUS - 40
            assert all(
                math.dist(at, bowl) > sizes.bowl_radius(BOARD) + BOARD.disc_radius for bowl in bowls.values()
            )


@settings(max_examples=25, deadline=None)
@given(st.lists(st.tuples(st.floats(0, 400), st.floats(0, 360)), max_size=48))
def test_the_gutter_takes_discs_from_anywhere(spots):
    places = resting_places(
        [Disc(k, 0, "gutter", *polar_point(*spot)) for k, spot in enumerate(spots)], FACING
    )
    assert not overlaps(places)
    for place in places.values():
        r = math.hypot(*place.pos[:2])
        assert BOARD.surface_radius + BOARD.disc_radius <= r <= BOARD.rail_radius - BOARD.disc_radius


def test_a_gutter_with_only_small_gaps_closes_up():
    discs = [Disc(k, 0, "gutter", *polar_point(355, 9 * k)) for k in range(40)] + [
        Disc(40, 1, "gutter", 10, 0)
    ]
    assert not overlaps(resting_places(discs, FACING))


def test_a_disc_in_the_gutter_stays_put_and_unplayed_ones_lie_on_the_far_side():
    places = resting_places(
        [Disc(0, 0, "gutter", 290, 0), Disc(1, 0, "gutter", 355, 0), Disc(2, 1, "gutter")], FACING
    )
    assert places[1].pos[:2] == pytest.approx((355, 0))
    assert math.dist(places[0].pos, places[1].pos) < 34
    assert places[2].pos[1] > 340


def test_discs_in_play_keep_their_place_and_pose():
    pose = Pose(3.0, (0.99, 0.14, 0, 0))
    places = resting_places(
        [Disc(0, 0, "board", 5, 90), Disc(1, 0, "hole", 1, 0), Disc(2, 1, "board", 9, 9, pose)], FACING
    )
    assert places[0].pos == (5, 90, HALF)
    assert places[1].pos == (1, 0, HALF - BOARD.hole_depth)
    assert (places[2].pos, places[2].quat) == ((9, 9, 3.0), pose.quat)


def test_a_hand_does_not_shuffle_as_it_is_shot():
    discs = [Disc(k, k % 2) for k in range(24)]
    before = resting_places(discs, FACING)
    after = resting_places([d.set_down(0, 200) if d.id == 4 else d for d in reversed(discs)], FACING)
    assert {k for k in before if before[k] != after[k]} == {4}


def test_a_personal_disc_lies_by_its_owner():
    places = resting_places([Disc(0, 0, owner="north"), Disc(1, 0)], {"south": 0, "north": 0})
    assert places[0].pos[1] > 0 > places[1].pos[1]


@pytest.mark.parametrize(("seats", "sides"), SEATINGS)
def test_dice_land_clear_of_hands_and_bowls(seats, sides):
    discs = [Disc(k, k % sides) for k in range(24)]
    reach = sizes.DIE_SIZE / math.sqrt(2)
    for bearing in (270, 90):
        for die in dice_places(2, bearing, BOARD):
            assert all(
                math.dist(die, it) > reach + sizes.bowl_radius(BOARD)
                for it in bowl_places(discs, seats, BOARD).values()
            )
            for place in resting_places(discs, seats).values():
                assert math.dist(die, place.pos[:2]) > reach + BOARD.disc_radius


def test_a_disc_on_top_is_drawn_after_the_nearer_one_under_it():
    under, on_top, in_front = (0, 0, HALF), (0, 12, 3 * HALF), (0, -33, HALF)
    pieces = [(at, BOARD.disc_radius) for at in (in_front, on_top, under)]
    assert far_to_near(pieces, (0, -900, 600), BOARD) == [2, 1, 0]

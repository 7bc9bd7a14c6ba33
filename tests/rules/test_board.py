"""The board's sizes, and what a disc at rest is worth."""

import math

import pytest

from crokinole import BOARD, POSTS, Disc, Pose, ShotRules, disc_value
from crokinole.physics import unsteady
from rules.builders import OPEN_TWENTY, THEIRS, singles, speed_for

UPRIGHT = (1.0, 0.0, 0.0, 0.0)
ON_TOP = Pose(1.5 * 9.525, UPRIGHT)
# Real physics left this leaner with its rim in the hole, held up by the flat disc beside it.
LEANER = Disc(0, 0, "board", -11.5516, -3.1363, Pose(4.7608, (0.992413, -0.004261, 0.010438, -0.122434)))
PROP = (1.742, 25.7949)


def test_the_sizes():
    assert (BOARD.surface_radius, BOARD.gutter_depth, BOARD.gutter_width) == (330.2, 12.7, 50.8)
    assert (BOARD.rail_radius, BOARD.rail_height) == (pytest.approx(381), 12.7)
    assert (BOARD.fifteen_line, BOARD.ten_line, BOARD.outer_line) == (101.6, 203.2, 304.8)
    assert (BOARD.line_width, BOARD.hole_radius, BOARD.hole_depth) == (1.6, 17.4625, 6.35)
    assert (BOARD.post_radius, BOARD.post_height) == (4.76, 19)
    assert (BOARD.disc_radius, BOARD.disc_height, BOARD.disc_edge) == (15.875, 9.525, 3)


def test_eight_posts_stand_on_the_15_line_between_the_lanes():
    assert [math.hypot(*post) for post in POSTS] == pytest.approx([101.6] * 8)
    angles = [math.degrees(math.atan2(y, x)) % 360 for x, y in POSTS]
    assert angles == pytest.approx([22.5 + 45 * k for k in range(8)])


@pytest.mark.parametrize(
    ("line_call", "edge", "inside", "touching"),
    [
        ("outline", 84.925, 15, 10),
        ("outline", 186.525, 10, 5),
        ("outline", 288.125, 5, 0),
        ("base", 87.925, 15, 10),
        ("base", 189.525, 10, 5),
        ("base", 291.125, 5, 0),
    ],
)
@pytest.mark.parametrize("angle", [0, 0.3, 2, 4.4])
def test_a_disc_that_touches_a_line_scores_the_lower_ring(line_call, edge, inside, touching, angle):
    def value(r):
        disc = Disc(0, 0, "board", r * math.cos(angle), r * math.sin(angle))
        return disc_value(disc, ShotRules(line_call=line_call))

    assert [value(edge - 0.001), value(edge), value(edge + 30)] == [inside, touching, touching]


def test_only_the_hole_and_the_bowl_are_worth_20():
    places = ["hand", "gutter", "hole", "bowl"]
    assert [disc_value(Disc(0, 0, place), ShotRules()) for place in places] == [0, 0, 20, 20]


@pytest.mark.parametrize("disc", [LEANER, Disc(0, 0, "board", 0.0, 14.0)])
def test_leaners_and_hangers_are_15s_and_stay_where_they_are(disc):
    game = singles()
    assert game.shoot(disc).valid
    assert game.state.discs[0] == disc
    assert game.tally() == (15, 0)


def test_a_20_goes_to_the_bowl_only_when_the_shot_has_ended():
    game = singles()
    entry = game.flick(speed=OPEN_TWENTY)
    assert entry.outcome.motion.rest[0].place == "hole"
    assert game.places(0) == ["bowl"]
    assert game.tally() == (20, 0)


@pytest.mark.parametrize(
    ("line_call", "r", "place"),
    [
        ("outline", 288.0, "board"),
        ("outline", 288.125, "gutter"),
        ("outline", 325.0, "gutter"),
        ("base", 291.0, "board"),
        ("base", 291.125, "gutter"),
    ],
)
def test_a_disc_on_or_past_the_outer_line_goes_to_the_gutter(line_call, r, place):
    game = singles({THEIRS: 250.0}, f"line_call={line_call}")
    assert game.shoot((r, 0.0), {THEIRS: r}, hits=[(0, THEIRS)]).valid
    assert game.places(0, THEIRS) == [place, place]


def test_a_disc_on_a_line_is_not_moved():
    game = singles({THEIRS: 150.0})
    game.shoot((101.6, 0.0), {THEIRS: (0.0, 203.2)}, hits=[(0, THEIRS)])
    assert [(disc.x, disc.y) for disc in game.state.discs_at("board")] == [(101.6, 0), (0, 203.2)]
    assert game.tally() == (10, 5)


def test_an_opposing_disc_knocked_into_the_hole_scores_for_its_owner():
    game = singles({THEIRS: (0.0, -40.0)})
    assert game.flick(speed=speed_for(304.8 - 40 - 31.75, 0.42)).ruling.valid
    assert game.places(THEIRS) == ["bowl"]
    assert game.tally() == (15, 20)


def test_a_disc_on_top_of_another_scores_by_its_own_centre():
    game = singles({THEIRS: (80.0, 0.0)})
    game.shoot(Disc(0, 0, "board", 86.0, 0.0, ON_TOP), hits=[(0, THEIRS)])
    assert game.state.discs[0].pose == ON_TOP
    assert game.tally() == (10, 15)


@pytest.mark.parametrize("x", [0.0, 5.0, 13.9, 20.0])
def test_a_disc_that_lay_on_a_20_is_laid_flat_and_is_no_20(x):
    game = singles({THEIRS: 30.0})
    game.shoot(Disc(0, 0, "board", x, 0.0, Pose(7.94, UPRIGHT)), {THEIRS: "hole"}, hits=[(0, THEIRS)])
    disc = game.state.discs[0]
    assert (disc.pose, disc.r) == (None, pytest.approx(max(x, 14)))
    assert game.tally() == (15, 20)
    assert unsteady(game.state.discs, game.game.record.preset.physics) == []


def test_a_heap_on_a_fouled_disc_is_laid_flat_with_its_values():
    second, third = Pose(1.5 * 9.525, UPRIGHT), Pose(2.5 * 9.525, UPRIGHT)
    game = singles({1: Disc(0, 0, "board", 190.0, 0.0, third), 2: Disc(0, 0, "board", 180.0, 0.0, second)})
    assert not game.shoot((155.0, 0.0)).valid
    assert [(disc.r, disc.pose) for disc in game.state.discs[1:3]] == [
        (pytest.approx(190), None),
        (pytest.approx(180), None),
    ]
    assert game.tally() == (15, 0)


def test_a_leaner_that_was_propped_against_a_lifted_disc_is_laid_flat():
    game = singles({1: LEANER, 2: PROP, THEIRS: (200.0, 0.0)})
    physics = game.game.record.preset.physics
    assert unsteady(game.state.discs, physics) == []
    assert not game.shoot((0.0, 200.0), hits=[(0, 2)]).valid
    assert game.places(1, 2) == ["board", "gutter"]
    assert unsteady(game.state.discs, physics) == []
    assert game.tally() == (15, 5)


def test_a_leaner_whose_prop_was_itself_propped_is_laid_flat():
    leaner = Disc(0, 0, "board", 1.5123, -5.2494, Pose(2.6242, (0.974911, -0.154366, -0.071262, -0.143669)))
    game = singles({1: leaner, 2: (-4.5744, 24.9344), 3: (-2.4272, 56.6118), 4: (-32.111, -3.3256)})
    physics = game.game.record.preset.physics
    game.put({THEIRS: (200.0, 0.0)}).shoot((0.0, 200.0), hits=[(0, 3)])
    assert game.places(1, 2, 3, 4) == ["board", "board", "gutter", "board"]
    assert game.state.discs[1].pose is None
    assert unsteady(game.state.discs, physics) == []
    assert game.tally() == (45, 5)


def test_a_leaner_that_touched_no_lifted_disc_is_left_alone():
    game = singles({1: LEANER, 2: PROP, THEIRS: (200.0, 0.0)})
    game.shoot((0.0, -60.0))
    assert game.state.discs[1].pose == LEANER.pose

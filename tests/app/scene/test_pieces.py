"""Discs of their own size and mass, neutral discs and extra posts: where they lie and how they look."""

import math
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from app.scene.test_layout import SEATINGS
from app.scene.test_picture import HALF, PLAIN, SEATS, close_above, develop, hue
from crokinole.app.scene import View, resting_places, sizes
from crokinole.app.scene.layout import bowl_places
from crokinole.app.table.movement import post_foot, post_journeys
from crokinole.board import BOARD
from crokinole.discs import Disc
from crokinole.look import Livery
from crokinole.shots import polar_point

DISCS = st.lists(
    st.tuples(
        st.sampled_from([None, 9, 20, 23, 30]), st.sampled_from(["hand", "bowl", "gutter"]), st.floats(0, 360)
    ),
    max_size=48,
)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.sampled_from(SEATINGS), DISCS)
def test_unequal_discs_lie_apart_and_each_within_its_place(seating, kinds):
    seats, sides = seating
    discs = [
        Disc(k, k % sides, place, *polar_point(200, angle), radius=radius)
        for k, (radius, place, angle) in enumerate(kinds)
    ]
    places, bowls = resting_places(discs, seats), bowl_places(discs, seats, BOARD)
    for one, other in combinations(discs, 2):
        a, b = places[one.id].pos, places[other.id].pos
        if abs(a[2] - b[2]) < BOARD.disc_height / 2:
            assert math.dist(a[:2], b[:2]) >= one.radius_on(BOARD) + other.radius_on(BOARD)
    for disc in discs:
        at, radius = places[disc.id].pos[:2], disc.radius_on(BOARD)
        if disc.place == "bowl":
            assert math.dist(at, bowls[disc.side]) + radius < sizes.bowl_radius(BOARD) - 2 * sizes.BOWL_RIM
        elif disc.place == "gutter":
            assert BOARD.surface_radius < math.hypot(*at) < BOARD.rail_radius - 0.95 * radius
        else:
            assert sizes.board_radius(BOARD) + radius < math.hypot(*at) < sizes.TABLE_RADIUS - radius
            assert all(math.dist(at, bowl) > sizes.bowl_radius(BOARD) + radius for bowl in bowls.values())


@pytest.mark.parametrize(("seats", "sides"), SEATINGS)
def test_neutral_discs_get_no_bowl_and_move_nobody(seats, sides):
    discs = [Disc(k, k % sides) for k in range(8)]
    more = [*discs, Disc(8, 0, "gutter", neutral=True), Disc(9, 0, "board", 50, 50, neutral=True)]
    assert bowl_places(more, seats, BOARD) == bowl_places(discs, seats, BOARD)
    assert resting_places(more, seats).items() > resting_places(discs, seats).items()


def test_a_post_stays_moves_to_the_nearest_new_place_sinks_or_rises():
    stays, near, far, new = (150, 0), (0, 150), (0, -250), (0, 200)
    kept, moved, sunk = post_journeys([far, stays, near], [new, stays], BOARD)
    assert (kept, moved) == (((*stays, 0), (*stays, 0)), ((*near, 0), (*new, 0)))
    assert post_foot(*moved, 0.5)[2] > BOARD.disc_height  # it is lifted over any disc on the way
    heights = [post_foot(*sunk, step / 4)[2] for step in range(5)]
    assert heights == sorted(set(heights), reverse=True)
    assert heights[-1] < -BOARD.post_height
    assert post_journeys([], [far], BOARD) == [sunk[::-1]]


def test_a_disc_is_drawn_at_its_own_radius_and_a_neutral_one_in_its_own_colour(table, output):
    small = Disc(0, 0, "board", 0, -150, radius=10)
    table.dress(replace(PLAIN, neutral=Livery("Frogs", "#20c020")), SEATS, [small])
    table.set_view(close_above(0, -150))
    for disc, colour in ((small, "red"), (replace(small, radius=28, neutral=True), "green")):
        table.restyle(disc)
        seen = develop(table, output)
        assert hue(seen(-disc.radius + 1, -150, HALF)) == colour
        assert hue(seen(-disc.radius - 1.5, -150, HALF)) is None


@pytest.mark.parametrize("colour", ["#c02020", "#262429", "#f1ece0"])
def test_heavy_and_light_discs_differ_in_pattern_without_any_colour(table, output, colour):
    discs = [Disc(k, 0, "board", 36 * k - 36, -150, mass=mass) for k, mass in enumerate((1, 2, 0.5))]
    table.dress(replace(PLAIN, sides=(Livery("Ours", colour),) * 2), SEATS, discs)
    table.set_view(close_above(0, -150))
    seen = develop(table, output)
    spots = [polar_point(r, angle) for r in (9, 10, 11, 12) for angle in range(0, 360, 10)]
    greys = [[sum(seen(disc.x + x, disc.y + y, 2 * HALF)) / 3 for x, y in spots] for disc in discs]
    for one, other in combinations(greys, 2):
        assert sum(abs(a - b) > 0.15 for a, b in zip(one, other, strict=True)) > len(spots) / 5


def test_an_extra_post_has_a_shadow_and_sinks_out_of_sight(table, output):
    table.dress(PLAIN, SEATS, [])
    table.set_view(View((0, -400, 170), (0, -150, 0), 90, 2))
    bare, stem, top, beside = develop(table, output), (0, -154, 5), (0, -154, 14), (7, -153, 0)
    table.place_posts([(0, -150, 0)])
    standing = develop(table, output)
    assert max(*standing(*stem), *standing(*top)) < 0.3
    assert standing(*beside).x < 0.9 * bare(*beside).x
    table.place_posts([(0, -150, -BOARD.post_height - 1)])
    sunk = develop(table, output)
    assert [sunk(*at) for at in (stem, top, beside)] == [bare(*at) for at in (stem, top, beside)]


def test_only_the_extra_posts_take_the_looks_colour(table, output):
    x, y = BOARD.posts[0]
    table.set_view(View((x, y - 300, 170), (x, y, 0), 90, 2))
    for look, colour in ((PLAIN, None), (replace(PLAIN, post_colour="#1c9a3a"), "green")):
        table.dress(look, SEATS, [])
        table.place_posts([(x + 25, y, 0)])
        seen = develop(table, output)
        assert [hue(seen(x + aside, y - 4, 10)) for aside in (0, 25)] == [None, colour]

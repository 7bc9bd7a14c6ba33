"""A theme is drawn where it holds, and on any picture the lines, the hole, discs and guides still show."""

import math
from random import Random

import pytest
from msgspec.structs import replace
from panda3d.core import PNMImage, StringStream

from app.scene.test_picture import HALF, SEATS, close_above, develop, hue
from crokinole.app.scene import Ring, Table, offscreen, seat_view
from crokinole.board import BOARD
from crokinole.discs import Disc
from crokinole.errors import CrokinoleError
from crokinole.look import Lighting, Livery, Look, Stroke
from crokinole.shots import polar_point
from crokinole.themes.theme import Theme


def picture(colour_at, width=64, height=64, channels=3, most=255, kind="png"):
    image, stream = PNMImage(width, height, channels, most), StringStream()
    for x in range(width):
        for y in range(height):
            image.set_xel_a(x, y, *(*colour_at(x, y), 1)[:4])
    image.write(stream, f"picture.{kind}")
    return stream.get_data()


def flat(*colour, **how):
    return picture(lambda x, y: colour, 4, 4, **how)


def rings(x, y):
    """Black just where the lines are, and white between them."""
    r = math.hypot(x - 63.5, y - 63.5) * BOARD.surface_radius / 64
    return (abs(math.remainder(r, BOARD.fifteen_line)) > 14,) * 3


GREEN = Theme("green", "Green", board=flat(0.1, 0.8, 0.1), discs=(flat(0.1, 0.1, 0.9),), rail_wood="#1010c0")
PITCH_DARK = Lighting("#000000", "#000000", "#000000")
HARD = {
    "black": {"board": flat(0, 0, 0)},
    "white": {"board": flat(1, 1, 1)},
    "grey": {"board": flat(0.45, 0.45, 0.45)},
    "red": {"board": flat(0.72, 0.12, 0.11)},
    "halves": {"board": picture(lambda x, y: (x < 32,) * 3)},
    "chequers": {"board": picture(lambda x, y: ((x // 3 + y // 3) % 2,) * 3)},
    "noise": {"board": picture(lambda x, y: [Random(f"{x} {y} {k}").random() for k in range(3)])},
    "rings": {"board": picture(rings, 128, 128)},
    "white at night": {"board": flat(1, 1, 1), "lighting": PITCH_DARK},
    "wood at night": {"lighting": PITCH_DARK},
    "ebony": {"surface_wood": "#000000"},
}


def luminance(colour):
    linear = [part / 12.92 if part < 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    """The contrast ratio of the Web Content Accessibility Guidelines, from 1 to 21."""
    low, high = sorted((luminance(one), luminance(other)))
    return (high + 0.05) / (low + 0.05)


def crossings():
    """Points on every line and round the hole, each with the direction across it. No post hides one."""
    for radius in (BOARD.hole_radius + 1, BOARD.fifteen_line, BOARD.ten_line, BOARD.outer_line):
        for angle in (0, 90, 180, 270) if radius < BOARD.ten_line else range(0, 360, 10):
            if angle % 90 != 45:
                yield polar_point(radius, angle), polar_point(1, angle), radius < 30
    for angle in range(45, 360, 90):
        yield polar_point(255, angle), polar_point(1, angle + 90), False


def faintest_line(table, seen):
    """The least contrast, anywhere, between a line and the surface two or three pixels to either side of it."""
    least = 21
    for (x, y), (dx, dy), is_hole in crossings():
        pixel = 1 / math.dist(table.to_screen((x, y, 0)), table.to_screen((x + dx, y + dy, 0)))
        on_line = [seen(x + dx * k * pixel, y + dy * k * pixel) for k in (-0.6, -0.3, 0, 0.3, 0.6)]
        beside = [seen(x + dx * k * pixel, y + dy * k * pixel) for k in ((2.5,) if is_hole else (-2.5, 2.5))]
        least = min(least, max(min(contrast(ink, side) for side in beside) for ink in on_line))
    return least


def edge_contrast(seen, at, radius, z):
    """The least contrast, all round a piece or a ring, between the surface and the best pixel of its edge."""

    def pixel(r, angle):
        x, y = polar_point(r, angle)
        return seen(at[0] + x, at[1] + y, z)

    return min(
        max(contrast(pixel(radius + k / 2, angle), pixel(radius + 9, angle)) for k in range(-9, 7))
        for angle in range(0, 360, 45)
    )


@pytest.fixture(scope="module")
def full_size():
    try:
        with offscreen((1280, 720)) as buffer:
            yield buffer
    except CrokinoleError as error:
        pytest.skip(str(error))


@pytest.mark.slow
@pytest.mark.parametrize("name", HARD)
def test_lines_discs_and_guides_show_on_any_surface(full_size, name):
    table = Table(full_size, "low")
    table.set_theme(Theme(name, name, **HARD[name]))
    table.dress(Look(), SEATS, [])
    from_seat = faintest_line(table, develop(table, full_size))
    discs = [Disc(side, side, "board", *polar_point(152, 45 + 90 * side)) for side in range(4)]
    marks = [Ring((x, 0), 20, 3, colour, 0.9) for x, colour in ((-152, "#1c1410"), (152, "#f6ecd8"))]
    table.dress(Look(), SEATS, discs)
    table.draw_guides(marks)
    table.set_view(seat_view(270, 90))
    seen = develop(table, full_size)
    from_above = faintest_line(table, seen)
    disc = min(edge_contrast(seen, (it.x, it.y), BOARD.disc_radius, HALF) for it in discs)
    mark = min(edge_contrast(seen, it.at, it.radius, 0) for it in marks)
    table.close()
    print(f"{name}: lines {from_seat:.1f} and {from_above:.1f}, discs {disc:.1f}, guides {mark:.1f}")
    assert min(from_seat, from_above) >= 3  # what those guidelines ask of graphics
    assert min(disc, mark) >= 2


def test_a_theme_holds_at_once_and_only_in_a_game_with_no_look_of_its_own(table, output):
    named = Look(sides=(Livery("Cats", "#c02020", (Stroke(((0, 0),), 1, "#c02020"),)),) * 2)
    painted = Look(board_art=(Stroke(((0, 250),)),))
    rail, disc = (0, -BOARD.rail_radius - 7, BOARD.rail_height), Disc(0, 0, "board", 0, -150)
    table.dress(Look(), SEATS, [disc])
    table.set_theme(GREEN)
    table.set_view(close_above(0, -150))
    seen = develop(table, output)
    assert [hue(seen(x, -150, 2 * HALF)) for x in (0, -12.5, -30)] == ["blue", "red", "green"]
    table.dress(named, SEATS, [disc])
    seen = develop(table, output)
    assert [hue(seen(x, -150, 2 * HALF)) for x in (0, -30)] == ["red", "green"]
    for look in (painted, Look(lighting=Lighting(lamp="#ffffff"))):
        table.dress(look, SEATS, [])
        assert (table.shown_theme, hue(develop(table, output)(-30, -150))) == (None, None)
    table.set_view(close_above(*rail[:2]))
    for board, is_stained in ((BOARD, True), (replace(BOARD, rail_wood="oak"), False)):
        table.dress(Look(), SEATS, [], board)
        assert (hue(develop(table, output)(*rail)) == "blue") == is_stained


def test_the_middle_of_a_picture_lies_north_up_and_its_clear_parts_show_wood(table, output):
    def colours(x, y):
        return (1, 0, 0, 1) if not 16 <= x < 48 else (0, 0, 1, 1) if y < 16 else (0, 1, 0, x < 32)

    table.set_view(seat_view(270, 90))
    wood = develop(table, output)(130, -90)
    table.set_theme(Theme("wide", "Wide", board=picture(colours, 64, 32, 4, 65535)))
    seen = develop(table, output)
    assert [hue(seen(*at)) for at in ((-240, 70), (240, 70), (-130, -90))] == ["blue", "blue", "green"]
    assert list(seen(130, -90)) == pytest.approx(list(wood), abs=0.06)
    table.set_theme(Theme("grey", "Grey", board=flat(0.1, 0.1, 0.1, channels=1, kind="jpg")))
    assert max(develop(table, output)(130, -90)) < 0.25

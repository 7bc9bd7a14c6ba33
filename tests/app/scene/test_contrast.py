"""On any picture the lines, the hole, discs and guides still show. With -s, this prints their contrast."""

import math
from random import Random

import pytest

from app.scene.test_picture import HALF, SEATS, develop
from app.scene.test_theming import flat, picture
from crokinole.app.scene import Ring, Table, offscreen, seat_view
from crokinole.board import BOARD
from crokinole.discs import Disc
from crokinole.errors import CrokinoleError
from crokinole.look import Lighting, Look
from crokinole.shots import polar_point
from crokinole.themes.theme import Theme


def rings(x, y):
    """Black just where the lines are, and white between them."""
    r = math.hypot(x - 63.5, y - 63.5) * BOARD.surface_radius / 64
    return (abs(math.remainder(r, BOARD.fifteen_line)) > 14,) * 3


PITCH_DARK = Lighting("#000000", "#000000", "#000000")
HARD = {
    "black": {"board": flat(0, 0, 0)},
    "white": {"board": flat(1, 1, 1)},
    "grey": {"board": flat(0.45, 0.45, 0.45)},
    "red": {"board": flat(0.72, 0.12, 0.11)},
    "noise": {"board": picture(lambda x, y: [Random(f"{x} {y} {k}").random() for k in range(3)])},
    "rings": {"board": picture(rings, 128, 128)},
    "white at night": {"board": flat(1, 1, 1), "lighting": PITCH_DARK},
    "wood at night": {"lighting": PITCH_DARK},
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
    """The least contrast, anywhere, between a line and the surface 2.5 pixels to either side of it."""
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

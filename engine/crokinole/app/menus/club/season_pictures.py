"""This module draws the places of the season, and the country that its road goes through."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from typing import Final

from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.app.ui.style import mix_colours
from crokinole.club.shapes import arc, block, line, oval, patch, placed, star
from crokinole.look import Drawing

_FLAGS: Final = ("#e0533f", "#f4c552", "#4f9ad6", "#f6ecd8", "#5fb56b")
# Each clump of pines: how far across and down the country its foot is, and its size, as shares.
_CLUMPS: Final = ((0.8, 0.8, 0.1), (0.29, 0.97, 0.15), (0.7, 0.97, 0.16), (0.9, 0.98, 0.25))
_LAMPLIGHT: Final = "#ffd978"


def _sky(top: str, bottom: str, horizon: float, bands: int = 24) -> Drawing:
    """Return a sky that fades from the colour `top` to the colour `bottom` at the `horizon`."""
    height = (100 - horizon) / bands
    return tuple(
        block(
            -100, 99 - (band + 1) * height, 100, 100 - band * height, mix_colours(top, bottom, band / bands)
        )
        for band in range(bands)
    )


def _board(posts: bool = True) -> Drawing:
    """Return a crokinole board seen from a chair, as wide as the drawing."""
    spots = [math.radians(22.5 + 45 * post) for post in range(8 if posts else 0)]
    return (
        oval(0, -11, 100, 40, "#3a1f10"),
        oval(0, 0, 100, 40, "#74421f"),
        oval(0, 0, 92, 35, "#2e190d"),
        oval(0, 2, 82, 31, "#f3d59a"),
        *(line(*arc(0, 2, r, 0.38 * r), width=1.8, colour="#9a6a34") for r in (73, 50, 26)),
        oval(0, 2, 7, 3, "#3a1f10"),
        *(
            line(x, y, x, y + 6, width=3.4, colour="#6b4a20")
            for x, y in ((26 * math.cos(angle), 2 + 10 * math.sin(angle)) for angle in spots)
        ),
        *(
            oval(x, y + lift, 8, 4, colour)
            for x, y, colours in (
                (-40, -8, ("#7d1512", "#d8352c")),
                (8, -21, ("#7d1512", "#d8352c")),
                (42, 8, ("#14305c", "#2f68bd")),
            )
            for lift, colour in zip((0, 3), colours, strict=True)
        ),
    )


def _bunting(left: float, right: float, top: float, sag: float, flags: int) -> Drawing:
    """Return a string of flags that hangs between two points at the height `top`."""
    step = (right - left) / flags
    knots = [(left + step * knot, top - sag * math.sin(math.pi * knot / flags)) for knot in range(flags + 1)]
    return (
        *(
            patch(x + 1, y, x + step - 1, end, x + step / 2, (y + end) / 2 - step, colour=_FLAGS[flag % 5])
            for flag, ((x, y), (_, end)) in enumerate(pairwise(knots))
        ),
        line(*(number for knot in knots for number in knot), width=1.4, colour="#f6ecd8"),
    )


def _cup(light: str, plain: str, shade: str) -> Drawing:
    """Return a cup in those colours, which stands on y = -100."""
    return (
        *(line(*arc(side * 50, 44, 30, 28, 90, 90 - side * 200), width=10, colour=shade) for side in (-1, 1)),
        patch(-8, -10, 8, -10, 10, -52, 34, -72, -34, -72, -10, -52, colour=shade),
        patch(-54, 84, *arc(0, 50, 54, 76, 180, 360), 54, 84, colour=shade),
        patch(-54, 84, *arc(0, 50, 54, 76, 180, 270), *arc(0, 50, 38, 76, 270, 360), 38, 84, colour=plain),
        line(-56, 86, 56, 86, width=11, colour=light),
        line(-40, 66, -38, 30, -30, 8, width=7, colour=light),
        star(0, 36, 24, light),
        block(-44, -100, 44, -72, "#4a2a17"),
        block(-20, -91, 20, -81, plain),
    )


def _tree(x: float, y: float, size: float, dark: str, light: str) -> Drawing:
    """Return a round tree whose foot is at (x, y)."""
    crown = (oval(-26, 58, 30, colour=dark), oval(26, 58, 30, colour=dark), oval(0, 88, 36, colour=dark))
    return placed((block(-6, 0, 6, 50, "#4a2f1c"), *crown, oval(-10, 92, 20, colour=light)), x, y, size / 120)


def _kitchen_table() -> Drawing:
    """Return a sunny kitchen, with a teapot and a board that has no posts on a checked cloth."""
    checks = [
        patch(x, -8, x + 14, -8, 1.9 * (x + 14), -100, 1.9 * x, -100, colour="#f0a898")
        for x in range(-105, 99, 28)
    ]
    return (
        *_sky("#f7dfa6", "#efc477", -10),
        block(-52, 12, 26, 78, "#fffaf0"),
        block(-47, 17, 21, 73, "#9fd6ee"),
        oval(4, 58, 10, colour="#ffe27a"),
        patch(-47, 17, -47, 30, -30, 37, -8, 33, 21, 26, 21, 17, colour="#7dbb62"),
        block(-15, 12, -11, 78, "#fffaf0"),
        block(-52, 43, 26, 47, "#fffaf0"),
        patch(-62, 80, -34, 80, -42, 52, -54, 36, -50, 10, -62, 10, colour="#4f8fc0"),
        patch(36, 80, 8, 80, 16, 52, 28, 36, 24, 10, 36, 10, colour="#4f8fc0"),
        line(-64, 80, 38, 80, width=4, colour="#7a4a26"),
        block(-100, -100, 100, -8, "#fff4e4"),
        *checks,
        *(
            block(-100, y - tall, 100, y, "#f0a898")
            for y, tall in ((-14, 8), (-32, 11), (-56, 14), (-86, 18))
        ),
        line(*arc(80, 8, 11, 11, -90, 90), width=4, colour="#2c7f7a"),
        line(50, 0, 41, 6, 37, 18, width=6, colour="#2c7f7a"),
        oval(64, 4, 19, 18, "#3a9c94"),
        oval(64, 21, 10, 3.5, "#2c7f7a"),
        oval(64, 26, 3.5, colour="#2c7f7a"),
        oval(57, 9, 4, 6, "#7fcac0"),
        line(*arc(-82, -4, 6, 6, 90, 270), width=3, colour="#d8352c"),
        patch(-80, 6, -64, 6, -65, -14, -79, -14, colour="#d8352c", rounded=2),
        *placed(_board(posts=False), 0, -46, 0.74),
    )


def _family_cup() -> Drawing:
    """Return a sitting room with bunting, and a small cup beside the board."""
    return (
        *_sky("#2f7f7a", "#4aa08e", -24),
        *(block(x, -24, x + 2, 100, "#5bb09c") for x in range(-91, 100, 20)),
        *_bunting(-100, 100, 80, 20, 11),
        patch(-92, -20, -92, 16, 8, 16, 8, -20, colour="#a83e34", rounded=18),
        patch(-82, -8, -82, 12, -48, 12, -48, -8, colour="#c9594a", rounded=10),
        patch(-34, -8, -34, 12, 0, 12, 0, -8, colour="#c9594a", rounded=10),
        patch(-62, -6, -70, 10, -54, 18, -46, 2, colour="#f4c552", rounded=6),
        block(-100, -100, 100, -24, "#9a6232"),
        block(-100, -27, 100, -22, "#bd8248"),
        *(line(-100, y, 100, y, width=1.2, colour="#82501f") for y in (-46, -72)),
        *placed(_cup("#ffffff", "#dde3ec", "#9aa5b8"), 54, 2, 0.38),
        *placed(_board(), -6, -54, 0.68),
    )


def _village_hall() -> Drawing:
    """Return a timbered hall with lit windows and a bell tower, at sunset."""
    windows = [
        stroke
        for x in (-35, 35)
        for stroke in (
            patch(x - 10, -32, *arc(x, -14, 10, 10, 180, 0), x + 10, -32, colour=_LAMPLIGHT),
            line(x, -32, x, -4, width=1.8, colour="#6b4226"),
            line(x - 10, -18, x + 10, -18, width=1.8, colour="#6b4226"),
        )
    ]
    return (
        *_sky("#6f7fc4", "#ffc58a", -20),
        oval(-62, 14, 20, colour="#ffe9ad"),
        line(44, 60, 70, 60, width=9, colour="#ffe3d0"),
        line(52, 66, 60, 66, width=11, colour="#ffe3d0"),
        oval(-70, -50, 90, 56, "#6fa060"),
        oval(80, -50, 90, 50, "#5f9456"),
        block(-100, -100, 100, -44, "#4c8548"),
        *_tree(-76, -46, 56, "#2f6a40", "#428050"),
        *_tree(78, -46, 64, "#2f6a40", "#428050"),
        block(-9, 36, 9, 60, "#fbeed2"),
        patch(-4, 44, *arc(0, 52, 4, 4, 180, 0), 4, 44, colour="#6b4226"),
        patch(-14, 59, 0, 78, 14, 59, colour="#a83e34"),
        patch(-56, -48, -56, 4, 0, 40, 56, 4, 56, -48, colour="#fbeed2"),
        *(line(x, -47, x, 2, width=3, colour="#6b4226") for x in (-55, -18, 18, 55)),
        line(-55, 2, 55, 2, width=3, colour="#6b4226"),
        line(-63, 1, 0, 42, 63, 1, width=10, colour="#a83e34"),
        oval(0, 19, 8.5, colour="#6b4226"),
        oval(0, 19, 6, colour=_LAMPLIGHT),
        *windows,
        patch(-11, -48, *arc(0, -20, 11, 11, 180, 0), 11, -48, colour="#2f5f8f"),
        oval(6, -32, 1.5, colour=_LAMPLIGHT),
        patch(-11, -48, 11, -48, 20, -70, 40, -100, -22, -100, -12, -70, colour="#e3c58e"),
        *(oval(x, y, 2.6, colour=_FLAGS[number % 2 * 2 + 1]) for number, (x, y) in enumerate(
            ((-44, -60), (-32, -72), (-54, -70), (40, -60), (52, -68), (36, -76))
        )),
    )  # fmt: skip


def _club_league() -> Drawing:
    """Return a panelled club room, with green lamps over its boards and the league's table on the wall."""
    lamps = [
        stroke
        for x in (-58, 58)
        for stroke in (
            patch(x - 14, 40, x + 14, 40, x + 38, -22, x - 38, -22, colour="#8a5a34"),
            line(x, 100, x, 52, width=2, colour="#1e130c"),
            oval(x, 39, 6, colour="#fff3c0"),
            patch(*arc(x, 40, 18, 17, 0, 180), colour="#2f9160"),
            line(x - 18, 40, x + 18, 40, width=2.5, colour="#f4c552"),
        )
    ]
    return (
        *_sky("#3d2418", "#5e3a22", -24),
        *lamps,
        block(-30, 8, 30, 74, "#c8964e"),
        block(-26, 12, 26, 70, "#1f3a30"),
        star(0, 60, 7, "#f4c552"),
        *(
            stroke
            for row, length in enumerate((30, 22, 26))
            for stroke in (
                line(-19, 45 - 12 * row, width=5, colour=_FLAGS[row]),
                line(-11, 45 - 12 * row, length - 11, 45 - 12 * row, width=3, colour="#e8e4d0"),
            )
        ),
        block(-100, -100, 100, -22, "#1f5c44"),
        *(stroke for x in (-58, 58) for stroke in placed(_board(), x, -16, 0.36)),
        oval(0, -66, 82, 34, "#17483a"),
        *placed(_board(), 0, -56, 0.68),
    )


def _championship() -> Drawing:
    """Return a golden cup on a podium, under spotlights and before a crowd."""
    crowd = [
        stroke
        for row, colour in ((0, "#39307a"), (1, "#272058"))
        for x in range(-104 + 9 * row, 110, 18)
        for stroke in (
            oval(x, -22 - 16 * row + x % 5, 6.5, colour=colour),
            oval(x, -44 - 16 * row, 10, 17, colour),
        )
    ]
    confetti = (
        (-66, 30),
        (-52, 58),
        (-78, 2),
        (-26, 80),
        (28, 82),
        (56, 56),
        (70, 26),
        (80, 0),
        (-48, 2),
        (50, 4),
    )
    return (
        *_sky("#1c1850", "#5a3f9c", -50),
        *(
            patch(side * 78, 100, side * 62, 100, side * -44, -52, side * 36, -52, colour="#6e58b4")
            for side in (-1, 1)
        ),
        oval(0, 20, 56, colour="#8269c4"),
        oval(0, 20, 44, colour="#9a80d2"),
        *crowd,
        block(-100, -100, 100, -62, "#8f1f2c"),
        block(-62, -74, 62, -56, "#d9cdb8"),
        block(-30, -74, 30, -38, "#fbf2e0"),
        star(0, -56, 10, "#d8352c"),
        *placed(_cup("#fff0b0", "#f6c445", "#c88a1e"), 0, 18, 0.57),
        *(star(x, y, 6.5, _FLAGS[number % 5], 4) for number, (x, y) in enumerate(confetti)),
    )


_PLACES: Final[dict[str, Callable[[], Drawing]]] = {
    "kitchen-table": _kitchen_table,
    "family-cup": _family_cup,
    "village-hall": _village_hall,
    "club-league": _club_league,
    "championship": _championship,
}


@cache
def _place(event: str) -> Drawing:
    """Return the picture of the event with this name. One from another release gets the club room."""
    return _PLACES.get(event, _club_league)()


def draw_place(canvas: Canvas, rect: Rect, event: str) -> None:
    """Draw the round picture of the place where the season's `event` is played, in the square `rect`."""
    canvas.picture(rect, _place(event), "#3d2418", rect.width / 2)


def _hills(heights: Sequence[float], colour: str) -> Drawing:
    """Return a range of hills whose ridge passes smoothly through these evenly spaced heights."""
    ridge: list[float] = []
    for step in range(12 * (len(heights) - 1) + 1):
        peak, part = divmod(step, 12)
        here, ahead = heights[peak], heights[min(peak + 1, len(heights) - 1)]
        rise = (1 - math.cos(math.pi * part / 12)) / 2
        ridge += 200 * step / (12 * (len(heights) - 1)) - 100, here + (ahead - here) * rise
    return (patch(*ridge, 100, -100, -100, -100, colour=colour),)


@cache
def _country() -> Drawing:
    """Return hills at dusk, which rise to the right. They are soft enough to be stretched to any width."""
    return (
        *_sky("#1d2150", "#a0607a", 30, 40),
        *(
            block(-100, y - 2, 100, y, mix_colours("#a0607a", "#f2a868", (30 - y) / 40))
            for y in range(30, -10, -2)
        ),
        *_hills((-4, 14, 2, 26, 16, 44, 30), "#5b4a7c"),
        *_hills((-6, -16, -2, -8, 18), "#37506a"),
        *_hills((-34, -22, -34, -14, -24, -8), "#27504f"),
        *_hills((-62, -70, -54, -62), "#1d4038"),
    )


@cache
def _pines() -> Drawing:
    """Return a clump of three pine trees, which stands on the drawing's lower edge."""
    pine = (
        block(-5, 0, 5, 20, "#10261f"),
        *(patch(-w, y, w, y, 0, y + 2 * w, colour="#143229") for w, y in ((38, 14), (31, 48), (23, 80))),
    )
    return (*placed(pine, -62, -100, 0.95), *placed(pine, 66, -100, 0.8), *placed(pine, 4, -100, 1.5))


def draw_country(canvas: Canvas, rect: Rect) -> None:
    """Fill `rect` with the evening landscape, with its moon, stars and trees."""
    canvas.picture(rect, _country(), "#1d2150", 14)
    for number in range(1, 36):
        # Multiples of two irrational numbers scatter the stars evenly.
        x, y = number * 0.618034 % 1, number * 0.414214 % 1
        size = 2 + number % 3 / 2
        spot = Rect(rect.x + 12 + x * (rect.width - 24), rect.y + 8 + 0.24 * y * rect.height, size, size)
        canvas.box(spot, f"#fff6dd{round(220 - 160 * y):02x}", size)
    moon = 0.06 * rect.height
    for reach, colour in ((2.0, "#fff6dd0a"), (1.65, "#fff6dd0e"), (1.3, "#fff6dd16"), (1, "#fff3cf")):
        x, y = rect.x + 0.1 * rect.width - reach * moon, rect.y + 0.17 * rect.height - reach * moon
        canvas.box(Rect(x, y, 2 * reach * moon, 2 * reach * moon), colour, rect.height)
    for across, foot, size in _CLUMPS:
        side = size * rect.height
        spot = Rect(rect.x + across * rect.width - side / 2, rect.y + foot * rect.height - side, side, side)
        canvas.picture(spot, _pines(), None, 0)

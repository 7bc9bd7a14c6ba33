"""This module builds the furniture. Each piece stands at the origin, facing south, its back at y = 0."""

import math
from itertools import pairwise

import numpy as np

from crokinole_models.bake.carpentry import Material, RoomBuilder

OAK = Material("#8a5c36", 0.55)
WALNUT = Material("#5f3b25", 0.6)
BRASS = Material("#d6a856")
IRON = Material("#262321")
CREAM = Material("#d9ccb0", 0.05)
LAMPSHADE = Material("#ffc88c", glow=(1.5, 0, 0.1))
BINDINGS = ("#7a3229", "#38505a", "#94733c", "#46583f", "#a39270", "#553538", "#8a5230", "#3a3a44")


def chair(builder: RoomBuilder) -> None:
    """Build a spindle-back chair with a cushion."""
    for side in (-1, 1):
        for y in (-40, -360):
            with builder.at(side * 195, y, lean=-side * 4):
                builder.revolve([(12, 0), (19, 200), (13, 230), (22, 290), (15, 420)], OAK, 7)
    builder.box((-205, 205), (-400, 10), (415, 445), OAK, "flrtb", 210)
    builder.cushion((-185, 185), (-385, -35), (440, 485), Material("#94402f", 0.1), 0.5)
    with builder.at(0, -10, 440, tip=-9):
        for k in range(-3, 4):
            stout = 1.5 if abs(k) == 3 else 1.0
            profile = [(7, 0), (11, 120), (7, 170), (11, 190), (7, 210), (9, 280), (6, 400)]
            with builder.at(k * 58, -2.5 * k * k, lean=k * 1.2):
                builder.revolve([(r * stout, z) for r, z in profile], OAK, 7)
        across = np.linspace(-1, 1, 9)
        section = ((-11, 385, 0), (-11, 440, 22), (0, 452, 22), (11, 440, 22), (11, 385, 0), (-11, 385, 0))
        rows = [[(235 * t, y - 36 * t * t, z + arch * (1 - t * t)) for t in across] for y, z, arch in section]
        builder.surface(np.array(rows), OAK)


def bookcase(builder: RoomBuilder, width: float, shelves: int) -> None:
    """Build a bookcase of that width and number of shelves, partly filled with books."""
    half, top = width / 2, 70 + 270 * shelves
    for x in (-half, half - 26):
        builder.box((x, x + 26), (-270, 0), (0, top), OAK, "flr")
    builder.box((-half, half), (-262, 0), (0, 50), WALNUT, "f")
    builder.box((-half - 18, half + 18), (-290, 0), (top - 22, top + 8), OAK)
    builder.panel((-half, -30, 0), (width, 0, 0), (0, 0, top), WALNUT)
    for z in range(70, top, 270):
        builder.box((-half + 26, half - 26), (-268, 0), (z - 22, z), OAK, "ftu")
        x, end = -half + 30, half - builder.rng.uniform(130, 290)
        while x < end:
            colour, height = str(builder.rng.choice(BINDINGS)), builder.rng.uniform(160, 228)
            thick, front = builder.rng.uniform(28, 48), builder.rng.uniform(-255, -228)
            for _ in range(builder.rng.integers(1, 4)):
                if x < end:
                    with builder.at(x, front, z):
                        _book(builder, thick, height, colour)
                    x += thick + 3
        with builder.at(x + 62, -240, z, lean=-18):
            _book(builder, 32, 200, str(builder.rng.choice(BINDINGS)))


def _book(builder: RoomBuilder, thick: float, height: float, colour: str) -> None:
    """Build one upright book of that thickness, height and colour, with its spine to the front."""
    builder.box((0, thick), (0, 88), (0, height), Material(colour), "flr", 250)
    builder.panel((0, 0, height), (thick, 0, 0), (0, 88, 0), Material("#b3a380"))
    builder.panel((3, -2, height * 0.7), (thick - 6, 0, 0), (0, 0, 14), Material("#c0a060"))


def plant(builder: RoomBuilder, size: float) -> None:
    """Build a fern in a clay pot, scaled by `size`."""
    pot = [(0.2, 0), (0.28, 0.4), (0.31, 0.41), (0.31, 0.48), (0.26, 0.48), (0, 0.4)]
    builder.revolve([(r * size, z * size) for r, z in pot], Material("#b0603c", 0.1), 12)
    builder.shadow_box((-0.19 * size, 0.19 * size), (-0.19 * size, 0.19 * size), (0, 0.38 * size))
    t = np.linspace(0, 1, 6)[:, None]
    for k in range(26):
        reach, rise = size * (0.3 + 0.024 * k), size * (1.9 - 0.05 * k) * builder.rng.uniform(0.85, 1.1)
        wide = size * 0.07 * np.sin(math.pi * t**1.4) * np.array([1, -1])
        points = np.dstack(
            np.broadcast_arrays(reach * t, wide, size * 0.42 + rise * t * (1 - t * (0.45 + k / 48)))
        )
        with builder.at(0, 0, turn=137.5 * k):
            leaf = Material(("#4d7a3c", "#3d6634", "#68904a")[k % 3])
            for sheet in (points, points[:, ::-1]):
                builder.surface(sheet, leaf, np.broadcast_to((0.0, 0.0, 1.0), points.shape))


def lamp(builder: RoomBuilder, height: float) -> None:
    """Build a brass table lamp of that height, with a lit shade and its light."""
    builder.revolve([(85, 0), (80, 18), (16, 40), (26, 110), (11, 170), (11, height - 150)], BRASS)
    builder.revolve([(170, height - 200), (100, height)], LAMPSHADE, 16)
    builder.add_light(0, 0, height - 150, lamp=0.42)


def dresser(builder: RoomBuilder) -> None:
    """Build a chest of drawers, with a lamp and a jug on top."""
    builder.box((-450, 450), (-380, 0), (90, 760), WALNUT, "flr")
    builder.box((-475, 475), (-405, 0), (760, 790), WALNUT)
    for side in (-1, 1):
        with builder.at(side * 400, -335):
            builder.revolve([(20, 0), (38, 55), (26, 90)], WALNUT)
        for z in (120, 335, 550):
            builder.box((side * 215 - 200, side * 215 + 200), (-394, -380), (z, z + 190), OAK)
            with builder.at(side * 215, -394, z + 95, tip=90):
                builder.revolve([(7, 0), (18, 20), (0, 30)], BRASS, 8)
    with builder.at(-250, -200, 790):
        lamp(builder, 480)
    with builder.at(230, -200, 790):
        builder.revolve([(45, 0), (80, 70), (72, 140), (38, 200), (52, 250)], Material("#7795a8"), 12)


def fireplace(builder: RoomBuilder) -> None:
    """Build a brick fireplace with a low fire, and a mantel with candlesticks."""
    builder.box((-620, 620), (-480, 0), (0, 36), Material("#5e5147", 0.15), cell=110)
    builder.panel((-340, -40, 36), (680, 0, 0), (0, 0, 700), Material("#33231c"), 120)
    for row in range(12):
        z = 36 + 78 * row
        joints = [-540, *range(-440 + 100 * (row % 2), 540, 200), 540]
        joints = sorted({*joints, -340, 340}) if row < 8 else joints
        for left, right in pairwise(joints):
            if row >= 8 or abs(left + right) > 680:
                brick = Material(str(builder.rng.choice(("#96503a", "#874634", "#a35c40"))), 0.15)
                builder.panel((left + 4, -233, z + 4), (right - left - 8, 0, 0), (0, 0, 70), brick, 250)
    for xs, zs in (((-540, -340), (36, 660)), ((340, 540), (36, 660)), ((-540, 540), (660, 972))):
        builder.box(xs, (-230, 0), zs, Material("#75594a"))
    builder.box((-620, 620), (-290, 0), (972, 1030), OAK)
    for x, y, z, turn in ((-210, -200, 85, 5), (-190, -110, 85, -4), (-170, -180, 160, 12)):
        with builder.at(x, y, z, turn=turn, lean=90):
            builder.revolve([(0, 0), (42, 1), (45, 200), (40, 390), (0, 391)], Material("#2e2019", 0.6), 8)
    # Many thin layers, each smaller and hotter than the one behind, shade the flames from red to yellow.
    t = np.linspace(-1, 1, 33)
    for k, heat in enumerate(np.linspace(0, 1, 12)):
        tongues = (1 - t * t) * (0.72 + 0.2 * np.sin(t * 11 + 1.5 * heat) + 0.12 * np.sin(t * 23 - 3 * heat))
        colour = f"#ff{round(70 + 140 * heat**1.5):02x}{round(20 + 90 * heat**3):02x}"
        flame = Material(colour, glow=(0, 0, 0.1 + 2.2 * heat**1.6))
        builder.cutout(t * (250 - 100 * heat), -100 - 4 * k, 60, 90 + tongues * (400 - 270 * heat), flame)
    builder.add_light(0, -290, 260, room=0.6)
    for x in (-470, 470):
        with builder.at(x, -140, 1030):
            builder.revolve([(42, 0), (10, 25), (16, 90), (9, 130), (22, 150)], BRASS, 8)
            builder.revolve([(10, 150), (10, 290), (0, 292)], CREAM, 6)


def firewood(builder: RoomBuilder) -> None:
    """Build a small stack of logs, with their cut ends to the front."""
    builder.shadow_box((-170, 170), (-340, -40), (0, 190))
    for row in range(3):
        for k in range(4 - row):
            with builder.at(108 * (k - 1.5 + row / 2), -30, 54 + 93 * row, tip=90):
                length = builder.rng.uniform(320, 370)
                builder.revolve([(54, 0), (53, length)], WALNUT, 8)
                builder.revolve([(53, length), (0, length)], Material("#c79d68", 0.3), 8)


def sofa(builder: RoomBuilder) -> None:
    """Build a two-seat sofa with a pillow."""
    cloth = Material("#8f6a42", 0.08)
    builder.cushion((-600, 600), (-600, -30), (90, 290), cloth, 0.2)
    builder.cushion((-600, 600), (-200, -20), (250, 820), cloth, 0.3)
    for side in (-1, 1):
        builder.cushion((side * 255 - 255, side * 255 + 255), (-630, -160), (275, 420), cloth)
        builder.cushion((side * 590 - 85, side * 590 + 85), (-630, -30), (90, 580), cloth)
        with builder.at(side * 580, -550):
            builder.revolve([(16, 0), (28, 110)], WALNUT, 8)
    with builder.at(-350, -290, 400, turn=20, tip=-22):
        builder.cushion((-170, 170), (-55, 55), (0, 320), Material("#38596b", 0.1), 0.6)


def picture(builder: RoomBuilder, width: float, height: float, sky: str) -> None:
    """Build a framed landscape, centred on the origin, whose sky has the colour `sky`."""
    x, z = width / 2, height / 2
    builder.box((-x - 55, x + 55), (-24, 0), (-z - 55, z + 55), WALNUT, cell=400)
    builder.panel((-x - 28, -28, -z - 28), (width + 56, 0, 0), (0, 0, height + 56), CREAM, 400)
    builder.panel((-x, -32, -z), (width, 0, 0), (0, 0, height), Material(sky), 400)
    t = np.linspace(-1, 1, 13)
    for k, colour in enumerate(("#7d8f8c", "#58704f", "#a38a45")):
        ridge = 0.15 - 0.36 * k + 0.14 * np.sin(t * (3.5 - k) + builder.rng.uniform(0, 6))
        builder.cutout(t * x, -36 - 4 * k, -z, ridge * z, Material(colour, 0.15))


def sconce(builder: RoomBuilder) -> None:
    """Build a wall lamp with a lit shade and its light."""
    builder.box((-28, 28), (-14, 0), (-150, -20), BRASS)
    builder.box((-7, 7), (-120, 0), (-100, -86), BRASS)
    with builder.at(0, -120):
        builder.revolve([(8, -100), (8, 0)], BRASS, 6)
        builder.revolve([(88, -30), (52, 100)], LAMPSHADE, 12)
    builder.add_light(0, -170, 30, lamp=0.22)

"""The things in the room. Each stands at the origin and faces south, with its back at y = 0."""

import math
from itertools import pairwise

import numpy as np

from crokinole_models.bake.carpentry import Finish, Shop

OAK = Finish("#8a5c36", 0.55)
WALNUT = Finish("#5f3b25", 0.6)
BRASS = Finish("#d6a856")
IRON = Finish("#262321")
CREAM = Finish("#d9ccb0", 0.05)
SHADE = Finish("#ffc88c", glow=(1.5, 0, 0.1))
BINDINGS = ("#7a3229", "#38505a", "#94733c", "#46583f", "#a39270", "#553538", "#8a5230", "#3a3a44")


def chair(shop: Shop) -> None:
    """A spindle-back chair with a cushion."""
    for side in (-1, 1):
        for y in (-40, -360):
            with shop.at(side * 195, y, lean=-side * 4):
                shop.turned([(12, 0), (19, 200), (13, 230), (22, 290), (15, 420)], OAK, 7)
    shop.box((-205, 205), (-400, 10), (415, 445), OAK, "flrtb", 210)
    shop.cushion((-185, 185), (-385, -35), (440, 485), Finish("#94402f", 0.1), 0.5)
    with shop.at(0, -10, 440, tip=-9):
        for k in range(-3, 4):
            stout = 1.5 if abs(k) == 3 else 1.0
            profile = [(7, 0), (11, 120), (7, 170), (11, 190), (7, 210), (9, 280), (6, 400)]
            with shop.at(k * 58, -2.5 * k * k, lean=k * 1.2):
                shop.turned([(r * stout, z) for r, z in profile], OAK, 7)
        across = np.linspace(-1, 1, 9)
        section = ((-11, 385, 0), (-11, 440, 22), (0, 452, 22), (11, 440, 22), (11, 385, 0), (-11, 385, 0))
        rows = [[(235 * t, y - 36 * t * t, z + arch * (1 - t * t)) for t in across] for y, z, arch in section]
        shop.sheet(np.array(rows), OAK)


def bookcase(shop: Shop, width: float, shelves: int) -> None:
    """Open shelves, not quite full."""
    half, top = width / 2, 70 + 270 * shelves
    for x in (-half, half - 26):
        shop.box((x, x + 26), (-270, 0), (0, top), OAK, "flr")
    shop.box((-half, half), (-262, 0), (0, 50), WALNUT, "f")
    shop.box((-half - 18, half + 18), (-290, 0), (top - 22, top + 8), OAK)
    shop.panel((-half, -30, 0), (width, 0, 0), (0, 0, top), WALNUT)
    for z in range(70, top, 270):
        shop.box((-half + 26, half - 26), (-268, 0), (z - 22, z), OAK, "ftu")
        x, end = -half + 30, half - shop.rng.uniform(130, 290)
        while x < end:
            colour, height = str(shop.rng.choice(BINDINGS)), shop.rng.uniform(160, 228)
            thick, front = shop.rng.uniform(28, 48), shop.rng.uniform(-255, -228)
            for _ in range(shop.rng.integers(1, 4)):
                if x < end:
                    with shop.at(x, front, z):
                        _book(shop, thick, height, colour)
                    x += thick + 3
        with shop.at(x + 62, -240, z, lean=-18):
            _book(shop, 32, 200, str(shop.rng.choice(BINDINGS)))


def _book(shop: Shop, thick: float, height: float, colour: str) -> None:
    shop.box((0, thick), (0, 88), (0, height), Finish(colour), "flr", 250)
    shop.panel((0, 0, height), (thick, 0, 0), (0, 88, 0), Finish("#b3a380"))
    shop.panel((3, -2, height * 0.7), (thick - 6, 0, 0), (0, 0, 14), Finish("#c0a060"))


def plant(shop: Shop, size: float) -> None:
    """A fern in a clay pot."""
    pot = [(0.2, 0), (0.28, 0.4), (0.31, 0.41), (0.31, 0.48), (0.26, 0.48), (0, 0.4)]
    shop.turned([(r * size, z * size) for r, z in pot], Finish("#b0603c", 0.1), 12)
    shop.block((-0.19 * size, 0.19 * size), (-0.19 * size, 0.19 * size), (0, 0.38 * size))
    t = np.linspace(0, 1, 6)[:, None]
    for k in range(26):
        reach, rise = size * (0.3 + 0.024 * k), size * (1.9 - 0.05 * k) * shop.rng.uniform(0.85, 1.1)
        wide = size * 0.07 * np.sin(math.pi * t**1.4) * np.array([1, -1])
        points = np.dstack(
            np.broadcast_arrays(reach * t, wide, size * 0.42 + rise * t * (1 - t * (0.45 + k / 48)))
        )
        with shop.at(0, 0, turn=137.5 * k):
            leaf = Finish(("#4d7a3c", "#3d6634", "#68904a")[k % 3])
            for sheet in (points, points[:, ::-1]):
                shop.sheet(sheet, leaf, np.broadcast_to((0.0, 0.0, 1.0), points.shape))


def lamp(shop: Shop, height: float) -> None:
    """A brass lamp with a lit shade."""
    shop.turned([(85, 0), (80, 18), (16, 40), (26, 110), (11, 170), (11, height - 150)], BRASS)
    shop.turned([(170, height - 200), (100, height)], SHADE, 16)
    shop.bulb(0, 0, height - 150, lamp=0.42)


def dresser(shop: Shop) -> None:
    """A chest of drawers with a lamp and a jug on it."""
    shop.box((-450, 450), (-380, 0), (90, 760), WALNUT, "flr")
    shop.box((-475, 475), (-405, 0), (760, 790), WALNUT)
    for side in (-1, 1):
        with shop.at(side * 400, -335):
            shop.turned([(20, 0), (38, 55), (26, 90)], WALNUT)
        for z in (120, 335, 550):
            shop.box((side * 215 - 200, side * 215 + 200), (-394, -380), (z, z + 190), OAK)
            with shop.at(side * 215, -394, z + 95, tip=90):
                shop.turned([(7, 0), (18, 20), (0, 30)], BRASS, 8)
    with shop.at(-250, -200, 790):
        lamp(shop, 480)
    with shop.at(230, -200, 790):
        shop.turned([(45, 0), (80, 70), (72, 140), (38, 200), (52, 250)], Finish("#7795a8"), 12)


def fireplace(shop: Shop) -> None:
    """A brick hearth with a low fire, and a mantel with candlesticks."""
    shop.box((-620, 620), (-480, 0), (0, 36), Finish("#5e5147", 0.15), cell=110)
    shop.panel((-340, -40, 36), (680, 0, 0), (0, 0, 700), Finish("#33231c"), 120)
    for row in range(12):
        z = 36 + 78 * row
        joints = [-540, *range(-440 + 100 * (row % 2), 540, 200), 540]
        joints = sorted({*joints, -340, 340}) if row < 8 else joints
        for left, right in pairwise(joints):
            if row >= 8 or abs(left + right) > 680:
                brick = Finish(str(shop.rng.choice(("#96503a", "#874634", "#a35c40"))), 0.15)
                shop.panel((left + 4, -233, z + 4), (right - left - 8, 0, 0), (0, 0, 70), brick, 250)
    for xs, zs in (((-540, -340), (36, 660)), ((340, 540), (36, 660)), ((-540, 540), (660, 972))):
        shop.box(xs, (-230, 0), zs, Finish("#75594a"))
    shop.box((-620, 620), (-290, 0), (972, 1030), OAK)
    for x, y, z, turn in ((-210, -200, 85, 5), (-190, -110, 85, -4), (-170, -180, 160, 12)):
        with shop.at(x, y, z, turn=turn, lean=90):
            shop.turned([(0, 0), (42, 1), (45, 200), (40, 390), (0, 391)], Finish("#2e2019", 0.6), 8)
    # Many thin layers, each smaller and hotter than the one behind, shade the flames from red to yellow.
    t = np.linspace(-1, 1, 33)
    for k, heat in enumerate(np.linspace(0, 1, 12)):
        tongues = (1 - t * t) * (0.72 + 0.2 * np.sin(t * 11 + 1.5 * heat) + 0.12 * np.sin(t * 23 - 3 * heat))
        colour = f"#ff{round(70 + 140 * heat**1.5):02x}{round(20 + 90 * heat**3):02x}"
        flame = Finish(colour, glow=(0, 0, 0.1 + 2.2 * heat**1.6))
        shop.cutout(t * (250 - 100 * heat), -100 - 4 * k, 60, 90 + tongues * (400 - 270 * heat), flame)
    shop.bulb(0, -290, 260, room=0.6)
    for x in (-470, 470):
        with shop.at(x, -140, 1030):
            shop.turned([(42, 0), (10, 25), (16, 90), (9, 130), (22, 150)], BRASS, 8)
            shop.turned([(10, 150), (10, 290), (0, 292)], CREAM, 6)


def firewood(shop: Shop) -> None:
    """A small stack of logs, cut ends out."""
    shop.block((-170, 170), (-340, -40), (0, 190))
    for row in range(3):
        for k in range(4 - row):
            with shop.at(108 * (k - 1.5 + row / 2), -30, 54 + 93 * row, tip=90):
                length = shop.rng.uniform(320, 370)
                shop.turned([(54, 0), (53, length)], WALNUT, 8)
                shop.turned([(53, length), (0, length)], Finish("#c79d68", 0.3), 8)


def sofa(shop: Shop) -> None:
    """A two-seat sofa with a pillow."""
    cloth = Finish("#8f6a42", 0.08)
    shop.cushion((-600, 600), (-600, -30), (90, 290), cloth, 0.2)
    shop.cushion((-600, 600), (-200, -20), (250, 820), cloth, 0.3)
    for side in (-1, 1):
        shop.cushion((side * 255 - 255, side * 255 + 255), (-630, -160), (275, 420), cloth)
        shop.cushion((side * 590 - 85, side * 590 + 85), (-630, -30), (90, 580), cloth)
        with shop.at(side * 580, -550):
            shop.turned([(16, 0), (28, 110)], WALNUT, 8)
    with shop.at(-350, -290, 400, turn=20, tip=-22):
        shop.cushion((-170, 170), (-55, 55), (0, 320), Finish("#38596b", 0.1), 0.6)


def picture(shop: Shop, width: float, height: float, sky: str) -> None:
    """A framed landscape, centred on the origin."""
    x, z = width / 2, height / 2
    shop.box((-x - 55, x + 55), (-24, 0), (-z - 55, z + 55), WALNUT, cell=400)
    shop.panel((-x - 28, -28, -z - 28), (width + 56, 0, 0), (0, 0, height + 56), CREAM, 400)
    shop.panel((-x, -32, -z), (width, 0, 0), (0, 0, height), Finish(sky), 400)
    t = np.linspace(-1, 1, 13)
    for k, colour in enumerate(("#7d8f8c", "#58704f", "#a38a45")):
        ridge = 0.15 - 0.36 * k + 0.14 * np.sin(t * (3.5 - k) + shop.rng.uniform(0, 6))
        shop.cutout(t * x, -36 - 4 * k, -z, ridge * z, Finish(colour, 0.15))


def sconce(shop: Shop) -> None:
    """A wall light."""
    shop.box((-28, 28), (-14, 0), (-150, -20), BRASS)
    shop.box((-7, 7), (-120, 0), (-100, -86), BRASS)
    with shop.at(0, -120):
        shop.turned([(8, -100), (8, 0)], BRASS, 6)
        shop.turned([(88, -30), (52, 100)], SHADE, 12)
    shop.bulb(0, -170, 30, lamp=0.22)

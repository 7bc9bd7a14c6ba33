"""Bakes the room, with its light: python -m crokinole_models.bake.room"""

from itertools import pairwise
from pathlib import Path

import msgspec
import numpy as np

from crokinole.app.scene import sizes
from crokinole.app.scene.sizes import WALL
from crokinole_models.bake import furniture
from crokinole_models.bake.carpentry import Finish, Shop
from crokinole_models.bake.furniture import BRASS, CREAM, IRON, OAK, SHADE, WALNUT
from crokinole_models.bake.light import light

CEILING = 2500.0
DADO = 860.0
PAINT = Finish("#4f6b5c", 0.08)
PLASTER = Finish("#c9a877", 0.04)
VERTEX = np.dtype([("point", "<f4", 3), ("place", "<f4", 2), ("finish", "u1", 4), ("lit", "u1", 4)])


def build() -> Shop:
    """The room, in parts that the game can hide. What is near the table comes first, as it is drawn first."""
    shop = Shop()
    seats = {"north": 0, "west": 90, "south": 180, "east": 270}
    for (seat, turn), askew in zip(seats.items(), (-7, 5, 6, -4), strict=True):
        shop.part = f"{seat} chair"
        with shop.at(0, 0, turn=turn), shop.at(0, 860, turn=askew):
            furniture.chair(shop)
    shop.part = "lamp"
    with shop.at(sizes.LAMP_X, sizes.LAMP_Y, sizes.LAMP_Z - sizes.FLOOR_Z):
        shop.turned([(210, 0), (175, 85), (90, 150), (25, 170)], Finish("#3f7a58", glow=(0.5, 0, 0.1)), 24)
        shop.turned([(0, 60), (210, 0)], SHADE, 24)
        shop.turned([(26, 165), (20, 220), (5, 230), (5, CEILING + sizes.FLOOR_Z - sizes.LAMP_Z)], BRASS, 8)
    for (seat, turn), furnish in zip(seats.items(), (_north, _west, _south, _east), strict=True):
        shop.part = f"{seat} wall"
        with shop.at(0, 0, turn=turn), shop.at(0, WALL):
            furnish(shop)
    shop.part = "floor"
    _floor(shop)
    shop.part = "ceiling"
    shop.panel((-WALL, -WALL, CEILING), (0, 2 * WALL, 0), (2 * WALL, 0, 0), CREAM, 350)
    return shop


def _north(shop: Shop) -> None:
    _window_wall(shop)
    with shop.at(-800, -20):
        furniture.bookcase(shop, 1050, 3)
        with shop.at(-280, -150, 888):
            furniture.lamp(shop, 450)
    with shop.at(-620, 0, 1500):
        furniture.picture(shop, 620, 400, "#d8c69c")
    with shop.at(1130, -330):
        furniture.plant(shop, 400)


def _south(shop: Shop) -> None:
    _window_wall(shop)
    with shop.at(-780, -25):
        furniture.dresser(shop)
    for x in (-900, -480):
        with shop.at(x, 0, 1560):
            furniture.picture(shop, 230, 310, "#b9c7c4")
    with shop.at(620, -300):
        furniture.plant(shop, 330)


def _east(shop: Shop) -> None:
    _wall(shop, -WALL, WALL)
    with shop.at(-560, -20):
        furniture.fireplace(shop)
    with shop.at(-560, 0, 1520):
        furniture.picture(shop, 700, 440, "#dfb887")
    with shop.at(720, -20):
        furniture.firewood(shop)
    with shop.at(720, 0, 1650):
        furniture.sconce(shop)


def _west(shop: Shop) -> None:
    _wall(shop, -WALL, WALL)
    with shop.at(560, -20):
        furniture.sofa(shop)
    with shop.at(-760, -20):
        furniture.bookcase(shop, 760, 6)
    with shop.at(150, 0, 1450):
        furniture.picture(shop, 420, 320, "#c5cfc0")
    with shop.at(720, 0, 1650):
        furniture.sconce(shop)


def _wall(shop: Shop, left: float, right: float) -> None:
    _wainscot(shop, left, right, DADO)
    shop.panel((left, 0, DADO), (right - left, 0, 0), (0, 0, CEILING - DADO), PLASTER, 150)
    shop.box((left, right), (-45, 0), (CEILING - 90, CEILING), CREAM, "fu", 400)


def _wainscot(shop: Shop, left: float, right: float, top: float) -> None:
    shop.box((left, right), (-30, 0), (0, 120), PAINT, "ft")
    shop.box((left, right), (-18, 0), (top - 90, top - 24), PAINT, "fu")
    shop.box((left, right), (-36, 0), (top - 24, top), OAK, "ftu")
    for start, end in pairwise(np.linspace(left, right, round((right - left) / 400) + 1)):
        shop.panel((start, 0, 120), (end - start, 0, 0), (0, 0, top - 200), Finish("#3d5549", 0.08), 220)
        shop.box((start + 62, end - 62), (-10, 0), (148, top - 118), PAINT, "flrt", 220)
        for xs, faces in (((start, start + 36), "fr"), ((end - 36, end), "fl")):
            shop.box(xs, (-18, 0), (120, top - 90), PAINT, faces, 220)


def _window_wall(shop: Shop) -> None:
    left, right = sizes.WINDOW_LEFT, sizes.WINDOW_RIGHT
    sill, top = sizes.WINDOW_SILL - sizes.FLOOR_Z, sizes.WINDOW_TOP - sizes.FLOOR_Z
    middle = (sill + top) / 2
    _wall(shop, -WALL, left)
    _wall(shop, right, WALL)
    _wainscot(shop, left, right, sill)
    shop.panel((left, 0, top), (right - left, 0, 0), (0, 0, CEILING - top), PLASTER)
    shop.box((left, right), (-45, 0), (CEILING - 90, CEILING), CREAM, "fu", 400)
    shop.box((left - 50, right + 50), (-58, 20), (sill - 10, sill + 24), CREAM)
    for x, half in ((left, 40), ((left + right) / 2, 18), (right, 40)):
        shop.box((x - half, x + half), (-26, 20), (sill, top), CREAM, "flr", 300)
    for z, half in ((middle - 320, 12), (middle + 320, 12), (top, 40)):
        shop.box((left, right), (-20, 20), (z - half, z + half), CREAM, "ftu", 300)
    _outdoors(shop, left, right, sill, top)
    t, height = np.meshgrid(np.linspace(-1, 1, 25), np.linspace(30, top + 90, 8))
    for x in (left - 90, right + 90):
        folds = np.dstack([x + t * (135 + 25 * height / top), -95 + 28 * np.sin(t * 12.5), height])
        shop.sheet(folds, Finish("#8a3c2e", 0.06))
    with shop.at(left - 290, -95, top + 95, lean=90):
        shop.turned([(0, 0), (24, 20), (11, 45), (11, 1535), (24, 1560), (0, 1580)], IRON, 6)


def _outdoors(shop: Shop, left: float, right: float, sill: float, top: float) -> None:
    """Sky, a moon, hills and spruces, just behind the glass and in the window's own light."""
    xs = np.linspace(left, right, 81)
    for k, (low, high) in enumerate(pairwise(np.linspace(sill, top, 25))):
        red, green = 255 - 4 * k, 250 - 3 * k
        shop.cutout(xs[::80], 50, low, high, Finish(f"#{red:02x}{green:02x}f5", glow=(0, 1.5 - 0.03 * k, 0)))
    with shop.at(right - 270, 45, top - 380, tip=90):
        shop.turned([(70, 0), (0, 0)], Finish("#fff8d8", glow=(0.5, 3.5, 0)), 20)
    shop.cutout(xs[::4], 42, sill, 1080 + 60 * np.sin(xs[::4] / 210), Finish("#a9bcc0", glow=(0, 1.0, 0)))
    spruces = 830 + np.abs((xs / 100) % 1 - 0.5) * (330 + 170 * np.sin(xs / 83))
    shop.cutout(xs, 36, sill, spruces, Finish("#5f8270", glow=(0, 0.8, 0.05)))
    shop.cutout(xs[::4], 30, sill, 720 + 35 * np.sin(xs[::4] / 300), Finish("#b5c795", glow=(0, 0.9, 0.1)))
    for k, colour in enumerate(("#8aa374", "#66855c")):
        hedge = 490 - 75 * k + 55 * np.abs(np.sin(xs / (75 - 20 * k))) + 12 * np.sin(xs / 13)
        shop.cutout(xs, 27 - 3 * k, sill, hedge, Finish(colour, 0.2, glow=(0, 0.6, 0.15)))


def _floor(shop: Shop) -> None:
    """The table's pedestal on a braided rug, on boards."""
    height = sizes.TABLE_Z - sizes.FLOOR_Z
    shop.turned([(300, 8), (290, 45), (80, 110), (105, 280), (60, 480), (90, height - 40)], WALNUT, 14)
    colours = ("#80382c", "#94754e", "#733228", "#4a4448", "#8a5835", "#80382c", "#9a7c58", "#3c444c")
    edges = [1290, 1235, 1210, 1130, 1090, 1065, 960, 930, 880, 760, 700, 560, 400, 0]
    for k, (outer, inner) in enumerate(pairwise(edges)):
        shop.turned([(outer, 8), (inner, 8)], Finish(colours[(k + 7) % len(colours)], 0.4), 56)
    for south, north in pairwise(np.linspace(-WALL, WALL, 27)):
        board = Finish(str(shop.rng.choice(("#93643c", "#875a36", "#9c6c42"))), 0.5)
        # Nothing is laid under the middle of the rug.
        bare = np.sqrt(max(1230**2 - max(south**2, north**2), 0))
        for start in (-WALL, bare):
            shop.panel((start, south + 2, 0), (WALL - bare, 0, 0), (0, north - south - 4, 0), board, 140)


def bake(shop: Shop) -> bytes:
    """The vertices and triangles of each part, packed as the game loads them."""
    points = np.concatenate([sheet.points.reshape(-1, 3) for sheet in shop.sheets])
    shares = light(shop, points, np.concatenate([sheet.normals.reshape(-1, 3) for sheet in shop.sheets]))
    parts: dict[str, tuple[bytearray, bytearray]] = {}
    done = 0
    for sheet in shop.sheets:
        vertices, corners = parts.setdefault(sheet.part, (bytearray(), bytearray()))
        rows, columns, _ = sheet.points.shape
        mine = slice(done, done := done + rows * columns)
        packed, finish = np.zeros(rows * columns, VERTEX), sheet.finish
        packed["point"] = (points[mine] + (0, 0, sizes.FLOOR_Z)).round(1)
        packed["place"] = (sheet.places.reshape(-1, 2) * 1024).round() / 1024
        packed["finish"] = (*bytes.fromhex(finish.colour[1:]), round(255 * finish.grain))
        packed["lit"][:, :3] = 255 * np.sqrt(np.clip(np.array(finish.glow or shares[mine]) / 4, 0, 1))
        packed["lit"][:, 3] = 255 if finish.glow else 0
        first = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
        quad = np.array([0, 1, columns + 1, 0, columns + 1, columns])
        corners += (first + quad + len(vertices) // VERTEX.itemsize).astype("<u2").tobytes()
        vertices += packed.tobytes()
    return msgspec.msgpack.encode(parts)


if __name__ == "__main__":
    (Path(__file__).parents[1] / "meshes" / "room.bin").write_bytes(bake(build()))

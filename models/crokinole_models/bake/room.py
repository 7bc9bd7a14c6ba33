"""This script generates the room's mesh, with its light. Run it as `python -m crokinole_models.bake.room`."""

from itertools import pairwise
from pathlib import Path

import msgspec
import numpy as np

from crokinole.app.scene import sizes
from crokinole.app.scene.sizes import WALL
from crokinole_models.bake import furniture
from crokinole_models.bake.carpentry import Material, RoomBuilder
from crokinole_models.bake.furniture import BRASS, CREAM, IRON, LAMPSHADE, OAK, WALNUT
from crokinole_models.bake.light import light_shares

CEILING = 2500.0
DADO = 860.0
PAINT = Material("#4f6b5c", 0.08)
PLASTER = Material("#c9a877", 0.04)
VERTEX = np.dtype([("point", "<f4", 3), ("place", "<f4", 2), ("finish", "u1", 4), ("lit", "u1", 4)])


def build_room() -> RoomBuilder:
    """Build the whole room, in named parts that the game can hide, and return its builder.

    The parts are drawn in order, so those near the table come first.
    """
    builder = RoomBuilder()
    seats = {"north": 0, "west": 90, "south": 180, "east": 270}
    for (seat, turn), askew in zip(seats.items(), (-7, 5, 6, -4), strict=True):
        builder.part = f"{seat} chair"
        with builder.at(0, 0, turn=turn), builder.at(0, 860, turn=askew):
            furniture.chair(builder)
    builder.part = "lamp"
    with builder.at(sizes.LAMP_X, sizes.LAMP_Y, sizes.LAMP_Z - sizes.FLOOR_Z):
        builder.revolve(
            [(210, 0), (175, 85), (90, 150), (25, 170)], Material("#3f7a58", glow=(0.5, 0, 0.1)), 24
        )
        builder.revolve([(0, 60), (210, 0)], LAMPSHADE, 24)
        builder.revolve(
            [(26, 165), (20, 220), (5, 230), (5, CEILING + sizes.FLOOR_Z - sizes.LAMP_Z)], BRASS, 8
        )
    for (seat, turn), furnish in zip(
        seats.items(), (_north_wall, _west_wall, _south_wall, _east_wall), strict=True
    ):
        builder.part = f"{seat} wall"
        with builder.at(0, 0, turn=turn), builder.at(0, WALL):
            furnish(builder)
    builder.part = "floor"
    _floor(builder)
    builder.part = "ceiling"
    builder.panel((-WALL, -WALL, CEILING), (0, 2 * WALL, 0), (2 * WALL, 0, 0), CREAM, 350)
    return builder


def _north_wall(builder: RoomBuilder) -> None:
    """Build the north wall, with a window, a bookcase, a lamp, a picture and a plant."""
    _window_wall(builder)
    with builder.at(-800, -20):
        furniture.bookcase(builder, 1050, 3)
        with builder.at(-280, -150, 888):
            furniture.lamp(builder, 450)
    with builder.at(-620, 0, 1500):
        furniture.picture(builder, 620, 400, "#d8c69c")
    with builder.at(1130, -330):
        furniture.plant(builder, 400)


def _south_wall(builder: RoomBuilder) -> None:
    """Build the south wall, with a window, a chest of drawers, two pictures and a plant."""
    _window_wall(builder)
    with builder.at(-780, -25):
        furniture.dresser(builder)
    for x in (-900, -480):
        with builder.at(x, 0, 1560):
            furniture.picture(builder, 230, 310, "#b9c7c4")
    with builder.at(620, -300):
        furniture.plant(builder, 330)


def _east_wall(builder: RoomBuilder) -> None:
    """Build the east wall, with a fireplace, a picture, firewood and a wall lamp."""
    _wall(builder, -WALL, WALL)
    with builder.at(-560, -20):
        furniture.fireplace(builder)
    with builder.at(-560, 0, 1520):
        furniture.picture(builder, 700, 440, "#dfb887")
    with builder.at(720, -20):
        furniture.firewood(builder)
    with builder.at(720, 0, 1650):
        furniture.sconce(builder)


def _west_wall(builder: RoomBuilder) -> None:
    """Build the west wall, with a sofa, a bookcase, a picture and a wall lamp."""
    _wall(builder, -WALL, WALL)
    with builder.at(560, -20):
        furniture.sofa(builder)
    with builder.at(-760, -20):
        furniture.bookcase(builder, 760, 6)
    with builder.at(150, 0, 1450):
        furniture.picture(builder, 420, 320, "#c5cfc0")
    with builder.at(720, 0, 1650):
        furniture.sconce(builder)


def _wall(builder: RoomBuilder, left: float, right: float) -> None:
    """Build a stretch of plain wall from x = `left` to `right`: panelling, plaster and a cornice."""
    _wainscot(builder, left, right, DADO)
    builder.panel((left, 0, DADO), (right - left, 0, 0), (0, 0, CEILING - DADO), PLASTER, 150)
    builder.box((left, right), (-45, 0), (CEILING - 90, CEILING), CREAM, "fu", 400)


def _wainscot(builder: RoomBuilder, left: float, right: float, top: float) -> None:
    """Build the painted panelling from x = `left` to `right`, from the floor up to the height `top`."""
    builder.box((left, right), (-30, 0), (0, 120), PAINT, "ft")
    builder.box((left, right), (-18, 0), (top - 90, top - 24), PAINT, "fu")
    builder.box((left, right), (-36, 0), (top - 24, top), OAK, "ftu")
    for start, end in pairwise(np.linspace(left, right, round((right - left) / 400) + 1)):
        builder.panel((start, 0, 120), (end - start, 0, 0), (0, 0, top - 200), Material("#3d5549", 0.08), 220)
        builder.box((start + 62, end - 62), (-10, 0), (148, top - 118), PAINT, "flrt", 220)
        for xs, faces in (((start, start + 36), "fr"), ((end - 36, end), "fl")):
            builder.box(xs, (-18, 0), (120, top - 90), PAINT, faces, 220)


def _window_wall(builder: RoomBuilder) -> None:
    """Build a whole wall that has a window, with its curtains and the view outside."""
    left, right = sizes.WINDOW_LEFT, sizes.WINDOW_RIGHT
    sill, top = sizes.WINDOW_SILL - sizes.FLOOR_Z, sizes.WINDOW_TOP - sizes.FLOOR_Z
    middle = (sill + top) / 2
    _wall(builder, -WALL, left)
    _wall(builder, right, WALL)
    _wainscot(builder, left, right, sill)
    builder.panel((left, 0, top), (right - left, 0, 0), (0, 0, CEILING - top), PLASTER)
    builder.box((left, right), (-45, 0), (CEILING - 90, CEILING), CREAM, "fu", 400)
    builder.box((left - 50, right + 50), (-58, 20), (sill - 10, sill + 24), CREAM)
    for x, half in ((left, 40), ((left + right) / 2, 18), (right, 40)):
        builder.box((x - half, x + half), (-26, 20), (sill, top), CREAM, "flr", 300)
    for z, half in ((middle - 320, 12), (middle + 320, 12), (top, 40)):
        builder.box((left, right), (-20, 20), (z - half, z + half), CREAM, "ftu", 300)
    _outdoors(builder, left, right, sill, top)
    t, height = np.meshgrid(np.linspace(-1, 1, 25), np.linspace(30, top + 90, 8))
    for x in (left - 90, right + 90):
        folds = np.dstack([x + t * (135 + 25 * height / top), -95 + 28 * np.sin(t * 12.5), height])
        builder.surface(folds, Material("#8a3c2e", 0.06))
    with builder.at(left - 290, -95, top + 95, lean=90):
        builder.revolve([(0, 0), (24, 20), (11, 45), (11, 1535), (24, 1560), (0, 1580)], IRON, 6)


def _outdoors(builder: RoomBuilder, left: float, right: float, sill: float, top: float) -> None:
    """Build the view through a window: sky, moon, hills and spruces, which glow just behind the glass."""
    xs = np.linspace(left, right, 81)
    for k, (low, high) in enumerate(pairwise(np.linspace(sill, top, 25))):
        red, green = 255 - 4 * k, 250 - 3 * k
        builder.cutout(
            xs[::80], 50, low, high, Material(f"#{red:02x}{green:02x}f5", glow=(0, 1.5 - 0.03 * k, 0))
        )
    with builder.at(right - 270, 45, top - 380, tip=90):
        builder.revolve([(70, 0), (0, 0)], Material("#fff8d8", glow=(0.5, 3.5, 0)), 20)
    builder.cutout(
        xs[::4], 42, sill, 1080 + 60 * np.sin(xs[::4] / 210), Material("#a9bcc0", glow=(0, 1.0, 0))
    )
    spruces = 830 + np.abs((xs / 100) % 1 - 0.5) * (330 + 170 * np.sin(xs / 83))
    builder.cutout(xs, 36, sill, spruces, Material("#5f8270", glow=(0, 0.8, 0.05)))
    builder.cutout(
        xs[::4], 30, sill, 720 + 35 * np.sin(xs[::4] / 300), Material("#b5c795", glow=(0, 0.9, 0.1))
    )
    for k, colour in enumerate(("#8aa374", "#66855c")):
        hedge = 490 - 75 * k + 55 * np.abs(np.sin(xs / (75 - 20 * k))) + 12 * np.sin(xs / 13)
        builder.cutout(xs, 27 - 3 * k, sill, hedge, Material(colour, 0.2, glow=(0, 0.6, 0.15)))


def _floor(builder: RoomBuilder) -> None:
    """Build the floorboards, a braided rug, and the pedestal on which the table stands."""
    height = sizes.TABLE_Z - sizes.FLOOR_Z
    builder.revolve([(300, 8), (290, 45), (80, 110), (105, 280), (60, 480), (90, height - 40)], WALNUT, 14)
    colours = ("#80382c", "#94754e", "#733228", "#4a4448", "#8a5835", "#80382c", "#9a7c58", "#3c444c")
    edges = [1290, 1235, 1210, 1130, 1090, 1065, 960, 930, 880, 760, 700, 560, 400, 0]
    for k, (outer, inner) in enumerate(pairwise(edges)):
        builder.revolve([(outer, 8), (inner, 8)], Material(colours[(k + 7) % len(colours)], 0.4), 56)
    for south, north in pairwise(np.linspace(-WALL, WALL, 27)):
        board = Material(str(builder.rng.choice(("#93643c", "#875a36", "#9c6c42"))), 0.5)
        # Nothing is laid under the middle of the rug.
        bare = np.sqrt(max(1230**2 - max(south**2, north**2), 0))
        for start in (-WALL, bare):
            builder.panel((start, south + 2, 0), (WALL - bare, 0, 0), (0, north - south - 4, 0), board, 140)


def bake(builder: RoomBuilder) -> bytes:
    """Light the built room, and return each part's vertices and triangles, packed as the game loads them."""
    points = np.concatenate([surface.points.reshape(-1, 3) for surface in builder.surfaces])
    shares = light_shares(
        builder, points, np.concatenate([surface.normals.reshape(-1, 3) for surface in builder.surfaces])
    )
    parts: dict[str, tuple[bytearray, bytearray]] = {}
    done = 0
    for surface in builder.surfaces:
        vertices, corners = parts.setdefault(surface.part, (bytearray(), bytearray()))
        rows, columns, _ = surface.points.shape
        own_vertices = slice(done, done + rows * columns)
        done = own_vertices.stop
        packed, material = np.zeros(rows * columns, VERTEX), surface.material
        packed["point"] = (points[own_vertices] + (0, 0, sizes.FLOOR_Z)).round(1)
        packed["place"] = (surface.places.reshape(-1, 2) * 1024).round() / 1024
        packed["finish"] = (*bytes.fromhex(material.colour[1:]), round(255 * material.grain))
        packed["lit"][:, :3] = 255 * np.sqrt(
            np.clip(np.array(material.glow or shares[own_vertices]) / 4, 0, 1)
        )
        packed["lit"][:, 3] = 255 if material.glow else 0
        first = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
        quad = np.array([0, 1, columns + 1, 0, columns + 1, columns])
        corners += (first + quad + len(vertices) // VERTEX.itemsize).astype("<u2").tobytes()
        vertices += packed.tobytes()
    return msgspec.msgpack.encode(parts)


if __name__ == "__main__":
    (Path(__file__).parents[1] / "meshes" / "room.bin").write_bytes(bake(build_room()))

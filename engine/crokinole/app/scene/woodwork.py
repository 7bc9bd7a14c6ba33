"""The board, the table top and the bowls, each turned on a lathe from its measurements."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Final, NamedTuple

from panda3d.core import GeomNode, NodePath

from crokinole.app.scene import sizes
from crokinole.app.scene.assets import Shaders, grain
from crokinole.app.scene.meshes import mesh, vertex_format
from crokinole.app.scene.painting import rgb
from crokinole.board import BOARD

_GRAIN_LENGTH: Final = 800.0  # of one tile of the walnut texture
_GRAIN_WIDTH: Final = 200.0


class _Cut(NamedTuple):
    """A point of a profile, which runs outward over the top of the part."""

    r: float
    z: float
    facing: float  # degrees from straight up, + outward
    openness: float = 1.0  # how much of the room's light reaches it


def build_woodwork(parent: NodePath, shaders: Shaders) -> NodePath:
    """Puts the board on its table, and returns a bowl to copy."""
    wood = parent.attach_new_node("wood")
    wood.set_shader(shaders.get("wood"))
    wood.set_shader_input("maple", grain("maple"))
    # Nearest first, so that little is shaded only to be hidden.
    parts = (
        ("PLAIN", _turn(_rail(), "#7d472a", 1.0, 160)),
        ("SURFACE", _turn(_surface(), "#e9c68e", 1.0, 160)),
        ("SURFACE", _turn(_hole(), "#e9c68e", 0.0, 48)),
        ("PLAIN", _turn(_surface_edge(), "#d9b078", 0.5, 160)),
        ("PLAIN", _turn(_gutter(), "#553422", 0.3, 80, flat_grain=True)),
        ("TABLE", _turn(_table_top(), "#7a5236", 0.5, 96, flat_grain=True)),
    )
    for order, (variant, node) in enumerate(parts):
        part = wood.attach_new_node(node)
        part.set_shader(shaders.get("wood", variant))
        part.set_bin("fixed", order)
    bowl = NodePath(_turn(_bowl(), "#c08d55", 0.6, 48, flat_grain=True))
    bowl.set_state(wood.get_state())
    bowl.set_bin("fixed", 0)
    return bowl


def _bead(r: float, z: float, radius: float, start: float, end: float, steps: int) -> list[_Cut]:
    """A rounded edge about the centre (r, z)."""
    angles = (start + (end - start) * k / steps for k in range(steps + 1))
    return [
        _Cut(r + radius * math.sin(math.radians(a)), z + radius * math.cos(math.radians(a)), a)
        for a in angles
    ]


def _hole() -> list[_Cut]:
    radius, floor = BOARD.hole_radius, -BOARD.hole_depth
    return [
        _Cut(0, floor, 0, 0.62),
        _Cut(radius - 5, floor, 0, 0.5),
        _Cut(radius, floor, 0, 0.2),
        _Cut(radius, floor, -90, 0.2),
        _Cut(radius, -0.7, -90, 0.5),
        _Cut(radius + 0.2, -0.2, -45, 0.8),
        _Cut(radius + 0.7, 0, 0),
        _Cut(radius + 3, 0, 0),
    ]


def _surface() -> list[_Cut]:
    edge = _bead(BOARD.surface_radius - 1.2, -1.2, 1.2, 0, 90, 2)
    return [_Cut(BOARD.hole_radius + 2, 0, 0), _Cut(120, 0, 0), _Cut(230, 0, 0), *edge]


def _surface_edge() -> list[_Cut]:
    return [_Cut(BOARD.surface_radius, -1.2, 90), _Cut(BOARD.surface_radius, sizes.GUTTER_Z, 90, 0.4)]


def _gutter() -> list[_Cut]:
    shades = ((-0.02, 0.3), (0.15, 0.75), (0.45, 0.95), (0.78, 0.7), (1.02, 0.25))
    return [_Cut(BOARD.surface_radius + BOARD.gutter_width * t, sizes.GUTTER_Z, 0, lit) for t, lit in shades]


def _rail() -> list[_Cut]:
    half = sizes.RAIL_THICKNESS / 2
    return [
        _Cut(BOARD.rail_radius, sizes.GUTTER_Z, -90, 0.4),
        *_bead(BOARD.rail_radius + half, BOARD.rail_height - half, half, -90, 90, 8),
        _Cut(sizes.BOARD_RADIUS, sizes.TABLE_Z + 4, 90, 0.6),
        _Cut(sizes.BOARD_RADIUS - 2, sizes.TABLE_Z, 130, 0.15),
    ]


def _table_top() -> list[_Cut]:
    rim, z = sizes.BOARD_RADIUS, sizes.TABLE_Z
    shades = ((-6, 0.12), (5, 0.5), (20, 0.78), (55, 0.95), (140, 1.0))
    return [
        *(_Cut(rim + out, z, 0, lit) for out, lit in shades),
        *_bead(sizes.TABLE_RADIUS - 10, z - 10, 10, 0, 90, 3),
        _Cut(sizes.TABLE_RADIUS, z - 32, 100, 0.5),
    ]


def _bowl() -> list[_Cut]:
    floor, flat, bead = sizes.BOWL_FLOOR_Z, sizes.BOWL_FLOOR_RADIUS, sizes.BOWL_RIM
    return [
        _Cut(0, floor, 0, 0.85),
        _Cut(flat - 2, floor, 0, 0.6),
        _Cut(flat + 4, floor + 1.5, -30, 0.55),
        _Cut(flat + 8, floor + 6, -60, 0.7),
        *_bead(sizes.BOWL_RADIUS - bead, sizes.BOWL_TOP_Z - bead, bead, -75, 100, 5),
        _Cut(sizes.BOWL_RADIUS - 3, floor + 2, 118, 0.7),
        _Cut(flat + 4, sizes.TABLE_Z, 140, 0.2),
    ]


def _turn(
    profile: Sequence[_Cut], colour: str, gloss: float, steps: int, flat_grain: bool = False
) -> GeomNode:
    """Spins a profile about the vertical. The grain runs round it, as in bent wood, or east to west."""
    finish = (*(part * part for part in rgb(colour)), gloss)
    spokes = [(math.cos(math.tau * k / steps), math.sin(math.tau * k / steps)) for k in range(steps + 1)]
    lengths = accumulate((math.dist(a[:2], b[:2]) for a, b in pairwise(profile)), initial=0.0)
    vertices: list[float] = []
    for (r, z, facing, openness), length in zip(profile, lengths, strict=True):
        out, up = math.sin(math.radians(facing)), math.cos(math.radians(facing))
        for k, (cos, sin) in enumerate(spokes):
            x, y = r * cos, r * sin
            u, v = (x / _GRAIN_LENGTH, y + z) if flat_grain else (3 * k / steps, length)
            vertices += (x, y, z, out * cos, out * sin, up, u, v / _GRAIN_WIDTH, openness, *finish)
    corners: list[int] = []
    for ring in range(len(profile) - 1):
        for a in range(ring * (steps + 1), ring * (steps + 1) + steps):
            corners += (a, a + steps + 1, a + steps + 2, a, a + steps + 2, a + 1)
    return mesh("turned", vertex_format(facing=3, place=3, finish=4), vertices, corners)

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
from crokinole.app.scene.woods import WOODS, shaded, surface_colour
from crokinole.board import BOARD, Board

_GRAIN_LENGTH: Final = 800.0  # of one tile of the walnut texture
_GRAIN_WIDTH: Final = 200.0


class _Cut(NamedTuple):
    """A point of a profile, which runs outward over the top of the part."""

    r: float
    z: float
    facing: float  # degrees from straight up, + outward
    openness: float = 1.0  # how much of the room's light reaches it
    cornered: float = 0.0  # how far it follows an octagonal rail, and not a circle


def build_woodwork(parent: NodePath, shaders: Shaders, board: Board) -> NodePath:
    """Puts the board on its table, and returns a bowl to copy."""
    wood = parent.attach_new_node("wood")
    wood.set_shader(shaders.get("wood"))
    wood.set_shader_input("maple", grain("maple"))
    top, rail, octagon = surface_colour(board.surface_wood), WOODS[board.rail_wood], board.rail == "octagon"
    # Nearest first, so that little is shaded only to be hidden.
    parts = (
        ("PLAIN", _turn(_rail(board), rail, 1.0, 160, octagon=octagon)),
        ("SURFACE", _turn(_surface(board), top, 1.0, 160)),
        ("SURFACE", _turn(_hole(board), top, 0.0, 48)),
        ("PLAIN", _turn(_surface_edge(board), shaded(top, 0.9), 0.5, 160)),
        ("PLAIN", _turn(_gutter(board), shaded(rail, 0.72), 0.3, 80, True, octagon)),
        ("TABLE", _turn(_table_top(board), "#7a5236", 0.5, 96, True, octagon)),
    )
    for order, (variant, node) in enumerate(parts):
        part = wood.attach_new_node(node)
        part.set_shader(shaders.get("wood", variant))
        part.set_bin("fixed", order)
    bowl = NodePath(_turn(_bowl(board), "#c08d55", 0.6, 48, flat_grain=True))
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


def _hole(board: Board) -> list[_Cut]:
    radius, floor = board.hole_radius, -board.hole_depth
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


def _surface(board: Board) -> list[_Cut]:
    edge = _bead(board.surface_radius - 1.2, -1.2, 1.2, 0, 90, 2)
    return [
        _Cut(board.hole_radius + 2, 0, 0),
        *(_Cut(board.surface_radius * it, 0, 0) for it in (0.36, 0.7)),
        *edge,
    ]


def _surface_edge(board: Board) -> list[_Cut]:
    return [_Cut(board.surface_radius, -1.2, 90), _Cut(board.surface_radius, -board.gutter_depth, 90, 0.4)]


def _gutter(board: Board) -> list[_Cut]:
    shades = ((-0.02, 0.3), (0.15, 0.75), (0.45, 0.95), (0.78, 0.7), (1.02, 0.25))
    return [
        _Cut(board.surface_radius + board.gutter_width * t, -board.gutter_depth, 0, lit, t)
        for t, lit in shades
    ]


def _rail(board: Board) -> list[_Cut]:
    half = sizes.RAIL_THICKNESS / 2
    cuts = [
        _Cut(board.rail_radius, -board.gutter_depth, -90, 0.4),
        *_bead(board.rail_radius + half, board.rail_height - half, half, -90, 90, 8),
        _Cut(sizes.board_radius(board), sizes.TABLE_Z + 4, 90, 0.6),
        _Cut(sizes.board_radius(board) - 2, sizes.TABLE_Z, 130, 0.15),
    ]
    return [it._replace(cornered=1.0) for it in cuts]


def _table_top(board: Board) -> list[_Cut]:
    rim, z = sizes.board_radius(board), sizes.TABLE_Z
    edge = sizes.TABLE_RADIUS + max(sizes.board_reach(board) - sizes.board_reach(BOARD), 0)
    shades = ((-6, 0.12), (5, 0.5), (20, 0.78), (55, 0.95), (140, 1.0))
    return [
        *(_Cut(rim + out, z, 0, lit, 1.0) for out, lit in shades),
        *_bead(edge - 10, z - 10, 10, 0, 90, 3),
        _Cut(edge, z - 32, 100, 0.5),
    ]


def _bowl(board: Board) -> list[_Cut]:
    floor, flat, bead = sizes.BOWL_FLOOR_Z, sizes.bowl_floor_radius(board), sizes.BOWL_RIM
    return [
        _Cut(0, floor, 0, 0.85),
        _Cut(flat - 2, floor, 0, 0.6),
        _Cut(flat + 4, floor + 1.5, -30, 0.55),
        _Cut(flat + 8, floor + 6, -60, 0.7),
        *_bead(sizes.bowl_radius(board) - bead, sizes.BOWL_TOP_Z - bead, bead, -75, 100, 5),
        _Cut(sizes.bowl_radius(board) - 3, floor + 2, 118, 0.7),
        _Cut(flat + 4, sizes.TABLE_Z, 140, 0.2),
    ]


def _turn(
    profile: Sequence[_Cut],
    colour: str,
    gloss: float,
    steps: int,
    flat_grain: bool = False,
    octagon: bool = False,
) -> GeomNode:
    """Spins a profile about the vertical. The grain runs round it, as in bent wood, or east to west."""
    finish = (*(part * part for part in rgb(colour)), gloss)
    # Each spoke has its angle, and that of the octagon's side that it meets. A corner has two.
    spokes = [(math.tau * k / steps,) * 2 for k in range(steps + 1)]
    if octagon:
        spokes = [
            (math.tau * (side + k / 10) / 8, math.tau * side / 8) for side in range(8) for k in range(-5, 6)
        ]
        steps = len(spokes) - 1
    lengths = accumulate((math.dist(a[:2], b[:2]) for a, b in pairwise(profile)), initial=0.0)
    rays = [
        (math.cos(it), math.sin(it), 1 / math.cos(it - side) - 1, math.cos(side), math.sin(side))
        for it, side in spokes
    ]
    vertices: list[float] = []
    for (r, z, facing, openness, cornered), length in zip(profile, lengths, strict=True):
        out, up = math.sin(math.radians(facing)), math.cos(math.radians(facing))
        for k, (cos, sin, farther, side_cos, side_sin) in enumerate(rays):
            x, y = r * (1 + farther * cornered) * cos, r * (1 + farther * cornered) * sin
            u, v = (x / _GRAIN_LENGTH, y + z) if flat_grain else (3 * k / steps, length)
            normal = (out * side_cos, out * side_sin) if cornered else (out * cos, out * sin)
            vertices += (x, y, z, *normal, up, u, v / _GRAIN_WIDTH, openness, *finish)
    corners: list[int] = []
    for ring in range(len(profile) - 1):
        for a in range(ring * (steps + 1), ring * (steps + 1) + steps):
            corners += (a, a + steps + 1, a + steps + 2, a, a + steps + 2, a + 1)
    return mesh("turned", vertex_format(facing=3, place=3, finish=4), vertices, corners)

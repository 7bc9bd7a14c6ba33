"""The last resort: a disc that will not settle is laid flat, as a player would lay it."""

import math
from collections.abc import Iterable
from typing import Final

from crokinole.discs import Disc
from crokinole.physics.piece import Piece
from crokinole.physics.planar import Plane
from crokinole.physics.rotation import blend, levelled
from crokinole.physics.spots import free_spot

_SECONDS: Final = 0.12
_FRAMES: Final = 6
_NEARLY_IN: Final = 1.5  # mm


def lay_by_hand(plane: Plane, pieces: Iterable[Piece], t: float) -> None:
    """Lay these still discs at the nearest free spots, and any that are in their way or on them."""
    lifted, sizes = list(pieces), plane.sizes
    for piece in lifted:
        lifted += [
            it
            for it in plane.pieces
            if (it.mode == "perched" or (it.mode == "flat" and _is_in(piece) and it.r < sizes.diameter))
            and it not in lifted
            and math.dist((it.x, it.y), (piece.x, piece.y)) < sizes.near + 2 * _NEARLY_IN
        ]
        if not piece.moved:
            plane.log.contact(t, lifted[0].id, piece.id, 0.0)
    lying = [it for it in plane.pieces if it not in lifted and it.mode != "gone"]
    for piece in sorted(lifted, key=lambda it: it.z):
        plane.log.stirred(piece, t)
        was = piece.x, piece.y, piece.z, piece.quat
        _put_down(piece, lying, plane)
        if piece.r > sizes.edge:
            plane.log.left_at.setdefault(piece.id, t)
            plane.gutter.put_back(piece, t)
            continue
        lying.append(piece)
        # It is carried over whatever is in between.
        lift = min(math.dist(was[:2], (piece.x, piece.y)), 2 * sizes.board.disc_height)
        for share in (k / _FRAMES for k in range(1, _FRAMES + 1)):
            x, y, z = (a + (b - a) * share for a, b in zip(was[:3], (piece.x, piece.y, piece.z), strict=True))
            plane.log.reached(piece, math.hypot(x, y))
            if plane.log.trace:
                z += 4 * lift * share * (1 - share)
                plane.log.frame(piece, t + share * _SECONDS, x, y, z, blend(was[3], piece.quat, share))
    plane.log.seconds = max(plane.log.seconds, t + _SECONDS)


def _is_in(piece: Piece) -> bool:
    return piece.z < piece.sizes.on_surface and piece.r < piece.sizes.play + _NEARLY_IN


def _put_down(piece: Piece, lying: list[Piece], plane: Plane) -> None:
    sizes, r = plane.sizes, piece.r
    piece.quat, piece.plan = levelled(piece.quat), piece.plan + 1
    if _is_in(piece) and all(it.r >= sizes.diameter for it in lying):
        piece.mode, piece.x, piece.y, piece.z = "sunk", 0.0, 0.0, sizes.in_hole
        return
    # A disc in the hole stands proud of the surface, and so is in the way like any other.
    others = [Disc(it.id, 0, "board", it.x, it.y) for it in lying]
    out, way = max(r, sizes.board.heaviest_hanger), math.atan2(piece.y, piece.x)
    piece.x, piece.y = free_spot((out * math.cos(way), out * math.sin(way)), others, sizes.board)
    piece.mode, piece.z = "flat", sizes.on_surface

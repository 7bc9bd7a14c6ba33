"""This module is the fallback for discs that will not settle: it lays them flat, as a player would."""

import math
from collections.abc import Iterable
from typing import Final

from crokinole.board import Point
from crokinole.discs import Disc
from crokinole.physics.log import Log
from crokinole.physics.piece import Piece
from crokinole.physics.planar import Plane
from crokinole.physics.rotation import Quat, Vector, blend
from crokinole.physics.spots import free_spot

_CARRY_TIME: Final = 0.12
_CARRY_FRAMES: Final = 6
_HOLE_TOLERANCE: Final = 1.5  # mm by which a disc may overlap the hole's wall and still count as in the hole


def settle_by_fallback(plane: Plane, pieces: Iterable[Piece], t: float) -> None:
    """Lay the discs of a shot that was cut short flat at the nearest free spots, with any in their way.

    One that is then beyond the edge, or in the rail, goes to the gutter.
    """
    lifted = _pieces_to_lift(plane, pieces)
    for piece in lifted:
        if not piece.moved:
            plane.log.record_contact(t, lifted[0].id, piece.id, 0.0)
    lying = [piece for piece in plane.pieces if piece not in lifted and piece.mode != "gutter"]
    for piece in sorted(lifted, key=lambda piece: piece.z):
        plane.log.record_start(piece, t)
        start, start_quat = (piece.x, piece.y, piece.z), piece.quat
        _lay_flat(piece, lying, plane)
        if piece.r > min(piece.sizes.edge, piece.sizes.gutter_outer):
            plane.log.record_exit(piece, t)
            plane.gutter.lift_in(piece, t)
        else:
            lying.append(piece)
            _record_carry(plane.log, piece, start, start_quat, t)
    plane.log.record_rest(t + _CARRY_TIME)


def _pieces_to_lift(plane: Plane, pieces: Iterable[Piece]) -> list[Piece]:
    """Return `pieces`, followed by every other piece that must be lifted before they can be laid flat."""
    lifted = list(pieces)
    for piece in lifted:  # the list grows, so what is in the way of an added piece is found too
        lifted += [other for other in plane.pieces if other not in lifted and _is_in_the_way(other, piece)]
    return lifted


def _is_in_the_way(other: Piece, piece: Piece) -> bool:
    """Return whether the disc `other` must be lifted before `piece` can be laid flat.

    It must if it is close by, and either rests on something or covers the hole that `piece` is down in.
    """
    covers_hole = other.mode == "flat" and _is_down_in_hole(piece) and _covers_spot_in_hole(other, piece)
    if other.mode != "perched" and not covers_hole:
        return False
    contact_range = piece.sizes.reach + other.sizes.reach
    return math.dist((other.x, other.y), (piece.x, piece.y)) < contact_range + 2 * _HOLE_TOLERANCE


def _is_down_in_hole(piece: Piece) -> bool:
    """Return whether a disc has dropped below the surface, and lies within the centre hole or nearly so."""
    sizes = piece.sizes
    return (
        sizes.fits_hole and piece.z < sizes.z_on_surface and piece.r < sizes.hole_clearance + _HOLE_TOLERANCE
    )


def _spot_in_hole(piece: Piece) -> Point:
    """Return where to lay a disc that is down in the hole.

    A standard disc goes in the middle. Any other stays near where it is, since it may have to share the hole.
    """
    scale = 0.0 if piece.sizes.is_standard else min(piece.sizes.hole_clearance / max(piece.r, 1e-9), 1.0)
    return (piece.x * scale, piece.y * scale) if scale else (0.0, 0.0)


def _covers_spot_in_hole(other: Piece, piece: Piece) -> bool:
    """Return whether `other`, seen from above, overlaps the place in the hole where `piece` would be laid."""
    return math.dist((other.x, other.y), _spot_in_hole(piece)) < piece.sizes.radius + other.sizes.radius


def _lay_flat(piece: Piece, lying: list[Piece], plane: Plane) -> None:
    """Lay `piece` flat, clear of the `lying` pieces: in the hole if it is down there, else on the surface."""
    sizes = piece.sizes
    piece.level()
    if _is_down_in_hole(piece) and not any(_covers_spot_in_hole(other, piece) for other in lying):
        piece.rest_in_hole(*_spot_in_hole(piece))
        return
    # A disc in the hole sticks up above the surface, and so is in the way like any other.
    obstacles = [Disc(other.id, 0, "board", other.x, other.y, radius=other.sizes.radius) for other in lying]
    r, bearing = max(piece.r, sizes.hanger_distance), math.atan2(piece.y, piece.x)
    wanted = r * math.cos(bearing), r * math.sin(bearing)
    piece.rest_on_surface(*free_spot(wanted, obstacles, sizes.board, sizes.radius, plane.posts.turned_extra))


def _record_carry(log: Log, piece: Piece, start: Vector, start_quat: Quat, t: float) -> None:
    """Record that `piece` is carried from `start` to where it now lies, in an arc over other discs."""
    end = (piece.x, piece.y, piece.z)
    arc_height = min(math.dist(start[:2], end[:2]), 2 * piece.sizes.board.disc_height)
    for frame in range(1, _CARRY_FRAMES + 1):
        share = frame / _CARRY_FRAMES
        x, y, z = (a + (b - a) * share for a, b in zip(start, end, strict=True))
        log.record_distance(piece, math.hypot(x, y))
        if log.trace:
            z += 4 * arc_height * share * (1 - share)
            log.record_frame(piece, t + share * _CARRY_TIME, x, y, z, blend(start_quat, piece.quat, share))

"""This module takes a disc of an estimate across the hole without Bullet, by a path from a table.

Points and velocities here are complex numbers.
"""

import math
from typing import Final

from crokinole.physics.crossing_paths import cell_of
from crokinole.physics.crossing_table import crossing_table
from crokinole.physics.piece import Piece
from crokinole.physics.planar import Plane
from crokinole.physics.time_of_impact import distance_to_enter

_MARGIN: Final = 0.05  # mm

_Path = list[tuple[float, complex]]  # times and positions


def cross_without_bullet(plane: Plane, piece: Piece, t: float) -> bool:
    """Move on a sliding disc that is at the hole at time `t`, and return True.

    Return False, and change nothing, if the table has no path or if the path comes near a disc or a post.
    """
    slide = piece.slide
    assert slide is not None
    x, y, vx, vy = slide.state_at(t)
    speed = math.hypot(vx, vy)
    place, heading = complex(x, y), complex(slide.ux, slide.uy)
    sizes, start = piece.sizes, place / heading
    crossing = crossing_table(sizes, plane.physics.friction).look_up(
        cell_of(start, speed, sizes.tipping_radius)
    )
    if crossing is None:
        return False
    mirrored = start.imag < 0.0
    # The path of a disc that stays out is moved to begin just where the disc is. The hole itself cannot move.
    shift = 0j if crossing.sinks else (start.conjugate() if mirrored else start) - crossing.start

    def on_board(point: complex) -> complex:
        """Return a point of the table's path, moved, mirrored and turned to fit this disc."""
        return ((point + shift).conjugate() if mirrored else point + shift) * heading

    farthest = crossing.farthest + abs(shift)
    if not _is_alone(plane, piece, farthest):
        just_arrived = t > slide.start
        if just_arrived and _slide_on_to_impact(plane, piece, place, speed * crossing.level_time):
            return True
        path = [(t + when, on_board(point)) for when, point in crossing.path]
        if not _is_path_clear(plane, piece, path, farthest):
            return False
    plane.advance_piece(piece, t)
    plane.log.record_distance(piece, crossing.nearest)
    seconds, end = crossing.path[-1]
    end_time, end = t + seconds, on_board(end)
    if not crossing.velocity:
        (piece.rest_in_hole if crossing.sinks else piece.rest_on_surface)(end.real, end.imag)
        plane.log.record_rest(end_time)
        plane.reschedule_slides(t)
        return True
    if abs(end) < sizes.tipping_radius + _MARGIN:
        end *= (sizes.tipping_radius + _MARGIN) / abs(end)
    velocity = crossing.velocity.conjugate() if mirrored else crossing.velocity
    velocity *= heading * speed / crossing.speed
    spin = piece.angular_velocity[2] + (-crossing.spin if mirrored else crossing.spin)
    piece.x, piece.y = end.real, end.imag
    piece.velocity, piece.angular_velocity = (velocity.real, velocity.imag, 0.0), (0.0, 0.0, spin)
    plane.start_slide(piece, end_time)
    plane.schedule_events(piece, end_time)
    return True


def _is_alone(plane: Plane, piece: Piece, farthest: float) -> bool:
    """Return whether `piece` can meet nothing while it is within `farthest` of the centre."""
    sizes = piece.sizes
    for other in plane.pieces:
        if other is not piece and (
            other.slide is not None or other.r <= farthest + sizes.radius + other.sizes.radius
        ):
            return False
    return farthest + sizes.post_contact < plane.posts.innermost and farthest < sizes.near_edge


def _slide_on_to_impact(plane: Plane, piece: Piece, place: complex, level_run: float) -> bool:
    """Let a disc that has just reached the hole slide on, if it will strike a resting one before it tips.

    The disc is at `place`, and stays level for another `level_run` mm. Return whether it slides on.
    """
    slide, radius = piece.slide, piece.sizes.radius
    assert slide is not None
    x, y = place.real, place.imag
    nearest, struck = level_run, None
    for other in plane.pieces:
        if other.slide is None and other.mode == "flat":
            distance = distance_to_enter(
                x - other.x, y - other.y, slide.ux, slide.uy, radius + other.sizes.radius
            )
            if distance < nearest:
                nearest, struck = distance, other
    if struck is None:
        return False
    length = math.hypot(x - slide.x, y - slide.y) + nearest
    when, just_before = slide.time_at(length), place + complex(slide.ux, slide.uy) * (nearest - _MARGIN)
    if length >= slide.length or not _is_path_clear(plane, piece, [(when, just_before)], abs(just_before)):
        return False
    plane.postpone_tip(piece, struck, when)
    return True


def _is_path_clear(plane: Plane, piece: Piece, path: _Path, farthest: float) -> bool:
    """Return whether `piece` can follow `path` and meet no disc, post or edge.

    No point of the path is more than `farthest` from the centre.
    """
    sizes = piece.sizes
    for other in plane.pieces:
        if other is piece or other.mode == "gutter":
            continue
        touching = sizes.radius + other.sizes.radius
        if other.slide is not None:
            for t, point in path:
                x, y, _, _ = other.slide.state_at(t)
                if abs(complex(x, y) - point) < touching:
                    return False
        elif abs(centre := complex(other.x, other.y)) <= farthest + touching and (
            other.mode != "flat" or any(abs(centre - point) < touching for _, point in path)
        ):
            return False
    if farthest + sizes.post_contact >= plane.posts.innermost:
        posts = [complex(x, y) for x, y in plane.posts.centres]
        if any(abs(point - post) <= sizes.post_contact for post in posts for _, point in path):
            return False
    return farthest < sizes.near_edge

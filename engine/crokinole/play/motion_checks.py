"""This module checks that the motion of a shot from another machine is one that physics could have given.

The limits are far wider than any honest shot needs. They only keep out what could not be shown or played on.
"""

import math
from itertools import combinations
from typing import Final

from msgspec.structs import replace

from crokinole.board import Board, Point
from crokinole.discs import Disc
from crokinole.motion import Frame, Motion
from crokinole.physics.constants import LONGEST_SHOT
from crokinole.play.shooting import discs_before_shot
from crokinole.shots import start_point
from crokinole.state import State
from crokinole.steps import ShotOutcome

_MAX_SECONDS: Final = 2 * LONGEST_SHOT  # a disc may run on along the gutter after the rest have stopped
_MAX_IMPACTS: Final = 2_000  # of contacts, and of knocks
_MAX_IMPACT_SPEED: Final = 100.0  # m/s
_MAX_FLIGHT: Final = 30_000.0  # mm from the centre
_MAX_HEIGHT: Final = 500.0  # mm, of a disc at rest
_SLACK: Final = 2.0  # mm
_TIME_SLACK: Final = 0.01  # seconds


def is_possible_motion(state: State, outcome: ShotOutcome) -> bool:
    """Return whether a shot from `state` could have had the outcome's motion.

    The outcome must already have passed the checks of a record, so that its discs and posts exist.
    """
    motion = outcome.motion
    start = start_point(outcome.seat, outcome.shot.along, outcome.shot.depth, state.board)
    before = list(discs_before_shot(start, state, outcome.disc))
    before[outcome.disc] = before[outcome.disc].set_down(*start)
    in_play = {disc.id for disc in before if disc.place in ("board", "hole")}
    moved = {
        was.id for was, disc in zip(before, motion.rest, strict=True) if not _lies_where_it_did(was, disc)
    }
    untracked = moved - motion.tracks.keys()
    return (
        all(map(_is_the_same_disc, before, motion.rest))
        and all(motion.rest[disc.id].place == disc.place for disc in before if disc.id not in in_play)
        and moved | _discs_named(motion) <= in_play
        and all(_can_rest_there(motion.rest[disc], state.board) for disc in moved)
        and not _has_overlap(motion, moved, state)
        and _has_possible_events(motion)
        and (not motion.tracks or all(_is_near(before[disc], motion.rest[disc]) for disc in untracked))
        and all(
            _track_fits(track, before[disc], motion.rest[disc], motion.seconds)
            for disc, track in motion.tracks.items()
        )
    )


def _spot(disc: Disc) -> Point:
    """Return where a disc's centre is, as seen from above."""
    return disc.x, disc.y


def _lies_where_it_did(was: Disc, disc: Disc) -> bool:
    """Return whether a disc is in the same place and pose as before, but for the last digits of its spot."""
    return (was.place, was.pose) == (disc.place, disc.pose) and math.dist(_spot(was), _spot(disc)) <= 1e-6


def _is_near(was: Disc, disc: Disc) -> bool:
    """Return whether a disc has moved too little for anybody to see."""
    return math.dist(_spot(was), _spot(disc)) <= _SLACK


def _is_the_same_disc(was: Disc, disc: Disc) -> bool:
    """Return whether a disc has kept its id, side, owner and kind."""
    return replace(disc, place=was.place, x=was.x, y=was.y, pose=was.pose) == was


def _discs_named(motion: Motion) -> set[int]:
    """Return the id of each disc of which the motion says that it moved, or met something."""
    met = {disc for contact in motion.contacts for disc in (contact.a, contact.b) if isinstance(disc, int)}
    return met | {*motion.tracks, *motion.left_at, *motion.nearest, *(knock.disc for knock in motion.knocks)}


def _can_rest_there(disc: Disc, board: Board) -> bool:
    """Return whether physics could leave a disc as it lies: on the board, in the hole or in the gutter."""
    radius = disc.radius_on(board)
    if disc.pose and not (abs(disc.pose.z) <= _MAX_HEIGHT and _is_rotation(disc.pose.quat)):
        return False
    if disc.place == "gutter":
        return board.outer_line / 2 <= disc.r <= board.rail_radius * board.rail_stretch(*_spot(disc)) + radius
    if disc.place == "hole":
        return disc.r <= board.hole_radius and board.fits_hole(radius)
    return disc.place == "board" and disc.r <= board.surface_radius + radius


def _is_rotation(quat: tuple[float, ...]) -> bool:
    """Return whether a quaternion's length is 1, to within the rounding of a track."""
    return abs(math.hypot(*quat) - 1) <= 0.005


def _has_overlap(motion: Motion, moved: set[int], state: State) -> bool:
    """Return whether one of the `moved` discs lies flat on the board inside a post or another flat disc."""
    board = state.board
    flat = [disc for disc in motion.rest if disc.place == "board" and not disc.pose]
    return any(
        math.dist(_spot(one), _spot(other)) < one.radius_on(board) + other.radius_on(board) - _SLACK
        for one, other in combinations(flat, 2)
        if one.id in moved or other.id in moved
    ) or any(
        math.dist(_spot(disc), post) < disc.radius_on(board) + board.post_radius - _SLACK
        for disc in flat
        if disc.id in moved
        for post in state.all_posts
    )


def _has_possible_events(motion: Motion) -> bool:
    """Return whether a shot's contacts, knocks and exits are few enough, and all happen while it lasts."""
    contacts, knocks = motion.contacts, motion.knocks
    contact_times = [contact.t for contact in contacts]
    times = (*contact_times, *(knock.t for knock in knocks), *motion.left_at.values())
    speeds = (*(contact.speed for contact in contacts), *(knock.speed for knock in knocks))
    return (
        motion.seconds <= _MAX_SECONDS
        and max(len(contacts), len(knocks)) <= _MAX_IMPACTS
        and contact_times == sorted(contact_times)
        and all(0 <= t <= motion.seconds + _TIME_SLACK for t in times)
        and all(speed <= _MAX_IMPACT_SPEED for speed in speeds)
        and all(contact.a != contact.b for contact in contacts)
        and all(contact.b == "post" for contact in contacts if contact.post is not None)
        and all(distance >= 0 for distance in motion.nearest.values())
    )


def _track_fits(track: tuple[Frame, ...], was: Disc, disc: Disc, seconds: float) -> bool:
    """Return whether a track leads from where a disc `was` to where it rests, within the shot's `seconds`."""
    first, last = track[0], track[-1]
    return (
        math.dist(first[1:3], _spot(was)) <= _SLACK
        and math.dist(last[1:3], _spot(disc)) <= _SLACK
        and last[0] <= seconds + _TIME_SLACK
        and all(math.hypot(*frame[1:4]) <= _MAX_FLIGHT and _is_rotation(frame[4:]) for frame in track)
    )

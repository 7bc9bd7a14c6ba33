"""This module chooses a shot as the novice does: the most open line, by geometry and with no simulation."""

import math
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from crokinole.board import Board, Point
from crokinole.motion import Physics
from crokinole.physics.geometry import (
    CENTRE,
    DROP_SPEED,
    Obstacle,
    clearance,
    direction,
    post_obstacles,
    slide_speed,
)
from crokinole.play.shooting import Flick
from crokinole.players.starts import allowed_start, is_blocked, max_depth_for
from crokinole.rules.referee import Referee
from crokinole.shots import MAX_ALONG, Shot, aim_at, start_point
from crokinole.state import State
from crokinole.steps import Pick, Shoot

_AMPLE_CLEARANCE: Final = 22.0  # mm to spare beside the path, past which more is no better
_HOPELESS_MASS_RATIO: Final = 2.5  # against a heavier disc, more speed would only spoil the aim


class _Goal(NamedTuple):
    """A `_Goal` is a disc to hit, or else the hole."""

    centre: Point
    reach: float  # mm from that centre at which the shot disc arrives
    speed: float  # at which it should arrive, in m/s
    value: int


def cheapest_first(state: State, picks: Iterable[Pick]) -> list[Pick]:
    """Return the discs that may be shot, those in hand or gutter first, then on the board, then 20s."""
    cost = {"hand": 0, "gutter": 0, "board": 1, "hole": 2, "bowl": 2}
    return sorted(picks, key=lambda pick: cost[state.discs[pick.disc].place])


def most_open_shot(
    referee: Referee, state: State, step: Shoot, physics: Physics, preferred_along: float = 0.0
) -> Flick:
    """Return the least obstructed straight shot that the rules allow, at a target or else at the hole.

    A disc in hand is used if it has a shot, before one on the board or one that has scored a 20.

    Of equally open shots, the one that starts nearest to `preferred_along` is chosen. If the rules allow no
    shot at all, that is raised as the plugin's fault.
    """
    preference_weight = 5.0 if preferred_along and not step.targets else 0.1
    for pick in cheapest_first(state, step.picks):
        max_depth = max_depth_for(state, pick)
        for depth, spacing in ((0.0, 4), (-max_depth, 1), (max_depth, 1), (0.0, 1)):
            rated = [
                (rating - preference_weight * abs(shot.along - preferred_along), shot)
                for rating, shot in _rated_shots(referee, state, step, pick, depth, spacing, physics)
            ]
            if rated:
                _, best_shot = max(rated, key=lambda pair: pair[0])
                return Flick(pick, best_shot)
    raise referee.plugin_error("limit_shot", "a shot is due, but none is allowed")


def _rated_shots(
    referee: Referee,
    state: State,
    step: Shoot,
    pick: Pick,
    wanted_depth: float,
    spacing: int,
    physics: Physics,
) -> Iterator[tuple[float, Shot]]:
    """Yield a rating and a straight shot at each target, or at the hole, from starts `spacing` degrees apart.

    A shot rates higher if it is clear, short and allowed as aimed, and if its target is worth more.
    """
    board, shot_disc = state.board, state.discs[pick.disc]
    radius = shot_disc.radius_on(board)
    in_between = [disc for disc in state.discs_at("board") if disc.id not in (pick.disc, *step.targets)]
    obstacles = post_obstacles(board, radius, state.posts)
    obstacles += [(disc.x, disc.y, radius + disc.radius_on(board)) for disc in in_between]
    goals = [
        _Goal(
            (target.x, target.y),
            radius + target.radius_on(board),
            _take_out_speed(physics, board, target.mass / shot_disc.mass),
            referee.value(state, target),
        )
        for target in (state.discs[target] for target in step.targets)
    ] or [_Goal(CENTRE, 0.0, DROP_SPEED if board.fits_hole(radius) else 0.0, 0)]
    alongs = range(-int(MAX_ALONG), int(MAX_ALONG) + 1, spacing)
    starts = dict.fromkeys(allowed_start(referee, state, pick, along, wanted_depth) for along in alongs)
    for along, depth in starts:
        start = start_point(pick.seat, along, depth, board)
        limits = referee.limits(state, pick.seat, start)
        if is_blocked(state, pick.disc, start):
            continue
        for goal, reach, arriving, value in goals:
            distance, wanted_aim = math.dist(start, goal), aim_at(start, goal)
            travel = distance - reach
            speed = slide_speed(travel, arriving, physics)
            shot = limits.nearest_allowed(Shot(along=along, depth=depth, aim=wanted_aim, speed=speed))
            rating = 6 * min(_clearance(start, goal, travel, obstacles), _AMPLE_CLEARANCE) - distance / 4
            rating -= 60 * limits.error(shot.aim) + 100 * abs(shot.aim - wanted_aim)
            rating += 2 * value
            if shot.speed > 0 and not limits.refusal(shot):
                yield rating, shot


def _take_out_speed(physics: Physics, board: Board, mass_ratio: float) -> float:
    """Return the speed, in m/s, at which a full hit sends the struck disc across the whole board.

    `mass_ratio` is the struck disc's mass divided by the shot disc's.
    """
    speed = slide_speed(2 * board.surface_radius, 0, physics)
    return speed * (1 + min(mass_ratio, _HOPELESS_MASS_RATIO)) / (1 + physics.disc_restitution)


def _clearance(start: Point, goal: Point, travel: float, obstacles: list[Obstacle]) -> float:
    """Return the least gap, in mm, beside a disc that slides `travel` mm towards `goal`.

    If the disc would hit something, the gap is negative, and a penalty is taken off it.
    """
    gap = clearance(start, direction(start, goal), max(travel, 0), obstacles)
    return gap if gap > 0 else gap - _AMPLE_CLEARANCE

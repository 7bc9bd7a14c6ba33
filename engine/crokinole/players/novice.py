"""This module chooses a shot as the novice does: the most open line, by geometry and with no simulation."""

import math
from collections.abc import Iterable, Iterator
from typing import Final

from crokinole.board import Board, Point
from crokinole.discs import Disc
from crokinole.limits import clamp
from crokinole.motion import Physics
from crokinole.physics.geometry import DROP_SPEED, Obstacle, clearance, direction, post_obstacles, slide_speed
from crokinole.play.shooting import Flick
from crokinole.rules.referee import Referee
from crokinole.shots import MAX_ALONG, Shot, aim_at, disc_in_the_way, start_point
from crokinole.state import State
from crokinole.steps import Pick, Shoot

_AMPLE_CLEARANCE: Final = 22.0  # mm to spare beside the path, past which more is no better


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
    max_depth = state.board.max_depth
    preference_weight = 5.0 if preferred_along and not step.targets else 0.1
    for pick in cheapest_first(state, step.picks):
        for depth, spacing in ((0.0, 4), (-max_depth, 1), (max_depth, 1)):
            rated = [
                (rating - preference_weight * abs(shot.along - preferred_along), shot)
                for rating, shot in _rated_shots(referee, state, step, pick, depth, spacing, physics)
            ]
            if rated:
                _, best_shot = max(rated, key=lambda pair: pair[0])
                return Flick(pick, best_shot)
    raise referee.plugin_error("limit_shot", "a shot is due, but none is allowed")


def allowed_start(referee: Referee, state: State, seat: str, along: float, depth: float) -> Point:
    """Return the allowed place to shoot from that is nearest to (`along`, `depth`), as such a pair.

    `along` is the angle along the seat's shooting line, and `depth` is how far forward of the line.
    """
    ranges = referee.limits(state, seat, start_point(seat, along, depth, state.board)).ranges
    max_depth = state.board.max_depth
    return clamp(along, ranges["along"]), clamp(clamp(depth, ranges["depth"]), (-max_depth, max_depth))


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
    targets: list[Disc | None] = [state.discs[target] for target in step.targets]
    board, diameter = state.board, 2 * state.board.disc_radius
    in_between = [disc for disc in state.discs_at("board") if disc.id not in (pick.disc, *step.targets)]
    obstacles = post_obstacles(board) + [(disc.x, disc.y, diameter) for disc in in_between]
    alongs = range(-int(MAX_ALONG), int(MAX_ALONG) + 1, spacing)
    starts = dict.fromkeys(allowed_start(referee, state, pick.seat, along, wanted_depth) for along in alongs)
    for along, depth in starts:
        start = start_point(pick.seat, along, depth, board)
        limits = referee.limits(state, pick.seat, start)
        if disc_in_the_way(start, pick.disc, state.discs, board):
            continue
        for target in targets or [None]:
            goal = (target.x, target.y) if target else (0.0, 0.0)
            distance, wanted_aim = math.dist(start, goal), aim_at(start, goal)
            travel = distance - diameter if target else distance
            speed = slide_speed(travel, _take_out_speed(physics, board) if target else DROP_SPEED, physics)
            shot = limits.nearest_allowed(Shot(along=along, depth=depth, aim=wanted_aim, speed=speed))
            rating = 6 * min(_clearance(start, goal, travel, obstacles), _AMPLE_CLEARANCE) - distance / 4
            rating -= 60 * limits.error(shot.aim) + 100 * abs(shot.aim - wanted_aim)
            if target:
                rating += 2 * referee.value(state, target)
            if shot.speed > 0 and not limits.refusal(shot):
                yield rating, shot


def _take_out_speed(physics: Physics, board: Board) -> float:
    """Return the speed, in m/s, at which a full hit sends the struck disc across the whole board."""
    return slide_speed(2 * board.surface_radius, 0, physics) * 2 / (1 + physics.disc_restitution)


def _clearance(start: Point, goal: Point, travel: float, obstacles: list[Obstacle]) -> float:
    """Return the least gap, in mm, beside a disc that slides `travel` mm towards `goal`.

    If the disc would hit something, the gap is negative, and a penalty is taken off it.
    """
    gap = clearance(start, direction(start, goal), max(travel, 0), obstacles)
    return gap if gap > 0 else gap - _AMPLE_CLEARANCE

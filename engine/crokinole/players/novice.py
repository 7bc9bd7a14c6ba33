"""The novice's choice of shot: the most open line, found by geometry with no simulation."""

import math
from collections.abc import Iterable, Iterator

from crokinole.board import Board, Point
from crokinole.discs import Disc
from crokinole.limits import clamped
from crokinole.motion import Physics
from crokinole.physics.geometry import DROP_SPEED, Thing, direction, post_things, room, slide_speed
from crokinole.play.shooting import Flick
from crokinole.rules.referee import Referee
from crokinole.shots import MAX_ALONG, Shot, aim_at, in_the_way, start_point
from crokinole.state import State
from crokinole.steps import Pick, Shoot

_ROOM_ENOUGH = 22.0  # mm to spare beside the path, past which more is no better


def cheapest_first(state: State, picks: Iterable[Pick]) -> list[Pick]:
    """Those that give up nothing, then those on the board, then 20s."""
    cost = {"hand": 0, "gutter": 0, "board": 1, "hole": 2, "bowl": 2}
    return sorted(picks, key=lambda pick: cost[state.discs[pick.disc].place])


def plain_shot(referee: Referee, state: State, step: Shoot, physics: Physics, stance: float = 0.0) -> Flick:
    """The most open shot that the rules allow, with the cheapest disc; of equals, the nearest to `stance`."""
    deepest = state.board.max_depth
    for pick in cheapest_first(state, step.picks):
        for depth, spacing in ((0.0, 4), (-deepest, 1), (deepest, 1)):
            if rated := list(_rated_shots(referee, state, step, pick, depth, spacing, physics)):
                habit = 5.0 if stance and not step.targets else 0.1
                return Flick(pick, max(rated, key=lambda it: it[0] - habit * abs(it[1].along - stance))[1])
    raise referee.fault("limit_shot", "a shot is due, but none is allowed")


def allowed_start(referee: Referee, state: State, seat: str, along: float, depth: float) -> Point:
    """The nearest `along` and `depth` to these that the rules allow."""
    ranges = referee.limits(state, seat, start_point(seat, along, depth, state.board)).ranges
    deepest = state.board.max_depth
    return clamped(along, ranges["along"]), clamped(clamped(depth, ranges["depth"]), (-deepest, deepest))


def _rated_shots(
    referee: Referee, state: State, step: Shoot, pick: Pick, inward: float, spacing: int, physics: Physics
) -> Iterator[tuple[float, Shot]]:
    targets: list[Disc | None] = [state.discs[target] for target in step.targets]
    board, diameter = state.board, 2 * state.board.disc_radius
    things = post_things(board) + [
        (it.x, it.y, diameter) for it in state.discs_at("board") if it.id not in (pick.disc, *step.targets)
    ]
    alongs = range(-int(MAX_ALONG), int(MAX_ALONG) + 1, spacing)
    for along, depth in dict.fromkeys(allowed_start(referee, state, pick.seat, it, inward) for it in alongs):
        start = start_point(pick.seat, along, depth, board)
        limits = referee.limits(state, pick.seat, start)
        if in_the_way(start, pick.disc, state.discs, board):
            continue
        for target in targets or [None]:
            goal = (target.x, target.y) if target else (0.0, 0.0)
            distance, wanted = math.dist(start, goal), aim_at(start, goal)
            travel = distance - diameter if target else distance
            speed = slide_speed(travel, _take_out_speed(physics, board) if target else DROP_SPEED, physics)
            shot = limits.nearest(Shot(along=along, depth=depth, aim=wanted, speed=speed))
            rating = 6 * min(_room(start, goal, travel, things), _ROOM_ENOUGH) - distance / 4
            rating -= 60 * limits.error(shot.aim) + 100 * abs(shot.aim - wanted)
            if target:
                rating += 2 * referee.value(state, target)
            if shot.speed > 0 and not limits.refusal(shot):
                yield rating, shot


def _take_out_speed(physics: Physics, board: Board) -> float:
    """Enough, on a full hit, to send a disc across the whole board."""
    return slide_speed(2 * board.surface_radius, 0, physics) * 2 / (1 + physics.disc_restitution)


def _room(start: Point, goal: Point, travel: float, things: list[Thing]) -> float:
    """The least gap beside a disc that slides `travel` towards `goal`; below zero, it hits something."""
    least = room(start, direction(start, goal), max(travel, 0), things)
    return least if least > 0 else least - _ROOM_ENOUGH

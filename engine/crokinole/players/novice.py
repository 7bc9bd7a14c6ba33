"""The novice's choice of shot: the most open line, found by geometry with no simulation."""

import math
from collections.abc import Iterable, Iterator

from crokinole.board import BOARD, Point
from crokinole.discs import Disc
from crokinole.motion import Physics
from crokinole.physics.geometry import DROP_SPEED, THE_POSTS, direction, room, slide_speed
from crokinole.play.shooting import Flick
from crokinole.rules.referee import Referee
from crokinole.shots import MAX_ALONG, MAX_DEPTH, MAX_SPEED, Shot, aim_at, in_the_way, start_point
from crokinole.state import State
from crokinole.steps import Pick, Shoot

_ROOM_ENOUGH = 22.0  # mm to spare beside the path, past which more is no better


def cheapest_first(state: State, picks: Iterable[Pick]) -> list[Pick]:
    """Those that give up nothing, then those on the board, then 20s."""
    cost = {"hand": 0, "gutter": 0, "board": 1, "hole": 2, "bowl": 2}
    return sorted(picks, key=lambda pick: cost[state.discs[pick.disc].place])


def plain_shot(referee: Referee, state: State, step: Shoot, physics: Physics) -> Flick:
    """The most open shot that the rules allow, with the disc that costs least."""
    for pick in cheapest_first(state, step.picks):
        for depth, spacing in ((0.0, 4), (-MAX_DEPTH, 1), (MAX_DEPTH, 1)):
            if rated := list(_rated_shots(referee, state, step, pick, depth, spacing, physics)):
                return Flick(pick, max(rated, key=lambda pair: pair[0])[1])
    raise referee.fault("limit_shot", "a shot is due, but none is allowed")


def _rated_shots(
    referee: Referee, state: State, step: Shoot, pick: Pick, depth: float, spacing: int, physics: Physics
) -> Iterator[tuple[float, Shot]]:
    targets: list[Disc | None] = [state.discs[target] for target in step.targets]
    blockers = [
        disc for disc in state.discs_at("board") if disc.id != pick.disc and disc.id not in step.targets
    ]
    for along in range(-int(MAX_ALONG), int(MAX_ALONG) + 1, spacing):
        start = start_point(pick.seat, along, depth)
        limits = referee.limits(state, pick.seat, start)
        low, high = limits.allowed
        if low > high or in_the_way(start, pick.disc, state.discs):
            continue
        for target in targets or [None]:
            goal = (target.x, target.y) if target else (0.0, 0.0)
            distance, wanted = math.dist(start, goal), aim_at(start, goal)
            aim = min(max(wanted, low), high)
            travel = distance - 2 * BOARD.disc_radius if target else distance
            rating = (
                6 * min(_room(start, goal, travel, blockers), _ROOM_ENOUGH) - distance / 4 - abs(along) / 10
            )
            rating -= 60 * limits.error(aim) + 100 * abs(aim - wanted)
            if target:
                rating += 2 * referee.value(state, target)
            arriving = _take_out_speed(physics) if target else DROP_SPEED
            speed = min(slide_speed(travel, arriving, physics), MAX_SPEED)
            yield rating, Shot(along=along, depth=depth, aim=aim, speed=speed)


def _take_out_speed(physics: Physics) -> float:
    """Enough, on a full hit, to send a disc across the whole board."""
    return slide_speed(2 * BOARD.surface_radius, 0, physics) * 2 / (1 + physics.disc_restitution)


def _room(start: Point, goal: Point, travel: float, blockers: list[Disc]) -> float:
    """The least gap beside a disc that slides `travel` towards `goal`; below zero, it hits something."""
    things = [*THE_POSTS, *((disc.x, disc.y, 2 * BOARD.disc_radius) for disc in blockers)]
    least = room(start, direction(start, goal), max(travel, 0), things)
    return least if least > 0 else least - _ROOM_ENOUGH

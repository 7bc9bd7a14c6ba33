"""A search of all five numbers that knows nothing of crokinole: scatter shots, and breed the best."""

import math
from random import Random
from typing import Final

from msgspec.structs import replace

from crokinole.limits import clamped
from crokinole.play.shooting import Flick
from crokinole.players.novice import allowed_start
from crokinole.players.trials import Entrant, Trials, errors
from crokinole.shots import MAX_ALONG, MAX_SPIN, Shot, aim_at, in_the_way, start_point
from crokinole.steps import Pick

_SPEEDS: Final = (0.25, 4.0)  # m/s
_GENERATIONS: Final = 5
_PARENTS: Final = 10
_TRIES: Final = 4  # of each that is bred, so that a shot which no hand could repeat dies out


class Explorer:
    """Its draws are always the same, and have nothing to do with the game's seed."""

    def __init__(self, trials: Trials, pick: Pick) -> None:
        self._trials, self._pick, self._random = trials, pick, Random(0)
        self._state = state = trials.position.state
        discs = [(it.x, it.y) for it in state.discs_at("board") if it.id != pick.disc]
        self._things = [it for it in (discs, discs, state.board.posts) if it]
        self._scouted: list[tuple[float, Entrant]] = []

    def scout(self, count: int) -> float:
        """Play so many scattered shots perfectly, and give the best value yet."""
        for _ in range(count):
            if entrant := self._entrant(self._scattered()):
                self._scouted.append((self._trials.one(entrant).evaluation.value, entrant))
        return max((value for value, _ in self._scouted), default=-math.inf)

    def explore(self, budget: int, known: list[Entrant]) -> list[Entrant]:
        """The best that about so many more shots can find, beside those that are `known`."""
        self.scout(budget // 2)
        scouted = sorted(self._scouted, key=lambda pair: -pair[0])[: 2 * _PARENTS]
        # The perfect try counts as one, since it may be the only sign that a shot is near something good.
        rated = [((value + _TRIES * self._rate(it)) / (_TRIES + 1), it) for value, it in scouted]
        rated += [(self._rate(it), it) for it in sorted(known, key=lambda it: -it.mean)[:3]]
        for generation in range(_GENERATIONS):
            rated = sorted(rated, key=lambda pair: -pair[0])[:_PARENTS]
            parents = [it.flick.shot for _, it in rated]
            for _ in range(budget // (2 * _GENERATIONS * _TRIES)):
                parent = parents[int(len(parents) * self._random.random() ** 2)]
                if child := self._entrant(self._near(parent, 0.75**generation)):
                    rated.append((self._rate(child), child))
        return [it for _, it in sorted(rated, key=lambda pair: -pair[0])[:_PARENTS] if it not in known]

    def _rate(self, entrant: Entrant) -> float:
        first = 2 * self._random.randrange(100, 400)
        tries = [self._trials.one(entrant, errors(first + it)) for it in range(_TRIES)]
        return sum(it.evaluation.value for it in tries) / _TRIES

    def _scattered(self) -> Shot:
        """More often than not it is at a disc or a post, since most that can happen begins there."""
        random, board = self._random, self._state.board
        along, depth = random.uniform(-MAX_ALONG, MAX_ALONG), random.uniform(-1, 1) * board.max_depth
        aim = random.gauss(0, 35)
        if self._things and random.random() < 0.6:
            x, y = random.choice(random.choice(self._things))
            beside = (x + random.gauss(0, board.disc_radius), y + random.gauss(0, board.disc_radius))
            aim = aim_at(start_point(self._pick.seat, along, depth, board), beside)
        speed = _SPEEDS[0] * (_SPEEDS[1] / _SPEEDS[0]) ** random.betavariate(1.6, 1.8)
        spin = random.uniform(-MAX_SPIN, MAX_SPIN) if random.random() < 0.25 else 0.0
        return Shot(along=along, depth=depth, aim=aim, speed=speed, spin=spin)

    def _near(self, shot: Shot, by: float) -> Shot:
        """From a start nearby, towards nearly the same spot."""
        gauss, board, seat = self._random.gauss, self._state.board, self._pick.seat
        along = clamped(shot.along + gauss(0, 5 * by), (-MAX_ALONG, MAX_ALONG))
        depth = clamped(shot.depth + gauss(0, 6 * by), (-board.max_depth, board.max_depth))
        x, y = start_point(seat, shot.along, shot.depth, board)
        way, far = math.atan2(-y, -x) - math.radians(shot.aim), 0.7 * board.outer_line
        aim = aim_at(
            start_point(seat, along, depth, board), (x + far * math.cos(way), y + far * math.sin(way))
        )
        spin = self._random.choice((shot.spin, shot.spin, 0.0, shot.spin + gauss(0, 60 * by)))
        speed = shot.speed * math.exp(gauss(0, 0.15 * by))
        return Shot(along=along, depth=depth, aim=aim + gauss(0, 2 * by), speed=speed, spin=spin)

    def _entrant(self, shot: Shot) -> Entrant | None:
        """The nearest shot that the rules allow, if its start is free."""
        referee, state, (seat, disc) = self._trials.referee, self._state, (self._pick.seat, self._pick.disc)
        along, depth = allowed_start(referee, state, seat, shot.along, shot.depth)
        start = start_point(seat, along, depth, state.board)
        limits = referee.limits(state, seat, start)
        shot = limits.nearest(replace(shot, along=along, depth=depth))
        if shot.speed <= 0 or limits.refusal(shot) or in_the_way(start, disc, state.discs, state.board):
            return None
        return Entrant(Flick(self._pick, shot), limits)

"""This module searches all five numbers of a shot by trying random shots and mutating the best.

It knows no crokinole tactics, so it finds shots for variants that reward something unusual.
"""

import math
from random import Random
from typing import Final

from msgspec.structs import replace

from crokinole.limits import clamp
from crokinole.play.shooting import Flick
from crokinole.players.sampling import NO_ERRORS, SampledShot, Sampler, sample_errors
from crokinole.players.starts import allowed_start, is_blocked, max_depth_for
from crokinole.shots import MAX_ALONG, MAX_SPIN, Shot, aim_at, start_point
from crokinole.steps import Pick

_MIN_SPEED: Final = 0.25  # m/s
_MAX_SPEED: Final = 4.0
_GENERATIONS: Final = 5
_PARENTS: Final = 10
_SAMPLES: Final = 4  # of each shot, so that one which no player could repeat dies out

_RatedShot = tuple[float, SampledShot]


class EvolutionarySearch:
    """An `EvolutionarySearch` breeds shots for one disc in one position.

    Its random numbers are always the same, and have nothing to do with the game's seed.
    """

    def __init__(self, sampler: Sampler, pick: Pick) -> None:
        self._sampler, self._pick, self._random = sampler, pick, Random(0)
        self._state = state = sampler.position.state
        discs = [(disc.x, disc.y) for disc in state.discs_at("board") if disc.id != pick.disc]
        # The discs are listed twice, so that they are aimed at twice as often as the posts.
        self._target_groups = [group for group in (discs, discs, state.all_posts) if group]
        self._max_depth = max_depth_for(state, pick)
        self._random_shots: list[_RatedShot] = []

    def try_random_shots(self, count: int) -> float:
        """Simulate `count` random shots with no error, and return the best value of any so far."""
        shots = [shot for _ in range(count) if (shot := self._nearest_allowed(self._random_shot()))]
        values = self._sampler.values_with_errors([(shot, NO_ERRORS) for shot in shots])
        self._random_shots += zip(values, shots, strict=True)
        return max((value for value, _ in self._random_shots), default=-math.inf)

    def best_random_shots(self, count: int) -> list[SampledShot]:
        """Return the `count` random shots that have done best so far with no error."""
        return [shot for _, shot in _best_rated(self._random_shots, count)]

    def evolve(self, budget: int, known: list[SampledShot]) -> list[SampledShot]:
        """Return the best new shots that about `budget` more simulations can find.

        The first parents are the best of the random shots and of the `known` ones.
        """
        self.try_random_shots(budget // 2)
        # The errorless sample counts too, since it may be the only sign that a shot is near a good one.
        best_random = _best_rated(self._random_shots, 2 * _PARENTS)
        rated = self._rate([self._with_errors(shot) for _, shot in best_random])
        population = [
            ((errorless_value + _SAMPLES * mean) / (_SAMPLES + 1), shot)
            for (errorless_value, _), (mean, shot) in zip(best_random, rated, strict=True)
        ]
        best_known = sorted(known, key=lambda shot: -shot.mean)[:3]
        population += self._rate([self._with_errors(shot) for shot in best_known])
        for generation in range(_GENERATIONS):
            population = _best_rated(population, _PARENTS)
            parents = [shot.flick.shot for _, shot in population]
            children = []
            for _ in range(budget // (2 * _GENERATIONS * _SAMPLES)):
                parent = parents[int(len(parents) * self._random.random() ** 2)]  # favours the best
                if child := self._nearest_allowed(self._mutate(parent, 0.75**generation)):
                    children.append(self._with_errors(child))
            population += self._rate(children)
        return [shot for _, shot in _best_rated(population, _PARENTS) if shot not in known]

    def _with_errors(self, shot: SampledShot) -> tuple[SampledShot, int]:
        """Return a shot with a random place in the sequence of errors, at which its next samples start."""
        return shot, 2 * self._random.randrange(100, 400)

    def _rate(self, shots: list[tuple[SampledShot, int]]) -> list[_RatedShot]:
        """Return each shot with the mean value of a few new samples, which are not stored with it."""
        trials = [
            (shot, sample_errors(first + number)) for shot, first in shots for number in range(_SAMPLES)
        ]
        values = self._sampler.values_with_errors(trials)
        return [
            (sum(values[_SAMPLES * index : _SAMPLES * (index + 1)]) / _SAMPLES, shot)
            for index, (shot, _) in enumerate(shots)
        ]

    def _random_shot(self) -> Shot:
        """Return a random shot, which more often than not is aimed near a disc or a post."""
        random, board = self._random, self._state.board
        along, depth = random.uniform(-MAX_ALONG, MAX_ALONG), random.uniform(-1, 1) * self._max_depth
        aim = random.gauss(0, 35)
        if self._target_groups and random.random() < 0.6:
            x, y = random.choice(random.choice(self._target_groups))
            near_target = (x + random.gauss(0, board.disc_radius), y + random.gauss(0, board.disc_radius))
            aim = aim_at(start_point(self._pick.seat, along, depth, board), near_target)
        speed = _MIN_SPEED * (_MAX_SPEED / _MIN_SPEED) ** random.betavariate(1.6, 1.8)
        spin = random.uniform(-MAX_SPIN, MAX_SPIN) if random.random() < 0.25 else 0.0
        return Shot(along=along, depth=depth, aim=aim, speed=speed, spin=spin)

    def _mutate(self, shot: Shot, scale: float) -> Shot:
        """Return `shot` changed at random, in proportion to `scale`, and aimed at nearly the same spot."""
        gauss, board, seat = self._random.gauss, self._state.board, self._pick.seat
        along = clamp(shot.along + gauss(0, 5 * scale), (-MAX_ALONG, MAX_ALONG))
        depth = clamp(shot.depth + gauss(0, 6 * scale), (-self._max_depth, self._max_depth))
        x, y = start_point(seat, shot.along, shot.depth, board)
        bearing, distance = math.atan2(-y, -x) - math.radians(shot.aim), 0.7 * board.outer_line
        spot = (x + distance * math.cos(bearing), y + distance * math.sin(bearing))
        aim = aim_at(start_point(seat, along, depth, board), spot)
        spin = self._random.choice((shot.spin, shot.spin, 0.0, shot.spin + gauss(0, 60 * scale)))
        speed = shot.speed * math.exp(gauss(0, 0.15 * scale))
        return Shot(along=along, depth=depth, aim=aim + gauss(0, 2 * scale), speed=speed, spin=spin)

    def _nearest_allowed(self, shot: Shot) -> SampledShot | None:
        """Return the nearest shot to `shot` that the rules allow, or None if it still cannot be played."""
        referee, state, seat = self._sampler.referee, self._state, self._pick.seat
        along, depth = allowed_start(referee, state, self._pick, shot.along, shot.depth)
        start = start_point(seat, along, depth, state.board)
        limits = referee.limits(state, seat, start)
        shot = limits.nearest_allowed(replace(shot, along=along, depth=depth))
        if shot.speed <= 0 or limits.refusal(shot):
            return None
        if is_blocked(state, self._pick.disc, start):
            return None
        return SampledShot(Flick(self._pick, shot), limits)


def _best_rated(shots: list[_RatedShot], count: int) -> list[_RatedShot]:
    """Return the `count` pairs of a rating and a shot that have the highest ratings, the highest first."""
    return sorted(shots, key=lambda pair: -pair[0])[:count]

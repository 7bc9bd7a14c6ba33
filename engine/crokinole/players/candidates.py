"""This module proposes the shots that are worth simulating, each with a priority guessed from geometry."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from operator import attrgetter, itemgetter
from typing import Final, NamedTuple

import msgspec
from msgspec.structs import replace

from crokinole.board import Point
from crokinole.discs import Disc
from crokinole.limits import Limits
from crokinole.physics.geometry import (
    CENTRE,
    DROP_SPEED,
    Approach,
    Obstacle,
    clearance,
    direction,
    normal_chance,
    open_lane,
    slide_speed,
)
from crokinole.players.position import Position
from crokinole.players.starts import allowed_start, is_blocked, max_depth_for
from crokinole.players.strikes import HOLE_TOLERANCE, Push, Strike, Strikes
from crokinole.players.styles import priority_factor
from crokinole.rules.referee import Referee
from crokinole.shots import (
    MAX_ALONG,
    Shot,
    normalise_angle,
    polar_point,
    shot_heading,
    start_point,
)
from crokinole.steps import Pick

OPEN_TWENTY: Final = "open 20"
_TWENTY_KINDS: Final = (OPEN_TWENTY, "20 off a disc", "20 and take-out", "bump")
_MAX_SPEED: Final = 4.2  # m/s; a disc much faster comes back off the rail
_START_DEPTH: Final = 0.75  # of the greatest depth; a player can see that a disc there still touches the line
_ALONGS: Final = (0, -7, 7, -15, 15, -23, 23, -31, 31, -38, 38, -45, 45, -MAX_ALONG, MAX_ALONG)
_FEW_ALONGS: Final = (0, -23, 23, -45, 45)
# A candidate's priority is multiplied by a discount for each better one of the same kind at the same disc.
_REPEAT_DISCOUNT: Final = 0.8
_OPEN_TWENTY_DISCOUNT: Final = 0.1  # one lane to the hole is much like another
# A post scatters a disc too widely if its distances from the start and the goal multiply to more than this.
_MAX_POST_DISTANCES: Final = 28_000  # mm squared


class Candidate(msgspec.Struct, frozen=True):
    """A `Candidate` is a shot that geometry proposes, and that has not been simulated."""

    kind: str  # an id that styles refer to; it is never shown
    first_disc: int | None  # the disc that it is meant to strike first, if any
    priority: float  # about 1 for a sure take-out
    shot: Shot
    limits: Limits


class Rewards(NamedTuple):
    """`Rewards` say how a game's count differs from the standard one, where that changes what to try."""

    twenty: float = 1.0  # what a 20 is worth, as a share of what it usually is
    good_spots: Sequence[Point] = ()  # where the shot disc would count most


_USUAL_REWARDS: Final = Rewards()


class _Start(msgspec.Struct, frozen=True):
    """A `_Start` is a free place on the shooting line, with the rules' limits on a shot from there."""

    along: float
    depth: float
    point: Point
    heading: float  # to the centre, in degrees
    limits: Limits


class _Lane(NamedTuple):
    """A `_Lane` is the way from one start to one disc. Its angles are in radians."""

    approach: Approach
    spread: float  # the standard deviation of the shot's bearing
    low: float  # `low` and `high` bound the aims, from straight at the disc, that reach it unobstructed
    high: float


class Candidates:
    """A `Candidates` proposes shots for one disc in one position.

    In its methods, a `bearing` is a direction on the board, in radians anticlockwise from east.
    """

    def __init__(
        self,
        referee: Referee,
        position: Position,
        pick: Pick,
        targets: tuple[int, ...],
        rewards: Rewards = _USUAL_REWARDS,
    ) -> None:
        """Prepare to shoot the disc of `pick`, which must hit one of `targets` if there are any."""
        self._referee, self._position, self._pick = referee, position, pick
        self._board, self._physics = position.state.board, position.physics
        self._strikes = Strikes(position, pick, targets, rewards.good_spots)
        self._twenty_factor = rewards.twenty

    def best(self, count: int, quick: bool = False) -> list[Candidate]:
        """Return at most `count` varied shots that are worth simulating, the most promising first.

        A `quick` look uses only a few starts, and tries the posts only if it finds nothing else.
        """
        starts = self._free_starts(_FEW_ALONGS if quick else (*_ALONGS, self._position.preferred_along))
        candidates = [candidate for start in starts for candidate in self._direct_shots(start)]
        if not (quick and candidates):
            candidates += self._shots_off_posts(starts)
        if style := self._position.level.style:
            candidates = [
                replace(candidate, priority=candidate.priority * priority_factor(style, candidate.kind))
                for candidate in candidates
            ]
        return _varied_selection(candidates, count)

    def for_pushes(self, pushes: Sequence[Push], count: int) -> list[Candidate]:
        """Return at most `count` varied shots that carry out one of `pushes`, the most promising first.

        A shot's priority is the share of the best push's gain that it can expect.
        """
        candidates: list[Candidate] = []
        best_gain = max((push.gain for push in pushes), default=1.0)
        for start in self._free_starts(_ALONGS) if pushes else ():
            for push in pushes:
                if lane := self._lane_to(push.disc, start):
                    ways = self._strikes.for_push(push._replace(gain=push.gain / best_gain), *lane)
                    candidates += self._candidates_in_lane(ways, push.disc, start, lane)
        return _varied_selection(candidates, count)

    def slides_to(self, spot: Point) -> list[Candidate]:
        """Return the two surest shots that slide to rest at `spot` and touch nothing, the best first."""
        slides: list[Candidate] = []
        radius = self._position.state.discs[self._pick.disc].radius_on(self._board)
        obstacles = list(self._strikes.obstacles())
        if hanger := self._board.hanger_distance(radius):
            obstacles.append((*CENTRE, hanger))
        for start in self._free_starts(_ALONGS):
            bearing, distance = direction(start.point, spot), max(math.dist(start.point, spot), 1.0)
            free_angle = clearance(start.point, bearing, distance, obstacles) / distance
            chance = normal_chance(-free_angle, math.inf, self._spread(start, bearing))
            speed = slide_speed(distance, 0.0, self._physics)
            slides += self._candidate("lay up", None, chance / (distance + 50), start, bearing, speed)
        return sorted(slides, key=lambda slide: -slide.priority)[:2]

    @cached_property
    def _cover_on_fifteen_line(self) -> list[Point]:
        """Return spots that the posts hide from the opponent, where a disc would still touch the 15 line.

        The disc of an open shot must reach that line to be valid.
        """
        radius = self._board.fifteen_line + 0.4 * self._board.disc_radius
        return [
            polar_point(radius, math.degrees(direction(CENTRE, spot)) + offset)
            for spot in self._strikes.hiding_spots
            for offset in (-6, 0, 6)
        ]

    def _free_starts(self, alongs: Iterable[float]) -> list[_Start]:
        """Return the distinct, unblocked places to shoot from that are nearest to the positions `alongs`.

        Those are angles along the shooting line, and each place is well forward on the line if there is room.
        """
        starts, depth = {}, _START_DEPTH * max_depth_for(self._position.state, self._pick)
        for along in alongs:
            start = self._free_start(along, depth) or self._free_start(along, 0)
            if start:
                starts[start.point] = start
        return list(starts.values())

    def _free_start(self, along: float, depth: float) -> _Start | None:
        """Return the nearest allowed place to shoot from, or None if something is in the way there.

        `along` is the wanted angle along the shooting line, and `depth` is how far forward of it.
        """
        state, seat = self._position.state, self._pick.seat
        along, depth = allowed_start(self._referee, state, self._pick, along, depth)
        point = start_point(seat, along, depth, state.board)
        if is_blocked(state, self._pick.disc, point):
            return None
        return _Start(
            float(along),
            float(depth),
            point,
            shot_heading(point, 0),
            self._referee.limits(state, seat, point),
        )

    def _direct_shots(self, start: _Start) -> Iterator[Candidate]:
        """Yield the candidates from one start that use no post: shots at each disc, and then open shots."""
        strikes = self._strikes
        for discs, are_targets in ((strikes.targets, True), (strikes.other_discs, False)):
            for disc in discs:
                if lane := self._lane_to(disc, start):
                    if are_targets:
                        ways = strikes.on_target(disc, *lane)
                    else:
                        ways = strikes.on_other_disc(disc, lane.approach, lane.spread)
                    yield from self._candidates_in_lane(ways, disc, start, lane)
        if not strikes.must_hit:
            yield from self._open_shots(start)

    def _lane_to(self, disc: Disc, start: _Start) -> _Lane | None:
        """Return the lane from `start` to `disc`, or None if every aim at that disc is blocked."""
        strikes = self._strikes
        low, high = open_lane(start.point, strikes.disc_obstacles[disc.id], strikes.obstacles(disc.id))
        if low >= high:
            return None
        approach = strikes.approach(start.point, disc)
        return _Lane(approach, self._spread(start, approach.heading), low, high)

    def _candidates_in_lane(
        self, ways: Iterable[Strike], disc: Disc, start: _Start, lane: _Lane
    ) -> list[Candidate]:
        """Return the shots along `lane` that give these `ways` to strike `disc`, if they are worth trying."""
        approach, spread, low, high = lane
        candidates: list[Candidate] = []
        for strike in ways:
            chance = normal_chance(low - strike.impact.offset, high - strike.impact.offset, spread)
            candidates += self._candidate_for_strike(strike, disc.id, chance, start, approach)
        return candidates

    def _open_shots(self, start: _Start) -> Iterator[Candidate]:
        """Yield the candidate shots from `start` that hit nothing: an open 20, and slides to chosen spots.

        The spots are in the rings, and also behind the posts if the player's style likes to hide.
        """
        goals = [(OPEN_TWENTY, CENTRE, DROP_SPEED, 2.0)] if self._strikes.can_drop else []
        # Where a 20 is no prize, it matters just where in the inner ring the disc stops.
        lay_ups = (55, 150, 245) if goals and self._twenty_factor >= 1 else (30, 50, 75)
        goals.append(("lay up", CENTRE, 0.0, 0.3))
        radii = (radius * self._board.outer_line / 304.8 for radius in lay_ups)
        goals += [
            ("lay up", polar_point(radius, shot_heading(start.point, 180)), 0.0, 0.26) for radius in radii
        ]
        if (style := self._position.level.style) and style.hide:
            goals += [("hide", spot, 0.0, 0.6) for spot in self._cover_on_fifteen_line]
        # Of equally good lanes, the one nearest to where the player prefers to start comes first.
        preferred_along, obstacles = self._position.preferred_along, self._strikes.obstacles()
        preference = 1 - abs(start.along - preferred_along) * (1 / 120 if preferred_along else 1 / 1000)
        for kind, spot, speed_at_spot, priority in goals:
            bearing, distance = direction(start.point, spot), math.dist(start.point, spot)
            free_angle = clearance(start.point, bearing, distance, obstacles) / distance
            spread, tolerance = self._spread(start, bearing), HOLE_TOLERANCE / distance
            clear_chance = normal_chance(-free_angle, free_angle, spread)
            chance = clear_chance * normal_chance(-tolerance, tolerance, spread)
            speed = slide_speed(distance, speed_at_spot, self._physics)
            yield from self._candidate(kind, None, priority * chance * preference, start, bearing, speed)

    def _shots_off_posts(self, starts: list[_Start]) -> Iterator[Candidate]:
        """Yield the candidates from `starts` that bounce off a post, on to a target or else to the hole."""
        rebounds = [(post, self._rebounds_from(post)) for post in self._strikes.posts]
        for start in starts:
            for post, goals in rebounds:
                approach, distance = None, math.dist(start.point, post[:2])
                for target, onward, obstacles in goals:
                    if onward * distance > _MAX_POST_DISTANCES:
                        continue
                    approach = approach or Approach(start.point, post, self._physics, post=True)
                    spread, first_disc = self._spread(start, approach.heading), target.id if target else None
                    for strike in self._strikes.off_post(approach, post, target, spread, obstacles):
                        yield from self._candidate_for_strike(strike, first_disc, 1.0, start, approach)

    def _rebounds_from(self, post: Obstacle) -> list[tuple[Disc | None, float, list[Obstacle]]]:
        """Return each target, or None for the hole, with its distance from `post` and its obstacles."""
        rebounds = []
        for target in self._strikes.targets[:2] or (None,):
            goal, others = ((target.x, target.y), (target.id,)) if target else (CENTRE, ())
            obstacles = [thing for thing in self._strikes.obstacles(*others) if thing is not post]
            rebounds.append((target, math.dist(goal, post[:2]), obstacles))
        return rebounds

    def _candidate_for_strike(
        self, strike: Strike, first_disc: int | None, chance: float, start: _Start, approach: Approach
    ) -> tuple[Candidate, ...]:
        """Return the shot from `start` that gives the planned impact `strike`, if it is worth trying.

        There is none if it is too unlikely, needs too much speed or is refused by the rules.

        `chance` is how likely the shot disc is to reach the impact untouched.
        """
        priority, impact = strike.priority * chance, strike.impact
        if (
            priority > 0.01
            and (speed := slide_speed(impact.travel, strike.speed, self._physics)) < 1.3 * _MAX_SPEED
        ):
            return self._candidate(
                strike.kind, first_disc, priority, start, approach.heading + impact.offset, speed
            )
        return ()

    def _candidate(
        self, kind: str, first_disc: int | None, priority: float, start: _Start, bearing: float, speed: float
    ) -> tuple[Candidate, ...]:
        """Return the candidate that leaves `start` on this bearing, or none if the rules refuse that aim."""
        aim, speed = _aim_for_bearing(start, bearing), speed if speed < _MAX_SPEED else _MAX_SPEED
        shot = Shot(along=start.along, depth=start.depth, aim=aim, speed=speed)
        if start.limits.members:
            shot = replace(start.limits.nearest_allowed(shot), aim=aim)
            if start.limits.refusal(shot):
                return ()
        if kind in _TWENTY_KINDS:
            priority *= self._twenty_factor
        return (Candidate(kind, first_disc, priority, shot, start.limits),)

    def _spread(self, start: _Start, bearing: float) -> float:
        """Return the standard deviation of a shot's bearing, in radians, with any error from the rules."""
        if not start.limits.members:
            return math.radians(self._position.level.aim_error)
        added_error = start.limits.error(_aim_for_bearing(start, bearing))
        return math.radians(math.hypot(self._position.level.aim_error, added_error))


def _aim_for_bearing(start: _Start, bearing: float) -> float:
    """Return the aim, in degrees, that sends a disc from `start` on a bearing in radians."""
    return normalise_angle(start.heading - math.degrees(bearing))


def _varied_selection(candidates: list[Candidate], count: int) -> list[Candidate]:
    """Return at most `count` candidates by priority, after discounting those that are like a better one.

    A candidate is left out if its discounted priority is no more than an eighth of the best.
    """
    better_alike: dict[tuple[str, int | None], int] = {}
    discounted = []
    for candidate in sorted(candidates, key=attrgetter("priority"), reverse=True):
        group = candidate.kind, candidate.first_disc
        discount = _OPEN_TWENTY_DISCOUNT if candidate.kind == OPEN_TWENTY else _REPEAT_DISCOUNT
        better = better_alike.get(group, 0)
        discounted.append((candidate.priority * discount**better, candidate))
        better_alike[group] = better + 1
    discounted.sort(key=itemgetter(0), reverse=True)
    return [candidate for priority, candidate in discounted[:count] if priority > discounted[0][0] / 8]

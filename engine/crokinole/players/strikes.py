"""This module works out, by geometry alone, the useful ways to strike one disc or post from one start."""

import math
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

import msgspec

from crokinole.board import Point
from crokinole.discs import Disc
from crokinole.physics.geometry import (
    CENTRE,
    DROP_SPEED,
    Approach,
    Impact,
    Obstacle,
    Parting,
    clearance,
    direction,
    is_clear,
    normal_chance,
    post_obstacles,
    slide_speed,
)
from crokinole.players.forecast import hiding_places
from crokinole.players.position import Position
from crokinole.rules.judging import opposing
from crokinole.steps import Pick

HOLE_TOLERANCE: Final = 8.0  # mm to either side of the centre within which a slow disc drops
_MAX_DROP_SPEED: Final = 0.8  # m/s
_TOUCH_SPEED: Final = 0.7  # m/s at the impact, which a shot that is too soft still makes
_AMPLE_GAP: Final = 20.0  # mm; a struck disc that passes everything by this much is sure to be clear
_MAX_DISCS: Final = 6  # targets, and other discs, that are considered on a crowded board


class Strike(msgspec.Struct, frozen=True, gc=False):
    """A `Strike` is one way for the shot disc to meet a disc or a post."""

    kind: str
    priority: float  # a rough guess at its worth if the shot disc gets there; about 1 for a sure take-out
    impact: Impact
    speed: float  # of the shot disc at the impact, in m/s


class Push(NamedTuple):
    """A `Push` is a wish to strike `disc` so that it stops within `width` mm of `goal`, or `drops` there."""

    disc: Disc
    goal: Point | None  # None if any hit will do
    width: float
    gain: float  # over a wasted shot
    drops: bool = False


class Strikes:
    """A `Strikes` knows what lies on the board in one position, and proposes ways to strike those things.

    In its methods, `spread` is the standard deviation of the shot's heading, in radians.
    """

    def __init__(
        self, position: Position, pick: Pick, targets: tuple[int, ...], good_spots: Sequence[Point]
    ) -> None:
        """Prepare to shoot the disc of `pick`, which must hit one of `targets` if there are any.

        `good_spots` are where the game would most like that disc to stop.
        """
        state = position.state
        self._board, self._physics = state.board, position.physics
        self._speed_error, self._good_spots = position.level.speed_error, good_spots
        radius, self._mass = state.discs[pick.disc].radius_on(state.board), state.discs[pick.disc].mass
        self._radius, self.can_drop = radius, state.board.fits_hole(radius)
        discs = [disc for disc in state.discs_at("board") if disc.id != pick.disc]
        discs.sort(key=lambda disc: disc.r)
        self.posts = post_obstacles(state.board, radius, state.posts)
        self.disc_obstacles: dict[int, Obstacle] = {
            disc.id: (disc.x, disc.y, radius + disc.radius_on(state.board)) for disc in discs
        }
        self._obstacles_without: dict[tuple[int | None, ...], Sequence[Obstacle]] = {}
        self.must_hit = bool(targets)
        # Where the rules name no target, an opposing disc may still be worth hitting.
        targets = targets or opposing(state, position.side)
        to_hit = [disc for disc in discs if disc.id in targets]
        self.targets = to_hit[:_MAX_DISCS]
        self.other_discs = [disc for disc in discs if disc not in to_hit][:_MAX_DISCS]
        rivals = [seat for seat, side in state.seats.items() if side != position.side]
        self.hiding_spots = hiding_places(rivals[0], state.board) if len(rivals) == 1 else ()

    def obstacles(self, *ignored: int | None) -> Sequence[Obstacle]:
        """Return the posts and the discs on the board, apart from the discs whose ids are given."""
        if ignored not in self._obstacles_without:
            discs = [thing for disc, thing in self.disc_obstacles.items() if disc not in ignored]
            self._obstacles_without[ignored] = (*self.posts, *discs)
        return self._obstacles_without[ignored]

    def approach(self, start: Point, disc: Disc) -> Approach:
        """Return the ways in which the shot disc can strike `disc` from `start`, given both their masses."""
        return Approach(start, self.disc_obstacles[disc.id], self._physics, mass_ratio=disc.mass / self._mass)

    def on_target(
        self, disc: Disc, approach: Approach, spread: float, low: float, high: float
    ) -> Iterator[Strike]:
        """Yield planned impacts on the opposing `disc`: take-outs, 20s off it, hit-and-hides and doubles.

        `low` and `high` bound the aims, in radians from straight at it, that reach it unobstructed.
        """
        obstacles = self.obstacles(disc.id)
        fullest = _fullest_impact(approach, spread, low, high)
        yield from self._take_outs(disc, approach, spread, fullest, obstacles)
        if self.can_drop:
            yield from self._ricochet_twenties(disc, approach, spread, obstacles)
        yield from self._hits_and_hides(disc, approach, spread, obstacles)
        yield from self._rolls_to_good_spots(disc, approach, spread, obstacles)
        for second in self.targets:
            if second is not disc:
                for by_struck_disc in (False, True):
                    for impact, chance, speed in self._caroms(approach, disc, second, by_struck_disc, spread):
                        yield Strike("double", 0.55 + 0.9 * chance, impact, speed)

    def on_other_disc(self, disc: Disc, approach: Approach, spread: float) -> Iterator[Strike]:
        """Yield the ways to strike a disc that is no target, so as to reach a target or else the hole."""
        obstacles = self.obstacles(disc.id)
        for by_struck_disc in (False, True):
            if self.must_hit:
                for target in self.targets:
                    for impact, chance, speed in self._caroms(approach, disc, target, by_struck_disc, spread):
                        yield Strike("combination", chance, impact, speed)
            elif self._is_worth_sinking(disc) if by_struck_disc else self.can_drop:
                kind = "bump" if by_struck_disc else "20 off a disc"
                for impact, parting, error_gain in approach.impacts_towards(CENTRE, by_struck_disc):
                    chance, speed = self._chance_to_drop(parting, error_gain * spread, obstacles)
                    yield Strike(kind, 0.3 + 1.5 * chance, impact, speed)

    def for_push(
        self, push: Push, approach: Approach, spread: float, low: float, high: float
    ) -> Iterator[Strike]:
        """Yield the impacts that carry out `push`, each with the gain that it can expect as its priority.

        `low` and `high` bound the aims, in radians from straight at its disc, that reach it unobstructed.
        """
        if not push.goal:
            yield Strike("push", push.gain, _fullest_impact(approach, spread, low, high), _TOUCH_SPEED)
            return
        obstacles = self._obstacles_to(push.disc)
        for impact, parting, error_gain in approach.impacts_towards(push.goal, struck=True):
            chance, speed = self._chance_to_reach(
                parting, push.goal, push.width, DROP_SPEED * push.drops, error_gain * spread, obstacles
            )
            # A disc's energy goes with the square of its speed, and the whole slide has to be paid for.
            slide = math.dist(parting.start, push.goal) + impact.travel * parting.speed_share**2
            leeway = push.width * (5 if push.drops else 1)
            chance *= normal_chance(-leeway, leeway, 2 * self._speed_error * slide)
            yield Strike("push", push.gain * chance, impact, speed)

    def off_post(
        self,
        approach: Approach,
        post: Obstacle,
        target: Disc | None,
        spread: float,
        obstacles: Sequence[Obstacle],
    ) -> Iterator[Strike]:
        """Yield the ways to bounce off a post on to `target`, or towards the hole if there is no target."""
        if target:
            goal, width, speed_at_goal, weight = (target.x, target.y), self._width_of(target), 1.0, 0.6
        else:
            goal, width, speed_at_goal, weight = CENTRE, 30.0, DROP_SPEED * self.can_drop, 0.3
        for impact, parting, error_gain in approach.impacts_towards(goal):
            if is_clear(approach.start, approach.heading + impact.offset, impact.travel, obstacles):
                chance, speed = self._chance_to_reach(
                    parting, goal, width, speed_at_goal, error_gain * spread, obstacles
                )
                angle_to_edge = post[2] / approach.distance - abs(impact.offset)
                chance *= normal_chance(-math.inf, angle_to_edge, spread) * weight
                yield Strike("off a post", chance, impact, speed)

    def _width_of(self, target: Disc) -> float:
        """Return how many mm wide of the centre of `target` a disc may pass and hit it firmly."""
        return self.disc_obstacles[target.id][2] * 0.8

    def _is_worth_sinking(self, disc: Disc) -> bool:
        """Return whether `disc` belongs to a side, and is small enough for the hole."""
        return not disc.neutral and self._board.fits_hole(disc.radius_on(self._board))

    def _obstacles_to(self, disc: Disc) -> list[Obstacle]:
        """Return the posts and the other discs as obstacles to `disc`, given its own size."""
        wider = disc.radius_on(self._board) - self._radius
        return [(x, y, reach + wider) for x, y, reach in self.obstacles(disc.id)]

    def _take_outs(
        self, disc: Disc, approach: Approach, spread: float, fullest: Impact, obstacles: Sequence[Obstacle]
    ) -> Iterator[Strike]:
        """Yield planned impacts that knock `disc` off: the most head-on, soft and hard, then glancing."""
        speed, clear_chance = self._knock_off(disc, fullest, obstacles)
        # The nearer the disc, the less an error in aim rolls the shot disc away.
        accuracy = 0.7 + 0.3 * normal_chance(-12, 12, spread * approach.distance)
        yield Strike("hit and stick", clear_chance * accuracy, fullest, speed * 1.12)
        yield Strike("take-out", 0.85 * accuracy * (1 + clear_chance) / 2, fullest, speed * 2.1)
        for degrees in (-20, 20, -45, 45):
            impact = approach.impact_at_cut(math.radians(degrees))
            speed, clear_chance = self._knock_off(disc, impact, obstacles)
            kind, speed_factor = ("hit and roll", 1.15) if abs(degrees) < 30 else ("peel", 1.9)
            yield Strike(kind, 0.7 * clear_chance * accuracy, impact, speed * speed_factor)

    def _ricochet_twenties(
        self, disc: Disc, approach: Approach, spread: float, obstacles: Sequence[Obstacle]
    ) -> Iterator[Strike]:
        """Yield strikes on `disc` that turn the shot disc into the hole, with and without a take-out."""
        for impact, parting, error_gain in approach.impacts_towards(CENTRE):
            chance, speed = self._chance_to_drop(parting, error_gain * spread, obstacles)
            if chance > 0.02:
                yield Strike("20 off a disc", 0.4 + 2.0 * chance, impact, speed)
            # A shot that is hard enough to knock the disc off as well drops only if it is more accurate.
            take_out_speed, clear_chance = self._knock_off(disc, impact, obstacles if chance else ())
            if take_out_speed > speed:
                at_hole = math.hypot(
                    DROP_SPEED, parting.speed_share * math.sqrt(take_out_speed**2 - speed**2)
                )
                chance *= min((_MAX_DROP_SPEED - at_hole) / 0.25, 1.0) * clear_chance**3
                if chance > 0.02:
                    yield Strike("20 and take-out", 0.6 + 2.6 * chance, impact, take_out_speed)

    def _hits_and_hides(
        self, disc: Disc, approach: Approach, spread: float, obstacles: Sequence[Obstacle]
    ) -> Iterator[Strike]:
        """Yield strikes that knock `disc` off the board and roll the shot disc behind the posts."""
        for spot in self.hiding_spots:
            for impact, parting, error_gain in approach.impacts_towards(spot):
                chance, speed = self._chance_to_reach(parting, spot, 25, 0.0, error_gain * spread, obstacles)
                if chance > 0 and speed > 0.9 * self._knock_off(disc, impact, ())[0]:
                    yield Strike("hit and hide", 0.5 + 0.5 * chance, impact, speed)

    def _rolls_to_good_spots(
        self, disc: Disc, approach: Approach, spread: float, obstacles: Sequence[Obstacle]
    ) -> Iterator[Strike]:
        """Yield strikes on `disc` that roll the shot disc to a spot that the game rewards."""
        for spot in self._good_spots:
            for impact, parting, error_gain in approach.impacts_towards(spot):
                chance, speed = self._chance_to_reach(parting, spot, 35, 0.0, error_gain * spread, obstacles)
                takes_out = speed > 0.9 * self._knock_off(disc, impact, ())[0]
                if chance > 0:
                    yield Strike("roll", (0.6 if takes_out else 0.3) + 0.6 * chance, impact, speed)

    def _caroms(
        self, approach: Approach, first: Disc, second: Disc, by_struck_disc: bool, spread: float
    ) -> Iterator[tuple[Impact, float, float]]:
        """Yield the impacts on `first` that go on to knock `second` off, each with its chance and speed.

        It is the shot disc that goes on to `second`, or else `first` itself if `by_struck_disc` is true.
        """
        goal, width = (second.x, second.y), self._width_of(second)
        take_out_speed = slide_speed(self._board.surface_radius * 1.5, 0, self._physics)
        for impact, parting, error_gain in approach.impacts_towards(goal, by_struck_disc):
            obstacles = self.obstacles(first.id, second.id)
            chance, speed = self._chance_to_reach(
                parting, goal, width, take_out_speed, error_gain * spread, obstacles
            )
            if chance:
                yield impact, chance, max(speed, take_out_speed / impact.struck.speed_share)

    def _knock_off(self, disc: Disc, impact: Impact, obstacles: Sequence[Obstacle]) -> tuple[float, float]:
        """Return the speed of impact that knocks `disc` off the board, and the chance its path is clear."""
        start, bearing, speed_share = impact.struck.start, impact.struck.heading, impact.struck.speed_share
        outward = disc.x * math.cos(bearing) + disc.y * math.sin(bearing)
        room = self._board.surface_radius**2 - math.hypot(disc.x, disc.y) ** 2 + outward**2
        to_edge = (math.sqrt(room) if room > 0 else 0.0) - outward
        chance = 0.7 + clearance(start, bearing, to_edge, obstacles, _AMPLE_GAP) / 60
        clear_chance = 0.55 if chance < 0.55 else 1.0 if chance > 1 else chance
        return slide_speed(to_edge, 0.2, self._physics) / speed_share, clear_chance

    def _chance_to_drop(
        self, parting: Parting, spread: float, obstacles: Sequence[Obstacle]
    ) -> tuple[float, float]:
        """Return the chance that a disc goes on from an impact into the hole, and the impact speed needed."""
        return self._chance_to_reach(parting, CENTRE, HOLE_TOLERANCE, DROP_SPEED, spread, obstacles)

    def _chance_to_reach(
        self,
        parting: Parting,
        goal: Point,
        width: float,
        speed_at_goal: float,
        spread: float,
        obstacles: Sequence[Obstacle],
    ) -> tuple[float, float]:
        """Return the chance that a disc which leaves an impact passes within `width` mm of `goal`.

        With it comes the speed of impact at which the disc gets there with `speed_at_goal` left.
        """
        distance = math.dist(parting.start, goal)
        speed = slide_speed(distance, speed_at_goal, self._physics) / max(parting.speed_share, 1e-3)
        if not is_clear(parting.start, parting.heading, max(distance - width, 0), obstacles):
            return 0.0, speed
        miss = distance * math.sin(parting.heading - direction(parting.start, goal))
        return normal_chance(-width - miss, width - miss, spread * distance), speed


def _fullest_impact(approach: Approach, spread: float, low: float, high: float) -> Impact:
    """Return the head-on impact if the lane from `low` to `high` has room for it, or else its middle one."""
    if low < -spread < spread < high:
        return approach.impact_at_cut(0.0)
    return approach.impact_at_offset((low + high) / 2)

"""The shots worth trying, proposed by geometry with a rough guess at the promise of each."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from msgspec.structs import replace

from crokinole.board import Point
from crokinole.discs import Disc
from crokinole.limits import Limits
from crokinole.physics.geometry import (
    CENTRE,
    DROP_SPEED,
    Approach,
    Impact,
    Parting,
    Thing,
    direction,
    lane,
    normal_chance,
    post_things,
    room,
    slide_speed,
)
from crokinole.players.forecast import hiding_places
from crokinole.players.novice import allowed_start
from crokinole.players.position import Position
from crokinole.players.styles import fondness
from crokinole.rules.referee import Referee
from crokinole.shots import MAX_ALONG, Shot, half_turn, heading, in_the_way, polar, start_point
from crokinole.steps import Pick

OPEN_TWENTY: Final = "open 20"
_MOUTH: Final = 8.0  # mm to either side of the centre within which a slow disc drops
_FASTEST_DROP: Final = 0.8  # m/s
_HARDEST: Final = 4.2  # m/s; a disc much faster comes back off the rail
_FORWARD: Final = 0.75  # of the most depth, at which a player can see is still touching it
_ALONGS: Final = (0, -7, 7, -15, 15, -23, 23, -31, 31, -38, 38, -45, 45, -MAX_ALONG, MAX_ALONG)
_FEW_ALONGS: Final = (0, -23, 23, -45, 45)
_MOST_DISCS: Final = 6  # of each kind, on a crowded board
_FADE: Final = 0.8  # what is left of a candidate's promise for each better one like it


class Candidate(NamedTuple):
    kind: str
    about: int  # the disc that it strikes first, or -1
    promise: float  # about 1 for a sure take-out
    shot: Shot
    limits: Limits


class _Stance(NamedTuple):
    along: float
    depth: float
    start: Point
    limits: Limits


class Candidates:
    """For one position and the disc picked."""

    def __init__(self, referee: Referee, position: Position, pick: Pick, targets: tuple[int, ...]) -> None:
        self._referee, self._position, self._pick, self._physics = referee, position, pick, position.physics
        state = position.state
        self._board, self._posts, self._diameter = (
            state.board,
            post_things(state.board),
            2 * state.board.disc_radius,
        )
        board = sorted((it for it in state.discs_at("board") if it.id != pick.disc), key=lambda it: it.r)
        self._things = {it.id: (it.x, it.y, self._diameter) for it in board}
        # Where the rules name no target, an opposing disc may still be worth hitting.
        foes = [it for it in board if (it.id in targets if targets else it.side != position.side)]
        self._must_hit, self._targets = bool(targets), foes[:_MOST_DISCS]
        self._others = [it for it in board if it not in foes][:_MOST_DISCS]
        rivals = [seat for seat, side in state.seats.items() if side != position.side]
        self._shelters = hiding_places(rivals[0], state.board) if len(rivals) == 1 else ()
        # Such spots, but on the 15 line, where an open shot must stop.
        near = state.board.fifteen_line + 0.4 * state.board.disc_radius
        self._cover = [
            polar(near, math.degrees(direction(CENTRE, it)) + off)
            for it in self._shelters
            for off in (-6, 0, 6)
        ]

    def best(self, count: int, hasty: bool = False) -> list[Candidate]:
        """The most promising, and of many kinds. A `hasty` look leaves out most starts, and the posts."""
        stances = self._stances(_FEW_ALONGS if hasty else (*_ALONGS, self._position.stance))
        found = [candidate for stance in stances for candidate in self._from(stance)]
        if not (hasty and found):
            found += [candidate for stance in stances for candidate in self._off_posts(stance)]
        if likes := self._position.hand.likes:
            found = [it._replace(promise=it.promise * fondness(likes, it.kind)) for it in found]
        alike = Counter[tuple[str, int]]()
        faded = []
        for candidate in sorted(found, key=lambda candidate: -candidate.promise):
            fade = (
                0.1 if candidate.kind == OPEN_TWENTY else _FADE
            )  # one lane to the hole is much like another
            faded.append((candidate.promise * fade ** alike[candidate.kind, candidate.about], candidate))
            alike[candidate.kind, candidate.about] += 1
        faded.sort(key=lambda pair: -pair[0])
        return [candidate for promise, candidate in faded[:count] if promise > faded[0][0] / 8]

    def stopping_at(self, spot: Point) -> list[Candidate]:
        """The two surest slides that end there, the best first."""
        found: list[Candidate] = []
        for stance in self._stances(_ALONGS):
            way, distance = direction(stance.start, spot), max(math.dist(stance.start, spot), 1.0)
            hole = (*CENTRE, self._board.heaviest_hanger)
            gap = room(stance.start, way, distance, [*self._all_but(), hole]) / distance
            chance = normal_chance(-gap, math.inf, self._spread(stance, way))
            speed = slide_speed(distance, 0.0, self._physics)
            found += self._candidate("lay up", -1, chance / (distance + 50), stance, way, speed)
        return sorted(found, key=lambda it: -it.promise)[:2]

    def _stances(self, alongs: Iterable[float]) -> list[_Stance]:
        forward = _FORWARD * self._board.max_depth
        stances = [it for along in alongs if (it := self._stance(along, forward) or self._stance(along, 0))]
        return list({it.start: it for it in stances}.values())

    def _stance(self, along: float, depth: float) -> _Stance | None:
        state, seat = self._position.state, self._pick.seat
        along, depth = allowed_start(self._referee, state, seat, along, depth)
        start = start_point(seat, along, depth, state.board)
        if in_the_way(start, self._pick.disc, state.discs, state.board):
            return None
        return _Stance(along, depth, start, self._referee.limits(state, seat, start))

    def _from(self, stance: _Stance) -> Iterator[Candidate]:
        for discs, shots_at in ((self._targets, self._at_target), (self._others, self._by_way_of)):
            for disc in discs:
                low, high = lane(stance.start, self._things[disc.id], self._all_but(disc.id))
                if low < high:
                    approach = Approach(stance.start, self._things[disc.id], self._physics)
                    yield from shots_at(stance, disc, approach, low, high)
        if not self._must_hit:
            yield from self._at_the_centre(stance)

    def _at_the_centre(self, stance: _Stance) -> Iterator[Candidate]:
        start, things = stance.start, self._all_but()
        spots = [(OPEN_TWENTY, CENTRE, DROP_SPEED, 2.0), ("lay up", CENTRE, 0.0, 0.3)]
        rings = (share * self._board.outer_line / 304.8 for share in (55, 150, 245))
        spots += [("lay up", polar(r, heading(start, 180)), 0.0, 0.26) for r in rings]
        if (likes := self._position.hand.likes) and likes.hide:
            spots += [("hide", spot, 0.0, 0.6) for spot in self._cover]
        for kind, spot, arriving, promise in spots:
            way, distance = direction(start, spot), math.dist(start, spot)
            gap = room(start, way, distance, things) / distance
            spread = self._spread(stance, way)
            chance = normal_chance(-gap, gap, spread) * normal_chance(
                -_MOUTH / distance, _MOUTH / distance, spread
            )
            speed = slide_speed(distance, arriving, self._physics)
            # Of equal lanes, the one where the player likes to stand.
            habit = 1 / 120 if self._position.stance else 1 / 1000
            yield from self._candidate(
                kind,
                -1,
                promise * chance * (1 - abs(stance.along - self._position.stance) * habit),
                stance,
                way,
                speed,
            )

    def _at_target(
        self, stance: _Stance, disc: Disc, approach: Approach, low: float, high: float
    ) -> Iterator[Candidate]:
        things, spread = self._all_but(disc.id), self._spread(stance, approach.heading)

        def strike(kind: str, promise: float, impact: Impact, arriving: float) -> Iterator[Candidate]:
            chance = normal_chance(low - impact.offset, high - impact.offset, spread)
            yield from self._strike(kind, disc.id, promise * chance, stance, approach, impact, arriving)

        def clears(impact: Impact) -> tuple[float, float]:
            """The speed on arrival that puts it off the board, and how likely nothing is in its way."""
            _, way, share = impact.struck
            ahead = disc.x * math.cos(way) + disc.y * math.sin(way)
            out = math.sqrt(max(self._board.surface_radius**2 - disc.r**2 + ahead**2, 0.0)) - ahead
            free = min(max(0.7 + room(approach.at, way, out, things) / 60, 0.55), 1.0)
            return slide_speed(out, 0.2, self._physics) / share, free

        full = approach.cut(0.0) if low < -spread < spread < high else approach.cut_at((low + high) / 2)
        needed, free = clears(full)
        # The nearer the disc, the less an error in aim rolls the shot disc away.
        steady = 0.7 + 0.3 * normal_chance(-12, 12, spread * approach.distance)
        yield from strike("hit and stick", free * steady, full, needed * 1.12)
        yield from strike("take-out", 0.85 * steady * (1 + free) / 2, full, needed * 2.1)
        for degrees in (-20, 20, -45, 45):
            impact = approach.cut(math.radians(degrees))
            needed, free = clears(impact)
            kind, harder = ("hit and roll", 1.15) if abs(degrees) < 30 else ("peel", 1.9)
            yield from strike(kind, 0.7 * free * steady, impact, needed * harder)
        for impact, parting, swing in approach.sending(CENTRE):
            chance, arriving = self._sending(parting, CENTRE, _MOUTH, DROP_SPEED, swing * spread, things)
            yield from strike("20 off a disc", (0.4 + 2.0 * chance) * (chance > 0.02), impact, arriving)
            # Hard enough to clear the disc as well, it drops only if it is truer.
            needed, free = clears(impact)
            if needed > arriving:
                dropping = math.hypot(DROP_SPEED, parting.share * math.sqrt(needed**2 - arriving**2))
                chance *= min((_FASTEST_DROP - dropping) / 0.25, 1.0) * free**3
                yield from strike("20 and take-out", (0.6 + 2.6 * chance) * (chance > 0.02), impact, needed)
        for spot in self._shelters:
            for impact, parting, swing in approach.sending(spot):
                chance, arriving = self._sending(parting, spot, 25, 0.0, swing * spread, things)
                if arriving > 0.9 * clears(impact)[0]:
                    yield from strike("hit and hide", (0.5 + 0.5 * chance) * (chance > 0), impact, arriving)
        for other in self._targets:
            if other is not disc:
                for struck in (False, True):
                    for impact, chance, arriving in self._on_to(approach, disc, other, struck, spread):
                        yield from strike("double", 0.55 + 0.9 * chance, impact, arriving)

    def _by_way_of(
        self, stance: _Stance, disc: Disc, approach: Approach, low: float, high: float
    ) -> Iterator[Candidate]:
        """Shots that strike a disc of the shooter's own first."""
        things, spread = self._all_but(disc.id), self._spread(stance, approach.heading)
        found = []
        for struck in (False, True):
            if self._must_hit:
                for target in self._targets:
                    found += [
                        ("combination", *it) for it in self._on_to(approach, disc, target, struck, spread)
                    ]
                continue
            for impact, parting, swing in approach.sending(CENTRE, struck):
                chance, arriving = self._sending(parting, CENTRE, _MOUTH, DROP_SPEED, swing * spread, things)
                found.append(("bump" if struck else "20 off a disc", impact, 0.3 + 1.5 * chance, arriving))
        for kind, impact, promise, arriving in found:
            chance = normal_chance(low - impact.offset, high - impact.offset, spread)
            yield from self._strike(kind, disc.id, promise * chance, stance, approach, impact, arriving)

    def _off_posts(self, stance: _Stance) -> Iterator[Candidate]:
        goals = [(it.id, (it.x, it.y), self._diameter * 0.8, 1.0) for it in self._targets[:2]]
        for post in self._posts:
            approach, things, distance = None, None, math.dist(stance.start, post[:2])
            for about, goal, width, left in goals or [(-1, CENTRE, 30.0, DROP_SPEED)]:
                # From farther off, a post scatters a disc too widely to be worth the reckoning.
                if math.dist(goal, post[:2]) * distance > 28_000:
                    continue
                approach = approach or Approach(stance.start, post, self._physics, post=True)
                things = things or [it for it in self._all_but(about) if it is not post]
                spread = self._spread(stance, approach.heading)
                for impact, parting, swing in approach.sending(goal):
                    if room(stance.start, approach.heading + impact.offset, impact.travel, things) > 0:
                        chance, arriving = self._sending(parting, goal, width, left, swing * spread, things)
                        edge = post[2] / approach.distance - abs(impact.offset)
                        chance *= normal_chance(-math.inf, edge, spread) * (0.6 if goals else 0.3)
                        yield from self._strike(
                            "off a post", about, chance, stance, approach, impact, arriving
                        )

    def _on_to(
        self, approach: Approach, first: Disc, second: Disc, struck: bool, spread: float
    ) -> Iterator[tuple[Impact, float, float]]:
        """Impacts on `first` that go on to clear `second`: each with its chance and its speed on arrival."""
        goal, hard = (second.x, second.y), slide_speed(self._board.surface_radius * 1.5, 0, self._physics)
        for impact, parting, swing in approach.sending(goal, struck):
            things = self._all_but(first.id, second.id)
            chance, arriving = self._sending(
                parting, goal, self._diameter * 0.8, hard, swing * spread, things
            )
            if chance:
                yield impact, chance, max(arriving, hard / impact.struck.share)

    def _sending(
        self, parting: Parting, goal: Point, width: float, left: float, spread: float, things: list[Thing]
    ) -> tuple[float, float]:
        """The chance of passing within `width` of `goal`, and the speed of impact that leaves it `left`."""
        distance = math.dist(parting.start, goal)
        free = room(parting.start, parting.heading, max(distance - width, 0), things) > 0
        wide = distance * math.sin(parting.heading - direction(parting.start, goal))
        chance = normal_chance(-width - wide, width - wide, spread * distance) * free
        return chance, slide_speed(distance, left, self._physics) / max(parting.share, 1e-3)

    def _strike(
        self,
        kind: str,
        about: int,
        promise: float,
        stance: _Stance,
        approach: Approach,
        impact: Impact,
        arriving: float,
    ) -> Iterator[Candidate]:
        speed = slide_speed(impact.travel, arriving, self._physics)
        if promise > 0.01 and speed < 1.3 * _HARDEST:
            yield from self._candidate(kind, about, promise, stance, approach.heading + impact.offset, speed)

    def _candidate(
        self, kind: str, about: int, promise: float, stance: _Stance, way: float, speed: float
    ) -> Iterator[Candidate]:
        aim = _aim(stance, way)
        shot = Shot(along=float(stance.along), depth=float(stance.depth), aim=aim, speed=min(speed, _HARDEST))
        shot = replace(stance.limits.nearest(shot), aim=aim) if stance.limits.each else shot
        if not stance.limits.refusal(shot):
            yield Candidate(kind, about, promise, shot, stance.limits)

    def _spread(self, stance: _Stance, way: float) -> float:
        """The standard deviation of a shot's heading, in radians: the hand's, and what the rules add."""
        return math.radians(math.hypot(self._position.hand.aim_error, stance.limits.error(_aim(stance, way))))

    def _all_but(self, *discs: int) -> list[Thing]:
        return [*self._posts, *(thing for disc, thing in self._things.items() if disc not in discs)]


def _aim(stance: _Stance, way: float) -> float:
    return half_turn(heading(stance.start, 0) - math.degrees(way))

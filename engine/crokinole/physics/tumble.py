"""Discs that the plane does not hold, stepped by Bullet: at the hole, on a leaner, aloft, at the rail."""

import math
from typing import Final

from panda3d.bullet import BulletRigidBodyNode

from crokinole.physics.constants import GRAVITY
from crokinole.physics.hops import lands_clear
from crokinole.physics.level_impacts import meet_squarely, rebound_squarely
from crokinole.physics.piece import Piece
from crokinole.physics.planar import Plane
from crokinole.physics.resting import Calm, is_flat, is_sunk, lay_to_rest, lies_flat
from crokinole.physics.rotation import levelled
from crokinole.physics.step_size import BITE, SHORTEST_STEP, SLACK, gap_to_post, ground_at, step_over_wood
from crokinole.physics.touches import in_causal_order, touches
from crokinole.physics.world import Ground, World

# Bullet has no rolling resistance here, so a disc would roll and wobble like a coin for seconds. These are
# the shares of its turning that it loses in a second: at first, and once it has been loose for a while.
_DAMPING: Final = 0.9
_LATE_DAMPING: Final = 0.99999
_LATE: Final = 0.2
_LAST_FALL: Final = 0.01  # the time shown for the last millimetre of a settling that was cut short
_STILL: Final = (0.0, 0.0, 0.0)


class _Body:
    """A piece's body. That of a disc at rest is weightless, and wakes only when it is pushed."""

    __slots__ = ("calm", "ground", "node", "piece", "plan", "tires", "wanted")

    def __init__(self, piece: Piece, node: BulletRigidBodyNode, ground: Ground) -> None:
        self.piece, self.node, self.ground = piece, node, ground
        self.plan = piece.plan
        self.calm = Calm()
        self.tires = math.inf  # when the late damping starts
        self.wanted = 0.0  # when a loose disc was last near it


def _apart(a: Piece, b: Piece) -> float:
    return math.hypot(a.x - b.x, a.y - b.y, a.z - b.z)


class Tumble:
    """The loose discs, and bodies for whatever they come near."""

    def __init__(self, plane: Plane, haste: float = 1.0) -> None:
        """Its steps are `haste` times as long as a real shot's."""
        self.loose: list[_Body] = []
        self._plane, self._log, self._sizes = plane, plane.log, plane.sizes
        self._world = World(plane.physics, plane.sizes)
        self._haste = haste
        self._bodies: dict[int, _Body] = {}
        self._named = {str(piece.id): piece for piece in plane.pieces}
        # Loose discs that may touch something in this step: a disc, or None for a post or the rail.
        self._close: list[tuple[Piece, Piece | None]] = []
        self._jolted = False  # whether the step held an impact

    def free(self, piece: Piece, t: float) -> None:
        """Hand a flat or resting disc to Bullet."""
        self._plane.catch_up(piece, t)
        if piece.id in self._bodies:
            self._drop(self._bodies[piece.id])
        self._wake(piece, t)

    def let_go_of_leaners(self, piece: Piece, t: float) -> None:
        """A disc has been moved from its rest, so whatever leant or lay on it must be free to follow."""
        for other in self._plane.pieces:
            if (
                other.mode == "perched"
                and _apart(piece, other) < self._sizes.near
                and self._world.touch(piece, other)
            ):
                self._log.contact(t, piece.id, other.id, 0.0)
                self._stir(other, t)

    def step(self, t: float, limit: float) -> float:
        """Take one step from `t`, if possible no further than `limit`, and return the new time."""
        self._close, self._jolted = [], False
        span = limit - t
        for body in self.loose:  # which grows as sliding discs come near
            span = min(span, self._look_round(body, t))
        self._plane.effort += 15 + len(self.loose) * (20 + len(self._plane.pieces)) + 16 * len(self._close)
        if self._close and self._strike_squarely(t):
            return t
        span = max(span, SHORTEST_STEP)
        if len(self._bodies) > len(self.loose):
            for body in list(self._bodies.values()):
                if body.piece.mode != "loose" and body.wanted < t:
                    self._drop(body)
        self._world.bullet.do_physics(span, 0)
        stepped = len(self.loose)
        if self._close:
            self._report(t)
        t += span
        for body in self.loose:
            self._read(body, t, span)
        if self._jolted or len(self.loose) > stepped:
            self._world.forget_impulses()
        for body in self.loose[:]:
            if body.piece.mode == "loose":
                self._settle(body, t)
        return t

    def _body(self, piece: Piece) -> _Body:
        body = self._bodies.get(piece.id)
        if body is not None and body.plan != piece.plan:  # it has slid since
            self._drop(body)
            body = None
        if body is None:
            ground = ground_at(piece.r, self._sizes)
            body = self._bodies[piece.id] = _Body(piece, self._world.add_disc(piece, ground), ground)
        return body

    def _drop(self, body: _Body) -> None:
        self._world.bullet.remove(body.node)
        del self._bodies[body.piece.id]
        if body in self.loose:
            self.loose.remove(body)

    def _wake(self, piece: Piece, t: float) -> None:
        body = self._body(piece)
        piece.mode = "loose"
        piece.plan += 1
        body.tires = t + _LATE
        self._world.let_fall(body.node)
        body.node.set_angular_damping(_DAMPING)
        self.loose.append(body)

    def _stir(self, piece: Piece, t: float) -> None:
        """Wake a disc at rest, keeping any push that its body has just had."""
        self._plane.catch_up(piece, t)
        self._wake(piece, t)
        self.let_go_of_leaners(piece, t)

    def _look_round(self, body: _Body, t: float) -> float:
        """Give bodies to what this disc may touch next, and return the longest step that is safe."""
        sizes = self._sizes
        piece = body.piece
        x, y, z, (vx, vy, vz), (wx, wy, _) = piece.x, piece.y, piece.z, piece.v, piece.w
        r = math.hypot(x, y)
        rocking = math.hypot(wx, wy) * sizes.reach
        speed = math.hypot(vx, vy, vz) + SLACK
        if (ground := ground_at(r, sizes)) != body.ground:
            body.ground = ground
            self._world.change_ground(body.node, ground)
        if t > body.tires:
            body.tires = math.inf
            body.node.set_angular_damping(_LATE_DAMPING)
        span = step_over_wood(piece, r, ground, speed, rocking, self._haste)

        if ground != "hole":
            post = None
            if ground == "plane":
                gap, post = gap_to_post(piece)
            else:
                gap = sizes.rail.radius - sizes.reach - sizes.rail.facing(x, y)[0]
            if gap >= BITE:
                span = min(span, gap / speed)
            else:
                self._close.append((piece, None))
                span = min(span, BITE * self._haste / (speed + rocking))
                if post is None:
                    self._world.face_rail(piece)
                else:
                    self._world.add_post(post)

        far = sizes.near + speed * span + BITE
        for other in self._plane.pieces:
            if other.slide is not None:
                ox, oy, ovx, ovy = other.slide.at(t)
                ovz = 0.0
            elif other.mode == "loose":
                if other is piece:
                    continue
                ox, oy, (ovx, ovy, ovz) = other.x, other.y, other.v
            elif -far < other.x - x < far and -far < other.y - y < far and other.mode != "gone":
                ox, oy, ovx, ovy, ovz = other.x, other.y, 0.0, 0.0, 0.0
            else:
                continue
            gap = math.hypot(ox - x, oy - y, other.z - z) - sizes.near
            passing = math.hypot(vx - ovx, vy - ovy, vz - ovz) + SLACK
            if gap >= BITE:
                span = min(span, gap / passing)
                continue
            self._close.append((piece, other))
            span = min(span, BITE * self._haste / (passing + rocking))
            if other.slide is not None:
                self.free(other, t)
            elif other.mode != "loose":
                other.v = other.w = _STILL
                self._body(other).wanted = t
        return span

    def _strike_squarely(self, t: float) -> bool:
        """Resolve one side-on impact, if there is one. The step must then be planned again."""
        for piece, other in self._close:
            if other is None:
                if not rebound_squarely(piece, self._plane, t):
                    continue
            elif meet_squarely(piece, other):
                resting = other.mode != "loose"
                if resting:
                    self._plane.catch_up(other, t)
                    self._wake(other, t)
                self._plane.collide(piece, other, t)
                self._world.push(self._bodies[other.id].node, other)
                if resting:
                    self.let_go_of_leaners(other, t)
            else:
                continue
            self._world.push(self._bodies[piece.id].node, piece)
            return True
        return False

    def _report(self, t: float) -> None:
        """Log the last step's touches, and wake what was pushed."""
        moving = {body.piece.id for body in self.loose}
        for striker, struck, speed in in_causal_order(touches(self._world.bullet, self._named), moving):
            if isinstance(struck, Piece):
                self._log.contact(t, striker.id, struck.id, speed)
                if struck.mode != "loose":
                    self._stir(struck, t)
            else:
                self._log.contact(t, striker.id, struck, speed)

    def _read(self, body: _Body, t: float, span: float) -> None:
        piece, log = body.piece, self._log
        x0, y0, (vx, vy, vz) = piece.x, piece.y, piece.v
        self._world.read(body.node, piece)
        jolt = math.dist(piece.v, (vx, vy, vz - GRAVITY * span))
        if jolt > 1.5 * GRAVITY * span:
            self._jolted = True
        log.stepped(piece, x0, y0, t, span)
        if log.trace and jolt > 80 and not self._close:
            log.knock(t, piece, "hole" if piece.r < self._sizes.board.hole_radius else "surface", jolt)

    def _settle(self, body: _Body, t: float) -> None:
        """Take a disc back from Bullet if what is left of its motion is simple."""
        sizes = self._sizes
        piece, plane = body.piece, self._plane
        r = piece.r
        if r > sizes.edge:
            if sizes.rail.facing(piece.x, piece.y)[0] > sizes.rail.radius:
                self._drop(body)
                plane.gutter.put_back(piece, t)
                return
            if plane.rough or (piece.z < 1.0 and piece.v[2] <= 0):
                self._drop(body)
                plane.gutter.take(piece, t, plane.impacts)
                return
        elif r > sizes.tipping + 0.1:
            if lies_flat(piece) and (group := self._flat_group(piece)):
                self._slide_on(group, t)
                return
            if plane.rough and lands_clear(piece, plane.pieces, t):
                self._slide_on([piece], t)
                return
        elif is_sunk(piece) and not any(other.mode == "loose" for other in self._beside(piece)):
            self._rest(body, t)
            return

        body.calm.watch(piece, t)
        if body.calm.is_still(t) and all(
            self._bodies[other.id].calm.is_still(t) for other in self._beside(piece) if other.mode == "loose"
        ):
            self._rest(body, t)

    def _flat_group(self, piece: Piece) -> list[Piece]:
        """It and the loose discs linked to it, if all that they are near is flat. They go back together."""
        group = [piece]
        for member in group:
            for other in self._beside(member):
                if not is_flat(other):
                    return []
                if other.mode == "loose" and other not in group:
                    group.append(other)
        return group

    def _slide_on(self, group: list[Piece], t: float) -> None:
        for piece in group:
            self._drop(self._bodies[piece.id])
            piece.z, piece.quat = self._sizes.on_surface, levelled(piece.quat)
            if self._log.trace:
                self._log.pose(piece, t)
            self._plane.send(piece, t)
        for piece in group:
            self._plane.foresee(piece, t)

    def _beside(self, piece: Piece) -> list[Piece]:
        """The other discs within touching distance, bar those that slide."""
        return [
            other
            for body in self._bodies.values()
            if (other := body.piece) is not piece and _apart(piece, other) < self._sizes.near + BITE
        ]

    def _rest(self, body: _Body, t: float) -> None:
        piece, log = body.piece, self._log
        self._drop(body)
        piece.plan += 1
        if piece.r > self._sizes.edge:
            self._plane.gutter.put_back(piece, t)
            return
        lay_to_rest(piece)
        log.reached(piece, piece.r)
        if log.trace:
            log.pose(piece, t + _LAST_FALL)
        log.seconds = max(log.seconds, t + _LAST_FALL)
        self._plane.look_again(t)

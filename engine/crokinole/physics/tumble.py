"""Discs that the plane does not hold, stepped by Bullet: at the hole, on a leaner, in the air, at the rail."""

import math
from typing import Final

from panda3d.bullet import BulletRigidBodyNode

from crokinole.board import BOARD, POSTS
from crokinole.physics.constants import EDGE, GRAVITY, IN_HOLE, ON_SURFACE, REACH, TIPPING
from crokinole.physics.piece import Piece
from crokinole.physics.resting import PLAY, is_sunk, lies_flat, tilt, underside
from crokinole.physics.rotation import Vector, axis, levelled
from crokinole.physics.scene import NEAR_EDGE, NEAR_HOLE, SCALE, Ground, Scene
from crokinole.physics.table import NEAR, Table, nearest_post
from crokinole.physics.touches import Touch, touches

_STEP: Final = 0.001
_FLYING_STEP: Final = 0.004
_SHORTEST_STEP: Final = 4e-5
# The most (mm) that one step may carry a disc into a disc, a post or the rail; and along the lip or edge.
_BITE: Final = 0.3
_STRIDE: Final = 1.0
# A disc is at rest when it has strayed less than this far (mm) for this long.
_CALM: Final = 0.06
_CALM_TIME: Final = 0.05
_STILL: Final = (0.0, 0.0, 0.0)


class _Body:
    """A piece's body. That of a disc at rest is weightless, and wakes only when it is pushed."""

    __slots__ = (
        "calm_axis",
        "calm_place",
        "calm_since",
        "freed",
        "ground",
        "node",
        "piece",
        "struck",
        "wanted",
    )

    def __init__(self, piece: Piece, node: BulletRigidBodyNode, ground: Ground) -> None:
        self.piece, self.node, self.ground = piece, node, ground
        self.freed = self.wanted = self.calm_since = 0.0
        self.calm_place: Vector = _STILL
        self.calm_axis: Vector = _STILL
        self.struck = True


def _ground(r: float) -> Ground:
    return "hole" if r < NEAR_HOLE + 2 else "edge" if r > NEAR_EDGE - 2 else "plane"


def _apart(a: Piece, b: Piece) -> float:
    return math.hypot(a.x - b.x, a.y - b.y, a.z - b.z)


class Tumble:
    """The loose discs, and bodies for whatever they come near."""

    def __init__(self, table: Table) -> None:
        self.loose: list[_Body] = []
        self._table, self._log = table, table.log
        self._scene = Scene(table.physics)
        self._bodies: dict[int, _Body] = {}
        self._named = {str(piece.id): piece for piece in table.pieces}
        self._crowded = False  # whether this step may hold a contact to report
        self._struck: set[int] = set()

    def free(self, piece: Piece, t: float) -> None:
        """Hand a disc to Bullet, and with it any that may be lying on it."""
        self._table.catch_up(piece, t)
        self._wake(piece, t, place=True)

    def let_go_above(self, piece: Piece, t: float) -> None:
        """Free the discs that may be resting on one that has started to move."""
        for other in self._table.pieces:
            if other.state == "perched" and _apart(piece, other) < NEAR:
                self.free(other, t)

    def step(self, t: float, limit: float) -> float:
        """Take one step from `t`, if possible no further than `limit`, and return the new time."""
        self._crowded = False
        span = limit - t
        for body in self.loose:  # which grows as sliding discs come near
            span = min(span, self._look_round(body, t))
        span = max(span, _SHORTEST_STEP)
        if len(self._bodies) > len(self.loose):
            for body in list(self._bodies.values()):
                if body.piece.state != "loose" and body.wanted < t:
                    self._drop(body)
        self._scene.world.do_physics(span, 0)
        if self._crowded:
            self._report(touches(self._scene.world, self._named), t)
        t += span
        for body in self.loose:
            self._read(body, t, span)
        for body in self.loose[:]:
            self._settle(body, t)
        return t

    def freeze(self, t: float) -> None:
        """The last resort: whatever still moves is left where it is."""
        for body in self.loose[:]:
            self._rest(body, t)

    def _body(self, piece: Piece) -> _Body:
        body = self._bodies.get(piece.id)
        if body is None:
            ground = _ground(piece.r)
            body = self._bodies[piece.id] = _Body(piece, self._scene.add_disc(piece, ground), ground)
        return body

    def _drop(self, body: _Body) -> None:
        self._scene.world.remove(body.node)
        del self._bodies[body.piece.id]
        if body in self.loose:
            self.loose.remove(body)

    def _wake(self, piece: Piece, t: float, place: bool) -> None:
        if place and piece.id in self._bodies:
            self._drop(self._bodies[piece.id])
        body = self._body(piece)
        piece.state = "loose"
        piece.plan += 1
        body.freed = body.calm_since = t
        self._scene.let_fall(body.node)
        body.node.set_angular_damping(0.9)
        self.loose.append(body)
        self.let_go_above(piece, t)

    def _look_round(self, body: _Body, t: float) -> float:
        """Give bodies to what this disc may touch next, and return the longest step that is safe."""
        piece = body.piece
        x, y, z, (vx, vy, vz), (wx, wy, _) = piece.x, piece.y, piece.z, piece.v, piece.w
        r = math.hypot(x, y)
        rocking = math.hypot(wx, wy) * REACH
        speed = math.hypot(vx, vy, vz) + 40  # with what gravity can add in a step
        if (ground := _ground(r)) != body.ground:
            body.ground = ground
            self._scene.change_ground(body.node, ground)

        height = underside(piece) if z > ON_SURFACE + 0.3 else 0.0
        span = max(_STEP, min(height / (max(-vz, 0.0) + rocking + 40), _FLYING_STEP))
        room = 0.0 if ground != "plane" else min(r - NEAR_HOLE, NEAR_EDGE - r)
        span = min(span, max(room, height, _STRIDE) / (speed + rocking))

        gap = math.inf
        if ground == "edge":
            gap = BOARD.rail_radius - REACH - r
            if gap < _BITE:
                self._scene.face_rail(piece)
        elif ground == "plane":
            post = nearest_post(x, y)
            px, py = POSTS[post]
            above = max(z - BOARD.post_height + BOARD.post_radius, 0.0)
            gap = math.hypot(x - px, y - py, above) - REACH - BOARD.post_radius
            if gap < _BITE:
                self._scene.add_post(post)
        if gap < _BITE:
            self._crowded = True
            span = min(span, _BITE / (speed + rocking))
        else:
            span = min(span, gap / speed)

        far = NEAR + speed * span + _BITE
        for other in self._table.pieces:
            if other.slide is not None:
                ox, oy, ovx, ovy = other.slide.at(t)
                ovz = 0.0
            elif other.state == "loose":
                if other is piece:
                    continue
                ox, oy, (ovx, ovy, ovz) = other.x, other.y, other.v
            elif -far < other.x - x < far and -far < other.y - y < far and other.state != "gone":
                ox, oy, ovx, ovy, ovz = other.x, other.y, 0.0, 0.0, 0.0
            else:
                continue
            gap = math.hypot(ox - x, oy - y, other.z - z) - NEAR
            passing = math.hypot(vx - ovx, vy - ovy, vz - ovz) + 40
            if gap >= _BITE:
                span = min(span, gap / passing)
                continue
            self._crowded = True
            span = min(span, _BITE / (passing + rocking))
            if other.slide is not None:
                self.free(other, t)
            elif other.state != "loose":
                other.v = other.w = _STILL
                self._body(other).wanted = t
        return span

    def _report(self, found: list[Touch], t: float) -> None:
        """Log the touches and wake what was pushed, working outward from the discs that were moving."""
        moving = {body.piece.id for body in self.loose}
        while found:
            later, woken = [], []
            for touch in found:
                a, b, speed, other_speed = touch
                closing = max(speed + other_speed, 0.0)
                if isinstance(b, str):
                    if a.id in moving:
                        self._log.contact(t, a.id, "post" if b == "post" else "rail", closing)
                    else:
                        later.append(touch)
                    continue
                if a.id not in moving and b.id not in moving:
                    later.append(touch)
                    continue
                if a.id not in moving or (b.id in moving and other_speed > speed):
                    a, b = b, a
                self._log.contact(t, a.id, b.id, closing)
                woken.append(b)
            if not woken:
                break
            for piece in woken:
                moving.add(piece.id)
                if piece.state != "loose":
                    self._log.stirred(piece, t)
                    self._wake(piece, t, place=False)
            found = later

    def _read(self, body: _Body, t: float, span: float) -> None:
        piece, node, log = body.piece, body.node, self._log
        before = piece.v
        transform = node.get_transform()
        p, q = transform.get_pos(), transform.get_norm_quat()
        v, w = node.get_linear_velocity(), node.get_angular_velocity()
        x0, y0 = piece.x, piece.y
        piece.x, piece.y, piece.z = x, y, _ = p.x / SCALE, p.y / SCALE, p.z / SCALE
        piece.quat = (q.x, q.y, q.z, q.w)  # Panda3D's names for the four slots, of which the first is real
        piece.v, piece.w = (v.x / SCALE, v.y / SCALE, v.z / SCALE), (w.x, w.y, w.z)
        r = math.hypot(x, y)
        dx, dy = x - x0, y - y0
        passed = x0 * dx + y0 * dy < 0 < x * dx + y * dy
        log.reached(piece, abs(x * dy - y * dx) / math.hypot(dx, dy) if passed else r)
        if r > EDGE and piece.id not in log.left_at:
            log.left_at[piece.id] = t - span * min((r - EDGE) / max(r - math.hypot(x0, y0), 1e-9), 1.0)
        if log.trace:
            log.pose(piece, t)
            jolt = math.dist(piece.v, (before[0], before[1], before[2] - GRAVITY * span))
            if jolt > 60 and not self._crowded:
                log.knock(t, piece, "hole" if r < BOARD.hole_radius else "surface", jolt)

    def _settle(self, body: _Body, t: float) -> None:
        """Take a disc back from Bullet if what is left of its motion is simple."""
        piece, table = body.piece, self._table
        r = piece.r
        if r > EDGE:
            if r > BOARD.rail_radius:
                self._drop(body)
                table.gutter.put_back(piece, t)
                return
            if piece.z < 1.0 and piece.v[2] <= 0:
                self._drop(body)
                table.gutter.take(piece, t, table.impacts)
                return
        elif r > TIPPING + 0.1:
            if lies_flat(piece) and all(self._is_flat(other) for other in self._beside(piece)):
                self._drop(body)
                piece.z, piece.quat = ON_SURFACE, levelled(piece.quat)
                if self._log.trace:
                    self._log.pose(piece, t)
                table.send(piece, t, piece.v[0], piece.v[1], piece.w[2])
                table.foresee(piece, t)
                return
        elif is_sunk(piece) and not any(other.state == "loose" for other in self._beside(piece)):
            self._rest(body, t)
            return

        place = (piece.x, piece.y, piece.z)
        if math.dist(place, body.calm_place) > _CALM:
            body.calm_place, body.calm_axis, body.calm_since = place, _STILL, t
        elif (
            math.dist(up := axis(piece.quat), body.calm_axis) * REACH > 2 * _CALM or math.hypot(*piece.w) > 2
        ):
            body.calm_axis, body.calm_since = up, t
        elif t - body.calm_since > _CALM_TIME and all(
            t - self._bodies[other.id].calm_since > _CALM_TIME
            for other in self._beside(piece)
            if other.state == "loose"
        ):
            self._rest(body, t)

    def _beside(self, piece: Piece) -> list[Piece]:
        """The other discs within touching distance, bar those that slide."""
        return [
            other
            for body in self._bodies.values()
            if (other := body.piece) is not piece and _apart(piece, other) < NEAR + _BITE
        ]

    @staticmethod
    def _is_flat(piece: Piece) -> bool:
        return piece.state == "flat" or (
            piece.state == "loose" and TIPPING + 0.1 < piece.r <= EDGE and lies_flat(piece)
        )

    def _rest(self, body: _Body, t: float) -> None:
        piece, log = body.piece, self._log
        self._drop(body)
        piece.plan += 1
        r = piece.r
        if r > EDGE:
            self._table.gutter.put_back(piece, t)
            return
        if piece.z < IN_HOLE + 1.6 and r < PLAY + 0.3 and tilt(piece) < 0.13:
            inside = min(1.0, PLAY / r) if r else 1.0
            piece.state, piece.x, piece.y, piece.z = "sunk", piece.x * inside, piece.y * inside, IN_HOLE
            piece.quat = levelled(piece.quat)
            log.reached(piece, piece.r)
        elif abs(piece.z - ON_SURFACE) < 0.1 and tilt(piece) < 0.01:
            piece.state, piece.z, piece.quat = "flat", ON_SURFACE, levelled(piece.quat)
        else:
            piece.state = "perched"
        piece.v = piece.w = _STILL
        if log.trace:
            log.pose(piece, t + 0.01)
        log.seconds = max(log.seconds, t + 0.01)
        self._table.look_again(t)

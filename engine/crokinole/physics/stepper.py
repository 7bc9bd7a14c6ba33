"""This module has Bullet step the loose discs: those at the hole, on a leaner, in the air or at the rail."""

import math
from typing import Final

from crokinole.physics.body import Body
from crokinole.physics.constants import GRAVITY
from crokinole.physics.hops import lands_clear
from crokinole.physics.level_impacts import meet_side_on, rebound_side_on
from crokinole.physics.piece import Piece
from crokinole.physics.planar import Plane
from crokinole.physics.resting import bring_to_rest, can_slide, is_trapped_in_hole, lies_flat
from crokinole.physics.step_size import (
    MAX_PENETRATION,
    SHORTEST_STEP,
    SPEED_MARGIN,
    gap_to_post,
    ground_at,
    is_leaving,
    longest_step_over_ground,
)
from crokinole.physics.touches import find_touches, in_causal_order
from crokinole.physics.world import World

# Bullet has no rolling resistance here, so a disc would roll and wobble like a coin for seconds. These are
# the shares of its turning that it loses in a second: at first, and once it has been loose for a while.
_DAMPING: Final = 0.9
_LATE_DAMPING: Final = 0.99999
_LATE_DAMPING_DELAY: Final = 0.2
_FINAL_DROP_TIME: Final = 0.01  # the time shown for the last millimetre of a settling that was cut short


class Stepper:
    """A `Stepper` moves a shot's loose discs in a Bullet world, with bodies for whatever they come near."""

    def __init__(self, plane: Plane, step_scale: float) -> None:
        """Make an empty world, whose steps will be `step_scale` times as long as a played shot's."""
        self.loose: list[Body] = []
        self._plane, self._log = plane, plane.log
        self._world = World(plane.physics, {piece.sizes for piece in plane.pieces})
        self._step_scale = step_scale
        self._bodies: dict[int, Body] = {}
        self._pieces_by_name = {str(piece.id): piece for piece in plane.pieces}
        # Each loose piece with what it may touch in this step: a piece, or None for a post or the rail.
        self._close_pairs: list[tuple[Piece, Piece | None]] = []

    def make_loose(self, piece: Piece, t: float) -> None:
        """Hand a sliding or resting piece over to the Bullet engine from time `t`, with a new rigid body."""
        self._plane.advance_piece(piece, t)
        if piece.id in self._bodies:
            self._remove_body(self._bodies[piece.id])
        self._activate(piece, t)

    def wake_leaners(self, piece: Piece, t: float) -> None:
        """Have Bullet start simulating each disc that leant or lay on `piece`, which has just been moved.

        A contact with each is logged at time `t`.
        """
        for other in self._plane.pieces:
            if (
                other.mode == "perched"
                and piece.distance_to(other) < piece.sizes.reach + other.sizes.reach
                and self._world.are_touching(piece, other)
            ):
                self._log.record_contact(t, piece.id, other.id, 0.0)
                self._wake(other, t)

    def step(self, t: float, limit: float) -> float:
        """Advance the discs that Bullet is simulating by one time step from `t`, and return the new time.

        The step ends by the time `limit` if it can, and takes no time if it only resolves a side-on impact.
        """
        loose, plane = self.loose, self._plane
        close_pairs = self._close_pairs = []
        span = limit - t
        for body in loose:  # the list grows as sliding discs come near
            if (longest := self._prepare_step(body, t)) < span:
                span = longest
        loose_count = len(loose)
        plane.effort += 15 + loose_count * (20 + len(plane.pieces)) + 16 * len(close_pairs)
        if close_pairs and self._resolve_side_on_impact(t):
            return t  # velocities have changed, so the step must be prepared again
        if span < SHORTEST_STEP:
            span = SHORTEST_STEP
        if len(self._bodies) > loose_count:
            self._remove_unneeded_bodies(t)
        self._world.bullet.do_physics(span, 0)
        if close_pairs:
            self._handle_touches(t)
        t += span
        had_impact = len(loose) > loose_count
        for body in loose:
            had_impact |= self._update_piece(body, t, span)
        if had_impact:
            self._world.clear_impulses()
        for body in loose.copy():
            piece = body.piece
            if (
                piece.mode == "loose"
                and not self._finish_without_bullet(body, t)
                and body.rest_detector.update(piece, t)
            ):
                self._stop_if_all_still(body, t)
        return t

    def _body_for(self, piece: Piece) -> Body:
        """Return the body of `piece`, making a new one if it has none or has slid since its body was made."""
        body = self._bodies.get(piece.id)
        if body is not None and body.version != piece.version:
            self._remove_body(body)
            body = None
        if body is None:
            ground = ground_at(piece.r, piece.sizes)
            body = self._bodies[piece.id] = Body(piece, self._world.add_disc(piece, ground), ground)
        return body

    def _remove_body(self, body: Body) -> None:
        """Take `body` out of the Bullet world, and stop stepping it."""
        self._world.bullet.remove(body.node)
        del self._bodies[body.piece.id]
        if body in self.loose:
            self.loose.remove(body)

    def _remove_unneeded_bodies(self, t: float) -> None:
        """Remove the Bullet bodies of resting discs that no disc moved by Bullet is near at time `t`."""
        for body in list(self._bodies.values()):
            if body.piece.mode != "loose" and body.last_needed < t:
                self._remove_body(body)

    def _activate(self, piece: Piece, t: float) -> None:
        """Add `piece` to the discs that Bullet moves from time `t`, and give its body gravity and damping."""
        body = self._body_for(piece)
        piece.make_loose()
        body.late_damping_at = t + _LATE_DAMPING_DELAY
        self._world.enable_gravity(body.node)
        body.node.set_angular_damping(_DAMPING)
        self.loose.append(body)

    def _wake(self, piece: Piece, t: float) -> None:
        """Have Bullet start simulating a resting piece, and every disc that leans or lies on it.

        Any push that the piece's body has just had is kept.
        """
        self._plane.advance_piece(piece, t)
        self._activate(piece, t)
        self.wake_leaners(piece, t)

    def _prepare_step(self, body: Body, t: float) -> float:
        """Add to Bullet all that a moving disc may touch next, and return the longest safe time step."""
        piece, sizes = body.piece, body.piece.sizes
        wx, wy, _ = piece.angular_velocity
        vx, vy, vz = piece.velocity
        r = math.hypot(piece.x, piece.y)
        rim_speed = math.hypot(wx, wy) * sizes.bounding_radius
        speed = math.hypot(vx, vy, vz) + SPEED_MARGIN
        if (ground := ground_at(r, sizes)) != body.ground:
            body.ground = ground
            self._world.change_ground(body.node, ground)
        if t > body.late_damping_at:
            body.late_damping_at = math.inf
            body.node.set_angular_damping(_LATE_DAMPING)
        span = longest_step_over_ground(piece, r, ground, speed, rim_speed, self._step_scale)
        posts = self._plane.posts
        # A post can matter only to a disc that could get as far out as it stands, in this step.
        if r + speed * span + sizes.post_reach + MAX_PENETRATION > posts.innermost:
            for post in posts.within_reach(piece, ground == "plane"):
                span = min(span, self._prepare_post_or_rail(piece, post, speed, rim_speed))
        if ground == "edge":
            span = min(span, self._prepare_post_or_rail(piece, None, speed, rim_speed))
        if len(self._plane.pieces) == 1:
            return span
        return self._prepare_discs(piece, t, span, speed, rim_speed)

    def _prepare_post_or_rail(self, piece: Piece, post: int | None, speed: float, rim_speed: float) -> float:
        """Add to Bullet a post or the rail if `piece` is about to touch it, and return the longest safe step.

        `post` is the post's index, or None for the rail. The step is a time in seconds.
        """
        sizes, posts = piece.sizes, self._plane.posts.centres
        if post is not None:
            gap = gap_to_post(piece, posts[post])
        else:
            gap = sizes.rail.radius - sizes.bounding_radius - sizes.rail.project(piece.x, piece.y)[0]
        if gap >= MAX_PENETRATION:
            return gap / speed
        self._close_pairs.append((piece, None))
        if post is None:
            self._world.place_rail(piece)
        else:
            self._world.add_post(post, posts[post])
        return MAX_PENETRATION * self._step_scale / (speed + rim_speed)

    def _prepare_discs(self, piece: Piece, t: float, span: float, speed: float, rim_speed: float) -> float:
        """Add to Bullet the discs that `piece` is about to touch, and return the longest safe time step.

        That is at most `span` seconds.
        """
        own_reach = piece.sizes.reach
        x, y, z, (vx, vy, vz) = piece.x, piece.y, piece.z, piece.velocity
        reach = own_reach + self._world.widest.reach + speed * span + MAX_PENETRATION
        for other in self._plane.pieces:
            if other.slide is not None:
                ox, oy, ovx, ovy = other.slide.state_at(t)
                ovz = 0.0
                if self._plane.strategy.ignores_leaving_discs and is_leaving(
                    ox - x, oy - y, ovx - vx, ovy - vy, rim_speed
                ):
                    continue
            elif other.mode == "loose":
                if other is piece:
                    continue
                ox, oy, (ovx, ovy, ovz) = other.x, other.y, other.velocity
            elif -reach < other.x - x < reach and -reach < other.y - y < reach and other.mode != "gutter":
                ox, oy, ovx, ovy, ovz = other.x, other.y, 0.0, 0.0, 0.0
            else:
                continue
            gap = math.hypot(ox - x, oy - y, other.z - z) - (own_reach + other.sizes.reach)
            relative_speed = math.hypot(vx - ovx, vy - ovy, vz - ovz) + SPEED_MARGIN
            if gap >= MAX_PENETRATION:
                if gap / relative_speed < span:
                    span = gap / relative_speed
                continue
            self._close_pairs.append((piece, other))
            span = min(span, MAX_PENETRATION * self._step_scale / (relative_speed + rim_speed))
            if other.slide is not None:
                self.make_loose(other, t)
            elif other.mode != "loose":
                other.clear_velocities()
                self._body_for(other).last_needed = t
        return span

    def _resolve_side_on_impact(self, t: float) -> bool:
        """Bounce one nearly untilted disc off a disc, post or rail that it meets side-on at time `t`.

        Only the discs that Bullet is simulating are looked at, and the result is whether there was such an
        impact.
        """
        for piece, other in self._close_pairs:
            if other is None:
                if not rebound_side_on(piece, self._plane, t):
                    continue
            elif meet_side_on(piece, other):
                self._collide_side_on(piece, other, t)
            else:
                continue
            self._world.write_velocities(self._bodies[piece.id].node, piece)
            return True
        return False

    def _collide_side_on(self, piece: Piece, other: Piece, t: float) -> None:
        """Bounce `piece` and `other`, two nearly untilted discs, off each other at time `t`.

        If `other` was at rest, Bullet starts simulating it and every disc that leans on it.
        """
        was_resting = other.mode != "loose"
        if was_resting:
            self._plane.advance_piece(other, t)
            self._activate(other, t)
        self._plane.collide(piece, other, t)
        self._world.write_velocities(self._bodies[other.id].node, other)
        if was_resting:
            self.wake_leaners(other, t)

    def _handle_touches(self, t: float) -> None:
        """Log the contacts of the step that began at time `t`, and wake each resting disc that was pushed."""
        moving = {body.piece.id for body in self.loose}
        touches = find_touches(self._world.bullet, self._pieces_by_name)
        for striker, struck, speed in in_causal_order(touches, moving):
            if isinstance(struck, Piece):
                self._log.record_contact(t, striker.id, struck.id, speed)
                if struck.mode != "loose":
                    self._wake(struck, t)
            elif struck is None:
                self._log.record_contact(t, striker.id, "rail", speed)
            else:
                self._log.record_contact(t, striker.id, "post", speed, self._plane.posts.real_index(struck))

    def _update_piece(self, body: Body, t: float, span: float) -> bool:
        """Copy the state of `body` to its piece, and log the step of `span` seconds that ended at `t`.

        Return whether the disc struck anything in that step.
        """
        piece, log = body.piece, self._log
        x0, y0, (vx, vy, vz) = piece.x, piece.y, piece.velocity
        self._world.read_state(body.node, piece)
        # This is the change of velocity that gravity does not explain.
        jolt = math.dist(piece.velocity, (vx, vy, vz - GRAVITY * span))
        log.record_step(piece, x0, y0, t, span)
        if log.trace and jolt > 80 and not self._close_pairs:
            log.record_knock(t, piece, "hole" if piece.r < piece.sizes.board.hole_radius else "surface", jolt)
        return jolt > 1.5 * GRAVITY * span

    def _finish_without_bullet(self, body: Body, t: float) -> bool:
        """Take a disc out of Bullet if it is bound for the gutter, can slide flat or is stuck in the hole.

        Return whether the disc was one of those.
        """
        piece, plane, sizes = body.piece, self._plane, body.piece.sizes
        r = math.hypot(piece.x, piece.y)
        if r > sizes.edge:
            return self._send_to_gutter(body, t)
        if sizes.tipping_radius + 0.1 < r <= sizes.slide_limit:
            if lies_flat(piece) and (group := self._group_ready_to_slide(piece)):
                self._resume_sliding(group, t)
                return True
            if plane.strategy.skips_clear_hops and lands_clear(piece, plane, t):
                self._resume_sliding([piece], t)
                return True
        elif is_trapped_in_hole(piece) and not any(
            other.mode == "loose" for other in self._neighbours(piece)
        ):
            self._stop(body, t)
            return True
        return False

    def _send_to_gutter(self, body: Body, t: float) -> bool:
        """Send a disc that is past the edge to the gutter, unless it may come back. Return True if sent."""
        piece, plane, rail = body.piece, self._plane, body.piece.sizes.rail
        if rail.project(piece.x, piece.y)[0] > rail.radius:
            self._remove_body(body)
            plane.gutter.lift_in(piece, t)
            return True
        too_low_to_return = piece.z < 1.0 and piece.velocity[2] <= 0
        if too_low_to_return or not plane.strategy.steps_dead_discs:
            self._remove_body(body)
            plane.gutter.take(piece, t, plane.impact_solver)
            return True
        return False

    def _stop_if_all_still(self, body: Body, t: float) -> None:
        """Put a disc that has been still for a while at rest, if each loose disc near it has been too."""
        if all(
            self._bodies[other.id].rest_detector.is_at_rest(t)
            for other in self._neighbours(body.piece)
            if other.mode == "loose"
        ):
            self._stop(body, t)

    def _group_ready_to_slide(self, piece: Piece) -> list[Piece]:
        """Return `piece` and the chain of nearby discs that must leave Bullet with it to slide by formula.

        The list is empty if any of them is near a disc that does not lie flat.
        """
        group = [piece]
        for member in group:
            for other in self._neighbours(member):
                if not can_slide(other):
                    return []
                if other.mode == "loose" and other not in group:
                    group.append(other)
        return group

    def _resume_sliding(self, group: list[Piece], t: float) -> None:
        """Take the pieces in `group` out of Bullet, and set them sliding flat by formula from time `t`."""
        for piece in group:
            self._remove_body(self._bodies[piece.id])
            piece.z = piece.sizes.z_on_surface
            piece.level()
            if self._log.trace:
                self._log.record_pose(piece, t)
            self._plane.start_slide(piece, t)
        for piece in group:
            self._plane.schedule_events(piece, t)

    def _neighbours(self, piece: Piece) -> list[Piece]:
        """Return the other pieces that have a Bullet body and are near enough to touch `piece`."""
        reach = piece.sizes.reach
        return [
            body.piece
            for body in self._bodies.values()
            if body.piece is not piece
            and piece.distance_to(body.piece) < reach + body.piece.sizes.reach + MAX_PENETRATION
        ]

    def _stop(self, body: Body, t: float) -> None:
        """Take a disc out of Bullet and leave it at rest, in the gutter if it is past the edge."""
        piece, log = body.piece, self._log
        self._remove_body(body)
        if piece.r > piece.sizes.edge:
            self._plane.gutter.lift_in(piece, t)
            return
        bring_to_rest(piece)
        log.record_distance(piece, piece.r)
        if log.trace:
            log.record_pose(piece, t + _FINAL_DROP_TIME)
        log.record_rest(t + _FINAL_DROP_TIME)
        self._plane.reschedule_slides(t)

"""This module turns a person's mouse, keys or gamepad into the shot of their turn."""

import math
from copy import copy

from msgspec.structs import replace

from crokinole.app.aiming import keys, pull, swipe
from crokinole.app.aiming.devices import device_advice, device_of, pad_device
from crokinole.app.aiming.pointing import Pointing
from crokinole.app.aiming.power import MIN_POWER
from crokinole.app.aiming.shooting_turn import Gesture, ShootingTurn
from crokinole.app.input.events import InputEvent
from crokinole.board import Point
from crokinole.messages import msg
from crokinole.physics.geometry import CENTRE
from crokinole.play.shooting import Flick
from crokinole.play.stroke import (
    DRAW_SECONDS,
    PlayedStroke,
    apply_stroke,
    lateness,
)
from crokinole.shots import normalise_angle, seat_bearing


class Aiming(ShootingTurn):
    """An `Aiming` turns one person's input into one shot.

    Its screen calls `handle` and `tick` until `done` is true, and then reads the shot from `flick`.
    """

    def handle(self, event: InputEvent) -> bool:
        """Act on an event if it is part of the shot, and return whether it was used up."""
        if device_of(event) not in self.devices():
            if event.pressed("mouse1", "space", "arrow_left", "arrow_right", "arrow_up", "arrow_down"):
                self.warning = self.warning if self.in_stroke else device_advice(self.devices())
            # Another person's mouse or keys still work the view and the toolbar.
            return event.pad is not None and not event.pressed("escape")
        if (self._gesture or self._key_held_for is not None) and event.pressed("escape", "mouse3"):
            self.cancel()
        elif self._gesture:
            self._continue_gesture(self._gesture, event)
        elif event.key == "space":
            self._handle_shoot_key(event)
        elif event.pressed("tab") and len(self.choices.distinct) > 1:
            self._choose_disc(self.choices.next_after(self.stance.pick))
        elif event.pressed(*"123456789"[: len(self.choices.numbered)]) and len(self.choices.distinct) > 1:
            self._choose_disc(self.choices.numbered[int(event.key) - 1])
        elif event.pressed("mouse1"):
            self._handle_mouse_press(event)
        elif event.kind == "move":
            if self._key_held_for is None and not self._stage.camera.dragged:
                self._slide_to_pointer(event)
            return False
        elif self.hand == "exact" and not self.is_studied and event.key in ("z", "x"):
            return False
        else:
            is_used = keys.adjust_by_key(self.stance, event, self._is_mirrored())
            self._is_adjusted |= is_used and event.kind != "up"
            return is_used
        return True

    def tick(self) -> bool:
        """Apply held keys and sticks for a frame, and return whether the aim was redrawn."""
        if self._key_held_for is not None:
            self._raise_power_by_key(self._key_held_for)
        controls, before = self._context.display.controls, copy(self.stance)
        for pad in range(len(controls.pads)):
            if pad_device(pad) in self.devices():
                keys.adjust_by_sticks(
                    self.stance, controls.sticks(pad), self._stage.frame_seconds, self._is_mirrored()
                )
        self._is_adjusted |= self.stance != before
        return super().tick()

    def _is_mirrored(self) -> bool:
        """Return whether the disc is shot towards the viewer, so that its left is the screen's right."""
        return abs(normalise_angle(seat_bearing(self.stance.pick.seat) - self._stage.camera.bearing)) > 100

    def _handle_shoot_key(self, event: InputEvent) -> None:
        """Begin a stroke when the key that shoots goes down, and shoot when it comes up."""
        if event.kind == "down":
            self._key_held_for, self._stroke_began = 0.0, event.time
        elif event.kind == "up" and self._key_held_for is not None:
            if event.time - self._stroke_began < DRAW_SECONDS:
                self.stance.power = None  # a tap is never a shot: it may have been meant to move the game on
            elif self.hand != "exact":
                self.stance.power = self.stance.mark
            key = self._context.display.keys.name_for("space")
            if self.hand == "exact":
                advice = msg("Hold {key} until the power is right, and then let go.", key=key)
            else:
                advice = msg("Hold {key}, and let go when the needle is in the green.", key=key)
            self._shoot(event, advice)

    def _raise_power_by_key(self, held_for: float) -> None:
        """Raise the shot's power for one more frame of holding the shoot key, so far down `held_for` s."""
        slowly = self.hand == "exact" and self._context.display.controls.shift
        self._key_held_for = held_for = held_for + self._stage.frame_seconds * (0.4 if slowly else 1)
        if self.hand == "exact":
            self.stance.power = keys.held_power(held_for)
        else:
            self.stance.power = self.stance.mark * min(held_for / DRAW_SECONDS, 1)

    def _slide_to_pointer(self, event: InputEvent) -> bool:
        """Slide the disc along the shooting line to a nearby pointer, and return whether it is now there.

        A disc that stands where a hint put it is moved only by a press elsewhere.
        """
        stance, advised = self.stance, self._advised_shot
        # Advice is for one exact spot, which only a press somewhere else gives up.
        on_advised_spot = advised and (advised.along, advised.depth) == (stance.along, stance.depth)
        if on_advised_spot:
            at_disc = self._stage.disc_at(event.at, [stance.pick.disc], 44) is not None
            if at_disc or event.kind == "move":
                return at_disc
        point = self._context.table.to_board(*event.at, self._stage.disc_centre_height)
        reach = swipe.SLIDE_REACH if self.is_flicking else pull.SLIDE_REACH
        slid = point is not None and stance.slide_to(point, reach)
        if slid and on_advised_spot:
            stance.point_at(CENTRE)
            if advised and stance.spin == advised.spin and self.is_studied:
                stance.spin = 0.0  # or the player's own shot would be judged with the advice's spin
        return slid

    def _is_near_the_disc(self, pixels: Point) -> bool:
        """Return whether a window position is close enough to the disc to start pulling back for a shot."""
        disc = self._context.table.to_screen((*self.stance.start, self._stage.disc_centre_height))
        return math.dist(pixels, disc) <= pull.GRAB_RADIUS * self._context.display.canvas.scale

    def _handle_mouse_press(self, event: InputEvent) -> None:
        """Choose the other disc that was pressed on, or else begin a mouse gesture.

        That is a swipe through the disc, a pull back from it, or a click on the board to aim there.
        """
        chosen = self.stance.pick.disc
        others = {pick.disc: pick for pick in self.choices.picks if pick.disc != chosen}
        pressed_disc = self._stage.disc_at(event.at, [chosen, *others])
        if pressed_disc in others:
            self._choose_disc(others[pressed_disc])
            return
        if self.is_flicking:
            self._gesture = swipe.Swipe(self._context, self.stance, self.physics, event)
            return
        on_the_disc = self._slide_to_pointer(event) or pressed_disc is not None
        if on_the_disc or self._is_near_the_disc(event.at):
            self._gesture, self._stroke_began = pull.Pull(self._context, self.stance, event.at), event.time
            self._click_aims = not on_the_disc
        else:
            self._gesture = Pointing(self._context, self.stance, event)

    def _continue_gesture(self, gesture: Gesture, event: InputEvent) -> None:
        """Pass a move of the mouse to the gesture that is under way, or end it if the button comes up."""
        if event.kind == "move":
            gesture.move(event)
        elif event.kind == "up" and event.key == "mouse1":
            self._end_gesture(gesture, event)

    def _end_gesture(self, gesture: Gesture, event: InputEvent) -> None:
        """Finish a mouse gesture: set the aim, take the shot, or say why there is no shot."""
        if isinstance(gesture, pull.Pull) and self._click_aims and not gesture.dragged:
            self.cancel()
            self._gesture = gesture = Pointing(self._context, self.stance, event)
        elif isinstance(gesture, Pointing) and self._is_near_the_disc(event.at):
            gesture.cancel()  # a drag from far off that ends at the disc was meant as a pull
        if isinstance(gesture, Pointing):
            self._gesture = None
            self._is_adjusted |= gesture.on_target
            if not gesture.on_target:
                self._refuse(msg("Point at your disc on the orange line, press, and pull back."))
        elif isinstance(gesture, swipe.Swipe) and (reason := gesture.finish()):
            self._refuse(reason)
        else:
            self._shoot(event, msg("Keep the button down and pull back from the disc, and then let go."))

    def _shoot(self, release: InputEvent, advice_if_too_weak: str) -> None:
        """End the turn with the lined-up shot, bent by any mistiming of the key or button's `release`.

        If the shot is too weak or against the rules, show why instead.
        """
        self._keep_within_limits()
        stance, referee, power = self.stance, self._stage.referee, self.stance.power or 0
        limits = referee.limits(self._state, stance.pick.seat, stance.start)  # the disc may just have moved
        shot = meant = replace(limits.nearest_allowed(stance.shot(self.physics, power)), aim=stance.aim)
        reason = advice_if_too_weak if power < MIN_POWER else referee.refusal(self._state, stance.pick, meant)
        if reason:
            self._refuse(reason, show_how=power < MIN_POWER)
            return
        if self.holds:
            self.advise(Flick(stance.pick, meant))
            return
        late = None
        if self.needle_start_time is not None:
            seconds = release.time - self.needle_start_time
            time_uncertainty = max(release.polled - release.time, 0)
            shot, late = apply_stroke(meant, self.hand, seconds, limits, time_uncertainty), lateness(seconds)
        self._stage.place(stance.pick.disc, self._stage.flat_placement(stance.start))
        stroke = PlayedStroke(self.hand, self.player.aids or "line", meant, late)
        took = round(self._stage.seconds_at_line, 2) if self.clocked else None
        self.flick, self.done = Flick(stance.pick, shot, stroke, took), True
        self.demonstration.follow(device_of(release), self.green_share(power))
        self.demonstration.note_shot(stance, bool(self._advised_shot))

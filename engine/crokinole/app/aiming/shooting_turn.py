"""This module holds a person's turn to shoot, and shows its shot as it is lined up. It reads no input."""

import math
from collections.abc import Callable, Sequence
from copy import copy
from typing import Final

from msgspec.structs import astuple

from crokinole.app.aiming import pull, swipe
from crokinole.app.aiming.aids import aim_advice
from crokinole.app.aiming.demonstration import Demonstration
from crokinole.app.aiming.devices import all_devices, device_of
from crokinole.app.aiming.disc_choices import DiscChoices
from crokinole.app.aiming.gauge import PowerMarks
from crokinole.app.aiming.kinds import Kind
from crokinole.app.aiming.pointing import Pointing
from crokinole.app.aiming.power import MIN_POWER, TAKE_OUT_POWER, TWENTY_POWER, power_of, speed_of
from crokinole.app.aiming.preview import Preview
from crokinole.app.aiming.stance import Stance
from crokinole.app.table.stage import Script, Stage
from crokinole.limits import ANY_AIM, Limits
from crokinole.messages import msg
from crokinole.motion import Motion, Physics
from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.play.stroke import (
    Hand,
    green_half_width,
)
from crokinole.rules.rings import HOLE
from crokinole.shots import Shot
from crokinole.steps import Pick, Shoot

Gesture = pull.Pull | swipe.Swipe | Pointing

_SAME_AIM: Final = 0.15  # degrees


class ShootingTurn:
    """A `ShootingTurn` is one person's shot while it is lined up: its disc, its stance and any advice."""

    def __init__(
        self,
        stage: Stage,
        step: Shoot,
        seat: str,
        physics: Physics,
        player: Player,
        devices: Callable[[], Sequence[str]] | None = None,
    ) -> None:
        """Begin the turn of `seat`. `devices` returns the devices that the shooter holds: by default, all."""
        self._stage, self._context, self.physics = stage, stage.context, physics
        self.devices = devices or (lambda: all_devices(len(stage.context.display.controls.pads)))
        self._state, self._placements_at_start = stage.state, dict(stage.placements)
        self.choices = DiscChoices(stage.state, [pick for pick in step.picks if pick.seat == seat])
        self._gesture: Gesture | None = None
        self._click_aims = False  # the press was near the disc and not on it, so a bare click there aims
        self._key_held_for: float | None = None  # the seconds for which Space has been down
        self._stroke_began = 0.0  # the time at which the button or the key went down
        self._advised_shot: Shot | None = None
        self._had_left_advice = False  # when the stance was last shown
        self._is_adjusted = False  # whether the player has set the shot by a key, a stick or a click
        self._shown_stance: Stance | None = None
        self.added_error = 0.0  # the degrees of aim error that the rules add to the shot as it stands
        self.shot_clock: tuple[int, float] | None = None  # the whole seconds that are left, and the limit
        self.clocked = False  # whether the time is told to the rules, as it is in a game
        self.holds = False  # whether a stroke only lines its shot up, and so needs no timing
        self.is_studied = False  # whether the marked power has figures on show, and so matters in any hand
        self.player, self.preview = player, Preview(stage, physics)
        self.usual_power = TAKE_OUT_POWER if step.targets else TWENTY_POWER
        self.stance = Stance(self.choices.distinct[0], stage.board, mark=self.usual_power)
        self.stance.take(self.stance.pick, stage.state)
        self.demonstration = Demonstration(stage, player.person or f"seat {seat}", step.targets)
        self._targets, self.advice = step.targets, ""  # on an aim that would miss them
        self.has_fan = False  # whether the rules make some aims strained
        self.warning = ""  # why the shot as it stands, or the last try at one, is refused
        self.flick: Flick | None = None
        self.done = False

    @property
    def hand(self) -> Hand:
        """Return the shooter's steadiness setting. With "exact", shots go as aimed and need no timing."""
        return "exact" if self.holds else self.player.hand or "exact"

    @property
    def needle_start_time(self) -> float | None:
        """Return when the needle for timing a shot began to swing, or None if it is not swinging.

        A swipe with the mouse is a skill of its own, and has no needle.
        """
        in_stroke = self._key_held_for is not None or isinstance(self._gesture, pull.Pull)
        return self._stroke_began if in_stroke and self.hand != "exact" else None

    @property
    def in_stroke(self) -> bool:
        """Return whether the disc is being drawn back, so that the gauge is on show."""
        return bool(self.stance.power) and not self.warning

    @property
    def is_idle(self) -> bool:
        """Return whether the player is holding down neither a button nor the key that shoots."""
        return not (self._gesture or self.in_stroke)

    @property
    def is_flicking(self) -> bool:
        """Return whether the mouse shoots by the true flick."""
        return self._context.settings.mouse == "flick"

    @property
    def device(self) -> str:
        """Return the device that the shooter is using: the last one used, or their first."""
        event, devices = self._context.display.last_used, self.devices()
        return device_of(event) if event and device_of(event) in devices else devices[0]

    def bring_disc_to_line(self, view_from: str | None = None) -> Script:
        """Move the camera to the shooter's seat, or to `view_from`, and carry the disc to the shooting line.

        Rules that fix where the shooter's eye is override `view_from`.
        """
        self.stance.move_to_free_start(self._state, self._keep_within_limits())
        self.demonstration.follow(self.device, self.green_share(self.stance.mark))
        self._context.display.guard_input()
        stage, stance = self._stage, self.stance
        fixed_eye = stage.referee.limits(self._state, stance.pick.seat, stance.start).eye
        stage.camera.sit(stance.pick.seat if fixed_eye else view_from or stance.pick.seat, fixed_eye)
        yield from stage.carry(stance.pick.disc, stage.flat_placement(stance.start))
        while stage.camera.gliding:
            yield False
        stage.move_dice_to_viewer()

    def advise(self, flick: Flick, motion: Motion | None = None) -> None:
        """Line up the shot `flick` as a hint, and draw the paths of `motion`, or else simulated ones."""
        self._choose_disc(next(pick for pick in self.choices.picks if pick.disc == flick.pick.disc))
        self._advised_shot = flick.shot
        self.preview.advise(motion or flick)
        self.line_up(flick.shot)

    @property
    def lined_up(self) -> Flick:
        """Return the shot as it now stands, at the power of any stroke, or else at the marked power."""
        stance, advised = self.stance, self._advised_shot
        power = stance.power if stance.power and stance.power >= MIN_POWER else stance.mark
        shot = stance.shot(self.physics, power)
        # A speed is rounded on its way to a power and back, and the advised shot must stay itself.
        is_advised = advised and math.dist(astuple(shot), astuple(advised)) < 1e-4
        return Flick(Pick(stance.pick.seat, stance.pick.disc), advised if advised and is_advised else shot)

    @property
    def has_lined_up(self) -> bool:
        """Return whether anybody has lined the shot up. A passing pointer that slides the disc has not."""
        stance = self.stance
        return bool(self._advised_shot or self._is_adjusted or stance.aimed or stance.spin or stance.power)

    def play_lined_up(self) -> None:
        """End the turn with the shot just as it is lined up, or show why that cannot be."""
        flick = self.lined_up
        if not self.has_lined_up:
            self._refuse(msg("No shot is lined up yet. Aim, or pick one of the coach's."), show_how=False)
        elif reason := self._stage.referee.refusal(self._state, flick.pick, flick.shot):
            self._refuse(reason, show_how=False)
        else:
            self.flick, self.done = flick, True

    def line_up(self, shot: Shot) -> None:
        """Set the disc's start, aim, spin and preset power to those of `shot`, and lock the aim."""
        stance = self.stance
        stance.along, stance.depth, stance.aim, stance.spin = shot.along, shot.depth, shot.aim, shot.spin
        stance.mark = power_of(shot.speed, self.physics, stance.board)
        stance.power, stance.aimed, stance.target = None, True, None

    def choose_kind(self, kind: Kind) -> None:
        """Take a disc of that kind to shoot, unless the one on the line is of it."""
        if kind != self.choices.kind_of(self.stance.pick) and not self.done:
            self._choose_disc(kind.picks[0])

    def cancel(self) -> None:
        """Abandon any stroke or mouse gesture that is under way, without shooting."""
        if self._gesture:
            self._gesture.cancel()
        self._gesture = self._key_held_for = self.stance.power = self._shown_stance = None

    def give_up_turn(self) -> None:
        """End the turn with no shot, and put the disc back where it was."""
        self._put_disc_back()
        self.done = True

    def tick(self) -> bool:
        """Run the shot clock and the showing hand for a frame, and return whether the aim was redrawn."""
        self._run_shot_clock(self._keep_within_limits())
        self.demonstration.follow(self.device, self.green_share(self.stance.mark))
        if self.needle_start_time is not None:
            self._context.display.redraw()
        elif self.is_idle:
            self.demonstration.tick()
        if self._shown_stance == self.stance and not self.preview.unfinished:
            return False
        self._show_stance()
        return True

    @property
    def advised_power(self) -> float | None:
        """Return the power of the shot that a hint has lined up, or None if none has."""
        shot = self._advised_shot
        return power_of(shot.speed, self.physics, self._state.board) if shot else None

    @property
    def has_left_advice(self) -> bool:
        """Return whether the player has moved the disc, the aim, the spin or the set power from a hint's."""
        stance, shot, power = self.stance, self._advised_shot, self.advised_power
        if not shot or power is None:
            return False
        turned = math.dist((stance.along, stance.aim), (shot.along, shot.aim)) > _SAME_AIM
        uses_mark = self.device != "mouse" and self.hand != "exact"
        changed = abs(stance.depth - shot.depth) > 1 or stance.spin != shot.spin
        return turned or changed or (uses_mark and not math.isclose(stance.mark, power, abs_tol=0.01))

    def line_up_again(self) -> None:
        """Go back to the shot that a hint lined up."""
        if self._advised_shot:
            self.cancel()
            self.line_up(self._advised_shot)

    @property
    def power_marks(self) -> PowerMarks:
        """Return the marks on the bar of power."""
        return PowerMarks(self._state.rules.ring_values[HOLE], self.advised_power)

    def green_share(self, power: float) -> float:
        """Return the half width of the needle's green band at that power, or 0 if there is no needle."""
        if self.hand == "exact":
            return 0.0
        return green_half_width(self.hand, speed_of(power, self.physics, self._state.board))

    def _show_stance(self) -> None:
        """Show the shot as it now stands on the board, and redraw the panels if they have changed too."""
        stance, notices_before = self.stance, (self.warning, self.added_error, self.advice)
        if self._had_left_advice != self.has_left_advice:
            self._had_left_advice = self.has_left_advice
            self._context.display.redraw()
        shown_before, self._shown_stance = self._shown_stance, copy(stance)
        alternatives = self.choices.alternatives_to(stance.pick)
        self.warning, self.added_error = self.preview.show(stance, self.player.aids or "line", alternatives)
        # Only those who asked for more than a line are told, and a flick has no aim until it is made.
        by_mouse = self.device == "mouse"
        is_helped = self.player.aids in ("contact", "path") and not (self.is_flicking and by_mouse)
        is_told = is_helped and self._targets and not self._advised_shot
        self.advice = aim_advice(stance, self._state, by_mouse) if is_told else ""
        meter_is_unchanged = shown_before and _meter_values(shown_before) == _meter_values(stance)
        if not meter_is_unchanged or notices_before != (self.warning, self.added_error, self.advice):
            self._context.display.redraw()

    def _keep_within_limits(self) -> Limits:
        """Clamp the lined-up shot to what the rules allow from the disc's spot, and return those limits."""
        limits = self._stage.referee.limits(self._state, self.stance.pick.seat, self.stance.start)
        self.has_fan = limits.easy != ANY_AIM
        if limits.members:
            self.stance.keep_within(limits, self.physics)
        return limits

    def _run_shot_clock(self, limits: Limits) -> None:
        """Show the time that is left on the game's shot clock, and forfeit the disc once there is none."""
        if not self.clocked or limits.seconds == math.inf:
            return
        took = self._stage.seconds_at_line
        clock = math.ceil(max(limits.seconds - took, 0)), limits.seconds
        if clock != self.shot_clock:
            self.shot_clock = clock
            self._context.display.redraw()
        if took > limits.seconds and not self.done:
            shot = self.stance.shot(self.physics, self.stance.mark)
            self.flick, self.done = Flick(self.stance.pick, shot, took=took), True

    def _choose_disc(self, pick: Pick) -> None:
        """Cancel any stroke, put back the disc on the shooting line, and make `pick` the disc to shoot."""
        self.cancel()
        self._put_disc_back()
        if self.choices.kind_of(pick) != self.choices.kind_of(self.stance.pick):
            self._advised_shot = None  # this disc would go another way
            self.preview.advise(None)
        self.stance.take(pick, self._state)
        self.stance.move_to_free_start(self._state, self._keep_within_limits())

    def _put_disc_back(self) -> None:
        """Show the chosen disc where it was when the turn began."""
        self._stage.place(self.stance.pick.disc, self._placements_at_start[self.stance.pick.disc])

    def _refuse(self, reason: str, show_how: bool = True) -> None:
        """Cancel the stroke, and show `reason` until the lined-up shot next changes.

        After a gesture that was no shot, the hand also shows how it is done.
        """
        self.cancel()
        self.tick()
        self.warning = reason
        if show_how:
            self.demonstration.ask_for()


def _meter_values(stance: Stance) -> object:
    """Return the lined-up shot's power, preset power, spin and disc, to tell if panels need redrawing."""
    return stance.power, stance.mark, stance.spin, stance.pick

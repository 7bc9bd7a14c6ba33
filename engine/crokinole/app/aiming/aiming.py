"""One turn at the line: which disc, where, at what, and how hard."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from functools import partial

from msgspec.structs import replace

from crokinole.app.aiming import keys, meter, pull, swipe
from crokinole.app.aiming.devices import all_devices, device_of
from crokinole.app.aiming.gauge import draw_gauge
from crokinole.app.aiming.pointing import Pointing
from crokinole.app.aiming.power import FEEBLE, TAKE_OUT, TWENTY, power_of, speed_of
from crokinole.app.aiming.preview import Preview
from crokinole.app.aiming.stance import Stance
from crokinole.app.input.events import InputEvent
from crokinole.app.table import hud
from crokinole.app.table.hud import Tool
from crokinole.app.table.stage import Script, Stage
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.board import Point
from crokinole.limits import Limits
from crokinole.messages import msg
from crokinole.motion import Motion, Physics
from crokinole.physics.geometry import CENTRE
from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.play.stroke import DRAW, Hand, PlayedStroke, green, lateness, needle, stroked
from crokinole.shots import Shot, bearing, half_turn, in_the_way, start_point
from crokinole.steps import Pick, Shoot

_FROM: Mapping[str, str] = {"hand": "From hand", "board": "From the board", "bowl": "From the bowl"}
_HOW_TO_PULL = "Point at your disc on the orange line, press, and pull back."
_Gesture = pull.Pull | swipe.Swipe | Pointing


class Aiming:
    def __init__(
        self,
        stage: Stage,
        step: Shoot,
        seat: str,
        physics: Physics,
        player: Player,
        devices: Callable[[], Collection[str]] | None = None,
    ) -> None:
        """`devices` gives those that this shooter holds: by default, all."""
        self._stage, self._context, self.physics = stage, stage.context, physics
        self.devices = devices or (lambda: all_devices(len(stage.context.display.controls.pads)))
        self._state, self._resting = stage.state, dict(stage.placements)
        self._picks = [pick for pick in step.picks if pick.seat == seat]
        # Discs in one hand or one bowl are all alike, so each of those is one choice.
        kinds = {self._kind(pick): pick for pick in reversed(self._picks)}
        self._choices = sorted(kinds.values(), key=self._picks.index)
        self._gesture: _Gesture | None = None
        self._click_aims = False  # the press was near the disc and not on it, so a bare click there aims
        self._held: float | None = None  # for how long Space has been down
        self._began = 0.0  # when the player began to draw the disc
        self._advice: Shot | None = None
        self._drawn: Stance | None = None
        self._strain = 0.0
        self._clock: tuple[int, float] | None = None  # the whole seconds that are left, and of how many
        self.clocked = False  # whether the time is told to the rules, as it is in a game
        self.player, self.preview = player, Preview(stage, physics)
        self.stance = Stance(self._choices[0], stage.board, mark=TAKE_OUT if step.targets else TWENTY)
        self.offers: list[Tool] = []  # the screen's own choices, listed with the discs
        self.warning = ""  # why the shot as it stands, or the last try at one, will not do
        self.flick: Flick | None = None
        self.done = False

    @property
    def hand(self) -> Hand:
        return self.player.hand or "exact"

    @property
    def swinging(self) -> float | None:
        """When the needle was started, while it swings. A flick is a skill of its own, and has none."""
        drawing = self._held is not None or isinstance(self._gesture, pull.Pull)
        return self._began if drawing and self.hand != "exact" else None

    def take_up(self, view_from: str | None = None) -> Script:
        """Go to the seat, unless the view is to stay at another, and bring the disc to the line."""
        self._clear_start()
        self._context.display.guard_input()
        stage, stance = self._stage, self.stance
        chair = stage.referee.limits(self._state, stance.pick.seat, stance.start).eye
        stage.camera.sit(stance.pick.seat if chair else view_from or stance.pick.seat, chair)
        yield from stage.carry(stance.pick.disc, stage.stand(stance.start))
        while stage.camera.gliding:
            yield False
        stage.face_dice()

    def advise(self, flick: Flick, motion: Motion) -> None:
        """Line the shot up as advised, and show where it would go."""
        self._choose(flick.pick)
        self._advice, self.preview.advice = flick.shot, motion
        self.line_up(flick.shot)

    def line_up(self, shot: Shot) -> None:
        mark = power_of(shot.speed, self.physics, self._state.board)
        self.stance = Stance(
            self.stance.pick, self._state.board, shot.along, shot.depth, shot.aim, shot.spin, None, mark, True
        )

    def cancel(self) -> None:
        if self._gesture:
            self._gesture.cancel()
        self._gesture = self._held = self.stance.power = self._drawn = None

    def hand_over(self) -> None:
        self._stage.place(self.stance.pick.disc, self._resting[self.stance.pick.disc])
        self.done = True

    def handle(self, event: InputEvent) -> bool:
        """Take the event if it is part of the shot."""
        if device_of(event) not in self.devices():
            # Another person's mouse or keys still work the view and the toolbar.
            return event.pad is not None and not event.pressed("escape")
        if (self._gesture or self._held is not None) and event.pressed("escape", "mouse3"):
            self.cancel()
        elif self._gesture:
            self._follow(self._gesture, event)
        elif event.key == "space":
            self._hold(event)
        elif event.pressed("tab") and len(self._choices) > 1:
            kinds = [self._kind(pick) for pick in self._choices]
            self._choose(self._choices[(kinds.index(self._kind(self.stance.pick)) + 1) % len(kinds)])
        elif tool := next((tool for tool in self._tools() if event.pressed(tool.key)), None):
            tool.action()
        elif event.pressed("mouse1"):
            self._press(event)
        elif event.kind == "move":
            if self._held is None and not self._stage.camera.dragged:
                self._slide(event)
            return False
        elif self.hand == "exact" and event.key in ("z", "x"):
            return False
        else:
            return keys.steer(self.stance, event, self._mirrored())
        return True

    def tick(self) -> bool:
        if self._held is not None:
            self._draw_by_key(self._held)
        for pad in self._own_pads():
            keys.lean_on_sticks(
                self.stance, self._context.display.controls.sticks(pad), self._stage.seconds, self._mirrored()
            )
        self._run_the_clock(self._keep_within_limits())
        stance, notes = self.stance, (self.warning, self._strain)
        if self.swinging is not None:
            self._context.display.redraw()
        if self._drawn == stance and not self.preview.unfinished:
            return False
        was, self._drawn = self._drawn, copy(stance)
        others = [it.disc for it in self._choices if self._kind(it) != self._kind(stance.pick)]
        self.warning, self._strain = self.preview.show(stance, self.player.aids or "line", others)
        metered = was and _metered(was) == _metered(stance)
        if not metered or notes != (self.warning, self._strain):
            self._context.display.redraw()
        return True

    def draw(self, canvas: Canvas, toolbar: Rect, under_cards: float) -> None:
        floor, advised = hud.floor_beside(toolbar, meter.WIDTH), self._advice.speed if self._advice else None
        meter.draw_meter(canvas, self.stance, self.physics, advised, self.hand != "exact", floor)
        if self._clock:
            meter.draw_clock(canvas, *self._clock, under_cards)
        floor -= hud.STRIP + 6
        question = msg("Shoot which? Click a disc, or press {key}", key=canvas.keys.cap("tab"))
        hud.draw_offers(canvas, question, self._tools(), floor)
        above_a_notice = floor - 48 * self._context.display.noticing
        if self.warning:
            hud.draw_warning(canvas, self.warning, above_a_notice)
        elif self.swinging is not None and self.stance.power:
            self._draw_needle(canvas, self.swinging, self.stance.power, above_a_notice)
        elif self._strain:
            strain = f"A strained shot: its aim wobbles by about {self._strain:g}°."
            hud.draw_warning(canvas, strain, above_a_notice, style.STRAINED)

    def _tools(self) -> list[Tool]:
        tools = []
        for number, pick in enumerate(self._choices if len(self._choices) > 1 or self.offers else (), 1):
            place = self._state.discs[pick.disc].place
            label = _FROM.get(place, f"From the {place}") + (f": {pick.cost}" if pick.cost else "")
            lit = self._kind(pick) == self._kind(self.stance.pick)
            if number <= 5 or lit:
                tools.append(Tool(str(number) * (number < 10), label, partial(self._choose, pick), lit))
        return tools + self.offers

    def _kind(self, pick: Pick) -> object:
        disc = self._state.discs[pick.disc]
        return disc.id if disc.place == "board" else (disc.place, disc.side, disc.owner, pick.cost)

    def _own_pads(self) -> Sequence[int]:
        return [
            pad
            for pad in range(len(self._context.display.controls.pads))
            if f"pad {pad + 1}" in self.devices()
        ]

    def _mirrored(self) -> bool:
        """Whether the disc is shot towards the viewer, so that its left is the screen's right."""
        return abs(half_turn(bearing(self.stance.pick.seat) - self._stage.camera.bearing)) > 100

    def _keep_within_limits(self) -> Limits:
        limits = self._stage.referee.limits(self._state, self.stance.pick.seat, self.stance.start)
        if limits.each:
            self.stance.keep_within(limits, self.physics)
        return limits

    def _run_the_clock(self, limits: Limits) -> None:
        """Show the time that is left on the game's shot clock, and forfeit the disc once there is none."""
        if not self.clocked:
            return
        took = self._stage.at_the_line
        if limits.seconds == math.inf:
            return
        if self._clock != (clock := (math.ceil(max(limits.seconds - took, 0)), limits.seconds)):
            self._clock = clock
            self._context.display.redraw()
        if took > limits.seconds and not self.done:
            shot = self.stance.shot(self.physics, self.stance.mark)
            self.flick, self.done = Flick(self.stance.pick, shot, took=took), True

    def _clear_start(self) -> None:
        """Move the disc along the line to the nearest spot that no other disc is on."""
        stance, (left, right) = self.stance, self._keep_within_limits().ranges["along"]
        spots = sorted(
            range(math.ceil(left), math.floor(right) + 1), key=lambda along: abs(along - stance.along)
        )
        for along in (stance.along, *spots):
            start = start_point(stance.pick.seat, along, stance.depth, stance.board)
            if not in_the_way(start, stance.pick.disc, self._state.discs, stance.board):
                stance.nudge(along=along - stance.along)
                return

    def _choose(self, pick: Pick) -> None:
        self.cancel()
        self._stage.place(self.stance.pick.disc, self._resting[self.stance.pick.disc])
        self.stance.pick = pick
        self._clear_start()

    def _draw_needle(self, canvas: Canvas, began: float, power: float, floor: float) -> None:
        # This frame will be on show from one frame ahead to two, and the needle must be right then.
        seen = self._context.display.clock() + 1.5 * min(self._stage.seconds, 0.05)
        behind = start_point(self.stance.pick.seat, self.stance.along, -130, self._state.board)
        near = canvas.points(self._context.table.to_screen((*behind, 0)))
        caption = (
            f"Strained: it wobbles by about {self._strain:g}°" if self._strain else "Let go in the green"
        )
        band = green(self.hand, speed_of(power, self.physics, self._state.board))
        draw_gauge(canvas, near, floor, needle(seen - began), band, caption)

    def _hold(self, event: InputEvent) -> None:
        if event.kind == "down":
            self._held, self._began = 0.0, event.time
        elif event.kind == "up" and self._held is not None:
            if event.time - self._began < DRAW:
                self.stance.power = None  # a tap is never a shot: it may have been meant to move the game on
            elif self.hand != "exact":
                self.stance.power = self.stance.mark
            key = self._context.display.keys.cap("space")
            advice = (
                msg("Hold {key} until the power is right, and then let go.", key=key)
                if self.hand == "exact"
                else msg("Hold {key}, and let go when the needle is in the green.", key=key)
            )
            self._shoot(event, advice)

    def _draw_by_key(self, held: float) -> None:
        slow = self.hand == "exact" and self._context.display.controls.shift
        self._held = held = held + self._stage.seconds * (0.4 if slow else 1)
        self.stance.power = (
            keys.held_power(held) if self.hand == "exact" else self.stance.mark * min(held / DRAW, 1)
        )

    def _slide(self, event: InputEvent) -> bool:
        stance, advice, point = (
            self.stance,
            self._advice,
            self._context.table.to_board(*event.at, self._stage.flat),
        )
        reach = swipe.REACH if self._context.settings.mouse == "flick" else pull.REACH
        # Advice is for one exact spot, which only a press somewhere else gives up.
        advised = advice and (advice.along, advice.depth) == (stance.along, stance.depth)
        if advised:
            near = self._stage.disc_at(event.at, [stance.pick.disc], 60) is not None
            if near or event.kind == "move":
                return near
        slid = point is not None and stance.slide_to(point, reach)
        if slid and advised:
            stance.point_at(CENTRE)
        return slid

    def _is_near_the_disc(self, pixels: Point) -> bool:
        disc = self._context.table.to_screen((*self.stance.start, self._stage.flat))
        return math.dist(pixels, disc) <= pull.NEAR * self._context.display.canvas.scale

    def _press(self, event: InputEvent) -> None:
        others = {pick.disc: pick for pick in self._picks if pick.disc != self.stance.pick.disc}
        held = self._stage.disc_at(event.at, [self.stance.pick.disc, *others])
        if held in others:
            self._choose(others[held])
        elif self._context.settings.mouse == "flick":
            self._gesture = swipe.Swipe(self._context, self.stance, self.physics, event)
        elif (on_the_disc := self._slide(event) or held is not None) or self._is_near_the_disc(event.at):
            self._gesture, self._began = pull.Pull(self._context, self.stance, event.at), event.time
            self._click_aims = not on_the_disc
        else:
            self._gesture = Pointing(self._context, self.stance, event)

    def _follow(self, gesture: _Gesture, event: InputEvent) -> None:
        if event.kind == "move":
            gesture.move(event)
        elif event.kind == "up" and event.key == "mouse1":
            self._let_go(gesture, event)

    def _let_go(self, gesture: _Gesture, event: InputEvent) -> None:
        if isinstance(gesture, pull.Pull) and self._click_aims and not gesture.dragged:
            self.cancel()
            self._gesture = gesture = Pointing(self._context, self.stance, event)
        elif isinstance(gesture, Pointing) and self._is_near_the_disc(event.at):
            gesture.cancel()  # a drag from far off that ends at the disc was meant as a pull
        if isinstance(gesture, Pointing):
            self._gesture = None
            if not gesture.on_target:
                self._refuse(_HOW_TO_PULL)
        elif fault := gesture.release():
            self._refuse(fault)
        else:
            self._shoot(event, "Keep the button down and pull back from the disc, and then let go.")

    def _shoot(self, release: InputEvent, if_feeble: str) -> None:
        self._keep_within_limits()
        stance, referee, power = self.stance, self._stage.referee, self.stance.power or 0
        limits = referee.limits(self._state, stance.pick.seat, stance.start)  # the disc may just have moved
        shot = meant = replace(limits.nearest(stance.shot(self.physics, power)), aim=stance.aim)
        if reason := if_feeble if power < FEEBLE else referee.refusal(self._state, stance.pick, meant):
            self._refuse(reason)
            return
        late = None
        if self.swinging is not None:
            seconds = release.time - self.swinging
            doubt = max(release.polled - release.time, 0)
            shot, late = stroked(meant, self.hand, seconds, limits, doubt), lateness(seconds)
        self._stage.place(stance.pick.disc, self._stage.stand(stance.start))
        stroke = PlayedStroke(self.hand, self.player.aids or "line", meant, late)
        self.flick, self.done = (
            Flick(stance.pick, shot, stroke, round(self._stage.at_the_line, 2) if self.clocked else None),
            True,
        )

    def _refuse(self, reason: str) -> None:
        self.cancel()
        self.tick()
        self.warning = f"No shot. {reason}"


def _metered(stance: Stance) -> object:
    """What the meter shows of it."""
    return stance.power, stance.mark, stance.spin, stance.pick

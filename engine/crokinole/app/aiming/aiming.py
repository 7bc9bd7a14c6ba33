"""One turn at the line: which disc, where, at what, and how hard."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import partial

from crokinole.app.aiming import aids, keys, pull, swipe
from crokinole.app.aiming.meter import draw_meter
from crokinole.app.aiming.power import FEEBLE, TWENTY
from crokinole.app.aiming.stance import Stance
from crokinole.app.events import InputEvent
from crokinole.app.scene import Guide, Ring
from crokinole.app.table import hud
from crokinole.app.table.hud import Tool
from crokinole.app.table.movement import FLAT
from crokinole.app.table.paths import ghost_paths
from crokinole.app.table.stage import Label, Script, Stage
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas
from crokinole.board import BOARD
from crokinole.motion import Motion, Physics
from crokinole.play.shooting import Flick, preview
from crokinole.steps import Pick, Shoot

_FROM: Mapping[str, str] = {"hand": "From hand", "board": "From the board", "bowl": "From the bowl"}


class Aiming:
    def __init__(
        self, stage: Stage, step: Shoot, seat: str, physics: Physics, pads: Sequence[int] | None = None
    ) -> None:
        """`pads` are the gamepads that this shooter holds: by default, all."""
        self._stage, self._venue, self._step, self.physics, self._pads = (
            stage,
            stage.venue,
            step,
            physics,
            pads,
        )
        self._state, self._resting = stage.state, dict(stage.placements)
        self._picks = [pick for pick in step.picks if pick.seat == seat]
        # Discs in one hand or one bowl are all alike, so each of those is one choice.
        kinds = {self._kind(pick): pick for pick in reversed(self._picks)}
        self._choices = sorted(kinds.values(), key=self._picks.index)
        self._markers = stage.referee.markers(stage.state)
        self._gesture: pull.Pull | swipe.Swipe | None = None
        self._held: float | None = None  # for how long Space has been down
        self._advice: tuple[Flick, Motion] | None = None
        self._drawn: Stance | None = None
        self.stance = Stance(self._choices[0])
        self.offers: list[Tool] = []  # the screen's own choices, listed with the discs
        self.warning = ""  # why the shot as it stands, or the last try at one, will not do
        self._strain = 0.0
        self.labels: Sequence[Label] = ()  # the screen's own
        self.flick: Flick | None = None
        self.done = False

    def take_up(self) -> Script:
        """Go to the seat, and bring the disc to the line."""
        stage, stance = self._stage, self.stance
        stage.camera.sit(
            stance.pick.seat, stage.referee.limits(self._state, stance.pick.seat, stance.start).eye
        )
        yield from stage.carry(stance.pick.disc, stage.stand(stance.start))
        while stage.camera.gliding:
            yield False
        stage.face_dice()

    def advise(self, flick: Flick, motion: Motion) -> None:
        """Line the shot up as advised, all but its power, and show where it would go."""
        self._choose(flick.pick)
        shot, self._advice, self._drawn = flick.shot, (flick, motion), None
        self.stance = Stance(flick.pick, shot.along, shot.depth, shot.aim, shot.spin)

    def cancel(self) -> None:
        self._gesture = self._held = self.stance.power = self._drawn = None

    def hand_over(self) -> None:
        self._stage.place(self.stance.pick.disc, self._resting[self.stance.pick.disc])
        self.done = True

    def handle(self, event: InputEvent) -> bool:
        """Take the event if it is part of the shot."""
        if event.pad is not None and event.pad not in self._own_pads():
            return not event.pressed("escape")
        if (self._gesture or self._held is not None) and event.pressed("escape", "mouse3"):
            self.cancel()
        elif self._gesture:
            self._follow(self._gesture, event)
        elif event.key == "space":
            if event.kind == "down":
                self._held = 0.0
            elif event.kind == "up" and self._held is not None:
                self._shoot("Hold Space until the power is right, and then let go.")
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
        else:
            return keys.steer(self.stance, event)
        return True

    def tick(self) -> bool:
        if self._held is not None:
            self._held += self._stage.seconds * (0.4 if self._venue.display.controls.shift else 1)
            self.stance.power = keys.held_power(self._held)
        for pad in self._own_pads():
            keys.lean_on_sticks(self.stance, self._venue.display.controls.sticks(pad), self._stage.seconds)
        stance, notes = self.stance, (self.warning, self._strain)
        if self._drawn == stance:
            return False
        was, self._drawn = self._drawn, copy(stance)
        self._mark()
        metered = was and (was.power, was.spin, was.pick) == (stance.power, stance.spin, stance.pick)
        if not metered or notes != (self.warning, self._strain):
            self._venue.display.redraw()
        return True

    def draw(self, canvas: Canvas) -> None:
        draw_meter(canvas, self.stance, self.physics, self._advice and self._advice[0].shot.speed)
        hud.draw_offers(canvas, "Shoot which? Click a disc, or press Tab", self._tools())
        if self.warning:
            hud.draw_warning(canvas, self.warning)
        elif self._strain:
            strain = f"A strained shot: its aim wobbles by about {self._strain:g}°."
            hud.draw_warning(canvas, strain, style.STRAINED)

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
        present = range(len(self._venue.display.controls.pads))
        return present if self._pads is None else [pad for pad in self._pads if pad in present]

    def _choose(self, pick: Pick) -> None:
        self.cancel()
        self._stage.place(self.stance.pick.disc, self._resting[self.stance.pick.disc])
        self.stance.pick = pick

    def _advised_aim(self) -> float | None:
        """The aim of the advice, while the disc stands where that wants it."""
        shot = self._advice[0].shot if self._advice else None
        return (
            shot.aim if shot and (shot.along, shot.depth) == (self.stance.along, self.stance.depth) else None
        )

    def _slide(self, event: InputEvent) -> bool:
        point = self._venue.table.to_board(*event.at, FLAT)
        reach = swipe.REACH if self._venue.settings.mouse == "flick" else pull.REACH
        # Advice is for one exact spot, which only a press somewhere else gives up.
        if self._advised_aim() is not None:
            near = self._stage.disc_at(event.at, [self.stance.pick.disc], 60) is not None
            if near or event.kind == "move":
                return near
        return point is not None and self.stance.slide_to(point, reach)

    def _press(self, event: InputEvent) -> None:
        others = {pick.disc: pick for pick in self._picks if pick.disc != self.stance.pick.disc}
        held = self._stage.disc_at(event.at, [self.stance.pick.disc, *others])
        if held in others:
            self._choose(others[held])
        elif self._venue.settings.mouse == "flick":
            self._gesture = swipe.Swipe(self._venue, self.stance, self.physics, event)
        elif self._slide(event) or held is not None:
            self._gesture = pull.Pull(self._venue, self.stance, event.at, self._advised_aim())
        else:
            self.warning = "Point at your disc on the orange line, press, and pull back."

    def _follow(self, gesture: pull.Pull | swipe.Swipe, event: InputEvent) -> None:
        if event.kind == "move":
            gesture.move(event)
        elif event.kind == "up" and event.key == "mouse1":
            if fault := gesture.release():
                self._refuse(fault)
            else:
                self._shoot("Keep the button down and pull back from the disc, and then let go.")

    def _shoot(self, if_feeble: str) -> None:
        power = self.stance.power or 0
        shot = self.stance.shot(self.physics, power)
        reason = (
            if_feeble if power < FEEBLE else self._stage.referee.refusal(self._state, self.stance.pick, shot)
        )
        if reason:
            self._refuse(reason)
        else:
            self._stage.place(self.stance.pick.disc, self._stage.stand(self.stance.start))
            self.flick, self.done = Flick(self.stance.pick, shot), True

    def _refuse(self, reason: str) -> None:
        self.cancel()
        self.tick()
        self.warning = f"No shot. {reason}"

    def _mark(self) -> None:
        stage, stance, state, help_level = self._stage, self.stance, self._state, self._venue.settings.aids
        pick, shot = stance.pick, stance.shot(self.physics, stance.power or TWENTY)
        self.warning = stage.referee.refusal(state, pick, shot)
        stage.place(pick.disc, stage.stand(stance.start))
        guides: list[Guide] = [aids.shooting_line(pick.seat)]
        guides += [guide for marker in self._markers for guide in aids.marker_guides(marker)]
        limits = stage.referee.limits(state, pick.seat, stance.start)
        self._strain = round(limits.error(stance.aim), 1)
        guides += aids.reach_guides(stance, limits)
        if (disc := state.discs[pick.disc]).place == "board":
            guides.append(Ring((disc.x, disc.y), BOARD.disc_radius, 1.5, aids.AIM, 0.5))
        if self._advice:
            guides += ghost_paths(self._advice[1], stage.look, "#109c48")
        if help_level == "path" and not self.warning:
            motion = preview(state, Flick(pick, shot), self.physics)
            guides += ghost_paths(motion, stage.look, dashed=True)
        guides += aids.aim_guides(
            stance, state, "none" if help_level == "path" else help_level, bool(self.warning)
        )
        others = [it for it in self._choices if self._kind(it) != self._kind(pick)]
        halos = {it.disc: "#ffffff" for it in others} | {
            pick.disc: aids.REFUSED if self.warning else style.GOLD
        }
        labels = [
            Label((*marker.at, 0), marker.text, marker.colour) for marker in self._markers if marker.text
        ]
        stage.mark(guides, halos, [*dict.fromkeys(labels), *self.labels])

"""What is on show at the table, and the animations that change it. It knows no variant.

An animation is a generator, run a frame at a time, that yields whether it moved anything.
"""

import math
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from msgspec.structs import astuple, replace

from crokinole.app.scene import Guide, Placement, Vec, resting_places
from crokinole.app.scene.guides import painted
from crokinole.app.table.camera import Camera
from crokinole.app.table.context import AppContext
from crokinole.app.table.markers import marker_guides, spot_guides
from crokinole.app.table.movement import carried, on_track, shoved, walking
from crokinole.app.ui import style
from crokinole.board import Point
from crokinole.discs import Disc
from crokinole.look import Die, Lighting, Livery, Marker
from crokinole.rules.referee import Referee
from crokinole.state import State
from crokinole.steps import ShotOutcome

Script = Generator[bool, None, None]

_PACE: Final = {"relaxed": 1.5, "normal": 1.0, "quick": 0.5}


@dataclass(frozen=True)
class Banner:
    heading: str = ""
    detail: str = ""
    colour: str = style.TEXT
    livery: Livery | None = None  # of whoever is to shoot
    dice: Sequence[tuple[Die, int]] = ()  # as they fell


@dataclass(frozen=True)
class Label:
    """A word or a number over a place on the table."""

    at: Vec
    text: str
    colour: str = style.TEXT


class Stage:
    def __init__(self, context: AppContext, referee: Referee, state: State, seat: str = "south") -> None:
        self.context, self.referee, self.state = context, referee, state
        self.board, self.flat = state.board, state.board.disc_height / 2  # the height of a disc's centre
        self.look, self.camera = referee.look(state), Camera(seat, state.board)
        self.banner, self.names = Banner(), dict[str, str]()  # the players', by seat
        self.lighting, self._art = self.look.lighting, painted(self.look)
        self.party: float | None = None  # how far through the confetti is
        self.labels: Sequence[Label] = ()
        self.sums: Sequence[tuple[int, str]] = ()  # at a round's end: each side, and how its count adds up
        self.seconds = 0.0  # the length of this frame
        self.at_the_line = 0.0  # the seconds that people have spent on the shot from the state on show
        self.hurried = False  # the player has asked to move on
        self.placements = resting_places(state.discs, state.seats, state.board)
        self.trail: tuple[Sequence[Guide], Sequence[Label]] = ((), ())  # of a stroke: it outlasts the marks
        self._shoved: dict[int, Point] = {}
        self._guides: Sequence[Guide] = ()
        self._halos: Mapping[int, str] = {}
        self.dice: Sequence[tuple[Die, int]] = ()

    @property
    def pace(self) -> float:
        """How much longer than usual the player likes things to take."""
        return _PACE[self.context.settings.pace]

    def set_out(self, again: bool = False) -> None:
        """Put this stage on the table, if another screen has used it since."""
        table = self.context.table
        self.camera.cuts = self.context.settings.reduced_motion
        if again or self.context.set_out_by is not self:
            self.context.set_out_by = self
            table.dress(
                replace(self.look, lighting=self.lighting), self.state.seats, self.state.discs, self.board
            )
            table.set_view(self.camera.view())
            for disc, placement in self.placements.items():
                table.place(disc, placement)
            self.mark(self._guides, self._halos, self.labels)
            self.face_dice()

    def tick(self, seconds: float) -> bool:
        self.seconds = seconds
        if not self.camera.tick(seconds):
            return False
        self.context.table.set_view(self.camera.view())
        if self.labels or self.trail[1]:
            self.context.display.redraw()
        return True

    def say(
        self,
        heading: str,
        detail: str = "",
        colour: str = style.TEXT,
        livery: Livery | None = None,
        dice: Sequence[tuple[Die, int]] = (),
    ) -> None:
        self.banner = Banner(heading, detail, colour, livery, dice)
        self.context.display.redraw()

    def mark(
        self,
        guides: Sequence[Guide] = (),
        halos: Mapping[int, str] | None = None,
        labels: Sequence[Label] = (),
    ) -> None:
        """Replace everything that is drawn on and over the board."""
        if labels or self.labels or self.trail[1]:
            self.context.display.redraw()
        self._guides, self._halos, self.labels = guides, halos or {}, labels
        self.decorate(())
        self.context.table.highlight(self._halos)

    def markers(self) -> tuple[list[Guide], list[Label]]:
        """What the game has to show on the board while a player decides."""
        markers = self.referee.markers(self.state)
        return [guide for marker in markers for guide in marker_guides(marker, self.board)], _labels(markers)

    def mark_spots(self, markers: Sequence[Marker]) -> None:
        """Show the markers of a roll, in place of every other mark."""
        guides = [guide for marker in markers for guide in spot_guides(marker, self.board)]
        self.mark(guides, labels=_labels(markers))

    def decorate(self, guides: Sequence[Guide]) -> None:
        """Lay these over the marks, in place of any earlier decoration."""
        self.context.table.draw_guides([*self._art, *self._guides, *self.trail[0], *guides])

    def show_dice(self, dice: Sequence[tuple[Die, int]], progress: float = 1.0) -> None:
        self.dice = dice
        self.context.table.show_dice(dice, progress, self.camera.bearing)

    def face_dice(self) -> None:
        """Bring the dice round to the viewer's seat."""
        self.show_dice(self.dice)

    def place(self, disc: int, placement: Placement) -> None:
        self.placements[disc] = placement
        self.context.table.place(disc, placement)

    def stand(self, point: Point) -> Placement:
        """A disc flat at that point, its emblem upright for the viewer."""
        half = math.radians(self.camera.bearing + 90) / 2
        return Placement((*point, self.flat), (math.cos(half), 0, 0, math.sin(half)))

    def label(self, disc: int, text: str, colour: str = style.TEXT) -> Label:
        return Label(self.placements[disc].pos, text, colour)

    def disc_at(self, pixels: Point, among: Sequence[int], reach: float = 22) -> int | None:
        """Which of these discs is under the pointer."""

        def away(disc: int) -> float:
            x, y, z = self.placements[disc].pos
            under = self.context.table.to_board(*pixels, z)
            return math.dist(under, (x, y)) if under else math.inf

        return min((disc for disc in among if away(disc) < reach), key=away, default=None)

    def show(self, state: State) -> None:
        """Cut to a state, with nothing marked."""
        recast = [(it.side, it.owner) for it in state.discs] != [
            (it.side, it.owner) for it in self.state.discs
        ]
        self.state, self.sums, self._shoved, self.at_the_line = state, (), {}, 0.0
        self._guides, self._halos, self.trail = (), {}, ((), ())
        self.placements = resting_places(state.discs, state.seats, state.board)
        dawn, self.lighting, self.party = self.lighting != self.look.lighting, self.look.lighting, None
        self.set_out(again=recast or dawn)
        for disc, placement in self.placements.items():
            self.place(disc, placement)
        self.mark()
        self.context.display.redraw()
        self.camera.close_up(None)
        self.context.sounds.hush()

    def over(self, seconds: float) -> Iterator[float]:
        """The share of that time gone by, once a frame, ending on 1."""
        gone = 0.0
        while gone < seconds:
            yield gone / seconds
            gone += self.seconds
        yield 1.0

    def pause(self, seconds: float) -> Script:
        """Time to read, which a click or a key cuts short."""
        self.hurried = False
        for _ in self.over(seconds * self.pace):
            if self.hurried:
                return
            yield False

    def carry(self, disc: int, end: Placement, seconds: float = 0.35) -> Script:
        start = self.placements[disc]
        for share in self.over(seconds):
            self.place(disc, carried(start, end, share))
            yield True

    def travel(self, state: State) -> Script:
        """Move every disc to where it lies in `state`. Only then does the display speak of it."""
        yield from self._move_discs(self.state, state)
        self.state, self.at_the_line = state, 0.0
        self.context.display.redraw()

    def fade(self, lighting: Lighting) -> Script:
        before, self.lighting = self.lighting, lighting
        if lighting != before:
            for share in self.over(0 if self.context.settings.reduced_motion else 1.6):
                colours = zip(astuple(before), astuple(lighting), strict=True)
                self.context.table.relight(Lighting(*(style.mixed(*pair, share) for pair in colours)))
                yield True

    def _move_discs(self, before: State, state: State) -> Script:
        self._shoved = {disc: at for disc, at in self._shoved.items() if state.discs[disc].place == "gutter"}
        ends = resting_places([self._as_shoved(disc) for disc in state.discs], state.seats, state.board)
        starts = {disc: at for disc, at in self.placements.items() if math.dist(at.pos, ends[disc].pos) > 0.3}
        # Only a step of the rules is walked: a beaten disc is lifted off like any other.
        walkers = {
            disc.id
            for disc in state.discs
            if disc.id in starts
            and self.look.livery(disc.side, disc.owner).gait == "walk"
            and not self.context.settings.reduced_motion
            and (disc.place == "board" or (disc.place == "bowl" and starts[disc.id].pos[2] > 0))
        }
        if not starts:
            return
        for share in self.over((2.0 if walkers else 0.55) * min(self.pace, 1)):
            for disc, start in starts.items():
                way = start, ends[disc], share
                self.place(disc, walking(*way, self.board) if disc in walkers else carried(*way))
            yield True
        for disc in starts:
            self.place(disc, ends[disc])
        if len(state.discs_at("bowl")) > len(before.discs_at("bowl")):
            self.context.sounds.play("bowl")
        elif any(state.discs[disc].place != "gutter" for disc in starts):
            self.context.sounds.play("place")

    def play(self, outcome: ShotOutcome, speed: float = 1.0, rattle: float = math.inf) -> Script:
        """Play a shot back by the clock; from `rattle` seconds in, slowly and close to the hole."""
        motion, t = outcome.motion, 0.0
        lay = {disc: self.placements[disc].quat for disc in motion.tracks}
        idle = [disc.id for disc in self.state.discs_at("gutter") if disc.id not in motion.tracks]
        slowed = False
        while t < motion.seconds:
            if t >= rattle and not slowed:
                self.camera.close_up((0.0, 0.0))
                slowed = True
            now = min(speed, 0.35) if slowed and t < rattle + 0.6 else speed
            t, was = min(t + self.seconds * now, motion.seconds), t
            self.context.sounds.play_shot(outcome, was, t, now)
            for disc, track in motion.tracks.items():
                self.place(disc, on_track(track, t, lay[disc]))
            self._shove(idle, [disc for disc, when in motion.left_at.items() if when <= t])
            yield True
        self.context.sounds.hush()

    def _shove(self, idle: list[int], movers: list[int]) -> None:
        """Earlier discs in the gutter are no part of the physics, so they only make way for the eye."""
        waiting = list(idle)
        for mover in movers:
            for disc in tuple(waiting):
                if moved := shoved(self.placements[disc], self.placements[mover], self.board):
                    self.place(disc, moved)
                    self._shoved[disc] = moved.pos[:2]
                    waiting.remove(disc)
                    movers.append(disc)

    def _as_shoved(self, disc: Disc) -> Disc:
        x, y = self._shoved.get(disc.id, (disc.x, disc.y))
        return replace(disc, x=x, y=y)


def _labels(markers: Sequence[Marker]) -> list[Label]:
    return list(dict.fromkeys(Label((*mark.at, 0), mark.text, mark.colour) for mark in markers if mark.text))

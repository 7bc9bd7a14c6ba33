"""What every screen at the board shares: a stage, a running script, the view's controls and a toolbar."""

from collections.abc import Generator, Sequence

from msgspec.structs import replace

from crokinole.app.aiming import Aiming
from crokinole.app.aiming.controls_card import controls_card
from crokinole.app.aiming.devices import all_devices
from crokinole.app.input.events import InputEvent
from crokinole.app.screens.coaching import Coaching
from crokinole.app.table import hud, side_card
from crokinole.app.table.celebrating import draw_confetti
from crokinole.app.table.fitting import fit_between, outlines
from crokinole.app.table.hud import Tool
from crokinole.app.table.score_cards import CARD, draw_cards
from crokinole.app.table.side_card import Item
from crokinole.app.table.stage import Script, Stage
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.app.ui.display import Screen
from crokinole.board import Point
from crokinole.errors import CrokinoleError
from crokinole.play.record import HUMAN, Entry, Record
from crokinole.play.remarks import was_true
from crokinole.play.scorecard import hammer_in
from crokinole.play.shooting import Flick
from crokinole.play.wording import match_line, player_name
from crokinole.shots import bearing
from crokinole.state import State
from crokinole.steps import Over

_LEAST_BANNER = 280  # points between the corners; with less, it goes under the cards


class TableScreen(Screen):
    keys_can_change = at_the_table = True

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.context.display)
        self.context, self.stage = stage.context, stage
        self.aiming: Aiming | None = None
        self.helping = False  # the card of controls is on show
        self.coaching: Coaching | None = None
        self.toolbar = Rect(0, 0, 0, 0)
        self._script: Script | None = None
        self._layout: tuple[tuple[object, ...], list[Rect], bool] | None = None  # that the view was fitted to
        self._outlines: tuple[list[Point], list[Point]] = ([], [])

    def run(self, script: Script) -> None:
        """Drop whatever was going on, and start this."""
        self.aiming, self.coaching, self._script = None, None, script

    def aim(self, aiming: Aiming, view_from: str | None = None) -> Generator[bool, None, Flick | None]:
        """Let the player line up a shot. Gives None if they hand it to a partner."""
        yield from aiming.take_up(view_from)
        self.aiming = aiming
        while not aiming.done:
            yield aiming.tick()
        self.aiming, self.coaching, self.helping = None, None, False
        self.display.redraw()
        return aiming.flick

    def teach(self, person: str) -> None:
        """Show the controls, if this is that person's first turn."""
        self.helping |= person not in self.context.taught
        self.context.taught.add(person)

    def note_form(self, seat: str, name: str, entry: Entry) -> None:
        """Count a stroke, played from the stage's state, towards that person's form."""
        true = was_true(self.stage.state, entry)
        if entry.stroke and true is not None:
            self.context.preferences.note_stroke(seat, name, entry.stroke.hand, true)

    def tools(self) -> list[Tool]:
        """The toolbar."""
        return []

    def hidden_tools(self) -> list[Tool]:
        """What has a key, or a button that the screen draws itself."""
        return []

    def side(self) -> Sequence[Item]:
        """What the card beside the board holds. Its tools answer their keys."""
        return self.coaching.items() if self.coaching else ()

    def view_tool(self) -> Tool:
        return Tool("v", "View", lambda: self.display.tell(self.stage.camera.look_down()))

    def help_tool(self) -> Tool:
        return Tool("h", "Help", lambda: setattr(self, "helping", not self.helping), self.helping)

    def footnote(self) -> str:
        return ""

    def stopped(self, error: CrokinoleError) -> None:
        """The script has failed."""
        self.stage.say("Something went wrong", str(error))

    def enter(self) -> None:
        self.stage.set_out()
        self.interrupt()

    def interrupt(self) -> None:
        if self.aiming:
            self.aiming.cancel()

    def cover(self) -> None:
        self.context.sounds.hush()

    def leave(self) -> None:
        self._script = None
        self.context.sounds.hush()

    def handle(self, event: InputEvent) -> None:
        if self.aiming and self.aiming.handle(event):
            return
        for tool in (
            *self.tools(),
            *self.hidden_tools(),
            *(it for it in self.side() if isinstance(it, Tool)),
        ):
            if event.pressed(tool.key):
                tool.action()
                return
        if not self.stage.camera.handle(event, self.display.canvas.scale):
            self.stage.hurried |= event.pressed("space", "enter", "mouse1")

    def tick(self, seconds: float) -> bool:
        if self.coaching and self.coaching.tick():
            self.helping = False  # its card would hide the advice
        self._make_room()
        moved, script = self.stage.tick(seconds), self._script
        try:
            return (script is not None and next(script, False)) or moved
        except CrokinoleError as error:
            self.aiming = None
            self.stopped(error)
            return True

    def _make_room(self) -> None:
        stage, canvas = self.stage, self.display.canvas
        size, camera = (canvas.width, canvas.height), stage.camera
        # The view holds still from the start of a stroke until its shot has been shown.
        if self.display.stale or stage.trail[1] or (self.aiming and self.aiming.stance.power is not None):
            return
        setting = (camera.seat, camera.above, camera.seated, size, len(stage.dice), len(stage.state.discs))
        layout = (setting, canvas.panels, self.helping or bool(self.side()))
        if layout != self._layout:
            if not self._layout or self._layout[0] != setting:
                self._outlines = outlines(
                    stage.state, len(stage.dice), bearing(camera.seat), camera.usual, size
                )
            afresh = not self._layout or self._layout[2] > layout[2] or self._layout[0][3] != size
            camera.make_room(
                fit_between(canvas.panels, *self._outlines, size, None if afresh else camera.fit)
            )
            self._layout = layout

    def draw_cards(self, canvas: Canvas) -> tuple[float, float]:
        """Whatever stands in the top corners. Returns where the left and the right end."""
        return hud.MARGIN, hud.MARGIN

    def draw(self, canvas: Canvas) -> None:
        stage, margin = self.stage, hud.MARGIN
        self.toolbar = hud.draw_toolbar(canvas, self.tools())
        hud.draw_labels(canvas, stage, self.toolbar)
        hud.draw_sums(canvas, stage, hud.floor_beside(self.toolbar, 460))
        top, right = self.draw_cards(canvas)
        corner = (CARD[0] if top > margin else side_card.WIDTH + 24) + 2 * margin
        if canvas.width - 2 * corner >= _LEAST_BANNER:
            hud.draw_banner(
                canvas, stage, self.footnote(), Rect(corner, margin, canvas.width - 2 * corner, 0)
            )
        else:
            top = right = hud.draw_banner(
                canvas, stage, self.footnote(), Rect(margin, max(top, right), canvas.width - 2 * margin, 0)
            )
        if self.aiming:
            self.aiming.draw(canvas, self.toolbar, right)
        if self.helping:
            devices = self.aiming.devices() if self.aiming else all_devices(len(self.display.controls.pads))
            timed = not self.aiming or self.aiming.hand != "exact"
            hud.draw_controls(
                canvas,
                (top, right),
                controls_card(self.context.settings, canvas.keys, devices, stage.camera.seated, timed),
            )
        elif side := self.side():
            side_card.draw_side_card(canvas, top, side)
        if stage.party is not None:
            draw_confetti(canvas, stage.party)


class ScoredScreen(TableScreen):
    """A screen of a game, live or recorded, with a card for each side."""

    def __init__(self, stage: Stage, record: Record) -> None:
        super().__init__(stage)
        self.active: int | None = None  # the side whose card is lit
        self.mover: str | None = None  # and the seat
        self._title = record.preset.title
        self._match = match_line(replace(record, over=None), stage.look)
        self._described: list[str] = []
        self._hammer: tuple[State, int | None] | None = None
        stage.names = {
            seat: player_name(record, seat) if it.level == HUMAN or it.name else it.level.capitalize()
            for seat, it in record.players.items()
        }

    def tick(self, seconds: float) -> bool:
        moved = super().tick(seconds)
        # What the rules say may go by the time at the line, as a game clock does.
        if self.aiming:
            lines = self.stage.referee.describe(self.stage.state, self.stage.at_the_line)
            if lines != self._described:
                self._described = lines
                self.display.redraw()
        return moved

    def footnote(self) -> str:
        """What the rules have to say, or at the end, when they would speak of a round to come, the title."""
        state, referee = self.stage.state, self.stage.referee
        if isinstance(referee.next_step(state), Over):
            return self._title
        return "\n".join(filter(None, (*referee.describe(state, self.stage.at_the_line), self._match)))

    @property
    def hammer(self) -> int | None:
        state = self.stage.state
        if not self._hammer or self._hammer[0] is not state:
            self._hammer = state, hammer_in(self.stage.referee, state)
        return self._hammer[1]

    def draw_cards(self, canvas: Canvas) -> tuple[float, float]:
        return draw_cards(canvas, self.stage, self.active, self.mover, self.hammer)

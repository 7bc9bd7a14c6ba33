"""This module holds what all the screens at the table share: a stage, a script, the view and a toolbar."""

from collections.abc import Generator, Sequence
from typing import Final

from msgspec.structs import replace

from crokinole.app.aiming import Aiming
from crokinole.app.aiming.controls_card import controls_card
from crokinole.app.aiming.devices import all_devices
from crokinole.app.input.events import InputEvent
from crokinole.app.screens.coaching import Coaching
from crokinole.app.table import hud, side_card
from crokinole.app.table.atmosphere import Restlessness
from crokinole.app.table.celebrating import draw_confetti
from crokinole.app.table.designs import with_designs
from crokinole.app.table.hud import Tool
from crokinole.app.table.score_cards import CARD, draw_cards
from crokinole.app.table.side_card import Item
from crokinole.app.table.stage import Script, Stage
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.app.ui.display import Screen
from crokinole.errors import CrokinoleError
from crokinole.messages import join_text, msg
from crokinole.play.record import Entry, Record
from crokinole.play.remarks import was_true_stroke
from crokinole.play.scorecard import side_with_hammer
from crokinole.play.shooting import Flick
from crokinole.play.wording import match_line, player_name
from crokinole.state import State
from crokinole.steps import Over

_MIN_BANNER_WIDTH: Final = 280  # points between the corners; with less, the banner goes under the cards


class TableScreen(Screen):
    """A `TableScreen` shows a stage, and runs one script on it, a frame at a time."""

    keys_can_change = at_the_table = True

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.context.display)
        self.context, self.stage = stage.context, stage
        self.aiming: Aiming | None = None
        self.helping = False  # the card of controls is on show
        self.coaching: Coaching | None = None
        self.toolbar = Rect(0, 0, 0, 0)
        self._script: Script | None = None

    def run(self, script: Script) -> None:
        """Make `script`, a generator that is advanced once a frame, the one that drives this screen.

        The script that was running is dropped, with any aiming and coaching.
        """
        self.aiming, self.coaching, self._script = None, None, script

    def aim(self, aiming: Aiming) -> Generator[bool, None, Flick | None]:
        """Let the player aim and shoot, and return their flick, or None if they let a partner go first."""
        self.aiming, restless = aiming, Restlessness(self.stage)
        while not aiming.done:
            yield aiming.tick() | restless.tick(self.stage.frame_seconds)
        self.aiming, self.coaching, self.helping = None, None, False
        self.display.redraw()
        return aiming.flick

    def show_controls_once(self, seat: str) -> None:
        """Show the card of controls, unless it has already been shown for that seat since the launch."""
        if seat not in self.context.controls_shown_to:
            self.helping = True
            self.context.controls_shown_to.add(seat)

    def record_stroke_accuracy(self, seat: str, name: str, entry: Entry) -> None:
        """Update a person's running accuracy with whether the stroke in `entry` was good enough for a 20.

        Nothing changes if the entry cannot tell, and the state on show must still be the one from before the
        shot.
        """
        true = was_true_stroke(self.stage.state, entry)
        if entry.stroke and true is not None:
            self.context.preferences.note_stroke(seat, name, entry.stroke.hand, true)

    def tools(self) -> list[Tool]:
        """Return the buttons of the toolbar."""
        return []

    def hidden_tools(self) -> list[Tool]:
        """Return the actions that have a key but no toolbar button. The screen may draw them itself."""
        return []

    def side_items(self) -> Sequence[Item]:
        """Return the contents of the panel beside the board, which by default is any hint from the coach.

        Any buttons among them also answer to their keys.
        """
        return self.coaching.items() if self.coaching else ()

    def view_tool(self) -> Tool:
        """Return the button that switches between the view from the seat and the view from above."""
        display, camera = self.display, self.stage.camera
        return Tool("v", msg("View"), lambda: display.show_notice(camera.toggle_overhead(display.keys)))

    def help_tool(self) -> Tool:
        """Return the button that shows or hides the help panel that lists the controls."""
        return Tool("h", msg("Help"), lambda: setattr(self, "helping", not self.helping), self.helping)

    def close_tool(self) -> Tool:
        """Return the button that closes this screen."""
        return Tool("escape", msg("Close"), self.display.pop)

    def footnote(self) -> str:
        """Return the small print at the foot of the banner."""
        return ""

    def on_failure(self, error: CrokinoleError) -> None:
        """Show in the banner an error that has stopped the play or the animation on this screen."""
        self.stage.say(msg("Something went wrong"), str(error))

    def enter(self) -> None:
        """Show this screen's position on the shared 3D table, and cancel any stroke begun earlier."""
        self.stage.put_on_table()
        self.interrupt()

    def interrupt(self) -> None:
        """Cancel any stroke that is in progress."""
        if self.aiming:
            self.aiming.cancel()

    def cover(self) -> None:
        """Silence any sliding discs, because another screen has come on top."""
        self.context.sounds.stop_sliding()

    def leave(self) -> None:
        """Stop this screen's play or animation as it closes, and silence the sound of sliding discs."""
        self._script = None
        self.context.sounds.stop_sliding()

    def handle(self, event: InputEvent) -> None:
        """Offer an input event to the aiming controls, then to the buttons' keys, and then to the camera.

        If none takes it, Space, Enter or a click skips the present pause.
        """
        if self.aiming and self.aiming.handle(event):
            return
        side_tools = [item for item in self.side_items() if isinstance(item, Tool)]
        for tool in (*self.tools(), *self.hidden_tools(), *side_tools):
            if event.pressed(tool.key):
                tool.action()
                return
        if not self.stage.camera.handle(event, self.display.canvas.scale):
            self.stage.skip_requested |= event.pressed("space", "enter", "mouse1")

    def tick(self, seconds: float) -> bool:
        """Advance the camera and the play or animation by one frame, and return whether the table changed.

        A `CrokinoleError` from the play or animation goes to `on_failure`.
        """
        if self.coaching and self.coaching.tick():
            self.helping = False  # the card of controls would hide the advice
        camera_moved, script = self.stage.tick(seconds), self._script
        try:
            return (script is not None and next(script, False)) or camera_moved
        except CrokinoleError as error:
            self.aiming = None
            self.on_failure(error)
            return True

    def draw_cards(self, canvas: Canvas) -> tuple[float, float]:
        """Draw any cards in the top corners, and return the heights at which the left and right ones end."""
        return hud.MARGIN, hud.MARGIN

    def draw(self, canvas: Canvas) -> None:
        """Draw the toolbar, the labels, the cards, the banner, the aiming's meter and any confetti."""
        stage = self.stage
        self.toolbar = hud.draw_toolbar(canvas, self.tools())
        hud.draw_labels(canvas, stage, self.toolbar)
        hud.draw_sums(canvas, stage, hud.panel_bottom_beside(self.toolbar, 460))
        left_top, right_top = self._draw_banner(canvas, *self.draw_cards(canvas))
        if self.aiming:
            self.aiming.draw(canvas, self.toolbar, right_top)
        if self.helping:
            devices = self.aiming.devices() if self.aiming else all_devices(len(self.display.controls.pads))
            timed = not self.aiming or self.aiming.hand != "exact"
            rows = controls_card(self.context.settings, canvas.keys, devices, stage.camera.seated, timed)
            hud.draw_controls(canvas, (left_top, right_top), rows)
        elif items := self.side_items():
            side_card.draw_side_card(canvas, left_top, items)
        if stage.confetti_progress is not None:
            draw_confetti(canvas, stage.confetti_progress)

    def _draw_banner(self, canvas: Canvas, left_top: float, right_top: float) -> tuple[float, float]:
        """Draw the message banner between the score cards, or under them if there is too little room.

        Return the y coordinates, on the left and on the right, below which other panels can go.
        """
        margin = hud.MARGIN
        corner = (CARD[0] if left_top > margin else side_card.WIDTH + 24) + 2 * margin
        if canvas.width - 2 * corner >= _MIN_BANNER_WIDTH:
            between = Rect(corner, margin, canvas.width - 2 * corner, 0)
            hud.draw_banner(canvas, self.stage, self.footnote(), between)
            return left_top, right_top
        under = Rect(margin, max(left_top, right_top), canvas.width - 2 * margin, 0)
        bottom = hud.draw_banner(canvas, self.stage, self.footnote(), under)
        return bottom, bottom


class ScoredScreen(TableScreen):
    """A `ScoredScreen` shows a game, live or recorded, with a score card for each side."""

    def __init__(self, stage: Stage, record: Record) -> None:
        super().__init__(stage)
        self.active: int | None = None  # the side whose card is lit
        self.mover: str | None = None  # the seat whose card is lit
        self._title = record.preset.title
        self._match_line = match_line(replace(record, over=None), stage.look)
        self._description: list[str] = []
        self._hammer: tuple[State, int | None] | None = None
        for seat in record.players:
            stage.names[seat] = player_name(record, seat)
        preferences, seats = self.context.preferences, record.start.seats
        stage.look = with_designs(stage.look, seats, record.players, preferences)
        colours = {seat: stage.look.livery(side, seat).colour for seat, side in seats.items()}
        stage.company.seat(preferences.figures(record.players), colours)

    def tick(self, seconds: float) -> bool:
        """Advance the screen by one frame, and return whether the 3D table changed.

        While a player aims, redraw if the rules' status text, such as a shot clock, has changed.
        """
        moved = super().tick(seconds)
        if self.aiming:
            description = self.stage.referee.describe(self.stage.state, self.stage.seconds_at_line)
            if description != self._description:
                self._description = description
                self.display.redraw()
        return moved

    def footnote(self) -> str:
        """Return the banner's small print: the rules' status text and the match's score.

        Once the game is over, return its title instead.
        """
        state, referee = self.stage.state, self.stage.referee
        if isinstance(referee.next_step(state), Over):
            return self._title  # the rules would speak of a round that will not be played
        return join_text("\n", [*referee.describe(state, self.stage.seconds_at_line), self._match_line])

    @property
    def hammer(self) -> int | None:
        """Return the side that has the last shot of the round on show, if the game has such a thing."""
        state = self.stage.state
        if not self._hammer or self._hammer[0] is not state:
            self._hammer = state, side_with_hammer(self.stage.referee, state)
        return self._hammer[1]

    def draw_cards(self, canvas: Canvas) -> tuple[float, float]:
        """Draw the score cards, and return the heights at which the left and right columns end."""
        return draw_cards(canvas, self.stage, self.active, self.mover, self.hammer)

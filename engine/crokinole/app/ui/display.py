"""The stack of screens, with the canvas that the top one is drawn on and the input that it hears."""

from collections.abc import Callable
from functools import partial

from panda3d.core import GraphicsWindow

from crokinole.app.input.events import Controls, InputEvent
from crokinole.app.ui import style
from crokinole.app.ui.canvas import LEADING, Canvas, Rect
from crokinole.app.ui.input_guard import PAUSE, InputGuard
from crokinole.app.ui.keymap import Keymap
from crokinole.errors import CrokinoleError
from crokinole.files.translator import Translator


class Screen:
    """What the player is looking at. Only the top one hears events, moves and is drawn."""

    keys_can_change = False  # it hears the player's own keys as the usual ones
    at_the_table = False  # its frames must not wait for work in the background
    input_pause = PAUSE  # the seconds for which presses must rest when it comes to the top

    def __init__(self, display: "Display") -> None:
        self.display = display

    def enter(self) -> None:
        """It has come to the top, for the first time or again."""

    def cover(self) -> None:
        """Another screen has come on top of it."""

    def leave(self) -> None:
        """It has left the stack for good."""

    def interrupt(self) -> None:
        """The player has gone to another window, whatever they were holding."""

    def handle(self, event: InputEvent) -> None:
        """Hear an event that no hotspot took. The canvas is drawn again after any but a bare move."""

    def tick(self, seconds: float) -> bool:
        """Move on in time. Returns whether the table changed; for the canvas, call `display.redraw`."""
        return False

    def draw(self, canvas: Canvas) -> None:
        """Draw the whole display."""


class Display:
    """An error that is written for the user, raised by a screen, becomes a notice."""

    def __init__(self, window: GraphicsWindow, clock: Callable[[], float]) -> None:
        self.canvas, self.controls, self.clock = (
            Canvas(window, Translator(self.tell)),
            Controls(window),
            clock,
        )
        self.screens: list[Screen] = []
        self.guard = InputGuard()
        self.stale = True  # the canvas must be drawn again
        self._notice, self._notice_since = "", 0.0

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.screens[-1].cover()
        self.screens.append(screen)
        self._enter()

    def pop(self) -> None:
        self.screens.pop().leave()
        self._enter()

    def go(self, screen: Screen) -> None:
        """Replace everything above the first screen, the main menu."""
        self._unwind(1)
        self.push(screen)

    def home(self) -> None:
        self._unwind(1)
        self._enter()

    def quit(self) -> None:
        self._unwind(0)

    def redraw(self) -> None:
        self.stale = True

    def guard_input(self, pause: float = PAUSE) -> None:
        """Note that Space or a click now means something else, so that one press too many does nothing."""
        self.guard.start(self.clock(), self.controls.pointer, pause)

    def tell(self, notice: str) -> None:
        """Show a notice over whatever is on screen, for as long as it takes to read."""
        if notice and notice != self._notice:
            self._notice, self._notice_since = notice, self.clock()
            self.redraw()

    def dismiss(self) -> None:
        """Take any notice away."""
        self._notice, self.stale = "", self.stale or bool(self._notice)

    @property
    def noticing(self) -> bool:
        return bool(self._notice)

    @property
    def keys(self) -> Keymap:
        return self.canvas.keys

    def hear(self, event: InputEvent) -> None:
        """Give an event to the hotspot under it, or else to the top screen."""
        if not (self.screens and self.guard.admits(event, self.clock())):
            return
        if event.kind == "blur":
            self.screens[-1].interrupt()
            self.redraw()
            return
        if self.stale and event.pressed("mouse1"):
            self.draw()  # an earlier event of this frame may have moved the hotspots
        spot = self.canvas.spot_at(event.at)
        if event.kind == "move":
            scale, (x, y) = self.canvas.scale, self.canvas.pointer
            hovered = self.canvas.spot_at((x * scale, y * scale))
            self.stale |= (spot and spot[0]) != (hovered and hovered[0])
        else:
            self.stale = True
        self._guarded(
            spot[1]
            if spot and event.pressed("mouse1")
            else partial(
                self.screens[-1].handle, self.keys.heard(event) if self.screens[-1].keys_can_change else event
            )
        )

    def tick(self, seconds: float) -> bool:
        """Move the top screen on in time. Returns whether the table changed."""
        if (
            self._notice
            and self.clock() > self._notice_since + 3 + len(self.canvas.render(self._notice)) / 18
        ):
            self._notice, self.stale = "", True
        return bool(self.screens) and self._guarded(partial(self.screens[-1].tick, seconds))

    def _guarded(self, action: Callable[[], object]) -> bool:
        try:
            return bool(action())
        except CrokinoleError as error:
            self.tell(str(error))
            return False

    def draw(self) -> None:
        self.stale = False
        self.canvas.begin(self.controls.pointer)
        if self.screens:
            self._guarded(partial(self.screens[-1].draw, self.canvas))
        if self._notice:
            self._draw_notice(self.canvas)
        self.canvas.end()

    def _draw_notice(self, canvas: Canvas) -> None:
        most = min(700, canvas.width - 64)
        lines = canvas.lines(self._notice, most)[:8]
        width, height = max(map(canvas.measure, lines)) + 40, len(lines) * style.BODY * LEADING + 16
        rect = Rect((canvas.width - width) / 2, canvas.height - 56 - height, width, height)
        canvas.box(rect, "#2b2016f6", 12, style.GOLD)
        canvas.paragraph("\n".join(lines), rect.middle[0], rect.y + 8, most + 20, align="centre")

    def _enter(self) -> None:
        self.redraw()
        if self.screens:
            self.guard_input(self.screens[-1].input_pause)
            self.screens[-1].enter()

    def _unwind(self, depth: int) -> None:
        while len(self.screens) > depth:
            self.screens.pop().leave()

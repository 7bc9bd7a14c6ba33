"""The running program: a stack of screens over one table, drawn only when something has changed."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Final

from msgspec.structs import replace
from panda3d.core import GraphicsWindow

from crokinole.app import style
from crokinole.app.canvas import LEADING, Canvas, Rect
from crokinole.app.events import Controls, Event
from crokinole.app.scene import Quality, Table, pick_quality
from crokinole.app.sound import Sounds
from crokinole.app.window import SIZE, fill_screen
from crokinole.catalogue.shelf import Shelf
from crokinole.errors import CrokinoleError
from crokinole.storage.settings import Settings, load_settings, save_settings

if TYPE_CHECKING:
    from crokinole.players.thinker import Thinker

_SHORTEST_FRAME: Final = 1 / 125
_IDLE_FRAME: Final = 1 / 20
_ALERT: Final = 0.5  # seconds for which input is still read at full rate, once nothing is going on
_LONGEST_STEP: Final = 0.25  # after a stall, things go on from where they were
_REPAINT: Final = 2.0  # seconds; nothing tells us when a covered window is uncovered


class Screen:
    """What the player is looking at. Only the top one hears events, moves and is drawn."""

    def __init__(self, app: "App") -> None:
        self.app = app

    def enter(self) -> None:
        """It has come to the top, for the first time or again."""

    def leave(self) -> None:
        """It has left the stack for good."""

    def handle(self, event: Event) -> None:
        """Hear an event that no hotspot took. The canvas is drawn again after any but a bare move."""

    def tick(self, seconds: float) -> bool:
        """Move on in time. Returns whether the table changed; for the canvas, call `app.redraw`."""
        return False

    def draw(self, canvas: Canvas) -> None:
        """Draw the whole display."""


class App:
    def __init__(self, window: GraphicsWindow, shelf: Shelf, clock: Callable[[], float] = time.perf_counter):
        self.window, self.shelf, self._clock = window, shelf, clock
        self.settings, warning = load_settings()
        self.table = Table(window, self._quality())
        self.canvas, self.controls, self.sounds = Canvas(window), Controls(window), Sounds(self.settings)
        self.screens: list[Screen] = []
        self.dressed_by: object = None  # who last set out the table, so that others know to do it again
        self.taught = False  # the controls have been shown
        self._thinker: Thinker | None = None
        self._thinker_shelf = shelf
        self._notice, self._notice_until = "", 0.0
        self._stale, self._size = True, (0, 0)
        self._ticked = self._painted = clock()
        self._windowed = fill_screen(window, self.settings.full_screen, SIZE)
        self.tell(warning)

    @property
    def thinker(self) -> "Thinker":
        from crokinole.players.thinker import Thinker

        # Its workers keep the plugins that they loaded, and a new shelf may hold other versions.
        if self._thinker and self._thinker_shelf is not self.shelf:
            self._thinker.close()
            self._thinker = None
        self._thinker, self._thinker_shelf = self._thinker or Thinker(), self.shelf
        return self._thinker

    def stop_thinking(self) -> None:
        if self._thinker:
            self._thinker.abandon()

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self.sounds.hush()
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
        self._stale = True

    def tell(self, notice: str) -> None:
        """Show a notice over whatever is on screen, for as long as it takes to read."""
        if notice and notice != self._notice:
            self._notice, self._notice_until = notice, self._clock() + 3 + len(notice) / 18
            self.redraw()

    def change_settings(self, settings: Settings) -> None:
        before, self.settings = self.settings, settings
        self.table.set_quality(self._quality())
        self.sounds.configure(settings)
        if settings.full_screen != before.full_screen:
            self._windowed = fill_screen(self.window, settings.full_screen, self._windowed)
        self.tell(save_settings(settings))

    def run(self) -> None:
        alert_until = 0.0
        while self.screens and not self.window.is_closed():
            started = time.perf_counter()
            if self.frame():
                alert_until = started + _ALERT
            else:
                self.sounds.open()  # now, so that the first flick does not wait for the device
            rest = _SHORTEST_FRAME if started < alert_until else _IDLE_FRAME
            time.sleep(max(started + rest - time.perf_counter(), 0))

    def close(self) -> None:
        self.quit()
        self.sounds.close()
        if self._thinker:
            self._thinker.close()

    def frame(self) -> bool:
        """Hear, move and draw once. Returns whether anything was going on."""
        now = self._clock()
        seconds, self._ticked = min(now - self._ticked, _LONGEST_STEP), now
        events, moved = self.controls.poll(now), False
        for event in events:
            self._guarded(partial(self._hear, event))
        if self.screens:
            moved = self._guarded(lambda: self.screens[-1].tick(seconds))
        size = (self.window.get_x_size(), self.window.get_y_size())
        if self._notice and now > self._notice_until:
            self._notice, self._stale = "", True
        if size != self._size:
            self.table.set_quality(self._quality())
            self._size, self._stale = size, True
        changed = moved or self._stale or not self.table.settled
        if self._stale:
            self._draw()
        self._paint(changed or now - self._painted > _REPAINT)
        return changed or bool(events)

    def _paint(self, wanted: bool) -> None:
        engine = self.window.get_engine()
        if wanted or self.window.is_active():
            self.table.update()  # once more after the last frame, which switches the table's own buffers off
        if wanted:
            self._painted = self._ticked
        # An inactive window draws nothing, and still takes its events.
        self.window.set_active(wanted)
        engine.render_frame()
        if wanted:
            engine.flip_frame()

    def _hear(self, event: Event) -> None:
        if not self.screens:
            return
        if self._stale and event.pressed("mouse1"):
            self._draw()  # an earlier event of this frame may have moved the hotspots
        spot = self.canvas.spot_at(event.at)
        if event.kind == "move":
            scale, (x, y) = self.canvas.scale, self.canvas.pointer
            hovered = self.canvas.spot_at((x * scale, y * scale))
            self._stale |= (spot and spot[0]) != (hovered and hovered[0])
        else:
            self._stale = True
        if spot and event.pressed("mouse1"):
            spot[1]()
        elif event.pressed("f11"):
            self.change_settings(replace(self.settings, full_screen=not self.settings.full_screen))
        else:
            self.screens[-1].handle(event)

    def _guarded(self, action: Callable[[], object]) -> bool:
        try:
            return bool(action())
        except CrokinoleError as error:
            self.tell(str(error))
            return False

    def _draw(self) -> None:
        self._stale = False
        self.canvas.begin(self.controls.pointer)
        if self.screens:
            self._guarded(partial(self.screens[-1].draw, self.canvas))
        if self._notice:
            self._draw_notice(self.canvas)
        self.canvas.end()

    def _draw_notice(self, canvas: Canvas) -> None:
        lines = canvas.lines(self._notice, 700)[:8]
        width, height = max(map(canvas.measure, lines)) + 40, len(lines) * style.BODY * LEADING + 20
        rect = Rect((canvas.width - width) / 2, canvas.height - 120 - height, width, height)
        canvas.box(rect, "#2b2016f6", 12, style.GOLD)
        canvas.paragraph("\n".join(lines), rect.middle[0], rect.y + 10, 720, align="centre")

    def _enter(self) -> None:
        self.redraw()
        if self.screens:
            self.screens[-1].enter()

    def _unwind(self, depth: int) -> None:
        while len(self.screens) > depth:
            self.screens.pop().leave()

    def _quality(self) -> Quality:
        return pick_quality(self.window) if self.settings.quality == "auto" else self.settings.quality

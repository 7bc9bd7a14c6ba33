"""What every screen at the board shares: a stage, a running script, the view's controls and a toolbar."""

from collections.abc import Generator, Sequence
from random import Random

from msgspec.structs import replace

from crokinole.app.aiming import Aiming
from crokinole.app.aiming.controls_card import controls_card
from crokinole.app.events import InputEvent
from crokinole.app.screens.coaching import Coaching
from crokinole.app.table import hud, side_card
from crokinole.app.table.hud import Tool
from crokinole.app.table.side_card import Item
from crokinole.app.table.stage import Script, Stage
from crokinole.app.ui.canvas import Canvas
from crokinole.app.ui.display import Screen
from crokinole.errors import CrokinoleError
from crokinole.play.record import HUMAN, Entry, Record
from crokinole.play.remarks import was_true
from crokinole.play.shooting import Flick
from crokinole.play.wording import player_name
from crokinole.players.computer import by_hand
from crokinole.players.levels import LEVELS
from crokinole.shots import start_point
from crokinole.steps import Over


class TableScreen(Screen):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.venue.display)
        self.venue, self.stage = stage.venue, stage
        self.aiming: Aiming | None = None
        self.helping = False  # the card of controls is on show
        self.coaching: Coaching | None = None
        self._script: Script | None = None

    def run(self, script: Script) -> None:
        """Drop whatever was going on, and start this."""
        self.aiming, self.coaching, self._script = None, None, script

    def aim(self, aiming: Aiming) -> Generator[bool, None, Flick | None]:
        """Let the player line up a shot. Gives None if they hand it to a partner."""
        yield from aiming.take_up()
        self.aiming = aiming
        while not aiming.done:
            yield aiming.tick()
        self.aiming, self.coaching, self.helping = None, None, False
        self.display.redraw()
        return aiming.flick

    def with_human_error(self, flick: Flick, luck: Random) -> Flick:
        """The shot with as much of a hand's error as the player has asked for."""
        if self.venue.settings.human_error not in LEVELS:
            return flick
        seat, shot = flick.pick.seat, flick.shot
        limits = self.stage.referee.limits(self.stage.state, seat, start_point(seat, shot.along, shot.depth))
        return replace(flick, shot=by_hand(shot, LEVELS[self.venue.settings.human_error], limits, luck))

    def note_form(self, seat: str, name: str, entry: Entry) -> None:
        """Count a stroke, played from the stage's state, towards that person's form."""
        true = was_true(self.stage.state, entry)
        if entry.stroke and true is not None:
            self.venue.preferences.note_stroke(seat, name, entry.stroke.hand, true)

    def tools(self) -> list[Tool]:
        """The toolbar."""
        return []

    def hidden_tools(self) -> list[Tool]:
        """What has a key, or a button that the screen draws itself."""
        return []

    def side(self) -> Sequence[Item]:
        """What the card beside the board holds. Its tools answer their keys."""
        return self.coaching.items() if self.coaching else ()

    def side_top(self) -> float:
        return hud.MARGIN

    def view_tool(self) -> Tool:
        return Tool("v", "View", lambda: self.display.tell(self.stage.camera.look_down()))

    def help_tool(self) -> Tool:
        return Tool("h", "Help", lambda: setattr(self, "helping", not self.helping), self.helping)

    def footnote(self) -> str:
        return ""

    def banner_room(self, canvas: Canvas) -> float:
        return canvas.width - 2 * (side_card.WIDTH + 3 * hud.MARGIN + 12)

    def stopped(self, error: CrokinoleError) -> None:
        """The script has failed."""
        self.stage.say("Something went wrong", str(error))

    def enter(self) -> None:
        self.stage.set_out()
        if self.aiming:
            self.aiming.cancel()

    def cover(self) -> None:
        self.venue.sounds.hush()

    def leave(self) -> None:
        self._script = None
        self.venue.sounds.hush()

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
        canvas, card = self.display.canvas, hud.MARGIN + side_card.WIDTH + 4 if self.side() else 0
        size = round(canvas.width * canvas.scale), round(canvas.height * canvas.scale)
        if not self.stage.trail[1]:  # the view holds still while a stroke plays out
            self.stage.camera.make_room(card * canvas.scale, size)
        moved, script = self.stage.tick(seconds), self._script
        try:
            return (script is not None and next(script, False)) or moved
        except CrokinoleError as error:
            self.aiming = None
            self.stopped(error)
            return True

    def draw(self, canvas: Canvas) -> None:
        hud.draw_labels(canvas, self.stage)
        hud.draw_sums(canvas, self.stage)
        hud.draw_toolbar(canvas, self.tools())
        hud.draw_banner(canvas, self.stage, self.footnote(), self.banner_room(canvas))
        if self.aiming:
            self.aiming.draw(canvas)
        if (side := self.side()) and not self.helping:
            side_card.draw_side_card(canvas, self.side_top(), side)
        if self.helping:
            timed = not self.aiming or self.aiming.hand != "exact"
            rows = controls_card(
                self.venue.settings, bool(self.display.controls.pads), self.stage.camera.seated, timed
            )
            hud.draw_controls(canvas, self.side_top(), rows)


class ScoredScreen(TableScreen):
    """A screen of a game, live or recorded, with a card for each side."""

    def __init__(self, stage: Stage, record: Record) -> None:
        super().__init__(stage)
        self.active: int | None = None  # the side whose card is lit
        self._title = record.preset.title
        self._names = {
            seat: player_name(record, seat) if it.level == HUMAN else it.level.capitalize()
            for seat, it in record.players.items()
        }

    def footnote(self) -> str:
        """What the rules have to say, or at the end, when they would speak of a round to come, the title."""
        state, referee = self.stage.state, self.stage.referee
        return (
            self._title if isinstance(referee.next_step(state), Over) else "\n".join(referee.describe(state))
        )

    def side_top(self) -> float:
        return hud.under_the_cards(self.stage.state.sides)

    def banner_room(self, canvas: Canvas) -> float:
        return canvas.width - 2 * (hud.CARD[0] + 2 * hud.MARGIN)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        hud.draw_sides(canvas, self.stage, self._names, self.active)

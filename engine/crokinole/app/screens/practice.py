"""This module holds the practice table, where a position is set up, studied and played on from."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from crokinole.app.aiming.keys import SPIN_STEP
from crokinole.app.background.thinking import Thinking
from crokinole.app.input.events import InputEvent
from crokinole.app.screens.routes import Routes
from crokinole.app.screens.single_shot import next_in_cycle
from crokinole.app.screens.study.edits import Edits, at_speed, with_shot
from crokinole.app.screens.study.keeping import Keeping
from crokinole.app.screens.study.round_page import RoundPage, level_page
from crokinole.app.screens.study.sitting import USUAL_LEVEL
from crokinole.app.screens.study.standing_card import StandingCard
from crokinole.app.screens.study.table import StudyTable
from crokinole.app.table import hud
from crokinole.app.table.context import AppContext
from crokinole.app.table.hud import Tool
from crokinole.app.table.regions import GAP, MARGIN, regions_in
from crokinole.app.table.side_card import Item, SideCard, Words
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.speeds import SPEEDS, speed_name
from crokinole.exercises.setup import Setup
from crokinole.messages import join_text, msg
from crokinole.play.wording import level_name

_SPEED_LABELS: Final = {"dry": msg("Board: dry"), "waxed": msg("Board: waxed"), "fast": msg("Board: fast")}
_WELCOME: Final = msg(
    "Shoot freely, or study: place discs, and the coach gives the best shots and their chances."
)
_FOOT: Final = 90  # points at the window's bottom that the cards leave free, even during a stroke
_CLEARANCE: Final = 16  # enough for the tab on a list of discs
_WIDEST_BUTTONS: Final = 190


class PracticeScreen(StudyTable):
    """A `PracticeScreen` gives a `StudyTable` its buttons and its cards."""

    def __init__(
        self,
        context: AppContext,
        setup: Setup | None,
        registry: PluginRegistry,
        thinking: Thinking,
        routes: Routes,
    ) -> None:
        """Show `setup`, or with none the position that was left on the table. Any shot in it is lined up."""
        edits = Edits(registry)
        self._routes, self._keeping = routes, Keeping(context.display, registry, routes, edits, setup)
        super().__init__(context, self._keeping.opened, registry, thinking, edits)
        self._standing, self._buttons = StandingCard(), SideCard()
        self._tops = 0.0, 0.0  # the heights at which the side card and the buttons begin
        self.is_coached = setup is not None  # whoever brings a position has come to study it
        self._has_entered = False
        self.show_stop(edits.shot_of(self.setup) if setup else None)

    def leave(self) -> None:
        """Stop the coach, and store the position for next time."""
        super().leave()
        self.thinking.stop()
        self._keeping.leave(self.setup)

    def enter(self) -> None:
        """Show the table again, with the hand that the player now has."""
        super().enter()
        self.sitting.seat_person(self.player)
        self._keeping.is_covered = False
        if not self._has_entered:
            self._has_entered = True
            self._recall_displaced()

    def _recall_displaced(self) -> None:
        """Put the position that was on the table one step back. A table that was closed has stored it."""
        for screen in self.display.screens[:-1]:
            if isinstance(screen, PracticeScreen):
                screen._keeping.make_way(screen.setup)
        self.displaced = self._keeping.displaced()
        if self.displaced:
            self.history.put_first(self.displaced)
            self.display.show_notice(msg("Step back brings back the position that was on the table."))

    def handle(self, event: InputEvent) -> None:
        """Give an event to the placing, to a question or to the shot. After a shot, Space retries."""
        if (self.placing and self.placing.handle(event)) or (self.question and self.question.handle(event)):
            return
        if event.pressed("space") and self.history.current.is_result:
            self.retry()
        else:
            super().handle(event)

    def tools(self) -> list[Tool]:
        """Return the toolbar's buttons: for going back to shooting, for after a shot, or for before one."""
        if self.placing:
            return [Tool("tab", msg("Shoot"), self.show_stop, True), self.menu_tool()]
        if self.history.current.is_result:
            return [self._retry_tool(), Tool("n", msg("Shoot on"), self.shoot_on), self.menu_tool()]
        return [self._coach_tool(), self._place_tool(), self.menu_tool()]

    def hidden_tools(self) -> list[Tool]:
        """Return the actions that the menu lists, which with the toolbar's are all that the table has."""
        is_result, level = self.history.current.is_result, self.sitting.level
        opponent = msg("Computer: {level}", level=level_name(level)) if level else msg("Computer's level")
        tools = [
            *([] if is_result else [self._retry_tool()]),
            *([self._place_tool()] if is_result else []),
            *self.hand_and_aids_tools(),
            Tool("m", msg("Slow motion: on") if self.is_slow else msg("Slow motion: off"), self._switch_slow),
            Tool("b", _SPEED_LABELS[speed_name(self.preset.physics)], self._next_speed),
            Tool("", opponent, partial(self._ask_level, then_plays=False)),
            self.view_tool(),
            self.help_tool(),
            *self._keeping_tools(),
            self._round_tool(),
            *self._action_tools(),
        ]
        if self.is_coached and self.aiming:
            tools.append(Tool("n", msg("Line up the next of the best shots"), self.coach.pick_next))
        return tools

    def keyed_tools(self) -> list[Tool]:
        """Return every action that has a key, with the rows of the coach's table."""
        return [*super().keyed_tools(), *self.coach.tools()]

    def side_items(self) -> Sequence[Item]:
        """Return the pieces to place, the answers to a question, or the coach's words."""
        if self.placing:
            return self.placing.tools()
        if self.question:
            return [Words(msg("Choose one"), style.GOLD, bold=True), *self.question.tools()]
        if self.is_coached or self.history.previous or self.history.following:
            return self.coach.items()
        return [Words(_WELCOME, size=style.SMALL)]

    def footnote(self) -> str:
        """Return the rules, how they say that the game stands, and the settings of the shots."""
        stage, slow = self.stage, msg("Slow motion") if self.is_slow else ""
        labels = [tool.label for tool in self.hand_and_aids_tools()]
        settings = join_text(" · ", [*labels, _SPEED_LABELS[speed_name(self.preset.physics)], slow])
        status = [] if stage.is_over else stage.referee.describe(stage.state)
        game = self.edits.rules_names.title(self.preset)
        return join_text("\n", [join_text(" · ", [game, *status]), settings])

    def draw_cards_and_advice(self, canvas: Canvas) -> float:
        """Draw the standing at the top right, and the coach's table at the top left.

        In a narrow window that table lies above the board. Return the y below which the top is free.
        """
        self.turn_coach()  # an event may have changed the table since the last frame
        regions = regions_in(canvas.width, canvas.height)
        active = self.stage.state.seats[self.aiming.stance.pick.seat] if self.aiming else None
        standing = self._standing.draw(canvas, self.stage, active, self._round_tool())
        left_top, right_top = float(MARGIN), standing.bottom + GAP
        if regions.column:
            right_top = hud.draw_status(canvas, self.footnote(), right_top)
        if (subject := self.coach.subject) and not self.question:
            room = regions.column or regions.band._replace(width=standing.x - GAP - MARGIN)
            left_top = self.coach.draw_table(canvas, room, self.side_name(subject.seat)).bottom + GAP
        self._tops = left_top, right_top
        return standing.bottom + GAP

    def draw_over_banner(self, canvas: Canvas, floor: float) -> None:
        """Draw the side card at the left and the buttons at the right, in the room that the others leave."""
        regions, items = regions_in(canvas.width, canvas.height), list(self.side_items())
        if not (regions.column or self.placing):
            items.append(Words(self.footnote(), style.FAINT, 12))
        if items:
            self.side_card.draw(canvas, _room_from(canvas, MARGIN, self._tops[0], regions.strip.width), items)
        width = min(regions.strip.width, _WIDEST_BUTTONS)
        room = _room_from(canvas, canvas.width - MARGIN - width, self._tops[1], width)
        self._buttons.draw(canvas, room, self._buttons_on_show())

    def _buttons_on_show(self) -> list[Tool]:
        """Return the buttons that stand beside the board."""
        return [*self._action_tools(), *self._keeping_tools()]

    def _action_tools(self) -> list[Tool]:
        """Return the actions that step, play on, watch and send, as far as each can now be done.

        The steps come first, so that they stay under the pointer from one position to the next.
        """
        stop = self.history.current
        tools = [
            Tool("u", msg("Step back"), partial(self.step, -1)),
            Tool("y", msg("Step forward"), partial(self.step, 1)),
        ]
        if self.placing:
            return tools
        is_own_turn = self.aiming and self.aiming.stance.pick.seat == stop.seat
        # A loose position is no whole game, but one of an ordinary round can be made into one.
        is_a_game = stop.setup.whole or (not stop.entry and self.edits.has_rounds(stop.setup))
        if is_a_game and not (self.is_running or self.stage.is_over or (stop.played_on and is_own_turn)):
            tools.append(Tool("p", msg("Play on"), self._ask_to_play_on))
        if self.aiming and (self.is_coached or self.aiming.advised_power):
            tools.append(Tool("enter", msg("Watch"), self.aiming.play_lined_up, self.aiming.has_lined_up))
        if self.aiming and self.is_coached:
            tools.append(Tool("f", msg("Hold shots"), self._switch_holding, self.holds))
        if self.aiming and self.aiming.holds:
            spin = self.aiming.stance.nudge
            tools.append(Tool("q", msg("Spin left"), partial(spin, spin=SPIN_STEP)))
            tools.append(Tool("e", msg("Spin right"), partial(spin, spin=-SPIN_STEP)))
        if stop.is_result:
            tools.append(self._coach_tool())
        if self.history.last_shot():
            tools.append(
                Tool("l", msg("Send this shot") if stop.is_result else msg("Send the last shot"), self._send)
            )
        return tools

    def _keeping_tools(self) -> list[Tool]:
        """Return the actions that save, share and copy the position, and that list the saved ones."""
        return self._keeping.tools(self._to_keep)

    def _to_keep(self) -> Setup:
        """Return the position that is studied, with any shot that was just played or is held from there."""
        stop, flick = self.history.current, None
        if stop.is_result:
            flick = stop.flick
        elif self.aiming and self.aiming.advised_power:
            flick = self.aiming.lined_up
        return with_shot(self.setup, flick) if flick else self.setup

    def _send(self) -> None:
        """Open the page that sends the last shot."""
        if (shot := self.history.last_shot()) and (entry := shot[1].entry):
            self.display.push(self._routes.send_shot(self.preset, shot[0].state, entry))

    def _retry_tool(self) -> Tool:
        """Return the button that goes back to before the player's last shot."""
        return Tool("r", msg("Retry"), self.retry)

    def _place_tool(self) -> Tool:
        """Return the button that switches to placing discs. Where Tab chooses a disc, it has another key."""
        key = "backspace" if self.aiming and len(self.aiming.choices.distinct) > 1 else "tab"
        return Tool(key, msg("Place discs"), self.start_placing)

    def _round_tool(self) -> Tool:
        """Return the button that opens the page with the rules, the 20s, the discs left and the score."""
        return Tool("g", msg("Set up the round"), self._open_round)

    def _open_round(self) -> None:
        """Open the page that changes how the round stands. All that is changed there makes one step."""
        if not (self.placing or (self.aiming and self.stage.state == self.setup.position)):
            self.go_to_next_shot()  # the board must show the position that the page's numbers are of
            self.show_stop()
        change = partial(self.edit, gesture=object())
        self.display.push(RoundPage(self.display, self.registry, self.edits, self.setup, change))

    def _coach_tool(self) -> Tool:
        """Return the button that brings the coach to the table, or sends the coach away."""
        return Tool("c", msg("Hide coach") if self.is_coached else msg("Coach"), self._switch_coach)

    def _switch_coach(self) -> None:
        """Switch the coach on, who then lines up the best shot unless another is lined up, or off."""
        self.is_coached, self.holds = not self.is_coached, False
        self.coach.lines_up_best = bool(self.is_coached and self.aiming and not self.aiming.has_lined_up)

    def _switch_holding(self) -> None:
        """Switch between strokes that shoot, and strokes that only line their shot up."""
        self.holds = not self.holds
        self.interrupt()

    def _ask_to_play_on(self) -> None:
        """Play on against the computer, after asking for its level unless the game is already under way."""
        if self.history.current.played_on:
            self.play_on()
        else:
            self.to_play_on()  # says at once if the game cannot go on from here
            self._ask_level(then_plays=True)

    def _ask_level(self, then_plays: bool) -> None:
        """Open the page on which the computer's level is chosen."""

        def choose(level: str) -> None:
            self.sitting.level = level
            if then_plays:
                self.play_on()

        self.display.push(level_page(self.display, self.sitting.level or USUAL_LEVEL, choose))

    def _switch_slow(self) -> None:
        """Switch slow motion on or off."""
        self.is_slow = not self.is_slow

    def _next_speed(self) -> None:
        """Switch the board to its next speed: dry, waxed or fast."""
        friction = SPEEDS[next_in_cycle(speed_name(self.preset.physics), list(SPEEDS))]
        self.edit(at_speed(self.setup, friction))


def _room_from(canvas: Canvas, x: float, y: float, width: float) -> Rect:
    """Return the room from that corner down to the first panel in the lower half of the window."""
    room = Rect(x, y, width, canvas.height - _FOOT - y)
    below = [panel.y for panel in canvas.panels if panel.y > canvas.height / 2 and panel.overlaps(room)]
    return room._replace(height=min([room.bottom, *below]) - _CLEARANCE - y)

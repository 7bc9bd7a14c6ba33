"""This module holds the practice table, where a player sets discs down anywhere, shoots and tries again."""

import dataclasses
import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from crokinole.app.background.thinking import Thinking
from crokinole.app.input.events import InputEvent
from crokinole.app.scene import Ring
from crokinole.app.screens.coaching import Coaching
from crokinole.app.screens.routes import Routes
from crokinole.app.screens.single_shot import SingleShotScreen, next_in_cycle
from crokinole.app.table.context import AppContext
from crokinole.app.table.hud import Tool
from crokinole.app.table.playback import SLOW
from crokinole.app.table.side_card import Item
from crokinole.app.table.stage import Script
from crokinole.board import Point
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.speeds import SPEEDS, speed_name
from crokinole.discs import Disc
from crokinole.errors import BadInput, CrokinoleError
from crokinole.exercises.setup import Attempt, Setup, read_setup, setup_from
from crokinole.files.folders import home
from crokinole.messages import join_text, msg
from crokinole.physics.spots import free_spot
from crokinole.play.game import Game
from crokinole.play.record import Player, Record, now
from crokinole.rules.checks import MAX_DISCS
from crokinole.rules.judging import lay_flat
from crokinole.shots import Shot, polar_point, seat_bearing
from crokinole.state import State
from crokinole.storage.practice import export_position, keep_position, load_position

_SPEED_LABELS = {"dry": msg("Board: dry"), "waxed": msg("Board: waxed"), "fast": msg("Board: fast")}
# The degrees from the viewer's bearing in which each key moves the cursor.
_ARROWS = {"arrow_up": 180, "arrow_down": 0, "arrow_left": -90, "arrow_right": 90}


def _last_position(context: AppContext, registry: PluginRegistry) -> Setup:
    """Return the setup that was left on the practice table, or an empty board if there is none to use."""
    try:
        if kept := load_position(registry):
            return kept
    except CrokinoleError as error:
        context.display.show_notice(
            join_text(" ", [msg("The last position cannot be set out again."), str(error)])
        )
    return setup_from({"game": next(iter(registry.games), "")}, registry)


class PracticeScreen(SingleShotScreen):
    """A `PracticeScreen` switches between placing the discs of its `position` and shooting at them."""

    def __init__(
        self,
        context: AppContext,
        setup: Setup | None,
        registry: PluginRegistry,
        thinking: Thinking,
        routes: Routes,
    ) -> None:
        self._registry, self._thinking, self._routes = registry, thinking, routes
        self._setup = setup or _last_position(context, registry)
        self._saved_setup = None if setup else self._setup  # the setup that is on disk already
        self._slow = False
        self._shooter = next(iter(self._setup.attempts), Attempt("south", 0, Shot(speed=1)))
        self.position = self._setup.state_before(self._shooter)
        super().__init__(context, self._setup.preset, self.position, registry)
        self.placing, self._side = False, self.position.sides - 1
        self._cursor: Point = (0.0, self.stage.board.outer_line / 2)
        self._dragged: int | None = None
        self.run(self._aim_and_shoot())

    def _aim_and_shoot(self) -> Script:
        """Show the position, let the player take one shot at it, and then show the keys to retry or go on."""
        self.placing = False
        self.stage.show(self.position)
        must = self.stage.referee.prompt(self.position, self.due_step())
        keys = self.display.keys
        self.stage.say(msg("Practice"), must)
        flick = yield from self.aim_shot()
        yield from self.shoot(flick, SLOW if self._slow else 1.0)
        self.stage.say(
            self.stage.banner.heading,
            msg(
                "{retry} tries again. {go_on} shoots on from here.",
                retry=keys.name_for("r"),
                go_on=keys.name_for("n"),
            ),
            self.stage.banner.colour,
        )
        self.display.guard_input()

    def _retry(self) -> None:
        """Put the discs back as they were before the shot, and let the player shoot again."""
        self.run(self._aim_and_shoot())

    def _set_position(self, state: State) -> None:
        """Make the discs on the state's board the practice position, with a fresh disc to shoot."""
        lying = state.discs_at("board")[: MAX_DISCS - 1]
        discs = tuple(replace(disc, id=number, owner=None) for number, disc in enumerate(lying))
        self._setup = dataclasses.replace(self._setup, state=replace(self._setup.state, discs=discs))
        self.position = self._setup.state_before(self._shooter)

    def _shoot_on(self) -> None:
        """Make the discs as they now lie the practice position, and let the player shoot at them."""
        self._set_position(self.stage.state)
        self._retry()

    def _start_placing(self) -> None:
        """Switch from shooting to placing discs."""
        self.placing = True
        self.run(self.stage.pause(0))
        advice = msg(
            "Click to set one down; drag to move it, or off the board. Or use the arrows and {key}.",
            key=self.display.keys.name_for("space"),
        )
        self.stage.say(msg("Place discs"), advice)
        self._show_position()

    def _show_position(self) -> None:
        """Show the practice position, with the cursor."""
        self.stage.show(self.position)
        self._show_cursor()

    def _show_cursor(self) -> None:
        """Draw the ring that shows where a disc would be set down."""
        self.stage.mark([Ring(self._cursor, self.stage.board.disc_radius + 2, 2, "#1c1410", 0.7)])

    def _move_cursor(self, point: Point) -> None:
        """Move the cursor to the nearest spot to `point` that is clear of the hole and of the outer line."""
        r, board = math.hypot(*point), self.stage.board
        if not r:
            self._cursor = (0, board.heaviest_hanger)
            return
        farthest = board.outer_line - board.disc_radius - board.line_width
        scale = min(max(r, board.heaviest_hanger), farthest) / r
        self._cursor = (point[0] * scale, point[1] * scale)

    def _under_cursor(self) -> Disc | None:
        """Return the disc on the board that is under the cursor, if there is one."""
        for disc in self.position.discs_at("board"):
            if math.dist((disc.x, disc.y), self._cursor) < self.stage.board.disc_radius + 2:
                return disc
        return None

    def _put_at_cursor(self, disc: Disc) -> None:
        """Put a new or moved disc on the free spot nearest the cursor, or say that there is no room."""
        others = [other for other in self.position.discs_at("board") if other.id != disc.id]
        spot = free_spot(self._cursor, others, self.stage.board)
        if math.hypot(*spot) > self.stage.board.outer_line or len(others) >= MAX_DISCS - 1:
            self.display.show_notice(msg("There is no room for another disc there."))
            return
        lifted = [disc] if disc.place == "board" else []
        self._set_position(lay_flat(self.position.with_discs([disc.set_down(*spot)]), lifted))
        self._show_position()

    def _add(self, side: int) -> None:
        """Set a new disc of that side down at the cursor."""
        self._put_at_cursor(replace(self.position.discs[-1], side=side))

    def _remove(self) -> None:
        """Take away the disc under the cursor, or else the last one that was added."""
        if disc := self._under_cursor() or next(reversed(self.position.discs_at("board")), None):
            self._remove_disc(disc)

    def _remove_disc(self, disc: Disc) -> None:
        """Take that disc off the board, and lay flat any disc that rested on it."""
        self._set_position(lay_flat(self.position.with_discs([disc.moved_to("gutter")]), [disc]))
        self._show_position()

    def _clear(self) -> None:
        """Take every disc off the board."""
        self._set_position(replace(self.position, discs=()))
        self._show_position()

    def _ask_coach(self) -> None:
        """Ask the coach for the best shot at the position, if the player is aiming."""
        if self.aiming:
            players = dict.fromkeys(self.position.seats, Player()) | {self.position.turn: self.player}
            game = Game(
                Record(
                    id="", started=now(), preset=self.preset, seed=0, players=players, start=self.position
                ),
                self._registry,
            )
            game.step = self.due_step()
            self.coaching = Coaching(self.display, self.aiming, game, self._thinking, in_a_round=False)

    def _save(self) -> None:
        """Save the position as a new setup file, and say so."""
        export_position(self._setup, self._registry)
        self.display.show_notice(msg("Saved. Load brings it back."))

    def _load(self) -> None:
        """Let the player pick a setup file, and open the practice table with it."""

        def chosen(path: Path) -> None:
            self.display.go(self._routes.practice(read_setup(path, self._registry)))

        folder = home() / "setups"
        self.display.push(
            self._routes.pick_file(
                msg("Load a setup"), folder if folder.is_dir() else Path.home(), (".toml",), chosen
            )
        )

    def _next_speed(self) -> None:
        """Switch the board to its next speed (dry, waxed or fast), and show the position afresh."""
        friction = SPEEDS[next_in_cycle(speed_name(self.preset.physics), list(SPEEDS))]
        self.preset = replace(self.preset, physics=replace(self.preset.physics, friction=friction))
        self._setup = dataclasses.replace(self._setup, preset=self.preset)
        if self.placing:
            self._start_placing()
        else:
            self._retry()

    def leave(self) -> None:
        """Stop the coach, and store the position for next time if it has changed."""
        super().leave()
        self._thinking.stop()
        if self._setup is not self._saved_setup:
            try:
                keep_position(self._setup, self._registry)
            except BadInput as error:
                self.display.show_notice(join_text(" ", [msg("The position was not kept."), str(error)]))

    def side_items(self) -> Sequence[Item]:
        """Return the actions that edit the position while discs are placed, and otherwise any hint."""
        if not self.placing:
            return super().side_items()
        sides = self.stage.look.sides[: self.position.sides]
        adding = [
            Tool(str(side + 1), livery.name, partial(self._pick_side, side), side == self._side)
            for side, livery in enumerate(sides)
        ]
        return [
            *adding,
            Tool("x", msg("Take one away"), self._remove),
            Tool("z", msg("Clear the board"), self._clear),
            Tool("k", msg("Save"), self._save),
            Tool("o", msg("Load"), self._load),
        ]

    def tools(self) -> list[Tool]:
        """Return the toolbar's buttons: for going back to shooting, for aiming, or for after a shot."""
        if self.placing:
            return [Tool("tab", msg("Shoot"), self._retry, True), self.menu_tool()]
        if self.aiming:
            return [Tool("c", msg("Coach"), self._ask_coach), self._place_tool(), self.menu_tool()]
        return [
            Tool("r", msg("Retry"), self._retry),
            Tool("n", msg("Shoot on"), self._shoot_on),
            self.menu_tool(),
        ]

    def hidden_tools(self) -> list[Tool]:
        """Return the settings of the practice, and whichever of its actions the toolbar has no room for."""
        return [
            Tool("r", msg("Retry"), self._retry) if self.aiming or self.placing else self._place_tool(),
            *self.hand_and_aids_tools(),
            Tool("m", msg("Slow motion: on") if self._slow else msg("Slow motion: off"), self._switch_slow),
            Tool("b", _SPEED_LABELS[speed_name(self.preset.physics)], self._next_speed),
            self.view_tool(),
            self.help_tool(),
        ]

    def footnote(self) -> str:
        """Return the settings that the shots are played with."""
        speed, slow = _SPEED_LABELS[speed_name(self.preset.physics)], msg("Slow motion") if self._slow else ""
        return join_text(" · ", [*(tool.label for tool in self.hand_and_aids_tools()), speed, slow])

    def _place_tool(self) -> Tool:
        """Return the button that switches from shooting to placing discs."""
        return Tool("tab", msg("Place discs"), self._start_placing)

    def _switch_slow(self) -> None:
        """Switch slow motion on or off."""
        self._slow = not self._slow

    def _pick_side(self, side: int) -> None:
        """Choose the side whose discs are set down from now on."""
        self._side = side

    def handle(self, event: InputEvent) -> None:
        """Treat an event as part of placing discs, or of shooting. After a shot, Space tries it again."""
        if self.placing:
            self._handle_placing(event)
        elif event.pressed("space") and not self.aiming and self.stage.state is not self.position:
            self._retry()
        else:
            super().handle(event)

    def _handle_placing(self, event: InputEvent) -> None:
        """Move the cursor, or add, drag or remove a disc, if the event asks for that."""
        under_pointer = self.context.table.to_board(*event.at, self.stage.disc_centre_height)
        if event.pressed_or_repeated(*_ARROWS):
            step = polar_point(
                1 if event.shift else 10, seat_bearing(self.stage.camera.seat) + _ARROWS[event.key]
            )
            self._move_cursor((self._cursor[0] + step[0], self._cursor[1] + step[1]))
            self._show_cursor()
        elif event.pressed("space") and self._under_cursor():
            self._remove()
        elif event.pressed("space"):
            self._add(self._side)
        elif event.key == "mouse1" and under_pointer:
            self._click(event, under_pointer)
        elif event.kind == "move" and under_pointer and not self.stage.camera.dragged:
            self._follow_pointer(under_pointer)
        else:
            super().handle(event)

    def _follow_pointer(self, point: Point) -> None:
        """Move the cursor to the pointer, with any disc that is being dragged, while that is on the board."""
        if math.hypot(*point) >= self.stage.board.surface_radius:
            return
        self._move_cursor(point)
        if self._dragged is None:
            self._show_cursor()
        else:
            self._put_at_cursor(self.position.discs[self._dragged])

    def _click(self, event: InputEvent, point: Point) -> None:
        """Add or grab a disc when the button goes down at `point`, or remove one dropped off the board."""
        held, self._dragged = self._dragged, None
        if math.hypot(*point) >= self.stage.board.surface_radius:
            if held is not None:
                self._remove_disc(self.position.discs[held])
        elif event.kind == "down":
            self._move_cursor(point)
            if not self._under_cursor():
                self._add(self._side)
            disc = self._under_cursor()
            self._dragged = disc.id if disc else None

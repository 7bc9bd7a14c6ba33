"""The practice table: set discs down anywhere, shoot, and try again."""

import dataclasses
import math
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from crokinole.app.background.thinking import Thinking
from crokinole.app.input.events import InputEvent
from crokinole.app.scene import Ring
from crokinole.app.screens.coaching import Coaching
from crokinole.app.screens.routes import Routes
from crokinole.app.screens.single_shot import SingleShotScreen, following
from crokinole.app.table import hud
from crokinole.app.table.context import AppContext
from crokinole.app.table.hud import Tool
from crokinole.app.table.playback import SLOW
from crokinole.app.table.side_card import Item
from crokinole.app.table.stage import Script
from crokinole.app.ui.canvas import Canvas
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
from crokinole.shots import Shot, bearing, polar
from crokinole.state import State
from crokinole.storage.practice import keep_position, kept_position, save_position

_ARROWS = {"arrow_up": 180, "arrow_down": 0, "arrow_left": -90, "arrow_right": 90}


def _last_position(context: AppContext, registry: PluginRegistry) -> Setup:
    try:
        if kept := kept_position(registry):
            return kept
    except CrokinoleError as error:
        context.display.tell(f"The last position cannot be set out again. {error}")
    return setup_from({"game": next(iter(registry.games), "")}, registry)


class PracticeScreen(SingleShotScreen):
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
        self._kept = None if setup else self._setup  # what need not be written again
        self._slow = False
        self._shooter = next(iter(self._setup.attempts), Attempt("south", 0, Shot(speed=1)))
        self.position = self._setup.before(self._shooter)
        super().__init__(context, self._setup.preset, self.position, registry)
        self.placing, self._side = False, self.position.sides - 1
        self._cursor: Point = (0.0, self.stage.board.outer_line / 2)
        self._dragged: int | None = None
        self.run(self._shoot())

    def _shoot(self) -> Script:
        self.placing = False
        self.stage.show(self.position)
        must = self.stage.referee.prompt(self.position, self.due())
        keys = self.display.keys
        how_to_place = msg("Press {key} to place discs.", key=keys.cap("tab"))
        self.stage.say(msg("Practice"), join_text(" ", [must, how_to_place]))
        flick = yield from self.aim_shot()
        yield from self.shoot(flick, SLOW if self._slow else 1.0)
        self.stage.say(
            self.stage.banner.heading,
            msg(
                "{retry} tries again. {go_on} shoots on from here.", retry=keys.cap("r"), go_on=keys.cap("n")
            ),
            self.stage.banner.colour,
        )
        self.display.guard_input()

    def _retry(self) -> None:
        self.run(self._shoot())

    def _set(self, state: State) -> None:
        """Make the discs on that board the position, with a fresh one to shoot."""
        lying = state.discs_at("board")[: MAX_DISCS - 1]
        discs = tuple(replace(disc, id=at, owner=None) for at, disc in enumerate(lying))
        self._setup = dataclasses.replace(self._setup, state=replace(self._setup.state, discs=discs))
        self.position = self._setup.before(self._shooter)

    def _shoot_on(self) -> None:
        self._set(self.stage.state)
        self._retry()

    def _place(self) -> None:
        self.placing = True
        self.run(self.stage.pause(0))
        self.stage.say(
            "Place discs",
            "Click to set one down; drag to move it, or off the board. Or use the arrows and Space.",
        )
        self._show_position()

    def _show_position(self) -> None:
        self.stage.show(self.position)
        self._show_cursor()

    def _show_cursor(self) -> None:
        self.stage.mark([Ring(self._cursor, self.stage.board.disc_radius + 2, 2, "#1c1410", 0.7)])

    def _point(self, at: Point) -> None:
        r, board = math.hypot(*at), self.stage.board
        farthest = board.outer_line - board.disc_radius - board.line_width  # still clear of the outer line
        scale = min(max(r, board.heaviest_hanger), farthest) / r if r else 0
        self._cursor = (at[0] * scale, at[1] * scale) if r else (0, board.heaviest_hanger)

    def _under_cursor(self) -> Disc | None:
        lying = self.position.discs_at("board")
        return next(
            (it for it in lying if math.dist((it.x, it.y), self._cursor) < self.stage.board.disc_radius + 2),
            None,
        )

    def _put(self, disc: Disc) -> None:
        """Set a disc, new or old, down at the cursor or as near as there is room."""
        others = [it for it in self.position.discs_at("board") if it.id != disc.id]
        spot = free_spot(self._cursor, others, self.stage.board)
        if math.hypot(*spot) > self.stage.board.outer_line or len(others) >= MAX_DISCS - 1:
            self.display.tell("There is no room for another disc there.")
            return
        self._set(
            lay_flat(self.position.with_discs([disc.set_down(*spot)]), [disc] * (disc.place == "board"))
        )
        self._show_position()

    def _add(self, side: int) -> None:
        self._put(replace(self.position.discs[-1], side=side))

    def _remove(self) -> None:
        if disc := self._under_cursor() or next(reversed(self.position.discs_at("board")), None):
            self._set(lay_flat(self.position.with_discs([disc.moved_to("gutter")]), [disc]))
            self._show_position()

    def _clear(self) -> None:
        self._set(replace(self.position, discs=()))
        self._show_position()

    def _hint(self) -> None:
        if self.aiming:
            players = dict.fromkeys(self.position.seats, Player()) | {self.position.turn: self.player}
            game = Game(
                Record(
                    id="", started=now(), preset=self.preset, seed=0, players=players, start=self.position
                ),
                self._registry,
            )
            game.step = self.due()
            self.coaching = Coaching(self.display, self.aiming, game, self._thinking, in_a_round=False)

    def _save(self) -> None:
        save_position(self._setup, self._registry)
        self.display.tell("Saved. Load brings it back.")

    def _load(self) -> None:
        def chosen(path: Path) -> None:
            self.display.go(self._routes.practice(read_setup(path, self._registry)))

        folder = home() / "setups"
        self.display.push(
            self._routes.pick_file(
                "Load a setup", folder if folder.is_dir() else Path.home(), (".toml",), chosen
            )
        )

    def _next_speed(self) -> None:
        friction = SPEEDS[following(speed_name(self.preset.physics), list(SPEEDS))]
        self.preset = replace(self.preset, physics=replace(self.preset.physics, friction=friction))
        self._setup = dataclasses.replace(self._setup, preset=self.preset)
        self._place() if self.placing else self._retry()

    def leave(self) -> None:
        super().leave()
        self._thinking.stop()
        if self._setup is not self._kept:
            try:
                keep_position(self._setup, self._registry)
            except BadInput as error:
                self.display.tell(f"The position was not kept. {error}")

    def side_items(self) -> list[Item]:
        speed = speed_name(self.preset.physics)
        return [
            *self.choices(),
            Tool("m", "Slow motion", lambda: setattr(self, "_slow", not self._slow), self._slow),
            Tool("b", f"Board: {speed}", self._next_speed),
            *super().side_items(),
        ]

    def tools(self) -> list[Tool]:
        close = [self.view_tool(), Tool("escape", "Close", self.display.pop)]
        if self.placing:
            files = [Tool("k", "Save", self._save), Tool("o", "Load", self._load)]
            return [Tool("tab", "Shoot", self._retry, True), *files, *close]
        turn = Tool("c", "Coach", self._hint) if self.aiming else Tool("n", "Shoot on", self._shoot_on)
        place = Tool("tab", "Place, save, load", self._place)
        return [Tool("r", "Retry", self._retry), turn, place, self.help_tool(), *close]

    def hidden_tools(self) -> list[Tool]:
        if not self.placing:
            return []
        sides = self.stage.look.sides[: self.position.sides]
        adding = [
            Tool(str(side + 1), it.name, partial(self._pick, side), side == self._side)
            for side, it in enumerate(sides)
        ]
        return [*adding, Tool("x", "Take one away", self._remove), Tool("z", "Clear the board", self._clear)]

    def _pick(self, side: int) -> None:
        self._side = side

    def handle(self, event: InputEvent) -> None:
        under = self.context.table.to_board(*event.at, self.stage.flat)
        if not self.placing:
            if event.pressed("space") and not self.aiming and self.stage.state is not self.position:
                self._retry()
            else:
                super().handle(event)
        elif event.struck(*_ARROWS):
            step = polar(1 if event.shift else 10, bearing(self.stage.camera.seat) + _ARROWS[event.key])
            self._point((self._cursor[0] + step[0], self._cursor[1] + step[1]))
            self._show_cursor()
        elif event.pressed("space"):
            self._remove() if self._under_cursor() else self._add(self._side)
        elif event.key == "mouse1" and under:
            self._click(event, under)
        elif event.kind == "move" and under and not self.stage.camera.dragged:
            if math.hypot(*under) < self.stage.board.surface_radius:
                self._point(under)
                self._show_cursor() if self._dragged is None else self._put(
                    self.position.discs[self._dragged]
                )
        else:
            super().handle(event)

    def _click(self, event: InputEvent, under: Point) -> None:
        held, self._dragged = self._dragged, None
        if math.hypot(*under) >= self.stage.board.surface_radius:
            if held is not None:
                self._remove()
        elif event.kind == "down":
            self._point(under)
            if not self._under_cursor():
                self._add(self._side)
            disc = self._under_cursor()
            self._dragged = disc.id if disc else None

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        hud.draw_offers(
            canvas,
            msg("Click, or press {key}, to set down", key=canvas.keys.cap("space")),
            self.hidden_tools(),
            self.toolbar.y - 6,
        )

"""This module holds the practice table, where a player sets discs down anywhere, shoots and tries again."""

import dataclasses
import math
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from crokinole.app.background.thinking import Thinking
from crokinole.app.input.events import InputEvent
from crokinole.app.scene import Ring
from crokinole.app.screens.arranging import SIZES, disc_at, post_at, with_disc_near, with_post, without_post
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
from crokinole.discs import NO_SIDE, Disc
from crokinole.errors import BadInput, CrokinoleError, Refused
from crokinole.exercises.setup import Attempt, Setup, setup_from
from crokinole.files.toml import parse_toml
from crokinole.messages import Message, join_text, msg
from crokinole.play.game import Game
from crokinole.play.record import Player, Record, now
from crokinole.rules.checks import MAX_DISCS
from crokinole.rules.judging import lay_flat
from crokinole.sharing.packing import position_file
from crokinole.shots import Shot, polar_point, seat_bearing
from crokinole.state import State
from crokinole.storage.practice import export_position, keep_position, load_position, position_text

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
        # A position keeps a title that somebody typed, but is not called after one of the game's own rules.
        typed = setup and not isinstance(setup.preset.title, Message)
        self._title = self._setup.preset.title if typed else msg("Practice position")
        self._slow = False
        self._shooter = next(iter(self._setup.attempts), Attempt("south", 0, Shot(speed=1)))
        self.position = self._setup.state_before(self._shooter)
        super().__init__(context, self._setup.preset, self.position, registry)
        self.placing, self._side = False, self.position.sides - 1
        self._cursor: Point = (0.0, self.stage.board.outer_line / 2)
        self._placing_posts, self._size = False, SIZES[0]
        self._dragged: int | Point | None = None  # a disc's id, or an extra post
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
        """Make the discs and posts on the state's board the practice position, with a fresh disc to shoot."""
        lying = state.discs_at("board")[: MAX_DISCS - 1]
        discs = tuple(replace(disc, id=number, owner=None) for number, disc in enumerate(lying))
        self._setup = dataclasses.replace(
            self._setup, state=replace(self._setup.state, discs=discs, posts=state.posts)
        )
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
        """Draw the ring that shows where a disc or a post would be set down."""
        board = self.stage.board
        radius = board.post_radius if self._placing_posts else self._new_disc().radius_on(board)
        self.stage.mark([Ring(self._cursor, radius + 2, 2, "#1c1410", 0.7)])

    def _move_cursor(self, point: Point) -> None:
        """Move the cursor to the nearest spot to `point` that is clear of the hole and of the outer line."""
        r, board = math.hypot(*point), self.stage.board
        if not r:
            self._cursor = (0, board.heaviest_hanger)
            return
        farthest = board.outer_line - board.disc_radius - board.line_width
        scale = min(max(r, board.heaviest_hanger), farthest) / r
        self._cursor = (point[0] * scale, point[1] * scale)

    def _new_disc(self) -> Disc:
        """Return a disc of the chosen side and size, to take the place of the one in hand."""
        return self._size.disc(self.position.discs[-1].id, self._side, self.stage.board)

    def _under_cursor(self) -> int | Point | None:
        """Return the extra post or else the id of the disc that is under the cursor, if there is one."""
        disc = disc_at(self._cursor, self.position)
        return post_at(self._cursor, self.position) or (disc.id if disc else None)

    def _rearrange(self, state: State) -> None:
        """Make `state` the practice position, and show it."""
        self._set_position(state)
        self._show_position()

    def _add(self) -> None:
        """Set a new disc or post down at the cursor, or say that there is no room."""
        try:
            if self._placing_posts:
                self._rearrange(with_post(self._cursor, self.position))
            else:
                self._rearrange(with_disc_near(self._cursor, self._new_disc(), self.position))
        except Refused as error:
            self.display.show_notice(str(error))

    def _drag(self, piece: int | Point) -> None:
        """Move a disc or a post to the cursor. Where there is no room, it stays behind."""
        with suppress(Refused):
            if isinstance(piece, int):
                moved = with_disc_near(self._cursor, self.position.discs[piece], self.position)
                self._dragged = moved.discs_at("board").index(moved.discs[piece])  # its number from now on
                self._rearrange(moved)
            else:
                self._rearrange(with_post(self._cursor, without_post(piece, self.position)))
                self._dragged = self.position.posts[-1]

    def _remove(self) -> None:
        """Take away what is under the cursor, or else the last disc or post that was added."""
        discs, posts = [disc.id for disc in self.position.discs_at("board")], self.position.posts
        added: list[int | Point] = [*discs, *posts] if self._placing_posts else [*posts, *discs]
        if (piece := self._under_cursor()) is not None:
            self._remove_piece(piece)
        elif added:
            self._remove_piece(added[-1])

    def _remove_piece(self, piece: int | Point) -> None:
        """Take a disc or a post off the board, and lay flat any disc that rested on it."""
        self._dragged = None
        if isinstance(piece, int):
            disc = self.position.discs[piece]
            self._rearrange(lay_flat(self.position.with_discs([disc.moved_to("gutter")]), [disc]))
        else:
            self._rearrange(without_post(piece, self.position))

    def _clear(self) -> None:
        """Take every disc and extra post off the board."""
        self._dragged = None
        self._rearrange(replace(self.position, discs=(), posts=()))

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

    def _to_keep(self) -> Setup:
        """Return the setup with its title, and with at least one shot, which says who is to shoot."""
        preset = replace(self._setup.preset, title=self.display.canvas.render(self._title))
        return dataclasses.replace(
            self._setup, preset=preset, attempts=self._setup.attempts or (self._shooter,)
        )

    def _save(self) -> None:
        """Save the position as a new setup file, and say so."""
        export_position(self._to_keep(), self._registry)
        self.display.show_notice(msg("Saved. Saved positions brings it back."))

    def _share(self) -> None:
        """Write the position for a friend."""
        table = parse_toml(position_text(self._to_keep(), self._registry))
        self.display.push(self._routes.share(position_file(table, "", self._registry)))

    def _keeping_tools(self) -> list[Tool]:
        """Return the actions that save the position, share it, and list the saved ones."""
        return [
            Tool("k", msg("Save"), self._save),
            Tool("j", msg("Share"), self._share),
            Tool("o", msg("Saved positions"), lambda: self.display.push(self._routes.positions())),
        ]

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
        look, of_discs = self.stage.look, not self._placing_posts
        keys = {side: str(side + 1) for side in range(self.position.sides)} | {NO_SIDE: "5"}
        adding = [
            Tool(key, look.livery(side).name, partial(self._pick_side, side), of_discs and side == self._side)
            for side, key in keys.items()
        ]
        return [
            *adding,
            Tool("6", msg("Post"), self._pick_posts, self._placing_posts),
            Tool("7", self._size.label, self._next_size),
            Tool("x", msg("Take one away"), self._remove),
            Tool("z", msg("Clear the board"), self._clear),
            *self._keeping_tools(),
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
            *([] if self.placing else self._keeping_tools()),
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
        self._side, self._placing_posts = side, False
        self._show_cursor()

    def _pick_posts(self) -> None:
        """Set down posts from now on, in place of discs."""
        self._placing_posts = True
        self._show_cursor()

    def _next_size(self) -> None:
        """Set down discs of the next size from now on."""
        self._size = next_in_cycle(self._size, SIZES)
        self._pick_side(self._side)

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
        elif event.pressed("space") and self._under_cursor() is not None:
            self._remove()
        elif event.pressed("space"):
            self._add()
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
            self._drag(self._dragged)

    def _click(self, event: InputEvent, point: Point) -> None:
        """Add or grab a disc when the button goes down at `point`, or remove one dropped off the board."""
        held, self._dragged = self._dragged, None
        if math.hypot(*point) >= self.stage.board.surface_radius:
            if held is not None:
                self._remove_piece(held)
        elif event.kind == "down":
            self._move_cursor(point)
            if self._under_cursor() is None:
                self._add()
            self._dragged = self._under_cursor()

"""This module lets a player set discs and posts down, move them and take them away, by mouse or keys."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final

from msgspec.structs import replace

from crokinole.app.input.events import InputEvent
from crokinole.app.scene import Ring
from crokinole.app.screens.single_shot import next_in_cycle
from crokinole.app.screens.study.arranging import (
    SIZES,
    disc_at,
    post_at,
    with_disc_near,
    with_post,
    without_post,
)
from crokinole.app.table.hud import Tool
from crokinole.app.table.stage import Stage
from crokinole.board import Point
from crokinole.discs import NO_SIDE, Disc
from crokinole.errors import Refused
from crokinole.messages import msg
from crokinole.rules.judging import lay_flat
from crokinole.shots import polar_point, seat_bearing
from crokinole.state import State

# The degrees from the viewer's bearing in which each key moves the cursor.
_ARROWS: Final = {"arrow_up": 180, "arrow_down": 0, "arrow_left": -90, "arrow_right": 90}


class Placing:
    """`Placing` is the cursor and the choice of piece with which the board of a stage is rearranged."""

    def __init__(self, stage: Stage, rearrange: Callable[[State, object], None]) -> None:
        """Begin with a disc of the last side.

        `rearrange` is given a state that has the new board, and the gesture that made it. It shows that
        board on the stage, perhaps with other ids for its discs, or raises Refused.
        """
        self._stage, self._rearrange = stage, rearrange
        self._cursor: Point = (0.0, stage.board.outer_line / 2)
        self._side, self._places_posts, self._size = stage.state.sides - 1, False, SIZES[0]
        self._dragged: int | Point | None = None  # a disc's id, or an extra post
        self._gesture: object = None  # stands for the press of the mouse that is under way

    @property
    def _board(self) -> State:
        """Return the state on show, with one more disc in hand to set down."""
        state = self._stage.state
        return replace(
            state, discs=(*state.discs, self._size.disc(len(state.discs), self._side, state.board))
        )

    def show_cursor(self) -> None:
        """Draw the ring that shows where a disc or a post would be set down."""
        board = self._stage.board
        radius = board.post_radius if self._places_posts else self._new_disc().radius_on(board)
        self._stage.mark([Ring(self._cursor, radius + 2, 2, "#1c1410", 0.7)])

    def let_go(self) -> None:
        """End any drag, and leave its piece where it is."""
        self._dragged = self._gesture = None

    def tools(self) -> list[Tool]:
        """Return the buttons that choose what is set down, and that take pieces away."""
        look, of_discs = self._stage.look, not self._places_posts
        keys = {side: str(side + 1) for side in range(self._stage.state.sides)} | {NO_SIDE: "5"}
        adding = [
            Tool(key, look.livery(side).name, partial(self._pick_side, side), of_discs and side == self._side)
            for side, key in keys.items()
        ]
        return [
            *adding,
            Tool("6", msg("Post"), self._pick_posts, self._places_posts),
            Tool("7", self._size.label, self._next_size),
            Tool("x", msg("Take one away"), self._remove),
            Tool("z", msg("Clear the board"), self._clear),
        ]

    def handle(self, event: InputEvent) -> bool:
        """Move the cursor, or add, drag or remove a piece, if the event asks for that. Return if it did."""
        stage = self._stage
        under_pointer = stage.context.table.to_board(*event.at, stage.disc_centre_height)
        if event.pressed_or_repeated(*_ARROWS):
            step = polar_point(1 if event.shift else 10, seat_bearing(stage.camera.seat) + _ARROWS[event.key])
            self._move_cursor((self._cursor[0] + step[0], self._cursor[1] + step[1]))
        elif event.pressed("space") and self._under_cursor() is not None:
            self._remove()
        elif event.pressed("space"):
            self._add()
        elif event.key == "mouse1" and under_pointer:
            self._click(event, under_pointer)
        elif event.kind == "move" and under_pointer and not stage.camera.dragged:
            self._follow_pointer(under_pointer)
        else:
            return False
        return True

    def _move_cursor(self, point: Point) -> None:
        """Move the cursor to the nearest spot to `point` that is clear of the hole and of the outer line."""
        r, board = math.hypot(*point), self._stage.board
        farthest = board.outer_line - board.disc_radius - board.line_width
        distance = min(max(r, board.heaviest_hanger), farthest)
        self._cursor = (point[0] * distance / r, point[1] * distance / r) if r else (0, distance)
        self.show_cursor()

    def _new_disc(self) -> Disc:
        """Return a disc of the chosen side and size."""
        return self._board.discs[-1]

    def _under_cursor(self) -> int | Point | None:
        """Return the extra post or else the id of the disc that is under the cursor, if there is one."""
        disc = disc_at(self._cursor, self._board)
        return post_at(self._cursor, self._board) or (disc.id if disc else None)

    def _add(self) -> None:
        """Set a new disc or post down at the cursor. Raise Refused if there is no room."""
        if self._places_posts:
            self._rearrange(with_post(self._cursor, self._board), self._gesture)
        else:
            self._rearrange(with_disc_near(self._cursor, self._new_disc(), self._board), self._gesture)

    def _drag(self, piece: int | Point) -> None:
        """Move a disc or a post to the cursor. Where there is no room, it stays behind."""
        board = self._board
        with suppress(Refused):
            if isinstance(piece, int):
                moved = with_disc_near(self._cursor, board.discs[piece], board)
                self._rearrange(moved, self._gesture)
                disc = disc_at((moved.discs[piece].x, moved.discs[piece].y), self._board)
                self._dragged = disc.id if disc else None
            else:
                self._rearrange(with_post(self._cursor, without_post(piece, board)), self._gesture)
                self._dragged = self._board.posts[-1]

    def _remove(self) -> None:
        """Take away what is under the cursor, or else the last disc or post that was added."""
        discs, posts = [disc.id for disc in self._board.discs_at("board")], self._board.posts
        added: list[int | Point] = [*discs, *posts] if self._places_posts else [*posts, *discs]
        if (piece := self._under_cursor()) is not None:
            self._remove_piece(piece)
        elif added:
            self._remove_piece(added[-1])

    def _remove_piece(self, piece: int | Point) -> None:
        """Take a disc or a post off the board, and lay flat any disc that rested on it."""
        board, gesture = self._board, self._gesture
        self.let_go()
        if isinstance(piece, int):
            disc = board.discs[piece]
            self._rearrange(lay_flat(board.with_discs([disc.moved_to("gutter")]), [disc]), gesture)
        else:
            self._rearrange(without_post(piece, board), gesture)

    def _clear(self) -> None:
        """Take every disc and extra post off the board."""
        self.let_go()
        self._rearrange(replace(self._board, discs=(), posts=()), None)

    def _pick_side(self, side: int) -> None:
        """Choose the side whose discs are set down from now on."""
        self._side, self._places_posts = side, False
        self.show_cursor()

    def _pick_posts(self) -> None:
        """Set down posts from now on, in place of discs."""
        self._places_posts = True
        self.show_cursor()

    def _next_size(self) -> None:
        """Set down discs of the next size from now on."""
        self._size = next_in_cycle(self._size, SIZES)
        self._pick_side(self._side)

    def _follow_pointer(self, point: Point) -> None:
        """Move the cursor to the pointer, with any disc that is being dragged, while that is on the board."""
        if math.hypot(*point) < self._stage.board.surface_radius:
            self._move_cursor(point)
            if self._dragged is not None:
                self._drag(self._dragged)

    def _click(self, event: InputEvent, point: Point) -> None:
        """Add or grab a piece when the button goes down at `point`, or remove one dropped off the board."""
        is_on_board = math.hypot(*point) < self._stage.board.surface_radius
        if self._dragged is not None and not is_on_board:
            self._remove_piece(self._dragged)
        self.let_go()
        if is_on_board and event.kind == "down":
            self._gesture = object()
            self._move_cursor(point)
            if self._under_cursor() is None:
                self._add()
            self._dragged = self._under_cursor()

"""This module has the rows of swatches with which a board's own disc colours are chosen."""

from collections.abc import Callable
from functools import partial
from typing import Final

from crokinole.app.input.events import InputEvent
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect, do_nothing
from crokinole.app.ui.choosers import control_box
from crokinole.app.ui.form import Form
from crokinole.app.ui.rows import INSET, Control, Row, horizontal_step
from crokinole.board import Board
from crokinole.look import Livery
from crokinole.messages import msg
from crokinole.rules.colours import COLOURS, disc_liveries, nearest_colour_id

_LABELS: Final = (
    msg("First side's discs"),
    msg("Second side's discs"),
    msg("Third side's discs"),
    msg("Fourth side's discs"),
)
_PITCH: Final = 30


def disc_colour_rows(board: Board, change: Callable[[list[str]], object]) -> list[Row]:
    """Return a row for each side's discs. `change` is given the board's new `disc_colours`."""

    def choose(side: int, colour: str) -> None:
        change(with_disc_colour(board, side, colour))

    return [
        _Swatches(label, livery, partial(choose, side))
        for side, (label, livery) in enumerate(zip(_LABELS, disc_liveries(board), strict=True))
    ]


def with_disc_colour(board: Board, side: int, colour: str) -> list[str]:
    """Return the board's `disc_colours` once `side` has that colour. A side that had it swaps with `side`."""
    ids = [nearest_colour_id(livery.colour) for livery in disc_liveries(board)]
    colours = [*board.disc_colours, *ids[len(board.disc_colours) :]]
    if colour in ids:
        colours[ids.index(colour)] = colours[side]
    colours[side] = colour
    return colours


class _Swatches(Control):
    """`_Swatches` is a row with every colour that discs can have. The chosen one is a larger disc."""

    def __init__(self, label: str, livery: Livery, choose: Callable[[str], None]) -> None:
        self.label, self._livery, self._choose = label, livery, choose
        self.help = msg("The colour of these discs, unless a game has its own or a player picks another.")
        self._chosen = nearest_colour_id(livery.colour)

    def height(self, canvas: Canvas, width: float) -> float:
        """Return the height of one line."""
        return 40

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        """Draw the label and the swatches."""
        plate = self.draw_plate(canvas, rect, form, do_nothing)
        pitch = min(_PITCH, 0.6 * plate.width / len(COLOURS))
        box = control_box(plate, pitch * len(COLOURS))
        for index, (name, paint) in enumerate(COLOURS.items()):
            cell = box._replace(x=box.x + index * pitch, width=pitch)
            hovered = form.hotspot(canvas, cell, self.key, partial(self._choose, name))
            size = pitch * (1.0 if name == self._chosen else 0.84 if hovered else 0.62)
            disc = Rect(cell.middle[0] - size / 2, cell.middle[1] - size / 2, size, size)
            if name == self._chosen:
                canvas.picture(disc, self._livery.emblem, self._livery.colour, size / 2)
                canvas.box(disc, "#00000000", size / 2, style.TEXT, 1.5)
            else:
                canvas.box(disc, paint, size / 2, "#f6ecd850")
        self.draw_label(canvas, plate, box.x - plate.x - INSET - 6)

    def handle(self, event: InputEvent, form: Form) -> bool:
        """Choose the next or the previous colour on an arrow key. Return whether the event was used."""
        if step := horizontal_step(event):
            names = list(COLOURS)
            self._choose(names[(names.index(self._chosen) + step) % len(names)])
        return bool(step)

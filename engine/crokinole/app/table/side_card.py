"""This module draws the card at the left of the board, which holds advice and figures."""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

from crokinole.app.table import hud
from crokinole.app.table.hud import Tool
from crokinole.app.ui import style
from crokinole.app.ui.canvas import LEADING, Canvas, Rect
from crokinole.messages import msg

WIDTH: Final = 268
_INSET: Final = 12
_INNER: Final = WIDTH - 2 * _INSET
# The fill and the rim. A miss is hollow, so that colour is not all that tells it from a shot that was made.
_PIP_COLOURS: Final = {True: (style.GOOD, ""), False: ("#00000000", style.BAD), None: (style.HOVER, "")}


class Words(NamedTuple):
    """`Words` is an item of the card that shows a paragraph."""

    text: str
    colour: str = style.TEXT
    size: float = 15
    bold: bool = False


class Share(NamedTuple):
    """A `Share` is an item of the card that shows a number from 0 to 1 as a bar and a percentage."""

    label: str
    share: float
    colour: str = style.FAINT


class Pips(NamedTuple):
    """`Pips` is an item of the card with a dot for each shot of a run: made, missed, or None if to come."""

    made: Sequence[bool | None]


class Columns(NamedTuple):
    """`Columns` is an item of the card that shows numbers from 0 to 1 side by side, with the last one lit."""

    shares: Sequence[float]


Item = Words | Share | Pips | Columns | Tool


def heading(text: str, colour: str = style.GOLD) -> Words:
    """Return an item that shows the text as a bold heading in the panel beside the board."""
    return Words(text, colour, 19, bold=True)


def draw_side_card(canvas: Canvas, top: float, items: Sequence[Item]) -> Rect:
    """Draw the panel left of the board with these items, from y `top` down, and return its rectangle."""
    heights = [_item_height(canvas, item) for item in items]
    card = Rect(hud.MARGIN, top, WIDTH, sum(heights) + 16)
    canvas.panel(card)
    y = top + 10
    for item, height in zip(items, heights, strict=True):
        _draw_item(canvas, item, Rect(card.x + _INSET, y, _INNER, height - 4))
        y += height
    return card


def _item_height(canvas: Canvas, item: Item) -> float:
    """Return the height in points that an item takes in the side panel, with the gap below it."""
    match item:
        case Words(text, _, size, bold):
            return len(canvas.lines(text, _INNER, size, bold)) * size * LEADING + 4
        case Pips(made):
            return math.ceil(len(made) / 10) * 24 + 6
    return {Share: 22, Columns: 54, Tool: 32}[type(item)]


def _draw_item(canvas: Canvas, item: Item, rect: Rect) -> None:
    """Draw one item of the side panel in `rect`: text, a percentage bar, dots, a chart or a button."""
    x, y, middle = rect.x, rect.y, rect.middle[1]
    match item:
        case Words(text, colour, size, bold):
            canvas.paragraph(text, x, y, _INNER, size, colour, bold=bold)
        case Share(label, share, colour):
            canvas.text(label, x, middle, style.SMALL, colour, most=92)
            canvas.box(Rect(x + 96, middle - 5, 106, 10), style.BUTTON, 3)
            canvas.box(Rect(x + 96, middle - 5, 106 * share, 10), colour, 3)
            percentage = msg("{share:.0%}", share=float(share))
            canvas.text(percentage, rect.right, middle, style.SMALL, colour, align="right")
        case Pips(results):
            for index, made in enumerate(results):
                fill, rim = _PIP_COLOURS[made]
                canvas.box(Rect(x + index % 10 * 24.5, y + 3 + index // 10 * 24, 19, 19), fill, 10, rim, 3)
        case Columns(shares):
            canvas.box(rect, style.BUTTON, 4)
            for number, share in enumerate(shares, 1):
                height = max(share * (rect.height - 4), 2)
                colour = style.GOLD if number == len(shares) else style.FAINT
                canvas.box(Rect(x - 9 + 12 * number, rect.bottom - 2 - height, 9, height), colour, 2)
        case Tool():
            hud.draw_tool(canvas, rect, item)

"""The card at the left of the board, for advice and figures. The view makes room for it."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from crokinole.app.table import hud
from crokinole.app.table.hud import Tool
from crokinole.app.ui import style
from crokinole.app.ui.canvas import LEADING, Canvas, Rect

WIDTH: Final = 268
_INSET: Final = 12
_INNER: Final = WIDTH - 2 * _INSET


class Words(NamedTuple):
    text: str
    colour: str = style.TEXT
    size: float = 15
    bold: bool = False


class Share(NamedTuple):
    """A bar, with its figure."""

    label: str
    share: float
    colour: str = style.FAINT


class Pips(NamedTuple):
    """A dot for each shot of a run: made, missed, or None for one to come."""

    made: Sequence[bool | None]


class Columns(NamedTuple):
    """Shares side by side, the last one lit."""

    shares: Sequence[float]


Item = Words | Share | Pips | Columns | Tool


def heading(text: str, colour: str = style.GOLD) -> Words:
    return Words(text, colour, 19, bold=True)


def draw_side_card(canvas: Canvas, top: float, items: Sequence[Item]) -> Rect:
    heights = [_height(canvas, item) for item in items]
    card = Rect(hud.MARGIN, top, WIDTH, sum(heights) + 16)
    canvas.panel(card)
    y = top + 10
    for item, height in zip(items, heights, strict=True):
        _draw(canvas, item, Rect(card.x + _INSET, y, _INNER, height - 4))
        y += height
    return card


def _height(canvas: Canvas, item: Item) -> float:
    match item:
        case Words(text, _, size, bold):
            return len(canvas.lines(text, _INNER, size, bold)) * size * LEADING + 4
        case Pips(made):
            return -(-len(made) // 10) * 24 + 6
    return {Share: 22, Columns: 54, Tool: 32}[type(item)]


def _draw(canvas: Canvas, item: Item, rect: Rect) -> None:
    x, y, middle = rect.x, rect.y, rect.middle[1]
    match item:
        case Words(text, colour, size, bold):
            canvas.paragraph(text, x, y, _INNER, size, colour, bold=bold)
        case Share(label, share, colour):
            canvas.text(label, x, middle, style.SMALL, colour, most=92)
            canvas.box(Rect(x + 96, middle - 5, 106, 10), style.BUTTON, 3)
            canvas.box(Rect(x + 96, middle - 5, 106 * share, 10), colour, 3)
            canvas.text(f"{share:.0%}", rect.right, middle, style.SMALL, colour, align="right")
        case Pips(made):
            for at, it in enumerate(made):
                # A miss is hollow, so that colour is not all that tells them apart.
                fill, rim = {
                    True: (style.GOOD, ""),
                    False: ("#00000000", style.BAD),
                    None: (style.HOVER, ""),
                }[it]
                canvas.box(Rect(x + at % 10 * 24.5, y + 3 + at // 10 * 24, 19, 19), fill, 10, rim, 3)
        case Columns(shares):
            canvas.box(rect, style.BUTTON, 4)
            for at, share in enumerate(shares, 1):
                height, colour = (
                    max(share * (rect.height - 4), 2),
                    style.GOLD if at == len(shares) else style.FAINT,
                )
                canvas.box(Rect(x - 9 + 12 * at, rect.bottom - 2 - height, 9, height), colour, 2)
        case Tool():
            hud.draw_tool(canvas, rect, item)

"""This module draws the display round the board: the banner, labels on discs, the count and the toolbar."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace

from crokinole.app.scene.die_names import text_colour_on
from crokinole.app.table.stage import Stage
from crokinole.app.ui import style
from crokinole.app.ui.canvas import LEADING, Action, Canvas, Rect
from crokinole.app.ui.rows import wrap_at_most
from crokinole.look import Die, Drawing, Livery
from crokinole.messages import join_text, msg

MARGIN: Final = 12
STRIP: Final = 42  # the height of the bar along the bottom
_MAX_DICE: Final = 3  # that the banner has room for
_MAX_LINES: Final = 8  # of each part of the banner
_WIDEST_OFFER: Final = 380
_OFFER_TEXT: Final = _WIDEST_OFFER - 60  # the width of an offer's words, beside its key


class Tool(NamedTuple):
    """A `Tool` is an action that the player can take by a button or by its key."""

    key: str  # Panda3D's name for it
    label: str
    action: Action
    lit: bool = False


def draw_emblem(canvas: Canvas, livery: Livery, x: float, y: float, size: float) -> None:
    """Draw a side's emblem on a disc of its colour, with its left edge at `x` and its middle at `y`."""
    canvas.picture(Rect(x, y - size / 2, size, size), livery.emblem, livery.colour, size / 2)


def draw_banner(canvas: Canvas, stage: Stage, footnote: str, room: Rect) -> float:
    """Draw the stage's banner and a footnote at the top of `room`, centred. Return its bottom edge."""
    banner, top = stage.banner, room.y
    dice = banner.dice if len(banner.dice) <= _MAX_DICE else ()  # some of them alone would mislead
    pictures = len(dice) + (1 if banner.livery else 0)
    inset = 52 * pictures
    text_width = min(room.width, 660) - 28 - inset
    parts = [
        (banner.heading, style.HEADING, banner.colour, True),
        (banner.detail, style.BODY - 1, style.TEXT, False),
        (footnote, style.SMALL, style.FAINT, False),
    ]
    lines = [
        (line, size, colour, bold)
        for text, size, colour, bold in parts
        for line in wrap_at_most(canvas, text, text_width, _MAX_LINES, size, bold)
    ]
    if not lines:
        return top
    widest = min(max(canvas.measure(line, size, bold) for line, size, _, bold in lines), text_width)
    height = max(sum(size * LEADING for _, size, _, _ in lines) + 12, 56 if pictures else 0)
    rect = Rect(room.middle[0] - (widest + 28 + inset) / 2, top, widest + 28 + inset, height)
    canvas.panel(rect, solid=False)
    if banner.livery:
        draw_emblem(canvas, banner.livery, rect.x + 14, rect.middle[1], 40)
    for index, (die, face) in enumerate(dice):
        square = Rect(rect.x + 10 + 52 * index, rect.middle[1] - 23, 46, 46)
        _draw_die(canvas, square, die, face, stage.camera.bearing)
    x, y = rect.middle[0] + inset / 2, top + 5.0
    for line, size, colour, bold in lines:
        # A point to spare, so that rounding never cuts a line that was wrapped to fit.
        canvas.text(
            line, x, y + size * LEADING / 2, size, colour, align="centre", bold=bold, most=text_width + 1
        )
        y += size * LEADING
    return rect.bottom + 6


def _draw_die(canvas: Canvas, square: Rect, die: Die, face: int, bearing: float) -> None:
    """Draw one face of a die as a viewer at that bearing sees it: its drawing, or else its name."""
    shown = die.faces[face]
    canvas.picture(square, _turned_for_viewer(shown.drawing, bearing), die.colour, 7)
    if not shown.drawing:
        size = min(26, 26 * 40 / max(canvas.measure(shown.name, 26, True), 1))
        ink = text_colour_on(die.colour)
        canvas.text(shown.name, *square.middle, max(size, 9), ink, align="centre", bold=True, most=44)


def _turned_for_viewer(drawing: Drawing, bearing: float) -> Drawing:
    """Return a die face's drawing, rotated to look as it does on the table to a viewer at `bearing`."""
    turn = 1j ** round((270 - bearing) / 90)
    turned = ([complex(*point) * turn for point in stroke.points] for stroke in drawing)
    return tuple(
        replace(stroke, points=tuple((point.real, point.imag) for point in points))
        for stroke, points in zip(drawing, turned, strict=True)
    )


def draw_labels(canvas: Canvas, stage: Stage, toolbar: Rect) -> None:
    """Draw the text labels that float over the board, each raised to clear the others and the toolbar.

    A label that would not lie wholly in the window is left out.
    """
    taken = [toolbar]
    spots = [
        (canvas.to_points(stage.context.table.to_screen(label.at)), label)
        for label in (*stage.labels, *stage.trail[1])
    ]
    for (x, y), label in sorted(spots, key=lambda spot: -spot[0][1]):
        width = canvas.measure(label.text, 15, True) + 12
        rect = Rect(x - width / 2, y - 33, width, 20)
        while any(
            abs(other.middle[0] - x) < (other.width + width) / 2
            and other.y - 19.5 < rect.y < other.bottom - 0.5
            for other in taken
        ):
            rect = rect._replace(y=rect.y - 4)
        if rect.x >= 0 and rect.y >= 0 and rect.right <= canvas.width and rect.bottom <= canvas.height:
            taken.append(rect)
            canvas.box(rect, style.PANEL, 10, label.colour)
            canvas.text(label.text, *rect.middle, 15, label.colour, align="centre", bold=True)


def draw_sums(canvas: Canvas, stage: Stage, floor: float) -> None:
    """Draw how each side's count adds up, in the bottom left corner, if a count is on show."""
    if not stage.sums:
        return
    liveries = stage.look.sides
    lines = [(liveries[side], join_text(":  ", [liveries[side].name, text])) for side, text in stage.sums]
    width = min(max(280, *(canvas.measure(text, 19, True) + 56 for _, text in lines)), 460)
    rect = Rect(MARGIN, floor - len(lines) * 30 - 36, width, len(lines) * 30 + 36)
    canvas.panel(rect, style.SHEET, solid=False)
    for index, (livery, text) in enumerate(lines):
        draw_emblem(canvas, livery, rect.x + 12, rect.y + 22 + index * 30, 24)
        canvas.text(text, rect.x + 44, rect.y + 22 + index * 30, 19, bold=True, most=width - 50)
    words = msg("Click or press {key} to go on", key=canvas.keys.name_for("space"))
    canvas.text(words, rect.middle[0], rect.bottom - 14, style.SMALL, style.GOLD, align="centre")


def tool_width(canvas: Canvas, tool: Tool) -> float:
    """Return the width in points of a button that shows an action's key and its label on one line."""
    return (
        canvas.measure(tool.label, 15)
        + canvas.measure(canvas.keys.name_for(tool.key), 12, True)
        + (21 if tool.key else 16)
    )


def draw_tool(canvas: Canvas, rect: Rect, tool: Tool, lines: Sequence[str] = ()) -> None:
    """Draw a clickable button in `rect` that shows an action's key and its label.

    `lines` are the label already wrapped, where it needs more than one line.
    """
    hovered = canvas.hotspot(rect, tool.action)
    canvas.box(rect, style.GOLD if tool.lit else style.HOVER if hovered else style.BUTTON, 7)
    cap = canvas.text(
        canvas.keys.name_for(tool.key),
        rect.x + 8,
        rect.middle[1],
        12,
        style.DARK if tool.lit else style.GOLD,
        bold=True,
    )
    x = rect.x + 8 + (cap + 5 if cap else 0)
    colour = style.DARK if tool.lit else style.TEXT
    canvas.text_lines(lines or [tool.label], x, rect.middle[1], 15, colour, most=rect.right - x - 4)


def draw_toolbar(canvas: Canvas, tools: Sequence[Tool]) -> Rect:
    """Draw the tools as buttons along the bottom, on the right, and return the bar's rectangle."""
    widths = [tool_width(canvas, tool) for tool in tools]
    squeeze = min((canvas.width - 2 * MARGIN - 4 * len(tools) - 8) / max(sum(widths), 1), 1)
    widths = [width * squeeze for width in widths]
    bar_width = sum(widths) + 4 * len(tools) + 8
    bar = Rect(canvas.width - MARGIN - bar_width, canvas.height - STRIP - 8, bar_width, STRIP)
    canvas.panel(bar)
    x = bar.x + 6
    for tool, width in zip(tools, widths, strict=True):
        draw_tool(canvas, Rect(x, bar.y + 6, width, STRIP - 12), tool)
        x += width + 4
    return bar


def panel_bottom_beside(toolbar: Rect, width: float) -> float:
    """Return the bottom y for a lower-left panel of that width: beside the toolbar if it fits, else above."""
    return toolbar.bottom if MARGIN + width + 6 <= toolbar.x else toolbar.y - 6


def _offer_height(canvas: Canvas, label: str) -> float:
    """Return the height in points of a button with that label in a list of choices."""
    return 32 + max(len(canvas.lines(label, _OFFER_TEXT, 15)) - 1, 0) * 15 * LEADING


def offers_fitting(canvas: Canvas, labels: Sequence[str]) -> int:
    """Return how many choice buttons with these labels fit in the window at a time, from one to nine."""
    tallest = max((_offer_height(canvas, label) for label in labels), default=1)
    return min(max(int((canvas.height - 270) // tallest), 1), 9)


def draw_offers(canvas: Canvas, title: str, tools: Sequence[Tool], floor: float, right: bool = False) -> None:
    """Draw a titled column of buttons in the bottom left corner, or the `right` one, ending at y `floor`.

    A long label is wrapped, and nothing is drawn if there are no buttons.
    """
    if not tools:
        return
    widths = (canvas.measure(title, style.SMALL) + 8, *(tool_width(canvas, tool) for tool in tools))
    width = min(max(widths), _WIDEST_OFFER) + 16
    heights = [_offer_height(canvas, tool.label) for tool in tools]
    x = canvas.width - MARGIN - width if right else MARGIN
    rect = Rect(x, floor - 32 - sum(heights), width, 32 + sum(heights))
    canvas.panel(rect)
    canvas.text(title, x + 12, rect.y + 15, style.SMALL, style.FAINT, most=width - 20)
    y = rect.y + 28
    for tool, height in zip(tools, heights, strict=True):
        draw_tool(
            canvas, Rect(x + 8, y, width - 16, height - 4), tool, canvas.lines(tool.label, _OFFER_TEXT, 15)
        )
        y += height


def draw_controls(canvas: Canvas, tops: tuple[float, float], rows: Sequence[tuple[str, str]]) -> None:
    """Draw the card that tells how to play. Each row has a key and what it does, or no key and a heading."""
    rect, rows = _place_controls(canvas, tops, rows)
    canvas.panel(rect, solid=False)
    y = rect.y + 5
    for key, text in rows:
        y += 18 if key else 22
        if key:
            canvas.text(key, rect.x + 12, y - 9, style.SMALL, style.GOLD, bold=True, most=88)
            canvas.text(text, rect.x + 104, y - 9, style.SMALL, most=182)
        else:
            canvas.text(text, rect.x + 12, y - 9, style.SMALL, style.FAINT, bold=True)


def _place_controls(
    canvas: Canvas, tops: tuple[float, float], rows: Sequence[tuple[str, str]]
) -> tuple[Rect, Sequence[tuple[str, str]]]:
    """Return a rectangle for the card of controls that is clear of the panels, and the rows that fit in it.

    The card goes down the left or else the right side, from `tops`. If neither has room, sections are dropped
    from its end.
    """
    headings = [index for index, (key, _) in enumerate(rows) if index and not key]
    candidates = [
        (Rect(x, top, 292, 14 + sum(18 if key else 22 for key, _ in rows[:end])), rows[:end])
        for end in (len(rows), *reversed(headings))
        for x, top in zip((MARGIN, canvas.width - MARGIN - 292), tops, strict=True)
    ]
    for rect, kept_rows in candidates:
        if not any(map(rect.overlaps, canvas.panels)):
            return rect, kept_rows
    return candidates[0]


def draw_warning(canvas: Canvas, text: str, floor: float, colour: str = style.BAD) -> None:
    """Draw a warning about the shot, centred under the board, where the shooter is looking."""
    lines = canvas.lines(text, 380, 16)
    width, height = max(canvas.measure(line, 16) for line in lines) + 28, len(lines) * 16 * LEADING + 12
    rect = Rect((canvas.width - width) / 2, floor - height, width, height)
    canvas.box(rect, "#2e140cee", 10, colour, 2)
    canvas.paragraph(text, canvas.width / 2, rect.y + 6, 380, 16, align="centre")

"""The display around the board: the banner, labels on discs, the count and the toolbar."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace

from crokinole.app.scene.lettered import ink_on
from crokinole.app.table.stage import Stage
from crokinole.app.ui import style
from crokinole.app.ui.canvas import LEADING, Action, Canvas, Rect
from crokinole.look import Drawing, Livery
from crokinole.messages import msg

MARGIN: Final = 12
STRIP: Final = 42  # the height of the bar along the bottom
_MOST_DICE: Final = 3  # that the banner has room for
_MOST_LINES: Final = 8
_WIDEST_OFFER: Final = 380
_OFFER_TEXT: Final = _WIDEST_OFFER - 60  # the width of an offer's words, beside its key


class Tool(NamedTuple):
    """Something to do, by a button on show or by its key."""

    key: str  # Panda3D's name for it
    label: str
    action: Action
    lit: bool = False


def emblem(canvas: Canvas, livery: Livery, x: float, y: float, size: float) -> None:
    canvas.picture(Rect(x, y - size / 2, size, size), livery.emblem, livery.colour, size / 2)


def draw_banner(canvas: Canvas, stage: Stage, footnote: str, room: Rect) -> float:
    """What is going on, at the top and in the middle of `room`. Returns where it ends."""
    banner, top = stage.banner, room.y
    dice = banner.dice if len(banner.dice) <= _MOST_DICE else ()  # some of them alone would mislead
    inset = 52 * (bool(banner.livery) + len(dice))
    most = min(room.width, 660) - 28 - inset
    parts = [
        (banner.heading, style.HEADING, banner.colour, True),
        (banner.detail, style.BODY - 1, style.TEXT, False),
        (footnote, style.SMALL, style.FAINT, False),
    ]
    lines = [
        (line, size, colour, bold)
        for text, size, colour, bold in parts
        for line in _at_most(canvas.lines(text, most, size, bold))
    ]
    if not lines:
        return top
    width = max(canvas.measure(line, size, bold) for line, size, _, bold in lines) + 28 + inset
    height = max(sum(size * LEADING for _, size, _, _ in lines) + 12, 56 * bool(inset))
    rect = Rect(room.middle[0] - width / 2, top, width, height)
    canvas.panel(rect, solid=False)
    if banner.livery:
        emblem(canvas, banner.livery, rect.x + 14, rect.middle[1], 40)
    for at, (die, face) in enumerate(dice):
        square, shown = Rect(rect.x + 10 + 52 * at, rect.middle[1] - 23, 46, 46), die.faces[face]
        canvas.picture(square, _as_seen(shown.drawing, stage.camera.bearing), die.colour, 7)
        if not shown.drawing:
            size = min(26, 26 * 40 / max(canvas.measure(shown.name, 26, True), 1))
            canvas.text(
                shown.name,
                *square.middle,
                max(size, 9),
                ink_on(die.colour),
                align="centre",
                bold=True,
                most=44,
            )
    y = top + 5.0
    for line, size, colour, bold in lines:
        canvas.text(
            line, rect.middle[0] + inset / 2, y + size * LEADING / 2, size, colour, align="centre", bold=bold
        )
        y += size * LEADING
    return rect.bottom + 6


def _at_most(lines: list[str]) -> list[str]:
    """Return as many lines as one part of the banner holds, showing that there were more."""
    return lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], "…"]


def _as_seen(drawing: Drawing, bearing: float) -> Drawing:
    """A face as it lies on the table, for a viewer at that seat: its arrows must point the same way."""
    turn = 1j ** round((270 - bearing) / 90)
    turned = ([complex(*point) * turn for point in stroke.points] for stroke in drawing)
    return tuple(
        replace(stroke, points=tuple((it.real, it.imag) for it in points))
        for stroke, points in zip(drawing, turned, strict=True)
    )


def draw_labels(canvas: Canvas, stage: Stage, toolbar: Rect) -> None:
    """Each moves up until it is clear of the others, and of the toolbar."""
    taken = [toolbar]
    spots = [
        (canvas.points(stage.context.table.to_screen(label.at)), label)
        for label in (*stage.labels, *stage.trail[1])
    ]
    for (x, y), label in sorted(spots, key=lambda spot: -spot[0][1]):
        width = canvas.measure(label.text, 15, True) + 12
        rect = Rect(x - width / 2, y - 33, width, 20)
        while any(
            abs(it.middle[0] - x) < (it.width + width) / 2 and it.y - 19.5 < rect.y < it.bottom - 0.5
            for it in taken
        ):
            rect = rect._replace(y=rect.y - 4)
        if rect.x >= 0 and rect.y >= 0 and rect.right <= canvas.width and rect.bottom <= canvas.height:
            taken.append(rect)
            canvas.box(rect, style.PANEL, 10, label.colour)
            canvas.text(label.text, *rect.middle, 15, label.colour, align="centre", bold=True)


def draw_sums(canvas: Canvas, stage: Stage, floor: float) -> None:
    """How each side's count adds up, in the bottom corner."""
    if not stage.sums:
        return
    lines = [(stage.look.sides[side], f"{stage.look.sides[side].name}:  {text}") for side, text in stage.sums]
    width = min(max(280, *(canvas.measure(text, 19, True) + 56 for _, text in lines)), 460)
    rect = Rect(MARGIN, floor - len(lines) * 30 - 36, width, len(lines) * 30 + 36)
    canvas.panel(rect, style.SHEET, solid=False)
    for at, (livery, text) in enumerate(lines):
        emblem(canvas, livery, rect.x + 12, rect.y + 22 + at * 30, 24)
        canvas.text(text, rect.x + 44, rect.y + 22 + at * 30, 19, bold=True, most=width - 50)
    words = msg("Click or press {key} to go on", key=canvas.keys.cap("space"))
    canvas.text(words, rect.middle[0], rect.bottom - 14, style.SMALL, style.GOLD, align="centre")


def tool_width(canvas: Canvas, tool: Tool) -> float:
    return (
        canvas.measure(tool.label, 15)
        + canvas.measure(canvas.keys.cap(tool.key), 12, True)
        + (21 if tool.key else 16)
    )


def draw_tool(canvas: Canvas, rect: Rect, tool: Tool, lines: Sequence[str] = ()) -> None:
    """Draw the tool's button. `lines` are its label wrapped, where that needs more than one."""
    hovered = canvas.hotspot(rect, tool.action)
    canvas.box(rect, style.GOLD if tool.lit else style.HOVER if hovered else style.BUTTON, 7)
    cap = canvas.text(
        canvas.keys.cap(tool.key),
        rect.x + 8,
        rect.middle[1],
        12,
        style.DARK if tool.lit else style.GOLD,
        bold=True,
    )
    x, colour = rect.x + 8 + (cap and cap + 5), style.DARK if tool.lit else style.TEXT
    canvas.text_lines(lines or [tool.label], x, rect.middle[1], 15, colour, most=rect.right - x - 4)


def draw_toolbar(canvas: Canvas, tools: Sequence[Tool]) -> Rect:
    """Buttons along the bottom, on the right."""
    widths = [tool_width(canvas, tool) for tool in tools]
    squeeze = min((canvas.width - 2 * MARGIN - 4 * len(tools) - 8) / max(sum(widths), 1), 1)
    widths = [wide * squeeze for wide in widths]
    width = sum(widths) + 4 * len(tools) + 8
    bar = Rect(canvas.width - MARGIN - width, canvas.height - STRIP - 8, width, STRIP)
    canvas.panel(bar)
    x = bar.x + 6
    for tool, wide in zip(tools, widths, strict=True):
        draw_tool(canvas, Rect(x, bar.y + 6, wide, STRIP - 12), tool)
        x += wide + 4
    return bar


def floor_beside(toolbar: Rect, width: float) -> float:
    """Where something so wide stands at the bottom left: beside the toolbar if it fits, and else above it."""
    return toolbar.bottom if MARGIN + width + 6 <= toolbar.x else toolbar.y - 6


def _offer_height(canvas: Canvas, label: str) -> float:
    return 32 + max(len(canvas.lines(label, _OFFER_TEXT, 15)) - 1, 0) * 15 * LEADING


def offers_fitting(canvas: Canvas, labels: Sequence[str]) -> int:
    """Return how many offers with such labels to show at a time: nine, or fewer if they need more room."""
    tallest = max((_offer_height(canvas, label) for label in labels), default=1)
    return min(max(int((canvas.height - 270) // tallest), 1), 9)


def draw_offers(canvas: Canvas, title: str, tools: Sequence[Tool], floor: float, right: bool = False) -> None:
    """Draw a list of choices in a bottom corner, clear of the shooting line. A long one takes more lines."""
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
    """The card that tells how to play. A row with no key is a heading.

    It goes down the left side, or else the right, from `tops`. With room on neither, its last part goes.
    """
    headings = [at for at, (key, _) in enumerate(rows) if at and not key]
    tries = [
        (Rect(x, top, 292, 14 + sum(18 if key else 22 for key, _ in rows[:end])), rows[:end])
        for end in (len(rows), *reversed(headings))
        for x, top in zip((MARGIN, canvas.width - MARGIN - 292), tops, strict=True)
    ]
    rect, rows = next((it for it in tries if not any(map(it[0].overlaps, canvas.panels))), tries[0])
    canvas.panel(rect, solid=False)
    y = rect.y + 5
    for key, does in rows:
        y += 18 if key else 22
        if key:
            canvas.text(key, rect.x + 12, y - 9, style.SMALL, style.GOLD, bold=True, most=88)
            canvas.text(does, rect.x + 104, y - 9, style.SMALL, most=182)
        else:
            canvas.text(does, rect.x + 12, y - 9, style.SMALL, style.FAINT, bold=True)


def draw_warning(canvas: Canvas, text: str, floor: float, colour: str = style.BAD) -> None:
    """Why a shot will not do, under the board where the shooter is looking."""
    lines = canvas.lines(text, 380, 16)
    width, height = max(canvas.measure(line, 16) for line in lines) + 28, len(lines) * 16 * LEADING + 12
    rect = Rect((canvas.width - width) / 2, floor - height, width, height)
    canvas.box(rect, "#2e140cee", 10, colour, 2)
    canvas.paragraph(text, canvas.width / 2, rect.y + 6, 380, 16, align="centre")

"""The display around the board: the sides, the banner, labels on discs, the count and the toolbar."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from crokinole.app.table.stage import Stage
from crokinole.app.ui import style
from crokinole.app.ui.canvas import LEADING, Action, Canvas, Rect
from crokinole.look import Livery

MARGIN: Final = 12
CARD: Final = (236, 84)
STRIP: Final = 42  # the height of the bar along the bottom


class Tool(NamedTuple):
    """Something to do, by a button on show or by its key."""

    key: str  # Panda3D's name for it
    label: str
    action: Action
    lit: bool = False

    @property
    def cap(self) -> str:
        caps = {"escape": "Esc", "arrow_left": "←", "arrow_right": "→", "arrow_up": "↑", "arrow_down": "↓"}
        return caps.get(self.key, self.key.capitalize())


def emblem(canvas: Canvas, livery: Livery, x: float, y: float, size: float) -> None:
    canvas.picture(Rect(x, y - size / 2, size, size), livery.emblem, livery.colour, size / 2)


def draw_sides(canvas: Canvas, stage: Stage, names: Mapping[str, str], active: int | None) -> None:
    """A card for each side, in the top corners."""
    state, tally = stage.state, stage.referee.count(stage.state)
    for side in range(state.sides):
        x = canvas.width - MARGIN - CARD[0] if side % 2 else MARGIN
        card = Rect(x, MARGIN + side // 2 * (CARD[1] + 8), *CARD)
        canvas.panel(card)
        if side == active:
            canvas.box(card, "#f0c06014", 12, style.GOLD, 2)
        emblem(canvas, stage.look.sides[side], x + 10, card.y + 27, 34)
        score = canvas.text(
            str(state.score[side]), card.right - 12, card.y + 26, style.TITLE, align="right", bold=True
        )
        room = CARD[0] - 72 - score
        who = " & ".join(names[seat] for seat, own in state.seats.items() if own == side)
        canvas.text(stage.look.sides[side].name, x + 52, card.y + (18 if who else 27), bold=True, most=room)
        canvas.text(who, x + 52, card.y + 36, style.SMALL, style.FAINT, most=room)
        facts = {
            "in hand": len(state.discs_at("hand", side)),
            "gutter": len(state.discs_at("gutter", side)),
            "20s": len(state.discs_at("bowl", side)),
            "tally": tally[side],
        }
        for column, (name, number) in enumerate(facts.items()):
            middle = x + 34 + column * 56
            canvas.text(str(number), middle, card.y + 56, style.BODY, align="centre", bold=True)
            canvas.text(name, middle, card.y + 73, 12, style.FAINT, align="centre")


def under_the_cards(sides: int) -> float:
    return MARGIN + (sides + 1) // 2 * (CARD[1] + 8)


def draw_banner(canvas: Canvas, stage: Stage, footnote: str, most: float) -> None:
    """What is going on, at the top."""
    banner, inset = stage.banner, 52 if stage.banner.livery else 0
    most = min(most, 660) - 28 - inset
    parts = [
        (banner.heading, style.HEADING, banner.colour, True),
        (banner.detail, style.BODY - 1, style.TEXT, False),
        (footnote, style.SMALL, style.FAINT, False),
    ]
    lines = [
        (line, size, colour, bold)
        for text, size, colour, bold in parts
        for line in canvas.lines(text, most, size, bold)[:4]
    ]
    if not lines:
        return
    width = max(canvas.measure(line, size, bold) for line, size, _, bold in lines) + 28 + inset
    height = sum(size * LEADING for _, size, _, _ in lines) + 12
    canvas.box(Rect((canvas.width - width) / 2, MARGIN, width, height), style.PANEL, 12, style.RIM)
    if banner.livery:
        emblem(canvas, banner.livery, (canvas.width - width) / 2 + 14, MARGIN + height / 2, 40)
    y = MARGIN + 5.0
    for line, size, colour, bold in lines:
        canvas.text(
            line, (canvas.width + inset) / 2, y + size * LEADING / 2, size, colour, align="centre", bold=bold
        )
        y += size * LEADING


def draw_labels(canvas: Canvas, stage: Stage) -> None:
    taken: list[Rect] = []
    spots = [
        (canvas.points(stage.venue.table.to_screen(label.at)), label)
        for label in (*stage.labels, *stage.trail[1])
    ]
    for (x, y), label in sorted(spots, key=lambda spot: -spot[0][1]):
        width = canvas.measure(label.text, 15, True) + 12
        rect = Rect(x - width / 2, y - 33, width, 20)
        while any(
            abs(it.middle[0] - x) < (it.width + width) / 2 and abs(it.y - rect.y) < 19.5 for it in taken
        ):
            rect = rect._replace(y=rect.y - 4)
        if rect.x >= 0 and rect.y >= 0 and rect.right <= canvas.width and rect.bottom <= canvas.height:
            taken.append(rect)
            canvas.box(rect, style.PANEL, 10, label.colour)
            canvas.text(label.text, *rect.middle, 15, label.colour, align="centre", bold=True)


def draw_sums(canvas: Canvas, stage: Stage) -> None:
    """How each side's count adds up, under the board."""
    if not stage.sums:
        return
    columns = 2 if len(stage.sums) > 2 else 1
    lines = [(stage.look.sides[side], f"{stage.look.sides[side].name}:  {text}") for side, text in stage.sums]
    column = min(max(canvas.measure(text, 19, True) for _, text in lines) + 56, 460)
    width, height = max(column * columns, 300), -(-len(lines) // columns) * 30 + 36
    rect = Rect((canvas.width - width) / 2, canvas.height - STRIP - 18 - height, width, height)
    canvas.box(rect, style.SHEET, 12, style.GOLD)
    for at, (livery, text) in enumerate(lines):
        x, y = rect.x + 12 + at % columns * column, rect.y + 22 + at // columns * 30
        emblem(canvas, livery, x, y, 24)
        canvas.text(text, x + 32, y, 19, bold=True, most=column - 50)
    canvas.text(
        "Click or press Space to go on",
        rect.middle[0],
        rect.bottom - 14,
        style.SMALL,
        style.FAINT,
        align="centre",
    )


def tool_width(canvas: Canvas, tool: Tool) -> float:
    return canvas.measure(tool.label, 15) + canvas.measure(tool.cap, 12, True) + (21 if tool.key else 16)


def draw_tool(canvas: Canvas, rect: Rect, tool: Tool) -> None:
    hovered = canvas.hotspot(rect, tool.action)
    canvas.box(rect, style.GOLD if tool.lit else style.HOVER if hovered else style.BUTTON, 7)
    cap = canvas.text(
        tool.cap, rect.x + 8, rect.middle[1], 12, style.DARK if tool.lit else style.GOLD, bold=True
    )
    x = rect.x + 8 + (cap and cap + 5)
    canvas.text(
        tool.label, x, rect.middle[1], 15, style.DARK if tool.lit else style.TEXT, most=rect.right - x - 4
    )


def draw_toolbar(canvas: Canvas, tools: Sequence[Tool]) -> None:
    """Buttons along the bottom, on the right."""
    widths = [tool_width(canvas, tool) for tool in tools]
    width = sum(widths) + 4 * len(tools) + 8
    bar = Rect(canvas.width - MARGIN - width, canvas.height - STRIP - 8, width, STRIP)
    canvas.panel(bar)
    x = bar.x + 6
    for tool, wide in zip(tools, widths, strict=True):
        draw_tool(canvas, Rect(x, bar.y + 6, wide, STRIP - 12), tool)
        x += wide + 4


def draw_offers(canvas: Canvas, title: str, tools: Sequence[Tool], right: bool = False) -> None:
    """A list of choices in a bottom corner, clear of the shooting line."""
    if not tools:
        return
    width = (
        min(max(canvas.measure(title, style.SMALL) + 8, *(tool_width(canvas, it) for it in tools)), 380) + 16
    )
    height = 32 + 32 * len(tools)
    x = canvas.width - MARGIN - width if right else MARGIN
    rect = Rect(x, canvas.height - STRIP - 16 - height, width, height)
    canvas.panel(rect)
    canvas.text(title, x + 12, rect.y + 15, style.SMALL, style.FAINT, most=width - 20)
    for row, tool in enumerate(tools):
        draw_tool(canvas, Rect(x + 8, rect.y + 28 + 32 * row, width - 16, 28), tool)


def draw_controls(canvas: Canvas, top: float, rows: Sequence[tuple[str, str]]) -> None:
    """The card that tells how to play, down the left side. A row with no key is a heading."""
    rect = Rect(MARGIN, top, 292, 14 + sum(18 if key else 22 for key, _ in rows))
    canvas.box(rect, style.PANEL, 12, style.RIM)
    y = top + 5
    for key, does in rows:
        y += 18 if key else 22
        if key:
            canvas.text(key, rect.x + 12, y - 9, style.SMALL, style.GOLD, bold=True, most=88)
            canvas.text(does, rect.x + 104, y - 9, style.SMALL, most=182)
        else:
            canvas.text(does, rect.x + 12, y - 9, style.SMALL, style.FAINT, bold=True)


def draw_warning(canvas: Canvas, text: str, colour: str = style.BAD) -> None:
    """Why a shot will not do, under the board where the shooter is looking."""
    lines = canvas.lines(text, 380, 16)
    width, height = max(canvas.measure(line, 16) for line in lines) + 28, len(lines) * 16 * LEADING + 12
    rect = Rect((canvas.width - width) / 2, canvas.height - STRIP - 16 - height, width, height)
    canvas.box(rect, "#2e140cee", 10, colour, 2)
    canvas.paragraph(text, canvas.width / 2, rect.y + 6, 380, 16, align="centre")

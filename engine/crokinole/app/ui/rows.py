"""The plain rows of a page: text, tables and buttons."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from crokinole.app.input.events import InputEvent
from crokinole.app.ui import style
from crokinole.app.ui.canvas import LEADING, Action, Canvas, Rect
from crokinole.app.ui.form import Form
from crokinole.look import Livery

ACCEPT: Final = ("enter", "space")
INSET: Final = 14  # from a row's edge to its text
ASIDE: Final = 15  # the size of secondary text
FOCUSED: Final = "#f0c06024"
WELL: Final = "#00000060"  # behind a control


class Row:
    """One strip of a page. It lives for one draw or one event, and keeps what must last in the `Form`."""

    focusable = False
    label = ""
    help = ""
    indented = False  # it belongs to the row above
    key = ""  # tells it from the page's other rows; the page makes it from the label

    def strips(self, canvas: Canvas, width: float) -> Sequence["Row"]:
        """The parts that scroll one at a time."""
        return [self]

    def height(self, canvas: Canvas, width: float) -> float:
        return 40

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        pass

    def handle(self, event: InputEvent, form: Form) -> bool:
        """Hear an event while focused. Returns whether it was used."""
        return False


class Gap(Row):
    def height(self, canvas: Canvas, width: float) -> float:
        return 8


class Heading(Row):
    def __init__(self, text: str) -> None:
        self.label = text

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        x, y, most = rect.x + INSET, rect.bottom - 15, rect.width - 2 * INSET
        used = canvas.text(self.label, x, y, style.BODY, style.GOLD, bold=True, most=most) + 12
        if used < most:
            canvas.box(Rect(x + used, y + 1, most - used, 1), style.RIM, 0)


class Paragraph(Row):
    """Text that wraps."""

    def __init__(self, text: str, colour: str = style.FAINT, size: float = 16) -> None:
        self.label, self._colour, self._size = text, colour, size

    def strips(self, canvas: Canvas, width: float) -> Sequence[Row]:
        lines = canvas.lines(self.label, width - 2 * INSET, self._size)
        return [*(Paragraph(line, self._colour, self._size) if line else Gap() for line in lines), Gap()]

    def height(self, canvas: Canvas, width: float) -> float:
        return self._size * LEADING

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        canvas.text(self.label, rect.x + INSET, rect.middle[1], self._size, self._colour)


class Cells(Row):
    """A line of a table: a name, and then figures in columns."""

    def __init__(self, name: str, figures: Sequence[str], head: bool = False) -> None:
        self.label, self._figures, self._head = name, figures, head

    def height(self, canvas: Canvas, width: float) -> float:
        return 30

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        size, colour = (ASIDE, style.FAINT) if self._head else (style.BODY, style.TEXT)
        y, inner = rect.middle[1], rect.width - 2 * INSET
        column = 0.7 * inner / len(self._figures)
        canvas.text(self.label, rect.x + INSET, y, size, colour, bold=not self._head, most=0.3 * inner)
        for number, figure in enumerate(self._figures, 1):
            x = rect.x + INSET + 0.3 * inner + number * column
            canvas.text(figure, x, y, size, colour, align="right", most=column - 6)


class Control(Row):
    """A row that takes the focus."""

    focusable = True

    def backing(self, canvas: Canvas, rect: Rect, form: Form, action: Action, fill: str = "") -> Rect:
        """Draw its plate, which does `action` when clicked. Returns the plate."""
        plate = Rect(rect.x, rect.y + 2, rect.width, rect.height - 4)
        form.hotspot(canvas, plate, self.key, action)
        hovered = form.pointing and plate.holds(canvas.pointer)
        if form.focus == self.key:
            canvas.box(plate, FOCUSED, 9, style.GOLD, 1.5)
        elif hovered or fill:
            canvas.box(plate, (style.HOVER if fill else style.BUTTON) if hovered else fill, 9)
        return plate

    def caption(self, canvas: Canvas, plate: Rect, most: float, livery: Livery | None = None) -> None:
        x, y = plate.x + INSET, plate.middle[1]
        if livery:
            canvas.picture(Rect(x, y - 13, 26, 26), livery.emblem, livery.colour, 13)
        indent = 36 if livery or self.indented else 0
        canvas.text(self.label, x + indent, y, most=most - indent)


class Button(Control):
    """`detail` stands at its right, and `text` under its label. A `main` one is what most players want."""

    def __init__(
        self,
        label: str,
        action: Action,
        detail: str = "",
        help: str = "",
        *,
        text: str = "",
        tint: str = "",
        main: bool = False,
    ) -> None:
        self.label, self.action, self.detail, self.help = label, action, detail, help
        self.text, self.tint, self.main = text, tint, main
        self._wrapped: dict[tuple[float, float], list[str]] = {}  # a long list outgrows the canvas's own

    def height(self, canvas: Canvas, width: float) -> float:
        return 46 + len(self._lines(canvas, width)) * ASIDE * LEADING

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        plate = self.backing(canvas, rect, form, partial(form.act, self.action), style.BUTTON)
        lit = self.main and form.focus == self.key
        if lit:
            canvas.box(plate, style.GOLD, 9)
        colour = style.DARK if lit else style.GOLD if self.main else style.TEXT
        aside = style.DARK if lit else style.FAINT
        x, y, inner = plate.x + INSET, plate.y + 21, plate.width - 2 * INSET
        room = max(inner - canvas.measure(self.label, 18, True) - 16, 0.4 * inner)
        used = canvas.text(self.detail, x + inner, y, ASIDE, self.tint or aside, align="right", most=room)
        canvas.text(self.label, x, y, 18, colour, bold=True, most=inner - used - 12)
        for number, line in enumerate(self._lines(canvas, rect.width), 1):
            canvas.text(line, x, y + 2 + number * ASIDE * LEADING, ASIDE, aside, most=inner + 2)

    def handle(self, event: InputEvent, form: Form) -> bool:
        if event.pressed(*ACCEPT):
            form.act(self.action)
        return event.pressed(*ACCEPT)

    def _lines(self, canvas: Canvas, width: float) -> list[str]:
        if (size := (width, canvas.scale)) not in self._wrapped:
            self._wrapped = {size: at_most(canvas, self.text, width - 2 * INSET, 4)}
        return self._wrapped[size]


class Bar(Control):
    """Buttons side by side."""

    def __init__(self, label: str, buttons: Sequence[Button]) -> None:
        self.label, self.buttons = label, buttons

    def height(self, canvas: Canvas, width: float) -> float:
        return 46

    def draw(self, canvas: Canvas, rect: Rect, form: Form) -> None:
        needs = [canvas.measure(it.label, bold=True) + 30 + 70 * it.main for it in self.buttons]
        if all(len(canvas.render(it.label)) == 1 for it in self.buttons):
            needs = [1.0] * len(needs)
        x, stretch = rect.x, (rect.width - 8 * (len(needs) - 1)) / sum(needs)
        for column, (button, need) in enumerate(zip(self.buttons, needs, strict=True)):
            plate = Rect(x, rect.y + 3, need * stretch, rect.height - 6)
            hovered = form.hotspot(canvas, plate, self.key, partial(self._press, form, column))
            focused = form.focus == self.key and column == self._column(form)
            if hovered or (focused and not self.help):
                self.help = button.help
            if button.main:
                canvas.box(plate, "#ffd680" if hovered else style.GOLD, 9, style.TEXT if focused else "", 2.5)
            elif focused:
                canvas.box(plate, FOCUSED, 9, style.GOLD, 1.5)
            else:
                canvas.box(plate, style.HOVER if hovered else style.BUTTON, 9)
            colour = style.DARK if button.main else style.TEXT
            canvas.text(
                button.label, *plate.middle, colour=colour, align="centre", bold=True, most=plate.width - 8
            )
            x = plate.right + 8

    def handle(self, event: InputEvent, form: Form) -> bool:
        if step := sideways(event):
            form.column = (self._column(form) + step) % len(self.buttons)
        elif event.pressed(*ACCEPT):
            self._press(form, self._column(form))
        return bool(step) or event.pressed(*ACCEPT)

    def _column(self, form: Form) -> int:
        return min(form.column, len(self.buttons) - 1)

    def _press(self, form: Form, column: int) -> None:
        form.column = column
        form.act(self.buttons[column].action)


def at_most(
    canvas: Canvas, text: str, width: float, most: int, size: float = ASIDE, bold: bool = False
) -> list[str]:
    """Return the text in at most so many lines. The rest runs on in the last, which is cut short if drawn."""
    lines = canvas.lines(text, width, size, bold)
    return [*lines[: most - 1], " ".join(lines[most - 1 : most + 1])] if len(lines) > most else lines


def sideways(event: InputEvent) -> int:
    return event.struck("arrow_right") - event.struck("arrow_left")


def small_button(canvas: Canvas, rect: Rect, form: Form, key: str, label: str, action: Action) -> None:
    """A button inside a row, for the mouse."""
    canvas.box(rect, style.HOVER if form.hotspot(canvas, rect, key, action) else style.BUTTON, 7)
    label = canvas.render(label)
    size = style.HEADING if len(label) == 1 else ASIDE
    canvas.text(label, rect.middle[0], rect.middle[1] - (len(label) == 1), size, align="centre")

"""A page of a menu: a title, rows that scroll, a line of help, and buttons at its foot."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Final

from crokinole.app.input.events import MOUSE_BUTTONS, InputEvent
from crokinole.app.ui import style
from crokinole.app.ui.canvas import LEADING, Canvas, Rect
from crokinole.app.ui.display import Display, Screen
from crokinole.app.ui.form import Form
from crokinole.app.ui.rows import ACCEPT, ASIDE, INSET, Bar, Button, Heading, Row, at_most, sideways
from crokinole.app.ui.scroll import Scroll

FOOT: Final = "\0foot"  # the key of the buttons at the foot
_NOTHING: Final = "\0nothing"  # the focus of a page on which nothing has been chosen yet
_TITLE_LINE: Final = 34
_MARGIN: Final = 24
_PADDING: Final = 22
_TALLEST: Final = 960
_STRIDE: Final = 3  # strips, for one notch of the wheel or one arrow through text
_MOST_HELP: Final = 4  # lines
_MOST_TROUBLE: Final = 10


class Page(Screen):
    title = ""
    width = 600.0
    head = 66.0  # the height that the title takes
    centred = False  # otherwise it stands at the left, beside the board

    def __init__(self, display: Display) -> None:
        super().__init__(display)
        self.form, self._scroll = Form(display), Scroll()
        self._place = 0  # of the focus among the rows that take it, in case its row goes
        self._revealed: object = None
        self._seen = False
        self._first_focus = ""

    def rows(self) -> list[Row]:
        return []

    def buttons(self) -> list[Button]:
        """Those at the foot, before Back. Enter presses a `main` one from any row that has no use for it."""
        return []

    def trouble(self) -> str:
        """What is wrong with the page as it stands."""
        return ""

    def back(self) -> None:
        self.display.pop()

    def leave_with(self, news: str, pages: int = 1) -> None:
        """Go back that many pages, and say there what was done."""
        for _ in range(pages):
            self.display.pop()
        if isinstance(below := self.display.screens[-1], Page):
            below.form.news = news

    def restart(self, place: int = 0) -> None:
        """Scroll to the top, with the focus on that one of the rows that take it."""
        self.form.focus, self._place, self._scroll.first = "", place, 0

    def wait_for_a_choice(self, first: str) -> None:
        """Give no row the focus, so that Space and Enter do nothing. An arrow gives it to the row `first`."""
        self.form.focus, self._first_focus = _NOTHING, first

    def foot(self) -> list[Button]:
        return [*self.buttons(), Button("Back", self.back)]

    def handle(self, event: InputEvent) -> None:
        form = self.form
        if event.kind == "move":
            self._point(event)
        elif event.kind == "up":
            self._scroll.dragging = False
        elif event.key in MOUSE_BUTTONS:
            self._scroll.by(_STRIDE * (event.pressed("wheel_down") - event.pressed("wheel_up")))
        elif event.kind != "text" or self._seen:  # the key that opened this page is not typed into it
            form.pointing = False
            form.attempt(partial(self._key, event))

    def shortcut(self, event: InputEvent) -> None:
        """Hear a key that neither the focused row nor the page had a use for."""

    def draw(self, canvas: Canvas) -> None:
        form, inner = self.form, self._width(canvas) - 2 * _PADDING
        strips, foot = self._lay_out(canvas)
        heights = [strip.height(canvas, inner) for strip in strips]
        trouble = at_most(canvas, self._wrong(canvas) or form.news, inner - 2 * INSET, _MOST_TROUBLE)
        helps = [it.help for it in (*strips, *(foot.buttons if foot else ()))]
        help_lines = max((len(at_most(canvas, it, inner - 2 * INSET, _MOST_HELP)) for it in helps), default=0)
        below = 20 + _block(len(trouble), 22) + _block(help_lines, 18) + (58 if foot else 4)
        tallest = min(canvas.height - 2 * _MARGIN, _TALLEST)
        head = self.head + _TITLE_LINE * max(len(self._title_lines(canvas, inner - 2 * INSET)) - 1, 0)
        room = min(sum(heights), tallest - head - below)
        panel = self._panel(canvas, head + room + below, tallest)
        canvas.panel(panel, style.SHEET)
        x, top = panel.x + _PADDING, panel.y + head
        self.draw_title(canvas, Rect(x + INSET, panel.y, inner - 2 * INSET, head))

        self._scroll.fit(heights, room)
        keys = [strip.key for strip in strips]
        if self._revealed != (form.focus, room) and form.focus in keys:
            focused = keys.index(form.focus)
            # A row that was clicked stays under the pointer, also while it is typed in.
            if form.focus != form.clicked or focused not in self._scroll.shown:
                self._scroll.reveal(focused)
        self._revealed, self._seen = (form.focus, room), True
        self._scroll.draw(canvas, Rect(panel.right - 14, top + 2, 6, room - 4))
        placed, y = [], top
        for number in self._scroll.shown:
            placed.append((strips[number], Rect(x, y, inner, heights[number])))
            y += heights[number]
        if placed and isinstance(placed[-1][0], Heading) and self._scroll.shown.stop < len(strips):
            placed.pop()
        if foot:
            wide = inner if len(foot.buttons) > 1 else 140
            placed.append((foot, Rect(x + inner - wide, panel.bottom - 62, wide, 46)))
        for strip, rect in placed:
            strip.draw(canvas, rect, form)

        if self._scroll.shown.stop < len(strips):
            more = Rect(panel.right - _PADDING - 84, top + room - 2, 84, 20)
            hovered = canvas.hotspot(more, partial(self._scroll.by, max(len(placed) - 2, 1)))
            colour = style.TEXT if hovered else style.GOLD
            canvas.text("more ↓", more.right - INSET, more.middle[1], ASIDE, colour, align="right")
        self._draw_below(canvas, Rect(x, top + room + 14, inner, 0), trouble, placed if help_lines else [])

    def _draw_below(
        self, canvas: Canvas, rect: Rect, trouble: list[str], placed: list[tuple[Row, Rect]]
    ) -> None:
        """What is wrong, and the help of whichever of `placed` is pointed at or else focused."""
        form, (x, y, inner, _) = self.form, rect
        if trouble:
            colour = style.BAD if self._wrong(canvas) else style.GOOD
            canvas.box(Rect(x, y + 4, inner, _block(len(trouble), 16)), f"{colour}1c", 9, f"{colour}80")
            _write(canvas, trouble, x + INSET, y + 12, inner - 2 * INSET, colour)
            y += _block(len(trouble), 22)
        if placed:
            canvas.box(Rect(x + INSET, y + 4, inner - 2 * INSET, 1), style.RIM, 0)
            hovered = [it for it, rect in placed if form.pointing and it.help and rect.holds(canvas.pointer)]
            about = hovered or [it for it, _ in placed if it.key == form.focus]
            lines = at_most(canvas, about[0].help if about else "", inner - 2 * INSET, _MOST_HELP)
            _write(canvas, lines, x + INSET, y + 12, inner - 2 * INSET, style.FAINT)

    def _wrong(self, canvas: Canvas) -> str:
        lacking = canvas.undrawable("".join(draft.text for draft in self.form.drafts.values()))
        letters = (
            "one of those letters, and shows it as"
            if len(lacking) == 1
            else "some of those letters, and shows each as"
        )
        return (
            self.form.error
            or (lacking and f"The game cannot draw {letters} a question mark.")
            or self.trouble()
        )

    def draw_title(self, canvas: Canvas, rect: Rect) -> None:
        for number, line in enumerate(self._title_lines(canvas, rect.width)):
            canvas.text(line, rect.x, rect.y + 37 + number * _TITLE_LINE, 28, bold=True, most=rect.width)

    def _title_lines(self, canvas: Canvas, width: float) -> list[str]:
        return at_most(canvas, self.title, width, 3, size=28, bold=True)

    def _width(self, canvas: Canvas) -> float:
        return min(self.width, canvas.width - 2 * _MARGIN)

    def _panel(self, canvas: Canvas, height: float, tallest: float) -> Rect:
        width = self._width(canvas)
        if self.centred:
            return Rect((canvas.width - width) / 2, (canvas.height - height) / 2, width, height)
        # Its top stays put as rows come and go, so that nothing moves from under the pointer.
        x = max(_MARGIN, (canvas.width - 1500) / 2)
        return Rect(x, (canvas.height - tallest) / 2, width, height)

    def _lay_out(self, canvas: Canvas) -> tuple[list[Row], Bar | None]:
        """The strips with their keys, and the foot. The focus ends on one of them."""
        form, seen = self.form, Counter[str]()
        strips = [it for row in self.rows() for it in row.strips(canvas, self._width(canvas) - 2 * _PADDING)]
        keys = []
        for strip in strips:
            if strip.focusable:
                name = strip.key.partition("\0")[0] or strip.label
                strip.key = f"{name}\0{seen[name]}" if seen[name] else name
                seen[name] += 1
                keys.append(strip.key)
        foot = Bar("", buttons) if (buttons := self.foot()) else None
        if foot:
            foot.key = FOOT
            keys.append(FOOT)
        if keys and form.focus not in (*keys, _NOTHING):
            form.focus = keys[min(self._place, len(keys) - 1)]
        self._place = keys.index(form.focus) if form.focus in keys else 0
        form.drafts = {key: draft for key, draft in form.drafts.items() if key in keys}
        return strips, foot

    def _point(self, event: InputEvent) -> None:
        if self._scroll.dragging:
            self._scroll.drag(self.display.canvas.points(event.at)[1])
        if self._scroll.dragging or not self.form.pointing:
            self.form.pointing = True
            self.display.redraw()

    def _key(self, event: InputEvent) -> None:
        form = self.form
        strips, foot = self._lay_out(self.display.canvas)
        rows = [*strips, foot] if foot else strips
        at = next((n for n, row in enumerate(rows) if row.focusable and row.key == form.focus), None)
        step = event.struck("arrow_down") - event.struck("arrow_up")
        leap = event.struck("page_down") - event.struck("page_up")
        if event.pad is not None:
            leap = event.pressed("e") - event.pressed("q")  # its shoulder buttons
        if form.focus == _NOTHING and event.pressed(*ACCEPT):
            form.news = "Click a button, or choose one with the arrow keys."
        elif form.focus == _NOTHING and (step or sideways(event) or event.pressed("tab")):
            form.move_to(self._first_focus)
        elif not leap and at is not None and rows[at].handle(event, form):
            self._revealed = None
        elif event.pressed("escape"):
            # A slip in the last thing typed is pointed out once, before the page goes.
            known = form.error
            form.settle()
            if form.error in ("", known):
                self.back()
        elif step:
            self._step(rows, len(strips), at or 0, step)
        elif event.struck("tab") and at is not None:
            self._focus_next(rows, at, -1 if event.shift else 1)
        elif leap:
            self._scroll.by(leap * max(len(self._scroll.shown) - 1, 1))
            shown = [strips[n] for n in self._scroll.shown if n < len(strips) and strips[n].focusable]
            if shown:
                form.move_to(shown[-1 if leap > 0 else 0].key)
        elif event.pressed("enter") and (main := [it for it in self.buttons() if it.main]):
            form.act(main[0].action)
        else:
            self.shortcut(event)

    def _step(self, rows: list[Row], count: int, at: int, step: int) -> None:
        """Go to the next row that takes the focus, but scroll through any text on the way to it."""
        shown = self._scroll.shown
        onward = range(shown.stop, count) if step > 0 else range(shown.start - 1, -1, -1)
        nearer = range(at + 1, shown.stop + _STRIDE) if step > 0 else range(shown.start - _STRIDE, at)
        near = any(rows[n].focusable for n in nearer if 0 <= n < count)
        only_text = not any(rows[n].focusable for n in onward)
        if near or not (at < count or only_text) or not self._scroll.by(step * _STRIDE):
            self._focus_next(rows, at, step)

    def _focus_next(self, rows: list[Row], at: int, step: int) -> None:
        around = (rows[(at + step * n) % len(rows)] for n in range(1, len(rows) + 1))
        if row := next((row for row in around if row.focusable), None):
            self.form.move_to(row.key)
            if row.key == FOOT:
                self.form.column = 0


class Sheet(Page):
    """A ready page in the middle of the window, which leaves the table as it is."""

    width = 480.0
    centred = True

    def __init__(self, display: Display, title: str, rows: Callable[[], list[Row]]) -> None:
        super().__init__(display)
        self.title, self._rows = title, rows

    def rows(self) -> list[Row]:
        return self._rows()


def _block(lines: int, padding: float) -> float:
    return lines * ASIDE * LEADING + padding if lines else 0


def _write(canvas: Canvas, lines: list[str], x: float, top: float, width: float, colour: str) -> None:
    for number, line in enumerate(lines):
        canvas.text(line, x, top + (number + 0.5) * ASIDE * LEADING, ASIDE, colour, most=width + 2)

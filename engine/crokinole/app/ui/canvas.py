"""The flat display over the table. A screen draws it afresh whenever it changes, in points.

The canvas is always at least 640 by 520 points, whatever the window's size, shape or density.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Final, Literal, NamedTuple

from panda3d.core import Camera, CardMaker, GraphicsOutput, NodePath, OrthographicLens, TransparencyAttrib

from crokinole.app.scene import paint
from crokinole.app.scene.assets import Shaders
from crokinole.app.ui import style
from crokinole.app.ui.keymap import Keymap
from crokinole.app.ui.lettering import Lettering
from crokinole.board import Point
from crokinole.files.text import printable
from crokinole.files.translator import Translator
from crokinole.look import Drawing

LEAST: Final = (640, 520)
ROOMY: Final = (960, 720)  # what it has if the window allows
_SMALLEST: Final = 0.875  # pixels to a point, below which small print is hard to read
LEADING: Final = 1.3  # the height of a line of text, in units of its size

Action = Callable[[], object]
Align = Literal["left", "centre", "right"]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def overlaps(self, other: "Rect") -> bool:
        return (
            self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
        )

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom


class Canvas:
    def __init__(self, output: GraphicsOutput, translator: Translator) -> None:
        self.render = translator.render
        self._output, self._shaders, self._lettering = output, Shaders(output), Lettering()
        self._root, self._lens = NodePath("display"), OrthographicLens()
        self._lens.set_near_far(-1, 1)
        self._root.set_depth_test(False)
        self._root.set_two_sided(True)
        self._root.set_transparency(TransparencyAttrib.M_alpha)
        self._root.set_shader_inputs(rim=(0, 0, 0, 0), shape=(1, 1, 0, 0))
        region = output.make_display_region()
        region.set_sort(100)
        region.set_camera(self._root.attach_new_node(Camera("display", self._lens)))
        card = CardMaker("card")
        card.set_frame(0, 1, -1, 0)
        self._card = NodePath(card.generate())
        self._shown: dict[tuple[Hashable, int], tuple[NodePath, object]] = {}
        self._kept: dict[tuple[Hashable, int], tuple[NodePath, object]] = {}
        self._counts: dict[Hashable, int] = {}
        self._wrapped: dict[tuple[str, int, int, bool], list[str]] = {}
        self._spots: list[tuple[Rect, Action]] = []
        self.words: list[tuple[str, Rect]] = []  # every line now on show, and where
        self.scale, self.width, self.height = 1.0, float(LEAST[0]), float(LEAST[1])
        self.pointer: Point = (-1.0, -1.0)
        self.text_size, self.keys = 1.0, Keymap({})
        self.panels: list[Rect] = []  # now on show

    def begin(self, pointer: Point) -> None:
        width, height = max(self._output.get_x_size(), 1), max(self._output.get_y_size(), 1)
        # In sixteenths, so that dragging the window's edge does not make a font for every size.
        wanted = max(min(width / ROOMY[0], height / ROOMY[1]), _SMALLEST) * self.text_size
        self.scale = max(int(16 * min(wanted, width / LEAST[0], height / LEAST[1])), 4) / 16
        self.width, self.height = width / self.scale, height / self.scale
        self._lens.set_film_size(width, height)
        self._lens.set_film_offset(width / 2, -height / 2)
        self.pointer = self.points(pointer)
        self._kept, self._shown, self._spots, self.words, self.panels = self._shown, {}, [], [], []

    def end(self) -> None:
        for node, _ in self._kept.values():
            node.remove_node()
        self._kept, self._counts = {}, {}

    def points(self, pixels: Point) -> Point:
        return pixels[0] / self.scale, pixels[1] / self.scale

    def hotspot(self, rect: Rect, action: Action) -> bool:
        """Make a click there do `action`. Returns whether the pointer is over it."""
        self._spots.append((rect, action))
        return rect.holds(self.pointer)

    def spot_at(self, pixels: Point) -> tuple[Rect, Action] | None:
        return next((spot for spot in reversed(self._spots) if spot[0].holds(self.points(pixels))), None)

    def box(self, rect: Rect, colour: str, radius: float = 10, rim: str = "", rim_width: float = 1) -> None:
        def make() -> NodePath:
            return self._shaded(self._card.copy_to(self._root), "BOX")

        self._show("box", make, self._cut, rect, colour, radius, rim, rim_width)

    def panel(self, rect: Rect, colour: str = style.PANEL, solid: bool = True) -> None:
        """Backing for text, which the table keeps clear of. A `solid` one stops clicks."""
        self.box(rect, colour, 12, style.RIM)
        self.panels.append(rect)
        if solid:
            self.hotspot(rect, _nothing)

    def picture(self, rect: Rect, drawing: Drawing, background: str | None, radius: float) -> None:
        """An emblem or a die's face; with no background, only its strokes."""
        pixels = min(max(round(rect.width * self.scale), 8), 256)

        def make() -> NodePath:
            node = self._shaded(self._card.copy_to(self._root), "PICTURE")
            node.set_texture(paint(drawing, pixels, background))
            return node

        self._show(
            (drawing, background, pixels),
            make,
            self._cut,
            rect,
            "#ffffff",
            radius,
            "#f6ecd870",
            float(bool(background)),
        )

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = style.BODY,
        colour: str = style.TEXT,
        *,
        align: Align = "left",
        bold: bool = False,
        most: float = 0,
    ) -> float:
        """One line whose middle is at height `y`, cut short past the width `most`. Returns its width."""
        if not text:
            return 0.0
        text, pixels = self.render(text), self._pixels(size)
        if most:
            text = self._lettering.shorten(text, most * self.scale, pixels, bold)
        width = self.measure(text, size, bold)
        x -= width * {"left": 0, "centre": 0.5, "right": 1}[align]

        def make() -> NodePath:
            node = self._root.attach_new_node("line")
            self._lettering.shape(text, pixels, bold).reparent_to(node)
            return self._shaded(node, "GLYPHS")

        self._show((text, pixels, bold), make, self._set, x, y, pixels, colour)
        self.words.append((text, Rect(x, y - size / 2, width, size)))
        return width

    def paragraph(
        self,
        text: str,
        x: float,
        top: float,
        width: float,
        size: float = style.BODY,
        colour: str = style.TEXT,
        *,
        align: Align = "left",
        bold: bool = False,
    ) -> float:
        """Text wrapped to `width`. Returns its height."""
        lines = self.lines(text, width, size, bold)
        height = len(lines) * size * LEADING
        self.text_lines(lines, x, top + height / 2, size, colour, align=align, bold=bold)
        return height

    def text_lines(
        self,
        lines: Sequence[str],
        x: float,
        y: float,
        size: float = style.BODY,
        colour: str = style.TEXT,
        *,
        align: Align = "left",
        bold: bool = False,
        most: float = 0,
    ) -> None:
        """Draw the lines one below another, with the middle of them all at height `y`."""
        for number, line in enumerate(lines):
            middle = y + (number - (len(lines) - 1) / 2) * size * LEADING
            self.text(line, x, middle, size, colour, align=align, bold=bold, most=most)

    def lines(self, text: str, width: float, size: float = style.BODY, bold: bool = False) -> list[str]:
        key = (self.render(text), round(width * self.scale), self._pixels(size), bold)
        if key not in self._wrapped:
            if len(self._wrapped) > 500:
                self._wrapped.clear()
            self._wrapped[key] = self._lettering.wrap(*key) if text else []
        return self._wrapped[key]

    def undrawable(self, text: str) -> str:
        """Each of its characters that the font lacks."""
        return "".join(dict.fromkeys(filter(self._lettering.lacks, printable(text))))

    def measure(self, text: str, size: float = style.BODY, bold: bool = False) -> float:
        return self._lettering.width(self.render(text), self._pixels(size), bold) / self.scale

    def button(
        self, rect: Rect, label: str, action: Action, lit: bool = False, size: float = style.BODY
    ) -> None:
        hovered = self.hotspot(rect, action)
        self.box(rect, style.GOLD if lit else style.HOVER if hovered else style.BUTTON, 8)
        colour = style.DARK if lit else style.TEXT
        self.text(label, *rect.middle, size, colour, align="centre", bold=lit, most=rect.width - 8)

    def _pixels(self, size: float) -> int:
        return max(round(size * self.scale), 4)

    def _show(
        self, what: Hashable, make: Callable[[], NodePath], arrange: Callable[..., None], *how: object
    ) -> None:
        """Show one more `what`. Making a node and arranging it are both dear, so last time's serves again."""
        self._counts[what] = count = self._counts.get(what, 0) + 1
        node, was = self._kept.pop((what, count)) if (what, count) in self._kept else (make(), None)
        now = (len(self._shown), self.scale, how)
        if now != was:
            node.set_bin("fixed", len(self._shown), 1)
            arrange(node, *how)
        self._shown[what, count] = node, now

    def _set(self, node: NodePath, x: float, y: float, pixels: int, colour: str) -> None:
        node.set_pos(round(x * self.scale), 0, -round(y * self.scale + 0.33 * pixels))
        node.set_scale(pixels)
        node.set_shader_input("ink", _rgba(colour))

    def _shaded(self, node: NodePath, variant: str) -> NodePath:
        node.set_shader(self._shaders.get("display", variant))
        return node

    def _cut(
        self, node: NodePath, rect: Rect, colour: str, radius: float, rim: str, rim_width: float
    ) -> None:
        x, y, width, height = (round(side * self.scale) for side in rect)
        width, height = max(width, 1), max(height, 1)
        node.set_pos(x, 0, -y)
        node.set_scale(width, 1, height)
        shape = (width, height, min(radius * self.scale, width / 2, height / 2), rim_width * self.scale)
        node.set_shader_inputs(ink=_rgba(colour), rim=_rgba(rim or colour), shape=shape)


def _rgba(colour: str) -> tuple[float, ...]:
    return tuple(part / 255 for part in bytes.fromhex(f"{colour[1:]}ff")[:4])


def _nothing() -> None:
    pass

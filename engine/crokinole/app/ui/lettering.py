"""Text: its fonts, its width, and its shape."""

from functools import lru_cache
from typing import Any

from panda3d.core import DynamicTextFont, NodePath, SamplerState, TextNode

from crokinole.app.paths import typeface
from crokinole.files.text import printable

_MARGIN = 2


class Lettering:
    """Sets lines of text at whole pixel sizes, one font to a size so that each stays crisp."""

    def __init__(self) -> None:
        self._pens: dict[tuple[int, bool], TextNode] = {}
        self.width = lru_cache(maxsize=2000)(self._width)

    def _width(self, text: str, pixels: int, bold: bool) -> float:
        return self._pen(pixels, bold).calc_width(self._drawable(text)) * pixels

    def lacks(self, character: Any) -> bool:  # it is a str, which the stubs do not allow
        return not (
            character.isascii() or character.isspace() or self._pen(16, False).has_exact_character(character)
        )

    def _drawable(self, text: str) -> str:
        """A question mark says more than the font's empty box."""
        return "".join("?" if self.lacks(it) else it for it in printable(text))

    def shape(self, text: str, pixels: int, bold: bool) -> NodePath:
        """One line, in units of its size, from the left end of its baseline."""
        pen = self._pen(pixels, bold)
        # Panda3D reads some control characters as markup.
        pen.set_wtext(self._drawable(text))
        line = NodePath(pen.generate())
        # Panda3D sets each glyph off to the right and down by its texture's margin.
        line.set_pos(-_MARGIN / pixels, 0, _MARGIN / pixels)
        return line

    def wrap(self, text: str, width: float, pixels: int, bold: bool) -> list[str]:
        lines = []
        for paragraph in text.split("\n"):
            line = ""
            for word in paragraph.split(" "):
                longer = f"{line} {word}" if line else word
                if line and self.width(longer, pixels, bold) > width:
                    lines.append(line)
                    longer = word
                while len(fitting := self._fitting(longer, width, pixels, bold)) < len(longer):
                    lines.append(fitting)
                    longer = longer[len(fitting) :]
                line = longer
            lines.append(line)
        return lines

    def shorten(self, text: str, width: float, pixels: int, bold: bool) -> str:
        if self.width(text, pixels, bold) <= width:
            return text
        return self._fitting(text, width - self.width("…", pixels, bold), pixels, bold).rstrip() + "…"

    def _fitting(self, text: str, width: float, pixels: int, bold: bool) -> str:
        """As much of the text as fits, and at least one character."""
        while len(text) > 1 and (needs := self.width(text, pixels, bold)) > width:
            text = text[: max(1, min(len(text) - 1, int(len(text) * width / needs) + 1))]
        return text

    def _pen(self, pixels: int, bold: bool) -> TextNode:
        if (pixels, bold) not in self._pens:
            font = DynamicTextFont(typeface(bold))
            font.set_pixels_per_unit(pixels)
            font.set_texture_margin(_MARGIN)
            font.set_page_size(512, 512)
            font.set_minfilter(SamplerState.FT_linear)
            self._pens[pixels, bold] = pen = TextNode("pen")
            pen.set_font(font)
        return self._pens[pixels, bold]

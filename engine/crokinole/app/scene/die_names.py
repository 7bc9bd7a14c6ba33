"""This module turns a name into a drawing, for the face of a die that has no drawing of its own."""

import textwrap
from typing import Final, cast

from panda3d.core import DynamicTextFont, GeomNode, GeomVertexReader, NodePath, TextNode

from crokinole.app.paths import typeface
from crokinole.app.scene.painting import rgb
from crokinole.board import Point
from crokinole.files.text import printable
from crokinole.look import Drawing, Stroke

_TEXT_EXTENT: Final = 0.82  # of a face, which spans -1 to 1
_TALLEST: Final = 1.5  # the size of the letters of a very short name
_LINE_LENGTH: Final = 9  # characters, past which a name of several words takes another line


def text_colour_on(background: str) -> str:
    """Return a dark colour for letters on a pale background, and a pale one for a dark background."""
    red, green, blue = rgb(background)
    return "#1c1410" if 0.3 * red + 0.6 * green + 0.1 * blue > 0.5 else "#f6ecd8"


def name_drawing(name: str, background: str) -> Drawing:
    """Return a drawing of the name that fills a die's face, in a colour that shows on that background."""
    triangles = _letter_triangles(
        "\n".join(textwrap.wrap(printable(name[:60]), _LINE_LENGTH, break_long_words=False))
    )
    if not triangles:
        return ()
    xs, ys = zip(*(corner for triangle in triangles for corner in triangle), strict=True)
    middle_x, middle_y = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
    scale = min(2 * _TEXT_EXTENT / max(max(xs) - min(xs), max(ys) - min(ys)), _TALLEST)
    ink = text_colour_on(background)
    return tuple(
        Stroke(
            tuple(((x - middle_x) * scale, (y - middle_y) * scale) for x, y in triangle), 0, ink, fill=True
        )
        for triangle in triangles
    )


def _letter_triangles(text: str) -> list[list[Point]]:
    """Return the triangles that fill the letters of the text, in units of the letters' size."""
    font = DynamicTextFont(typeface(bold=True))
    font.set_render_mode(DynamicTextFont.RM_polygon)
    pen = TextNode("name")
    pen.set_font(font)
    pen.set_align(TextNode.A_center)
    pen.set_wtext(text)
    letters = NodePath("letters")
    letters.attach_new_node(pen.generate())
    letters.flatten_strong()
    triangles = []
    for node in letters.find_all_matches("**/+GeomNode"):
        for geom in cast(GeomNode, node.node()).get_geoms():
            reader = GeomVertexReader(geom.get_vertex_data(), "vertex")
            for primitive in geom.decompose().get_primitives():
                corners = []
                for vertex in primitive.get_vertex_list():
                    reader.set_row(vertex)
                    x, _, y = reader.get_data3()
                    corners.append((x, y))
                triangles += [corners[first : first + 3] for first in range(0, len(corners), 3)]
    return triangles

"""Packs vertices and triangles into Panda3D nodes."""

from array import array
from collections.abc import Iterable

from panda3d.core import (
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    InternalName,
)


def vertex_format(**columns: int) -> GeomVertexFormat:
    """A position, then the named shader attributes with that many floats each."""
    layout = GeomVertexArrayFormat()
    layout.add_column(InternalName.get_vertex(), 3, Geom.NT_float32, Geom.C_point)
    for name, count in columns.items():
        layout.add_column(InternalName.make(name), count, Geom.NT_float32, Geom.C_other)
    return GeomVertexFormat.register_format(GeomVertexFormat(layout))


def mesh(name: str, layout: GeomVertexFormat, vertices: Iterable[float], corners: Iterable[int]) -> GeomNode:
    """A node of triangles: `corners` lists three vertex numbers for each, anticlockwise."""
    return packed_mesh(name, layout, array("f", vertices).tobytes(), array("I", corners).tobytes(), wide=True)


def packed_mesh(
    name: str, layout: GeomVertexFormat, vertices: bytes, corners: bytes, wide: bool = False
) -> GeomNode:
    """The same from bytes, the corners being 16 bits each, or 32 if `wide`."""
    data = GeomVertexData(name, layout, Geom.UH_static)
    data.modify_array_handle(0).set_data(vertices)
    triangles = GeomTriangles(Geom.UH_static)
    triangles.set_index_type(Geom.NT_uint32 if wide else Geom.NT_uint16)
    triangles.modify_vertices().modify_handle().set_data(corners)
    geom = Geom(data)
    geom.add_primitive(triangles)
    node = GeomNode(name)
    node.add_geom(geom)
    return node


def square() -> GeomNode:
    """From -1 to 1 in x and y."""
    return mesh("square", vertex_format(), (-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0), (0, 1, 2, 0, 2, 3))

"""This module packs vertices and triangles into Panda3D nodes."""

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
    """Return a vertex format with a position, and then each named shader attribute with that many floats."""
    layout = GeomVertexArrayFormat()
    layout.add_column(InternalName.get_vertex(), 3, Geom.NT_float32, Geom.C_point)
    for name, count in columns.items():
        layout.add_column(InternalName.make(name), count, Geom.NT_float32, Geom.C_other)
    return GeomVertexFormat.register_format(GeomVertexFormat(layout))


def mesh(name: str, layout: GeomVertexFormat, vertices: Iterable[float], corners: Iterable[int]) -> GeomNode:
    """Return a node of triangles. `corners` lists three vertex numbers for each triangle, anticlockwise."""
    return packed_mesh(
        name, layout, array("f", vertices).tobytes(), array("I", corners).tobytes(), wide_indices=True
    )


def packed_mesh(
    name: str, layout: GeomVertexFormat, vertices: bytes, corners: bytes, wide_indices: bool = False
) -> GeomNode:
    """Return a node of triangles, from vertices and vertex numbers that are packed as bytes already.

    Each vertex number in `corners` has 16 bits, or 32 with `wide_indices`.
    """
    data = GeomVertexData(name, layout, Geom.UH_static)
    data.modify_array_handle(0).set_data(vertices)
    triangles = GeomTriangles(Geom.UH_static)
    triangles.set_index_type(Geom.NT_uint32 if wide_indices else Geom.NT_uint16)
    triangles.modify_vertices().modify_handle().set_data(corners)
    geom = Geom(data)
    geom.add_primitive(triangles)
    node = GeomNode(name)
    node.add_geom(geom)
    return node


def square_mesh() -> GeomNode:
    """Return a flat square mesh that runs from -1 to 1 in x and y."""
    return mesh("square", vertex_format(), (-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0), (0, 1, 2, 0, 2, 3))

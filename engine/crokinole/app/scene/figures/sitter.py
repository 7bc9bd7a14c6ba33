"""This module shows one figure in its chair.

The figure is rendered off screen, where there is a depth buffer, and only when its pose or the view changes.
In every other frame it is one textured card.
"""

import math
from typing import Final, NamedTuple

from panda3d.core import Camera, GraphicsOutput, LPoint3, NodePath, PerspectiveLens

from crokinole.app.scene import sizes
from crokinole.app.scene.assets import Shaders
from crokinole.app.scene.buffers import Buffer
from crokinole.app.scene.figures.poses import Pose
from crokinole.app.scene.figures.puppet import Puppet
from crokinole.app.scene.impostors import new_overlay
from crokinole.app.scene.meshes import square_mesh
from crokinole.app.scene.view import NEAR_FAR, Projection
from crokinole.app.scene.woodwork import table_radius
from crokinole.board import Board
from crokinole.shots import polar_point

_STEP: Final = 64  # pixels by which the buffer grows, so that it is seldom resized
_GLANCE: Final = 24.0  # degrees
_FIRST_LAYER: Final = 10  # under the discs, their shadows and the guides


class _Box(NamedTuple):
    """A `_Box` is a rectangle of the window, in pixels from its top left."""

    left: int
    top: int
    right: int
    bottom: int


class Sitter:
    """A `Sitter` draws a puppet in the chair at `bearing`, over the backdrop and under the discs."""

    def __init__(
        self, output: GraphicsOutput, moving: NodePath, shaders: Shaders, puppet: Puppet, bearing: float
    ) -> None:
        self._moving, self._puppet, self._bearing = moving, puppet, bearing
        self._scene, self._lens = NodePath("sitter"), PerspectiveLens()
        self._lens.set_near_far(*NEAR_FAR)
        self._camera = self._scene.attach_new_node(Camera("sitter", self._lens))
        self._chair = self._scene.attach_new_node("chair")
        puppet.root.reparent_to(self._chair)
        self._buffer, self._size = Buffer(output, (_STEP, _STEP), -5, False, depth=24), (_STEP, _STEP)
        self._buffer.look_through(self._camera)
        self._buffer.region.set_clear_color((0, 0, 0, 0))
        self._card = new_overlay(moving)
        self._card.attach_new_node(square_mesh())
        self._card.set_shader(shaders.get("card"))
        self._card.set_shader_input("picture", self._buffer.texture)
        self._pose: Pose | None = None
        self._drawn: object = None  # what the buffer was last rendered for

    def invalidate(self) -> None:
        """Render the figure again in the next frame, because its light or its table has changed."""
        self._drawn = self._pose = None

    def update(self, pose: Pose, projection: Projection, board: Board, samples: int) -> None:
        """Get ready to show that pose in the next frame, from `samples` by `samples` points in each pixel."""
        wanted = (pose, projection, samples)
        box = self._arrange(pose, projection, board) if wanted != self._drawn else None
        if box:
            self._frame(box, projection, samples)
            self._card.show()
        elif wanted != self._drawn:
            self._card.hide()
        self._buffer.output.set_active(bool(box))
        self._drawn = wanted

    def close(self) -> None:
        """Remove the figure from the picture, and free its buffer."""
        self._card.remove_node()
        self._buffer.close()

    def _arrange(self, pose: Pose, projection: Projection, board: Board) -> _Box | None:
        """Pose the puppet, and return the part of the window that it covers, or None if it is not shown."""
        (x, y, _), (cos, sin) = projection.view.eye, polar_point(1, self._bearing)
        towards_chair, away = x * cos + y * sin, math.hypot(x, y)
        if towards_chair > max(0.72 * away, 200):  # the viewer sits here, or looks over its shoulder
            return None
        edge = table_radius(board)
        # From a side seat it turns its face a little towards the viewer, unless it is busy shooting.
        pose = pose._replace(
            look=pose.look + _GLANCE * (1 - pose.lean) * (x * sin - y * cos) / max(away, 600)
        )
        if pose != self._pose:
            self._pose = pose
            self._chair.set_h(self._bearing - 90 + pose.slide)
            self._puppet.root.set_y(edge - sizes.TABLE_RADIUS)
            self._puppet.take(pose)
        self._scene.set_state(self._moving.get_state())
        self._scene.set_shader_input("table_edge", edge)
        self._card.set_bin("fixed", _FIRST_LAYER + round(4 * towards_chair / max(away, 1)))
        to_table = self._puppet.root.get_mat(self._scene)
        spheres = [(to_table.xform_point(centre), radius) for centre, radius in self._puppet.outline]
        boxes = [box for sphere in spheres if (box := _box_round(*sphere, projection, edge))]
        if not boxes:
            return None
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return _Box(min(lefts), min(tops), max(rights), max(bottoms))

    def _frame(self, box: _Box, projection: Projection, samples: int) -> None:
        """Aim the camera at that part of the window, and lay the card over it."""
        (width, height), view = projection.size, projection.view
        across, down = box.right - box.left, box.bottom - box.top
        self._camera.set_mat(self._moving.find("eye").get_mat())
        self._lens.set_film_size(across, down)  # the film is measured in pixels
        self._lens.set_focal_length(1 / projection.pixel)
        self._lens.set_film_offset(
            box.left + across / 2 - width * (0.5 + view.shift),
            height * (0.5 + view.drop) - box.top - down / 2,
        )
        if samples * across > self._size[0] or samples * down > self._size[1]:
            wide, high = (_STEP * math.ceil(samples * side / _STEP) for side in (across, down))
            self._size = max(wide, self._size[0]), max(high, self._size[1])
            self._buffer.output.set_size(*self._size)
        part = samples * across / self._size[0], samples * down / self._size[1]
        self._buffer.region.set_dimensions(0, part[0], 0, part[1])
        left, right = (2 * side / width - 1 for side in (box.left, box.right))
        bottom, top = (1 - 2 * side / height for side in (box.bottom, box.top))
        self._card.set_shader_inputs(frame=(left, bottom, right, top), part=part)


def _box_round(centre: LPoint3, radius: float, projection: Projection, table_edge: float) -> _Box | None:
    """Return the part of the window that a sphere covers, or None if it is out of sight."""
    eye = LPoint3(*projection.view.eye)
    ray = centre - eye
    depth = ray.dot(LPoint3(*projection.forward))
    if depth < radius:
        return None
    if centre.z < sizes.TABLE_Z - 0.6 * radius:
        crossing = eye + ray * ((sizes.TABLE_Z - eye.z) / ray.z)
        if math.hypot(crossing.x, crossing.y) < table_edge - radius:
            return None
    # A sphere away from the middle of the picture looks stretched.
    reach = radius * ray.length() / (depth * (depth - 0.3 * radius) * projection.pixel)
    (x, y), (width, height) = projection.to_screen((centre.x, centre.y, centre.z)), projection.size
    box = _Box(
        max(int(x - reach), 0),
        max(int(y - reach), 0),
        min(int(x + reach), width),
        min(int(y + reach), height),
    )
    return box if box.left < box.right and box.top < box.bottom else None

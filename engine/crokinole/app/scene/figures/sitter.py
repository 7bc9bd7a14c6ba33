"""This module shows one figure in its chair, and draws it again only when its pose or the view changes."""

import math
from typing import Final

from panda3d.core import LPoint3, LVecBase3

from crokinole.app.scene import sizes
from crokinole.app.scene.figures.cutout import Box, Cutout
from crokinole.app.scene.figures.fit import fit_for
from crokinole.app.scene.figures.poses import Pose
from crokinole.app.scene.figures.puppet import Puppet
from crokinole.app.scene.view import Projection
from crokinole.board import Board
from crokinole.shots import polar_point

_GLANCE: Final = 24.0  # degrees
_FIRST_LAYER: Final = 10  # under the discs, their shadows and the guides


class Sitter:
    """A `Sitter` draws a puppet in the chair at `bearing`, over the backdrop and under the discs."""

    def __init__(self, cutout: Cutout, puppet: Puppet, bearing: float, board: Board) -> None:
        self.cutout, self._puppet, self._bearing, self._fit = cutout, puppet, bearing, fit_for(board)
        self._chair = cutout.scene.attach_new_node("chair")
        self._chair.set_shader_input("table_edge", self._fit.table_edge)
        puppet.root.reparent_to(self._chair)
        self._drawn: tuple[Pose, Projection] | None = None

    def invalidate(self) -> None:
        """Draw the figure afresh in the next frame, because its light or its table has changed."""
        self._drawn = None

    def update(self, pose: Pose, projection: Projection, gliding: bool, wait: bool) -> None:
        """Get ready to show that pose in the next frame. Smoothing is put off while it has to `wait`."""
        if (pose, projection) == self._drawn:
            self.cutout.smooth(projection, wait)
        else:
            self._drawn = pose, projection
            self.cutout.restart(self._arrange(pose, projection), projection, gliding)

    def _arrange(self, pose: Pose, projection: Projection) -> Box | None:
        """Pose the puppet, and return the part of the window that it covers, or None if it is not shown."""
        (x, y, _), (cos, sin) = projection.view.eye, polar_point(1, self._bearing)
        towards_chair, away = x * cos + y * sin, math.hypot(x, y)
        if towards_chair > max(0.72 * away, 200):  # the viewer sits here, or looks over its shoulder
            return None
        # From a side seat it turns its face a little towards the viewer, unless it is busy shooting.
        glance = _GLANCE * (1 - pose.lean) * (x * sin - y * cos) / max(away, 600)
        self._chair.set_h(self._bearing - 90 + pose.slide)
        upper, lower = self._puppet.take(pose._replace(look=pose.look + glance), self._fit)
        self.cutout.card.set_bin("fixed", _FIRST_LAYER + round(4 * towards_chair / max(away, 1)))
        upper_boxes, lower_boxes = (
            [box for sphere in spheres if (box := self._box_round(*sphere, projection))]
            for spheres in (upper, lower)
        )
        self._puppet.show_legs(bool(lower_boxes))
        if not upper_boxes + lower_boxes:
            return None
        lefts, tops, rights, bottoms = zip(*upper_boxes, *lower_boxes, strict=True)
        return Box(min(lefts), min(tops), max(rights), max(bottoms))

    def _box_round(self, centre: LVecBase3, radius: float, projection: Projection) -> Box | None:
        """Return the part of the window that a sphere of the puppet covers, or None if it is out of sight."""
        centre, radius = (
            self.cutout.scene.get_relative_point(self._puppet.root, centre),
            radius * self._fit.scale,
        )
        eye = LPoint3(*projection.view.eye)
        ray = centre - eye
        depth = ray.dot(LPoint3(*projection.forward))
        if depth < radius:
            return None
        if centre.z < sizes.TABLE_Z - 0.6 * radius:
            crossing = eye + ray * ((sizes.TABLE_Z - eye.z) / ray.z)
            if math.hypot(crossing.x, crossing.y) < self._fit.table_edge - radius:
                return None
        # A sphere away from the middle of the picture looks stretched.
        reach = radius * ray.length() / (depth * (depth - 0.3 * radius) * projection.pixel)
        (x, y), (width, height) = projection.to_screen((centre.x, centre.y, centre.z)), projection.size
        left, top, right, bottom = (int(side) for side in (x - reach, y - reach, x + reach, y + reach))
        box = Box(max(left, 0), max(top, 0), min(right, width), min(bottom, height))
        return box if box.left < box.right and box.top < box.bottom else None

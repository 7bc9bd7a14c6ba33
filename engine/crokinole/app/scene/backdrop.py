"""This module caches a picture of everything that stands still, so that a frame need draw only the discs.

While the view moves, the picture is drawn once a frame, perhaps at a reduced size. At rest, each frame draws
one pass, shifted by part of a pixel, and adds it to a running average. Once the edges are smooth, the average
is only copied to the output.
"""

import math

from panda3d.core import (
    GraphicsOutput,
    NodePath,
)

from crokinole.app.scene.assets import Shaders
from crokinole.app.scene.buffers import Buffer, full_frame_card, prepare_pass, without_filtering
from crokinole.app.scene.quality import QualitySettings, is_software
from crokinole.app.scene.view import Projection


class Backdrop:
    """A `Backdrop` draws what `camera` sees behind everything else in `output`, a whole pass to a frame."""

    def __init__(
        self, output: GraphicsOutput, camera: NodePath, shaders: Shaders, quality: QualitySettings
    ) -> None:
        self._quality, self._scene, self._passes = quality, camera.get_top(), 0
        self._size = max(output.get_x_size(), 1), max(output.get_y_size(), 1)
        self._single_pass = Buffer(output, self._size, -2, is_software(output), 24, quality.multisamples)
        self._single_pass.look_through(camera)
        self._average = Buffer(output, self._size, -1, is_software(output))
        self._averaging_card, averaging_camera = full_frame_card(shaders, self._single_pass.texture)
        self._average.region.set_camera(averaging_camera)
        self._display_card, display_camera = full_frame_card(
            shaders, without_filtering(self._average.texture)
        )
        self._output = output
        self._display_region = output.make_display_region()
        self._display_region.set_sort(-10)
        self._display_region.set_camera(display_camera)

    @property
    def settled(self) -> bool:
        """Return whether all the anti-aliasing passes of the still scenery have been drawn."""
        return self._passes >= self._quality.passes

    def invalidate(self) -> None:
        """Start the still scenery's anti-aliasing passes again, because the scene has changed."""
        self._passes = 0

    def update(self, projection: Projection, gliding: bool, busy: bool) -> None:
        """Set up how the next frame draws the still scenery: roughly while the camera is `gliding`.

        Otherwise it adds one anti-aliasing pass, until all are done.
        """
        size = projection.size
        if size != self._size:
            self._size, self._passes = size, 0
            self._single_pass.output.set_size(*size)
            self._average.output.set_size(*size)
        drawing = gliding or not self.settled
        self._single_pass.output.set_active(drawing)
        self._average.output.set_active(drawing and not gliding)
        if not drawing:
            return
        width, height = size
        scale = min(1.0, math.sqrt(self._quality.gliding_pixels / (width * height))) if gliding else 1.0
        across, up = math.ceil(width * scale) / width, math.ceil(height * scale) / height
        self._single_pass.region.set_dimensions(0, across, 0, up)
        x, y = (0.5 / width, 0.5 / height) if scale < 1 else (0, 0)  # keeps filtering inside what was drawn
        self._display_card.set_shader_inputs(
            picture=(self._single_pass if gliding else self._average).texture,
            part=(x, y, across - x, up - y),
        )
        if gliding:
            self._passes = 0
            self._scene.set_shader_input("shift", (0, 0, 0, 0))
            return
        prepare_pass(self._scene, self._averaging_card, self._passes, self._quality.passes, size, height)
        self._passes += 1

    def close(self) -> None:
        """Stop drawing the still scenery in its window or buffer, and free its off-screen buffers."""
        self._output.remove_display_region(self._display_region)
        self._single_pass.close()
        self._average.close()

"""A kept picture of everything that stands still, so that a shot costs little more than its discs.

While the view moves it is drawn once a frame, perhaps small. At rest, each frame adds a pass
shifted by part of a pixel to a running average, until the edges are smooth; then it is only copied.
"""

import math

from panda3d.core import (
    GraphicsOutput,
    NodePath,
)

from crokinole.app.scene.assets import Shaders
from crokinole.app.scene.buffers import Buffer, copier, set_pass, unfiltered
from crokinole.app.scene.quality import Effort, is_software
from crokinole.app.scene.view import Sight


class Backdrop:
    """Draws what `camera` sees behind everything else in `output`."""

    def __init__(self, output: GraphicsOutput, camera: NodePath, shaders: Shaders, effort: Effort) -> None:
        self._effort, self._scene, self._passes = effort, camera.get_top(), 0
        self._size = max(output.get_x_size(), 1), max(output.get_y_size(), 1)
        self._sketch = Buffer(output, self._size, -2, is_software(output), 24, effort.multisamples)
        self._sketch.look_through(camera)
        self._average = Buffer(output, self._size, -1, is_software(output))
        self._adder, adding = copier(shaders, self._sketch.texture)
        self._average.region.set_camera(adding)
        self._shower, showing = copier(shaders, unfiltered(self._average.texture))
        self._output = output
        self._shown = output.make_display_region()
        self._shown.set_sort(-10)
        self._shown.set_camera(showing)

    @property
    def settled(self) -> bool:
        """Whether the picture is as good as it will get."""
        return self._passes >= self._effort.passes

    def spoil(self) -> None:
        """Starts again, because the scene has changed."""
        self._passes = 0

    def update(self, sight: Sight, gliding: bool, busy: bool) -> None:
        """Sets up the next frame."""
        size = sight.size
        if size != self._size:
            self._size, self._passes = size, 0
            self._sketch.output.set_size(*size)
            self._average.output.set_size(*size)
        drawing = gliding or not self.settled
        self._sketch.output.set_active(drawing)
        self._average.output.set_active(drawing and not gliding)
        if not drawing:
            return
        width, height = size
        scale = min(1.0, math.sqrt(self._effort.gliding_pixels / (width * height))) if gliding else 1.0
        across, up = math.ceil(width * scale) / width, math.ceil(height * scale) / height
        self._sketch.region.set_dimensions(0, across, 0, up)
        x, y = (0.5 / width, 0.5 / height) if scale < 1 else (0, 0)  # keeps filtering inside what was drawn
        self._shower.set_shader_inputs(
            picture=(self._sketch if gliding else self._average).texture,
            part=(x, y, across - x, up - y),
        )
        if gliding:
            self._passes = 0
            self._scene.set_shader_input("shift", (0, 0, 0, 0))
            return
        set_pass(self._scene, self._adder, self._passes, self._effort.passes, size, height)
        self._passes += 1

    def close(self) -> None:
        """Frees the buffers."""
        self._output.remove_display_region(self._shown)
        self._sketch.close()
        self._average.close()

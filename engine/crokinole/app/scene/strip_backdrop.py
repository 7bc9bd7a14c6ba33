"""The backdrop for a software renderer, on which one whole pass would take several frames' time.

It is drawn one strip to a frame: all of it once, and then each strip again until that is smooth.
Until the first pass is whole, a small picture stands in. The last few views are kept as far as they got.
"""

import math
from dataclasses import dataclass
from typing import Any, Final

from panda3d.core import Camera, GraphicsOutput, NodePath, PerspectiveLens, Texture

from crokinole.app.scene.assets import Shaders
from crokinole.app.scene.buffers import Buffer, clamped_texture, copier, set_pass, unfiltered
from crokinole.app.scene.quality import Effort
from crokinole.app.scene.view import NEAR_FAR, Sight, View

_STRIP_PIXELS: Final = 40_000
_KEPT_VIEWS: Final = 5  # four seats, and one from above


@dataclass
class _Picture:
    texture: Texture
    drawn: int = 0  # how many strips, counting every pass


class StripBackdrop:
    """Draws what `camera` sees behind everything else in `output`."""

    def __init__(self, output: GraphicsOutput, camera: NodePath, shaders: Shaders, effort: Effort) -> None:
        self._output, self._effort, self._scene = output, effort, camera.get_top()
        self._lens = PerspectiveLens()
        self._size, self._rows = (0, 0), 1
        self._pictures: dict[View, _Picture] = {}
        self._picture: _Picture | None = None
        self._finished: tuple[_Picture, int] | None = None  # the strip that the last frame completed
        self._small = Buffer(output, (1, 1), -3, in_memory=True, depth=24)
        self._small.look_through(camera)
        self._sketch = Buffer(output, (1, 1), -2, in_memory=False, depth=24)
        self._sketch.look_through(camera.attach_new_node(Camera("strip", self._lens)))
        self._average = Buffer(output, (1, 1), -1, in_memory=True)
        self._adder, adding = copier(shaders, unfiltered(self._sketch.texture))
        self._average.region.set_camera(adding)
        self._shower, showing = copier(shaders, self._small.texture)
        self._shown = output.make_display_region()
        self._shown.set_sort(-10)
        self._shown.set_camera(showing)

    @property
    def settled(self) -> bool:
        """Whether the picture is as good as it will get."""
        whole = self._strips * (1 + self._effort.passes)
        return bool(self._picture and self._picture.drawn >= whole and not self._finished)

    @property
    def _strips(self) -> int:
        return math.ceil(self._size[1] / self._rows)

    def spoil(self) -> None:
        """Starts again, because the scene has changed."""
        self._pictures, self._picture, self._finished = {}, None, None

    def update(self, sight: Sight, gliding: bool, busy: bool) -> None:
        """Sets up the next frame. A `busy` one has no time to spare for smoothing."""
        if sight.size != self._size:
            self._resize(sight.size)
        self._paste()
        arrived = gliding or not self._picture
        if arrived:
            self._picture = self._turn_to(sight.view)
        picture, strips = self._picture, self._strips
        assert picture
        sharp = picture.drawn >= strips
        sketching = arrived and not sharp
        drawing = not (arrived or self.settled or (busy and sharp))
        self._shower.set_shader_input("picture", picture.texture if sharp else self._small.texture)
        self._small.output.set_active(sketching)
        self._sketch.output.set_active(drawing)
        self._average.output.set_active(drawing)
        if sketching:
            self._scene.set_shader_input("shift", (0, 0, 0, 0))
        elif drawing:
            passes = self._effort.passes
            strip, number = divmod(picture.drawn - strips, passes) if sharp else (picture.drawn, 0)
            self._aim(sight, strip)
            set_pass(self._scene, self._adder, number, passes, sight.size, self._rows)
            picture.drawn += 1
            self._finished = (picture, strip) if not sharp or number == passes - 1 else None

    def close(self) -> None:
        """Frees the buffers."""
        self._output.remove_display_region(self._shown)
        self._sketch.region.camera.remove_node()
        for buffer in (self._small, self._sketch, self._average):
            buffer.close()

    def _resize(self, size: tuple[int, int]) -> None:
        self.spoil()
        width, height = self._size = size
        self._rows = min(max(_STRIP_PIXELS // width, 1), height)
        scale = min(math.sqrt(self._effort.gliding_pixels / (width * height)), 1.0)
        self._small.output.set_size(math.ceil(width * scale), math.ceil(height * scale))
        self._sketch.output.set_size(width, self._rows)
        self._average.output.set_size(width, self._rows)

    def _turn_to(self, view: View) -> _Picture:
        picture = self._pictures.pop(view, None) or _Picture(unfiltered(clamped_texture()))
        # The views that a glide passed through are not worth keeping.
        kept = [(it, old) for it, old in self._pictures.items() if old.drawn >= self._strips]
        self._pictures = dict([*kept[1 - _KEPT_VIEWS :], (view, picture)])
        if picture.drawn > self._strips:
            # Its running average has been used for another view since.
            picture.drawn -= (picture.drawn - self._strips) % self._effort.passes
        return picture

    def _aim(self, sight: Sight, strip: int) -> None:
        """Make the film, measured in pixels, just that strip. They count from the bottom."""
        width, height = sight.size
        self._lens.set_near_far(*NEAR_FAR)
        self._lens.set_film_size(width, self._rows)
        self._lens.set_focal_length(1 / sight.pixel)
        self._lens.set_film_offset(
            -sight.view.shift * width, (strip + 0.5) * self._rows - height * (0.5 - sight.view.drop)
        )

    def _paste(self) -> None:
        if not self._finished:
            return
        (picture, strip), self._finished, drawn = self._finished, None, self._average.texture
        if not picture.texture.has_ram_image():
            picture.texture.setup_2d_texture(*self._size, drawn.component_type, drawn.format)
        images: Any = (drawn.get_ram_image(), picture.texture.modify_ram_image())  # the stubs omit buffers
        pixels, whole = memoryview(images[0]), memoryview(images[1])
        place = whole[strip * len(pixels) :][: len(pixels)]
        place[:] = pixels[: len(place)]

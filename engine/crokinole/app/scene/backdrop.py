"""A kept picture of everything that stands still, so that a shot costs little more than its discs.

While the view moves it is drawn once a frame, perhaps small. At rest, each frame adds a pass
shifted by part of a pixel to a running average, until the edges are smooth; then it is only copied.
"""

import math
from typing import Final

from panda3d.core import (
    ATS_none,
    Camera,
    ColorBlendAttrib,
    FrameBufferProperties,
    GraphicsBuffer,
    GraphicsOutput,
    GraphicsPipe,
    NodePath,
    OmniBoundingVolume,
    SamplerState,
    Texture,
    WindowProperties,
)

from crokinole.app.scene.assets import Shaders
from crokinole.app.scene.meshes import square
from crokinole.app.scene.quality import Effort, is_software
from crokinole.errors import CrokinoleError

# Sixteenths of a pixel. The first 4, the first 8 and all 16 are each spread evenly over it.
_SHIFTS: Final = (
    (-2, -6), (2, 6), (6, -2), (-6, 2), (1, -1), (-5, -3), (-3, 5), (7, 3),
    (3, -7), (-1, 1), (-7, 7), (5, 0), (-8, -5), (4, 4), (0, -4), (-4, -8),
)  # fmt: skip
_BLUR: Final = 1 / 480  # of the window's height: how far the room is out of focus


class Backdrop:
    """Draws what `camera` sees behind everything else in `output`."""

    def __init__(self, output: GraphicsOutput, camera: NodePath, shaders: Shaders, effort: Effort) -> None:
        Texture.set_textures_power_2(ATS_none)  # or the buffers are padded to a power of two
        self._effort = effort
        self._slow = is_software(output)
        self._scene = camera.get_top()
        self._size = max(output.get_x_size(), 1), max(output.get_y_size(), 1)
        self._passes = 0
        self._sketch, self._sketched = self._buffer(output, -2, 24, effort.multisamples)
        self._region = self._sketch.make_display_region()
        self._region.set_camera(camera)
        self._region.set_clear_color_active(True)
        self._region.set_clear_color((0.03, 0.02, 0.015, 1))
        self._region.set_clear_depth_active(True)
        self._average, self._averaged = self._buffer(output, -1, 0, 0)
        self._averaged.set_minfilter(SamplerState.FT_nearest)
        self._averaged.set_magfilter(SamplerState.FT_nearest)
        self._adder, adding = _copier(shaders, self._sketched)
        self._average.make_display_region().set_camera(adding)
        self._shower, showing = _copier(shaders, self._averaged)
        self._output = output
        self._shown = output.make_display_region()
        self._shown.set_sort(-10)
        self._shown.set_camera(showing)

    @property
    def settled(self) -> bool:
        """Whether the picture is as good as it will get."""
        return self._passes >= self._effort.passes

    def spoil(self) -> None:
        """Starts again, because the scene or the view has changed."""
        self._passes = 0

    def update(self, size: tuple[int, int], gliding: bool, busy: bool) -> None:
        """Sets up the next frame. In software, a `busy` frame has no time to spare for smoothing."""
        if size != self._size:
            self._size, self._passes = size, 0
            self._sketch.set_size(*size)
            self._average.set_size(*size)
        drawing = gliding or not self._passes or not (self.settled or (busy and self._slow))
        self._sketch.set_active(drawing)
        self._average.set_active(drawing and not gliding)
        if not drawing:
            return
        width, height = size
        scale = min(1.0, math.sqrt(self._effort.gliding_pixels / (width * height))) if gliding else 1.0
        across, up = math.ceil(width * scale) / width, math.ceil(height * scale) / height
        self._region.set_dimensions(0, across, 0, up)
        x, y = (0.5 / width, 0.5 / height) if scale < 1 else (0, 0)  # keeps filtering inside what was drawn
        self._shower.set_shader_inputs(
            picture=self._sketched if gliding else self._averaged,
            part=(x, y, across - x, up - y),
        )
        if gliding:
            self._passes = 0
            self._scene.set_shader_input("shift", (0, 0, 0, 0))
            return
        x, y = (part / 8 for part in _SHIFTS[self._passes])
        blur = max(1.0, _BLUR * height * math.sqrt(self._effort.passes))
        self._scene.set_shader_input("shift", (x / width, y / height, blur * x / width, blur * y / height))
        self._passes += 1
        new: Final = ColorBlendAttrib.O_constant_alpha
        old: Final = ColorBlendAttrib.O_one_minus_constant_alpha
        self._adder.set_attrib(
            ColorBlendAttrib.make(ColorBlendAttrib.M_add, new, old, (0, 0, 0, 1 / self._passes))
        )

    def close(self) -> None:
        """Frees the buffers."""
        self._output.remove_display_region(self._shown)
        for buffer in (self._sketch, self._average):
            buffer.clear_render_textures()
            buffer.get_engine().remove_window(buffer)
        self._sketched.release_all()
        self._averaged.release_all()

    def _buffer(
        self, output: GraphicsOutput, order: int, depth: int, multisamples: int
    ) -> tuple[GraphicsBuffer, Texture]:
        wanted = FrameBufferProperties()
        wanted.set_rgb_color(True)
        wanted.set_rgba_bits(8, 8, 8, 8)
        wanted.set_depth_bits(depth)
        wanted.set_multisamples(multisamples)
        buffer = output.get_engine().make_output(
            output.get_pipe(),
            "backdrop",
            output.get_sort() + order,
            wanted,
            WindowProperties(size=self._size),
            GraphicsPipe.BF_refuse_window | GraphicsPipe.BF_resizeable,
            output.get_gsg(),
            output,
        )
        if not isinstance(buffer, GraphicsBuffer):
            raise CrokinoleError(
                "This graphics driver cannot draw off screen. Update it to OpenGL 2.1 or later."
            )
        texture = Texture("backdrop")
        texture.set_wrap_u(SamplerState.WM_clamp)
        texture.set_wrap_v(SamplerState.WM_clamp)
        if self._slow:
            # By way of memory it gets the window's byte order, which Mesa copies several times faster.
            buffer.add_render_texture(texture, GraphicsOutput.RTM_copy_ram, GraphicsOutput.RTP_color)
        else:
            buffer.add_render_texture(texture, GraphicsOutput.RTM_bind_or_copy, GraphicsOutput.RTP_color)
        buffer.disable_clears()
        return buffer, texture


def _copier(shaders: Shaders, picture: Texture) -> tuple[NodePath, NodePath]:
    """A square that fills the frame with a picture, and a camera for it."""
    root = NodePath("copier")
    card = root.attach_new_node(square())
    card.node().set_bounds(OmniBoundingVolume())
    card.node().set_final(True)
    card.set_shader(shaders.get("copy"))
    card.set_shader_inputs(picture=picture, part=(0, 0, 1, 1))
    card.set_depth_test(False)
    card.set_depth_write(False)
    return card, root.attach_new_node(Camera("copier"))

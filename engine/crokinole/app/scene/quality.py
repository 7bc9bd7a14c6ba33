"""The quality levels, and which one suits a renderer."""

from dataclasses import dataclass
from typing import Final, Literal

from panda3d.core import FrameBufferProperties, GraphicsOutput

Quality = Literal["low", "medium", "high"]

_SOFTWARE: Final = ("llvmpipe", "softpipe", "swrast", "software", "swiftshader", "basic render")


@dataclass(frozen=True, slots=True)
class Effort:
    """What a quality level spends."""

    passes: int  # pictures of the still scene that are averaged to smooth it
    multisamples: int  # within each pass
    gliding_pixels: int  # the most that the still scene gets while the view moves
    reflections: bool


def effort(quality: Quality, output: GraphicsOutput) -> Effort:
    """What that quality means on this renderer."""
    if quality == "low":
        return Effort(4, 0, 55_000 if is_software(output) else 150_000, reflections=False)
    if is_software(output):
        passes, pixels = (8, 75_000) if quality == "medium" else (16, 85_000)
        return Effort(passes, 0, pixels, reflections=True)
    passes, multisamples, pixels = (8, 0, 2_100_000) if quality == "medium" else (16, 4, 8_300_000)
    return Effort(passes, multisamples, pixels, reflections=True)


def frame_buffer() -> FrameBufferProperties:
    """What to open a window with. A depth buffer is not used, and doubles a frame's cost in software."""
    wanted = FrameBufferProperties()
    wanted.set_rgb_color(True)
    wanted.set_rgba_bits(8, 8, 8, 0)
    wanted.set_back_buffers(1)
    return wanted


def pick_quality(output: GraphicsOutput) -> Quality:
    """The best quality that plays fluently in this window."""
    if not is_software(output):
        return "high"
    return "medium" if output.get_x_size() * output.get_y_size() <= 1600 * 900 else "low"


def is_software(output: GraphicsOutput) -> bool:
    """Whether the processor does the drawing."""
    renderer = output.get_gsg().get_driver_renderer().lower()
    return any(name in renderer for name in _SOFTWARE)

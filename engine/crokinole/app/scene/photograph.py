"""This module makes pictures of the table without a window."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Final

from panda3d.core import (
    GraphicsEngine,
    GraphicsOutput,
    GraphicsPipe,
    GraphicsPipeSelection,
    Notify,
    NS_fatal,
    PNMImage,
    StringStream,
    WindowProperties,
    load_prc_file_data,
    unload_prc_file,
)

from crokinole.app.scene.guides import Guide, board_art_guides
from crokinole.app.scene.quality import frame_buffer
from crokinole.app.scene.table import Table
from crokinole.app.scene.view import View
from crokinole.board import BOARD, Board, Point
from crokinole.discs import Disc
from crokinole.errors import CrokinoleError
from crokinole.look import Look
from crokinole.themes.theme import Theme

_NO_OPENGL: Final = (
    "Drawing needs OpenGL 2.1 or later, and none was found. Update the graphics driver, or on Debian "
    "and Ubuntu run: sudo apt install libegl1 libgl1 libopengl0 libgl1-mesa-dri"
)


def photograph(
    look: Look,
    seats: Mapping[str, int],
    discs: Sequence[Disc],
    view: View,
    size: tuple[int, int],
    guides: Sequence[Guide] = (),
    board: Board = BOARD,
    posts: Sequence[Point] = (),
    theme: Theme | None = None,
) -> bytes:
    """Return a PNG of the table with the discs at rest and any extra `posts`, seen from `view`.

    Each pixel of the board and the room is the average of 16 samples. Raise `CrokinoleError` if the graphics
    driver cannot draw the picture.
    """
    image = PNMImage()
    with offscreen(size) as output:
        table = Table(output, "high")
        table.set_theme(theme)
        table.dress(look, seats, discs, board)
        table.place_posts([(x, y, 0.0) for x, y in posts])
        table.set_view(view)
        table.draw_guides([*board_art_guides(look), *guides])
        while not table.settled:
            table.update()
            output.get_engine().render_frame()
        taken = output.get_screenshot(image)
        table.close()
    if not taken:
        raise CrokinoleError(f"The graphics driver could not draw a picture of {size[0]}×{size[1]}.")
    image.remove_alpha()
    stream = StringStream()
    image.write(stream, "photograph.png")
    return stream.get_data()


@contextmanager
def offscreen(size: tuple[int, int]) -> Iterator[GraphicsOutput]:
    """Yield an off-screen Panda3D render target of that size in pixels, and close it afterwards.

    The output opens no window, and needs no display where there is EGL.
    """
    engine = GraphicsEngine()
    try:
        yield _open_output(engine, size)
    finally:
        engine.remove_all_windows()


def _open_output(engine: GraphicsEngine, size: tuple[int, int]) -> GraphicsOutput:
    """Open and return an off-screen render target, from the first Panda3D display module that has GLSL.

    Raise `CrokinoleError` if none has.
    """
    wanted = frame_buffer()
    wanted.set_back_buffers(0)
    # A module that fails is routine here, and the last failure gets a better message than Panda3D's.
    display = Notify.ptr().get_category(":display")
    severity = display.get_severity()
    display.set_severity(NS_fatal)
    settings = load_prc_file_data("offscreen", "gl-version 3 2" if sys.platform == "darwin" else "")
    try:
        for module in ("pandagl",) if sys.platform in ("win32", "darwin") else ("p3headlessgl", "pandagl"):
            pipe = GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)
            if pipe is None or not pipe.is_valid():
                continue
            shape = WindowProperties(size=size)
            output = engine.make_output(pipe, "offscreen", 0, wanted, shape, GraphicsPipe.BF_refuse_window)
            engine.open_windows()
            if output is not None and output.is_valid() and output.get_gsg().get_supports_glsl():
                return output
    finally:
        unload_prc_file(settings)
        display.set_severity(severity)
    raise CrokinoleError(_NO_OPENGL)

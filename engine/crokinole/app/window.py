"""This module opens the window. It avoids Panda3D's ShowBase, which brings globals and a slower start."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from panda3d.core import (
    ExecutionEnvironment,
    GraphicsEngine,
    GraphicsPipe,
    GraphicsPipeSelection,
    GraphicsWindow,
    WindowProperties,
    load_prc_file_data,
    unload_prc_file,
)

from crokinole.app.scene import frame_buffer
from crokinole.errors import NoWindow

SIZE: Final = (1280, 720)

_WINDOWLESS_COMMANDS: Final = "`crokinole simulate`, `shot` and `render` work without a window."
_NO_DISPLAY: Final = (
    f"There is no display to open a window on. Run the game from a desktop. {_WINDOWLESS_COMMANDS}"
)
_NO_OPENGL: Final = (
    "No window could be opened: that needs a display (is DISPLAY right?) and OpenGL 2.1 or later. Update the "
    "graphics driver, or on Debian and Ubuntu run: sudo apt install libgl1 libgl1-mesa-dri. "
    f"{_WINDOWLESS_COMMANDS}"
    if sys.platform == "linux"
    else "No window could be opened: that needs OpenGL 2.1 or later. Update the graphics driver."
)
_CONFIG: Final = "\n".join(
    [
        # The game's own error says more, and a gamepad that cannot be read needs no warning.
        "notify-level-display fatal",
        "notify-level-device fatal",
        "notify-level-text error",
        "gl-version 3 2" if sys.platform == "darwin" else "",
    ]
)


@contextmanager
def open_window(size: tuple[int, int] | None = None) -> Iterator[GraphicsWindow]:
    """Open the game's window for the length of the block. Raise NoWindow if that is not possible."""
    display = os.environ.get("DISPLAY", "")
    if sys.platform not in ("win32", "darwin") and not display:
        raise NoWindow(_NO_DISPLAY)
    # Panda3D reads the environment once, when it is imported, and without DISPLAY it tries :0.
    if display:
        ExecutionEnvironment.set_environment_variable("DISPLAY", display)
    config, engine = load_prc_file_data("window", _CONFIG), GraphicsEngine()
    try:
        pipe = GraphicsPipeSelection.get_global_ptr().make_module_pipe("pandagl")
        if pipe is None or not pipe.is_valid():
            raise NoWindow(_NO_OPENGL)
        screen = pipe.get_display_width(), pipe.get_display_height()
        properties = WindowProperties(title="Crokinole", size=size or first_size(screen, pipe.display_zoom))
        window = engine.make_output(
            pipe, "crokinole", 0, frame_buffer(), properties, GraphicsPipe.BF_require_window
        )
        engine.open_windows()
        if not (
            isinstance(window, GraphicsWindow) and window.is_valid() and window.get_gsg().get_supports_glsl()
        ):
            raise NoWindow(_NO_OPENGL)
        window.set_window_event("")  # nothing reads Panda3D's event queue, so nothing may fill it
        yield window
    finally:
        engine.remove_all_windows()
        unload_prc_file(config)


def first_size(screen: tuple[int, int], zoom: float) -> tuple[int, int]:
    """Return the window's opening size in pixels: `SIZE` times `zoom`, or as much as fits the screen."""
    # Windows and macOS put the title bar outside the size that is asked for, even if that is off the screen.
    share = 1.0 if sys.platform == "linux" else 0.85
    width, height = (
        round(min(side * zoom, share * screen_side or math.inf))
        for side, screen_side in zip(SIZE, screen, strict=True)
    )
    return width, height


def set_full_screen(window: GraphicsWindow, on: bool, windowed: tuple[int, int]) -> tuple[int, int]:
    """Switch to full screen, or back to the size `windowed`. Return the size to restore later."""
    if not window.is_fullscreen():
        windowed = window.get_x_size(), window.get_y_size()
    if on != window.is_fullscreen():
        pipe = window.get_pipe()
        size = (pipe.get_display_width(), pipe.get_display_height()) if on else windowed
        window.request_properties(WindowProperties(fullscreen=on, size=size))
    return windowed

"""The backdrop that a software renderer draws a strip at a time."""

from dataclasses import replace

import pytest
from panda3d.core import PNMImage

from crokinole.app.scene import Table, seat_view
from crokinole.app.scene import table as table_module
from crokinole.app.window import open_window
from crokinole.look import Look

pytestmark = pytest.mark.usefixtures("display")


def develop(table, window, view):
    """The finished picture, and the frames that it took."""
    table.set_view(view)
    frames = 0
    while not table.settled:
        table.update()
        window.get_engine().render_frame()
        frames += 1
    table.update()
    for _ in range(2):
        window.get_engine().render_frame()
    picture = PNMImage()
    assert window.get_screenshot(picture)
    return picture, frames


@pytest.mark.slow
def test_strips_make_the_same_picture_as_whole_passes_and_a_view_is_kept(monkeypatch):
    view = replace(seat_view(270), scale=0.9, shift=0.1)
    with open_window((500, 330)) as window:
        table = Table(window, "low")
        table.dress(Look(), {"south": 0}, ())
        strips, frames = develop(table, window, view)
        develop(table, window, seat_view(90))
        assert (frames > 20, develop(table, window, view)[1]) == (True, 1)
        table.close()
        monkeypatch.setattr(table_module, "StripBackdrop", table_module.Backdrop)
        table = Table(window, "low")
        table.dress(Look(), {"south": 0}, ())
        whole, _ = develop(table, window, view)
        table.close()
    apart = [
        abs(strips.get_bright(x, y) - whole.get_bright(x, y)) for x in range(0, 500, 3) for y in range(330)
    ]
    assert max(whole.get_bright(x, 165) for x in range(500)) > 0.6
    assert sum(it > 0.03 for it in apart) < len(apart) / 500

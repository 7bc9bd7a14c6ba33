"""This module says how much room a page has for rows that are to fill it without scrolling."""

from typing import Final

from crokinole.app.ui.canvas import LEADING
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import SECONDARY_SIZE, wrap_at_most

_MARGINS: Final = 48  # points, round the panel
_PADDING: Final = 44
_FOOT: Final = 82


def room_for_rows(page: Page) -> tuple[float, float]:
    """Return the width and the height that a page has between its title and any message above its foot."""
    canvas = page.display.canvas
    width = min(page.width, canvas.width - _MARGINS) - _PADDING
    title = wrap_at_most(canvas, page.title, width - 28, 3, 28, bold=True)
    status = wrap_at_most(canvas, page.form.error or page.problem(), width - 28, 10)
    taken = page.head + 34 * (len(title) - 1) + (len(status) * SECONDARY_SIZE * LEADING + 22 if status else 0)
    return width, min(canvas.height, 720) - _MARGINS - _FOOT - taken

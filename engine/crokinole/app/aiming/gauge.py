"""This module draws the gauge of a stroke, just behind the disc, where the player is looking."""

from typing import Final, NamedTuple

from crokinole.app.aiming.power import TWENTY_POWER
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.messages import msg

_NEAR_SIDE: Final = 0.55  # the share of the window's height below which the viewer's own line lies
_HALF_WIDTH: Final = 125  # points from the middle to either end
_MARK_WIDTH: Final = 60  # of the words over the mark for an open 20
# These are the heights in points of the gauge's two parts.
POWER_HEIGHT: Final = 36
NEEDLE_HEIGHT: Final = 30


class Needle(NamedTuple):
    """A `Needle` has its `place` and the edge of the `green`, as shares of the way from middle to end."""

    place: float
    green: float
    caption: str = ""


class PowerMarks(NamedTuple):
    """`PowerMarks` are what the `hole` counts, which names the power that sinks, and any `advised` power."""

    hole: int
    advised: float | None


def gauge_area(canvas: Canvas, disc: Rect, floor: float, height: float) -> Rect:
    """Return where a gauge of that `height` stands: under the `disc`, and if it can, above the y `floor`.

    It never covers the disc, nor the way ahead of one that is shot from the far side.
    """
    width = 2 * _HALF_WIDTH + 28
    x = min(max(disc.middle[0] - width / 2, 10), canvas.width - width - 10)
    lowest = floor - height - 4
    y = lowest if disc.y < _NEAR_SIDE * canvas.height else max(min(disc.bottom + 40, lowest), disc.bottom)
    if y + height > canvas.height:  # the player has zoomed in, and the disc is at the window's foot
        y = min(disc.y, canvas.height) - height - 30
    return Rect(x, y, width, height)


def draw_gauge(
    canvas: Canvas, area: Rect, power: float | None, marks: PowerMarks | None, needle: Needle | None
) -> None:
    """Draw the gauge in `area`: any `power` of the stroke with its `marks`, over any needle to time."""
    canvas.box(area, style.SHEET, 12, style.RIM)
    if power is not None and marks:
        draw_power(canvas, Rect(area.x + 14, area.y + 4, 2 * _HALF_WIDTH, 28), power, marks)
    if needle:
        x, y = area.middle[0], area.bottom - 15
        canvas.text(needle.caption, area.right - 14, area.y + 11, 13, align="right", most=1.2 * _HALF_WIDTH)
        canvas.box(Rect(x - _HALF_WIDTH, y - 5, 2 * _HALF_WIDTH, 10), style.HOVER, 5)
        canvas.box(
            Rect(x - _HALF_WIDTH * needle.green, y - 9, 2 * _HALF_WIDTH * needle.green, 18), "#2fb84a", 4
        )
        canvas.box(Rect(x - 0.5, y - 9, 1, 18), style.DARK, 0)
        canvas.box(Rect(x + _HALF_WIDTH * needle.place - 2, y - 13, 4, 26), "#ffffff", 2)


def draw_power(canvas: Canvas, rect: Rect, power: float, marks: PowerMarks) -> None:
    """Draw a bar of power in `rect`, with a mark for an open 20, and a green one for any advised power."""
    bar = Rect(rect.x, rect.bottom - 10, rect.width, 8)
    sinking, mark = msg("open {value}", value=marks.hole), bar.x + bar.width * TWENTY_POWER
    canvas.text(sinking, mark, rect.y + 7, 12, style.FAINT, align="centre", most=_MARK_WIDTH)
    # On a short bar the heading stands apart, or the mark's number would be read as the present power.
    if bar.width < 2 * _HALF_WIDTH:
        canvas.text(msg("Power"), bar.right, rect.y + 7, 13, style.FAINT, align="right", most=_MARK_WIDTH)
    else:
        canvas.text(msg("Power"), bar.x, rect.y + 7, 13, style.FAINT, most=mark - bar.x - _MARK_WIDTH / 2)
    canvas.box(bar, style.HOVER, 4)
    if power:
        canvas.box(bar._replace(width=max(bar.width * power, 8)), style.GOLD, 4)
    for marked, colour in ((TWENTY_POWER, style.TEXT), (marks.advised, style.GOOD)):
        if marked:
            canvas.box(Rect(bar.x + bar.width * marked - 1.5, bar.y - 3, 3, 14), colour, 1)

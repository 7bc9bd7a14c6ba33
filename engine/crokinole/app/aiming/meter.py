"""This module draws the power meter and the spin control, at the bottom left, and the shot clock."""

from collections.abc import Callable
from functools import partial
from typing import Final

from crokinole.app.aiming.power import TWENTY_POWER, power_of, speed_of
from crokinole.app.aiming.stance import Stance
from crokinole.app.table import hud
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.messages import msg
from crokinole.motion import Physics

WIDTH: Final = 396


def draw_meter(
    canvas: Canvas, stance: Stance, physics: Physics, advised_speed: float | None, timed: bool, floor: float
) -> None:
    """Draw the panel that shows a shot's power and spin, with its bottom edge at the y value `floor`.

    `advised_speed` is marked on the scale. If the stroke is `timed`, buttons set the power for a held key.
    """
    panel = Rect(hud.MARGIN, floor - hud.STRIP, WIDTH, hud.STRIP)
    canvas.panel(panel)
    _draw_power(canvas, panel, stance, physics, advised_speed, timed)
    _draw_spin(canvas, panel, stance)


def _draw_power(
    canvas: Canvas, panel: Rect, stance: Stance, physics: Physics, advised_speed: float | None, timed: bool
) -> None:
    """Draw the power bar in the left of the meter's panel, with marks for an open 20 and for any advice."""
    bar = Rect(panel.x + 12, panel.y + 24, 228, 10)
    if timed:
        bar = Rect(panel.x + 42, bar.y, 172, 10)
        _draw_key_button(canvas, panel, panel.x + 6, "z", partial(stance.nudge, mark=-0.02))
        _draw_key_button(canvas, panel, bar.right + 8, "x", partial(stance.nudge, mark=0.02))
        canvas.box(bar._replace(width=max(bar.width * stance.mark, 10)), "#f0c06070", 5)
    canvas.box(bar, style.HOVER, 5)
    if stance.power:
        canvas.box(bar._replace(width=max(bar.width * stance.power, 10)), style.GOLD, 5)
    if power := stance.power or (stance.mark if timed else 0):
        speed = msg("{speed:.2f} m/s", speed=speed_of(power, physics, stance.board))
        canvas.text(speed, bar.right, panel.y + 13, style.SMALL, align="right")
    canvas.text(msg("Power"), bar.x, panel.y + 13, style.SMALL, style.FAINT)
    canvas.text("20", bar.x + bar.width * TWENTY_POWER, panel.y + 13, 12, style.FAINT, align="centre")
    marks = [(TWENTY_POWER, style.TEXT)]
    if advised_speed:
        marks.append((power_of(advised_speed, physics, stance.board), style.GOOD))
    for marked_power, colour in marks:
        canvas.box(Rect(bar.x + bar.width * marked_power - 1, bar.y - 3, 3, 16), colour, 1)


def _draw_spin(canvas: Canvas, panel: Rect, stance: Stance) -> None:
    """Draw the shot's spin, between two buttons that change it, in the right of the power panel."""
    _draw_key_button(canvas, panel, panel.right - 136, "q", partial(stance.nudge, spin=20))
    _draw_key_button(canvas, panel, panel.right - 34, "e", partial(stance.nudge, spin=-20))
    if stance.spin:
        amount = msg("Spin {rate:.0f}", rate=abs(stance.spin))
        direction = msg("anticlockwise") if stance.spin > 0 else msg("clockwise")
    else:
        amount, direction = msg("Spin"), msg("none")
    canvas.text(amount, panel.right - 71, panel.y + 13, style.SMALL, align="centre")
    canvas.text(direction, panel.right - 71, panel.y + 29, 12, style.FAINT, align="centre")


def _draw_key_button(canvas: Canvas, panel: Rect, x: float, key: str, action: Callable[[], None]) -> None:
    """Draw a small button in the power panel, labelled with two letters of the key that does the same."""
    label = canvas.render(canvas.keys.name_for(key))[:2]
    canvas.button(Rect(x, panel.y + 7, 28, 28), label, action, size=style.SMALL)


def draw_clock(canvas: Canvas, seconds_left: int, limit: float, top: float) -> None:
    """Draw the shot clock at the right of the window, with the seconds that are left out of `limit`."""
    panel = Rect(canvas.width - hud.MARGIN - 132, top, 132, 62)
    bar = Rect(panel.x + 10, panel.bottom - 12, 112, 5)
    colour = style.BAD if seconds_left <= 5 else style.GOLD
    canvas.panel(panel)
    canvas.text(msg("Shot clock"), panel.x + 10, panel.y + 26, style.SMALL, style.FAINT)
    canvas.text(str(seconds_left), panel.right - 10, panel.y + 25, 26, colour, align="right", bold=True)
    canvas.box(bar, style.HOVER, 2)
    canvas.box(bar._replace(width=bar.width * min(seconds_left / max(limit, 1), 1)), colour, 2)

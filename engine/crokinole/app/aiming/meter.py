"""The power meter and the spin control, at the bottom left."""

from functools import partial

from crokinole.app.aiming.power import TWENTY, power_of, speed_of
from crokinole.app.aiming.stance import Stance
from crokinole.app.table import hud
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.motion import Physics


def draw_meter(canvas: Canvas, stance: Stance, physics: Physics, advised: float | None) -> None:
    """`advised` is a speed to mark on the scale."""
    panel = Rect(hud.MARGIN, canvas.height - hud.STRIP - 8, 372, hud.STRIP)
    canvas.panel(panel)
    bar = Rect(panel.x + 12, panel.y + 24, 200, 10)
    canvas.box(bar, style.HOVER, 5)
    if stance.power:
        canvas.box(bar._replace(width=max(bar.width * stance.power, 10)), style.GOLD, 5)
        speed = f"{speed_of(stance.power, physics):.2f} m/s"
        canvas.text(speed, bar.right, panel.y + 13, style.SMALL, align="right")
    canvas.text("Power", bar.x, panel.y + 13, style.SMALL, style.FAINT)
    canvas.text("20", bar.x + bar.width * TWENTY, panel.y + 13, 12, style.FAINT, align="centre")
    marks = [(TWENTY, style.TEXT)] + ([(power_of(advised, physics), style.GOOD)] if advised else [])
    for power, colour in marks:
        canvas.box(Rect(bar.x + bar.width * power - 1, bar.y - 3, 3, 16), colour, 1)
    for x, key, step in ((bar.right + 14, "Q", 20), (panel.right - 34, "E", -20)):
        canvas.button(Rect(x, panel.y + 7, 28, 28), key, partial(stance.nudge, spin=step), size=style.SMALL)
    middle = (bar.right + 42 + panel.right - 34) / 2
    way = "anticlockwise" if stance.spin > 0 else "clockwise" if stance.spin else "none"
    canvas.text(
        f"Spin {abs(stance.spin):.0f}" if stance.spin else "Spin",
        middle,
        panel.y + 13,
        style.SMALL,
        align="centre",
    )
    canvas.text(way, middle, panel.y + 29, 12, style.FAINT, align="centre")

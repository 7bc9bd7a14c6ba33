"""The power meter and the spin control, at the bottom left."""

from functools import partial

from crokinole.app.aiming.power import TWENTY, power_of, speed_of
from crokinole.app.aiming.stance import Stance
from crokinole.app.table import hud
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.motion import Physics

WIDTH = 396


def draw_meter(
    canvas: Canvas, stance: Stance, physics: Physics, advised: float | None, timed: bool, floor: float
) -> None:
    """`advised` is a speed to mark on the scale. If the stroke is `timed`, the keys' power is set here."""
    panel = Rect(hud.MARGIN, floor - hud.STRIP, WIDTH, hud.STRIP)
    canvas.panel(panel)
    bar = Rect(panel.x + 12, panel.y + 24, 228, 10)
    if timed:
        bar = Rect(panel.x + 42, bar.y, 172, 10)
        for x, key, step in ((panel.x + 6, "Z", -0.02), (bar.right + 8, "X", 0.02)):
            canvas.button(
                Rect(x, panel.y + 7, 28, 28),
                canvas.render(canvas.keys.cap(key.lower()))[:2],
                partial(stance.nudge, mark=step),
                size=style.SMALL,
            )
        canvas.box(bar._replace(width=max(bar.width * stance.mark, 10)), "#f0c06070", 5)
    canvas.box(bar, style.HOVER, 5)
    if stance.power:
        canvas.box(bar._replace(width=max(bar.width * stance.power, 10)), style.GOLD, 5)
    if power := stance.power or stance.mark * timed:
        speed = f"{speed_of(power, physics, stance.board):.2f} m/s"
        canvas.text(speed, bar.right, panel.y + 13, style.SMALL, align="right")
    canvas.text("Power", bar.x, panel.y + 13, style.SMALL, style.FAINT)
    canvas.text("20", bar.x + bar.width * TWENTY, panel.y + 13, 12, style.FAINT, align="centre")
    marks = [(TWENTY, style.TEXT)] + (
        [(power_of(advised, physics, stance.board), style.GOOD)] if advised else []
    )
    for marked, colour in marks:
        canvas.box(Rect(bar.x + bar.width * marked - 1, bar.y - 3, 3, 16), colour, 1)
    for x, key, step in ((panel.right - 136, "Q", 20), (panel.right - 34, "E", -20)):
        canvas.button(
            Rect(x, panel.y + 7, 28, 28),
            canvas.render(canvas.keys.cap(key.lower()))[:2],
            partial(stance.nudge, spin=step),
            size=style.SMALL,
        )
    middle = panel.right - 71
    way = "anticlockwise" if stance.spin > 0 else "clockwise" if stance.spin else "none"
    canvas.text(
        f"Spin {abs(stance.spin):.0f}" if stance.spin else "Spin",
        middle,
        panel.y + 13,
        style.SMALL,
        align="centre",
    )
    canvas.text(way, middle, panel.y + 29, 12, style.FAINT, align="centre")


def draw_clock(canvas: Canvas, left: int, of: float, top: float) -> None:
    """The seconds that are left for this shot, under the cards on the right."""
    panel = Rect(canvas.width - hud.MARGIN - 132, top, 132, 62)
    colour, bar = style.BAD if left <= 5 else style.GOLD, Rect(panel.x + 10, panel.bottom - 12, 112, 5)
    canvas.panel(panel)
    canvas.text("Shot clock", panel.x + 10, panel.y + 26, style.SMALL, style.FAINT)
    canvas.text(str(left), panel.right - 10, panel.y + 25, 26, colour, align="right", bold=True)
    canvas.box(bar, style.HOVER, 2)
    canvas.box(bar._replace(width=bar.width * min(left / max(of, 1), 1)), colour, 2)

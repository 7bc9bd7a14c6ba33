"""This module draws the hand that shows a newcomer what to do."""

import cmath
import math
from typing import Final

from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.board import Point
from crokinole.look import Drawing, Stroke

_GLOVE: Final = "#fffaf0"
_OUTLINE: Final = "#3a2410"
_TURN: Final = cmath.rect(1, math.radians(52))  # it reaches in from the right, so that it hides little
_TIP: Final = (-0.2, 0.92)
# These are the parts of an upright right hand, from the back to the front: each one's line and its width.
_PARTS: Final = (
    (((0.5, 0.0), (0.48, -0.25)), 0.21),
    (((0.28, 0.12), (0.27, -0.2)), 0.22),
    (((0.04, 0.2), (0.04, -0.2)), 0.23),
    (((-0.56, -0.06), (-0.26, -0.45)), 0.23),
)
_INDEX: Final = (((-0.2, 0.8), (-0.19, -0.2)), 0.24)
_PALM: Final = (((-0.12, -0.24), (0.38, -0.24), (0.28, -0.52), (-0.06, -0.52), (-0.12, -0.24)), 0.38)
_CUFF: Final = (((-0.1, -0.78), (0.32, -0.78)), 0.2)


def _turned(point: Point) -> Point:
    """Return a point of the upright hand as it lies in the picture."""
    turned = complex(*point) * _TURN * 0.94
    return turned.real, turned.imag


def _hand() -> Drawing:
    """Return the drawing of a white glove that points up and to the left."""

    def coat(part: tuple[tuple[Point, ...], float], colour: str) -> Stroke:
        points, width = part
        return Stroke(tuple(map(_turned, points)), width + (0.09 if colour == _OUTLINE else 0), colour, True)

    fingers = [coat(part, colour) for part in (*_PARTS, _INDEX) for colour in (_OUTLINE, _GLOVE)]
    cuff = coat(_CUFF, _OUTLINE), coat(_CUFF, style.GOLD)
    return (coat(_PALM, _OUTLINE), *fingers, coat(_PALM, _GLOVE), *cuff)


HAND: Final = _hand()


def draw_hand(canvas: Canvas, tip: Point, pressed: bool, size: float = 84) -> None:
    """Draw the hand with its fingertip at `tip`. While it is `pressed`, a ring glows under the finger."""
    if pressed:
        canvas.box(Rect(tip[0] - 15, tip[1] - 15, 30, 30), "#f0c06070", 15, "#fff2c8", 2.5)
    across, up = _turned(_TIP)
    lift = 0 if pressed else 7
    x, y = tip[0] - (1 + across) * size / 2 + lift, tip[1] - (1 - up) * size / 2 + lift
    canvas.picture(Rect(x, y, size, size), HAND, None, 0)

"""What is drawn on the board while a shot is lined up."""

import math
from typing import Final

from crokinole.app.aiming.stance import Stance
from crokinole.app.scene import Fan, Guide, Line, Ring
from crokinole.app.table.markers import ahead
from crokinole.app.ui import style
from crokinole.board import Point
from crokinole.limits import ANY_AIM, Limits
from crokinole.shots import bearing, heading, polar
from crokinole.state import State

AIM: Final = "#1c1410"
REFUSED: Final = "#e02818"


def shooting_line(stance: Stance, limits: Limits) -> Guide:
    middle, line, (left, right) = bearing(stance.pick.seat), stance.board.outer_line, limits.ranges["along"]
    return Fan(
        (0, 0),
        middle + min(left, right - 1),
        middle + max(right, left + 1),
        line - 5,
        line + 5,
        "#ff9c20",
        0.42,
    )


def reach_guides(stance: Stance, limits: Limits) -> list[Guide]:
    """The easy and the strained aims as a fan at the disc, and the error as a cone."""
    (low, high), start, radius = limits.allowed, stance.start, stance.board.disc_radius
    if limits.easy == ANY_AIM or low > high:
        return []
    easy_low, easy_high = limits.easy if limits.easy[0] <= limits.easy[1] else (low, low)
    bands = [
        (low, easy_low, style.STRAINED),
        (easy_low, easy_high, "#30b040"),
        (easy_high, high, style.STRAINED),
    ]
    guides: list[Guide] = [
        Fan(start, heading(start, one), heading(start, other), radius + 5, 72, colour, 0.5)
        for one, other, colour in bands
        if other > one
    ]
    if low <= stance.aim <= high and (spread := 2 * limits.error(stance.aim)):
        way = heading(start, stance.aim)
        guides.append(Fan(start, way - spread, way + spread, radius, 420, "#e85a10", 0.5))
    return guides


def aim_guides(stance: Stance, state: State, aids: str, refused: bool) -> list[Guide]:
    start, colour, radius = stance.start, REFUSED if refused else AIM, state.board.disc_radius
    way, power = heading(start, stance.aim), stance.power or 0
    reach, hit = _first_contact(start, way, stance.pick.disc, state)
    guides: list[Guide] = []
    if aids != "none":
        length = reach if aids == "contact" or not hit else reach + radius
        guides.append(
            Line([ahead(start, way, 40), ahead(start, way, max(length, 41))], 1.5, colour, 0.6, True)
        )
    if aids == "contact" and hit:
        ghost = ahead(start, way, reach)
        onward = math.degrees(math.atan2(hit[1] - ghost[1], hit[0] - ghost[0]))
        guides.append(Ring(ghost, radius, 1.5, colour, 0.7))
        if hit not in state.board.posts:
            guides.append(Line([hit, ahead(hit, onward, 70)], 1.8, colour, 0.6, arrow=True))
    tip = ahead(start, way, radius + 28 + 110 * power)
    guides.append(Line([ahead(start, way, radius + 2), tip], 3.2, colour, 0.85, arrow=True))
    if stance.spin:
        turns = [way + 180 + stance.spin * 1.1 * step / 12 for step in range(13)]
        guides.append(Line([ahead(start, it, radius + 7) for it in turns], 2.2, "#1f5fd0", 0.9, arrow=True))
    return guides


def _first_contact(start: Point, way: float, disc: int, state: State) -> tuple[float, Point | None]:
    """How far a disc slides before it meets something or the edge, and the centre of what it meets."""
    dx, dy = polar(1, way)
    board, radius = state.board, state.board.disc_radius
    things = [(post, radius + board.post_radius) for post in board.posts]
    things += [((it.x, it.y), 2 * radius) for it in state.discs_at("board") if it.id != disc]
    inward = -(start[0] * dx + start[1] * dy)
    edge = inward + math.sqrt(inward**2 + board.surface_radius**2 - math.hypot(*start) ** 2)
    meetings: list[tuple[float, Point | None]] = [(edge, None)]
    for (x, y), touch in things:
        onward, aside = (x - start[0]) * dx + (y - start[1]) * dy, (x - start[0]) * dy - (y - start[1]) * dx
        if onward > 0 and abs(aside) < touch:
            meetings.append((max(onward - math.sqrt(touch**2 - aside**2), 0), (x, y)))
    return min(meetings, key=lambda meeting: meeting[0])

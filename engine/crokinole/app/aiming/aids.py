"""This module makes the guides that are drawn on the board while a shot is lined up."""

import math
from typing import Final

from crokinole.app.aiming.stance import Stance
from crokinole.app.scene import Fan, Guide, Line, Ring
from crokinole.app.table.markers import point_ahead
from crokinole.app.ui import style
from crokinole.board import Point
from crokinole.limits import ANY_AIM, Limits
from crokinole.messages import msg
from crokinole.shots import polar_point, seat_bearing, shot_heading
from crokinole.state import State

AIM_COLOUR: Final = "#1c1410"
EASY_COLOUR: Final = "#30b040"
WOBBLE_COLOUR: Final = "#e85a10"
REFUSED_COLOUR: Final = "#e02818"


def shooting_line_guide(stance: Stance, limits: Limits) -> Guide:
    """Return the orange band over the part of the shooting line from which the rules allow this shot."""
    middle, radius = seat_bearing(stance.pick.seat), stance.board.outer_line
    left, right = limits.ranges["along"]
    first, last = middle + min(left, right - 1), middle + max(right, left + 1)
    return Fan((0, 0), first, last, radius - 5, radius + 5, "#ff9c20", 0.42)


def reach_guides(stance: Stance, limits: Limits) -> list[Guide]:
    """Return coloured wedges on the board for the aims that the rules make easy or inaccurate.

    A cone shows the random error that they add to the present aim; the list is empty if every aim is easy or
    none is allowed.
    """
    (low, high), start, radius = limits.allowed, stance.start, stance.radius
    if limits.easy == ANY_AIM or low > high:
        return []
    easy_low, easy_high = limits.easy if limits.easy[0] <= limits.easy[1] else (low, low)
    bands = [
        (low, easy_low, style.STRAINED),
        (easy_low, easy_high, EASY_COLOUR),
        (easy_high, high, style.STRAINED),
    ]
    guides: list[Guide] = [
        Fan(start, shot_heading(start, first_aim), shot_heading(start, last_aim), radius + 5, 72, colour, 0.5)
        for first_aim, last_aim, colour in bands
        if last_aim > first_aim
    ]
    if low <= stance.aim <= high and (spread := 2 * limits.error(stance.aim)):
        direction = shot_heading(start, stance.aim)
        guides.append(Fan(start, direction - spread, direction + spread, radius, 420, WOBBLE_COLOUR, 0.5))
    return guides


def aim_guides(stance: Stance, state: State, aids: str, refused: bool) -> list[Guide]:
    """Return the arrows to draw on the board for a shot's aim, power and spin.

    Unless `aids` is "none" they include a line to the first obstacle, and "contact" also marks the impact.
    """
    start, radius = stance.start, state.discs[stance.pick.disc].radius_on(state.board)
    colour, direction = REFUSED_COLOUR if refused else AIM_COLOUR, shot_heading(start, stance.aim)
    travel, struck = _first_contact(start, direction, stance.pick.disc, state)
    guides: list[Guide] = []
    if aids != "none":
        length = travel if aids == "contact" or not struck else travel + radius
        ends = [point_ahead(start, direction, 40), point_ahead(start, direction, max(length, 41))]
        guides.append(Line(ends, 1.5, colour, 0.6, True))
    if aids == "contact" and struck:
        at_impact = point_ahead(start, direction, travel)
        guides.append(Ring(at_impact, radius, 1.5, colour, 0.7))
        if struck not in state.all_posts:
            onward = math.degrees(math.atan2(struck[1] - at_impact[1], struck[0] - at_impact[0]))
            guides.append(Line([struck, point_ahead(struck, onward, 70)], 1.8, colour, 0.6, arrow=True))
    power = stance.power or 0
    tip = point_ahead(start, direction, radius + 28 + 110 * power)
    guides.append(Line([point_ahead(start, direction, radius + 2), tip], 3.2, colour, 0.85, arrow=True))
    if stance.spin:
        angles = [direction + 180 + stance.spin * 1.1 * step / 12 for step in range(13)]
        arc = [point_ahead(start, angle, radius + 7) for angle in angles]
        guides.append(Line(arc, 2.2, "#1f5fd0", 0.9, arrow=True))
    return guides


def is_aimed_at_a_disc(stance: Stance, state: State) -> bool:
    """Return whether a disc is the first thing in the line of aim."""
    struck = _first_in_line(stance, state)
    return struck is not None and struck not in state.all_posts


def aim_advice(stance: Stance, state: State, by_mouse: bool) -> str:
    """Return advice for a shot that must hit a disc, if it is aimed at a post or at nothing, or else ""."""
    struck = _first_in_line(stance, state)
    if struck in state.all_posts:
        return msg("A post is in the way. Try from further along the orange line.")
    if struck:
        return ""
    return msg("Your aim meets no disc yet. Click one.") if by_mouse else msg("Your aim meets no disc yet.")


def _first_in_line(stance: Stance, state: State) -> Point | None:
    """Return the centre of the first disc or post in the line of aim, or None if there is none."""
    return _first_contact(stance.start, shot_heading(stance.start, stance.aim), stance.pick.disc, state)[1]


def _first_contact(
    start: Point, direction: float, shot_disc: int, state: State
) -> tuple[float, Point | None]:
    """Return how far a disc slides straight before it meets a disc, a post or the board's edge.

    With that comes the centre of what it meets, or None for the edge.
    """
    dx, dy = polar_point(1, direction)
    board, radius = state.board, state.discs[shot_disc].radius_on(state.board)
    obstacles = [(post, radius + board.post_radius) for post in state.all_posts]
    obstacles += [
        ((disc.x, disc.y), radius + disc.radius_on(board))
        for disc in state.discs_at("board")
        if disc.id != shot_disc
    ]
    inward = -(start[0] * dx + start[1] * dy)
    to_edge = inward + math.sqrt(inward**2 + board.surface_radius**2 - math.hypot(*start) ** 2)
    contacts: list[tuple[float, Point | None]] = [(to_edge, None)]
    for (x, y), touching_distance in obstacles:
        onward, aside = (x - start[0]) * dx + (y - start[1]) * dy, (x - start[0]) * dy - (y - start[1]) * dx
        if onward > 0 and abs(aside) < touching_distance:
            contacts.append((max(onward - math.sqrt(touching_distance**2 - aside**2), 0), (x, y)))
    return min(contacts, key=lambda contact: contact[0])

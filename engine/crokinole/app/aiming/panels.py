"""This module draws what a person sees of their turn, apart from the guides on the board."""

import math
from dataclasses import replace

from crokinole.app.aiming import meter
from crokinole.app.aiming.aiming import Aiming
from crokinole.app.aiming.gauge import NEEDLE_HEIGHT, POWER_HEIGHT, Needle, draw_gauge, gauge_area
from crokinole.app.table.hud import STRIP
from crokinole.app.table.regions import GAP, MARGIN
from crokinole.app.table.stage import Banner, Stage
from crokinole.app.ui import badges, style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.messages import msg
from crokinole.play.stroke import needle_position


def turn_banner(canvas: Canvas, stage: Stage, aiming: Aiming) -> Banner:
    """Return the stage's banner with any warning or advice, and any one device that the shooter has."""
    device, *others = aiming.devices()
    banner = replace(stage.banner, icon=() if others else badges.device_icon(device))
    if aiming.warning:
        return replace(banner, detail=aiming.warning, detail_colour=style.GOLD, small_print="")
    note = aiming.choices.small_print(aiming.stance.pick, aiming.device, canvas.keys.name_for("tab"))
    if aiming.added_error:
        note = msg("A stretch: its aim wobbles by about {degrees:g}°.", degrees=aiming.added_error)
    # What a disc costs matters more than advice on the aim.
    note = note if aiming.stance.pick.cost else aiming.advice or note
    return replace(banner, small_print=note or banner.small_print)


def disc_area(canvas: Canvas, stage: Stage, aiming: Aiming) -> Rect:
    """Return the area of the canvas that the disc on the line takes, with a little to spare."""
    (x, y), radius = aiming.stance.start, aiming.stance.radius
    middle, *edges = (
        canvas.to_points(stage.context.table.to_screen((x + dx, y + dy, stage.disc_centre_height)))
        for dx, dy in ((0, 0), (radius, 0), (0, radius))
    )
    reach = max(math.dist(middle, edge) for edge in edges) + 3
    return Rect(middle[0] - reach, middle[1] - reach, 2 * reach, 2 * reach)


def area_to_keep_clear(canvas: Canvas, stage: Stage, aiming: Aiming) -> Rect:
    """Return the area that the banner must leave free: the disc's, and that of any demonstration's needle."""
    disc = disc_area(canvas, stage, aiming)
    if not aiming.demonstration.shows_needle:
        return disc
    gauge = gauge_area(canvas, disc, disc.bottom, NEEDLE_HEIGHT)
    return Rect(gauge.x, disc.y, gauge.width, disc.height + gauge.height)


def draw_meters(canvas: Canvas, aiming: Aiming, toolbar: Rect) -> None:
    """Draw any set power, spin, legend and shot clock, above the toolbar."""
    floor, stance = toolbar.y - GAP, aiming.stance
    is_set = aiming.device != "mouse" or stance.mark != aiming.usual_power
    is_used = aiming.is_studied or (is_set and aiming.hand != "exact")
    if is_used and not aiming.in_stroke:
        floor = meter.draw_set_power(canvas, floor, stance.mark, aiming.power_marks)
    if stance.spin:
        floor = meter.draw_spin(canvas, floor, stance.spin)
    if aiming.has_fan:
        floor = meter.draw_fan_legend(canvas, floor)
    if aiming.shot_clock:
        meter.draw_clock(canvas, floor, *aiming.shot_clock)


def draw_stroke(canvas: Canvas, stage: Stage, aiming: Aiming, floor: float) -> None:
    """Draw the gauge of a stroke that is under way, or else any demonstration, above the y value `floor`."""
    disc = disc_area(canvas, stage, aiming)
    if aiming.in_stroke:
        power, needle = aiming.stance.power or 0, None
        if (began := aiming.needle_start_time) is not None:
            # This frame will be on show from one frame ahead to two, and the needle must be right then.
            seen_at = stage.context.display.clock() + 1.5 * min(stage.frame_seconds, 0.05)
            wobble = msg("Wobbles by about {degrees:g}°", degrees=aiming.added_error)
            caption = wobble if aiming.added_error else msg("Let go in the green")
            needle = Needle(needle_position(seen_at - began), aiming.green_share(power), caption)
        height = POWER_HEIGHT + (NEEDLE_HEIGHT if needle else 0)
        area = gauge_area(canvas, disc, min(floor, canvas.height - STRIP - MARGIN), height)
        draw_gauge(canvas, area, power, aiming.power_marks, needle)
    elif aiming.is_idle and aiming.demonstration.wanted:
        aiming.demonstration.draw(canvas, aiming.stance, disc, floor)

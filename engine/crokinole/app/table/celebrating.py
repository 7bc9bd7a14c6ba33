"""This module shows and sounds special moments and wins. With reduced motion nothing bursts or falls."""

import math
from random import Random
from typing import Final

from msgspec.structs import replace

from crokinole.app.scene import Guide, Line, Ring
from crokinole.app.table.markers import point_ahead
from crokinole.app.table.stage import Script, Stage
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.board import Point
from crokinole.look import Moment
from crokinole.messages import join_text, msg

TWENTY: Final = Moment(msg("Twenty!"), at=((0.0, 0.0),), tune=((0.0, 784.0), (0.09, 1047.0), (0.18, 1319.0)))
IN_THE_HOLE: Final = replace(TWENTY, text=msg("In the hole!"))  # where the hole does not count 20
BURST_SECONDS: Final = 0.7
_CONFETTI_COLOURS: Final = (style.GOLD, "#ff7a62", "#7fd67a", "#8fd0ff", style.TEXT)


def show_moment(stage: Stage, moment: Moment, small_print: str = "") -> Script:
    """Announce a notable event, such as a 20, with a banner and any tune, bursts and change of light."""
    name = stage.names.get(moment.seat or "", "")
    stage.say(
        moment.text,
        join_text(": ", [name, moment.detail]),
        moment.colour,
        moment.seat or "",
        small_print=small_print,
        is_loud=stage.length_of(moment.text) < 16,
    )
    reduced_motion, notes = stage.context.settings.reduced_motion, sorted(moment.tune)
    seconds = max(BURST_SECONDS if moment.at else 0, notes[-1][0] if notes else 0)
    fading = stage.fade_lighting(moment.lighting) if moment.lighting else iter(())
    for progress in stage.progress_over(seconds):
        while notes and notes[0][0] <= progress * seconds:
            stage.context.sounds.play_note(notes.pop(0)[1])
        spread = 0.35 if reduced_motion else min(progress * seconds / BURST_SECONDS, 1)
        stage.overlay([guide for point in moment.at for guide in burst_guides(point, spread, moment.colour)])
        yield next(fading, True)
    yield from fading
    yield from stage.pause(0.7 + stage.length_of(moment.detail) / 80)
    stage.overlay(())


def burst_guides(at: Point, spread: float, colour: str) -> list[Guide]:
    """Return the rings and rays of a burst round a point, when it has spread so far, from 0 to 1."""
    r, alpha = 22 + 60 * math.sqrt(spread), 1 - spread**2
    rays = [
        Line([point_ahead(at, 30 * k, r + 6), point_ahead(at, 30 * k, r + 22)], 4, colour, alpha)
        for k in range(12)
    ]
    return [Ring(at, r, 6, colour, alpha), Ring(at, 0.7 * r, 3, "#ffffff", alpha), *rays]


def show_win(stage: Stage) -> Script:
    """Let confetti fall over the table, until it ends or the player cuts it short."""
    if stage.context.settings.reduced_motion:
        yield from stage.pause(2.2)
        return
    stage.skip_requested = False
    for progress in stage.progress_over(2.8):
        if stage.skip_requested:
            break
        stage.confetti_progress = progress
        stage.context.display.redraw()
        yield True
    stage.confetti_progress = None


def draw_confetti(canvas: Canvas, progress: float) -> None:
    """Draw the confetti as it is at that progress through its fall, from 0 to 1."""
    scatter = Random(0)
    for number in range(140):
        x, lag, speed, phase = (scatter.random() for _ in range(4))
        y = canvas.height * (progress * (2 + speed) - lag * (1 + speed))
        turn = math.tau * (phase + 3 * progress)
        rect = Rect(canvas.width * x + 18 * math.sin(turn), y, 11, 3 + 9 * abs(math.cos(2 * turn)))
        canvas.box(rect, _CONFETTI_COLOURS[number % len(_CONFETTI_COLOURS)], 2)

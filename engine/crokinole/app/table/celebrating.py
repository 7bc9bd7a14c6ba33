"""Moments and wins, shown and heard. With reduced motion nothing bursts or falls."""

import math
from random import Random
from typing import Final

from crokinole.app.scene import Guide, Line, Ring
from crokinole.app.table.markers import ahead
from crokinole.app.table.stage import Script, Stage
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.board import Point
from crokinole.look import Moment

TWENTY: Final = Moment("Twenty!", at=((0.0, 0.0),), tune=((0.0, 784.0), (0.09, 1047.0), (0.18, 1319.0)))
_BURST: Final = 0.7  # seconds
_CONFETTI: Final = (style.GOLD, "#ff7a62", "#7fd67a", "#8fd0ff", style.TEXT)


def show_moment(stage: Stage, moment: Moment) -> Script:
    name = stage.names.get(moment.seat or "")
    stage.say(moment.text, ": ".join(filter(None, (name, moment.detail))), moment.colour)
    still, notes = stage.context.settings.reduced_motion, sorted(moment.tune)
    seconds = max(_BURST * bool(moment.at), notes[-1][0] if notes else 0)
    fading = stage.fade_lighting(moment.lighting) if moment.lighting else iter(())
    for share in stage.progress_over(seconds):
        while notes and notes[0][0] <= share * seconds:
            stage.context.sounds.play_note(notes.pop(0)[1])
        spread = 0.35 if still else min(share * seconds / _BURST, 1)
        stage.overlay([guide for at in moment.at for guide in _burst(at, spread, moment.colour)])
        yield next(fading, True)
    yield from fading
    yield from stage.pause(0.7 + len(moment.detail) / 80)
    stage.overlay(())


def _burst(at: Point, spread: float, colour: str) -> list[Guide]:
    r, alpha = 22 + 60 * math.sqrt(spread), 1 - spread**2
    rays = [Line([ahead(at, 30 * k, r + 6), ahead(at, 30 * k, r + 22)], 4, colour, alpha) for k in range(12)]
    return [Ring(at, r, 6, colour, alpha), Ring(at, 0.7 * r, 3, "#ffffff", alpha), *rays]


def show_win(stage: Stage) -> Script:
    stage.skip_requested = False
    for share in stage.progress_over(0 if stage.context.settings.reduced_motion else 2.2):
        if stage.skip_requested:
            break
        stage.confetti_progress = share
        stage.context.display.redraw()
        yield True
    stage.confetti_progress = None


def draw_confetti(canvas: Canvas, share: float) -> None:
    scatter = Random(0)
    for number in range(70):
        x, lag, speed, phase = (scatter.random() for _ in range(4))
        y = canvas.height * (share * (1.6 + speed) - 0.6 * lag)
        turn = math.tau * (phase + 3 * share)
        rect = Rect(canvas.width * x + 18 * math.sin(turn), y, 11, 3 + 9 * abs(math.cos(2 * turn)))
        canvas.box(rect, _CONFETTI[number % len(_CONFETTI)], 2)

"""This module shows a friend getting ready for a shot that they have just played in their own home."""

from typing import Final

from crokinole.app.table.movement import carried_placement
from crokinole.app.table.stage import Script, Stage
from crokinole.shots import start_point
from crokinole.steps import ShotOutcome

_FRAMES: Final = 3  # counted in frames, so that the shot begins promptly however fast they are drawn


def reach_and_flick(stage: Stage, outcome: ShotOutcome) -> Script:
    """Bring a shot's disc to the line in a few frames, with the shooter's figure reaching for it."""
    start = start_point(outcome.seat, outcome.shot.along, outcome.shot.depth, stage.board)
    radius, lying, on_the_line = (
        stage.radius_of(outcome.disc),
        stage.placements[outcome.disc],
        stage.flat_placement(start),
    )
    stage.company.act(outcome.seat, "flick", start, radius)
    for frame in range(1, _FRAMES + 1):
        stage.place(outcome.disc, carried_placement(lying, on_the_line, frame / _FRAMES))
        yield True

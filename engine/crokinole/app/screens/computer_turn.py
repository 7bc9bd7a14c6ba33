"""This module shows a computer making its move: it takes a disc to the line, aims and draws it back."""

from crokinole.app.aiming import aids
from crokinole.app.aiming.power import power_of
from crokinole.app.aiming.stance import Stance
from crokinole.app.table.camera import ease
from crokinole.app.table.stage import Script, Stage
from crokinole.motion import Physics
from crokinole.play.record import Entry
from crokinole.shots import start_point
from crokinole.steps import Pick, ShotOutcome


def show_computer_move(stage: Stage, entry: Entry, physics: Physics) -> Script:
    """Animate a computer player aiming a recorded shot, or just pause if its move was not a shot."""
    while stage.camera.gliding:
        yield False
    outcome = entry.outcome
    if not isinstance(outcome, ShotOutcome):
        yield from stage.pause(0.8)
        return
    shot, pick = outcome.shot, Pick(outcome.seat, outcome.disc)
    start = start_point(pick.seat, shot.along, shot.depth, stage.board)
    yield from stage.carry(pick.disc, stage.flat_placement(start), 0.5)
    stage.company.act(pick.seat, "aim", start, stage.radius_of(pick.disc))
    guides, labels = stage.forecasts()
    power = power_of(shot.speed, physics, stage.board)
    for progress in stage.progress_over(0.8 * stage.pace):
        turned, drawn = ease(min(2 * progress, 1)), ease(max(2 * progress - 1, 0))
        stance = Stance(
            pick, stage.board, shot.along, shot.depth, shot.aim * turned, shot.spin, power * drawn
        )
        stage.mark([*guides, *aids.aim_guides(stance, stage.state, "line", False)], labels=labels)
        yield True
    stage.company.act(pick.seat, "flick", start, stage.radius_of(pick.disc))

"""A computer's turn as the others see it: it takes a disc, thinks, lines up and shoots."""

from collections.abc import Generator

from crokinole.app.aiming import aids
from crokinole.app.aiming.power import power_of
from crokinole.app.aiming.stance import Stance
from crokinole.app.table.camera import ease
from crokinole.app.table.stage import Stage
from crokinole.play.game import Move
from crokinole.play.loop import Loop
from crokinole.play.shooting import Flick
from crokinole.shots import start_point


def computer_turn(stage: Stage, loop: Loop) -> Generator[bool, None, Move]:
    guides, labels = stage.markers()
    stage.mark(guides, labels=labels)
    while (move := loop.poll()) is None:
        yield False
    while stage.camera.gliding:
        yield False
    if not isinstance(move, Flick):
        yield from stage.pause(0.8)
        return move
    shot = move.shot
    yield from stage.carry(
        move.pick.disc, stage.stand(start_point(move.pick.seat, shot.along, shot.depth, stage.board)), 0.5
    )
    power = power_of(shot.speed, loop.game.record.preset.physics, stage.board)
    for share in stage.over(0.8 * stage.pace):
        turned, drawn = ease(min(2 * share, 1)), ease(max(2 * share - 1, 0))
        stance = Stance(
            move.pick, stage.board, shot.along, shot.depth, shot.aim * turned, shot.spin, power * drawn
        )
        stage.mark([*guides, *aids.aim_guides(stance, stage.state, "line", False)], labels=labels)
        yield True
    return move

"""A computer's turn as the others see it: it takes a disc, thinks, lines up and shoots."""

from collections.abc import Generator

from crokinole.app.aiming import aids
from crokinole.app.aiming.power import power_of
from crokinole.app.aiming.stance import Stance
from crokinole.app.camera import ease
from crokinole.app.stage import Stage
from crokinole.match import Flick, Match, Move
from crokinole.players.computer import computer_move
from crokinole.players.levels import LEVELS
from crokinole.shots import start_point


def computer_turn(stage: Stage, match: Match, seat: str) -> Generator[bool, None, Move]:
    if LEVELS[match.record.players[seat].level].budget:
        thought = stage.app.thinker.move(match, seat)
        while not thought.done():
            yield False
        move = thought.result()
    else:
        move = computer_move(match, seat)
    while stage.camera.gliding:
        yield False
    if not isinstance(move, Flick):
        yield from stage.pause(0.8)
        return move
    shot = move.shot
    yield from stage.carry(move.pick.disc, stage.stand(start_point(seat, shot.along, shot.depth)), 0.5)
    power = power_of(shot.speed, match.record.preset.physics)
    for share in stage.over(0.8 * stage.pace):
        turned, drawn = ease(min(2 * share, 1)), ease(max(2 * share - 1, 0))
        stance = Stance(move.pick, shot.along, shot.depth, shot.aim * turned, shot.spin, power * drawn)
        stage.mark(aids.aim_guides(stance, stage.state, "line", False))
        yield True
    return move

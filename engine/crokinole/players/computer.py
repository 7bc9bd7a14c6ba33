"""A computer's move in a game."""

from random import Random

from msgspec.structs import replace

from crokinole.limits import Limits
from crokinole.play.game import Game, Move
from crokinole.play.loop import Controller, Loop
from crokinole.play.shooting import Flick
from crokinole.players.answers import best_answer
from crokinole.players.candidates import Candidates
from crokinole.players.evaluation import Evaluator
from crokinole.players.levels import Level
from crokinole.players.novice import plain_shot
from crokinole.players.position import Position
from crokinole.players.resting_spots import RestingSpots, has_own_goals
from crokinole.players.search import Search
from crokinole.players.trials import Trials
from crokinole.rules.referee import Referee
from crokinole.shots import Shot, start_point
from crokinole.steps import Choose, Shoot


class Computer(Controller):
    """A computer that thinks in this process, and so always has its move ready."""

    def move(self, game: Game, seat: str) -> Move:
        return computer_move(game, seat)


def among_computers(game: Game) -> Loop:
    """The loop of a game in which the computer plays every seat."""
    return Loop(game, dict.fromkeys(game.record.players, Computer()))


def computer_move(game: Game, seat: str) -> Move:
    """What the computer at `seat` does with the step that is due, its hand's error included."""
    return move_in(game.referee, Position.of(game.record, game.state, game.step, seat), game.luck("hand"))


def move_in(referee: Referee, position: Position, luck: Random) -> Move:
    """The move in a position. `luck` draws the hand's error, and where a player who roams likes to stand."""
    state, step, seat, hand = position.state, position.step, position.seat, position.hand
    if not isinstance(step, Shoot):
        return best_answer(referee, position, step) if hand.budget and isinstance(step, Choose) else 0
    if hand.roams:
        position = replace(position, stance=luck.gauss(0, 4) + luck.choice((0, 0, -43, 43)))
    meant = Search(referee, position).best(hand.budget) if hand.budget else _by_eye(referee, position, step)
    limits = referee.limits(state, seat, start_point(seat, meant.shot.along, meant.shot.depth, state.board))
    return Flick(meant.pick, by_hand(meant.shot, hand, limits, luck))


def _by_eye(referee: Referee, position: Position, step: Shoot) -> Flick:
    """The most open shot, unless the game would rather have the disc stop somewhere than sink."""
    plain = plain_shot(referee, position.state, step, position.physics, position.stance)
    if step.targets or not has_own_goals(referee, position):
        return plain
    evaluator = Evaluator(referee, position)
    spots = RestingSpots(Trials(referee, position, lambda _, after: evaluator.evaluate(after)), plain.pick)
    if spots.sunk() > spots.thrown_away() and not spots.marked():
        return plain
    candidates = Candidates(referee, position, plain.pick, ())
    lay_ups = (it for spot in spots.better_than(spots.sunk()) for it in candidates.stopping_at(spot))
    return next((Flick(plain.pick, it.shot) for it in lay_ups), plain)


def by_hand(shot: Shot, level: Level, limits: Limits, luck: Random) -> Shot:
    """The shot as a hand of that level really plays it."""
    return level.slip(shot, limits, luck.gauss(0, 1), luck.gauss(0, 1))

"""A computer's move in a game."""

from random import Random

from crokinole.limits import Limits
from crokinole.play.game import Game, Move
from crokinole.play.loop import Controller, Loop
from crokinole.play.shooting import Flick
from crokinole.players.evaluation import Evaluator
from crokinole.players.levels import Level
from crokinole.players.novice import plain_shot
from crokinole.players.position import Position
from crokinole.players.search import Search
from crokinole.rules.referee import Referee
from crokinole.shots import Shot, start_point
from crokinole.steps import Choose, Chosen, Shoot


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
    """The move in a position. `luck` draws the hand's error, and has no part in choosing the move."""
    state, step, seat, hand = position.state, position.step, position.seat, position.hand
    if not isinstance(step, Shoot):
        return _choice(referee, position, step) if hand.budget and isinstance(step, Choose) else 0
    if hand.budget:
        meant = Search(referee, position).best(hand.budget)
    else:
        meant = plain_shot(referee, state, step, position.physics)
    limits = referee.limits(state, seat, start_point(seat, meant.shot.along, meant.shot.depth, state.board))
    return Flick(meant.pick, by_hand(meant.shot, hand, limits, luck))


def _choice(referee: Referee, position: Position, step: Choose) -> int:
    """The answer that leads to the best position; of equals, the first."""
    evaluator = Evaluator(referee, position)
    answers = [Chosen(step.label, index, choice) for index, choice in enumerate(step.choices)]
    return max(answers, key=lambda it: evaluator.evaluate(referee.imagine(position.state, it)).value).index


def by_hand(shot: Shot, level: Level, limits: Limits, luck: Random) -> Shot:
    """The shot as a hand of that level really plays it."""
    return level.slip(shot, limits, luck.gauss(0, 1), luck.gauss(0, 1))

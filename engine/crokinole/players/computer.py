"""This module makes a computer's move in a game."""

from random import Random

from msgspec.structs import replace

from crokinole.limits import Limits
from crokinole.play.game import Game, Move
from crokinole.play.loop import Controller, Loop
from crokinole.play.shooting import Flick
from crokinole.players.answers import best_answer
from crokinole.players.crew import Crew
from crokinole.players.levels import Level
from crokinole.players.novice_goals import shot_without_search
from crokinole.players.position import Position
from crokinole.players.search import Search
from crokinole.rules.referee import Referee
from crokinole.shots import Shot, start_point
from crokinole.steps import Choose, Shoot


class Computer(Controller):
    """A `Computer` controls a seat by thinking in this process, so it always has its move when asked."""

    def move(self, game: Game, seat: str) -> Move:
        """Work out the computer's move for `seat`, and return it."""
        return computer_move(game, seat)


def all_computer_loop(game: Game) -> Loop:
    """Return a loop for `game` in which the computer plays every seat."""
    return Loop(game, dict.fromkeys(game.record.players, Computer()))


def computer_move(game: Game, seat: str) -> Move:
    """Return the move of the computer at `seat` for the step that is due, with its random errors."""
    position = Position.from_record(game.record, game.state, game.step, seat)
    return choose_move(game.referee, position, game.luck("hand"))


def choose_move(referee: Referee, position: Position, luck: Random, crew: Crew | None = None) -> Move:
    """Return a computer's move in `position`: the index of an answer, or a shot with its random errors.

    `luck` draws those errors, and the preferred start of a player who varies it.
    """
    state, step, seat, level = position.state, position.step, position.seat, position.level
    if not isinstance(step, Shoot):
        return best_answer(referee, position, step) if level.budget and isinstance(step, Choose) else 0
    if level.varies_start:
        position = replace(position, preferred_along=luck.gauss(0, 4) + luck.choice((0, 0, -43, 43)))
    if level.budget:
        meant = Search(referee, position, crew=crew).best(level.budget)
    else:
        meant = shot_without_search(referee, position, step)
    limits = referee.limits(state, seat, start_point(seat, meant.shot.along, meant.shot.depth, state.board))
    return Flick(meant.pick, add_random_errors(meant.shot, level, limits, luck))


def add_random_errors(shot: Shot, level: Level, limits: Limits, luck: Random) -> Shot:
    """Return `shot` with the random errors in aim and speed of a player at `level`, kept within `limits`."""
    return level.with_errors(shot, limits, luck.gauss(0, 1), luck.gauss(0, 1))

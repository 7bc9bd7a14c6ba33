"""A try at a puzzle is made by a sound shot that comes off, whatever the coach would have played."""

from random import Random

import pytest
from msgspec.structs import replace

from club.made_up_people import FOUL, person, play_on, start
from crokinole.catalogue.registry import PluginRegistry
from crokinole.play.record import Player
from crokinole.play.shooting import Flick, take_shot
from crokinole.play.stroke import PlayedStroke
from crokinole.players.coach import assess_shot, position_for_coaching
from crokinole.players.novice import most_open_shot
from crokinole.players.puzzle_judge import is_fair_puzzle, judge_try, standard_for

pytestmark = pytest.mark.slow


class OpenBoard:
    """The first shot of a game, which was thrown away, and for which the coach advises an open 20."""

    def __init__(self):
        game = start(PluginRegistry(), [person("Ann"), Player("novice")])
        self.referee, self.position = (
            game.referee,
            position_for_coaching(game.record, game.state, game.step, "south"),
        )
        self.flick = most_open_shot(game.referee, game.state, game.step, game.record.preset.physics)
        self.twenty, self.best = self.flick.shot, assess_shot(self.referee, self.position, self.flick)
        then = play_on(game, 1, lambda _: FOUL).state
        self.standard = standard_for(self.referee, self.position, then, self.best)

    def shoot(self, shot):
        position, flick = self.position, Flick(self.flick.pick, shot)
        return take_shot(self.referee, position.state, position.step, flick, position.physics, Random(1))

    def grade(self, meant, played):
        entry = replace(self.shoot(played), stroke=PlayedStroke("real", "line", meant))
        return judge_try(self.referee, self.position, self.standard, entry).grade


@pytest.fixture(scope="module")
def board():
    return OpenBoard()


def test_a_20_from_another_part_of_the_line_makes_it(board):
    elsewhere = replace(board.twenty, along=board.twenty.along + 4)
    assert is_fair_puzzle(board.standard)
    assert board.grade(elsewhere, elsewhere) == "made"


def test_a_20_that_was_lined_up_a_little_off_makes_it(board):
    rough = replace(board.twenty, aim=1.0)
    assert board.shoot(rough).state.discs_at("bowl")
    assert board.grade(rough, rough) == "made"


def test_a_foul_bound_shot_that_a_bad_stroke_sends_into_the_hole_is_luck(board):
    assert board.grade(replace(board.twenty, speed=0.6 * board.twenty.speed), board.twenty) == "lucky"


def test_the_right_shot_must_also_come_off(board):
    assert board.grade(board.twenty, FOUL) == "missed"


def test_the_old_mistake_does_not_make_it(board):
    assert board.grade(FOUL, FOUL) == "weaker"


def test_a_shot_that_did_as_well_as_can_be_is_no_puzzle(board):
    sunk = board.shoot(board.twenty).state
    assert not is_fair_puzzle(standard_for(board.referee, board.position, sunk, board.best))

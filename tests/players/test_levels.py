"""Each level's hand."""

import statistics
from itertools import pairwise
from random import Random

import pytest

from crokinole.board import BOARD
from crokinole.limits import Limit, Limits
from crokinole.physics import simulate
from crokinole.players.computer import add_random_errors
from crokinole.players.levels import LEVELS
from crokinole.players.novice import most_open_shot
from crokinole.players.sampling import sample_errors
from crokinole.shots import Shot, shot_launch
from players.tables import plan, table


@pytest.mark.slow
@pytest.mark.parametrize(
    ("level", "rate"), [("novice", 0.30), ("club", 0.55), ("expert", 0.76), ("champion", 0.90)]
)
def test_open_twenties_are_sunk_as_often_as_real_players_sink_them(level, rate):
    game, hand = table("classic", f"{level},club"), LEVELS[level]
    physics = game.record.preset.physics
    meant = plan(game, 0)[0] if hand.budget else most_open_shot(game.referee, game.state, game.step, physics)
    shots = [hand.with_errors(meant.shot, Limits(), *sample_errors(number)[:2]) for number in range(250)]
    ends = [
        simulate(game.state.discs, shot_launch("south", 0, shot, BOARD), physics).rest[0] for shot in shots
    ]
    assert statistics.fmean(end.place == "hole" for end in ends) == pytest.approx(rate, abs=0.04)


def test_a_hand_errs_by_its_level():
    luck, hand = Random(0), LEVELS["club"]
    shots = [add_random_errors(Shot(aim=3, speed=1), hand, Limits(), luck) for _ in range(3000)]
    assert statistics.fmean(it.aim for it in shots) == pytest.approx(3, abs=0.1)
    assert statistics.stdev(it.aim for it in shots) == pytest.approx(hand.aim_error, rel=0.05)
    assert statistics.stdev(it.speed for it in shots) == pytest.approx(hand.speed_error, rel=0.05)


@pytest.mark.parametrize("hand", LEVELS.values(), ids=LEVELS)
def test_a_hand_is_less_steady_on_a_hard_shot_and_on_a_spun_one(hand):
    def off(**shot):
        slipped = hand.with_errors(Shot(**shot), Limits(), 1, 1)
        return slipped.aim, slipped.speed / shot["speed"]

    assert off(speed=0.5) == pytest.approx(off(speed=1.1))
    for errors_ in zip(off(speed=1.1), off(speed=2), off(speed=4), off(speed=4, spin=100), strict=True):
        assert all(steadier < shakier for steadier, shakier in pairwise(errors_))


def test_a_slip_never_makes_a_shot_that_is_refused():
    limits, luck = Limits((Limit(allowed=(-1, 1)),)), Random(0)
    shots = [add_random_errors(Shot(aim=1, speed=6), LEVELS["novice"], limits, luck) for _ in range(100)]
    assert all(-1 <= it.aim <= 1 and 0 < it.speed <= 6 for it in shots)


@pytest.mark.parametrize("first", [0, 1000, 2000])
def test_a_few_of_the_searchs_errors_already_look_normal(first):
    for column in zip(*map(sample_errors, range(first, first + 40)), strict=True):
        assert statistics.fmean(column) == pytest.approx(0, abs=1e-9)
        assert statistics.pstdev(column) == pytest.approx(1, abs=0.2)

"""A person's weakest kind of shot is named only when the figures show it."""

from collections import Counter
from random import Random
from statistics import fmean
from typing import get_args

import pytest
from msgspec.structs import replace

from club.made_up_people import FOUL, person, start, with_errors
from crokinole.app.menus.weakest_rows import KIND_TITLES
from crokinole.catalogue.rulebook import referee_for
from crokinole.club.findings import tally_of
from crokinole.club.weakest_shot import compare_kinds, shots_needed, weakest_kind
from crokinole.exercises.attempts import step_to_shoot_last_disc
from crokinole.exercises.drills import built_in_drill
from crokinole.exercises.goals import goal_shortfall
from crokinole.play.record import Entry, Player
from crokinole.play.shooting import Flick, take_shot
from crokinole.play.stroke import PlayedStroke
from crokinole.players.evaluation import Evaluation
from crokinole.players.levels import ASSUMED_LEVEL
from crokinole.players.position import Position
from crokinole.players.search import Search
from crokinole.players.shot_tries import Kind, plays_usual_shots, try_in
from crokinole.storage.puzzles import KindTally

KINDS = get_args(Kind)

# The share that each of the four hands makes: an easy kind, a hard one, and one between.
RATES = {
    "take-outs": (0.99, 0.92, 0.8, 0.5),
    "open-twenties": (0.95, 0.6, 0.25, 0.07),
    "doubles": (0.9, 0.7, 0.45, 0.2),
}


def tally(kind, tried, made):
    return KindTally(tried, made, tuple(rate * tried for rate in RATES[kind]))


def named(tallies):
    weakest = weakest_kind(compare_kinds(tallies))
    return weakest and weakest.kind


def test_a_shaky_player_is_not_told_that_the_hardest_kind_is_their_weakness():
    assert named({kind: tally(kind, 200, round(200 * rates[2])) for kind, rates in RATES.items()}) is None


def test_an_easy_kind_is_named_though_more_of_it_are_made_than_of_any_other():
    made = {"take-outs": 75, "open-twenties": 60, "doubles": 70}
    worst = compare_kinds({kind: tally(kind, 100, count) for kind, count in made.items()})[0]
    assert (worst.kind, worst.is_weakness, worst.expected) == ("take-outs", True, pytest.approx(92))


def test_a_few_tries_tell_nothing_however_badly_they_went():
    assert named({"take-outs": tally("take-outs", 100, 92), "doubles": tally("doubles", 9, 0)}) is None
    assert compare_kinds({"take-outs": tally("take-outs", 100, 10)}) == []


def test_luck_alone_seldom_gets_a_kind_named():
    luck, names = Random(1), Counter()
    for _ in range(400):
        made = {kind: sum(luck.random() < rates[1] for _ in range(60)) for kind, rates in RATES.items()}
        names[named({kind: tally(kind, 60, count) for kind, count in made.items()})] += 1
    assert names[None] >= 0.95 * 400


def test_every_kind_has_a_drill_of_its_name(registry):
    assert {kind: built_in_drill(kind, registry).title for kind in KINDS} == KIND_TITLES


@pytest.mark.parametrize(
    ("variant", "settings", "counts"),
    [
        ("classic", (), True),
        ("tournament", (), True),
        ("zombies", (), False),
        ("classic", ("ring_values=[0, 5, 10, 15]",), False),
    ],
)
def test_only_games_that_reward_the_usual_shots_count(registry, variant, settings, counts):
    game = start(registry, [person(), Player("novice")], *settings, variant=variant)
    assert plays_usual_shots(game.referee, game.state, 0) == counts


class DrillPosition:
    """One position of a drill, with the shot that best meets its goal."""

    def __init__(self, kind, seed, registry):
        setup = built_in_drill(kind, registry).setup(Random(seed), registry)
        state, self.referee = setup.state_before(setup.attempts[0]), referee_for(setup.preset, registry)
        # The opponent has a disc left, or there would be nobody to hide from.
        *others, held = state.discs
        spare = replace(held, side=1, owner=None)
        self.state = state = replace(state, discs=(*others, spare, replace(held, id=held.id + 1)))
        step, levels = step_to_shoot_last_disc(state), dict.fromkeys(state.seats, ASSUMED_LEVEL)
        self.position = Position(state, step, "south", levels, setup.preset.physics)

        def meets_goal(outcome, after):
            entry = Entry(step, outcome, after, self.referee.judge(state, outcome))
            return Evaluation(*[0.0 if goal_shortfall(setup.goal, state, entry) else 30.0] * 2)

        self.flick = Search(self.referee, self.position, meets_goal).best(180)

    def try_at(self, meant, played, luck, hand="real"):
        position, flick = self.position, Flick(self.flick.pick, played)
        entry = take_shot(self.referee, self.state, position.step, flick, position.physics, luck)
        return try_in(self.referee, position, replace(entry, stroke=PlayedStroke(hand, "line", meant)), luck)


@pytest.mark.slow
def test_a_try_is_what_was_lined_up_and_not_what_happened(registry):
    double, luck = DrillPosition("doubles", 0, registry), Random(1)
    shot = double.flick.shot
    assert double.try_at(shot, FOUL, luck)[:2] == ("doubles", False)
    assert double.try_at(FOUL, shot, luck) is None
    assert double.try_at(shot, shot, luck, "exact").kind == "take-outs"


@pytest.mark.slow
def test_a_made_up_player_who_is_bad_at_one_kind_has_it_named(registry):
    luck, tries = Random(1), {}
    for kind in KINDS:
        # The best take-out is often a hit and stick, so not every position of a drill will do.
        drawn = (DrillPosition(kind, seed, registry) for seed in range(6))
        position = next(
            one for one in drawn if (tried := one.try_at(one.flick.shot, FOUL, luck)) and tried.kind == kind
        )
        for is_bad in (False, True):
            line_ups = [with_errors(position.flick.shot, luck, 0.2) for _ in range(16)]
            strokes = [(meant, with_errors(meant, luck, 6 if is_bad else 0.6)) for meant in line_ups]
            tries[kind, is_bad] = [one for stroke in strokes if (one := position.try_at(*stroke, luck))]

    def weakness_of(bad_at):
        return named(tally_of(one for kind in KINDS for one in tries[kind, kind == bad_at]))

    assert {kind: weakness_of(kind) for kind in (None, *KINDS)} == {kind: kind for kind in (None, *KINDS)}


@pytest.mark.slow
@pytest.mark.parametrize("degrees_off", [1.4, 6])
def test_only_a_gross_error_in_lining_up_counts_against_a_kind(registry, degrees_off):
    """An open 20 forgives about 1.75°, so a steady hand often misses from 1.4° off, and always from 6°."""
    board, luck = DrillPosition("open-twenties", 0, registry), Random(1)
    meant = replace(board.flick.shot, aim=degrees_off)
    steadiest = fmean(board.try_at(meant, meant, luck).pars[0] for _ in range(4))
    assert 0.2 < steadiest < 0.85


@pytest.mark.parametrize(
    ("tried", "needed"), [((), 30), ((4, 2), 24), ((100,), 10), ((25, 9), 1), ((15, 15), 5), ((20, 10), 0)]
)
def test_the_shots_still_needed_are_ten_of_one_kind_and_twenty_of_the_others(tried, needed):
    assert shots_needed({str(kind): KindTally(count) for kind, count in enumerate(tried)}) == needed

"""Matches, the scorecard and the hammer."""

import json

import pytest

from catalogue.kit import run
from crokinole import Shoot
from crokinole.play.match import match_winner
from crokinole.play.record import Result
from crokinole.play.scorecard import ScorecardLine, scorecard, side_with_hammer
from marks import slow
from rules.builders import Scenario


@pytest.mark.parametrize(
    ("winners", "best_of", "winner"),
    [
        ([0], 3, None),
        ([0, 0], 3, 0),
        ([0, 1, 1], 3, 1),
        ([1, 1], 5, None),
        ([1, 0, 1, 1], 5, 1),
        ([0, None], 3, None),
        ([0, None, None], 3, 0),
        ([0, 1, None], 3, None),
        ([0, 1, None, 1], 3, 1),
    ],
)
def test_a_match_is_won_once_the_other_side_cannot_catch_up(winners, best_of, winner):
    assert match_winner([Result((), (), it) for it in winners], best_of) == winner


@pytest.mark.parametrize("seats", ["novice,novice", "novice,novice,novice,novice"])
@pytest.mark.parametrize("seed", [0, *slow(1, 2)])
def test_simulate_plays_a_match_whose_sides_start_by_turns(seats, seed, tmp_path):
    words = ("classic", "--set", "target=20", "--best-of", 5, "--seats", seats, "--seed", seed, "--json")
    out = run("simulate", *words, "--out", tmp_path / "match.json").out
    games = [json.loads(line) for line in out.splitlines()]
    winners, starters = (
        [it["winner"] for it in games],
        [it["steps"][0]["seat"] in [seat["seat"] for seat in it["seats"] if seat["side"]] for it in games],
    )
    assert starters == [starters[0] ^ at % 2 for at in range(len(games))]
    assert winners.count(winners[-1]) == 3
    assert [it["match"]["winner"] for it in games] == [None] * (len(games) - 1) + winners[-1:]
    assert run("replay", tmp_path / "match.json", "--json").out == out


@pytest.mark.parametrize("words", [("classic", 2), ("classic", 0), ("zombies", 3), ("cutthroat", 3)])
def test_a_match_that_cannot_be_is_refused(words):
    ran = run("simulate", words[0], "--best-of", words[1])
    assert (ran.status, "--best-of" in ran.err) == (2, True)


def test_the_scorecard_has_each_rounds_tally_points_and_twenties():
    game = Scenario("tournament", "discs_per_side=2").put({}, turn="south")
    for stops in ("hole", "hole", 50.0):
        game.shoot(stops)
    game.shoot(150.0, {1: "hole"}, [(3, 1)])  # north knocks south's disc in
    game.game.play()
    assert scorecard(game.game.record) == [ScorecardLine(1, (40, 30), (2, 0), (2, 1), 1)]


@pytest.mark.parametrize(
    ("variant", "settings", "seats"),
    [
        ("classic", [], 2),
        ("classic", ["discs_by_side=5,2"], 2),
        ("classic", ["partners_choose=true"], 4),
        ("classic", [], 3),
        ("cutthroat", [], 3),
    ],
)
@pytest.mark.parametrize("seed", range(2))
def test_the_hammer_is_the_side_that_does_shoot_last(variant, settings, seats, seed):
    game, said = Scenario(variant, *settings, seats=seats, seed=seed), set()
    while game.state.discs_at("hand"):
        said.add(side_with_hammer(game.game.referee, game.state))
        game.shoot("gutter") if isinstance(game.step, Shoot) else game.game.play(0)
    assert said == {game.state.seats[game.game.record.entries[-1].outcome.seat]}


def test_nobody_has_it_where_only_one_side_shoots():
    game = Scenario("zombies")
    assert side_with_hammer(game.game.referee, game.state) is None

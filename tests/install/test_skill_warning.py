"""The check's warning that `club` is no better than `novice`."""

import pytest

from catalogue.kit import code, files, folder, module, run
from crokinole.catalogue.preset_toml import preset_from
from crokinole.testing import check_plugin, skill
from crokinole.testing.bench import _registry_with

MISLEADING = """
@hookimpl
def weigh_position(self, state, side, referee):
    return -referee.count(state)[side]
"""
LOWER_SCORE_WINS = """
discs_per_side: int = 4  # a last shot sees who wins, so with fewer the levels are about even

@hookimpl
def next_step(self, state):
    step = RoundPlay.next_step(self, state)
    return Over(1 - step.winner) if isinstance(step, Over) and step.winner is not None else step
"""
BY_LOT = """
@hookimpl
def new_game(self, seats, lot):
    return RoundPlay.new_game(self, seats, lot).with_notes(winner=lot.randrange(2))

@hookimpl
def next_step(self, state):
    return Over(state.note("winner", 0))
"""
SOLITAIRE = """
@hookimpl
def new_game(self, seats):
    return deal(dict.fromkeys(seats, 0), [1])

def points(self, tally):
    return {points}
"""
FEWEST_POINTS = """
@hookimpl
def new_game(self, seats):
    return deal(dict.fromkeys(seats, 0), [2])

def points(self, tally):
    return (40 - tally[0],)

@hookimpl
def next_step(self, state):
    if not state.rounds:
        return RoundPlay.next_step(self, state)
    return Over(0, challenge=Challenge("all", {}, (-state.score[0],), "Done"))

@hookimpl
def weigh_position(self, state, referee):
    return referee.count(state)[0]
"""
OWN_COUNT = """
discs_per_side: int = 3

@hookimpl
def value_disc(self, disc):
    return int(disc.place == "board")
"""


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr(skill, "_MAX_SECONDS", float("inf"))


def verdict(body):
    registry = _registry_with(module(code(body)))
    return skill.compare_levels(preset_from({"game": "mine"}, registry), registry, 2)


def test_an_ordinary_game_passes_with_no_shot_by_club(monkeypatch):
    monkeypatch.delattr(skill._Contest, "club_leads")
    assert verdict("discs_per_side: int = 6") is None


def test_a_game_of_luck_is_warned_of():
    assert "of 24 games, it did better in 12 and worse in 12" in verdict(BY_LOT).text


def test_a_game_too_slow_to_tell_is_not(monkeypatch):
    monkeypatch.setattr(skill, "_MAX_SECONDS", -1.0)
    assert verdict(MISLEADING) == "its games take too long"


@pytest.mark.slow
@pytest.mark.parametrize("body", [MISLEADING, LOWER_SCORE_WINS], ids=["misleading", "lower wins"])
def test_a_game_that_club_plays_the_wrong_way_is_warned_of(body):
    assert "club is no better than novice" in verdict(body).text


@pytest.mark.slow
@pytest.mark.parametrize(
    "body",
    [OWN_COUNT, SOLITAIRE.format(points="tally"), FEWEST_POINTS],
    ids=["own count", "solitaire", "fewest points"],
)
def test_a_sound_game_is_not(body):
    assert verdict(body) is None


@pytest.mark.slow
def test_a_solitaire_compares_the_two_levels_scores():
    assert "of 24 games, it did better in 0 and worse in 0" in verdict(SOLITAIRE.format(points="(1,)")).text


@pytest.mark.slow
def test_the_warning_fails_neither_the_command_nor_an_authors_test(tmp_path):
    ran = run("plugins", "check", folder(tmp_path / "mine", files(code(BY_LOT))), "--games", 1)
    assert ran.status == 0
    assert "WARNING: club against novice in mine: club is no better than novice" in ran.out
    with pytest.warns(UserWarning, match="club is no better than novice"):
        check_plugin(module(code(BY_LOT)))

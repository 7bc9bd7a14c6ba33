"""The stars that lessons and puzzles earn, and the file that keeps them."""

import json
import shutil

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from catalogue.kit import ROOT
from crokinole.exercises.course import load_course
from crokinole.storage.progress import best_stars, mark_solved, stars_for

FIXTURES = ROOT / "tests" / "fixtures"


@pytest.mark.parametrize(
    ("tries", "helped", "stars"),
    [(1, False, 3), (3, False, 3), (4, False, 2), (40, False, 2), (1, True, 1), (9, True, 1)],
)
def test_one_star_is_for_solving_two_for_no_help_and_three_for_at_most_three_tries_too(tries, helped, stars):
    assert stars_for(tries, helped) == stars


def test_what_was_solved_before_there_were_stars_has_all_three(home):
    home.mkdir()
    shutil.copy(FIXTURES / "format-1" / "progress.json", home)
    assert best_stars() == {"double": 3, "open-twenty": 3}
    assert mark_solved("double", 1) == mark_solved("foul", 2) == ""
    stored = json.loads((home / "progress.json").read_text())
    assert stored == {"format": 2, "stars": {"double": 3, "open-twenty": 3, "foul": 2}}


def test_the_stars_of_format_2_are_read_and_name_exercises_of_today(home, registry):
    shutil.copytree(FIXTURES / "format-2-stars", home, dirs_exist_ok=True)
    assert best_stars() == {"double": 3, "open-twenty": 3, "take-out": 2, "zombies/defend": 1}
    assert best_stars().keys() <= {exercise.name for exercise in load_course(registry)}


@pytest.mark.parametrize(
    "text",
    [
        '{"format":1}',
        '{"format":1,"solved":"ab"}',
        '{"format":1,"solved":[[]]}',
        '{"format":2,"stars":{"a":4}}',
    ],
)
def test_a_damaged_file_is_reported_and_kept(text, home):
    home.mkdir()
    (home / "progress.json").write_text(text)
    assert best_stars() == {}
    assert "damaged" in mark_solved("foul", 3)
    assert (home / "progress.json").read_text() == text


def test_the_best_of_all_goes_is_kept(tmp_path_factory, monkeypatch):
    class Goes(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            monkeypatch.setenv("CROKINOLE_HOME", str(tmp_path_factory.mktemp("home")))
            self.goes = {}

        @rule(name=st.sampled_from(["foul", "double", "zombies/lift"]), stars=st.integers(1, 3))
        def solve(self, name, stars):
            assert mark_solved(name, stars) == ""
            self.goes.setdefault(name, []).append(stars)

        @invariant()
        def the_best_counts(self):
            assert best_stars() == {name: max(stars) for name, stars in self.goes.items()}

    quick = settings(max_examples=8, stateful_step_count=10, derandomize=True, deadline=None, database=None)
    run_state_machine_as_test(Goes, settings=quick)

"""Nights that the released game stored as a table of results."""

import json
import shutil

import pytest

from catalogue.kit import ROOT, run
from crokinole.club.fixtures import game_path
from crokinole.errors import BadInput
from crokinole.nights.evening import Evening
from crokinole.nights.log import Played
from crokinole.storage.nights import read_night, saved_nights
from nights.kit import assert_well_seated, letters, pairs

(RELEASED,) = (ROOT / "tests" / "fixtures" / "format-2" / "nights").iterdir()
# The released game's pool games for A to D and for A to C, in which the earlier letter wins.
FOUR = {"pool-0-3": 0, "pool-1-2": 0, "pool-3-1": 1, "pool-2-0": 1, "pool-2-3": 0, "pool-0-1": 0}
THREE = {"pool-1-2": 0, "pool-2-0": 1, "pool-0-1": 0}


def released(tmp_path, count, winners, left=(), levels=(), **programme):
    """A night in the released format. Each of `winners` is a game's key and the side that won it 6 to 2."""
    stored = json.loads(RELEASED.read_text("utf-8"))
    players = [{"level": dict(levels).get(at, "human"), "name": chr(65 + at)} for at in range(count)]
    stored["programme"] |= {
        "entrants": [{"players": [player]} for player in players],
        "playoff": 0,
        "best_of": 1,
    }
    stored["programme"] |= programme
    stored["results"] = {
        key if key.count("-") > 2 else f"{key}-0": {
            "score": [2, 6] if side else [6, 2],
            "twenties": [0, 0],
            "winner": side,
        }
        for key, side in winners.items()
    }
    stored["left"] = dict(left)
    (path := tmp_path / "old.json").write_text(json.dumps(stored))
    evening = Evening(read_night(path))
    assert_well_seated(evening)
    assert sum(isinstance(event, Played) for event in evening.night.every_event()) == len(winners)
    return evening


def test_the_released_fixture_has_its_results_its_leaver_and_its_final(home):
    shutil.copytree(RELEASED.parents[1], home)
    (night,), faults = saved_nights()
    evening = Evening(night)
    # A beat B 6 to 2 and drew with C, B beat C 8 to 0, and D went home.
    table = [(row.name, row.points, row.twenties) for row in evening.standings]
    assert (faults, table) == ([], [("B", 10, 10), ("A", 10, 7), ("C", 4, 3), ("D", 0, 0)])
    assert ([game.key for game in evening.due], night.programme.best_of) == (["playoff-1-0-0"], 3)
    assert game_path(evening, evening.due[0]).name == f"night-{night.id}-playoff-1-0-0.json.gz"
    assert (set(evening.sources.values()), night.programme.played_on) == ({"wood"}, "wood")
    assert json.loads(run("club", f"nights/{night.id}.json", "--json").out)["due"][0]["players"] == ["B", "A"]


def test_somebody_who_left_early_stays_struck_out(tmp_path):
    evening = released(tmp_path, 4, {"pool-0-3": 1} | THREE, {"3": "pool"})
    assert [(row.name, row.points) for row in evening.standings] == [("A", 12), ("B", 8), ("C", 4), ("D", 0)]


@pytest.mark.parametrize(("winners", "left"), [(THREE, {"3": "pool", "0": "pool"}), (FOUR, {"0": "pool"})])
def test_a_winner_who_lost_by_going_home_has_won(tmp_path, winners, left):
    assert letters(released(tmp_path, 4, winners, left).places) == "ABCD"


def test_a_final_that_a_correction_hid_stands_again(tmp_path):
    evening = released(tmp_path, 3, THREE | {"pool-0-1": 1, "playoff-0-1": 1}, playoff=2)
    assert letters(evening.places) == "BAC"


def test_a_final_that_was_played_again_after_a_correction_is_the_one_that_counts(tmp_path):
    evening = released(tmp_path, 3, THREE | {"pool-0-1": 1, "playoff-0-1": 1, "playoff-1-0": 1}, playoff=2)
    assert letters(evening.places) == "ABC"


def test_an_old_semi_final_is_no_longer_taken_for_the_final(tmp_path):
    semi_finals = {"playoff-0-3": 0, "playoff-1-2": 0, "playoff-0-2": 1, "playoff-1-3": 0}
    evening = released(tmp_path, 4, FOUR | {"pool-2-3": 1} | semi_finals, playoff=4)
    assert (pairs(evening.due), evening.winner) == (["BC"], None)


def test_a_series_and_a_walkover_keep_their_winners(tmp_path):
    series = {"playoff-1-2-0": 1, "playoff-1-2-1": 0, "playoff-1-2-2": 1, "playoff-3-2-0": 0}
    evening = released(tmp_path, 4, FOUR | series, {"0": "playoff", "3": "playoff"}, playoff=4, best_of=3)
    assert evening.name(evening.winner) == "C"


def test_a_season_night_that_was_won_with_no_shot_is_to_be_played(tmp_path):
    computers = {1: "novice", 2: "novice"}
    evening = released(tmp_path, 3, {}, {"1": "pool", "2": "pool"}, computers, event="kitchen-table")
    assert (len(evening.due), evening.winner) == (3, None)


def test_a_leaver_who_is_nobody_is_damage(tmp_path):
    with pytest.raises(BadInput, match="damaged"):
        released(tmp_path, 3, {}, {"7": "pool"})


def test_the_fixture_of_a_log_has_its_places_and_its_undone_action():
    """E came late and time was called. B beat A in the final, and striking out A was undone."""
    (path,) = (ROOT / "tests" / "fixtures" / "format-3-nights" / "nights").iterdir()
    evening = Evening(night := read_night(path))
    rows = [(row.name, row.points, row.games) for row in evening.standings]
    assert rows == [("A", 12, 2), ("B", 10, 2), ("E", 6, 2), ("C", 7, 3), ("D", 5, 1)]
    assert (evening.programme.title, letters(evening.places)) == ("Cup", "BAECD")
    assert Evening(night.redone()).struck == {0}

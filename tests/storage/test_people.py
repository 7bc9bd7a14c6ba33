"""Each person's hand, aids and form."""

import shutil

import pytest

from crokinole.storage.bests import all_bests
from crokinole.storage.drill_history import known_rates, runs_of, streaks
from crokinole.storage.people import People
from crokinole.storage.practice import load_position
from crokinole.storage.records import read_record
from crokinole.storage.settings import Settings, load_settings


def test_choices_follow_a_name_to_any_seat_and_the_nameless_keep_their_seats():
    assert People().choose("Zoë", "south", "easy") == People().choose("", "north", aids="path") == ""
    usual = Settings()
    seated = [People().player(*who, usual) for who in ((" ZOË", "west"), ("", "north"), ("", "south"))]
    assert [(it.hand, it.aids) for it in seated] == [("easy", "line"), ("real", "path"), ("real", "line")]


def test_form_is_kept_for_each_hand_and_follows_a_player_who_improves():
    people = People()
    for stroke in range(80):
        people.note_stroke("Ann", "south", "real", stroke % 5 == 0)
    assert People().player("Ann", "south", Settings()).form == pytest.approx(0.2, abs=0.05)
    for _ in range(120):
        people.note_stroke("Ann", "south", "real", True)
    assert people.player("Ann", "south", Settings()).form > 0.85
    assert (
        people.player("Ann", "south", Settings(), "easy").form
        == People().player("Bo", "south", Settings(), "easy").form
    )


def test_a_damaged_file_is_kept_and_the_choice_lasts_meanwhile(home):
    home.mkdir()
    (home / "people.json").write_text("{")
    people = People()
    assert "people.json: it is damaged" in people.choose("Ann", "south", "exact")
    assert people.player("Ann", "south", Settings()).hand == "exact"
    assert (home / "people.json").read_text() == "{"


def test_people_in_a_first_record_had_an_exact_hand(first_format):
    record = read_record(first_format / "zombies.jsonl")
    assert {(it.level, it.hand) for it in record.players.values()} == {("human", "exact"), ("novice", None)}


def test_the_files_that_came_with_hands_open(first_format, home, registry):
    shutil.copytree(first_format.with_name("format-2"), home)
    settings, warning = load_settings()
    ann = People().player(settings.south_name, "south", settings)
    assert (warning, settings.hand, ann.name, ann.hand, ann.aids) == ("", "exact", "Ann", "easy", "contact")
    (run,) = runs_of(ann, People())
    assert (run.drill, run.rate, max(streaks(run.made))) == ("take-outs", 0.6, 2)
    assert known_rates("0123456789abcdef") == {"novice": 0.25}
    assert all_bests()[0][0].bests[0].hands == "easy hand, first contact"
    assert [(disc.x, disc.y) for disc in load_position(registry).state.discs] == [(50, 150)]
    assert {it.stroke.late for it in read_record(home / "strokes.json.gz").entries if it.stroke} == {0.02}

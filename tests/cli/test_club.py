"""`crokinole club` with people: going on with a night, its file's edits, and results from a spreadsheet."""

import csv
import json
import shutil
from datetime import timedelta

import pytest

from catalogue.kit import ROOT, run
from club.kit import Club, due
from crokinole.cli import club_run
from crokinole.club import file_nights
from crokinole.files import json_file
from crokinole.nights import organiser
from crokinole.nights.evening import Evening
from crokinole.nights.organiser import act
from crokinole.nights.redrawing import with_redraw
from crokinole.play.record import now
from crokinole.storage.nights import change_night, night_file, saved_nights
from nights.kit import entering, entrant, leaving, night, played

THREE, FOUR = ["AB", "AC", "BC"], ["AB", "AC", "BC", "AD", "BD", "CD"]


def stored(home):
    return {path: path.read_bytes() for path in home.rglob("*.json")}


def test_the_draw_is_reported_without_a_window_and_stays_as_it_was(tmp_path):
    club = Club(tmp_path, "ABCDE", "tables = 2")
    report = club.report()
    assert (len(report["due"]), report["games"], report["places"], report["winner"]) == (10, [], [], None)
    assert {(game["stage"], game["round"], game["table"]) for game in report["due"]} == {
        ("pool", number, table) for number in range(1, 6) for table in (1, 2)
    }
    assert club.report() == report
    first = report["due"][0]
    (game,) = club.after("".join(first["players"]))["games"]
    assert game == first | {"score": [6, 2], "twenties": [0, 0], "winner": first["players"][0]}


def test_a_whole_night_comes_from_one_file_and_the_finals_winner_has_place_1(tmp_path):
    club = Club(tmp_path, "ABC", "playoff = 2")
    assert club.give("AB", "BA", "AC", "BC", flags=["--csv", tmp_path / "out.csv"]).status == 0
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["name"], row["place"], row["points"]) for row in rows] == [
        ("B", "1", "8"),
        ("A", "2", "12"),
        ("C", "3", "4"),
    ]
    assert club.report()["places"] == ["B", "A", "C"]


def test_giving_a_file_again_adds_nothing_and_a_changed_row_keeps_the_draw(tmp_path, home):
    club = Club(tmp_path, "ABC", "playoff = 2")
    club.after(*THREE, "BA")
    before = stored(home)
    assert "0 new, 0 corrected" in club.give(*THREE, "BA").err
    assert stored(home) == before
    ran = club.give("AB", "AC", "CB", "BA", flags=["--json"])
    report = json.loads(ran.out)
    assert ([row["name"] for row in report["standings"]], report["places"]) == (
        ["A", "C", "B"],
        ["B", "A", "C"],
    )
    assert "B v C is corrected from 6 – 2 · 20s 0 – 0 to 2 – 6" in ran.err
    assert "draw is kept" in ran.err


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("A,Zed,6,2,0,0", "row 3: unknown name 'Zed'"),
        ("A,a,6,2,0,0", "row 3: A cannot play against themselves"),
        ("A,C,62,0,0,0", "row 3: C v A, 0 – 62 · 20s 0 – 0, is not possible. These rules give 8 points"),
        ("A,C,5,3,45,0", "32 discs each"),
        ("A,C,0,0,0,0", "row 3: C v A, 0 – 0"),
        ("BA", "row 3: it would be game 2 between A and B, and no such game"),
    ],
)
def test_a_wrong_row_is_refused_by_its_number_and_nothing_is_saved(tmp_path, home, row, said):
    club = Club(tmp_path)
    for _ in ("before the night has begun", "and once it has"):
        before, ran = stored(home), club.give("AB", row)
        assert (ran.status, ran.out, stored(home)) == (2, "", before)
        assert said in ran.err
        club.report()


def test_a_game_between_pools_is_no_game(tmp_path):
    assert (
        "row 2: no game between A and B has been drawn"
        in Club(tmp_path, "ABCDEF", "pools = 2").give("AB").err
    )


def test_a_shoot_out_has_a_row_of_its_own(tmp_path):
    club, level = Club(tmp_path, "ABC", "playoff = 2"), ["A,B,4,4,0,0", "AC", "BC"]
    assert "A and B are level, so a shoot-out is due first" in club.give(*level, "AB").err
    report = club.after(*level, "A,B,,,4,7", "AB")
    assert (report["shoot_outs"][0]["winner"], report["games"][-1]["first"], report["winner"]) == (
        "B",
        "B",
        "A",
    )


def test_the_final_is_checked_by_its_own_rules(tmp_path):
    club = Club(tmp_path, "ABC", 'playoff = 2\nfinal_variant = "nca-final"')
    assert "play to 9" in club.give(*THREE, "AB").err
    assert club.after(*THREE, "B,A,9,5,0,0")["winner"] == "B"


def test_names_are_matched_as_people_and_spreadsheets_write_them(tmp_path):
    club = Club(tmp_path, ["=1+1", "Zoë O'Neil", "Cy"])
    report = club.after("'=1+1,ZOE\u0308  o’neil,6,2,0,0", " cy ,=1+1,6,2,0,0")
    assert [game["winner"] for game in report["games"]] == ["Cy", "=1+1"]


def test_an_added_name_joins_and_left_leaves_and_either_can_be_taken_back(tmp_path):
    club = Club(tmp_path)
    club.after("AB", "CD")
    club.write("AEBCD")
    report = club.report()
    assert (len(report["games"]), due(report)) == (2, ["AC", "AD", "AE", "BC", "BD", "BE", "CE", "DE"])
    club.write(left="D")
    assert due(club.report()) == ["AC", "AE", "BC", "BE", "CE"]
    club.write()
    assert due(club.report()) == due(report)
    assert len(saved_nights()[0]) == 1


def test_the_winner_may_go_home(tmp_path):
    club = Club(tmp_path)
    club.write(left="D")
    club.after(*THREE)
    club.write(left="AD")
    assert club.report()["places"] == ["A", "B", "C", "D"]


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_leavers_results_may_come_with_the_news_that_they_left(tmp_path, has_begun):
    club = Club(tmp_path, head="playoff = 2")
    if has_begun:
        club.report()
    club.write(left="D")
    report = club.after("DA", "DB", *THREE)
    assert ([row["name"] for row in report["standings"]], due(report)) == (["D", "A", "B", "C"], ["AB"])


def test_what_was_changed_in_the_window_stays_until_the_file_is_edited(tmp_path):
    club = Club(tmp_path)
    club.after("AB")
    change_night(saved_nights()[0][0], lambda night: leaving(night, "D"))
    assert due(club.report()) == ["AC", "BC"]


def test_a_key_changes_the_night_only_if_no_draw_has_gone_by_it(tmp_path):
    club = Club(tmp_path)
    club.after("AB")
    club.write(head='title = "Cup"\nplayoff = 2\ntables = 1\nvariant = "classic"')
    ran = club.give(*FOUR, flags=["--json"])
    report = json.loads(ran.out)
    assert (report["title"], due(report), report["due"][0]["stage"]) == ("Cup", ["AB"], "playoff")
    assert "keeps the variant" in ran.err


def test_a_name_may_be_taken_out_until_they_have_played(tmp_path):
    club = Club(tmp_path)
    club.report()
    club.write("ABCE")
    assert due(club.after("AB")) == ["AC", "AE", "BC", "BE", "CE"]
    club.write("ABCF")
    assert due(club.report()) == ["AC", "AF", "BC", "BF", "CF"]
    club.write("ABCE")
    assert due(club.report()) == ["AC", "AE", "BC", "BE", "CE"]
    club.write("ZBCF")
    assert "A is in this night, but no longer in the file" in club.run("--json").err


def test_a_finished_night_stays_the_files_night_until_new_starts_another(tmp_path, monkeypatch):
    club = Club(tmp_path, "ABC")
    finished = club.after(*THREE)
    assert club.report() == finished
    monkeypatch.setattr(file_nights, "now", lambda: now() + timedelta(days=7))
    club.write("ABCD")
    ran = club.run("--json")
    assert (json.loads(ran.out), "does not follow" in ran.err) == (finished, True)
    assert len(club.report("--new")["due"]) == 6
    assert len(club.after("AD")["games"]) == len(club.report()["games"]) == 1
    assert len(saved_nights()[0]) == 2


def test_a_file_that_is_moved_keeps_its_night_and_a_copy_has_its_own(tmp_path):
    club = Club(tmp_path, head='title = "Friday"')
    club.after("AB")
    shutil.copy(club.path, tmp_path / "copy.toml")
    assert json.loads(run("club", tmp_path / "copy.toml", "--json").out)["games"] == []
    club.path = club.path.rename(tmp_path / "moved.toml")
    assert len(club.report()["games"]) == 1


def test_a_file_finds_the_night_that_the_released_game_made_of_it(tmp_path, home):
    shutil.copytree(ROOT / "tests" / "fixtures" / "format-2" / "nights", home / "nights")
    report = Club(tmp_path, head='title = "T"\nplayoff = 2\nbest_of = 3').report()
    assert (len(report["games"]), due(report)) == (3, ["AB"])


def test_a_saved_night_stands_in_for_its_file(tmp_path):
    club = Club(tmp_path, "ABC")
    club.after("AB")
    club.path = night_file(saved_nights()[0][0].id)
    assert club.after(*THREE)["winner"] == "A"
    assert len(club.report("--new")["due"]) == 3


def test_computers_play_their_games_among_people(tmp_path, home):
    path = tmp_path / "mixed.toml"
    (tmp_path / "short.toml").write_text('game = "tournament"\noptions = {rounds = 1, discs_per_side = 1}')
    path.write_text(
        'variant = "short.toml"\n'
        'players = [{name = "A"}, {name = "N", level = "novice"}, {name = "M", level = "novice"}]'
    )
    report = json.loads(run("club", path, "--json").out)
    assert (len(report["games"]), due(report)) == (1, ["AM", "AN"])


def test_a_result_that_another_copy_saves_meanwhile_is_kept(tmp_path, monkeypatch):
    club, enter_rows = Club(tmp_path), club_run.enter_rows
    club.report()

    def interrupted(*arguments):
        (night,), _ = saved_nights()
        if not Evening(night).results:
            change_night(night, lambda night: played(night, CD=(6, 2)))
        return enter_rows(*arguments)

    monkeypatch.setattr(club_run, "enter_rows", interrupted)
    assert len(club.after("AB")["games"]) == 2


def test_an_export_does_not_overwrite_the_results(tmp_path):
    club = Club(tmp_path)
    assert "is given twice" in club.give("AB", flags=["--csv", club.results]).err
    assert "A,B,6,2" in club.results.read_text()


@pytest.mark.parametrize(
    "damage",
    [
        {"event": "left", "entrant": 9},
        {
            "event": "played",
            "game": "pool-8-9-0",
            "result": {"score": [6, 2], "twenties": [0, 0], "winner": 0},
        },
        {"event": "played", "game": "pool-0-1-0", "result": {"score": [6], "twenties": [0, 0], "winner": 0}},
        {"event": "corrected", "game": "pool-0-1-0", "result": None},
        {"event": "withdrawn", "draws": [7]},
        {"event": "drawn", "stage": "playoff", "groups": [[0, 1, 2]]},
        {"event": "drawn", "stage": "pool", "games": [["pool", [1, 1]]]},
        {"event": "vanished"},
    ],
)
def test_a_damaged_night_is_named_and_left_alone(tmp_path, home, damage):
    Club(tmp_path).report()
    path = night_file(saved_nights()[0][0].id)
    night = json.loads(path.read_text("utf-8"))
    night["log"][0]["events"].append(damage)
    path.write_text(json.dumps(night))
    before, ran = stored(home), run("club", path, "--json")
    assert (ran.status, f"{path}: it is damaged" in ran.err, stored(home)) == (2, True, before)
    assert (saved_nights()[0], len(saved_nights()[1])) == ([], 1)
    assert "cannot be opened, and may be the file's" in Club(tmp_path).run("--json").err


def test_reading_a_night_from_elsewhere_does_not_add_it(home):
    (path,) = (ROOT / "tests" / "fixtures" / "format-2" / "nights").iterdir()
    assert (len(json.loads(run("club", path, "--json").out)["games"]), stored(home)) == (3, {})


@pytest.mark.slow
def test_128_who_all_meet_are_entered_saved_and_read_back(tmp_path):
    names = [f"Player {number}" for number in range(128)]
    club = Club(tmp_path, names, "tables = 40\nplayoff = 8")
    rows = [f"{one},{other},6,2,0,0" for at, one in enumerate(names) for other in names[at + 1 :]]
    assert club.give(*rows, flags=["--html", tmp_path / "all.html"]).status == 0
    report = club.report()
    assert ([row["name"] for row in report["standings"]], len(report["due"])) == (names, 4)


def test_a_forgotten_new_spoils_nothing_a_week_later(tmp_path, home, monkeypatch):
    club = Club(tmp_path, "ABC", 'league = "Winter"')
    club.after(*THREE)
    for module in (file_nights, organiser):
        monkeypatch.setattr(module, "now", lambda: now() + timedelta(days=7))
    club.write("ABCD", 'league = "Spring"')
    before = stored(home)
    assert "Give --new" in club.give("BA", "CA", "BC").err
    assert stored(home) == before
    assert club.after("AB", "AC", "CB")["places"] == club.report()["places"] == ["A", "C", "B"]
    assert Evening(saved_nights()[0][0]).programme.league == "Winter"


def test_what_a_results_file_may_not_mean_is_pointed_out(tmp_path):
    club = Club(tmp_path, "ABC", "playoff = 2")
    club.after(*THREE)
    said = club.give("BA").err
    assert "Those two have another game due" in said
    assert "not in this file: B v C, C v A" in said
    assert "same results" in club.give("BA", "AC", "BC", flags=["--new"]).err


def test_the_row_of_a_game_that_is_no_longer_needed_may_stay_or_go(tmp_path):
    club, pool = Club(tmp_path, head="playoff = 4"), ["AB", "AC", "AD", "BC", "BD"]
    club.after(*pool, "CD", "AD", "B,C,8,0,0,0")
    change, game = entering(saved_nights()[0][0], "DC", (6, 2), "pool")
    change_night(saved_nights()[0][0], lambda night: act(night, with_redraw(change, game)))
    rows = [*pool, "DC", "AD", "B,C,8,0,0,0", "CA", "BD"]
    assert due(club.after(*rows)) == ["BC"]
    assert club.after(*rows, "CB")["winner"] == club.after(*pool, "DC", "CA", "BD", "CB")["winner"] == "C"

    club = Club(tmp_path, "ABC", "playoff = 2", "level")
    club.after("A,B,4,4,0,0", "AC", "BC", "A,B,,,4,7")
    assert club.after(*THREE, "BA")["winner"] == "B"


def test_results_are_not_overwritten_by_a_slip_of_csv_for_results(tmp_path):
    club = Club(tmp_path)
    club.give("A,B,six,2,0,0")
    assert "holds results" in club.run("--csv", club.results).err
    assert "six" in club.results.read_text()


def test_two_first_commands_at_once_make_one_night(tmp_path, monkeypatch):
    club, enter_rows = Club(tmp_path), club_run.enter_rows

    def interrupted(*arguments):
        monkeypatch.setattr(club_run, "enter_rows", enter_rows)
        club.after("CD")
        return enter_rows(*arguments)

    monkeypatch.setattr(club_run, "enter_rows", interrupted)
    assert (len(club.after("AB")["games"]), len(saved_nights()[0])) == (2, 1)


def test_a_file_that_is_renamed_in_mid_night_keeps_its_night(tmp_path):
    club = Club(tmp_path)
    club.after("AB")
    club.path = club.path.rename(tmp_path / "cup.toml")
    assert len(club.report()["games"]) == 1


def test_a_night_is_never_saved_too_large_to_open(tmp_path, home, monkeypatch):
    club = Club(tmp_path)
    club.report()
    before = stored(home)
    monkeypatch.setattr(json_file, "MAX_BYTES", len(before[night_file(saved_nights()[0][0].id)]))
    assert ("too large" in club.give("AB").err, stored(home)) == (True, before)


def test_a_name_that_was_mended_in_the_window_may_stay_in_the_file_or_be_mended_there(tmp_path):
    club = Club(tmp_path, "ABC")
    club.after("AC")
    change_night(saved_nights()[0][0], lambda night: act(night, lambda it: it.rename(2, entrant("Z"))))
    assert due(club.report()) == ["AB", "BC"]
    club.write("ABZ")
    assert due(club.report()) == ["AB", "BZ"]


def test_a_file_that_finds_a_night_from_the_window_leaves_what_it_does_not_mention(tmp_path):
    change_night(played(night(4, title="friday", league="Winter", tables=1), AB=(6, 2)), lambda it: it)
    assert len(Club(tmp_path).report()["games"]) == 1
    programme = Evening(saved_nights()[0][0]).programme
    assert (programme.league, programme.tables) == ("Winter", 1)

"""Bots on the command line: in simulate, club nights and the check of a plugin."""

import json

import pytest

from bots.kit import SOURCE, install_bots, night_file
from catalogue.kit import files, folder, run
from crokinole.storage.nights import saved_nights
from crokinole.storage.records import read_records

SHORT = ("--set", "discs_per_side=2", "--set", "target=5", "--seed", "1")


def test_a_bot_is_not_seated_in_a_game_that_it_does_not_play(tmp_path):
    install_bots()
    for ran in (
        run("simulate", "classic", "--seats", "picky,novice"),
        run("club", night_file(tmp_path, "picky"), "--json"),
    ):
        assert ran.status == 2
        assert "The bot Picky does not play" in ran.err


def test_an_unknown_player_is_refused_with_the_bots_among_those_allowed():
    install_bots()
    ran = run("simulate", "classic", "--seats", "stedy,novice")
    assert (ran.status, "Did you mean 'steady'?" in ran.err) == (2, True)


@pytest.mark.slow
def test_a_match_with_a_bot_is_the_same_each_time_and_its_prints_stay_out_of_the_report():
    install_bots()
    words = ("simulate", "classic", "--seats", "Steady,novice", "--best-of", "3", "--json", *SHORT)
    ran = run(*words)
    games = [json.loads(line) for line in ran.out.splitlines()]
    assert games[-1]["match"]["winner"] is not None
    assert {game["seats"][0]["player"] for game in games} == {"steady"}
    assert run(*words).out == ran.out


@pytest.mark.slow
@pytest.mark.parametrize("games", [1, 3])
def test_simulate_keeps_the_game_in_which_a_bot_failed(tmp_path, games):
    install_bots()
    out = tmp_path / "games.json"
    ran = run("simulate", "classic", "--seats", "tires,novice", "--games", games, "--out", out, *SHORT)
    assert ran.status == 1
    assert "The bot Tires, from the plugin crew 1.2, could not move." in ran.err
    (record,) = read_records(out)
    assert (record.over, [entry.outcome.seat for entry in record.entries].count("south")) == (None, 1)
    assert "Unfinished" in run("replay", out, "--json").out + ran.out


@pytest.mark.slow
def test_a_night_keeps_its_other_results_and_goes_on_once_the_bot_is_mended(tmp_path):
    install_bots()
    path = night_file(tmp_path, "tires")
    ran = run("club", path, "--json")
    assert (ran.status, ran.err.count("The bot Tires, from the plugin crew 1.2")) == (1, 2)
    assert len(saved_nights()[0]) == 1
    assert sorted(row["games"] for row in json.loads(ran.out)["standings"]) == [0, 1, 1]
    install_bots(SOURCE.replace('"tires": tires', '"tires": steady'))
    ran = run("club", path, "--json")
    assert ran.status == 0
    assert [row["games"] for row in json.loads(ran.out)["standings"]] == [2, 2, 2]


@pytest.mark.slow
def test_the_check_plays_a_bot_and_names_the_line_that_fails(tmp_path):
    source = SOURCE.split("SHOOTS =")[0] + (
        "@hookimpl\ndef crokinole_bots():\n    return Bot(api=1, name='mine', title='Mine', shoot=tires)"
    )
    ran = run("plugins", "check", folder(tmp_path / "mine", files(source)), "--games", "1")
    assert ran.status != 0
    assert "the bot mine in classic, seed 0" in ran.out + ran.err
    assert "ZeroDivisionError: division by zero (__init__.py, line" in ran.out + ran.err


@pytest.mark.slow
def test_the_check_does_not_pass_a_bot_that_played_nothing(tmp_path):
    bot = "Bot(api=1, name='mine', title='Mine', shoot=tires, games=('clasic',))"
    source = SOURCE.split("SHOOTS =")[0] + f"@hookimpl\ndef crokinole_bots():\n    return {bot}"
    ran = run("plugins", "check", folder(tmp_path / "mine", files(source)))
    assert (ran.status, "passed" in ran.out) == (2, False)
    assert "Did you mean 'classic'?" in ran.err

"""The list of saved games, as the window reads it."""

import json
import shutil
import time

import pytest

from crokinole.club.roster import games_with_present_names, roster
from crokinole.files.folders import games_folder
from crokinole.play.digest import why_unrated
from crokinole.storage.games import GameFile
from crokinole.storage.history import History, past_games
from crokinole.storage.people import People
from crokinole.storage.records import read_record
from crokinole.storage.settings import load_settings


def until(done):
    deadline = time.monotonic() + 60
    while not done():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.mark.slow
def test_many_games_are_read_in_the_background_and_what_was_read_is_kept(played):
    file, history = GameFile(), History()
    file.save(played())
    for number in range(149):
        shutil.copy(file.path, games_folder() / f"{number}.json.gz")
    history.refresh(launching=True)
    history.pause(True)
    assert history.games == []  # the menu did not wait
    until(lambda: history.progress)
    assert (history.progress, len(history.games)) == ((3, 150), 3)
    history.close()

    history = History()
    history.refresh()
    until(lambda: len(history.games) == 150 and not history.progress)
    history.close()
    assert history.games == past_games()


def test_names_come_over_from_released_settings_and_games(first_format, home):
    games_folder().mkdir(parents=True)
    shutil.copy(first_format / "settings.toml", home)
    game = json.loads((first_format / "classic.jsonl").read_bytes().splitlines()[0])
    game["players"] = {seat: {"level": "novice"} for seat in game["players"]}
    game["players"]["north"] = {"level": "human", "name": "Ann"}
    (games_folder() / "old.json").write_text(json.dumps(game))
    (games_folder() / ".index").write_text('{"format": 1, "games": {}}')
    games = games_with_present_names(past_games(), People())
    assert roster(games, People(), load_settings()[0]) == ["Ann", "Ζωή"]
    assert not games[0].digest.is_rated
    assert "exact hand" in why_unrated(read_record(games[0].path))  # there was no other

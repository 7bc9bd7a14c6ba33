"""The list of saved games, as the window reads it."""

import shutil
import time

from crokinole.files.folders import games_folder
from crokinole.storage.games import GameFile
from crokinole.storage.history import History, past_games


def until(done):
    deadline = time.monotonic() + 60
    while not done():
        assert time.monotonic() < deadline
        time.sleep(0.005)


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


def test_a_released_index_is_made_again_and_the_names_in_released_games_come_over(first_format, home):
    shutil.copytree(first_format, home)
    records = [it for it in home.rglob("*.json*") if it.parent.name in ("games", "records")]
    games_folder().mkdir(exist_ok=True)
    for number, path in enumerate(records):
        path.rename(games_folder() / f"{number}{''.join(path.suffixes)}")
    (games_folder() / ".index").write_text('{"format": 1, "games": {}}')
    assert [it.error for it in past_games()] == [""] * len(records)
    assert any(it.statistics for it in past_games())
    assert all(it.digest.unrated for it in past_games())  # they had only the exact hand

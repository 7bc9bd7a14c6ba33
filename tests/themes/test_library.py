from pathlib import Path

import pytest

from crokinole.app.preferences import Preferences
from crokinole.errors import BadInput
from crokinole.storage.settings import Settings, load_settings
from crokinole.themes import decoding
from crokinole.themes.library import (
    OlderTheme,
    find_theme,
    install_theme,
    list_themes,
    remove_theme,
    theme_names,
)
from themes.making import JPEG, fatal_jpeg, theme_at


def dusk(folder, version=1, author="Ann", wood="oak"):
    return theme_at(folder, f'title = "Dusk"\nauthor = "{author}"\nversion = {version}\nrail_wood = "{wood}"')


def woods():
    return {theme.name: theme.rail_wood for theme in list_themes()[0]}


def test_a_theme_is_installed_once_found_by_name_and_removed(tmp_path, home):
    assert install_theme(dusk(tmp_path / "a")).report == "Installed the theme Dusk."
    assert install_theme(tmp_path / "a" / "theme.toml").report == "You already have the theme Dusk."
    theme = find_theme(" DUSK")
    assert (theme.folder, theme.is_own, theme_names()) == (home / "themes" / "dusk", False, ["dusk"])
    remove_theme("Dusk")
    assert theme_names() == []
    assert (tmp_path / "a" / "theme.toml").exists()


@pytest.mark.parametrize("name", ["dawn", "..", "../themes/dusk", ""])
def test_only_a_theme_can_be_found_or_removed(tmp_path, name):
    install_theme(dusk(tmp_path / "a"))
    for action in (find_theme, remove_theme):
        with pytest.raises(BadInput, match="unknown theme"):
            action(name)


def test_its_author_can_update_it_and_an_older_version_is_asked_about(tmp_path):
    install_theme(dusk(tmp_path / "a", 9))
    install_theme(dusk(tmp_path / "a", 10, wood="birch"))
    with pytest.raises(OlderTheme, match="You have version 10, and this is the older version 9"):
        install_theme(dusk(tmp_path / "a", 9))
    assert woods() == {"dusk": "birch"}
    install_theme(tmp_path / "a", allow_older=True)
    assert woods() == {"dusk": "oak"}


@pytest.mark.parametrize(("first", "second"), [("Ann", "Bob"), ("", "")])
def test_somebody_elses_theme_of_the_same_name_goes_beside_it(tmp_path, first, second):
    install_theme(dusk(tmp_path / "a", author=first))
    install_theme(dusk(tmp_path / "b", author=second, wood="birch"))
    assert woods() == {"dusk": "oak", "dusk-2": "birch"}


def test_no_install_loses_the_users_own_work(tmp_path, home):
    install_theme(dusk(tmp_path / "a"))
    (dusk(home / "themes" / "dusk", wood="cherry") / "sketch.txt").write_text("mine")
    assert "kept beside it" in install_theme(dusk(tmp_path / "a", 2, wood="birch")).report
    install_theme(dusk(tmp_path / "a", 3, wood="maple"))
    assert woods() == {"dusk": "maple", "dusk-2": "cherry"}
    assert (home / "themes" / "dusk-2" / "sketch.txt").read_text() == "mine"


def test_a_failed_update_leaves_the_old_one(tmp_path, monkeypatch):
    install_theme(dusk(tmp_path / "a"))
    rename = Path.rename

    def fail_for_the_new_one(path, target):
        if path.name == "new":
            raise OSError(28, "No space left on device")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", fail_for_the_new_one)
    with pytest.raises(BadInput, match="No space left"):
        install_theme(dusk(tmp_path / "a", 2, wood="birch"))
    assert woods() == {"dusk": "oak"}


@pytest.mark.slow
def test_pictures_are_tried_again_only_when_they_change(home, monkeypatch):
    tries, run = [], decoding._run
    monkeypatch.setattr(decoding, "_run", lambda *job: tries.append(job) or run(*job))
    folder = theme_at(home / "themes" / "Mine", 'title = "A"\nboard = "a.jpg"', {"a.jpg": JPEG})
    assert find_theme("mine") == find_theme("mine")
    assert len(tries) == 1
    (folder / "a.jpg").write_bytes(fatal_jpeg())
    assert list_themes() == ([], [("Mine", "a.jpg: This picture is damaged or cut short.")])


def test_the_choice_is_stored_and_ends_with_the_theme(tmp_path):
    install_theme(dusk(tmp_path / "a"))
    Preferences(Settings(), lambda before: None, pytest.fail).choose_theme("dusk")
    later = Preferences(load_settings()[0], lambda before: None, pytest.fail)
    assert later.theme.title == "Dusk"
    remove_theme("dusk")
    later.reload_theme()
    assert (later.theme, load_settings()[0].theme) == (None, "")


@pytest.mark.parametrize(("name", "said"), [("gone", "is missing"), ("bad", "a.png: This file is missing")])
def test_a_chosen_theme_that_cannot_be_used_is_named_and_stays_chosen(home, name, said):
    theme_at(home / "themes" / "bad", 'title = "A"\nboard = "a.png"')
    warnings = []
    preferences = Preferences(Settings(theme=name), lambda before: None, warnings.append)
    assert (preferences.theme, preferences.settings.theme) == (None, name)
    assert [f"The theme {name} " in text and said in text for text in warnings] == [True]

"""Naming, listing and opening positions, worked in a real window."""

import shutil
from pathlib import Path

import pytest

from app.driver import driven
from app.playing import assert_readable, at_the_table
from crokinole.app.menus import positions_page
from crokinole.app.router import Router
from crokinole.app.screens.practice import PracticeScreen
from crokinole.exercises.setup import read_setup, setup_from
from crokinole.sharing.shot_line import shot_line, table_in
from crokinole.storage.positions import saved_positions
from exercises.positions import DISC, typed
from players.fresh_positions import registry_for

pytestmark = pytest.mark.usefixtures("display")

FIXTURES = Path(__file__).parents[2] / "fixtures"
LINE = (FIXTURES / "lines-1" / "take-out.txt").read_text("utf-8")


@pytest.fixture
def clipboard(monkeypatch):
    held = [""]
    monkeypatch.setattr("pyperclip.paste", lambda: held[-1])
    monkeypatch.setattr("pyperclip.copy", held.append)
    return held


def show(driver, page):
    driver.app.display.push(page)
    driver.frames(2)
    driver.look()


def names():
    return sorted(saved.name for saved in saved_positions())


@pytest.mark.slow
def test_a_position_is_named_renamed_shared_and_deleted(registry, clipboard):
    setup = read_setup(FIXTURES / "lines-1" / "take-out.toml", registry)
    with at_the_table(lambda routes: routes.save_position(setup)) as driver:
        driver.look()
        driver.key("Return")
        show(driver, driver.routes.save_position(setup))
        assert "2 discs left, down a 20 (2)" in driver.text
        driver.type("2 DISCS left, down a 20")
        driver.key("Return")
        assert "already" in driver.text
        driver.click("Choose another name")
        driver.key("Escape")
        show(driver, driver.routes.positions())
        assert names() == ["2 discs left, down a 20"]
        assert "discs left 2–2 · 20s 0–1 · score 3–1" in driver.text
        assert_readable(driver)
        driver.key("Right", "Return")
        driver.look()
        driver.type("../Tricky")
        driver.click("Save")
        assert names() == ["../Tricky"]
        for label in ("Share", "Copy it as a line"):
            driver.click(label)
        assert setup_from(table_in(clipboard[-1]), registry).state == setup.state
        for label in ("Delete…", "Keep it"):
            driver.click(label)
        assert names() == ["../Tricky"]
        for label in ("Delete…", "Delete"):
            driver.click(label)
        assert names() == []


@pytest.mark.slow
def test_of_200_positions_only_those_on_show_are_read_and_a_damaged_one_harms_none(home, monkeypatch):
    (folder := home / "setups").mkdir(parents=True)
    for number in range(199):
        shutil.copy(FIXTURES / "format-2" / "practice.toml", folder / f"practice-{number}.toml")
    (folder / "worn.toml").write_text("game = ")
    read = []
    monkeypatch.setattr(positions_page, "read_setup", lambda *given: read.append(1) or read_setup(*given))
    with at_the_table(lambda routes: routes.positions()) as driver:
        driver.look()
        assert "worn\nIt cannot be opened." in driver.text
        assert 2 <= len(read) <= 8
        driver.click("Open")
        assert isinstance(driver.screen, PracticeScreen)


@pytest.mark.slow
def test_open_takes_a_line_by_its_button_or_by_keys(clipboard):
    with driven(Router.home) as driver:
        driver.click("Open")
        driver.click("Paste a shot")
        assert "No shot has been copied" in driver.text
        clipboard.append(LINE[:-9])
        driver.click("Paste a shot")
        assert "cut short" in driver.text
        clipboard.append(shot_line(typed(own := registry_for("heavyweights"), DISC, "heavyweights"), own))
        driver.click("Paste a shot")
        assert "It needs a variant" in driver.text
        driver.click("Back")
        clipboard.append(f"Try this!\n{LINE}")
        driver.look()
        driver.key("ctrl+v", "Return")
        assert isinstance(driver.screen, PracticeScreen)
        assert names() == ["A friend's shot"]

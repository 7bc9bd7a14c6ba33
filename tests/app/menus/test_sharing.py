"""Share and Open, worked in a real window."""

from pathlib import Path

import pytest

from app.driver import driven
from app.playing import assert_readable, at_the_table, choose_settings, on_screen
from crokinole.app.menus.install_page import InstallPage
from crokinole.app.router import Router
from crokinole.catalogue.boards import find_board, own_boards
from crokinole.exercises.setup import read_setup
from crokinole.files.toml import read_toml
from crokinole.storage.last_plan import last_plan
from sharing.kit import BOARD, DRILL, PLUGIN, POSITION, RULES, THEME, at_home, write, zipped

pytestmark = pytest.mark.usefixtures("display")

GAME = Path(__file__).parents[2] / "fixtures" / "format-3" / "games" / "zombies.json.gz"


@pytest.fixture(autouse=True)
def _quick_settings():
    choose_settings()


def click_through(driver, *labels):
    for label in labels:
        driver.click(label)
        assert_readable(driver)


def retype(driver, label, text):
    driver.click(label)
    driver.key("ctrl+a")
    driver.type(text)
    driver.key("Down")


@pytest.mark.slow
def test_a_board_is_edited_shared_and_played_in_another_home(tmp_path, home, registry):
    write(home / "boards" / "grandpas.toml", BOARD)
    with driven(Router.home) as driver:
        click_through(driver, "New game", "Classic", "Board:", "Grandpa", "Board:", "Edit or share")
        retype(driver, "Title", "Attic")
        driver.click("Round")
        driver.frames(2)
        assert driver.app.table.board.rail == "round"
        assert find_board("grandpas", registry).board.rail == "octagon"
        driver.click("Share")
        assert {"attic.toml", "This file is now in your Downloads folder:"} <= set(driver.text.splitlines())
        click_through(driver, "Done", "Save", "Back")
        assert "Board: Attic" in driver.text
        click_through(driver, "Board:", "Edit or share", "Delete…", "Delete", "Back", "Start")
        assert (own_boards(), driver.screen.game.state.board.title) == ({}, "Attic")
        assert last_plan().preset.board.rail == "round"
    with at_home(tmp_path / "friend"), driven(Router.home) as driver:
        click_through(driver, "Open", "attic.toml", "Play on it", "Start")
        rules = driver.screen.game.record.preset
        assert (rules.board.title, rules.board.post_count, rules.physics.friction) == ("Attic", 4, 0.1)


@pytest.mark.slow
def test_each_thing_in_a_zip_has_its_next_step_and_its_share(downloads):
    things = {"a.toml": RULES, "b.toml": DRILL, "c.toml": POSITION, "d.gz": GAME.read_bytes()}
    zipped(downloads / "Archive.zip", things | {"e/theme.toml": THEME})
    with driven(Router.home) as driver:
        click_through(driver, "Open", "Archive.zip")
        page = driver.screen
        for label, screen in {"Doubles two": "Drill", "Tricky": "Practice", "Watch": "Replay"}.items():
            driver.click(label)
            assert type(driver.screen).__name__ == f"{screen}Screen"
            assert "Play on from here" not in [tool.label for tool in driver.screen.hidden_tools()]
            driver.app.display.pop()
            driver.frames(2)
        assert driver.screen is page
        driver.click("Use it")
        assert driver.app.preferences.theme.title == "Cherry"
        click_through(driver, "Kitchen", "House rules", "Share")
        assert read_toml(downloads / "kitchen.toml")["options"]["target"] == 35
        driver.app.display.home()
        driver.frames(2)
        assert "Continue" not in driver.text
        click_through(driver, "More", "Past games", "From friends")
        driver.wait_for("Share")
        click_through(driver, "Share", "Done", "Delete…", "Delete")
        assert "Share" not in driver.text
        driver.app.display.go(driver.routes.drills())
        driver.key("Up", "Up", "Right", "Return")
        assert "doubles-two.toml" in driver.text
    assert len(list(downloads.glob("*.json.gz"))) == 1


@pytest.mark.slow
def test_a_missing_plugin_is_offered_and_then_the_file_opens(downloads):
    write(downloads / "flock.toml", 'title = "Our flock"\ngame = "shepherd"')
    zipped(downloads / "code.zip", PLUGIN)
    with driven(Router.home) as driver:
        click_through(driver, "Open", "code.zip")
        assert isinstance(driver.screen, InstallPage)
        click_through(driver, "Cancel", "Open", "flock.toml", "Get Shepherd", "Install")
        driver.wait_for("Our flock")
        click_through(driver, "Our flock", "Start")
        assert driver.screen.game.record.preset.game == "shepherd"


def test_the_new_pieces_are_set_out_kept_and_shared(home, downloads, registry):
    def click_at(x, y):
        driver.move(*on_screen(driver, x, y))
        driver.xdotool("click", 1)

    with at_the_table(lambda routes: routes.practice()) as driver:
        driver.key("Tab")
        click_through(driver, "Neutral", "Size:")
        click_at(0, 150)
        driver.click("Post")
        click_at(-150, 0)
        click_at(150, 0)
        driver.xdotool("mousedown", 1)
        driver.move(*on_screen(driver, 200, 0))
        driver.move(*on_screen(driver, 0, 150))  # where the disc leaves no room
        driver.xdotool("mouseup", 1)
        click_through(driver, "Save", "Share", "Done", "Saved positions")
        assert "1 disc" in driver.text
        driver.app.display.home()
    for path in (home / "practice.toml", *home.glob("setups/*.toml"), downloads / "my-position.toml"):
        state = read_setup(path, registry).state
        assert [(disc.neutral, disc.radius, disc.mass) for disc in state.discs] == [(True, 21, 2)]
        assert [x for x, _ in state.posts] == pytest.approx([-150, 200], abs=2)

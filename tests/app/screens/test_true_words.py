"""What the screen says about a game comes from that game's own rules and record."""

import pytest

from app.playing import (
    assert_readable,
    at_the_table,
    choose_settings,
    in_a_game,
    shoot_by_keys,
    until_my_shot,
)
from catalogue.kit import ROOT, code, files, folder
from crokinole.app.menus.ending import Ending
from crokinole.app.menus.install_page import InstallPage
from crokinole.app.ui.choosers import Chooser
from crokinole.app.ui.page import Dialog
from crokinole.catalogue.registry import PluginRegistry
from crokinole.install.installing import install
from crokinole.players.computer import all_computer_loop
from crokinole.storage.history import past_games
from rules.builders import start

pytestmark = pytest.mark.usefixtures("display")

DRAGON = ROOT / "tests" / "plugins" / "dragon"


@pytest.fixture(autouse=True)
def quick(home):
    choose_settings()


def says(driver, words):
    return words in driver.text.replace("\n", " ")


def test_a_game_unlike_crokinole_is_shown_in_its_own_terms_from_its_die_to_its_end():
    install(DRAGON)
    with in_a_game("dragon", "human", "knights=1") as driver:
        driver.wait_for("Where does it land?")
        roll = driver.screen.game.record.entries[0]
        assert roll.asked.dice[0].faces[roll.outcome.faces[0]].name in driver.text.splitlines()
        driver.wait_for(lambda: driver.screen._question)
        driver.frames(1)
        assert says(driver, "wait for the dragon to come down, however long that may take tonight")
        assert_readable(driver)
        driver.click("Charge")
        until_my_shot(driver)
        assert "Strike the dragon." in driver.text.splitlines()
        shoot_by_keys(driver, 0, 0, 0.5)
        driver.wait_for(lambda: isinstance(driver.screen, Ending))
        driver.frames(1)
        assert says(driver, "The dragon burns the town, and the last of the knights rides away.")
        assert says(driver, "You 0, Dragon 6 HP")
        assert_readable(driver)
        driver.click("Scores")
        assert {"6 HP", "1 rode out"} <= set(driver.text.splitlines())
        assert "Tally" not in driver.text
        assert_readable(driver)
    assert past_games()[0].score.startswith("The dragon burns the town")


def test_every_one_of_many_choices_can_be_reached_with_the_mouse(tmp_path):
    hook = """
        @hookimpl
        def next_step(self):
            return Choose("pick", ("south",), "Which?", tuple(Choice(f"Plan {n}") for n in range(25)))
    """
    install(folder(tmp_path / "mine", files(code(hook))))
    with in_a_game("mine", "human,human") as driver:
        driver.wait_for("Plan 0")
        for label in ("1 of 2 →", "Plan 24"):
            driver.click(label)
        assert driver.screen.game.record.entries[0].outcome.index == 24


def test_the_game_clock_runs_while_a_player_aims_stops_in_a_menu_and_never_goes_back():
    clock = ("shot-clock.game_minutes=1", "shot-clock.shot_seconds=")
    with in_a_game("classic", "human,human", *clock, modifiers=["shot-clock"]) as driver:
        until_my_shot(driver)
        driver.frames(40, 0.25)
        assert "Game clock 0:50" in driver.text
        driver.key("Escape")
        driver.frames(20, 0.25)
        driver.key("Escape")
        assert "Game clock 0:50" in driver.text
        shoot_by_keys(driver, 0, 0, 0.5)
        driver.wait_for("Foul")
        assert "Game clock 0:50" in driver.text  # the stroke took under a second


def test_the_menu_says_that_a_game_is_saved_only_once_it_is():
    with in_a_game("classic", "human,human") as driver:
        until_my_shot(driver)
        driver.key("Escape", "Right", "Right")
        assert says(driver, "No shot has been played, so there is nothing to keep.")
        driver.key("Escape")
        driver.look()
        shoot_by_keys(driver, 0, 0, 0.5)
        driver.key("Escape", "Right", "Right")
        assert says(driver, "The game is saved")


@pytest.mark.slow
def test_the_install_page_shows_the_plugins_claims_and_its_default_button_is_cancel(tmp_path):
    install(folder(tmp_path / "new", files(version="2.0")))
    ran = tmp_path / "ran"
    about = 'description = "A fine game"\nauthors = [{name = "Bob"}]\nurls.Homepage = "https://bob.example"'
    older = folder(tmp_path / "old", files(f"open({str(ran)!r}, 'w').close()\n{code()}", project=about))
    with at_the_table(lambda routes: InstallPage(routes.home().display, older)) as driver:
        page = driver.screen
        for words in (
            "Version: 1.0",
            "Author: Bob",
            "A fine game",
            "https://bob.example",
            "the older version",
        ):
            assert says(driver, words)
        assert_readable(driver)
        for key in ("Return", "space"):
            driver.key(key)
            assert driver.screen is not page
            driver.app.display.push(page)
            driver.frames(1)
        assert not ran.exists()
        driver.click("Replace it anyway")
        driver.wait_for("Installed the game Mine. Version 1.0 takes the place of 2.0.")
    assert PluginRegistry().plugins[-1].version == "1.0"


def test_a_long_choice_on_a_page_is_shown_whole():
    long = "Every disc that was moved goes to the gutter, even if it has dropped into the hole"
    rows = [Chooser("A foul costs", {"all": long, "none": "Nothing"}, "all", print)]
    with at_the_table(lambda routes: Dialog(routes.home().display, "Rules", lambda: rows)) as driver:
        assert says(driver, long)
        assert_readable(driver)


def test_the_rounds_that_a_result_has_no_room_for_share_a_line_so_that_its_total_adds_up():
    game = start("tournament", "rounds=9", "discs_per_side=1")
    all_computer_loop(game).run()
    with at_the_table(lambda routes: routes.game(game)) as driver:
        driver.wait_for("Scores")
        driver.click("Scores")
        lines = driver.text.splitlines()
        _, ours, _, theirs = map(int, lines[lines.index("1 to 3") + 1 :][:4])
        assert ours + theirs == 3 * 2  # each round gives 2 points

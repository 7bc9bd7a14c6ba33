"""Bots in the window: New game, a failure at the table, a missing bot, and a club night."""

import shutil

import pytest

from app.driver import driven
from app.playing import assert_readable, at_the_table, choose_settings
from bots.kit import SOURCE, game_with, install_bots, night_file
from catalogue.kit import run
from crokinole.app.menus.plan import Plan
from crokinole.app.menus.portrait_rows import stars_of
from crokinole.app.menus.seated import seat_cards
from crokinole.app.router import Router
from crokinole.catalogue.installed import plugins_folder
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.club.club_file import read_club_file
from crokinole.club.file_nights import start_from
from crokinole.players.computer import computer_move
from crokinole.storage.games import GameFile
from crokinole.storage.history import past_games
from crokinole.storage.last_plan import keep_plan, last_plan
from crokinole.storage.records import read_record

ONE_BOT = (
    "@hookimpl\ndef crokinole_bots():\n    return Bot(api=1, name='steady', title='Steady', shoot=steady)"
)


def test_new_game_says_when_its_bot_does_not_play_the_game_or_has_gone():
    plan = Plan(install_bots())
    plan.open_with_bot("picky")
    plan.replace_absent_players()
    assert (plan.rules.game, plan.levels["south"], plan.levels["north"]) == ("zombies", "human", "picky")
    keep_plan(plan.to_keep({}))
    plan.begin(find_preset("classic", plan.registry))
    plan.replace_absent_players()
    assert plan.notes == ["Picky does not play this game, so a novice has taken that seat."]
    shutil.rmtree(plugins_folder() / "crew")
    plan = Plan(PluginRegistry())
    plan.recall(last_plan())
    plan.replace_absent_players()
    assert plan.notes == ["Picky is not here any more, so a novice has taken that seat."]
    assert plan.levels["north"] == "novice"
    plan.levels["west"] = "picky"  # an empty seat, from which a person's must not be filled
    assert plan.computer_level == "novice"


@pytest.mark.slow
@pytest.mark.usefixtures("display")
class TestAtTheScreen:
    @pytest.fixture(autouse=True)
    def _quick(self):
        choose_settings()

    def test_a_bot_is_picked_in_new_game(self):
        registry = install_bots()
        with at_the_table(lambda routes: routes.new_game(find_preset("classic", registry))) as driver:
            driver.click("Pip")
            driver.click("Steady")
            hand = registry.bots["steady"].hand
            assert {"Steady", f"Bot · {hand.capitalize()} hand"} <= set(driver.text.splitlines())
            _, card = seat_cards(driver.screen.plan, driver.app.preferences, 0, print, print)
            assert card.stars == stars_of(hand)
            assert_readable(driver)
            driver.click("Start")
            assert driver.screen.game.record.players["north"].bot.plugin.label == "crew 1.2"

    def test_a_stand_in_finishes_the_game_of_a_bot_that_failed(self):
        game = game_with(install_bots(), "tires,novice", "discs_per_side=2", "target=5")
        with at_the_table(lambda routes: routes.game(game)) as driver:
            driver.wait_for("The bot Tires, from the plugin crew 1.2, could not move.")
            assert_readable(driver)
            assert len(read_record(past_games()[0].path).entries) == 2
            driver.click("Try again")
            assert "could not move" not in driver.text
            driver.wait_for("Let Chip take over")
            driver.click("Let Chip take over")
            driver.wait_for(lambda: game.record.over)
        (saved,) = past_games()
        assert (saved.finished, saved.players) == (True, "Tires / Chip v Pip")
        assert read_record(saved.path).players["south"].stand_in_from == 2

    def test_a_game_whose_bot_is_missing_says_so_and_can_be_watched(self):
        game, file = game_with(install_bots(), "novice,steady"), GameFile()
        game.play(computer_move(game, "south"))
        file.save(game.record)
        shutil.rmtree(plugins_folder() / "crew")
        with driven(Router.home) as driver:
            driver.app.display.push(driver.routes.replay(read_record(file.path)))
            driver.wait_for("Steady")
            driver.app.display.home()
            driver.wait_for("Continue")
            driver.click("Continue")
            driver.wait_for(
                "The bot Steady is missing. It needs the plugin crew 1.2, which is not installed."
            )
            assert "Try again" not in driver.text
            driver.key("Return")
            driver.wait_for(lambda: driver.app.live_game.game.record.players["north"].stand_in_from == 1)

    def test_a_missing_bot_is_offered_from_its_gallery_and_then_plays_on(self):
        assert run("plugins", "install", "rumpus").status == 0
        game = game_with(PluginRegistry(), "novice,rumpus")
        game.play(computer_move(game, "south"))
        GameFile().save(game.record)
        assert run("plugins", "remove", "rumpus").status == 0
        with driven(Router.home) as driver:
            driver.wait_for("Continue")
            driver.click("Continue")
            driver.wait_for("Get Rumpus…")
            assert_readable(driver)
            driver.click("Get Rumpus…")
            driver.click("Install")
            driver.wait_for("The bot is back")
            driver.click("Play on")
            game = driver.app.live_game.game
            driver.wait_for(lambda: len(game.record.entries) >= 2)
            assert game.record.players["north"].is_bot_playing

    def test_bots_are_added_to_a_new_night(self):
        install_bots(SOURCE.split("SHOOTS =")[0] + ONE_BOT)
        with at_the_table(lambda routes: routes.new_night()) as driver:
            chooser = next(row for row in driver.screen.rows() if row.label == "A computer")
            driver.click("A computer")
            driver.screen.form.focus = chooser.key
            for _ in range(16):
                if "Add Steady" not in driver.text:
                    driver.key("Right")
            for _ in range(3):
                driver.click("Add Steady")
            driver.click("Next")
            driver.click("Start")
            players = [entrant.players[0] for entrant in driver.screen._host.evening.entrants]
            assert [(it.name, it.bot.title) for it in players] == [
                (name, "Steady") for name in ("Steady", "Steady 2", "Steady 3")
            ]

    def test_a_night_goes_on_round_a_bot_that_fails(self, tmp_path):
        file = read_club_file(night_file(tmp_path, "tires"), install_bots())
        with driven(Router.home) as driver:
            night = start_from(file, driver.app.preferences.people)
            driver.app.display.push(driver.routes.night(night))
            host = driver.app.hosts.of(night, driver.app.plugins.registry)
            driver.wait_for(lambda: (len(host.evening.results), len(host.stuck)) == (1, 2))
            driver.wait_for("Bots could not finish these games.")
            driver.click("stopped")
            driver.wait_for("The bot Tires")
            driver.click("Watch the game")
            game = driver.screen.game
            driver.wait_for("Let Chip take over")
            driver.click("Let Chip take over")
            driver.wait_for(lambda: game.record.over)
            driver.app.display.go(driver.routes.night(night.id))
            driver.wait_for("A bot could not finish this game.")
            assert len(host.evening.results) == 2

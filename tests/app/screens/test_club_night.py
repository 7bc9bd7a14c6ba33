"""A club night, a match and the players' pages, with real input."""

import subprocess
import sys
import time

import pytest

from app.driver import driven
from app.playing import assert_readable, choose_settings, in_a_game, play_until, shoot_by_keys, until_my_shot
from catalogue.kit import folder
from crokinole.app.router import Router
from crokinole.club.ratings import ratings
from crokinole.club.roster import games_with_present_names
from crokinole.nights.evening import Evening
from crokinole.storage.history import past_games, unfinished_game
from crokinole.storage.nights import saved_nights
from crokinole.storage.people import People

pytestmark = pytest.mark.usefixtures("display")

FILES = {
    "short.toml": 'game = "tournament"\n[options]\ndiscs_per_side = 2\nrounds = 1',
    "friday.toml": """
        title = "Friday"
        variant = "short.toml"
        seed = 4
        playoff = 2
        players = [
            {name = "Ann"}, {name = "Bob"}, {name = "N", level = "novice"}, {name = "W", level = "wobbler"},
        ]
    """,
}


def to_the_end(driver, button):
    play_until(driver, lambda: button in driver.text, lambda seat: shoot_by_keys)


def type_in(driver, *figures):
    for figure in figures:
        driver.type(str(figure))
        driver.key("Down")
    driver.click("Save")


@pytest.mark.slow
def test_a_short_night_is_played_through_a_kill_to_its_winner(tmp_path):
    choose_settings(hand="easy")
    game = subprocess.Popen(
        [sys.executable, "-m", "crokinole", "club", folder(tmp_path, FILES) / "friday.toml"]
    )
    try:
        deadline = time.monotonic() + 90
        while not unfinished_game():  # Space presses Play, and then takes a shot
            assert time.monotonic() < deadline
            hold = ["keydown", "space", "sleep", "0.6", "keyup", "space", "sleep", "0.3"]
            subprocess.run(["xdotool", "mousemove", "1000", "200", *hold], check=True)
    finally:
        game.kill()
        game.wait()
    (begun,) = past_games()

    with driven(Router.home) as driver:
        driver.open("Club night")
        driver.click("Friday")
        driver.click("Play on")
        assert driver.screen.game.record.id == begun.id
        while "wins the night" not in driver.text:
            to_the_end(driver, "Back to the club night")
            driver.click("Back to the club night")
            while "Next: Ann v Bob" in driver.text or "Next: Bob v Ann" in driver.text:
                driver.click("Type in the result")
                type_in(driver, 2, 2, 0, 1)
            driver.wait_for(lambda: "Next:" in driver.text or "wins the night" in driver.text)
            assert_readable(driver)
            if "Next:" in driver.text:
                driver.click("Play")
        shown = driver.text
    ((night,), _) = saved_nights()
    evening = Evening(night)
    assert f"{evening.name(evening.winner)} wins the night!" in shown
    assert [it.games for it in evening.standings] == [3] * 4
    assert evening.winner in [it.entrant for it in evening.standings[:2]]
    assert all(it.finished for it in past_games())


def test_the_hammer_and_the_scorecard_are_on_show():
    choose_settings(hand="exact")
    with in_a_game("tournament", "human,human", "discs_per_side=1", "rounds=2") as driver:
        until_my_shot(driver)
        screen = driver.screen
        first = screen.game.state.seats[screen.game.state.turn]
        assert (screen.hammer, "Shoots last" in driver.text) == (1 - first, True)
        play_until(driver, lambda: screen.game.state.round == 2 and screen.aiming, lambda seat: shoot_by_keys)
        assert screen.hammer == first
        driver.key("k")
        assert {"Scorecard", "Tally", "20s", "Points", "20", "20 •", "Total"} <= set(driver.text.splitlines())
        assert_readable(driver)
        driver.key("k")
        assert driver.screen is screen


@pytest.mark.slow
def test_a_match_goes_on_after_a_restart_and_a_rename_and_its_games_are_rated(home):
    choose_settings(hand="easy", south_name="Ann")
    folder(home / "presets", {"short.toml": FILES["short.toml"]})
    with driven(Router.home) as driver:
        for label in ("New game", "short"):
            driver.click(label)
        for label in ("One game", "Start"):
            driver.click(label)
        starter = driver.screen.game.record.start.turn
        to_the_end(driver, "Next game")
        assert "Best of 3" in driver.text
        driver.click("Scores")
        assert "Ann is rated" in driver.text
    with driven(Router.home) as driver:
        driver.click("Continue")
        driver.wait_for("Next game")
        driver.click("Next game")
        assert driver.screen.game.record.start.turn != starter
        driver.app.display.home()
        driver.frames(1)
        for label in ("More", "Players and statistics", "Ann", "Name"):
            driver.click(label)
        driver.key("ctrl+a")
        driver.type("Anna")
        driver.key("Return")
        driver.key("Next")
        assert "An even opponent" in driver.text
        assert_readable(driver)
        driver.key("Escape")
        assert ("Anna" in driver.text, "1 game" in driver.text, "Ann\n" in driver.text) == (True, True, False)
        driver.click("Export for a spreadsheet")
    assert "Anna," in (home / "exports" / "ratings.csv").read_text("utf-8-sig")
    *begun, first = sorted(past_games(), key=lambda game: game.finished)
    for game in begun:  # the second game was saved if the computer shot first in it
        game.path.unlink()
    saved = first.path.read_bytes()
    with driven(Router.home) as driver:
        assert "Continue\nAnna v Pip\n" in driver.text
        driver.click("Continue")
        driver.wait_for("Next game")
        driver.click("Next game")
        to_the_end(driver, "Scores")
        driver.click("Scores")
        assert "Anna is rated" in driver.text
    people = People()
    assert (people.names(), first.path.read_bytes()) == (["Anna"], saved)
    assert [len(own) for own in ratings(games_with_present_names(past_games(), people)).values()] == [2]

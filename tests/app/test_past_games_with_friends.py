"""Games that were played with another home, in the list of past games, the replay and the review."""

import pytest

from app.driver import driven
from app.playing import assert_readable, choose_settings
from club.test_friends import ANN, BOT, FRIEND, GUEST, SAM, keep, played
from crokinole.app.router import Router
from crokinole.play.record import Player

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("display")]


def test_a_resigned_game_is_replayed_from_this_homes_seat_and_can_be_played_on():
    choose_settings()
    keep(played(FRIEND, GUEST, winner=1, resigned="south"), played(SAM, BOT, winner=0, days_ago=1))
    with driven(Router.home) as driver:
        driver.open("Past games")
        assert "Sam v Rumpus" in driver.text
        driver.click("resigned by Sam")
        assert driver.screen.stage.camera.seat == "north"
        driver.key("Right", "Right")
        driver.wait_for(lambda: "Sam resigned. You win" in driver.text)
        assert "Shoots last" not in driver.text
        assert_readable(driver)
        driver.key("c")
        record = driver.screen.game.record
        assert (record.over, record.is_distant, record.players["south"].name) == (None, False, "")


def test_a_game_that_was_left_can_only_be_watched():
    choose_settings()
    keep(played(ANN, FRIEND))
    with driven(Router.home) as driver:
        assert "Continue" not in driver.text
        driver.open("Past games")
        driver.click("not played out")
        driver.key("Right", "Right")
        driver.wait_for(lambda: "The game was left here" in driver.text)


def test_a_game_resigned_before_its_first_shot_has_a_replay_a_review_and_a_scorecard():
    choose_settings()
    record = played(SAM, FRIEND, winner=0, resigned="north", entries=())
    with driven(Router.home) as driver:
        display, routes = driver.app.display, driver.routes
        display.push(routes.replay(record))
        driver.wait_for(lambda: "Sam (friend) resigned. Sam wins" in driver.text)
        driver.key("Left", "Right", "space")
        display.push(routes.scorecard(record, driver.screen.stage.referee))
        driver.frames(2)
        assert "Sam (friend) resigned. Sam wins." in driver.text
        assert_readable(driver)
        display.go(routes.review(record))
        driver.wait_for(lambda: "Nothing to mend" in driver.text)


def test_the_review_goes_over_the_shots_of_this_homes_people(monkeypatch):
    choose_settings()
    with driven(Router.home) as driver:
        thinker, reviewed = driver.app.thinking.thinker, []
        review = thinker.review
        monkeypatch.setattr(thinker, "review", lambda *job: reviewed.append(job[-1]) or review(*job))
        driver.app.display.push(driver.routes.review(played(FRIEND, Player(name="Ann"), winner=0)))
        assert (reviewed, driver.screen.stage.camera.seat) == ([["north"]], "north")


def test_a_past_games_review_is_in_its_replays_menu():
    choose_settings()
    keep(played(ANN, FRIEND, winner=0, resigned="north", entries=()))
    with driven(Router.home) as driver:
        driver.open("Past games")
        driver.click("resigned by Sam")
        replay = driver.screen
        driver.click("Menu")
        driver.click("The coach's review")
        driver.wait_for(lambda: "Nothing to mend" in driver.text)
        driver.app.display.pop()
        assert driver.screen is replay

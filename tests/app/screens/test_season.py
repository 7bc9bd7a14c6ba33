"""The season's journey, its nights and the shelf of trophies, in the window."""

import shutil

import pytest
from msgspec.structs import replace

from app.driver import driven
from app.playing import assert_readable, choose_settings, play_until, shoot_by_keys
from club.test_trophies import FIXTURES, a_take_out, a_twenty, by, saved
from crokinole.app.menus.trophy_pictures import new_trophies
from crokinole.app.router import Router
from crokinole.club.season import events, night_of
from crokinole.club.trophies import OWN_TROPHIES
from crokinole.play.record import Player
from crokinole.storage.nights import change_night, saved_nights
from nights.kit import by_the_alphabet, night, played
from rules.builders import registry

pytestmark = pytest.mark.usefixtures("display")


def kept(it):
    return change_night(it, lambda stored: stored)


def season_night(number, name="Kit"):
    return night_of(events()[number], Player(name=name), registry())


def lines(driver):
    return set(driver.text.splitlines())


def says(driver, phrase):
    return phrase in driver.text.replace("\n", " ")


def test_a_child_with_no_name_is_at_the_table_in_three_clicks():
    choose_settings()
    with driven(Router.home) as driver:
        driver.app.preferences.choose("south", "", "exact")
        driver.open("Season")
        assert {"Guest", "Puddle", "Tumble"} <= lines(driver)
        driver.click("Play")
        assert {"You", "Puddle", "Tumble", "Game 1 of 2", "Give up"} <= lines(driver)
        assert says(driver, "Finish in the top 2 to go up.")
        assert {"Undo", "All the games", "Print or export", "Type in the result"}.isdisjoint(lines(driver))
        driver.click("Play")
        record = driver.screen.game.record
        assert (record.start.board.post_count, record.players["south"].hand) == (0, "exact")
        assert driver.routes.is_season_night(record.night)
        assert not driver.routes.is_season_night(kept(night(3)).id)
        assert not driver.routes.is_season_night("0" * 16)


@pytest.mark.slow
def test_the_keys_reach_a_later_night_which_can_be_given_up():
    choose_settings(south_name="Kit")
    with driven(Router.home) as driver:
        driver.open("Season")
        driver.key("Right", "Right", "Right", "Right", "Return")
        assert says(driver, "then win the semi-final and the final")
        driver.key("Escape")
        assert {"Sage", "Play on"} <= lines(driver)
        driver.key("Return")
        driver.click("Give up")
        driver.click("Give it up")
        assert {"Puddle", "Play"} <= lines(driver)
        driver.key("Up", "Up", "Return")
        assert "Who is playing?" in lines(driver)


def test_a_night_ends_in_a_celebration_or_another_try_at_the_smallest_size():
    choose_settings(south_name="Kit", text_size="largest")
    lost = kept(played(season_night(0), AB=(0, 4), AC=(0, 4), BC=(3, 1)))
    with driven(Router.home, size=(800, 600)) as driver:

        def show(screen):
            driver.app.display.go(screen)
            driver.frames(2)
            assert_readable(driver)

        show(driver.routes.night(lost.id))
        assert "So close!" in lines(driver)
        driver.click("Try again")
        assert ("Game 1 of 2" in lines(driver), len(saved_nights()[0])) == (True, 2)
        show(driver.routes.night(kept(by_the_alphabet(season_night(4))).id))
        assert {"You have won the season!", "won the final", "finalist", "semi-finalist"} <= lines(driver)
        driver.click("Continue")
        assert "The season" in lines(driver)
        assert_readable(driver)
        show(driver.routes.trophies())


def test_a_night_from_before_the_characters_goes_on_under_its_titles():
    choose_settings(south_name="Kit")
    new = season_night(0)
    titles = ("Kit", "Butterfingers", "The Wobbler")
    old = new.with_players([replace(it, name=name) for it, name in zip(new.players, titles, strict=True)])
    kept(played(old, AB=(4, 0), BC=(2, 2)))
    with driven(Router.home) as driver:
        driver.open("Season")
        driver.click("Play on")
        assert {"Game 2 of 2", "The Wobbler", "Means well, and misses often."} <= lines(driver)


@pytest.mark.slow
def test_a_guest_plays_a_whole_night_and_comes_back_to_it_after_each_game():
    choose_settings(hand="exact")
    with driven(Router.home) as driver:
        driver.open("Season")
        driver.click("Play")
        scores = []
        for number in (1, 2):
            driver.wait_for(f"Game {number} of 2")
            driver.click("Play")
            game = driver.screen.game
            play_until(driver, lambda game=game: game.record.over, lambda seat: shoot_by_keys)
            scores.append(game.state.score[0])
            driver.app.display.go(driver.routes.night(game.record.night))
            driver.frames(2)
        shown = driver.text.splitlines()
        assert shown[shown.index("You") - 1] == str(sum(scores))


def test_the_shelf_shows_whose_trophies_they_are_and_puts_a_design_on_the_discs():
    choose_settings(south_name="Ann")
    record, _ = saved(by(a_twenty()))
    saved(by(a_take_out(), ""))
    with driven(Router.home) as driver:
        app = driver.app
        (new,) = new_trophies(record, registry(), app.history, app.preferences)
        assert new == ("south", "Ann", OWN_TROPHIES["twenty"])
        driver.open("Trophies")
        assert {"Ann", "1 of 12", "Sink a 20."} <= lines(driver)
        driver.key("Left")
        assert "Knock an opposing disc off the board." in lines(driver)
        assert "Put it on my discs" not in lines(driver)
        driver.key("Right", "Return", "Return")
        assert app.preferences.people.person("Ann", "south").design == "twenty"
        driver.click("Take it off my discs")
        assert app.preferences.people.person("Ann", "south").design == ""
        driver.click("Ann")
        assert {"Guest", "Knock an opposing disc off the board.", "Put it on my discs"} <= lines(driver)


def test_a_thirteenth_trophy_is_on_further_shelves(home):
    shutil.copytree(FIXTURES / "trophies-1", home)
    choose_settings(south_name="Ann")
    with driven(Router.home) as driver:
        driver.open("Trophies")
        assert ({"2 of 13", "Ring every post."} <= lines(driver), "Double" in lines(driver)) == (True, False)
        driver.click("More…")
        assert ("A full peal" in lines(driver), "Double" in lines(driver)) == (False, True)

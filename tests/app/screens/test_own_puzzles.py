"""Puzzles from a person's own games, and their weakest shot, as they are reached and played in the window."""

import os
import threading
from datetime import timedelta

import pytest
from msgspec.structs import replace

from app.driver import driven
from app.playing import (
    assert_readable,
    choose_settings,
    shoot_by_keys,
    shoot_by_mouse,
    until_my_shot,
)
from club.made_up_people import a_game_with_puzzles, a_weakness, person, play_on, save, south_fouls, start
from crokinole.app.background.game_findings import GameFindings
from crokinole.app.live_registry import LiveRegistry
from crokinole.app.preferences import Preferences
from crokinole.app.router import Router
from crokinole.catalogue.registry import RequiredPlugin
from crokinole.files.locks import acquire
from crokinole.play.record import Player, now
from crokinole.storage.history import History
from crokinole.storage.puzzles import puzzle_file
from crokinole.storage.records import record_line
from crokinole.storage.settings import Settings

pytestmark = pytest.mark.usefixtures("display")


def test_learn_says_what_the_puzzles_are_when_there_are_none(home):
    with driven(Router.home) as driver:
        driver.click("Learn")
        driver.click("Your own puzzles")
        driver.wait_for("There are none yet. Play a game")
        assert "The coach finds the shots that cost you most" in driver.text
    assert not (home / "puzzles.json").exists()


@pytest.mark.slow
def test_a_mistake_is_found_unasked_and_comes_back_until_it_is_made(registry, monkeypatch):
    choose_settings()
    save(play_on(start(registry, [person(), Player("novice")]), 1, south_fouls))
    with driven(Router.home, (800, 600)) as driver:
        driver.click("Learn")
        driver.wait_for("Your own puzzles: 1 due")
        driver.click("Your own puzzles")
        driver.click("Start")
        until_my_shot(driver)
        for words in ("3 tries left today.", "Discs left: Red 12, Blue 12", "You play Red."):
            driver.wait_for(words)
        assert_readable(driver)
        driver.key("g")
        driver.wait_for("This is what you played")
        until_my_shot(driver)
        shoot_by_mouse(driver, 0, 0, 0.4)
        driver.wait_for("There is a better shot")
        driver.wait_for("Coach's shot")
        assert_readable(driver)
        driver.click("Show me")
        driver.click("Keep trying")
        driver.wait_for("2 tries left today.")
        driver.click("Show me")
        driver.click("Show the answer")
        driver.wait_for("Now you try.")
        until_my_shot(driver)
        shoot_by_keys(driver, *the_coachs_shot(driver))
        driver.wait_for("Made it!")
        driver.wait_for("This puzzle comes back tomorrow.")
        driver.key("space")
        driver.wait_for("The next is due tomorrow")

        monkeypatch.setattr("crokinole.app.background.game_findings.now", lambda: now() + timedelta(1))
        driver.wait_for("back again")
        driver.click("Start")
        until_my_shot(driver)
        shoot_by_keys(driver, *the_coachs_shot(driver))
        driver.wait_for("You have solved this puzzle")
        driver.key("space")
        driver.wait_for("All solved!")


def the_coachs_shot(driver):
    driver.wait_for(driver.screen._finding_standard.done)
    shot = driver.screen._finding_standard.result().best.flick.shot
    return shot.along, shot.aim, shot.speed


def test_a_players_page_names_their_weakest_shot_and_starts_its_drill_for_them(registry):
    choose_settings(south_name="Bob")
    a_weakness(a_game_with_puzzles(registry, "Ann")[0])
    with driven(Router.home) as driver:
        driver.open("Players and statistics")
        driver.click("Bob")
        driver.wait_for("It is too early to tell.")
        driver.key("Escape")
        driver.click("Ann")
        driver.wait_for("Made 2 of 20. Going by the other shots, about 14 should have come off.")
        driver.click("Play its drill")
        driver.wait_for("Knock both of their discs off")
        assert driver.screen.player.name == "Ann"


def findings_of(registry):
    history = History()
    history.read()
    return GameFindings(history, LiveRegistry(registry), Preferences(Settings(), print, print))


def run_to_the_end(findings):
    findings.tick()
    findings._thread.join()


def test_the_puzzles_of_a_plugin_that_has_gone_wait_for_it(registry):
    game, path = a_game_with_puzzles(registry)
    gone = replace(game.record.preset, game="gone", plugins={"gone": RequiredPlugin("gone")})
    path.unlink()
    path.with_suffix("").write_bytes(record_line(replace(game.record, preset=gone)))
    run_to_the_end(findings := findings_of(registry))
    deck, away = findings.deck(findings.seats())
    assert (deck.due, away, findings.problem) == ([], 1, "")


def test_a_game_is_gone_over_once_and_not_while_another_copy_is_at_it(registry, home, monkeypatch):
    game, _ = a_game_with_puzzles(registry)
    found = puzzle_file().read()
    (home / "puzzles.json").unlink()
    gone_over, waiting, findings = [], threading.Event(), findings_of(registry)
    monkeypatch.setattr(findings, "_go_over", lambda game, *_: gone_over.append(game.id))
    take_a_turn = findings._take_a_turn
    monkeypatch.setattr(findings, "_take_a_turn", lambda *how: take_a_turn(*how) or waiting.set())
    with acquire(home / ".reviewing", 1):
        findings.tick()
        assert waiting.wait(30)
        puzzle_file().update(lambda _: found)
    findings._thread.join()
    assert (gone_over, list(findings.stored.findings)) == ([], [game.record.id])


def test_a_damaged_file_is_reported_and_no_game_is_gone_over(registry, home):
    a_game_with_puzzles(registry)
    (home / "puzzles.json").write_text("{")
    run_to_the_end(findings := findings_of(registry))
    assert "puzzles.json" in findings.problem
    assert (home / "puzzles.json").read_text() == "{"


@pytest.mark.slow
def test_the_coach_stops_going_over_games_when_the_table_is_wanted(registry):
    save(play_on(start(registry, [person(), Player("novice")]), 12, south_fouls))
    with driven(Router.home) as driver:
        driver.click("Learn")
        driver.wait_for(lambda: driver.app.findings._pool)
        driver.click("Practice and study")
        driver.wait_for(lambda: not driver.app.findings.is_working)
        assert (driver.app.findings._pool, puzzle_file().read().findings) == (None, {})


def test_a_person_is_offered_while_their_game_waits_and_the_newest_game_comes_first(registry, home):
    choose_settings(south_name="Ann")
    a_game_with_puzzles(registry, "Ann")
    for seed, name in enumerate(("Bob", "Cy"), 2):
        path = save(play_on(start(registry, [person(name), Player("novice")], seed=seed), 1)).path
        os.utime(path, (seed * 1000, seed * 1000))
    with acquire(home / ".reviewing", 1), driven(lambda routes: routes.own_puzzles()) as driver:
        driver.wait_for("The coach is looking for new puzzles for")
        assert [game.digest.seats[0].name for game in driver.app.findings.games_left] == ["Cy", "Bob"]
        driver.click("Bob")
        driver.wait_for("The coach is going over your play.")
        assert "There are none yet" not in driver.text

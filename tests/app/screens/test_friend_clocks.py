"""Clocks at the table of a game with friends, and under its menu."""

import pytest

from app.playing import until_my_shot
from app.screens.friend_kit import CLOCKED, offer
from crokinole.catalogue.preset import with_value
from distance.homes import short_game

slow = pytest.mark.slow


@slow
def test_a_clock_waits_for_a_player_who_may_not_be_looking(evening):
    (bob,) = evening.host(CLOCKED)
    driver, table = evening.driver, evening.table

    def expect_to_be_asked():
        evening.until_my_turn()
        evening.until("The clock starts when you are ready.")
        steps = table.live.step
        driver.frames(40, 0.25)
        assert (table.live.step, table.live.seconds_at_line) == (steps, 0)

    expect_to_be_asked()
    driver.click("I am ready")
    evening.shoot()
    evening.until_my_turn()
    until_my_shot(driver)  # they touched the window a moment ago
    driver.key("Escape")
    assert evening.says("Your clock is running")
    driver.frames(24, 0.25)
    assert table.game.record.entries[-1].outcome.forfeited
    driver.key("Escape")
    evening.until("The time for the shot ran out.")
    driver.now += 61
    expect_to_be_asked()
    driver.key("space")
    until_my_shot(driver)
    driver.frames(8, 0.25)
    driver.app.display.home()
    evening.come_back()
    table = evening.table
    expect_to_be_asked()
    assert sum(bool(entry.ruling and entry.outcome.forfeited) for entry in bob.record.entries) == 1


@slow
def test_a_game_clock_waits_too(evening):
    preset = short_game("shot-clock.game_minutes=5", modifiers=("shot-clock",))
    evening.host(with_value(preset, "shot-clock", "shot_seconds", None))
    evening.until_my_turn()
    evening.until("The clock starts when you are ready.")


@slow
def test_the_page_of_relays_stops_a_running_clock(evening):
    evening.host(CLOCKED)
    driver = evening.driver
    evening.until_my_turn()
    evening.until("I am ready")
    driver.key("space")
    until_my_shot(driver)
    steps = evening.table.live.step
    evening.town.network.relay.kill()
    evening.until("Use another relay…")
    driver.key("b")
    driver.frames(40, 0.25)
    driver.key("Escape")
    evening.until("I am ready")
    assert evening.table.live.step == steps


@slow
def test_the_menu_counts_down_and_tells_of_the_timeout_and_no_button_moves(evening):
    (bob,) = evening.host(CLOCKED)
    driver = evening.driver
    evening.until_my_turn()
    evening.until("I am ready")
    driver.key("space")
    until_my_shot(driver)
    driver.key("Escape")

    def places():
        return {rect for rect, _ in driver.app.display.canvas._hotspots}

    evening.until("3 seconds left.")
    before = places()
    evening.until("The time for the shot ran out.")
    assert places() == before
    offer(bob, "coach")
    evening.until("Bob asks to allow the coach.")
    assert places() > before
    driver.key("Escape")
    evening.until("This shot is timed.")

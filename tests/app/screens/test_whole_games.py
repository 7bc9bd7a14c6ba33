"""Games from the first shot to the winner, with real mouse and key events."""

import pyperclip
import pytest

from app.playing import (
    assert_readable,
    choose_settings,
    in_a_game,
    on_screen,
    play_until,
    shoot_by_keys,
    shoot_by_mouse,
    until_my_shot,
)
from crokinole.catalogue.library import find_preset
from crokinole.steps import ShotOutcome
from crokinole.storage.history import past_games

pytestmark = pytest.mark.usefixtures("display")

ROLLS = "1N 2E 3W 1S"


@pytest.fixture(autouse=True)
def quick(home):
    choose_settings()


def shots(screen):
    return [entry.outcome for entry in screen.game.record.entries if isinstance(entry.outcome, ShotOutcome)]


def mouse_south_keys_north(seat):
    def a_little_off(driver, along, aim, speed):
        # Two perfect players would sink every 20, and tie for ever.
        shoot_by_keys(driver, along, aim + 3, speed)

    return shoot_by_mouse if seat == "south" else a_little_off


@pytest.mark.slow
def test_two_people_play_classic_to_its_winner_and_start_a_rematch():
    with in_a_game("classic", "human,human", "discs_per_side=2", "target=5") as driver:
        screen = driver.screen
        until_my_shot(driver)
        assert "Reach the 15 line" in driver.text
        play_until(driver, lambda: screen.stage.sums, mouse_south_keys_north)
        tally = screen.game.state.rounds[0].tally
        assert "Round 1 is over" in driver.text
        assert f"{tally[0]} against {tally[1]}." in driver.text
        for count in filter(None, tally):
            assert f"= {count}" in driver.text or f"{count} this round" in driver.text
        assert_readable(driver)
        play_until(driver, lambda: "Play again" in driver.text, mouse_south_keys_north)

        score = screen.game.state.score
        assert max(score) >= 5
        assert f"{('South', 'North')[score.index(max(score))]} wins" in driver.text
        assert {shot.seat for shot in shots(screen)} == {"south", "north"}
        assert [past.finished for past in past_games()] == [True]

        driver.click("Play again")
        until_my_shot(driver)
        assert driver.screen.game.state.score == (0, 0)
        assert len(driver.screen.game.state.discs) == 4


@pytest.mark.slow
def test_a_person_plays_a_searching_computer_and_gets_a_review_and_a_replay():
    with in_a_game("tournament", "human,club", "discs_per_side=1", "rounds=1") as driver:
        screen = driver.screen

        def wildly(driver, *_):
            shoot_by_mouse(driver, 0, 50, 2)

        play_until(driver, lambda: "Play again" in driver.text, lambda seat: wildly)
        assert sum(screen.game.state.score) == 2
        driver.click("See the coach's tips")
        driver.wait_for("1 of 1: the chance to")
        assert "The choice, not the stroke" in driver.text
        driver.click("Try it again")
        assert until_my_shot(driver).stance.aimed
        for label in ("Menu", "Leave the table") * 2:
            driver.click(label)

        driver.click("Scores")
        driver.click("Watch the replay")
        driver.key("space", "Right")
        driver.wait_for("You: win")
        assert "Shot 2 of 2" in driver.text
        assert_readable(driver)
        driver.click("Menu")
        driver.click("Play on from here")
        assert driver.screen.game.record.entries[0] == screen.game.record.entries[0]
        assert driver.screen.game.record.helped
        assert screen.game.record.over


def test_doubles_go_round_to_the_left_and_the_view_follows():
    with in_a_game("tournament", "human,human,human,human", "discs_per_side=2", "rounds=1") as driver:
        screen, seen = driver.screen, []

        def shoot(seat):
            seen.append((seat, screen.stage.camera.bearing))
            return shoot_by_mouse

        play_until(driver, lambda: screen.stage.sums, shoot)
        table = [("south", 270), ("west", 180), ("north", 90), ("east", 0)]
        first = table.index(seen[0])
        assert seen == table[first:] + table[:first]


def test_a_solo_night_ends_with_its_challenge_to_copy_and_keep(registry):
    with in_a_game("zombies", "human", "nights=1", f"challenge={ROLLS}") as driver:
        screen = driver.screen
        driver.wait_for("A zombie from the north!")
        until_my_shot(driver)
        assert "Hit a zombie" in driver.text
        assert "Night 1 of 1 · Wave 1 of 4" in driver.text
        play_until(driver, lambda: "Play again" in driver.text)
        assert len(shots(screen)) == 8
        driver.click("Share")
        assert ROLLS in driver.text
        assert "this game" in driver.text

        driver.click("Challenge a friend")
        assert f"[Crokinole: zombies | {ROLLS} | nights=1 | " in pyperclip.paste()
        driver.click("Save as preset")
        assert find_preset("zombies-challenge-1n-2e-3w-1s", registry).options["challenge"] == ROLLS


@pytest.mark.slow
def test_a_co_op_night_with_a_mouse_and_a_keyboard_in_the_order_the_partners_choose():
    with in_a_game("zombies", "human,human", "nights=1", "colours=2", f"challenge={ROLLS}") as driver:
        screen = driver.screen
        until_my_shot(driver)
        driver.click("North first")
        assert until_my_shot(driver).stance.pick.seat == "north"
        assert screen.stage.camera.bearing == 270  # partners share one view
        play_until(driver, lambda: "Play again" in driver.text, mouse_south_keys_north)
        assert [shot.seat for shot in shots(screen)[:2]] == ["north", "south"]
        assert all(screen.game.record.start.discs[shot.disc].owner == shot.seat for shot in shots(screen))


def test_a_computer_partner_may_be_asked_to_shoot_first():
    with in_a_game("zombies", "human,novice", "nights=1", f"challenge={ROLLS}") as driver:
        until_my_shot(driver)
        driver.key("p")
        until_my_shot(driver)
        assert [shot.seat for shot in shots(driver.screen)] == ["north"]
        assert "Pip first" not in driver.text


def test_a_hero_is_picked_by_a_click_or_a_key_and_shows_its_cost():
    with in_a_game("zombies", "human", "nights=1", "waves=1", "challenge=2E") as driver:
        until_my_shot(driver)
        shoot_by_mouse(driver, 0, 26.6, 1.3)  # square on the zombie at (152.4, 0), so the hero stays
        aiming = until_my_shot(driver)
        (hero,) = driver.screen.game.state.discs_at("board", 0)
        value = driver.screen.game.referee.value(driver.screen.game.state, hero)
        assert "click a disc that glows" in driver.text
        driver.move(*on_screen(driver, hero.x, hero.y))
        driver.xdotool("click", 1)
        assert aiming.stance.pick.disc == hero.id
        assert f"From the board: gives up its {value}" in driver.text
        driver.key("1")
        assert aiming.stance.pick.disc != hero.id
        driver.key("Tab")
        shoot_by_keys(driver, 0, 0, 1)
        assert shots(driver.screen)[-1].disc == hero.id

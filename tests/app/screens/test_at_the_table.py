"""The board stays put, little is on screen, and a game ends with its players' names."""

import pytest

from app.playing import (
    assert_readable,
    at_the_table,
    board_on_screen,
    choose_settings,
    in_a_game,
    on_screen,
    play_until,
    shoot_by_keys,
    until_my_shot,
)
from crokinole.app.input.events import InputEvent
from crokinole.app.menus.ending import Ending
from crokinole.app.screens.question import Question
from crokinole.app.table.score_cards import shots_left
from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.tickets import Sender, with_result_to_beat
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole_zombies.heroes import rescue_question
from marks import slow

pytestmark = pytest.mark.usefixtures("display")

ONE_SHOT_EACH = ("tournament", "discs_per_side=1", "rounds=1", "tie_break=none")


@pytest.fixture(autouse=True)
def quick(home):
    choose_settings(hand="exact")


@pytest.mark.slow
def test_no_panel_and_no_text_size_moves_the_board():
    with in_a_game("classic", "human,novice", size=(800, 600)) as driver:
        until_my_shot(driver)
        table = driver.app.table
        places = {on_screen(driver, 0, -305)}
        for key, words in (("h", "Controls"), ("h", "Your shot"), ("c", "No foul"), ("Escape", "Play on")):
            driver.key(key)
            driver.wait_for(words)
            driver.frames(20)
            places.add(table.to_screen((0, -305, driver.app.display.screens[1].stage.disc_centre_height)))
        driver.app.preferences.change(text_size="largest")
        driver.key("Escape")
        driver.frames(20)
        assert places | {on_screen(driver, 0, -305)} == {on_screen(driver, 0, -305)}


def test_a_turn_has_three_buttons_and_the_menu_has_the_rest():
    with in_a_game("classic", "human,novice") as driver:
        until_my_shot(driver)
        assert [tool.label for tool in driver.screen.tools()] == ["Coach", "Undo", "Menu"]
        assert not any(word in driver.text for word in ("m/s", "in hand", "Spin"))
        driver.click("Menu")
        rest = {"Redo", "Last shot in slow motion", "View from above", "Scorecard", "Rules", "Controls"}
        assert rest <= set(driver.text.splitlines())


def test_the_dots_are_each_player_s_shots_left():
    with in_a_game("tournament", "human,human,human,human", "discs_per_side=6") as driver:
        first = until_my_shot(driver).stance.pick.seat
        shoot_by_keys(driver, 0, 0, 0.905)
        until_my_shot(driver)
        state = driver.screen.stage.state
        assert {seat: shots_left(state, seat) for seat in state.seats} == dict.fromkeys(state.seats, 3) | {
            first: 2
        }


def test_the_shooter_cheers_a_twenty_winces_at_a_foul_and_calms_down():
    with in_a_game("classic", "human,human") as driver:
        moods = driver.screen.stage.moods
        for speed, words, mood in ((0.905, "Twenty!", "glad"), (0.5, "Foul", "sad")):
            seat = until_my_shot(driver).stance.pick.seat
            assert set(moods.values()) <= {"calm"}
            shoot_by_keys(driver, 0, 0, speed)
            driver.wait_for(words)
            assert moods[seat] == mood


def test_a_win_names_the_winner_keeps_the_final_position_and_replays_the_best_shot():
    with in_a_game(ONE_SHOT_EACH[0], "human,human", *ONE_SHOT_EACH[1:]) as driver:
        screen, stage = driver.screen, driver.screen.stage
        winner = until_my_shot(driver).stance.pick.seat
        shoot_by_keys(driver, 0, 0, 0.905)
        loser = until_my_shot(driver).stance.pick.seat
        shoot_by_keys(driver, 0, 0, 0.8)  # it stops in the 15
        driver.wait_for(lambda: stage.sums)
        final = dict(stage.placements)
        driver.key("space")
        driver.wait_for(f"{winner.title()} wins")
        assert (stage.moods[winner], stage.moods[loser]) == ("glad", "sad")
        driver.wait_for("The shot of the game")
        assert f"Played by {winner.title()}." in driver.text
        driver.wait_for(lambda: driver.screen is not screen)
        driver.frames(1)
        assert stage.placements == final
        assert "Tally" not in driver.text
        driver.click("Scores")
        assert {"Tally", "South", "North"} <= set(driver.text.splitlines())


@pytest.mark.slow
def test_a_loss_offers_an_easier_opponent_and_the_coach():
    with in_a_game(ONE_SHOT_EACH[0], "human,club", *ONE_SHOT_EACH[1:]) as driver:

        def wildly(driver, *_):
            shoot_by_keys(driver, 0, 50, 2)

        play_until(driver, lambda: isinstance(driver.screen, Ending), lambda seat: wildly)
        driver.frames(1)
        assert {"Chip wins", "You 0, Chip 2", "See the coach's tips"} <= set(driver.text.splitlines())
        driver.click("Easier: play Bandit")  # rated 1410, next below the club player's 1500
        assert driver.screen.game.record.players["north"].level == "gambler"


def test_a_challenge_s_target_shows_during_play(registry):
    preset = with_flags(find_preset("zombies", registry), (), ["nights=1"], registry)
    preset = with_result_to_beat(preset, "2 points, 1 twenty", Sender("Ann", "easy hand"))
    game = Game.start(preset, registry, [Player()], 1, trace=True)
    with at_the_table(lambda routes: routes.game(game)) as driver:
        until_my_shot(driver)
        assert "To beat: Ann's 2 points, 1 twenty" in driver.text.replace("\n", " ")


SIZES = [(800, 600), (1067, 600), *slow((1024, 768), (1280, 720), (1600, 1200), (1920, 1080))]


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("variant", "seats", "modifiers"),
    [("classic", "human,novice,novice,novice", ["one-cheek", "shot-clock"]), ("zombies", "human,human", [])],
)
def test_the_board_has_half_the_width_and_everything_fits_at_every_text_size(size, variant, seats, modifiers):
    with in_a_game(variant, seats, modifiers=modifiers, size=size) as driver:
        until_my_shot(driver)
        for view in ("0", "v"):
            driver.key(view)
            driver.app.display.dismiss_notice()
            boards = set()
            for text_size in ("normal", "large", "largest"):
                driver.app.preferences.change(text_size=text_size)
                driver.frames(2)
                boards.add(board_on_screen(driver))
                assert_readable(driver)
            (board,) = boards
            assert board.width >= size[0] / 2
            assert 0 <= board.y < board.bottom <= size[1]


@pytest.mark.parametrize("first", ["south", "north"])
def test_the_rule_cards_show_the_shooter_s_own_colour_as_theirs(first):
    with in_a_game("classic", "human,human") as driver:
        while until_my_shot(driver).stance.pick.seat != first:
            shoot_by_keys(driver, 0, 0, 0.905)
        driver.key("r")
        assert driver.screen.slides[0].look.sides[0].name == {"south": "Red", "north": "Blue"}[first]


def test_a_rescue_is_answered_by_a_click_on_any_of_that_partner_s_lost_heroes():
    with in_a_game("zombies", "human,human", "colours=2") as driver:
        stage = until_my_shot(driver) and driver.screen.stage
        lost = [disc.moved_to("gutter") for disc in stage.state.discs if disc.owner]
        stage.show(stage.state.with_discs(lost))
        question = Question(rescue_question(stage.state), stage)
        last = [disc for disc in lost if disc.owner == "north"][-1]
        question.handle(InputEvent("down", "mouse1", on_screen(driver, *stage.placements[last.id].pos)))
        assert question.answer == 1

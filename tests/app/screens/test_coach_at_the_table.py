"""The coach's card, and the coach in a replay, a review and a drill."""

import pytest
from msgspec.structs import replace

from app.playing import at_the_table, in_a_game, shoot_by_keys, until_my_shot
from crokinole.app.router import Router
from crokinole.app.screens.coaching import chances_line
from crokinole.play.record import Player
from crokinole.storage.drill_history import runs_of
from crokinole.storage.people import People
from crokinole.storage.settings import Settings, save_settings

pytestmark = pytest.mark.usefixtures("display")
SMALLEST = (640, 520)


@pytest.mark.slow
def test_the_coach_the_replay_and_the_review_give_one_figure_for_a_position():
    with in_a_game("tournament", "human,human", "rounds=1", "discs_per_side=2", size=SMALLEST) as driver:
        screen, said = driver.screen, []
        for _ in range(2):
            until_my_shot(driver)
            driver.key("c")
            driver.wait_for("No foul")
            assert "1 of 2" not in driver.text  # the card is on one page
            said.append(screen.coaching._best.chances)
            shoot_by_keys(driver, 0, 0, 0.3, late=0.1)  # a foul, which also lowers the player's form
            driver.wait_for(lambda: screen.live.shown == len(said))
        record = screen.game.record
        for_south = [
            chances if entry.outcome.seat == "south" else chances.for_other_side()
            for chances, entry in zip(said, record.entries, strict=True)
        ]

        driver.app.display.push(driver.routes.replay(record))
        driver.look()
        driver.key("space")
        for chances in for_south:
            driver.wait_for(chances_line(chances))
            driver.key("Right")
        replay = driver.screen
        driver.app.display.pop()
        assert not replay.chances._searches

        driver.app.display.push(driver.routes.review(record))
        driver.wait_for("Before your shot")
        (opening,) = (mistake for mistake in driver.screen._mistakes if mistake.step == 0)
        assert (opening.better.chances, opening.after) == (said[0], said[1].for_other_side())
        shown = driver.screen._mistakes[driver.screen._index]
        driver.look()
        driver.click("Try it again")
        driver.wait_for(lambda: driver.screen.coach.best)
        assert driver.screen.stage.state == record.before(shown.step)
        assert driver.screen.coach.best[0].chances == shown.better.chances


@pytest.mark.slow
@pytest.mark.parametrize("size", [SMALLEST, (1000, 520)])
def test_the_longest_advice_fits_on_one_page_in_the_largest_text(size):
    save_settings(Settings(text_size="largest"))
    with in_a_game("tournament", "human,human", size=size) as driver:
        until_my_shot(driver)
        driver.key("c")
        driver.wait_for("No foul")
        coaching = driver.screen.coaching
        why = ("It usually takes 15 off their count, and yours should stay. " * 4)[:180]
        hint = replace(coaching._best, name="take-out and 20", why=why, next_best=None)
        coaching._best = coaching._shown = replace(hint, next_best=replace(hint, next_best=replace(hint)))
        driver.app.display.redraw()
        driver.frames(1)
        assert "1 of 2" not in driver.text
        for words in (why.strip(), "Next best", "Third", chances_line(hint.chances)):
            assert words in driver.text.replace("\n", " ")


@pytest.mark.slow
def test_the_coach_is_in_reach_after_an_undo_and_in_sight_on_the_page_of_controls():
    with in_a_game("classic", "human,human") as driver:
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 0, 0.3)
        driver.wait_for(lambda: driver.screen.live.shown)
        until_my_shot(driver)
        driver.click("Undo")
        aiming = until_my_shot(driver)
        assert {"Coach", "Undo", "Redo"} <= set(driver.text.splitlines())
        driver.click("Coach")
        driver.key("h")
        assert driver.screen.title == "Controls"
        assert "The coach " in driver.text
        driver.wait_for("The coach has lined up a shot")
        assert aiming.advised_power


@pytest.mark.slow
def test_the_coach_plays_a_drills_shot_and_that_run_is_no_best(home):
    (home / "drills").mkdir(parents=True)
    (home / "drills" / "one.toml").write_text(
        'title = "One"\ngame = "classic"\ngoal.twenties = 1\ndrill.shots = 1'
    )
    with at_the_table(Router.drills) as driver:
        driver.key("Up", "Up", "Return")
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 0, 0.3)
        driver.wait_for("Most in a row")
        driver.key("r")
        until_my_shot(driver)
        driver.click("Coach")
        driver.wait_for("Watch the coach")
        driver.wait_for("It is lined up")
        stage = driver.screen.stage
        assert stage.last_played.motion.rest[stage.last_played.disc].place == "hole"
        assert driver.screen.made == ()
        shot = stage.last_played.shot
        until_my_shot(driver)
        shoot_by_keys(driver, shot.along, shot.aim, shot.speed)
        driver.wait_for("1 of 1, with the coach's help")
        assert [run.helped for run in runs_of(Player(hand="real"), People())] == [False, True]
        driver.key("r")
        assert not until_my_shot(driver).stance.aimed
        assert "Helped" not in driver.text
        driver.key("Escape")
        driver.click("Leave")
        assert "best: 0 of 1" in driver.text


@pytest.mark.slow
def test_the_card_notices_an_aim_that_is_turned_away_and_lines_the_shot_up_again():
    with in_a_game("tournament", "human,human") as driver:
        aiming = until_my_shot(driver)
        driver.key("c")
        driver.wait_for("It is lined up")
        advised = aiming.lined_up
        driver.key("Up", "Up", "Up")
        driver.wait_for("You have moved off the green line.")
        assert "It is lined up" not in driver.text
        assert "No foul" not in driver.text
        driver.click("Line it up again")
        driver.wait_for("It is lined up")
        assert aiming.lined_up == advised


@pytest.mark.slow
def test_the_notice_to_ask_later_goes_when_it_is_your_shot():
    with in_a_game("tournament", "human,human") as driver:
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 0, 0.3)
        driver.wait_for(lambda: not driver.screen.aiming)
        driver.screen.ask_coach()
        assert driver.app.display.has_notice
        until_my_shot(driver)
        assert "Ask the coach when" not in driver.text

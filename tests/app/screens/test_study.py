"""The practice table as a place to study: setting a round up, the coach's figures, playing on and sending."""

import math

import pyperclip
import pytest

from app.playing import (
    assert_readable,
    at_the_table,
    choose_settings,
    on_screen,
    shoot_by_keys,
    shoot_by_mouse,
    until_my_shot,
)
from crokinole import Disc, Shot
from crokinole.app.router import Router
from crokinole.app.screens.study.edits import Edits
from crokinole.catalogue.library import find_preset
from crokinole.storage.practice import keep_position, load_position

pytestmark = pytest.mark.usefixtures("display")


@pytest.fixture(autouse=True)
def quick(home):
    choose_settings(hand="exact")


def standing(driver):
    return driver.screen.edits.editor.standing(driver.screen.setup)


def place(driver, x, y):
    driver.move(*on_screen(driver, x, y))
    driver.xdotool("click", 1)


def rows(driver):
    """The coach's rows, once every one of them has its figures."""
    coach = driver.screen.coach
    driver.wait_for(lambda: coach.best and all(row.hint for row in coach.rows()))
    return coach.rows()


def down_a_twenty(registry, left=2, game="nca"):
    """A position of so many discs each, in which south is down a 20 and has a disc to hit."""
    edits = Edits(registry)
    setup = edits.editor.with_discs_left(edits.start_of(find_preset(game, registry)), 0, left)
    setup = edits.editor.with_board(setup, [Disc(-1, 1).set_down(0, -60)], ())
    return edits.editor.with_twenties(setup, 1, 1)


def test_a_round_is_set_up_by_keys_and_each_edit_keeps_the_rest_and_can_be_taken_back():
    with at_the_table(Router.practice) as driver:
        until_my_shot(driver)
        start = standing(driver)
        assert (start.discs_left, start.hammer) == ((12, 12), "north")
        driver.key("g", "Down", "Down", "Down")
        driver.type("2")
        driver.key("Down", "Down", "Down", "Right", "Down", "Right", "Escape")
        wanted = start._replace(discs_left=(2, 2), twenties=(0, 1), score=(5, 0))
        assert standing(driver) == wanted
        driver.key("Tab", "space", "z")
        assert (standing(driver), driver.screen.position.discs_at("board")) == (wanted, ())
        driver.key("u")
        assert len(driver.screen.position.discs_at("board")) == 1
        driver.key("u", "u")
        assert standing(driver) == start
        driver.key("y")
        assert standing(driver) == wanted
    with at_the_table(Router.practice) as driver:
        assert standing(driver) == wanted


@pytest.mark.slow
def test_a_drag_is_one_step_and_other_rules_keep_the_discs_and_offer_only_what_they_have():
    with at_the_table(Router.practice) as driver:
        until_my_shot(driver)
        driver.click("Place discs")
        place(driver, 150, 0)
        driver.xdotool("mousedown", 1)
        for y in (-40, -80, -120):
            driver.move(*on_screen(driver, 150, y))
        driver.xdotool("mouseup", 1)
        driver.click("Step back")
        for label in ("Set up the round", "Rules", "Tournament"):
            driver.click(label)
        assert "Hammer" in driver.text
        for label in ("Rules", "Zombies"):
            driver.click(label)
        assert "Hammer" not in driver.text
        driver.click("Done")
        (disc,) = driver.screen.position.discs_at("board")
        assert (driver.screen.preset.game, round(disc.x, -1), round(disc.y, -1)) == ("zombies", 150, 0)
        driver.click("Step back")
        assert driver.screen.preset.game == "classic"


@pytest.mark.slow
def test_the_best_shots_and_a_held_one_have_figures_that_go_with_the_board(registry):
    with at_the_table(lambda routes: routes.practice(down_a_twenty(registry))) as driver:
        table, aiming = driver.screen, until_my_shot(driver)
        best = rows(driver)
        assert len(best) > 1
        driver.key("2")
        assert [row.hint for row in table.coach.rows() if row.lit] == [best[1].hint]
        assert aiming.preview.advised_motion

        driver.click("Hold shots")
        shoot_by_mouse(driver, 40, 0, 0.4)  # it stops far short of the disc that must be hit
        assert table.aiming is aiming
        assert table.coach.rows()[-1].hint is None
        held = rows(driver)[-1].hint
        assert (held.valid, held.twenty) == (0, 0)
        driver.key("1")
        own = rows(driver)[-1]
        assert (own.hint, own.key, own.lit) == (held, str(len(best) + 1), False)
        driver.key(own.key)
        driver.click("Watch")
        driver.wait_for("tries again")
        assert table.history.current.entry.outcome.shot == held.flick.shot
        assert [row.hint for row in rows(driver)] == [*(row.hint for row in best), held]

        driver.key("b")
        assert not any(row.hint for row in table.coach.rows())
        driver.key("u")
        assert table.coach.best[0] is best[0].hint


@pytest.mark.slow
def test_play_goes_on_to_the_count_and_differently_from_an_earlier_point(home, registry):
    with at_the_table(lambda routes: routes.practice(down_a_twenty(registry, left=1))) as driver:
        table = driver.screen
        until_my_shot(driver)
        driver.key("c")
        for label in ("Play on", "Novice"):
            driver.click(label)
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 0, 0.4)
        driver.wait_for("Round 1 is over")
        assert "Blue scores 2" in driver.text
        driver.key("u", "u")
        assert until_my_shot(driver).stance.pick.seat == "north"
        driver.key("u")
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 0, 2.5)
        driver.wait_for("Round 1 is over")
        assert table.history.last_shot("south")[1].entry.ruling.valid
        assert not table.history.following
        driver.key("g")
        assert table.stage.state == table.setup.position
        assert (table.position.round, table.stage.state.discs_at("board")) == (2, ())
    assert not list(home.glob("games/*"))


@pytest.mark.slow
def test_a_shot_that_comes_with_a_position_is_watched_sent_and_copied(registry, monkeypatch):
    setup, shot, copied = down_a_twenty(registry), Shot(along=3.3, aim=0.4, speed=2.1, spin=7), []
    monkeypatch.setattr(pyperclip, "copy", copied.append)
    with at_the_table(lambda routes: routes.practice_at(setup.preset, setup.state, "south", shot)) as driver:
        until_my_shot(driver)
        driver.click("Copy as text")
        driver.app.display.go(driver.routes.open_file(copied[0]))
        until_my_shot(driver)
        assert standing(driver).twenties == (0, 1)
        given = rows(driver)[-1]
        driver.key("1", "Left", given.key)
        driver.key("Return")
        driver.wait_for("tries again")
        assert driver.screen.history.current.entry.outcome.shot == shot
        driver.click("Send this shot")
        assert type(driver.screen).__name__ == "SendPage"


@pytest.mark.slow
def test_a_position_that_is_brought_leaves_the_unsaved_one_a_step_back(registry):
    own, brought = down_a_twenty(registry, left=3), down_a_twenty(registry, left=5)
    keep_position(own, registry)
    with at_the_table(Router.practice) as driver:
        until_my_shot(driver)
        display = driver.app.display
        driver.key("Tab", "space")
        for count, bring in ((2, display.push), (3, display.go)):
            bring(driver.routes.practice(brought))
            driver.wait_for("Step back brings back")
            driver.key("c", "u")
            assert "was on the table before" in driver.text
            assert (standing(driver).discs_left, len(driver.screen.position.discs_at("board"))) == (
                (3, 3),
                count,
            )
            driver.key("Tab", "Right", "Right", "Right", "Right", *["Up"] * 2 * count, "space")
        display.go(driver.routes.practice(brought))
        display.home()
    assert len(load_position(registry).state.discs_at("board")) == 4


@pytest.mark.slow
def test_playing_on_keeps_the_shot_and_the_advice_and_no_shot_is_watched_unasked(registry):
    with at_the_table(lambda routes: routes.practice(down_a_twenty(registry))) as driver:
        table, aiming = driver.screen, until_my_shot(driver)
        driver.key("Return")
        assert ("No shot is lined up" in driver.text, aiming.done) == (True, False)
        labels = [row.label for row in rows(driver)]
        driver.key("2")
        shot = aiming.lined_up
        table.sitting.level = "novice"
        table.play_on()
        table.turn_coach()
        assert until_my_shot(driver).lined_up == shot
        assert table.coach.rows()[0].key == "1"
        assert table.coach.best or [row.label for row in table.coach.rows()] == labels


@pytest.mark.slow
@pytest.mark.parametrize("size", [(640, 480), (1280, 720)])
def test_no_card_covers_the_playing_surface_at_the_largest_text(registry, size):
    choose_settings(text_size="largest", hand="exact")
    setup = down_a_twenty(registry, game="cutthroat" if size[0] < 800 else "nca")
    with at_the_table(lambda routes: routes.practice(setup), size) as driver:
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 0, 2.5)
        driver.wait_for("tries again")
        canvas, radius = driver.app.display.canvas, driver.screen.stage.board.surface_radius
        rim = [(radius * math.cos(k / 20), radius * math.sin(k / 20)) for k in range(126)]
        for key in ("r", "f", "Tab"):
            driver.key(key)
            if key != "Tab":
                until_my_shot(driver)
                rows(driver)
            driver.frames(2)
            assert_readable(driver)
            edge = [canvas.to_points(on_screen(driver, *point, 0)) for point in rim]
            assert not [panel for panel in canvas.panels if any(map(panel.contains, edge))]


@pytest.mark.slow
def test_shooting_on_says_once_why_the_other_side_has_a_disc_in_the_gutter():
    with at_the_table(Router.practice) as driver:
        for skipped, is_told in ((1, True), (2, False)):
            until_my_shot(driver)
            shoot_by_mouse(driver, 0, 0, 0.9)  # an open 20
            driver.wait_for("tries again")
            driver.key("n")
            assert len(driver.screen.setup.state.discs_at("gutter", 1)) == skipped
            assert ("turns are skipped" in driver.text.replace("\n", " ")) == is_told

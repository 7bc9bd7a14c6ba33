"""A newcomer gets from launch to a shot, and is shown each gesture until they have made it."""

import math
from contextlib import contextmanager

import pytest

from app.driver import driven
from app.playing import (
    assert_readable,
    at_the_table,
    choose_settings,
    in_a_game,
    on_screen,
    play_until,
    shoot_by_keys,
    shoot_by_mouse,
    until_my_shot,
)
from catalogue.kit import ROOT
from crokinole.app.aiming import demonstration
from crokinole.app.aiming.gauge import gauge_area
from crokinole.app.aiming.panels import disc_area
from crokinole.app.launch import open_first_screen
from crokinole.app.menus.ending import Ending
from crokinole.app.menus.home import Home
from crokinole.app.menus.welcome import WelcomePage
from crokinole.app.router import Router
from crokinole.app.screens.game import GameScreen
from crokinole.app.ui.canvas import Rect
from crokinole.catalogue.library import find_preset
from crokinole.club.cabinet import Cabinet
from crokinole.exercises.course import load_course
from crokinole.install.installing import install
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.storage.gestures import KnownGestures
from crokinole.storage.people import People
from crokinole.storage.settings import load_settings

pytestmark = pytest.mark.usefixtures("display", "home")


@contextmanager
def launched(first_screen=None, size=(1280, 720)):
    with driven(Router.home, size) as driver:
        driver.app.display.quit()
        open_first_screen(driver.app, driver.routes, first_screen)
        driver.frames(2)
        yield driver


def words_of_a_loop(driver):
    seen = set()
    for _ in range(40):
        driver.frames(1, 0.2)
        seen.update(driver.text.splitlines())
    return seen


def test_a_newcomer_shoots_with_the_third_press_and_first():
    with launched() as driver:
        driver.click("I am new")
        driver.click("Play")
        until_my_shot(driver)
        record = driver.screen.game.record
        assert not record.entries
        assert (record.players["south"].hand, record.players["north"].level) == ("exact", "butterfingers")
        shoot_by_mouse(driver, 0, 0, 0.905)
        driver.wait_for("Twenty!")


@pytest.mark.parametrize(
    ("answer", "hand", "level"), [("I have played", "easy", "novice"), ("I play well", "real", "club")]
)
def test_the_answers_set_the_name_the_portrait_the_hand_the_mouse_and_the_opponent(answer, hand, level):
    with launched() as driver:
        driver.type(" Mia ")
        driver.key("Up", "Right")
        for label in (answer, "True flick", "Play"):
            driver.click(label)
        south, north = driver.screen.game.record.players.values()
        assert (south.name, south.hand, north.level) == ("Mia", hand, level)
    assert People().person("Mia", "south").portrait == "dog"
    assert load_settings()[0].mouse == "flick"


def test_a_name_that_is_too_long_is_refused_and_kept_to_mend():
    with launched() as driver:
        driver.type("M" * 30)
        driver.click("Play")
        assert isinstance(driver.screen, WelcomePage)
        assert "24" in driver.text


def test_the_welcome_can_be_skipped_for_good_and_leaves_an_easy_hand():
    with launched() as driver:
        driver.click("Skip")
        assert isinstance(driver.screen, Home)
        assert driver.app.preferences.player("south").hand == "easy"
    with launched() as driver:
        assert isinstance(driver.screen, Home)


def test_a_game_from_the_command_line_opens_without_the_welcome(registry):
    game = Game.start(find_preset("classic", registry), registry, [Player(), Player()], 1, trace=True)
    with launched(lambda routes: routes.game(game)) as driver:
        assert [type(screen) for screen in driver.app.display.screens] == [Home, GameScreen]


def test_all_eight_entries_of_the_main_menu_are_in_sight():
    choose_settings(text_size="largest")
    with in_a_game("classic", "human,human", size=(800, 600)) as driver:
        until_my_shot(driver)
        shoot_by_mouse(driver, 0, 0, 1)
        driver.app.display.home()
        driver.wait_for("Continue")
        canvas, entries = driver.app.display.canvas, driver.screen.rows()
        assert len(entries) == 8
        assert {entry.label for entry in entries} <= set(driver.text.splitlines())
        assert canvas.panels[0].bottom <= canvas.height


def test_the_hand_shows_each_gesture_for_the_device_in_use_until_it_has_been_made():
    choose_settings(reduced_motion=False, hand="exact")
    with in_a_game("classic", "human,novice", "discs_per_side=8") as driver:
        until_my_shot(driver)
        assert {"Click a disc to aim at it", "Press on your disc", "Pull back", "Let go"} <= words_of_a_loop(
            driver
        )
        driver.key("Left")
        assert {"Hold Space", "← → to slide, ↑ ↓ to aim"} <= words_of_a_loop(driver)
        shoot_by_keys(driver, 0, 0, 1)
        until_my_shot(driver)
        assert "Hold Space" not in words_of_a_loop(driver)
        driver.screen.choose("south", hand="easy")
        assert "Let go in the green" in words_of_a_loop(driver)
        shoot_by_keys(driver, 0, 0, 1)
        assert not until_my_shot(driver).demonstration.wanted
        driver.move(600, 100)
        assert "Pull back" in words_of_a_loop(driver)
    assert KnownGestures().of("seat south") == {"keys", "needle"}


def test_the_hand_shows_the_true_flick_and_stands_still_with_reduced_motion():
    choose_settings(mouse="flick")
    with in_a_game("classic", "human,human") as driver:
        until_my_shot(driver)
        words = list(driver.app.display.canvas.words)
        assert {"Press behind the disc", "Swipe through it, and let go"} <= set(driver.text.splitlines())
        assert not any(driver.frames(1, 0.3) or driver.app.display.stale for _ in range(5))
        assert driver.app.display.canvas.words == words


@pytest.mark.slow
def test_the_moving_hand_stays_above_a_banner_that_names_the_disc(monkeypatch):
    tips = []
    monkeypatch.setattr(demonstration, "draw_hand", lambda canvas, tip, pressed: tips.append(tip))
    install(ROOT / "plugins" / "examples" / "heavyweights")
    choose_settings(reduced_motion=False)
    with in_a_game("heavyweights", "human,novice", size=(1280, 720)) as driver:
        until_my_shot(driver)
        assert "Pull back" in words_of_a_loop(driver)
        (heading,) = (rect for text, rect in driver.app.display.canvas.words if text == "Your shot")
        assert max(y for _, y in tips) + 46 <= heading.y  # the glove reaches that far below its fingertip


def assert_nothing_covers_the_disc(driver):
    canvas = driver.app.display.canvas
    disc = disc_area(canvas, driver.screen.stage, driver.screen.aiming)
    assert not any(map(disc.overlaps, [*canvas.panels, *(rect for _, rect in canvas.words)]))
    assert_readable(driver)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(800, 600), (1280, 720)])
@pytest.mark.parametrize("view", ["0", "v"])
def test_a_wrong_gesture_gets_an_answer_that_does_not_cover_the_disc(size, view):
    choose_settings(text_size="largest")
    with in_a_game("classic", "human,human", size=size) as driver:
        stance = until_my_shot(driver).stance
        driver.key(view)
        driver.frames(2)
        x, y = on_screen(driver, *stance.start)
        driver.move(x, y)
        driver.xdotool("mousedown", 1)
        driver.move(x, y - 120)  # a push, as one would flick a real disc
        driver.xdotool("mouseup", 1)
        assert "pull back from the disc" in driver.text.replace("\n", " ")
        assert not driver.screen.game.record.entries
        assert_nothing_covers_the_disc(driver)


def test_the_wrong_device_is_told_which_is_the_right_one():
    choose_settings()
    with in_a_game("classic", "human,human") as driver:
        seat = until_my_shot(driver).stance.pick.seat
        driver.app.preferences.claim(seat, "keys")
        driver.move(*on_screen(driver, 0, 0))
        driver.xdotool("click", 1)
        assert "This shot is played with the keys." in driver.text
        assert_nothing_covers_the_disc(driver)
        driver.app.preferences.claim(seat, "mouse")
        driver.key("space")
        assert "This shot is played with the mouse." in driver.text


def test_a_damaged_file_of_gestures_is_left_alone(home):
    home.mkdir(exist_ok=True)
    (home / "gestures.json").write_text('{"format": 9}')
    gestures = KnownGestures()
    gestures.add("ann", ["pull"])
    assert gestures.of("ann") == {"pull"}
    assert (home / "gestures.json").read_text() == '{"format": 9}'


def test_two_copies_of_the_game_keep_each_other_s_gestures():
    one, other = KnownGestures(), KnownGestures()
    assert not one.of("ann") | other.of("ann")
    one.add("ann", ["pull"])
    other.add("ann", ["keys"])
    assert KnownGestures().of("ann") == {"pull", "keys"}


def test_a_name_that_is_typed_after_a_click_on_a_picture_is_kept():
    with launched() as driver:
        driver.click("I have played")
        driver.type("Mia")
        driver.click("Play")
        assert driver.screen.game.record.players["south"].name == "Mia"


def test_a_guest_who_gives_a_name_keeps_their_animal_and_trophies_and_nobody_else_gets_them(registry):
    choose_settings(hand="exact")
    with in_a_game("tournament", "human,novice", "discs_per_side=1", "rounds=2") as driver:
        preferences = driver.app.preferences
        preferences.choose_looks("south", "", portrait="frog")
        play_until(driver, lambda: isinstance(driver.screen, Ending))
        earned = Cabinet(registry, preferences.people).shelf("").keys()
        assert earned
        for seat, name in (("north", "Dad"), ("south", "Mia"), ("south", ""), ("south", "Zoe")):
            preferences.seat_person(seat, name)
        cabinet = Cabinet(registry, preferences.people)
        assert [cabinet.shelf(name).keys() for name in ("Mia", "Dad", "Zoe")] == [earned, set(), set()]
        assert {preferences.figure(seat, "Mia").animal for seat in ("south", "north")} == {"frog"}
        assert preferences.figure("south", "Never seen") == preferences.figure("north", "Never seen")


@pytest.mark.slow
def test_the_far_partner_s_gauge_is_off_the_playing_surface_and_their_words_suit_their_device():
    choose_settings()
    with in_a_game("zombies", "human,human", "challenge=1N", "nights=1", "waves=1") as driver:
        until_my_shot(driver)
        driver.app.preferences.claim("north", "keys")
        driver.click("North first")
        aiming, canvas = until_my_shot(driver), driver.app.display.canvas
        area = gauge_area(canvas, disc_area(canvas, driver.screen.stage, aiming), canvas.height - 54, 66)
        top = driver.app.table.to_board(area.middle[0] * canvas.scale, area.y * canvas.scale)
        assert math.hypot(*top) > aiming.stance.board.surface_radius
        driver.key("c")
        driver.wait_for("It is lined up. Hold Space")
        assert "ull back" not in driver.text
        driver.click("Hide coach")
        assert "lined up" not in driver.text


def test_a_newcomer_is_told_before_shooting_that_their_aim_meets_nothing_or_a_post():
    choose_settings(hand="exact", aids="contact")
    with in_a_game("zombies", "human", "challenge=1E", "nights=1", "waves=1") as driver:
        stance = until_my_shot(driver).stance
        (zombie,) = driver.screen.stage.state.discs_at("board")
        assert "Your aim meets no disc yet." in driver.text
        for point, is_told in ((stance.board.posts[5], True), ((zombie.x, zombie.y), False)):
            stance.point_at(point)
            driver.frames(2)
            assert ("A post is in the way" in driver.text) == is_told
            assert "meets no disc" not in driver.text


@pytest.mark.slow
def test_the_picture_is_smoothed_while_the_hand_moves():
    choose_settings(reduced_motion=False)
    with in_a_game("classic", "human,human", size=(640, 480)) as driver:
        assert until_my_shot(driver).demonstration.wanted
        driver.painting = True
        driver.frames(80, 0.03)
        assert driver.app.table.settled


def test_aiming_is_shown_until_the_player_has_aimed_at_a_disc_by_themselves(registry):
    choose_settings(hand="exact")
    course, click = load_course(registry), "Click a disc to aim at it"
    index = [exercise.name for exercise in course].index("hit-and-stay")
    with at_the_table(lambda routes: routes.lesson(course, index)) as driver:
        lesson = driver.screen
        until_my_shot(driver)
        driver.move(*on_screen(driver, 150, 100))
        driver.xdotool("click", 1)  # on the bare board
        assert click in driver.text
        shoot_by_mouse(driver, 0, 0, 1)
        until_my_shot(driver).stance.aimed = False
        shoot_by_mouse(driver, 0, -20, 1)  # a pull that wanders, away from the disc
        until_my_shot(driver)
        assert click in driver.text
        driver.key("c")
        shoot_by_mouse(driver, lesson.aiming.stance.along, 0, 0.4)
        until_my_shot(driver)
        assert "aim" not in KnownGestures().of("seat south")
        (target,) = lesson.stage.state.discs_at("board")
        driver.move(*on_screen(driver, target.x, target.y))
        driver.xdotool("click", 1)
        shoot_by_mouse(driver, lesson.aiming.stance.along, 0, 0.4)
        assert not until_my_shot(driver).demonstration.wanted


def test_the_hand_s_words_do_not_hide_the_disc_to_be_hit(registry):
    choose_settings(text_size="largest")
    course = load_course(registry)
    index = [exercise.name for exercise in course].index("hit-and-stay")
    with at_the_table(lambda routes: routes.lesson(course, index), (800, 600)) as driver:
        until_my_shot(driver)
        canvas, (target,) = driver.app.display.canvas, driver.screen.stage.state.discs_at("board")
        x, y = canvas.to_points(on_screen(driver, target.x, target.y))
        around = Rect(x - 20, y - 20, 40, 40)
        assert "Click a disc to aim at it" in driver.text
        assert not [text for text, rect in canvas.words if rect.overlaps(around)]


def test_space_between_shots_does_not_turn_a_mouse_player_into_a_keyboard_player():
    choose_settings(hand="exact")
    with in_a_game("classic", "human,novice") as driver:
        until_my_shot(driver)
        shoot_by_mouse(driver, 0, 0, 1)
        driver.frames(3, 0.3)
        driver.key("space")
        assert until_my_shot(driver).device == "mouse"


@pytest.mark.slow
@pytest.mark.parametrize("text_size", ["normal", "largest"])
def test_the_score_stays_on_show_with_the_coach_in_a_small_window(text_size):
    choose_settings(text_size=text_size)
    with in_a_game("classic", "human,novice", "discs_per_side=1", size=(800, 600)) as driver:
        screen = driver.screen
        play_until(driver, lambda: screen.stage.state.rounds and screen.aiming, lambda seat: shoot_by_keys)
        driver.key("c")
        driver.wait_for("No foul")
        assert "You {}, Pip {}".format(*screen.game.state.score) in driver.text
        assert_readable(driver)


def test_a_table_s_menus_show_the_way_back_and_the_way_out_in_a_small_window():
    choose_settings(text_size="largest")
    with in_a_game("zombies", "human,human", size=(800, 600)) as driver:
        until_my_shot(driver)
        driver.key("Escape")
        assert {"Play on", "Settings", "Main menu"} <= set(driver.text.splitlines())
        driver.click("Practise this position")
        driver.key("Escape")
        assert {"Go on", "Leave the table"} <= set(driver.text.splitlines())

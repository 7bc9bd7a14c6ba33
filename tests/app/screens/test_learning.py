"""The Learn and Rules pages, lessons, drills and the practice table."""

from itertools import groupby

import pytest

from app.playing import (
    assert_readable,
    at_the_table,
    choose_settings,
    in_a_game,
    on_screen,
    shoot_by_keys,
    shoot_by_mouse,
    until_my_shot,
)
from crokinole.app.aiming import demonstration
from crokinole.app.router import Router
from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.library import find_preset
from crokinole.exercises.course import load_course
from crokinole.exercises.setup import read_setup
from crokinole.storage.progress import best_stars, mark_solved, solved

pytestmark = pytest.mark.usefixtures("display")


@pytest.fixture(autouse=True)
def quick(home):
    choose_settings()


@pytest.mark.slow
def test_a_newcomer_misses_takes_the_hints_and_passes_every_lesson(registry):
    lessons = [
        exercise for exercise in load_course(registry) if exercise.kind == "lesson" and not exercise.group
    ]
    with at_the_table(lambda routes: routes.lesson(load_course(registry), 0)) as driver:
        until_my_shot(driver)
        shoot_by_mouse(driver, 0, 40, 1)
        driver.wait_for("Not yet.")
        assert not solved()
        for number, lesson in enumerate(lessons, 1):
            until_my_shot(driver)
            assert f"Lesson {number} of 6" in driver.text
            driver.click("Hint")
            stance = driver.screen.aiming.stance
            shoot_by_keys(driver, stance.along, stance.aim, lesson.setup.attempts[0].shot.speed)
            driver.wait_for(
                lambda: "Well done!" in driver.text or ("Not yet" in driver.text and driver.screen.aiming)
            )
            assert "Well done!" in driver.text
            driver.key("space")
        assert best_stars() == {lesson.name: 1 for lesson in lessons}
        assert "Puzzle 1 of" in driver.text


def test_stars_go_by_help_and_tries_and_the_best_is_kept(registry):
    def solve(driver, misses, advice):
        for speed in [0.5] * misses + [0.91]:
            until_my_shot(driver)
            shoot_by_keys(driver, 0, 0, speed)
        driver.wait_for(advice)
        earned = driver.screen.stars, best_stars()["open-twenty"]
        driver.key("r")
        return earned

    with at_the_table(lambda routes: routes.lesson(load_course(registry), 0)) as driver:
        until_my_shot(driver)
        driver.click("Show me")
        assert not solved()
        assert solve(driver, 0, "without help") == (1, 1)
        assert solve(driver, 3, "within 3 tries") == (2, 2)
        assert solve(driver, 2, "every star") == (3, 3)
        until_my_shot(driver)
        driver.click("Hint")
        assert solve(driver, 0, "without help") == (1, 3)


def test_a_lesson_has_three_buttons_and_its_menu_has_the_rest(registry):
    with at_the_table(lambda routes: routes.lesson(load_course(registry), 0)) as driver:
        until_my_shot(driver)
        lesson = driver.screen
        assert [tool.label for tool in lesson.tools()] == ["Hint", "Show me", "Menu"]
        driver.click("Menu")
        driver.click("Hand: exact")
        assert lesson.player.hand == "easy"
        driver.click("Menu")
        driver.click("Skip")
        assert "Lesson 2 of 6" in driver.text
        driver.key("n")
        assert "Lesson 3 of 6" in driver.text
        driver.key("Escape")
        driver.click("Leave")
        assert len(driver.app.display.screens) == 1


@pytest.mark.slow
def test_zombies_lessons_show_the_dice_a_lift_and_a_nights_count():
    for name in ("defend", "advance", "rescue"):
        mark_solved(f"zombies/{name}")
    with at_the_table(lambda routes: routes.learn("zombies")) as driver:
        driver.key("Return")
        until_my_shot(driver)
        assert [die.faces[up].name for die, up in driver.screen.stage.banner.dice] == ["3", "E"]
        shoot_by_keys(driver, 30, 45.2, 1.4)
        driver.wait_for("Well done!")
        driver.key("space")
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 33, 1.4)
        driver.wait_for("Not yet. Choose the disc")
        until_my_shot(driver)
        driver.key("Tab")
        shoot_by_keys(driver, 0, 33, 1.4)
        driver.wait_for("Well done!")
        driver.key("space")
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 33, 1.4)
        driver.wait_for(lambda: driver.screen.stage.sums)
        driver.wait_for("Well done!")
    assert [best_stars()[f"zombies/{name}"] for name in ("dice", "lift", "night")] == [3, 3, 3]


def test_learn_totals_the_stars_offers_the_next_and_leads_on_at_the_smallest_size():
    choose_settings(text_size="largest")
    mark_solved("open-twenty", 2)
    mark_solved("double", 3)
    with at_the_table(Router.learn, (800, 600)) as driver:
        assert {"5 of 96", "2 of 18", "3 of 42", "No help, within 3 tries"} <= {*driver.text.splitlines()}
        driver.key("Return")
        driver.wait_for("The take-out")
        driver.key("Escape")
        driver.click("Leave")
        driver.key("Up")
        for last in ("carom", "night", "last", "stroke"):
            driver.key("Right")
            assert last in driver.text
            assert "…" not in driver.text
            assert_readable(driver)
        driver.click("Drills")
        assert driver.screen.title == "Drills"
        driver.key("Escape")
        driver.click("Practice and study")
        assert until_my_shot(driver)


def rules_of(registry, name):
    preset = with_flags(find_preset(name, registry), ["one-cheek"], [], registry)
    return at_the_table(lambda routes: routes.rules(preset), (800, 600))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["classic", "zombies"])
def test_every_rule_card_fits_the_smallest_window_and_the_full_rules_are_a_button_on(name, registry):
    choose_settings(text_size="largest")
    with rules_of(registry, name) as driver:
        for slide in driver.screen.slides:
            assert slide.card.text in driver.text.replace("\n", " ")
            assert_readable(driver)
            last = driver.text
            driver.key("Right")
        assert {"Green is easy.", "Amber is strained.", "The cone is the wobble."} <= {*last.splitlines()}
        driver.click("All the rules")
        assert slide.card.title not in driver.text
        driver.key("Escape", "r")
        assert len(driver.app.display.screens) == 1


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_card_loops_up_to_its_ruling_unless_motion_is_reduced(reduced_motion, registry):
    choose_settings(reduced_motion=reduced_motion)
    with rules_of(registry, "classic") as driver:
        ruled = []
        for _ in range(40):
            driver.frames(1, 0.2)
            ruled.append("Valid shot" in driver.text)
    assert [shown for shown, _ in groupby(ruled)][:3] == ([True] if reduced_motion else [False, True, False])


@pytest.mark.slow
def test_a_practice_position_is_set_out_shot_retried_saved_and_loaded(home, registry):
    def lying(state):
        return sorted((disc.side, round(disc.x, -1), round(disc.y, -1)) for disc in state.discs_at("board"))

    with at_the_table(Router.practice) as driver:
        table = driver.screen
        until_my_shot(driver)
        driver.key("Tab")
        driver.move(*on_screen(driver, 100, -100))
        driver.xdotool("mousedown", 1)
        driver.move(*on_screen(driver, 0, -150))
        driver.xdotool("mouseup", 1)
        driver.key("1", *["Right"] * 6, "space")
        assert lying(table.position) == [(0, 60, -150), (1, 0, -150)]

        driver.click("Save")
        driver.key("Return")
        (file,) = (home / "setups").glob("*.toml")
        assert lying(read_setup(file, registry).state) == lying(table.position)

        driver.key("Tab")
        until_my_shot(driver)
        assert "Hit a blue disc" in driver.text
        driver.key("c")
        driver.wait_for("No foul")
        shoot_by_mouse(driver, 0, 0, 2.5)
        driver.wait_for("R tries again")
        assert lying(table.stage.state) != lying(table.position)
        driver.key("r")
        until_my_shot(driver)
        assert table.stage.state == table.position

        driver.key("Tab", "z")
        assert lying(table.position) == []
        driver.key("o")
        driver.click("11 discs left")
        until_my_shot(driver)
        assert lying(driver.screen.position) == [(0, 60, -150), (1, 0, -150)]


def test_the_disc_that_is_dragged_off_the_board_goes_and_not_the_one_that_it_passed_over():
    with at_the_table(Router.practice) as driver:
        until_my_shot(driver)
        driver.key("Tab")
        for at in ((150, 0), (0, -150)):
            driver.move(*on_screen(driver, *at))
            driver.xdotool("click", 1)
        driver.xdotool("mousedown", 1)
        driver.move(*on_screen(driver, 150, 0))
        driver.move(*on_screen(driver, 360, 0))
        driver.xdotool("mouseup", 1)
        (left,) = driver.screen.position.discs_at("board")
        assert (left.x, left.y) == pytest.approx((150, 0), abs=3)


def test_a_straight_pull_keeps_the_aim_that_a_hint_set(registry):
    with at_the_table(lambda routes: routes.lesson(load_course(registry), 1)) as driver:
        until_my_shot(driver)
        driver.click("Hint")
        x, y = on_screen(driver, *driver.screen.aiming.stance.start)
        driver.move(x, y)
        driver.xdotool("mousedown", 1)
        driver.move(x, y + 100)
        driver.xdotool("mouseup", 1)
        driver.wait_for("Well done!")


@pytest.mark.slow
def test_a_drill_counts_sets_itself_out_again_and_keeps_a_history(home):
    (home / "drills").mkdir()
    (home / "drills" / "three.toml").write_text(
        'title = "Three"\ngame = "classic"\ngoal.twenties = 1\ndrill.shots = 3'
    )
    with at_the_table(Router.drills) as driver:
        driver.key("Up", "Up", "Return")
        for late in (0, 0, 0.06):
            until_my_shot(driver)
            shoot_by_keys(driver, 0, 0, 0.905, late)
        headings = set()
        driver.wait_for(lambda: headings.add(driver.screen.stage.banner.heading) or "2 of 3" in headings)
        assert "Missed" in headings
        assert headings.isdisjoint({"Valid shot", "Made it!"})
        driver.wait_for("Champion")  # measured in the background, since the file gives no rates
        for words in (
            "2 of 3",
            "Most in a row: 2",
            "Too far right: 1 of 1 miss",
            "Too hard: 1 of 1 miss",
            "67%",
            "Novice",
        ):
            assert words in driver.text
        assert_readable(driver)
        driver.key("space")  # one press too many leaves the run on show
        assert "Most in a row: 2" in driver.text
        driver.key("r")
        for _ in range(3):
            until_my_shot(driver)
            shoot_by_mouse(driver, 0, 0, 0.905)
        driver.wait_for("3 of 3: your best yet!")
        assert "Your last 2 runs" in driver.text
        driver.key("Escape")
        driver.click("Leave")
        assert "best: 3 of 3" in driver.text


def test_the_practice_table_takes_a_games_position_and_keeps_it_with_the_boards_speed():
    with in_a_game("classic", "human,human") as driver:
        until_my_shot(driver)
        shoot_by_keys(driver, 0, 0, 0.75)
        seat = until_my_shot(driver).stance.pick.seat
        (lying,) = driver.screen.game.state.discs_at("board")
        driver.key("Escape")
        driver.click("Practise this position")
        assert until_my_shot(driver).stance.pick.seat == seat
        for label in ("Menu", "Board: waxed", "Menu", "Slow motion"):
            driver.click(label)
        until_my_shot(driver)
        shoot_by_keys(driver, 40, 0, 0.6)  # it slides for 0.76 s
        driver.frames(8, 0.25)
        assert "Foul" not in driver.text
        driver.wait_for("Foul")
    with at_the_table(Router.practice) as driver:
        assert until_my_shot(driver).stance.pick.seat == seat
        assert [(it.side, it.x, it.y) for it in driver.screen.position.discs_at("board")] == [
            (lying.side, lying.x, lying.y)
        ]
        assert "Board: fast" in driver.text.replace("\n", " ")


@pytest.mark.slow
def test_the_hand_s_needle_lies_over_no_lesson_s_words_in_the_smallest_window(registry, monkeypatch):
    choose_settings(text_size="largest")
    course, needles = load_course(registry), []
    monkeypatch.setattr(demonstration, "draw_gauge", lambda canvas, area, *rest: needles.append(area))
    with at_the_table(lambda routes: routes.lesson(course, 0), (800, 600)) as driver:
        display = driver.app.display
        for _ in course:
            until_my_shot(driver)
            for key in "cvn":  # a hint, the view from above, and the next lesson
                earlier = len(needles)
                display.draw()
                assert_readable(driver)
                for needle in needles[earlier:]:
                    assert not [text for text, rect in display.canvas.words if rect.overlaps(needle)]
                driver.key(key)
    assert needles


def test_the_menu_offers_show_me_where_tab_and_a_gamepad_s_y_choose_the_disc(registry):
    course = load_course(registry)
    index = [exercise.name for exercise in course].index("zombies/lift")
    with at_the_table(lambda routes: routes.lesson(course, index)) as driver:
        until_my_shot(driver)
        driver.key("Escape")
        driver.click("Show me")
        driver.wait_for("Now you try.")

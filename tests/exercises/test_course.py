import re
from dataclasses import replace as changed

import pytest
from msgspec.structs import replace

from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.exercises.attempts import shortfall, try_shot
from crokinole.exercises.course import load_course
from crokinole.shots import Shot

COURSE = load_course(PluginRegistry())
each_exercise = pytest.mark.parametrize("exercise", COURSE, ids=lambda it: it.name)


def missing(exercise, registry, shots):
    """What the goal still lacks after each of these shots."""
    setup = exercise.setup
    setup = changed(setup, attempts=tuple(changed(setup.attempts[0], shot=shot) for shot in shots))
    referee = referee_for(setup.preset, registry)
    results = [try_shot(setup, referee, number) for number in range(len(shots))]
    return [shortfall(setup, referee, tried) for tried in results]


def test_six_lessons_come_before_at_least_twelve_puzzles():
    lessons = ["open-twenty", "take-out", "foul", "combination", "ricochet-twenty", "stroke"]
    assert [it.name for it in COURSE[:6]] == lessons
    own, brought = ([it.kind for it in COURSE if it.group == group] for group in ("", "zombies"))
    assert own == ["lesson"] * 6 + ["puzzle"] * max(len(own) - 6, 12)
    assert brought == ["lesson"] * 6 + ["puzzle"] * 6
    assert len({it.name for it in COURSE}) == len({it.setup.preset.title for it in COURSE}) == len(COURSE)


@each_exercise
def test_the_instruction_is_short_and_suits_any_controls(exercise):
    summary = exercise.setup.preset.summary
    assert 1 <= summary.count(".") <= 2
    assert len(summary) <= 140
    assert not re.search(r"mouse|click|drag|key|press|button|stick|pad|m/s", summary.lower())
    assert exercise.setup.attempts[0].seat == "south"


@each_exercise
def test_the_solution_works_and_forgives_small_errors(exercise, registry):
    shot = exercise.setup.attempts[0].shot
    shots = [shot]
    for sign in (-1, 1):
        shots += [
            replace(shot, aim=shot.aim + 0.3 * sign),
            replace(shot, speed=shot.speed * (1 + 0.03 * sign)),
            replace(shot, along=shot.along + 0.3 * sign),
        ]
    assert missing(exercise, registry, shots) == [""] * 7


@pytest.mark.slow
@each_exercise
def test_a_plain_shot_at_the_hole_solves_only_the_open_twenty(exercise, registry):
    speeds = (0.6, 0.8, 0.85, 0.9, 0.95, 1.0, 1.1, 1.25, 1.5, 2, 3, 4.5)
    lacks = missing(exercise, registry, [Shot(speed=speed) for speed in speeds])
    assert ("" in lacks) == (exercise.name in ("open-twenty", "stroke", "zombies/rescue"))


def lesson(name):
    return next(exercise for exercise in COURSE if exercise.name == name)


def test_the_lesson_on_dice_rolls_two_zombies_in_at_two_and_four_o_clock(registry):
    setup = lesson("zombies/dice").setup
    before = try_shot(setup, referee_for(setup.preset, registry), 0).before
    spots = [figure for zombie in before.discs_at("board") for figure in (zombie.x, zombie.y)]
    assert spots == pytest.approx([220, 127, 220, -127], abs=0.1)


def test_the_lesson_on_lifting_is_not_solved_by_the_hero_in_hand(registry):
    setup = lesson("zombies/lift").setup
    referee = referee_for(setup.preset, registry)
    from_hand = try_shot(changed(setup, goal=None), referee, 0)
    assert from_hand.entry.state.discs[1].place == "gutter"
    assert shortfall(setup, referee, from_hand) == "Choose the disc that is on the board, and shoot that one."


def test_a_disc_that_the_rules_do_not_offer_cannot_be_the_solution(registry):
    setup = lesson("zombies/lift").setup
    zombie = changed(setup, goal=replace(setup.goal, shoots=1))
    assert (
        try_shot(zombie, referee_for(setup.preset, registry), 0).refusal == "That disc may not be shot now."
    )


def test_the_lesson_on_the_night_is_judged_by_the_count(registry):
    # A tap leaves 10 + 10 for the heroes, and the zombies walk on to 15 + 10.
    lacks = missing(lesson("zombies/night"), registry, [Shot(aim=33, speed=0.72)])
    assert lacks == ["You earned 0 points, and need 2."]


def test_an_exercise_is_translated_by_the_package_that_brings_it():
    for exercise in COURSE:
        preset, domain = exercise.setup.preset, "crokinole_zombies" if exercise.group else "crokinole"
        assert (preset.title.domain, preset.summary.domain) == (domain, domain)

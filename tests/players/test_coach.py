"""Hints: their shots, names, reasons, chances and order."""

import pytest
from msgspec.structs import replace

from crokinole.app.aiming.power import MIN_POWER, power_of
from crokinole.app.aiming.stance import WIDEST_POINTER_AIM
from crokinole.motion import Physics
from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.players.chances import RoundChances
from crokinole.players.coach import assess_shot, find_hint, position_for_coaching
from crokinole.players.contenders import WIDEST_AIM, contenders, look_different, softest_speed
from crokinole.players.ranking import Merit, in_order, why_before
from crokinole.players.terms import Terms
from crokinole.shots import Shot
from marks import slow_cases
from players.claims import Checker
from players.fresh_positions import checked_hint
from players.tables import THEIRS, due, last_shot, table

STICK = Shot(along=45, speed=2)  # full on a disc at (150, -150), which counts 5
PEEL = Shot(along=30, aim=66.7, speed=2.5)  # of a disc at (230, -130)


def coached(game):
    return position_for_coaching(game.record, game.state, game.step, "south")


def assess(game, shot):
    return assess_shot(game.referee, coached(game), Flick(game.step.picks[0], shot))


@pytest.mark.slow
def test_the_hint_on_an_empty_board_is_an_open_twenty_with_a_club_players_chance():
    game = table("classic", "champion,club")
    hint = find_hint(game.referee, coached(game))
    assert hint.name == "open 20"
    assert hint.twenty == pytest.approx(0.55, abs=0.08)
    assert hint.twenty < hint.valid <= 1
    assert hint.motion.rest[0].place == "hole"
    assert len(hint.motion.tracks[0]) > 10
    assert game.play(hint.flick).outcome.motion.rest == hint.motion.rest


@pytest.mark.slow
@pytest.mark.parametrize(("form", "name"), [(0.3, "shot at the hole"), (0.9, "open 20")])
def test_the_chances_and_the_name_are_those_of_the_players_own_hand(form, name):
    # They count 40 to our 25, so with the last shot only a 20 wins.
    game = table(
        "tournament", "human,club", last_shot({THEIRS: "bowl", THEIRS + 1: "bowl", 1: "bowl", 2: (0, 250)})
    )
    game.update_player("south", Player(hand="real", form=form))
    hint = find_hint(game.referee, coached(game))
    assert hint.name == name
    assert (hint.twenty, hint.chances.win) == pytest.approx((form, form), abs=0.1)
    assert "last shot, and you are 15 behind" in hint.why


def test_a_hint_offers_shots_that_can_be_told_apart_and_each_has_its_own_figures_when_assessed_alone():
    game = table("classic", "human,club", {THEIRS: (150, -60)})
    best, second, *rest = find_hint(game.referee, coached(game)).ranked()
    assert "10 off their count" in best.why
    assert len(rest) <= 1
    assert second.name not in (best.name, "miss")
    assert look_different(best.flick, second.flick)
    alone = assess_shot(game.referee, coached(game), second.flick)
    assert replace(alone, why="") == replace(second, why="", next_best=None)


@pytest.mark.parametrize(
    ("discs", "shot", "name", "words"),
    [
        ({}, Shot(speed=0.3), "miss", "It usually misses the centre, which is a foul."),
        ({THEIRS: (150, -150)}, STICK, "hit and stick", "takes 5 off their count. Yours should stay for 5."),
        ({THEIRS: (150, -150)}, Shot(along=45, speed=0.5), "tap", "Yours should stay for 5."),
        *slow_cases(
            ({}, Shot(speed=0.77), "lay-up", "Yours should stay for 15."),
            ({THEIRS: (150, -150)}, Shot(aim=-40, speed=2), "miss", "It usually hits no opposing disc"),
            ({THEIRS: (230, -130)}, PEEL, "peel", "Yours should go too."),
            ({1: (0, -240), THEIRS: (0, -170)}, Shot(speed=1), "combination", "their"),
            # A graze: any error to the right misses the disc.
            ({THEIRS: (-31.5, -150)}, Shot(speed=0.7), "risky shot", "It fouls "),
        ),
    ],
)
def test_a_shot_is_named_and_explained_by_what_it_usually_does(discs, shot, name, words):
    hint = assess(table("classic", "human,club", discs), shot)
    assert hint.name == name
    assert words in hint.why


@pytest.mark.slow
def test_a_blast_that_leaves_their_disc_on_is_no_tap():
    game = table("classic", "human,club", {THEIRS: (150, -150)})
    heavy = replace(game.state.discs[THEIRS], mass=4.0)
    light = replace(game.state.discs[0], mass=0.25)
    position = replace(coached(game), state=game.state.with_discs([heavy, light]))
    hint = assess_shot(game.referee, position, Flick(game.step.picks[0], Shot(along=45, speed=4.2)))
    assert (hint.motion.rest[THEIRS].place, hint.name) == ("board", "hit")


@pytest.mark.slow
def test_a_20_that_only_a_perfect_shot_sinks_is_given_as_a_figure():
    game = table("classic", "human,club", {THEIRS: (35, -20)})
    game.update_player("south", Player(hand="real", form=1.0))
    ricochet = find_hint(game.referee, coached(game))
    assert ricochet.name in ("take-out and 20", "ricochet 20")
    game.update_player("south", Player(hand="real", form=0.1))
    shaky = assess_shot(game.referee, coached(game), ricochet.flick)
    assert shaky.twenty < 0.35
    assert "20" not in shaky.name
    assert f"A perfect shot scores a 20: the chance is {shaky.twenty:.0%}." in shaky.why


def left(ours, theirs):
    """The discs that are out of play when the sides hold so many."""
    return dict.fromkeys([*range(ours, THEIRS), *range(THEIRS + 1 + theirs, 24)], "gutter")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("discs", "shot", "words"),
    [
        (left(6, 5), STICK, "You have the hammer, so trading discs suits you."),
        (left(6, 6), STICK, "They have the hammer. They must then shoot at a disc far from the hole."),
        (left(6, 6) | {THEIRS: (90, -90)}, STICK, "That leaves them no open shot at the hole."),
        (
            left(2, 1) | {THEIRS: (230, -130)},
            Shot(speed=0.3),
            "After this you have 1 shot left, and they have 1.",
        ),
        (left(1, 1), STICK, "You should be 5 ahead, with only their hammer to come."),
        (left(1, 0), STICK, "This is the round's last shot, and you are 5 behind."),
        (left(6, 5) | {23: "bowl"}, STICK, "You trail 0 to 1 on 20s, so keep a disc in play."),
        (left(6, 6) | {11: "bowl"}, STICK, "You lead 1 to 0 on 20s, so keep the play away from the hole."),
        (
            left(6, 6) | {11: "bowl", THEIRS: (230, -130)},
            PEEL,
            "You lead 1 to 0 on 20s, so a clear board suits you.",
        ),
    ],
)
def test_the_reason_fits_the_state_of_the_round(discs, shot, words):
    assert words in assess(table("tournament", "human,club", {THEIRS: (150, -150)} | discs), shot).why


@pytest.mark.slow
def test_three_sides_have_no_hammer_and_no_chances_of_the_round():
    game = table("cutthroat", "human,club,club", {8: (150, -150)})
    hint = assess(game, STICK)
    assert (hint.why, hint.chances) == ("It usually takes 5 off their count. Yours should stay for 5.", None)


def merit(value, win, tie=0.0, points=0.0, effort=2.0):
    return Merit(value, value, points, RoundChances(win, tie, 1 - win - tie), 1.0, effort)


@pytest.mark.parametrize(
    ("variant", "first", "second", "why"),
    [
        ("tournament", merit(9.5, 0.6, effort=1.5), merit(10, 0.61, effort=4), "as a harder shot"),
        ("tournament", merit(10, 0.3, tie=0.6), merit(0, 0.5), "loses less often"),
        ("classic", merit(10, 0.5, points=10), merit(6, 0.55, points=6), "scores more on average"),
        # These are in the order of their chances, which needs no words.
        ("tournament", merit(6, 0.55, points=0.2), merit(10, 0.5, points=2), None),
        ("tournament", merit(10, 0.7, effort=4), merit(5, 0.6, effort=1.5), None),
        ("tournament", merit(9.5, 0.6, effort=1.5), merit(10, 0.6, effort=4), None),
    ],
)
def test_the_order_follows_the_chances_or_the_words_say_why_not(variant, first, second, why):
    game = table(variant, "human,club")
    terms = Terms(game.referee, due(game))
    assert (in_order([first, second], terms), in_order([second, first], terms)) == ([0, 1], [1, 0])
    if why:
        assert why in why_before(first, second, terms)


def test_a_blast_is_tried_against_a_softer_shot_with_no_spin():
    game = table("classic", "human,club", {THEIRS: (150, -150)})
    blast = Flick(game.step.picks[0], Shot(along=45, speed=4, spin=5))
    assert contenders(game.referee, due(game), [blast]) == [blast, Flick(blast.pick, STICK)]


@pytest.mark.parametrize("friction", [0.05, 0.12, 0.4])
def test_a_shot_is_advised_only_as_the_controls_can_play_it(friction):
    game = table("classic", "human,club")
    position = replace(due(game), physics=Physics(friction=friction))
    (flick,) = contenders(game.referee, position, [Flick(game.step.picks[0], Shot(aim=170, speed=0.05))])
    assert flick.shot.aim == WIDEST_AIM == WIDEST_POINTER_AIM
    assert flick.shot.speed == pytest.approx(softest_speed(position), abs=0.001)
    assert MIN_POWER < power_of(flick.shot.speed, position.physics, game.state.board) < 2 * MIN_POWER


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["tournament", "classic", "zombies", "nearest"])
def test_fresh_tries_bear_out_every_sentence(kind):
    """tests/benchmarks/coach.py checks 500 positions."""
    checked = checked_hint(kind, seed=7)
    assert checked
    assert [(words, it) for words, verdicts in checked for it in verdicts if not it.is_true] == []


@pytest.mark.slow
def test_the_checker_finds_false_words():
    game = table("classic", "human,club", {THEIRS: (150, -150)})
    why = "It usually takes 10 off their count. Yours should go too. You have the hammer. It is grand."
    lie = replace(assess(game, STICK), name="take-out and 20", why=why, twenty=0.4)
    verdicts = Checker(game.referee, coached(game), lie, seed=1).verdicts()
    assert [it.kind for it in verdicts if it.is_true] == [
        "You have the hammer",  # south is to shoot, and north has shot once
        "the chance of no foul",
        "the order of the shots",
    ]

"""Zombies as it is shown: the published dice, the words, the moments, and an end with no idle roll."""

import math
import re

import pytest
from msgspec.structs import replace

from crokinole import Proceed, Shoot
from crokinole.play.scorecard import scorecard, twenties_of
from crokinole_zombies.dice import DICE
from marks import slow
from rules.builders import ZOMBIE, Scenario, defending, night

BLACK, LAVENDER, ORANGE, TEAL = "#17141a", "#cfa8ff", "#f07d18", "#129a96"
FACES = {
    1: {(12, "outer", BLACK)},
    2: {(12, "inner", BLACK)},
    3: {(11, "outer", LAVENDER), (1, "outer", LAVENDER)},
    4: {(11.5, "outer", ORANGE), (12.5, "outer", ORANGE)},
    5: {(11, "outer", LAVENDER), (1, "outer", LAVENDER), (12, "outer", BLACK)},
    6: {(9, "outer", TEAL), (3, "outer", TEAL), (12, "outer", BLACK)},
}


def read(point, middle, colour):
    hour = round(math.degrees(math.atan2(*point)) / 15) / 2 % 12
    return hour + 12 * (hour < 1), "outer" if math.hypot(*point) > middle else "inner", colour


@pytest.mark.parametrize("face", FACES)
def test_a_face_is_a_picture_of_where_zombies_come_and_their_spots_take_its_colours(face):
    drawing = [
        dot for dot in DICE[0].faces[face - 1].drawing if dot.colour in (BLACK, LAVENDER, ORANGE, TEAL)
    ]
    assert len(drawing) == len(FACES[face])
    assert {read(*pip.points, 0.5, pip.colour) for pip in drawing} == FACES[face]
    game = night(rolls=f"{face}N")
    markers = game.step.markers
    assert {read(it.at, 203, it.colour) for it in markers} == FACES[face]
    game.game.play()
    assert [(it.x, it.y) for it in game.state.discs_at("board")] == [it.at for it in markers]


@pytest.mark.parametrize(
    ("roll", "most", "said"),
    [
        ("2S", 4, "A zombie from the south!"),
        ("3NS", 4, "4 zombies from the north and south!"),
        ("1EW", 4, "2 zombies from the east and west!"),
        ("6N", 4, "3 zombies from the north, east and west!"),
        ("6EW", 4, "4 zombies from all sides!"),
        ("5EW", 6, "6 zombies from the east and west!"),
        ("5EW", 4, "4 zombies from the east and west! Only 4 of the 6 rolled."),
        ("3NS", 1, "A zombie from the north! Only 1 of the 4 rolled."),
    ],
)
def test_a_roll_is_said_in_words(roll, most, said):
    assert night(f"max_incoming={most}", rolls=roll).step.text == said


@pytest.mark.parametrize("most", [2, *slow(1, 4, 6)])
def test_the_words_of_every_roll_count_the_zombies_that_come(most):
    numbers = ["No", "A", "2", "3", "4", "5", "6"]
    for face in range(1, 7):
        for direction in ("N", "S", "E", "W", "NS", "EW"):
            game = night(f"max_incoming={most}", rolls=f"{face}{direction}")
            said = game.step.text
            game.game.play()
            assert said.startswith(f"{numbers[len(game.state.discs_at('board'))]} zombie"), said


@pytest.mark.slow
@pytest.mark.parametrize("most", range(1, 7))
def test_the_words_of_every_roll_name_the_quarters_that_zombies_come_to(most):
    for face in range(1, 7):
        for direction in ("N", "S", "E", "W", "NS", "EW"):
            step = night(f"max_incoming={most}", rolls=f"{face}{direction}").step
            quarters = {
                ("north" if y > 0 else "south") if abs(y) > abs(x) else ("east" if x > 0 else "west")
                for x, y in (marker.at for marker in step.markers)
            }
            said = step.text.replace("all sides", "north south east west")
            assert set(re.findall("north|south|east|west", said)) == quarters


def test_the_scorecard_counts_the_zombies_that_walk_into_their_bowl():
    game = Scenario("zombies", "nights=1", "challenge=3N 3N 1N 1N")
    while not game.game.record.over:
        game.flick(aim=170, speed=0.5) if isinstance(game.step, Shoot) else game.game.play()
    # Left alone, a zombie is in the bowl after three advances. The last two end in the 15 and the 10.
    (line,) = scorecard(game.game.record)
    assert (line.tally, line.twenties) == ((0, 4 * 20 + 15 + 10), (0, 4))
    assert twenties_of(game.game.record) == (0, 4)


def test_a_hero_that_is_shot_from_the_bowl_is_no_longer_a_twenty_on_the_scorecard():
    game = defending()
    game.shoot("hole", disc=0)
    assert twenties_of(game.game.record) == (1, 0)
    game.shoot(60.0, disc=0)
    assert twenties_of(game.game.record) == (0, 0)


def told(game, play):
    before = game.state
    play()
    entry = game.game.record.entries[-1]
    return game.game.referee.narrate(before, entry.outcome, entry.state)


def test_each_moment_has_its_own_words_and_tune():
    def shot(discs, *made_up):
        game = defending(discs)
        return told(game, lambda: game.shoot(*made_up))

    two, hit = {ZOMBIE: (150, 0), ZOMBIE + 1: (200, 0)}, [(0, ZOMBIE)]
    (down,) = shot(two, (120, 0), {ZOMBIE: "gutter"}, hit)
    (double,) = shot(two, (120, 0), dict.fromkeys(two, "gutter"), [*hit, (ZOMBIE, ZOMBIE + 1)])
    (hanger,) = shot({ZOMBIE: (16, 0)}, (60, 0), {ZOMBIE: (150, 0)}, hit)
    (rescue,) = shot({1: "gutter"}, "hole")
    moments = (down, double, hanger, rescue)
    assert [it.text for it in moments] == ["Zombie down!", "Double!", "Off the brink!", "Rescued!"]
    assert len({it.tune for it in moments}) == 4
    assert shot({}, "hole") == shot(two, (120, 0), {ZOMBIE: (170, 40)}, hit) == []


@pytest.mark.parametrize(
    ("nights", "earlier", "hero", "said"),
    [
        (4, [], "bowl", ["Dawn!"]),
        (4, [], (-150, 0), ["A pale morning"]),
        (4, [], "gutter", ["Braaains!"]),
        (1, [], "bowl", ["Dawn!"]),
        (1, [], "gutter", ["Overrun!"]),
        (3, [(0, 2), (0, 2)], "bowl", ["Dawn!", "Overrun!"]),
        (3, [(2, 0), (2, 0)], "gutter", ["Braaains!", "Dawn!"]),
        (2, [(2, 0)], "gutter", ["Braaains!"]),
    ],
)
def test_each_end_of_a_night_has_its_light_and_only_a_lost_game_is_overrun(nights, earlier, hero, said):
    game = Scenario("zombies", f"nights={nights}")
    start = game.state.with_notes(phase="count")
    for points in earlier:
        start = start.with_round((0, 0), points)
    game.game.record = replace(game.game.record, start=start)
    game.put({0: hero, ZOMBIE: (150, 0)})
    moments = told(game, game.game.play)
    assert [moment.text for moment in moments] == said
    for moment in moments:
        assert moment.tune
        assert moment.lighting not in (None, game.game.referee.look(start).lighting)


def test_the_cards_give_only_the_heroes_left_and_the_tallies_tonight():
    game = defending({0: "gutter", 1: "bowl", 2: (60, 0), ZOMBIE: (150, 0)})
    heroes, zombies = game.game.referee.cards(game.state)
    assert (heroes.facts, zombies.facts) == (
        ((7, "heroes"), ("worth 35", "tonight")),
        (("worth 10", "tonight"),),
    )
    game = night("heroes=1")
    assert [card.facts for card in game.game.referee.cards(game.state)] == [((1, "hero"),), ()]


def test_only_a_zombie_that_will_reach_the_bowl_is_marked_as_a_danger():
    game = defending({ZOMBIE: (60, 0), ZOMBIE + 1: (0, 152)})
    assert [(it.start, it.alarm) for it in game.game.referee.markers(game.state)] == [
        ((60, 0), True),
        ((0, 152), False),
    ]


def test_a_partner_who_loses_their_last_hero_is_told_so():
    game = defending({1: "gutter", 2: "gutter", 3: "gutter"}, "colours=2", seats=2)
    (moment,) = told(game, lambda: game.shoot("gutter", disc=0))
    assert (moment.seat, moment.text) == ("south", "No heroes left")
    notes = [game.game.referee.describe_seat(game.state, seat) for seat in ("south", "north")]
    assert notes == ["No heroes. A 20 brings one back.", ""]


def test_the_last_hero_lost_in_mid_night_ends_the_game_at_once_and_says_why():
    game = Scenario("zombies", "heroes=2")
    game.game.play()
    game.shoot("gutter")
    game.shoot("gutter")
    assert (type(game.step), game.step.label, game.step.counted) == (Proceed, "forfeit", False)
    assert [moment.text for moment in told(game, game.game.play)] == ["Overrun!"]
    assert (game.step.text, game.state.score) == ("No hero is left, and the zombies win", (0, 8))

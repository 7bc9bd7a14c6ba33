"""Zombies: Incoming, Advance and the nearest free spot."""

import math

import pytest

from crokinole import POSTS, Disc, Pose, Roll, free_spot
from crokinole.physics import unsteady
from rules.builders import ZOMBIE, clock, defending, night, speed_for

# Worked out from the two dice's tables: farthest from the south seat first, and of two, the eastern.
INCOMING = {
    "1": ["12:00", "6:00", "3:00", "9:00", "12:00 6:00", "3:00 9:00"],
    "2": ["12:00", "6:00", "3:00", "9:00", "12:00 6:00", "3:00 9:00"],
    "3": [
        "1:00 11:00",
        "5:00 7:00",
        "2:00 4:00",
        "10:00 8:00",
        "1:00 11:00 5:00 7:00",
        "2:00 10:00 4:00 8:00",
    ],
    "4": [
        "12:30 11:30",
        "5:30 6:30",
        "2:30 3:30",
        "9:30 8:30",
        "12:30 11:30 5:30 6:30",
        "2:30 9:30 3:30 8:30",
    ],
    "5": [
        "12:00 1:00 11:00",
        "5:00 7:00 6:00",
        "2:00 3:00 4:00",
        "10:00 9:00 8:00",
        "12:00 1:00 11:00 5:00",
        "2:00 10:00 3:00 9:00",
    ],
    "6": [
        "12:00 3:00 9:00",
        "3:00 9:00 6:00",
        "12:00 3:00 6:00",
        "12:00 9:00 6:00",
        "12:00 3:00 9:00 6:00",
        "12:00 3:00 9:00 6:00",
    ],
}
ROLLS = {
    face + direction: times
    for face, row in INCOMING.items()
    for direction, times in zip(["N", "S", "E", "W", "NS", "EW"], row, strict=True)
}


def points(discs):
    return [(disc.x, disc.y) for disc in discs]


def near(*wanted):
    return [pytest.approx(point, abs=0.02) for point in wanted]


def incoming(roll, discs=None, *settings, **options):
    game = night(*settings, rolls=roll, **options).put(discs or {})
    game.game.play()
    return points(game.state.discs_at("board", 1))


def advancing(discs, *settings):
    """A game whose two shots have gone straight to the gutter, and whose zombies then advance from here."""
    game = defending({}, *settings)
    game.shoot("gutter", disc=6)
    game.shoot("gutter", disc=7)
    assert game.put(discs).game.play().outcome.label == "advance"
    return game


def turned_to_clear(r, reach):
    """The angle between two points of one circle that are `reach` apart."""
    return 2 * math.asin(reach / 2 / r)


@pytest.mark.parametrize("roll", ROLLS)
def test_each_of_the_36_rolls(roll):
    r = 152.4 if roll[0] == "2" else 254
    assert incoming(roll) == near(*(clock(time, r) for time in ROLLS[roll].split()))


def test_the_dice_show_the_roll():
    step = night(rolls="4EW").step
    assert isinstance(step, Roll)
    assert [[face.name for face in die.faces] for die in step.dice] == [
        ["1", "2", "3", "4", "5", "6"],
        ["N", "S", "E", "W", "NS", "EW"],
    ]
    assert [die.faces[at].name for die, at in zip(step.dice, step.faces, strict=True)] == ["4", "EW"]
    dots = [{dot.points for dot in face.drawing if len(dot.points) == 1} for face in step.dice[0].faces]
    assert [len(places - {((0, 0),)}) for places in dots] == [1, 1, 2, 2, 3, 3]


def test_a_short_gutter_fills_the_farthest_spots_and_the_bowl_is_not_the_gutter():
    in_the_bowl = dict.fromkeys(range(ZOMBIE, ZOMBIE + 5), "bowl")
    assert incoming("4NS", in_the_bowl) == near(clock("12:30"), clock("11:30"), clock("5:30"))


def test_an_empty_gutter_brings_nothing():
    assert incoming("5NS", dict.fromkeys(range(ZOMBIE, 16), "bowl")) == []


def test_the_limit_on_incoming_is_an_option():
    times = ["12:00", "1:00", "11:00", "5:00", "7:00", "6:00"]
    assert incoming("5NS", {}, "max_incoming=6") == near(*map(clock, times))
    assert incoming("5NS", {}, "max_incoming=1") == near(clock("12:00"))


def test_in_co_op_farthest_is_still_from_the_south_seat():
    assert incoming("5NS", seats=2) == incoming("5NS")


@pytest.mark.parametrize(("blocker", "side"), [(0.0, 1), (-0.02, 1), (0.02, -1)])
def test_a_blocked_zombie_takes_the_nearer_side_and_clockwise_on_a_tie(blocker, side):
    angle = blocker + side * turned_to_clear(254, 31.75)
    hero = {0: (254 * math.sin(blocker), 254 * math.cos(blocker))}
    assert incoming("1N", hero) == near((254 * math.sin(angle), 254 * math.cos(angle)))


def test_a_gap_too_narrow_is_passed_over():
    row = [Disc(at, 0, "board", *clock(time)) for at, time in enumerate(["11:40", "12:00", "12:25"])]
    angle = math.radians(-10) - turned_to_clear(254, 31.75)
    assert [free_spot((0.0, 254.0), row)] == near((254 * math.sin(angle), 254 * math.cos(angle)))


def test_discs_off_the_board_are_in_nobodys_way():
    assert free_spot((0.0, 50.0), [Disc(0, 0, place, 0.0, 50.0) for place in ("hand", "bowl")]) == (0, 50)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (287, 185.4),
        (254, 152.4),
        (203.2, 101.6),
        (186.525, 84.925),
        (186.52, 84.921),
        (152.4, 59.53),
        (118.28, 34.141),
        (118.275, 34.1375),
        (110, 25.86),
        (101.6, 17.46),
        (98.1375, 14),
        (90, 14),
        (84.925, 14),
    ],
)
@pytest.mark.parametrize("time", ["12:00", "4:30"])
@pytest.mark.parametrize("line_call", ["outline", "base"])
def test_a_zombie_moves_one_ring_along_its_own_line(before, after, time, line_call):
    game = advancing({ZOMBIE: clock(time, before)}, f"line_call={line_call}")
    assert points(game.state.discs_at("board")) == [pytest.approx(clock(time, after), abs=0.005)]
    assert unsteady(game.state.discs, game.game.record.preset.physics) == []


@pytest.mark.parametrize("r", [84.92, 59.53, 25.86, 14.0])
def test_from_the_15_a_zombie_goes_to_its_bowl_for_20(r):
    game = advancing({ZOMBIE: r})
    assert (game.places(ZOMBIE), game.tally()) == (["bowl"], (0, 20))


def test_a_zombie_left_alone_reaches_its_bowl_in_three_waves():
    game, seen = night(), []
    for _ in range(3):
        game.game.play()
        game.shoot("gutter")
        game.shoot("gutter")
        game.game.play()
        seen.append((game.places(ZOMBIE)[0], round(game.state.discs[ZOMBIE].r, 2)))
    assert seen[:2] == [("board", 152.4), ("board", 59.53)]
    assert seen[2][0] == "bowl"


def test_the_innermost_moves_first_so_a_file_of_zombies_keeps_its_line():
    game = advancing({ZOMBIE: (0.0, 254.0), 9: (0.0, 152.4), 10: (0.0, 59.53)})
    assert points(game.state.discs_at("board")) == near((0, 152.4), (0, 59.53))


@pytest.mark.parametrize(
    ("first", "second"),
    [("3:00", "9:00"), ("6:00", "9:00"), ("4:30", "12:00"), ("12:00", "6:00"), ("1:30", "4:30")],
)
@pytest.mark.parametrize("ids", [(8, 9), (9, 8)])
def test_on_a_tie_the_eastern_moves_first_and_then_the_northern(first, second, ids):
    # The circle of the heaviest hanger has room for only one, so the other stops farther out on its own line.
    game = advancing({ids[0]: clock(first, 90), ids[1]: clock(second, 90)})
    winner, loser = (game.state.discs[at] for at in ids)
    assert points([winner, loser]) == near(clock(first, 14), clock(second, loser.r))
    assert math.dist(*points([winner, loser])) == pytest.approx(31.75, abs=0.02)


def test_a_zombie_pushes_nothing_and_keeps_its_value():
    game = advancing({0: (0.0, 152.4), ZOMBIE: (0.0, 254.0)})
    angle = turned_to_clear(152.4, 31.75)
    assert points(game.state.discs_at("board")) == near(
        (0, 152.4), (152.4 * math.sin(angle), 152.4 * math.cos(angle))
    )


@pytest.mark.parametrize("post", POSTS)
def test_a_zombie_bound_for_a_post_stands_just_clockwise_of_it(post):
    game = advancing({ZOMBIE: (2 * post[0], 2 * post[1])})
    angle = math.atan2(post[1], post[0]) - turned_to_clear(101.6, 15.875 + 4.76)
    assert points(game.state.discs_at("board")) == near((101.6 * math.cos(angle), 101.6 * math.sin(angle)))


def test_a_hero_that_lay_on_a_zombie_is_laid_flat():
    on_top = Disc(0, 0, "board", 2.0, 254.0, Pose(14.2875, (1.0, 0.0, 0.0, 0.0)))
    game = advancing({0: on_top, ZOMBIE: (0.0, 254.0)})
    assert game.state.discs[0] == on_top.set_down(2, 254)


def test_the_board_shows_where_each_zombie_will_get_to():
    game = defending({ZOMBIE: (0.0, 254.0), 9: (50.0, 0.0)})
    markers = game.game.referee.markers(game.state)
    assert [marker.at for marker in markers] == near((0, 152.4), (0, 0))
    assert [(marker.start, marker.alarm) for marker in markers] == [((0, 254), False), ((50, 0), True)]


@pytest.mark.parametrize("r", [110, 101.6, 90])
class TestHangers:
    @staticmethod
    def hanging(time, r):
        game = advancing({ZOMBIE: clock(time, r)})
        game.game.play()
        return game.put({9: "gutter"})

    def test_it_stays_up_through_a_shot_that_misses_it(self, r):
        game = self.hanging("6:00", r)
        hanger = game.state.discs[ZOMBIE]
        game.flick(speed=speed_for(304.8 - hanger.r - 32))
        assert game.state.discs[ZOMBIE] == hanger
        assert game.tally() == (0, 15)

    def test_a_tap_knocks_it_in_for_the_zombies(self, r):
        game = self.hanging("6:00", r)
        entry = game.flick(speed=speed_for(304.8 - game.state.discs[ZOMBIE].r - 31.75, 0.3))
        assert (entry.ruling.valid, game.places(ZOMBIE)) == (True, ["bowl"])

    def test_a_firm_shot_knocks_it_away(self, r):
        game = self.hanging("12:00", r)
        assert game.flick(speed=2.5).ruling.valid
        assert game.places(ZOMBIE) == ["gutter"]

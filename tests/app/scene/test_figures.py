"""The carved animals: their portraits, their places in the picture, and their gestures."""

import math
import tomllib
from importlib.resources import files
from itertools import combinations
from types import SimpleNamespace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from app.scene.test_picture import HALF, PLAIN, SEATS, develop, hue
from crokinole.app.scene import Placement, View, seat_view
from crokinole.app.scene.assets import Shaders
from crokinole.app.scene.figures.patterns import patterns
from crokinole.app.scene.figures.poses import Pose
from crokinole.app.scene.figures.studio import Studio
from crokinole.app.table.company import Company
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.app.ui.portraits import draw_portrait
from crokinole.board import BOARD
from crokinole.discs import Disc
from crokinole.play.characters import PEOPLES_ANIMALS, Figure
from crokinole.shots import polar_point, seat_bearing

FROG, BLUE = Figure("frog"), "#2040c0"
WIDE = View((0, -1300, 900), (0, 0, 0), 90, 0.8)
FOREHEAD = (0, 540, 75)  # of the figure at the north
ENDS_AT_REST, HELD = ("rest", "cheer", "wince"), ("think", "aim", "flick", "win", "lose")


@pytest.fixture(scope="module")
def studio(output):
    return Studio(output, Shaders(output, BOARD))


def share_unlike(one, other):
    """The share of two portraits' bytes that differ plainly."""
    one, other = bytes(one.get_ram_image()), bytes(other.get_ram_image())
    return sum(abs(a - b) > 24 for a, b in zip(one, other, strict=True)) / len(one)


def company_at(table, reduced_motion=False, seats=("north",)):
    company = Company(SimpleNamespace(table=table, settings=SimpleNamespace(reduced_motion=reduced_motion)))
    company.seat(dict.fromkeys(seats, FROG), dict.fromkeys(seats, BLUE))
    company.put_on_table()
    return company


def no_table():
    return SimpleNamespace(board=BOARD, seat_figures=lambda *_: None, pose_figure=lambda *_: None)


def test_every_animal_that_plays_has_a_pattern():
    opponents = tomllib.loads(files("crokinole_models").joinpath("club", "opponents.toml").read_text("utf-8"))
    used = {"robot", *PEOPLES_ANIMALS, *(level["animal"] for level in opponents.values())}
    assert used == set(patterns().animals)
    assert max(len(level["names"]) for level in opponents.values()) == len(patterns().carvings)
    assert all(len(animal.marks) <= 3 for animal in patterns().animals.values())


def test_no_two_animals_have_like_portraits(studio):
    portraits = [studio.portrait(Figure(animal), BLUE, "calm", 40) for animal in patterns().animals]
    assert min(share_unlike(*pair) for pair in combinations(portraits, 2)) > 0.1


@pytest.mark.parametrize("animal", ["rabbit", "owl", "penguin", "panda"])
def test_carvings_and_moods_show_in_a_small_portrait(studio, animal):
    carvings = [studio.portrait(Figure(animal, carving), BLUE, "calm", 40) for carving in range(4)]
    assert min(share_unlike(*pair) for pair in combinations(carvings, 2)) > 0.03
    moods = [studio.portrait(Figure(animal), BLUE, mood, 40) for mood in ("calm", "glad", "sad")]
    assert min(share_unlike(*pair) for pair in combinations(moods, 2)) > 0.005


def test_an_animal_from_a_later_release_is_drawn_as_the_bear(studio):
    portraits = (studio.portrait(Figure(animal), BLUE, "calm", 40) for animal in ("bear", "unicorn"))
    assert share_unlike(*portraits) == 0


def test_portraits_miss_the_first_drawing_and_then_come_four_at_a_time(output):
    regions, asked, waiting = set(output.display_regions), [], []
    canvas = Canvas(output, SimpleNamespace(render=str), lambda: asked.append(True))
    for _ in range(4):
        asked.clear()
        canvas.begin((0, 0))
        for animal in list(PEOPLES_ANIMALS)[:6]:
            draw_portrait(canvas, Rect(0, 0, 40, 40), Figure(animal))
        canvas.end()
        waiting.append(len(asked))
    for region in set(output.display_regions) - regions:
        output.remove_display_region(region)
    assert waiting == [6, 2, 0, 0]


def test_a_figure_shows_in_its_chair_until_the_table_is_dressed(table, output):
    table.set_view(WIDE)
    company_at(table)
    seen = develop(table, output)
    assert seen(*FOREHEAD).y > max(seen(*FOREHEAD).x, 0.4)  # a frog is green
    assert hue(seen(100, 540, 10)) == "blue"  # its sleeve
    table.dress(PLAIN, SEATS, [])
    assert develop(table, output)(*FOREHEAD).y < 0.3


@pytest.mark.parametrize("seat", ["south", "west", "north", "east"])
def test_the_figure_in_the_viewers_chair_is_not_drawn(table, output, seat):
    table.set_view(seat_view(seat_bearing(seat), pitch=12, distance=1500))
    head = (*polar_point(570, seat_bearing(seat)), 70)
    empty = develop(table, output)(*head)
    company_at(table, seats=[seat])
    assert develop(table, output)(*head) == empty


def test_the_table_hides_what_is_under_it(table, output):
    table.set_view(View((1300, 300, 900), (0, 300, 0), 180, 0.8))
    foot = (52, 575, -140)
    bare = develop(table, output)(*foot)
    company_at(table)
    assert develop(table, output)(*foot) == bare


@pytest.mark.slow
@pytest.mark.parametrize("seat", ["north", "west"])
@pytest.mark.parametrize("along", [-40, 0, 40])
def test_the_paw_comes_to_the_disc_and_does_not_hide_it(table, output, seat, along):
    bearing = seat_bearing(seat) + along
    disc, behind = polar_point(BOARD.outer_line, bearing), polar_point(BOARD.outer_line + 40, bearing)
    table.dress(PLAIN, SEATS, [Disc(0, 0)])
    table.place(0, Placement((*disc, HALF)))
    table.set_view(View((0, 0, 1080), (0, 0, 0), 90, 0.7))
    company = company_at(table, seats=[seat])
    company.act(seat, "aim", disc)
    company.tick(2)
    paw = develop(table, output)(*behind, 30)
    assert paw.y > paw.x
    company.act(seat, "flick", disc)
    company.tick(0.1)
    assert hue(develop(table, output)(*disc, 2 * HALF)) == "red"


def test_a_still_figure_asks_for_no_more_frames(table, output):
    company = company_at(table)
    company.tick(0)
    develop(table, output)
    assert not company.tick(60)
    assert table.settled
    company.act("north", "think")
    assert company.tick(0.1)
    assert not table.settled


@pytest.mark.parametrize("gesture", ENDS_AT_REST[1:] + HELD)
@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_gesture_ends_and_with_reduced_motion_has_no_steps_between(gesture, reduced_motion):
    company = company_at(no_table(), reduced_motion)
    company.act("north", gesture, (0, BOARD.outer_line))
    poses = []
    for _ in range(150):
        company.tick(0.02)
        poses.append(company.poses["north"])
    assert not company.tick(1)
    assert (poses[-1] == Pose()) == (gesture in ENDS_AT_REST)
    if reduced_motion:
        assert poses[0] != Pose()
        assert set(poses) == {poses[0], poses[-1]}
    elif gesture == "flick":  # a snap, after which the figure is still while the discs slide
        assert poses[0] != poses[4] == poses[-1]
    else:
        assert len(set(poses)) > 10


class Gestures(RuleBasedStateMachine):
    """However gestures interrupt each other, each figure ends as its own last gesture says."""

    def __init__(self):
        super().__init__()
        self.company = company_at(no_table(), seats=("north", "west"))
        self.last = dict.fromkeys(("north", "west"), ("rest", math.inf))  # with the seconds since

    @rule(seat=st.sampled_from(["north", "west", "east"]), gesture=st.sampled_from(ENDS_AT_REST + HELD))
    def act(self, seat, gesture):
        self.company.act(seat, gesture)
        if seat in self.last:
            self.last[seat] = gesture, 0

    @rule(seconds=st.sampled_from([0, 0.02, 0.25, 3]))
    def tick(self, seconds):
        self.company.tick(seconds)
        self.last = {seat: (gesture, since + seconds) for seat, (gesture, since) in self.last.items()}

    @invariant()
    def ends_as_told(self):
        assert self.company.poses.keys() == self.last.keys()
        for seat, (gesture, since) in self.last.items():
            if since >= 3:
                pose = self.company.poses[seat]
                assert (pose == Pose()) == (gesture in ENDS_AT_REST)
                assert pose.mood == {"win": "glad", "lose": "sad"}.get(gesture, "calm")


TestGestures = Gestures.TestCase
TestGestures.settings = settings(max_examples=25, stateful_step_count=20, derandomize=True, deadline=None)

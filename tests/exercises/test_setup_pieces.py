"""Setup files with unequal discs, neutral discs and extra posts."""

import json
from random import Random

import pytest

from catalogue.kit import run
from crokinole import Disc
from crokinole.catalogue.flags import with_flags
from crokinole.catalogue.rulebook import referee_for
from crokinole.errors import BadInput
from crokinole.exercises.attempts import shortfall, try_shot
from crokinole.exercises.drills import drill_from
from crokinole.exercises.setup import Setup, setup_from, setup_under
from crokinole.exercises.setup_writing import setup_text
from crokinole.files.toml import parse_toml

POSITION = """game = "classic"
[[discs]]
side = 1
radius = 22
mass = 3
x = 0
y = 150
[[discs]]
neutral = true
x = 150
y = 0
[[discs]]
neutral = true
place = "gutter"
[[posts]]
x = 0
y = -152.4
[[shots]]
speed = 0.9
radius = 12
mass = 0.5
"""


def test_every_kind_of_piece_is_read_and_written_back(registry):
    setup = setup_from(parse_toml(POSITION), registry)
    assert setup.state_before(setup.attempts[0]).discs == (
        Disc(0, 1, "board", 0, 150, radius=22, mass=3),
        Disc(1, -1, "board", 150, 0, neutral=True),
        Disc(2, -1, "gutter", neutral=True),
        Disc(3, 0, radius=12, mass=0.5),
    )
    assert setup.state.posts == ((0, -152.4),)
    text = setup_text(setup, registry)
    assert setup_from(parse_toml(text), registry) == setup


def test_a_position_from_a_game_keeps_its_posts_and_the_kind_of_disc_to_shoot(registry):
    setup = setup_from(parse_toml(POSITION), registry)
    taken = Setup.from_game_state(setup.preset, setup.state_before(setup.attempts[0]), "south")
    assert taken.position == setup.position
    assert (taken.attempts[0].radius, taken.attempts[0].mass) == (12, 0.5)


def test_shot_reports_them(tmp_path):
    (tmp_path / "setup.toml").write_text(POSITION)
    (shot,) = json.loads(run("shot", tmp_path / "setup.toml", "--json").out)["shots"]
    assert (shot["contacts"][0]["post"], shot["valid"], shot["posts"]) == (8, False, [{"x": 0, "y": -152.4}])
    assert shot["discs"][:2] == [
        {"id": 0, "side": 1, "place": "board", "x": 0, "y": 150, "value": 10, "radius": 22, "mass": 3},
        {"id": 1, "side": None, "place": "board", "x": 150, "y": 0, "value": 0, "neutral": True},
    ]
    assert "Disc 1 (Neutral): at (150.0, 0.0)\n" in run("shot", tmp_path / "setup.toml").out


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("discs = [{x = 0, y = 150}]", "[[discs]] 0: side is missing"),
        ("discs = [{side = 0, neutral = true, x = 0, y = 150}]", "belongs to no side, so leave side out"),
        ("discs = [{neutral = true, place = 'bowl'}]", "a neutral disc has no bowl"),
        ("discs = [{side = 0, radius = 31, x = 0, y = 150}]", "radius must be a number from 9 to 30, not 31"),
        ("discs = [{side = 0, mass = 0, x = 0, y = 150}]", "mass must be a number from 0.25 to 4, not 0"),
        ("discs = [{side = 0, radius = 9, x = 0, y = 15}]", "stays up from 18.5 mm off the centre"),
        ("shots = [{speed = 1, mass = 5}]", "[[shots]] 0: mass must be"),
        ("posts = [{x = 0}]", "[[posts]] 0: y is missing"),
        ("posts = [{x = 0, y = nan}]", "[[posts]] 0: y must be a number"),
        ("posts = [{x = 0, y = 150, radius = 9}]", "[[posts]] 0: unknown key"),
        ("posts = [{x = 0, y = 0}]", "[[posts]]: post 0 overlaps the hole"),
        ("posts = [{x = 0, y = 150}]\ndiscs = [{side = 0, x = 0, y = 170}]", "post 0 overlaps disc 0"),
        ("posts = [" + "{x = 0, y = 150}," * 17 + "]", "there are 17 [[posts]]; the limit is 16"),
        ("[posts]\nx = 0\ny = 150", "its own [[posts]] heading, with double brackets"),
    ],
)
def test_a_wrong_piece_is_named(rows, said, registry):
    with pytest.raises(BadInput) as error:
        setup_from(parse_toml(f'game = "classic"\n{rows}'), registry)
    assert said in str(error.value)


@pytest.mark.parametrize(
    ("goal", "said"),
    [
        ("gutter = [1]", "The neutral disc must end in the gutter."),
        ("gutter = [0]", "The opposing disc must end in the gutter."),
        ("lead = 0", "You count 0 to their 10, and must draw level."),
    ],
)
def test_a_goal_knows_that_a_neutral_disc_is_nobodys(goal, said, registry):
    setup = setup_from(parse_toml(f"{POSITION}[goal]\nvalid = false\n{goal}"), registry)
    referee = referee_for(setup.preset, registry)
    assert shortfall(setup, referee, try_shot(setup, referee, 0)) == said


def test_a_cards_post_keeps_its_place_in_its_ring_on_another_board(registry):
    table = parse_toml('game = "classic"\nposts = [{x = 0, y = -152.4}]')
    small = with_flags(setup_from(table, registry).preset, [], ["board=small"], registry)
    middle = (small.board.fifteen_line + small.board.ten_line) / 2
    assert setup_under(small, table, registry, fit=True).state.posts == ((0, pytest.approx(-middle)),)


def test_a_drill_scatters_any_kind_of_disc_clear_of_its_posts(registry):
    text = """game = "classic"
    posts = [{x = 0, y = -150}]
    scatter = [{neutral = true, radius = 25, mass = 2, distance = [150, 150], angle = [-30, 30]}]
    goal = {gutter = [0]}"""
    drill = drill_from("stone.toml", parse_toml(text), registry)
    for seed in range(10):
        (stone,) = drill.setup(Random(seed), registry).state.discs
        assert (stone.neutral, stone.radius, stone.mass) == (True, 25, 2)
        assert abs(complex(stone.x, stone.y + 150)) > 29.6

"""A game's mood: nightfall, discs that shamble and twitch, and a board that is overrun."""

import math
from itertools import pairwise

import pytest

from app.playing import choose_settings, in_a_game, until_my_shot
from crokinole import BOARD, Lighting
from crokinole.app.scene import Placement
from crokinole.app.table.atmosphere import Restlessness, overrun
from crokinole.app.table.movement import walking_placement

pytestmark = pytest.mark.usefixtures("display")

FLAT, SMALL = BOARD.disc_height / 2, (400, 300)
ROLLS = "challenge=" + "5NS " * 16


def test_walkers_lurch_and_drag_out_of_step_and_end_just_where_they_should():
    halfway = set()
    for x in (-60.0, 0.0, 60.0, 120.0):
        start, end = Placement((x, 254, FLAT)), Placement((x, 152, FLAT))
        path = [walking_placement(start, end, step / 100, BOARD) for step in range(101)]
        assert (path[0], path[-1]) == (start, end)
        strides = [before.pos[1] - after.pos[1] for before, after in pairwise(path)]
        assert min(strides) >= 0
        assert 2 * 1.02 < max(strides) < BOARD.disc_radius  # an even walk would take 1.02 mm at a time
        assert min(place.pos[2] for place in path) >= FLAT
        halfway.add(round(path[50].pos[1]))
    assert len(halfway) > 2


def test_night_falls_from_daylight_and_space_cuts_it_short():
    choose_settings(reduced_motion=False, pace="normal")
    with in_a_game("zombies", "human", size=SMALL) as driver:
        stage = driver.screen.stage
        driver.frames(10)
        assert stage.banner.heading == "Night falls…"
        assert stage.lighting not in (Lighting(), stage.look.lighting)
        driver.key("space")
        assert stage.lighting == stage.look.lighting
        assert stage.banner.heading != "Night falls…"


@pytest.mark.parametrize(
    ("game", "seats", "prologue"), [("zombies", "human", True), ("classic", "human,novice", False)]
)
def test_with_reduced_motion_the_light_is_there_at_once_and_daylight_has_no_prologue(game, seats, prologue):
    choose_settings()
    with in_a_game(game, seats, size=SMALL) as driver:
        stage = driver.screen.stage
        driver.frames(2)
        assert stage.lighting == stage.look.lighting
        assert (stage.banner.heading == "Night falls…") == prologue


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_zombies_twitch_now_and_then_in_place_and_overrun_only_a_game_that_they_win(reduced_motion):
    choose_settings(reduced_motion=reduced_motion)
    with in_a_game("zombies", "human", ROLLS, size=SMALL) as driver:
        until_my_shot(driver)
        stage = driver.screen.stage
        before, restless, moved = dict(stage.placements), Restlessness(stage), 0
        for _ in range(600):
            moved += restless.tick(0.05)
            assert all(stage.placements[disc].pos == place.pos for disc, place in before.items())
        assert moved == 0 if reduced_motion else 0 < moved < 600 / 4

        state, stage.frame_seconds = stage.state, 0.1
        assert list(overrun(stage, 0)) == list(overrun(stage, None)) == []
        assert bool(list(overrun(stage, 1))) != reduced_motion
        zombies = [stage.placements[disc.id].pos[:2] for disc in state.discs if disc.side == 1]
        assert all(math.hypot(*at) < BOARD.fifteen_line for at in zombies) != reduced_motion
        assert stage.state == state

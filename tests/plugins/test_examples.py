import json
import math
import os
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from catalogue.kit import ROOT, run
from crokinole import Shot, aim_at, start_point
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.plugins import Plugin, load_plugin
from crokinole.catalogue.registry import PluginRegistry
from crokinole.play.figures import player_stats_by_seat
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.testing import Bench, check_plugin
from rules.builders import speed_for

EXAMPLES = ROOT / "plugins" / "examples"
NAMES = ["no-combinations", "shoot-out"]
TWENTY, SHORT = Shot(speed=0.9), Shot(speed=0.75)  # into the hole, and to rest in the 15


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    out = str(tmp_path_factory.mktemp("wheels"))
    return [
        next(WheelBuilder(str(EXAMPLES / name)).build(directory=out, versions=["standard"])) for name in NAMES
    ]


def assert_both_play(command, origin):
    plugins = json.loads(command("plugins", "list", "--json"))["plugins"]
    assert [it["name"] for it in plugins if it["origin"] == origin and not it["error"]] == NAMES
    report = json.loads(
        command("simulate", "shoot-out", "--with", "no-combinations", "--seed", "1", "--json")
    )
    shots = [step for step in report["steps"] if step["label"] == "shot"]
    assert len(shots) == 24 * len(report["rounds"])
    assert all(disc["place"] != "board" for shot in shots for disc in shot["discs"])
    assert report["score"][report["winner"]] > report["score"][1 - report["winner"]]


def test_both_install_through_the_game(wheels):
    for path in (wheels[0], EXAMPLES / NAMES[1]):
        assert run("plugins", "install", path).status == 0
    assert_both_play(lambda *words: run(*words).out, "installed")


@pytest.mark.slow
def test_both_are_found_in_the_environment(wheels, tmp_path):
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(tmp_path / "site")  # which is all that pip does with a pure wheel
    environment = os.environ | {"PYTHONPATH": f"{tmp_path / 'site'}{os.pathsep}{os.environ['PYTHONPATH']}"}
    game = [sys.executable, "-m", "crokinole"]
    assert_both_play(lambda *words: subprocess.check_output([*game, *words], env=environment), "pip")


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(it.parent.name for it in EXAMPLES.glob("*/pyproject.toml")))
def test_each_passes_the_check(name, example):
    check_plugin(example(name))


@pytest.mark.parametrize("name", ["no-combinations", "pinball", "shepherd", "shoot-out", "spot-on"])
def test_those_that_the_tutorial_points_to_are_short(name):
    assert sum(len(path.read_text("utf-8").splitlines()) for path in (EXAMPLES / name).rglob("*.py")) < 80


def test_a_level_shoot_out_is_shot_again(example):
    bench = Bench(example("shoot-out"), "shoot-out", options={"shots": 1})
    for shots, score in [((TWENTY, TWENTY), (1, 1)), ((SHORT, SHORT), (1, 1)), ((TWENTY, SHORT), (2, 1))]:
        bench.arrange(bench.state.with_turn("south"))
        for shot in shots:
            assert bench.shoot(shot).valid
            assert bench.state.discs_at("board") == ()
        bench.proceed()
        assert bench.state.score == score
    assert bench.step.winner == 0


@pytest.mark.parametrize("game", ["classic", "zombies"])
@pytest.mark.parametrize(
    ("modifiers", "own_disc_between", "valid"),
    [({}, True, True), ({"no-combinations": {}}, True, False), ({"no-combinations": {}}, False, True)],
)
def test_a_combination_is_a_foul_and_a_direct_hit_is_not(game, modifiers, own_disc_between, valid, example):
    bench = Bench(example("no-combinations"), game, modifiers=modifiers)
    own, opposing = bench.state.discs[1], bench.state.discs[-1]
    placed = [opposing.set_down(0, -140), *[own.set_down(0, -230)] * own_disc_between]
    bench.arrange(bench.state.with_discs(placed).with_turn("south").with_notes(phase="defend"))
    ruling = bench.shoot(Shot(speed=0.8))
    assert (ruling.valid, ruling.removed) == (valid, () if valid else (0, 1))
    assert bench.state.discs[opposing.id].y > -140


def test_a_sheep_that_the_rules_clear_away_is_no_take_out(example):
    registry = PluginRegistry([load_plugin(Plugin("shepherd", "1", "pip"), lambda: example("shepherd"))])
    game = Game.start(find_preset("shepherd", registry), registry, [Player()], 0)
    game.play()
    game.play(0)
    (sheep,) = game.state.discs_at("board")
    # Arriving at 0.3 m/s, the dog nudges it a few centimetres.
    start, spot = start_point("south", 0), (sheep.x, sheep.y)
    shot = Shot(aim=aim_at(start, spot), speed=speed_for(math.dist(start, spot) - 31.75, 0.3))
    assert game.play(Flick(game.step.picks[0], shot)).ruling.valid
    assert (game.state.discs[sheep.id].place, player_stats_by_seat(game.record)["south"].take_outs) == (
        "gutter",
        0,
    )

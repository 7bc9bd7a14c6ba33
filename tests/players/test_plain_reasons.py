"""What the coach and the Scores page say in games that do not count discs in rings."""

import importlib

import pytest
from msgspec.structs import replace

from catalogue.kit import ROOT, forget
from crokinole import Shot, aim_at, start_point
from crokinole.app.menus.scores_page import shot_columns
from crokinole.app.screens.coaching import chance_bars
from crokinole.catalogue.library import find_preset
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.players.coach import find_hint, position_for_coaching
from crokinole.players.shot_names import describe_shot
from crokinole.testing import Bench
from rules.builders import speed_for


@pytest.fixture
def example(monkeypatch):
    def load(name):
        monkeypatch.syspath_prepend(ROOT / "plugins" / "examples" / name / "src")
        forget(monkeypatch, package := f"crokinole_{name.replace('-', '_')}")
        return importlib.import_module(package)

    return load


def reason(bench, shot):
    game, before = bench._loop.game, bench.state
    return describe_shot(game.referee, before, game.play(Flick(game.step.picks[0], shot)).outcome).why


@pytest.mark.parametrize(
    ("shot", "why"),
    [
        (
            Shot(speed=speed_for(53, 0.45)),
            "It pushes a neutral disc onto a marked spot. You get your disc back.",
        ),
        (Shot(speed=speed_for(53, 0.2)), "It pushes a neutral disc nearer to a marked spot."),
        (Shot(speed=0.5, aim=45), "Yours stops on the board, and hits no disc."),
    ],
)
def test_the_reason_for_a_push_says_where_the_neutral_disc_goes(shot, why, example):
    bench = Bench(example("starlight"), "starlight")
    comets = [disc for disc in bench.state.discs_at("board") if disc.neutral]
    spots = [(0, -220), (-60, 240), (60, 240)]  # the first is 70 mm short of a star
    placed = [comet.set_down(*spot) for comet, spot in zip(comets, spots, strict=True)]
    bench.arrange(bench.state.with_discs(placed).with_turn("south"))
    assert reason(bench, shot) == why


def test_a_ring_that_labels_a_disc_is_no_spot_to_reach(example):
    bench = Bench(example("power-ups"), "classic", modifiers={"power-ups": {}})
    bench.proceed()
    bench.arrange(replace(bench.state, turn="south"))
    gift = min(bench.state.discs_at("board"), key=lambda disc: disc.y)
    shot = Shot(aim=aim_at(start_point("south", 0), (gift.x, gift.y)), speed=1.0)
    assert reason(bench, shot) == "It hits a neutral disc. You get your disc back."


def test_a_game_with_no_20s_and_no_opposing_discs_shows_neither(example):
    game = Bench(example("starlight"), "starlight")._loop.game
    position = position_for_coaching(game.record, game.state, game.step, game.state.turn)
    assert len(chance_bars(find_hint(game.referee, position), game.state.rules)) == 1
    assert list(shot_columns(game.record, game.referee)) == ["shots", "fouls"]


@pytest.mark.parametrize(("name", "seats"), [("classic", 2), ("tournament", 4), ("zombies", 1)])
def test_the_built_in_games_keep_every_figure(name, seats, registry):
    game = Game.start(find_preset(name, registry), registry, [Player()] * seats, 1)
    assert list(shot_columns(game.record, game.referee)) == ["shots", "take_outs", "twenties", "fouls"]

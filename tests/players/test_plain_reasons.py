"""What the coach and the Scores page say in games that do not count discs in rings."""

import importlib
from statistics import median

import pytest
from msgspec.structs import replace

from catalogue.kit import ROOT, forget
from crokinole import Shot, aim_at, start_point
from crokinole.app.menus.scores_page import shot_columns
from crokinole.app.screens.coaching import chance_bars
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.rulebook import referee_for
from crokinole.errors import BadInput
from crokinole.exercises.setup import setup_from
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.players.coach import assess_shot, find_hint, position_for_coaching
from crokinole.players.setup_positions import club_position
from crokinole.testing import Bench
from players.claims import Checker
from players.other_counts import Nearest, NearestUnsaid
from players.siege import Siege
from players.tables import THEIRS, ZOMBIE, due, registry_of, table
from rules.builders import speed_for


@pytest.fixture
def example(monkeypatch):
    def load(name):
        monkeypatch.syspath_prepend(ROOT / "plugins" / "examples" / name / "src")
        forget(monkeypatch, package := f"crokinole_{name.replace('-', '_')}")
        return importlib.import_module(package)

    return load


def reason(bench, shot):
    return assess(bench._loop.game, shot).why


def assess(game, shot):
    return assess_shot(game.referee, due(game), Flick(game.step.picks[0], shot))


@pytest.mark.parametrize(
    ("shot", "why"),
    [
        (
            Shot(speed=speed_for(53, 0.45)),
            "It usually pushes a disc onto a marked spot. That should take your score from 0 to 1. "
            "You should get your disc back.",
        ),
        (Shot(speed=speed_for(53, 0.2)), "It usually pushes a disc nearer to a marked spot."),
        (Shot(speed=0.5, aim=45), "It usually stops on the board, and hits no disc."),
    ],
)
@pytest.mark.slow
def test_the_reason_for_a_push_says_where_the_neutral_disc_goes(shot, why, example):
    bench = Bench(example("starlight"), "starlight")
    comets = [disc for disc in bench.state.discs_at("board") if disc.neutral]
    spots = [(0, -220), (-60, 240), (60, 240)]  # the first is 70 mm short of a star
    placed = [comet.set_down(*spot) for comet, spot in zip(comets, spots, strict=True)]
    bench.arrange(bench.state.with_discs(placed).with_turn("south"))
    assert reason(bench, shot) == why


@pytest.mark.slow
def test_a_ring_that_labels_a_disc_is_no_spot_to_reach(example):
    bench = Bench(example("power-ups"), "classic", modifiers={"power-ups": {}})
    bench.proceed()
    bench.arrange(replace(bench.state, turn="south"))
    gift = min(bench.state.discs_at("board"), key=lambda disc: disc.y)
    shot = Shot(aim=aim_at(start_point("south", 0), (gift.x, gift.y)), speed=1.0)
    assert reason(bench, shot) == "It usually hits a neutral disc. You should get your disc back."


def test_a_game_with_no_20s_and_no_opposing_discs_shows_neither(example):
    game = Bench(example("starlight"), "starlight")._loop.game
    position = position_for_coaching(game.record, game.state, game.step, game.state.turn)
    bars = chance_bars(find_hint(game.referee, position), game.state.rules)
    assert [bar.label for bar in bars] == ["No foul", "On the spot"]
    assert list(shot_columns(game.record, game.referee)) == ["shots", "fouls"]


@pytest.mark.parametrize(("name", "seats"), [("classic", 2), ("tournament", 4), ("zombies", 1)])
def test_the_built_in_games_keep_every_figure(name, seats, registry):
    game = Game.start(find_preset(name, registry), registry, [Player()] * seats, 1)
    assert list(shot_columns(game.record, game.referee)) == ["shots", "take_outs", "twenties", "fouls"]


STICK = Shot(along=45, speed=2)  # full on a disc at (150, -150), which lies in the outer ring


def test_a_dragon_loses_hit_points_and_no_count():
    game = table("mine", "club,club", {10: (150, -150)}, on=registry_of(Siege))
    assert assess(game, STICK).why == (
        "It usually takes out an opposing disc. That should take Dragon from 8 HP to 6 HP."
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "count"),
    [
        (Nearest, " Your count should go from 0 to 1. Their count should go from 1 to 0."),
        (NearestUnsaid, ""),  # the cards show a count that this game is not scored by
    ],
)
def test_a_game_with_its_own_count_is_spoken_of_in_that_count(rules, count):
    game = table("mine", "club,club", {6: (150, -150)}, on=registry_of(rules))
    assert assess(game, STICK).why == "It usually takes out an opposing disc." + count


@pytest.mark.slow
def test_other_ring_values_give_the_figures_and_a_hole_that_counts_50_is_no_20():
    values = "ring_values=[50,3,2,1]"
    hit = assess(table("classic", "club,club", {THEIRS: (150, -150)}, values), STICK)
    assert hit.why.startswith("It usually takes 1 off their count. Yours should stay for 1.")
    sink = assess(table("classic", "club,club", {}, values), Shot(speed=0.9))
    assert sink.twenty > 0.45
    assert "20" not in sink.name + sink.title + sink.why


@pytest.mark.slow
def test_zombies_have_no_hammer_and_a_count_of_their_own():
    game = table("zombies", "club", {ZOMBIE: (150, -150)}, phase="defend")
    why = assess(game, STICK).why
    assert why.startswith("It usually takes out an opposing disc.")
    assert "Their count should go " in why
    assert "hammer" not in why


@pytest.mark.slow
def test_a_disc_that_may_come_back_leaves_the_hammer_unsaid(example):
    bench = Bench(example("power-ups"), "classic", modifiers={"power-ups": {}})
    bench.proceed()
    gift, *others = bench.state.discs_at("board")
    # The perfect shot passes the gift by a hair, and about half of the tries touch it.
    beside = [
        gift.set_down(gift.radius_on(bench.state.board) + 16.1, -200),
        *(it.moved_to("gutter") for it in others),
    ]
    bench.arrange(bench.state.with_discs(beside).with_turn("south"))
    assert "hammer" not in reason(bench, Shot(speed=0.77))


def test_a_setup_without_the_pieces_that_its_game_starts_with_is_told_so():
    registry = registry_of(Siege)
    setup = setup_from({"game": "mine"}, registry)
    with pytest.raises(BadInput, match="starts with pieces on the board, and the setup lists none"):
        club_position(setup, referee_for(setup.preset, registry), registry)


@pytest.mark.slow
def test_the_shot_that_is_drawn_hurts_the_dragon_as_much_as_its_usual_try():
    game = table("mine", "club,club", {10: (0, 160)}, on=registry_of(Siege))
    position = due(game)
    hint = find_hint(game.referee, position)
    checker = Checker(game.referee, position, hint, 1)
    assert checker.perfect.after.note("hp", 0) <= median(it.after.note("hp", 0) for it in checker.fresh(41))
    assert "a perfect shot to" not in hint.why
    assert hint.purpose

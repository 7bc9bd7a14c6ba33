"""Games that want something other than hits and 20s, and that the computer has never seen."""

import math
from statistics import fmean

import pytest

from catalogue.kit import ROOT, forget
from crokinole import Choice, Choose, Limit, Ruling, Shot, hookimpl
from crokinole.catalogue.preset_toml import preset_from
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.players.coach import find_hint
from crokinole.players.computer import all_computer_loop, computer_move
from crokinole.players.evaluation import Evaluator
from crokinole.players.replies import adjust_for_replies
from crokinole.players.sampling import Sampler
from crokinole.testing.bench import _registry_with
from marks import slow_cases
from players.tables import THEIRS, OneRound, due, last_shot, plan, registry_of, table
from rules.builders import speed_for


@pytest.fixture
def example(monkeypatch):
    def start(name, seats, seed=1, **options):
        monkeypatch.syspath_prepend(ROOT / "plugins" / "examples" / name / "src")
        forget(monkeypatch, package := f"crokinole_{name.replace('-', '_')}")
        registry = _registry_with(__import__(package))
        preset = preset_from({"game": name, "options": options}, registry)
        return Game.start(preset, registry, [Player(it) for it in seats.split(",")], seed)

    return start


@pytest.mark.parametrize(("level", "least"), [("novice", 3), *slow_cases(("champion", 7))])
def test_it_stops_on_the_marked_spot(example, level, least):
    game = example("spot-on", level)
    all_computer_loop(game).run()
    assert game.state.score[0] >= least


def test_it_finds_a_shot_that_rings_two_posts(example):
    game = example("pinball", "expert,expert")
    _, tries = plan(game, 60)
    assert fmean(sum(game.referee.count(it.after)) for it in tries) > 1.3


@pytest.mark.slow
def test_it_names_the_pen_that_the_sheep_can_be_driven_to_and_drives_it_there(example):
    game, named = example("shepherd", "club", flock=4), set()
    all_computer_loop(game).run()
    for entry in game.record.entries:
        if entry.outcome.label == "pen":
            (sheep,) = entry.state.discs_at("board")
            named.add((entry.outcome.choice.text, sheep.x > 0))
    assert named == {("Left pen", False), ("Right pen", True)}
    assert game.state.score[0] >= 3


def test_the_coach_plays_for_the_goal_too(example):
    game = example("spot-on", "club")
    (ring,) = game.referee.markers(game.state)
    hint = find_hint(game.referee, due(game))
    end = hint.motion.rest[hint.flick.pick.disc]
    assert math.dist((end.x, end.y), ring.at) < ring.radius
    assert "hole" not in hint.why


@pytest.mark.slow
@pytest.mark.parametrize("spot", [(-170, 60), (190, 150), (230, -120)])
@pytest.mark.parametrize("reward", [1, 50])
def test_a_spot_that_only_the_weight_tells_of_is_found_on_any_scale(spot, reward):
    class Secret(OneRound, frozen=True, kw_only=True):
        @hookimpl
        def judge_shot(self):
            return Ruling(True, "Anything goes.")

        @hookimpl
        def weigh_position(self, state):
            return reward * any(math.dist((it.x, it.y), spot) < 28 for it in state.discs_at("board"))

    _, tries = plan(table("mine", "champion,club", on=registry_of(Secret)))
    assert fmean(it.evaluation.value for it in tries) > 0.35 * reward


class Spun(OneRound, frozen=True, kw_only=True):
    @hookimpl
    def judge_shot(self, outcome):
        return (
            Ruling(True, "Spun.") if outcome.shot.spin < -90 else Ruling(False, "No spin.", (outcome.disc,))
        )


def test_it_spins_the_disc_where_that_helps_and_not_where_it_does_not():
    assert plan(table("mine", "club,club", on=registry_of(Spun)), 0)[0].shot.spin < -90
    assert plan(table("classic", "champion,club"), 0)[0].shot.spin == 0


class Sides(OneRound, frozen=True, kw_only=True):
    """The answers leave the same board, and differ only in the shot that they allow."""

    @hookimpl
    def next_step(self, state):
        if "way" not in state.notes:
            return Choose("way", ("south",), "Which way?", tuple(map(Choice, ("left", "right", "ahead"))))
        return OneRound.next_step(self, state)

    @hookimpl
    def apply_outcome(self, state, outcome, referee):
        if outcome.label == "way":
            return state.with_notes(way=outcome.choice.text)
        return OneRound.apply_outcome(self, state, outcome, referee)

    @hookimpl
    def limit_shot(self, state):
        return Limit(allowed={"left": (-80, -50), "right": (50, 80), "ahead": (-9, 9)}[state.note("way", "")])


@pytest.mark.slow
@pytest.mark.parametrize("level", ["club", "expert"])
def test_it_looks_past_a_question_to_the_shot_that_follows(level):
    assert computer_move(table("mine", f"{level},club", last_shot({}), on=registry_of(Sides)), "south") == 2


class Blinkered(OneRound, frozen=True, kw_only=True):
    """North cannot start east of the middle, or aim across it: only a simulated reply can know."""

    @hookimpl
    def limit_shot(self, seat):
        return Limit(along=(20, 48), allowed=(5, 60)) if seat == "north" else None

    @hookimpl
    def judge_shot(self, outcome):
        return Ruling(True, "Anything goes.") if outcome.seat == "south" else None


def test_the_reply_is_simulated_where_the_estimate_sees_two_spots_alike():
    game = table("mine", "champion,champion", last_shot({THEIRS: "hand"}), on=registry_of(Blinkered))
    evaluator = Evaluator(game.referee, due(game))
    sampler = Sampler(game.referee, due(game), lambda _, after: evaluator.evaluate(after))
    shots = [Shot(along=45 * way, aim=35 * way, speed=speed_for(230)) for way in (-1, 1)]
    west, east = finalists = [sampler.new_shot(Flick(game.step.picks[0], it)) for it in shots]
    sampler.add_samples(finalists, 8)
    assert west.mean == pytest.approx(east.mean, abs=1)
    adjust_for_replies(sampler, finalists)
    assert east.score > west.score

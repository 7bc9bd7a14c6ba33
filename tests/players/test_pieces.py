"""Discs of their own size and mass, neutral discs and extra posts."""

import math
from random import Random

import pytest
from msgspec.structs import replace

from crokinole import NO_SIDE, Disc, Marker, Ruling, Shoot, hookimpl, involved, start_point
from crokinole.play.game import Game
from crokinole.play.shooting import preview_motion
from crokinole.players.coach import find_hint
from crokinole.players.computer import choose_move
from crokinole.players.evaluation import Evaluator
from crokinole.steps import ShotOutcome
from marks import slow
from players.tables import THEIRS, OneRound, due, last_shot, meant_shot, plan, registry_of, share, table
from rules.builders import registry

NEUTRAL = 24
LEVELS = ["novice", "club", *slow("champion")]


def arranged(level, discs, changes=None, posts=(), neutral=(), rules=None):
    """Singles, with `changes` to the fields of some discs, these extra posts, and neutral discs at points."""
    on = registry_of(rules) if rules else registry()
    record = table("mine" if rules else "classic", f"{level},club", discs, on=on).record
    state = record.start.with_posts(posts)
    state = state.with_discs(replace(state.discs[disc], **fields) for disc, fields in (changes or {}).items())
    added = [Disc(NEUTRAL + n, NO_SIDE, neutral=True).set_down(*at) for n, at in enumerate(neutral)]
    return Game(replace(record, start=replace(state, discs=(*state.discs, *added))), on)


def perfect(game):
    flick = meant_shot(game)
    motion = preview_motion(game.state, flick, due(game).physics)
    return ShotOutcome("south", flick.pick.disc, flick.shot, motion)


@pytest.mark.parametrize("level", LEVELS)
def test_it_shoots_round_an_extra_post(level):
    outcome = perfect(arranged(level, last_shot({}), posts=[(0, -180)]))
    assert outcome.motion.rest[0].place == "hole"
    assert not outcome.motion.contacts


@pytest.mark.parametrize("level", LEVELS)
def test_it_hits_hard_enough_for_a_heavy_disc(level):
    game = arranged(level, last_shot({THEIRS: (170, -60)}), {THEIRS: {"mass": 2.5}})
    if level == "novice":
        assert perfect(game).motion.rest[THEIRS].place == "gutter"
    else:
        assert share(plan(game)[1], THEIRS, "board") < 0.5


@pytest.mark.parametrize("level", LEVELS)
def test_a_disc_too_big_for_the_hole_is_stopped_in_the_inner_ring(level):
    game = arranged(level, last_shot({}), {0: {"radius": 28.0}})
    assert game.referee.value(game.state, perfect(game).motion.rest[0]) == 15


@pytest.mark.parametrize("level", LEVELS)
def test_of_unlike_discs_it_takes_the_one_that_can_drop(level):
    game = arranged(level, last_shot({1: "hand", THEIRS: "hand"}), {0: {"radius": 28.0}})
    assert meant_shot(game).pick.disc == 1


@pytest.mark.parametrize("level", LEVELS)
def test_it_does_not_send_a_feather_against_a_boulder(level):
    discs = last_shot({1: "hand", THEIRS: (0, 150), THEIRS + 1: "hand"})
    game = arranged(level, discs, {0: {"mass": 0.25}, 1: {"mass": 4.0}, THEIRS: {"mass": 4.0}})
    assert meant_shot(game).pick.disc == 1


class Wild(OneRound, frozen=True, kw_only=True):
    """Disc 7 is like any other, but for its name. Shot first, it earns 50."""

    @hookimpl
    def next_step(self, state):
        step = OneRound.next_step(self, state)
        if not isinstance(step, Shoot):
            return step
        return replace(
            step, picks=tuple(replace(it, name="Wild") if it.disc == 7 else it for it in step.picks)
        )

    @hookimpl
    def weigh_position(self, state):
        return 50.0 * (state.discs[7].place != "hand")


@pytest.mark.slow
def test_it_tries_a_disc_that_differs_only_in_name():
    assert meant_shot(arranged("club", {}, rules=Wild)).pick.name == "Wild"


@pytest.mark.parametrize("level", LEVELS)
def test_a_neutral_disc_is_no_target_but_is_in_the_way(level):
    outcome = perfect(arranged(level, last_shot({}), neutral=[(0, -180)]))
    assert outcome.motion.rest[0].place == "hole"
    assert NEUTRAL not in involved(outcome)


def test_a_neutral_disc_is_no_gain_or_loss_to_either_side():
    games = [arranged("club", {}, neutral=spots) for spots in ([], [(0, 50)])]
    plain, with_neutral = (Evaluator(it.referee, due(it)).evaluate(it.state) for it in games)
    assert plain == with_neutral


def test_a_disc_behind_extra_posts_is_safer():
    games = [arranged("club", {0: (0, 50)}, posts=[(x, y) for x in (-60, -20, 20, 60)]) for y in (150, -150)]
    screened, bare = (Evaluator(it.referee, due(it)).evaluate(it.state.with_turn("north")) for it in games)
    assert screened.lead > bare.lead


STAR = (60.0, -150.0)


class Herding(OneRound, frozen=True, kw_only=True):
    @hookimpl
    def judge_shot(self):
        return Ruling(True, "Anything goes.")

    @hookimpl
    def mark_board(self):
        return [Marker(STAR, radius=30.0)]

    @hookimpl
    def weigh_position(self, state):
        return 20.0 * any(it.neutral and math.dist((it.x, it.y), STAR) < 30 for it in state.discs_at("board"))


@pytest.mark.parametrize("level", ["novice", *slow("club")])
def test_it_pushes_a_neutral_disc_onto_the_marker(level):
    pushed = perfect(arranged(level, {}, neutral=[(20, -220)], rules=Herding)).motion.rest[NEUTRAL]
    assert math.dist((pushed.x, pushed.y), STAR) < 30


@pytest.mark.slow
def test_the_coach_does_not_say_that_a_big_disc_could_try_for_the_hole():
    game = arranged("human", last_shot({}), {0: {"radius": 28.0}})
    hint = find_hint(game.referee, due(game))
    assert (hint.twenty, hint.name) == (0, "lay-up")
    assert ". Yours should stay for 15." in hint.why
    assert not any(word in hint.why for word in ("20", "hole", "drop"))


@pytest.mark.parametrize("level", ["novice", *slow("club")])
@pytest.mark.parametrize("radius", [9.0, 30.0])
def test_no_shot_is_refused_where_posts_crowd_the_shooting_line(level, radius):
    free = 13  # a whole degree that no level tries first
    gap = math.degrees((radius + 7) / 304.8)
    alongs = [along for n in range(8) for along in (free + gap * (1 + 1.9 * n), free - gap * (1 + 1.9 * n))]
    posts = [start_point("south", along) for along in alongs if abs(along) < 55]
    game = arranged(level, {THEIRS: (70, 130)}, {it: {"radius": radius} for it in range(12)}, posts)
    for seed in range(3):
        flick = choose_move(game.referee, due(game), Random(seed))
        assert not game.referee.refusal(game.state, flick.pick, flick.shot)

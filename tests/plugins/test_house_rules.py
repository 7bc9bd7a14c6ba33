"""The house rules that need only TOML, and the clocks."""

import msgspec
import pytest

from catalogue.kit import run
from crokinole import BadInput, Choose, Over, Shoot, Shot
from crokinole.files.codec import decode_json, encode_json
from crokinole.play.game import Game
from crokinole.play.record import Record
from crokinole.play.shooting import Flick
from rules.builders import OPEN_TWENTY, Scenario, registry, singles

both = pytest.mark.parametrize("variant", ["classic", "tournament"])


def shooters(game):
    """Who shoots in the rest of this round."""
    seats = []
    while isinstance(game.step, Shoot):
        seats.append(game.step.picks[0].seat)
        game.shoot("gutter")
    return seats


def test_with_the_centre_rule_off_any_open_shot_stands_and_the_prompt_says_so():
    game = singles({}, "centre_rule=off")
    assert "any shot" in game.game.referee.prompt(game.state, game.step).lower()
    assert game.shoot(250.0).valid
    assert not game.shoot(150.0).valid  # now there is a disc to hit


@pytest.mark.parametrize(("scoring", "points"), [("difference", (30, 0)), ("total", (55, 25))])
def test_a_round_scores_the_difference_or_the_total(scoring, points):
    assert Scenario("classic", f"scoring={scoring}").count(55, 25) == points


@both
def test_a_side_with_no_discs_left_is_passed_over(variant):
    game = Scenario(variant, "discs_by_side=[2, 5]").put({}, turn="south")
    assert shooters(game) == ["south", "north", "south", "north", "north", "north", "north"]


def test_a_head_start_is_part_of_the_score_and_can_win():
    game = Scenario("classic", "head_start=[40, 0]")
    assert game.state.score == (40, 0)
    assert game.count(60, 0) == (60, 0)
    assert (game.state.score, game.step) == ((100, 0), Over(0))


@pytest.mark.parametrize(
    "setting", ["head_start=[100, 0]", "head_start=[5]", "discs_by_side=[6, 6, 6]", "discs_by_side=[0, 6]"]
)
def test_a_handicap_that_does_not_fit_is_refused_by_its_key(setting):
    with pytest.raises(BadInput, match=setting.partition("=")[0]):
        Scenario("classic", setting)


@both
@pytest.mark.parametrize("seed", range(4))
def test_two_against_one_alternate_and_the_start_goes_from_side_to_side(variant, seed):
    game, starters = Scenario(variant, seats=3, seed=seed), []
    assert game.state.seats == {"south": 0, "west": 1, "north": 0}
    for _ in range(4):
        seats = shooters(game)
        assert [seats.count(it) for it in game.state.seats] == [6, 12, 6]
        assert "west" in (seats[0], seats[1])
        assert seats == seats[:4] * 6
        starters.append(seats[0])
        game.game.play()
    assert sorted(starters) == ["north", "south", "west", "west"]
    assert starters[0::2] == ["west"] * 2 or starters[1::2] == ["west"] * 2


@both
def test_partners_choose_who_starts_and_the_sides_take_turns_to(variant):
    game, sides = Scenario(variant, "partners_choose=true", "discs_per_side=2", seats=4), []
    for answer in (1, 0, 1):
        step = game.step
        assert isinstance(step, Choose)
        game.game.play(answer)
        seats = shooters(game)
        assert seats[0] == step.choices[answer].seat
        assert " ".join(seats) in "south west north east south west north"
        sides.append(game.state.seats[seats[0]])
        game.game.play()
    assert sides in ([0, 1, 0], [1, 0, 1])


@pytest.mark.slow
def test_an_overridden_option_gives_a_warning_and_a_shipped_preset_alone_none():
    ran = run("simulate", "nca", "--set", "target=9", "--seed", 1)
    assert (ran.status, ran.err) == (
        0,
        "crokinole: target has no effect, because rounds is set, so the game ends after 4.\n",
    )
    assert run("simulate", "nca", "--seed", 1).err == ""
    assert run("simulate", "nca", "--set", "target=9", "--set", "rounds=", "--seed", 1).err == ""


def timed(game, took):
    return game.game.play(Flick(game.step.picks[0], Shot(speed=OPEN_TWENTY), took=took))


@pytest.mark.parametrize(
    ("took", "place", "broken"), [(19.9, "bowl", ()), (20.1, "gutter", ("time",)), (None, "bowl", ())]
)
def test_a_shot_after_the_clock_has_run_out_is_a_foul_that_moves_nothing(took, place, broken):
    game = Scenario("classic", modifiers=["shot-clock"]).put({1: (200, 0)}, turn="south")
    assert timed(game, took).ruling.broken == broken
    assert (game.places(0, 1), game.state.turn) == ([place, "board"], "north")


def test_when_the_game_clock_has_run_out_the_round_is_the_last_and_a_saved_game_agrees():
    game = Scenario("classic", "discs_per_side=2", "shot-clock.game_minutes=0.5", modifiers=["shot-clock"])
    game.put({}, turn="south")
    for took in (15, 25, 1, 1):  # north's first disc is forfeited
        assert isinstance(game.step, Shoot)
        timed(game, took)
    game.game.play()
    assert (game.state.score, game.step) == ((20, 0), Over(0))
    saved = decode_json(encode_json(game.game.record), Record)
    assert Game(msgspec.structs.replace(saved, over=None), registry()).step == Over(0)


def level_when_time_is_up(*settings, variant="tournament"):
    """Return a game whose clock has run out in its first round, in which each side sank one 20."""
    clock = ("discs_per_side=1", "shot-clock.game_minutes=0.1")
    game = Scenario(variant, *clock, *settings, modifiers=["shot-clock"])
    for _ in range(2):
        game.shoot("hole")
    game.game.play()
    assert len(set(game.state.score)) == 1
    return game


@pytest.mark.parametrize("variant", ["classic", "tournament"])
def test_a_level_game_with_no_tie_break_is_drawn_when_time_is_up(variant):
    assert level_when_time_is_up(variant=variant).step.winner is None


@pytest.mark.parametrize("rounds", ["", "1", "4"])
def test_a_level_game_goes_to_extra_rounds_when_time_is_up_until_a_side_leads(rounds):
    game = level_when_time_is_up(f"rounds={rounds}", "tie_break=extra-rounds")
    for tallies in ((20, 20), (0, 20)):
        assert isinstance(game.step, Shoot)
        game.count(*tallies)
    assert (game.state.score, game.step) == ((2, 4), Over(1))


@pytest.mark.parametrize("rounds", ["", "1", "4"])
def test_a_level_game_goes_to_its_shoot_out_when_time_is_up(rounds):
    game = level_when_time_is_up(f"rounds={rounds}", "tie_break=shoot-out")
    for _ in range(24):
        assert not game.step.counted
        game.shoot("hole" if game.state.turn == "north" else "gutter")
    assert (game.state.score, game.step) == ((1, 1), Over(1))


def test_a_tie_break_is_said_to_have_no_effect_only_without_a_game_clock():
    words = ["rules", "tournament", "--set", "tie_break=shoot-out", "--with", "shot-clock"]
    assert "tie_break has no effect" in run(*words).err
    assert run(*words, "--set", "shot-clock.game_minutes=5").err == ""


@pytest.mark.parametrize(
    ("elapsed", "shown"), [(0, "Game clock 1:00"), (12.5, "Game clock 0:48"), (61, "Time is up")]
)
def test_the_game_clock_shows_the_time_spent_at_the_line_so_far(elapsed, shown):
    game = Scenario("classic", "shot-clock.game_minutes=1", modifiers=["shot-clock"])
    assert game.game.referee.describe(game.state, elapsed)[-1].startswith(shown)

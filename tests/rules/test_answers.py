"""A plugin's answer is honoured, or else refused by name."""

import pytest

from catalogue.kit import code, registry_with
from crokinole import Shot
from crokinole.catalogue.preset_toml import preset_from
from crokinole.errors import PluginError
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.play.results import colour_names, scores_text
from crokinole.play.shooting import Flick

NO_POSTS = "msgspec.structs.replace(state, board=msgspec.structs.replace(state.board, post_count=0))"


def game_with(hook, board="tournament"):
    source = code(hook, kind="modifier").replace("options=Rules", "options=Rules, any_board=True")
    registry = registry_with(source)
    preset = preset_from({"game": "classic", "modifiers": {"mine": {}}, "board": board}, registry)
    return Game.start(preset, registry, [Player("novice")] * 2, 0)


def changing_the_state(hook, changed):
    return f"@hookimpl(wrapper=True)\ndef {hook}(self):\n    state = yield\n    return {changed}"


def test_another_board_at_the_start_is_refused_by_name():
    with pytest.raises(PluginError, match=r"'mine' failed in new_game: it changed state\.board"):
        game_with(changing_the_state("new_game", NO_POSTS))


def test_a_change_of_board_in_play_is_refused_by_name_and_changes_nothing():
    game = game_with(changing_the_state("apply_outcome", NO_POSTS))
    with pytest.raises(PluginError, match=r"'mine' failed in apply_outcome: it changed state\.board"):
        game.play(Flick(game.step.picks[0], Shot(speed=0.8)))
    assert game.record.entries == ()


def test_a_state_that_is_dealt_afresh_stays_on_the_games_board():
    game = game_with(changing_the_state("apply_outcome", "deal(state.seats, (12, 12))"), "small")
    assert game.play(Flick(game.step.picks[0], Shot(speed=0.6))).state.board == game.record.start.board


def test_colours_for_a_seat_that_does_not_exist_are_refused_by_name():
    game = game_with(
        "@hookimpl\ndef dress_table(self): return Look(owners={'South': Livery('Gold', '#e9a81f')})"
    )
    with pytest.raises(PluginError, match="its owners has 'South'"):
        game.referee.look(game.state)


@pytest.mark.parametrize(
    ("given", "shown"), [("Go", "Go."), ("Go.", "Go."), ("Go! ", "Go!"), ("Ready?", "Ready?")]
)
def test_a_prompt_ends_in_one_mark(given, shown):
    game = game_with(f"@hookimpl\ndef prompt_shot(self): return {given!r}")
    assert game.referee.prompt(game.state, game.step) == shown


@pytest.mark.parametrize(
    ("ruling", "shown"),
    [("Ruling(True, 'Fine.')", "Take your shot."), ("None", "Reach the 15 line and stay there.")],
)
def test_the_usual_prompt_is_given_only_where_the_usual_ruling_holds(ruling, shown):
    game = game_with(f"@hookimpl\ndef judge_shot(self): return {ruling}")
    assert game.referee.prompt(game.state, game.step) == shown


def test_the_score_in_words_is_that_of_the_games_own_cards():
    game = game_with("@hookimpl\ndef score_cards(self): return [Card(1, '6 HP')]")
    assert scores_text(game.referee, game.state, colour_names(game.referee.look(game.state))) == "Blue 6 HP"

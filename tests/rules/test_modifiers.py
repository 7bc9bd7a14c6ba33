"""Modifiers that build on each other's answers."""

from itertools import permutations

import pytest

from catalogue.kit import code, registry_with
from crokinole import Shot
from crokinole.catalogue.preset_toml import preset_from
from crokinole.errors import PluginError, Refused
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.players.computer import computer_move


def wrapper(hook, answer):
    return f"@hookimpl(wrapper=True)\ndef {hook}:\n    it = yield\n    {answer}"


BODIES = {
    "no-spin": wrapper(
        "judge_shot(self, state, outcome)",
        "return it.plus(foul(state, outcome, 'Spun.', 'spin')) if outcome.shot.spin else it",
    ),
    "free": wrapper("judge_shot(self)", "return it.waive('centre')"),
    "start": wrapper("count_board(self)", "return [it[0] + 7, it[1]]"),
    "plain-start": "@hookimpl\ndef count_board(self, state, referee):\n"
    "    red, blue = (sum(referee.value(state, d) for d in state.discs_at('board', it)) for it in (0, 1))\n"
    "    return [red + 7, blue]",
    "ones": "@hookimpl\ndef value_disc(self): return 1",
    "mute": wrapper("judge_shot(self)", "pass"),
    "broken": wrapper("judge_shot(self)", "return 1 / 0"),
    "junk": "@hookimpl\ndef judge_shot(self): return 'valid'",
    "soft": "@hookimpl\ndef limit_shot(self):\n"
    "    return Limit(speed=(0.2, 0.7), spin=(0, 0), along=(10, 20), reason='Softly.')",
    "polite": wrapper("prompt_shot(self)", "return it + ', please'"),
}


def start(*names, level="novice"):
    registry = registry_with(*(code(BODIES[it], name=it, kind="modifier") for it in names))
    preset = preset_from({"game": "classic", "modifiers": {it: {} for it in names}}, registry)
    return Game.start(preset, registry, [Player(level)] * 2, 0)


def shoot(game, **shot):
    return game.play(Flick(game.step.picks[0], Shot(**shot))).ruling


@pytest.mark.parametrize("names", [*permutations(("no-spin", "free"))])
def test_a_foul_and_a_waiver_both_hold_in_either_order(names):
    assert shoot(start(*names), speed=0.4).valid
    spun = shoot(start(*names), speed=0.4, spin=20)
    assert (spun.valid, spun.broken, spun.reason) == (False, ("spin",), "Spun.")


def test_two_fouls_are_both_named():
    assert shoot(start("no-spin"), speed=0.4, spin=20).broken == ("centre", "spin")


@pytest.mark.parametrize("names", [*permutations(("start", "ones")), *permutations(("plain-start", "ones"))])
def test_a_head_start_keeps_another_modifiers_values(names):
    game = start(*names)
    state = game.state.with_discs([game.state.discs[0].set_down(0, 50), game.state.discs[12].set_down(50, 0)])
    assert game.referee.count(state) == (8, 1)


@pytest.mark.parametrize(
    ("culprit", "said"), [("mute", "must return"), ("broken", "ZeroDivisionError"), ("junk", "Ruling")]
)
@pytest.mark.parametrize("order", [1, -1])
def test_the_plugin_at_fault_is_blamed_and_no_other(culprit, said, order):
    with pytest.raises(
        PluginError, match=rf"The plugin '{culprit}' failed in judge_shot: .*{said}.*rules.py, line"
    ):
        shoot(start(*(culprit, "free")[::order]), speed=0.4)


@pytest.mark.parametrize("shot", [{"speed": 0.8}, {"spin": 1}, {"along": 9}])
def test_a_limit_bounds_speed_spin_and_the_start(shot):
    with pytest.raises(Refused, match="Softly"):
        shoot(start("soft"), **{"speed": 0.5, "along": 15} | shot)


@pytest.mark.parametrize("level", ["novice", "club"])
def test_the_computer_keeps_within_them(level):
    game = start("soft", level=level)
    for _ in range(6):
        shot = game.play(computer_move(game, game.state.turn)).outcome.shot
        assert (0.2 <= shot.speed <= 0.7, shot.spin, 10 <= shot.along <= 20) == (True, 0, True)


def test_a_modifier_changes_the_prompt():
    plain, polite = (game.referee.prompt(game.state, game.step) for game in (start(), start("polite")))
    assert (plain, polite) == (
        "Reach the 15 line and stay there.",
        "Reach the 15 line and stay there, please.",
    )

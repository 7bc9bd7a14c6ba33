import time

import pytest

from catalogue.kit import code, registry_with
from crokinole import Shot
from crokinole.catalogue import watchdog
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.preset import with_modifier
from crokinole.catalogue.watchdog import plugin_watchdog
from crokinole.errors import PluginError
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.play.shooting import Flick
from crokinole.players.computer import all_computer_loop, computer_move


def hook(signature, answer):
    return f"@hookimpl\ndef {signature}:\n    {answer}"


def start(registry, game="mine", modifier=None):
    preset = find_preset(game, registry)
    preset = with_modifier(preset, modifier, registry) if modifier else preset
    return Game.start(preset, registry, [Player("novice")] * 2, 0)


UNLOADABLE = [
    ("1 / 0", "ZeroDivisionError: division by zero (rules.py, line 1)"),
    ("def broken(:", "SyntaxError"),
    ("raise SystemExit(3)", "SystemExit"),
    ("", "provides nothing"),
    (code(api=2), "API version 2"),
    (code(name="My Game"), "cannot be a name"),
    (code(kind="gaem"), "the kind of 'mine' is wrong"),
    (code(hook("judge_shto(self)", "pass")), "unknown hook 'judge_shto'. Did you mean 'judge_shot'?"),
    (code(hook("describe(self, sate)", "pass")), "sate"),
    (code("def describe(self): return []"), "its describe is not marked @hookimpl"),
    (code("size: int"), "the options of 'mine': size is missing"),
    (code(kind="modifier").replace("'modifier'", "'game'"), "has no new_game hook"),
]


@pytest.mark.parametrize(("source", "said"), UNLOADABLE, ids=[said for _, said in UNLOADABLE])
def test_a_plugin_that_cannot_load_says_why_and_the_rest_work(source, said):
    registry = registry_with(source, code(name="other"), origin="source")
    assert said in registry.plugins[-2].error
    assert "The plugin 'plugin-0' did not load" in registry.plugin_problems()
    assert list(registry.games) == ["classic", "tournament", "zombies", "other"]


def test_of_two_plugins_of_the_users_that_want_one_name_the_later_does_not_load():
    first, second = registry_with(code(), code()).plugins[-2:]
    assert (first.error, second.error) == ("", "the name 'mine' is already taken by the plugin 'plugin-0'")


APPLY = "apply_outcome(self, state)"
SPOILERS = [
    (hook(APPLY, "raise KeyError('oops')"), "apply_outcome: KeyError: 'oops' (rules.py, line"),
    (hook(APPLY, "raise SystemExit"), "apply_outcome: SystemExit"),
    (hook(APPLY, "return 5"), "not a State"),
    (hook(APPLY, "return msgspec.structs.replace(state, discs=state.discs[:1])"), "made 24 discs into 1"),
    (hook(APPLY, "return state.with_discs(d.set_down(0, 50) for d in state.discs)"), "overlap"),
    (hook(APPLY, "return state.with_discs([Disc(0, 0, 'board', 400, 0)])"), "too far from the centre"),
    (hook(APPLY, "return state.with_discs([Disc(0, 0, 'hole', 200, 0)])"), "too far from the centre"),
    (hook(APPLY, "return state.with_discs([Disc(0, 0, 'board', 50, 0, Pose(5, (0,) * 4))])"), "length 1"),
    (hook(APPLY, "return state.with_notes(seen={'a': 1})"), "cannot be saved"),
    (hook(APPLY, "return state.with_turn('east')"), "nobody sits at 'east'"),
    (hook("judge_shot(self)", "return Ruling(False, 'No.', (99,))"), "there is no disc 99"),
    (hook("limit_shot(self)", "return Limit(eye=(1, 2))"), "limit_shot: it gave (1, 2)"),
    (
        hook("next_step(self, state)", "return Over(7) if len(state.discs_at('hand')) < 24 else None"),
        "not a side",
    ),
]


@pytest.mark.parametrize(("body", "said"), SPOILERS, ids=[said for _, said in SPOILERS])
def test_a_modifier_that_spoils_a_step_is_named_alone_and_the_game_is_kept(body, said):
    game = start(registry_with(code(body, kind="modifier")), "classic", "mine")
    before = game.record, game.step
    with pytest.raises(PluginError, match=r"^The plugin 'mine' failed in ") as failure:
        game.play(computer_move(game, game.state.turn))
    assert said in str(failure.value)
    assert (game.record, game.step) == before


def test_a_sound_modifier_is_not_blamed_for_its_game():
    passing = code(hook(APPLY, "return None"), name="extra", kind="modifier")
    with pytest.raises(PluginError, match=r"^The plugin 'mine' failed in apply_outcome"):
        all_computer_loop(start(registry_with(code(hook(APPLY, "return 5")), passing), "mine", "extra")).run()


def test_steps_that_never_end_are_stopped():
    with pytest.raises(PluginError, match="'mine' failed in next_step: its steps never end"):
        all_computer_loop(
            start(registry_with(code(hook("next_step(self)", "return Proceed('again')"))))
        ).run()


STUBBORN = "while True:\n        try: sum(range(1000))\n        except Exception: pass"


@pytest.mark.parametrize(
    "stuck", ["while True: pass", "time.sleep(3600)", STUBBORN], ids=["busy", "asleep", "stubborn"]
)
def test_a_hook_that_never_returns_is_stopped_and_the_game_is_kept(stuck):
    game = start(registry_with(code(hook("judge_shot(self)", stuck))))
    move = Flick(game.step.picks[0], Shot(speed=1))
    with (
        pytest.raises(PluginError, match="'mine' failed in judge_shot: it never returned"),
        plugin_watchdog(0.1),
    ):
        game.play(move)
    assert game.record.entries == ()


def test_a_wake_up_that_comes_after_the_hook_has_stopped_is_not_taken_for_ctrl_c(monkeypatch):
    interrupt = watchdog._interrupt

    def interrupt_and_lag(thread):
        interrupt(thread)
        time.sleep(0.2)  # the main thread goes on to wait for this one, and on Windows hears nothing there

    monkeypatch.setattr(watchdog, "_interrupt", interrupt_and_lag)
    game = start(registry_with(code(hook("describe(self)", "while True: pass"))))
    with pytest.raises((PluginError, KeyboardInterrupt)) as failure, plugin_watchdog(0.1):
        game.referee.describe(game.state)
    assert failure.type is PluginError


def test_an_import_that_never_returns_leaves_the_rest_working():
    with plugin_watchdog(0.5):
        registry = registry_with("while True: pass", code())
    assert registry.plugins[-2].error == "it never returned, and was stopped (rules.py, line 1)"
    assert "mine" in registry.games


def test_many_short_calls_are_not_taken_for_one_long_one():
    game = start(registry_with(code(hook("describe(self)", "time.sleep(0.01); return ['here']"))))
    with plugin_watchdog(0.2):
        assert [game.referee.describe(game.state) for _ in range(50)] == [["here"]] * 50

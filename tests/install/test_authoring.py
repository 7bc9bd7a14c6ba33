"""An author's loop, and a user's upgrade."""

import json
import os

import pytest

from catalogue.kit import code, files, folder, run
from cli.running import run_apart
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.players.computer import all_computer_loop
from crokinole.storage.games import GameFile, load_game
from marks import slow


@pytest.fixture
def project(tmp_path):
    def write(body="", version="1.0", **more):
        return folder(tmp_path / "mine", files(code(body, **more), more.get("name", "mine"), version))

    return write


def score(*words):
    return json.loads(run("simulate", *words, "--seed", 1, "--json").out)["score"]


def test_a_folder_is_played_as_it_stands_in_place_of_an_installed_copy(project, home):
    assert run("plugins", "install", project("def points(self, tally): return (1, 0)")).status == 0
    assert score(project("def points(self, tally): return (2, 0)")) == [2, 0]
    assert score("mine") == [1, 0]
    assert "CROKINOLE_SOURCE" not in os.environ


def test_a_folder_with_a_modifier_adds_it_to_the_usual_game(project):
    assert score(project("@hookimpl\ndef count_board(self): return [100, 0]", kind="modifier")) == [100, 0]


@pytest.mark.parametrize("games", [1, *slow(3)])
def test_what_a_hook_prints_goes_to_standard_error(project, games):
    path = project("def points(self, tally): print('counting'); return tally")
    ran = run_apart("simulate", path, "--games", games, "--json")
    assert [json.loads(line)["finished"] for line in ran.out.splitlines()] == [True] * games
    assert ran.err.count("counting") == games


MISTAKES = [
    (
        "@hookimpl\ndef describe(self, stat): pass",
        ["'stat'", "Did you mean 'state'", "Allowed: state", "line 15"],
    ),
    ("@hookimpl\ndef descrbe(self): pass", ["descrbe", "describe", "line 15"]),
    ("def describe(self): pass", ["not marked @hookimpl", "line 15"]),
    ("def jugde_shot(self): pass", ["jugde_shot", "misspelt judge_shot", "@hookimpl", "line 15"]),
    (
        "def is_over(self, state): return state.scores",
        ["no field 'scores'", "'score'", "__init__.py, line 15"],
    ),
    (
        "@hookimpl\ndef next_step(self): return Over(victor=0)",
        ["Over has no field 'victor'", "winner", "line 16"],
    ),
]


@pytest.mark.parametrize(("body", "said"), MISTAKES, ids=[said[0] for _, said in MISTAKES])
def test_a_mistake_is_named_for_what_it_is(project, body, said):
    message = run("simulate", project(body), "--seed", 1).err
    assert [it for it in said if it not in message] == []


def test_a_misspelt_hook_fails_the_check_but_a_helper_with_a_like_name_does_not(project):
    assert run("plugins", "check", project("def jugde_shot(self): pass"), "--games", 1).status == 2
    helpers = "def narrate(self): return 1\ndef value_discs(self): return self.narrate()\n"
    ran = run("simulate", project(helpers + "def points(self, tally): return self.value_discs(), 0"))
    assert (ran.status, ran.err) == (0, "")


@pytest.mark.slow
def test_the_check_tries_every_number_of_seats_and_says_what_it_could_not(tmp_path):
    source = code("discs_per_side: int = 3").replace("options=Rules", "options=Rules, seats=(2, 3, 1)")
    assert run("plugins", "disable", "one-cheek").status == 0
    out = run("plugins", "check", folder(tmp_path / "mine", files(source)), "--games", 1).out
    assert "ok  mine for 3, seed 0" in out  # only with teams off
    assert "--  mine for 1, seed 0: not played, since" in out
    assert "--  with the plugin one-cheek: not played, since it is switched off" in out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fails", "said"), [("len(state.seats) == 4", "classic for 4"), ("'phase' in state.notes", "zombies")]
)
def test_the_check_tries_a_modifier_with_doubles_and_zombies(project, fails, said):
    path = project(f"@hookimpl\ndef describe(self, state): assert not ({fails})", kind="modifier")
    ran = run("plugins", "check", path, "--games", 1)
    assert (ran.status, f"{said} with mine" in ran.err) == (2, True)


@pytest.mark.slow
def test_an_upgrade_that_would_break_a_preset_or_a_game_warns_first(project, home):
    run("plugins", "install", project("bonus: int = 1"))
    folder(home / "presets", {"big.toml": "game = 'mine'\n[options]\nbonus = 5", "bad.toml": "game = 'gone'"})
    game, file = (
        Game.start(find_preset("mine", PluginRegistry()), PluginRegistry(), [Player("novice")] * 2, 0),
        GameFile(),
    )
    all_computer_loop(game).advance()
    file.save(game.record)
    assert run("plugins", "install", project("bonus: int = 1\nextra: int = 2", "1.1")).status == 0

    ran = run("plugins", "install", project("prize: int = 1", "2.0"))
    assert ran.status == 2
    assert [it in ran.err for it in ("preset big", "saved game of Mine", "bonus", "--yes", "preset bad")] == [
        *[True] * 4,
        False,
    ]
    assert load_game(file.path, PluginRegistry()).state == game.state
    assert "in place of 1.1" in run("plugins", "install", project("prize: int = 1", "2.0"), "--yes").out


def test_an_unmarked_override_of_a_hook_is_refused_though_it_calls_the_hook(project):
    ran = run("simulate", project("def next_step(self, state): return super().next_step(state)"))
    assert "its next_step is not marked @hookimpl" in ran.err


def test_a_wrong_default_is_named_however_many_choices_its_option_has(project):
    ran = run("plugins", "install", project(f"size: Literal{list(range(400))} = 400"))
    assert ran.status == 2
    assert f"size must be {' or '.join(map(str, range(400)))}, not 400" in ran.err


def test_a_key_inside_an_option_can_be_set(tmp_path):
    source = code(
        "prize: Prize = Prize()\ndef points(self, tally): return self.prize.south, self.prize.north"
    )
    source = source.replace(
        "class Rules",
        "class Prize(msgspec.Struct, frozen=True):\n    south: int = 1\n    north: int = 2\n\nclass Rules",
    )
    assert score(folder(tmp_path / "mine", files(source)), "--set", "prize.south=9") == [9, 2]

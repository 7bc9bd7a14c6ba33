"""The user's own comes first, and what was stored still means what it meant."""

import json
import shutil
from random import Random

import pytest

from catalogue.kit import ROOT, code, files, folder, module, registry_with, run
from crokinole.catalogue.library import find_preset, listings, read_preset
from crokinole.catalogue.preset import game_of, variants_of
from crokinole.catalogue.preset_toml import preset_from, preset_text
from crokinole.catalogue.registry import PluginRegistry
from crokinole.club.club_file import read_club_file
from crokinole.club.fixtures import rules_of
from crokinole.club.ladders import ladder
from crokinole.club.season import events, night_of
from crokinole.errors import BadInput
from crokinole.exercises.course import load_course
from crokinole.exercises.drills import load_drills
from crokinole.files.toml import parse_toml
from crokinole.nights.log import Fixture
from crokinole.play.record import Player
from crokinole.storage.bests import all_bests, keep_result
from crokinole.storage.games import load_game
from crokinole.storage.last_plan import last_plan
from crokinole.storage.nights import saved_nights
from crokinole.testing import check_plugin

THEIR_CLOCK = code(name="shot-clock", title="Theirs", kind="modifier")


def titles(preset, registry):
    return [variant.title for variant in variants_of(preset, registry).values()]


def installed_long_ago(home, contents):
    manifest = (
        '{"format":1,"package":"old","version":"1.0","entries":{"old":"old"},"code":"crokinole-code-0"}'
    )
    stored = {f"crokinole-code-0/old/{name}": text for name, text in contents.items()}
    folder(home / "plugins" / "old", {"plugin.json": manifest, **stored})
    return PluginRegistry().plugins[-1]


def test_a_users_plugin_hides_the_built_in_one_until_it_is_off_or_removed(tmp_path):
    theirs = folder(tmp_path / "theirs", files(THEIR_CLOCK, name="shot-clock"))
    for _ in range(2):
        assert "It hides the game's own shot-clock." in run("plugins", "install", theirs).out
    assert PluginRegistry().modifier("shot-clock").title == "Theirs"
    assert [plugin.origin for plugin in PluginRegistry().plugins if plugin.name == "shot-clock"] == [
        "installed"
    ]
    for command in ("disable", "remove"):
        assert run("plugins", command, "shot-clock").status == 0
        assert PluginRegistry().modifier("shot-clock").title == "Clocks"


def test_a_users_game_hides_a_shipped_preset():
    registry = registry_with(code(name="nca"))
    assert find_preset("nca", registry).title == "Mine"
    assert [plugin.hidden for plugin in registry.plugins if plugin.name == "tournament"] == [("nca",)]


def test_a_users_preset_hides_a_rung_and_is_not_taken_for_it(home):
    folder(home / "presets", {"Zombies-Horde.toml": "title = 'Ours'\ngame = 'zombies'"})
    registry = PluginRegistry()
    assert find_preset("zombies-horde", registry).title == "Ours"
    assert "Ours" not in [rung.preset.title for rung in ladder(registry.game("zombies"), registry)]


def test_a_users_preset_may_have_the_name_of_its_game(home):
    folder(home / "presets", {"classic.toml": "game = 'classic'\n[options]\ntarget = 7"})
    assert find_preset("classic", PluginRegistry()).options["target"] == 7


def test_a_users_preset_with_a_games_name_is_no_rung_and_leaves_the_games_presets_on_offer(home):
    folder(home / "presets", {"zombies.toml": "title = 'Ours'\ngame = 'classic'"})
    registry = PluginRegistry()
    # New game reaches a rung only through its game's card, which is now the user's preset.
    assert ladder(registry.game("zombies"), registry) == []
    assert find_preset("zombies-gentle", registry).game == "zombies"


def test_a_saved_game_of_a_hidden_variant_names_no_preset_that_is_hidden_with_it(registry):
    hiding = registry_with(code(name="zombies"))
    game = game_of(find_preset("zombies", registry), hiding)
    assert (game.title, game.daily, ladder(game, hiding)) == ("Zombies", "", [])


def test_the_season_and_a_shoot_out_keep_the_built_in_games_that_the_users_own_hide():
    registry = registry_with(code(name="classic"), code(name="tournament"))
    programmes = [night_of(event, Player(name="Ann"), registry).programme for event in events()]
    shoot_out = rules_of(programmes[0], Fixture("shoot-out", (0, 1)), registry)
    for preset in (shoot_out, *(programme.preset for programme in programmes)):
        assert "Mine" not in titles(preset, registry)


def test_the_lessons_and_drills_keep_the_built_in_game_that_the_users_own_hides():
    registry = registry_with(code(name="classic"))
    setups = [exercise.setup for exercise in load_course(registry)]
    setups += [drill.setup(Random(1), registry) for drill in load_drills(registry).values()]
    assert {game_of(setup.preset, registry).title for setup in setups} == {"Classic", "Zombies"}


def test_checking_a_plugin_tries_its_preset_though_the_users_own_has_that_name(home):
    folder(home / "presets", {"quick.toml": "game = 'classic'"})
    source = code().replace("options=Rules", "options=Rules, presets={'quick': 'game = 1'}")
    with pytest.raises(AssertionError, match="the preset 'quick'"):
        check_plugin(module(source))


def test_shipped_presets_keep_the_built_in_variants_that_the_users_own_hide():
    registry = registry_with(THEIR_CLOCK)
    used = {title for listing in listings(registry) for title in titles(listing.load(), registry)}
    assert "Theirs" not in used


def test_a_built_in_variant_and_a_users_never_stand_in_for_each_other(registry):
    both, table = registry_with(THEIR_CLOCK), {"game": "classic", "modifiers": {"shot-clock": {}}}
    assert titles(preset_from(dict(table), registry), both) == ["Classic", "Clocks"]
    with pytest.raises(BadInput, match="needs the plugin plugin-0 1, which is not installed"):
        titles(preset_from(dict(table), both), registry)


@pytest.mark.parametrize(
    ("more", "expected"), [("", ["Clocks"]), ("[modifiers.shot-clock]", ["Clocks", "Theirs"])]
)
def test_an_old_preset_that_names_a_built_in_variant_still_means_it(tmp_path, more, expected):
    text = f'game = "classic"\nformat = 1\n[modifiers.built-in-shot-clock]\nshot_seconds = 9\n{more}'
    registry = registry_with(THEIR_CLOCK)
    preset = read_preset(folder(tmp_path, {"old.toml": text}) / "old.toml", registry)
    saved_again = preset_from(parse_toml(preset_text(preset, registry)), registry)
    assert titles(preset, registry)[1:] == titles(saved_again, registry)[1:] == expected
    assert next(iter(saved_again.modifiers.values()))["shot_seconds"] == 9


def test_what_was_stored_with_built_in_names_opens_as_the_right_game(home):
    """A release wrote these while the user had a shot-clock and a zombies-horde of their own."""
    shutil.copytree(ROOT / "tests" / "fixtures" / "built-in-names", home)
    registry = registry_with(THEIR_CLOCK)
    record, plan = load_game(home / "game.json.gz", registry).record, last_plan()
    ([table], _), ([night], _) = all_bests(), saved_nights()
    assert (
        titles(record.preset, registry) == titles(table.preset, registry) == ["Zombies", "Theirs", "Clocks"]
    )
    assert len(keep_result(record).bests) == len(all_bests()[0]) == 1
    for preset in (night.programme.preset, plan.preset):
        assert (titles(preset, registry)[1:], preset.modifiers["shot-clock"]["shot_seconds"]) == (
            ["Clocks"],
            9,
        )
    assert (plan.listed, plan.as_listed) == ("zombies-horde", find_preset("zombies-horde", registry))


def test_an_old_club_file_that_names_a_built_in_preset_still_means_it(home, tmp_path):
    folder(home / "presets", {"nca-final.toml": "game = 'classic'"})
    players = "".join(f"[[players]]\nname = '{name}'\n" for name in ("Ann", "Bob", "Cy"))
    folder(tmp_path, {"night.toml": f"variant = 'built-in-nca-final'\n{players}"})
    assert read_club_file(tmp_path / "night.toml", PluginRegistry()).programme.preset.title == "NCA final"


def test_a_club_file_that_names_no_variant_means_the_built_in_rules(home, tmp_path):
    folder(home / "presets", {"nca.toml": "game = 'zombies'"})
    players = "".join(f"[[players]]\nname = '{name}'\n" for name in ("Ann", "Bob", "Cy"))
    folder(tmp_path, {"night.toml": players})
    assert read_club_file(tmp_path / "night.toml", PluginRegistry()).programme.preset.game == "tournament"


def test_an_installed_plugin_with_a_yields_key_still_loads(home):
    source = code().partition("return [Variant")[0] + "return [Variant.from_package(__name__, Rules)]"
    toml = 'api = 1\nname = "mine"\ntitle = "Mine"\nyields = ["mine"]'
    plugin = installed_long_ago(home, {"__init__.py": source, "variant.toml": toml})
    assert (plugin.error, plugin.names) == ("", ["mine"])


def test_an_installed_plugin_with_an_unused_method_named_like_a_hook_still_loads(home):
    plugin = installed_long_ago(home, {"__init__.py": code("def narrate(self): return 1")})
    assert (plugin.error, plugin.names) == ("", ["mine"])
    assert "its narrate is not marked @hookimpl" in plugin.warnings[0]


def test_a_plugin_from_pip_with_an_unused_method_named_like_a_hook_still_loads():
    plugin = registry_with(code("def narrate(self): return 1"), origin="pip").plugins[-1]
    assert (plugin.error, plugin.names) == ("", ["mine"])
    assert "its narrate is not marked @hookimpl" in plugin.warnings[0]


def test_a_plugin_may_call_a_helper_of_its_own_that_has_a_newer_hooks_name():
    body = "def break_tie(self, tally): return tally\ndef points(self, tally): return self.break_tie(tally)"
    plugin = registry_with(code(body), origin="source").plugins[-1]
    assert (plugin.error, plugin.warnings) == ("", ())


def test_a_club_file_finds_its_night_though_the_rules_summary_has_changed(tmp_path):
    players = "".join(f"[[players]]\nname = '{name}'\n" for name in ("Ann", "Bob", "Cy"))
    rules = "game = 'classic'\nsummary = '{}'"
    folder(tmp_path, {"night.toml": f"variant = 'ours.toml'\n{players}", "ours.toml": rules.format("Ours. ")})
    results = "player,opponent,points,opponent_points,twenties,opponent_twenties\nAnn,Bob,100,20,0,0"
    folder(tmp_path, {"results.csv": results})
    run("club", tmp_path / "night.toml", "--results", tmp_path / "results.csv")
    folder(tmp_path, {"ours.toml": rules.format("Ours.")})
    assert len(json.loads(run("club", tmp_path / "night.toml", "--json").out)["games"]) == 1

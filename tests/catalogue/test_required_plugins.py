"""Presets and records name the plugins that they need, and a version changes nothing else."""

from dataclasses import replace

import pytest

from catalogue.kit import ROOT, code, files, folder, registry_with, run
from crokinole.catalogue.library import find_preset, read_preset
from crokinole.catalogue.preset import result_to_beat, same_rules
from crokinole.catalogue.preset_toml import preset_from, preset_text
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.tickets import with_result_to_beat
from crokinole.errors import BadInput
from crokinole.files.toml import parse_toml
from crokinole.install.installing import install
from crokinole.install.removing import remove, switch
from crokinole.messages import join_text, plural
from crokinole.play.game import Game
from crokinole.play.record import Player
from crokinole.storage.games import load_game
from crokinole.storage.past import past_game, why_unplayable
from crokinole.storage.records import read_record


def with_version(version, source=None):
    *built_in, mine = registry_with(source or code("bonus: int = 1")).plugins
    return PluginRegistry([*built_in, replace(mine, version=version)])


def test_a_plugin_that_is_off_broken_or_gone_is_named_with_its_version(tmp_path, home):
    install(folder(tmp_path / "mine", files(code(), name="bells", version="1.4")))
    preset, record = tmp_path / "saved.toml", tmp_path / "saved.json"
    assert run("options", "mine", "-o", preset).status == run("simulate", "mine", "--out", record).status == 0

    def check(why):
        said, registry = f"It needs the plugin bells 1.4, which {why}", PluginRegistry()
        for ran in (run("simulate", preset), run("replay", record, "--json")):
            assert (ran.status, said in ran.err) == (2, True)
        assert said in why_unplayable(past_game(record, read_record(record)), registry)
        with pytest.raises(BadInput, match=said):
            load_game(record, registry)

    switch("bells", on=False)
    check("is switched off")
    next(home.rglob("__init__.py")).write_text("1 / 0")
    switch("bells", on=True)
    check("did not load: ZeroDivisionError")
    remove("bells")
    check("is not installed")


def test_another_version_plays_the_same_rules_and_the_record_names_that_one():
    old, new = with_version("1.0"), with_version("2.0")
    before, after = find_preset("mine", old), find_preset("mine", new)
    assert (before == after, before != after, same_rules(before, after)) == (True, False, True)
    assert before != preset_from({"game": "mine", "options": {"bonus": 2}}, old)
    assert Game.start(before, new, [Player("novice")] * 2, 0).record.preset.plugins["mine"].version == "2.0"


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (
            code("prize: int = 1"),
            r"'bonus'.* made with the plugin plugin-0 1.0, and version 2.0 is installed",
        ),
        (
            code(name="other"),
            "needs the plugin plugin-0 1.0. The version that is installed, 2.0, has no 'mine'",
        ),
    ],
)
def test_another_version_is_named_where_the_file_then_fails(source, said):
    old, new = with_version("1.0"), with_version("2.0", source)
    preset = find_preset("mine", old)
    with pytest.raises(BadInput, match=said):
        preset_from(parse_toml(preset_text(preset, old)), new)
    with pytest.raises(BadInput, match=said):
        Game.start(preset, new, [Player("novice")] * 2, 0)


def test_a_file_that_names_no_plugin_names_its_game(registry):
    with pytest.raises(BadInput, match="unknown game 'gone'"):
        preset_from({"game": "gone"}, registry)


@pytest.mark.parametrize(
    "plugins", [5, {"classic": 5}, {"classic": {}}, {"classic": {"name": "a", "verison": "1"}}]
)
def test_a_wrong_plugins_table_is_bad_input(registry, plugins):
    with pytest.raises(BadInput, match="plugins"):
        preset_from({"game": "classic", "plugins": plugins}, registry)


def test_a_preset_of_the_second_format_opens_whole(registry):
    preset = read_preset(ROOT / "tests" / "fixtures" / "format-3" / "preset.toml", registry)
    assert (preset.options["heroes"], preset.modifiers["one-cheek"]["lean_mm"]) == (12, 150)
    assert [(plugin.name, plugin.built_in) for plugin in preset.plugins.values()] == [
        ("zombies", True),
        ("one-cheek", True),
    ]
    assert result_to_beat(preset) == "6 points, 3 twenties"


def test_a_result_to_beat_in_an_old_presets_summary_is_still_one(registry):
    preset = preset_from({"game": "zombies", "summary": "The result to beat: 1 point, 0 twenties."}, registry)
    assert result_to_beat(preset) == "1 point, 0 twenties"


def test_a_result_to_beat_stays_a_message_in_its_file(registry):
    result = join_text(", ", [plural("{count} point", "{count} points", 6), "3 twenties"])
    text = preset_text(with_result_to_beat(find_preset("zombies", registry), result), registry)
    read = result_to_beat(preset_from(parse_toml(text), registry))
    assert read == "6 points, 3 twenties"
    assert read.arguments["p0"].arguments == {"count": 6}
    with pytest.raises(BadInput, match="to_beat must be text"):
        preset_from({"game": "zombies", "to_beat": {"words": 1}}, registry)

"""Who must install, switch on or update what, as each of two homes is told."""

from dataclasses import replace
from functools import cache

import msgspec
import pytest

from catalogue.kit import ROOT, code, module
from crokinole.catalogue.library import find_preset
from crokinole.catalogue.plugins import Plugin, load_plugin
from crokinole.catalogue.registry import PluginRegistry, RequiredPlugin
from crokinole.distance.mismatches import (
    Fingerprint,
    Mismatch,
    fingerprints,
    mending_entry,
    mismatches,
    protocol_mismatch,
)
from rules.builders import registry as built_in_registry


@cache
def plugin(version="1.2", name="mine", title="Lucky Ring", content="pinball"):
    """A plugin whose files are those of the example `content`."""
    made = load_plugin(Plugin("lucky", version, "pip"), lambda: module(code(name=name, title=title)))
    return replace(made, code=ROOT / "plugins" / "examples" / content / "src")


def home_with(*plugins, without=""):
    built_ins = [one for one in built_in_registry().plugins if one.name != without]
    return PluginRegistry([*built_ins, *plugins])


def told(ann, bob, variant="mine"):
    """What Ann, who hosts, and Bob are each told, and whether they can mend it."""
    preset = find_preset(variant, ann)
    hers, his = (
        msgspec.json.decode(msgspec.json.encode(fingerprints(preset, home)), type=tuple[Fingerprint, ...])
        for home in (ann, bob)
    )
    found = mismatches(hers, his, "Bob", "mine"), mismatches(his, hers, "Ann", "theirs")
    return tuple([(mismatch.text, mismatch.is_mine) for mismatch in one] for one in found)


@pytest.mark.parametrize("version", ["1.2", "1.2.0", "0"])
def test_the_same_plugin_is_no_mismatch_however_its_version_is_written(version):
    assert told(home_with(plugin()), home_with(plugin(version))) == ([], [])


def test_plugins_that_the_game_does_not_use_are_not_compared():
    assert told(home_with(plugin()), home_with(without="zombies"), "nca") == ([], [])


@pytest.mark.parametrize(
    ("bobs", "ann_hears", "bob_hears"),
    [
        (
            list,
            "Bob does not have Lucky Ring, and must install the plugin lucky 1.2.",
            "You do not have Lucky Ring. Install the plugin lucky 1.2 to play.",
        ),
        (
            lambda: [Plugin("lucky", "1.2", "pip", enabled=False)],
            "Bob has switched Lucky Ring off, and must switch it on.",
            "You have switched Lucky Ring off. Switch it on to play.",
        ),
        (
            lambda: [Plugin("lucky", "1.2", "pip", error="/home/bob/lucky.py is broken")],
            "Bob has a copy of Lucky Ring that does not work, and must install the plugin lucky 1.2 again.",
            "Your copy of Lucky Ring does not work. Install the plugin lucky 1.2 again to play.",
        ),
        (
            lambda: [plugin("1.1", content="thicket")],
            "Bob has version 1.1 of Lucky Ring, and must update it to 1.2.",
            "Ann has version 1.2 of Lucky Ring, and you have 1.1. Update it to play.",
        ),
        (
            lambda: [plugin("1.1", name="only-another-game")],
            "Bob has version 1.1 of Lucky Ring, and must update it to 1.2.",
            "Ann has version 1.2 of Lucky Ring, and you have 1.1. Update it to play.",
        ),
    ],
)
def test_a_guest_is_told_what_to_do_and_the_host_what_they_wait_for(bobs, ann_hears, bob_hears):
    assert told(home_with(plugin()), home_with(*bobs())) == ([(ann_hears, False)], [(bob_hears, True)])


def test_a_host_with_the_older_version_is_the_one_to_update():
    assert told(home_with(plugin("1.9")), home_with(plugin("1.10"))) == (
        [("Bob has version 1.10 of Lucky Ring, and you have 1.9. Update it to play.", True)],
        [("Ann has version 1.9 of Lucky Ring, and must update it to 1.10.", False)],
    )


@pytest.mark.parametrize(
    ("other", "words"),
    [({"content": "thicket"}, "though the version is the same"), ({"version": "blue"}, "and you have")],
)
def test_the_hosts_copy_is_the_one_to_use_when_neither_is_the_older(other, words):
    ((hers, is_hers),), ((his, is_his),) = told(home_with(plugin()), home_with(plugin(**other)))
    assert (words in hers, "Yours is the one to use" in hers, is_hers) == (True, True, False)
    assert (words in his, "Theirs is the one to use" in his, is_his) == (True, True, True)


def test_built_in_plugins_of_an_older_release_ask_once_for_an_update_of_crokinole():
    older = PluginRegistry([replace(one, version="0.0.9") for one in built_in_registry().plugins])
    assert told(home_with(), older, "nca") == (
        [("Bob has an older Crokinole than you, and must update it.", False)],
        [("Ann has a newer Crokinole than you. Update Crokinole to play.", True)],
    )


def test_a_built_in_game_that_an_older_release_lacks_asks_for_an_update_of_crokinole():
    newer = PluginRegistry([replace(one, version="99") for one in built_in_registry().plugins])
    assert told(newer, home_with(without="zombies"), "zombies") == (
        [("Bob has an older Crokinole than you, and must update it.", False)],
        [("Ann has a newer Crokinole than you. Update Crokinole to play.", True)],
    )


def test_a_built_in_plugin_that_was_edited_is_a_mismatch():
    edited = PluginRegistry([replace(one, code=None) for one in built_in_registry().plugins])
    for ((text, _),) in told(home_with(), edited, "classic"):
        assert "a copy of Crokinole whose rules differ from yours" in text


def test_a_plugin_that_hides_a_built_in_game_matters_only_if_the_host_plays_it():
    hiding = home_with(plugin(name="classic", title="Classic"))
    assert told(home_with(), hiding, "classic") == ([], [])
    ((ann_hears, _),), ((bob_hears, is_bobs),) = told(hiding, home_with(), "classic")
    assert ann_hears == (
        "Your plugin lucky 1.2 replaces the Classic that comes with Crokinole. Bob must install it too."
    )
    assert (bob_hears.endswith("Install the plugin lucky 1.2 to play."), is_bobs) == (True, True)


def test_the_home_with_the_older_protocol_must_update():
    assert (
        protocol_mismatch(1, 2, "Ann").text == "Ann has a newer Crokinole than you. Update Crokinole to play."
    )
    assert (
        protocol_mismatch(2, 1, "").text == "Your friend has an older Crokinole than you, and must update it."
    )
    assert (protocol_mismatch(1, 2, "Ann").is_mine, protocol_mismatch(2, 1, "Ann").is_mine) == (True, False)


def test_what_another_home_sent_stays_one_line_of_text():
    sent = Fingerprint("mine", "\x1b[2J{title}", "9\n9", content="a", title="{friend}\x01")
    (mismatch,) = mismatches([Fingerprint("mine", state="missing")], [sent], "A\nnn")
    assert mismatch.text == "You do not have {friend}\\x01. Install the plugin \\x1b[2J{title} 9 9 to play."
    with pytest.raises(msgspec.ValidationError):
        msgspec.json.decode(msgspec.json.encode(Fingerprint("x" * 65)), type=Fingerprint)


def test_a_preset_with_any_names_has_fingerprints_that_can_be_sent():
    preset = msgspec.structs.replace(
        find_preset("classic", home_with()),
        modifiers={"\ud800" * 900: {}, "classic": {}},
        plugins={"classic": RequiredPlugin("x" * 900, "y" * 900)},
    )
    sent = msgspec.json.decode(
        msgspec.json.encode(fingerprints(preset, home_with())), type=tuple[Fingerprint, ...]
    )
    assert [one.state for one in sent] == ["missing"] * 3


def test_a_home_that_sends_no_fingerprints_does_not_match():
    assert mismatches(fingerprints(find_preset("classic", home_with()), home_with()), (), "Bob")


@pytest.mark.parametrize(
    ("wanted", "remedy", "is_offered"),
    [
        (RequiredPlugin("starlight", "1.0"), "install", True),
        (RequiredPlugin("starlight", "0.9"), "install", True),
        (RequiredPlugin("starlight", "7"), "install", False),
        (RequiredPlugin("starlight", "1.0"), "switch-on", False),
        (RequiredPlugin("frozen-pond"), "install", False),  # a theme
        (RequiredPlugin("../unheard-of"), "install", False),
    ],
)
def test_a_gallery_entry_is_offered_only_if_it_would_help(wanted, remedy, is_offered):
    listed = mending_entry(Mismatch("", True, wanted, remedy))
    assert (listed and listed.entry.name) == ("starlight" if is_offered else None)

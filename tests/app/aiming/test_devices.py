"""Who holds what, and which key does what."""

import pytest

from crokinole.app.aiming.controls_card import controls_card
from crokinole.app.aiming.devices import devices_of
from crokinole.app.input.events import InputEvent
from crokinole.app.ui.keymap import Keymap
from crokinole.storage.settings import DEFAULT_KEYS, Settings, load_settings, save_settings


@pytest.mark.parametrize(
    ("claims", "pads", "south", "north"),
    [
        ({}, 0, "mouse,keys", "mouse,keys"),
        ({}, 1, "mouse,keys,pad 1", "mouse,keys,pad 1"),
        ({}, 2, "mouse,keys,pad 1", "mouse,keys,pad 2"),
        ({"south": "mouse"}, 1, "mouse", "keys,pad 1"),
        ({"south": "keys", "north": "mouse"}, 0, "keys", "mouse"),
        ({"north": "pad 1"}, 2, "mouse,keys,pad 2", "pad 1"),
        ({"north": "pad 1", "west": "mouse"}, 0, "mouse,keys", "mouse,keys"),
    ],
)
def test_a_claim_is_exclusive_and_lapses_if_its_device_or_its_person_is_away(claims, pads, south, north):
    assert [",".join(devices_of(it, ["south", "north"], claims, pads)) for it in ("south", "north")] == [
        south,
        north,
    ]


def test_a_key_that_is_taken_changes_places_so_that_nothing_is_lost():
    keys = Keymap({"shoot": "c", "aim_left": "j"})
    assert [keys.with_default_key(InputEvent("down", it)).key for it in ("c", "space", "j", "u")] == [
        "space",
        "c",
        "arrow_up",
        "u",
    ]
    assert keys.with_default_key(InputEvent("down", "space", pad=0)).key == "space"
    assert len({keys.key_for(it) for it in DEFAULT_KEYS.values()}) == len(DEFAULT_KEYS)
    controls = dict(controls_card(Settings(), keys, ["keys"], seated=False, timed=False))
    assert {"Hold C", "J ↓"} <= controls.keys()


def test_chosen_keys_are_stored_and_a_wrong_one_is_named(home):
    chosen = Settings(keys={"shoot": "b", "coach": ";"})
    assert (save_settings(chosen), load_settings()) == ("", (chosen, ""))
    assert (save_settings(Settings()), load_settings()) == ("", (Settings(), ""))
    for wrong in ('{shoot = "escape"}', '{fly = "b"}'):
        (home / "settings.toml").write_text(f"keys = {wrong}")
        assert "keys must be" in load_settings()[1]

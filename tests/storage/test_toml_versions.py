"""tomli reads the settings and tomlkit saves them, so both must know the same version of TOML."""

import pytest
from msgspec.structs import replace

from crokinole.storage.settings import Settings, load_settings, save_settings

# What TOML 1.1 added that a setting can use, and what each means by its specification.
NEW_IN_TOML_1_1 = {
    "a table over several lines": (
        'keys = {\n    shoot = "b",  # by the thumb\n    undo = "j"\n}',
        Settings(keys={"shoot": "b", "undo": "j"}),
    ),
    "a comma at the end of a table": ('keys = {shoot = "b",}', Settings(keys={"shoot": "b"})),
    "a character by two digits": ('south_name = "Jos\\xe9"', Settings(south_name="José")),
    "the escape character": ('south_name = "\\e"', Settings(south_name="\x1b")),
}
each_novelty = pytest.mark.parametrize(("text", "meant"), NEW_IN_TOML_1_1.values(), ids=NEW_IN_TOML_1_1)


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.toml"


@each_novelty
def test_settings_that_load_can_be_replaced(file, text, meant):
    file.write_text(text + "\n", "utf-8")
    assert load_settings() == (meant, "")
    assert save_settings(Settings(volume=5)) == ""
    assert load_settings() == (Settings(volume=5), "")


@each_novelty
def test_a_setting_that_is_not_changed_stays_as_it_was_written(file, text, meant):
    file.write_text(text + "\n", "utf-8")
    assert save_settings(replace(meant, volume=5)) == ""
    assert load_settings() == (replace(meant, volume=5), "")
    assert text in file.read_text("utf-8")

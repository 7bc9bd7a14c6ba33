import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from crokinole.files.fields import fields_of
from crokinole.storage.settings import Settings, load_settings, save_settings


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.toml"


def test_with_no_file_the_defaults_apply_and_nothing_is_written(home):
    assert load_settings() == (Settings(), "")
    assert not home.exists()


def test_every_setting_is_described():
    assert all(field.help for field in fields_of(Settings).values())


@settings(max_examples=10, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(name=st.text(max_size=24) | st.just('"\n[x]\x1b\x7f#\\'), sensitivity=st.floats(0.25, 4))
def test_settings_come_back_as_saved(name, sensitivity):
    chosen = Settings(south_name=name, flick_sensitivity=sensitivity, mute=True, quality="low")
    assert save_settings(chosen) == ""
    assert load_settings() == (chosen, "")


def test_a_file_from_notepad_keeps_its_comments(file):
    file.write_bytes("\ufeff# mine\r\nvolume = 30.0  # the baby sleeps\r\npace = 'Quick'".encode())
    loaded, warning = load_settings()
    assert (loaded, warning) == (Settings(volume=30, pace="quick"), "")
    assert save_settings(replace(loaded, volume=10)) == ""
    text = file.read_text("utf-8")
    assert text.startswith("# mine\n")
    assert "volume = 10  # the baby sleeps" in text
    assert "format = 3" in text
    assert load_settings() == (Settings(volume=10, pace="quick"), "")


def loaded_despite(file, line, said, applied):
    """Write a file with that wrong line between two sound ones, and check which settings apply."""
    file.write_bytes(b"mute = true\n" + line + b'\npace = "quick"\n')
    loaded, warning = load_settings()
    assert loaded == applied
    assert said in warning
    assert str(file) in warning
    return loaded


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (b"volume = 101", "volume must be a whole number from 0 to 100"),
        (b"flick_sensitivity = nan", "flick_sensitivity must be"),
        (b"volum = 3", "Did you mean 'volume'?"),
        (b'south_name = "' + b"x" * 25 + b'"', "at most 24 characters"),
    ],
)
def test_a_wrong_value_is_reported_and_kept_and_other_changes_are_still_saved(file, line, said):
    loaded = loaded_despite(file, line, said, Settings(mute=True, pace="quick"))
    assert save_settings(replace(loaded, pace="relaxed"), before=loaded) == ""
    assert line in file.read_bytes().splitlines()
    assert load_settings()[0] == Settings(mute=True, pace="relaxed")


@pytest.mark.parametrize(
    ("line", "said", "applied"),
    [
        (b"aids = path", "line 2", Settings()),
        (b'south_name = "Ren\xe9"', "line 2 is not UTF-8", Settings()),
        (b"format = 4", "a newer release", Settings(mute=True, pace="quick")),
        (b"format = true", "format must be from 1 to 3", Settings(mute=True, pace="quick")),
    ],
)
def test_a_file_that_cannot_be_read_is_reported_and_left_alone(file, line, said, applied):
    loaded, text = loaded_despite(file, line, said, applied), file.read_bytes()
    assert "changes are not saved" in load_settings()[1]
    assert "not saved" in save_settings(replace(loaded, pace="relaxed"), before=loaded)
    assert file.read_bytes() == text


@pytest.mark.parametrize(
    ("lines", "hand"),
    [
        ('human_error = "none"', "real"),
        ('human_error = "club"', "real"),
        ('human_error = "Champion"', "easy"),
        ('format = 2\nhuman_error = "none"\nhand = "exact"', "exact"),
        ('format = 2\nhuman_error = "expert"\nhand = "exact"', "easy"),
        ('format = 2\nhuman_error = "novice"\nhand = "easy"', "real"),
        ('format = 2\nhuman_error = "champion"\nhand = "real"', "real"),
        ('format = 2\nhuman_error = "champion"', "real"),
    ],
)
def test_a_stored_human_error_becomes_the_nearest_hand(file, lines, hand):
    file.write_text(f'{lines}\naids = "contact"')
    loaded = Settings(hand=hand, aids="contact")
    assert load_settings() == (loaded, "")
    assert save_settings(loaded, before=loaded) == ""
    assert load_settings() == (loaded, "")


def test_human_error_leaves_the_file_with_its_comment(file, first_format):
    file.write_bytes((first_format / "settings.toml").read_bytes())
    assert save_settings(load_settings()[0]) == ""
    assert "error" not in file.read_text("utf-8")


@pytest.mark.skipif(os.name == "nt", reason="on Windows only an administrator may make a link")
def test_a_linked_file_stays_a_link(file, tmp_path):
    (tmp_path / "dotfile").write_text("volume = 1\n")
    file.symlink_to(tmp_path / "dotfile")
    assert save_settings(Settings(volume=2)) == ""
    assert "volume = 2" in (tmp_path / "dotfile").read_text()


def test_a_full_disk_warns_and_keeps_the_old_settings(full_disk):
    save_settings(Settings(volume=5))
    with full_disk():
        warning = save_settings(Settings(volume=6))
    assert "not saved" in warning
    assert load_settings() == (Settings(volume=5), "")

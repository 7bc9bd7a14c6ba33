"""Which password a relay is given, and who can read the files that hold secrets."""

import os
import shutil
import stat

import pytest
from msgspec.structs import replace

from crokinole.distance.opening import resume_meeting
from crokinole.distance.relays import read_relays, with_own_logins
from crokinole.files.folders import replacement_file
from crokinole.storage.settings import Settings, save_settings, settings_path

BARE, RIGHT, WRONG = "mqtt://127.0.0.1:1", "mqtt://ann:right@127.0.0.1:1", "mqtt://ann:wrong@127.0.0.1:1"
needs_modes = pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions.")


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("addresses", [(BARE, RIGHT), (RIGHT, BARE), (WRONG, RIGHT)])
def test_one_relay_is_one_entry_with_its_last_password(addresses):
    assert read_relays(addresses) == with_own_logins(addresses, ()) == (RIGHT,)


@pytest.mark.slow
def test_a_game_takes_the_password_that_is_given_or_else_the_lists_or_else_its_own(town):
    (ann := town.home()).host()
    ann.close()
    for listed, given, used in [
        (WRONG, None, WRONG),
        (RIGHT, None, RIGHT),
        (BARE, [BARE], RIGHT),
        (WRONG, [BARE], WRONG),
        (WRONG, [RIGHT], RIGHT),
    ]:
        with ann.at_home():
            assert not save_settings(replace(Settings(), relays=(listed,)))
            ann.meeting = resume_meeting(ann.code, ann.equipment, given)
        assert (ann.meeting.relays, ann.under_way[0].relays) == ((used,), (BARE,))
        ann.close()


@needs_modes
@pytest.mark.usefixtures("usual_umask")
def test_settings_are_private_only_while_they_hold_a_password(tmp_path):
    for relay, mode in ((BARE, 0o644), (RIGHT, 0o600), (BARE, 0o644)):
        assert not save_settings(replace(Settings(), relays=(relay,)))
        assert mode_of(settings_path()) == mode
    with replacement_file(tmp_path / "secret", private=True) as file:
        assert stat.S_IMODE(os.fstat(file.fileno()).st_mode) == 0o600


@needs_modes
@pytest.mark.usefixtures("usual_umask")
def test_a_meetings_keys_are_private_even_if_its_folder_must_be_made_again(town):
    (ann := town.home()).host()
    assert (mode_of(ann.meeting_file.parent), mode_of(ann.meeting_file)) == (0o700, 0o600)
    shutil.rmtree(ann.meeting_file.parent)
    ann.meeting.lobby.allow_watchers(True)
    ann.close()
    assert (mode_of(ann.meeting_file.parent), mode_of(ann.meeting_file)) == (0o700, 0o600)

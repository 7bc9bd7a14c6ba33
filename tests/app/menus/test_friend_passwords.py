"""Relays for members, and what the pages on the way to a friend's game warn of."""

import pytest
from msgspec.structs import replace

from app.menus.inviting import a_window
from app.playing import assert_readable
from crokinole.distance.invitations import Invitation
from crokinole.play.record import Player
from crokinole.storage.settings import load_settings, save_settings

pytestmark = [pytest.mark.usefixtures("display"), pytest.mark.slow]

MEMBERS = "mqtt://club:se%20cr%25t%401@127.0.0.1:1"


@pytest.fixture
def window(tmp_path):
    with a_window(tmp_path, (640, 480)) as window:
        yield window


def refused_by_the_relay(window):
    code = window.town.home("Bob").host()
    window.settle()
    window.network.relay.members_address = MEMBERS
    window.join(code)
    assert window.says("does not allow you in without a name and password")
    assert not window.says("cannot be reached")
    return code


def test_a_password_is_given_on_the_page_by_the_keys_and_a_wrong_one_is_told_apart(window):
    refused_by_the_relay(window)
    for password, answer in (("sesame", "with that name and password"), ("se cr%t@1", "Waiting for Bob")):
        window.driver.key("Return")
        assert_readable(window.driver)
        for text in ("club", password):
            window.driver.type(text)
            window.driver.key("Return")
        window.settle()
        assert window.says(answer)
    assert load_settings()[0].relays == window.meeting.relays == (MEMBERS,)


def test_a_password_that_is_added_to_the_settings_file_later_is_used(window):
    code = refused_by_the_relay(window)
    window.click("Back", "Check for moves")
    window.until("1 game could not be checked.")
    assert window.says("without a name and password")
    save_settings(replace(load_settings()[0], relays=(MEMBERS,)))
    window.click("Continue")
    window.until("Waiting for Bob")
    window.click("Back")
    window.display.push(window.routes.ask_to_join(Invitation(code, tuple(window.network.addresses)), []))
    window.settle(1)
    assert (window.says("who runs 127.0.0.1:2"), window.says("127.0.0.1:1")) == (True, False)
    window.click("Connect")
    window.until_page("WaitingPage")
    assert window.meeting.relays == (MEMBERS, window.network.addresses[1])


def test_whoever_has_a_name_that_cannot_be_drawn_is_told_what_friends_see(window):
    window.driver.app.preferences.seat_person("south", "李 عمر")
    window.click("Play a friend", "Join")
    assert window.says("Your friends will see each as a question mark.")
    window.click("Only watch")
    assert not window.says("question mark")
    window.join(window.town.home("Bob").host(), [Player(name="李")])
    assert window.says("question mark")


def test_the_table_asks_for_a_password_that_is_wanted_in_mid_game(window):
    bob = window.town.home("Bob")
    window.join(bob.host())
    window.admitted_by(bob)
    window.until_page("FriendGameScreen")
    window.network.relay.members_address = MEMBERS
    window.until("The relay wants a password")
    assert_readable(window.driver)
    window.click("Give a password…", "Give a password…")
    assert window.page == "PasswordPage"

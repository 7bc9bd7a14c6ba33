"""Relays' addresses, the words about them, and their settings. Nothing here connects."""

import pytest
from msgspec.structs import replace

from crokinole.cli.friend_options import relays_from_settings
from crokinole.distance.relays import (
    DEFAULT_RELAYS,
    about_relay,
    read_relay,
    read_relays,
    relay_name,
    without_login,
)
from crokinole.errors import BadInput
from crokinole.storage.relay_addresses import Relay, parse_relay
from crokinole.storage.settings import Settings, load_settings, save_settings, settings_path


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("mqtt://club.example", ("mqtt", "club.example", 1883, "", "")),
        (" MQTTS://Club.Example./\r\n", ("mqtts", "club.example", 8883, "", "")),
        ("wss://club.example", ("wss", "club.example", 443, "/mqtt", "")),
        ("wss://club.example/", ("wss", "club.example", 443, "/", "")),
        ("wss://club.example:8081/Our/relay?a=1", ("wss", "club.example", 8081, "/Our/relay?a=1", "")),
        ("mqtt://192.0.2.7:1884", ("mqtt", "192.0.2.7", 1884, "", "")),
        ("mqtt://[2001:DB8:0::1]", ("mqtt", "2001:db8::1", 1883, "", "")),
        ("mqtts://[::1]:9", ("mqtts", "::1", 9, "", "")),
        ("mqtt://bücher.example", ("mqtt", "xn--bcher-kva.example", 1883, "", "")),
        ("mqtts://Ann:p@ss/#:d@club.example", ("mqtts", "club.example", 8883, "", "Ann:p@ss/#:d")),
    ],
)
def test_an_address_is_read_and_its_standard_spelling_means_the_same(typed, parts):
    assert parse_relay(typed) == parse_relay(read_relay(typed)) == Relay(*parts)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "must begin with"),
        ("ann:sesame@club.example", "must begin with"),
        ("https://ann:sesame@club.example", "must begin with"),
        ("ws://club.example", "must begin with"),
        ("mqtt://", "name or number"),
        ("mqtt://ann:sesame@", "name or number"),
        ("mqtt://club..example", "name or number"),
        ("mqtt://[sesame]", "name or number"),
        ("mqtt://[1::2::3]", "name or number"),
        ("mqtt://2001:db8::1", "square brackets"),
        ("mqtt://ann:sesame", "port"),
        ("mqtt://club.example:", "port"),
        ("mqtt://club.example:0", "port"),
        ("mqtt://club.example:65536", "port"),
        ("mqtt://club.example:²", "port"),
        ("mqtt://:sesame@club.example", "needs a name"),
        ("mqtt://club.example/sesame", "Only a wss://"),
        ("wss://club.example/<sesame>", "cannot be used there"),
        ("wss://club.example/a\r\nHost:b", "hidden characters"),
        ("mqtt://ann:open sesame@club.example", "spaces"),
        ("mqtt://" + "a." * 150, "at most 300"),
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_an_error_says_what_is_wrong_and_nothing_shows_the_password(typed, words):
    with pytest.raises(BadInput, match=words) as raised:
        read_relay(typed)
    assert "sesame" not in str(raised.value) + relay_name(typed) + about_relay(typed) + without_login(typed)


def test_two_spellings_of_one_relay_count_once():
    assert read_relays(["mqtt://a.example:1883", "MQTT://A.example/"]) == ("mqtt://a.example",)


def test_the_default_is_secure_and_players_are_told_who_runs_it():
    [default] = DEFAULT_RELAYS
    assert read_relay(default) == default == "mqtts://test.mosquitto.org:8886"
    assert relay_name(default) == "test.mosquitto.org"
    assert "run by the Eclipse Mosquitto project" in about_relay(default)


@pytest.mark.parametrize(
    "address",
    [
        "mqtts://ann:sesame@club.example:9",
        "mqtts://test.mosquitto.org.example",
        "mqtts://test.mosquitto.org:sesame@club.example",
    ],
)
def test_nothing_is_claimed_about_who_runs_another(address):
    about = about_relay(address)
    assert f"does not know who runs {relay_name(address)}." in about
    assert "network address" in about
    assert "no player's name, no rule and no move" in about
    assert "sesame" not in about + without_login(address)


def test_a_relay_without_tls_is_said_to_show_more():
    assert "Others on the network" not in about_relay("wss://club.example")
    assert "Others on the network" in about_relay("mqtt://club.example")
    assert "password" not in about_relay("mqtt://club.example")
    assert "read the relay's password" in about_relay("mqtt://ann:sesame@club.example")


def settings_with(line):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_text(f"format = 3\nvolume = 5\n{line}\n")
    return load_settings()


def test_a_line_that_is_not_toml_is_quoted_without_its_password():
    warning = settings_with("relays = [mqtts://ann:open@sesame@club.example]")[1]
    assert "relays = [mqtts://...@club.example]" in warning


def test_the_command_line_does_not_take_the_default_for_a_file_that_cannot_be_read():
    settings_with('relays = ["mqtt://club.example]')
    with pytest.raises(BadInput, match="Mend the file, or name a relay"):
        relays_from_settings()


def test_the_relays_are_the_default_until_others_are_saved():
    assert (Settings().relays, Settings().agreed_relays) == (DEFAULT_RELAYS, ())
    chosen = Settings(relays=("mqtt://a.example", "wss://b.example"), agreed_relays=("mqtt://a.example",))
    assert save_settings(chosen) == ""
    assert load_settings() == (chosen, "")


@pytest.mark.parametrize("value", ['["MQTT://Club.example:1883"]', '"mqtt://club.example"'])
def test_a_relay_may_be_written_in_any_spelling_with_or_without_a_list(value):
    assert settings_with(f"relays = {value}") == (Settings(volume=5, relays=("mqtt://club.example",)), "")


@pytest.mark.parametrize(
    "value",
    [
        '["mqqt://ann:sesame@club.example"]',
        '[["mqtt://ann:sesame@club.example"]]',
        "[]",
        "7",
        str([f"mqtt://ann:sesame@{number}.example" for number in range(6)]),
    ],
)
def test_a_bad_list_gives_a_warning_and_never_the_public_relay(value):
    settings, warning = settings_with(f"relays = {value}")
    assert "relays: " in warning
    assert "sesame" not in warning
    assert settings.relays
    assert not set(settings.relays) & set(DEFAULT_RELAYS)
    assert save_settings(replace(settings, volume=6), settings) == ""
    assert f"relays = {value}" in settings_path().read_text()

"""The carrier, through a real Mosquitto on 127.0.0.1."""

import getpass
import re
import shutil
import subprocess
import sys
import threading
import time

import pytest
from paho.mqtt import publish

from catalogue.kit import ROOT
from crokinole.distance.carrier import MAX_MESSAGE_BYTES, RelayStatus
from crokinole.distance.mqtt_link import Timing
from crokinole.distance.relays import with_login
from distance.carrying import QUICK, ends, until
from distance.mosquitto import Mosquitto, free_port
from marks import slow

BIGGEST = bytes(index % 251 for index in range(MAX_MESSAGE_BYTES))


@pytest.fixture
def end():
    with ends() as make:
        yield make


def kept_at(relay, end):
    """Return the messages that a relay keeps, by slot."""
    visitor = end("visitor", relay.url).up()
    end("marker", relay.url).up().close()
    visitor.hear("marker", b"bye")  # which comes after all that was kept
    return {slot: message for slot, message, was_kept in visitor.heard if was_kept}


def write_as_a_stranger(relay, *messages):
    packets = [(f"game/1/{slot}", message, 1, True) for slot, message in messages]
    publish.multiple(packets, "127.0.0.1", relay.port)


@pytest.mark.parametrize("scheme", ["mqtt", *slow("mqtts", "wss")])
def test_two_homes_hear_each_other_and_not_themselves_and_the_last_message_is_kept(start_relay, end, scheme):
    relay = start_relay(scheme)
    ann, bob = end("ann", relay.url).up(), end("bob", relay.url).up()
    assert (ann.relays, ann.connections, ann.is_delivered) == ([RelayStatus(relay.url, "up")], 1, False)
    ann.deliver(b"first")
    ann.deliver(BIGGEST)
    bob.deliver(b"reply")
    ann.hear("bob", b"reply")
    ann.close()
    bob.hear("ann", b"bye")
    assert ann.heard == [("bob", b"reply", False)]
    assert bob.heard == [("ann", b"first", False), ("ann", BIGGEST, False), ("ann", b"bye", False)]
    assert kept_at(relay, end) == {"ann": BIGGEST, "bob": b"reply"}


@pytest.mark.slow
def test_an_empty_message_clears_the_slot(relay, end):
    ann = end("ann", relay.url)
    ann.deliver(b"hello")
    ann.deliver(b"")
    assert kept_at(relay, end) == {}


@pytest.mark.slow
def test_closing_sends_what_is_left_even_before_the_relay_has_been_reached(relay, end):
    bob, ann = end("bob", relay.url).up(), end("ann", relay.url)
    ann.send(b"last", urgent=False)
    ann.close()
    ann.send(b"too late", urgent=True)
    bob.hear("ann", b"bye")
    assert bob.heard == [("ann", b"last", False), ("ann", b"bye", False)]


def test_a_relay_that_returns_empty_gets_the_latest_message_and_no_other(relay, end):
    ann = end("ann", relay.url)
    ann.deliver(b"old")
    relay.kill()
    assert ann.why_down()
    assert not ann.is_delivered
    for number in range(1000):
        ann.send(b"%d" % number, urgent=True)
    relay.wipe()
    relay.start()
    until(lambda: ann.is_delivered)
    assert (ann.connections, kept_at(relay, end)) == (2, {"ann": b"999"})
    relay.wipe()
    until(lambda: ann.connections == 3 and ann.is_delivered)
    assert kept_at(relay, end) == {"ann": b"999"}


@pytest.mark.slow
def test_every_relay_is_used_at_once_and_one_is_enough(start_relay, end):
    first, second = start_relay(), start_relay("wss")
    ann = end("ann", first.url, second.url).up()
    bob, cy = end("bob", first.url).up(), end("cy", second.url).up()
    ann.deliver(b"to both")
    bob.hear("ann", b"to both")
    cy.hear("ann", b"to both")
    first.kill()
    ann.why_down()
    ann.deliver(b"to one")
    cy.hear("ann", b"to one")
    assert [status.state for status in ann.relays] == ["down", "up"]


@pytest.mark.slow
def test_oversized_messages_never_arrive_and_hold_nothing_up(relay, end):
    bob = end("bob", relay.url).up()
    sizes = [MAX_MESSAGE_BYTES + 1, 1_000_000, *[70_000] * 50]
    write_as_a_stranger(relay, *((f"junk{index}", bytes(size)) for index, size in enumerate(sizes)))
    end("ann", relay.url).deliver(b"hello")
    bob.hear("ann", b"hello")
    assert (bob.heard, bob.connections) == ([("ann", b"hello", False)], 1)
    assert kept_at(relay, end) == {"ann": b"hello"}
    with pytest.raises(ValueError, match="limit"):
        bob.send(BIGGEST + b"!", urgent=True)


@pytest.mark.slow
@pytest.mark.parametrize("written", [b"junk", b""])
def test_a_home_puts_back_its_message_when_another_writes_over_it(relay, end, written):
    bob, ann = end("bob", relay.url).up(), end("ann", relay.url)
    ann.deliver(b"mine")
    write_as_a_stranger(relay, ("ann", written))
    until(lambda: bob.heard.count(("ann", b"mine", False)) == 2)
    assert ann.heard == ([("ann", written, False)] if written else [])
    assert kept_at(relay, end) == {"ann": b"mine"}


@pytest.mark.slow
def test_two_addresses_of_one_relay_do_not_set_off_an_echo(start_relay, end):
    other_port = free_port()
    relay = start_relay(lines=[f"listener {other_port} 127.0.0.1"])
    ann = end("ann", relay.url, f"mqtt://127.0.0.1:{other_port}").up()
    bob = end("bob", relay.url).up()
    ann.deliver(b"mine")
    until(lambda: len(bob.heard) == 2)
    bob.deliver(b"reply")
    until(lambda: len(ann.heard) == 2)
    assert (ann.heard, bob.heard) == ([("bob", b"reply", False)] * 2, [("ann", b"mine", False)] * 2)


@pytest.mark.slow
def test_a_fault_in_receiving_is_logged_and_the_next_message_still_comes(relay, end, caplog):
    ann, bob = end("ann", relay.url), end("bob", relay.url, receive=lambda *message: 1 / 0).up()
    ann.deliver(b"one")
    ann.deliver(b"two")
    until(lambda: len(caplog.records) == 2)
    assert "ZeroDivisionError" in caplog.text
    assert (bob.relays[0].state, bob.connections) == ("up", 1)


@pytest.mark.slow
def test_a_stream_of_messages_is_thinned_to_two_a_second(relay, end):
    bob, ann = end("bob", relay.url).up(), end("ann", relay.url, timing=Timing()).up()
    began, number = time.monotonic(), 0
    while len(bob.heard) < 5:
        number += 1
        ann.send(b"%d" % number, urgent=True)
        time.sleep(0.01)
    assert time.monotonic() - began >= 2  # the fifth is the first of the third second
    bob.hear("ann", b"%d" % number)


@pytest.mark.slow
def test_the_others_get_the_farewell_of_a_home_that_is_killed(relay, end):
    bob = end("bob", relay.url).up()
    program = f"from distance.carrying import End; End('ann', {relay.url!r}).deliver(b'hello'); input()"
    with subprocess.Popen([sys.executable, "-c", program], cwd=ROOT / "tests", stdin=subprocess.PIPE) as ann:
        bob.hear("ann", b"hello")
        ann.kill()
    bob.hear("ann", b"bye")
    assert kept_at(relay, end) == {"ann": b"hello"}


@pytest.mark.slow
def test_closing_leaves_no_thread(relay, end):
    before = set(threading.enumerate())
    end("ann", relay.url, f"mqtt://127.0.0.1:{free_port()}").close()
    until(lambda: set(threading.enumerate()) <= before)


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["mqtts", "wss"])
def test_a_certificate_must_be_trusted_and_be_the_relays_own(start_relay, end, scheme):
    misnamed = start_relay(scheme, names=["club.example"])
    assert "certificate cannot be trusted" in end("ann", misnamed.url).why_down()
    with Mosquitto(scheme) as unknown:
        assert "certificate cannot be trusted" in end("ann", unknown.url).why_down()


@pytest.mark.slow
def test_a_quiet_connection_outlasts_every_timeout(tls_relay, end):
    ann = end("ann", tls_relay.url, timing=QUICK._replace(patience=2, keepalive=2)).up()
    time.sleep(4.5)
    ann.deliver(b"still here")
    assert ann.connections == 1


@pytest.mark.slow
def test_the_manuals_file_for_a_club_works_and_keeps_messages_through_a_restart(start_relay, end):
    relay, secure_port = start_relay("mqtts"), free_port()
    relay.kill()
    text = "".join(re.findall(r"(?s)```ini\n(.*?)```", (ROOT / "docs" / "relays.md").read_text("utf-8")))
    for theirs, ours in {
        "listener 1883": f"listener {relay.port} 127.0.0.1",
        "listener 8883": f"listener {secure_port} 127.0.0.1",
        "/var/lib/mosquitto": relay.folder,
        "/etc/mosquitto/certs/fullchain.pem": relay.folder / "certificate.pem",
        "/etc/mosquitto/certs/privkey.pem": relay.folder / "key.pem",
    }.items():
        assert theirs in text
        text = text.replace(theirs, str(ours))
    assert text.count("listener") == text.count(" 127.0.0.1")
    relay.scheme, relay.configuration = "mqtt", lambda: f"user {getpass.getuser()}\n{text}"
    relay.start()
    ann = end("ann", f"mqtts://127.0.0.1:{secure_port}")
    ann.deliver(BIGGEST)
    ann.close()
    relay.stop()
    relay.start()
    assert kept_at(relay, end) == {"ann": BIGGEST}


@pytest.mark.slow
def test_the_wrong_kind_of_address_for_a_port_is_explained(relay, tls_relay, end):
    for address in (
        f"mqtts://127.0.0.1:{relay.port}",
        f"mqtt://127.0.0.1:{tls_relay.port}",
        f"wss://127.0.0.1:{tls_relay.port}",
    ):
        assert "Check its address and port" in end("ann", address).why_down(), address


def password_file(path):
    subprocess.run([shutil.which("mosquitto_passwd"), "-c", "-b", path, "ann", "p@ss word"], check=True)
    return path


@pytest.mark.slow
def test_a_relay_may_ask_for_a_password_which_no_status_shows(start_relay, end, tmp_path):
    relay = start_relay(lines=["allow_anonymous false", f"password_file {password_file(tmp_path / 'words')}"])
    for login, words in (("", "without a name and password"), ("ann:wrong@", "with that name and password")):
        ann = end("ann", relay.url.replace("//", f"//{login}"))
        assert (words in ann.why_down(), "wrong" in ann.why_down()) == (True, False)
        assert ann.relays[0].wants_login
    for address in (relay.url.replace("//", "//ann:p@ss%20word@"), with_login(relay.url, "ann", "p@ss word")):
        assert end("ann", address).up().relays == [RelayStatus(relay.url, "up")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("acl_file {rules}", "does not allow you in"),
        ("retain_available false", "does not keep messages"),
        ("max_qos 0", "does not keep messages"),
        ("max_packet_size 1000", "as big as"),
    ],
)
def test_a_relay_that_will_not_keep_a_message_is_down_and_says_why(start_relay, end, tmp_path, line, words):
    (tmp_path / "rules").write_text("topic read #\n")
    ann = end("ann", start_relay(lines=[line.format(rules=tmp_path / "rules")]).url)
    ann.send(BIGGEST, urgent=True)
    assert words in ann.why_down()
    assert not ann.is_delivered

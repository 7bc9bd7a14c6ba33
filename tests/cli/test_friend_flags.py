"""The flags of `crokinole host` and `crokinole join`, with no window and no relay."""

import pytest

from catalogue.kit import folder
from cli.running import complaint, run
from crokinole.distance.codes import code_for, spaced
from crokinole.distance.invitations import Invitation, invitation_text
from crokinole.distance.meeting_files import has_meeting
from distance.homes import Town

CODE, RELAY, OTHER_RELAY = code_for(b"a host's key"), "mqtt://127.0.0.1:1", "wss://127.0.0.1:2"


@pytest.fixture(autouse=True)
def window(monkeypatch, home):
    """What the window was opened with, after the registry."""
    opened = []
    folder(home, {"settings.toml": f'relays = ["{RELAY}"]\nsouth_name = "Ann"\nnorth_name = "Nan"\n'})
    for name in ("open_host", "open_join"):
        monkeypatch.setattr(f"crokinole.app.launch.{name}", lambda _, *rest: opened.extend(rest))
    return opened


def seats(players):
    return ["friend" if player.elsewhere else f"{player.level} {player.name}".strip() for player in players]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["tournament"], ["human Ann", "friend"]),
        (["zombies"], ["human Ann", "friend"]),
        (["classic", "--seats", " Friend,HUMAN"], ["friend", "human Nan"]),
        (
            ["classic", "--seats", "club,friend,human,friend", "--name", " Zoë ", "--name", "Deep"],
            ["club Deep", "friend", "human Zoë", "friend"],
        ),
    ],
)
def test_a_host_seats_friends_people_and_computers(window, words, expected):
    assert run("host", *words).code == 0
    assert seats(window[1]) == expected
    assert window[2:] == [1, None, (RELAY,)]


def test_a_host_takes_what_play_does_and_relays_that_replace_the_list(window):
    flags = ["--with", "one-cheek", "--set", "rounds=3", "--seed", 7, "--best-of", 3]
    assert run("host", "tournament", *flags, *["--relay", OTHER_RELAY] * 2).code == 0
    assert (window[0].options["rounds"], list(window[0].modifiers)) == (3, ["one-cheek"])
    assert window[2:] == [3, 7, (OTHER_RELAY,)]


@pytest.mark.parametrize(
    "words", [[CODE.lower()], spaced(CODE).split("-"), list(CODE), [f" {spaced(CODE)}\n"]]
)
def test_a_code_is_read_in_any_case_and_spacing(window, words):
    assert run("join", *words).code == 0
    assert window == [Invitation(CODE), (), False, None]


def test_a_whole_invitation_brings_its_relays(window):
    assert run("join", invitation_text(CODE, [OTHER_RELAY]), "--as", "Club,human", "--name", "Bob").code == 0
    assert (window[0], seats(window[3])) == (Invitation(CODE, (OTHER_RELAY,)), ["club", "human Bob"])


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            ["play", "classic", "--seats", "human,friend"],
            "--seats: a friend who lives elsewhere is invited with",
        ),
        (["simulate", "classic", "--seats", "club,friend"], "`crokinole host`"),
        (["host", "classic", "--seats", "human,club"], "no seat is left for a friend"),
        (["host", "classic", "--seats", "friend,friend"], "the host takes a seat too"),
        (["host", "classic", "--seats", "human,freind"], "Did you mean 'friend'?"),
        (["host", "classic", "--json"], "only computers can play at this end"),
        (["host", "zombies", "--best-of", 3], "--best-of: a match needs two sides"),
        (["host", "classic", "--relay", "http://127.0.0.1"], "--relay: "),
        (["host", "classic", "--name", "Ann", "--name", "Bob"], "--name: there are more names than players"),
        (["host", "classic", "--name", "x" * 200], "--name: A name has at most"),
        (["join", CODE, "--name", "A\x1bb"], "--name: A player's name has characters"),
        (["join", CODE[:-1]], "too short"),
        (["join", CODE[:-1] + ("0" if CODE[-1] != "0" else "1"), "--json"], "There is a slip in that code"),
        (["join", CODE, "--json"], "Seat one, as in `--as club`, or add --watch"),
        (["join", CODE, "--as", "human", "--json"], "only computers can play at this end"),
        (["join", CODE, "--as", "friend"], "--as: "),
        (["join", CODE, "--as", "club,club,club,club"], "at most 3 seats"),
        (["join", CODE, "--as", "club", "--watch"], "--watch takes no seat"),
    ],
)
def test_bad_flags_are_refused_before_anything_is_opened_or_kept(window, home, words, expected):
    assert expected in complaint(*words)
    assert (window, [path.name for path in home.iterdir()]) == ([], ["settings.toml"])


def test_a_home_keeps_its_seat_whatever_the_flags_but_one_that_only_waited_to_watch_may_play(tmp_path):
    with Town(tmp_path) as town:
        ann, bob = town.home(), town.home()
        bob.join(ann.host(), [])
        with ann.at_home():
            assert "already open" in complaint("join", ann.code, "--as", "club")
        ann.close()
        bob.close()
        with ann.at_home():
            assert "go on as human" in run("join", ann.code, "--watch").err
            assert "a person plays this game here" in complaint("join", ann.code, "--json")
        with bob.at_home():
            assert (run("join", ann.code, "--watch").err, has_meeting(ann.code)) == ("", True)
            assert (run("join", ann.code, "--as", "club").err, has_meeting(ann.code)) == ("", False)


def test_ctrl_c_in_the_window_says_how_to_go_on(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("crokinole.app.launch.open_join", interrupt)
    ran = run("join", CODE)
    assert (ran.code, "nothing forfeited" in ran.err) == (130, True)

import random
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crokinole.distance.codes import code_for, spaced
from crokinole.distance.invitations import MAX_INVITATION, Invitation, invitation_text, read_invitation
from crokinole.distance.relays import DEFAULT_RELAYS, with_own_logins
from crokinole.errors import BadInput

CODE, OTHER_CODE = code_for(b"host"), code_for(b"another host")
RELAYS = ("wss://our-club.example:8443/the-relay", *DEFAULT_RELAYS, "mqtt://[2001:db8::1]")
TEXT = invitation_text(CODE, RELAYS)


def quoted(text, mark="> "):
    return textwrap.indent(text, mark)


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


def refusal(text):
    with pytest.raises(BadInput) as raised:
        read_invitation(text)
    return str(raised.value)


def test_an_invitation_to_the_default_relay_has_the_code_and_the_way_in_and_no_address():
    text = invitation_text(CODE, DEFAULT_RELAYS)
    assert spaced(CODE) in text
    assert "Join" in text
    assert "://" not in text
    assert read_invitation(text) == Invitation(CODE, ())


MANGLED = {
    "as it is": TEXT,
    "from Windows": "\ufeff" + TEXT.replace("\n", "\r\n"),
    "on one line": TEXT.replace("\n", " "),
    "in a reply": f"Yes! Ring 0161 4960 00123.\n\nOn 2026-12-31, Ann <ann@a.example> wrote:\n{quoted(TEXT)}",
    "quoted twice": quoted(wrapped(TEXT, 52), ">> "),
    "twice over": f"{TEXT}\n{quoted(TEXT)}",
    "with smart signs": TEXT.replace("-", "–").replace('\n"', "\n“").replace('"', "”"),
    "with French quotes": TEXT.replace('\n"', "\n«\u00a0").replace('"', "\u00a0»"),
    "with no quotes": TEXT.replace('"', "") + ".",
    "with hidden breaks": TEXT.replace("-", "-\u200b").replace("/", "/\u00ad"),
    "with links added": TEXT.replace("our-club.example", "our-club.example<http://our-club.example>"),
    "in lower case": f"well-made-games, come play later\n{TEXT.lower()}",
    "over a signature": f"{TEXT}\n--\nhttps://a.example/{spaced(OTHER_CODE)} Order ABCD-1234-56789",
    "in Japanese": f"クロキノールで遊ぼう！コードは{spaced(CODE)}です。中継は{'と'.join(RELAYS)}です。",
    "in Hebrew": f"הקוד הוא \u2066{spaced(CODE)}\u2069 " + " ".join(f"\u200e{url}\u200f," for url in RELAYS),
}


@pytest.mark.parametrize("text", MANGLED.values(), ids=list(MANGLED))
def test_the_reader_ends_with_the_hosts_code_and_whole_list_of_relays(text):
    assert read_invitation(text) == Invitation(CODE, RELAYS)


@pytest.mark.slow
def test_so_they_do_wherever_the_lines_were_broken():
    for width in range(16, 80):
        assert read_invitation(quoted(wrapped(TEXT, width))) == Invitation(CODE, RELAYS), width


@pytest.mark.parametrize(
    "text",
    [
        CODE,
        " ".join(CODE.lower()),
        f"crokinole join {CODE}",
        f"hi gran, come play later, it's {spaced(CODE).replace('-', ' ').lower()}!",
    ],
)
def test_a_code_alone_or_in_a_friends_own_words_is_found(text):
    assert read_invitation(text) == Invitation(CODE, ())


@pytest.mark.slow
def test_any_code_is_found_even_one_with_no_digit():
    codes = [code_for(random.Random(seed).randbytes(32)) for seed in range(300)]
    assert any(code.isalpha() for code in codes)
    for code in codes:
        assert read_invitation(invitation_text(code, ()).lower()).code == code


def test_a_password_stays_at_home_and_the_friend_uses_their_own():
    text = invitation_text(CODE, ["mqtts://ann:sesame@club.example", "mqtt://club.example"])
    assert "sesame" not in text
    assert "ann" not in text
    assert text.count("You will need a name and password for club.example.") == 1
    relays = with_own_logins(read_invitation(text).relays, ["mqtts://bob:barley@club.example"])
    assert relays == ("mqtts://bob:barley@club.example", "mqtt://club.example")


SLIP = spaced(CODE[1] + CODE[0] + CODE[2:])
REFUSED = {
    "Type the code": "",
    "too short": CODE[:-1],
    "a slip": TEXT.replace(spaced(CODE), SLIP),
    "no code in that": "Shall we come play later, or is tomorrow better for you?",
    "more than one code": TEXT + invitation_text(OTHER_CODE, ()),
    "at most 5": TEXT + " mqtt://a.example mqtt://b.example mqtt://c.example",
    "port": f"{CODE} mqtt://a.example:99999",
    "at most 20,000 characters": TEXT.ljust(MAX_INVITATION + 1),
}


@pytest.mark.parametrize("words", REFUSED)
def test_an_error_says_what_is_wrong(words):
    assert words in refusal(REFUSED[words])


@pytest.mark.slow
@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([CODE, "mqtt://", "wss://", *'"\n>@:[]-./ ']) | st.text(max_size=4)))
def test_any_text_gives_an_invitation_that_can_be_passed_on_or_else_an_error(parts):
    try:
        invitation = read_invitation("".join(parts))
    except BadInput:
        return
    assert read_invitation(invitation_text(*invitation)).code == invitation.code

import random
from itertools import combinations

import pytest

from crokinole.distance.codes import ALPHABET, code_for, read_code, spaced
from crokinole.errors import BadInput

CODES = [code_for(random.Random(seed).randbytes(32)) for seed in range(500)]
CODE = next(code for code in CODES if {"0", "1"} <= set(code))


def refusal(text):
    with pytest.raises(BadInput) as raised:
        read_code(text)
    return str(raised.value)


def test_a_code_is_thirteen_characters_that_a_child_can_type_and_each_of_them_varies():
    assert set(ALPHABET) == set("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ") - set("ILOU")
    assert len(set(CODES)) == len(CODES)
    assert [set(column) for column in zip(*CODES, strict=True)] == [set(ALPHABET)] * 13
    assert [read_code(spaced(code)) for code in CODES] == CODES


def test_the_check_is_a_weighted_sum_in_the_field_of_32_elements():
    # The twelfth character's weight is x, and the eighth's is x⁵, which is x² + 1.
    for code in ("0000000000000", "0000000000012", "0000000100005"):
        assert read_code(code) == code


def test_every_wrong_character_is_caught():
    for code in CODES[:5]:
        for place in range(13):
            for wrong in set(ALPHABET) - {code[place]}:
                assert "slip" in refusal(code[:place] + wrong + code[place + 1 :])


def is_code(text):
    try:
        return read_code(text) == text
    except BadInput:
        return False


@pytest.mark.slow
@pytest.mark.parametrize("place", range(12))
def test_every_swap_of_any_two_neighbours_at_any_place_is_caught(place):
    for first, second in combinations(ALPHABET, 2):
        # One character elsewhere is chosen to make the code right.
        drafts = (
            f"{'7' * place}{first}{second}{'K' * (10 - place)}{free}"
            if place < 6
            else f"{free}{'7' * (place - 1)}{first}{second}{'K' * (11 - place)}"
            for free in ALPHABET
        )
        code = next(filter(is_code, drafts))
        assert "slip" in refusal(code[:place] + second + first + code[place + 2 :])


@pytest.mark.slow
def test_a_swap_of_characters_that_are_apart_is_caught_too():
    for code in CODES[:20]:
        for left, right in combinations(range(13), 2):
            swapped = list(code)
            swapped[left], swapped[right] = code[right], code[left]
            assert is_code("".join(swapped)) == (code[left] == code[right])


@pytest.mark.slow
@pytest.mark.parametrize(
    "typed",
    [
        CODE.lower(),
        " ".join(CODE),
        f"\ufeff {spaced(CODE).title()}. \r\n",
        f"“{spaced(CODE)}”",
        f"**{CODE}**",
        *(spaced(CODE).replace("-", dash) for dash in "‐‑‒–—―−－_\u00a0\u00ad\u200b\t"),
        CODE.replace("0", "O").replace("1", "I"),
        CODE.replace("0", "o").replace("1", "l"),
        "".join(chr(ord(character) + 0xFEE0) for character in CODE),  # as a Japanese keyboard gives it
    ],
    ids=ascii,
)
def test_a_code_is_read_however_it_was_typed(typed):
    assert read_code(typed) == CODE


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (" - ", "Type the code"),
        (CODE[:-1], "too short: 1 of its 13 letters and digits is missing"),
        (CODE[:4], "too short: 9 of its 13 letters and digits are missing"),
        (CODE + "7", "too long: it has 14"),
        ("u" + CODE[1:], "No code has a U"),
        ("#" + CODE[1:], "No code has “#”"),
        ("Ж" + CODE[1:], "No code has “Ж”"),
        ("\x01" + CODE, "hidden character"),
        ("\ud800" + CODE, "hidden character"),
        (CODE * 10_000, "far too long"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_an_error_says_what_is_wrong(typed, words):
    assert words in refusal(typed)

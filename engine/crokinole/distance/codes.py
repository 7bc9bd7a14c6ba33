"""This module makes the short code of a meeting, and reads one as people type or paste it."""

import hashlib
import unicodedata
from typing import Final

from crokinole.errors import BadInput
from crokinole.messages import msg, plural

ALPHABET: Final = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's, which has no I, L, O or U
CODE_LENGTH: Final = 13  # twelve characters of the hash, and one that checks them
MAX_TYPED: Final = 200  # characters, with the spaces and dashes

_BITS: Final = 5  # in each character
_FIELD_POLYNOMIAL: Final = 0b100101  # x⁵ + x² + 1, in whose field the first 31 powers of x all differ
_LOOK_ALIKES: Final = str.maketrans("OIL", "011")
# Dashes, opening and closing quotes, and the invisible marks at which mail programs may break a line.
_SPACING_CATEGORIES: Final = ("Pd", "Pi", "Pf", "Cf")
_SPACING: Final = "−⁃ー·.,。'\"`*_"  # other dashes, the full stop that a phone adds, and a chat's markup


def code_for(host_key: bytes) -> str:
    """Return the code of the meeting whose host has this public key: 60 bits of its hash, and a check."""
    number = int.from_bytes(hashlib.blake2b(host_key, digest_size=8, person=b"crokinole code").digest())
    hashed = "".join(ALPHABET[(number >> shift) % len(ALPHABET)] for shift in range(59, 0, -_BITS))
    return hashed + ALPHABET[_checksum(hashed + "0")]


def spaced(code: str) -> str:
    """Return a code as it is shown, in three groups. Dashes keep it one word on a command line.

    >>> spaced("0123456789ABC")
    '0123-4567-89ABC'
    """
    return f"{code[:4]}-{code[4:8]}-{code[8:]}"


def read_code(text: str) -> str:
    """Return the code in `text`, in any letter case and spacing. Raise BadInput, which says what is wrong."""
    if len(text) > MAX_TYPED:
        raise BadInput(msg("That is far too long for a code, which has 13 letters and digits."))
    code = without_spacing(text)
    if not code:
        raise BadInput(msg("Type the code from your invitation. It has 13 letters and digits."))
    for character in code:
        if character not in ALPHABET:
            raise BadInput(_no_such_character(character))
    if len(code) < CODE_LENGTH:
        raise BadInput(
            plural(
                "That code is too short: {count} of its 13 letters and digits is missing.",
                "That code is too short: {count} of its 13 letters and digits are missing.",
                CODE_LENGTH - len(code),
            )
        )
    if len(code) > CODE_LENGTH:
        raise BadInput(
            msg("That code is too long: it has {typed} letters and digits instead of 13.", typed=len(code))
        )
    if _checksum(code):
        raise BadInput(msg("There is a slip in that code. Check each letter and digit, and their order."))
    return code


def without_spacing(text: str) -> str:
    """Return `text` in capitals, with no spaces or dashes, and with 0 for O and 1 for I and L."""
    return "".join(
        character
        for character in unicodedata.normalize("NFKC", text).upper().translate(_LOOK_ALIKES)
        if not character.isspace()
        and character not in _SPACING
        and unicodedata.category(character) not in _SPACING_CATEGORIES
    )


def _no_such_character(character: str) -> str:
    """Return the sentence for a character that is in no code."""
    if character == "U":
        return msg("No code has a U in it. Could it be a V?")
    if not character.isprintable():
        return msg("That has a hidden character in it. Type the code's 13 letters and digits afresh.")
    return msg("No code has “{character}” in it: only the letters A to Z, and digits.", character=character)


def _checksum(code: str) -> int:
    """Return the sum of a code's characters, each times its own power of x, in the field of 32 elements.

    It is 0 for a right code. No weight is 0 and no two are alike, so one wrong character changes the sum, and
    so does a swap of any two.
    """
    total = 0
    for character in code:
        total <<= 1
        if total >= len(ALPHABET):
            total ^= _FIELD_POLYNOMIAL
        total ^= ALPHABET.index(character)
    return total

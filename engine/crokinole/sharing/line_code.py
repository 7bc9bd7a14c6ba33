"""This module writes bytes as one word that survives a chat app, and finds that word in a message again.

The word is "Crok", a version digit, two characters of length, and then the compressed bytes with their
CRC-32. It has only letters and digits, so that no markup or link is seen in it, and none that look alike.
"""

import re
import zlib
from typing import Final

from crokinole.errors import BadInput
from crokinole.messages import msg

MAX_MESSAGE: Final = 20_000  # characters, with all that stands round the word
MAX_UNPACKED: Final = 32_000  # bytes

_VERSION: Final = "1"
_DIGITS: Final = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
_START: Final = re.compile("crok([1-9])", re.IGNORECASE)
_LONG_WORD: Final = re.compile(f"(?<![/\\\\.\\w])[{_DIGITS}]{{40,}}(?![/\\\\\\w]|\\.\\w)")
_SHORTEST: Final = 20  # characters, of anything that is taken for such a word
# These words compress to almost nothing. Lines that were sent depend on them, so they never change.
_COMMON: Final = (
    b"\xaccentre_rule\xacfoul_removes\xa9line_call\xabring_values\xa8friction\xaadisc_colours\xacsurface_wood"
    b"\xa9rail_wood\xaediscs_per_pair\xa5teams\xa9tie_break\xa6rounds\xa6target\xaediscs_per_side\xa7starter"
    b"\xa4pose\xa6radius\xa4mass\xa7neutral\xa5owner\xa4hand\xa6gutter\xa4east\xa4west\xc0\xc0\xa4bowl"
    b"\xa5north\xa5south"
)

DAMAGED: Final = msg("That line is cut short or mistyped. Copy all of it, and paste it again.")
_TOO_LONG: Final = msg("This position is too big for a line of text. Share it as a file.")


def as_word(data: bytes) -> str:
    """Return the word that holds `data`. Raise BadInput if it would be too long."""
    packer = zlib.compressobj(9, wbits=-15, zdict=_COMMON)
    packed = packer.compress(data) + packer.flush()
    # The first byte keeps any zeros after it from being lost in the number.
    body = _in_digits(int.from_bytes(b"\1" + packed + zlib.crc32(packed).to_bytes(4)))
    if len(data) > MAX_UNPACKED or len(body) >= len(_DIGITS) ** 2:
        raise BadInput(_TOO_LONG)
    return f"Crok{_VERSION}{_in_digits(len(body)).rjust(2, _DIGITS[0])}{body}"


def has_word(message: str) -> bool:
    """Return whether a message seems to hold such a word, whole or not."""
    start = _START.search(letters := _letters_of(message[:MAX_MESSAGE]))
    begins = bool(start and (start.start() == 0 or len(letters) - start.end() >= _SHORTEST))
    return begins or bool(_LONG_WORD.search(message[:MAX_MESSAGE]))


def data_in(message: str) -> bytes:
    """Return the bytes of the first whole word in a message. Raise BadInput if there is none."""
    if len(message) > MAX_MESSAGE:
        raise BadInput(
            msg("That is too much text. Copy only the line that begins with {start}.", start="Crok")
        )
    letters, is_newer = _letters_of(message), False
    for start in list(_START.finditer(letters))[:20]:
        if packed := _checked(letters[start.end() :]):
            if start[1] == _VERSION:
                return _unpacked(packed)
            is_newer = True
    if is_newer:
        raise BadInput(msg("That line is mistyped, or from a newer release of the game."))
    raise BadInput(DAMAGED)


def _letters_of(message: str) -> str:
    """Return only a message's letters and digits, since chat apps fold, quote and hyphenate long words."""
    return re.sub("[^0-9A-Za-z]", "", message)


def _in_digits(number: int) -> str:
    """Return a positive number in the word's digits."""
    digits = []
    while number:
        number, digit = divmod(number, len(_DIGITS))
        digits.append(_DIGITS[digit])
    return "".join(reversed(digits))


def _number_in(digits: str) -> int:
    """Return the number that these digits spell. Raise ValueError if one is not a digit."""
    number = 0
    for digit in digits:
        number = number * len(_DIGITS) + _DIGITS.index(digit)
    return number


def _checked(letters: str) -> bytes:
    """Return the compressed bytes that `letters` begin with, or none if they fail their check."""
    try:
        length = _number_in(letters[:2])
        number = _number_in(letters[2 : 2 + length])
    except ValueError:
        return b""
    if len(letters) < 2 + length:
        return b""
    whole = number.to_bytes((number.bit_length() + 7) // 8)
    packed = whole[1:-4]
    return packed if whole == b"\1" + packed + zlib.crc32(packed).to_bytes(4) else b""


def _unpacked(packed: bytes) -> bytes:
    """Return compressed bytes as they were. Raise BadInput, having unpacked no more, if they are too many."""
    unpacker = zlib.decompressobj(wbits=-15, zdict=_COMMON)
    try:
        data = unpacker.decompress(packed, MAX_UNPACKED + 1)
    except zlib.error as error:
        raise BadInput(DAMAGED) from error
    if len(data) > MAX_UNPACKED:
        raise BadInput(msg("That line holds far more than a position does."))
    if not unpacker.eof:
        raise BadInput(DAMAGED)
    return data

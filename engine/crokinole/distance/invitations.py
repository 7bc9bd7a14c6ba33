"""This module writes an invitation, and reads one back by its code and addresses alone, in any language."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Final, NamedTuple

from crokinole.distance.codes import ALPHABET, read_code, spaced
from crokinole.distance.relays import DEFAULT_RELAYS, read_relays, relay_name, without_login
from crokinole.errors import BadInput
from crokinole.messages import join_text, msg, plural

MAX_INVITATION: Final = 20_000  # characters, with whatever was pasted around it

_MAX_BARE_CODE: Final = 30  # characters; text that is no longer is taken for an attempt at a code
_QUOTE_MARKS: Final = re.compile(r"(?m)^(?:[^\S\n]|[>|])+")
_ADDED_LINK: Final = re.compile(r"(?i)<(?:https?|mailto):[^<>]*>")  # which mail programs put after a host
_SCHEME: Final = r"(?:mqtts?|wss):\s*/\s*/"
# Quotes show where an address ends, even if it was broken across lines. Without them it ends at a space,
# an angle bracket or a character that is not ASCII.
_RELAY: Final = re.compile(
    rf'(?i)"\s*({_SCHEME}(?:[!#-~]| *\n)+) *"|(?<![a-z])({_SCHEME}[!#-;=?-~]*)',
)
_WEB_ADDRESS: Final = re.compile(r"(?i)https?://[!-~]+")
_GROUPS: Final = r"(?<![0-9A-Za-z])(?=({0}{{4}}{1}{0}{{4}}{1}{0}{{5}})(?![0-9A-Za-z]))"
_CODE_AS_WRITTEN: Final = re.compile(_GROUPS.format(f"[{ALPHABET}]", r"\s{0,9}-\s{0,9}"))
_CODE_AS_TYPED: Final = re.compile(_GROUPS.format("[0-9A-Za-z]", r"[\s-]{0,9}"))


class Invitation(NamedTuple):
    """An `Invitation` is a meeting's code and its relays. It has no relays if its text named none."""

    code: str
    relays: tuple[str, ...] = ()


def invitation_text(code: str, relays: Sequence[str]) -> str:
    """Return the lines that a host sends to a friend. They list the relays, unless those are the default.

    A relay's password is left out, but they say that it needs one.
    """
    lines: list[str] = [
        msg("Come and play crokinole with me! The code is {code}", code=spaced(code)),
        msg("Open Crokinole, choose “Play a friend” and then “Join”, and paste this whole message."),
    ]
    addresses = tuple(dict.fromkeys(filter(None, map(without_login, relays))))
    if addresses and addresses != DEFAULT_RELAYS:
        lines.append(plural("We meet at this relay:", "We meet at these relays:", len(addresses)))
        lines += [f'"{address}"' for address in addresses]
    for address in relays:
        if "@" in address and without_login(address):
            asks = msg("You will need a name and password for {relay}.", relay=relay_name(address))
            lines.append(asks)
    return join_text("\n", lines)


def read_invitation(text: str) -> Invitation:
    """Return the invitation in `text`, which is a bare code or a pasted message. Raise BadInput if none."""
    if len(text) > MAX_INVITATION:
        raise BadInput(
            msg(
                "That is too long for an invitation, which has at most {limit:,} characters. "
                "Copy only the invitation.",
                limit=MAX_INVITATION,
            )
        )
    text = _as_sent(text)
    code = _find_code(_WEB_ADDRESS.sub(";", _RELAY.sub(";", text)))
    addresses = [
        "".join((quoted or bare.rstrip(".,;:!?)'*`")).split()) for quoted, bare in _RELAY.findall(text)
    ]
    return Invitation(code, read_relays(addresses))


def _as_sent(text: str) -> str:
    """Return `text` without what mail and chat programs add to it, and with plain dashes and quotes."""
    lines = "\n".join(unicodedata.normalize("NFKC", text).splitlines())
    return _ADDED_LINK.sub("", _QUOTE_MARKS.sub("", "".join(map(_plain_character, lines))))


def _plain_character(character: str) -> str:
    """Return ASCII for any dash or double quote, nothing for an invisible mark, or else `character`."""
    category = unicodedata.category(character)
    if category == "Pd" or character == "−":
        return "-"
    if character in "“”„«»":
        return '"'
    return "" if category == "Cf" else character


def _find_code(text: str) -> str:
    """Return the one code in `text`. Raise BadInput if there is none, or several, or one with a slip.

    One phrase in 32 would pass the check, so a code among other words must also look like one.
    """
    found = _CODE_AS_WRITTEN.findall(text) or [
        typed for typed in _CODE_AS_TYPED.findall(text) if _looks_like_code(typed)
    ]
    codes, slips = set(), []
    for candidate in found:
        try:
            codes.add(read_code(candidate))
        except BadInput as error:
            slips.append(error)
    if len(codes) > 1:
        raise BadInput(msg("That has more than one code in it. Copy only the invitation that you want."))
    if codes:
        return codes.pop()
    if slips:
        raise slips[0]
    if len("".join(text.split())) > _MAX_BARE_CODE:
        raise BadInput(msg("There is no code in that. A code has 13 letters and digits, in three groups."))
    return read_code(text)


def _looks_like_code(text: str) -> bool:
    """Return whether 13 letters and digits are more like a code than like words, a date or a phone number."""
    has_mixed_group = re.search(r"(?i)[a-z]\d|\d[a-z]", text) is not None
    return has_mixed_group or text.count("-") == 2

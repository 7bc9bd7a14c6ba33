"""This module reads the address of a relay. Its errors never repeat one, which may have a password."""

import re
from collections.abc import Iterable
from ipaddress import IPv6Address
from typing import Final, NamedTuple

from crokinole.errors import BadInput
from crokinole.messages import msg

# Its usual port, 8883, has a certificate that no system trusts. This one's is from Let's Encrypt.
DEFAULT_RELAYS: Final[tuple[str, ...]] = ("mqtts://test.mosquitto.org:8886",)
MAX_RELAYS: Final = 5  # in one list, since a game uses them all at once
MAX_ADDRESS: Final = 300  # characters

_USUAL_PORTS: Final = {"mqtt": 1883, "mqtts": 8883, "wss": 443}
_USUAL_PATH: Final = "/mqtt"


class Relay(NamedTuple):
    """A `Relay` is an address in its parts. `login` is "name:password" as it was typed, or "" for none."""

    scheme: str
    host: str
    port: int
    path: str  # which only wss has
    login: str

    @property
    def name(self) -> str:
        """Return the host, with the port if that is not the usual one."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == _USUAL_PORTS[self.scheme] else f"{host}:{self.port}"

    @property
    def address(self) -> str:
        """Return the whole address, spelled the same way however it was typed."""
        login = f"{self.login}@" if self.login else ""
        return f"{self.scheme}://{login}{self.name}{'' if self.path == _USUAL_PATH else self.path}"


def read_relay(text: str) -> str:
    """Return the address that a player typed, in its standard spelling. Raise BadInput if it is not one.

    >>> read_relay(" MQTTS://Club.example.org:8883/ ")
    'mqtts://club.example.org'
    """
    return parse_relay(text).address


def read_relays(texts: Iterable[str]) -> tuple[str, ...]:
    """Return the addresses of these relays, each once, with the last password that is given for it.

    Raise BadInput for a bad one, or for too many.
    """
    logins: dict[Relay, str] = {}
    for relay in map(parse_relay, texts):
        bare = relay._replace(login="")
        logins[bare] = relay.login or logins.get(bare, "")
    addresses = tuple(relay._replace(login=login).address for relay, login in logins.items())
    if len(addresses) > MAX_RELAYS:
        raise BadInput(msg("That is too many relays: a game can use at most {limit}.", limit=MAX_RELAYS))
    return addresses


def parse_relay(text: str) -> Relay:
    """Return the parts of a relay's address. Raise BadInput, which says what is wrong with it."""
    text = text.strip()
    if len(text) > MAX_ADDRESS:
        raise BadInput(msg("A relay's address can have at most {limit} characters.", limit=MAX_ADDRESS))
    scheme, _, rest = text.partition("://")
    scheme = scheme.lower()
    if scheme not in _USUAL_PORTS:
        raise BadInput(msg("A relay's address must begin with mqtts://, mqtt:// or wss://."))
    if " " in rest or not rest.isprintable():
        raise BadInput(msg("A relay's address cannot have spaces or hidden characters in it."))
    login, _, rest = rest.rpartition("@")  # first, so that a password may have any sign in it
    if login.startswith(":"):
        raise BadInput(msg("A relay's password needs a name before it, as in mqtts://name:password@relay."))
    place, slash, path = rest.partition("/")
    host, colon, port = place.rpartition(":")
    if not colon or place.endswith("]"):
        host, port = place, str(_USUAL_PORTS[scheme])
    return Relay(scheme, _read_host(host), _read_port(port), _read_path(scheme, slash + path), login)


def _read_host(text: str) -> str:
    """Return a host's name or number in lower-case ASCII, so that no name can pass for another."""
    if ":" in text and not text.startswith("["):
        raise BadInput(
            msg("A relay's address has one colon, before its port. Put an IPv6 address in square brackets.")
        )
    try:
        if bracketed := re.fullmatch(r"\[([0-9a-fA-F:.]+)\]", text):
            return str(IPv6Address(bracketed[1]))
        host = text.encode("idna").decode().lower().removesuffix(".")
    except ValueError:
        host = ""
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)*", host):
        raise BadInput(msg("A relay's address needs a computer's name or number, as in mqtts://example.org."))
    return host


def _read_port(text: str) -> int:
    """Return a port's number."""
    if not (text.isascii() and text.isdigit() and 0 < int(text) < 2**16):
        raise BadInput(msg("A relay's port, after the colon, must be a number from 1 to 65535."))
    return int(text)


def _read_path(scheme: str, text: str) -> str:
    """Return the path at which a relay answers over WebSockets, or "" for any other relay."""
    if scheme != "wss":
        if text not in ("", "/"):
            raise BadInput(msg("Only a wss:// address can go on after the relay's name and port."))
        return ""
    if not re.fullmatch(r"[\w/.~%+=&?-]*", text, re.ASCII):
        raise BadInput(msg("The end of that relay's address has a character that cannot be used there."))
    return text or _USUAL_PATH

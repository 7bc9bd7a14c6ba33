"""This module defines the one message that each home keeps at the relays, and its sealed envelope."""

from typing import Annotated, Final, Literal, NamedTuple

import msgspec

from crokinole.distance.items import MAX_HOMES, MAX_PLAN_BYTES, Count, Offer
from crokinole.distance.keys import Key, Signature, Signer, can_seal_for
from crokinole.distance.log import SignedItem
from crokinole.distance.mismatches import Fingerprint
from crokinole.distance.phrases import PHRASES

PROTOCOL: Final = 1  # raise it with any change to what is sent, or to how the engine judges a step
MAX_TURNED_AWAY: Final = 16
MAX_REQUEST_BYTES: Final = 2_000
MAX_NAME: Final = 100

Fingerprints = Annotated[tuple[Fingerprint, ...], msgspec.Meta(max_length=64)]
Ending = Literal["", "left", "disagreed", "too-large"]


class Grant(msgspec.Struct, frozen=True):
    """A `Grant` admits the home with `key`. It has the log's key, sealed for that home alone."""

    key: Key
    seats: Annotated[tuple[str, ...], msgspec.Meta(min_length=1, max_length=3)]
    sealed_log_key: Annotated[bytes, msgspec.Meta(min_length=80, max_length=80)]


class Door(msgspec.Struct, frozen=True):
    """A `Door` is the host's word to everybody with the code: the plan, and who may play or watch."""

    plan: Annotated[bytes, msgspec.Meta(max_length=MAX_PLAN_BYTES)]  # packed
    grants: Annotated[tuple[Grant, ...], msgspec.Meta(max_length=MAX_HOMES - 1)] = ()
    turned_away: Annotated[tuple[Key, ...], msgspec.Meta(max_length=MAX_TURNED_AWAY)] = ()
    log_key: Key | None = None  # while anybody may watch


class Answer(msgspec.Struct, frozen=True):
    """An `Answer` accepts an offer with a signature, or declines it with none."""

    offer: Offer
    consent: Signature | None


class Phrase(msgspec.Struct, frozen=True):
    """A `Phrase` is the last set phrase that a home said. `serial` rises with each one."""

    serial: Count
    index: Annotated[int, msgspec.Meta(ge=0, lt=len(PHRASES))]


class Bulletin(msgspec.Struct, frozen=True, omit_defaults=True, tag="bulletin"):
    """A `Bulletin` is all that a home has to tell. Each replaces the last, so a lost one costs nothing."""

    visit: Count = 0  # rises each time that the home opens the meeting
    number: Count = 0  # rises with each bulletin of a visit
    attending: bool = False
    fingerprints: Fingerprints | None = None  # once the home knows the plan
    door: Door | None = None  # the host's
    request: Annotated[bytes, msgspec.Meta(max_length=MAX_REQUEST_BYTES)] = (
        b""  # packed players, to be seated
    )
    is_watching: bool = False
    is_stuck: bool = False  # the home can take no item for now, so none need be sent again
    have: Count = 0  # items of the log
    log_hash: Annotated[bytes, msgspec.Meta(max_length=32)] = b""
    items: tuple[SignedItem, ...] = ()  # those that other homes lack
    offers: Annotated[tuple[Offer, ...], msgspec.Meta(max_length=2)] = ()
    answers: Annotated[tuple[Answer, ...], msgspec.Meta(max_length=4 * MAX_HOMES)] = ()
    phrase: Phrase | None = None
    is_settled: bool = False  # the play is over, and this home knows that every other has all of it
    ending: Ending = ""


class Farewell(msgspec.Struct, frozen=True, tag="farewell"):
    """A `Farewell` says that a home's visit has lost its connection, or has ended."""

    visit: Count


class _Envelope(msgspec.Struct, frozen=True, array_like=True):
    """An `_Envelope` has the same shape in every protocol, so that any home can say who must update."""

    protocol: Count
    key: Key
    name: Annotated[str, msgspec.Meta(max_length=MAX_NAME)]
    body: bytes
    signature: Signature


class Opened(NamedTuple):
    """`Opened` is a message whose signature is good. It has no `content` if its protocol is another."""

    key: bytes
    protocol: int
    name: str
    content: Bulletin | Farewell | None


def seal(content: Bulletin | Farewell, name: str, signer: Signer, code_key: bytes) -> bytes:
    """Return the message that a home of that name sends, which only those with the code can read."""
    body, name = msgspec.msgpack.encode(content), name[:MAX_NAME]
    envelope = _Envelope(PROTOCOL, signer.key, name, body, signer.sign("envelope", PROTOCOL, name, body))
    return signer.encrypt(code_key, msgspec.msgpack.encode(envelope))


def open_message(message: bytes, signer: Signer, code_key: bytes) -> Opened | None:
    """Return what a message holds, or None if it is junk."""
    try:
        envelope = msgspec.msgpack.decode(signer.decrypt(code_key, message), type=_Envelope)
        protocol, key, name, body, signature = msgspec.structs.astuple(envelope)
        if not (signer.is_signed(key, signature, "envelope", protocol, name, body) and can_seal_for(key)):
            return None
        content = msgspec.msgpack.decode(body, type=Bulletin | Farewell) if protocol == PROTOCOL else None
    except (ValueError, msgspec.DecodeError, RecursionError):
        return None
    return Opened(key, protocol, name, content)

"""This module turns values that may hold messages into JSON, and back."""

from typing import TypeVar

import msgspec

from crokinole.messages import Message, decode_text, encode_message

_Value = TypeVar("_Value")


def encode_json(value: object) -> bytes:
    """Return `value` as JSON in which each translatable message keeps its template and arguments."""
    return msgspec.json.encode(value, enc_hook=encode_message)


def encode_english_json(value: object) -> bytes:
    """Return `value` as JSON in which each translatable message is only its English text."""
    return msgspec.json.encode(value, enc_hook=_english)


def decode_json(data: bytes, kind: type[_Value]) -> _Value:
    """Decode the JSON `data` as an instance of the type `kind`.

    A stored translatable message is accepted only in a field whose type is `Text`.
    """
    return msgspec.json.decode(data, type=kind, dec_hook=decode_text)


def _english(value: object) -> object:
    """Return a message's English text. Raise TypeError for anything else, as msgspec would."""
    return str(value) if isinstance(value, Message) else encode_message(value)

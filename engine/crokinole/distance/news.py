"""This module defines a piece of news from other homes, which a screen shows once."""

from typing import Literal, NamedTuple


class News(NamedTuple):
    """`News` is a set phrase, or what became of an offer, with the `seat` of whoever said or did that."""

    kind: Literal["phrase", "accepted", "declined", "overtaken"]
    seat: str
    text: str

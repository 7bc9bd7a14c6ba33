"""Everyone that the computer can play as: the four levels, and the season's opponents with their styles."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec.structs import replace

from crokinole.files.toml import parse_toml
from crokinole.play.record import Player
from crokinole.players.levels import LEVELS, PERSON, Level, Likes, hand_in_form


class Opponent(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    rating: int
    about: str = ""
    twenties: float = 0.0  # the share of open 20s that its hand sinks; a level has its own
    budget: int = 0
    likes: Likes | None = None


@cache
def opponents() -> dict[str, Opponent]:
    """By name, from weak to strong."""
    text = files("crokinole_models").joinpath("club", "opponents.toml").read_text("utf-8")
    found = msgspec.convert(parse_toml(text), dict[str, Opponent])
    return dict(sorted(found.items(), key=lambda pair: pair[1].rating))


def computers() -> list[str]:
    """Their names, the levels first."""
    return list(dict.fromkeys((*LEVELS, *opponents())))


@cache
def hand_of(name: str) -> Level:
    """One that this release does not know is taken for a club player."""
    if name in LEVELS or name not in opponents():
        return LEVELS.get(name, PERSON)
    it = opponents()[name]
    return replace(hand_in_form(it.twenties), budget=it.budget, likes=it.likes, roams=True)


def computer(name: str) -> Player:
    """A level needs no name of its own at the table."""
    return Player(name, "" if name in LEVELS else opponents()[name].title)

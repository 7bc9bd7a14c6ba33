"""This module lists everyone that the computer can play as: the four levels and the season's opponents."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec.structs import replace

from crokinole.files.toml import parse_toml
from crokinole.messages import translatable
from crokinole.play.record import Player
from crokinole.players.levels import ASSUMED_LEVEL, LEVELS, Level, Style, level_for_form


class Opponent(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An `Opponent` is one computer player, as opponents.toml describes it."""

    title: str
    rating: int
    animal: str
    names: tuple[str, ...]
    about: str = ""
    twenties: float = 0.0  # the share of open 20s that it sinks; the four levels have theirs in LEVELS
    budget: int = 0
    likes: Style | None = None


@cache
def opponents() -> dict[str, Opponent]:
    """Return every computer player by name, from the weakest to the strongest."""
    text = files("crokinole_models").joinpath("club", "opponents.toml").read_text("utf-8")
    by_name = msgspec.convert(parse_toml(text), dict[str, Opponent])
    return {
        name: replace(opponent, title=translatable(opponent.title), about=translatable(opponent.about))
        for name, opponent in sorted(by_name.items(), key=lambda pair: pair[1].rating)
    }


def computer_names() -> list[str]:
    """Return the names of all the computer players, with the four levels first."""
    return list(dict.fromkeys((*LEVELS, *opponents())))


@cache
def level_of(name: str) -> Level:
    """Return the level of the computer player called `name`, or a club player's if the name is unknown."""
    if name in LEVELS or name not in opponents():
        return LEVELS.get(name, ASSUMED_LEVEL)
    opponent = opponents()[name]
    level = level_for_form(opponent.twenties)
    return replace(level, budget=opponent.budget, style=opponent.likes, varies_start=True)


def computer_player(name: str) -> Player:
    """Return the `Player` for the computer called `name`, which is a skill level or a named opponent.

    Only a named opponent is given a name to display.
    """
    return Player(name, "" if name in LEVELS else opponents()[name].title)

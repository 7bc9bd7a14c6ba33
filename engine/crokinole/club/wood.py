"""This module lists the games played on wooden boards, from the results typed in at club nights."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from crokinole.nights.evening import Evening
from crokinole.play.record import Result
from crokinole.storage.nights import saved_nights, with_present_names
from crokinole.storage.people_file import Directory


class WoodGame(NamedTuple):
    """A `WoodGame` is one game between people whose result was typed in."""

    when: datetime  # its night began
    night: str  # that night's title
    sides: tuple[tuple[str, ...], ...]  # each side's names
    result: Result


def saved_evenings(directory: Directory) -> list[Evening]:
    """Return where each saved club night stands, under its players' present names, the earliest first."""
    return [Evening(night) for night in reversed(with_present_names(saved_nights()[0], directory))]


def wood_games(evenings: Iterable[Evening]) -> list[WoodGame]:
    """Return the games on wood of these nights, in order.

    Shoot-outs and games that were struck are left out.
    """
    games = []
    for evening in evenings:
        for fixture, result in evening.played:
            is_typed = evening.sources[fixture.key] == "wood"
            if is_typed and evening.is_between_people(fixture) and fixture.stage != "shoot-out":
                sides = [evening.entrants[entrant].players for entrant in fixture.sides]
                names = tuple(tuple(player.name for player in side) for side in sides)
                games.append(WoodGame(evening.night.started, evening.programme.title, names, result))
    return games

"""This module defines the season: club nights against the computer, each of which opens the next."""

from collections.abc import Iterable
from importlib.resources import files
from typing import Any, Final, NamedTuple

import msgspec
from msgspec.structs import replace

from crokinole.catalogue.preset_toml import preset_from
from crokinole.catalogue.registry import PluginRegistry
from crokinole.club.checks import check_programme
from crokinole.files.text import folded
from crokinole.files.toml import parse_toml
from crokinole.messages import translatable
from crokinole.nights.evening import Evening
from crokinole.nights.log import Night
from crokinole.nights.organiser import new_night
from crokinole.nights.programme import Entrant, Programme
from crokinole.play.game import random_seed
from crokinole.play.record import Player
from crokinole.play.wording import level_name
from crokinole.storage.nights import with_present_names
from crokinole.storage.people import People

PERSON_ENTRANT: Final = 0  # the number of the one person among the entrants of a season's night


class Event(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An `Event` is one night of the season, as season.toml describes it."""

    name: str
    title: str
    about: str
    opponents: tuple[str, ...]
    place: int  # the worst that opens the next event
    rules: dict[str, Any]
    playoff: Any = 0


class EventProgress(NamedTuple):
    """An `EventProgress` is how far one person has come with one event of the season."""

    event: Event
    open: bool
    best_place: int | None
    unfinished: Night | None

    @property
    def passed(self) -> bool:
        """Return whether the person has finished high enough to open the next event."""
        return self.best_place is not None and self.best_place <= self.event.place


def events() -> list[Event]:
    """Return the season's events, from first to last."""
    text = files("crokinole_models").joinpath("club", "season.toml").read_text("utf-8")
    return [
        replace(event, title=translatable(event.title), about=translatable(event.about))
        for event in msgspec.convert(parse_toml(text)["events"], list[Event])
    ]


def night_of(event: Event, person: Player, registry: PluginRegistry) -> Night:
    """Return a new club night of a season's event, with `person` entered first. May raise BadInput."""
    players = [Player(name=person.name, person=person.person)]
    players += [Player(level, level_name(level)) for level in event.opponents]
    entrants = [Entrant((player,)) for player in players]
    programme = Programme(
        title=event.title,
        preset=replace(preset_from(dict(event.rules), registry, built_in=True), title=event.title),
        seed=random_seed(),
        playoff=event.playoff,
        event=event.name,
    )
    check_programme(programme, entrants, registry)
    return new_night(programme, entrants)


def season_of(name: str, nights: Iterable[Night], people: People) -> list[EventProgress]:
    """Return the named person's progress in each event of the season, from the saved club nights.

    That is whether it is unlocked, their best place, and any unfinished night.
    """
    stored = [night for night in nights if night.programme.event]
    own = [
        evening
        for evening, shown in zip(
            map(Evening, stored), with_present_names(stored, people.directory), strict=True
        )
        if folded(shown.players[PERSON_ENTRANT].name) == folded(name) and PERSON_ENTRANT not in evening.left
    ]
    season: list[EventProgress] = []
    for event in events():
        evenings = [evening for evening in own if evening.night.programme.event == event.name]
        places = [
            evening.places.index(PERSON_ENTRANT) + 1 for evening in evenings if evening.winner is not None
        ]
        unfinished = next((evening.night for evening in evenings if evening.winner is None), None)
        is_open = not season or season[-1].passed
        season.append(EventProgress(event, is_open, min(places, default=None), unfinished))
    return season

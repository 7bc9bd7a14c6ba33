"""The season: a ladder of club nights against the computer, which a person climbs."""

from collections.abc import Iterable
from importlib.resources import files
from typing import Any, NamedTuple

import msgspec

from crokinole.catalogue.preset import preset_from
from crokinole.catalogue.registry import PluginRegistry
from crokinole.club.evening import Evening
from crokinole.files.text import folded
from crokinole.files.toml import parse_toml
from crokinole.play.game import any_seed
from crokinole.play.record import Player
from crokinole.players.opponents import opponents
from crokinole.storage.nights import Entrant, Night, Programme
from crokinole.storage.people import People


class Event(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    title: str
    about: str
    opponents: tuple[str, ...]
    place: int  # the worst that earns the next event
    rules: dict[str, Any]
    playoff: Any = 0


class Rung(NamedTuple):
    event: Event
    open: bool
    best: int | None  # place
    unfinished: Night | None


def events() -> list[Event]:
    text = files("crokinole_models").joinpath("club", "season.toml").read_text("utf-8")
    return msgspec.convert(parse_toml(text)["events"], list[Event])


def programme_of(event: Event, name: str, registry: PluginRegistry) -> Programme:
    """The person is its first entrant."""
    players = [Player(name=name), *(Player(it, opponents()[it].title) for it in event.opponents)]
    return Programme(
        title=event.title,
        preset=preset_from({"title": event.title, **event.rules}, registry),
        seed=any_seed(),
        entrants=tuple(Entrant((it,)) for it in players),
        playoff=event.playoff,
        event=event.name,
    )


def season_of(name: str, nights: Iterable[Night], people: People) -> list[Rung]:
    own = [
        Evening(it)
        for it in nights
        if it.programme.event
        and folded(people.now_called(it.programme.entrants[0].name, it.started)) == folded(name)
    ]
    rungs, earned = [], True
    for event in events():
        evenings = [it for it in own if it.night.programme.event == event.name and 0 not in it.night.left]
        best = min((it.place(0) for it in evenings if it.winner is not None), default=None)
        rungs.append(
            Rung(event, earned, best, next((it.night for it in evenings if it.winner is None), None))
        )
        earned = best is not None and best <= event.place
    return rungs

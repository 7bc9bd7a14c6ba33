"""A game that is being set up: its rules, and who sits where."""

from collections.abc import Callable
from typing import Any

from msgspec import to_builtins

from crokinole.catalogue.library import Listing
from crokinole.catalogue.preset import (
    FORMAT,
    Preset,
    preset_from,
    with_modifier,
    with_value,
    without_modifier,
)
from crokinole.catalogue.rulebook import openings, referee_for
from crokinole.catalogue.shelf import Shelf
from crokinole.errors import CrokinoleError
from crokinole.look import Look
from crokinole.play.game import Game, any_seed
from crokinole.play.record import HUMAN, Player
from crokinole.players.levels import LEVELS
from crokinole.shots import SEATS
from crokinole.state import State


class Plan:
    """Options that do not go together are kept as they are, and `fault` says what is wrong."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.listed = ""  # the name of the game or preset that it began as
        self.preset: Preset | None = None
        self.as_listed: Preset | None = None
        self.levels = dict.fromkeys(SEATS, next(iter(LEVELS))) | {"south": HUMAN}
        self.count = self._picked = 0  # only a count that the player picked carries over to another preset
        self.openings: dict[int, State] = {}
        self.looks: dict[int, Look] = {}
        self.fault = ""

    @property
    def state(self) -> State | None:
        return self.openings.get(self.count)

    def choose(self, listing: Listing) -> None:
        try:
            self.begin(listing.load())
        except CrokinoleError as error:
            self.preset, self.openings, self.fault = None, {}, str(error)
        self.listed = listing.name

    def begin(self, preset: Preset, count: int = 0) -> None:
        same_game = self.preset and self.preset.game == preset.game
        self.listed, self.as_listed, self.openings = "", preset, {}
        self.count = count or (self._picked if same_game else 0)
        self._picked = self.count
        self.adopt(preset)

    def adopt(self, preset: Preset) -> None:
        self.preset, self.fault = preset, ""
        try:
            states, referee = openings(preset, self.shelf), referee_for(preset, self.shelf)
            self.openings, self.looks = states, {count: referee.look(it) for count, it in states.items()}
            self.count = self.count if self.count in states else next(iter(states))
        except CrokinoleError as error:
            self.fault = str(error).removeprefix(f"{preset.game}: ")

    def renew(self) -> None:
        """Check the rules against the shelf again, whose plugins may have gone or gained options."""
        self.adopt(preset_from(to_builtins(self.rules) | {"format": FORMAT.newest}, self.shelf))

    def seat(self, count: int) -> None:
        self.count = self._picked = count

    def changes(self) -> list[str]:
        """The names of the options and modifiers that differ from the game as it is listed."""
        now, listed = self.rules, self.as_listed or self.rules
        changed = [key for key, value in now.options.items() if value != listed.options.get(key)]
        modifiers = {**listed.modifiers, **now.modifiers}
        changed += [name for name in modifiers if now.modifiers.get(name) != listed.modifiers.get(name)]
        return [name.replace("_", " ") for name in changed] + ["the board's speed"] * (
            now.physics != listed.physics
        )

    def value(self, section: str, key: str) -> Any:
        if section == "physics":
            return getattr(self.rules.physics, key)
        return (self.rules.options if section == self.rules.game else self.rules.modifiers[section])[key]

    def change(self, section: str, key: str, value: Any) -> None:
        self.adopt(with_value(self.rules, section, key, value))

    def modify(self, name: str, on: bool) -> None:
        self.adopt(with_modifier(self.rules, name, self.shelf) if on else without_modifier(self.rules, name))

    @property
    def rules(self) -> Preset:
        if not self.preset:
            raise CrokinoleError(self.fault)
        return self.preset

    def sound_rules(self) -> Preset:
        if self.fault:
            raise CrokinoleError(self.fault)
        return self.rules

    def start(self, person: Callable[[str], Player]) -> Game:
        preset = self.sound_rules()
        players = [
            person(seat) if self.levels[seat] == HUMAN else Player(self.levels[seat])
            for seat in self.openings[self.count].seats
        ]
        return Game.start(preset, self.shelf, players, any_seed(), trace=True)


def seating_name(state: State) -> str:
    """What players call that way of sitting."""
    players, sides = len(state.seats), len(set(state.seats.values()))
    if sides == 1:
        return {1: "Alone", 2: "Partners"}.get(players, f"{players} together")
    if sides == players:
        return "Singles" if players == 2 else f"{players} for themselves"
    return "Doubles" if (players, sides) == (4, 2) else f"{players} on {sides} sides"

"""Setting up a club night: the game, who plays, and the playoff."""

from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any

from crokinole.app.screens.routes import Routes
from crokinole.app.ui.choosers import Chooser, Switch
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Bar, Button, Heading, Paragraph, Row
from crokinole.app.ui.text_boxes import TextBox
from crokinole.catalogue.library import listings
from crokinole.catalogue.preset import MAX_TEXT, Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import openings
from crokinole.club.programme import checked, usual
from crokinole.club.roster import checked_name
from crokinole.errors import BadInput, CrokinoleError
from crokinole.files.text import folded
from crokinole.play.game import any_seed
from crokinole.play.match import BEST_OF, two_sided
from crokinole.play.record import HUMAN, Player
from crokinole.players.opponents import opponents
from crokinole.storage.nights import FEWEST, MOST, Entrant, Programme, new_night

_OFFERED = 12  # names from the roster, four to a row


class ProgrammePage(Page):
    title = "A new club night"
    width = 640.0

    def __init__(
        self,
        display: Display,
        registry: PluginRegistry,
        roster: list[str],
        last: Programme | None,
        routes: Routes,
    ):
        """It begins as the `last` one was."""
        super().__init__(display)
        self._registry, self._roster, self._routes, self._presets = (
            registry,
            roster,
            routes,
            _two_sided(registry),
        )
        known = [name for name, it in self._presets.items() if last and it == last.preset]
        self._game = next(
            (it for it in (*known, usual()["variant"], *self._presets) if it in self._presets), ""
        )
        self._name = f"{date.today():%A} night"
        self._players = [it for entrant in last.entrants for it in entrant.players] if last else []
        self._pairs = bool(last and len(last.entrants[0].players) > 1)
        self._computer, self._pools = "novice", 1
        self._playoff: Any = last.playoff if last else 2
        self._best_of: Any = last.best_of if last else 1

    @property
    def _entrants(self) -> list[Entrant]:
        size = 1 + self._pairs
        return [Entrant(tuple(self._players[at : at + size])) for at in range(0, len(self._players), size)]

    def rows(self) -> list[Row]:
        def sets(name: str) -> Any:
            return partial(setattr, self, name)

        count, games = len(self._entrants), {name: it.title for name, it in self._presets.items()}
        rows: list[Row] = [Heading(f"Who plays: {count}" if count else "Who plays"), *self._adding()]
        rows += [Button(it.name, partial(self._remove, it), "take off the list") for it in self._entrants]
        about = self._presets[self._game].summary if self._game else ""
        rows += [
            Heading("The night"),
            TextBox("Title", self._name, lambda it: sets("_name")(it.strip()[:MAX_TEXT] or self._name)),
            Chooser("Game", games, self._game, sets("_game"), about),
            Switch("In pairs", self._pairs, sets("_pairs"), "Doubles: each two on the list are partners."),
        ]
        if count >= 2 * FEWEST:
            pools = {it: str(it) for it in range(1, min(count // FEWEST, 8) + 1)}
            rows.append(
                Chooser("Pools", pools, self._pools, sets("_pools"), "Each plays only those in their pool.")
            )
        playoffs = {it: f"Top {it}" if it else "None" for it in (0, 2, 4, 8) if it <= max(count, 2)}
        rows.append(
            Chooser("Playoff", playoffs, self._size(), sets("_playoff"), "The best meet in a knock-out.")
        )
        if self._playoff:
            lengths = {it: f"Best of {it}" if it > 1 else "One game" for it in BEST_OF}
            rows.append(Chooser("In the playoff", lengths, self._best_of, sets("_best_of")))
        return rows

    def buttons(self) -> list[Button]:
        return [Button("Start", self._start, main=True)]

    def _size(self) -> Any:
        return max(it for it in (0, 2, 4, 8) if it <= min(self._playoff, max(len(self._entrants), 2)))

    def _adding(self) -> list[Row]:
        taken = {folded(it.name) for it in self._players}
        known = [Button(f"+ {it}", partial(self._add, it)) for it in self._roster if folded(it) not in taken]
        names = {name: f"{it.title} · {it.rating}" for name, it in opponents().items()}
        title, about = opponents()[self._computer].title, opponents()[self._computer].about
        return [
            *[Paragraph(f"Add at least {FEWEST}, people or computers.")] * (len(self._entrants) < FEWEST),
            TextBox("Add a person", "", self._add, "Type a name, and press Enter.", hint="name"),
            *(Bar(f"known {at}", known[at : at + 4]) for at in range(0, len(known[:_OFFERED]), 4)),
            Chooser("A computer", names, self._computer, partial(setattr, self, "_computer"), about),
            Bar("computer", [Button(f"Add {title}", self._add_computer)]),
        ]

    def _add(self, typed: str, level: str = HUMAN) -> None:
        if len(self._players) >= MOST * (1 + self._pairs):
            raise BadInput(f"A club night takes at most {MOST}.")
        if name := checked_name(typed, [it.name for it in self._players]):
            self._players.append(Player(level, name))

    def _add_computer(self) -> None:
        title, taken = opponents()[self._computer].title, {folded(it.name) for it in self._players}
        names = (f"{title} {number}" if number > 1 else title for number in range(1, 2 * MOST + 2))
        self._add(next(it for it in names if folded(it) not in taken), self._computer)

    def _remove(self, entrant: Entrant) -> None:
        self._players = [it for it in self._players if it not in entrant.players]

    def _start(self) -> None:
        self.form.insist()
        if not self._game:
            raise BadInput("No game for two sides is switched on. See Variants, in the main menu.")
        if self._pairs and len(self._players) % 2:
            raise BadInput(f"{self._players[-1].name} has no partner yet.")
        programme = Programme(
            title=self._name,
            preset=self._presets[self._game],
            seed=any_seed(),
            entrants=tuple(self._entrants),
            pools=min(self._pools, max(len(self._entrants) // FEWEST, 1)),
            playoff=self._size(),
            best_of=self._best_of,
        )
        try:
            checked(programme, self._registry)
        except BadInput as error:
            words = str(error).partition(": ")[2]  # a page has no keys
            raise BadInput(f"{words[:1].upper()}{words[1:]}.") from error
        self.display.go(self._routes.night(new_night(programme)))


def _two_sided(registry: PluginRegistry) -> dict[str, Preset]:
    found = {}
    for listing in listings(registry):
        with suppress(CrokinoleError):
            if any(map(two_sided, openings(preset := listing.load(), registry).values())):
                found[listing.name] = preset
    return found

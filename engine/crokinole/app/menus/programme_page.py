"""This module has the page that sets up a club night: the game, who plays, and the playoff."""

from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any, Final

from crokinole.app.screens.routes import Routes
from crokinole.app.ui.choosers import Chooser, Switch
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, ButtonBar, Heading, Paragraph, Row
from crokinole.app.ui.text_boxes import TextBox
from crokinole.catalogue.library import listings
from crokinole.catalogue.preset import MAX_TEXT, Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states
from crokinole.club.programme import check_rules, night_defaults
from crokinole.club.roster import clean_name
from crokinole.errors import BadInput, CrokinoleError
from crokinole.files.text import folded, with_full_stop
from crokinole.messages import join_text, msg
from crokinole.play.game import random_seed
from crokinole.play.match import BEST_OF, is_two_sided
from crokinole.play.record import HUMAN, Player
from crokinole.players.opponents import opponents
from crokinole.storage.nights import MAX_ENTRANTS, MIN_ENTRANTS, Entrant, Programme, new_night

_NAMES_OFFERED: Final = 12  # from the roster
_NAMES_IN_A_ROW: Final = 4
_PLAYOFF_SIZES: Final = (0, 2, 4, 8)
_MAX_POOLS: Final = 8
_TITLES_BY_WEEKDAY: Final = (
    msg("Monday night"),
    msg("Tuesday night"),
    msg("Wednesday night"),
    msg("Thursday night"),
    msg("Friday night"),
    msg("Saturday night"),
    msg("Sunday night"),
)


class ProgrammePage(Page):
    """A `ProgrammePage` sets up a new club night, and starts it."""

    title = msg("A new club night")
    width = 640.0

    def __init__(
        self,
        display: Display,
        registry: PluginRegistry,
        roster: list[str],
        last: Programme | None,
        routes: Routes,
    ):
        """Begin with the game, the players and the playoff of the `last` night, if any."""
        super().__init__(display)
        self._registry, self._roster, self._routes = registry, roster, routes
        self._presets = _two_sided_presets(registry)
        as_last = [name for name, preset in self._presets.items() if last and preset == last.preset]
        preferred = (*as_last, night_defaults()["variant"], *self._presets)
        self._game = next((name for name in preferred if name in self._presets), "")
        self._night_title: str = _TITLES_BY_WEEKDAY[date.today().weekday()]
        self._players = last.players if last else []
        self._in_pairs = bool(last and len(last.entrants[0].players) > 1)
        self._computer, self._pools = "novice", 1
        self._playoff: Any = last.playoff if last else 2
        self._best_of: Any = last.best_of if last else 1

    @property
    def _entrant_size(self) -> int:
        """Return how many players make one entrant: two in pairs, and else one."""
        return 2 if self._in_pairs else 1

    @property
    def _entrants(self) -> list[Entrant]:
        """Return the listed players as entrants. In pairs, each two are partners."""
        size = self._entrant_size
        return [
            Entrant(tuple(self._players[first : first + size]))
            for first in range(0, len(self._players), size)
        ]

    def rows(self) -> list[Row]:
        """Return the rows that list and add a club night's entrants, then those for its game and format."""
        count = len(self._entrants)
        heading = msg("Who plays: {count}", count=count) if count else msg("Who plays")
        listed = [
            Button(entrant.name, partial(self._remove, entrant), msg("take off the list"))
            for entrant in self._entrants
        ]
        return [Heading(heading), *self._rows_to_add_players(), *listed, *self._rows_of_the_night()]

    def buttons(self) -> list[Button]:
        """Return the button that starts the night."""
        return [Button(msg("Start"), self._start, main=True)]

    def _rows_to_add_players(self) -> list[Row]:
        """Return the rows that add a typed name, a name from the roster, or a computer."""
        rows: list[Row] = []
        if len(self._entrants) < MIN_ENTRANTS:
            rows.append(Paragraph(msg("Add at least {count}, people or computers.", count=MIN_ENTRANTS)))
        about = msg("Type a name, and press Enter.")
        rows.append(TextBox(msg("Add a person"), "", self._add, about, hint=msg("name")))
        taken = {folded(player.name) for player in self._players}
        offered = [name for name in self._roster if folded(name) not in taken][:_NAMES_OFFERED]
        buttons = [Button(f"+ {name}", partial(self._add, name)) for name in offered]
        for first in range(0, len(buttons), _NAMES_IN_A_ROW):
            rows.append(ButtonBar(f"known {first}", buttons[first : first + _NAMES_IN_A_ROW]))
        computers = {
            level: join_text(" · ", [opponent.title, str(opponent.rating)])
            for level, opponent in opponents().items()
        }
        chosen = opponents()[self._computer]
        return [
            *rows,
            Chooser(
                msg("A computer"),
                computers,
                self._computer,
                partial(setattr, self, "_computer"),
                chosen.about,
            ),
            ButtonBar("computer", [Button(msg("Add {computer}", computer=chosen.title), self._add_computer)]),
        ]

    def _rows_of_the_night(self) -> list[Row]:
        """Return the rows for the night's title, game, pairs, pools and playoff."""
        games = {name: preset.title for name, preset in self._presets.items()}
        summary = self._presets[self._game].summary if self._game else ""
        about_pairs = msg("Doubles: each two on the list are partners.")
        rows: list[Row] = [
            Heading(msg("The night")),
            TextBox(msg("Title"), self._night_title, self._set_title),
            Chooser(msg("Game"), games, self._game, partial(setattr, self, "_game"), summary),
            Switch(msg("In pairs"), self._in_pairs, partial(setattr, self, "_in_pairs"), about_pairs),
        ]
        if self._max_pools() > 1:
            counts = {count: str(count) for count in range(1, self._max_pools() + 1)}
            about = msg("Each plays only those in their pool.")
            rows.append(Chooser(msg("Pools"), counts, self._pools, partial(setattr, self, "_pools"), about))
        sizes = {
            size: msg("Top {count}", count=size) if size else msg("None") for size in self._playoff_sizes()
        }
        about = msg("The best meet in a knock-out.")
        rows.append(
            Chooser(msg("Playoff"), sizes, self._playoff_size(), partial(setattr, self, "_playoff"), about)
        )
        if self._playoff:
            lengths = {
                count: msg("Best of {count}", count=count) if count > 1 else msg("One game")
                for count in BEST_OF
            }
            rows.append(
                Chooser(msg("In the playoff"), lengths, self._best_of, partial(setattr, self, "_best_of"))
            )
        return rows

    def _max_pools(self) -> int:
        """Return the most pools that the listed entrants can make."""
        return min(max(len(self._entrants) // MIN_ENTRANTS, 1), _MAX_POOLS)

    def _playoff_sizes(self) -> list[int]:
        """Return the sizes of playoff that the listed entrants allow. A final is always on offer."""
        return [size for size in _PLAYOFF_SIZES if size <= max(len(self._entrants), 2)]

    def _playoff_size(self) -> Any:
        """Return the chosen size of playoff, or the largest that the entrants allow if that is less."""
        return max(size for size in self._playoff_sizes() if size <= self._playoff)

    def _set_title(self, typed: str) -> None:
        """Give the night the typed title, unless that is empty."""
        self._night_title = typed.strip()[:MAX_TEXT] or self._night_title

    def _add(self, typed: str) -> None:
        """Add the person with the typed name to the list. Raise BadInput if the name cannot be used."""
        if name := clean_name(typed, [player.name for player in self._players]):
            self._list(Player(HUMAN, name))

    def _add_computer(self) -> None:
        """Add the chosen computer to the list, with a number after its title if that is taken."""
        title, taken = opponents()[self._computer].title, {folded(player.name) for player in self._players}
        name, number = title, 1
        while folded(name) in taken:
            number += 1
            name = join_text(" ", [title, str(number)])
        self._list(Player(self._computer, name))

    def _list(self, player: Player) -> None:
        """Put a player at the end of the list. Raise BadInput if the list is full."""
        if len(self._players) >= MAX_ENTRANTS * self._entrant_size:
            raise BadInput(msg("A club night takes at most {count}.", count=MAX_ENTRANTS))
        self._players.append(player)

    def _remove(self, entrant: Entrant) -> None:
        """Take an entrant's players off the list."""
        self._players = [player for player in self._players if player not in entrant.players]

    def _start(self) -> None:
        """Start the night as it is set up. Raise BadInput if it cannot be played."""
        self.form.require_committed()
        self._check_players()
        if not self._game:
            raise BadInput(msg("No game for two sides is switched on. See Variants, in the main menu."))
        programme = Programme(
            title=self._night_title,
            preset=self._presets[self._game],
            seed=random_seed(),
            entrants=tuple(self._entrants),
            pools=min(self._pools, self._max_pools()),
            playoff=self._playoff_size(),
            best_of=self._best_of,
        )
        try:
            check_rules(programme, self._registry)
        except BadInput as error:
            raise BadInput(with_full_stop(str(error))) from error
        self.display.go(self._routes.night(new_night(programme)))

    def _check_players(self) -> None:
        """Raise BadInput if somebody lacks a partner or is listed twice, or if there are too few or many."""
        if self._in_pairs and len(self._players) % 2:
            raise BadInput(msg("{name} has no partner yet.", name=self._players[-1].name))
        if not MIN_ENTRANTS <= len(self._entrants) <= MAX_ENTRANTS:
            raise BadInput(
                msg(
                    "A club night takes {fewest} to {most}, and this has {count}.",
                    fewest=MIN_ENTRANTS,
                    most=MAX_ENTRANTS,
                    count=len(self._entrants),
                )
            )
        # Since the last night, a person may have been renamed to the name of one of its computers.
        for number, player in enumerate(self._players):
            if any(folded(earlier.name) == folded(player.name) for earlier in self._players[:number]):
                raise BadInput(msg("There is a player called {name} already.", name=player.name))


def _two_sided_presets(registry: PluginRegistry) -> dict[str, Preset]:
    """Return, by name, each game and preset that two sides can play against each other."""
    presets = {}
    for listing in listings(registry):
        with suppress(CrokinoleError):
            if any(map(is_two_sided, opening_states(preset := listing.load(), registry).values())):
                presets[listing.name] = preset
    return presets

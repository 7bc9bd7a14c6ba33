"""This module has the second page that sets up a club night: its game, its tables and its stages."""

from contextlib import suppress
from datetime import date
from math import ceil, log2
from typing import Any, Final

from msgspec.structs import replace

from crokinole.app.menus.club.programme_rows import ProgrammeRows
from crokinole.app.screens.routes import Routes
from crokinole.app.ui import style
from crokinole.app.ui.canvas import Canvas, Rect
from crokinole.app.ui.choosers import Chooser
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Heading, Row
from crokinole.catalogue.library import listings
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import opening_states
from crokinole.club import night_words as words
from crokinole.club.checks import check_rules
from crokinole.club.fixtures import night_defaults
from crokinole.club.league import league_names
from crokinole.club.length import length_of, minutes_a_game, minutes_in_all
from crokinole.club.seeding import seeded_night
from crokinole.errors import BadInput, CrokinoleError
from crokinole.files.text import with_full_stop
from crokinole.messages import join_text, msg, plural
from crokinole.nights.pairings import rounds_to_meet_all
from crokinole.nights.programme import (
    MAX_GAMES,
    MAX_POOLS,
    MIN_ENTRANTS,
    PLAYOFF_SIZES,
    Entrant,
    Programme,
    TieBreak,
)
from crokinole.play.bots import check_bots
from crokinole.play.game import random_seed
from crokinole.play.match import is_two_sided
from crokinole.storage.people import People

_TITLES_BY_WEEKDAY: Final = (
    msg("Monday night"),
    msg("Tuesday night"),
    msg("Wednesday night"),
    msg("Thursday night"),
    msg("Friday night"),
    msg("Saturday night"),
    msg("Sunday night"),
)
_FIRST_TIE_BREAKS: Final[tuple[tuple[TieBreak, ...], ...]] = (
    ("twenties", "head-to-head"),
    ("head-to-head", "twenties"),
    ("twenties",),
    ("head-to-head",),
    (),
)
_LAST_GAME, _LAST_FINAL = "\0last game", "\0last final"  # stand for rules that only the last night has


class ProgrammePage(Page):
    """A `ProgrammePage` chooses how a new club night is played, says how long it takes, and starts it."""

    title = msg("How is it played?")
    width, head = 700.0, 92.0

    def __init__(
        self,
        display: Display,
        registry: PluginRegistry,
        people: People,
        last: Programme | None,
        routes: Routes,
    ):
        """Begin with the programme of the `last` night, if one is given.

        Raise BadInput if there is no game.
        """
        super().__init__(display)
        self._registry, self._people, self._routes = registry, people, routes
        self.entrants: list[Entrant] = []
        self._presets, self._leagues = _two_sided_presets(registry), league_names()
        for name, preset in ((_LAST_GAME, last and last.preset), (_LAST_FINAL, last and last.final_preset)):
            if preset and preset not in self._presets.values():
                self._presets[name] = preset
        if not self._presets:
            raise BadInput(msg("No game for two sides is switched on. See Variants, under More."))
        usual = self._presets.get(night_defaults()["variant"]) or next(iter(self._presets.values()))
        title = _TITLES_BY_WEEKDAY[date.today().weekday()]
        self._chosen = last or Programme(title=title, preset=usual, seed=0, playoff=2)
        if self._chosen.title in _TITLES_BY_WEEKDAY:
            self._chosen = replace(self._chosen, title=title)
        self._has_chosen_boards = last is not None
        self._game_minutes: dict[tuple[str, bool], float | None] = {}

    @property
    def _in_pairs(self) -> bool:
        """Return whether the entrants are pairs."""
        return len(self.entrants[0].players) > 1

    @property
    def _programme(self) -> Programme:
        """Return the programme as it has been chosen, less whatever these entrants are too few for."""
        chosen, count = self._chosen, len(self.entrants)
        playoff: Any = max(size for size in PLAYOFF_SIZES if size <= min(chosen.playoff, count))
        played_on = chosen.played_on
        if not self._has_chosen_boards:
            played_on = "screen" if any(entrant.has_a_computer for entrant in self.entrants) else "wood"
        return replace(
            chosen,
            played_on=played_on,
            tables=chosen.tables if played_on == "wood" else 0,
            pools=min(chosen.pools, self._most_pools),
            playoff=playoff,
            third_place=chosen.third_place and playoff > 2,
            final_preset=chosen.final_preset if playoff else None,
        )

    @property
    def _most_pools(self) -> int:
        """Return the most pools that the entrants can make."""
        return min(len(self.entrants) // MIN_ENTRANTS, MAX_POOLS)

    def _choose(self, fields: dict[str, Any]) -> None:
        """Give these fields of the programme new values.

        Swiss pairing brings a number of games to suit it.
        """
        self._has_chosen_boards |= "played_on" in fields
        if fields.get("pairing") == "swiss" and not self._chosen.games:
            pool = ceil(len(self.entrants) / self._programme.pools)
            fields = {**fields, "games": min(ceil(log2(pool)) + 1, rounds_to_meet_all(pool))}
        self._chosen = replace(self._chosen, **fields)

    def draw_title(self, canvas: Canvas, rect: Rect) -> None:
        """Draw the title, and under it the night's length, so that this never scrolls out of view."""
        super().draw_title(canvas, rect)
        canvas.text(self._length_text(), rect.x, rect.bottom - 20, 18, style.GOLD, most=rect.width)

    def _length_text(self) -> str:
        """Return the night's rounds, games and time, such as "19 rounds · 55 games · about 3 h 10 min"."""
        programme = self._programme
        rounds, games = length_of(programme, len(self.entrants))
        parts: list[str] = [
            plural("{count} round", "{count} rounds", rounds),
            plural("{count} game", "{count:,} games", games),
        ]
        if programme.playoff and programme.best_of > 1:
            parts[0] = plural("Up to {count} round", "Up to {count} rounds", rounds)
        key = (self._name_of(programme.preset), self._in_pairs)
        if key not in self._game_minutes:
            self._game_minutes[key] = None
            with suppress(CrokinoleError):  # Start says why the game cannot be played
                self._game_minutes[key] = minutes_a_game(programme.preset, self._in_pairs, self._registry)
        if each := self._game_minutes[key]:
            parts.append(_duration_text(minutes_in_all(programme, self.entrants, each)))
        return join_text(" · ", parts)

    def _name_of(self, preset: Preset | None) -> str:
        """Return the name under which a preset is on offer, or "" for None."""
        return next((name for name, listed in self._presets.items() if listed == preset), "")

    def rows(self) -> list[Row]:
        """Return the rows for the night as a whole, for its stages, and for its playoff."""
        programme = self._programme
        edit = ProgrammeRows(programme, self._choose)
        game = self._preset_row("preset", msg("Game"), {}, programme.preset.summary)
        return [
            *(edit.title(), game, *edit.boards(), *edit.league(self._leagues)),
            *(Heading(msg("Who meets whom")), *self._stage_rows(edit)),
            *(Heading(msg("The playoff")), *self._playoff_rows(edit)),
        ]

    def buttons(self) -> list[Button]:
        """Return the button that starts the night."""
        return [Button(msg("Start"), self._start, main=True)]

    def _preset_row(self, field: str, label: str, other_choices: dict[str, str], about: str) -> Row:
        """Return the row that picks the rules in one of the programme's fields."""
        choices = other_choices | {name: preset.title for name, preset in self._presets.items()}
        chosen = self._name_of(getattr(self._programme, field))
        return Chooser(
            label, choices, chosen, lambda name: self._choose({field: self._presets.get(name)}), about
        )

    def _stage_rows(self, edit: ProgrammeRows) -> list[Row]:
        """Return the rows for the pairing, the pools, the second stage and the tie-breaks."""
        programme, count = self._programme, len(self.entrants)
        pairings = {"round-robin": msg("Round robin"), "swiss": msg("Swiss")}
        about_pairing = msg(
            "A round robin is drawn at the start. "
            "In Swiss, each game is against somebody who is doing as well as you."
        )
        about_games = msg("How many games each has, counting a bye. With “all”, everybody meets everybody.")
        rows = [
            edit.choice("pairing", msg("Pairing"), pairings, about_pairing),
            edit.number("games", msg("Games each"), range(1, MAX_GAMES + 1), msg("all"), about_games),
        ]
        if self._most_pools > 1:
            counts = {number: str(number) for number in range(1, self._most_pools + 1)}
            rows.append(
                edit.choice("pools", msg("Pools"), counts, msg("Each plays only those in their pool."))
            )
        if programme.pools > 1 or programme.pairing == "swiss":
            seedings = {"listed": msg("By the list"), "rating": msg("By rating")}
            about = msg(
                "The strongest are kept apart at first. By the list, the first is taken for the strongest."
            )
            rows.append(edit.choice("seeding", msg("Seeded"), seedings, about))
        rows.append(edit.regroup(count))
        orders = [(*first, *last) for first in _FIRST_TIE_BREAKS for last in (("shoot-out",), ())]
        labels = {order: words.tie_breaks_text(order) for order in (*orders, programme.tie_breaks)}
        about = msg("What parts players who have the same points a game.")
        return [*rows, edit.choice("tie_breaks", msg("If level"), labels, about)]

    def _playoff_rows(self, edit: ProgrammeRows) -> list[Row]:
        """Return the row for the playoff's size and, if there is a playoff, those for its games."""
        programme = self._programme
        rows = edit.playoff(len(self.entrants))
        if not programme.playoff:
            return rows
        summary = programme.final_preset.summary if programme.final_preset else ""
        final = self._preset_row("final_preset", msg("The final's game"), {"": msg("The same")}, summary)
        return [*rows, final]

    def _start(self) -> None:
        """Start the night as it is set up. Raise BadInput if it cannot be played."""
        self.form.require_committed()
        programme = replace(self._programme, seed=random_seed(), best_nights=0)  # the league keeps its own
        players = [player for entrant in self.entrants for player in entrant.players]
        try:
            for preset in filter(None, (programme.preset, programme.final_preset)):
                check_rules(preset, self._in_pairs, self._registry)
                check_bots(players, self._registry, preset)
        except BadInput as error:
            raise BadInput(with_full_stop(str(error))) from error
        self.display.go(self._routes.night(seeded_night(programme, self.entrants, self._people)))


def _duration_text(minutes: float) -> str:
    """Return a time to the nearest five minutes, such as "about 3 h 10 min", or "" if there is none."""
    hours, rest = divmod(max(5 * round(minutes / 5), 5), 60)
    if not hours:
        return msg("about {minutes} min", minutes=rest) if minutes else ""
    return (
        msg("about {hours} h {minutes} min", hours=hours, minutes=rest)
        if rest
        else msg("about {hours} h", hours=hours)
    )


def _two_sided_presets(registry: PluginRegistry) -> dict[str, Preset]:
    """Return, by name, each game and preset that two sides can play against each other."""
    presets = {}
    for listing in listings(registry):
        with suppress(CrokinoleError):
            if any(map(is_two_sided, opening_states(preset := listing.load(), registry).values())):
                presets[listing.name] = preset
    return presets

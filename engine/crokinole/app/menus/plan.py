"""This module carries the choices of New game from one game or preset to the next."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from msgspec.structs import replace

from crokinole.app.menus.planned_game import PlannedGame
from crokinole.app.menus.seatings import (
    WAY_NAMES,
    players_and_sides,
    seating_name,
)
from crokinole.board import BOARD
from crokinole.catalogue.boards import board_title
from crokinole.catalogue.library import Listing, listings, why_not_loaded
from crokinole.catalogue.preset import (
    Preset,
)
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rule_changes import (
    with_same_changes,
)
from crokinole.errors import BadInput, CrokinoleError
from crokinole.look import Look
from crokinole.messages import msg
from crokinole.play.match import BEST_OF
from crokinole.play.record import HUMAN
from crokinole.shots import SEATS
from crokinole.state import State
from crokinole.storage.last_plan import LastPlan


class _SetUp(NamedTuple):
    """A `_SetUp` is the part of a plan that belongs to one game or preset."""

    as_listed: Preset | None
    preset: Preset | None
    seats: int
    levels: dict[str, str]
    openings: dict[int, State]
    looks: dict[int, Look]
    chose_seats: bool


class Plan(PlannedGame):
    """A `Plan` is the choices that the player has made so far on the pages of New game, for every game.

    When a newly chosen game cannot keep an earlier choice, `notes` says so.
    """

    def __init__(self, registry: PluginRegistry) -> None:
        super().__init__(registry)
        self._as_opened: _SetUp | None = None  # the set-up before the player changed anything
        self._remembered: dict[str, _SetUp] = {}  # by name, the games that the player changed and then left

    def recall(self, last: LastPlan) -> None:
        """Restore the plan of the last game that was started."""
        self.levels |= {seat: level for seat, level in last.levels.items() if seat in SEATS}
        self.bot_titles |= last.bot_titles
        self.best_of = last.best_of if last.best_of in BEST_OF else 1
        self.colours = dict(last.colours)
        if last.preset and last.as_listed:
            self.begin(last.preset, last.seats)
            self.listed, self.as_listed = last.listed, last.as_listed

    def to_keep(self, claims: dict[str, str]) -> LastPlan:
        """Return the plan as it is stored for the next new game, with the devices that seats have claimed."""
        return LastPlan(
            self.listed,
            self.as_listed,
            self.preset,
            self.count,
            self.levels,
            claims,
            self.best_of,
            self.colours,
            {name: title for name, title in self.bot_titles.items() if name in self.levels.values()},
        )

    def open(self, listing: Listing) -> None:
        """Make a listed game or preset the one being set up, with the player's earlier changes to it."""
        self.leave()
        earlier = self._remembered.pop(listing.name, None)
        # An earlier set-up is dropped if its preset has changed, as the daily challenge does each day.
        if earlier and earlier.as_listed == listing.load():
            self.listed, self.as_listed, self.preset = listing.name, earlier.as_listed, earlier.preset
            self.levels, self.openings, self.looks = earlier.levels, earlier.openings, earlier.looks
            self.notes, self._as_opened, self._chose_seats = [], None, earlier.chose_seats
            self.set_seat_count(earlier.seats)
        else:
            self.choose(listing)
            self._as_opened = self._snapshot()

    def open_with_bot(self, name: str) -> None:
        """Set up the first game that the bot of that name plays, for a person and the bot.

        Raise BadInput if it plays none of the games that are here.
        """
        _, bot = self.registry.find_bot(name)
        for listing in listings(self.registry):
            if listing.name in self.registry.games and bot.plays(listing.name):
                self.open(listing)
                if self.openings:
                    self.set_seat_count(min(self.openings, key=lambda count: (count < 2, count)))
                    *people, seat = list(self.openings[self.count].seats)[:2]
                    self.levels |= dict.fromkeys(people, HUMAN) | {seat: name}
                    return
        raise BadInput(msg("{name} plays none of the games that are installed.", name=bot.title))

    def open_on_board(self, name: str) -> None:
        """Set up the first game, as its card does, on the board of that name, or raise BadInput."""
        games = [listing for listing in listings(self.registry) if listing.name in self.registry.games]
        if not games:
            raise BadInput(msg("No game is switched on. See Variants, under More."))
        self.open(games[0])
        self.choose_board(name)

    def change_all_rules(self, change: Callable[[Preset], Preset]) -> None:
        """Replace the rules of every game that has been set up with what `change` makes of them."""
        for name, set_up in self._remembered.items():
            as_listed, preset = (rules and change(rules) for rules in (set_up.as_listed, set_up.preset))
            self._remembered[name] = set_up._replace(as_listed=as_listed, preset=preset)
        self.as_listed = self.as_listed and change(self.as_listed)
        if self.preset:
            self.set_rules(change(self.preset))

    def choose_kind(self, listing: Listing) -> None:
        """Open another kind of the game. That counts as a change, so the game's card leads back to it."""
        self.open(listing)
        self._as_opened = None

    def leave(self) -> None:
        """Remember the player's changes to the game being set up, so that reopening it restores them."""
        if self.listed and self.preset and self._snapshot() != self._as_opened:
            self._remembered[self.listed] = self._snapshot()

    def last_visited(self, names: Collection[str]) -> str:
        """Return which of the named games and presets the player set up most recently, or "" if none."""
        return next((name for name in (self.listed, *reversed(self._remembered)) if name in names), "")

    def _snapshot(self) -> _SetUp:
        """Return a copy of the rules, seats and player levels chosen for the game being set up."""
        return _SetUp(
            self.as_listed,
            self.preset,
            self.count,
            dict(self.levels),
            self.openings,
            self.looks,
            self._chose_seats,
        )

    def choose(self, listing: Listing) -> None:
        """Make a listed game or preset the one being set up, with its usual rules.

        The players and any picked board carry over where they can, and a failure to load is kept in `fault`.
        """
        way, with_a_friend, before, listed = self.way, bool(self.friends), self.preset, self.as_listed
        seated = self.state if self._chose_seats else None
        try:
            self.begin(listing.load())
            if before and before.game != self.rules.game and self.state:
                self._keep_people(way, with_a_friend, seated)
            if before and listed and before.board != listed.board and self.rules.board == BOARD:
                self._keep_board(before)
        except CrokinoleError as error:
            self.preset, self.openings, self.fault = None, {}, why_not_loaded(error)
        self.listed = listing.name

    def choose_rung(self, listing: Listing) -> None:
        """Switch to another difficulty level of the game, keeping the seats and the player's house rules."""
        before, listed = self.rules, self.as_listed or self.rules
        self.set_seat_count(self.count)
        self.choose(listing)
        self.set_rules(with_same_changes(self.rules, listed, before, self.registry))

    def _keep_people(self, way: str, with_a_friend: bool, seated: State | None) -> None:
        """Keep the people alone, together or against each other in a newly chosen game, or note why not.

        `seated` is the previous game's first state, if the player chose its seating. That is tried first.
        """
        counts = {players_and_sides(state): count for count, state in self.openings.items()}
        if seated and players_and_sides(seated) in counts:
            self._chose_seats = True
            self.set_seat_count(counts[players_and_sides(seated)])
            return
        if way:
            self.choose_way(way if way in (ways := self.ways()) else list(ways)[-1], with_a_friend)
        if with_a_friend and not self.friends:
            self.seat_a_friend()
        if with_a_friend and not seated:
            return  # Who plays still says "Friend elsewhere", or a note says why not
        if way not in ("", self.way) and not with_a_friend:
            before, now = WAY_NAMES[way], WAY_NAMES[self.way]
        elif seated:
            before, now = seating_name(seated), seating_name(self.openings[self.count])
        else:
            return
        self.notes.append(
            msg("This game has no “{before}”, so it is set to “{now}”.", before=before, now=now)
        )

    def _keep_board(self, before: Preset) -> None:
        """Keep the board of the rules `before`, or add a note that this game cannot be played on it."""
        usual = self.rules
        self.set_rules(replace(usual, board=before.board, physics=before.physics))
        if self.fault:
            self.set_rules(usual)
            self.notes.append(
                msg(
                    "This game cannot be played on “{board}”, so it has its usual board.",
                    board=board_title(before.board, self.registry),
                )
            )

"""This module has the first page of New game, with a card for every game and preset."""

from collections.abc import Callable
from datetime import date
from functools import partial

from crokinole.app.menus.cards import Card, card_rows, cards_across, focus_card, unplayable_card
from crokinole.app.menus.pictures import draw_game
from crokinole.app.menus.plan import Plan
from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui.display import Display, Screen
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Row
from crokinole.catalogue.library import Listing, listing_summary, listings
from crokinole.catalogue.preset import game_of
from crokinole.club.ladders import ladder, streak
from crokinole.messages import join_text, msg, plural
from crokinole.storage.past import PastGame


class GamesPage(Page):
    """The `GamesPage` lets the player pick the game or preset to set up."""

    title = msg("Choose a game")
    width = 912.0

    def __init__(
        self,
        display: Display,
        showcase: Showcase,
        plan: Plan,
        past: list[PastGame],
        set_up: Callable[[], Screen],
        routes: Routes,
    ) -> None:
        """Take the plan to fill in. `set_up` makes the page that follows, once a game is picked."""
        super().__init__(display)
        self._showcase, self._plan, self._past, self._next_page = showcase, plan, past, set_up
        self._routes = routes
        self._cards: list[Card] = []
        self._card_to_focus: int | None = None

    def enter(self) -> None:
        """Make a card for each game and preset, and note the one picked last, so as to focus it.

        The difficulty levels of a game share its one card.
        """
        self._showcase.show_default()
        registry = self._plan.registry
        # A ladder is one card, and its rungs are chosen on the next page.
        ladders = {rung: game.name for game in registry.games.values() for rung in game.ladder}
        shown = [
            listing
            for listing in listings(registry)
            if ladders.get(listing.name, listing.name) == listing.name
        ]
        shown.sort(key=lambda listing: listing.kind != "game")
        self._cards = [self._card(listing) for listing in shown]
        last = ladders.get(self._plan.listed, self._plan.listed)
        self._card_to_focus = next((index for index, listing in enumerate(shown) if listing.name == last), 0)

    def rows(self) -> list[Row]:
        """Return the rows of cards. On arrival, give the focus to the card that was picked last."""
        if self._card_to_focus is not None:
            focus_card(self, self._card_to_focus)
            self._card_to_focus = None
        return card_rows(self._cards, cards_across(self))

    def problem(self) -> str:
        """Return a line that says no game is switched on, or "" if one is."""
        return "" if self._cards else msg("No game is switched on. See Variants, in the main menu.")

    def _card(self, listing: Listing) -> Card:
        """Return the menu card for a game or preset, or one that says why it cannot be played.

        Its caption says if people play alone, together or against each other, or gives the daily challenge's
        streak.
        """
        sample = Plan(self._plan.registry)
        sample.choose(listing)
        if sample.fault or not (sample.preset and sample.state):
            return unplayable_card(listing.name, sample.fault)
        preset, detail = sample.preset, join_text(" · ", sample.ways().values())
        if listing.name == game_of(preset, sample.registry).daily:
            days = streak(preset, self._past, date.today())
            detail = (
                plural("{count} day in a row", "{count} days in a row", days)
                if days
                else msg("Start a streak today")
            )
        return Card(
            preset.title,
            listing_summary(listing, preset),
            detail,
            partial(self._pick, listing),
            partial(draw_game, sample.looks[sample.count], sample.state.sides, preset.board, preset.title),
        )

    def _pick(self, listing: Listing) -> None:
        """Open the page that sets up the picked game or preset, and make it the game being planned.

        A game with a ladder opens at the rung that was last set up, or else at the first rung not yet won.
        """
        plan, listed = self._plan, {offered.name: offered for offered in listings(self._plan.registry)}
        rungs = (
            ladder(plan.registry.game(listing.name), plan.registry, self._past)
            if listing.kind == "game"
            else []
        )
        if last := plan.last_visited([rung.name for rung in rungs]):
            listing = listed[last]
        elif rungs:
            listing = listed[next((rung for rung in rungs if not rung.won), rungs[-1]).name]
        plan.open(listing)
        self.display.push(self._next_page())

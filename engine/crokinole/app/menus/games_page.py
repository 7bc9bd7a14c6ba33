"""The first page of New game: a card for every game and preset."""

from collections.abc import Callable
from datetime import date
from functools import partial

from crokinole.app.menus.cards import Card, card_rows, cards_across, unplayable_card
from crokinole.app.menus.pictures import draw_game
from crokinole.app.menus.plan import Plan
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui.display import Display, Screen
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Row
from crokinole.catalogue.library import Listing, listings
from crokinole.club.ladders import ladder, streak
from crokinole.storage.past import PastGame


class GamesPage(Page):
    title = "Choose a game"
    width = 912.0

    def __init__(
        self,
        display: Display,
        showcase: Showcase,
        plan: Plan,
        past: list[PastGame],
        set_up: Callable[[], Screen],
    ) -> None:
        """`set_up` makes the page that follows, for the plan as it then is."""
        super().__init__(display)
        self._showcase, self._plan, self._past, self._set_up = showcase, plan, past, set_up
        self._cards: list[Card] = []
        self._last: int | None = None  # the card to put the focus on

    def enter(self) -> None:
        self._showcase.show_the_usual()
        registry = self._plan.registry
        # A ladder is one card, and its rungs are chosen on the next page.
        ladders = {rung: game.name for game in registry.games.values() for rung in game.ladder}
        shown = [it for it in listings(registry) if ladders.get(it.name, it.name) == it.name]
        shown.sort(key=lambda it: it.kind != "game")
        self._cards = [self._card(listing) for listing in shown]
        last = ladders.get(self._plan.listed, self._plan.listed)
        self._last = next((at for at, it in enumerate(shown) if it.name == last), 0)

    def rows(self) -> list[Row]:
        across = cards_across(self)
        if self._last is not None:
            row, self.form.column = divmod(self._last, across)
            self.form.focus, self._last = f"cards {row}", None
        return card_rows(self._cards, across)

    def trouble(self) -> str:
        return "" if self._cards else "No game is switched on. See Variants, in the main menu."

    def _card(self, listing: Listing) -> Card:
        sample = Plan(self._plan.registry)
        sample.choose(listing)
        if sample.fault or not (sample.preset and sample.state):
            return unplayable_card(listing.name, sample.fault)
        preset, detail = sample.preset, " · ".join(sample.ways())
        if listing.name == sample.registry.game(preset.game).daily:
            days = streak(preset, self._past, date.today())
            detail = f"{days} day{'s' * (days > 1)} in a row" if days else "Start a streak today"
        return Card(
            preset.title,
            preset.summary,
            detail,
            partial(self._pick, listing),
            partial(draw_game, sample.looks[sample.count], sample.state.sides, preset.board, preset.title),
        )

    def _pick(self, listing: Listing) -> None:
        plan, listed = self._plan, {it.name: it for it in listings(self._plan.registry)}
        rungs = ladder(listing.name, plan.registry, self._past) if listing.kind == "game" else []
        if last := plan.set_up_among([rung.name for rung in rungs]):
            listing = listed[last]
        elif rungs:
            listing = listed[next((rung for rung in rungs if not rung.won), rungs[-1]).name]
        plan.open(listing)
        self.display.push(self._set_up())

"""This module has the first page of New game, with a card for every game and for each preset of its own."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Final

from crokinole.app.live_registry import LiveRegistry
from crokinole.app.menus.cards import Card, unplayable_card
from crokinole.app.menus.game_cards import GameCards, PresetStrips
from crokinole.app.menus.game_groups import Group, game_groups, group_of
from crokinole.app.menus.pictures import draw_poster, draw_token
from crokinole.app.menus.plan import Plan
from crokinole.app.screens.routes import Routes
from crokinole.app.table.showcase import Showcase
from crokinole.app.ui.display import Display, Screen
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Row
from crokinole.catalogue.library import listing_summary
from crokinole.catalogue.preset import game_of
from crokinole.club.ladders import ladder, streak
from crokinole.messages import join_text, msg, plural
from crokinole.storage.past import PastGame

_GAMES_ACROSS: Final = 3
_PRESETS_ACROSS: Final = 2


class GamesPage(Page):
    """The `GamesPage` lets the player pick the game or preset to set up."""

    title = msg("Choose a game")
    width = 912.0

    def __init__(
        self,
        display: Display,
        showcase: Showcase,
        plan: Plan,
        plugins: LiveRegistry,
        past: list[PastGame],
        set_up: Callable[[], Screen],
        routes: Routes,
    ) -> None:
        """Take the plan to fill in. `set_up` makes the page that follows, once a game is picked."""
        super().__init__(display)
        self._showcase, self._plan, self._past, self._next_page = showcase, plan, past, set_up
        self._plugins, self._routes = plugins, routes
        self._games: list[tuple[Card, Card | None]] = []
        self._presets: list[Card] = []

    def enter(self) -> None:
        """Make a card for each game with its kinds and for each other preset, and focus the last picked."""
        self._showcase.show_default()
        self._plan.registry = self._plugins.registry  # the player may be back from installing a game
        groups = game_groups(self._plan.registry)
        last, self._games, self._presets = group_of(self._plan.listed, groups), [], []
        for group in groups:
            card = self._card(group)
            if group.head.kind == "game":
                row, place = divmod(len(self._games), _GAMES_ACROSS)
                before = self._games[len(self._games) - place :]
                focus = f"games {row}", place + sum(learn is not None for _, learn in before)
                self._games.append((card, self._learn_card(group.head.name)))
            else:
                row, place = divmod(len(self._presets), _PRESETS_ACROSS)
                focus = f"presets {row}", place
                self._presets.append(card)
            if group is last:
                self.form.focus, self.form.column = focus

    def rows(self) -> list[Row]:
        """Return the rows of games, and then those of single presets."""
        starts = range(0, len(self._games), _GAMES_ACROSS)
        rows: list[Row] = [
            GameCards(f"games {row}", self._games[start : start + _GAMES_ACROSS], _GAMES_ACROSS, len(starts))
            for row, start in enumerate(starts)
        ]
        across = min(len(self._presets), _PRESETS_ACROSS)
        return rows + [
            PresetStrips(f"presets {row}", self._presets[start : start + across], across)
            for row, start in enumerate(range(0, len(self._presets), _PRESETS_ACROSS))
        ]

    def buttons(self) -> list[Button]:
        """Return the button that opens the gallery."""
        return [Button(msg("More games"), lambda: self.display.push(self._routes.variants()))]

    def problem(self) -> str:
        """Return a line that says no game is switched on, or "" if one is."""
        return (
            "" if self._games or self._presets else msg("No game is switched on. See Variants, under More.")
        )

    def _card(self, group: Group) -> Card:
        """Return the menu card for a game or preset, or one that says why it cannot be played.

        Its caption says if people play alone, together or against each other, or gives the daily challenge's
        streak.
        """
        listing, sample = group.head, Plan(self._plan.registry)
        sample.choose(listing)
        if sample.fault or not (sample.preset and sample.state):
            return unplayable_card(listing.name, sample.fault)
        preset, detail = sample.preset, join_text(" · ", sample.ways().values())
        game = game_of(preset, sample.registry)
        if listing.name == game.daily:
            days = streak(preset, self._past, date.today())
            detail = (
                plural("{count} day in a row", "{count} days in a row", days)
                if days
                else msg("Start a streak today")
            )
        picture = partial(draw_token, sample.look, sample.state.sides)
        if listing.kind == "game":
            picture = partial(draw_poster, game, sample.look, sample.state, len(self._games))
        return Card(
            preset.title, listing_summary(listing, preset), detail, partial(self._pick, group), picture
        )

    def _learn_card(self, name: str) -> Card | None:
        """Return the card of the button that opens the lessons of the game `name`, or None if it has none."""
        game = self._plan.registry.game(name)
        if not game.lessons:
            return None
        about = msg("Learn {game} in a few shots.", game=game.title)
        return Card(msg("Learn"), about, "", lambda: self.display.push(self._routes.learn(name)), None)

    def _pick(self, group: Group) -> None:
        """Open the page that sets up the picked game or preset, and make it the game being planned.

        A game opens at the kind that was last set up, or else at the first rung of its ladder not yet won.
        """
        plan, kinds, name = self._plan, {kind.name: kind for kind in group.kinds}, group.head.name
        if last := plan.last_visited(kinds):
            name = last
        elif group.head.kind == "game" and (
            rungs := ladder(plan.registry.game(name), plan.registry, self._past)
        ):
            name = next((rung for rung in rungs if not rung.won), rungs[-1]).name
        plan.open(kinds[name])
        self.display.push(self._next_page())

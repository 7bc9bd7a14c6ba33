"""This module shows the rules of one game: as cards with pictures, and a page further on in full."""

import math
from collections.abc import Mapping

from crokinole.app.input.events import InputEvent
from crokinole.app.menus.room import room_for_rows
from crokinole.app.menus.rule_rows import CardOnShow, CardStrip, Slide
from crokinole.app.table.context import AppContext
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Heading, Paragraph, Row
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.exercises.rule_cards import Deck
from crokinole.messages import msg
from crokinole.play.rules_text import rules_text


class RulesPage(Page):
    """A `RulesPage` shows the cards that are true of a preset, one at a time."""

    width = 940.0
    centred = True

    def __init__(
        self, context: AppContext, preset: Preset, registry: PluginRegistry, colours: Mapping[str, str]
    ) -> None:
        super().__init__(context.display)
        self._context, self._preset, self._registry = context, preset, registry
        self.title = msg("Rules: {game}", game=preset.title)
        deck = Deck(preset, registry)
        deck.referee.use_colours(colours)
        self.slides = [Slide(card, deck.referee, deck.standard_rules.ring_values) for card in deck.cards()]
        self._faults = deck.faults
        self._shown, self._time = 0, 0.0

    def rows(self) -> list[Row]:
        """Return the card on show and, if there are others, the strip of them all."""
        slide, (_, room) = self.slides[self._shown], room_for_rows(self)
        strip = min(max(room / 5, 56), 100) if len(self.slides) > 1 else 0
        time = self._time if self._loops else math.inf
        card = CardOnShow(slide, time, room - strip)
        return [card, CardStrip(self.slides, self._shown, self._show, strip)] if strip else [card]

    def buttons(self) -> list[Button]:
        """Return the buttons for the next card and for the rules in full."""
        in_full = Button(msg("All the rules"), self._open_in_full)
        if len(self.slides) == 1:
            return [in_full]
        if self._shown == len(self.slides) - 1:
            return [Button(msg("Done"), self.back, main=True), in_full]
        return [Button(msg("Next"), lambda: self._show(self._shown + 1), main=True), in_full]

    def problem(self) -> str:
        """Return a line that says that a card could not be read, or "" if all could."""
        return msg("One could not be read: {error}", error=self._faults[0]) if self._faults else ""

    def tick(self, seconds: float) -> bool:
        """Run the loop of the card on show. The 3D table does not change."""
        if self._loops:
            reel, before = self.slides[self._shown].reel, self._time
            self._time = (before + seconds) % reel.seconds
            if min(before, self._time) < reel.still_from:
                self.display.redraw(urgent=False)
        return False

    def shortcut(self, event: InputEvent) -> None:
        """Close the page on R, the key that opens it."""
        if event.pressed("r"):
            self.back()

    @property
    def _loops(self) -> bool:
        """Return whether the card on show moves. With reduced motion it is a still picture with paths."""
        return bool(self.slides[self._shown].reel.seconds) and not self._context.settings.reduced_motion

    def _show(self, index: int) -> None:
        """Put the card with that index on show, from the start of its loop. The first follows the last."""
        self._shown, self._time = index % len(self.slides), 0.0

    def _open_in_full(self) -> None:
        """Open the page with all the rules in words."""
        self.display.push(FullRulesPage(self.display, self._preset, self._registry))


class FullRulesPage(Page):
    """A `FullRulesPage` has all of a preset's rules in words, with the values of its own options."""

    width = 680.0
    centred = True

    def __init__(self, display: Display, preset: Preset, registry: PluginRegistry) -> None:
        super().__init__(display)
        self.title = msg("Rules: {game}", game=preset.title)
        self._rows: list[Row] = [
            row
            for section in rules_text(preset, registry)
            for row in (Heading(section.heading), Paragraph(section.text, style.TEXT))
        ]

    def rows(self) -> list[Row]:
        """Return a heading and a paragraph for each section of the rules."""
        return self._rows

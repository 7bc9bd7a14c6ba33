"""This module shows the rules of one game in plain words."""

from crokinole.app.input.events import InputEvent
from crokinole.app.table.context import AppContext
from crokinole.app.ui import style
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Heading, Paragraph, Row
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.messages import msg
from crokinole.play.rules_text import rules_text


class RulesPage(Page):
    """A `RulesPage` shows a preset's rules, with the values of its own options."""

    width = 680.0

    def __init__(self, context: AppContext, preset: Preset, registry: PluginRegistry) -> None:
        super().__init__(context.display)
        self.title = msg("Rules: {game}", game=preset.title)
        self._rows: list[Row] = [
            row
            for section in rules_text(preset, registry)
            for row in (Heading(section.heading), Paragraph(section.text, style.TEXT))
        ]

    def rows(self) -> list[Row]:
        """Return a heading and a paragraph for each section of the rules."""
        return self._rows

    def shortcut(self, event: InputEvent) -> None:
        """Close the page on R, the key that opens it."""
        if event.pressed("r"):
            self.back()

"""The rules of one game, in plain words."""

from crokinole.app.input.events import InputEvent
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Heading, Paragraph, Row
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.play.rules_text import rules_text


class RulesPage(Page):
    width = 680.0

    def __init__(self, display: Display, preset: Preset, registry: PluginRegistry) -> None:
        super().__init__(display)
        self.title = f"Rules: {preset.title}"
        self._rows: list[Row] = [
            row
            for section in rules_text(preset, registry)
            for row in (Heading(section.heading), Paragraph(section.text, style.TEXT))
        ]

    def rows(self) -> list[Row]:
        return self._rows

    def shortcut(self, event: InputEvent) -> None:
        if event.pressed("r"):
            self.back()

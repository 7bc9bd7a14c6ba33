"""This module has the page that sends one shot to a friend: as a clip, a picture or a line of text."""

from crokinole.app.table.context import AppContext
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Paragraph, Row
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.messages import msg
from crokinole.play.record import Entry, Record
from crokinole.state import State


class SendPage(Page):
    """A `SendPage` shows one shot, and offers it as a clip, a picture or a line of text."""

    title = msg("Send this shot")

    def __init__(
        self,
        context: AppContext,
        registry: PluginRegistry,
        preset: Preset,
        before: State,
        entry: Entry,
        record: Record | None,
    ) -> None:
        super().__init__(context.display)
        self._entry = entry

    def rows(self) -> list[Row]:
        """Return how the shot was ruled."""
        return [Paragraph(self._entry.ruling.reason)] if self._entry.ruling else []

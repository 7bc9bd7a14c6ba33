"""This module has the page of trophies and disc designs."""

from crokinole.app.table.context import AppContext
from crokinole.app.ui.page import Page
from crokinole.catalogue.registry import PluginRegistry
from crokinole.messages import msg
from crokinole.storage.history import History


class TrophiesPage(Page):
    """The `TrophiesPage` shows the trophies that have been won, and those still to win."""

    title = msg("Trophies")

    def __init__(self, context: AppContext, registry: PluginRegistry, history: History) -> None:
        super().__init__(context.display)

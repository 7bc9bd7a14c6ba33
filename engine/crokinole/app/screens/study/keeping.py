"""This module keeps the practice table's position between visits, and saves, shares and copies it."""

import dataclasses
from collections.abc import Callable

from msgspec.structs import replace

from crokinole.app.screens.routes import Routes
from crokinole.app.screens.study.edits import Edits
from crokinole.app.table.hud import Tool
from crokinole.app.ui.display import Display
from crokinole.catalogue.library import find_built_in_preset
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput, CrokinoleError
from crokinole.exercises.setup import Setup
from crokinole.files.toml import parse_toml
from crokinole.messages import Message, join_text, msg
from crokinole.sharing.packing import position_file
from crokinole.storage.practice import export_position, keep_position, load_position, position_text


class Keeping:
    """`Keeping` finds the position that the practice table opens with, and takes positions away from it."""

    def __init__(
        self, display: Display, registry: PluginRegistry, routes: Routes, edits: Edits, setup: Setup | None
    ) -> None:
        """Open with `setup`, or else with the position that was left, or else at the start of a round."""
        self._display, self._registry, self._routes = display, registry, routes
        self.opened = setup or self._left_position() or edits.start_of(self._first_game())
        self._on_disk = None if setup else self.opened
        # A position keeps a title that somebody typed, but is not called after one of the game's own rules.
        typed = setup and not isinstance(setup.preset.title, Message)
        self._title = self.opened.preset.title if typed else msg("Practice position")

    def leave(self, setup: Setup) -> None:
        """Store the position for next time if it has changed, without any game's players."""
        if setup is not self._on_disk:
            try:
                keep_position(dataclasses.replace(setup, players={}), self._registry)
            except BadInput as error:
                self._display.show_notice(join_text(" ", [msg("The position was not kept."), str(error)]))

    def tools(self, position: Callable[[], Setup]) -> list[Tool]:
        """Return the actions that save, share and copy the `position`, and that list the saved ones."""
        return [
            Tool("k", msg("Save"), lambda: self._save(position())),
            Tool("j", msg("Share"), lambda: self._share(position())),
            Tool("o", msg("Saved positions"), lambda: self._display.push(self._routes.positions())),
        ]

    def _first_game(self) -> Preset:
        """Return the rules of the first game that is installed."""
        return find_built_in_preset(next(iter(self._registry.games), ""), self._registry)

    def _left_position(self) -> Setup | None:
        """Return the setup that was left on the table, if there is one that can be used."""
        try:
            return load_position(self._registry)
        except CrokinoleError as error:
            cannot = msg("The last position cannot be set out again.")
            self._display.show_notice(join_text(" ", [cannot, str(error)]))
        return None

    def _titled(self, setup: Setup) -> Setup:
        """Return the setup with the position's title."""
        preset = replace(setup.preset, title=self._display.canvas.render(self._title))
        return dataclasses.replace(setup, preset=preset)

    def _save(self, setup: Setup) -> None:
        """Save the position as a new setup file, and say so."""
        export_position(self._titled(setup), self._registry)
        self._display.show_notice(msg("Saved. Saved positions brings it back."))

    def _share(self, setup: Setup) -> None:
        """Write the position for a friend."""
        table = parse_toml(position_text(self._titled(setup), self._registry))
        self._display.push(self._routes.share(position_file(table, "", self._registry)))

"""This module keeps the practice table's position between visits, and saves, shares and copies it."""

import dataclasses
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from crokinole.app.screens.routes import Routes
from crokinole.app.screens.study.edits import Edits
from crokinole.app.screens.study.history import Stop
from crokinole.app.table.hud import Tool
from crokinole.app.ui.display import Display
from crokinole.app.ui.editing import copy
from crokinole.catalogue.library import find_built_in_preset
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput, CrokinoleError
from crokinole.exercises.setup import Setup
from crokinole.files.toml import parse_toml
from crokinole.messages import Message, join_text, msg
from crokinole.sharing.packing import position_file
from crokinole.sharing.shot_line import shot_line
from crokinole.storage.practice import keep_position, load_position, position_text


class Keeping:
    """`Keeping` finds the position that the practice table opens with, and takes positions away from it."""

    def __init__(
        self, display: Display, registry: PluginRegistry, routes: Routes, edits: Edits, setup: Setup | None
    ) -> None:
        """Open with `setup`, or else with the position that was left, or else at the start of a round."""
        self._display, self._registry, self._routes = display, registry, routes
        self._edits, self._is_brought = edits, setup is not None
        self.opened = edits.stop_for(
            setup or self._left_position() or edits.start_of(self._first_game())
        ).setup
        if not (setup or self.opened.whole or self.opened.state.discs or self.opened.state.posts):
            self.opened = edits.start_of(self.opened.preset)  # an empty table is the start of a round
        self._not_stored = [] if setup else [self.opened]  # storing these would gain nothing
        self.is_covered = False  # whether another table stands over this one, whose position is the later

    def displaced(self) -> Stop | None:
        """Return the stored position, if one that was brought has taken its place and it is worth having.

        The one that was brought can be fetched again, so it is not stored over that unless it is changed.
        """
        with suppress(CrokinoleError):  # a file that cannot be opened is set aside when the next is stored
            left = load_position(self._registry) if self._is_brought else None
            if left and not self._edits.is_blank(left) and left.position != self.opened.position:
                stop = self._edits.stop_for(left)
                self._not_stored = [self.opened, stop.setup]
                return stop
        return None

    def make_way(self, setup: Setup) -> None:
        """Store the position for another table that opens over this one, and may store its own."""
        self.leave(setup)
        self._not_stored, self.is_covered = [self.opened] if self._is_brought else [], True

    def leave(self, setup: Setup) -> None:
        """Store the position for next time if it has changed, without any game's players."""
        if not self.is_covered and not any(setup is known for known in self._not_stored):
            try:
                keep_position(dataclasses.replace(setup, players={}), self._registry)
            except BadInput as error:
                self._display.show_notice(join_text(" ", [msg("The position was not kept."), str(error)]))

    def tools(self, position: Callable[[], Setup]) -> list[Tool]:
        """Return the actions that save, share and copy the `position`, and that list the saved ones."""
        return [
            Tool("k", msg("Save"), lambda: self._save(position())),
            Tool("j", msg("Share"), lambda: self._share(position())),
            Tool("", msg("Copy as text"), lambda: self._copy(position())),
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
        # A position keeps a title that somebody typed, but is not called after one of the game's own rules.
        title = setup.preset.title
        is_typed = self._is_brought and title == self.opened.preset.title and not isinstance(title, Message)
        title = title if is_typed else msg("Practice position")
        preset = replace(setup.preset, title=self._display.canvas.render(title))
        return dataclasses.replace(setup, preset=preset)

    def _save(self, setup: Setup) -> None:
        """Open the page that names the position and saves it."""
        self._display.push(self._routes.save_position(self._titled(setup)))

    def _share(self, setup: Setup) -> None:
        """Write the position for a friend."""
        table = parse_toml(position_text(self._titled(setup), self._registry))
        self._display.push(self._routes.share(position_file(table, "", self._registry)))

    def _copy(self, setup: Setup) -> None:
        """Put the position and any shot on the clipboard as a line of text, and say so."""
        copy(shot_line(setup, self._registry))
        self._display.show_notice(msg("Copied. A friend chooses Open, and then Paste a shot."))

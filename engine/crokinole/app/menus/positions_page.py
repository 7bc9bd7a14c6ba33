"""This module has the page that lists the positions that were saved at the practice table, or opened."""

from datetime import datetime
from functools import partial
from pathlib import Path

from crokinole.app.menus.deleting import confirm_delete
from crokinole.app.menus.share_page import SharePage, WithShare
from crokinole.app.screens.routes import Routes
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Paragraph, Row
from crokinole.catalogue.library import why_not_loaded
from crokinole.catalogue.registry import PluginRegistry
from crokinole.dates import date_text
from crokinole.errors import CrokinoleError
from crokinole.exercises.setup import MAX_BYTES, Setup, read_setup
from crokinole.files.folders import delete_file, toml_files
from crokinole.files.text import printable
from crokinole.files.toml import read_toml
from crokinole.messages import join_text, msg, plural
from crokinole.sharing.packing import position_file
from crokinole.storage.past import stamp
from crokinole.storage.practice import positions_folder


class PositionsPage(Page):
    """The `PositionsPage` sets a saved position out on the practice table, shares it or deletes it."""

    title = msg("Saved positions")

    def __init__(self, display: Display, registry: PluginRegistry, routes: Routes) -> None:
        super().__init__(display)
        self._registry, self._routes = registry, routes
        self._rows: list[Row] = []

    def enter(self) -> None:
        """Make a row for each position, the newest first."""
        written = [(found[0], path) for path in toml_files(positions_folder()) if (found := stamp(path))]
        self._rows = [self._position_row(path, when) for when, path in sorted(written, reverse=True)]

    def rows(self) -> list[Row]:
        """Return the positions' rows, or a note if there are none."""
        return self._rows or [Paragraph(msg("None is saved yet. Place some discs, and choose Save."))]

    def buttons(self) -> list[Button]:
        """Return the button that opens a file."""
        return [Button(msg("Open a file…"), lambda: self.display.push(self._routes.open_file()))]

    def _position_row(self, path: Path, nanoseconds: int) -> Row:
        """Return the row of the position at `path`, which was written at that time."""
        try:
            setup = read_setup(path, self._registry)
        except CrokinoleError as error:
            name = printable(path.stem)
            delete = partial(confirm_delete, self, name, partial(delete_file, path))
            return Button(name, delete, msg("cannot be opened"), text=why_not_loaded(error), tint=style.BAD)
        when = datetime.fromtimestamp(nanoseconds / 1e9)
        discs = plural("{count} disc", "{count} discs", len(setup.state.discs_at("board")))
        text = join_text(" · ", [discs, join_text(", ", [date_text(when), f"{when:%H:%M}"])])
        title = setup.preset.title
        button = Button(title, partial(self._set_out, setup), text=text)
        return WithShare(
            button,
            partial(self._share, path),
            partial(confirm_delete, self, title, partial(delete_file, path)),
        )

    def _set_out(self, setup: Setup) -> None:
        """Go to the practice table with this position."""
        self.display.go(self._routes.practice(setup))

    def _share(self, path: Path) -> None:
        """Write the position for a friend."""
        file = position_file(read_toml(path, MAX_BYTES), path.stem, self._registry)
        self.display.push(SharePage(self.display, file))

"""This module lists presets under Variants, and has the page that plays, renames, shares or deletes one."""

from functools import partial
from pathlib import Path

from crokinole.app.menus.deleting import confirm_delete
from crokinole.app.menus.share_page import SharePage
from crokinole.app.screens.routes import Routes
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Page
from crokinole.app.ui.rows import Button, Paragraph, Row
from crokinole.app.ui.text_boxes import TextBox
from crokinole.catalogue.library import Listing, listing_summary, rename_preset, why_not_loaded
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import CrokinoleError
from crokinole.files.folders import delete_file
from crokinole.messages import msg
from crokinole.sharing.packing import rules_file


def preset_row(display: Display, listing: Listing, routes: Routes, own: bool) -> Row:
    """Return a preset's row in a menu: a button, or its error if it cannot be loaded.

    The button of the user's `own` preset opens a page to play, rename or delete it. Any other opens New game.
    """
    try:
        preset = listing.load()
    except CrokinoleError as error:
        broken = Button(
            listing.name,
            partial(_open_preset_page, display, listing, routes),
            msg("cannot be played"),
            text=why_not_loaded(error),
            tint=style.BAD,
        )
        return broken if own else Paragraph(why_not_loaded(error), style.BAD)
    if own:
        about = listing_summary(listing, preset)
        return Button(preset.title, partial(_open_preset_page, display, listing, routes), text=about)
    return Button(
        preset.title, lambda: display.push(routes.new_game(preset)), msg("play"), text=preset.summary
    )


def _open_preset_page(display: Display, listing: Listing, routes: Routes) -> None:
    """Open the page that plays, renames, shares or deletes the listed preset."""
    display.push(PresetPage(display, listing, routes))


class PresetPage(Page):
    """A `PresetPage` plays, renames, shares or deletes one of the user's own presets."""

    def __init__(self, display: Display, listing: Listing, routes: Routes) -> None:
        super().__init__(display)
        self._listing, self._routes, self._path, self._fault = listing, routes, Path(listing.origin), ""
        try:
            self.title = listing.load().title
        except CrokinoleError as error:
            self.title, self._fault = listing.name, why_not_loaded(error)

    def rows(self) -> list[Row]:
        """Return the box that renames the preset, or no rows if the preset cannot be loaded."""
        if self._fault:
            return []
        return [TextBox(msg("Title"), self.title, self._rename, msg("Type, to rename it."), wide=True)]

    def buttons(self) -> list[Button]:
        """Return Play, Share and Delete, or only Delete if the preset cannot be loaded."""
        play = Button(
            msg("Play"), lambda: self.display.push(self._routes.new_game(self._listing.load())), main=True
        )
        delete = Button(msg("Delete…"), self._confirm_delete)
        return [delete] if self._fault else [play, Button(msg("Share"), self._share), delete]

    def problem(self) -> str:
        """Return why the preset cannot be loaded, or "" if it can."""
        return self._fault

    def _rename(self, title: str) -> None:
        """Write a new title into the preset's file, if it differs from the present one."""
        if title.strip() != self.title:
            rename_preset(self._path, title.strip())
            self.title = title.strip()

    def _share(self) -> None:
        """Write the preset for a friend."""
        self.display.push(SharePage(self.display, rules_file(self._listing.load(), PluginRegistry())))

    def _confirm_delete(self) -> None:
        """Ask the player whether the preset should really be deleted."""
        note = msg("Games that were played with it are kept.")
        confirm_delete(self, self.title, partial(delete_file, self._path), note, leaves=True)

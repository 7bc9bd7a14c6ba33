"""One preset: to play, and if it is the user's own, to rename or delete."""

from functools import partial
from pathlib import Path

from crokinole.app.screens.routes import Routes
from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.input_guard import LONG_PAUSE
from crokinole.app.ui.page import Page, Sheet
from crokinole.app.ui.rows import Button, Paragraph, Row
from crokinole.app.ui.text_boxes import TextBox
from crokinole.catalogue.library import Listing, delete_preset, rename_preset
from crokinole.errors import CrokinoleError


def preset_row(display: Display, listing: Listing, routes: Routes, own: bool) -> Row:
    """The user's `own` opens its page, and any other is played at once."""
    try:
        preset = listing.load()
    except CrokinoleError as error:
        fault = Button(
            listing.name,
            partial(_open, display, listing, routes),
            "cannot be played",
            text=str(error),
            tint=style.BAD,
        )
        return fault if own else Paragraph(str(error), style.BAD)
    if own:
        return Button(preset.title, partial(_open, display, listing, routes), text=preset.summary)
    return Button(preset.title, lambda: display.push(routes.new_game(preset)), "play", text=preset.summary)


def _open(display: Display, listing: Listing, routes: Routes) -> None:
    display.push(PresetPage(display, listing, routes))


class PresetPage(Page):
    def __init__(self, display: Display, listing: Listing, routes: Routes) -> None:
        super().__init__(display)
        self._listing, self._routes, self._path, self._fault = listing, routes, Path(listing.origin), ""
        try:
            self.title = listing.load().title
        except CrokinoleError as error:
            self.title, self._fault = listing.name, str(error)

    def rows(self) -> list[Row]:
        return (
            []
            if self._fault
            else [TextBox("Title", self.title, self._rename, "Type, to rename it.", wide=True)]
        )

    def buttons(self) -> list[Button]:
        play = Button(
            "Play", lambda: self.display.push(self._routes.new_game(self._listing.load())), main=True
        )
        return [*[play] * (not self._fault), Button("Delete…", self._ask)]

    def trouble(self) -> str:
        return self._fault

    def _rename(self, title: str) -> None:
        if title.strip() != self.title:
            rename_preset(self._path, title.strip())
            self.title = title.strip()

    def _ask(self) -> None:
        rows: list[Row] = [
            Paragraph("Games that were played with it are kept.", style.TEXT),
            Button("Keep it", self.display.pop),
            Button("Delete", self._delete),
        ]
        self.display.push(Sheet(self.display, f"Delete {self.title}?", lambda: rows))
        self.display.guard_input(LONG_PAUSE)

    def _delete(self) -> None:
        delete_preset(self._path)
        self.leave_with(f"Deleted {self.title}.", pages=2)

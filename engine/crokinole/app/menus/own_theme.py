"""This module has the pages that put a player's own picture on the board, and change the theme it makes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final

import platformdirs

from crokinole.app.background.jobs import start_job
from crokinole.app.screens.routes import Routes
from crokinole.app.table.context import AppContext
from crokinole.app.ui import style
from crokinole.app.ui.choosers import Chooser
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import FOOT, Page
from crokinole.app.ui.rows import Button, Gap, Paragraph, Row
from crokinole.app.ui.text_boxes import TextBox
from crokinole.board import Board
from crokinole.errors import BadInput
from crokinole.files.fields import fields_of
from crokinole.files.text import with_full_stop
from crokinole.messages import msg
from crokinole.sharing.sending import downloads_folder
from crokinole.themes.own import change_theme, create_theme, prepare_photo, rename_theme
from crokinole.themes.theme import Theme

# A kind that cannot be read is listed too, so that the player finds their photo and learns what to do.
PICTURE_SUFFIXES: Final = (".jpg", ".jpeg", ".png", ".heic", ".webp")
_STAINS: Final[dict[str, str]] = {
    "#e8e4dc": msg("painted white"),
    "#2c2a2e": msg("painted black"),
    "#2c4878": msg("painted blue"),
    "#2e6248": msg("painted green"),
    "#a02c28": msg("painted red"),
}


def pick_photo(
    display: Display, routes: Routes, use: Callable[[bytes], object], folder: Path | None = None
) -> None:
    """Ask for a picture's file, and call `use` with the board's picture that is made from it.

    The search begins in `folder`, or else in Pictures, or in Downloads for somebody who has no Pictures.
    """
    pictures = platformdirs.user_pictures_path()
    folder = folder or (pictures if pictures.is_dir() else downloads_folder())
    chosen = partial(use_photo, display, routes, use)
    display.push(routes.pick_file(msg("Choose a picture"), folder, PICTURE_SUFFIXES, chosen))


def use_photo(display: Display, routes: Routes, use: Callable[[bytes], object], path: Path) -> None:
    """Call `use` with the board's picture that is made from the file at `path`, once that is ready."""
    display.push(_PreparingPage(display, path, use, partial(pick_photo, display, routes, use, path.parent)))


def start_theme(context: AppContext, routes: Routes, board: bytes) -> None:
    """Make a theme with that picture, put it on the table, and open the page that names it."""
    theme = create_theme(context.display.canvas.render(msg("Picture board")), board)
    context.preferences.choose_theme(theme.name)
    context.display.push(OwnThemePage(context, theme, routes))


class _PreparingPage(Page):
    """A `_PreparingPage` is on show while a photo is cropped and shrunk, and stays to show any fault."""

    title = msg("Your picture")
    width, centred = 480.0, True

    def __init__(
        self, display: Display, path: Path, use: Callable[[bytes], object], ask_again: Callable[[], None]
    ) -> None:
        super().__init__(display)
        self._name, self._use, self._ask_again, self._fault = path.name, use, ask_again, ""
        self._board = start_job(partial(prepare_photo, path))

    def tick(self, seconds: float) -> bool:
        """Close the page and use the picture once it is ready, or show why it cannot be used."""
        if self._board.done() and not self._fault:
            self.display.pop()
            try:
                self._use(self._board.result())
            except BadInput as error:
                self._fault = with_full_stop(str(error))
                self.display.push(self)
        return False

    def rows(self) -> list[Row]:
        """Return the file's name, and what is going on or has gone wrong."""
        status = (
            Paragraph(self._fault, style.BAD) if self._fault else Paragraph(msg("Fitting it to the board…"))
        )
        return [Paragraph(self._name, style.TEXT), status]

    def buttons(self) -> list[Button]:
        """Return the button that chooses another picture, if this one cannot be used."""
        return [Button(msg("Choose another"), self._choose_another, main=True)] if self._fault else []

    def _choose_another(self) -> None:
        """Go back to the folder that the picture is in."""
        self.display.pop()
        self._ask_again()


class OwnThemePage(Page):
    """An `OwnThemePage` changes the player's own theme that is in use. Each change is saved and shown."""

    title = msg("Your theme")
    width = 480.0

    def __init__(self, context: AppContext, theme: Theme, routes: Routes) -> None:
        super().__init__(context.display)
        self._preferences, self._theme, self._routes = context.preferences, theme, routes
        self.form.focus = FOOT

    def rows(self) -> list[Row]:
        """Return the rows for the theme's name, its picture and its woods."""
        theme = self._theme
        picture = Button(
            msg("Choose another picture…"),
            partial(pick_photo, self.display, self._routes, lambda board: self._change(board=board)),
            help=msg("The middle of the picture is used, as large as fits."),
        )
        rows = [TextBox(msg("Name"), theme.title, self._rename), picture, Gap()]
        if not theme.board.startswith(b"\xff\xd8"):  # a JPEG has no clear parts for the wood to show through
            rows.append(self._wood_row(msg("Surface"), "surface_wood", {}))
        return [
            *rows,
            self._wood_row(msg("Rail"), "rail_wood", _STAINS),
            self._wood_row(msg("Table"), "table_wood", _STAINS),
        ]

    def foot_buttons(self) -> list[Button]:
        """Return the button that closes the page."""
        return [Button(msg("Done"), self._finish, main=True)]

    def _finish(self) -> None:
        """Close the page, unless the name that was typed has been refused."""
        self.form.require_committed()
        self.back()

    def _wood_row(self, label: str, key: str, stains: dict[str, str]) -> Row:
        """Return the row that chooses the wood under that `key` of the theme, or one of the `stains`."""
        field, chosen = fields_of(Board)["rail_wood"], getattr(self._theme, key) or ""
        woods: dict[str, str] = {
            "": msg("as it comes"),
            **dict(zip(field.choices, field.labels, strict=True)),
        }
        woods |= stains
        woods.setdefault(chosen, msg("as set"))
        return Chooser(label, woods, chosen, lambda wood: self._change(b"", **{key: wood}))

    def _rename(self, title: str) -> None:
        """Give the theme that title."""
        if title != self._theme.title:
            self._theme = rename_theme(self._theme.name, title)
            self._preferences.reload_theme()

    def _change(self, board: bytes, **woods: str) -> None:
        """Give the theme any new picture and those woods, and show it on the table."""
        self._theme = change_theme(self._theme.name, board, **woods)
        self._preferences.reload_theme()

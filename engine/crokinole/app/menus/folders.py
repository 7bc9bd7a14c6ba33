"""This module opens the player's folders and exports with the system's own programs."""

import os
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Dialog
from crokinole.app.ui.rows import Button, Paragraph, Row
from crokinole.club.exports import exports_folder
from crokinole.errors import BadInput
from crokinole.files.folders import reporting_write_errors
from crokinole.messages import msg


def open_folder(folder: Path) -> None:
    """Open `folder` in the file manager, first creating it if need be. Raise BadInput if that fails."""
    with reporting_write_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
    if not _launch(folder):
        raise BadInput(msg("No file manager was found to open {folder}", folder=folder))


def _open_page(page: Path) -> None:
    """Open an HTML file in the web browser. Raise BadInput if that fails."""
    if not _launch(page):
        raise BadInput(msg("No web browser was found to open {page}", page=page))


def _launch(path: Path) -> bool:
    """Open a file or a folder with the system's program for it, and return whether there is one."""
    import typer

    with suppress(OSError):
        if sys.platform == "win32":
            os.startfile(path)  # typer would run `start`, which only Windows' shell knows
            return True
        return not typer.launch(str(path))
    return False


def export_done_page(display: Display, news: str, page: Path | None = None) -> Dialog:
    """Return the dialog that follows an export, with `news` and buttons for the folder and any `page`."""
    rows: list[Row] = [Paragraph(news, style.TEXT)]
    if page:
        rows.append(Button(msg("Open the page to print"), partial(_open_page, page), main=True))
    rows.append(Button(msg("Open the folder"), partial(open_folder, exports_folder()), main=not page))
    return Dialog(display, msg("Exported"), lambda: rows)

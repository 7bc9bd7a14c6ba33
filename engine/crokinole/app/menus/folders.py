"""This module opens the player's folders in the system's file manager."""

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
    import typer

    with reporting_write_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):
        if sys.platform == "win32":
            os.startfile(folder)  # typer would run `start`, which only Windows' shell knows
            return
        if not typer.launch(str(folder)):
            return
    raise BadInput(msg("No file manager was found to open {folder}", folder=folder))


def export_done_page(display: Display, news: str) -> Dialog:
    """Return the page that follows an export: the sentence `news`, and a button to open the folder."""
    rows: list[Row] = [
        Paragraph(news, style.TEXT),
        Button(msg("Open the folder"), partial(open_folder, exports_folder()), main=True),
    ]
    return Dialog(display, msg("Exported"), lambda: rows)

"""Showing the player a folder of theirs."""

import os
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from crokinole.app.ui import style
from crokinole.app.ui.display import Display
from crokinole.app.ui.page import Sheet
from crokinole.app.ui.rows import Button, Paragraph, Row
from crokinole.club.exports import exports_folder
from crokinole.errors import BadInput
from crokinole.files.folders import writing


def open_folder(folder: Path) -> None:
    import typer

    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):
        if sys.platform == "win32":
            os.startfile(folder)  # typer would run `start`, which only Windows' shell knows
            return
        if not typer.launch(str(folder)):
            return
    raise BadInput(f"No file manager was found to open {folder}")


def exported(display: Display, what: str) -> Sheet:
    rows: list[Row] = [
        Paragraph(f"{what} in your exports folder, for any spreadsheet.", style.TEXT),
        Button("Open the folder", partial(open_folder, exports_folder()), main=True),
    ]
    return Sheet(display, "Exported", lambda: rows)

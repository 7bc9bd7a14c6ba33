"""CSV for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from crokinole.files.folders import write_whole


def write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    """With a byte-order mark, without which some spreadsheets do not take it for UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    write_whole(path, text.getvalue().encode("utf-8-sig", "replace"))


def _as_text(cell: str) -> str:
    """An apostrophe keeps it from being run as a formula."""
    return (
        f"'{cell}"
        if cell.startswith(("\t", "\r")) or cell.lstrip().startswith(("=", "+", "-", "@"))
        else cell
    )

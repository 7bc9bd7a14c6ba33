"""This module writes CSV files for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from crokinole.files.folders import write_whole


def write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    """Write rows as a CSV file, with the byte-order mark that some spreadsheets need to see UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [_escape_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    write_whole(path, text.getvalue().encode("utf-8-sig", "replace"))


def _escape_formula(cell: str) -> str:
    """Return a cell's text, with an apostrophe first if a spreadsheet would run it as a formula."""
    if cell.startswith(("\t", "\r")) or cell.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return cell

"""This module writes standings and statistics as CSV files for a spreadsheet."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final

from crokinole.club.standings import Standing
from crokinole.club.statistics import Career
from crokinole.files.folders import home
from crokinole.files.spreadsheet import write_csv

# The columns of each file of careers, after the first, which is the player's name.
_CAREER_COLUMNS: Final = {
    "ratings": ("date", "rating", "doubt"),
    "open-20s": ("date", "shots", "twenties"),
    "kinds-of-shot": ("kind", "tried", "made"),
    "hammer": ("hammer", "rounds", "won"),
    "head-to-head": ("opponent", "won", "drawn", "lost"),
}


def exports_folder() -> Path:
    """Return the folder into which the game's menus export CSV files."""
    return home() / "exports"


def write_standings(path: Path, standings: Sequence[Standing]) -> None:
    """Write a night's standings as a CSV file, with a row for each entrant."""
    rows = [
        (row.name, row.points, row.twenties, place, row.games, row.pool + 1)
        for place, row in enumerate(standings, 1)
    ]
    write_csv(path, [("name", "points", "twenties", "place", "games", "pool"), *rows])


def write_careers(folder: Path, careers: dict[str, Career]) -> None:
    """Write the players' career statistics into `folder`, as one CSV file for each kind of statistic."""
    rows_by_name = {name: _career_rows(career) for name, career in careers.items()}
    for title, columns in _CAREER_COLUMNS.items():
        rows = [(name, *row) for name, tables in rows_by_name.items() for row in tables[title]]
        write_csv(folder / f"{title}.csv", [("name", *columns), *rows])


def _career_rows(career: Career) -> dict[str, Sequence[Sequence[object]]]:
    """Return one player's career statistics as CSV rows, by the name of the file that they go in."""
    return {
        "ratings": [(f"{when:%Y-%m-%d %H:%M}", *map(round, rating)) for when, _, rating in career.ratings],
        "open-20s": [(f"{when:%Y-%m-%d %H:%M}", *count) for when, count in career.open_twenties],
        "kinds-of-shot": [(label, *count) for label, count in career.labelled_kinds],
        "hammer": [(label, *count) for label, count in career.labelled_rounds],
        "head-to-head": career.head_to_head,
    }

"""Standings and statistics as files for a spreadsheet."""

from collections.abc import Sequence
from pathlib import Path

from crokinole.club.standings import Standing
from crokinole.club.statistics import Career
from crokinole.files.folders import home
from crokinole.files.spreadsheet import write_csv


def exports_folder() -> Path:
    return home() / "exports"


def write_standings(path: Path, standings: Sequence[Standing]) -> None:
    rows = [
        (it.name, it.points, it.twenties, place, it.games, it.pool + 1)
        for place, it in enumerate(standings, 1)
    ]
    write_csv(path, [("name", "points", "twenties", "place", "games", "pool"), *rows])


def write_careers(folder: Path, careers: dict[str, Career]) -> None:
    """A file for each chart, with every player in it."""
    tables: dict[str, list[Sequence[object]]] = {
        "ratings": [("name", "date", "rating", "doubt")],
        "open-20s": [("name", "date", "shots", "twenties")],
        "kinds-of-shot": [("name", "kind", "tried", "made")],
        "hammer": [("name", "hammer", "rounds", "won")],
        "head-to-head": [("name", "opponent", "won", "drawn", "lost")],
    }
    for name, it in careers.items():
        parts: tuple[Sequence[Sequence[object]], ...] = (
            [(f"{when:%Y-%m-%d %H:%M}", *map(round, rating)) for when, _, rating in it.ratings],
            [(f"{when:%Y-%m-%d %H:%M}", *count) for when, count in it.open_twenties],
            *([(key, *figures) for key, figures in table.items()] for table in (it.kinds, it.hammer)),
            [(rival, *met) for rival, met in it.head_to_head.items()],
        )
        for table, rows in zip(tables.values(), parts, strict=True):
            table += [(name, *row) for row in rows]
    for title, table in tables.items():
        write_csv(folder / f"{title}.csv", table)

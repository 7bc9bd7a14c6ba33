"""This module has `crokinole club`, which runs a club night from a file."""

from pathlib import Path
from typing import Annotated

import typer

from crokinole.catalogue.registry import PluginRegistry
from crokinole.cli.game_options import Json


def _file_option(help: str) -> object:
    """Return an option that takes the path of a file."""
    return typer.Option(metavar="FILE", help=help)


def club(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="A club file, or a saved night.")],
    new: Annotated[bool, typer.Option("--new", help="Start another night, instead of going on.")] = False,
    results: Annotated[Path | None, _file_option("Enter the results in a CSV file.")] = None,
    as_json: Json = False,
    csv: Annotated[Path | None, _file_option("Write the standings for a spreadsheet.")] = None,
    html: Annotated[Path | None, _file_option("Write a page to print.")] = None,
    xlsx: Annotated[Path | None, _file_option("Write a workbook.")] = None,
) -> None:
    """Open a club night, or go on with it. With any option but --new, no window opens."""
    # Every command loads this module, and the window should not wait for this one.
    from crokinole.cli.club_run import ClubRun

    run = ClubRun(path, new, PluginRegistry())
    if as_json or results or csv or html or xlsx:
        run.without_a_window(results, as_json, csv, html, xlsx)
    else:
        run.in_the_window()

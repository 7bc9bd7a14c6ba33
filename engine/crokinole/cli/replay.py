"""This module has `crokinole replay`, which shows a record in the window or prints its report."""

from pathlib import Path
from typing import Annotated

import typer

from crokinole.catalogue.registry import PluginRegistry
from crokinole.cli.game_options import Json
from crokinole.cli.numbers import whole_number
from crokinole.cli.printing import say_game
from crokinole.files.toml import error_context
from crokinole.play.game import referee_of
from crokinole.storage.records import read_record, read_records

GameNumber = Annotated[
    int | None, typer.Option(parser=whole_number(1), metavar="N", help="Which of the record's games.")
]


def replay(
    path: Annotated[Path, typer.Argument(metavar="RECORD")], game: GameNumber = None, as_json: Json = False
) -> None:
    """Watch a recorded game, or print the report of each with --json."""
    registry = PluginRegistry()
    for record in read_records(path) if as_json and not game else [read_record(path, game or 1)]:
        with error_context(path):
            referee = referee_of(record, registry)
        if as_json:
            say_game(record, referee, as_json)
        else:
            from crokinole.app.launch import open_replay

            open_replay(registry, record)

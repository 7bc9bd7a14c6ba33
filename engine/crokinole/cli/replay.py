"""`crokinole replay`: watch a record, or print its report."""

from pathlib import Path
from typing import Annotated

import typer

from crokinole.catalogue.rulebook import referee_for
from crokinole.catalogue.shelf import Shelf
from crokinole.catalogue.toml_file import within
from crokinole.cli.match_options import Json
from crokinole.cli.printing import say_game
from crokinole.errors import BadInput
from crokinole.record import Record
from crokinole.storage.records import read_records

GameNumber = Annotated[int | None, typer.Option(min=1, metavar="N", help="Which of the record's games.")]


def replay(
    path: Annotated[Path, typer.Argument(metavar="RECORD")], game: GameNumber = None, as_json: Json = False
) -> None:
    """Watch a recorded game, or print the report of each with --json."""
    shelf, records = Shelf(), chosen_games(path, game)
    with within(path):
        referees = [referee_for(record.preset, shelf) for record in records]
    if as_json:
        for record, referee in zip(records, referees, strict=True):
            say_game(record, referee, as_json)
        return

    from crokinole.app.launch import open_replay

    open_replay(shelf, records[0])


def chosen_games(path: Path, game: int | None) -> list[Record]:
    records = read_records(path)
    if game and game > len(records):
        raise BadInput(f"{path}: --game must be from 1 to {len(records)}, not {game}")
    return [records[game - 1]] if game else records

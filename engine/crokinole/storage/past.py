"""The list of saved games. An index spares reading a game again until its file changes."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Final, Literal

import msgspec

from crokinole.catalogue.plugins import GIVEN_WAY
from crokinole.catalogue.preset import Preset
from crokinole.catalogue.shelf import Shelf
from crokinole.errors import BadInput
from crokinole.files.folders import games_folder, write_whole
from crokinole.files.formats import MAX_BYTES
from crokinole.files.toml import read_bytes
from crokinole.play.figures import PlayerStats, figures
from crokinole.play.record import Record
from crokinole.play.wording import how_played, player_name
from crokinole.storage.records import read_record

SUFFIX: Final = ".json.gz"
_INDEX: Final = ".index"
# An index of another number is simply made again, so it needs no migrations.
_FORMAT: Final = 2

Stamp = tuple[int, int, int]  # when a file was written, its size and its inode


class PastGame(msgspec.Struct, frozen=True):
    """A file in the games folder. If it cannot be opened, `error` says why."""

    path: Path
    when: datetime  # it was started; of a file that cannot be opened, when that was written
    title: str
    id: str = ""
    players: str = ""  # "Ann & Bob v Novice"
    score: str = ""  # "45 – 20", in the same order
    finished: bool = False
    statistics: tuple[PlayerStats, ...] = ()
    hands: str = ""  # "real hand, aim line"
    preset: Preset | None = None
    won: bool = False  # by people, against the computer or the game itself
    error: str = ""


class _Summary(msgspec.Struct):
    stamp: Stamp
    id: str
    started: datetime
    title: str
    players: str
    score: str
    finished: bool
    statistics: tuple[PlayerStats, ...]
    hands: str
    preset: Preset
    won: bool


class _Index(msgspec.Struct):
    format: Literal[2]
    games: dict[str, _Summary]


def stamp(path: Path) -> Stamp | None:
    """What changes whenever the file is replaced, or None if there is no such file."""
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_mtime_ns, stat.st_size, stat.st_ino


def past_games() -> list[PastGame]:
    """Every saved game, the last started first."""
    return sorted(_listed(until=lambda _: False), key=lambda game: game.when.timestamp(), reverse=True)


def unfinished_game(shelf: Shelf | None = None) -> PastGame | None:
    """The last played of the games that have not ended, and that the shelf has the variants for."""

    def can_go_on(game: PastGame) -> bool:
        return not (game.finished or game.error or (shelf and lacking(game, shelf)))

    return next(filter(can_go_on, _listed(until=can_go_on)), None)


def lacking(game: PastGame, shelf: Shelf) -> bool:
    """Whether it needs a variant that is not there."""
    preset = game.preset
    there = {*shelf.games, *shelf.modifiers}
    needed = (preset.game, *preset.modifiers) if preset else ()
    return any(there.isdisjoint((name, name.removeprefix(GIVEN_WAY))) for name in needed)


def who_played(record: Record) -> str:
    """Who played, side by side."""
    seats = record.start.seats
    sides = ([seat for seat in seats if seats[seat] == side] for side in range(record.start.sides))
    return " v ".join(" & ".join(player_name(record, seat) for seat in side) for side in sides if side)


def _listed(until: Callable[[PastGame], bool]) -> list[PastGame]:
    index = games_folder() / _INDEX
    try:
        known = msgspec.json.decode(read_bytes(index, MAX_BYTES), type=_Index).games
    except (BadInput, ValueError, msgspec.DecodeError, RecursionError):
        known = {}
    files = sorted(_files(), reverse=True)
    summaries = {path.name: known[path.name] for _, path in files if path.name in known}
    games = []
    for written, path in files:
        try:
            if path.name not in summaries or summaries[path.name].stamp != written:
                summaries[path.name] = _summary(written, read_record(path))
        except BadInput as error:
            games.append(
                PastGame(path, datetime.fromtimestamp(written[0] / 1e9), path.name, error=str(error))
            )
            continue
        it = summaries[path.name]
        games.append(
            PastGame(
                path,
                it.started,
                it.title,
                it.id,
                it.players,
                it.score,
                it.finished,
                it.statistics,
                it.hands,
                it.preset,
                it.won,
            )
        )
        if until(games[-1]):
            break
    if summaries != known:
        # Without its index the list is only slower, so it takes no lock and may fail.
        with suppress(BadInput, UnicodeError):
            write_whole(index, msgspec.json.encode(_Index(_FORMAT, summaries)))
    return games


def _files() -> Iterator[tuple[Stamp, Path]]:
    with suppress(OSError):
        for path in games_folder().iterdir():
            is_game = path.name.lower().endswith((SUFFIX, ".json", ".jsonl")) and not path.name.startswith(
                "."
            )
            if is_game and (written := stamp(path)):
                yield written, path


def _summary(written: Stamp, record: Record) -> _Summary:
    score = " – ".join(map(str, record.state.score))
    finished = record.over is not None
    return _Summary(
        written,
        record.id,
        record.started,
        record.preset.title,
        who_played(record),
        score,
        finished,
        tuple(figures(record)),
        how_played(record),
        record.preset,
        record.won,
    )

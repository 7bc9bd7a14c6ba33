"""A saved game as the lists show it."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Final

import msgspec

from crokinole.catalogue.preset import Preset, variants_of
from crokinole.catalogue.registry import PluginRegistry
from crokinole.errors import BadInput
from crokinole.play.digest import Digest, digest
from crokinole.play.figures import PlayerStats, figures
from crokinole.play.match import goes_on
from crokinole.play.record import Record
from crokinole.play.wording import how_played, player_name

SUFFIX: Final = ".json.gz"

Stamp = tuple[int, int, int]  # when a file was written, its size and its inode


class PastGame(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """A file in the games folder. If it cannot be opened, `error` says why."""

    path: Path
    when: datetime  # it was started; of a file that cannot be opened, when that was written
    title: str
    id: str = ""
    players: str = ""  # "Ann & Bob v Novice"
    score: str = ""  # "45 – 20", in the same order; or the game's own words; or nothing yet
    finished: bool = False
    statistics: tuple[PlayerStats, ...] = ()
    hands: str = ""  # "real hand, aim line"
    preset: Preset | None = None
    won: bool = False  # by people, against the computer or the game itself
    error: str = ""
    digest: Digest = Digest()
    match: str = ""  # its id
    match_goes_on: bool = False

    @property
    def players_and_score(self) -> str:
        """Return who played, followed by the score if there is one yet."""
        return ", ".join(filter(None, (self.players, self.score)))


def past_game(path: Path, record: Record) -> PastGame:
    return PastGame(
        path,
        record.started,
        record.preset.title,
        id=record.id,
        players=who_played(record),
        score=_score(record),
        finished=record.over is not None,
        statistics=tuple(figures(record)),
        hands=how_played(record),
        preset=record.preset,
        won=record.won,
        digest=digest(record),
        match=record.match.id if record.match else "",
        match_goes_on=goes_on(record),
    )


def _score(record: Record) -> str:
    """Return the points by side. Where the record keeps none, the result is in the game's own words."""
    state = record.state
    scoring = {
        side for done in state.rounds for side in range(state.sides) if done.tally[side] or done.points[side]
    }
    has_an_opponent = len(scoring | set(state.seats.values())) > 1
    if record.over and record.over.text and not (state.rounds and has_an_opponent):
        return record.over.text
    return " – ".join(map(str, state.score)) if state.rounds or any(state.score) else ""


def stamp(path: Path) -> Stamp | None:
    """What changes whenever the file is replaced, or None if there is no such file."""
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_mtime_ns, stat.st_size, stat.st_ino


def to_continue(
    by_last_played: Iterable[PastGame], registry: PluginRegistry | None = None
) -> PastGame | None:
    """The first that has not ended, or whose match has not, and that the registry has the variants for."""
    matches = set()
    for game in by_last_played:
        waiting = not game.finished or (game.match_goes_on and game.match not in matches)
        if waiting and not (game.error or (registry and lacking(game, registry))):
            return game
        matches.add(game.match)
    return None


def lacking(game: PastGame, registry: PluginRegistry) -> str:
    """Return a message that names the plugin, game or modifier that a saved game lacks, or nothing."""
    try:
        if game.preset:
            variants_of(game.preset, registry)
    except BadInput as error:
        return str(error)
    return ""


def who_played(record: Record) -> str:
    """Who played, side by side."""
    seats = record.start.seats
    sides = ([seat for seat in seats if seats[seat] == side] for side in range(record.start.sides))
    return " v ".join(" & ".join(player_name(record, seat) for seat in side) for side in sides if side)

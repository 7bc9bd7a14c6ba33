"""This module keeps the games that friends have sent, apart from the player's own so that none is counted."""

import hashlib
from pathlib import Path

from msgspec.structs import replace

from crokinole.errors import BadInput
from crokinole.files.codec import encode_json
from crokinole.files.folders import home, write_whole
from crokinole.play.record import Record
from crokinole.sharing.packing import for_a_friend
from crokinole.storage.past import SUFFIX, PastGame
from crokinole.storage.records import gzip_member, read_record, record_line


def friends_games_folder() -> Path:
    """Return the folder of the games that friends have sent."""
    return home() / "friends-games"


def friends_games() -> list[Path]:
    """Return the files of the games that friends have sent, the last played first."""
    return sorted(friends_games_folder().glob(f"[!.]*{SUFFIX}"), reverse=True)


def keep_game(record: Record, own_games: list[PastGame]) -> tuple[Path, bool]:
    """Keep a friend's game, unless it is here already. Return its file, and whether that is new.

    One of the player's `own_games` that has come back is not kept again.
    """
    play = _digest_of_play(record)
    for game in own_games:
        if game.id == record.id and _begins_with(game.path, len(record.entries), play):
            return game.path, False
    kept = next(friends_games_folder().glob(f"*-{play}{SUFFIX}"), None)
    if kept and _begins_with(kept, len(record.entries), play):
        return kept, False
    path = kept or friends_games_folder() / f"{record.started:%Y-%m-%d-%H%M%S}-{play}{SUFFIX}"
    write_whole(path, gzip_member(record_line(for_a_friend(record))))
    return path, True


def _digest_of_play(record: Record) -> str:
    """Return a short hash of a game's id and positions, which does not change when a player is renamed."""
    states, _ = record.states_and_outcomes
    return hashlib.sha256(encode_json((record.id, states))).hexdigest()[:16]


def _begins_with(path: Path, steps: int, play: str) -> bool:
    """Return whether the game in a file can be read, and its first `steps` have the digest `play`."""
    try:
        record = read_record(path)
    except BadInput:
        return False
    return _digest_of_play(replace(record, entries=record.entries[:steps])) == play

"""This module keeps a meeting's games as ordinary records, once they have ended or stopped."""

from contextlib import suppress
from datetime import UTC

from msgspec.structs import replace

from crokinole.distance.items import Played
from crokinole.errors import BadInput
from crokinole.files.folders import games_folder, write_whole
from crokinole.play.record import Record
from crokinole.play.record_checks import check_record
from crokinole.sharing.friends_games import keep_game
from crokinole.storage.bests import keep_result
from crokinole.storage.past import SUFFIX
from crokinole.storage.records import entry_from_json, gzip_member, record_line


def progress_of(record: Record) -> str:
    """Return a mark of how far a game has come, which changes whenever its record must be written again."""
    return f"{len(record.entries)} {record.resigned or bool(record.over)}"


def keep_record(record: Record) -> None:
    """Write a game among this home's own, or among friends' if it was only watched. May raise BadInput.

    The file's name comes from the game, so writing it again, even after a crash, makes no second copy.
    """
    if not any(entry.ruling for entry in record.entries):
        return
    if all(player.elsewhere for player in record.players.values()):
        keep_game(record, [])
        return
    name = f"{record.started.astimezone(UTC):%Y-%m-%d-%H%M%S}-{record.id[:8]}{SUFFIX}"
    write_whole(games_folder() / name, gzip_member(record_line(record)))
    if record.over and record.over.challenge:
        keep_result(record)


def keep_other_version(record: Record, disputed: Played) -> None:
    """Write among friends' games the game as another home has it, if its last step can be shown at all."""
    with suppress(ValueError, TypeError, BadInput):
        entries = (*record.entries, entry_from_json(bytes(disputed.entry)))
        keep_game(check_record(replace(record, entries=entries, over=None, resigned=None)), [])

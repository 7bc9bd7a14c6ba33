"""This module saves a meeting, and keeps its games as ordinary records once they have ended or stopped."""

from contextlib import suppress
from datetime import UTC
from typing import Final

from msgspec.structs import replace

from crokinole.distance.equipment import Equipment
from crokinole.distance.items import Played
from crokinole.distance.minutes import Minutes
from crokinole.distance.saved_meeting import MeetingFile, SavedMeeting
from crokinole.errors import BadInput
from crokinole.files.folders import games_folder, write_whole
from crokinole.messages import join_text, msg
from crokinole.play.game import Game
from crokinole.play.record import Record
from crokinole.play.record_checks import check_record
from crokinole.sharing.friends_games import keep_game
from crokinole.steps import Choice, Chosen
from crokinole.storage.bests import keep_result
from crokinole.storage.past import SUFFIX
from crokinole.storage.records import entry_from_json, gzip_member, record_line

_SAVE_EVERY: Final = 2.0  # seconds, for what is not about to be sent, and between tries after a failure


class Keeper:
    """A `Keeper` writes one meeting's file and its games' records. While it `is_failing`, play must wait."""

    def __init__(self, saved: SavedMeeting, file: MeetingFile, equipment: Equipment) -> None:
        self._saved, self._file, self._equipment = saved, file, equipment
        self._saved_at, self.is_failing = equipment.clock(), False

    def is_due(self, has_news: bool) -> bool:
        """Return whether to save now: there is news to be sent, or the last try was a while ago."""
        return (has_news and not self.is_failing) or self._equipment.clock() - self._saved_at > _SAVE_EVERY

    def save(self, minutes: Minutes, has_stopped: bool) -> None:
        """Write whatever has changed, and warn the player once if that fails."""
        self._saved_at = self._equipment.clock()
        saved, summary, records = self._saved, self._saved.summary, self._records_due(minutes, has_stopped)
        try:
            if records or minutes.disputed:
                # The meeting stays on the list of games under way until its records are safe.
                saved.summary = summary and replace(summary, is_done_with=False)
                self._file.write(saved)
                self._keep_records(records, minutes)
                saved.summary = summary
            self._file.write(saved)
        except BadInput as error:
            if not self.is_failing:
                self._equipment.warn(
                    join_text(" ", [msg("The game waits until it can be saved."), str(error)])
                )
            self.is_failing = True
        else:
            self.is_failing = False

    def _records_due(self, minutes: Minutes, has_stopped: bool) -> list[Record]:
        """Return the record of each game that has newly ended or stopped."""
        series = minutes.series
        if not (series and series.games):
            last = minutes.last_record_without_rules() if self._saved.ending == "left" else None
            return [last] if last and last.id not in self._saved.kept else []
        kept, records = self._saved.kept, [live.game.record for live in series.games]
        if series.length < len(minutes.log):  # only a part of the log could be read, and the files hold more
            records = [record for record in records if record.id not in kept]
        ended = (record for record in records if record.over or has_stopped)
        return [record for record in ended if kept.get(record.id) != _progress_of(record)]

    def _keep_records(self, records: list[Record], minutes: Minutes) -> None:
        """Write these records, and any other version of the last game. May raise BadInput."""
        for record in records:
            _keep_record(record)
            self._saved.kept = self._saved.kept | {record.id: _progress_of(record)}
        if minutes.disputed and minutes.series:
            _keep_other_version(minutes.series.games[-1].game, minutes.disputed)
            minutes.disputed = None


def _progress_of(record: Record) -> str:
    """Return a mark of how far a game has come, which changes whenever its record must be written again."""
    return f"{len(record.entries)} {record.resigned or bool(record.over)}"


def _keep_record(record: Record) -> None:
    """Write a game among this home's own, or among friends' if it was only watched. May raise BadInput.

    The file's name comes from the game, so writing it again, even after a crash, makes no second copy.
    """
    if not (record.resigned or any(entry.ruling for entry in record.entries)):
        return
    if all(player.elsewhere for player in record.players.values()):
        keep_game(record, [])
        return
    name = f"{record.started.astimezone(UTC):%Y-%m-%d-%H%M%S}-{record.id[:8]}{SUFFIX}"
    write_whole(games_folder() / name, gzip_member(record_line(record)))
    if record.over and record.over.challenge:
        keep_result(record)


def _keep_other_version(game: Game, disputed: Played) -> None:
    """Write among friends' games the game as another home has it, if its last step can be shown at all.

    That step's words are not the rules' own, and could be anything, so they are left out.
    """
    with suppress(ValueError, TypeError, BadInput):
        entry, words = (
            entry_from_json(bytes(disputed.entry)),
            msg("This is as your friend's computer has it."),
        )
        ruling = entry.ruling and replace(entry.ruling, reason=words, fouls=())
        outcome = (
            replace(entry.outcome, choice=Choice(words))
            if isinstance(entry.outcome, Chosen)
            else entry.outcome
        )
        entries = (*game.record.entries, replace(entry, asked=game.step, outcome=outcome, ruling=ruling))
        keep_game(check_record(replace(game.record, entries=entries, over=None, resigned=None)), [])

"""This module runs a club night that is open: it saves each change, and has the computers play."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Final

from crokinole.catalogue.registry import PluginRegistry
from crokinole.club.fixtures import begun_on_screen, fixture_result, submit_game
from crokinole.errors import BadInput, CrokinoleError
from crokinole.messages import msg
from crokinole.nights.evening import Evening
from crokinole.nights.log import Fixture, Night, Source
from crokinole.nights.organiser import Change, Organiser, act
from crokinole.play.bots import BotFailed
from crokinole.play.record import Record, Result
from crokinole.players.workers import WorkerPool, cores
from crokinole.storage.nights import (
    change_night,
    delete_night,
    night_file,
    read_night,
    with_ids,
    with_present_names,
)
from crokinole.storage.past import stamp
from crokinole.storage.people import People
from crokinole.storage.records import read_record

_LOOK_EVERY: Final = 1.0  # seconds, for another copy's changes and for a chance to save

Edit = Callable[[Night], Night]


class Host:
    """A `Host` runs one club night, and plays its games between computers in the background.

    `problem` says what has gone wrong, if anything. A night that cannot be saved goes on in memory, and is
    saved as soon as it can be.
    """

    def __init__(self, night: Night, registry: PluginRegistry, people: People) -> None:
        """Save the night, with an id for each of its people."""
        self.registry, self.people, self.problem = registry, people, ""
        self.night = self._stored = night  # with and without the edits that are not saved yet
        self.is_deleted = False
        self._unsaved: list[Edit] = []
        self._stamp, self._since_looking = stamp(night_file(night.id)), 0.0
        self._on_screen: dict[Path, Record] = {}  # games as they last stood, in case their files are behind
        self._workers: WorkerPool | None = None
        self._playing: dict[tuple[object, ...], Future[Result]] = {}
        self._computers_due: list[Fixture] = []
        self.stuck: dict[str, str] = {}  # by key, why a bot could not finish each such game that is due
        people.reload()
        self.edit(_unchanged)

    @property
    def is_saved(self) -> bool:
        """Return whether the night's file has every change."""
        return not self._unsaved

    def change(self, change: Change, automatic: bool = False) -> None:
        """Take one action in the night, and save it. Raise CrokinoleError if it is refused."""
        self.edit(partial(act, change=change, automatic=automatic))

    def edit(self, edit: Edit) -> None:
        """Apply the function `edit` to the night as its file now has it, and save that.

        Raise whatever CrokinoleError it raises. If saving fails, the edit is kept and `problem` says why.
        """
        refusals: list[CrokinoleError] = []
        dropped: list[CrokinoleError] = []

        def edited(night: Night) -> Night:
            for each in (*self._unsaved, edit):
                try:
                    night = each(night)
                except CrokinoleError as error:
                    (refusals if each is edit else dropped).append(error)
            return with_ids(night, self.people)

        try:
            self.night = self._stored = change_night(self._stored, edited)
            self._unsaved, self._stamp = [], stamp(night_file(self.night.id))
            self.problem = (
                msg("An earlier change was not saved. {reason}", reason=str(dropped[0])) if dropped else ""
            )
        except (BadInput, UnicodeError) as error:
            self.problem = msg("The night could not be saved yet. {reason}", reason=str(error))
            if not refusals:
                self.night = edit(self.night)
                if edit is not _unchanged or not self._unsaved:
                    self._unsaved.append(edit)
        self._show()
        if refusals:
            raise refusals[0]

    def undo(self) -> None:
        """Undo the last action. Raise BadInput if another copy has taken one that this has not shown."""
        self.edit(partial(_if_unchanged, seen=self.night, edit=Night.undone))

    def redo(self) -> None:
        """Take again the action that was last undone. Raise BadInput as `undo` does."""
        self.edit(partial(_if_unchanged, seen=self.night, edit=Night.redone))

    def delete(self) -> None:
        """Move the night to the deleted ones, and stop running it. Raise BadInput if that fails."""
        delete_night(self.night.id)
        self.is_deleted, self._unsaved = True, []
        self.rest()

    def note_game(self, path: Path, record: Record) -> None:
        """Remember how one of the night's games stands on screen, so that its result needs no file."""
        self._on_screen[path] = record

    def is_waiting_for(self, path: Path) -> bool:
        """Return whether the game that is played on screen at `path` is one that is due in the night."""
        return path in begun_on_screen(self.evening, [path])

    def game_begun(self, path: Path) -> Record | None:
        """Return the game at `path` as it last stood on screen, if it could not be saved there. Else None."""
        return None if path.exists() else self._on_screen.get(path)

    def catch_up(self) -> None:
        """Take in other copies' changes, the players' new names, and games that have ended on screen."""
        self.refresh()
        self._show()
        for path, fixture in begun_on_screen(self.evening, self._on_screen).items():
            try:
                record = self._on_screen.get(path)
                if not (record and record.over) and path.exists():
                    record = read_record(path)
            except BadInput as error:
                self.problem = str(error)
                continue
            if record and record.over:
                result = fixture_result(self.evening.programme, fixture, record)
                self.change(partial(_enter_if_due, results={fixture.key: result}, source="screen"))

    def refresh(self) -> bool:
        """Save any waiting changes, or else read another copy's. Return whether there were any."""
        if self._unsaved:
            self.edit(_unchanged)
            return self.is_saved
        found = stamp(path := night_file(self.night.id))
        if found in (None, self._stamp):
            return False
        self._stamp = found
        try:
            self.night = self._stored = read_night(path)
        except BadInput as error:
            self.problem = str(error)
        self.people.reload()
        self._show()
        return True

    def tick(self, seconds: float, is_current: bool) -> bool:
        """Keep the night and its file in step and, if it `is_current`, have the computers play.

        Return whether there is something new to show.
        """
        is_new = False
        self._since_looking += seconds
        if self._since_looking >= _LOOK_EVERY and (is_current or self._unsaved):
            self._since_looking, is_new = 0.0, self.refresh()
        if not is_current:
            return is_new
        try:
            return self._enter_computers_games() or is_new
        except CrokinoleError as error:
            before = self.problem
            self.problem = msg("The computers could not play a game. {reason}", reason=str(error))
            return before != self.problem

    def _enter_computers_games(self) -> bool:
        """Start the due games between computers, enter those that have ended, and say if there is news.

        A game whose bot has failed is left due, and noted in `stuck`.
        """
        results, stuck, stuck_before = {}, {}, self.stuck
        for fixture in self._computers_due:
            # After an undo the same key may be another game's, in another round or with a latecomer.
            job = (fixture.key, fixture.meeting, *(self.evening.name(side) for side in fixture.sides))
            if job not in self._playing:
                self._workers = self._workers or WorkerPool(max(cores() - 1, 1))
                self._playing[job] = submit_game(self._workers, self.evening, fixture, self.registry)
            try:
                if self._playing[job].done():
                    results[fixture.key] = self._playing[job].result()
            except BotFailed as failure:
                stuck[fixture.key] = str(failure)
        self.stuck = stuck
        if results:
            self.change(partial(_enter_if_due, results=results, source="computer"), automatic=True)
        return bool(results) or stuck != stuck_before

    def try_again(self) -> None:
        """Have the games in which a bot has failed played again."""
        self._playing = {job: future for job, future in self._playing.items() if job[0] not in self.stuck}
        self.stuck = {}

    def rest(self) -> None:
        """Stop the processes in which the computers play. They start again if the night is ticked."""
        if self._workers:
            self._workers.close()
        self._workers, self._playing = None, {}

    def close(self) -> None:
        """Stop the computers, and make a last try to save whatever is not saved."""
        self.rest()
        if not self.is_deleted and (self._unsaved or self._on_screen):
            self.catch_up()

    def _show(self) -> None:
        """Work out `evening`: where the night stands, under its players' present names."""
        self.evening = evening = Evening(with_present_names([self.night], self.people.directory)[0])
        self._computers_due = [fixture for fixture in evening.due if evening.is_between_computers(fixture)]


def _unchanged(night: Night) -> Night:
    """Return the night as it is, for a save with no new edit."""
    return night


def _if_unchanged(night: Night, seen: Night, edit: Edit) -> Night:
    """Return the night after `edit`. Raise BadInput if it has moved on since it was `seen`."""
    if (night.head, len(night.log)) != (seen.head, len(seen.log)):
        raise BadInput(msg("Another window has just changed this night. Look it over, and try again."))
    return edit(night)


def _enter_if_due(organiser: Organiser, results: dict[str, Result], source: Source) -> None:
    """Enter results by their games' keys, except for a game that has since got one or left the draw."""
    due = {fixture.key for fixture in organiser.evening.due}
    for key, result in results.items():
        if key in due:
            organiser.enter(key, result, source)

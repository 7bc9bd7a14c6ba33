"""This module runs the club night that is on: it saves each change, and has the computers play."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from msgspec.structs import replace

from crokinole.catalogue.registry import PluginRegistry
from crokinole.club.evening import Evening
from crokinole.club.fixtures import is_between_computers, saved_result, submit_game
from crokinole.errors import BadInput, CrokinoleError
from crokinole.messages import msg
from crokinole.play.record import Result
from crokinole.players.workers import WorkerPool, cores
from crokinole.storage.nights import Fixture, Night, change_night, with_present_names
from crokinole.storage.people import People


class Host:
    """A `Host` runs one club night, and plays its games between computers in the background.

    `problem` says what has gone wrong, if anything. A night that cannot be saved goes on in memory.
    """

    def __init__(self, night: Night, registry: PluginRegistry, people: People) -> None:
        """Save the night, with an id for each of its people."""
        self.registry, self.problem = registry, ""
        self._people, self._stored = people, night
        self._workers = WorkerPool(max(cores() - 1, 1))
        self._playing: dict[Fixture, Future[Result]] = {}
        self._unsaved: list[Callable[[Night], Night]] = []
        people.reload()
        self.evening = self._evening_to_show()
        ids = [player.person for player in people.register(self.night.programme.players)]
        self.change(partial(_with_ids, ids=ids))

    @property
    def night(self) -> Night:
        """Return the club night with its results so far, and with its players' present names."""
        return self.evening.night

    def change(self, change: Callable[[Night], Night]) -> None:
        """Apply the function `change` to the club night and save it, with any earlier unsaved changes.

        If saving fails, the change is kept for the next try and `problem` says why.
        """
        self._unsaved.append(change)
        try:
            self._stored = change_night(self._stored, self._with_unsaved_changes)
            self._unsaved, self.problem = [], ""
        except (BadInput, UnicodeError) as error:
            self._stored = change(self._stored)
            self.problem = msg("The night could not be saved. {reason}", reason=str(error))
        self.evening = self._evening_to_show()

    def enter_result(self, fixture: Fixture, result: Result) -> None:
        """Save the result of one of the night's games."""
        self.change(partial(Night.with_result, fixture=fixture, result=result))

    def catch_up(self) -> None:
        """Refresh the players' names, and enter the results of the night's games finished on screen."""
        self.evening = self._evening_to_show()
        for fixture in self.evening.due:
            try:
                if result := saved_result(self.night, fixture):
                    self.enter_result(fixture, result)
            except BadInput as error:
                self.problem = str(error)

    def tick(self) -> bool:
        """Start the club night's unplayed games between computers, and save the result of one that ended.

        Return whether there is something new to show: a result, or a new problem.
        """
        due = [fixture for fixture in self.evening.due if is_between_computers(self.night, fixture)]
        for fixture in due:
            if fixture not in self._playing:
                self._playing[fixture] = submit_game(self._workers, self.night, fixture, self.registry)
        for fixture in due:
            if self._playing[fixture].done():
                try:
                    self.enter_result(fixture, self._playing[fixture].result())
                    return True
                except CrokinoleError as error:
                    before = self.problem
                    self.problem = msg("The computers could not play a game. {reason}", reason=str(error))
                    return before != self.problem
        return False

    def close(self) -> None:
        """Stop the processes in which the computers play."""
        self._workers.close()

    def _with_unsaved_changes(self, night: Night) -> Night:
        """Return the given club night with each change that has not been saved yet applied to it."""
        for change in self._unsaved:
            night = change(night)
        return night

    def _evening_to_show(self) -> Evening:
        """Return the club night's progress (games, standings, playoff), under its players' present names."""
        return Evening(with_present_names([self._stored], self._people.directory)[0])


def _with_ids(night: Night, ids: list[str]) -> Night:
    """Return a copy of the club night in which the players have these person ids, in order.

    If the number of ids is wrong, return the night unchanged.
    """
    players = night.programme.players
    if len(players) != len(ids):  # its file has been edited since it was read
        return night
    identified = [replace(player, person=person) for player, person in zip(players, ids, strict=True)]
    return replace(night, programme=night.programme.with_players(identified))

"""The club night that is on: it is saved after every change, and its computers play in the background."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from crokinole.catalogue.registry import PluginRegistry
from crokinole.club.evening import Evening
from crokinole.club.fixtures import fixture_result, for_computers, game_path, submit
from crokinole.errors import BadInput, CrokinoleError
from crokinole.play.record import Result
from crokinole.players.workers import Workers, cores
from crokinole.storage.nights import Fixture, Night, change_night
from crokinole.storage.records import read_record


class Host:
    """`trouble` says what has gone wrong, if anything. A night that cannot be saved goes on in memory."""

    def __init__(self, night: Night, registry: PluginRegistry) -> None:
        self.registry, self.evening, self.trouble = registry, Evening(night), ""
        self._workers = Workers(max(cores() - 1, 1))
        self._playing: dict[Fixture, Future[Result]] = {}
        self._unsaved: list[Callable[[Night], Night]] = []
        self.change(lambda it: it)

    @property
    def night(self) -> Night:
        return self.evening.night

    def change(self, change: Callable[[Night], Night]) -> None:
        self._unsaved.append(change)

        def all_of_them(night: Night) -> Night:
            for each in self._unsaved:
                night = each(night)
            return night

        try:
            night, self._unsaved, self.trouble = change_night(self.night, all_of_them), [], ""
        except (BadInput, UnicodeError) as error:
            night, self.trouble = change(self.night), f"The night could not be saved. {error}"
        self.evening = Evening(night)

    def enter(self, fixture: Fixture, result: Result) -> None:
        self.change(partial(Night.with_result, fixture=fixture, result=result))

    def collect(self) -> None:
        """Enter the results of the games that people have finished on screen."""
        for fixture in self.evening.due:
            if (path := game_path(self.night, fixture)).exists():
                try:
                    if (record := read_record(path)).over:
                        self.enter(fixture, fixture_result(fixture, record))
                except BadInput as error:
                    self.trouble = str(error)

    def tick(self) -> bool:
        """Start the computers' games that are due, and enter those that have ended. Says if any had."""
        due = [it for it in self.evening.due if for_computers(self.night, it)]
        for fixture in due:
            if fixture not in self._playing:
                self._playing[fixture] = submit(self._workers, self.night, fixture, self.registry)
        for fixture in due:
            if self._playing[fixture].done():
                try:
                    self.enter(fixture, self._playing[fixture].result())
                    return True
                except CrokinoleError as error:
                    before, self.trouble = self.trouble, f"The computers could not play a game. {error}"
                    return before != self.trouble
        return False

    def close(self) -> None:
        self._workers.close()

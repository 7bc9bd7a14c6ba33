"""This module runs the computer and the coach in the background, for a window that must never wait."""

from collections.abc import Callable, Collection
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.play.game import Game, Move
from crokinole.play.record import Record
from crokinole.play.shooting import Flick
from crokinole.players.bot_moves import DueMove, bot_move
from crokinole.players.chances import RoundChances
from crokinole.players.coach import Hint, assess_shot, find_hint
from crokinole.players.computer import choose_move
from crokinole.players.crew import Crew
from crokinole.players.position import Position
from crokinole.players.review import (
    Mistake,
    PlayedShot,
    costliest_mistakes,
    find_mistake,
    position_chances,
    position_in_own_hand,
    shots_played_by,
    shots_to_review,
)
from crokinole.players.workers import WorkerPool, cores, resolve_future
from crokinole.rules.referee import Referee
from crokinole.steps import Pick, Shoot

__all__ = ["Hint", "Lapse", "Thinker"]

Lapse = Mistake  # the name under which the public API has this class

_Result = TypeVar("_Result")


class Thinker:
    """A `Thinker` works out moves, hints and reviews in worker processes, and returns futures at once.

    The newest move or hint is worked on first, and a hint by all the workers together. `workers` is how many
    processes may run: by default one for each core, and at least 2. Cancel a future to stop the search for
    it. An argument called `match` is a `Game`, under its released name.
    """

    def __init__(self, workers: int | None = None) -> None:
        self._workers = WorkerPool(workers or max(cores(), 2))

    def move(self, match: Game, seat: str, registry: PluginRegistry | None = None) -> Future[Move]:
        """Return a future for the move of the computer or bot at `seat`, with its random errors.

        A bot is looked for among the installed plugins, or in `registry` if no worker has the game's.
        """
        if match.record.players[seat].is_bot_playing:
            due = DueMove.in_game(match, seat)
            fallback = partial(bot_move, due, registry or PluginRegistry())
            return self._workers.submit(due.preset, partial(bot_move, due), fallback, urgent=True)
        position = Position.from_record(match.record, match.state, match.step, seat)
        job = partial(choose_move, position=position, luck=match.luck("hand"))
        return self._workers.submit_search(match.record.preset, match.referee, partial(_with_crew, job), True)

    def hint(self, match: Game, seat: str, pick: Pick | None = None) -> Future[Hint]:
        """Return a future for the best shot at `seat`, with the disc of `pick` if that is given.

        A shot must be due.
        """
        assert isinstance(match.step, Shoot)
        step = replace(match.step, picks=(pick,)) if pick else match.step
        job = partial(find_hint, position=position_in_own_hand(match.record, match.state, step, seat))
        return self._submit_to_all_workers(match, job)

    def assess(self, match: Game, seat: str, flick: Flick) -> Future[Hint]:
        """Return a future for the name and the chances of any shot by whoever is at `seat`.

        A shot must be due. The figures are those that the same shot has in a hint.
        """
        position = position_in_own_hand(match.record, match.state, match.step, seat)
        job = partial(assess_shot, position=position, flick=flick)
        return self._submit_to_all_workers(match, job)

    def chances(
        self, preset: Preset, referee: Referee, position: Position, side: int
    ) -> Future[RoundChances | None]:
        """Return a future for the chances of `side` in a position, as a hint there would give them.

        They are worked out behind moves and hints.
        """
        job = partial(position_chances, position=position, side=side)
        return self._submit_with_referee(preset, referee, job, urgent=False)

    def review(self, record: Record, shelf: PluginRegistry, seats: Collection[str]) -> Future[list[Mistake]]:
        """Return a future for the three shots by these seats that cost most, the highest `cost` first.

        There are fewer if fewer shots cost anything. `shelf` is the registry that has the game's plugins.
        """
        review: Future[list[Mistake]] = Future()
        try:
            referee = referee_for(record.preset, shelf)
            shots = shots_played_by(record, referee, seats)
        except Exception as error:
            review.set_exception(error)
            return review

        def search_each_shot(results: list[list[PlayedShot]]) -> None:
            jobs = (partial(find_mistake, played=shot) for shot in results[0])
            searches = [self._submit_with_referee(record.preset, referee, job, urgent=False) for job in jobs]
            _when_all_done(searches, review, finish)

        def finish(mistakes: list[Mistake | None]) -> None:
            resolve_future(review, sorted(costliest_mistakes(mistakes), key=lambda one: -one.cost), None)

        select_shots = partial(shots_to_review, shots=shots)
        selection = self._submit_with_referee(record.preset, referee, select_shots)
        _when_all_done([selection], review, search_each_shot)
        return review

    def submit(
        self,
        preset: Preset,
        registry: PluginRegistry,
        job: Callable[[PluginRegistry], _Result],
        urgent: bool = False,
    ) -> Future[_Result]:
        """Queue `job` for a worker, behind moves and hints unless it is `urgent`, and return a future for it.

        The job is called with a plugin registry that can play `preset`.
        """
        return self._workers.submit(preset, job, partial(job, registry), urgent)

    def abandon(self) -> None:
        """Cancel every future that is not done, and stop the work on it."""
        self._workers.abandon()

    def close(self) -> None:
        """Cancel every future, and end the workers."""
        self._workers.close()

    def _submit_with_referee(
        self, preset: Preset, referee: Referee, job: Callable[[Referee], _Result], urgent: bool = True
    ) -> Future[_Result]:
        """Queue `job` to be called with a referee in a worker process, and return a future for its result.

        The worker makes its own referee for `preset`; if no worker can, the job runs in this process with
        `referee`.
        """
        return self._workers.submit_search(preset, referee, partial(_without_crew, job), urgent)

    def _submit_to_all_workers(self, game: Game, job: Callable[..., _Result]) -> Future[_Result]:
        """Queue `job` to be called with a referee and a `crew` of every worker, ahead of all else."""
        search = partial(_with_crew, job)
        return self._workers.submit_search(
            game.record.preset, game.referee, search, True, takes_all_workers=True
        )


def _with_crew(job: Callable[..., _Result], referee: Referee, crew: Crew) -> _Result:
    """Call a `job` that can share out its work, and return its result."""
    return job(referee, crew=crew)


def _without_crew(job: Callable[[Referee], _Result], referee: Referee, _: Crew) -> _Result:
    """Call a `job` that works alone, and return its result."""
    return job(referee)


def _when_all_done(
    parts: list[Future[_Result]], whole: Future[Any], callback: Callable[[list[_Result]], None]
) -> None:
    """Call `callback` with the results of the futures in `parts`, once they are all done.

    If a part fails or is cancelled, so is `whole`. Once `whole` is done, the parts are cancelled.
    """

    def wait_for_part(index: int) -> None:
        if index == len(parts):
            callback([part.result() for part in parts])
        else:
            parts[index].add_done_callback(lambda part: on_part_done(part, index))

    def on_part_done(part: Future[_Result], index: int) -> None:
        if part.cancelled():
            whole.cancel()
        elif error := part.exception():
            resolve_future(whole, None, error)
        else:
            wait_for_part(index + 1)

    whole.add_done_callback(lambda _: [part.cancel() for part in parts])
    wait_for_part(0)

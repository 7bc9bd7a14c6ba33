"""The computer and the coach for a window, which must never wait: each question gets a future."""

from collections.abc import Callable, Collection
from concurrent.futures import Future
from functools import partial
from typing import Any, Final, TypeVar

from msgspec.structs import replace

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.play.game import Game, Move
from crokinole.play.record import Record
from crokinole.players.coach import (
    Hint,
    Mistake,
    Played,
    costliest,
    hint_in,
    lapse_in,
    pupil_in,
    shots_by,
    suspects,
)
from crokinole.players.computer import move_in
from crokinole.players.position import Position
from crokinole.players.workers import Workers, cores, settle
from crokinole.rules.referee import Referee
from crokinole.steps import Pick, Shoot

__all__ = ["Hint", "Lapse", "Thinker"]

Lapse = Mistake  # the name under which the public API has this class

_Result = TypeVar("_Result")
_MOST_WORKERS: Final = 4


class Thinker:
    """Moves, hints and reviews from worker processes. Each question gets a future at once.

    The newest move or hint is worked on first. `workers` is how many processes may run: by default 2 to 4, by
    the cores. An argument called `match` is a `Game`, under its released name.
    """

    def __init__(self, workers: int | None = None) -> None:
        self._workers = Workers(workers or min(max(cores(), 2), _MOST_WORKERS))

    def move(self, match: Game, seat: str) -> Future[Move]:
        """The move of the computer at `seat`, with the error of its hand."""
        position = Position.of(match.record, match.state, match.step, seat)
        question = partial(move_in, position=position, luck=match.luck("hand"))
        return self._ask(match.record.preset, match.referee, question)

    def hint(self, match: Game, seat: str, pick: Pick | None = None) -> Future[Hint]:
        """The best shot for a person at `seat`, with that disc if one is picked. A shot must be due."""
        assert isinstance(match.step, Shoot)
        step = replace(match.step, picks=(pick,)) if pick else match.step
        position = pupil_in(match.record, match.state, step, seat)
        return self._ask(match.record.preset, match.referee, partial(hint_in, position=position))

    def review(
        self, record: Record, registry: PluginRegistry, seats: Collection[str]
    ) -> Future[list[Mistake]]:
        """The shots by these seats that cost most, costliest first: three, if so many cost anything."""
        review: Future[list[Mistake]] = Future()
        try:
            referee = referee_for(record.preset, registry)
        except Exception as error:
            review.set_exception(error)
            return review

        def search(found: list[list[Played]]) -> None:
            parts = [
                self._ask(record.preset, referee, partial(lapse_in, played=it), False) for it in found[0]
            ]
            _after(parts, review, lambda lapses: settle(review, costliest(lapses), None))

        _after(
            [self._ask(record.preset, referee, partial(suspects, shots=shots_by(record, seats)))],
            review,
            search,
        )
        return review

    def submit(
        self, preset: Preset, registry: PluginRegistry, job: Callable[[PluginRegistry], _Result]
    ) -> Future[_Result]:
        """Any other work that needs the plugins of `preset`. It waits behind moves and hints."""
        return self._workers.submit(preset, job, partial(job, registry), urgent=False)

    def abandon(self) -> None:
        """Cancel every future that is not done, and stop the work on it."""
        self._workers.abandon()

    def close(self) -> None:
        """Cancel every future, and end the workers."""
        self._workers.close()

    def _ask(
        self, preset: Preset, referee: Referee, question: Callable[[Referee], _Result], urgent: bool = True
    ) -> Future[_Result]:
        return self._workers.submit(
            preset, partial(_answer, preset, question), partial(question, referee), urgent
        )


def _answer(preset: Preset, question: Callable[[Referee], _Result], registry: PluginRegistry) -> _Result:
    return question(referee_for(preset, registry))


def _after(parts: list[Future[_Result]], whole: Future[Any], then: Callable[[list[_Result]], None]) -> None:
    """Call `then` once all the parts are done. The whole shares their failure, and they its cancelling."""

    def wait_from(index: int) -> None:
        if index == len(parts):
            then([part.result() for part in parts])
        else:
            parts[index].add_done_callback(lambda part: passed(part, index))

    def passed(part: Future[_Result], index: int) -> None:
        if part.cancelled():
            whole.cancel()
        elif error := part.exception():
            settle(whole, None, error)
        else:
            wait_from(index + 1)

    whole.add_done_callback(lambda _: [part.cancel() for part in parts])
    wait_from(0)

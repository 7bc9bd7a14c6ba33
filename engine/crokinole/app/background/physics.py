"""Physics in a thread, so that the window goes on drawing however much a shot costs."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from typing import TypeVar

from crokinole.board import Board
from crokinole.discs import Disc
from crokinole.motion import Launch, Motion, Physics, Simulator
from crokinole.physics import simulate

_Result = TypeVar("_Result")


class _Unfinished(Exception):
    pass


class BackgroundPhysics:
    """Only the physics leaves the window's thread: no hook does."""

    def __init__(self) -> None:
        self.patience = 0.015  # seconds that a frame waits, which is enough for nearly every shot
        self._thread = ThreadPoolExecutor(1, "physics")
        self._asked: tuple[object, Future[Motion]] | None = None

    def attempt(self, board: Board, work: Callable[[Simulator], _Result]) -> _Result | None:
        """What `work` gives, or None while its shot is being simulated. It must bear being called again."""
        try:
            return work(partial(self._simulate, board))
        except _Unfinished:
            return None

    def finish(self, board: Board, work: Callable[[Simulator], _Result]) -> Generator[bool, None, _Result]:
        """Attempt it in each frame until it is done."""
        while (result := self.attempt(board, work)) is None:
            yield False
        return result

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def _simulate(
        self, board: Board, discs: Sequence[Disc], launch: Launch, physics: Physics, trace: bool
    ) -> Motion:
        shot = discs, launch, physics, trace, board
        if not self._asked or self._asked[0] != shot:
            if self._asked:
                self._asked[1].cancel()
            self._asked = shot, self._thread.submit(simulate, *shot)
        if not wait([self._asked[1]], self.patience).done:
            raise _Unfinished
        return self._asked[1].result()

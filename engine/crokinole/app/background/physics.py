"""This module simulates shots in a thread, so that the window goes on drawing however long one takes."""

from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor, wait

from crokinole.motion import Motion
from crokinole.play.shooting import Simulation


class BackgroundPhysics:
    """A `BackgroundPhysics` runs simulations, one at a time, off the window's thread. It calls no hook."""

    def __init__(self) -> None:
        self.patience = 0.015  # seconds that a frame waits, which is enough for nearly every shot
        self._thread = ThreadPoolExecutor(1, "physics")
        self._preview: tuple[Simulation, Future[Motion]] | None = None

    def start(self, simulation: Simulation) -> Future[Motion]:
        """Start a simulation, wait up to `patience` seconds for it, and return the future of its motion."""
        future = self._thread.submit(simulation.run)
        wait([future], self.patience)
        return future

    def run(self, simulation: Simulation) -> Generator[bool, None, Motion]:
        """Start a simulation, yield once a frame until it has ended, and return its motion."""
        future = self.start(simulation)
        while not future.done():
            yield False
        return future.result()

    def preview(self, simulation: Simulation) -> Motion | None:
        """Return the simulation's motion, or None until it is ready. An earlier preview is abandoned."""
        if not self._preview or self._preview[0] != simulation:
            if self._preview:
                self._preview[1].cancel()
            self._preview = simulation, self._thread.submit(simulation.run)
        future = self._preview[1]
        return future.result() if wait([future], self.patience).done else None

    def close(self) -> None:
        """Cancel the simulations that have not begun, and end the thread."""
        self._thread.shutdown(cancel_futures=True)

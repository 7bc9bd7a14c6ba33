"""Worker processes that do jobs under a game's rules, and that can be lost or stopped at any time."""

import atexit
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Final, TypeVar

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.rulebook import referee_for
from crokinole.catalogue.shelf import Shelf
from crokinole.catalogue.watchdog import watching
from crokinole.errors import CrokinoleError

_Result = TypeVar("_Result")
_ATTEMPTS: Final = 3  # workers that one job may lose, before it is done in this process


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(eq=False)
class _Job:
    preset: Preset
    there: Callable[[Shelf], Any]
    here: Callable[[], Any]
    future: Future[Any] = field(default_factory=Future)
    process: BaseProcess | None = None


class Workers:
    """Each worker is started when first needed, by a thread that then waits on it."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._change = threading.Condition()
        self._waiting: list[_Job] = []
        self._running: list[_Job] = []
        self._threads = 0
        self._processes: list[BaseProcess] = []
        self._closed = False
        atexit.register(self.close)

    def submit(
        self, preset: Preset, there: Callable[[Shelf], _Result], here: Callable[[], _Result], urgent: bool
    ) -> Future[_Result]:
        """A worker calls `there` with its own shelf. If none can, a thread of this process calls `here`."""
        job = _Job(preset, there, here)
        with self._change:
            if self._closed:
                job.future.cancel()
                return job.future
            self._waiting.insert(0 if urgent else len(self._waiting), job)
            if self._threads < min(self._count, len(self._waiting) + len(self._running)):
                self._threads += 1
                threading.Thread(target=self._attend, name="crokinole worker", daemon=True).start()
            self._change.notify()
        return job.future

    def abandon(self) -> None:
        """Cancel every job, and stop the workers that are busy with one."""
        with self._change:
            for job in (*self._waiting, *self._running):
                if job.future.cancel() and job.process:
                    job.process.kill()
            self._waiting.clear()

    def close(self) -> None:
        atexit.unregister(self.close)
        with self._change:
            self._closed = True
            self.abandon()
            for process in self._processes:
                process.kill()
            for process in self._processes:
                process.join(1)
            self._change.notify_all()

    def _attend(self) -> None:
        worker = None
        while job := self._next():
            answer = None
            for _ in range(_ATTEMPTS):
                try:
                    with self._change:
                        if job.future.done():
                            break
                        new = worker is None
                        job.process, pipe = worker = worker or self._start()
                    if new:
                        _hear_hello(*worker)
                    pipe.send((job.preset, job.there))
                    answer = pipe.recv()
                    break
                except Exception:  # it died, could not start, or the job would not go down the pipe
                    self._discard(worker)
                    worker = None
            job.process = None
            if not job.future.done():
                settle(job.future, *(answer or _attempt(job.here)))
            with self._change:
                self._running.remove(job)
        self._discard(worker)

    def _next(self) -> _Job | None:
        with self._change:
            self._change.wait_for(lambda: self._waiting or self._closed)
            if self._closed:
                return None
            self._running.append(self._waiting.pop(0))
            return self._running[-1]

    def _start(self) -> tuple[BaseProcess, Connection]:
        if sys.platform != "win32":
            # A worker inherits this thread's mask, so Ctrl-C cannot reach it even while it starts.
            # Starting the tracker lifts the mask, so that goes first.
            resource_tracker.ensure_running()
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with theirs:
            process.start()
        self._processes.append(process)
        return process, ours

    def _discard(self, worker: tuple[BaseProcess, Connection] | None) -> None:
        if worker:
            process, pipe = worker
            pipe.close()
            with self._change:
                process.kill()
                process.join()
                self._processes.remove(process)


def _hear_hello(process: BaseProcess, pipe: Connection) -> None:
    """On Windows, the pipe of a worker that dies before it has taken its end is never closed."""
    if pipe not in wait([pipe, process.sentinel]):
        raise EOFError
    pipe.recv()


def settle(future: Future[_Result], result: _Result | None, error: BaseException | None) -> None:
    """Give a future its answer, unless it has been cancelled meanwhile."""
    with suppress(InvalidStateError):
        if error:
            future.set_exception(error)
        else:
            future.set_result(result)  # type: ignore[arg-type]


def _attempt(work: Callable[[], _Result]) -> tuple[_Result | None, Exception | None]:
    try:
        return work(), None
    except Exception as error:
        return None, error


def _serve(pipe: Connection) -> None:
    """A worker's life. It answers None where it has not the plugins that a job needs."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with watching(), redirect_stdout(sys.stderr), suppress(EOFError, OSError):
        pipe.send("hello")
        shelf = Shelf()
        while True:
            preset, work = pipe.recv()
            if not _knows(shelf, preset) and not _knows(shelf := Shelf(), preset):
                pipe.send(None)
                continue
            result, error = _attempt(partial(work, shelf))
            if error:
                error.add_note("".join(traceback.format_exception(error)))  # the pipe drops a traceback
            pipe.send((result, error))


def _knows(shelf: Shelf, preset: Preset) -> bool:
    try:
        referee_for(preset, shelf)
    except CrokinoleError:
        return False
    return True


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)

"""Worker processes that do jobs under a game's rules, and that can be lost or stopped at any time.

They are not `multiprocessing`'s, whose children import from the current folder as they start.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Final, TypeVar

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.files.python_command import python_command

_Result = TypeVar("_Result")
_ATTEMPTS: Final = 3  # workers that one job may lose, before it is done in this process


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(eq=False)
class _Job:
    preset: Preset
    there: Callable[[PluginRegistry], Any]
    here: Callable[[], Any]
    future: Future[Any] = field(default_factory=Future)
    process: "subprocess.Popen[bytes] | None" = None


class Workers:
    """Each worker is started when first needed, by a thread that then waits on it."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._change = threading.Condition()
        self._waiting: list[_Job] = []
        self._running: list[_Job] = []
        self._threads = 0
        self._processes: list[subprocess.Popen[bytes]] = []
        self._closed = False
        atexit.register(self.close)

    def submit(
        self,
        preset: Preset,
        there: Callable[[PluginRegistry], _Result],
        here: Callable[[], _Result],
        urgent: bool,
    ) -> Future[_Result]:
        """A worker calls `there` with its own registry. If none can, a local thread calls `here`."""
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
                with suppress(subprocess.TimeoutExpired):
                    process.wait(1)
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
                        job.process = worker = worker or self._start()
                    answer = _ask(worker, job)
                    break
                except Exception:  # it died, could not start, or the job would not go down the pipe
                    self._discard(worker)
                    worker = None
            job.process = None
            if not job.future.done():
                settle(job.future, *(answer or attempt(job.here)))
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

    def _start(self) -> "subprocess.Popen[bytes]":
        if sys.platform != "win32":
            # A worker inherits this thread's mask, so Ctrl-C cannot reach it even while it starts.
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        command = python_command("crokinole.players.worker_main")
        self._processes.append(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        return self._processes[-1]

    def _discard(self, worker: "subprocess.Popen[bytes] | None") -> None:
        if worker:
            with self._change, suppress(OSError), worker:  # leaving it closes its pipes, and waits for it
                worker.kill()
                self._processes.remove(worker)


def _ask(worker: "subprocess.Popen[bytes]", job: _Job) -> Any:
    """Send the job to the worker, and wait for its answer."""
    assert worker.stdin
    assert worker.stdout
    worker.stdin.write(pickle.dumps((job.preset, job.there)))
    worker.stdin.flush()
    return pickle.load(worker.stdout)


def settle(future: Future[_Result], result: _Result | None, error: BaseException | None) -> None:
    """Give a future its answer, unless it has been cancelled meanwhile."""
    with suppress(InvalidStateError):
        if error:
            future.set_exception(error)
        else:
            future.set_result(result)  # type: ignore[arg-type]


def attempt(work: Callable[[], _Result]) -> tuple[_Result | None, Exception | None]:
    """Do the work, and return its result and None, or else None and its error."""
    try:
        return work(), None
    except Exception as error:
        return None, error

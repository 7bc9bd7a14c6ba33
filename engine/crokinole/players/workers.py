"""This module runs jobs under a game's rules in worker processes, which may die or be stopped at any time.

It does not use `multiprocessing`, whose children import from the current folder as they start.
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
from crokinole.players.pipes import send

_Result = TypeVar("_Result")
_Answer = tuple[Any, Exception | None]  # a job's result and None, or else None and its error
_MAX_ATTEMPTS: Final = 3  # workers that may die on one job, before it is done in this process


def cores() -> int:
    """Return how many processor cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(eq=False)
class _Job:
    """A `_Job` is one piece of work, with the future for its result and the process that is doing it."""

    preset: Preset
    in_worker: Callable[[PluginRegistry], Any]
    fallback: Callable[[], Any]
    future: Future[Any] = field(default_factory=Future)
    process: "subprocess.Popen[bytes] | None" = None


class WorkerPool:
    """This class is a pool of at most `count` worker processes.

    Each process is started when it is first needed, by a thread that then passes it jobs.
    """

    def __init__(self, count: int) -> None:
        self._max_workers = count
        self._condition = threading.Condition()
        self._waiting: list[_Job] = []
        self._running: list[_Job] = []
        self._thread_count = 0
        self._processes: list[subprocess.Popen[bytes]] = []
        self._closed = False
        atexit.register(self.close)

    def submit(
        self,
        preset: Preset,
        in_worker: Callable[[PluginRegistry], _Result],
        fallback: Callable[[], _Result],
        urgent: bool,
    ) -> Future[_Result]:
        """Queue a job that needs the plugins of `preset`, and return the future for its result.

        A worker calls `in_worker` with its own registry. If no worker can, a thread of this process calls
        `fallback`. An `urgent` job goes to the front of the queue.
        """
        job = _Job(preset, in_worker, fallback)
        with self._condition:
            if self._closed:
                job.future.cancel()
                return job.future
            self._waiting.insert(0 if urgent else len(self._waiting), job)
            if self._thread_count < min(self._max_workers, len(self._waiting) + len(self._running)):
                self._thread_count += 1
                threading.Thread(target=self._run_jobs, name="crokinole worker", daemon=True).start()
            self._condition.notify()
        return job.future

    def abandon(self) -> None:
        """Cancel every job, and stop the workers that are busy with one."""
        with self._condition:
            for job in (*self._waiting, *self._running):
                if job.future.cancel() and job.process:
                    job.process.kill()
            self._waiting.clear()

    def close(self) -> None:
        """Cancel every job, and end every worker. A job that is submitted later is cancelled at once."""
        atexit.unregister(self.close)
        with self._condition:
            self._closed = True
            self.abandon()
            for process in self._processes:
                process.kill()
            for process in self._processes:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(1)
            self._condition.notify_all()

    def _run_jobs(self) -> None:
        """Pass waiting jobs to one worker process until the pool closes, replacing the worker if it dies."""
        worker = None
        while job := self._take_job():
            answer = None
            for _ in range(_MAX_ATTEMPTS):
                try:
                    with self._condition:
                        if job.future.done():
                            break
                        job.process = worker = worker or self._start_worker()
                    answer = _run_in_worker(worker, job)
                    break
                except Exception:  # the worker died or could not start, or the job could not be pickled
                    self._end_worker(worker)
                    worker = None
            job.process = None
            if not job.future.done():
                resolve_future(job.future, *(answer or result_or_error(job.fallback)))
            with self._condition:
                self._running.remove(job)
        self._end_worker(worker)

    def _take_job(self) -> _Job | None:
        """Wait for the next job, mark it as running and return it. Return None once the pool is closed."""
        with self._condition:
            self._condition.wait_for(lambda: self._waiting or self._closed)
            if self._closed:
                return None
            self._running.append(self._waiting.pop(0))
            return self._running[-1]

    def _start_worker(self) -> "subprocess.Popen[bytes]":
        """Start a worker process, and return it."""
        if sys.platform != "win32":
            # A worker inherits this thread's mask, so Ctrl-C cannot reach it even while it starts.
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        command = python_command("crokinole.players.worker_main")
        self._processes.append(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        return self._processes[-1]

    def _end_worker(self, worker: "subprocess.Popen[bytes] | None") -> None:
        """Kill a worker process, if there is one, and remove it from the pool."""
        if worker:
            with self._condition, suppress(OSError), worker:  # leaving it closes its pipes, and waits for it
                worker.kill()
                self._processes.remove(worker)


def _run_in_worker(worker: "subprocess.Popen[bytes]", job: _Job) -> _Answer | None:
    """Send a job to a worker, and wait for the answer, which is None if the worker lacks the plugins."""
    assert worker.stdin
    assert worker.stdout
    send(worker.stdin, (job.preset, job.in_worker))
    answer: _Answer | None = pickle.load(worker.stdout)
    return answer


def resolve_future(future: Future[_Result], result: _Result | None, error: BaseException | None) -> None:
    """Set a future's error if there is one, or else its result, unless it has been cancelled."""
    with suppress(InvalidStateError):
        if error:
            future.set_exception(error)
        else:
            future.set_result(result)  # type: ignore[arg-type]


def result_or_error(work: Callable[[], _Result]) -> tuple[_Result | None, Exception | None]:
    """Call `work`, and return its result and None, or else None and its error."""
    try:
        return work(), None
    except Exception as error:
        return None, error

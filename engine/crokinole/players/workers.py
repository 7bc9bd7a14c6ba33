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
from functools import partial
from typing import Any, Final, TypeVar

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.files.python_command import python_command
from crokinole.players.crew import Crew
from crokinole.players.pipes import send
from crokinole.players.worker_messages import Answer, Help, Offer, Part, PartDone, Start, Stop, Stopped, Taken
from crokinole.rules.referee import Referee

_Result = TypeVar("_Result")
_MAX_ATTEMPTS: Final = 3  # workers that may die on one job, before it is done in this process


def cores() -> int:
    """Return how many processor cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Worker:
    """A `_Worker` is one worker process, to which any thread may write."""

    def __init__(self) -> None:
        """Start the process."""
        if sys.platform != "win32":
            # A worker inherits this thread's mask, so Ctrl-C cannot reach it even while it starts.
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        command = python_command("crokinole.players.worker_main")
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._writing = threading.Lock()

    def send(self, message: object) -> None:
        """Write a message to the worker."""
        assert self.process.stdin
        with self._writing:
            send(self.process.stdin, message)

    def send_if_alive(self, message: object) -> None:
        """Write a message to the worker, and leave it to the worker's own thread to notice if it has died."""
        with suppress(OSError, ValueError):
            self.send(message)

    def receive(self) -> object:
        """Wait for the worker's next message, and return it."""
        assert self.process.stdout
        return pickle.load(self.process.stdout)


@dataclass(eq=False)
class _Job:
    """A `_Job` is one piece of work, with the future for its result and the worker that is doing it."""

    preset: Preset
    in_worker: Callable[..., Any]
    fallback: Callable[[], Any]
    is_urgent: bool
    is_search: bool = False
    takes_all_workers: bool = False
    future: Future[Any] = field(default_factory=Future)
    worker: _Worker | None = None
    number: int = 0  # of its latest `Start`
    is_stopping: bool = False
    can_be_helped: bool = True
    parts: list[Part] = field(default_factory=list)  # that are on offer to other workers


class WorkerPool:
    """This class is a pool of at most `count` worker processes.

    Each process is started when it is first needed, by a thread that then passes it jobs, or parts of the
    searches that other workers offer.
    """

    def __init__(self, count: int) -> None:
        self._max_workers = count
        self._condition = threading.Condition()
        self._waiting: list[_Job] = []
        self._running: list[_Job] = []
        self._thread_count = self._starts = 0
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
        return self._queue(_Job(preset, in_worker, fallback, urgent))

    def submit_search(
        self,
        preset: Preset,
        referee: Referee,
        search: Callable[[Referee, Crew], _Result],
        urgent: bool,
        takes_all_workers: bool = False,
    ) -> Future[_Result]:
        """Queue a `search` under the rules of `preset`, and return the future for its result.

        A worker calls it with a referee of its own, or else this process with `referee`. Idle workers help,
        and with `takes_all_workers` so do those not yet started and those on a search that is not urgent.
        Such a search also makes way for any urgent job, and begins again later. To cancel the future stops
        the search at once.
        """
        job = _Job(preset, search, partial(search, referee, Crew()), urgent, True, takes_all_workers)
        job.future.add_done_callback(lambda _: self._stop(job))
        return self._queue(job)

    def abandon(self) -> None:
        """Cancel every job, and stop the work on it. A worker is killed unless its job is a search."""
        with self._condition:
            for job in (*self._waiting, *self._running):
                if job.future.cancel() and job.worker and not job.is_search:
                    job.worker.process.kill()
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

    def _queue(self, job: _Job) -> Future[Any]:
        """Put a job in the queue, start the threads that it needs, and return its future."""
        with self._condition:
            if self._closed:
                job.future.cancel()
                return job.future
            self._waiting = [other for other in self._waiting if not other.future.done()]
            self._waiting.insert(0 if job.is_urgent else len(self._waiting), job)
            wanted = self._max_workers if job.takes_all_workers else len(self._waiting) + len(self._running)
            while self._thread_count < min(self._max_workers, wanted):
                self._thread_count += 1
                threading.Thread(target=self._serve, name="crokinole worker", daemon=True).start()
            self._make_way()
            self._condition.notify_all()
        return job.future

    def _make_way(self) -> None:
        """Stop as many searches that are not urgent as the urgent jobs need workers, the newest first."""
        staying = [job for job in self._running if not job.is_stopping]
        shortage = len(staying) + sum(job.is_urgent for job in self._waiting) - self._max_workers
        if self._is_reserved():
            shortage = len(staying)
        background = [job for job in reversed(staying) if job.is_search and job.worker and not job.is_urgent]
        for job in background[: max(shortage, 0)]:
            self._stop(job)

    def _is_reserved(self) -> bool:
        """Return whether an unfinished job takes all the workers."""
        return any(
            job.takes_all_workers and not job.future.done() for job in (*self._waiting, *self._running)
        )

    def _stop(self, job: _Job) -> None:
        """Tell the worker that is doing a search, if there is one, to give it up."""
        with self._condition:
            if job.worker and not job.is_stopping and not self._closed:
                job.is_stopping, job.parts = True, []
                # A worker that is still starting reads nothing, and the window must not wait for it.
                threading.Thread(
                    target=job.worker.send_if_alive, args=(Stop(job.number),), daemon=True
                ).start()
            self._condition.notify_all()

    def _serve(self) -> None:
        """Pass jobs and parts to one worker until the pool closes, replacing the worker if it dies."""
        worker = None
        with suppress(OSError):
            worker = self._start_worker()  # at once, so that it is ready to help with the first job
        while task := self._take_task():
            job, part = task
            worker = self._help(worker, job, part) if part else self._run_job(worker, job)
        self._end_worker(worker)

    def _take_task(self) -> tuple[_Job, Part | None] | None:
        """Wait for the next job, or part of a job, and return it. Return None once the pool is closed."""
        with self._condition:
            while not self._closed:
                offering = [job for job in reversed(self._running) if job.parts]
                urgent = [job for job in offering if job.is_urgent]
                if self._waiting and (self._waiting[0].is_urgent or not (urgent or self._is_reserved())):
                    self._running.append(self._waiting.pop(0))
                    return self._running[-1], None
                if offering:
                    job = (urgent or offering)[0]
                    return job, job.parts.pop()
                self._condition.wait()
            return None

    def _run_job(self, worker: _Worker | None, job: _Job) -> _Worker | None:
        """Have a job done, by `worker` or those that replace it or else here, and return the live worker."""
        reply = None
        for _ in range(_MAX_ATTEMPTS):
            try:
                with self._condition:
                    if job.future.done():
                        break
                    job.worker = worker = worker or self._start_worker()
                    job.number = self._starts = self._starts + 1
                    job.is_stopping = False
                    self._make_way()
                reply = self._follow_job(worker, job)
                break
            except Exception:  # the worker died or could not start, or the job could not be pickled
                self._end_worker(worker)
                worker = None
        with self._condition:
            job.worker, job.parts = None, []
        if isinstance(reply, Answer):
            resolve_future(job.future, reply.result, reply.error)
        elif not (job.future.done() or isinstance(reply, Stopped)):
            resolve_future(job.future, *result_or_error(job.fallback))
        with self._condition:
            self._running.remove(job)
            if not job.future.done():  # it made way, so it is the next after the urgent jobs
                self._waiting.insert(sum(other.is_urgent for other in self._waiting), job)
            self._condition.notify_all()
        return worker

    def _follow_job(self, worker: _Worker, job: _Job) -> object:
        """Send a job to a worker, keep track of the parts that it offers, and return its last message."""
        worker.send(Start(job.number, job.preset, job.in_worker, job.is_search, self._thread_count))
        while isinstance(message := worker.receive(), Offer | Taken):
            with self._condition:
                if isinstance(message, Taken):
                    job.parts = [part for part in job.parts if part.key > message.key]
                elif job.can_be_helped and not job.is_stopping:
                    job.parts = message.parts[1:]  # the worker is about to take the first
                    self._condition.notify_all()
        return message

    def _help(self, worker: _Worker | None, job: _Job, part: Part) -> _Worker | None:
        """Have a worker do a part of a job, and pass the results on. Return the worker, unless it died."""
        try:
            worker = worker or self._start_worker()
            worker.send(Help(job.preset, part))
            reply = worker.receive()
        except Exception:
            self._end_worker(worker)
            worker = reply = None
        if not isinstance(reply, PartDone):
            with self._condition:
                job.can_be_helped, job.parts = False, []
        elif leader := job.worker:
            leader.send_if_alive(reply)
        return worker

    def _start_worker(self) -> _Worker:
        """Start a worker process, and return it."""
        with self._condition:
            if self._closed:
                raise OSError("the pool is closed")
            worker = _Worker()
            self._processes.append(worker.process)
            return worker

    def _end_worker(self, worker: _Worker | None) -> None:
        """Kill a worker process, if there is one, and remove it from the pool."""
        if worker:
            # Leaving the process closes its pipes, and waits for it.
            with self._condition, suppress(OSError), worker.process as process:
                process.kill()
                self._processes.remove(process)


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

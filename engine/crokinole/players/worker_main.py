"""This module is a worker process: it reads pickled jobs on standard input, and writes back each answer."""

import gc
import os
import pickle
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any, Final

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.catalogue.watchdog import plugin_watchdog
from crokinole.errors import CrokinoleError
from crokinole.players.crew import Crew, Item, Result, Work
from crokinole.players.pipes import connect_to_parent, send
from crokinole.players.worker_messages import (
    Answer,
    Help,
    Offer,
    Part,
    PartDone,
    Start,
    Stop,
    Stopped,
    Taken,
    Unable,
)
from crokinole.players.workers import result_or_error
from crokinole.rules.failures import Interrupted
from crokinole.rules.referee import Referee

_PARTS_PER_WORKER: Final = 6  # more share the work more evenly, but each costs a few messages
_LONGEST_PART: Final = 8  # items; the last part of a batch is often done twice, so it should be short
_LEAST_PARTS: Final = 3  # fewer would be done before any help came
_SWITCH_SECONDS: Final = 0.0002  # the longest that a message waits for the thread that is searching


class SharingCrew(Crew):
    """A `SharingCrew` offers the parts of its job to the pool's other workers, who take them from the end.

    This process takes them from the start, and never waits: it does a part itself unless the results have
    come by then. So a helper that is slow, is still starting or has died changes nothing.
    """

    def __init__(self, job: int, size: int, tell_pool: Callable[[object], None]) -> None:
        self.size, self._job, self._tell_pool = size, job, tell_pool
        self._calls = 0
        self._arrived: dict[tuple[int, int, int], bytes] = {}

    def receive(self, done: PartDone) -> None:
        """Keep the results that a helper has sent. Any thread may call this."""
        self._arrived[done.key] = done.results

    def map(self, referee: Referee, work: Work[Item, Result], items: Sequence[Item]) -> list[Result]:
        """Return the result of `work` for each of the `items`, in their order, however they are shared."""
        count = min(len(items), max(_PARTS_PER_WORKER * self.size, len(items) // _LONGEST_PART))
        if self.size == 1 or count < _LEAST_PARTS:
            return work(referee, items)
        self._calls += 1
        bounds = pairwise(len(items) * index // count for index in range(count + 1))
        parts = {(self._job, self._calls, index): items[low:high] for index, (low, high) in enumerate(bounds)}
        pickled_work = pickle.dumps(work)
        self._tell_pool(Offer([Part(key, pickled_work, pickle.dumps(part)) for key, part in parts.items()]))
        results: list[Result] = []
        for key, part in parts.items():
            if key in self._arrived:
                results += pickle.loads(self._arrived.pop(key))
            else:
                self._tell_pool(Taken(key))
                results += work(referee, part)
        return results


class _Worker:
    """A `_Worker` does what the pool asks of this process."""

    def __init__(self) -> None:
        self._search: tuple[int, Referee, SharingCrew] | None = None  # the latest, with its number
        self._last_stopped = 0
        self._helped: tuple[int, Referee | None] = (0, None)  # the job that was last helped, by its number
        self._load_work = lru_cache(maxsize=4)(pickle.loads)  # a work keeps what it learns in each part
        self._requests, answers = connect_to_parent(self._take_at_once)
        self._tell_pool = partial(send, answers)

    def serve(self) -> None:
        """Answer the pool's requests, one after another, for ever."""
        self._registry = PluginRegistry()
        gc.freeze()  # so that the collector does not keep looking through every module
        while True:
            request = self._requests.get()
            self._tell_pool(self._help(request) if isinstance(request, Help) else self._do_job(request))

    def _take_at_once(self, message: object) -> bool:
        """Handle a message if it is about the search in progress, and return whether it was."""
        if isinstance(message, Stop):
            self._last_stopped = max(self._last_stopped, message.number)
            self._interrupt_if_stopped()
        elif isinstance(message, PartDone) and self._search:
            self._search[2].receive(message)
        return isinstance(message, Stop | PartDone)

    def _interrupt_if_stopped(self) -> None:
        """End the latest search at its next hook, if the pool has asked for that."""
        if (search := self._search) and search[0] <= self._last_stopped:
            search[1].interrupt()

    def _do_job(self, job: Start) -> Answer | Stopped | Unable:
        """Do a whole job, and return the message that ends it."""
        if not (referee := self._referee_for(job.preset)):
            return Unable()
        work: Callable[[], Any] = partial(job.work, self._registry)
        if job.is_search:
            crew = SharingCrew(job.number, job.crew_size, self._tell_pool)
            self._search, work = (job.number, referee, crew), partial(job.work, referee, crew)
            self._interrupt_if_stopped()
        try:
            result, error = result_or_error(work)
        except Interrupted:
            return Stopped()
        if error:
            error.add_note("".join(traceback.format_exception(error)))  # pickling drops a traceback
        return Answer(result, error)

    def _help(self, request: Help) -> PartDone | Unable:
        """Do a part of another worker's job, and return the message that ends it."""
        part = request.part
        if self._helped[0] != part.key[0]:
            self._helped = part.key[0], self._referee_for(request.preset)
            self._load_work.cache_clear()
        # After a failure the job's own worker does the part, and reports the error as if it were alone.
        with suppress(Exception):
            if referee := self._helped[1]:
                results = self._load_work(part.work)(referee, pickle.loads(part.items))
                return PartDone(part.key, pickle.dumps(results))
        return Unable()

    def _referee_for(self, preset: Preset) -> Referee | None:
        """Return a new referee for `preset`, or None if the variants that it needs are not installed."""
        with suppress(CrokinoleError):
            return referee_for(preset, self._registry)
        self._registry = PluginRegistry()  # a plugin may have been installed after this process started
        with suppress(CrokinoleError):
            return referee_for(preset, self._registry)
        return None


def main() -> None:
    """Work for the parent process until it ends."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    worker = _Worker()
    with plugin_watchdog(), redirect_stdout(sys.stderr), suppress(OSError):
        worker.serve()
    os._exit(0)


if __name__ == "__main__":
    main()

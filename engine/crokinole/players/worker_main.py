"""This module is a worker process: it reads pickled jobs on standard input, and writes back each answer."""

import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import partial
from queue import SimpleQueue
from typing import BinaryIO

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.catalogue.watchdog import plugin_watchdog
from crokinole.errors import CrokinoleError
from crokinole.players.workers import result_or_error

_Jobs = SimpleQueue[tuple[Preset, Callable[[PluginRegistry], object]]]


def main() -> None:
    """Answer jobs until the parent process ends. The answer is None if a job's plugins are not installed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, answers, jobs = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"), _Jobs()
    # Whatever a plugin reads or prints must not touch the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    threading.Thread(target=_read_jobs, args=(incoming, jobs), daemon=True).start()
    with plugin_watchdog(), redirect_stdout(sys.stderr), suppress(OSError):
        registry = PluginRegistry()
        while True:
            preset, work = jobs.get()
            answer = None
            # The plugins are looked for again, in case one was installed after this process started.
            if _has_plugins(registry, preset) or _has_plugins(registry := PluginRegistry(), preset):
                _, error = answer = result_or_error(partial(work, registry))
                if error:
                    error.add_note("".join(traceback.format_exception(error)))  # pickling drops a traceback
            answers.write(pickle.dumps(answer))
            answers.flush()
    os._exit(0)


def _read_jobs(incoming: BinaryIO, jobs: _Jobs) -> None:
    """Queue each job from the pipe. End this process when the pipe closes, as it does if the parent ends."""
    try:
        while True:
            jobs.put(pickle.load(incoming))
    finally:
        os._exit(0)


def _has_plugins(registry: PluginRegistry, preset: Preset) -> bool:
    """Return whether `registry` has the variants that are needed to play `preset`."""
    try:
        referee_for(preset, registry)
    except CrokinoleError:
        return False
    return True


if __name__ == "__main__":
    main()

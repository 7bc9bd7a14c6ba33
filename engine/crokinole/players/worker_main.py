"""A worker process reads pickled jobs from its standard input, and writes each answer to its output."""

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
from crokinole.catalogue.watchdog import watching
from crokinole.errors import CrokinoleError
from crokinole.players.workers import attempt

_Jobs = SimpleQueue[tuple[Preset, Callable[[PluginRegistry], object]]]


def main() -> None:
    """Answer jobs until the parent goes. The answer is None where this process lacks a job's plugins."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, answers, jobs = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"), _Jobs()
    # Whatever a plugin reads or prints must not touch the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    threading.Thread(target=_receive, args=(incoming, jobs), daemon=True).start()
    with watching(), redirect_stdout(sys.stderr), suppress(OSError):
        registry = PluginRegistry()
        while True:
            preset, work = jobs.get()
            answer = None
            if _has_plugins(registry, preset) or _has_plugins(registry := PluginRegistry(), preset):
                _, error = answer = attempt(partial(work, registry))
                if error:
                    error.add_note("".join(traceback.format_exception(error)))  # pickling drops a traceback
            answers.write(pickle.dumps(answer))
            answers.flush()
    os._exit(0)


def _receive(incoming: BinaryIO, jobs: _Jobs) -> None:
    """Queue each job. The pipe closes however the parent ends, and this process then ends too."""
    try:
        while True:
            jobs.put(pickle.load(incoming))
    finally:
        os._exit(0)


def _has_plugins(registry: PluginRegistry, preset: Preset) -> bool:
    try:
        referee_for(preset, registry)
    except CrokinoleError:
        return False
    return True


if __name__ == "__main__":
    main()

"""This module is a worker process: it reads pickled jobs on standard input, and writes back each answer."""

import os
import sys
import traceback
from contextlib import redirect_stdout, suppress
from functools import partial

from crokinole.catalogue.preset import Preset
from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.catalogue.watchdog import plugin_watchdog
from crokinole.errors import CrokinoleError
from crokinole.players.pipes import connect_to_parent, send
from crokinole.players.workers import result_or_error


def main() -> None:
    """Answer jobs until the parent process ends. The answer is None if a job's plugins are not installed."""
    jobs, answers = connect_to_parent()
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
            send(answers, answer)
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

"""Stopping a plugin that never returns, at no cost to those that do.

A thread looks at the other threads' stacks now and then. If it keeps finding the very same call into a
plugin, it raises NeverReturned there, and the caller reports that as any other failure of that plugin.
"""

import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Final

from crokinole.catalogue.plugins import load_plugin
from crokinole.catalogue.rulebook import configured
from crokinole.rules.failures import NeverReturned
from crokinole.rules.referee import Referee

HOOK_SECONDS: Final = 10.0

# Looks are counted, not seconds, so that a computer waking from sleep blames nobody.
_LOOKS: Final = 20
_WAKE: Final = getattr(signal, "SIGUSR2", None)


@contextmanager
def watching(seconds: float = HOOK_SECONDS) -> Iterator[None]:
    """Within this, a hook or an import that takes longer than `seconds` fails."""
    done = threading.Event()
    wake = _WAKE if threading.current_thread() is threading.main_thread() else None
    before = signal.signal(wake, lambda *_: None) if wake else None
    watch = threading.Thread(target=_watch, args=(done, seconds / _LOOKS, wake), daemon=True)
    watch.start()
    try:
        yield
    finally:
        done.set()
        watch.join()
        if wake:
            signal.signal(wake, before)


def _watch(done: threading.Event, pause: float, wake: int | None) -> None:
    seen: dict[FrameType, int] = {}
    while not done.wait(pause):
        calls = {call: thread for thread, top in sys._current_frames().items() if (call := plugin_call(top))}
        seen = {call: seen.get(call, 0) + 1 for call in calls}
        for call, thread in calls.items():
            if seen[call] > _LOOKS:
                del seen[call]
                _interrupt(thread, wake)


def plugin_call(top: FrameType) -> FrameType | None:
    """The outermost call into a plugin on this stack."""
    doors = (Referee._ask.__code__, load_plugin.__code__, configured.__code__)
    calls = [frame for frame, _ in traceback.walk_stack(top) if frame.f_code in doors]
    return calls[-1] if calls else None


def _interrupt(thread: int, wake: int | None) -> None:
    import ctypes

    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(NeverReturned))
    if wake and thread == threading.main_thread().ident:
        # A thread that is asleep or waiting sees the exception only once a signal has woken it.
        signal.pthread_kill(thread, wake)

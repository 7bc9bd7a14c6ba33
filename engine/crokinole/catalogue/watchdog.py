"""Stopping a plugin that never returns, at no cost to those that do.

A thread looks at the other threads' stacks now and then. If it keeps finding the very same call into a
plugin, it raises NeverReturned there, and the caller reports that as any other failure of that plugin.
"""

import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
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
_WAKING: Final = 0.2  # seconds in which an interrupt is taken for our own


@contextmanager
def watching(seconds: float = HOOK_SECONDS) -> Iterator[None]:
    """Within this, a hook or an import that takes longer than `seconds` fails."""
    done = threading.Event()
    with _waker(done) as wake:
        watch = threading.Thread(target=_watch, args=(done, seconds / _LOOKS, wake), daemon=True)
        watch.start()
        try:
            yield
        finally:
            done.set()
            watch.join()


@contextmanager
def _waker(done: threading.Event) -> Iterator[Callable[[], None]]:
    """A way to wake the main thread, which sees no exception while it sleeps. Windows has only SIGINT."""
    main, before, ours = threading.get_ident(), signal.getsignal(signal.SIGINT), threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield lambda: None
        return

    def hear(number: int, frame: FrameType | None) -> None:
        if callable(before) and not ours.is_set():
            before(number, frame)

    def wake() -> None:
        ours.set()
        if sys.platform == "win32":
            signal.raise_signal(signal.SIGINT)
        else:
            signal.pthread_kill(main, signal.SIGINT)
        # On Windows, a main thread that is waiting for the watch to end hears the signal only afterwards.
        if not done.wait(_WAKING):
            ours.clear()

    signal.signal(signal.SIGINT, hear)
    try:
        yield wake
    finally:
        signal.signal(signal.SIGINT, before)


def _watch(done: threading.Event, pause: float, wake: Callable[[], None]) -> None:
    seen: dict[FrameType, int] = {}
    while not done.wait(pause):
        calls = {call: thread for thread, top in sys._current_frames().items() if (call := plugin_call(top))}
        seen = {call: seen.get(call, 0) + 1 for call in calls}
        for call, thread in calls.items():
            if seen[call] > _LOOKS:
                del seen[call]
                _interrupt(thread)
                if thread == threading.main_thread().ident:
                    wake()


def plugin_call(top: FrameType) -> FrameType | None:
    """The outermost call into a plugin on this stack."""
    doors = (Referee._ask.__code__, load_plugin.__code__, configured.__code__)
    calls = [frame for frame, _ in traceback.walk_stack(top) if frame.f_code in doors]
    return calls[-1] if calls else None


def _interrupt(thread: int) -> None:
    import ctypes

    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(NeverReturned))

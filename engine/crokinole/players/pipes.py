"""This module connects a child process to its parent, by pickles on its standard input and output."""

import os
import pickle
import signal
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import IO, Any


def send(pipe: IO[bytes], message: object) -> None:
    """Write a message to a pipe, for the process at its other end."""
    pipe.write(pickle.dumps(message))
    pipe.flush()


def connect_to_parent(
    take_at_once: Callable[[Any], bool] = lambda _: False,
) -> tuple[SimpleQueue[Any], IO[bytes]]:
    """Return a queue of the parent's messages, and the pipe for answers. This process ends with it.

    Another thread shows each message to `take_at_once` as it comes, and queues it unless that is true.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, answers, messages = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"), SimpleQueue[Any]()
    # Whatever a plugin reads or prints must not touch the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    threading.Thread(target=_read_messages, args=(incoming, messages, take_at_once), daemon=True).start()
    return messages, answers


def _read_messages(
    incoming: IO[bytes], messages: SimpleQueue[Any], take_at_once: Callable[[Any], bool]
) -> None:
    """Queue each message from the pipe. End this process when that closes, as it does if the parent ends."""
    try:
        while True:
            if not take_at_once(message := pickle.load(incoming)):
                messages.put(message)
    finally:
        os._exit(0)

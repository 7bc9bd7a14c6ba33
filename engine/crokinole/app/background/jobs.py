"""This module runs one piece of slow work, such as a download or an install, off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

_Result = TypeVar("_Result")


def start_job(work: Callable[[], _Result]) -> Future[_Result]:
    """Start `work` in a thread of its own, which the program waits for before it ends."""
    worker = ThreadPoolExecutor(1)
    job = worker.submit(work)
    worker.shutdown(wait=False)
    return job

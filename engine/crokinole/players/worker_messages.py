"""This module defines what a pool and its worker processes say to each other.

The pool only passes on the parts of a job and their results, so to save its time those stay pickled.
"""

from collections.abc import Callable
from typing import Any

import msgspec

from crokinole.catalogue.preset import Preset


class Start(msgspec.Struct, frozen=True):
    """A `Start` gives a worker a job, which it ends with an `Answer`, `Stopped` or `Unable`.

    The `work` of a search takes a referee and a crew of `crew_size`, and other work a plugin registry.
    `number` is higher for each job that the pool starts.
    """

    number: int
    preset: Preset
    work: Callable[..., Any]
    is_search: bool
    crew_size: int


class Stop(msgspec.Struct, frozen=True):
    """A `Stop` tells a worker to give up the search that was started with this `number`."""

    number: int


class Answer(msgspec.Struct, frozen=True):
    """An `Answer` is a job's `result`, or else the `error` that it raised."""

    result: Any
    error: Exception | None


class Stopped(msgspec.Struct, frozen=True):
    """`Stopped` says that a worker gave up its search, as it was told to."""


class Unable(msgspec.Struct, frozen=True):
    """`Unable` says that a worker lacks the plugins for a job, or failed in a part of one."""


class Part(msgspec.Struct, frozen=True):
    """A `Part` is some of the pickled `items` of one `Crew.map`, with its pickled `work`.

    Its `key` is the number of its job, of that call, and of its place among the call's parts.
    """

    key: tuple[int, int, int]
    work: bytes
    items: bytes


class Offer(msgspec.Struct, frozen=True):
    """An `Offer` lists the `parts` that other workers may do, in place of any that were offered before."""

    parts: list[Part]


class Taken(msgspec.Struct, frozen=True):
    """`Taken` says that the worker which offered some parts has itself begun all of them up to this `key`."""

    key: tuple[int, int, int]


class Help(msgspec.Struct, frozen=True):
    """A `Help` gives a worker a `part` of another's job, which it answers with `PartDone` or `Unable`."""

    preset: Preset
    part: Part


class PartDone(msgspec.Struct, frozen=True):
    """A `PartDone` has the pickled `results` of the part with that `key`."""

    key: tuple[int, int, int]
    results: bytes

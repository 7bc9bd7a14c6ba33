"""This module lets one job share out its work, without knowing how many processes there are to do it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from crokinole.rules.referee import Referee

Item = TypeVar("Item")
Result = TypeVar("Result")
Work = Callable[[Referee, Sequence[Item]], list[Result]]
"""A `Work` gives one result for each item. It is pure, and can be pickled, as can its items and results."""


class Crew:
    """A `Crew` is the processes that work on one job. This plain one is the calling process alone."""

    size = 1  # how many processes may take part

    def map(self, referee: Referee, work: Work[Item, Result], items: Sequence[Item]) -> list[Result]:
        """Return the result of `work` for each of the `items`, in their order, however they are shared."""
        return work(referee, items)

"""This module says when a puzzle from a person's own game is due, and what each try changes about that.

On a day when a puzzle is due, its player has one go of a few tries. A try that makes it, with no help, ends
the puzzle for good. After any other go it comes back, and each wait is longer than the one before.
"""

from datetime import date
from typing import Annotated, Final

import msgspec
from msgspec import Meta
from msgspec.structs import replace

WAITS: Final = (1, 2, 4, 7, 14, 30)  # days after the first go, the second, and so on; the last is repeated
TRIES: Final = 3  # in one go


class Progress(msgspec.Struct, frozen=True):
    """A `Progress` is how far one puzzle has come. A puzzle that was never tried has none."""

    day: date  # of the latest go
    goes: Annotated[int, Meta(ge=1)] = 1
    tries_left: Annotated[int, Meta(ge=0, le=TRIES)] = TRIES  # in the latest go, until its day ends
    made: bool = False

    def as_of(self, today: date) -> "Progress":
        """Return this progress with a go that seems to lie in the future moved to `today`.

        The clock has then been set back. So no wait is longer than it was meant to be, and none is skipped.
        """
        return replace(self, day=today) if self.day > today else self

    def days_until_due(self, today: date) -> int:
        """Return in how many days the puzzle is due, if it is not made. That is 0 while a go is open."""
        days_since = (today - self.as_of(today).day).days
        if not days_since and self.tries_left:
            return 0
        return max(WAITS[min(self.goes, len(WAITS)) - 1] - days_since, 0)


def open_go(progress: Progress | None, today: date) -> Progress | None:
    """Return the go that a try today would be part of, or None if the puzzle is made or is not due."""
    if progress is None:
        return Progress(today)
    if progress.made or progress.days_until_due(today):
        return None
    return progress.as_of(today) if progress.day >= today else Progress(today, progress.goes + 1)


def after_try(progress: Progress | None, today: date) -> Progress | None:
    """Return a puzzle's progress once a try has been taken. One that is not due is only practice.

    A try is used up before it is judged, so that leaving in the middle of a bad one does not give it back.
    """
    go = open_go(progress, today)
    return replace(go, tries_left=go.tries_left - 1) if go else progress


def after_help(progress: Progress | None, today: date) -> Progress | None:
    """Return a puzzle's progress once its answer has been shown, which ends any go.

    If the puzzle was waiting, its wait starts again, so that no go comes straight after seeing the answer.
    """
    if go := open_go(progress, today):
        return replace(go, tries_left=0)
    assert progress
    return progress if progress.made else replace(progress, day=today, tries_left=0)


def after_making(progress: Progress | None, today: date) -> Progress:
    """Return a puzzle's progress once a try that was part of a go has been judged to make it."""
    return replace(progress or Progress(today), day=today, tries_left=0, made=True)

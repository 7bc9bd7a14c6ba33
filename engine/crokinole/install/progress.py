"""This module lets whoever asked for a download follow it, and stop it."""

from collections.abc import Callable
from dataclasses import dataclass

from crokinole.errors import CrokinoleError
from crokinole.messages import msg


class Cancelled(CrokinoleError):
    """`Cancelled` ends a download that the user has stopped."""

    def __init__(self) -> None:
        super().__init__(msg("It was cancelled. Nothing was changed."))


@dataclass
class Progress:
    """A `Progress` is how much of a file has come. Any thread may read it, or set `is_cancelled`."""

    on_change: Callable[[int, int | None], object] | None = None
    received: int = 0
    total: int | None = None  # None if the server does not say
    is_cancelled: bool = False

    def report(self, received: int, total: int | None) -> None:
        """Note how many bytes have come. Raise Cancelled if the user has stopped the download."""
        if self.is_cancelled:
            raise Cancelled
        self.received, self.total = received, total
        if self.on_change:
            self.on_change(received, total)

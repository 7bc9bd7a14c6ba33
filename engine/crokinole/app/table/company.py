"""This module animates the carved figures that sit round the table."""

from collections.abc import Mapping
from typing import Literal

from crokinole.app.table.context import AppContext
from crokinole.play.characters import Figure

Gesture = Literal["rest", "think", "aim", "flick", "cheer", "wince", "win", "lose"]


class Company:
    """A `Company` is the figures that one stage has in the chairs, and what each is doing."""

    def __init__(self, context: AppContext) -> None:
        self._context = context
        self.figures: Mapping[str, Figure] = {}  # by seat

    def seat(self, figures: Mapping[str, Figure], colours: Mapping[str, str]) -> None:
        """Put a figure in the chair of each of these seats, wearing the colour of that seat's discs."""
        self.figures = figures

    def put_on_table(self) -> None:
        """Show these figures on the shared 3D table, which has just been dressed."""

    def act(self, seat: str, gesture: Gesture, at: tuple[float, float] | None = None) -> None:
        """Start a gesture of the figure at `seat`. `at` is the point on the board that it concerns."""

    def tick(self, seconds: float) -> bool:
        """Move the gestures on by that much time, and return whether the picture changed."""
        return False

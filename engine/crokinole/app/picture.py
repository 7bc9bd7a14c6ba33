"""A still picture of a position, for `crokinole render`."""

from collections.abc import Sequence

from crokinole.app.scene import photograph, seat_view
from crokinole.app.table.paths import ghost_paths
from crokinole.look import Look
from crokinole.play.record import Entry
from crokinole.shots import bearing
from crokinole.state import State
from crokinole.steps import ShotOutcome


def picture(state: State, look: Look, shots: Sequence[Entry], view: str, size: tuple[int, int]) -> bytes:
    """A PNG from the seat named `view`, or from "above"."""
    seen = seat_view(bearing("south"), 90) if view == "above" else seat_view(bearing(view))
    motions = [entry.outcome.motion for entry in shots if isinstance(entry.outcome, ShotOutcome)]
    guides = [guide for motion in motions for guide in ghost_paths(motion, look)]
    return photograph(look, state.seats, state.discs, seen, size, guides)

"""Who holds which gamepad."""

from collections.abc import Sequence


def pads_of(seat: str, people: Sequence[str], pads: int) -> list[int]:
    """Gamepads go to the people in playing order, and are shared if there are too few."""
    if pads >= len(people):
        return list(range(people.index(seat), pads, len(people)))
    return [people.index(seat) % pads] if pads else []

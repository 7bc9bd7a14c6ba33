"""The table as the menus show it: a round in progress, to the right of the panel."""

from typing import Final

from crokinole.app.scene import View
from crokinole.app.table.venue import Venue
from crokinole.discs import Disc
from crokinole.look import Look

_SPOTS: Final = (
    (38, -44), (-52, 30), (-128, -96), (150, -62), (64, 158), (-160, 84), (96, -226), (-30, -168),
    (228, 96),
)  # fmt: skip
_VIEW: Final = View((-520.0, -1010.0, 700.0), (-225.0, 45.0, 0.0), 75.0, 0.98)


class Showcase:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._shown: tuple[Look, dict[str, int], int] | None = None

    def show(self, look: Look, seats: dict[str, int], sides: int) -> bool:
        """Set the table out for that game. Returns False if it was so already."""
        venue = self._venue
        if venue.dressed_by is self and self._shown == (look, seats, sides):
            return False
        discs = [Disc(number, number % sides, "board", x, y) for number, (x, y) in enumerate(_SPOTS)]
        for side in range(sides):
            discs.append(Disc(len(discs), side, "bowl"))
            discs.append(Disc(len(discs), side, "gutter"))
        for side in sorted(set(seats.values())) * 4:
            discs.append(Disc(len(discs), side))
        venue.table.dress(look, seats, discs)
        venue.table.highlight({})
        venue.table.set_view(_VIEW)
        venue.dressed_by, self._shown = self, (look, seats, sides)
        return True

    def show_the_usual(self) -> None:
        """Set out the main menu's table."""
        self.show(Look(), {"south": 0, "north": 1}, 2)

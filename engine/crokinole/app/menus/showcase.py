"""The table as the menus show it: a round in progress, to the right of the panel."""

from typing import Final

from crokinole.app.scene import View
from crokinole.app.shell import App
from crokinole.discs import Disc
from crokinole.look import Look

_SPOTS: Final = (
    (38, -44), (-52, 30), (-128, -96), (150, -62), (64, 158), (-160, 84), (96, -226), (-30, -168),
    (228, 96),
)  # fmt: skip
_VIEW: Final = View((-520.0, -1010.0, 700.0), (-225.0, 45.0, 0.0), 75.0, 0.98)


def show_off(app: App, owner: object, look: Look, seats: dict[str, int], sides: int) -> None:
    discs = [Disc(number, number % sides, "board", x, y) for number, (x, y) in enumerate(_SPOTS)]
    for side in range(sides):
        discs.append(Disc(len(discs), side, "bowl"))
        discs.append(Disc(len(discs), side, "gutter"))
    for side in sorted(set(seats.values())) * 4:
        discs.append(Disc(len(discs), side))
    app.table.dress(look, seats, discs)
    app.table.highlight({})
    app.table.set_view(_VIEW)
    app.dressed_by = owner


def show_the_usual(app: App) -> None:
    """Set out the main menu's table, unless it is there already."""
    if app.dressed_by is not app.screens[0]:
        show_off(app, app.screens[0], Look(), {"south": 0, "north": 1}, 2)

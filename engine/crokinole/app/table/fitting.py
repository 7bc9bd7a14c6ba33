"""This module fits the table between the panels, so that none covers the board, a disc, a bowl or a die."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Final, NamedTuple

from crokinole.app.scene import View, resting_places, sizes
from crokinole.app.scene.layout import bowl_places, dice_places
from crokinole.app.scene.view import Projection
from crokinole.app.ui.canvas import Rect
from crokinole.board import Point
from crokinole.shots import polar_point
from crokinole.state import State


class Fit(NamedTuple):
    """A `Fit` scales the picture and moves it right and down, as the fields of these names do in a `View`."""

    scale: float = 1.0
    shift: float = 0.0
    drop: float = 0.0


# The fits that are tried, with the least change first.
_FITS: Final = sorted(
    (Fit(1 - a / 20, b / 40, c / 40) for a, b, c in product(range(13), range(11), range(-2, 11))),
    key=lambda fit: 1 - fit.scale + 0.8 * (fit.shift + abs(fit.drop)),
)


def outlines(
    state: State, dice: int, bearing: float, view: View, size: Point
) -> tuple[list[Point], list[Point]]:
    """Return two lists of screen points: one outlines the board, and one the discs, bowls and dice by it."""
    sight = Projection(view, (round(size[0]), round(size[1])))
    board = state.board
    in_hand = resting_places([disc.moved_to("hand") for disc in state.discs], state.seats, board)
    things = [(placement.pos[:2], board.disc_radius, 10.0) for placement in in_hand.values()]
    things += [
        (at, sizes.bowl_radius(board), 22.0) for at in bowl_places(state.discs, state.seats, board).values()
    ]
    things += [(at, 0.7 * sizes.DIE_SIZE, sizes.DIE_SIZE) for at in dice_places(dice, bearing, board)]

    def around(at: Point, radius: float, z: float, count: int) -> Iterator[Point]:
        for dx, dy in (polar_point(radius, 360 * k / count) for k in range(count)):
            yield sight.to_screen((at[0] + dx, at[1] + dy, z))

    beside = [
        point
        for at, radius, height in things
        for z in (sizes.TABLE_Z, sizes.TABLE_Z + height)
        for point in around(at, radius, z, 8 if radius > board.disc_radius else 4)
    ]
    rail = (
        polar_point(board.rail_radius * board.rail_stretch(*polar_point(1, 7.5 * k)), 7.5 * k)
        for k in range(48)
    )
    return [sight.to_screen((*point, 0)) for point in rail], beside


def fit_between(
    panels: Sequence[Rect], board: list[Point], beside: list[Point], size: Point, current: Fit | None
) -> Fit:
    """Return the least zoom and shift that keep the board in the window and clear of the panels.

    The things `beside` the board are kept clear too, if there is room.

    The `current` fit is kept if it will do, because a view that shifts about is worse than a small one.
    """
    window = Rect(0, 0, *size)
    board, beside = list(board), list(beside)
    in_sight = [point for point in beside if window.contains(point)]

    def is_clear(fit: Fit, points: list[Point], must_be_visible: bool) -> bool:
        dx, dy = (size[0] * (0.5 - fit.scale / 2 + fit.shift), size[1] * (0.5 - fit.scale / 2 + fit.drop))
        for index, (x, y) in enumerate(points):
            moved = x * fit.scale + dx, y * fit.scale + dy
            if (must_be_visible and not window.contains(moved)) or any(
                panel.contains(moved) for panel in panels
            ):
                # The point that spoils one fit usually spoils the next, so it is tried first.
                points.insert(0, points.pop(index))
                return False
        return True

    # In a window too small for everything, the board comes first.
    for others in (in_sight, []):
        for fit in (*filter(None, [current]), *_FITS):
            if (
                is_clear(fit, board, True)
                and is_clear(fit, others, True)
                and (not others or is_clear(fit, beside, False))
            ):
                return fit
    return Fit()

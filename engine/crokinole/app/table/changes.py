"""This module draws pieces as the rules change them: discs of a new size or look, and extra posts."""

from msgspec.structs import replace

from crokinole.app.scene import Table
from crokinole.app.table.camera import ease
from crokinole.app.table.movement import post_foot, post_journeys
from crokinole.board import Board
from crokinole.discs import Disc
from crokinole.state import State


def restyled_discs(before: State, after: State) -> list[Disc]:
    """Return the discs of `after` that are new, or differ from `before` in side, owner, size or mass."""
    styles = {_style(disc) for disc in before.discs}
    return [disc for disc in after.discs if _style(disc) not in styles]


def changing_disc(before: Disc, after: Disc, progress: float, board: Board) -> Disc:
    """Return a disc as it looks partway through a change: its new look at once, and its size by degrees."""
    was, will_be = before.radius_on(board), after.radius_on(board)
    return replace(after, radius=was + (will_be - was) * ease(progress))


def show_changes(table: Table, before: State, after: State, progress: float) -> None:
    """Draw the discs' looks and the extra posts as they are partway from `before` to `after`."""
    journeys = post_journeys(before.posts, after.posts, after.board)
    table.place_posts([post_foot(start, end, progress) for start, end in journeys])
    for disc in restyled_discs(before, after):
        table.restyle(changing_disc(before.discs[disc.id], disc, progress, after.board))


def _style(disc: Disc) -> object:
    """Return a disc's id, with all that decides how it looks."""
    return disc.id, disc.side, disc.owner, disc.radius, disc.mass

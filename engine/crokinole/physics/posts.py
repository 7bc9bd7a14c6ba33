"""This module holds the posts of one shot, and finds those that a disc may touch."""

import math
from collections.abc import Sequence
from functools import lru_cache

from crokinole.board import Board, Point
from crokinole.physics.piece import Piece
from crokinole.physics.rotation import quarter_turned


class Posts:
    """A `Posts` has the `centres` of the board's own posts and then of the extra ones, as a shot sees them.

    `extra` has the extra ones on the real board, and `turned_extra` as they are turned for the shot.
    `innermost` and `outermost` are the least and the greatest distance of a post from the board's centre.
    """

    def __init__(self, board: Board, extra: Sequence[Point] = (), quarter_turns: int = 0) -> None:
        self.extra, self._quarter_turns, self._own_count = extra, quarter_turns, board.post_count
        self.turned_extra = tuple([quarter_turned(x, y, quarter_turns) for x, y in extra])
        # A quarter turn takes each of the board's own posts to where another stood.
        self.centres = board.posts + self.turned_extra
        distances = [math.hypot(x, y) for x, y in self.centres]
        self.innermost, self.outermost = min(distances, default=math.inf), max(distances, default=-math.inf)
        self._extra_indices = range(self._own_count, len(self.centres))

    def real_index(self, index: int) -> int:
        """Return the index in `State.all_posts` of the post that has this `index` in `centres`."""
        count = self._own_count
        return (index - self._quarter_turns * count // 4) % count if index < count else index

    def within_reach(self, piece: Piece, on_open_surface: bool = True) -> Sequence[int]:
        """Return the indices of the posts that `piece` could touch next.

        A board leaves room for its own discs, so one of those can touch only the nearest of the board's own
        posts, and none while it is by the hole or the edge.
        """
        if not piece.sizes.is_standard:
            return range(len(self.centres))
        count = self._own_count
        if not (count and on_open_surface):
            return self._extra_indices
        return (int(math.atan2(piece.y, piece.x) % math.tau / math.tau * count) % count, *self._extra_indices)


@lru_cache(maxsize=64)
def posts_of(board: Board, extra: tuple[Point, ...], quarter_turns: int) -> Posts:
    """Return the `Posts` for these arguments. They never change, so the shots from a position share them."""
    return Posts(board, extra, quarter_turns)

"""Where a game wants the shot disc to stop, found with no physics: the rules are shown it lying there."""

import math
from collections.abc import Iterator
from typing import Final

from crokinole.board import Point
from crokinole.discs import Disc
from crokinole.motion import Motion
from crokinole.play.shooting import unshot
from crokinole.players.position import Position
from crokinole.players.trials import Trials
from crokinole.rules.referee import Referee
from crokinole.shots import Shot, in_the_way, polar, start_point
from crokinole.steps import Pick, ShotOutcome

_SPOTS: Final = 300  # spread over the board, they are about a disc apart
_GOLDEN_ANGLE: Final = 137.50776
_MOST: Final = 3
_ANY_SHOT: Final = Shot(speed=0.5)


def has_own_goals(referee: Referee, position: Position) -> bool:
    """Whether the rules may want something other than hits and 20s."""
    weighed = referee.weigh(position.state, position.side) is not None
    return weighed or referee.answers("value_disc", "count_board", "judge_shot", "mark_board")


class RestingSpots:
    def __init__(self, trials: Trials, pick: Pick) -> None:
        self._trials, self._pick, self._state = trials, pick, trials.position.state
        self._disc = self._state.discs[pick.disc]

    def thrown_away(self) -> float:
        """The value of a shot that does nothing, and ends in the gutter."""
        return self._value(
            unshot(self._state, self._pick, start_point(self._pick.seat, 0, 0, self._state.board))
        )

    def sunk(self) -> float:
        return self._lying(self._disc.set_down(0.0, 0.0).moved_to("hole"))

    def marked(self) -> list[Point]:
        return [it.at for it in self._trials.referee.markers(self._state)]

    def better_than(self, value: float) -> list[Point]:
        """The middles of the best few patches in which the disc would be worth more than that."""
        near = 5 * self._state.board.disc_radius
        worth = {spot: self._lying(self._disc.set_down(*spot)) for spot in self._free_spots()}
        good = sorted((it for it in worth if worth[it] > value), key=lambda it: -worth[it])
        found: list[Point] = []
        while good and len(found) < _MOST:
            patch = [it for it in good if math.dist(it, good[0]) < near and worth[it] == worth[good[0]]]
            found.append((sum(x for x, _ in patch) / len(patch), sum(y for _, y in patch) / len(patch)))
            good = [it for it in good if math.dist(it, good[0]) >= near]
        return found

    def _free_spots(self) -> Iterator[Point]:
        board = self._state.board
        spread = (
            polar(board.surface_radius * math.sqrt((k + 0.5) / _SPOTS), k * _GOLDEN_ANGLE)
            for k in range(_SPOTS)
        )
        for spot in (*self.marked(), *spread):
            if (
                board.heaviest_hanger <= math.hypot(*spot) < board.surface_radius
                and not in_the_way(spot, self._disc.id, self._state.discs, board)
                and all(math.dist(spot, it) >= board.disc_radius + board.post_radius for it in board.posts)
            ):
                yield spot

    def _lying(self, disc: Disc) -> float:
        return self._value(Motion(self._state.with_discs([disc]).discs, 0.5, nearest={disc.id: disc.r}))

    def _value(self, motion: Motion) -> float:
        return self._trials.valued(
            ShotOutcome(self._pick.seat, self._disc.id, _ANY_SHOT, motion)
        ).evaluation.value

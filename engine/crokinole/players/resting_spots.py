"""This module finds where a variant wants the shot disc to stop, by showing the rules the disc lying there.

It uses no physics.
"""

import math
from collections.abc import Iterator
from typing import Final

from crokinole.board import Point
from crokinole.discs import Disc
from crokinole.motion import Motion
from crokinole.play.shooting import forfeit_motion
from crokinole.players.position import Position
from crokinole.players.sampling import Sampler
from crokinole.rules.referee import Referee
from crokinole.shots import Shot, disc_in_the_way, polar_point, start_point
from crokinole.steps import Pick, ShotOutcome

_SPOTS: Final = 300  # spread over the board, they are about a disc apart
_GOLDEN_ANGLE: Final = 137.50776
_MAX_PATCHES: Final = 3
_PLACEHOLDER_SHOT: Final = Shot(speed=0.5)


def has_other_goals(referee: Referee, position: Position) -> bool:
    """Return whether the game's rules may reward something other than hits and 20s."""
    has_own_weights = referee.weigh(position.state, position.side) is not None
    return has_own_weights or referee.has_hook("value_disc", "count_board", "judge_shot", "mark_board")


class RestingSpots:
    """A `RestingSpots` values the places where one disc could end, supposing that no other disc moves."""

    def __init__(self, sampler: Sampler, pick: Pick) -> None:
        self._sampler, self._pick, self._state = sampler, pick, sampler.position.state
        self._disc = self._state.discs[pick.disc]

    def value_if_wasted(self) -> float:
        """Return the value of a shot that touches nothing, and ends in the gutter."""
        start = start_point(self._pick.seat, 0, 0, self._state.board)
        return self._value_of_motion(forfeit_motion(self._state, self._pick, start))

    def value_if_sunk(self) -> float:
        """Return the value of a shot that touches nothing, and drops into the hole."""
        return self._value_at_rest(self._disc.set_down(0.0, 0.0).moved_to("hole"))

    def marked_spots(self) -> list[Point]:
        """Return the centres of the markers that the rules have put on the board."""
        return [marker.at for marker in self._sampler.referee.markers(self._state)]

    def better_than(self, threshold: float) -> list[Point]:
        """Return the centres of the best few patches of board where the disc is worth over `threshold`."""
        patch_radius = 5 * self._state.board.disc_radius
        values = {spot: self._value_at_rest(self._disc.set_down(*spot)) for spot in self._free_spots()}
        good = sorted((spot for spot in values if values[spot] > threshold), key=lambda spot: -values[spot])
        centres: list[Point] = []
        while good and len(centres) < _MAX_PATCHES:
            best = good[0]
            near = [spot for spot in good if math.dist(spot, best) < patch_radius]
            patch = [spot for spot in near if values[spot] == values[best]]
            centres.append((sum(x for x, _ in patch) / len(patch), sum(y for _, y in patch) / len(patch)))
            good = [spot for spot in good if spot not in near]
        return centres

    def _free_spots(self) -> Iterator[Point]:
        """Yield the marked spots, and spots spread evenly over the board, at which a disc could lie."""
        board = self._state.board
        spiral = (
            polar_point(board.surface_radius * math.sqrt((number + 0.5) / _SPOTS), number * _GOLDEN_ANGLE)
            for number in range(_SPOTS)
        )
        post_clearance = board.disc_radius + board.post_radius
        for spot in (*self.marked_spots(), *spiral):
            if (
                board.heaviest_hanger <= math.hypot(*spot) < board.surface_radius
                and not disc_in_the_way(spot, self._disc.id, self._state.discs, board)
                and all(math.dist(spot, post) >= post_clearance for post in board.posts)
            ):
                yield spot

    def _value_at_rest(self, disc: Disc) -> float:
        """Return the value of a shot that leaves its disc as `disc`, and moves no other."""
        discs = self._state.with_discs([disc]).discs
        return self._value_of_motion(Motion(discs, 0.5, nearest={disc.id: disc.r}))

    def _value_of_motion(self, motion: Motion) -> float:
        """Return the value of a made-up shot that has this motion."""
        outcome = ShotOutcome(self._pick.seat, self._disc.id, _PLACEHOLDER_SHOT, motion)
        return self._sampler.evaluate_outcome(outcome).evaluation.value

"""This module finds where a variant wants the shot disc to stop, by showing the rules the disc lying there.

It uses no physics.
"""

import math
from collections.abc import Iterator
from typing import Final

from crokinole.board import Point
from crokinole.discs import Disc
from crokinole.motion import Contact, Motion
from crokinole.play.shooting import forfeit_motion
from crokinole.players.counting import has_own_count
from crokinole.players.made_up_boards import GOLDEN_ANGLE, spots_by_ring
from crokinole.players.position import Position
from crokinole.players.sampling import Sampler
from crokinole.players.starts import is_blocked
from crokinole.rules.referee import Referee
from crokinole.shots import Shot, polar_point, start_point
from crokinole.steps import Pick, ShotOutcome

_SPOTS: Final = 300  # spread over the board, they are about a disc apart
_MAX_PATCHES: Final = 3
_PLACEHOLDER_SHOT: Final = Shot(speed=0.5)


def has_other_goals(referee: Referee, position: Position) -> bool:
    """Return whether the game's rules may reward something other than hits and 20s."""
    has_own_weights = referee.weigh(position.state, position.side) is not None
    return (
        has_own_weights
        or has_own_count(referee, position.state)
        or referee.has_hook("judge_shot", "mark_board")
    )


class RestingSpots:
    """A `RestingSpots` values the places where one disc could end, supposing that no other disc moves."""

    def __init__(self, sampler: Sampler, pick: Pick) -> None:
        self._sampler, self._pick, self._state = sampler, pick, sampler.position.state
        self._disc = self._state.discs[pick.disc]

    def value_if_wasted(self) -> float:
        """Return the value of a shot that touches nothing, and ends in the gutter."""
        start = start_point(self._pick.seat, 0, 0, self._state.board)
        return self._value_of_motion(forfeit_motion(self._state, self._pick, start))

    def value_at_centre(self) -> float:
        """Return the value of a shot that touches nothing, and drops into the hole or else covers it."""
        disc, board = self._disc.set_down(0.0, 0.0), self._state.board
        return self.value_at_rest(disc.moved_to("hole") if board.fits_hole(disc.radius_on(board)) else disc)

    def marked_spots(self) -> list[Point]:
        """Return the centres of the markers that the rules have put on the board."""
        return [marker.at for marker in self._sampler.referee.markers(self._state)]

    def may_beat(self, threshold: float) -> bool:
        """Return whether the disc is worth over `threshold` on a marker, or on a few spots in each ring."""
        in_rings = (spot for ring in spots_by_ring(self._state.board) for spot in ring[::2])
        spots = (*self.marked_spots(), *in_rings)
        return any(self.value_at_rest(self._disc.set_down(*spot)) > threshold for spot in spots)

    def better_than(self, threshold: float) -> list[Point]:
        """Return the centres of the best few patches of board where the disc is worth over `threshold`."""
        patch_radius = 5 * self._state.board.disc_radius
        values = {spot: self.value_at_rest(self._disc.set_down(*spot)) for spot in self._free_spots()}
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
            polar_point(board.surface_radius * math.sqrt((number + 0.5) / _SPOTS), number * GOLDEN_ANGLE)
            for number in range(_SPOTS)
        )
        nearest = board.hanger_distance(self._disc.radius_on(board))
        for spot in (*self.marked_spots(), *spiral):
            if nearest <= math.hypot(*spot) < board.surface_radius and not is_blocked(
                self._state, self._disc.id, spot
            ):
                yield spot

    def value_at_rest(self, *moved: Disc, contacts: tuple[Contact, ...] = ()) -> float:
        """Return the value of a shot with these `contacts`, which leaves only the `moved` discs changed."""
        discs = self._state.with_discs(moved).discs
        return self._value_of_motion(
            Motion(discs, 0.5, contacts, nearest={disc.id: disc.r for disc in moved})
        )

    def _value_of_motion(self, motion: Motion) -> float:
        """Return the value of a made-up shot that has this motion."""
        outcome = ShotOutcome(self._pick.seat, self._disc.id, _PLACEHOLDER_SHOT, motion)
        return self._sampler.evaluate_outcome(outcome).evaluation.value

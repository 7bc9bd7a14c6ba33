"""This module finds which neutral discs a variant wants struck, and where it wants them pushed to.

It shows the rules made-up shots, and uses no physics.
"""

import math
from collections.abc import Iterator
from typing import Final

from crokinole.board import Point
from crokinole.discs import Disc
from crokinole.motion import Contact
from crokinole.physics.geometry import CENTRE, direction
from crokinole.players.made_up_boards import spots_by_ring
from crokinole.players.resting_spots import RestingSpots
from crokinole.players.sampling import Sampler
from crokinole.players.starts import is_blocked
from crokinole.players.strikes import HOLE_TOLERANCE, Push
from crokinole.shots import polar_point, start_point
from crokinole.state import State
from crokinole.steps import Pick

_MAX_DISCS: Final = 6  # that are considered on a crowded board
_MAX_GOALS: Final = 5  # for each disc
_LEAST_SHARE: Final = 0.25  # of the best gain; a push that gains less is not worth planning


def pushable_discs(state: State, pick: Pick, targets: tuple[int, ...]) -> list[Disc]:
    """Return the neutral discs on the board, and any `targets` of the shooter's own side, targets first."""
    discs = [
        disc
        for disc in state.discs_at("board")
        if disc.id != pick.disc
        and (disc.neutral or (disc.id in targets and disc.side == state.seats[pick.seat]))
    ]
    return sorted(discs, key=lambda disc: disc.id not in targets)[:_MAX_DISCS]


def wanted_pushes(sampler: Sampler, pick: Pick, targets: tuple[int, ...]) -> list[Push]:
    """Return the pushes that the sampler's objective rewards most, each with its gain over a wasted shot."""
    discs = pushable_discs(sampler.position.state, pick, targets)
    if not discs:
        return []
    trials = _PushTrials(sampler, pick)
    pushes = [push for disc in discs for push in trials.rewarded(disc)]
    least_gain = _LEAST_SHARE * max((push.gain for push in pushes), default=0.0)
    return [push for push in pushes if push.gain >= least_gain]


class _PushTrials:
    """`_PushTrials` values made-up shots in which one disc is struck, and no third disc moves."""

    def __init__(self, sampler: Sampler, pick: Pick) -> None:
        self._state, self._pick, self._spots = sampler.position.state, pick, RestingSpots(sampler, pick)
        self._wasted = self._spots.value_if_wasted()
        usual_width = self._state.board.disc_radius
        self._marked = {
            marker.at: marker.radius or usual_width for marker in sampler.referee.markers(self._state)
        }

    def rewarded(self, disc: Disc) -> Iterator[Push]:
        """Yield a mere touch on `disc` if that is rewarded, and the best few pushes that earn more.

        The goals are the hole and the markers. Spots all over the board are tried if neither is rewarded.
        """
        board = self._state.board
        if (touch_gain := self._gain(disc, disc)) > 1e-6:
            yield Push(disc, None, 0.0, touch_gain)
        pushes = self._pushes_to(disc, self._marked)
        if board.fits_hole(disc.radius_on(board)):
            sunk = disc.set_down(*CENTRE).moved_to("hole")
            pushes.append(Push(disc, CENTRE, HOLE_TOLERANCE, self._gain(disc, sunk), drops=True))
        least_gain = max(touch_gain, 0.0) * 1.1 + 1e-6
        if all(push.gain < least_gain for push in pushes):
            spots = (spot for ring in spots_by_ring(board) for spot in ring)
            pushes = self._pushes_to(disc, dict.fromkeys(spots, 2 * board.disc_radius))
        better = (push for push in pushes if push.gain >= least_gain)
        yield from sorted(better, key=lambda push: -push.gain)[:_MAX_GOALS]

    def _pushes_to(self, disc: Disc, widths: dict[Point, float]) -> list[Push]:
        """Return a push of `disc` to each goal in `widths` at which it could lie."""
        return [
            Push(disc, goal, width, self._gain(disc, disc.set_down(*goal)))
            for goal, width in widths.items()
            if not is_blocked(self._state, disc.id, goal)
        ]

    def _gain(self, disc: Disc, moved: Disc) -> float:
        """Return the gain from a shot that leaves `disc` as `moved`, and stops where it struck that disc."""
        board, shot_disc = self._state.board, self._state.discs[self._pick.disc]
        back = direction((disc.x, disc.y), start_point(self._pick.seat, 0, 0, board))
        x, y = polar_point(disc.radius_on(board) + shot_disc.radius_on(board) + 1, math.degrees(back))
        shot_disc, contact = (
            shot_disc.set_down(disc.x + x, disc.y + y),
            Contact(0.2, shot_disc.id, disc.id, 0.5),
        )
        return self._spots.value_at_rest(shot_disc, moved, contacts=(contact,)) - self._wasted

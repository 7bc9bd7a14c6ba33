"""This module makes up boards on which a round might end, and has the rules score them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Final, NamedTuple

from crokinole.board import Board, Point
from crokinole.discs import Disc
from crokinole.rules.referee import Referee
from crokinole.rules.rings import ring_bounds
from crokinole.shots import polar_point
from crokinole.state import State
from crokinole.steps import Proceed, Proceeded, Step

Spot = Point | None
"""A `Spot` is where a made-up disc ends: a point on the board, or None for the bowl."""

GOLDEN_ANGLE: Final = 137.50776  # degrees; spots this far apart never line up
_MAX_AUTOMATIC_STEPS: Final = 4
_SPOTS_PER_RING: Final = 8
_SHARE_SUNK: Final = 0.2
# These are how many discs one side and each other side have left on a scattered board.
_DISC_COUNTS: Final = ((1, 0), (2, 0), (4, 0), (8, 0), (1, 1), (2, 1), (2, 2), (3, 1), (3, 2), (4, 3))


class Ending(NamedTuple):
    """An `Ending` is a `board` with no disc left to shoot, and the state and the step once it is scored."""

    board: State
    after: State
    step: Step

    @property
    def tally(self) -> tuple[int, ...]:
        """Return each side's tally, as the rules recorded it for the round."""
        return self.after.rounds[len(self.board.rounds)].tally


def apply_automatic_steps(
    referee: Referee, state: State, rounds: int, checked: bool = False
) -> tuple[State, Step]:
    """Apply the next few steps that need no move and no dice, and return the new state and its next step.

    `rounds` is how many rounds were finished at the start. No step is applied once another has finished.
    Unless it is `checked`, a `Shoot` is good only for saying whose shot it is.
    """
    next_step = referee.next_step if checked else referee.next_step_unchecked
    step = next_step(state)
    if not isinstance(step, Proceed):
        return state, step
    for _ in range(_MAX_AUTOMATIC_STEPS):
        if not isinstance(step, Proceed) or len(state.rounds) > rounds:
            break
        state = referee.apply_unchecked(state, Proceeded(step.label))
        step = next_step(state)
    return state, step


def score_boards(referee: Referee, boards: Iterable[State]) -> list[Ending]:
    """Return the ending of each board, or none at all if rounds do not end when the last disc is shot."""
    endings = []
    for board in boards:
        after, step = apply_automatic_steps(referee, board, len(board.rounds))
        if len(after.rounds) == len(board.rounds):
            return []
        endings.append(Ending(board, after, step))
    return endings


def at_spot(disc: Disc, spot: Spot) -> Disc:
    """Return `disc` lying at `spot`, or in the bowl for None."""
    return disc.set_down(*spot) if spot else disc.set_down(0.0, 0.0).moved_to("bowl")


def board_with(state: State, spots: Mapping[int, Sequence[Spot]]) -> State:
    """Return `state` with each side's discs at its `spots`, as far as they go, and the rest in the gutter."""
    left = {side: list(spots.get(side, ())) for side in range(state.sides)}
    return state.with_discs(
        [
            at_spot(disc, left[disc.side].pop(0)) if left[disc.side] else disc.moved_to("gutter")
            for disc in state.discs
            if not disc.neutral and (left[disc.side] or disc.place != "gutter" or disc.pose)
        ]
    )


def board_with_values(state: State, side: int, ours: Sequence[int], theirs: Sequence[int]) -> State:
    """Return a board on which the discs of `side`, and of each other side, have these standard values."""
    middles = dict(
        zip((15, 10, 5), ((low + high) / 2 for low, high in ring_bounds(state.board)), strict=True)
    )

    def spots_of(owner: int) -> list[Spot]:
        return [
            polar_point(middles[value], 90 * owner + 45 * number) if value in middles else None
            for number, value in enumerate(ours if owner == side else theirs)
        ]

    return board_with(state, {owner: spots_of(owner) for owner in range(state.sides)})


def spots_by_ring(board: Board) -> list[list[Point]]:
    """Return some spots that are spread over each of the three rings, the inner ring first."""
    rings = []
    for ring, (low, high) in enumerate(ring_bounds(board)):
        margin = min(1.2 * board.disc_radius, (high - low) / 2)
        step = (high - low - 2 * margin) / (_SPOTS_PER_RING - 1)
        rings.append(
            [
                polar_point(
                    low + margin + number * step, (number + ring * _SPOTS_PER_RING + 1) * GOLDEN_ANGLE
                )
                for number in range(_SPOTS_PER_RING)
            ]
        )
    return rings


def scattered_boards(state: State, side: int) -> list[State]:
    """Return an empty board, and pairs of boards on which `side` and its rivals swap a scatter of discs.

    They are the same for every position of a round, and have nothing to do with the game's seed.
    """
    random, spots = Random(0), [spot for ring in spots_by_ring(state.board) for spot in ring]
    boards = [board_with(state, {})]
    for many, few in _DISC_COUNTS:
        drawn: list[Spot] = [
            None if random.random() < _SHARE_SUNK else spot for spot in random.sample(spots, many + few)
        ]
        for ours, theirs in ((drawn[:many], drawn[many:]), (drawn[many:], drawn[:many])):
            rivals = [other for other in range(state.sides) if other != side]
            turned = {rival: _turned(theirs, 20 * number) for number, rival in enumerate(rivals)}
            boards.append(board_with(state, {side: ours, **turned}))
    return boards


def _turned(spots: Sequence[Spot], degrees: float) -> list[Spot]:
    """Return `spots`, turned about the centre by so many degrees."""
    return [
        spot and polar_point(math.hypot(*spot), math.degrees(math.atan2(spot[1], spot[0])) + degrees)
        for spot in spots
    ]

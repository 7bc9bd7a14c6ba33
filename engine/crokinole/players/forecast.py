"""A forecast of the rest of an ordinary round: the next shot by geometry, later ones by their odds."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from crokinole.board import Board, Point
from crokinole.physics.geometry import lane, normal_chance, post_things
from crokinole.physics.rotation import quartered
from crokinole.players.levels import Level
from crokinole.shots import SEATS, seat_point, start_point

USUAL_DISC: Final = 10.0  # what a disc yet to be shot is taken to count, if it stays on the board
_GRID: Final = 6.0  # mm
_CROWD: Final = 3  # more discs than this on a side do not change how the play goes


class Odds(NamedTuple):
    """How a shot at an opposing disc ends. What is left over is a miss."""

    twenty: float  # it goes, and the shot disc drops
    stick: float  # it goes, and the shot disc stays
    peel: float  # both go
    nudge: float  # both stay


class Shooter(NamedTuple):
    """A side, as far as the rest of the round goes."""

    hand: Level
    shots: int
    discs: int  # on the board
    board: Board


class Spread(NamedTuple):
    mean: float
    variance: float


def hiding_places(rival: str, board: Board) -> tuple[Point, ...]:
    """Spots that the posts screen from that seat."""
    scale = board.fifteen_line / 101.6
    spots = {8: (42.0, 150.0), 4: (100.0, 130.0)}.get(board.post_count)
    return (
        tuple(seat_point(rival, side * spots[0] * scale, spots[1] * scale) for side in (-1, 1))
        if spots
        else ()
    )


def odds_on(x: float, y: float, seat: str, hand: Level, board: Board) -> Odds:
    """How `seat` fares against a disc that lies here."""
    right, ahead = quartered(x, y, SEATS.index(seat))
    return _odds(round(abs(right) / _GRID), round(ahead / _GRID), hand, board)


@lru_cache(maxsize=1 << 15)
def _odds(column: int, row: int, hand: Level, board: Board) -> Odds:
    x, y, spread = column * _GRID, row * _GRID, math.radians(hand.aim_error)
    hit, full = (normal_chance(-half, half, spread) for half in _widest_lanes(column, row, board))
    # The rest is fitted to how the search itself fares against a lone disc.
    hit += (1 - hit) * 0.3  # a shot that clips a post may still arrive
    r = math.hypot(x, y)
    # A disc beside the hole turns a shot into it; one in line with it does not, unless it hangs.
    angle = 0.55 if r < 22 else 0.12 + 0.88 * min(2 * (x / r) ** 2, 1.0)
    twenty = hit * 0.85 * hand.twenties * angle * math.exp(-max(r - 42, 0) / 32)
    gone = (hit - twenty) * (0.7 + 0.26 * full)
    stays = 0.75 + 0.23 * full
    return Odds(twenty, gone * stays, gone * (1 - stays), hit - twenty - gone)


@lru_cache(maxsize=1 << 14)
def _widest_lanes(column: int, row: int, board: Board) -> tuple[float, float]:
    """Half the widest run of headings, from any start, that hit a disc there; and that hit it thickly."""
    x, y, diameter, posts = column * _GRID, row * _GRID, 2 * board.disc_radius, post_things(board)
    hit = full = 0.0
    for start in _starts(board):
        low, high = lane(start, (x, y, diameter), posts)
        thick = 0.55 * diameter / max(math.dist(start, (x, y)), diameter)
        hit, full = max(hit, (high - low) / 2), max(full, (min(high, thick) - max(low, -thick)) / 2)
    return hit, full


@lru_cache(maxsize=32)
def _starts(board: Board) -> tuple[Point, ...]:
    return tuple(start_point("south", along, 0.75 * board.max_depth, board) for along in range(-48, 49, 4))


@lru_cache(maxsize=64)
def _usual_odds(hand: Level, board: Board) -> Odds:
    spots, scale = [(50, -40), (30, 60), (130, 30), (60, 150), (180, 120)], board.outer_line / 304.8
    each = [odds_on(x * scale, y * scale, "south", hand, board) for x, y in spots]
    return Odds(*(sum(column) / len(spots) for column in zip(*each, strict=True)))


def forecast(mover: Shooter, other: Shooter, targets: Sequence[tuple[float, Odds]]) -> tuple[Spread, int]:
    """What the mover's lead will gain by the end of the round, and which of the targets it goes for.

    Each target is a disc's value and the odds on it. Other discs are taken to count as usual.
    """
    if max(mover.discs, other.discs) > _CROWD:
        mover, other = (it._replace(discs=min(it.discs, _CROWD)) for it in (mover, other))
    if not targets:
        return _to_come(mover, other), -1
    each = [_after_a_shot(mover, other, odds, value) for value, odds in targets]
    return max(each), each.index(max(each))


@lru_cache(maxsize=1 << 15)
def _to_come(mover: Shooter, other: Shooter) -> Spread:
    if not mover.shots:
        mean, variance = _to_come(other, mover) if other.shots else (0.0, 0.0)
        return Spread(-mean, variance)
    return _after_a_shot(mover, other, _usual_odds(mover.hand, mover.board), USUAL_DISC)


@lru_cache(maxsize=1 << 14)
def _after_a_shot(mover: Shooter, other: Shooter, odds: Odds, target: float) -> Spread:
    return _mix(list(_endings(mover, other, odds, target)))


def _endings(mover: Shooter, other: Shooter, odds: Odds, target: float) -> Iterator[tuple[float, Spread]]:
    """Each way that the mover's shot may end: its chance, and what the mover gains from then on."""
    if other.discs:
        ways = [
            (odds.twenty, 20 + target, 0, -1),
            (odds.stick, USUAL_DISC + target, 1, -1),
            (odds.peel, target, 0, -1),
            (odds.nudge, USUAL_DISC, 1, 0),
            (1 - sum(odds), 0.0, 0, 0),
        ]
    else:
        sunk = mover.hand.twenties
        # A near miss stays by the hole, where it is the next player's best chance of a 20.
        left = (
            USUAL_DISC - 20 * odds_on(30, 50, "south", other.hand, other.board).twenty / 2
            if other.shots
            else 15
        )
        ways = [(sunk, 20.0, 0, 0), ((1 - sunk) * 0.85, left, 1, 0), ((1 - sunk) * 0.15, 0.0, 0, 0)]
    for chance, gain, own, theirs in ways:
        after = Shooter(mover.hand, mover.shots - 1, min(mover.discs + own, _CROWD), mover.board)
        mean, variance = _to_come(Shooter(other.hand, other.shots, other.discs + theirs, other.board), after)
        yield chance, Spread(gain - mean, variance)


def _mix(ways: list[tuple[float, Spread]]) -> Spread:
    mean = sum(chance * it.mean for chance, it in ways)
    return Spread(mean, sum(chance * (it.variance + (it.mean - mean) ** 2) for chance, it in ways))

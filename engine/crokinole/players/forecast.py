"""This module forecasts the rest of an ordinary round: the next shot by geometry, later ones by odds."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from crokinole.board import Board, Point
from crokinole.physics.geometry import normal_chance, open_lane, post_obstacles
from crokinole.physics.rotation import quarter_turned
from crokinole.players.levels import Level
from crokinole.shots import SEATS, seat_point, start_point

_CELL_SIZE: Final = 6.0  # mm; the odds are cached for each cell of a grid
_MAX_DISCS: Final = 3  # more discs than this on a side do not change how the play goes


class Odds(NamedTuple):
    """`Odds` are the chances of each way that a shot at an opposing disc can end. The rest is a miss."""

    twenty: float  # the target leaves the board, and the shot disc drops into the hole
    stick: float  # the target leaves the board, and the shot disc stays
    peel: float  # both leave
    nudge: float  # both stay


class Worth(NamedTuple):
    """`Worth` is what a disc that is yet to be shot is taken to add to its side's lead, by where it ends."""

    twenty: float  # in the bowl
    usual: float  # on the board after a hit
    lay_up: float  # on the board after an open shot

    @property
    def wants_twenties(self) -> bool:
        """Return whether a 20, which cannot be knocked off, is better than a disc on the board."""
        return self.twenty > self.usual / 2


USUAL_WORTH: Final = Worth(20.0, 10.0, 15.0)


class SideSummary(NamedTuple):
    """A `SideSummary` is all that the forecast needs to know about one side."""

    level: Level
    shots: int  # still to be taken
    discs: int  # on the board
    board: Board
    worth: Worth


class Gain(NamedTuple):
    """A `Gain` is the mean and variance of what a side's lead in the tally will gain by the round's end."""

    mean: float
    variance: float


def hiding_places(rival: str, board: Board) -> tuple[Point, ...]:
    """Return the spots that the posts screen from the seat `rival`. Only 4 or 8 posts give any."""
    spot = {8: (42.0, 150.0), 4: (100.0, 130.0)}.get(board.post_count)
    if not spot:
        return ()
    (right, ahead), scale = spot, board.fifteen_line / 101.6
    return tuple(seat_point(rival, mirror * right * scale, ahead * scale) for mirror in (-1, 1))


def odds_against_disc(
    x: float,
    y: float,
    seat: str,
    level: Level,
    board: Board,
    radius: float | None = None,
    posts: tuple[Point, ...] = (),
) -> Odds:
    """Return the chances of each result when a player of `level` at `seat` shoots at a disc at (x, y).

    The results are a 20, a take-out whose shot disc stays on, one whose shot disc goes off, and a hit that
    removes nothing. `radius` is that of the disc, if it has its own, and `posts` are any extra ones.
    """
    turns = SEATS.index(seat)
    right, ahead = quarter_turned(x, y, turns)
    if posts:
        posts = tuple(quarter_turned(*post, turns) for post in posts)
    else:
        right = abs(right)  # the board's own posts are alike on the left and the right
    return _odds_in_cell(round(right / _CELL_SIZE), round(ahead / _CELL_SIZE), level, board, radius, posts)


def against_heavier_disc(odds: Odds, mass_ratio: float) -> Odds:
    """Return what becomes of `odds` if the target is `mass_ratio` times as heavy as the shot disc, above 1.

    The shot disc rebounds, so it either goes off too or leaves the target on.
    """
    lost = odds.stick * (1 - 1 / mass_ratio)
    return Odds(odds.twenty, odds.stick - lost, odds.peel + lost / 2, odds.nudge + lost / 2)


@lru_cache(maxsize=1 << 15)
def _odds_in_cell(
    column: int, row: int, level: Level, board: Board, own_radius: float | None, posts: tuple[Point, ...]
) -> Odds:
    """Estimate by a fitted formula the chances of a 20, a take-out or a hit on a lone disc in a grid cell.

    The shooter is a player of `level` at the south seat, and take-outs are split by whether the shot disc
    stays on.
    """
    x, y, spread = column * _CELL_SIZE, row * _CELL_SIZE, math.radians(level.aim_error)
    lanes = _widest_lanes(column, row, board, own_radius, posts)
    hit, full_hit = (normal_chance(-half, half, spread) for half in lanes)
    # The rest is fitted to how the search itself fares against a lone disc.
    hit += (1 - hit) * 0.3  # a shot that clips a post may still arrive
    radius = math.hypot(x, y)
    # A disc beside the hole turns a shot into it; one in line with it does not, unless it hangs.
    ricochet_factor = 0.55 if radius < 22 else 0.12 + 0.88 * min(2 * (x / radius) ** 2, 1.0)
    twenty = hit * 0.85 * level.twenties * ricochet_factor * math.exp(-max(radius - 42, 0) / 32)
    take_out = (hit - twenty) * (0.7 + 0.26 * full_hit)
    stays = 0.75 + 0.23 * full_hit
    return Odds(twenty, take_out * stays, take_out * (1 - stays), hit - twenty - take_out)


@lru_cache(maxsize=1 << 14)
def _widest_lanes(
    column: int, row: int, board: Board, radius: float | None, posts: tuple[Point, ...]
) -> tuple[float, float]:
    """Return how far, in radians, the aim from the best start may be off and still hit a disc in this cell.

    The first figure is for any hit, and the second for a nearly full one.
    """
    x, y = column * _CELL_SIZE, row * _CELL_SIZE
    reach, obstacles = board.disc_radius + (radius or board.disc_radius), post_obstacles(board, posts=posts)
    any_hit = full_hit = 0.0
    for start in _south_starts(board):
        low, high = open_lane(start, (x, y, reach), obstacles)
        nearly_full = 0.55 * reach / max(math.dist(start, (x, y)), reach)
        any_hit = max(any_hit, (high - low) / 2)
        full_hit = max(full_hit, (min(high, nearly_full) - max(low, -nearly_full)) / 2)
    return any_hit, full_hit


@lru_cache(maxsize=32)
def _south_starts(board: Board) -> tuple[Point, ...]:
    """Return starting points that are evenly spaced along the south seat's shooting line."""
    return tuple(start_point("south", along, 0.75 * board.max_depth, board) for along in range(-48, 49, 4))


@lru_cache(maxsize=64)
def _usual_odds(level: Level, board: Board) -> Odds:
    """Return the chances of a 20, a take-out or a mere hit at `level`, averaged over typical targets."""
    spots, scale = [(50, -40), (30, 60), (130, 30), (60, 150), (180, 120)], board.outer_line / 304.8
    odds_by_spot = [odds_against_disc(x * scale, y * scale, "south", level, board) for x, y in spots]
    return Odds(*(sum(chances) / len(spots) for chances in zip(*odds_by_spot, strict=True)))


def forecast_gain(
    shooter: SideSummary, waiting: SideSummary, targets: Sequence[tuple[float, Odds]]
) -> tuple[Gain, int]:
    """Return the mean and variance of what the shooter's lead will gain by the round's end, and a target.

    The target is the index of the best one to shoot at, or -1 if there are none.

    Each target is a disc's value and the odds against it. Other discs are taken to have the usual value.
    """
    if max(shooter.discs, waiting.discs) > _MAX_DISCS:
        shooter, waiting = (side._replace(discs=min(side.discs, _MAX_DISCS)) for side in (shooter, waiting))
    if not targets:
        return _usual_gain(shooter, waiting), -1
    gains = [_gain_with_odds(shooter, waiting, odds, value) for value, odds in targets]
    return max(gains), gains.index(max(gains))


@lru_cache(maxsize=1 << 15)
def _usual_gain(shooter: SideSummary, waiting: SideSummary) -> Gain:
    """Return the mean and variance of the lead that the shooter gains in the rest of the round.

    Every shot is taken to be at a typical disc, with typical chances.
    """
    if not shooter.shots:
        mean, variance = _usual_gain(waiting, shooter) if waiting.shots else (0.0, 0.0)
        return Gain(-mean, variance)
    return _gain_with_odds(shooter, waiting, _usual_odds(shooter.level, shooter.board), shooter.worth.usual)


@lru_cache(maxsize=1 << 14)
def _gain_with_odds(shooter: SideSummary, waiting: SideSummary, odds: Odds, target_value: float) -> Gain:
    """Return the mean and variance of the lead that the shooter gains in the rest of the round.

    The next shot is at a disc worth `target_value`, with `odds` as the chances of its results, and later
    shots are typical.
    """
    endings = list(_shot_endings(shooter, waiting, odds, target_value))
    mean = sum(chance * gain.mean for chance, gain in endings)
    return Gain(mean, sum(chance * (gain.variance + (gain.mean - mean) ** 2) for chance, gain in endings))


def _shot_endings(
    shooter: SideSummary, waiting: SideSummary, odds: Odds, target_value: float
) -> Iterator[tuple[float, Gain]]:
    """Yield each way that the next shot may end, as its chance and the shooter's gain by the round's end."""
    # An ending is its chance, its gain, and how each side's number of discs on the board changes.
    worth = shooter.worth
    if waiting.discs:
        stick = worth.usual + target_value, 1, -1
        endings = [
            (odds.twenty, *((worth.twenty + target_value, 0, -1) if worth.wants_twenties else stick)),
            (odds.stick, *stick),
            (odds.peel, target_value, 0, -1),
            (odds.nudge, worth.usual, 1, 0),
            (1 - sum(odds), 0.0, 0, 0),
        ]
    else:
        sunk, near_miss_value = shooter.level.twenties * worth.wants_twenties, worth.lay_up
        if waiting.shots:
            # A near miss stays by the hole, where it is the next player's best chance of a 20.
            their_twenty = odds_against_disc(30, 50, "south", waiting.level, waiting.board).twenty
            near_miss_value = worth.usual - worth.twenty * their_twenty / 2
        missed = 1 - sunk
        endings = [
            (sunk, worth.twenty, 0, 0),
            (missed * 0.85, near_miss_value, 1, 0),
            (missed * 0.15, 0.0, 0, 0),
        ]
    for chance, gain, shooter_change, waiting_change in endings:
        shooter_discs = min(shooter.discs + shooter_change, _MAX_DISCS)
        their_gain, variance = _usual_gain(
            SideSummary(waiting.level, waiting.shots, waiting.discs + waiting_change, waiting.board, worth),
            SideSummary(shooter.level, shooter.shots - 1, shooter_discs, shooter.board, worth),
        )
        yield chance, Gain(gain - their_gain, variance)

"""This module forecasts the rest of an ordinary round: the next shot by geometry, later ones by odds."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Final, NamedTuple

from crokinole.board import Board, Point
from crokinole.physics.geometry import Obstacle, normal_chance, open_lane, post_obstacles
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


Standing = tuple[int, int, int, int]
"""A `Standing` is the shooter's shots to come and discs on the board, and then those of the waiting side."""

Gain = tuple[float, float]
"""A `Gain` is the mean and variance of what a side's lead in the tally will gain by the round's end."""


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
    right, ahead = (x, y) if turns == 0 else (-x, -y) if turns == 2 else quarter_turned(x, y, turns)
    if posts:
        posts = tuple([quarter_turned(*post, turns) for post in posts])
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
    any_lane, full_lane = _widest_lanes(column, row, board, own_radius, posts)
    hit, full_hit = normal_chance(-any_lane, any_lane, spread), normal_chance(-full_lane, full_lane, spread)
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
    x, y = spot = column * _CELL_SIZE, row * _CELL_SIZE
    reach, obstacles = board.disc_radius + (radius or board.disc_radius), _post_obstacles(board, posts)
    target, any_hit, full_hit = (x, y, reach), 0.0, 0.0
    for distance, start in sorted([(math.dist(start, spot), start) for start in _south_starts(board)]):
        nearly_full = 0.55 * reach / (distance if distance > reach else reach)
        if full_hit >= nearly_full and any_hit >= math.asin(reach / max(distance, reach)):
            break  # from farther away, even a clear lane is narrower
        low, high = open_lane(start, target, obstacles)
        if (high - low) / 2 > any_hit:
            any_hit = (high - low) / 2
        if (high - low) / 2 > full_hit:
            full_hit = max(full_hit, (min(high, nearly_full) - max(low, -nearly_full)) / 2)
    return any_hit, full_hit


@lru_cache(maxsize=32)
def _post_obstacles(board: Board, posts: tuple[Point, ...]) -> tuple[Obstacle, ...]:
    """Return the board's posts and the extra `posts`, as obstacles to a standard disc."""
    return tuple(post_obstacles(board, posts=posts))


@lru_cache(maxsize=32)
def _south_starts(board: Board) -> tuple[Point, ...]:
    """Return starting points that are evenly spaced along the south seat's shooting line."""
    return tuple(start_point("south", along, 0.75 * board.max_depth, board) for along in range(-48, 49, 4))


@lru_cache(maxsize=64)
def forecast_for(shooter: Level, waiting: Level, board: Board, worth: Worth) -> "Forecast":
    """Return the forecast of rounds between these levels, which keeps what it has worked out so far."""
    return Forecast(shooter, waiting, board, worth)


class Forecast:
    """A `Forecast` says what a `shooter` of one level will gain on a `waiting` side of another."""

    def __init__(self, shooter: Level, waiting: Level, board: Board, worth: Worth) -> None:
        self._shooter, self._waiting, self._board, self._worth = shooter, waiting, board, worth
        self._usual_gains: dict[Standing, Gain] = {}
        self._replies: dict[Standing, tuple[Gain, ...]] = {}

    def gain(self, standing: Standing, targets: Sequence[tuple[float, Odds]]) -> tuple[Gain, int]:
        """Return what the shooter's lead will gain by the round's end, and the index of the best target.

        The index is -1 if there are no targets. Each is a disc's value and the odds against it. Other discs
        are taken to have the usual value.
        """
        shots, discs, their_shots, their_discs = standing
        if discs > _MAX_DISCS or their_discs > _MAX_DISCS:
            standing = shots, min(discs, _MAX_DISCS), their_shots, min(their_discs, _MAX_DISCS)
        if not targets:
            return self._usual_gain(standing), -1
        gains = [self._gain_from_hit(standing, odds, value) for value, odds in targets]
        best = max(gains)
        return best, gains.index(best)

    @cached_property
    def _reversed(self) -> "Forecast":
        """Return the forecast for when the waiting side is to shoot."""
        return forecast_for(self._waiting, self._shooter, self._board, self._worth)

    @cached_property
    def _usual_odds(self) -> Odds:
        """Return the shooter's chances of a 20, a take-out or a mere hit, averaged over typical targets."""
        level, board = self._shooter, self._board
        spots, scale = [(50, -40), (30, 60), (130, 30), (60, 150), (180, 120)], board.outer_line / 304.8
        odds_by_spot = [odds_against_disc(x * scale, y * scale, "south", level, board) for x, y in spots]
        return Odds(*(sum(chances) / len(spots) for chances in zip(*odds_by_spot, strict=True)))

    def _usual_gain(self, standing: Standing) -> Gain:
        """Return what the shooter gains, if every shot is at a typical disc with typical chances."""
        if known := self._usual_gains.get(standing):
            return known
        shots, discs, their_shots, their_discs = standing
        if not shots:
            turned = their_shots, their_discs, shots, discs
            mean, variance = self._reversed._usual_gain(turned) if their_shots else (0.0, 0.0)
            gain = -mean, variance
        elif their_discs:
            gain = self._gain_from_hit(standing, self._usual_odds, self._worth.usual)
        else:
            gain = self._gain_from_open_shot(standing)
        self._usual_gains[standing] = gain
        return gain

    def _their_gain(self, standing: Standing, discs_added: int, discs_removed: int) -> Gain:
        """Return what the waiting side gains, after a shot that adds and removes so many discs."""
        shots, discs, their_shots, their_discs = standing
        after = their_shots, their_discs - discs_removed, shots - 1, min(discs + discs_added, _MAX_DISCS)
        return self._reversed._usual_gain(after)

    def _gain_from_hit(self, standing: Standing, odds: Odds, target_value: float) -> Gain:
        """Return what the shooter gains, if the next shot has these `odds` against a disc of that value."""
        if not (replies := self._replies.get(standing)):
            changes = (0, 1), (1, 1), (1, 0), (0, 0)
            replies = self._replies[standing] = tuple(self._their_gain(standing, *pair) for pair in changes)
        both_gone, stuck, nudged, missed = replies
        twenty, stick, peel, nudge = odds
        miss, worth = 1 - (twenty + stick + peel + nudge), self._worth
        exchange = worth.usual + target_value
        sunk_points, sunk = (
            (worth.twenty + target_value, both_gone) if worth.wants_twenties else (exchange, stuck)
        )
        # This is `_mixture` written out, since it is needed for every target of every sample.
        a, b, c = sunk_points - sunk[0], exchange - stuck[0], target_value - both_gone[0]
        d, e = worth.usual - nudged[0], 0.0 - missed[0]
        mean = twenty * a + stick * b + peel * c + nudge * d + miss * e
        return mean, (
            twenty * (sunk[1] + (a - mean) ** 2)
            + stick * (stuck[1] + (b - mean) ** 2)
            + peel * (both_gone[1] + (c - mean) ** 2)
            + nudge * (nudged[1] + (d - mean) ** 2)
            + miss * (missed[1] + (e - mean) ** 2)
        )

    def _gain_from_open_shot(self, standing: Standing) -> Gain:
        """Return what the shooter gains, if the next shot has nothing to hit."""
        worth, (_, _, their_shots, _) = self._worth, standing
        sunk, near_miss_value = self._shooter.twenties if worth.wants_twenties else 0.0, worth.lay_up
        if their_shots:
            # A near miss stays by the hole, where it is the next player's best chance of a 20.
            their_twenty = odds_against_disc(30, 50, "south", self._waiting, self._board).twenty
            near_miss_value = worth.usual - worth.twenty * their_twenty / 2
        missed, unchanged = 1 - sunk, self._their_gain(standing, 0, 0)
        return _mixture(
            (sunk, worth.twenty, unchanged),
            (missed * 0.85, near_miss_value, self._their_gain(standing, 1, 0)),
            (missed * 0.15, 0.0, unchanged),
        )


def _mixture(*endings: tuple[float, float, Gain]) -> Gain:
    """Return the gain from a shot. Each ending is its chance, its points, and the other side's gain."""
    mean = variance = 0.0
    for chance, points, (their_mean, _) in endings:
        mean += chance * (points - their_mean)
    for chance, points, (their_mean, their_variance) in endings:
        variance += chance * (their_variance + (points - their_mean - mean) ** 2)
    return mean, variance

"""This module plays out the last few shots of an ordinary round, through every way that each can end.

So late in a round the final lead is nothing like normally distributed: a side that is a 20 down with one disc
left can tie, but cannot win. The shares here are those of games between the levels, on seeds below 1,000.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Final, NamedTuple

from crokinole.board import Board
from crokinole.players.forecast import Odds, odds_against_disc
from crokinole.players.levels import Level


class Lie(NamedTuple):
    """A `Lie` is where a disc is, roughly: what it counts, and whether it is beside the hole."""

    value: int
    by_the_hole: bool = False


class Target(NamedTuple):
    """A `Target` is an opposing disc's lie, and the odds of a shot at it."""

    lie: Lie
    odds: Odds


class Side(NamedTuple):
    """A `Side` has so many `shots` left, and its discs on the board at `lies`, the best first."""

    shots: int
    lies: tuple[Lie, ...]


class _Ending(NamedTuple):
    """An `_Ending` is one way that a shot can end."""

    chance: float
    shot_disc: Lie | None  # or None if it is out
    removed: int  # how many opposing discs go out


_SUNK, _BY_THE_HOLE, _FIFTEEN, _TEN, _FIVE = Lie(20), Lie(15, True), Lie(15), Lie(10), Lie(5)
_BY_THE_HOLE_RADIUS: Final = 0.5  # as a share of the 15 line's radius
_MAX_LIES: Final = 3  # of a side's discs, the others being taken as safe
# A typical spot for each lie, as shares of the outer line's radius to the shooter's right and ahead.
_TYPICAL_SPOTS: Final = {
    _BY_THE_HOLE: (0.07, 0.1),
    _FIFTEEN: (0.16, 0.17),
    _TEN: (0.38, 0.3),
    _FIVE: (0.65, 0.45),
}
# Where the shot disc stays after a hit, by the lie of the disc that it hit.
_STAYS: Final[Mapping[Lie, Mapping[Lie, float]]] = {
    _BY_THE_HOLE: {_BY_THE_HOLE: 0.33, _FIFTEEN: 0.3, _TEN: 0.3, _FIVE: 0.07},
    _FIFTEEN: {_BY_THE_HOLE: 0.15, _FIFTEEN: 0.42, _TEN: 0.33, _FIVE: 0.1},
    _TEN: {_BY_THE_HOLE: 0.03, _FIFTEEN: 0.15, _TEN: 0.6, _FIVE: 0.22},
    _FIVE: {_BY_THE_HOLE: 0.02, _FIFTEEN: 0.04, _TEN: 0.3, _FIVE: 0.64},
}
_MISSED_TWENTY: Final = {_BY_THE_HOLE: 0.63, _FIFTEEN: 0.22, _TEN: 0.11, None: 0.04}
_OPEN_SHARE: Final = 0.93  # of a level's open 20s, which it sinks on an empty board in play
_CROWDED_SHARE: Final = 0.72  # the same, with its own discs on the board
_DOUBLE_SHARE: Final = 0.2  # of a searching player's take-outs among several discs, which remove two
# A player who needs a 20 off a disc goes for it, with this share of their open 20s at least, and fouls more.
_GAMBLE_SHARE: Final = 0.2
_GAMBLE_FOULS: Final = 0.15


def lie_of(x: float, y: float, value: int, board: Board) -> Lie:
    """Return the lie of a disc at (x, y) that counts `value`, which is 5, 10 or 15."""
    return Lie(value, value == 15 and math.hypot(x, y) < _BY_THE_HOLE_RADIUS * board.fifteen_line)


def side_with(shots: int, lies: Sequence[Lie]) -> Side:
    """Return a `Side` with the few of these lies that are most worth shooting at."""
    return Side(shots, tuple(sorted(lies, reverse=True)[:_MAX_LIES]))


@lru_cache(maxsize=16)
def last_shots_for(ours: Level, theirs: Level, board: Board, to_win: float, to_lose: float) -> "LastShots":
    """Return the `LastShots` of rounds between these levels, which keeps what it has worked out so far."""
    return LastShots(ours, theirs, board, to_win, to_lose)


class LastShots:
    """`LastShots` works out our chances over the last shots of a round, each side playing for the result."""

    def __init__(self, ours: Level, theirs: Level, board: Board, to_win: float, to_lose: float) -> None:
        """Prepare for a round that we win with a lead of `to_win` or more, and lose at `to_lose` or less."""
        self._levels, self._to_win, self._to_lose = {True: ours, False: theirs}, to_win, to_lose
        scale = board.outer_line
        self._typical = {
            (we_shoot, lie): Target(lie, odds_against_disc(x * scale, y * scale, "south", level, board))
            for we_shoot, level in self._levels.items()
            for lie, (x, y) in _TYPICAL_SPOTS.items()
        }
        self._known: dict[tuple[float, bool, Side, Side], tuple[float, float]] = {}

    def before_shot(
        self, lead: float, we_shoot: bool, shooter: Side, waiting: Side, targets: Sequence[Target]
    ) -> tuple[float, float]:
        """Return our chances of a win and of a loss, if we `lead` by so much and `shooter` is to shoot."""
        level = self._levels[we_shoot]
        doubles = _DOUBLE_SHARE if len(waiting.lies) > 1 and level.budget else 0.0
        plans = [
            self._mean_over(_hit_endings(lie, odds, doubles), lead, we_shoot, shooter, waiting, lie)
            for lie, usual_odds in targets
            for odds in _ways_to_shoot(usual_odds, level)
        ]
        if not plans:
            return self._mean_over(_open_endings(level, shooter), lead, we_shoot, shooter, waiting, None)
        return (max if we_shoot else min)(plans, key=lambda plan: plan[0] - plan[1])

    def _mean_over(
        self,
        endings: Iterator[_Ending],
        lead: float,
        we_shoot: bool,
        shooter: Side,
        waiting: Side,
        target: Lie | None,
    ) -> tuple[float, float]:
        """Return our chances of a win and of a loss, averaged over the endings of one shot at `target`."""
        in_order = sorted(waiting.lies, key=lambda lie: lie != target)
        left = [side_with(waiting.shots, in_order[removed:]) for removed in range(3)]
        taken = [sum(lie.value for lie in in_order[:removed]) for removed in range(3)]
        win = loss = 0.0
        for chance, shot_disc, removed in endings:
            gain = taken[removed] + (shot_disc.value if shot_disc else 0)
            after = _after_shot(shooter, shot_disc)
            wins, loses = self._later(
                lead + gain if we_shoot else lead - gain, not we_shoot, left[removed], after
            )
            win, loss = win + chance * wins, loss + chance * loses
        return win, loss

    def _later(self, lead: float, we_shoot: bool, shooter: Side, waiting: Side) -> tuple[float, float]:
        """Return our chances of a win and of a loss before a later shot, which is at a typical spot."""
        if shooter.shots <= 0:
            if waiting.shots > 0:
                return self._later(lead, not we_shoot, waiting, shooter)
            return float(lead >= self._to_win), float(lead <= self._to_lose)
        if not waiting.shots and shooter.lies:
            shooter = Side(shooter.shots, (_TEN,))  # nothing can now be shot at them, so any lie will do
        if (key := (lead, we_shoot, shooter, waiting)) not in self._known:
            ours, theirs = (shooter, waiting) if we_shoot else (waiting, shooter)
            if lead - _most_gained(theirs, ours) >= self._to_win:
                return 1.0, 0.0
            if lead + _most_gained(ours, theirs) <= self._to_lose:
                return 0.0, 1.0
            targets = [self._typical[we_shoot, lie] for lie in waiting.lies[:1]]
            self._known[key] = self.before_shot(lead, we_shoot, shooter, waiting, targets)
        return self._known[key]


@cache
def _after_shot(side: Side, shot_disc: Lie | None) -> Side:
    """Return a side as it stands once it has shot a disc, which ended at `shot_disc` or went out."""
    return side_with(
        side.shots - 1, (*side.lies, shot_disc) if shot_disc and shot_disc != _SUNK else side.lies
    )


def _most_gained(side: Side, other: Side) -> int:
    """Return the most by which the lead of `side` over the `other` can still grow."""
    return _SUNK.value * side.shots + sum(lie.value for lie in other.lies) if side.shots > 0 else 0


def _ways_to_shoot(odds: Odds, level: Level) -> Iterator[Odds]:
    """Yield the odds of the usual shot at a disc, and for a player who plans, those of going for a 20."""
    yield odds
    twenty = _GAMBLE_SHARE * level.twenties * sum(odds)
    if level.budget and twenty > odds.twenty:
        rest = (sum(odds) * (1 - _GAMBLE_FOULS) - twenty) / (sum(odds) - odds.twenty)
        yield Odds(twenty, odds.stick * rest, odds.peel * rest, odds.nudge * rest)


def _hit_endings(target: Lie, odds: Odds, doubles: float) -> Iterator[_Ending]:
    """Yield the endings of a shot at a disc, where the share `doubles` of take-outs removes a second one."""
    yield _Ending(odds.twenty * 0.55, _SUNK, 1)
    yield _Ending(odds.twenty * 0.45, _SUNK, 0)  # a ricochet is often too soft to take the disc out
    for lie, share in _STAYS[target].items():
        yield _Ending(odds.stick * share * (1 - doubles), lie, 1)
        yield _Ending(odds.nudge * share, lie, 0)
    if doubles:
        yield _Ending(odds.stick * doubles, _TEN, 2)
    yield _Ending(odds.peel, None, 1)
    yield _Ending(1 - sum(odds), None, 0)


def _open_endings(level: Level, shooter: Side) -> Iterator[_Ending]:
    """Yield the endings of a shot at the hole, with no opposing disc on the board."""
    sunk = level.twenties * (_CROWDED_SHARE if shooter.lies else _OPEN_SHARE)
    yield _Ending(sunk, _SUNK, 0)
    for lie, share in _MISSED_TWENTY.items():
        yield _Ending((1 - sunk) * share, lie, 0)

"""What a lead at the end of this round is worth, found by asking the rules to count made-up boards."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from crokinole.errors import PluginError
from crokinole.rules.referee import Referee
from crokinole.state import State
from crokinole.steps import Over, Proceed, Proceeded, Step

_LEADS: Final = (5, 10, 20, 30, 45, 70, 120)
_USUAL_LEAD: Final = 30  # worth is scaled so that a lead of this size is worth as much
_THE_GAME: Final = 30.0  # what winning it is worth, beyond any round that does not
_UNKNOWN_GAME: Final = 200.0
_FAR_ENOUGH: Final = 4  # steps that the game takes by itself


def lead(counts: Sequence[float], side: int) -> float:
    """One side's count less the mean of the others'."""
    return counts[side] - (sum(counts) - counts[side]) / max(len(counts) - 1, 1)


def run_on(referee: Referee, state: State, rounds: int) -> tuple[State, Step]:
    """Let the game move on by itself: never past a roll of the dice, nor past the end of that round."""
    step = referee.next_step(state)
    for _ in range(_FAR_ENOUGH):
        if not isinstance(step, Proceed) or len(state.rounds) > rounds:
            break
        state = referee.imagine(state, Proceeded(step.label))
        step = referee.next_step(state)
    return state, step


class _Curve(NamedTuple):
    """A value against the final lead: a line, and then the change of its slope at each bend."""

    base: float = 0.0
    slope: float = 1.0
    bends: Sequence[tuple[float, float]] = ()

    @classmethod
    def through(cls, points: Iterable[tuple[float, float]]) -> "_Curve":
        curve = sorted(points)
        slopes = [(y1 - y0) / (x1 - x0) for (x0, y0), (x1, y1) in pairwise(curve)]
        turns = zip(curve[1:], pairwise(slopes), strict=False)
        bends = [(x, after - before) for (x, _), (before, after) in turns if abs(after - before) > 1e-9]
        return cls(curve[0][1] - slopes[0] * curve[0][0], slopes[0], bends)

    def expected(self, mean: float, variance: float) -> float:
        """Its mean, where the final lead is normal with that mean and variance."""
        spread = math.sqrt(variance) + 1e-6
        worth = self.base + self.slope * mean
        for at, change in self.bends:
            z = (mean - at) / spread
            beyond = z * (1 + math.erf(z / math.sqrt(2))) / 2 + math.exp(-z * z / 2) / math.sqrt(math.tau)
            worth += change * spread * beyond
        return worth


class RoundValue:
    """Worth is in tally points. It rises with the lead where the margin counts, and in one step where not."""

    def __init__(self, referee: Referee, state: State, side: int) -> None:
        self._side, self._before = side, state
        self.scale, self._won, self._lost = 1.0, _UNKNOWN_GAME, -_UNKNOWN_GAME
        self.worth = self.points = (
            _Curve()
        )  # the second in the game's own points, with nothing for winning it
        ends = self._endings(referee)
        gains = {it: self.gain(after) for it, (after, _) in ends.items()}
        near = [gain for it, gain in gains.items() if abs(it) <= _USUAL_LEAD]
        if not near or max(near) == min(near):
            return
        self.scale = 2 * _USUAL_LEAD / (max(near) - min(near))
        going = [
            0.0,
            *(gains[it] * self.scale for it, (_, step) in ends.items() if not isinstance(step, Over)),
        ]
        self._won, self._lost = max(going) + _THE_GAME, min(going) - _THE_GAME
        self.worth = _Curve.through((it, self.settled(*end)) for it, end in ends.items())
        self.points = _Curve.through(gains.items())

    def settled(self, state: State, step: Step) -> float:
        """The worth of a state in which the round, or the game, is over."""
        if not isinstance(step, Over):
            return self.gain(state) * self.scale
        return 0.0 if step.winner is None else self._won if step.winner == self._side else self._lost

    def gain(self, after: State) -> float:
        """By how much the side's lead in the game's score has grown."""
        return lead(after.score, self._side) - lead(self._before.score, self._side)

    def _endings(self, referee: Referee) -> dict[float, tuple[State, Step]]:
        """By lead, what follows when the last disc has been shot. Nothing, if rounds do not end that way."""
        ends, rounds = {}, len(self._before.rounds)
        try:
            for wanted in (0, *_LEADS, *(-it for it in _LEADS)):
                board = self._board(wanted)
                after, step = run_on(referee, board, rounds)
                if len(after.rounds) == rounds:
                    return {}
                ends[lead(referee.count(board), self._side)] = after, step
        except PluginError:
            return {}  # no game could reach this board, so that is no fault of the plugin's
        return ends

    def _board(self, wanted: int) -> State:
        """A finished board on which this side, or else each of the others, counts that much."""
        owed = [max(wanted if side == self._side else -wanted, 0) for side in range(self._before.sides)]
        board, discs = self._before.board, []
        lines = (board.hole_radius, board.fifteen_line, board.ten_line, board.outer_line)
        middles = {value: sum(pair) / 2 for value, pair in zip((15, 10, 5), pairwise(lines), strict=True)}
        for disc in self._before.discs:
            value = min(owed[disc.side], 20)
            owed[disc.side] -= value
            r, turn = middles.get(value, 0.0), disc.side * math.pi / 2
            lifted = disc.moved_to("bowl" if value else "gutter")
            discs.append(disc.set_down(r * math.cos(turn), r * math.sin(turn)) if r else lifted)
        return self._before.with_discs(discs)

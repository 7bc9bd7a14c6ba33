"""This module says why a classic game between two sides cannot have had a result that was typed in."""

import math
from typing import NamedTuple

from crokinole import Messages

words = Messages(__name__)


class PossibleResults(NamedTuple):
    """`PossibleResults` knows how a game can end. `start` is the head start, and `discs` are for a round."""

    start: tuple[int, ...]
    discs: tuple[int, ...]
    ring_values: tuple[int, ...]
    target: int
    adds_whole_tally: bool
    cut_short: bool

    @property
    def step(self) -> int:
        """Return the greatest number of which every disc counts a multiple."""
        return math.gcd(*self.ring_values)

    def query_points(self, score: tuple[int, ...]) -> str:
        """Return a sentence on why the game cannot end with `score`, or "" if it can."""
        if objection := self._query_points_earned(score):
            return objection
        if max(score) < self.target:
            if self.cut_short:
                return ""
            return words.msg("These rules play to {target}, and neither side has that.", target=self.target)
        if min(score) >= self.target and not self.adds_whole_tally:
            return words.msg(
                "Only one side scores in a round, so they cannot both reach {target}.", target=self.target
            )
        if score[0] == score[1]:
            if self.cut_short:
                return ""
            return words.msg("These rules play on until one side leads, so a game cannot end level.")
        return self._query_last_round(score)

    def query_twenties(self, score: tuple[int, ...], twenties: tuple[int, ...]) -> str:
        """Return a sentence on a side whose 20s alone are worth more than it earned, or "" if there is none.

        Where the difference is scored, 20s cancel out over any number of rounds, so they have no limit.
        """
        if not self.adds_whole_tally:
            return ""
        for points, start, made in zip(score, self.start, twenties, strict=True):
            least = start + self.ring_values[0] * made
            if made and points < least:
                return words.plural(
                    "A side that sinks one 20 ends with at least {least} points, not {points}.",
                    "A side that sinks {count} 20s ends with at least {least} points, not {points}.",
                    made,
                    least=least,
                    points=points,
                )
        return ""

    def _query_points_earned(self, score: tuple[int, ...]) -> str:
        """Return a sentence on a side's points that no discs add up to, or "" if both sides' can be had."""
        for points, start in zip(score, self.start, strict=True):
            if points < start:
                return words.msg(
                    "The head start is {first}–{second}, and nobody can end with less than they began with.",
                    first=self.start[0],
                    second=self.start[1],
                )
            if (points - start) % self.step == 0:
                continue
            steps = words.msg("fives") if self.step == 5 else words.msg("steps of {step}", step=self.step)
            if start:
                return words.msg(
                    "Points come in {steps}, so a side that begins with {start} cannot end with {points}.",
                    steps=steps,
                    start=start,
                    points=points,
                )
            return words.msg(
                "Points come in {steps}, so a side cannot end with {points}.", steps=steps, points=points
            )
        return ""

    def _query_last_round(self, score: tuple[int, ...]) -> str:
        """Return a sentence on a side that has more than one last round can bring, or "" if neither has."""
        could_be_level = min(score) >= self.target and (self.start[0] - self.start[1]) % self.step == 0
        for points, start, discs in zip(score, self.start, self.discs, strict=True):
            # Before the last round, the two were level, or else both were short of the target.
            best_short_of_target = self.target - 1 - (self.target - 1 - start) % self.step
            best_before = min(score) if could_be_level else best_short_of_target
            if points > best_before + max(self.ring_values) * discs:
                return words.msg(
                    "These rules play to {target}, and the side with {points} gets at most {most} in a "
                    "round, so the game would have ended sooner.",
                    target=self.target,
                    points=points,
                    most=max(self.ring_values) * discs,
                )
        return ""

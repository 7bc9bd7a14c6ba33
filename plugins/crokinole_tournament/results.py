"""This module says why a tournament game between two sides cannot have had a result that was typed in."""

from typing import Final, NamedTuple

from crokinole import Messages

words = Messages(__name__)

_ROUND_POINTS: Final = ((2, 0), (1, 1), (0, 2))


class PossibleResults(NamedTuple):
    """`PossibleResults` knows how a game can end. `start` is the head start, and `discs` are for one round.

    Every round gives 2 points, so a score tells how many rounds were played. It also tells whether the game
    goes on. So a score is checked by looking one round back, however large it is.
    """

    start: tuple[int, ...]
    discs: tuple[int, ...]
    target: int
    rounds: int | None
    wimbledon: bool
    extra_rounds: bool
    cut_short: bool

    def query_points(self, score: tuple[int, ...]) -> str:
        """Return a sentence on why the game cannot end with `score`, or "" if it can."""
        if self._can_end_at(score):
            return ""
        if self._is_below_start(score):
            return words.msg(
                "The head start is {first}–{second}, and nobody can end with less than they began with.",
                first=self.start[0],
                second=self.start[1],
            )
        if score[0] == score[1] and not self._can_end_level():
            return words.msg("These rules play on until one side leads, so a game cannot end level.")
        return self._explain_set_rounds(score, self.rounds) if self.rounds else self._explain_race(score)

    def query_twenties(self, score: tuple[int, ...], twenties: tuple[int, ...]) -> str:
        """Return a sentence on a side that has more 20s than it shot discs, or "" if none has."""
        if self._can_end_at(score):
            rounds = self._rounds_played(score)
        elif self.rounds and not self.extra_rounds:
            rounds = self.rounds
        else:
            return ""  # the score does not tell the number of rounds, and the rules set no limit
        for made, discs in zip(twenties, self.discs, strict=True):
            if made <= rounds * discs:
                continue
            if self.discs[0] == self.discs[1]:
                return words.plural(
                    "The two sides shoot {count} disc each in this game, so neither can sink {made} 20s.",
                    "The two sides shoot {count} discs each in this game, so neither can sink {made} 20s.",
                    rounds * discs,
                    made=made,
                )
            return words.plural(
                "The side that shoots {count} disc in this game cannot sink {made} 20s.",
                "The side that shoots {count} discs in this game cannot sink {made} 20s.",
                rounds * discs,
                made=made,
            )
        return ""

    def _can_end_at(self, score: tuple[int, ...]) -> bool:
        """Return whether some round can bring the game to `score`, and the game can end there."""
        earlier = [(score[0] - first, score[1] - second) for first, second in _ROUND_POINTS]
        if not any(self._goes_on_from(before) for before in earlier):
            return False
        if self.cut_short:
            return score[0] != score[1] or self._can_end_level()
        return not self._goes_on_from(score)

    def _goes_on_from(self, score: tuple[int, ...]) -> bool:
        """Return whether the game can stand at `score` with another round to play."""
        if self._is_below_start(score) or self._points_earned(score) % 2:
            return False
        lead = max(score) - min(score)
        if self.rounds:
            if self._rounds_played(score) < self.rounds:
                return True
            could_draw_level = max(self.start) - min(self.start) <= 2 * self.rounds
            return self.extra_rounds and lead == 0 and could_draw_level
        if max(score) < self.target or lead == 0:
            return True
        # Pairs of rounds begin when both are one short of the target, and a lead within a pair wins nothing.
        rounds_in_pairs = sum(score) // 2 - (self.target - 1)
        return self.wimbledon and lead == 2 and rounds_in_pairs % 2 == 1

    def _can_end_level(self) -> bool:
        """Return whether a game can end with level points, as a draw or for a shoot-out to settle."""
        return not self.extra_rounds and bool(self.rounds or self.cut_short)

    def _is_below_start(self, score: tuple[int, ...]) -> bool:
        """Return whether a side has fewer points than it began with."""
        return any(points < start for points, start in zip(score, self.start, strict=True))

    def _points_earned(self, score: tuple[int, ...]) -> int:
        """Return the points that the two have earned between them, which leaves out the head start."""
        return sum(score) - sum(self.start)

    def _rounds_played(self, score: tuple[int, ...]) -> int:
        """Return how many rounds it takes to reach `score`."""
        return self._points_earned(score) // 2

    def _explain_set_rounds(self, score: tuple[int, ...], rounds: int) -> str:
        """Return why a game of so many `rounds` cannot end with this impossible `score`."""
        total, given = sum(self.start) + 2 * rounds, sum(score)
        if given > total and self.extra_rounds:
            return words.msg(
                "These rules give {total} points between the two, and only a game that is level then goes "
                "on, until one side leads by 2.",
                total=total,
            )
        if self.cut_short and given < total:
            return self._explain_whole_rounds(score)
        if self.cut_short:
            return words.msg(
                "These rules give at most {total} points between the two, not {given}.",
                total=total,
                given=given,
            )
        if any(self.start):
            return words.msg(
                "With the head start, these rules give {total} points between the two, not {given}.",
                total=total,
                given=given,
            )
        return words.msg(
            "These rules give {total} points between the two, not {given}.", total=total, given=given
        )

    def _explain_race(self, score: tuple[int, ...]) -> str:
        """Return why a race to the target cannot end with this impossible `score`."""
        if max(score) < self.target and not self.cut_short:
            return words.msg("These rules play to {target}, and neither side has that.", target=self.target)
        if self._points_earned(score) % 2 or not self._points_earned(score):
            return self._explain_whole_rounds(score)
        if self.wimbledon and min(score) >= self.target - 1:
            return words.msg(
                "From {level} all, rounds are played in pairs until one side leads after a pair, so a game "
                "cannot end {first}–{second}.",
                level=self.target - 1,
                first=score[0],
                second=score[1],
            )
        return words.msg(
            "These rules play to {target}, so the game would have ended before {first}–{second}.",
            target=self.target,
            first=score[0],
            second=score[1],
        )

    def _explain_whole_rounds(self, score: tuple[int, ...]) -> str:
        """Return that no whole number of rounds, from one, gives the points in `score`."""
        if any(self.start):
            return words.msg(
                "Each round gives 2 points between the two, so with the head start they cannot end with "
                "{given} in all.",
                given=sum(score),
            )
        return words.msg(
            "Each round gives 2 points between the two, so they cannot end with {given} in all.",
            given=sum(score),
        )

"""This module ranks the entrants of a club night's stage: by points a game, and then by its tie-breaks."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations, groupby
from typing import NamedTuple

from crokinole.nights.ledger import Ledger
from crokinole.nights.log import Fixture, Stage
from crokinole.nights.pairings import Pair, rounds_to_meet_all
from crokinole.play.record import Result


class Standing(NamedTuple):
    """A `Standing` is one entrant's row in the standings of a stage."""

    entrant: int
    name: str
    pool: int  # the number of their pool or group in that stage, from 0
    games: int
    points: int
    twenties: int
    too_few_games: bool  # they cannot reach half as many games as the others, and so are listed last
    struck: bool

    @property
    def points_a_game(self) -> Fraction:
        """Return the entrant's mean points, which is 0 before their first game."""
        return Fraction(self.points, self.games or 1)

    @property
    def twenties_a_game(self) -> Fraction:
        """Return the entrant's mean 20s, which is 0 before their first game."""
        return Fraction(self.twenties, self.games or 1)


def swiss_draws_to_come(ledger: Ledger, pool: Sequence[int]) -> int:
    """Return how many more times a pool is to be paired, which is 0 unless it is in a Swiss stage."""
    programme = ledger.programme
    if programme.pairing != "swiss" or ledger.stage != "pool" or "pool" in ledger.out_of_time:
        return 0
    present = sum(entrant not in ledger.left for entrant in pool)
    planned = programme.games or rounds_to_meet_all(present)
    return max(planned - ledger.swiss_draws, 0) if present > 1 else 0


class StageTables:
    """A `StageTables` holds the order of each pool of the first stage, or of each group of the second."""

    def __init__(self, ledger: Ledger, stage: Stage) -> None:
        self._ledger, self.stage = ledger, stage
        self._games, self._points, self._twenties = Counter[int](), Counter[int](), Counter[int]()
        self._points_against: dict[Pair, list[int]] = {}  # what the first scored in each game with the second
        self._drawn = Counter[int]()  # each entrant's games, played or due
        self._shoot_out_winners: dict[frozenset[int], int] = {}
        self._add_up_games()
        self.shoot_outs_needed: list[Pair] = []  # to be played next, once the stage's games are over
        self.level: set[int] = set()  # those whom nothing but the order of the list puts below the one above
        self.by_pool = [self._table(number, pool) for number, pool in enumerate(ledger.groups(stage))]

    @property
    def standings(self) -> list[Standing]:
        """Return all the stage's rows as one list, best first.

        Groups follow one another. Of pools, the winners come first, then the runners-up, and so on.
        """
        placed = [(place, row) for pool in self.by_pool for place, row in enumerate(pool)]

        def rank(place_and_row: tuple[int, Standing]) -> tuple[int | Fraction, ...]:
            place, row = place_and_row
            if self.stage == "group":
                return row.struck, row.pool, place
            twenties = row.twenties_a_game if "twenties" in self._ledger.programme.tie_breaks else 0
            return row.struck, row.too_few_games, place, -row.points_a_game, -twenties

        return [row for _, row in sorted(placed, key=rank)]

    def _add_up_games(self) -> None:
        """Go through the stage's games once, for each entrant's totals and each shoot-out's winner."""
        ledger = self._ledger
        for key, fixture in ledger.fixtures.items():
            result = ledger.results.get(key)
            if fixture.stage == "shoot-out" and fixture.part == (self.stage == "group"):
                if (side := result.winner if result else ledger.cancelled.get(key)) is not None:
                    self._shoot_out_winners[frozenset(fixture.sides)] = fixture.sides[side]
            elif fixture.stage == self.stage and key not in ledger.cancelled and ledger.counts(fixture):
                self._drawn.update(fixture.sides)
                if result:
                    self._add_result(fixture, result)

    def _add_result(self, fixture: Fixture, result: Result) -> None:
        """Add one game's result to the totals of both its sides."""
        for side, entrant in enumerate(fixture.sides):
            self._games[entrant] += 1
            self._points[entrant] += result.score[side]
            self._twenties[entrant] += result.twenties[side]
            self._points_against.setdefault((entrant, fixture.sides[1 - side]), []).append(result.score[side])

    def _table(self, number: int, pool: list[int]) -> list[Standing]:
        """Return the standings of one pool or group, best first."""
        ledger = self._ledger
        to_come = swiss_draws_to_come(ledger, pool) if self.stage == "pool" else 0
        # Games that are still to come count, so that nobody is listed last who can yet catch up.
        in_all = {
            entrant: self._drawn[entrant] + (0 if entrant in ledger.left else to_come) for entrant in pool
        }
        most = max(in_all.values(), default=0)
        if self.stage == "pool" and ledger.programme.games:
            most = min(most, ledger.programme.games)  # a latecomer may have given somebody one more
        rows = [
            Standing(
                entrant,
                ledger.name(entrant),
                number,
                self._games[entrant],
                self._points[entrant],
                self._twenties[entrant],
                too_few_games=2 * in_all[entrant] < most,
                struck=entrant in ledger.struck,
            )
            for entrant in pool
        ]
        return self._ordered_by(rows, lambda row: (not row.struck, not row.too_few_games, row.points_a_game))

    def _ordered_by(
        self, rows: list[Standing], figures: Callable[[Standing], tuple[int | Fraction, ...]]
    ) -> list[Standing]:
        """Return the rows sorted by the key function `figures`, highest first, with ties broken."""
        ordered = []
        for _, group in groupby(sorted(rows, key=figures, reverse=True), figures):
            tied = list(group)
            ordered += self._with_tie_broken(tied) if len(tied) > 1 else tied
        return ordered

    def _with_tie_broken(self, tied: list[Standing]) -> list[Standing]:
        """Return level rows in the order of the first tie-break that parts any of them.

        Those who are still level then go through the tie-breaks again, by themselves.
        """
        for tie_break in self._ledger.programme.tie_breaks:
            if tie_break == "shoot-out":
                if order := self._ordered_by_shoot_outs(tied):
                    return order
                continue
            figures = self._head_to_head(tied) if tie_break == "head-to-head" else _twenties_a_game(tied)
            if len(set(figures.values())) > 1:
                return self._ordered_by(tied, lambda row: (figures[row.entrant],))  # noqa: B023
        self.level.update(row.entrant for row in tied[1:] if row.games)
        return tied

    def _head_to_head(self, tied: list[Standing]) -> dict[int, Fraction]:
        """Return each level entrant's points a game against the others, or {} unless they have all met."""
        entrants = [row.entrant for row in tied]
        if not all(pair in self._points_against for pair in combinations(entrants, 2)):
            return {}
        scored = {
            entrant: [
                points for other in entrants for points in self._points_against.get((entrant, other), ())
            ]
            for entrant in entrants
        }
        return {entrant: Fraction(sum(points), len(points)) for entrant, points in scored.items()}

    def _ordered_by_shoot_outs(self, tied: list[Standing]) -> list[Standing]:
        """Return level rows as their shoot-outs order them, or [] while one is still to be played.

        Each in turn shoots against the lowest so far, and on up the order until they lose. The first
        shoot-out that has not been played is added to `shoot_outs_needed`.
        """
        if any(row.struck or row.too_few_games or not row.games for row in tied):
            return []
        order: list[Standing] = []
        for row in tied:
            place = len(order)
            while place:
                above = order[place - 1].entrant
                winner = self._shoot_out_winners.get(frozenset((above, row.entrant)))
                if winner is None:
                    self.shoot_outs_needed.append((above, row.entrant))
                    return []
                if winner == above:
                    break
                place -= 1
            order.insert(place, row)
        return order


def _twenties_a_game(rows: list[Standing]) -> dict[int, Fraction]:
    """Return each of these entrants' mean 20s."""
    return {row.entrant: row.twenties_a_game for row in rows}

"""This module ranks a night's entrants: by points, then 20s, then head to head, then a shoot-out."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from crokinole.club.pairings import pool_fixtures, pools
from crokinole.play.record import Result
from crokinole.storage.nights import Fixture, Night


class Standing(NamedTuple):
    """A `Standing` is one entrant's row in the standings."""

    entrant: int
    name: str
    pool: int
    games: int
    points: int
    twenties: int


class PoolTables:
    """A `PoolTables` holds the order of each of a night's pools.

    Whoever left before their pool was done is struck out: they stand last, and their games count for nobody.
    """

    def __init__(self, night: Night) -> None:
        self._night = night
        fixtures, results = pool_fixtures(night.programme), night.results
        with_games_due = {
            side for fixture in fixtures if fixture.key not in results for side in fixture.sides
        }
        self.struck_out = {entrant for entrant in with_games_due if night.left.get(entrant) == "pool"}
        self.fixtures = [fixture for fixture in fixtures if self.struck_out.isdisjoint(fixture.sides)]
        self._played = [
            (fixture, results[fixture.key]) for fixture in self.fixtures if fixture.key in results
        ]
        self._all_played = len(self._played) == len(self.fixtures)
        self.shoot_outs: list[Fixture] = []  # those that the order has needed so far
        self.by_pool = [self._pool_table(number, pool) for number, pool in enumerate(pools(night.programme))]

    @property
    def standings(self) -> list[Standing]:
        """Return all pools' standings as one list: the pool winners, then the runners-up, and so on.

        Equal places go by points and then 20s per game, and entrants who were struck out come last.
        """
        placed = [(place, row) for pool in self.by_pool for place, row in enumerate(pool)]

        def rank(place_and_row: tuple[int, Standing]) -> tuple[float, ...]:
            place, row = place_and_row
            games = row.games or 1
            return row.entrant in self.struck_out, place, -row.points / games, -row.twenties / games

        return [row for _, row in sorted(placed, key=rank)]

    def _pool_table(self, number: int, pool: list[int]) -> list[Standing]:
        """Return the standings of one pool's entrants, best first, with any who were struck out last."""
        rows = [self._standing(entrant, number, self._played) for entrant in pool]
        staying = [row for row in rows if row.entrant not in self.struck_out]
        ordered = self._ordered_by(staying, lambda row: (row.points, row.twenties))
        return ordered + [row for row in rows if row not in staying]

    def _standing(self, entrant: int, pool: int, played: Sequence[tuple[Fixture, Result]]) -> Standing:
        """Return an entrant's totals of games, points and 20s, counting only the games in `played`."""
        own = [
            (result, fixture.sides.index(entrant)) for fixture, result in played if entrant in fixture.sides
        ]
        points = sum(result.score[side] for result, side in own)
        twenties = sum(result.twenties[side] for result, side in own)
        return Standing(
            entrant, self._night.programme.entrants[entrant].name, pool, len(own), points, twenties
        )

    def _ordered_by(
        self, rows: list[Standing], figures: Callable[[Standing], tuple[int, ...]]
    ) -> list[Standing]:
        """Return the standings sorted by the key function `figures`, highest first, with ties broken.

        Tied entrants go by their games against each other.
        """
        ordered = []
        for _, group in groupby(sorted(rows, key=figures, reverse=True), figures):
            tied = list(group)
            ordered += self._ordered_head_to_head(tied) if len(tied) > 1 else tied
        return ordered

    def _ordered_head_to_head(self, tied: list[Standing]) -> list[Standing]:
        """Return tied entrants' standings ordered by their points in the games among themselves.

        That is repeated for any still tied, and shoot-outs decide the rest once all pool games are played.
        """
        entrants = {row.entrant for row in tied}
        among = [(fixture, result) for fixture, result in self._played if entrants.issuperset(fixture.sides)]
        points = {entrant: self._standing(entrant, 0, among).points for entrant in entrants}
        if len(set(points.values())) == 1:
            return self._ordered_by_shoot_outs(tied) if self._all_played else tied
        return self._ordered_by(tied, lambda row: (points[row.entrant],))

    def _ordered_by_shoot_outs(self, tied: list[Standing]) -> list[Standing]:
        """Return tied rows as their shoot-outs order them, or unchanged while one is still to be played.

        Each in turn shoots against the lowest so far, and on up the order until they lose. The shoot-outs
        that this needs are added to `shoot_outs`.
        """
        order: list[Standing] = []
        for row in tied:
            place = len(order)
            while place and self._stayed_for_shoot_outs(row.entrant):
                above = order[place - 1].entrant
                if self._stayed_for_shoot_outs(above):
                    self.shoot_outs.append(fixture := Fixture("shoot-out", (above, row.entrant)))
                    if fixture.key not in self._night.results:
                        return tied
                    if self._night.results[fixture.key].winner != 1:
                        break
                place -= 1
            order.insert(place, row)
        return order

    def _stayed_for_shoot_outs(self, entrant: int) -> bool:
        """Return whether an entrant has not left the club night, or left only once the playoff had begun."""
        return self._night.left.get(entrant, "playoff") == "playoff"

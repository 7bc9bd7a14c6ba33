"""A night's standings: by points, then 20s, then head to head, then a shoot-out."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from crokinole.club.pairings import pool_fixtures, pools
from crokinole.play.record import Result
from crokinole.storage.nights import Fixture, Night


class Standing(NamedTuple):
    entrant: int
    name: str
    pool: int
    games: int
    points: int
    twenties: int


class Table:
    """Whoever left before their pool was done stands last, and their games count for nobody."""

    def __init__(self, night: Night) -> None:
        self._night, fixtures = night, pool_fixtures(night.programme)
        unplayed = {side for it in fixtures if it.key not in night.results for side in it.sides}
        self.struck_out = {it for it, stage in night.left.items() if stage == "pool" and it in unplayed}
        self.fixtures = [it for it in fixtures if self.struck_out.isdisjoint(it.sides)]
        self._played = [(it, night.results[it.key]) for it in self.fixtures if it.key in night.results]
        self._done = len(self._played) == len(self.fixtures)
        self.shoot_outs: list[Fixture] = []  # those that the order has needed so far
        self.by_pool = [self._ordered(number, pool) for number, pool in enumerate(pools(night.programme))]

    @property
    def standings(self) -> list[Standing]:
        """Of several pools: the winners, then the seconds and so on, each by points and 20s a game."""
        placed = [(place, it) for pool in self.by_pool for place, it in enumerate(pool)]

        def rank(pair: tuple[int, Standing]) -> tuple[float, ...]:
            place, it = pair
            return (
                it.entrant in self.struck_out,
                place,
                -it.points / (it.games or 1),
                -it.twenties / (it.games or 1),
            )

        return [it for _, it in sorted(placed, key=rank)]

    def _ordered(self, number: int, pool: list[int]) -> list[Standing]:
        rows = [self._standing(it, number, self._played) for it in pool]
        staying = [it for it in rows if it.entrant not in self.struck_out]
        ordered = self._by(staying, lambda it: (it.points, it.twenties), self._head_to_head)
        return ordered + [it for it in rows if it not in staying]

    def _standing(self, entrant: int, pool: int, played: Sequence[tuple[Fixture, Result]]) -> Standing:
        own = [(result, it.sides.index(entrant)) for it, result in played if entrant in it.sides]
        points, twenties = sum(it.score[at] for it, at in own), sum(it.twenties[at] for it, at in own)
        return Standing(
            entrant, self._night.programme.entrants[entrant].name, pool, len(own), points, twenties
        )

    def _by(
        self,
        rows: list[Standing],
        figures: Callable[[Standing], tuple[int, ...]],
        then: Callable[[list[Standing]], list[Standing]],
    ) -> list[Standing]:
        levels = (list(level) for _, level in groupby(sorted(rows, key=figures, reverse=True), figures))
        return [it for level in levels for it in (then(level) if len(level) > 1 else level)]

    def _head_to_head(self, level: list[Standing]) -> list[Standing]:
        """By their points against each other, and again among any of them who are still level."""
        tied = {it.entrant for it in level}
        among = [(it, result) for it, result in self._played if tied.issuperset(it.sides)]
        points = {it: self._standing(it, 0, among).points for it in tied}
        if len(set(points.values())) == 1:
            return self._shot_out(level) if self._done else level
        return self._by(level, lambda it: (points[it.entrant],), self._head_to_head)

    def _shot_out(self, level: list[Standing]) -> list[Standing]:
        """Each in turn shoots against the lowest so far, and on up the order until they lose."""
        order: list[Standing] = []
        for row in level:
            place = len(order)
            while place and self._night.left.get(row.entrant, "playoff") == "playoff":
                above = order[place - 1].entrant
                if self._night.left.get(above, "playoff") == "playoff":
                    self.shoot_outs.append(fixture := Fixture("shoot-out", (above, row.entrant)))
                    if fixture.key not in self._night.results:
                        return level
                    if self._night.results[fixture.key].winner != 1:
                        break
                place -= 1
            order.insert(place, row)
        return order

"""Where a club night stands: what is due, the playoff's bracket, and the winner."""

from typing import Final, NamedTuple

from crokinole.club.pairings import bracket_order
from crokinole.club.standings import Table
from crokinole.errors import BadInput
from crokinole.play.match import match_winner
from crokinole.play.record import Result
from crokinole.storage.nights import Fixture, Night, Stage

_MOST_REPLAYS: Final = 20


class Tie(NamedTuple):
    """A place in the bracket. A side is None until it is known; the better seed is first."""

    sides: tuple[int | None, int | None]
    games: tuple[tuple[Fixture, Result], ...] = ()  # bar any that ended level, and so was played again
    winner: int | None = None


class Evening:
    def __init__(self, night: Night) -> None:
        self.night, self.table = night, Table(night)
        self.standings = self.table.standings
        # In the order of play. Playoff games that are not yet certain are not among them.
        self.fixtures = [*self.table.fixtures, *self.table.shoot_outs]
        self.stage: Stage = self.due[0].stage if self.due else "playoff"
        self.bracket: list[list[Tie]] = []
        self.winner: int | None = None
        if not self.due:
            self._play_off()

    @property
    def due(self) -> list[Fixture]:
        return [it for it in self.fixtures if it.key not in self.night.results]

    @property
    def played(self) -> list[tuple[Fixture, Result]]:
        """The games that count, in the order of play."""
        results = [(it, self.night.results[it.key]) for it in self.fixtures if it.key in self.night.results]
        return [(it, result) for it, result in results if it.stage == "pool" or result.winner is not None]

    def name(self, entrant: int) -> str:
        return self.night.programme.entrants[entrant].name

    def place(self, entrant: int) -> int:
        """From 1, once the night is over. Those who went out of the playoff together go by the standings."""
        ties = [tie for ties in self.bracket for tie in ties]
        order = sorted(
            self.standings,
            key=lambda it: -sum((it.entrant in tie.sides) + (it.entrant == tie.winner) for tie in ties),
        )
        return [it.entrant for it in order].index(entrant) + 1

    def round_name(self, fixture: Fixture) -> str:
        if fixture.stage != "playoff":
            return fixture.stage.capitalize()
        return next(
            round_name(ties) for ties in self.bracket if any(it.sides == fixture.sides for it in ties)
        )

    def _play_off(self) -> None:
        left = self.night.left
        seeds = [it.entrant for it in self.standings if left.get(it.entrant, "playoff") == "playoff"]
        size = max((it for it in (2, 4, 8) if it <= min(self.night.programme.playoff, len(seeds))), default=1)
        seeds = seeds or [self.standings[0].entrant]
        through: list[int | None] = [seeds[it] for it in bracket_order(size)]
        while len(through) > 1:
            self.bracket.append(
                [self._tie(*pair, seeds) for pair in zip(through[::2], through[1::2], strict=True)]
            )
            through = [it.winner for it in self.bracket[-1]]
        self.winner = through[0]

    def _tie(self, one: int | None, other: int | None, seeds: list[int]) -> Tie:
        if one is None or other is None:
            return Tie((one, other))
        sides = (one, other) if seeds.index(one) < seeds.index(other) else (other, one)
        games: list[tuple[Fixture, Result]] = []
        for number in range(self.night.programme.best_of + _MOST_REPLAYS):
            fixture = Fixture("playoff", sides, number)
            result = self.night.results.get(fixture.key)
            if result is None and not self.night.left.keys().isdisjoint(sides):
                return Tie(sides, tuple(games), min(sides, key=self.night.left.__contains__))
            self.fixtures.append(fixture)
            if result is None:
                return Tie(sides, tuple(games))
            games += [(fixture, result)] * (result.winner is not None)
            if (side := match_winner([it for _, it in games], self.night.programme.best_of)) is not None:
                return Tie(sides, tuple(games), sides[side])
        raise BadInput(
            f"{self.night.programme.preset.title} keeps ending level, so it cannot settle a playoff"
        )


def round_name(ties: list[Tie]) -> str:
    return {1: "The final", 2: "Semi-finals", 4: "Quarter-finals"}[len(ties)]

"""This module works out where a club night stands: what is due, the playoff's bracket, and the winner."""

from typing import Final, NamedTuple

from crokinole.club.pairings import bracket_order
from crokinole.club.standings import PoolTables
from crokinole.errors import BadInput
from crokinole.messages import msg
from crokinole.play.match import match_winner
from crokinole.play.record import Result
from crokinole.storage.nights import Fixture, Night, Stage

_MAX_REPLAYS: Final = 20  # of playoff games that end level
_STAGE_NAMES: Final = {"pool": msg("Pool"), "shoot-out": msg("Shoot-out")}
_PLAYOFF_ROUND_NAMES: Final = {1: msg("The final"), 2: msg("Semi-finals"), 4: msg("Quarter-finals")}


class Tie(NamedTuple):
    """A `Tie` is one pairing in the bracket. A side is None until it is known; the better seed is first."""

    sides: tuple[int | None, int | None]
    games: tuple[tuple[Fixture, Result], ...] = ()  # without any that ended level, and so was played again
    winner: int | None = None


class Evening:
    """An `Evening` is all that follows from a night's programme and results. Entrants are given by number."""

    def __init__(self, night: Night) -> None:
        self.night, self.tables = night, PoolTables(night)
        self.standings = self.tables.standings
        # In the order of play. Playoff games that are not yet certain are not among them.
        self.fixtures = [*self.tables.fixtures, *self.tables.shoot_outs]
        self.stage: Stage = self.due[0].stage if self.due else "playoff"
        self.bracket: list[list[Tie]] = []  # round by round
        self.winner: int | None = None
        if not self.due:
            self._fill_bracket()

    @property
    def due(self) -> list[Fixture]:
        """Return the club night's scheduled games that have no result yet, in the order of play."""
        return [fixture for fixture in self.fixtures if fixture.key not in self.night.results]

    @property
    def played(self) -> list[tuple[Fixture, Result]]:
        """Return each finished game of the club night with its result, in the order of play.

        Drawn games are left out, except in the pool stage.
        """
        results = self.night.results
        games = [(fixture, results[fixture.key]) for fixture in self.fixtures if fixture.key in results]
        return [
            (fixture, result)
            for fixture, result in games
            if fixture.stage == "pool" or result.winner is not None
        ]

    def name(self, entrant: int) -> str:
        """Return the name of the entrant with this number."""
        return self.night.programme.entrants[entrant].name

    def place(self, entrant: int) -> int:
        """Return an entrant's final place in the club night, from 1, by how far they got in the playoff.

        Those who got equally far are ordered by the pool standings.
        """
        ties = [tie for ties in self.bracket for tie in ties]

        def playoff_progress(other: int) -> int:
            return sum((other in tie.sides) + (other == tie.winner) for tie in ties)

        order = sorted((row.entrant for row in self.standings), key=playoff_progress, reverse=True)
        return order.index(entrant) + 1

    def round_name(self, fixture: Fixture) -> str:
        """Return the name of the stage or playoff round of a scheduled game, such as "Semi-finals"."""
        if fixture.stage != "playoff":
            return _STAGE_NAMES[fixture.stage]
        return next(
            playoff_round_name(ties)
            for ties in self.bracket
            if any(tie.sides == fixture.sides for tie in ties)
        )

    def _fill_bracket(self) -> None:
        """Build the playoff's `bracket` from the standings and results so far, and set `winner` if known.

        The playoff's games are added to the schedule, `fixtures`.
        """
        left = self.night.left
        seeds = [row.entrant for row in self.standings if left.get(row.entrant, "playoff") == "playoff"]
        room = min(self.night.programme.playoff, len(seeds))
        size = max((size for size in (2, 4, 8) if size <= room), default=1)
        seeds = seeds or [self.standings[0].entrant]
        through: list[int | None] = [seeds[seed] for seed in bracket_order(size)]
        while len(through) > 1:
            pairs = zip(through[::2], through[1::2], strict=True)
            self.bracket.append([self._work_out_tie(one, other, seeds) for one, other in pairs])
            through = [tie.winner for tie in self.bracket[-1]]
        self.winner = through[0]

    def _work_out_tie(self, one: int | None, other: int | None, seeds: list[int]) -> Tie:
        """Return the games and any winner so far of the playoff match between two entrants.

        Its games are added to the schedule, `fixtures`, and BadInput is raised if too many are drawn.
        """
        if one is None or other is None:
            return Tie((one, other))
        night, best_of = self.night, self.night.programme.best_of
        sides = (one, other) if seeds.index(one) < seeds.index(other) else (other, one)
        games: list[tuple[Fixture, Result]] = []
        for number in range(best_of + _MAX_REPLAYS):
            fixture = Fixture("playoff", sides, number)
            result = night.results.get(fixture.key)
            if result is None and any(side in night.left for side in sides):
                walkover_to = next((side for side in sides if side not in night.left), sides[0])
                return Tie(sides, tuple(games), walkover_to)
            self.fixtures.append(fixture)
            if result is None:
                return Tie(sides, tuple(games))
            if result.winner is not None:
                games.append((fixture, result))
            if (side := match_winner([result for _, result in games], best_of)) is not None:
                return Tie(sides, tuple(games), sides[side])
        title = night.programme.preset.title
        raise BadInput(msg("{game} keeps ending level, so it cannot settle a playoff", game=title))


def playoff_round_name(ties: list[Tie]) -> str:
    """Return a playoff round's name, such as "The final", from how many pairings (`ties`) it has."""
    return _PLAYOFF_ROUND_NAMES[len(ties)]

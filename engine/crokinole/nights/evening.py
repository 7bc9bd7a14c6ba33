"""This module works out where a club night stands: its standings, its bracket and its final places."""

from functools import cached_property

from crokinole.nights.ledger import Ledger
from crokinole.nights.log import THIRD_PLACE, Event, Fixture
from crokinole.nights.playoff import Tie, progress_in, ties_of
from crokinole.nights.standings import StageTables, Standing
from crokinole.play.record import Result


class Evening(Ledger):
    """An `Evening` is a club night's facts, with all that follows from them."""

    def apply(self, event: Event) -> None:
        """Bring the facts up to date with one more event, and forget what followed from the old ones."""
        super().apply(event)
        for name in ("stages", "ties", "places"):
            vars(self).pop(name, None)

    @cached_property
    def stages(self) -> list[StageTables]:
        """Return the tables of the first stage and, once it has been drawn, of the second."""
        second = [StageTables(self, "group")] if self.groups("group") else []
        return [StageTables(self, "pool"), *second]

    @property
    def standings(self) -> list[Standing]:
        """Return everybody's row, best first, from the last stage before the playoff that they were in."""
        rows: dict[int, Standing] = {}
        for tables in reversed(self.stages):
            for row in tables.standings:
                rows.setdefault(row.entrant, row)
        return sorted(rows.values(), key=lambda row: row.struck)

    @cached_property
    def ties(self) -> dict[int, Tie]:
        """Return the playoff's ties by number, in the order of play, or {} if it has not been drawn."""
        return ties_of(self)

    @property
    def bracket(self) -> list[list[Tie]]:
        """Return the playoff's ties round by round, without any game for third place."""
        rounds: dict[int, list[Tie]] = {}
        for number, tie in self.ties.items():
            if number != THIRD_PLACE:
                rounds.setdefault(number.bit_length(), []).append(tie)
        return list(rounds.values())

    @property
    def playoff_has_begun(self) -> bool:
        """Return whether any game of the playoff has been played or cancelled."""
        games = [key for key, fixture in self.fixtures.items() if fixture.stage == "playoff"]
        return any(key in self.results or key in self.cancelled for key in games)

    @property
    def played(self) -> list[tuple[Fixture, Result]]:
        """Return each game that counts with its result, by round and table.

        A playoff game that ended level is left out, since it is played again.
        """
        games = [
            (fixture, self.results.get(fixture.key)) for fixture in self.schedule if self.counts(fixture)
        ]
        return [
            (fixture, result)
            for fixture, result in games
            if result and (fixture.stage != "playoff" or result.winner is not None)
        ]

    @property
    def order(self) -> list[int]:
        """Return the entrants as they stand: by how far they are in the playoff, then by the standings."""
        entrants = [row.entrant for row in self.standings]
        return sorted(entrants, key=lambda entrant: progress_in(self.ties, entrant), reverse=True)

    @cached_property
    def places(self) -> list[int]:
        """Return the entrants in their final order, the winner first, or [] until the night is over."""
        return self.order if not self.due and self.played else []

    @property
    def winner(self) -> int | None:
        """Return the entrant who has won the night, or None until it is over."""
        return self.places[0] if self.places else None

    @property
    def round(self) -> int | None:
        """Return the earliest round in which a game is due, or None if none is."""
        return next((fixture.round for fixture in self.due), None)

    def games_of_round(self, number: int | None) -> list[Fixture]:
        """Return the games of the round with this number, played or due, by table."""
        return [fixture for fixture in self.schedule if fixture.round == number]

    def sitting_out(self, games: list[Fixture]) -> list[int]:
        """Return the entrants who are here and are in none of these `games`, which are one round's.

        In the playoff and in shoot-outs nobody is said to sit out, since most are only watching.
        """
        stage = next((game.stage for game in games if game.stage in ("pool", "group")), None)
        if stage is None:
            return []
        playing = {side for game in games for side in game.sides}
        in_stage = {entrant for group in self.groups(stage) for entrant in group}
        return [entrant for entrant in self.present if entrant in in_stage - playing]

"""This module makes a log for a club night that was stored as a table of results, in formats 1 and 2.

Those formats stored no draw. Their round robin, shoot-outs and bracket followed from the results, so they are
worked out here once more, as they were then.
"""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Final, Literal

import msgspec
from msgspec.structs import replace

from crokinole.nights import log
from crokinole.nights.log import Action, Drawn, Fixture, Night, Source
from crokinole.nights.organiser import Organiser
from crokinole.nights.programme import MIN_ENTRANTS, Entrant, Programme
from crokinole.nights.seating import after_their_games
from crokinole.play.record import Result

_NO_TIE: Final = 8  # a number that no playoff has, for a game whose round is not known


class _OldProgramme(Programme, frozen=True, kw_only=True):
    """An `_OldProgramme` is a programme that also lists the entrants."""

    entrants: Annotated[tuple[Entrant, ...], msgspec.Meta(min_length=MIN_ENTRANTS, max_length=32)]


class OldNight(msgspec.Struct, frozen=True, kw_only=True):
    """An `OldNight` is a club night of format 2."""

    id: str
    started: datetime
    programme: _OldProgramme
    results: dict[str, Result] = {}  # by fixture's key, in the order of entry
    left: dict[int, Literal["pool", "shoot-out", "playoff"]] = {}  # in the order of leaving

    def __post_init__(self) -> None:
        if not set(self.left) <= set(range(len(self.programme.entrants))):
            raise ValueError("it names a player who never joined")


def with_a_log(old: OldNight, was_on_screen: Callable[[str], bool]) -> Night:
    """Return an old night as a log of one action.

    `was_on_screen` says if the game with a key has a record.
    """
    return _Migration(old, was_on_screen).night()


class _Migration:
    """A `_Migration` goes through an old night as its organiser would have: pools, shoot-outs and playoff."""

    def __init__(self, old: OldNight, was_on_screen: Callable[[str], bool]) -> None:
        self._old, self._was_on_screen = old, was_on_screen
        self._unused = dict(old.results)
        self._entered_at: dict[
            int, int
        ] = {}  # by a tie's number, its first result's place in the order of entry
        fields = {name: getattr(old.programme, name) for name in Programme.__struct_fields__}
        self._organiser = Organiser(Night(id=old.id, started=old.started, programme=Programme(**fields)))
        self._evening = self._organiser.evening

    def night(self) -> Night:
        """Return the night with all its results, and with the draws that they call for."""
        old, organiser, evening = self._old, self._organiser, self._evening
        organiser.open(old.programme.entrants, range(len(old.programme.entrants)))
        for fixture in evening.due:
            self._enter(fixture, fixture.key)
        playoff_begun = any(key.startswith("playoff") for key in old.results)
        leavers = self._leavers()
        struck = self._struck_out(leavers, playoff_begun)
        for entrant in leavers:
            if old.left[entrant] != "playoff":
                organiser.record(log.Left(entrant, entrant in struck))
        self._shoot_outs(playoff_begun)
        if playoff_begun:
            self._playoff()
        for entrant in leavers:
            if old.left[entrant] == "playoff":
                organiser.record(log.Left(entrant))
        self._set_aside_the_rest()
        night = organiser.finish()
        played_on = "wood" if "wood" in evening.sources.values() else "screen"
        return replace(
            night,
            programme=replace(night.programme, played_on=played_on),
            log=(Action(old.started, night.log[0].events),),
        )

    def _leavers(self) -> list[int]:
        """Return those who left.

        A season's night that the person has not played in gets its computers back.
        """
        entrants, evening = self._old.programme.entrants, self._evening
        played = [fixture for fixture, _ in evening.played if not evening.is_between_computers(fixture)]
        if self._old.programme.event and not played:
            return [entrant for entrant in self._old.left if not entrants[entrant].is_computer]
        return list(self._old.left)

    def _struck_out(self, leavers: list[int], playoff_begun: bool) -> set[int]:
        """Return those who left before finishing their pool, whose games then counted for nobody.

        A game against somebody who had gone already does not make a pool unfinished. It once did, and a
        playoff that was seeded on that footing is left as it was.
        """
        unplayed = [set(fixture.sides) for fixture in self._evening.due]
        struck: set[int] = set()
        for entrant in leavers:
            owed = [sides for sides in unplayed if entrant in sides and (playoff_begun or not sides & struck)]
            if owed and self._old.left[entrant] == "pool":
                struck.add(entrant)
        return struck

    def _enter(self, fixture: Fixture, old_key: str) -> None:
        """Enter the old result with that key, if there is one, for a game that has been drawn."""
        if result := self._unused.pop(old_key, None):
            source: Source = "screen" if self._was_on_screen(old_key) else "wood"
            if self._evening.is_between_computers(fixture):
                source = "computer"
            self._organiser.record(log.Played(fixture.key, result, source))

    def _draw(self, fixture: Fixture) -> Fixture:
        """Draw one shoot-out or playoff game under a key that is free, and return it."""
        while fixture.key in self._evening.fixtures:
            fixture = replace(fixture, number=fixture.number + 1)
        seated = after_their_games(self._evening, fixture)
        self._organiser.record(Drawn(fixture.stage, (seated,), part=fixture.part))
        return seated

    def _shoot_outs(self, playoff_begun: bool) -> None:
        """Draw the shoot-outs that the standings need, for as long as they have results or walkovers.

        A leaver once lost even a shoot-out that they had won. A playoff that was seeded so stays as it was.
        """
        evening = self._evening
        while not evening.due and evening.stages[0].shoot_outs_needed:
            for pair in list(evening.stages[0].shoot_outs_needed):
                fixture = self._draw(Fixture("shoot-out", pair))
                if not (playoff_begun and fixture.key in evening.cancelled):
                    self._enter(fixture, fixture.key)

    def _playoff(self) -> None:
        """Seed the playoff straight down the standings, and draw each game that has a result."""
        evening = self._evening
        seeds = [row.entrant for row in evening.standings if row.entrant not in evening.left]
        sizes = [size for size in (2, 4, 8) if size <= min(evening.programme.playoff, len(seeds))]
        if not sizes:
            return
        seeds = seeds[: sizes[-1]]
        openers = [Fixture("playoff", sides).key for sides in zip(seeds, reversed(seeds), strict=True)]
        if evening.due and self._unused.keys().isdisjoint(openers):
            return
        self._organiser.record(Drawn("playoff", groups=(tuple(seeds),)))
        for number in list(evening.ties):
            one, other = evening.ties[number].sides
            if one is not None and other is not None:
                self._tie(number, one, other)

    def _tie(self, number: int, one: int, other: int) -> None:
        """Draw and enter the games of one tie, whichever side was the better seed when they were played."""
        entry_order = list(self._old.results)
        feeders = [self._entered_at.get(feeder, -1) for feeder in (2 * number, 2 * number + 1)]
        sides = next(
            (
                sides
                for sides in ((one, other), (other, one))
                if (key := Fixture("playoff", sides).key) in self._unused
                # A result from before both ties that lead here is of an earlier round, in an earlier bracket.
                and entry_order.index(key) > min(feeders)
            ),
            None,
        )
        if sides:
            self._entered_at[number] = entry_order.index(Fixture("playoff", sides).key)
            game = Fixture("playoff", sides, part=number)
            while game.key in self._unused and self._evening.ties[number].winner is None:
                self._enter(self._draw(game), game.key)
                game = replace(game, number=game.number + 1, starter=0 if game.starter else 1)
        gone = [entrant for entrant in (one, other) if entrant in self._old.left]
        if gone and self._evening.ties[number].winner is None:
            self._draw(Fixture("playoff", sides or (one, other), part=number))
            self._organiser.record(log.Left(gone[-1]))  # if both had left, the better seed went through

    def _set_aside_the_rest(self) -> None:
        """Keep in the log, as withdrawn games, the results that a correction had put out of the draw."""
        evening = self._evening
        for key in list(self._unused):
            stage, one, other, number = key.rsplit("-", 3)
            if stage in ("shoot-out", "playoff"):
                part = _NO_TIE if stage == "playoff" else 0
                fixture = msgspec.convert(
                    [stage, [int(one), int(other)], int(number), 1, 1, 0, part], Fixture
                )
                while fixture.key in evening.set_aside:
                    fixture = replace(fixture, number=fixture.number + 1)
                self._enter(self._draw(fixture), key)
                self._organiser.record(log.Withdrawn((max(evening.draws),)))

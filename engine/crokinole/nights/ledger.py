"""This module reads a club night's log through, to find who is here and which games are played or due."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from crokinole.nights import log
from crokinole.nights.log import Drawn, Event, FileRead, Fixture, Night, Source, Stage
from crokinole.nights.programme import MAX_ENTRANTS, Entrant
from crokinole.play.record import Result


class Draw(NamedTuple):
    """A `Draw` is a draw that stands, with the entrants who were here when it was made."""

    drawn: Drawn
    present: frozenset[int]


class Ledger:
    """A `Ledger` holds the facts of a club night, as its events have left them. It decides nothing.

    A game that has been drawn is played, due or cancelled. ValueError is raised for an event that makes no
    sense, which only a damaged file has.
    """

    def __init__(self, night: Night) -> None:
        self.night, self.programme = night, night.programme
        self.entrants: list[Entrant] = []
        self.pool_of: list[int] = []
        self.left: list[int] = []  # in the order of leaving
        self.struck: set[int] = set()
        self.draws: dict[int, Draw] = {}  # by number
        self.fixtures: dict[str, Fixture] = {}  # by key, in the order of drawing
        self.set_aside: dict[str, Fixture] = {}  # the games of withdrawn draws, the latest withdrawal first
        self.results: dict[str, Result] = {}  # also of games that are set aside
        self.sources: dict[str, Source] = {}
        self.corrected: set[str] = set()
        self.cancelled: dict[str, int | None] = {}  # with the side that gets a walkover, if somebody left
        self.out_of_time: set[Stage] = set()
        self.without_shoot_outs: set[Stage] = set()  # the stages whose shoot-outs ran out of time
        self.file_read: FileRead | None = None
        self._draw_count = 0
        for action in night.in_force():
            for event in action.events:
                self.apply(event)

    @property
    def present(self) -> list[int]:
        """Return the entrants who have not left."""
        return [entrant for entrant in range(len(self.entrants)) if entrant not in self.left]

    @property
    def schedule(self) -> list[Fixture]:
        """Return the games that are played or due, by round and table."""
        games = [fixture for key, fixture in self.fixtures.items() if key not in self.cancelled]
        return sorted(games, key=lambda fixture: (fixture.round, fixture.table))

    @property
    def due(self) -> list[Fixture]:
        """Return the games that are drawn and unplayed, by round and table."""
        return [fixture for fixture in self.schedule if fixture.key not in self.results]

    @property
    def stage(self) -> Stage:
        """Return the last stage that has been drawn: "pool", "group" or "playoff"."""
        if self.groups("playoff"):
            return "playoff"
        return "group" if self.groups("group") else "pool"

    @property
    def swiss_draws(self) -> int:
        """Return how many times the first stage has been paired."""
        parts = [draw.drawn.part for draw in self.draws.values() if draw.drawn.stage == "pool"]
        return max(parts, default=-1) + 1

    def name(self, entrant: int) -> str:
        """Return the name of the entrant with this number."""
        return self.entrants[entrant].name

    def groups(self, stage: Stage) -> list[list[int]]:
        """Return the entrants of each pool or group of a stage, or [] if that stage has not been drawn."""
        if stage == "pool":
            pools: list[list[int]] = [[] for _ in range(max(self.pool_of, default=0) + 1)]
            for entrant, pool in enumerate(self.pool_of):
                pools[pool].append(entrant)
            return pools
        for drawn, _ in reversed(self.draws.values()):
            if drawn.stage == stage and drawn.groups:
                return [list(group) for group in drawn.groups]
        return []

    def result(self, key: str) -> Result | None:
        """Return the result of the game with this key, or None if it has none or is no longer in the draw."""
        return self.results.get(key) if key in self.fixtures else None

    def counts(self, fixture: Fixture) -> bool:
        """Return whether a game counts.

        Before the playoff, one does not if either side has been struck out.
        """
        return fixture.stage == "playoff" or self.struck.isdisjoint(fixture.sides)

    def is_between_computers(self, fixture: Fixture) -> bool:
        """Return whether every player in a game is a computer."""
        return all(self.entrants[entrant].is_computer for entrant in fixture.sides)

    def is_between_people(self, fixture: Fixture) -> bool:
        """Return whether every player in a game is a person."""
        return not any(self.entrants[entrant].has_a_computer for entrant in fixture.sides)

    def apply(self, event: Event) -> None:
        """Bring the facts up to date with one more event."""
        match event:
            case log.Joined():
                self._join(event)
            case log.Renamed():
                self._check_entrants([event.number])
                self.entrants[event.number] = event.entrant
            case log.Left():
                self._leave(event)
            case log.Returned():
                self.left = [entrant for entrant in self.left if entrant != event.entrant]
                self.struck.discard(event.entrant)
            case log.Drawn():
                self._draw(event)
            case log.Withdrawn():
                self._withdraw(event.draws)
            case log.Moved():
                for fixture in event.games:
                    _require(fixture.key in self.fixtures, "a game that was never drawn is moved")
                    self.fixtures[fixture.key] = fixture
            case log.Played():
                self._set_result(event.game, event.result)
                self.sources[event.game] = event.source
            case log.Corrected():
                _require(event.game in self.results, "a game with no result is corrected")
                self._set_result(event.game, event.result)
                self.corrected.add(event.game)
            case log.TimeUp():
                self._call_time(event.stage)
            case log.Amended():
                self.programme = event.programme
            case log.FileRead():
                self._check_entrants((*event.listed, *event.left))
                self.file_read = event

    def _join(self, joined: log.Joined) -> None:
        """Add an entrant to the night and to their pool."""
        _require(len(self.entrants) < MAX_ENTRANTS, "it has too many players")
        _require(joined.pool < self.night.programme.pools, "a player is in a pool that is not there")
        self.entrants.append(joined.entrant)
        self.pool_of.append(joined.pool)

    def _leave(self, left: log.Left) -> None:
        """Mark an entrant as gone, and cancel the games that they have yet to play."""
        self._check_entrants([left.entrant])
        if left.entrant not in self.left:
            self.left.append(left.entrant)
        self.struck.discard(left.entrant)
        if left.struck:
            self.struck.add(left.entrant)
        self._cancel_if_unplayable(game for game in self.fixtures.values() if left.entrant in game.sides)

    def _draw(self, drawn: Drawn) -> None:
        """Add a draw and its games. A game that was set aside comes back with its result."""
        grouped = [entrant for group in drawn.groups for entrant in group]
        self._check_entrants([*grouped, *(side for game in drawn.games for side in game.sides)])
        _require(len(set(grouped)) == len(grouped) and all(drawn.groups), "a stage's groups are wrong")
        if drawn.stage == "playoff" and drawn.groups:
            _require(len(drawn.groups[0]) in (2, 4, 8), "the playoff is not for 2, 4 or 8")
        self.draws[self._draw_count] = Draw(drawn, frozenset(self.present))
        self._draw_count += 1
        for fixture in drawn.games:
            _require(fixture.sides[0] != fixture.sides[1], "a player is drawn against themselves")
            self.fixtures.pop(fixture.key, None)
            self.set_aside.pop(fixture.key, None)
            self.cancelled.pop(fixture.key, None)
            self.fixtures[fixture.key] = fixture
        self._cancel_if_unplayable(drawn.games)

    def _withdraw(self, numbers: Collection[int]) -> None:
        """Take back the draws with these numbers, and set their games aside."""
        withdrawn = {}
        for number in numbers:
            _require(number in self.draws, "a draw that was never made is withdrawn")
            drawn = self.draws.pop(number).drawn
            for game in drawn.games:
                if game.key in self.fixtures:
                    withdrawn[game.key] = self.fixtures.pop(game.key)
                    self.cancelled.pop(game.key, None)
            if drawn.groups:
                self.out_of_time.discard(drawn.stage)
                self.without_shoot_outs.discard(drawn.stage)
        self.set_aside = withdrawn | self.set_aside

    def _set_result(self, key: str, result: Result | None) -> None:
        """Give a game its result, or with None take its result away."""
        _require(key in self.fixtures, "a game that was never drawn has a result")
        if result is None:
            del self.results[key]
            self._cancel_if_unplayable([self.fixtures[key]])
            return
        is_two_sided = len(result.score) == len(result.twenties) == 2 and result.winner in (0, 1, None)
        _require(is_two_sided, "a result is not of two sides")
        self.results[key] = result
        self.cancelled.pop(key, None)

    def _call_time(self, stage: Stage) -> None:
        """End a stage, or only its shoot-outs, and cancel every game that is due."""
        if stage == "shoot-out":
            self.without_shoot_outs.add(self.stage)
        else:
            self.out_of_time.add(stage)
        self.cancelled |= dict.fromkeys(fixture.key for fixture in self.due)

    def _cancel_if_unplayable(self, games: Iterable[Fixture]) -> None:
        """Cancel those unplayed `games` whose stage is out of time, or in which somebody has left."""
        for game in games:
            if game.key in self.results or game.key in self.cancelled:
                continue
            if game.stage in self.out_of_time:
                self.cancelled[game.key] = None
            elif first_to_go := [entrant for entrant in self.left if entrant in game.sides]:
                self.cancelled[game.key] = 1 - game.sides.index(first_to_go[0])

    def _check_entrants(self, entrants: Iterable[int]) -> None:
        """Raise ValueError if any of these numbers is nobody's."""
        _require(max(entrants, default=-1) < len(self.entrants), "it names a player who never joined")


def _require(condition: bool, damage: str) -> None:
    """Raise ValueError with the words `damage` unless `condition` holds."""
    if not condition:
        raise ValueError(damage)

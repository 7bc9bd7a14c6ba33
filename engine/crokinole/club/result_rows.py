"""This module enters the rows of a results file into a club night."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from crokinole.catalogue.registry import PluginRegistry
from crokinole.club.checks import ScoreCheck
from crokinole.club.results_file import ResultRow
from crokinole.errors import BadInput
from crokinole.files.text import folded
from crokinole.files.toml import error_context, unknown_name_error
from crokinole.nights.evening import Evening
from crokinole.nights.log import Fixture
from crokinole.nights.organiser import Organiser
from crokinole.nights.programme import Entrant
from crokinole.play.record import Result


class _Claim(NamedTuple):
    """A `_Claim` is a row with its names looked up: it is for the `nth` game, from 0, between its `sides`."""

    row: ResultRow
    sides: tuple[int, int]
    nth: int


class EnteredRows(NamedTuple):
    """An `EnteredRows` lists the games that a results file has changed."""

    added: list[Fixture]
    corrected: list[Fixture]


def names_to_look_up(*namings: Sequence[Entrant]) -> dict[str, int]:
    """Return each entrant's number by every name that a row may give them, in the form for comparing.

    Each of `namings` lists the night's entrants under some names, and the first that has a name decides. A
    pair goes by both its names, in either order, or by one of them.
    """
    numbers: dict[str, int] = {}
    for entrants in namings:
        for form in (folded, _comparable):  # two names may differ only in what `_comparable` leaves out
            for number, entrant in enumerate(entrants):
                names = [player.name for player in entrant.players]
                for name in (" & ".join(names), " & ".join(names[::-1]), *names):
                    numbers.setdefault(form(name), number)
    return numbers


def _comparable(name: str) -> str:
    """Return a name without what a typist may vary: letter case, spacing and the kind of apostrophe."""
    return " ".join(folded(name).replace("’", "'").replace("&", " & ").split())


def enter_rows(
    organiser: Organiser,
    rows: Sequence[ResultRow],
    numbers: Mapping[str, int],
    leavers: Sequence[int],
    make_draws: Callable[[], object],
    registry: PluginRegistry,
) -> EnteredRows:
    """Enter each row as its pair's next game. Raise BadInput, which gives its number, for one that is wrong.

    A row may be for a game that only the other rows lead to, so `make_draws` is called between passes. Each
    of `leavers` leaves once their own rows are in.
    """
    evening, entered = organiser.evening, EnteredRows([], [])
    claims, staying, check = _claims(rows, numbers, evening), list(leavers), ScoreCheck(evening, registry)
    while True:
        games, waiting = _games_by_pair(evening), []
        for claim in claims:
            if claim.nth < len(own := games[frozenset(claim.sides)]):
                with error_context(f"row {claim.row.number}"):
                    _enter(organiser, claim, own[claim.nth], entered, check)
            else:
                waiting.append(claim)
        expected = {side for claim in waiting for side in claim.sides}
        for entrant in [entrant for entrant in staying if entrant not in expected]:
            organiser.leave(entrant)
            staying.remove(entrant)
        before = len(evening.fixtures)
        make_draws()
        if not waiting:
            return entered
        if len(evening.fixtures) == before and len(waiting) == len(claims):
            raise _no_such_game(evening, waiting[0])
        claims = waiting


def _claims(rows: Sequence[ResultRow], numbers: Mapping[str, int], evening: Evening) -> list[_Claim]:
    """Return a claim for each row that has a score. Raise BadInput for an unknown name."""
    claims, seen = [], Counter[frozenset[int]]()
    for row in rows:
        with error_context(f"row {row.number}"):
            one, other = (_number_of(name, numbers, evening) for name in row.names)
            if one == other:
                raise BadInput(f"{evening.name(one)} cannot play against themselves")
        if row.points is not None:
            claims.append(_Claim(row, (one, other), seen[frozenset((one, other))]))
        seen[frozenset((one, other))] += 1
    return claims


def _number_of(name: str, numbers: Mapping[str, int], evening: Evening) -> int:
    """Return the entrant whom a row names. An export puts an apostrophe before a name such as "=A"."""
    for spelling in (folded(name), _comparable(name), _comparable(name.removeprefix("'"))):
        if spelling in numbers:
            return numbers[spelling]
    raise unknown_name_error("name", name, [entrant.name for entrant in evening.entrants])


def _games_by_pair(evening: Evening) -> dict[frozenset[int], list[Fixture]]:
    """Return the games between each two entrants, in order.

    A cancelled game is among them only if it was their last, since its result may simply have come in late.
    """
    games: dict[frozenset[int], list[Fixture]] = defaultdict(list)
    for fixture in evening.fixtures.values():
        own = games[frozenset(fixture.sides)]
        if own and own[-1].key in evening.cancelled:
            own.pop()
        own.append(fixture)
    return games


def _enter(
    organiser: Organiser, claim: _Claim, fixture: Fixture, entered: EnteredRows, check: ScoreCheck
) -> None:
    """Enter or correct the game that a row is for, unless it has that result already."""
    evening, row = organiser.evening, claim.row
    assert row.points is not None
    way = 1 if claim.sides == fixture.sides else -1
    score, twenties, before = row.points[::way], row.twenties[::way], evening.result(fixture.key)
    if before and (before.score, before.twenties) == (score, twenties):
        return
    deciding = twenties if fixture.stage == "shoot-out" else score
    winner = None if deciding[0] == deciding[1] else deciding.index(max(deciding))
    if fixture.stage == "shoot-out" and (any(score) or winner is None):
        raise BadInput(
            "these two are level, so their next game is a shoot-out. Give it a row of its own, with 0 points "
            "each, in which one has more 20s"
        )
    if fixture.stage == "playoff" and winner is None and before and before.score == score:
        winner = before.winner  # who won its tie-break was said in the window
    result = Result(score, twenties, winner)
    if reason := check.why_impossible(fixture, result):
        points, made = (" to ".join(map(str, figures)) for figures in (row.points, row.twenties))
        raise BadInput(f"{points}, with 20s {made}, is not possible. {reason}")
    organiser.enter(fixture.key, result)
    (entered.corrected if before else entered.added).append(fixture)


def _no_such_game(evening: Evening, claim: _Claim) -> BadInput:
    """Return the error for a row whose game has not been drawn."""
    names = " and ".join(map(evening.name, claim.sides))
    drawn = len(_games_by_pair(evening)[frozenset(claim.sides)])
    problem = f"no game between {names} has been drawn"
    if drawn:
        problem = f"it would be game {claim.nth + 1} between {names}, and the draw has only {drawn}"
    if shoot_out := next((fixture for fixture in evening.due if fixture.stage == "shoot-out"), None):
        problem += f". A shoot-out between {' and '.join(map(evening.name, shoot_out.sides))} is due first"
    return BadInput(f"row {claim.row.number}: {problem}")

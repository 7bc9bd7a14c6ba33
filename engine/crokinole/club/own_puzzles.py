"""This module works out whose each saved game's findings are, and which of a person's puzzles are due."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Final, NamedTuple

from crokinole.files.text import folded
from crokinole.shots import SEATING
from crokinole.storage.past import PastGame
from crokinole.storage.people_file import Directory
from crokinole.storage.puzzle_schedule import Progress
from crokinole.storage.puzzles import CostlyShot, PuzzleFile, SeatFindings, puzzle_key

NEW_IN_A_DAY: Final = 5


class OwnSeat(NamedTuple):
    """An `OwnSeat` is a seat that a person had in a saved game, with what the coach found there."""

    game: PastGame
    seat: str
    name: str  # the person's present name, or "" for a guest
    found: SeatFindings


class OwnPuzzle(NamedTuple):
    """An `OwnPuzzle` is one costly shot of a saved game, as a puzzle for whoever played it."""

    game: PastGame
    seat: str
    shot: CostlyShot
    progress: Progress | None

    @property
    def key(self) -> str:
        """Return the name under which this puzzle's progress is stored."""
        return puzzle_key(self.game.id, self.shot)


class Deck(NamedTuple):
    """A `Deck` is one person's puzzles on one day."""

    due: list[OwnPuzzle]  # those that have come back, and then the day's new ones; the costliest first
    waiting: list[OwnPuzzle]  # tried and not yet made; the soonest first
    unseen: list[OwnPuzzle]  # kept for later days; the costliest first
    made: list[OwnPuzzle]  # the latest first
    days_until_next: int | None  # from which more are due, if there are more


def own_seats(games: Iterable[PastGame], stored: PuzzleFile, people: Directory) -> Iterator[OwnSeat]:
    """Yield each person's seat in those of the `games` that have been gone over.

    The games must have their people's present names. Guests share the name "", until one gives a name.
    """
    for game in games:
        found = findings.seats if (findings := stored.findings.get(game.id)) else {}
        for seat, player in zip(SEATING.get(len(game.digest.seats), ()), game.digest.seats, strict=False):
            if player.is_person_here and seat in found:
                name = player.name if player.is_named_person else _guests_name(game, seat, stored, people)
                yield OwnSeat(game, seat, name, found[seat])


def seats_of(name: str, seats: Iterable[OwnSeat]) -> list[OwnSeat]:
    """Return those of the seats that were the named person's, or with "" the guests'."""
    return [seat for seat in seats if folded(seat.name) == folded(name)]


def deck_of(seats: Iterable[OwnSeat], stored: PuzzleFile, today: date) -> Deck:
    """Return the puzzles of one person's seats, sorted by when they are due."""
    puzzles = [
        OwnPuzzle(own.game, own.seat, shot, stored.progress.get(puzzle_key(own.game.id, shot)))
        for own in seats
        for shot in own.found.costly
    ]
    puzzles.sort(key=lambda puzzle: (-puzzle.shot.cost, puzzle.key))
    tried = [(puzzle, puzzle.progress.as_of(today)) for puzzle in puzzles if puzzle.progress]
    waits = [(puzzle, progress.days_until_due(today)) for puzzle, progress in tried if not progress.made]
    waits.sort(key=lambda pair: pair[1])
    made = sorted((pair for pair in tried if pair[1].made), key=lambda pair: pair[1].day, reverse=True)
    new = [puzzle for puzzle in puzzles if not puzzle.progress]
    room = max(NEW_IN_A_DAY - sum(progress.goes == 1 and progress.day == today for _, progress in tried), 0)
    return Deck(
        [puzzle for puzzle, days in waits if not days] + new[:room],
        [puzzle for puzzle, days in waits if days],
        new[room:],
        [puzzle for puzzle, _ in made],
        1 if new[room:] else min((days for _, days in waits if days), default=None),
    )


def _guests_name(game: PastGame, seat: str, stored: PuzzleFile, people: Directory) -> str:
    """Return the present name of the guest at a game's seat, if they have given one since, or else ""."""
    for guest in stored.named_guests:
        person = people.file.people.get(guest.person)
        if person and guest.seat == seat and game.when <= guest.until:
            return person.name
    return ""

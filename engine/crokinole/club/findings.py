"""This module goes over one saved game for its people's puzzles, and for their tries at each kind of shot."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from msgspec.structs import replace

from crokinole.catalogue.registry import PluginRegistry
from crokinole.catalogue.rulebook import referee_for
from crokinole.play.game import seeded_random
from crokinole.play.record import Record
from crokinole.players.puzzle_judge import is_fair_puzzle, standard_for
from crokinole.players.review import (
    PlayedShot,
    costliest_mistakes,
    find_mistake,
    shots_played_by,
    shots_to_review,
)
from crokinole.players.shot_tries import TryAtKind, plays_usual_shots, try_in
from crokinole.rules.referee import Referee
from crokinole.steps import ShotOutcome
from crokinole.storage.puzzles import CostlyShot, Findings, KindTally, SeatFindings
from crokinole.storage.records import read_record


def fingerprint(record: Record, steps: int) -> str:
    """Return a short hash of the shots among a game's first `steps`, or "" if it has fewer steps."""
    if steps > len(record.entries):
        return ""
    outcomes = (entry.outcome for entry in record.entries[:steps])
    shots = [f"{one.shot.aim:.4f} {one.shot.speed:.4f}" for one in outcomes if isinstance(one, ShotOutcome)]
    return hashlib.sha256(" ".join(shots).encode()).hexdigest()[:8]


def go_over(path: Path, size: int, earlier: Findings | None, registry: PluginRegistry) -> Findings:
    """Return the findings of the game in a file of that `size`. This takes seconds. May raise CrokinoleError.

    If the game has only been played on since the `earlier` findings, just its new shots are gone over. Shots
    that were undone, or that belong to the game that it was forked from, are left out.
    """
    record = read_record(path)
    referee, first_step = referee_for(record.preset, registry), record.own_steps.start
    seats = dict(earlier.seats) if earlier else {}
    if earlier and earlier.fingerprint == fingerprint(record, earlier.steps):
        first_step = max(first_step, earlier.steps)
    else:
        seats = {seat: SeatFindings(_still_played(found.costly, record)) for seat, found in seats.items()}
    for seat in record.people_here:
        found = seats.get(seat, SeatFindings())
        shots = [played for played in shots_played_by(record, referee, [seat]) if played.step >= first_step]
        known = {shot.step for shot in found.costly}
        costly = [shot for shot in _costly_shots(referee, record, shots) if shot.step not in known]
        found = replace(found, costly=(*found.costly, *costly))
        seats[seat] = replace(found, kinds=tally_of(_tries(referee, record, shots), found.kinds))
    steps = len(record.entries)
    return Findings(path.name, size, steps, fingerprint(record, steps), seats)


def tally_of(
    tries: Iterable[TryAtKind], earlier: Mapping[str, KindTally] | None = None
) -> dict[str, KindTally]:
    """Return how many of these tries were at each kind of shot and were made, added to any `earlier`."""
    kinds = dict(earlier or {})
    for kind, made, (first, second, third, fourth) in tries:
        kinds[kind] = kinds.get(kind, KindTally()) + KindTally(1, made, (first, second, third, fourth))
    return kinds


def _tries(referee: Referee, record: Record, shots: list[PlayedShot]) -> Iterator[TryAtKind]:
    """Yield what these shots of one seat were tries at, if the game rewards the usual kinds of shot."""
    if shots and plays_usual_shots(referee, shots[0].position.state, shots[0].position.side):
        for step, position, entry, _ in shots:
            if one := try_in(referee, position, entry, seeded_random(record.seed, step, "pars")):
                yield one


def _still_played(costly: tuple[CostlyShot, ...], record: Record) -> tuple[CostlyShot, ...]:
    """Return those of a game's costly shots that no undo has taken back."""
    return tuple(shot for shot in costly if shot.fingerprint == fingerprint(record, shot.step + 1))


def _costly_shots(referee: Referee, record: Record, shots: list[PlayedShot]) -> list[CostlyShot]:
    """Return the review's costliest mistakes among these shots, less any that would be no fair puzzle."""
    by_step, reviewed = {played.step: played for played in shots}, shots_to_review(referee, shots)
    # To search the position that follows each one as well would double the work, for a figure not kept here.
    mistakes = (find_mistake(referee, played._replace(following=None)) for played in reviewed)
    costly = []
    for mistake in costliest_mistakes(mistakes):
        step, position, entry, _ = by_step[mistake.step]
        standard = standard_for(referee, position, entry.state, mistake.better)
        if is_fair_puzzle(standard):
            mark = fingerprint(record, step + 1)
            number = sum(earlier.ruling is not None for earlier in record.entries[: step + 1])
            costly.append(CostlyShot(step, number, mark, round(standard.cost, 1)))
    return costly

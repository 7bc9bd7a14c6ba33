"""This module checks a record that came from a file or another machine, so that it can be shown safely."""

import math
from typing import Final

from msgspec.structs import replace

from crokinole.motion import Contact, Knock
from crokinole.play.record import Entry, Record
from crokinole.rules import checks
from crokinole.rules.board_checks import board_fault
from crokinole.rules.checks import MAX_MAGNITUDE
from crokinole.shots import SEATING, range_refusal
from crokinole.state import State
from crokinole.steps import Choose, Chosen, Proceed, Proceeded, Roll, Rolled, Shoot, ShotOutcome

_STEP_OF_OUTCOME: Final = {ShotOutcome: Shoot, Rolled: Roll, Chosen: Choose, Proceeded: Proceed}
_LONGEST_SHOT: Final = 600  # seconds


def check_record(record: Record) -> Record:
    """Return the record if its parts fit together. Raise ValueError or TypeError, saying why, if not."""
    start = _check_state(checks.check_magnitudes(record).start)
    if fault := board_fault(start.board):
        raise ValueError(fault)
    if start.board != record.preset.board:
        raise ValueError("its board is not its rules'")
    if record.started.tzinfo is None:
        raise ValueError("its start has no time zone")
    if not (tuple(record.players) == tuple(start.seats) == SEATING.get(len(start.seats))):
        raise ValueError("its players are not at its seats")
    for number, entry in enumerate(record.entries, 1):
        if not _entry_fits(entry, record.before(number - 1)):
            raise ValueError(f"step {number} does not fit the game")
    if record.resigned is not None and not _is_resigned_properly(record, record.resigned):
        raise ValueError("its resignation does not fit the game")
    if record.over:
        checks.check_step(record.over, start)
    return record


def _is_resigned_properly(record: Record, seat: str) -> bool:
    """Return whether somebody sits at the `seat` that resigned, and the game ended with no prize for them."""
    over, seats = record.over, record.start.seats
    return bool(over and seat in seats and over.winner != seats[seat] and not over.challenge)


def _entry_fits(entry: Entry, before: State) -> bool:
    """Return whether an entry can follow the state `before`. A bad part raises ValueError."""
    state, outcome = _check_state(entry.state), entry.outcome
    checks.check_step(entry.asked, state)
    fits = (len(state.discs), state.seats, state.sides) == (len(before.discs), before.seats, before.sides)
    fits = fits and state.board == before.board and isinstance(entry.asked, _STEP_OF_OUTCOME[type(outcome)])
    if isinstance(outcome, ShotOutcome):
        checks.check_ruling(entry.ruling, state)
        _check_state(replace(state, discs=outcome.motion.rest, turn=outcome.seat))
        if not (fits and _can_be_played_back(outcome, before)):
            return False
        stroke_shots = (entry.stroke.meant, outcome.shot) if entry.stroke else ()
        radius = before.discs[outcome.disc].radius
        return not any(range_refusal(shot, before.board, radius) for shot in stroke_shots)
    if isinstance(outcome, Rolled) and isinstance(entry.asked, Roll):
        checks.check_step(replace(entry.asked, faces=outcome.faces), state)
        return fits and bool(outcome.faces)
    return fits


def _check_state(state: State) -> State:
    """Return the state if its parts fit together and every disc is near the board, or raise ValueError."""
    for disc in state.discs:
        if disc.r > MAX_MAGNITUDE or (disc.pose and not _is_drawable_pose(disc.pose.z, *disc.pose.quat)):
            raise ValueError(f"disc {disc.id} is nowhere near the board")
    return checks.check_consistent(state)


def _is_drawable_pose(z: float, *quat: float) -> bool:
    """Return whether a disc's height is within bounds, and its quaternion's length is between 0.5 and 2."""
    return abs(z) < MAX_MAGNITUDE and 0.5 < math.hypot(*quat) < 2


def _can_be_played_back(outcome: ShotOutcome, before: State) -> bool:
    """Return whether a shot's motion names only discs and posts that exist, at times and places to show."""
    motion, disc_count = outcome.motion, len(before.discs)
    named = {outcome.disc, *motion.tracks, *motion.left_at, *(knock.disc for knock in motion.knocks)}
    named |= {disc for contact in motion.contacts for disc in (contact.a, contact.b) if isinstance(disc, int)}
    impacts: list[Contact | Knock] = [*motion.contacts, *motion.knocks]
    track_times = [[frame[0] for frame in track] for track in motion.tracks.values()]
    return (
        named <= set(range(disc_count))
        and all(contact.post in (None, *range(len(before.all_posts))) for contact in motion.contacts)
        and len(motion.rest) == disc_count
        and 0 <= (outcome.took or 0) <= MAX_MAGNITUDE**2
        and 0 <= motion.seconds <= _LONGEST_SHOT
        and all(times and times == sorted(set(times)) for times in track_times)
        and all(
            0 <= t <= _LONGEST_SHOT and abs(x) + abs(y) < MAX_MAGNITUDE and _is_drawable_pose(*pose)
            for track in motion.tracks.values()
            for t, x, y, *pose in track
        )
        and all(0 <= impact.t <= _LONGEST_SHOT and impact.speed >= 0 for impact in impacts)
    )

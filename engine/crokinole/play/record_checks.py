"""Checks on a record that was read, so that nothing later trips over it."""

import math
from typing import Final

import msgspec

from crokinole.motion import Contact, Knock
from crokinole.play.record import Record
from crokinole.rules import checks
from crokinole.rules.board_checks import unplayable
from crokinole.rules.checks import FAR
from crokinole.shots import SEATING, out_of_range
from crokinole.state import State
from crokinole.steps import Choose, Chosen, Proceed, Proceeded, Roll, Rolled, Shoot, ShotOutcome

_ASKED: Final = {ShotOutcome: Shoot, Rolled: Roll, Chosen: Choose, Proceeded: Proceed}
_LONGEST_SHOT: Final = 600  # seconds


def checked(record: Record) -> Record:
    """The record, if all that it refers to is there. Raises ValueError or TypeError if not."""
    start = _on_a_board(checks.modest(record).start)
    if fault := unplayable(start.board) or "its board is not its rules'" * (
        start.board != record.preset.board
    ):
        raise ValueError(fault)
    if record.started.tzinfo is None:
        raise ValueError("its start has no time zone")
    if not (tuple(record.players) == tuple(start.seats) == SEATING.get(len(start.seats))):
        raise ValueError("its players are not at its seats")
    for number, entry in enumerate(record.entries, 1):
        state, outcome = _on_a_board(entry.state), entry.outcome
        checks.step(entry.asked, state)
        fits = (len(state.discs), state.seats, state.sides) == (len(start.discs), start.seats, start.sides)
        fits = fits and state.board == start.board and isinstance(entry.asked, _ASKED[type(outcome)])
        if isinstance(outcome, ShotOutcome):
            checks.ruling(entry.ruling, state)
            _on_a_board(msgspec.structs.replace(state, discs=outcome.motion.rest, turn=outcome.seat))
            fits = fits and _can_be_shown(outcome, len(state.discs))
            fits = fits and not (
                entry.stroke
                and (any(out_of_range(it, start.board) for it in (entry.stroke.meant, outcome.shot)))
            )
        elif isinstance(outcome, Rolled) and isinstance(entry.asked, Roll):
            checks.step(msgspec.structs.replace(entry.asked, faces=outcome.faces), state)
            fits = fits and bool(outcome.faces)
        if not fits:
            raise ValueError(f"step {number} does not fit the game")
    if record.over:
        checks.step(record.over, start)
    return record


def _on_a_board(state: State) -> State:
    for disc in state.discs:
        if disc.r > FAR or (disc.pose and not _is_a_pose(disc.pose.z, *disc.pose.quat)):
            raise ValueError(f"disc {disc.id} is nowhere near the board")
    return checks.consistent(state)


def _is_a_pose(z: float, *quat: float) -> bool:
    return abs(z) < FAR and 0.5 < math.hypot(*quat) < 2


def _can_be_shown(outcome: ShotOutcome, discs: int) -> bool:
    motion = outcome.motion
    named = {outcome.disc, *motion.tracks, *motion.left_at, *(knock.disc for knock in motion.knocks)}
    named |= {disc for it in motion.contacts for disc in (it.a, it.b) if isinstance(disc, int)}
    heard: list[Contact | Knock] = [*motion.contacts, *motion.knocks]
    times = [[frame[0] for frame in track] for track in motion.tracks.values()]
    return (
        named <= set(range(discs))
        and len(motion.rest) == discs
        and 0 <= (outcome.took or 0) <= FAR**2
        and 0 <= motion.seconds <= _LONGEST_SHOT
        and all(each and each == sorted(set(each)) for each in times)
        and all(
            0 <= t <= _LONGEST_SHOT and abs(x) + abs(y) < FAR and _is_a_pose(*pose)
            for track in motion.tracks.values()
            for t, x, y, *pose in track
        )
        and all(0 <= it.t <= _LONGEST_SHOT and it.speed >= 0 for it in heard)
    )

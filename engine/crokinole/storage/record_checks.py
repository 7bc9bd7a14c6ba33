"""Checks on a record that was read, so that nothing later trips over it."""

from typing import Final

import msgspec

from crokinole.play.record import Record
from crokinole.rules import checks
from crokinole.rules.board_checks import unplayable
from crokinole.shots import SEATING, out_of_range
from crokinole.state import State
from crokinole.steps import Choose, Chosen, Proceed, Proceeded, Roll, Rolled, Shoot, ShotOutcome

_ASKED: Final = {ShotOutcome: Shoot, Rolled: Roll, Chosen: Choose, Proceeded: Proceed}
# Far past any real shot, in mm and seconds.
_FAR: Final = 100_000
_LONGEST_SHOT: Final = 600


def checked(record: Record) -> Record:
    """The record, if all that it refers to is there. Raises ValueError or TypeError if not."""
    start = _on_a_board(record.start)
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
        if disc.r > _FAR or (disc.pose and not (abs(disc.pose.z) < _FAR and any(disc.pose.quat))):
            raise ValueError(f"disc {disc.id} is nowhere near the board")
    return checks.consistent(state)


def _can_be_shown(outcome: ShotOutcome, discs: int) -> bool:
    motion = outcome.motion
    named = {outcome.disc, *motion.tracks, *motion.left_at, *(knock.disc for knock in motion.knocks)}
    named |= {disc for it in motion.contacts for disc in (it.a, it.b) if isinstance(disc, int)}
    times = [[frame[0] for frame in track] for track in motion.tracks.values()]
    return (
        named <= set(range(discs))
        and len(motion.rest) == discs
        and 0 <= (outcome.took or 0) <= _FAR**2
        and 0 <= motion.seconds <= _LONGEST_SHOT
        and all(each and each == sorted(set(each)) for each in times)
    )

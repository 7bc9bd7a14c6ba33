"""This module checks an entry that was played elsewhere against the step that is due here.

The shot is never simulated again, because physics differs from one machine to another.
"""

from contextlib import suppress
from typing import Final

from msgspec.structs import replace

from crokinole.discs import Disc
from crokinole.errors import PluginError, Refused
from crokinole.messages import msg
from crokinole.play.motion_checks import is_possible_motion
from crokinole.play.move_checks import nearly_equal
from crokinole.play.record import HUMAN, Entry, Record
from crokinole.play.record_checks import check_record
from crokinole.play.shooting import Flick, check_flick, forfeited_outcome, is_too_late
from crokinole.rules.referee import Referee
from crokinole.shots import range_refusal
from crokinole.state import State
from crokinole.steps import (
    Choose,
    Chosen,
    Over,
    Pick,
    Proceed,
    Proceeded,
    Roll,
    Rolled,
    Shoot,
    ShotOutcome,
    Step,
)

_MAX_DEVIATIONS: Final = 10  # of an aim error; no honest draw comes near it
# Two machines may put a disc that is exactly on a line on opposite sides of it. So where the rules here
# disagree with an entry, they are asked again with every disc a hair further out, and a hair further in.
_STRETCHES: Final = (1.0, 1 + 1e-12, 1 - 1e-12)


def check_finished_entry(referee: Referee, record: Record, step: Step, entry: Entry) -> None:
    """Raise Refused unless `entry` answers `step`, and the rules give it the same ruling and next state.

    `step` is the one that is due at the end of `record`. No refusal quotes the entry, since its words could
    be anything.
    """
    state, asked, outcome = record.state, entry.asked, entry.outcome
    try:
        check_record(replace(record, start=state, entries=(entry,), over=None, resigned=None))
    except (ValueError, TypeError, RecursionError) as error:
        raise Refused(msg("That move is damaged.")) from error
    if isinstance(step, Over) or not (
        nearly_equal(step, asked) or _is_due_within_a_hair(referee, state, asked)
    ):
        raise Refused(msg("That is not what the game is waiting for."))
    if isinstance(asked, Shoot) and isinstance(outcome, ShotOutcome):
        if entry.stroke and record.players[outcome.seat].level != HUMAN:
            raise Refused(msg("That stroke does not fit its shot."))
        _check_shot(referee, state, asked, entry, outcome)
    elif entry.stroke or not _is_possible_outcome(asked, outcome):
        raise Refused(msg("That is not what the game is waiting for."))
    if not any(_rules_agree(referee, state, entry, stretch) for stretch in _STRETCHES):
        raise Refused(msg("The rules here give that move another result."))


def _is_due_within_a_hair(referee: Referee, state: State, asked: Step) -> bool:
    """Return whether the rules would ask for that step if the discs lay a hair further out, or further in."""
    with suppress(PluginError):
        states = (replace(state, discs=_stretched(state.discs, stretch)) for stretch in _STRETCHES[1:])
        return any(nearly_equal(referee.next_step(stretched), asked) for stretched in states)
    return False


def _rules_agree(referee: Referee, state: State, entry: Entry, stretch: float) -> bool:
    """Return whether the rules give the entry's ruling and state, with the discs' spots times `stretch`.

    Rules that fail on the entry do not agree: they did not fail where it was played.
    """
    state, outcome, ruling = replace(state, discs=_stretched(state.discs, stretch)), entry.outcome, None
    with suppress(PluginError):
        if isinstance(outcome, ShotOutcome):
            motion = replace(outcome.motion, rest=_stretched(outcome.motion.rest, stretch))
            outcome = replace(outcome, motion=motion)
            ruling = referee.judge(state, outcome)
        after = referee.apply(state, outcome)
        is_same = nearly_equal((ruling, after), (entry.ruling, entry.state))
        return is_same and _types_in(after.notes) == _types_in(entry.state.notes)
    return False


def _stretched(discs: tuple[Disc, ...], stretch: float) -> tuple[Disc, ...]:
    """Return the discs with their distances from the centre multiplied by `stretch`."""
    return tuple(replace(disc, x=disc.x * stretch, y=disc.y * stretch) for disc in discs)


def _types_in(notes: object) -> object:
    """Return a state's notes with each value's type in its place. The rules cannot count with 3.0 for 3."""
    if isinstance(notes, dict):
        return {name: _types_in(note) for name, note in notes.items()}
    return tuple(map(_types_in, notes)) if isinstance(notes, tuple) else type(notes)


def _is_possible_outcome(step: Step, outcome: object) -> bool:
    """Return whether a roll, a choice or an automatic step could have had this outcome."""
    match step, outcome:
        case Roll(label, dice, fixed_faces), Rolled(_, faces) if not fixed_faces:
            on_the_dice = len(faces) == len(dice) and all(
                0 <= face < len(die.faces) for die, face in zip(dice, faces, strict=True)
            )
            return on_the_dice and outcome == Rolled(label, faces)
        case Roll(label, _, fixed_faces), _:
            return outcome == Rolled(label, fixed_faces)
        case Choose(label, _, _, choices), Chosen(_, index) if 0 <= index < len(choices):
            return nearly_equal(Chosen(label, index, choices[index]), outcome)
        case Proceed(label), _:
            return outcome == Proceeded(label)
    return False


def _check_shot(referee: Referee, state: State, step: Shoot, entry: Entry, outcome: ShotOutcome) -> None:
    """Raise Refused unless the entry's shot is allowed here, and its outcome could have come of that shot."""
    if reason := range_refusal(outcome.shot, state.board, state.discs[outcome.disc].radius):
        raise Refused(reason)
    took = outcome.took
    if outcome.forfeited and took is not None:
        took += 1  # a forfeit records the time limit itself, which the player overran
    flick = Flick(Pick(outcome.seat, outcome.disc), outcome.shot, entry.stroke, took)
    limits = check_flick(referee, state, step, flick)
    if outcome.forfeited or is_too_late(flick, limits):
        possible = nearly_equal(forfeited_outcome(state, flick, limits.seconds), outcome)
    else:
        widest_error = _MAX_DEVIATIONS * limits.error(outcome.shot.aim)
        error_fits = abs(outcome.aim_error) <= widest_error or nearly_equal(outcome.aim_error, 0.0)
        possible = error_fits and is_possible_motion(state, outcome)
    if not possible:
        raise Refused(msg("That outcome cannot have come of its shot."))

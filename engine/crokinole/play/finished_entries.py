"""This module checks an entry that was played elsewhere against the step that is due here.

The shot is never simulated again, because physics differs from one machine to another.
"""

from typing import Final

from msgspec.structs import replace

from crokinole.errors import Refused
from crokinole.messages import msg
from crokinole.play.move_checks import nearly_equal
from crokinole.play.record import Entry, Record
from crokinole.play.record_checks import check_record
from crokinole.play.shooting import Flick, check_flick, forfeited_outcome, is_too_late
from crokinole.rules.referee import Referee
from crokinole.shots import range_refusal
from crokinole.state import State
from crokinole.steps import Choose, Chosen, Pick, Proceed, Proceeded, Roll, Rolled, Shoot, ShotOutcome, Step

_MAX_DEVIATIONS: Final = 10  # of an aim error; no honest draw comes near it


def check_finished_entry(referee: Referee, record: Record, step: Step, entry: Entry) -> None:
    """Raise Refused unless `entry` answers `step`, and the rules give it the same ruling and next state.

    `step` is the one that is due at the end of `record`.
    """
    if not nearly_equal(step, entry.asked):
        raise Refused(msg("That is not what the game is waiting for."))
    try:
        check_record(replace(record, start=record.state, entries=(entry,), over=None))
    except (ValueError, TypeError) as error:
        raise Refused(msg("That move is damaged ({detail}).", detail=error)) from error
    state, outcome, ruling = record.state, entry.outcome, None
    if isinstance(step, Shoot) and isinstance(outcome, ShotOutcome):
        _check_shot(referee, state, step, entry, outcome)
        ruling = referee.judge(state, outcome)
    elif entry.stroke or not _is_possible_outcome(step, outcome):
        raise Refused(msg("That is not what the game is waiting for."))
    if not nearly_equal((ruling, referee.apply(state, outcome)), (entry.ruling, entry.state)):
        raise Refused(msg("The rules here give that move another result."))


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
            return outcome == Chosen(label, index, choices[index])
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
        possible = error_fits and _moves_only_discs_in_play(state, outcome)
    if not possible:
        raise Refused(msg("That outcome cannot have come of its shot."))


def _moves_only_discs_in_play(state: State, outcome: ShotOutcome) -> bool:
    """Return whether a shot kept each disc's kind and owner, and left each disc that was out of play so.

    Apart from the shot disc, one that was in a hand, a bowl or the gutter must still be there.
    """
    for before, after in zip(state.discs, outcome.motion.rest, strict=True):
        if replace(after, place=before.place, x=before.x, y=before.y, pose=before.pose) != before:
            return False
        in_play = before.id == outcome.disc or before.place in ("board", "hole")
        if not in_play and before.place != after.place:
            return False
    return True

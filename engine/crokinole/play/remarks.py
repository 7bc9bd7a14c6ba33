"""This module comments on a person's stroke in a few words, such as "A touch left" or "Perfect"."""

import math
from typing import Final, NamedTuple

from msgspec.structs import replace

from crokinole.messages import msg
from crokinole.motion import Physics
from crokinole.physics.geometry import CENTRE, twenty_speed
from crokinole.play.record import Entry
from crokinole.play.stroke import TRUE_AIM, is_true_stroke
from crokinole.shots import Shot, aim_at, normalise_angle, start_point
from crokinole.state import State
from crokinole.steps import Shoot, ShotOutcome

_AT_THE_HOLE: Final = 6.0  # degrees within which an open shot is taken to be meant for the hole
_AT_A_DISC: Final = 15.0  # degrees within which a shot is taken to be meant for a target disc
# An error within the first limit of each pair is not worth a word, and one within the second is slight.
_AIM_LIMITS: Final = (0.05, TRUE_AIM + 0.4)  # degrees
_LINE_UP_LIMITS: Final = (0.6, TRUE_AIM + 0.4)  # degrees, where the shot that was wanted is only a guess
_SPEED_LIMITS: Final = (0.04, 0.09)  # as a share of the speed

# By the grades of the errors in aim and speed: the usual words, and the words for a well-timed stroke.
_FAULT_WORDS: Final = {
    (-2, -2): (msg("Wide left, too soft"), msg("Well timed, but wide left, too soft")),
    (-2, -1): (msg("Wide left, a little soft"), msg("Well timed, but wide left, a little soft")),
    (-2, 0): (msg("Wide left"), msg("Well timed, but wide left")),
    (-2, 1): (msg("Wide left, a little hard"), msg("Well timed, but wide left, a little hard")),
    (-2, 2): (msg("Wide left, too hard"), msg("Well timed, but wide left, too hard")),
    (-1, -2): (msg("A touch left, too soft"), msg("Well timed, but a touch left, too soft")),
    (-1, -1): (msg("A touch left, a little soft"), msg("Well timed, but a touch left, a little soft")),
    (-1, 0): (msg("A touch left"), msg("Well timed, but a touch left")),
    (-1, 1): (msg("A touch left, a little hard"), msg("Well timed, but a touch left, a little hard")),
    (-1, 2): (msg("A touch left, too hard"), msg("Well timed, but a touch left, too hard")),
    (0, -2): (msg("Too soft"), msg("Well timed, but too soft")),
    (0, -1): (msg("A little soft"), msg("Well timed, but a little soft")),
    (0, 1): (msg("A little hard"), msg("Well timed, but a little hard")),
    (0, 2): (msg("Too hard"), msg("Well timed, but too hard")),
    (1, -2): (msg("A touch right, too soft"), msg("Well timed, but a touch right, too soft")),
    (1, -1): (msg("A touch right, a little soft"), msg("Well timed, but a touch right, a little soft")),
    (1, 0): (msg("A touch right"), msg("Well timed, but a touch right")),
    (1, 1): (msg("A touch right, a little hard"), msg("Well timed, but a touch right, a little hard")),
    (1, 2): (msg("A touch right, too hard"), msg("Well timed, but a touch right, too hard")),
    (2, -2): (msg("Wide right, too soft"), msg("Well timed, but wide right, too soft")),
    (2, -1): (msg("Wide right, a little soft"), msg("Well timed, but wide right, a little soft")),
    (2, 0): (msg("Wide right"), msg("Well timed, but wide right")),
    (2, 1): (msg("Wide right, a little hard"), msg("Well timed, but wide right, a little hard")),
    (2, 2): (msg("Wide right, too hard"), msg("Well timed, but wide right, too hard")),
}


class Remark(NamedTuple):
    """A `Remark` has the `words` on a stroke, the shot that it is compared with, and whether it is praise."""

    words: str
    meant: Shot
    perfect: bool = False
    aim_grade: int = 0  # from -2, wide left, to 2, wide right
    speed_grade: int = 0  # from -2, too soft, to 2, too hard


def stroke_remark(before: State, entry: Entry, physics: Physics, missed: bool = False) -> Remark | None:
    """Return a few words of feedback on a person's aim and speed, or None if the step is no person's shot.

    If `missed` is true, the shot is not praised.
    """
    stroke, outcome = entry.stroke, entry.outcome
    if not (stroke and isinstance(outcome, ShotOutcome)):
        return None
    if fault := _fault_remark(outcome.shot, stroke.meant, _AIM_LIMITS):
        return fault
    needed = _needed_shot(before, entry, outcome, physics)
    well_timed = stroke.late is not None
    if needed and (fault := _fault_remark(outcome.shot, needed, _LINE_UP_LIMITS, well_timed)):
        return fault
    succeeded = bool(entry.ruling and entry.ruling.valid) and not (needed or missed)
    if succeeded and isinstance(entry.asked, Shoot) and entry.asked.must:
        # The game has a goal of its own, which only a 20 or a take-out is likely to have met.
        # A neutral disc is nobody's opponent, so to knock one off is no take-out.
        opponents = {target for target in entry.asked.targets if not before.discs[target].neutral}
        succeeded = bool(entry.effects(before).sunk or outcome.motion.left_at.keys() & opponents)
    return Remark(msg("Perfect") if succeeded else msg("As you lined it up"), stroke.meant, succeeded)


def was_true_stroke(before: State, entry: Entry) -> bool | None:
    """Return whether a person released a shot accurately enough to sink an open 20, or None if unknown.

    A timed release is judged by its timing, and any other by whether a shot lined up at the hole went in.
    """
    stroke, outcome = entry.stroke, entry.outcome
    if not (stroke and isinstance(outcome, ShotOutcome)):
        return None
    if stroke.late is not None:
        return is_true_stroke(stroke.hand, stroke.late)
    if is_aimed_at_hole(entry) and not _discs_met(outcome) and _could_drop(before, outcome):
        return any(disc.id == outcome.disc for disc in entry.effects(before).sunk)
    return None


def is_aimed_at_hole(entry: Entry) -> bool:
    """Return whether the entry is a shot with nothing to hit that was lined up at the hole."""
    if not (isinstance(entry.outcome, ShotOutcome) and isinstance(entry.asked, Shoot)):
        return False
    if entry.asked.targets or entry.asked.must:
        return False
    return abs((entry.stroke.meant if entry.stroke else entry.outcome.shot).aim) < _AT_THE_HOLE


def _needed_shot(before: State, entry: Entry, outcome: ShotOutcome, physics: Physics) -> Shot | None:
    """Return the shot that would have reached the hole or the target, for a shot that plainly missed it.

    Return None if the shot struck a disc or sank one, or was not lined up near the hole or any target.
    """
    shot = outcome.shot
    start = start_point(outcome.seat, shot.along, shot.depth, before.board)
    if _discs_met(outcome) or not isinstance(entry.asked, Shoot) or entry.effects(before).sunk:
        return None
    if is_aimed_at_hole(entry) and _could_drop(before, outcome):
        return replace(shot, aim=0.0, speed=twenty_speed(physics, math.dist(start, CENTRE)))
    spots = [(before.discs[target].x, before.discs[target].y) for target in entry.asked.targets]
    spot = min(spots, key=lambda point: abs(normalise_angle(aim_at(start, point) - shot.aim)), default=None)
    if spot is None or abs(normalise_angle(aim_at(start, spot) - shot.aim)) > _AT_A_DISC:
        return None
    reaching = twenty_speed(physics, math.dist(start, spot))
    return replace(shot, aim=aim_at(start, spot), speed=max(shot.speed, reaching))


def _could_drop(before: State, outcome: ShotOutcome) -> bool:
    """Return whether the shot disc fits the hole, and met no extra post on its way."""
    board, extra = before.board, range(len(before.board.posts), len(before.all_posts))
    met_one = any(contact.post in extra for contact in outcome.motion.contacts)
    return board.fits_hole(before.discs[outcome.disc].radius_on(board)) and not met_one


def _discs_met(outcome: ShotOutcome) -> bool:
    """Return whether any two discs touched during the shot."""
    return any(isinstance(contact.b, int) for contact in outcome.motion.contacts)


def _fault_remark(
    played: Shot, meant: Shot, aim_limits: tuple[float, float], well_timed: bool = False
) -> Remark | None:
    """Return a remark on how `played` was off `meant` in aim and speed, or None if it was close."""
    aim_grade = _grade_error(normalise_angle(played.aim - meant.aim), aim_limits)
    speed_grade = _grade_error(played.speed / meant.speed - 1, _SPEED_LIMITS)
    if not (aim_grade or speed_grade):
        return None
    usual_words, well_timed_words = _FAULT_WORDS[aim_grade, speed_grade]
    return Remark(well_timed_words if well_timed else usual_words, meant, False, aim_grade, speed_grade)


def _grade_error(error: float, limits: tuple[float, float]) -> int:
    """Return how many of the two `limits` the size of `error` exceeds, with the sign of `error`."""
    grade = sum(abs(error) > limit for limit in limits)
    return grade if error > 0 else -grade

"""What a person's stroke did, in a player's words: "A touch left", "Too hard", "Perfect"."""

import math
from typing import Final, NamedTuple

from msgspec.structs import replace

from crokinole.board import Point
from crokinole.motion import Physics
from crokinole.physics.geometry import CENTRE, twenty_speed
from crokinole.play.record import Entry
from crokinole.play.stroke import TRUE_AIM, is_true
from crokinole.shots import Shot, aim_at, half_turn, start_point
from crokinole.state import State
from crokinole.steps import Shoot, ShotOutcome

_AT_THE_HOLE: Final = 6.0  # degrees within which an open shot is taken to be meant for the hole
_AT_A_DISC: Final = 15.0
# An error within the first of each pair is not worth a word, and one within the second is "a touch".
_AIM: Final = (0.05, TRUE_AIM + 0.4)  # degrees
_WEIGHT: Final = (0.04, 0.09)  # as a share of the speed


class Remark(NamedTuple):
    words: str
    meant: Shot
    perfect: bool = False


def remark(before: State, entry: Entry, physics: Physics, missed: bool = False) -> Remark | None:
    """Return a few words on a person's stroke, or None for any other step. `missed` rules out praise."""
    stroke, outcome = entry.stroke, entry.outcome
    if not (stroke and isinstance(outcome, ShotOutcome)):
        return None
    if faults := _faults(outcome.shot, stroke.meant):
        return Remark(faults.capitalize(), stroke.meant)
    needed = _plainly_needed(before, entry, outcome, physics)
    if needed and (faults := _faults(outcome.shot, needed, least_aim=0.6)):
        return Remark(faults.capitalize() if stroke.late is None else f"Well timed, but {faults}", needed)
    came_off = bool(entry.ruling and entry.ruling.valid) and not (needed or missed)
    if came_off and isinstance(entry.asked, Shoot) and entry.asked.must:
        # The game has a goal of its own, which only a 20 or a take-out is likely to have met.
        came_off = bool(entry.effects(before).sunk or outcome.motion.left_at.keys() & entry.asked.targets)
    return Remark("Perfect" if came_off else "As you lined it up", stroke.meant, came_off)


def was_true(before: State, entry: Entry) -> bool | None:
    """Whether the stroke was good enough for an open 20, or None if this shot cannot tell."""
    stroke, outcome = entry.stroke, entry.outcome
    if not (stroke and isinstance(outcome, ShotOutcome)):
        return None
    if stroke.late is not None:
        return is_true(stroke.hand, stroke.late)
    if for_the_hole(entry) and not any(isinstance(it.b, int) for it in outcome.motion.contacts):
        return any(disc.id == outcome.disc for disc in entry.effects(before).sunk)
    return None


def for_the_hole(entry: Entry) -> bool:
    """Whether it was an open shot that was meant for the hole."""
    if not (isinstance(entry.outcome, ShotOutcome) and isinstance(entry.asked, Shoot)):
        return False
    if entry.asked.targets or entry.asked.must:
        return False
    return abs((entry.stroke.meant if entry.stroke else entry.outcome.shot).aim) < _AT_THE_HOLE


def _plainly_needed(before: State, entry: Entry, outcome: ShotOutcome, physics: Physics) -> Shot | None:
    """The shot that was wanted, where one that was struck as it was lined up has plainly missed."""
    shot, touched = outcome.shot, any(isinstance(it.b, int) for it in outcome.motion.contacts)
    start = start_point(outcome.seat, shot.along, shot.depth, before.board)
    if touched or not isinstance(entry.asked, Shoot) or entry.effects(before).sunk:
        return None
    if for_the_hole(entry):
        return replace(shot, aim=0.0, speed=twenty_speed(physics, math.dist(start, CENTRE)))
    spots: list[Point] = [(before.discs[it].x, before.discs[it].y) for it in entry.asked.targets]
    spot = min(spots, key=lambda it: abs(half_turn(aim_at(start, it) - shot.aim)), default=None)
    if spot is None or abs(half_turn(aim_at(start, spot) - shot.aim)) > _AT_A_DISC:
        return None
    reaching = twenty_speed(physics, math.dist(start, spot))
    return replace(shot, aim=aim_at(start, spot), speed=max(shot.speed, reaching))


def _faults(played: Shot, meant: Shot, least_aim: float = _AIM[0]) -> str:
    wide, weight = half_turn(played.aim - meant.aim), played.speed / meant.speed - 1
    said = []
    if abs(wide) > least_aim:
        said.append(("a touch " if abs(wide) <= _AIM[1] else "wide ") + ("right" if wide > 0 else "left"))
    if abs(weight) > _WEIGHT[0]:
        said.append(
            ("a little " if abs(weight) <= _WEIGHT[1] else "too ") + ("hard" if weight > 0 else "soft")
        )
    return ", ".join(said)

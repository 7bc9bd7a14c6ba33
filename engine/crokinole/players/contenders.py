"""This module picks, from all that a search has tried, the few shots that the coach will try in earnest."""

from collections.abc import Hashable, Iterator, Sequence
from statistics import median_low
from typing import Final

from msgspec.structs import replace

from crokinole.limits import Limits, clamp
from crokinole.physics import estimate
from crokinole.physics.geometry import twenty_speed
from crokinole.play.shooting import Flick, preview_motion, preview_simulation
from crokinole.players.evaluation import Evaluator
from crokinole.players.position import Position
from crokinole.players.sampling import sample_errors
from crokinole.rules.effects import first_struck
from crokinole.rules.judging import opposing
from crokinole.rules.referee import Referee
from crokinole.shots import Shot, normalise_angle
from crokinole.steps import ShotOutcome

WIDEST_AIM: Final = 72.0  # degrees; the pointer aims no wider
_ALTERNATIVES: Final = 2
_LOOKED_THROUGH: Final = 40  # of the search's shots, for the alternatives
_SOFTER: Final = (0.5, 0.65, 0.8)  # the shares of a shot's speed at which it may do as well
_UNDERHIT: Final = 0.85  # a softer shot must still work at this share of its speed
_QUICK_TRIES: Final = 12
_FAR_ALONG: Final = 15.0  # degrees between two starts, beyond which like shots are plainly two
_FAR_WORSE: Final = 5.0  # tally points by which a perfect shot must not fall short of its usual try
_AIM_CHANGES: Final = (0.1, -0.1, 0.2, -0.2, 0.35, -0.35, 0.6, -0.6)  # as shares of the player's error in aim


def softest_speed(position: Position) -> float:
    """Return a speed, in m/s, a little above the least that the controls take for a shot."""
    return 0.1 + 0.25 * twenty_speed(position.physics, position.state.board.outer_line)


def on_one_line(one: Flick, other: Flick) -> bool:
    """Return whether two shots start from about the same place, with about the same aim."""
    return abs(one.shot.along - other.shot.along) <= 5 and abs(one.shot.aim - other.shot.aim) <= 3


def look_different(one: Flick, other: Flick) -> bool:
    """Return whether a player could tell two shots apart before playing them."""
    return not (on_one_line(one, other) and 0.85 < one.shot.speed / other.shot.speed < 1.18)


def start_far_apart(one: Flick, other: Flick) -> bool:
    """Return whether two shots start from plainly different parts of the line."""
    return abs(one.shot.along - other.shot.along) >= _FAR_ALONG


def contenders(
    referee: Referee, position: Position, found: Sequence[Flick], evaluator: Evaluator | None = None
) -> list[Flick]:
    """Return the best of the shots `found`, a simpler form of it, and the next best that do other things.

    If too few do other things, hits that do the same from elsewhere make up the number.

    `found` is in order, the best first. Each shot is returned as a person can play it with the controls.
    """
    playable = (as_playable(referee, position, flick) for flick in found[:_LOOKED_THROUGH])
    # Where the rules allow no shot that the controls give, any allowed shot is better than none.
    best, *others = list(filter(None, playable)) or found[:1]
    result = _result_of(referee, position, best)
    chosen = {result: best}
    for flick in others:
        if len(chosen) > _ALTERNATIVES:
            break
        is_new = all(look_different(flick, other) for other in chosen.values())
        if is_new and (other_result := _result_of(referee, position, flick)):
            chosen.setdefault(other_result, flick)
    flicks = list(chosen.values())
    for flick in others:
        if len(flicks) <= _ALTERNATIVES and all(start_far_apart(flick, other) for other in flicks):
            is_hit = isinstance(first_struck(_estimated_outcome(position, flick)), int)
            flicks += [flick] if is_hit and _result_of(referee, position, flick) else []
    simpler = next(_simpler_forms(referee, position, best, result), None)
    evaluator = evaluator or Evaluator(referee, position)
    return [_typical_form(referee, position, evaluator, flick) for flick in (*flicks, simpler) if flick]


def as_playable(referee: Referee, position: Position, flick: Flick) -> Flick | None:
    """Return a shot within what the controls give, or None if the rules then refuse it.

    Its numbers are rounded, so that it can be written down, unless that takes it past a limit.
    """
    shot = flick.shot
    aim = clamp(normalise_angle(shot.aim), (-WIDEST_AIM, WIDEST_AIM))
    shot = replace(shot, aim=aim, speed=max(shot.speed, softest_speed(position)))
    # Adding 0.0 turns a negative zero into a plain one.
    rounded = Shot(**{name: round(getattr(shot, name), 3) + 0.0 for name in Shot.__struct_fields__})
    allowed = (one for one in (rounded, shot) if not referee.refusal(position.state, flick.pick, one))
    return next((Flick(flick.pick, one) for one in allowed), None)


def _simpler_forms(referee: Referee, position: Position, flick: Flick, result: Hashable) -> Iterator[Flick]:
    """Yield forms of a hit with less speed or no spin that still have this `result`, the softest first."""
    shot, open_twenty = flick.shot, twenty_speed(position.physics, position.state.board.outer_line)
    speeds = [share * shot.speed for share in _SOFTER if share * shot.speed > open_twenty]
    for speed in speeds:
        underhit = Flick(flick.pick, replace(shot, speed=_UNDERHIT * speed, spin=0.0))
        simpler = as_playable(referee, position, Flick(flick.pick, replace(shot, speed=speed, spin=0.0)))
        if simpler and _result_of(referee, position, underhit) == result:
            yield simpler
    if shot.spin and (plain := as_playable(referee, position, Flick(flick.pick, replace(shot, spin=0.0)))):
        yield plain


def _typical_form(referee: Referee, position: Position, evaluator: Evaluator, flick: Flick) -> Flick:
    """Return a shot, with its aim moved a little if it does worse when perfect than it usually does.

    The perfect shot is the one that is drawn, and its target may happen to come back off a post or the rail.
    """
    state, targets = position.state, opposing(position.state, position.side)

    def result(outcome: ShotOutcome) -> tuple[bool, float]:
        takes_out = any(outcome.motion.rest[target].place == "gutter" for target in targets)
        return takes_out, evaluator.evaluate(referee.apply_unchecked(state, outcome)).value

    if not targets:
        return flick
    errors = (sample_errors(number)[:2] for number in range(_QUICK_TRIES))
    shots = (position.level.with_errors(flick.shot, Limits(), *sigmas) for sigmas in errors)
    tries = [result(_estimated_outcome(position, Flick(flick.pick, shot))) for shot in shots]
    usually_takes_out, usual_value = (median_low(column) for column in zip(*tries, strict=True))

    def is_typical(one: Flick) -> bool:
        motion = preview_motion(state, one, position.physics)
        takes_out, value = result(ShotOutcome(one.pick.seat, one.pick.disc, one.shot, motion))
        return bool(takes_out >= usually_takes_out and value >= usual_value - _FAR_WORSE)

    if is_typical(flick):
        return flick
    for change in _AIM_CHANGES:
        aim = flick.shot.aim + change * position.level.aim_error
        moved = as_playable(referee, position, Flick(flick.pick, replace(flick.shot, aim=aim)))
        if moved and is_typical(moved):
            return moved
    return flick


def _estimated_outcome(position: Position, flick: Flick) -> ShotOutcome:
    """Return the outcome of a shot with no error, by the quick estimate of its physics."""
    state, planned = position.state, preview_simulation(position.state, flick, position.physics)
    motion = estimate(planned.discs, planned.launch, position.physics, board=state.board, posts=state.posts)
    return ShotOutcome(flick.pick.seat, flick.pick.disc, flick.shot, motion)


def _result_of(referee: Referee, position: Position, flick: Flick) -> Hashable:
    """Return what a shot strikes first and where each disc ends when it is perfect, or None for a foul."""
    state, outcome = position.state, _estimated_outcome(position, flick)
    if not referee.judge(state, outcome).valid:
        return None
    rest = outcome.motion.rest
    others = tuple(disc.place for disc in rest if state.discs[disc.id].place == "board")
    return first_struck(outcome), rest[flick.pick.disc].place, others

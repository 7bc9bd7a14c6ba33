"""This module works out which kinds of shot a person was trying, and how hard each try was.

What was tried goes by the shot as it was lined up, and never by what came of it. Each kind has the name of
the drill that practises it.
"""

import math
from random import Random
from statistics import fmean
from typing import Final, Literal, NamedTuple

from msgspec.structs import replace

from crokinole.limits import clamp
from crokinole.physics.geometry import CENTRE, twenty_speed
from crokinole.play.record import Entry
from crokinole.play.shooting import Flick
from crokinole.players.counting import adds_up_discs
from crokinole.players.evaluation import Evaluation
from crokinole.players.levels import ASSUMED_LEVEL
from crokinole.players.position import Position
from crokinole.players.sampling import Sampler
from crokinole.rules.effects import first_struck, shot_effects, stayed_near_target, take_outs
from crokinole.rules.hiding import is_hidden
from crokinole.rules.judging import opposing
from crokinole.rules.referee import Referee
from crokinole.shots import Shot, aim_at, normalise_angle, start_point
from crokinole.state import State
from crokinole.steps import Pick, Shoot, ShotOutcome

Kind = Literal[
    "open-twenties", "take-outs", "hit-and-stick", "hangers", "ricochet-twenties", "doubles", "hiding"
]
# The hands that a try's difficulty is measured with, as multiples of a club player's errors.
HAND_ERRORS: Final = (0.4, 0.9, 1.8, 4.0)

_SAMPLES: Final = 12  # for each hand
_INTENT_SAMPLES: Final = 20
_INTENT_ERRORS: Final = 0.6  # times a club player's; what a line-up usually gives with these was meant
_PLAINLY: Final = 0.7
# The share of those tries that must give each kind. A line-up is a try at the first that it reaches.
_INTENT_SHARES: Final[dict[Kind, float]] = {
    "doubles": 0.5,
    "hangers": 0.4,
    "ricochet-twenties": 0.4,
    "hiding": 0.5,
    "hit-and-stick": _PLAINLY,
    "take-outs": 0.5,
}
_AT_ITS_MARK: Final = 8.0  # degrees from the hole or a disc, within which a shot is lined up at it
_TWENTY_SPEEDS: Final = (0.8, 1.4)  # as shares of the right speed; a softer shot is a lay-up
_HANGING: Final = 1.7  # disc radii from the centre, within which a disc hangs on the hole's lip


class TryAtKind(NamedTuple):
    """A `TryAtKind` is one shot of some `kind`. `pars` are the chances of the hands in `HAND_ERRORS`."""

    kind: Kind
    made: bool
    pars: tuple[float, ...]


def plays_usual_shots(referee: Referee, state: State, side: int) -> bool:
    """Return whether the usual kinds of shot are what a game rewards, so that the drills prepare for it."""
    values = state.rules.ring_values
    return (
        len(set(state.seats.values())) > 1
        and referee.weigh(state, side) is None
        and not referee.has_hook("value_disc")
        and values[0] > values[1] >= values[2] >= values[3] > 0
        and adds_up_discs(referee, state, side)
    )


def try_in(referee: Referee, position: Position, entry: Entry, luck: Random) -> TryAtKind | None:
    """Return what the shot in `entry` was a try at, or None if it was lined up for none of the kinds."""
    outcome, asked = entry.outcome, entry.asked
    assert isinstance(outcome, ShotOutcome)
    assert isinstance(asked, Shoot)
    if asked.must or not asked.counted:
        return None
    trials = _Trials(referee, position, Pick(outcome.seat, outcome.disc), luck)
    # With the exact hand a line-up is the shot itself, so it cannot show a finer aim that failed.
    shows_finer_aims = bool(entry.stroke and entry.stroke.hand != "exact")
    aim = _kind_meant(trials, entry.stroke.meant if entry.stroke else outcome.shot, shows_finer_aims)
    if not aim:
        return None
    kind, shot = aim
    made = kind in _kinds_made(referee, position.state, outcome, entry.state)
    return TryAtKind(kind, made, tuple(trials.chance_of(kind, shot, errors) for errors in HAND_ERRORS))


class _Trials:
    """`_Trials` simulates shots with one disc from one position, and says which kinds they come to."""

    def __init__(self, referee: Referee, position: Position, pick: Pick, luck: Random) -> None:
        self._referee, self.position, self.pick, self._luck = referee, position, pick, luck
        club = replace(position, levels={**position.levels, position.seat: ASSUMED_LEVEL})
        self._sampler = Sampler(referee, club, lambda outcome, after: Evaluation(0.0, 0.0))

    def around(self, shot: Shot, errors: float, count: int) -> list[set[Kind]]:
        """Return the kinds of `count` tries at `shot`, with that multiple of a club player's errors."""
        sampled, tries = self._sampler.new_shot(Flick(self.pick, shot)), []
        for _ in range(count):
            aim, speed, added = (self._luck.gauss(0, 1) for _ in range(3))
            _, outcome, after = self._sampler.sample(sampled, (errors * aim, errors * speed, added))
            tries.append(_kinds_made(self._referee, self.position.state, outcome, after))
        return tries

    def chance_of(self, kind: Kind, shot: Shot, errors: float) -> float:
        """Return how often `shot` comes to `kind`, with that multiple of a club player's errors."""
        return fmean(kind in kinds for kinds in self.around(shot, errors, _SAMPLES))


def _kind_meant(trials: _Trials, meant: Shot, shows_finer_aims: bool) -> tuple[Kind, Shot] | None:
    """Return the kind that the line-up `meant` was a try at, with the shot to measure its difficulty by."""
    pick, state, physics = trials.pick, trials.position.state, trials.position.physics
    start, side = start_point(pick.seat, meant.along, meant.depth, state.board), state.seats[pick.seat]
    spots = [(state.discs[target].x, state.discs[target].y) for target in opposing(state, side)]
    spot = min(spots or [CENTRE], key=lambda point: abs(normalise_angle(aim_at(start, point) - meant.aim)))
    aim, reaching = aim_at(start, spot), twenty_speed(physics, math.dist(start, spot))
    is_at_its_mark = abs(normalise_angle(aim - meant.aim)) < _AT_ITS_MARK
    if not spots:
        ideal, (softest, hardest) = replace(meant, aim=aim, speed=reaching), _TWENTY_SPEEDS
        is_open = "open-twenties" in trials.around(ideal, 0, 1)[0]
        is_meant = is_open and is_at_its_mark and softest < meant.speed / reaching < hardest
        return ("open-twenties", _fairly_lined_up(meant, ideal)) if is_meant else None
    nearby = trials.around(meant, _INTENT_ERRORS, _INTENT_SAMPLES)
    for kind, least_share in _INTENT_SHARES.items():
        is_usual = fmean(kind in kinds for kinds in nearby) >= least_share
        if is_usual and (shows_finer_aims or kind == "take-outs"):
            return kind, meant
    full_hit = replace(meant, aim=aim)
    if is_at_its_mark and trials.chance_of("take-outs", full_hit, _INTENT_ERRORS) >= _PLAINLY:
        return "take-outs", _fairly_lined_up(meant, full_hit)
    return None


def _fairly_lined_up(meant: Shot, ideal: Shot) -> Shot:
    """Return the line-up `meant`, with no more than an ordinary error from the `ideal` one.

    The finer kinds are known only by line-ups that work. If the plain kinds were held to a perfect line-up,
    they would seem weak in everybody.
    """
    most_aim, most_speed = ASSUMED_LEVEL.aim_error, ASSUMED_LEVEL.speed_error
    aim_error = clamp(normalise_angle(meant.aim - ideal.aim), (-most_aim, most_aim))
    speed_error = clamp(meant.speed / ideal.speed - 1, (-most_speed, most_speed))
    return replace(meant, aim=ideal.aim + aim_error, speed=ideal.speed * (1 + speed_error))


def _kinds_made(referee: Referee, before: State, outcome: ShotOutcome, after: State) -> set[Kind]:
    """Return each kind of shot that a shot came to. A foul comes to none."""
    ruling, side = referee.judge(before, outcome), before.seats[outcome.seat]
    if not ruling.valid:
        return set()
    effects, first = shot_effects(before, outcome, ruling, after), first_struck(outcome)
    dropped, targets = any(disc.id == outcome.disc for disc in effects.sunk), opposing(before, side)
    if not targets:
        return {"open-twenties"} if dropped and first is None else set()
    taken_out, struck_a_target = take_outs(before, outcome, effects), first in targets
    hung = isinstance(first, int) and before.discs[first].r < _HANGING * before.board.disc_radius
    has_a_reply = any(disc.side != side for disc in after.discs_at("hand"))
    made: dict[Kind, bool] = {
        "take-outs": taken_out > 0,
        "hit-and-stick": taken_out > 0 and struck_a_target and stayed_near_target(before, outcome),
        "hangers": dropped and struck_a_target and hung,
        "ricochet-twenties": dropped and struck_a_target and not hung,
        "doubles": taken_out > 1,
        "hiding": struck_a_target and has_a_reply and is_hidden(after, outcome.disc),
    }
    return {kind for kind, is_made in made.items() if is_made}

"""This module has the trophies of Zombies, and finds the feats that earn them."""

import math
from collections.abc import Iterator, Sequence
from typing import Final

from crokinole import Feat, Messages, Outcome, Point, ShotOutcome, State, Stroke, Trophy
from crokinole_zombies.horde import HEROES

words = Messages(__name__)


def _towards(degrees: float, reach: float, x: float = 0, y: float = 0) -> Point:
    """Return the point that lies `reach` from (x, y), at that angle from the east."""
    return x + reach * math.cos(math.radians(degrees)), y + reach * math.sin(math.radians(degrees))


_HEART: Final = (
    Stroke(((-0.25, 0.2),), 0.58),
    Stroke(((0.25, 0.2),), 0.58),
    Stroke(((-0.47, 0.01), (0, -0.54), (0.47, 0.01), (0, 0.2)), 0, fill=True),
)
_GHOST: Final = (
    Stroke(
        (
            *(_towards(angle, 0.38, y=0.16) for angle in range(0, 181, 15)),
            *((-0.38, -0.48), (-0.19, -0.32), (0, -0.48), (0.19, -0.32), (0.38, -0.48), (0.38, 0.16)),
        ),
        0.11,
    ),
    Stroke(((-0.14, 0.14),), 0.18),
    Stroke(((0.14, 0.14),), 0.18),
)
_SUNRISE: Final = (
    Stroke(tuple(_towards(angle, 0.32, y=-0.18) for angle in range(0, 181, 15)), 0, fill=True),
    Stroke(((-0.54, -0.33), (0.54, -0.33)), 0.11),
    *(
        Stroke((_towards(angle, 0.46, y=-0.18), _towards(angle, 0.64, y=-0.18)), 0.1)
        for angle in range(18, 180, 36)
    ),
)

TROPHIES: Final = (
    Trophy("rescue", words.msg("Rescuer"), words.msg("In Zombies, save a hero by sinking a 20."), _HEART),
    Trophy(
        "no-hero-lost",
        words.msg("Safe and sound"),
        words.msg("In Zombies, get through a night with no hero lost."),
        _GHOST,
    ),
    Trophy("sunrise", words.msg("Sunrise"), words.msg("Win a game of Zombies."), _SUNRISE),
)


def feats(states: Sequence[State], outcomes: Sequence[Outcome], nights: int) -> Iterator[Feat]:
    """Yield each rescue, each night in which no hero went to the gutter, and the heroes' win."""
    defenders, is_unhurt = dict[str, None](), True
    for step, outcome in enumerate(outcomes):
        before, after = states[step : step + 2]
        if isinstance(outcome, ShotOutcome):
            defenders[outcome.seat] = None
            # A hero that is lost and saved by one shot is in the gutter only as physics left it.
            fallen = _guttered(after) | _guttered(before.with_discs(outcome.motion.rest))
            is_unhurt = is_unhurt and fallen <= _guttered(before)
            if fallen - _guttered(after) or after.note("saves", 0):
                yield Feat("rescue", step, (outcome.seat,))
        elif after.round > before.round:
            if is_unhurt and outcome.label == "count":
                yield Feat("no-hero-lost", step, tuple(defenders))
            if after.round > nights and after.leader == HEROES:
                yield Feat("sunrise", step, tuple(after.seats))
            defenders, is_unhurt = {}, True


def _guttered(state: State) -> set[int]:
    """Return the ids of the heroes that are in the gutter."""
    return {hero.id for hero in state.discs_at("gutter", HEROES)}

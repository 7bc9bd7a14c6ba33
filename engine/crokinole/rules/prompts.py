"""What a shot must do, in a player's words."""

from collections.abc import Iterable
from typing import Final

from crokinole.look import Look
from crokinole.state import State
from crokinole.steps import Shoot

_NOTHING_TO_HIT: Final = {
    "finish": "Reach the 15 line and stay there",
    "enter": "Reach the 15 line",
    "off": "Nothing to hit, so any shot stands",
}


def either(words: Iterable[str], joint: str = "or") -> str:
    *others, last = words
    return f"{', '.join(others)} {joint} {last}" if others else last


def usual_prompt(step: Shoot, state: State, look: Look) -> str:
    """Return what the standard rules ask of the shot."""
    if step.targets:
        sides = sorted({state.discs[target].side for target in step.targets})
        colours = either(look.sides[side].name.lower() for side in sides)
        return f"Hit {'an' if colours[:1] in 'aeiou' else 'a'} {colours} disc"
    return _NOTHING_TO_HIT[state.rules.centre_rule]

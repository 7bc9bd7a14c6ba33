"""This module says what the standard rules ask of a shot, in a player's words."""

from typing import Final

from crokinole.discs import NO_SIDE
from crokinole.look import Look
from crokinole.messages import msg, or_list
from crokinole.rules.colours import COLOUR_NAMES, nearest_colour_id
from crokinole.rules.rings import INNER, goes_by_number
from crokinole.state import State
from crokinole.steps import Shoot

_NOTHING_TO_HIT: Final = {
    "finish": msg("Reach the 15 line and stay there"),
    "enter": msg("Reach the 15 line"),
    "off": msg("Nothing to hit, so any shot stands"),
}
_NOTHING_TO_HIT_BY_PLACE: Final = {
    **_NOTHING_TO_HIT,
    "finish": msg("Reach the inner line and stay there"),
    "enter": msg("Reach the inner line"),
}
_HIT_A_COLOUR: Final = {
    "red": msg("Hit a red disc"),
    "blue": msg("Hit a blue disc"),
    "green": msg("Hit a green disc"),
    "black": msg("Hit a black disc"),
    "white": msg("Hit a white disc"),
    "natural": msg("Hit a natural disc"),
    "yellow": msg("Hit a yellow disc"),
    "orange": msg("Hit an orange disc"),
    "purple": msg("Hit a purple disc"),
    "pink": msg("Hit a pink disc"),
    "brown": msg("Hit a brown disc"),
}


def usual_prompt(step: Shoot, state: State, look: Look) -> str:
    """Return the instruction shown for a shot by the standard rules, such as which colour to hit."""
    if not step.targets:
        prompts = _NOTHING_TO_HIT if goes_by_number(INNER, state.rules) else _NOTHING_TO_HIT_BY_PLACE
        return prompts[state.rules.centre_rule]
    sides = sorted({state.discs[target].side for target in step.targets})
    if sides == [NO_SIDE]:
        return msg("Hit a neutral disc")
    liveries = [look.livery(side) for side in sides]
    colour_id = nearest_colour_id(liveries[0].colour)
    if len(liveries) == 1 and liveries[0].name == COLOUR_NAMES[colour_id]:
        return _HIT_A_COLOUR[colour_id]
    return msg("Hit a disc that belongs to {sides}", sides=or_list(livery.name for livery in liveries))

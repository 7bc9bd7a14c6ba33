"""This module applies a player's style, which is a preference for some kinds of shot beyond their worth."""

from typing import Final

from crokinole.players.levels import Style
from crokinole.rules.effects import first_struck, stayed_near_target
from crokinole.rules.hiding import is_hidden
from crokinole.rules.judging import opposing
from crokinole.state import State
from crokinole.steps import ShotOutcome

# For each field of a Style, these are the kinds of candidate that are meant to end in that way.
_KINDS_BY_ENDING: Final = {
    "twenty": ("20 off a disc", "20 and take-out", "bump"),
    "peel": ("peel",),
    "stick": ("hit and stick",),
    "hide": ("hide", "hit and hide"),
    "double": ("double",),
    "bank": ("off a post", "combination"),
}


def priority_factor(style: Style, kind: str) -> float:
    """Return the factor by which a computer's playing style favours trying a shot of this `kind`."""
    return 1 + sum(getattr(style, ending) for ending, kinds in _KINDS_BY_ENDING.items() if kind in kinds) / 8


def style_bonus(style: Style, before: State, outcome: ShotOutcome, after: State) -> float:
    """Return the tally points that a style adds to a shot's value, for the ways in which the shot ended."""
    endings = shot_endings(before, outcome, after, check_hiding=bool(style.hide))
    return sum(getattr(style, ending) for ending in endings)


def shot_endings(before: State, outcome: ShotOutcome, after: State, check_hiding: bool = True) -> list[str]:
    """Return the names of what a shot achieved, of "twenty", "peel", "stick", "hide", "double" and "bank".

    These are the fields of `Style`.

    Finding out whether a disc is hidden is slow, so `check_hiding` can turn that off.
    """
    shot_disc = after.discs[outcome.disc]
    side = shot_disc.side
    targets = opposing(before, side)
    taken_out = sum(after.discs[target].place == "gutter" for target in targets)
    happened = {
        "twenty": len(after.discs_at("bowl", side)) > len(before.discs_at("bowl", side)),
        "peel": taken_out and shot_disc.place == "gutter",
        "stick": taken_out and shot_disc.place == "board" and stayed_near_target(before, outcome),
        "hide": check_hiding and is_hidden(after, shot_disc.id),
        "double": taken_out > 1,
        "bank": taken_out and first_struck(outcome) not in targets,
    }
    return [ending for ending, did_happen in happened.items() if did_happen]

"""A style of play: a taste for some kinds of shot, beyond what they are worth."""

from typing import Final

from crokinole.players.levels import Likes
from crokinole.rules.effects import first_struck, stayed
from crokinole.rules.hiding import is_hidden
from crokinole.rules.judging import opposing
from crokinole.state import State
from crokinole.steps import ShotOutcome

# The candidates that are meant to end in each way.
_KINDS: Final = {
    "twenty": ("20 off a disc", "20 and take-out", "bump"),
    "peel": ("peel",),
    "stick": ("hit and stick",),
    "hide": ("hide", "hit and hide"),
    "double": ("double",),
    "bank": ("off a post", "combination"),
}


def fondness(likes: Likes, kind: str) -> float:
    """How many times sooner it thinks of a candidate of that kind."""
    return 1 + sum(getattr(likes, name) for name, kinds in _KINDS.items() if kind in kinds) / 8


def taste(likes: Likes, before: State, outcome: ShotOutcome, after: State) -> float:
    return sum(getattr(likes, it) for it in endings(before, outcome, after, hiding=bool(likes.hide)))


def endings(before: State, outcome: ShotOutcome, after: State, hiding: bool = True) -> list[str]:
    """Which of the things that a player may like the shot did. Telling a hidden disc is slow."""
    shot = after.discs[outcome.disc]
    targets = opposing(before, shot.side)
    gone = sum(after.discs[it].place == "gutter" for it in targets)
    did = {
        "twenty": len(after.discs_at("bowl", shot.side)) > len(before.discs_at("bowl", shot.side)),
        "peel": gone and shot.place == "gutter",
        "stick": gone and shot.place == "board" and stayed(before, outcome),
        "hide": hiding and is_hidden(after, shot.id),
        "double": gone > 1,
        "bank": gone and first_struck(outcome) not in targets,
    }
    return [name for name, done in did.items() if done]

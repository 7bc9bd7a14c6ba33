"""This module says what else had to change in a round, when the player changed one thing."""

from crokinole.app.screens.study.edits import Edits
from crokinole.exercises.dealer import count_at
from crokinole.exercises.setup import Setup
from crokinole.messages import join_text, msg
from crokinole.state import State


def placing_news(edits: Edits, before: Setup, after: Setup) -> str:
    """Return how the round has moved with the discs that were set down or taken away, or "" if it has not."""
    had, has = (sum(count_at(setup.position, "hand")) for setup in (before, after))
    if has == had or not (changes := _changes(edits, before, after)):
        return ""
    why = msg("That disc must have been shot, and the players take turns.") if has < had else ""
    return join_text(" ", [why, *changes])


def skipping_news(before: State, after: Setup) -> str:
    """Return why discs have gone to the gutter as the same player shoots on, or "" if none has."""
    if not after.whole or after.state.round != before.round:
        return ""
    if len(after.state.discs_at("gutter")) <= len(before.discs_at("gutter")):
        return ""
    return msg("When you shoot on, the other turns are skipped. Their discs go to the gutter.")


def rules_news(edits: Edits, before: Setup, after: Setup) -> str:
    """Return what is no longer as it was, now that a position is under other rules, or "" if all is."""
    if edits.has_rounds(before) and not edits.has_rounds(after):
        return msg("These rules have no hammer or score to set. Choose the earlier rules to have them back.")
    return join_text(" ", _changes(edits, before, after))


def _changes(edits: Edits, before: Setup, after: Setup) -> list[str]:
    """Return a sentence for each thing about the round that differs between two setups."""
    was, now = edits.editor.standing(before), edits.editor.standing(after)
    old_sides, sides, names = before.position.seats, after.position.seats, edits.side_names(after)
    changes: list[str] = []
    if now.discs_left and now.discs_left != was.discs_left:
        changes.append(msg("Discs left are now {numbers}.", numbers=_dashed(now.discs_left)))
    if sides[now.to_shoot] != old_sides[was.to_shoot]:
        changes.append(msg("{name} is now to shoot.", name=names[sides[now.to_shoot]]))
    if now.hammer and not (was.hammer and sides[now.hammer] == old_sides[was.hammer]):
        changes.append(msg("{name} now has the hammer.", name=names[sides[now.hammer]]))
    if now.score and now.score != was.score and any((*now.score, *(was.score or ()))):
        changes.append(msg("The score is now {numbers}.", numbers=_dashed(now.score)))
    return changes


def _dashed(numbers: tuple[int, ...]) -> str:
    """Return a number for each side, written as a score is."""
    return "–".join(map(str, numbers))

"""This module finds the feats in a game that earn the engine's own trophies."""

from collections.abc import Iterator
from typing import Final

from crokinole.files.text import folded
from crokinole.play.record import Entry, Record
from crokinole.rules.effects import first_struck, take_outs
from crokinole.rules.hiding import is_hidden
from crokinole.rules.judging import shooting_side
from crokinole.state import State
from crokinole.steps import ShotOutcome

_HAT_TRICK: Final = 3
_STRONGEST_LEVEL: Final = "champion"


def feats_at(record: Record, seat: str) -> tuple[str, ...]:
    """Return the names of the trophies that the player at `seat` earned in this game.

    A computer earns none, and a friend earns theirs in their own home. Shots that were inherited from another
    game are left out.
    """
    if not record.players[seat].is_person_here:
        return ()
    feats, twenties_in_a_row, has_shot = set[str](), 0, False
    for step in record.own_steps:
        entry = record.entries[step]
        if isinstance(entry.outcome, ShotOutcome) and entry.outcome.seat == seat:
            of_shot = set(_shot_feats(record.before(step), entry, entry.outcome))
            # Looking for cover is slow, so it stops at the first that is found.
            if "hide" not in feats and _is_valid(entry) and is_hidden(entry.state, entry.outcome.disc):
                feats.add("hide")
            twenties_in_a_row, has_shot = twenties_in_a_row + 1 if "twenty" in of_shot else 0, True
            feats |= of_shot | ({"hat-trick"} if twenties_in_a_row == _HAT_TRICK else set())
    return tuple(sorted(feats.union(_winning_feats(record, seat) if has_shot else ())))


def _is_valid(entry: Entry) -> bool:
    """Return whether a step was a shot that the rules allowed."""
    return bool(entry.ruling and entry.ruling.valid)


def _shot_feats(before: State, entry: Entry, outcome: ShotOutcome) -> Iterator[str]:
    """Yield the name of each trophy that one shot earned by what it sank and took out."""
    if not _is_valid(entry):
        return
    effects, first = entry.effects(before), first_struck(outcome)
    taken_out = take_outs(before, outcome, effects)
    if effects.twenties(shooting_side(before, outcome.seat, outcome.disc)):
        yield "twenty"
    if first is not None and any(disc.id == outcome.disc for disc in effects.sunk):
        yield "ricochet"
    if taken_out:
        yield "take-out"
    if taken_out > 1:
        yield "double"
    if taken_out and first == "post":
        yield "off-a-post"


def _winning_feats(record: Record, seat: str) -> Iterator[str]:
    """Yield the name of each trophy that the result earned.

    Somebody on both sides earns none. A resignation is a win, but no computer has been beaten by it.
    """
    sides, name = record.start.seats, folded(record.players[seat].name)
    if not (record.over and record.over.winner == sides[seat]):
        return
    beaten = [player for other, player in record.players.items() if sides[other] != sides[seat]]
    if not any(player.is_named_person and folded(player.name) == name for player in beaten):
        yield "win"
        if not record.resigned and any(player.level == _STRONGEST_LEVEL for player in beaten):
            yield "giant"

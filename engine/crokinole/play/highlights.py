"""This module picks the shot of a game, and the shot to offer for sending."""

from collections.abc import Collection

from crokinole.play.record import Record
from crokinole.rules.effects import first_struck, take_outs
from crokinole.steps import ShotOutcome


def shot_of_the_game(record: Record) -> int | None:
    """Return the number of the step with the winners' finest shot, or None if they had none worth seeing.

    A person's shot comes before any computer's, and of two as fine, the later.
    """
    ranked = []
    for step, entry in enumerate(record.entries):
        outcome = entry.outcome
        if not (record.over and isinstance(outcome, ShotOutcome) and entry.ruling and entry.ruling.valid):
            continue
        before, side = record.before(step), record.start.seats[outcome.seat]
        effects = entry.effects(before)
        twenties, cleared = effects.twenties(side), take_outs(before, outcome, effects)
        # A 20 off another disc is rarer than an open one, and a double is far rarer than two take-outs.
        merit = twenties * (3 if first_struck(outcome) is None else 5) + 2 * cleared**2
        if merit and side == record.over.winner:
            ranked.append((outcome.seat in record.people, merit, step))
    return max(ranked)[2] if ranked else None


def shot_to_send(record: Record, own_seats: Collection[str]) -> int:
    """Return the number of the step that the people at `own_seats` most likely want to send.

    That is the shot of the game, unless they lost; or else their last shot; or else anybody's. The record
    must have a shot.
    """
    shots = {
        step: entry.outcome.seat
        for step, entry in enumerate(record.entries)
        if isinstance(entry.outcome, ShotOutcome)
    }
    sides, finest = record.start.seats, shot_of_the_game(record)
    if finest is not None and (not own_seats or sides[shots[finest]] in map(sides.get, own_seats)):
        return finest
    return max(shots, key=lambda step: (shots[step] in own_seats, step))

"""What ratings and charts need to know of a game, so that its record need not be read again."""

from collections.abc import Iterator
from typing import Final

import msgspec

from crokinole.play.record import HUMAN, Entry, Record
from crokinole.play.scorecard import scorecard
from crokinole.rules.effects import take_outs
from crokinole.rules.hiding import is_hidden
from crokinole.rules.judging import opposing
from crokinole.state import State
from crokinole.steps import ShotOutcome

KINDS: Final = ("Open 20", "Take-out", "Staying on", "Hidden disc", "Double", "20 off a disc")
_BY_THE_HOLE: Final = 4  # disc radii from the centre, within which a disc offers a 20

Count = tuple[int, int]  # tried, and made


class Part(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """One seat's part in a game. The rest is only for people."""

    name: str
    level: str
    side: int
    kinds: tuple[Count, ...] = ()  # in the order of KINDS
    with_hammer: Count = (0, 0)  # rounds, and those won
    without: Count = (0, 0)


class Digest(msgspec.Struct, frozen=True, array_like=True, gc=False):
    parts: tuple[Part, ...] = ()
    score: tuple[int, ...] = ()
    winner: int | None = None
    unrated: str = ""  # why, if it is


def digest(record: Record) -> Digest:
    parts, lines = (
        [],
        scorecard(record)[len(record.before(record.own_steps.start).rounds) - len(record.start.rounds) :],
    )
    contested = len(set(record.start.seats.values())) > 1
    for seat, player in record.players.items():
        side, name = record.start.seats[seat], player.name.strip()
        if player.level != HUMAN or not name:
            parts.append(Part(name, player.level, side))
            continue
        shots = [it for at in record.own_steps for it in _kinds(record.before(at), record.entries[at], seat)]
        kinds = tuple(_count([made for it, made in shots if it == kind]) for kind in KINDS)
        rounds = [(it.hammer == side, _won(it.tally, side)) for it in lines if it.tally and contested]
        with_hammer, without = (_count([won for had, won in rounds if had == it]) for it in (True, False))
        parts.append(Part(name, HUMAN, side, kinds, with_hammer, without))
    return Digest(
        tuple(parts), record.state.score, record.over.winner if record.over else None, unrated(record)
    )


def unrated(record: Record) -> str:
    """Why the game does not count towards a rating, or nothing."""
    people, start = [record.players[seat] for seat in record.people], record.start
    hands = {it.hand for it in people} | {it.stroke.hand for it in record.entries if it.stroke}
    sides = set(start.seats.values())
    discs = {sum(disc.side == side for disc in start.discs) for side in sides}
    names = {it.name.strip().casefold() for it in people}
    reasons = {
        "it is not finished": not record.over,
        "it has no opponent": len(sides) < 2 or not people,
        "a player gave no name of their own": "" in names or len(names) < len(people),
        "it was played on from another game": record.forked_from,
        "it had help: a hint, an undo, or the whole path on show": record.helped,
        "it was played with the exact hand": "exact" in hands,
        "it had a handicap": len(discs) > 1 or len(set(start.score)) > 1,
        "it was only a tie-break": not any(it.ruling and it.counted for it in record.entries),
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def _kinds(before: State, entry: Entry, seat: str) -> Iterator[tuple[str, bool]]:
    """Each kind of shot that the position offered, and whether it came off."""
    outcome = entry.outcome
    if not (isinstance(outcome, ShotOutcome) and outcome.seat == seat and entry.ruling and entry.counted):
        return
    side, valid, did = before.discs[outcome.disc].side, entry.ruling.valid, entry.effects(before)
    targets, sunk = opposing(before, side), valid and did.twenties(side) > 0
    gone = take_outs(before, outcome, did) if valid else 0
    if not targets:
        yield "Open 20", sunk
        return
    yield "Take-out", gone > 0
    if gone:
        yield "Staying on", entry.state.discs[outcome.disc].place != "gutter"
    if all(is_hidden(before, it) for it in targets):
        yield "Hidden disc", valid
    if len(targets) > 1:
        yield "Double", gone > 1
    if any(before.discs[it].r < _BY_THE_HOLE * before.board.disc_radius for it in targets):
        yield "20 off a disc", sunk


def _won(tally: tuple[int, ...], side: int) -> bool:
    return all(tally[side] > count for other, count in enumerate(tally) if other != side)


def _count(made: list[bool]) -> Count:
    return len(made), sum(made)

"""This module gives the standard ruling on a shot, and clears the board after it."""

import math
from typing import Final

from msgspec.structs import replace

from crokinole.board import Board, Point
from crokinole.discs import Disc
from crokinole.messages import msg
from crokinole.physics.spots import free_spot
from crokinole.rules.rings import INNER, goes_by_number, reaches_fifteen, ring_at
from crokinole.shots import polar_point
from crokinole.state import State
from crokinole.steps import Ruling, ShotOutcome

_HIT: Final = Ruling(True, msg("An opposing disc was hit."))
_ANY_SHOT_STANDS: Final = Ruling(True, msg("With nothing to hit, any shot stands."))
_NOT_HIT_REASON: Final = msg("No opposing disc was hit.")
# By `centre_rule` and whether the shot met it: the reason where the inner ring counts 15, and elsewhere.
_OPEN_SHOT_REASONS: Final = {
    ("enter", True): (msg("The shot reached the 15 line."), msg("The shot reached the inner line.")),
    ("enter", False): (
        msg("The shot did not reach the 15 line."),
        msg("The shot did not reach the inner line."),
    ),
    ("finish", True): (
        msg("The shot finished on or inside the 15 line."),
        msg("The shot finished on or inside the inner line."),
    ),
    ("finish", False): (
        msg("The shot did not finish on or inside the 15 line."),
        msg("The shot did not finish on or inside the inner line."),
    ),
}


def opposing(state: State, side: int) -> tuple[int, ...]:
    """Return the ids of the other sides' discs on the board, of which `side` has to hit one.

    A neutral disc is not among them.

    >>> state = deal({"south": 0, "north": 1}, [1, 1])
    >>> opposing(state.with_discs([state.discs[1].set_down(0, 150)]), 0)
    (1,)
    """
    return tuple(
        [disc.id for disc in state.discs if disc.place == "board" and disc.side != side and not disc.neutral]
    )


def shooting_side(state: State, seat: str, disc: int) -> int:
    """Return the side for which `seat` shoots `disc`: the disc's, or the seat's if the disc is neutral."""
    shot_disc = state.discs[disc]
    return state.seats[seat] if shot_disc.neutral else shot_disc.side


def hits(outcome: ShotOutcome) -> list[tuple[int, int]]:
    """Return the pairs of discs that met in the chain of hits that the shot disc began, in order.

    In each pair, the disc that was struck earlier comes first. A dead disc, one that has left the surface, is
    no link in the chain.
    """
    left_at, struck = outcome.motion.left_at, {outcome.disc}
    chain: list[tuple[int, int]] = []
    waiting: list[tuple[int, int]] = []  # contacts of one instant that no struck disc has had a part in yet
    instant = None
    for contact in outcome.motion.contacts:
        t, a, b = contact.t, contact.a, contact.b
        if not isinstance(b, int) or t >= left_at.get(a, math.inf) or t >= left_at.get(b, math.inf):
            continue
        if t != instant:
            instant, waiting = t, []
        waiting.append((a, b))
        # Contacts of one instant pass the chain on in whatever order they were listed.
        index = len(waiting) - 1
        while index < len(waiting):
            a, b = waiting[index]
            if a in struck or b in struck:
                chain.append((a, b) if a in struck else (b, a))
                struck.update(waiting.pop(index))
                index = 0
            else:
                index += 1
    return chain


def involved(outcome: ShotOutcome) -> frozenset[int]:
    """Return the ids of the shot disc and of every disc that it struck, directly or down a chain."""
    shot_disc = frozenset((outcome.disc,))
    return shot_disc.union(*hits(outcome)) if outcome.motion.contacts else shot_disc


def foul(state: State, outcome: ShotOutcome, reason: str, rule: str = "") -> Ruling:
    """Return a ruling that a shot taken from `state` is a foul, for `reason`. `judge_shot` may answer it.

    It removes the shooter's side's discs, as `state.rules.foul_removes` says. `rule` names what was broken,
    so that a modifier can waive it.
    """
    lost = involved(outcome) if state.rules.foul_removes == "involved" else {outcome.disc}
    side = shooting_side(state, outcome.seat, outcome.disc)
    return Ruling(False, reason, tuple(sorted(disc for disc in lost if state.discs[disc].side == side)), rule)


def judge(state: State, outcome: ShotOutcome) -> Ruling:
    """Return the standard ruling: hit an opposing disc if there is one, and otherwise play to the centre.

    `state` is the position before the shot. This ignores modifiers, so in `apply_outcome` use
    `referee.judge`.
    """
    if targets := opposing(state, shooting_side(state, outcome.seat, outcome.disc)):
        for first, second in hits(outcome):
            if first in targets or second in targets:
                return _HIT
        return foul(state, outcome, _NOT_HIT_REASON, "hit")
    if state.rules.centre_rule == "off":
        return _ANY_SHOT_STANDS
    valid = _played_to_centre(state, outcome)
    by_number, by_place = _OPEN_SHOT_REASONS[state.rules.centre_rule, valid]
    reason = by_number if goes_by_number(INNER, state.rules) else by_place
    return Ruling(True, reason) if valid else foul(state, outcome, reason, "centre")


def _played_to_centre(state: State, outcome: ShotOutcome) -> bool:
    """Return whether the shot disc, or one that it moved and that is not neutral, met the `centre_rule`."""
    rules, motion = state.rules, outcome.motion
    for number in involved(outcome):
        disc = motion.rest[number]
        if disc.neutral and number != outcome.disc:
            continue
        r = math.inf if disc.place == "gutter" or number in motion.left_at else disc.r
        if rules.centre_rule == "enter":
            r = min(r, motion.nearest.get(number, math.inf))
        if reaches_fifteen(r, rules, state.board, disc.radius):
            return True
    return False


def clear_board(state: State, outcome: ShotOutcome, ruling: Ruling) -> State:
    """Return the state after a shot and its ruling, with the 20s and the lost discs taken off the board.

    20s go to their bowls. Fouled discs, dead discs, those on the outer line and a neutral one in the hole go
    to the gutter. `state` is the position before the shot. The turn is left as it was: see `pass_turn`.
    """
    rules, board, motion = state.rules, state.board, outcome.motion
    lifted: list[Disc] = []
    discs, lost = list(motion.rest), (*ruling.removed, *motion.left_at)
    is_any_tilted = False
    for disc in motion.rest:
        place = disc.place
        if place == "gutter" or (place == "hand" and disc.id not in lost):
            continue
        number = disc.id
        if disc.pose:
            is_any_tilted = True
        if number in lost or (
            place == "board" and ring_at(math.hypot(disc.x, disc.y), rules, board, disc.radius) is None
        ):
            discs[number] = disc.moved_to("gutter")
            lifted.append(disc)
        elif place == "hole":
            discs[number] = disc.moved_to("gutter" if disc.neutral else "bowl")
            lifted.append(disc)
    state = replace(state, discs=(*discs, *state.discs[len(discs) :]))
    return lay_flat(state, lifted) if is_any_tilted else state


def lay_flat(state: State, lifted: list[Disc]) -> State:
    """Return `state` with any tilted disc laid flat that may have leant on the removed discs, `lifted`.

    Such a disc keeps its value, and does not become a 20. Call this after lifting discs yourself, with the
    new state and those discs as they lay before.
    """
    if not lifted or not any(disc.pose for disc in state.discs):
        return state
    loose = [(disc.pose.z, disc) for disc in _touching_discs(lifted, state) if disc.pose]
    state = state.with_discs(disc.moved_to("hand") for _, disc in loose)
    for _, disc in sorted(loose, key=lambda pair: pair[0]):
        wanted = _spot_outside_hole(disc, state.board)
        spot = free_spot(wanted, state.discs, state.board, disc.radius, state.posts)
        state = state.with_discs([disc.set_down(*spot)])
    return state


def _touching_discs(lifted: list[Disc], state: State) -> list[Disc]:
    """Return the discs on the board that touch one of the `lifted` discs, directly or through others.

    The chain matters because a leaner's prop may itself be propped.
    """
    chain, apart = list(lifted), list(state.discs_at("board"))
    for link in chain:
        chain += [disc for disc in apart if _are_touching(disc, link, state.board)]
        apart = [disc for disc in apart if disc not in chain]
    return chain[len(lifted) :]


def _are_touching(disc: Disc, other: Disc, board: Board) -> bool:
    """Return whether two discs, as seen from above, are near enough for one to lean on the other."""
    # A tilted disc reaches a little past its radius, and one at rest may leave a hair's gap.
    reach = disc.radius_on(board) + other.radius_on(board) + 0.5
    return math.dist((disc.x, disc.y), (other.x, other.y)) < reach


def _spot_outside_hole(disc: Disc, board: Board) -> Point:
    """Return where `disc` lies, moved outwards if a flat disc there would drop into the hole."""
    nearest = board.hanger_distance(disc.radius_on(board))
    if disc.r >= nearest:
        return disc.x, disc.y
    return polar_point(nearest, math.degrees(math.atan2(disc.y, disc.x)))

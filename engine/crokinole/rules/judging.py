"""This module gives the standard ruling on a shot, and clears the board after it."""

import math
from itertools import groupby
from typing import Final

from crokinole.board import Board, Point
from crokinole.discs import Disc
from crokinole.messages import msg
from crokinole.physics.spots import free_spot
from crokinole.rules.rings import reaches_fifteen, ring_value
from crokinole.shots import polar_point
from crokinole.state import State
from crokinole.steps import Ruling, ShotOutcome

_HIT: Final = Ruling(True, msg("An opposing disc was hit."))
_ANY_SHOT_STANDS: Final = Ruling(True, msg("With nothing to hit, any shot stands."))
_REACHED: Final = Ruling(True, msg("The shot reached the 15 line."))
_FINISHED: Final = Ruling(True, msg("The shot finished on or inside the 15 line."))
_NOT_HIT_REASON: Final = msg("No opposing disc was hit.")
_NOT_REACHED_REASON: Final = msg("The shot did not reach the 15 line.")
_NOT_FINISHED_REASON: Final = msg("The shot did not finish on or inside the 15 line.")


def opposing(state: State, side: int) -> tuple[int, ...]:
    """Return the ids of the other sides' discs on the board, of which `side` has to hit one.

    >>> state = deal({"south": 0, "north": 1}, [1, 1])
    >>> opposing(state.with_discs([state.discs[1].set_down(0, 150)]), 0)
    (1,)
    """
    return tuple(disc.id for disc in state.discs if disc.place == "board" and disc.side != side)


def hits(outcome: ShotOutcome) -> list[tuple[int, int]]:
    """Return the pairs of discs that met in the chain of hits that the shot disc began, in order.

    In each pair, the disc that was struck earlier comes first. A dead disc, one that has left the surface, is
    no link in the chain.
    """
    left_at = outcome.motion.left_at
    live = [
        (contact.t, contact.a, contact.b)
        for contact in outcome.motion.contacts
        if isinstance(contact.b, int)
        and contact.t < min(left_at.get(contact.a, math.inf), left_at.get(contact.b, math.inf))
    ]
    struck = {outcome.disc}
    chain: list[tuple[int, int]] = []
    for _, simultaneous in groupby(live, key=lambda contact: contact[0]):
        # Contacts of one instant pass the chain on in whatever order they were listed.
        waiting = [(a, b) for _, a, b in simultaneous]
        while pair := next((pair for pair in waiting if struck.intersection(pair)), None):
            waiting.remove(pair)
            chain.append(pair if pair[0] in struck else (pair[1], pair[0]))
            struck.update(pair)
    return chain


def involved(outcome: ShotOutcome) -> frozenset[int]:
    """Return the ids of the shot disc and of every disc that it struck, directly or down a chain."""
    return frozenset({outcome.disc}).union(*hits(outcome))


def foul(state: State, outcome: ShotOutcome, reason: str, rule: str = "") -> Ruling:
    """Return a ruling that a shot taken from `state` is a foul, for `reason`. `judge_shot` may answer it.

    It removes the shooter's side's discs, as `state.rules.foul_removes` says. `rule` names what was broken,
    so that a modifier can waive it.
    """
    lost = involved(outcome) if state.rules.foul_removes == "involved" else {outcome.disc}
    side = state.discs[outcome.disc].side
    return Ruling(False, reason, tuple(sorted(disc for disc in lost if state.discs[disc].side == side)), rule)


def judge(state: State, outcome: ShotOutcome) -> Ruling:
    """Return the standard ruling: hit an opposing disc if there is one, and otherwise play to the centre.

    `state` is the position before the shot. This ignores modifiers, so in `apply_outcome` use
    `referee.judge`.
    """
    moved, motion = involved(outcome), outcome.motion
    if targets := opposing(state, state.discs[outcome.disc].side):
        if moved.intersection(targets):
            return _HIT
        return foul(state, outcome, _NOT_HIT_REASON, "hit")
    if state.rules.centre_rule == "off":
        return _ANY_SHOT_STANDS
    alive = [motion.rest[disc] for disc in moved if disc not in motion.left_at]
    finished = any(
        disc.place != "gutter" and reaches_fifteen(disc.r, state.rules, state.board) for disc in alive
    )
    if state.rules.centre_rule == "enter":
        nearest = min(motion.nearest.get(disc, math.inf) for disc in moved)
        if finished or reaches_fifteen(nearest, state.rules, state.board):
            return _REACHED
        return foul(state, outcome, _NOT_REACHED_REASON, "centre")
    if finished:
        return _FINISHED
    return foul(state, outcome, _NOT_FINISHED_REASON, "centre")


def clear_board(state: State, outcome: ShotOutcome, ruling: Ruling) -> State:
    """Return the state after a shot and its ruling, with the 20s and the lost discs taken off the board.

    20s go to their bowls. Fouled discs, dead discs and those on the outer line go to the gutter. `state` is
    the position before the shot. The turn is left as it was: see `pass_turn`.
    """
    lifted: list[Disc] = []
    discs = list(outcome.motion.rest)
    for disc in outcome.motion.rest:
        if disc.place == "gutter":
            continue
        out = disc.place == "board" and not ring_value(disc.r, state.rules, state.board)
        if out or disc.id in ruling.removed or disc.id in outcome.motion.left_at:
            discs[disc.id] = disc.moved_to("gutter")
        elif disc.place == "hole":
            discs[disc.id] = disc.moved_to("bowl")
        else:
            continue
        lifted.append(disc)
    return lay_flat(state.with_discs(discs), lifted)


def lay_flat(state: State, lifted: list[Disc]) -> State:
    """Return `state` with any tilted disc laid flat that may have leant on the removed discs, `lifted`.

    Such a disc keeps its value, and does not become a 20. Call this after lifting discs yourself, with the
    new state and those discs as they lay before.
    """
    if not any(disc.pose for disc in state.discs):
        return state
    loose = [(disc.pose.z, disc) for disc in _touching_discs(lifted, state) if disc.pose]
    state = state.with_discs(disc.moved_to("hand") for _, disc in loose)
    for _, disc in sorted(loose, key=lambda pair: pair[0]):
        spot = free_spot(_spot_outside_hole(disc, state.board), state.discs, state.board)
        state = state.with_discs([disc.set_down(*spot)])
    return state


def _touching_discs(lifted: list[Disc], state: State) -> list[Disc]:
    """Return the discs on the board that touch one of the `lifted` discs, directly or through others.

    The chain matters because a leaner's prop may itself be propped.
    """
    # Seen from above, a tilted disc reaches a little past its radius, and one at rest may leave a hair's gap.
    touching = 2 * state.board.disc_radius + 0.5
    chain, apart = list(lifted), list(state.discs_at("board"))
    for link in chain:
        chain += [disc for disc in apart if math.dist((disc.x, disc.y), (link.x, link.y)) < touching]
        apart = [disc for disc in apart if disc not in chain]
    return chain[len(lifted) :]


def _spot_outside_hole(disc: Disc, board: Board) -> Point:
    """Return where `disc` lies, moved outwards if a flat disc there would drop into the hole."""
    if disc.r >= board.heaviest_hanger:
        return disc.x, disc.y
    return polar_point(board.heaviest_hanger, math.degrees(math.atan2(disc.y, disc.x)))

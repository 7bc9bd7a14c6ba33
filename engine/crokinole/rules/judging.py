"""The standard ruling on a shot, and the clearing of the board that follows it."""

import math
from itertools import groupby

from crokinole.board import Board, Point
from crokinole.discs import Disc
from crokinole.physics.spots import free_spot
from crokinole.rules.rings import reaches_fifteen, ring_value
from crokinole.shots import polar
from crokinole.state import State
from crokinole.steps import Ruling, ShotOutcome


def opposing(state: State, side: int) -> tuple[int, ...]:
    """The ids of the other sides' discs on the board, of which `side` has to hit one.

    >>> state = deal({"south": 0, "north": 1}, [1, 1])
    >>> opposing(state.with_discs([state.discs[1].set_down(0, 150)]), 0)
    (1,)
    """
    return tuple(disc.id for disc in state.discs if disc.place == "board" and disc.side != side)


def hits(outcome: ShotOutcome) -> list[tuple[int, int]]:
    """The pairs of discs that met down the chain from the shot disc, in order, the earlier-struck first.

    A dead disc, one that has left the surface, is no link in the chain.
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
    for _, together in groupby(live, key=lambda contact: contact[0]):
        # Contacts of one instant pass the chain on in whatever order they were listed.
        waiting = [(a, b) for _, a, b in together]
        while pair := next((pair for pair in waiting if struck.intersection(pair)), None):
            waiting.remove(pair)
            chain.append(pair if pair[0] in struck else (pair[1], pair[0]))
            struck.update(pair)
    return chain


def involved(outcome: ShotOutcome) -> frozenset[int]:
    """The ids of the shot disc and of every disc struck, directly or down a chain."""
    return frozenset({outcome.disc}).union(*hits(outcome))


def foul(state: State, outcome: ShotOutcome, reason: str, rule: str = "") -> Ruling:
    """A ruling of foul, for `reason`, on a shot taken from `state`: what `judge_shot` answers to call one.

    It removes the shooter's side's discs, as `state.rules.foul_removes` says. `rule` names what was broken,
    so that a modifier can waive it.
    """
    lost = involved(outcome) if state.rules.foul_removes == "involved" else {outcome.disc}
    side = state.discs[outcome.disc].side
    return Ruling(False, reason, tuple(sorted(it for it in lost if state.discs[it].side == side)), rule)


def judge(state: State, outcome: ShotOutcome) -> Ruling:
    """The standard ruling: hit an opposing disc if there is one, and otherwise play to the centre.

    `state` is the position before the shot. This ignores modifiers, so in `apply_outcome` use
    `referee.judge`.
    """
    moved, motion = involved(outcome), outcome.motion
    if targets := opposing(state, state.discs[outcome.disc].side):
        if moved.intersection(targets):
            return Ruling(True, "An opposing disc was hit.")
        return foul(state, outcome, "No opposing disc was hit.", "hit")
    if state.rules.centre_rule == "off":
        return Ruling(True, "With nothing to hit, any shot stands.")
    alive = [motion.rest[disc] for disc in moved if disc not in motion.left_at]
    finished = any(
        disc.place != "gutter" and reaches_fifteen(disc.r, state.rules, state.board) for disc in alive
    )
    if state.rules.centre_rule == "enter":
        nearest = min(motion.nearest.get(disc, math.inf) for disc in moved)
        if finished or reaches_fifteen(nearest, state.rules, state.board):
            return Ruling(True, "The shot reached the 15 line.")
        return foul(state, outcome, "The shot did not reach the 15 line.", "centre")
    if finished:
        return Ruling(True, "The shot finished on or inside the 15 line.")
    return foul(state, outcome, "The shot did not finish on or inside the 15 line.", "centre")


def clear_board(state: State, outcome: ShotOutcome, ruling: Ruling) -> State:
    """The state after the ruling: 20s in their bowls, and fouled, dead and outer-line discs in the gutter.

    `state` is the position before the shot. The turn is left as it was: see `pass_turn`.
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
    """Lay down any disc that the `lifted` may have held up, so that it keeps its value and is no 20.

    Call it after lifting discs yourself, with the new state and those discs as they lay before.
    """
    if not any(disc.pose for disc in state.discs):
        return state
    loose = [(disc.pose.z, disc) for disc in _in_touch(lifted, state) if disc.pose]
    state = state.with_discs(disc.moved_to("hand") for _, disc in loose)
    for _, disc in sorted(loose, key=lambda pair: pair[0]):
        state = state.with_discs(
            [disc.set_down(*free_spot(_clear_of_the_drop(disc, state.board), state.discs, state.board))]
        )
    return state


def _in_touch(lifted: list[Disc], state: State) -> list[Disc]:
    """The discs that touch one of the `lifted`, or down a chain: a leaner's prop may itself be propped."""
    # Seen from above, a tilted disc reaches a little past its radius, and one at rest may leave a hair's gap.
    touching = 2 * state.board.disc_radius + 0.5
    chain, apart = list(lifted), list(state.discs_at("board"))
    for link in chain:
        chain += [it for it in apart if math.dist((it.x, it.y), (link.x, link.y)) < touching]
        apart = [it for it in apart if it not in chain]
    return chain[len(lifted) :]


def _clear_of_the_drop(disc: Disc, board: Board) -> Point:
    """Where it lies, or as near as a flat disc stays out of the hole."""
    if disc.r >= board.heaviest_hanger:
        return disc.x, disc.y
    return polar(board.heaviest_hanger, math.degrees(math.atan2(disc.y, disc.x)))

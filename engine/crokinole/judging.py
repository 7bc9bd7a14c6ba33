"""The standard ruling on a shot, and the clearing of the board that follows it."""

import math
from itertools import groupby

from crokinole.board import BOARD, HEAVIEST_HANGER
from crokinole.discs import Disc
from crokinole.rings import reaches_fifteen, ring_value
from crokinole.spots import free_spot
from crokinole.state import State
from crokinole.steps import Ruling, ShotOutcome


def opposing(state: State, side: int) -> tuple[int, ...]:
    """The discs on the board that `side` has to hit one of."""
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
    """The shot disc and every disc struck, directly or down a chain."""
    return frozenset({outcome.disc}).union(*hits(outcome))


def foul(state: State, outcome: ShotOutcome, reason: str) -> Ruling:
    """A foul for `reason`, which costs the shooter's side the discs that the game's options say."""
    lost = involved(outcome) if state.rules.foul_removes == "involved" else {outcome.disc}
    side = state.discs[outcome.disc].side
    return Ruling(False, reason, tuple(sorted(disc for disc in lost if state.discs[disc].side == side)))


def judge(state: State, outcome: ShotOutcome) -> Ruling:
    """The standard ruling: hit an opposing disc if there is one, and otherwise play to the centre."""
    moved, motion = involved(outcome), outcome.motion
    if targets := opposing(state, state.discs[outcome.disc].side):
        if moved.intersection(targets):
            return Ruling(True, "An opposing disc was hit.")
        return foul(state, outcome, "No opposing disc was hit.")
    if state.rules.centre_rule == "enter":
        if any(reaches_fifteen(motion.nearest.get(disc, math.inf), state.rules) for disc in moved):
            return Ruling(True, "The shot reached the 15 line.")
        return foul(state, outcome, "The shot did not reach the 15 line.")
    alive = [motion.rest[disc] for disc in moved if disc not in motion.left_at]
    if any(disc.place != "gutter" and reaches_fifteen(disc.r, state.rules) for disc in alive):
        return Ruling(True, "The shot finished on or inside the 15 line.")
    return foul(state, outcome, "The shot did not finish on or inside the 15 line.")


def clear_board(state: State, outcome: ShotOutcome, ruling: Ruling) -> State:
    """The state after the ruling: 20s in their bowls, and fouled, dead and outer-line discs in the gutter."""
    lifted: list[Disc] = []
    discs = list(outcome.motion.rest)
    for disc in outcome.motion.rest:
        if disc.place == "gutter":
            continue
        out = disc.place == "board" and not ring_value(disc.r, state.rules)
        if out or disc.id in ruling.removed or disc.id in outcome.motion.left_at:
            discs[disc.id] = disc.moved_to("gutter")
        elif disc.place == "hole":
            discs[disc.id] = disc.moved_to("bowl")
        else:
            continue
        lifted.append(disc)
    return lay_flat(state.with_discs(discs), lifted)


def lay_flat(state: State, lifted: list[Disc]) -> State:
    """Lay down any disc that lay on one of the `lifted`, so that it keeps its value and is no 20."""
    for disc in state.discs_at("board"):
        if disc.pose and any(_lies_on(disc, other) for other in lifted):
            scale = max(disc.r, HEAVIEST_HANGER) / disc.r if disc.r else 0
            wanted = (disc.x * scale, disc.y * scale) if scale else (0.0, HEAVIEST_HANGER)
            others = [other for other in state.discs if other.id != disc.id]
            state = lay_flat(state.with_discs([disc.set_down(*free_spot(wanted, others))]), [disc])
    return state


def _lies_on(disc: Disc, other: Disc) -> bool:
    def height(of: Disc) -> float:
        sunk = BOARD.hole_depth if of.place == "hole" else 0
        return of.pose.z if of.pose else BOARD.disc_height / 2 - sunk

    near = math.dist((disc.x, disc.y), (other.x, other.y)) < 2 * BOARD.disc_radius
    return near and height(disc) > height(other)

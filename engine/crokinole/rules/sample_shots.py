"""This module makes up shots, to find out whether a game judges by the standard rules."""

from collections.abc import Callable

from crokinole.board import Point
from crokinole.errors import PluginError
from crokinole.motion import Contact, Motion
from crokinole.physics.spots import free_spot
from crokinole.rules import judging
from crokinole.shots import Shot, seat_point
from crokinole.state import State
from crokinole.steps import Pick, Ruling, Shoot, ShotOutcome


def _shot_stopping_at(state: State, pick: Pick, spot: Point, struck: int | None = None) -> ShotOutcome:
    """Return a made-up shot outcome, without physics, in which the disc stops at or near `spot`.

    If `struck` is a disc's id, the shot is recorded as having touched that disc.
    """
    others = [disc for disc in state.discs if disc.id != pick.disc]
    disc = state.discs[pick.disc]
    disc = disc.set_down(*free_spot(spot, others, state.board, disc.radius, state.posts))
    contacts = () if struck is None else (Contact(0.2, pick.disc, struck, 0.5),)
    motion = Motion(state.with_discs([disc]).discs, 1.0, contacts, nearest={pick.disc: disc.r})
    return ShotOutcome(pick.seat, pick.disc, Shot(speed=0.8), motion)


def sample_valid_outcome(state: State, step: Shoot) -> ShotOutcome:
    """Return a made-up outcome of a shot that is valid by the standard rules, to test a variant with.

    The disc touches the first target, if there is one, and stops in the 15.
    """
    pick, board = step.picks[0], state.board
    spot = seat_point(pick.seat, 0, -(board.hole_radius + board.fifteen_line) / 2)
    return _shot_stopping_at(state, pick, spot, next(iter(step.targets), None))


def sample_short_outcome(state: State, step: Shoot) -> ShotOutcome:
    """Return a made-up outcome of a shot that touches nothing and stops in the 5, to test a variant with."""
    pick, board = step.picks[0], state.board
    return _shot_stopping_at(state, pick, seat_point(pick.seat, 0, -(board.ten_line + board.outer_line) / 2))


def is_judged_as_usual(judge: Callable[[State, ShotOutcome], Ruling], state: State, step: Shoot) -> bool:
    """Return whether the function `judge` rules as the standard rules do on two made-up shots.

    One is valid and the other falls short, and a plugin error counts as False.
    """
    try:
        for outcome in (sample_valid_outcome(state, step), sample_short_outcome(state, step)):
            ruling, usual = judge(state, outcome), judging.judge(state, outcome)
            if (ruling.valid, ruling.removed) != (usual.valid, usual.removed):
                return False
    except PluginError:
        return False  # the shot is made up, so the plugin is not to blame
    return True

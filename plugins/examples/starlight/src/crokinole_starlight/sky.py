"""This module has the sky of Starlight: where its stars are, which are lit, and where its comets start."""

import math
from itertools import cycle
from typing import Final, NamedTuple

import crokinole as ck

words = ck.Messages(__package__)


class Constellation(NamedTuple):
    """A `Constellation` is the stars of one round, in mm from the centre."""

    name: str
    stars: tuple[ck.Point, ...]


SKY: Final = (
    Constellation(words.msg("The Triangle"), ((0, -150), (-135, 85), (135, 85))),
    Constellation(words.msg("The Southern Cross"), ((-20, -165), (15, 160), (-150, 25), (150, 50))),
    Constellation(words.msg("Cassiopeia"), ((-165, 95), (-95, -120), (0, 58), (90, -135), (160, 105))),
)
STAR_COUNT: Final = sum(len(constellation.stars) for constellation in SKY)
MOST_STARS: Final = max(len(constellation.stars) for constellation in SKY)
_NONE_LIT: Final[tuple[int, ...]] = ()
_COMETS_RIGHT: Final = (-45.0, 45.0, -110.0, 110.0, 0.0)  # of a seat's middle, in the order that they come
_COMETS_BACK: Final = 235.0  # from the centre


def constellation(state: ck.State) -> Constellation:
    """Return the constellation that is on the board."""
    return SKY[state.note("sky", 0)]


def is_scored(state: ck.State) -> bool:
    """Return whether the constellation on the board is finished, and its stars are in the score."""
    return len(state.rounds) > state.note("sky", 0)


def stars_so_far(state: ck.State) -> int:
    """Return how many stars have been lit in the whole game."""
    return state.score[0] + (0 if is_scored(state) else len(lit_stars(state)))


def lit_stars(state: ck.State) -> list[ck.Point]:
    """Return the constellation's stars that have been lit."""
    return [constellation(state).stars[index] for index in state.note("lit", _NONE_LIT)]


def dark_stars(state: ck.State) -> list[ck.Point]:
    """Return the constellation's stars that have yet to be lit."""
    lit = lit_stars(state)
    return [star for star in constellation(state).stars if star not in lit]


def comets(state: ck.State) -> list[ck.Disc]:
    """Return the comets that lie on the board."""
    return [disc for disc in state.discs if disc.neutral and disc.place == "board"]


def with_stars_lit(state: ck.State, star_size: float) -> ck.State:
    """Return `state` with each dark star lit that has a comet within `star_size` mm. That comet is spent."""
    for star in dark_stars(state):
        comet = min(comets(state), key=lambda comet: distance(comet, star), default=None)
        if comet and distance(comet, star) <= star_size:
            lit = (*state.note("lit", _NONE_LIT), constellation(state).stars.index(star))
            state = ck.lay_flat(state.with_discs([comet.moved_to("gutter")]), [comet]).with_notes(lit=lit)
    return state


def with_comets(state: ck.State) -> ck.State:
    """Return `state` with as many comets as dark stars. New ones come before each player in turn."""
    spare = [disc for disc in state.discs_at("gutter") if disc.neutral]
    seats = (state.turn, *ck.to_the_left(state, state.turn)[:-1])
    wanted = len(dark_stars(state)) - len(comets(state))
    for number, comet, seat in zip(range(wanted), spare, cycle(seats), strict=False):
        right = _COMETS_RIGHT[number // len(seats)]
        spot = ck.seat_point(seat, right, -math.sqrt(_COMETS_BACK**2 - right**2))
        free = ck.free_spot(spot, state.discs, state.board, posts=state.posts)
        state = state.with_discs([comet.set_down(*free)])
    return state


def distance(comet: ck.Disc, star: ck.Point) -> float:
    """Return how far the middle of `comet` is from the middle of `star`, in mm."""
    return math.dist((comet.x, comet.y), star)

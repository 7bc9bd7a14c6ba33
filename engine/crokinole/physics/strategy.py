"""This module holds every difference between simulating a shot exactly and estimating it."""

from dataclasses import dataclass
from typing import Final

from crokinole.physics.impact import BulletImpactSolver, FormulaImpactSolver, ImpactSolver
from crokinole.physics.slide import FittedSlide, Slide


@dataclass(frozen=True, slots=True, eq=False)
class Strategy:
    """A `Strategy` says how each part of a shot is worked out. docs/physics.md explains the short cuts."""

    impact_solver: type[ImpactSolver]
    """What resolves the impacts of level discs."""
    slide: type[Slide]
    """What works out a flat disc's slide."""
    step_scale: float
    """How many times longer Bullet's steps are than in a played shot."""
    looks_up_crossings: bool
    """Whether a lone disc crosses the hole by a path from a table, instead of being stepped."""
    skips_clear_hops: bool
    """Whether a hop that would meet nothing is replaced by a slide."""
    ignores_leaving_discs: bool
    """Whether Bullet leaves out a flat disc that is near a loose one, but is sliding quickly away."""
    steps_dead_discs: bool
    """Whether Bullet steps a disc past the edge while it could still come back or clip another."""
    avoids_gutter_discs: bool
    """Whether a dead disc is kept clear of those that lay in the gutter before the shot."""
    finds_wedged_discs: bool
    """Whether a disc that ends inside another disc or a post is moved out."""
    retests_neighbours: bool
    """Whether an untouched leaner is tested for falling when a disc beside it has moved."""


EXACT: Final = Strategy(
    impact_solver=BulletImpactSolver,
    slide=Slide,
    step_scale=1.0,
    looks_up_crossings=False,
    skips_clear_hops=False,
    ignores_leaving_discs=False,
    steps_dead_discs=True,
    avoids_gutter_discs=True,
    finds_wedged_discs=True,
    retests_neighbours=True,
)
"""The strategy for a shot that is really played."""

ESTIMATED: Final = Strategy(
    impact_solver=FormulaImpactSolver,
    slide=FittedSlide,
    step_scale=2.0,
    looks_up_crossings=True,
    skips_clear_hops=True,
    ignores_leaving_discs=True,
    steps_dead_discs=False,
    avoids_gutter_discs=False,
    finds_wedged_discs=False,
    retests_neighbours=False,
)
"""The strategy for the shots that the computer tries in its search."""

"""Positions and shots that are hard on the simulator, and what can be wrong with how they end.

The geometry here is its own, so that it shares no mistake with the game's.
"""

import cmath
import math
import time
from itertools import combinations, product
from random import Random

import numpy as np

from crokinole import Disc
from crokinole.motion import Launch, Physics
from crokinole.physics import simulate, unsteady
from crokinole.rules.placement import placement_fault
from physics.shots import (
    BOARDS,
    ODD_BOARDS,
    any_disc,
    extra_posts,
    has_room,
    scatter,
    unequal_scatter,
    wild_shot,
)

SEEN = 0.2  # mm: the least overlap, or gap under a disc, that an eye could catch
_RANGES = ((0.05, 0.12, 0.4), (0.1, 0.8, 0.95), (0.1, 0.65, 0.95))
_ROUND = np.array([cmath.rect(1, math.tau * k / 96) for k in range(96)])


def shots_on(seed, boards=None):
    """Each shot's discs, launch, physics, board and extra posts; its motion; and its cost in CPU seconds."""
    rng = Random(seed)
    board = rng.choice(boards or [*BOARDS.values()])
    physics = Physics(*map(rng.choice, _RANGES)) if rng.random() < 0.5 else Physics()
    way, near = rng.uniform(0, math.tau), board.heaviest_hanger + 1e-9
    hanger = [Disc(0, 0, "board", near * math.cos(way), near * math.sin(way))] * (rng.random() < 0.5)
    reach = board.fifteen_line * rng.choice((0.8, 1.4, 2.8))
    discs = scatter(rng, rng.choice((2, 6, 10, 16, 23, 40)), reach, hanger, board)
    for _ in range(8):
        x, y, vx, vy, spin = wild_shot(rng, discs, 500, rng.choice((2000, 6000)), board)
        if any(math.dist((x, y), (it.x, it.y)) < 2.2 * board.disc_radius for it in discs):
            continue
        shot = max((it.id for it in discs), default=0) + 1
        case = (
            [*discs, Disc(shot, 0)],
            Launch(shot, x, y, vx, vy, rng.choice((spin, 200, -200))),
            physics,
            board,
            (),
        )
        motion, cost = timed(case)
        yield case, motion, cost
        discs = left_on_board(motion)


def unequal_shots_on(seed):
    """As `shots_on`, with discs of any radius and mass, extra posts, and two odd boards besides."""
    rng = Random(seed)
    board = rng.choice([*BOARDS.values(), *ODD_BOARDS.values()])
    physics = Physics(*map(rng.choice, _RANGES)) if rng.random() < 0.5 else Physics()
    posts = extra_posts(rng, rng.choice((0, 3, 16)), board)
    reach = min(board.fifteen_line * rng.choice((0.8, 1.4, 3.5)), board.surface_radius)
    discs = unequal_scatter(rng, rng.choice((2, 6, 10, 16, 23, 40)), reach, board, posts)
    for _ in range(8):
        shot = any_disc(rng, max((it.id for it in discs), default=0) + 1, board)
        targets = discs + [Disc(0, 0, "board", *post) for post in posts]
        x, y, vx, vy, spin = wild_shot(rng, targets, 500, rng.choice((1200, 2000, 6000)), board)
        if not has_room(shot.set_down(x, y), discs, board, posts, 2):
            continue
        launch = Launch(shot.id, x, y, vx, vy, rng.choice((spin, spin, 200, -200)))
        case = ([*discs, shot], launch, physics, board, posts)
        motion, cost = timed(case)
        yield case, motion, cost
        discs = left_on_board(motion)


def timed(case):
    began = time.process_time()
    motion = simulate(*case[:3], False, *case[3:])
    return motion, time.process_time() - began


def left_on_board(motion):
    """A 20 is lifted out, and whatever lay on it would be laid flat."""
    sunk = any(it.place == "hole" for it in motion.rest)
    return [it for it in motion.rest if it.place == "board" and not (sunk and it.pose)]


def faults_of(motion, physics, board, posts=()):
    lying = [it for it in motion.rest if it.place in ("board", "hole")]
    on_board = [it for it in lying if it.place == "board"]
    if motion.seconds >= 7:
        yield "cut off"
    for one, other in combinations(lying, 2):
        near = math.dist((one.x, one.y), (other.x, other.y)) < _touching(one, other, board) + 1
        if near and (deep := -gap(one, other, board)) > SEEN:
            yield f"overlap: {one.id} is {deep:.2f} mm inside {other.id}"
    for disc in (it for it in on_board if it.pose):
        z = _core(disc, board)[:, 2]
        if (min(z) - board.disc_edge > SEEN) and all(
            gap(disc, it, board) > SEEN for it in lying if it is not disc
        ):
            yield f"floating: {disc.id}"
    for disc, (px, py) in product(lying, (*board.posts, *posts)):
        if math.dist((px, py), (disc.x, disc.y)) < disc.radius_on(board) + board.post_radius + 2:
            x, y, z = _core(disc, board).T
            apart = np.sqrt(
                (x - px) ** 2 + (y - py) ** 2 + np.maximum(z - board.post_height + board.post_radius, 0) ** 2
            )
            if min(apart) < board.post_radius + board.disc_edge - SEEN:
                yield f"overlap: {disc.id} is inside a post"
    for disc in motion.rest:
        radius, rail = disc.radius_on(board), board.rail_radius * board.rail_stretch(disc.x, disc.y)
        if disc.place == "hole" and disc.r + radius > board.hole_radius + SEEN:
            yield f"overlap: {disc.id} is inside the hole's wall"
        leans = disc.pose or (disc.place == "gutter" and 2 * radius > board.gutter_width)
        if not leans and disc.r + radius > rail + SEEN:
            yield f"overlap: {disc.id} is inside the rail"
    if fault := placement_fault(on_board, on_board, board, posts) or unsteady(lying, physics, board, posts):
        yield f"refused: {fault}"


def gap(one, other, board):
    """Between two discs, each a sharp cylinder that is grown all round by its rounded edge."""
    if not (one.pose or other.pose) and one.place == other.place:
        return math.dist((one.x, one.y), (other.x, other.y)) - _touching(one, other, board)
    nearest = min(_distances(_core(a, board), b, board).min() for a, b in ((one, other), (other, one)))
    return nearest - 2 * board.disc_edge


def _touching(one, other, board):
    return one.radius_on(board) + other.radius_on(board)


def _frame(disc, board):
    flat = board.disc_height / 2 - board.hole_depth * (disc.place == "hole")
    w, x, y, z = disc.pose.quat if disc.pose else (1, 0, 0, 0)
    axes = [
        [1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)],
        [2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)],
        [2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)],
    ]
    return np.array([disc.x, disc.y, disc.pose.z if disc.pose else flat]), np.array(axes)


def _core(disc, board):
    """Points round the side of the sharp cylinder."""
    (centre, axes), rim = _frame(disc, board), _ROUND * (disc.radius_on(board) - board.disc_edge)
    heights = np.linspace(-1, 1, 5) * (board.disc_height / 2 - board.disc_edge)
    return centre + np.array([(it.real, it.imag, height) for height in heights for it in rim]) @ axes


def _distances(points, disc, board):
    centre, axes = _frame(disc, board)
    x, y, z = ((points - centre) @ axes.T).T
    out = (
        np.hypot(x, y) - disc.radius_on(board) + board.disc_edge,
        abs(z) - board.disc_height / 2 + board.disc_edge,
    )
    return np.hypot(*np.maximum(out, 0))

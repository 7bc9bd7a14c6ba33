"""Positions, shots and closed-form answers that the physics tests share."""

import cmath
import math

from msgspec.structs import replace

from crokinole.board import BOARD
from crokinole.catalogue.boards import board_listings
from crokinole.catalogue.registry import PluginRegistry
from crokinole.discs import Disc
from crokinole.motion import Launch, Physics
from crokinole.physics import simulate

GRAVITY = 9810.0
RADIUS = BOARD.disc_radius
DIAMETER = 2 * RADIUS
AT_POST = RADIUS + BOARD.post_radius
FLAT = BOARD.disc_height / 2
STANDARD = Physics()
BOARDS = {name: load().board for name, load in board_listings(PluginRegistry([])).items()}
ODD_BOARDS = {
    # Two or three of the smallest discs have room in this hole, and their tops are below the surface.
    "wide hole": replace(BOARD, hole_radius=26.9, hole_depth=10.0),
    # The largest discs meet this rail before their centres pass the edge.
    "narrow gutter": replace(BOARDS["small"], gutter_width=27.5),
}
SHOT = 99  # the id of the disc that is shot


def lying(*points):
    return [Disc(number, 1, "board", x, y) for number, (x, y) in enumerate(points)]


def shoot(discs, x, y, vx, vy, spin=0.0, physics=STANDARD, trace=False, board=BOARD, posts=(), **kind):
    """The shot disc comes last in `rest`, and `kind` is its radius and mass."""
    return simulate(
        [*discs, Disc(SHOT, 0, **kind)], Launch(SHOT, x, y, vx, vy, spin), physics, trace, board, posts
    )


def speed_to_arrive(speed, way, physics=STANDARD):
    return math.sqrt(speed**2 + 2 * physics.friction * GRAVITY * way)


def slide_length(speed, physics=STANDARD):
    return speed**2 / (2 * physics.friction * GRAVITY)


def at_the_hole(speed, aside=0.0, discs=(), seat=0, board=BOARD, **more):
    """A shot from the outer line that is doing `speed` mm/s a hole's radius short of the centre."""
    start = speed_to_arrive(speed, board.outer_line - board.hole_radius, more.get("physics", STANDARD))
    turn = 1j**seat
    place, velocity = complex(aside, -board.outer_line) * turn, complex(0, start) * turn
    return shoot(discs, place.real, place.imag, velocity.real, velocity.imag, board=board, **more)


def pairs(motion):
    return [(contact.a, contact.b) for contact in motion.contacts]


def velocity_after(motion, disc, t):
    """From the first two frames after `t`, in mm/s."""
    a, b = [frame for frame in motion.tracks[disc] if frame[0] >= t][:2]
    mean = complex(b[1] - a[1], b[2] - a[2]) / (b[0] - a[0])
    return mean * (1 + STANDARD.friction * GRAVITY * ((a[0] + b[0]) / 2 - t) / abs(mean))


def scatter(rng, count, reach=280.0, first=(), board=BOARD):
    """`count` discs flat on the board within `reach` of the centre, some touching, as many as fit."""
    discs, diameter, nearest = list(first), 2 * board.disc_radius, board.heaviest_hanger
    for _ in range(100 * count):
        if len(discs) >= count:
            break
        angle = rng.uniform(0, math.tau)
        x, y, r = 0.0, 0.0, rng.uniform(nearest, reach)
        if discs and rng.random() < 0.25:
            beside = rng.choice(discs)
            x, y, r = beside.x, beside.y, diameter + 1e-9
        x, y = x + r * math.cos(angle), y + r * math.sin(angle)
        if (
            nearest <= math.hypot(x, y) <= min(reach, board.outer_line - 34.8)
            and all(math.hypot(x - disc.x, y - disc.y) >= diameter for disc in discs)
            and all(math.dist((x, y), post) >= board.disc_radius + board.post_radius for post in board.posts)
        ):
            discs.append(Disc(len(discs), len(discs) % 2, "board", x, y))
    return discs


def any_disc(rng, number, board):
    """Often at an end of a range, or about as wide as the hole or the gutter."""
    tight = rng.choice((board.hole_radius, board.hole_radius + 2, board.gutter_width / 2)) + rng.uniform(
        -1, 1
    )
    radius = rng.choice((None, 9.0, 30.0, rng.uniform(9, 30), rng.uniform(9, 16), min(tight, 30.0)))
    return Disc(number, number % 2, radius=radius, mass=rng.choice((1.0, 0.25, 4.0, 4 ** rng.uniform(-1, 1))))


def has_room(disc, discs, board, posts, spare=0.0):
    at, radius = (disc.x, disc.y), disc.radius_on(board) + spare
    return (
        disc.r + radius <= board.rail_radius
        and all(math.dist(at, (it.x, it.y)) >= radius + it.radius_on(board) for it in discs)
        and all(math.dist(at, post) >= radius + board.post_radius for post in (*board.posts, *posts))
    )


def extra_posts(rng, count, board):
    """Up to `count`: anywhere, at the very lip or edge, or so near another post as to catch a disc."""
    least, most, posts = board.hole_radius + board.post_radius, board.surface_radius - board.post_radius, []
    for _ in range(count):
        r = rng.choice(
            (least + 1e-9, most - 1e-9, *(rng.uniform(least, far) for far in (80, 150, most, most)))
        )
        at = cmath.rect(r, rng.uniform(0, math.tau))
        if posts and rng.random() < 0.3:
            at = complex(*rng.choice(posts)) + cmath.rect(rng.uniform(10, 70), rng.uniform(0, math.tau))
        if least <= abs(at) <= most and all(
            abs(at - complex(*post)) >= 2 * board.post_radius for post in (*board.posts, *posts)
        ):
            posts.append((at.real, at.imag))
    return tuple(posts)


def unequal_scatter(rng, count, reach, board, posts):
    """As `scatter`, with discs of any kind. The first is often as near the centre as it can lie."""
    discs = []
    for _ in range(20 * count):
        disc = any_disc(rng, len(discs), board)
        nearest = board.hanger_distance(disc.radius_on(board))
        origin, r = 0, rng.uniform(nearest, reach)
        if not discs and rng.random() < 0.5:
            r = nearest + 1e-9
        elif discs and rng.random() < 0.25:
            beside = rng.choice(discs)
            origin, r = complex(beside.x, beside.y), disc.radius_on(board) + beside.radius_on(board) + 1e-9
        at = origin + cmath.rect(r, rng.uniform(0, math.tau))
        disc = disc.set_down(at.real, at.imag)
        if len(discs) < count and nearest <= disc.r <= reach and has_room(disc, discs, board, posts):
            discs.append(disc)
    return discs


def wild_shot(rng, discs, slowest=800.0, fastest=6000.0, board=BOARD):
    """x, y, vx, vy and spin: from anywhere on the outer line, at a disc or at the hole."""
    angle = rng.uniform(0, math.tau)
    x, y = board.outer_line * math.cos(angle), board.outer_line * math.sin(angle)
    tx, ty = rng.gauss(0, 8), rng.gauss(0, 8)
    if discs and rng.random() < 0.5:
        target = rng.choice(discs)
        tx, ty = target.x + rng.uniform(-25, 25), target.y + rng.uniform(-25, 25)
    heading = math.atan2(ty - y, tx - x)
    speed = slowest * (fastest / slowest) ** rng.random()
    spin = rng.choice((0.0, rng.uniform(-200, 200)))
    return x, y, speed * math.cos(heading), speed * math.sin(heading), spin

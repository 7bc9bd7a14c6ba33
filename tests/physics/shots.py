"""Positions, shots and closed-form answers that the physics tests share."""

import math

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
SHOT = 99  # the id of the disc that is shot


def lying(*points):
    return [Disc(number, 1, "board", x, y) for number, (x, y) in enumerate(points)]


def shoot(discs, x, y, vx, vy, spin=0.0, physics=STANDARD, trace=False, board=BOARD):
    """The shot disc comes last in `rest`."""
    return simulate([*discs, Disc(SHOT, 0)], Launch(SHOT, x, y, vx, vy, spin), physics, trace, board)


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

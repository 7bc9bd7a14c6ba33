"""This script measures how fast shots simulate, all in one run: python tests/benchmarks/physics.py."""

import math
import random
import statistics
import time

from crokinole.board import BOARD, POSTS
from crokinole.discs import Disc
from crokinole.motion import Launch, Physics
from crokinole.physics import estimate, simulate

SHOTS = 400
PHYSICS = Physics()
# A shot at this speed reaches the hole's lip at 0.35 m/s.
TWENTY_SPEED = math.sqrt(350**2 + 2 * PHYSICS.friction * 9810 * (BOARD.outer_line - BOARD.hole_radius))


def position(rng, count):
    """Return the disc to shoot, then `count` discs spread at random within 270 mm of the centre."""
    discs = [Disc(0, 0)]
    while len(discs) <= count:
        x, y = rng.uniform(-270, 270), rng.uniform(-270, 270)
        others = [*POSTS, *((disc.x, disc.y) for disc in discs[1:])]
        if 20 < math.hypot(x, y) < 270 and all(math.dist((x, y), other) > 32 for other in others):
            discs.append(Disc(len(discs), len(discs) % 2, "board", x, y))
    return discs


def aimed(rng, x, y, speed, degrees, share):
    """Return a launch from the south at (x, y), with errors of `degrees` in aim and `share` in speed."""
    heading = math.atan2(y + BOARD.outer_line, x) + math.radians(rng.gauss(0, degrees))
    speed *= rng.gauss(1, share)
    return Launch(0, 0.0, -BOARD.outer_line, speed * math.cos(heading), speed * math.sin(heading))


def take_out(rng, count, slowest=1400, fastest=2400):
    """Return a position with `count` discs on the board, and a launch at one of them."""
    discs = position(rng, count)
    return discs, aimed(rng, discs[1].x, discs[1].y, rng.uniform(slowest, fastest), 1.0, 0.0)


def at_the_hole(rng, degrees=1.0, share=0.05, radius=None):
    """Return an empty board, and a launch for a 20 with these errors in aim and speed."""
    return [Disc(0, 0, radius=radius)], aimed(rng, 0, 0, TWENTY_SPEED, degrees, share)


def beside_the_hole(rng):
    """Return a position with one disc within 42 mm of the centre, and a launch at it."""
    r, bearing = rng.uniform(BOARD.heaviest_hanger, 42), rng.uniform(0, math.tau)
    x, y = r * math.cos(bearing), r * math.sin(bearing)
    return [Disc(0, 0), Disc(1, 1, "board", x, y)], aimed(rng, x, y, rng.uniform(950, 2400), 1.8, 0.0)


def measure(name, make, trace=False):
    """Time the shots that `make` gives, print a row of the table, and return their mean cost in seconds."""
    rng = random.Random(0)
    costs, played = [], 0.0
    for discs, launch in [make(rng) for _ in range(SHOTS)]:
        start = time.process_time()
        played += simulate(discs, launch, PHYSICS, trace).seconds
        costs.append(time.process_time() - start)
    mean = statistics.mean(costs)
    print(f"{name:32}{statistics.median(costs) * 1e3:9.2f}{mean * 1e3:9.2f}{played / sum(costs):13.0f}")
    return mean


def compare(name, make):
    """Print how `estimate` compares with `simulate` in speed, in 20s and in where discs stop."""
    rng = random.Random(2)
    shots = [make(rng) for _ in range(3 * SHOTS)]
    costs, ends = {simulate: 0.0, estimate: 0.0}, {simulate: [], estimate: []}
    for discs, launch in shots:
        estimate(discs, launch, PHYSICS)  # this fills the cache, for a disc that has no shipped table
    for first in range(0, len(shots), 50):
        for play in costs:
            start = time.process_time()
            ends[play] += [play(discs, launch, PHYSICS) for discs, launch in shots[first : first + 50]]
            costs[play] += time.process_time() - start
    sunk = [[[disc.place == "hole" for disc in motion.rest] for motion in ends[play]] for play in costs]
    agreed = statistics.mean(real == quick for real, quick in zip(*sunk, strict=True))
    real, quick = (statistics.mean(map(any, shots_sunk)) for shots_sunk in sunk)
    apart = statistics.mean(
        math.dist((one.x, one.y), (other.x, other.y))
        for motion, guess in zip(ends[simulate], ends[estimate], strict=True)
        for one, other in zip(motion.rest, guess.rest, strict=True)
        if one.id in motion.nearest and one.place == other.place == "board"
    )
    print(f"{name}: estimate is {costs[simulate] / costs[estimate]:.1f} times as fast as simulate,")
    print(f"  sinks {quick:.1%} against {real:.1%}, agrees on {agreed:.1%}, and is {apart:.1f} mm out\n")


def main():
    """Print every figure that docs/physics.md gives for this script."""
    print(f"{SHOTS} shots each, CPU time{'':8}median ms  mean ms  x real time")
    measure("take-out among 7", lambda rng: take_out(rng, 7))
    measure("take-out among 7, traced", lambda rng: take_out(rng, 7), trace=True)
    measure("take-out among 7, 4 to 6 m/s", lambda rng: take_out(rng, 7, 4000, 6000))
    measure("shot at the hole", at_the_hole)
    few, _, many = (measure(f"take-out among {n}", lambda rng, n=n: take_out(rng, n)) for n in (3, 15, 30))
    print(f"30 discs cost {many / few:.1f} times as much as 3 (linear would be 10)\n")
    compare("shot at the hole", lambda rng: at_the_hole(rng, 1.5, 0.07))
    compare("take-out beside the hole", beside_the_hole)
    compare("take-out among 7", lambda rng: take_out(rng, 7))
    for radius in (9, 12, 17):
        compare(
            f"at the hole, radius {radius}", lambda rng, radius=radius: at_the_hole(rng, 1.5, 0.07, radius)
        )
    for degrees, share in ((1.0, 0.05), (1.5, 0.07), (2.5, 0.10), (4.0, 0.15)):
        rng = random.Random(1)
        sunk = sum(
            simulate(*at_the_hole(rng, degrees, share), PHYSICS).rest[0].place == "hole" for _ in range(SHOTS)
        )
        print(f"open 20s with errors of {degrees} degrees and {share:.0%}: {sunk / SHOTS:.0%}")


if __name__ == "__main__":
    main()

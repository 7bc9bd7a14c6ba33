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
    """Print how `estimate` compares with `simulate` in speed and in 20s, once its cache is warm."""
    rng = random.Random(2)
    warming, shots = ([make(rng) for _ in range(count)] for count in (3 * SHOTS, SHOTS))
    for discs, launch in warming:
        estimate(discs, launch, PHYSICS)
    costs, sunk = [], []
    for play in (simulate, estimate):
        start = time.process_time()
        sunk.append([play(discs, launch, PHYSICS).rest[0].place == "hole" for discs, launch in shots])
        costs.append(time.process_time() - start)
    agreed = statistics.mean(real == quick for real, quick in zip(*sunk, strict=True))
    real, quick = map(statistics.mean, sunk)
    print(f"{name}: estimate is {costs[0] / costs[1]:.1f} times as fast as simulate,")
    print(f"  sinks {quick:.1%} against {real:.1%}, and agrees on {agreed:.1%}\n")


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
    for radius in (9, 12, 17):
        compare(f"the same, radius {radius}", lambda rng, radius=radius: at_the_hole(rng, 1.5, 0.07, radius))
    for degrees, share in ((1.0, 0.05), (1.5, 0.07), (2.5, 0.10), (4.0, 0.15)):
        rng = random.Random(1)
        sunk = sum(
            simulate(*at_the_hole(rng, degrees, share), PHYSICS).rest[0].place == "hole" for _ in range(SHOTS)
        )
        print(f"open 20s with errors of {degrees} degrees and {share:.0%}: {sunk / SHOTS:.0%}")


if __name__ == "__main__":
    main()

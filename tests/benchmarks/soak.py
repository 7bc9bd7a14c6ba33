"""This script plays awkward shots by the thousand.

    python tests/benchmarks/soak.py [SHOTS] [FIRST_SEED] [standard|unequal]

Each seed is one board, played on for a few shots so that leaners and heaps build up. An unequal one has
discs of any radius and mass, and extra posts. docs/physics.md has the figures.
"""

import statistics
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
sys.path.remove(str(Path(__file__).parent))  # whose physics.py would hide the tests' package

from crokinole.physics import event_loop, settling
from crokinole.physics.fallback import settle_by_fallback
from physics.awkward import faults_of, shots_on, timed, unequal_shots_on

KINDS = {"standard": shots_on, "unequal": unequal_shots_on}
LIMIT = 300  # times the median


def retime_slowest(slow_shots):
    """Time the slowest shots again, and return (cost, seed, number) for each, slowest first.

    A collection of garbage can land on any shot, so the lower of its two times counts.
    """
    slowest = sorted(slow_shots, key=lambda shot: -shot[0])[:60]
    retimed = [(min(cost, timed(case)[1]), seed, number) for cost, seed, number, case in slowest]
    return sorted(retimed, reverse=True)


def main(count="200000", first="1000000", kind="standard"):
    """Play `count` shots of a `kind` from the seed `first` on, and print their faults and their costs."""
    costs, slow_shots, faults, seed = [], [], Counter(), int(first)
    fallback_shots = set()

    def count_fallback(*arguments):
        fallback_shots.add(len(costs))
        settle_by_fallback(*arguments)

    event_loop.settle_by_fallback = settling.settle_by_fallback = count_fallback
    while len(costs) < int(count):
        for number, (case, motion, cost) in enumerate(KINDS[kind](seed)):
            costs.append(cost)
            if cost > 0.03:
                slow_shots.append((cost, seed, number, case))
            for fault in faults_of(motion, *case[2:]):
                faults[fault.partition(":")[0]] += 1
                print(f"seed {seed}, shot {number}: {fault}", flush=True)
        seed += 1
    fallbacks, median, mean = len(fallback_shots), statistics.median(costs), statistics.fmean(costs)
    slowest = retime_slowest(slow_shots)
    over_limit = sum(cost > LIMIT * median for cost, _, _ in slowest)
    print(f"{len(costs):,} shots: median {1000 * median:.2f} ms, mean {1000 * mean:.2f} ms")
    print(f"the fallback ended {fallbacks:,} ({fallbacks / len(costs):.2%})")
    print(
        "slowest:",
        *(f"{cost / median:.0f}× (seed {seed}, shot {number})" for cost, seed, number in slowest[:8]),
    )
    print(f"over {LIMIT}×: {over_limit}; faults: {dict(faults) or 'none'}")


if __name__ == "__main__":
    main(*sys.argv[1:])

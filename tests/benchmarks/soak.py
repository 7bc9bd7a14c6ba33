"""Awkward shots by the thousand: python tests/benchmarks/soak.py [SHOTS] [FIRST_SEED]

Each seed is one board, played on for a few shots so that leaners and heaps build up.
docs/physics.md has the figures.
"""

import statistics
import sys
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
sys.path.remove(str(Path(__file__).parent))  # whose physics.py would hide the tests' package

from crokinole.physics import event_loop, shot, simulate
from crokinole.physics.by_hand import lay_by_hand
from physics.awkward import faults_of, shots_on

LIMIT = 300  # times the median


def cost_of(case):
    began = time.process_time()
    simulate(*case[:3], board=case[3])
    return time.process_time() - began


def main(count="200000", first="1000000"):
    costs, dear, found, seed = [], [], Counter(), int(first)
    by_hand = set()
    for module in (event_loop, shot):
        module.lay_by_hand = lambda *given: (by_hand.add(len(costs)), lay_by_hand(*given))
    while len(costs) < int(count):
        for number, (case, motion, cost) in enumerate(shots_on(seed)):
            costs.append(cost)
            if cost > 0.03:
                dear.append((cost, seed, number, case))
            for fault in faults_of(motion, *case[2:]):
                found[fault.partition(":")[0]] += 1
                print(f"seed {seed}, shot {number}: {fault}", flush=True)
        seed += 1
    laid, median = len(by_hand), statistics.median(costs)
    # The dearest are timed again, since a collection of garbage can land on any shot.
    dear = sorted(
        (
            (min(cost, cost_of(case)), seed, at)
            for cost, seed, at, case in sorted(dear, key=lambda it: -it[0])[:60]
        ),
        reverse=True,
    )
    print(
        f"{len(costs):,} shots: median {1000 * median:.2f} ms, mean {1000 * statistics.fmean(costs):.2f} ms"
    )
    print(f"a disc was laid by hand in {laid:,} ({laid / len(costs):.2%})")
    print("dearest:", *(f"{cost / median:.0f}× (seed {seed}, shot {at})" for cost, seed, at in dear[:8]))
    print(
        f"over {LIMIT}×: {sum(cost > LIMIT * median for cost, _, _ in dear)}; faults: {dict(found) or 'none'}"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Pairing a Swiss round of 128 in a new process, with the import of networkx, beside a launch. Linux only.

xvfb-run -s "-screen 0 1280x720x24" python tests/benchmarks/swiss.py [ENTRANTS]
"""

import pickle
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter

from window import LAUNCHES, first_frame

from crokinole.nights.swiss import pair_swiss

PAIR_ONCE = """
import pickle, sys, time
sys.dont_write_bytecode = False
arguments = pickle.load(sys.stdin.buffer)
start = time.perf_counter()
from crokinole.nights.swiss import pair_swiss
pair_swiss(*arguments)
print(1000 * (time.perf_counter() - start))
"""


def timed_rounds(size, rounds):
    """Each round's time, number and arguments, in an event where the stronger entrant usually wins."""
    luck, points, met, byes = random.Random(1), Counter(), Counter(), Counter()
    for played in range(rounds):
        scores = {entrant: points[entrant] / max(played - byes[entrant], 1) for entrant in range(size)}
        ranked = sorted(scores, key=scores.get, reverse=True)
        arguments = (ranked, scores, dict(met), dict(byes), rounds - played - 1)
        start = time.process_time()
        pairs, bye = pair_swiss(*arguments)
        yield time.process_time() - start, played + 1, arguments
        byes[bye] += 1
        for one, other in pairs:
            met[frozenset((one, other))] += 1
            won = sum(2 for _ in range(4) if luck.random() < 0.5 + (other - one) / size / 2)
            points.update({one: won, other: 8 - won})


def in_new_process(arguments):
    return float(subprocess.check_output([sys.executable, "-c", PAIR_ONCE], input=pickle.dumps(arguments)))


def main(size, home):
    pair_swiss([0, 1], {0: 0, 1: 0}, {}, {}, 0)  # so that the import does not make round 1 seem the worst
    for rounds in (12, size - 1):
        _, number, arguments = max(timed_rounds(size, rounds))
        runs = [(first_frame(LAUNCHES["crokinole"], home), in_new_process(arguments)) for _ in range(7)]
        launch, pairing = map(statistics.median, zip(*runs, strict=True))
        print(
            f"{size} entrants, worst of {rounds} rounds (round {number}): {pairing:.0f} ms;"
            f" launch {launch:.0f} ms ({pairing / launch:.2f}×)"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(int(sys.argv[1]) if sys.argv[1:] else 128, folder)

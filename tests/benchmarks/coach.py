"""Whether the coach's words are true: python tests/benchmarks/coach.py [POSITIONS] [--help]

Each name and sentence of each hint is checked against fresh tries. docs/coach.md gives the figures.
"""

import argparse
import multiprocessing
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path

from crokinole.players.workers import cores

sys.path.insert(0, str(Path(__file__).parents[1]))
from players.fresh_positions import KINDS, MIX, checked_hint


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", nargs="?", type=int, default=500)
    parser.add_argument(
        "--games", nargs="+", choices=KINDS, default=MIX, metavar="GAME", help=", ".join(KINDS)
    )
    parser.add_argument("--seed", type=int, default=100_000, help="it was tuned on seeds below 1000")
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument(
        "--all", action="store_true", help="print every shot's words, and not only false ones"
    )
    options = parser.parse_args()
    kinds = list(islice(cycle(options.games), options.positions))
    seeds = range(options.seed, options.seed + options.positions)
    made, false, shots = Counter(), Counter(), 0
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn")) as pool:
        hints = zip(kinds, seeds, pool.map(checked_hint, kinds, seeds), strict=True)
        for done, (kind, seed, hint) in enumerate(hints, 1):
            for words, verdicts in hint:
                shots += 1
                made.update(it.kind for it in verdicts)
                wrong = [it for it in verdicts if not it.is_true]
                false.update(it.kind for it in wrong)
                if wrong or options.all:
                    print(f"{kind} {seed}: {words}", flush=True)
                for it in wrong:
                    print(f"    FALSE: {it.kind} ({it.detail})", flush=True)
            if done % 10 == 0 or done == len(kinds):
                print(
                    f"{done} positions, {shots} shots, {made.total()} claims, {false.total()} false",
                    flush=True,
                )
    for kind in sorted(made, key=lambda it: (-false[it], -made[it])):
        print(f"{false[kind]:4} false of {made[kind]:4}  {kind}")


if __name__ == "__main__":
    main()

"""`club` against `novice` in games that count another way: python tests/benchmarks/counts.py [GAME ...]

The games are in tests/players/other_counts.py. Every interval is 95%. docs/computer.md gives the figures.
"""

import argparse
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from computer import share_of

from crokinole.players.workers import cores

sys.path.insert(0, str(Path(__file__).parents[1]))
from players.other_counts import GAMES, club_wins


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", help=f"of {', '.join(GAMES)}; default: all")
    parser.add_argument("--seed", type=int, default=100_000, help="it was tuned on seeds below 1000")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--jobs", type=int, default=cores())
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.games)
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn")) as pool:
        for name in options.names or GAMES:
            won, rounds = zip(*pool.map(partial(club_wins, name), seeds), strict=True)
            leads = [lead for game in rounds for lead in game]
            print(
                f"{name}: club wins {share_of(sum(won), len(won))} games; of {len(leads)} rounds it wins "
                f"{sum(it > 0 for it in leads)} and loses {sum(it < 0 for it in leads)}",
                flush=True,
            )


if __name__ == "__main__":
    main()

"""How true the chances of a win, a tie and a loss are: python tests/benchmarks/forecasts.py [--help]

Every position before a shot is forecast for the side to shoot. The seeds had no part in the fitting.
"""

import argparse
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import fmean
from typing import NamedTuple

from computer import start

from crokinole.players.chances import WinChances
from crokinole.players.computer import all_computer_loop
from crokinole.players.levels import LEVELS
from crokinole.players.review import position_at, position_chances
from crokinole.players.workers import cores

RESULTS = ("win", "tie", "loss")
STAGES = {"1": (1, 1), "2": (2, 2), "3 or 4": (3, 4), "5 to 8": (5, 8), "9 or more": (9, 99), "any": (1, 99)}
BANDS = ((0, 0.02), (0.02, 0.1), (0.1, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 0.98), (0.98, 1.01))


class Forecast(NamedTuple):
    shots_left: int
    chances: tuple[float, float, float]
    result: int  # its place in RESULTS


def one_round(searched, seed):
    lot = Random(seed)
    levels = lot.choices(list(LEVELS), [3, 4, 2, 1], k=2)
    game = start(("tournament", "rounds=1", f"discs_per_side={lot.choice([4, 6, 8, 12])}"), levels, seed)
    loop = all_computer_loop(game)
    loop.run()
    points, forecasts = game.state.rounds[0].points, []
    for step in range(len(game.record.entries)):
        position = position_at(game.record, game.referee, step)
        if not position or position.state.rounds:
            continue
        if searched:
            chances = position_chances(game.referee, position, position.side)
        else:
            chances = WinChances(game.referee, position).chances_in(position.state)
        lead = points[position.side] - points[1 - position.side]
        result = RESULTS.index("win" if lead > 0 else "loss" if lead < 0 else "tie")
        shots_left = len(position.state.discs_at("hand"))
        forecasts.append(Forecast(shots_left, (chances.win, chances.tie, chances.loss), result))
    return forecasts


def said_and_seen(forecasts, result):
    if not forecasts:
        return "-"
    said, seen = (
        fmean(one.chances[result] for one in forecasts),
        fmean(one.result == result for one in forecasts),
    )
    return f"{said:5.1%} / {seen:5.1%}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", type=int, nargs="?", default=600)
    parser.add_argument(
        "--searched", action="store_true", help="use the best shot's chances, as the screen does"
    )
    options = parser.parse_args()
    with ProcessPoolExecutor(cores(), multiprocessing.get_context("spawn")) as pool:
        rounds = pool.map(partial(one_round, options.searched), range(100_000, 100_000 + options.rounds))
        forecasts = [forecast for one in rounds for forecast in one]
    print(f"{len(forecasts):,} positions of {options.rounds} rounds: forecast / happened\n")
    print(f"{'Shots left':18}", *(f"{name:15}" for name in RESULTS), "Brier score")
    for name, (fewest, most) in STAGES.items():
        part = [one for one in forecasts if fewest <= one.shots_left <= most]
        brier = fmean(sum((one.chances[k] - (one.result == k)) ** 2 for k in range(3)) for one in part)
        print(f"{name:10} {len(part):7}", *(f"{said_and_seen(part, k):15}" for k in range(3)), f"{brier:.3f}")
    for name, (fewest, most) in {"Last 4 shots": (1, 4), "Earlier": (5, 99)}.items():
        print(f"\n{name:12}", *(f"{result:23}" for result in RESULTS))
        stage = [one for one in forecasts if fewest <= one.shots_left <= most]
        for low, high in BANDS:
            parts = [[one for one in stage if low <= one.chances[k] < high] for k in range(3)]
            cells = (f"{said_and_seen(part, k):15} ({len(part):5})" for k, part in enumerate(parts))
            print(f"{low:4.0%} to {min(high, 1):4.0%}", *cells)


if __name__ == "__main__":
    main()

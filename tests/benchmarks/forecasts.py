"""How true the coach's chances of winning the round are: python tests/benchmarks/forecasts.py [ROUNDS]

Every position before a shot is forecast for the side to shoot. The seeds had no part in the fitting.
"""

import statistics
import sys
from random import Random

from computer import due, start

from crokinole.players.chances import WinChances
from crokinole.players.computer import all_computer_loop
from crokinole.players.levels import LEVELS


def one_round(seed):
    """Each forecast, with whether that side won."""
    lot = Random(seed)
    levels = lot.choices(list(LEVELS), [3, 4, 2, 1], k=2)
    game = start(("tournament", "rounds=1", f"discs_per_side={lot.choice([4, 6, 8, 12])}"), levels, seed)
    loop, forecasts = all_computer_loop(game), []
    while loop.seat:
        position = due(game)
        forecasts.append((WinChances(game.referee, position).chance_in(game.state), position.side))
        loop.advance()
    loop.run()
    return [(chance, game.record.over.winner == side) for chance, side in forecasts]


def main(rounds="600"):
    forecasts = sorted(
        (it for seed in range(100_000, 100_000 + int(rounds)) for it in one_round(seed)), key=lambda it: it[0]
    )
    print(f"{len(forecasts):,} positions of {rounds} rounds")
    count = len(forecasts)
    fifths = {f"fifth {k + 1}": forecasts[k * count // 5 : (k + 1) * count // 5] for k in range(5)}
    bands = {
        f"{20 * k} to {20 * k + 20}%": [it for it in forecasts if min(int(it[0] * 5), 4) == k]
        for k in range(5)
    }
    for name, part in (fifths | bands).items():
        said, won = map(statistics.fmean, zip(*part, strict=True))
        print(f"{name:11} {len(part):5}  forecast {said:.1%}  won {won:.1%}  ({100 * (won - said):+.1f})")


if __name__ == "__main__":
    main(*sys.argv[1:])

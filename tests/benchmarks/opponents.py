"""The ratings and styles of the computer's players: python tests/benchmarks/opponents.py [ROUNDS] [NAME ...]

Each plays the nearest level. NAME `disc` measures what one more disc is worth.
docs/club.md gives the figures.
"""

import math
import sys
from collections import Counter
from statistics import fmean

from computer import SINGLES, mean_of, start

from crokinole.players.computer import all_computer_loop
from crokinole.players.levels import LEVELS
from crokinole.players.opponents import opponents
from crokinole.players.styles import shot_endings


def gap(share):
    """The difference in rating that this share of the points in rounds makes in games of four."""
    games = sum(
        math.comb(4, won) * share**won * (1 - share) ** (4 - won) * min((won - 1) / 2, 1) for won in (2, 3, 4)
    )
    return 400 * math.log10(games / (1 - games))


def contest(name, level, rounds, *settings):
    """Its share of each round, and how its shots ended."""
    shares, shots = [], Counter()
    for seed in range(100_000, 100_000 + rounds // 2):
        game = start((*SINGLES, "rounds=2", *settings), [name, level], seed)
        all_computer_loop(game).run()
        shares += [it.points[0] / 2 for it in game.state.rounds]
        for at, entry in enumerate(game.record.entries):
            if entry.ruling and entry.outcome.seat == "south":
                shots.update(["shots", *shot_endings(game.record.before(at), entry.outcome, entry.state)])
    return shares, shots


def main(rounds="100", *names):
    for name in names or [*(it for it in opponents() if it not in LEVELS), "club", "disc"]:
        player, settings = ("club", ["discs_by_side=9,8"]) if name == "disc" else (name, [])
        rating = opponents()[player].rating
        level = min(LEVELS, key=lambda it: abs(opponents()[it].rating - rating))
        shares, shots = contest(player, level, int(rounds), *settings)
        count = shots.pop("shots")
        rating = opponents()[level].rating + gap(fmean(shares))
        print(f"{name}: {mean_of(shares, 100)}% from {level}, so {rating:.0f};", end=" ")
        print(*(f"{kind} {100 * made / count:.0f}" for kind, made in sorted(shots.items())), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

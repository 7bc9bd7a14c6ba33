"""The strength of an installed bot: python tests/benchmarks/bots.py NAME [ROUNDS] [LEVEL ...]

It plays rounds of 8 discs against each level. docs/bots.md gives the figures for Rumpus.
"""

import sys
from statistics import fmean

from computer import SINGLES, mean_of, start

from crokinole.catalogue.registry import PluginRegistry
from crokinole.play.bots import bot_player
from crokinole.players.bot_moves import computers_and_bots
from crokinole.players.levels import LEVELS


def main(name, rounds="20", *levels):
    registry = PluginRegistry()
    for level in levels or LEVELS:
        shares, speeds = [], {"south": [], "north": []}
        for seed in range(int(rounds) // 10):
            game = start((*SINGLES, "rounds=10"), [level, level], seed)
            game.update_player("south", bot_player(name, registry))
            with computers_and_bots(game, registry) as loop:
                loop.run()
            shares += [it.points[0] / 2 for it in game.state.rounds]
            for entry in game.record.entries:
                if entry.ruling and entry.outcome.motion.contacts:
                    speeds[entry.outcome.seat].append(entry.outcome.shot.speed)
        ours, theirs = map(fmean, speeds.values())
        print(
            f"{level}: {mean_of(shares, 100)}% of the points; hits at {ours:.1f} m/s to {theirs:.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])

"""How often a level wins a rung of the Zombies ladder, alone.

python tests/benchmarks/ladder.py PRESET LEVEL [GAMES] [FIRST_SEED] [KEY=VALUE ...]
"""

import sys

from computer import mean_of, share_of, start

from crokinole.players.computer import all_computer_loop


def main(preset, level, games="60", first="100000", *settings):
    records = []
    for seed in range(int(first), int(first) + int(games)):
        game = start((preset, *settings), [level], seed)
        all_computer_loop(game).run()
        records.append(game.record)
    won, drawn = (sum(it.over.winner == winner for it in records) for winner in (0, None))
    points = mean_of([it.state.score[0] for it in records])
    print(preset, level, *settings, f"won {share_of(won, len(records))}, drew {drawn}, points {points}")


if __name__ == "__main__":
    main(*sys.argv[1:])

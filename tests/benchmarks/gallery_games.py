"""How well the computer plays the gallery's four larger variants. docs/computer.md has the figures.

python tests/benchmarks/gallery_games.py [GAMES] [NAME ...]
"""

import os
import sys
import tempfile
from pathlib import Path

from computer import mean_of, share_of

from crokinole.catalogue.registry import PluginRegistry
from crokinole.cli.game_options import game_from_flags
from crokinole.install.installing import install
from crokinole.play.game import Game
from crokinole.players.computer import all_computer_loop

EXAMPLES = Path(__file__).parents[2] / "plugins" / "examples"
# Each variant's game, modifiers and options. A contest ends with the first round that somebody wins.
GAMES = {
    "thicket": ("thicket", [], ["target=1"]),
    "heavyweights": ("heavyweights", [], ["target=1"]),
    "power-ups": ("classic", ["power-ups"], ["target=1", "discs_per_side=8"]),
    "starlight": ("starlight-faint", [], []),
}


def play(name, levels, seeds):
    registry = PluginRegistry()
    preset, players = game_from_flags(registry, *GAMES[name], ",".join(levels), "novice")
    for seed in seeds:
        game = Game.start(preset, registry, players, seed)
        all_computer_loop(game).run()
        yield game.record


def main(games="30", *names):
    seeds = range(100_000, 100_000 + int(games))
    for name in names or GAMES:
        install(EXAMPLES / name)
        if name == "starlight":
            for level in ("novice", "club"):
                records = list(play(name, [level, level], seeds))
                won = share_of(sum(record.over.winner == 0 for record in records), len(seeds))
                print(
                    f"{name}: {level} wins {won}, with {mean_of([it.state.score[0] for it in records])} stars"
                )
            continue
        won = sum(record.over.winner == 0 for record in play(name, ["club", "novice"], seeds))
        print(f"{name}: club wins {share_of(won, len(seeds))} games against novice")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["CROKINOLE_HOME"]:
        main(*sys.argv[1:])

"""Each computer level's rate at each drill, as its file gives them.

python tests/benchmarks/drills.py [POSITIONS] [DRILL ...]
"""

import sys

from crokinole.catalogue.registry import PluginRegistry
from crokinole.exercises.drills import load_drills
from crokinole.players.drill_rates import drill_rate
from crokinole.players.levels import LEVELS


def main(positions="30", *names):
    registry = PluginRegistry()
    for name, drill in load_drills(registry).items():
        if name in names or not names:
            seeds = range(100_000, 100_000 + int(positions))
            rates = (f"{level} = {drill_rate(drill, level, seeds, registry):.2f}" for level in LEVELS)
            print(f"{name}: rates = {{ {', '.join(rates)} }}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

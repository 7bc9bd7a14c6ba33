"""This script plays games between homes through every mishap, and measures what they send.

    python tests/benchmarks/distance.py chaos [GAMES] [FIRST_SEED]
    python tests/benchmarks/distance.py processes [GAMES] [FIRST_SEED]
    python tests/benchmarks/distance.py traffic

`processes` needs Mosquitto, which it starts on 127.0.0.1. The others use relays in memory.
docs/protocol.md has the methods and the figures.
"""

import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
sys.path.remove(str(Path(__file__).parent))  # or this file would hide the tests' package

from distance.chaos import FAULTS, TABLES, play_through_chaos
from distance.homes import Town, preset_of
from distance.mosquitto import Mosquitto
from distance.processes import GAMES, Wiretap, most_in_a_second, play_through_kills

SECONDS_A_TURN = 10


def report(results):
    """Print each game that had a fault, and then the totals. Exit with 1 if any had."""
    total = Counter()
    for name, counts in results:
        total += counts
        if faults := {fault: counts[fault] for fault in FAULTS if counts[fault]}:
            print(f"{name}: {faults}", flush=True)
    print(", ".join(f"{count:,} {what}" for what, count in total.items() if what not in FAULTS))
    print(", ".join(f"{total[fault]} {fault}" for fault in FAULTS))
    if any(total[fault] for fault in FAULTS):
        sys.exit(1)


def one_chaotic_game(seed):
    table = TABLES[seed % len(TABLES)]
    with tempfile.TemporaryDirectory() as folder:
        return f"seed {seed}, {table}", play_through_chaos(Path(folder), seed, table)


def chaos(games="200", first="0"):
    with ProcessPoolExecutor() as pool:
        report(pool.map(one_chaotic_game, range(int(first), int(first) + int(games))))


def processes(games="10", first="0"):
    def play(seed):
        with tempfile.TemporaryDirectory() as folder:
            game = GAMES[seed % len(GAMES)]
            return f"seed {seed}, {game}", play_through_kills(Path(folder), relay, seed, game)

    with Mosquitto() as relay, Wiretap(relay) as tap:
        report(map(play, range(int(first), int(first) + int(games))))
    print(f"{len(tap.sent):,} messages; the most from one home in any second: {most_in_a_second(tap.sent)}")


def traffic():
    """What each home sends in a whole game between people, on a calm network."""
    for variant, homes in (
        ("tournament", 2),
        ("nca", 2),
        ("zombies", 2),
        ("cutthroat", 3),
        ("tournament", 4),
    ):
        with tempfile.TemporaryDirectory() as folder, Town(Path(folder)) as town:
            host, *_ = town.start_game(preset_of(variant), homes)
            while not host.record.over:
                town.settle(SECONDS_A_TURN)
                for home in town.homes:
                    if home.is_to_move:
                        home.move()
            town.settle()
            sizes, steps = [len(sent.data) for sent in town.network.sent], len(host.record.entries)
            print(
                f"{variant}, {homes} homes, {steps} steps: each home sends {sum(sizes) / homes / 1000:.0f} KB"
                f" ({sum(sizes) / homes / steps / 1000:.1f} a step) in {len(sizes) / homes:.0f} messages;"
                f" the largest is {max(sizes) / 1000:.1f} KB"
            )


if __name__ == "__main__":
    part, *arguments = sys.argv[1:] or ["chaos"]
    {"chaos": chaos, "processes": processes, "traffic": traffic}[part](*arguments)
